//! A module's metadata as untyped nodes. [`crate::front::dxil::metadata`] gives them meaning.

use super::memo::Memo;
use super::stream::{Block, Entry, Fields};
use crate::arena::Span;
use crate::error::Result;
use crate::hint::{Push, usually};
use crate::reused::reusable;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Node {
    Text(Span),
    /// A value number.
    Value(u64),
    /// Node numbers plus one; zero is null.
    List(Span),
    /// A source file, by the node number of its name plus one.
    File(u32),
    /// A function or a block of source, by the node number of its file plus one.
    Scope(u32),
    /// Other debug information, which only takes up a number.
    #[default]
    Other,
}

#[derive(Debug, Default)]
pub(crate) struct Metadata {
    pub nodes: Vec<Node>,
    pub text: Vec<u8>,
    pub lists: Vec<u32>,
    pub named: Named,
    pub has_scopes: bool,
    pub kinds: Kinds,
}

reusable!(Metadata { nodes, text, lists; named, has_scopes, kinds });

/// The named nodes that matter. They are lists like any other.
#[derive(Debug, Default)]
pub(crate) struct Named {
    pub entry_points: Node,
    pub resources: Node,
    pub shader_model: Node,
    pub type_annotations: Node,
    pub producer: Node,
    pub sources: Node,
}

/// The kinds of attachment that matter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Kinds {
    /// The number of `dx.precise`, if the module uses it.
    pub precise: Option<u64>,
    /// Some attachment may be a hint for a branch or a loop.
    pub has_hints: bool,
}

/// LLVM gives a block of metadata ids of this width.
const ID_WIDTH: u32 = 3;

const STRING: u32 = 1;
const VALUE: u32 = 2;
const NODE: u32 = 3;
const NAME: u32 = 4;
const DISTINCT_NODE: u32 = 5;

impl Metadata {
    /// Zero is null.
    #[inline]
    pub fn node(&self, number_plus_one: u32) -> Option<&Node> {
        let index = (number_plus_one as usize).wrapping_sub(1);
        usually(index < self.nodes.len()).then(|| &self.nodes[index])
    }

    /// LLVM writes the nodes, and then a block that only names the kinds.
    pub fn read(&mut self, block: Block, fields: &mut Fields) -> Result<()> {
        static MEMO: Memo<Kinds> = Memo::new();
        let is_second = !self.nodes.is_empty() && self.kinds == Kinds::default();
        let spelling = block.spelling().filter(|_| is_second);
        if let Some(&kinds) = spelling.and_then(|it| MEMO.get(it)) {
            self.kinds = kinds;
            return Ok(());
        }
        let has_only_kinds = self.decode(block, fields)?;
        if let (Some(spelling), true) = (spelling, has_only_kinds) {
            MEMO.keep(spelling, &self.kinds);
        }
        Ok(())
    }

    /// Says whether the block only named kinds.
    fn decode(&mut self, mut block: Block, fields: &mut Fields) -> Result<bool> {
        const KIND: u32 = 6;
        const NAMED_NODE: u32 = 10;
        const FILE: u32 = 16;
        const FUNCTION: u32 = 21;
        const BLOCK: u32 = 22;
        const BLOCK_IN_FILE: u32 = 23;
        const NAMES: [&str; 6] = [
            "dx.entryPoints",
            "dx.resources",
            "dx.shaderModel",
            "dx.typeAnnotations",
            "llvm.ident",
            "dx.source.contents",
        ];
        let narrow = |&number: &u64| u32::try_from(number).unwrap_or(u32::MAX);
        let mut name: Option<usize> = None;
        if self.nodes.is_empty() {
            // Measured on production shaders, so that these seldom grow.
            self.nodes.reserve(block.byte_count() / 4);
            self.lists.reserve(block.byte_count() / 2);
            self.text.reserve(block.byte_count() / 2);
        }
        let mut has_only_kinds = true;
        loop {
            while let Some([_ty, value]) = block.next_pair::<ID_WIDTH>(VALUE as u8) {
                self.nodes.push_in_room(Node::Value(value));
                has_only_kinds = false;
            }
            let entry = block.next(fields, &[STRING, NAME, KIND])?;
            has_only_kinds &= matches!(entry, Entry::Text(KIND, _) | Entry::End);
            match entry {
                Entry::Record(VALUE, &[_ty, value]) => self.nodes.push_in_room(Node::Value(value)),
                Entry::Record(NODE | DISTINCT_NODE, fields) => {
                    let list = Span::append(&mut self.lists, fields.iter().map(narrow));
                    self.nodes.push_in_room(Node::List(list));
                }
                Entry::Record(NAMED_NODE, fields) => {
                    if let Some(name) = name.take() {
                        let numbers = fields.iter().map(|number| narrow(number).saturating_add(1));
                        *[
                            &mut self.named.entry_points,
                            &mut self.named.resources,
                            &mut self.named.shader_model,
                            &mut self.named.type_annotations,
                            &mut self.named.producer,
                            &mut self.named.sources,
                        ][name] = Node::List(Span::append(&mut self.lists, numbers));
                    }
                }
                Entry::Record(FILE, [_, name, ..]) => {
                    self.nodes.push_in_room(Node::File(narrow(name)))
                }
                Entry::Record(FUNCTION, [_, _, _, _, file, ..])
                | Entry::Record(BLOCK | BLOCK_IN_FILE, [_, _, file, ..]) => {
                    self.has_scopes = true;
                    self.nodes.push_in_room(Node::Scope(narrow(file)));
                }
                Entry::Record(..) => self.nodes.push_in_room(Node::Other),
                Entry::Text(STRING, text) => {
                    self.nodes.push_in_room(Node::Text(text.append_to(&mut self.text)))
                }
                Entry::Text(NAME, text) => name = NAMES.iter().position(|name| text.is(name)),
                Entry::Text(_, mut text) => {
                    let kind = text.next();
                    if text.is("dx.precise") {
                        self.kinds.precise = kind;
                    }
                    self.kinds.has_hints |= text.is("dx.controlflow.hints") || text.is("llvm.loop");
                }
                Entry::Block(_) => {}
                Entry::End => return Ok(has_only_kinds),
            }
        }
    }
}

/// Shows `is_last` the fields of each list, and the text of each node up to that list, if it is a
/// string. It keeps nothing but that text, and stops where the named nodes begin.
pub(super) fn skim(
    mut block: Block,
    fields: &mut Fields,
    text: &mut Vec<u8>,
    mut is_last: impl FnMut(&[u64], &[Option<Span>]) -> bool,
) -> Result<()> {
    let mut nodes = Vec::with_capacity(80);
    loop {
        while block.next_pair::<ID_WIDTH>(VALUE as u8).is_some() {
            nodes.push_in_room(None);
        }
        match block.next_rarely(fields, &[STRING, NAME])? {
            Entry::Text(STRING, string) => nodes.push_in_room(Some(string.append_to(text))),
            Entry::Record(code, fields) => {
                nodes.push_in_room(None);
                if matches!(code, NODE | DISTINCT_NODE) && is_last(fields, &nodes) {
                    return Ok(());
                }
            }
            Entry::Block(_) => {}
            Entry::Text(..) | Entry::End => return Ok(()),
        }
    }
}
