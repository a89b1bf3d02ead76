//! Direct3D leaves the value of an inactive lane undefined. NVIDIA gives zero, and games rely on it.

use super::{Definition, Phase};
use crate::analysis::Usage;
use crate::error::Result;
use crate::ir::{Arg, DxOp, Family, Program, Spv, Type};
use crate::shader::EntryPoint;

pub(super) const WORKAROUND: Definition = Definition {
    name: "robust-quad-reads",
    description: "In a thread group, `QuadReadLaneAt` of a lane that is not active gives zero.",
    phase: Phase::Source,
    run: |u| run(&mut u.program, &u.entry, &mut u.usage),
};

fn run(program: &mut Program, entry: &EntryPoint, usage: &mut Usage) -> Result<()> {
    if entry.threads.is_none() {
        return Ok(());
    }
    let first_new = program.values.next_key();
    program.rewrite(Family::Quad, |b, call| {
        if call.op != DxOp::QuadReadLaneAt || call.value >= first_new {
            return Ok(call.value);
        }
        usage.insert(DxOp::WaveActiveBallot);
        let (own, yes) = (b.dx(DxOp::WaveGetLaneIndex, Type::I32, &[]), b.bool(true));
        let (first, in_quad) = (b.and(own, !3), b.and(call[Arg::Lane], 3));
        let lane = b.or(first, in_quad);
        let ballot = b.dx_with_results(DxOp::WaveActiveBallot, &[Type::I32; 4], &[yes]);
        let words = [0, 1, 2, 3].map(|index| b.result(ballot, index));
        let (active, word, bit) = (b.vector(&words), b.shr(lane, 5), b.and(lane, 31));
        let word = b.value(Spv::VectorExtractDynamic, Type::I32, &[active, word]);
        let shifted = b.shr(word, bit);
        let (is_active, read) =
            (b.resize(shifted, Type::BOOL), b.dx(call.op, call.ty, call.operands));
        Ok(b.select(is_active, read, 0))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_pixel_shader_has_helpers_and_is_left_alone() {
        let read = "%x: f32 = dx.QuadReadLaneAt source=1.0 lane=2 \n return";
        let test = super::WORKAROUND.test("workarounds");
        test.check_unchanged(&format!("entry Pixel \"main\" 6.0 \n {read}"));
        assert!(test.output(read).contains("dx.WaveActiveBallot"));
    }
}
