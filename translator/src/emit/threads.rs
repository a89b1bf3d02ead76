//! Thread ids, and how a thread group forms quads.

use super::{Call, Emitter};
use crate::dxil::DxOp;
use crate::error::{Result, ensure};
use crate::spirv::{BuiltIn, Val};
use crate::{Feature, NodeLaunch};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quads {
    /// Four consecutive threads.
    Linear,
    /// Two by two, arranged by the driver.
    Square,
    /// Two by two, made of four consecutive invocations by renumbering them.
    Renumbered,
}

impl Emitter<'_> {
    /// Since Shader Model 6.6, a group with even x and y forms square quads.
    pub fn quads(&mut self) -> Quads {
        let (entry, usage) = (self.shader.entry, self.shader.usage);
        let is_even = entry.threads.is_some_and(|[x, y, _]| x % 2 == 0 && y % 2 == 0);
        if !(is_even && entry.minor_version >= 6 && (usage.derivatives || usage.quads)) {
            Quads::Linear
        } else if usage.derivatives
            && !self.facts.has(Feature::ComputeDerivativeGroupLinear)
            && self.facts.has(Feature::ComputeDerivativeGroupQuads)
        {
            Quads::Square
        } else {
            Quads::Renumbered
        }
    }

    pub fn thread_id(&mut self, call: Call) -> Result<Val> {
        let axis = call.arguments.first().map_or(0, |&axis| self.program.immediate(axis) as usize);
        ensure!(axis < 3, "a thread id has no axis {axis}");
        let node = self.shader.entry.node.as_ref();
        let built_in = match call.op {
            // Each is a group of its own, though several share a workgroup.
            _ if node.is_some_and(|node| node.launch == NodeLaunch::Thread) => {
                return Ok(self.b.u32(0));
            }
            DxOp::GroupId => return Ok(self.group_id(axis)),
            _ if self.quads() == Quads::Renumbered => return Ok(self.renumbered_id(call.op, axis)),
            // NVIDIA gets a mesh thread's y and z wrong, but not its index. A node's group is not
            // its workgroup.
            DxOp::ThreadId | DxOp::ThreadIdInGroup
                if self.shader.entry.mesh.is_some() || node.is_some() =>
            {
                let [width, ..] = self.shader.entry.threads.unwrap_or([1; 3]).map(u64::from);
                let index = self.read_built_in(BuiltIn::LocalInvocationIndex);
                let place = [self.b.urem(index, width), self.b.udiv(index, width)];
                return Ok(self.id_at(call.op, axis, place));
            }
            DxOp::ThreadId => BuiltIn::GlobalInvocationId,
            DxOp::ThreadIdInGroup => BuiltIn::LocalInvocationId,
            _ => BuiltIn::LocalInvocationIndex,
        };
        let id = self.read_built_in(built_in);
        Ok(self.b.lane(id, axis))
    }

    fn group_id(&mut self, axis: usize) -> Val {
        if let Some(launch) = self.launch {
            return launch.group[axis];
        }
        let groups = self.read_built_in(BuiltIn::WorkgroupId);
        self.b.lane(groups, axis)
    }

    fn renumbered_id(&mut self, op: DxOp, axis: usize) -> Val {
        let size = self.shader.entry.threads.unwrap_or([2; 3]).map(u64::from);
        let (index, b) = (self.read_built_in(BuiltIn::LocalInvocationIndex), &mut self.b);
        let (quad, pair) = (b.shr(index, 2), b.shr(index, 1));
        let place = [(b.urem(quad, size[0] / 2), index), (b.udiv(quad, size[0] / 2), pair)].map(
            |(quads, lane)| {
                let (corner, step) = (b.shl(quads, 1), b.and(lane, 1));
                b.or(corner, step)
            },
        );
        self.id_at(op, axis, place)
    }

    /// The rows of all z slices are counted together.
    fn id_at(&mut self, op: DxOp, axis: usize, [x, row]: [Val; 2]) -> Val {
        let (size, b) = (self.shader.entry.threads.unwrap_or([1; 3]).map(u64::from), &mut self.b);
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
        let (group, b) = (self.group_id(axis), &mut self.b);
        let first = b.mul(group, size[axis]);
        b.add(first, in_group)
    }
}
