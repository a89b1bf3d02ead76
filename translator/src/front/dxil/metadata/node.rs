//! A checked view of a metadata node.

use crate::arena::Span;
use crate::error::{Result, invalid};
use crate::front::dxil::bitcode::{Bitcode, Constant, ConstantKind, Node, TypeId, TypeKind};
use crate::hint::{cold_path, usually};
use crate::limits;

/// Reading a missing field gives the null node, and the null node is an empty list.
#[derive(Clone, Copy)]
pub(super) struct Metadata<'a> {
    pub bitcode: &'a Bitcode,
    node: Option<&'a Node>,
}

impl<'a> Metadata<'a> {
    pub fn list(bitcode: &'a Bitcode, list: &'a Node) -> Self {
        Self { bitcode, node: Some(list) }
    }

    pub fn is_null(self) -> bool {
        self.node.is_none()
    }

    pub fn span(self) -> Span {
        match self.node {
            Some(&Node::List(list)) => list,
            _ => Span::default(),
        }
    }

    pub fn field(self, index: usize) -> Self {
        let metadata = &self.bitcode.metadata;
        if let Some(&Node::List(list)) = self.node
            && usually(index < list.len())
        {
            return Self {
                node: metadata.node(metadata.lists[list.start as usize + index]),
                ..self
            };
        }
        cold_path();
        Self { node: None, ..self }
    }

    pub fn fields(self) -> impl ExactSizeIterator<Item = Self> {
        (0..self.span().len()).map(move |index| self.field(index))
    }

    /// In a list of alternating tags and values, the value for this tag.
    #[inline(never)]
    pub fn tagged(self, tag: u32) -> Self {
        const MAX_TAGS: usize = 64;
        let mut tags = (0..self.span().len().min(2 * MAX_TAGS)).step_by(2);
        match tags.find(|&at| self.field(at).bits() == Some(tag.into())) {
            Some(at) => self.field(at + 1),
            None => Self { node: None, ..self },
        }
    }

    fn value(self) -> Option<Constant> {
        let Some(&Node::Value(number)) = self.node else { return None };
        self.bitcode.constants.list.get(number as usize).copied()
    }

    pub fn declared_type(self) -> Option<TypeId> {
        self.value().map(|constant| constant.ty)
    }

    /// The value, seen through a cast.
    pub fn constant(self) -> Option<Constant> {
        match self.value()?.kind {
            ConstantKind::Cast(number) => {
                cold_path();
                self.bitcode.constants.list.get(number as usize).copied()
            }
            _ => self.value(),
        }
    }

    /// The bits of a number, zero-extended.
    pub fn bits(self) -> Option<u64> {
        let constant = self.constant()?;
        match (constant.kind, self.bitcode.types.kind(constant.ty)) {
            (ConstantKind::Bits(bits), TypeKind::Scalar(ty)) => Some(bits & ty.mask()),
            (ConstantKind::Null, _) => Some(0),
            _ => {
                cold_path();
                None
            }
        }
    }

    #[inline(never)]
    pub fn number(self) -> Result<u32> {
        self.bits().map(|bits| bits as u32).ok_or_else(|| invalid!("metadata lacks a number"))
    }

    pub fn optional_number(self) -> Option<u32> {
        self.bits().map(|bits| bits as u32)
    }

    /// An index into the module's functions.
    pub fn function(self) -> Option<u32> {
        match self.constant()?.kind {
            ConstantKind::Function(index) => Some(index),
            _ => None,
        }
    }

    /// A span of the metadata's text, of any length.
    pub fn long_text(self) -> Option<Span> {
        if let Some(&Node::Text(text)) = self.node { Some(text) } else { None }
    }

    /// That text, or none.
    pub fn bytes(self) -> &'a [u8] {
        self.long_text().unwrap_or_default().of(&self.bitcode.metadata.text)
    }

    /// A span for a name.
    pub fn text_span(self) -> Result<Span> {
        let text = self.long_text().ok_or_else(|| invalid!("metadata lacks a name"))?;
        limits::NAME_BYTES.check(text.len())?;
        Ok(text)
    }

    pub fn text(self) -> Result<&'a str> {
        let bytes = self.text_span()?.of(&self.bitcode.metadata.text);
        str::from_utf8(bytes).map_err(|_| invalid!("a name is not UTF-8"))
    }
}
