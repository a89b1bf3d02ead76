//! Thread ids, how a thread group forms quads, and a thread's clock.

use super::built_ins;
use crate::analysis::Usage;
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{
    Arg, Builder, BuiltIn, Call, Capability, Class, DxOp, ExecutionMode, Family, Program, Scope,
    Spv, Type, Value,
};
use crate::shader::EntryPoint;
use crate::{Feature, Stage};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Quads {
    /// Four consecutive threads.
    Linear,
    /// Two by two, arranged by the driver.
    Square,
    /// Two by two, made of four consecutive invocations by renumbering them.
    Renumbered,
}

pub(crate) fn run(
    program: &mut Program,
    entry: &EntryPoint,
    usage: &Usage,
    facts: &mut Facts,
) -> Result<()> {
    let quads = arrange_quads(program, entry, usage, facts);
    program.rewrite(Family::Thread, |b, call| {
        if call.op == DxOp::CycleCounterLegacy {
            return Ok(read_clock(b, call));
        }
        let axis = call.optional(Arg::Axis).map_or(Ok(0), |axis| b.immediate(axis))?;
        Ok(thread_id(b, entry, quads, call.op, axis as usize))
    })
}

/// Since Shader Model 6.6, a group with even x and y forms square quads.
///
/// Only a derivative group mode ties quads to invocations. Derivatives need one; quad operations
/// take it where the device has it.
fn arrange_quads(
    program: &mut Program,
    entry: &EntryPoint,
    usage: &Usage,
    facts: &mut Facts,
) -> Quads {
    let has_derivatives = usage.has_class(Class::Derivative);
    let Some([x, y, z]) = entry.threads.filter(|_| has_derivatives || usage.has_class(Class::Quad))
    else {
        return Quads::Linear;
    };
    let is_square = x % 2 == 0 && y % 2 == 0 && entry.model >= (6, 6);
    let is_mesh = matches!(entry.stage, Stage::Mesh | Stage::Amplification);
    let may_have_mode = has_derivatives
        || (x * y * z) % 4 == 0 && (!is_mesh || facts.has(Feature::MeshAndTaskShaderDerivatives));
    let mut declare = |capability, mode| {
        program.capability(capability);
        program.mode(mode, &[]);
        if is_mesh {
            program.require(Feature::MeshAndTaskShaderDerivatives);
        }
    };
    if may_have_mode {
        let takes_linear =
            has_derivatives && !is_square || facts.has(Feature::ComputeDerivativeGroupLinear);
        if !takes_linear && is_square && facts.has(Feature::ComputeDerivativeGroupQuads) {
            declare(
                Capability::ComputeDerivativeGroupQuadsKHR,
                ExecutionMode::DerivativeGroupQuadsKHR,
            );
            return Quads::Square;
        } else if takes_linear || has_derivatives {
            declare(
                Capability::ComputeDerivativeGroupLinearKHR,
                ExecutionMode::DerivativeGroupLinearKHR,
            );
        }
    }
    if is_square { Quads::Renumbered } else { Quads::Linear }
}

fn thread_id(b: &mut Builder, entry: &EntryPoint, quads: Quads, op: DxOp, axis: usize) -> Value {
    let width = entry.threads.map_or(1, |[width, ..]| width.into());
    let built_in = match op {
        DxOp::GroupId => BuiltIn::WorkgroupId,
        _ if quads == Quads::Renumbered => {
            let index = built_ins::read(b, entry.stage, BuiltIn::LocalInvocationIndex);
            let place = renumber(b, index, width);
            return id_at(b, entry, op, axis, place);
        }
        // NVIDIA gets a mesh thread's y and z wrong, but not its index. A node's group is not its
        // workgroup.
        DxOp::ThreadId | DxOp::ThreadIdInGroup if entry.mesh.is_some() || entry.node.is_some() => {
            let index = built_ins::read(b, entry.stage, BuiltIn::LocalInvocationIndex);
            let place = [b.urem(index, width), b.udiv(index, width)];
            return id_at(b, entry, op, axis, place);
        }
        DxOp::ThreadId => BuiltIn::GlobalInvocationId,
        DxOp::ThreadIdInGroup => BuiltIn::LocalInvocationId,
        _ => BuiltIn::LocalInvocationIndex,
    };
    let id = built_ins::read(b, entry.stage, built_in);
    b.lane(id, axis)
}

/// The x and the row of an invocation, such that each four in turn form a square.
fn renumber(b: &mut Builder, index: Value, width: u64) -> [Value; 2] {
    let (quad, pair) = (b.shr(index, 2), b.shr(index, 1));
    [(b.urem(quad, width / 2), index), (b.udiv(quad, width / 2), pair)].map(|(quads, lane)| {
        let (corner, step) = (b.shl(quads, 1), b.and(lane, 1));
        b.or(corner, step)
    })
}

/// The rows of all z slices are counted together.
fn id_at(b: &mut Builder, entry: &EntryPoint, op: DxOp, axis: usize, place: [Value; 2]) -> Value {
    let (size, [x, row]) = (entry.threads.unwrap_or([1; 3]).map(u64::from), place);
    if op == DxOp::FlattenedThreadIdInGroup {
        let before = b.mul(row, size[0]);
        return b.add(before, x);
    }
    let in_group = match axis {
        0 => x,
        1 => b.urem(row, size[1]),
        _ => b.udiv(row, size[1]),
    };
    if op == DxOp::ThreadIdInGroup {
        return in_group;
    }
    let groups = built_ins::read(b, entry.stage, BuiltIn::WorkgroupId);
    let group = b.lane(groups, axis);
    let first = b.mul(group, size[axis]);
    b.add(first, in_group)
}

/// The low word and the high one. Only differences within one thread mean anything.
fn read_clock(b: &mut Builder, call: Call) -> Value {
    b.capability(Capability::ShaderClockKHR);
    b.extension("SPV_KHR_shader_clock");
    b.require(Feature::SubgroupClock);
    let scope = b.u32(Scope::Subgroup as u32);
    let words = b.value(Spv::ReadClockKHR, Type::I32.times(2), &[scope]);
    b.set_results(call, 2, |b, index, _| b.lane(words, index))
}

#[cfg(test)]
mod tests {
    use crate::Feature;
    use crate::passes::testing::{PassTest, check};

    #[test]
    fn quad_operations_take_a_derivative_group_mode_that_the_device_has() {
        let input = r#"entry Compute "main" 6.6
             threads [8, 8, 1]
             %across: i32 = dx.QuadOp source=1 direction=0
             return"#;
        let with = |feature| {
            PassTest::new("threads").target(|it| it.features.insert(feature)).output(input)
        };
        assert!(
            with(Feature::ComputeDerivativeGroupLinear).contains("mode DerivativeGroupLinearKHR")
        );
        assert!(
            with(Feature::ComputeDerivativeGroupQuads).contains("mode DerivativeGroupQuadsKHR")
        );
        PassTest::new("threads").check_unchanged(input);
    }

    #[test]
    fn a_mesh_thread_finds_its_place_from_its_index() {
        check(
            "threads",
            r#"entry Mesh "main" 6.5
             threads [4, 2, 1]
             mesh {output=Line max_vertices=4 max_primitives=2}
             %y: i32 = dx.ThreadIdInGroup axis=1
             return"#,
            "global @index: ptr<Input, i32> {BuiltIn=LocalInvocationIndex}
             %index: i32 = OpLoad @index {invariant}
             %x: i32 = OpUMod %index, 4
             %row: i32 = OpUDiv %index, 4
             %y: i32 = OpUMod %row, 2
             return",
        );
    }
}
