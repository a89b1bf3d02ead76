//! The push data of a node, and the memory at its addresses.

use crate::ir::{Access, Builder, Index, Program, StorageClass, Type, Value};
use crate::passes::lower::descriptors;

/// Each is two words.
#[derive(Clone, Copy)]
pub(super) enum Address {
    /// The input records.
    Input = 0,
    /// A word: the index of this dispatch's first record.
    First = 2,
    /// A word: the index after its last.
    End = 4,
    /// The offset of each input record. For an entry, the stride in place of the address.
    Offsets = 6,
    /// The output records.
    Output = 8,
    /// What has been allocated of those.
    Ledger = 10,
    LocalRootArguments = 12,
}

#[derive(Clone, Copy)]
pub(super) enum Word {
    /// Where the list of allocations is in the ledger.
    ListOffset = 14,
    RecursionLevels = 15,
}

const WORDS: u32 = 16;

#[derive(Clone, Copy)]
pub(super) struct Push(Value);

impl Push {
    pub fn declare(program: &mut Program) -> Self {
        let ty = program.block_type(Type::I32, Some(WORDS), 0);
        let ty = program.distinct_block_type(ty);
        Self(program.global(StorageClass::PushConstant, ty, None))
    }

    pub fn find(program: &Program) -> Option<Self> {
        let mut globals = program.declarations.globals.iter().copied();
        globals
            .find(|&it| program.ty(it).storage_class() == Some(StorageClass::PushConstant))
            .map(Self)
    }

    pub fn word(self, b: &mut Builder, word: Word) -> Value {
        self.at(b, word as u32)
    }

    pub fn address(self, b: &mut Builder, address: Address) -> Value {
        let words = [0, 1].map(|half| self.at(b, address as u32 + half));
        b.vector(&words)
    }

    fn at(self, b: &mut Builder, index: u32) -> Value {
        let index = b.u32(index);
        let pointer = b.element(Type::I32, self.0, index, None);
        b.load(pointer)
    }
}

/// A pointer to an element of the array at an address.
pub(super) fn element(
    b: &mut Builder,
    address: Value,
    ty: Type,
    index: Index,
    access: Access,
) -> Value {
    let (block, index) = (descriptors::block_at(b, address, ty, access), index.value(b));
    b.element(ty, block, index, None)
}

/// A word that the host wrote before the dispatch.
pub(super) fn read(b: &mut Builder, address: Value, index: impl Into<Index>) -> Value {
    let pointer = element(b, address, Type::I32, index.into(), Access::Read);
    b.load(pointer)
}
