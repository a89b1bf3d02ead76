//! Scope and coherence: barriers, atomics, and what is said of the memory behind each view.

use rspirv::spirv::MemorySemantics;
use rustc_hash::FxHashMap;

use crate::binding::{BindingTable, Owner, View};
use crate::error::Result;
use crate::ir::{
    Arg, AtomicOp, BarrierFlags, Builder, Capability, DxOp, Family, Flags, Op, Program, Scope, Spv,
    StorageClass, Value,
};
use crate::shader::{EntryPoint, Range};
use crate::{DescriptorType, Feature, Stage};

pub(crate) fn run(program: &mut Program, entry: &EntryPoint, table: &BindingTable) -> Result<()> {
    let mut has_uav_fence = false;
    program.rewrite(Family::Barrier, |b, call| {
        if call.op == DxOp::PatchBarrier {
            // In a tessellation control shader, a control barrier also makes outputs visible.
            let operands =
                [Scope::Workgroup as u32, Scope::Invocation as u32, 0].map(|it| b.u32(it));
            b.statement(Spv::ControlBarrier, &operands);
            return Ok(Value::NONE);
        }
        if call.op == DxOp::WaveBarrier {
            b.capability(Capability::GroupNonUniform);
            let semantics = MemorySemantics::ACQUIRE_RELEASE | MemorySemantics::WORKGROUP_MEMORY;
            let [wave, semantics] = [Scope::Subgroup as u32, semantics.bits()].map(|it| b.u32(it));
            b.statement(Spv::ControlBarrier, &[wave, wave, semantics]);
            return Ok(Value::NONE);
        }
        let memory = call.optional(Arg::Memory).map(|it| b.immediate(it)).transpose()?;
        let flags = BarrierFlags::decode(call.op, memory, b.immediate(call[Arg::Mode])?);
        has_uav_fence |= flags.uavs;
        barrier(b, entry, flags);
        Ok(Value::NONE)
    })?;
    describe_views(program, entry, &table.views, has_uav_fence);
    Ok(())
}

fn barrier(b: &mut Builder, entry: &EntryPoint, barrier: BarrierFlags) {
    let has_group = entry.threads.is_some();
    let mut semantics = MemorySemantics::empty();
    semantics.set(MemorySemantics::UNIFORM_MEMORY | MemorySemantics::IMAGE_MEMORY, barrier.uavs);
    semantics.set(MemorySemantics::WORKGROUP_MEMORY, barrier.groupshared && has_group);
    semantics.set(MemorySemantics::ACQUIRE_RELEASE, !semantics.is_empty());
    let scope = if barrier.uavs && barrier.whole_device || !has_group {
        Scope::Device
    } else {
        Scope::Workgroup
    };
    let [group, scope, flags] =
        [Scope::Workgroup as u32, scope as u32, semantics.bits()].map(|it| b.u32(it));
    // The threads of a thread launch's workgroup are not one group, and some may have left.
    if barrier.syncs_group && !entry.is_thread_launch() {
        b.statement(Spv::ControlBarrier, &[group, scope, flags]);
    } else if !semantics.is_empty() {
        b.statement(Spv::MemoryBarrier, &[scope, flags]);
    }
}

/// An atomic through a SPIR-V pointer. Direct3D's order nothing but themselves, so all are relaxed.
/// Only a compare-exchange reads `comparand`.
pub(super) fn atomic(
    b: &mut Builder,
    op: AtomicOp,
    pointer: Value,
    value: Value,
    comparand: Value,
) -> Value {
    use StorageClass::{Image, TaskPayloadWorkgroupEXT, Workgroup};
    let (ty, class) = (b.ty(value), b.ty(pointer).storage_class());
    let is_shared = matches!(class, Some(Workgroup | TaskPayloadWorkgroupEXT));
    if ty.bits() == 64 {
        b.capability(Capability::Int64Atomics);
        if class != Some(Image) {
            b.require(if is_shared {
                Feature::SharedInt64Atomics
            } else {
                Feature::BufferInt64Atomics
            });
        }
    }
    let (scope, relaxed) =
        (b.u32(if is_shared { Scope::Workgroup } else { Scope::Device } as u32), b.u32(0));
    let op = match op {
        AtomicOp::Add => Spv::AtomicIAdd,
        AtomicOp::Sub => Spv::AtomicISub,
        AtomicOp::And => Spv::AtomicAnd,
        AtomicOp::Or => Spv::AtomicOr,
        AtomicOp::Xor => Spv::AtomicXor,
        AtomicOp::SignedMin => Spv::AtomicSMin,
        AtomicOp::SignedMax => Spv::AtomicSMax,
        AtomicOp::UnsignedMin => Spv::AtomicUMin,
        AtomicOp::UnsignedMax => Spv::AtomicUMax,
        AtomicOp::Exchange => Spv::AtomicExchange,
        AtomicOp::CompareExchange => {
            return b.value(
                Spv::AtomicCompareExchange,
                ty,
                &[pointer, scope, relaxed, relaxed, value, comparand],
            );
        }
    };
    b.value(op, ty, &[pointer, scope, relaxed, value])
}

/// Two UAVs may be views of the same memory, so one is read-only only if all like it are. No
/// resource is both a texture and a buffer.
fn describe_views(program: &mut Program, entry: &EntryPoint, views: &[View], has_uav_fence: bool) {
    let uavs = || views.iter().filter(|view| view.is_uav);
    let (any_read, any_written) =
        (uavs().any(|view| view.is_read), uavs().any(|view| view.is_written));
    let mut views_of: FxHashMap<Owner, u32> =
        FxHashMap::with_capacity_and_hasher(uavs().count(), Default::default());
    uavs().for_each(|view| *views_of.entry(view.owner).or_default() += 1);
    let may_overlap = !entry.distinct_uavs && views_of.len() > 1;
    let is_texture = |view: &View| {
        view.binding.is_some_and(|it| it.descriptor_type == DescriptorType::StorageImage)
    };
    let writes = [false, true].map(|kind| uavs().any(|it| it.is_written && is_texture(it) == kind));

    for view @ &View { owner, is_uav, is_coherent, is_read, .. } in views {
        let may_change =
            is_uav && (writes[usize::from(is_texture(view))] || is_coherent && any_written);
        let is_aliased =
            is_uav && (owner == Owner::Range(Range::ResourceHeap) || views_of[&owner] > 1);
        let is_memory = is_uav || view.is_storage_buffer();
        let flags = Flags::NON_WRITABLE.when(is_memory && !may_change)
            | Flags::NON_READABLE.when(may_change && !is_read && !is_aliased)
            | Flags::ALIASED.when((is_aliased || is_uav && may_overlap) && may_change && view.variable.is_some())
            // After a barrier, even a plain UAV is coherent within its thread group.
            | Flags::COHERENT.when(is_uav && (is_coherent || has_uav_fence && any_read && may_change));
        match view.variable {
            Some(variable) => program.add_flags(variable, flags),
            None => program.set_block_flags(view.pointer.pointee(), flags),
        }
    }
    describe_raw_access_chains(program);
    match entry.stage {
        Stage::Pixel if any_written => program.require(Feature::FragmentStoresAndAtomics),
        Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry if any_written => {
            program.require(Feature::VertexPipelineStoresAndAtomics)
        }
        _ => {}
    }
}

/// Such a chain does not inherit what is said of its variable.
fn describe_raw_access_chains(program: &mut Program) {
    let mut chains = Family::RawAccessChain.start();
    while let Some(chain) = chains.next(program) {
        let mut base = program.operand(chain, 0);
        while program.op(base) != Op::Global {
            base = program.operand(base, 0);
        }
        program.add_flags(chain, program.values[base].flags);
    }
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::{PassTest, check};

    /// Scope 1 is the device and 2 the workgroup. `AcquireRelease` is 8, workgroup memory 256,
    /// and buffers and images 64 and 2048.
    #[test]
    fn only_the_sync_bit_makes_threads_wait() {
        check(
            "memory-model",
            "dx.Barrier mode=9
             dx.Barrier mode=2
             return",
            "OpControlBarrier 2, 2, 264
             OpMemoryBarrier 1, 2120
             return",
        );
    }

    #[test]
    fn a_fence_makes_uavs_coherent_and_an_srv_is_never_written() {
        check("resolve-bindings bindings memory-model", "distinct_uavs
             resource r0 t0 RawBuffer
             resource r1 u0 RawBuffer
             resource r2 u1 RawBuffer
             %srv: ptr<StorageBuffer, block<packed<i32>>> = dx.Descriptor handle=r0[0] access=1
             %read: ptr<StorageBuffer, block<packed<i32>>> = dx.Descriptor handle=r1[0] access=1
             dx.Barrier mode=4
             %written: ptr<StorageBuffer, block<packed<i32>>> = dx.Descriptor handle=r2[1] access=2
             return", "global @t0: ptr<StorageBuffer, block<packed<i32>>> {non_writable, DescriptorSet=0, Binding=1000}
             global @u0: ptr<StorageBuffer, block<packed<i32> instance=1>> {coherent, DescriptorSet=0, Binding=2000}
             global @u1: ptr<StorageBuffer, block<packed<i32> instance=2>> {non_readable, coherent, DescriptorSet=0, Binding=2001}
             OpMemoryBarrier 2, 2120
             return");
    }

    #[test]
    fn two_uavs_may_be_the_same_memory_unless_the_shader_says_otherwise() {
        let input = "resource r0 u0 RawBuffer
             resource r1 u1 RawBuffer
             %read: ptr<StorageBuffer, block<packed<i32>>> = dx.Descriptor handle=r0[0] access=1
             %written: ptr<StorageBuffer, block<packed<i32>>> = dx.Descriptor handle=r1[1] access=2
             return";
        let aliased = |input: &str| {
            PassTest::new("resolve-bindings bindings memory-model")
                .output(input)
                .matches("aliased")
                .count()
        };
        assert_eq!(aliased(input), 2);
        assert_eq!(aliased(&format!("distinct_uavs \n {input}")), 0);
        assert_eq!(aliased(&input.replace("access=2", "access=1")), 0);
    }

    #[test]
    fn a_write_to_a_texture_leaves_every_buffer_read_only() {
        let output = PassTest::new("resolve-bindings buffers textures bindings memory-model")
            .output(
                "resource r0 u0 RawBuffer
             resource r1 u1 Texture2D component=Float
             (%x, _, _, _, _: i32) = dx.BufferLoad handle=r0[0] coordinates=(0, undef)
             dx.TextureStore handle=r1[1] coordinates=(0, 0, undef) values=(1.0, 1.0, 1.0, 1.0) mask=15
             return",
            );
        let read_only: Vec<_> = output.lines().filter(|it| it.contains("non_writable")).collect();
        assert!(matches!(read_only[..], [buffer] if buffer.contains("Binding=2000")), "{output}");
    }
}
