//! A list of the instructions of each family, so that a pass looks at its own and no others.

use super::{Op, Program, Type, Value};
use crate::hint::{Push, rarely};
use crate::reused::{Reused, reused};

/// Instructions that one pass lowers, or that passes search for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Float,
    Integer,
    Bits,
    Conversion,
    ConstantBuffer,
    /// On raw and structured buffers.
    Buffer,
    /// On those or on typed views, as the handle says.
    View,
    Texture,
    Feedback,
    /// What accesses leave for the bindings to find.
    Binding,
    Barrier,
    /// Signatures, and the system values of the raster stages.
    Io,
    Pixel,
    Hull,
    Thread,
    Wave,
    Quad,
    Mesh,
    Node,
    Ray,
    RayQuery,
    HitObject,
    /// Loads and stores of cooperative matrices.
    Matrix,
    /// These never leave a front end.
    FrontEnd,
    /// Loads, stores and atomics on variables.
    Memory,
    Phi,
    Return,
    /// SPIR-V's operations across a subgroup.
    Subgroup,
    RawAccessChain,
    /// Whatever gives one of Direct3D's pointers or handles, beside the family of its operation.
    Reference,
}

const FAMILIES: usize = 32;

#[derive(Debug)]
pub(super) struct Worklists {
    /// An instruction and the next entry of its family. The first entry of each is a stand-in.
    entries: Reused<Vec<(Value, u32)>>,
    last: [u32; FAMILIES],
}

/// A place in a worklist. It also reaches the instructions that are added later.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    family: Family,
    entry: u32,
}

impl Worklists {
    pub fn new(expected: usize) -> Self {
        let mut entries = reused!(Vec<(Value, u32)>, FAMILIES + expected);
        entries.resize(FAMILIES, (Value::NONE, 0));
        Self { entries, last: std::array::from_fn(|family| family as u32) }
    }

    #[inline(always)]
    fn push(&mut self, family: Family, value: Value) {
        let entry = self.entries.len() as u32;
        self.entries.push_in_room((value, 0));
        let last = std::mem::replace(&mut self.last[family as usize], entry);
        self.entries[last as usize].1 = entry;
    }
}

impl Family {
    #[inline]
    pub fn start(self) -> Position {
        Position { family: self, entry: self as u32 }
    }
}

impl Position {
    /// Skips what has since been removed or changed.
    #[inline(always)]
    pub fn next(&mut self, program: &Program) -> Option<Value> {
        let entries = &program.worklists.entries;
        loop {
            self.entry = Some(entries[self.entry as usize].1).filter(|&next| next != 0)?;
            let value = entries[self.entry as usize].0;
            let belongs = match self.family {
                Family::Reference => {
                    program.ty(value).is_reference()
                        && !matches!(program.op(value), Op::Removed | Op::Alias(_))
                }
                family => program.op(value).is_of(family),
            };
            if belongs {
                return Some(value);
            }
        }
    }
}

struct Members<'a> {
    program: &'a Program,
    position: Position,
}

impl Iterator for Members<'_> {
    type Item = Value;

    /// Inlined, since it is short once the family is known.
    #[inline(always)]
    fn next(&mut self) -> Option<Value> {
        self.position.next(self.program)
    }
}

impl Program {
    #[inline(always)]
    pub(super) fn enlist(&mut self, value: Value, op: Op, ty: Type) {
        if let Some(family) = op.family() {
            self.worklists.push(family, value);
        }
        if rarely(ty.is_reference()) {
            self.enlist_reference(value);
        }
    }

    #[inline(never)]
    fn enlist_reference(&mut self, value: Value) {
        self.worklists.push(Family::Reference, value);
    }

    /// The instructions of a family, in the order in which they were made.
    #[inline(always)]
    pub fn family(&self, family: Family) -> impl Iterator<Item = Value> {
        Members { program: self, position: family.start() }
    }

    #[inline]
    pub fn has_family(&self, family: Family) -> bool {
        family.start().next(self).is_some()
    }

    /// The instructions of every family. One that is in two comes twice.
    pub fn enlisted(&self) -> impl Iterator<Item = Value> {
        self.worklists.entries[FAMILIES..].iter().map(|&(value, _)| value)
    }
}
