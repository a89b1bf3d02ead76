//! Barriers, fences and the clock.

use super::{Call, Emitter};
use crate::dxil::DxOp;
use crate::error::{Result, ensure};
use crate::spirv::{Capability, MemorySemantics, Scope, Spv, Ty, Val};
use crate::{Feature, NodeLaunch};

#[derive(Clone, Copy)]
struct Barrier {
    /// Only this makes threads wait for each other.
    syncs_group: bool,
    groupshared: bool,
    uavs: bool,
    whole_device: bool,
}

impl Barrier {
    fn legacy(mode: u32) -> Self {
        let [syncs_group, device_uavs, group_uavs, groupshared] = bits(mode);
        Self {
            syncs_group,
            groupshared,
            uavs: device_uavs || group_uavs,
            whole_device: device_uavs,
        }
    }

    fn by_flags(memory: u32, semantics: u32) -> Self {
        let [uavs, groupshared, input_records, output_records] = bits(memory);
        let [syncs_group, _, whole_device] = bits(semantics);
        Self {
            syncs_group,
            groupshared,
            uavs: uavs || input_records || output_records,
            whole_device,
        }
    }
}

fn bits<const N: usize>(flags: u32) -> [bool; N] {
    std::array::from_fn(|bit| flags >> bit & 1 != 0)
}

impl Emitter<'_> {
    pub fn barrier(&mut self, call: Call) -> Result<Val> {
        const UAV_MEMORY: u32 = 1;
        let flags = |index: usize| self.program.immediate(call.arguments[index]);
        let barrier = match call.op {
            DxOp::Barrier => Barrier::legacy(flags(0)),
            DxOp::BarrierByMemoryType => Barrier::by_flags(flags(0), flags(1)),
            _ => Barrier::by_flags(UAV_MEMORY, flags(1)),
        };
        let entry = self.shader.entry;
        ensure!(
            entry.threads.is_some() || !barrier.syncs_group,
            "a {} shader has no thread group to wait for",
            entry.stage
        );
        // The threads of such a node's workgroup are not one group, and some may have left.
        let is_alone = entry.node.as_ref().is_some_and(|node| node.launch == NodeLaunch::Thread);
        self.place_barrier(Barrier { syncs_group: barrier.syncs_group && !is_alone, ..barrier });
        Ok(Val::NONE)
    }

    pub fn sync_group(&mut self) {
        self.place_barrier(Barrier::legacy(0b1001));
    }

    pub fn sync_group_with_device(&mut self) {
        self.place_barrier(Barrier::legacy(0b0011));
    }

    fn place_barrier(&mut self, barrier: Barrier) {
        let has_group = self.shader.entry.threads.is_some();
        self.descriptors.has_uav_fence |= barrier.uavs;

        let mut semantics = MemorySemantics::empty();
        semantics
            .set(MemorySemantics::UNIFORM_MEMORY | MemorySemantics::IMAGE_MEMORY, barrier.uavs);
        semantics.set(MemorySemantics::WORKGROUP_MEMORY, barrier.groupshared && has_group);
        semantics.set(MemorySemantics::ACQUIRE_RELEASE, !semantics.is_empty());
        let scope = if barrier.uavs && barrier.whole_device || !has_group {
            Scope::Device
        } else {
            Scope::Workgroup
        };
        let [group, scope, flags] = [Scope::Workgroup as u32, scope as u32, semantics.bits()]
            .map(|number| self.b.u32(number).id);
        if barrier.syncs_group {
            self.b.statement(Spv::ControlBarrier, &[group, scope, flags]);
        } else if !semantics.is_empty() {
            self.b.statement(Spv::MemoryBarrier, &[scope, flags]);
        }
    }

    /// The low word and the high one. Only differences within one thread mean anything.
    pub fn read_clock(&mut self, call: Call) -> Val {
        let (scope, b) = (self.b.u32(Scope::Subgroup as u32), &mut self.b);
        b.capability(Capability::ShaderClockKHR);
        b.extension("SPV_KHR_shader_clock");
        b.require(Feature::SubgroupClock);
        let words = b.value(Spv::ReadClockKHR, Ty::U32.times(2), &[scope.id]);
        self.set_results(call, 2, |emitter, index, _| emitter.b.lane(words, index))
    }

    /// In a tessellation control shader, a control barrier also makes outputs visible.
    pub fn patch_barrier(&mut self) -> Val {
        let operands = [Scope::Workgroup as u32, Scope::Invocation as u32, 0]
            .map(|number| self.b.u32(number).id);
        self.b.statement(Spv::ControlBarrier, &operands);
        Val::NONE
    }
}
