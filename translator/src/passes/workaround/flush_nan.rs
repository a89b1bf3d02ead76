//! One NaN spreads through every filter and every frame that reads it.

use rustc_hash::FxHashMap;

use super::{Definition, Phase};
use crate::error::Result;
use crate::ir::{Op, Program, Spv, Type, Value};

pub(super) const WORKAROUND: Definition = Definition {
    name: "flush-nan-to-zero",
    description: "Each NaN that a shader reads or makes becomes zero.",
    phase: Phase::Source,
    run: |u| run(&mut u.program),
};

/// Each float that is read or made, with the instruction that gives it. A phi only passes one on.
pub(crate) fn new_floats(program: &Program) -> Vec<(Value, Value)> {
    let makers = program.instructions().filter(|&it| program.op(it) != Op::Phi);
    let values =
        makers.flat_map(|maker| program.results(maker).chain([maker]).map(move |it| (it, maker)));
    let is_float = |value: Value| {
        let (ty, op) = (program.ty(value), program.op(value));
        ty.is_float() && ty.lanes() == 1 && (op == Op::Result || op.is_placed())
    };
    values.filter(|&(value, _)| is_float(value)).collect()
}

fn run(program: &mut Program) -> Result<()> {
    let users: Vec<Value> = program.instructions().collect();
    let mut flushed = FxHashMap::default();
    for (float, maker) in new_floats(program) {
        let b = &mut program.after(maker);
        let is_nan = b.unary(Spv::IsNan, Type::BOOL, float);
        flushed.insert(float, b.replace_if(is_nan, float, 0));
    }
    for user in users {
        for index in 0..program.operands(user).len() {
            if let Some(&number) = flushed.get(&program.operand(user, index)) {
                program.set_operand(user, index, number);
            }
        }
    }
    Ok(())
}
