//! A module's metadata as untyped nodes. [`crate::front::dxil::metadata`] gives them meaning.

use super::stream::{Block, Entry, Fields};
use crate::arena::Span;
use crate::error::Result;

#[derive(Clone, Copy, Debug)]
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
    Other,
}

/// The named nodes are lists like any other.
#[derive(Debug, Default)]
pub(crate) struct Metadata {
    pub nodes: Vec<Node>,
    pub text: Vec<u8>,
    pub lists: Vec<u32>,
    pub entry_points: Span,
    pub resources: Span,
    pub shader_model: Span,
    pub type_annotations: Span,
    pub producer: Span,
    pub sources: Span,
    pub has_scopes: bool,
    /// The kind number of `dx.precise`, if the module uses it.
    pub precise_kind: Option<u64>,
    /// Some attachment may be a hint for a branch or a loop.
    pub has_hints: bool,
}

impl Metadata {
    /// Zero is null.
    #[inline]
    pub fn node(&self, number_plus_one: u32) -> Option<Node> {
        self.nodes.get((number_plus_one as usize).wrapping_sub(1)).copied()
    }

    /// Stops after the list of which `is_last` holds.
    pub fn read(
        &mut self,
        mut block: Block,
        fields: &mut Fields,
        is_last: &mut dyn FnMut(&Self, Span) -> bool,
    ) -> Result<()> {
        const STRING: u32 = 1;
        const VALUE: u32 = 2;
        const NODE: u32 = 3;
        const NAME: u32 = 4;
        const DISTINCT_NODE: u32 = 5;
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
        loop {
            match block.next(fields, &[STRING, NAME, KIND])? {
                Entry::Record(VALUE, &[_ty, value]) => self.nodes.push(Node::Value(value)),
                Entry::Record(NODE | DISTINCT_NODE, fields) => {
                    let list = Span::append(&mut self.lists, fields.iter().map(narrow));
                    self.nodes.push(Node::List(list));
                    if is_last(self, list) {
                        return Ok(());
                    }
                }
                Entry::Record(NAMED_NODE, fields) => {
                    if let Some(name) = name.take() {
                        let numbers = fields.iter().map(|number| narrow(number).saturating_add(1));
                        *[
                            &mut self.entry_points,
                            &mut self.resources,
                            &mut self.shader_model,
                            &mut self.type_annotations,
                            &mut self.producer,
                            &mut self.sources,
                        ][name] = Span::append(&mut self.lists, numbers);
                    }
                }
                Entry::Record(FILE, [_, name, ..]) => self.nodes.push(Node::File(narrow(name))),
                Entry::Record(FUNCTION, [_, _, _, _, file, ..])
                | Entry::Record(BLOCK | BLOCK_IN_FILE, [_, _, file, ..]) => {
                    self.has_scopes = true;
                    self.nodes.push(Node::Scope(narrow(file)));
                }
                Entry::Record(..) => self.nodes.push(Node::Other),
                Entry::Text(STRING, text) => {
                    self.nodes.push(Node::Text(text.append_to(&mut self.text)))
                }
                Entry::Text(NAME, text) => name = NAMES.iter().position(|name| text.is(name)),
                Entry::Text(_, mut text) => {
                    let kind = text.next();
                    if text.is("dx.precise") {
                        self.precise_kind = kind;
                    }
                    self.has_hints |= text.is("dx.controlflow.hints") || text.is("llvm.loop");
                }
                Entry::Block(_) => {}
                Entry::End => return Ok(()),
            }
        }
    }
}
