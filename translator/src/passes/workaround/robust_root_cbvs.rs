//! A root descriptor has no size, so a read past its buffer can fault the device.

use super::{Definition, Phase};
use crate::Source;
use crate::binding::BindingTable;
use crate::error::Result;
use crate::ir::{Arg, Builder, DxOp, Family, Program, Value};

pub(super) const WORKAROUND: Definition = Definition {
    name: "robust-root-cbvs",
    description: "Past its declared size, a constant buffer that is a root descriptor reads \
        zero.",
    phase: Phase::Bound,
    run: |u| run(&mut u.program, &u.bindings),
};

pub(crate) fn run(program: &mut Program, table: &BindingTable) -> Result<()> {
    let first_new = program.values.next_key();
    program.rewrite(Family::ConstantBuffer, |b, call| {
        let row = table.row(b, call[Arg::Handle]);
        if call.value >= first_new || !matches!(row.source, Source::Address(_)) {
            return Ok(call.value);
        }
        let rows = row.shape.size.div_ceil(16);
        let (name, end) =
            if call.op == DxOp::CBufferLoad { (Arg::Offset, 16 * rows) } else { (Arg::Row, rows) };
        if b.as_constant(call[name]).is_some_and(|index| index < end.into()) {
            return Ok(call.value);
        }
        let is_inside = b.below(call[name], u64::from(end));
        let safe = b.select(is_inside, call[name], 0);
        let mut operands = call.operands.to_vec();
        operands[call.op.positions_of(name, call.operands.len()).start] = safe;
        let or_zero = |b: &mut Builder, value: Value| b.select(is_inside, value, 0);
        if call.op == DxOp::CBufferLoad {
            let value = b.dx(call.op, call.ty, &operands);
            return Ok(or_zero(b, value));
        }
        let types: Vec<_> = b.results(call.value).map(|it| b.ty(it)).collect();
        let load = b.dx_with_results(call.op, &types, &operands);
        Ok(b.set_results(call, types.len(), |b, index, _| or_zero(b, b.result(load, index))))
    })
}

#[cfg(test)]
mod tests {
    use crate::{BindingRule, ResourceClass, RootData, Source};

    #[test]
    fn only_a_root_descriptor_is_guarded() {
        let input = "resource r0 b0 CBuffer size=40
             %at: i32 = OpUndef
             %word: i32 = dx.CBufferLoad handle=r0[0] offset=%at alignment=4
             return";
        let test = super::WORKAROUND.test("resolve-bindings bound-workarounds");
        test.check_unchanged(input);
        let rule =
            BindingRule::new(ResourceClass::Cbv, 0, 0, Some(1), Source::Address(RootData::Push(0)));
        test.options(|it| it.bindings.rules.push(rule)).check(
            input,
            "%at: i32 = OpUndef
             %is_inside: bool = OpULessThan %at, 48
             %safe: i32 = OpSelect %is_inside, %at, 0
             %read: i32 = dx.CBufferLoad handle=r0[0] offset=%safe alignment=4
             %word: i32 = OpSelect %is_inside, %read, 0
             return",
        );
    }
}
