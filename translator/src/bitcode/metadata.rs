//! A module's metadata as untyped nodes. [`crate::dxil`] gives them meaning.

use super::stream::{Block, spells};
use crate::arena::Span;
use crate::error::Result;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Node {
    Text(Span),
    /// A value number.
    Value(u64),
    /// Node numbers plus one; zero is null.
    List(Span),
    /// Debug information, which only takes up a number.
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
    /// The kind number of `dx.precise`, if the module uses it.
    pub precise_kind: Option<u64>,
}

impl Metadata {
    pub fn read(&mut self, block: Block, fields: &mut Vec<u64>) -> Result<()> {
        const NAME: u32 = 4;
        const KIND: u32 = 6;
        const NAMED_NODE: u32 = 10;
        const NAMES: [&str; 5] = [
            "dx.entryPoints",
            "dx.resources",
            "dx.shaderModel",
            "dx.typeAnnotations",
            "llvm.ident",
        ];
        let narrow = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        let mut name = None;
        // Measured on production shaders, so that these seldom grow.
        self.nodes.reserve(block.byte_count() / 6);
        self.lists.reserve(block.byte_count() / 2);
        self.text.reserve(block.byte_count() / 2);
        block.for_each_record(fields, |code, fields| {
            match (code, fields) {
                (NAME, _) => name = NAMES.iter().position(|name| spells(fields, name)),
                (NAMED_NODE, _) => {
                    if let Some(name) = name.take() {
                        let numbers = fields.iter().map(|&number| narrow(number).saturating_add(1));
                        *[
                            &mut self.entry_points,
                            &mut self.resources,
                            &mut self.shader_model,
                            &mut self.type_annotations,
                            &mut self.producer,
                        ][name] = Span::append(&mut self.lists, numbers);
                    }
                }
                (KIND, [kind, name @ ..]) if spells(name, "dx.precise") => {
                    self.precise_kind = Some(*kind)
                }
                (KIND, _) => {}
                (1, _) => {
                    let text = Span::append(&mut self.text, fields.iter().map(|&byte| byte as u8));
                    self.nodes.push(Node::Text(text));
                }
                (2, &[_ty, value]) => self.nodes.push(Node::Value(value)),
                (3 | 5, _) => {
                    let list =
                        Span::append(&mut self.lists, fields.iter().map(|&number| narrow(number)));
                    self.nodes.push(Node::List(list));
                }
                _ => self.nodes.push(Node::Other),
            }
            Ok(())
        })
    }
}
