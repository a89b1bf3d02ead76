//! A device may have quad operations only in pixel and compute shaders. In its mesh and
//! amplification shaders they become reads of another lane: a quad is four consecutive ones.

use crate::Stage;
use crate::analysis::Usage;
use crate::device_limit::Limit;
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{Arg, Builder, Class, DxOp, Family, Program, Spv, Type, Value};
use crate::shader::EntryPoint;

pub(crate) fn run(
    program: &mut Program,
    entry: &EntryPoint,
    usage: &Usage,
    facts: &mut Facts,
) -> Result<()> {
    if !matches!(entry.stage, Stage::Mesh | Stage::Amplification)
        || !usage.has_class(Class::Quad)
        || facts.fits(Limit::QuadsInAllStages, 1)
    {
        return Ok(());
    }
    program.rewrite(Family::Quad, |b, call| {
        Ok(match call.op {
            DxOp::QuadOp => {
                let direction = b.immediate(call[Arg::Direction])?;
                swap(b, call[Arg::Source], u64::from(direction) + 1)
            }
            DxOp::QuadReadLaneAt => {
                let own = b.dx(DxOp::WaveGetLaneIndex, Type::I32, &[]);
                let (first, in_quad) = (b.and(own, !3), b.and(call[Arg::Lane], 3));
                let lane = b.or(first, in_quad);
                b.dx(DxOp::WaveReadLaneAt, call.ty, &[call[Arg::Source], lane])
            }
            DxOp::QuadVote => {
                let needs_all = b.immediate(call[Arg::NeedsAll])? != 0;
                let op = if needs_all { Spv::LogicalAnd } else { Spv::LogicalOr };
                [1, 2].into_iter().fold(call[Arg::Condition], |vote, bits| {
                    let other = swap(b, vote, bits);
                    b.binary(op, vote, other)
                })
            }
            _ => call.value,
        })
    })
}

/// The value of the lane whose index differs in these bits.
fn swap(b: &mut Builder, value: Value, bits: u64) -> Value {
    let own = b.dx(DxOp::WaveGetLaneIndex, Type::I32, &[]);
    let (lane, ty) = (b.xor(own, bits), b.ty(value));
    b.dx(DxOp::WaveReadLaneAt, ty, &[value, lane])
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::PassTest;

    #[test]
    fn the_diagonal_lane_differs_in_both_low_bits() {
        let input = r#"entry Mesh "main" 6.5
             threads [4, 1, 1]
             mesh {output=Line max_vertices=4 max_primitives=2}
             %x: f32 = dx.QuadOp source=1.0 direction=2
             return"#;
        PassTest::new("quad-shuffles").check_unchanged(input);
        PassTest::new("quad-shuffles").limit("subgroupQuadOperationsInAllStages", 0).check(
            input,
            "%own: i32 = dx.WaveGetLaneIndex
             %other: i32 = OpBitwiseXor %own, 3
             %x: f32 = dx.WaveReadLaneAt source=1.0 lane=%other
             return",
        );
    }
}
