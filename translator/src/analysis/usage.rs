//! Which of Direct3D's operations the live code had before any was lowered.

use rustc_hash::FxHashSet;

use crate::arena::Map;
use crate::ir::{Arg, Class, DxOp, Family, Flags, Op, Program, Type, VariableId};
use crate::shader::{Range, Shape};

#[derive(Clone, Debug, Default)]
pub(crate) struct Usage {
    operations: [u64; DxOp::COUNT.div_ceil(64)],
    classes: u8,
    /// Some instruction is precise.
    pub precise: bool,
}

impl Usage {
    #[inline]
    pub fn insert(&mut self, op: DxOp) {
        self.operations[op as usize / 64] |= 1 << (op as usize % 64);
        self.classes |= 1 << op.class() as u8;
    }

    pub fn has(&self, op: DxOp) -> bool {
        self.operations[op as usize / 64] >> (op as usize % 64) & 1 != 0
    }

    /// For a pass that has replaced every operation of a class.
    pub fn remove_class(&mut self, class: Class) {
        self.classes &= !(1 << class as u8);
    }

    pub fn has_class(&self, class: Class) -> bool {
        self.classes >> class as u8 & 1 != 0
    }

    pub fn finds_precise(program: &Program) -> bool {
        program.instructions().any(|value| program.has_flags(value, Flags::PRECISE))
    }
}

/// The typed views that 64-bit atomics operate on.
pub(crate) fn wide_views(program: &Program) -> FxHashSet<(Range, Option<Shape>)> {
    let atomics = program.calls(Family::View).filter(|call| call.ty == Type::I64);
    let resources = atomics.filter_map(|call| program.resource_of(call[Arg::Handle]));
    let typed = resources.filter(|it| it.shape.is_some_and(|shape| shape.kind.has_texels()));
    typed.map(|resource| (resource.range, resource.shape)).collect()
}

/// Which variables a store or an atomic may change.
pub(crate) fn stored_variables(program: &Program) -> Map<VariableId, bool> {
    let mut is_stored = Map::filled(program.variables.len(), false);
    let stores = program.family(Family::Memory).filter(|&it| program.op(it) != Op::Load);
    let variables = stores.filter_map(|it| program.ty(program.operand(it, 0)).variable());
    variables.for_each(|variable| is_stored[variable] = true);
    is_stored
}
