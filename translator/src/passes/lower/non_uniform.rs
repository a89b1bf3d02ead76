//! Marks each resource index that can differ between lanes, as `NonUniformResourceIndex` would.
//!
//! Games omit that mark, and DXC drops it where a branch chooses a handle. Without it, most drivers
//! give every lane the resource of one.

use super::bindings::indexing_capabilities;
use crate::analysis::find_varying;
use crate::binding::accesses;
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{Op, Program, Type, Value, feature_of};
use crate::shader::{Range, Resource, Shape};
use crate::{DescriptorType, Feature, Options, ResourceClass, ResourceKind};

pub(crate) fn run(program: &mut Program, options: &Options, facts: &mut Facts) -> Result<()> {
    if options.infer_non_uniform { infer(program, facts) } else { Ok(()) }
}

pub(crate) fn infer(program: &mut Program, facts: &mut Facts) -> Result<()> {
    if !program.resources.values().iter().any(is_unmarked_array) {
        return Ok(());
    }
    let mut uses: Vec<(Value, usize, Value)> = Vec::new();
    accesses(program, |access, position, handle| {
        let handle = program.resolve(handle);
        let is_unmarked = program.resource_of(handle).is_some_and(is_unmarked_array);
        if is_unmarked && program.as_constant(handle).is_none() {
            uses.push((access, position, handle));
        }
        Ok(())
    })?;
    if uses.is_empty() {
        return Ok(());
    }
    let handles: Vec<Value> = uses.iter().map(|&(_, _, handle)| handle).collect();
    let varies = find_varying(program, &handles);
    for (access, position, handle) in uses.into_iter().filter(|&(_, _, handle)| varies[handle]) {
        let Some(&resource @ Resource { shape: Some(shape), .. }) = program.resource_of(handle)
        else {
            continue;
        };
        // The shader did not ask for the mark, so a device without it must not refuse the shader.
        if feature_for(shape).is_none_or(|feature| facts.has(feature)) {
            let marked = program.intern_resource(Resource { non_uniform: true, ..resource })?;
            let copy = program.before(access).push(Op::Copy, Type::handle(marked), &[handle]);
            program.set_operand(access, position, copy);
        }
    }
    Ok(())
}

pub(super) fn is_unmarked_array(resource: &Resource) -> bool {
    !resource.non_uniform && !matches!(resource.range, Range::Registers(it) if it.count == Some(1))
}

/// What Vulkan needs to index such descriptors by lane.
fn feature_for(Shape { class, kind, .. }: Shape) -> Option<Feature> {
    use {DescriptorType as D, ResourceKind as Kind};
    let descriptor = match (kind, class == ResourceClass::Uav) {
        (Kind::AccelerationStructure, _) => D::AccelerationStructure,
        (Kind::CBuffer, _) => D::UniformBuffer,
        (Kind::RawBuffer | Kind::StructuredBuffer, _) => D::StorageBuffer,
        (Kind::TypedBuffer | Kind::TBuffer, false) => D::UniformTexelBuffer,
        (Kind::TypedBuffer, true) => D::StorageTexelBuffer,
        (_, true) => D::StorageImage,
        (_, false) => D::SampledImage,
    };
    indexing_capabilities(descriptor).and_then(|[_, divergent]| feature_of(divergent))
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::PassTest;
    use crate::{Feature, Features};

    fn on_a_device_with(features: Features) -> PassTest<'static> {
        PassTest::new("non-uniform").target(|target| *target = crate::Target::new(features))
    }

    /// `code` gives `%index`.
    fn text(code: &str) -> String {
        format!(
            "resource r0 t0 count=8 RawBuffer
             resource r1 t8 RawBuffer
             variable v0 Groupshared i32[4]
             variable v1 Local i32[4]
             variable v2 Static i32[2] initializer=[7, 8]
             ^entry:
               %thread: i32 = dx.ThreadId axis=0
               %group: i32 = dx.GroupId axis=0
               %some: bool = OpULessThan %thread, 3
               %all: bool = OpULessThan %group, 3
               {code}
               %handle: handle<r0> = offset stride=1 r0[0], %index
               (%a, _, _, _: i32, _: i32) = dx.BufferLoad handle=%handle coordinates=(0, undef)
               return"
        )
    }

    fn is_marked(code: &str) -> bool {
        let features = [Feature::StorageBufferArrayNonUniformIndexing].into_iter().collect();
        on_a_device_with(features).output(&text(code)).contains("non_uniform")
    }

    #[test]
    fn an_index_follows_its_operands_and_what_it_is_loaded_by() {
        for (code, varies) in [
            ("%index: i32 = OpIAdd $, 1", true),
            (
                "(%index, _, _, _: i32, _: i32) = dx.BufferLoad handle=r1[8] coordinates=($, undef)",
                true,
            ),
            ("%at: pointer<v0> = offset stride=4 v0[0], $ \n %index: i32 = load %at", true),
            ("%at: pointer<v2> = offset stride=4 v2[0], $ \n %index: i32 = load %at", true),
            ("%index: i32 = dx.WaveReadLaneAt source=%thread lane=$", true),
            ("%index: i32 = dx.WaveReadLaneFirst source=$", false),
        ] {
            assert_eq!(is_marked(&code.replace('$', "%thread")), varies, "{code}");
            assert!(!is_marked(&code.replace('$', "%group")), "{code}");
        }
    }

    #[test]
    fn atomics_and_a_threads_own_memory_vary() {
        assert!(is_marked("%index: i32 = atomic Add v0[0], 1"));
        assert!(is_marked("store v1[0], %thread \n %index: i32 = load v1[0]"));
    }

    #[test]
    fn a_phi_of_constants_varies_with_its_branch() {
        let code = "branch $, ^then, ^join
                    ^then: \n jump ^join
                    ^join: \n %index: i32 = phi [1, ^entry], [2, ^then]";
        assert!(is_marked(&code.replace('$', "%some")));
        assert!(!is_marked(&code.replace('$', "%all")));
    }

    #[test]
    fn a_counter_varies_with_the_exit_of_its_loop_but_not_with_a_branch_inside() {
        let code = |inner: &str, bound: &str| {
            format!(
                "jump ^head
                 ^head: \n %count: i32 = phi [0, ^entry], [%index, ^latch]
                   branch {inner}, ^then, ^latch
                 ^then: \n jump ^latch
                 ^latch: \n %index: i32 = OpIAdd %count, 1
                   %goes_on: bool = OpULessThan %index, {bound}
                   branch %goes_on, ^head, ^after
                 ^after:"
            )
        };
        assert!(is_marked(&code("%all", "%thread")));
        assert!(!is_marked(&code("%some", "%group")));
    }

    #[test]
    fn nothing_is_marked_without_the_option_or_the_feature() {
        let input = text("%index: i32 = OpIAdd %thread, 1");
        on_a_device_with(Features::default()).check_unchanged(&input);
        on_a_device_with(Feature::ALL.iter().copied().collect())
            .options(|options| options.infer_non_uniform = false)
            .check_unchanged(&input);
    }
}
