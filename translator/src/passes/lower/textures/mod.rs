//! Textures and typed buffers.

mod operands;
mod sample;
mod texel;

use crate::binding::BindingTable;
use crate::error::Result;
use crate::ir::{Arg, DxOp, Family, Program};

pub(crate) fn run(
    program: &mut Program,
    table: &BindingTable,
    reads_need_formats: bool,
) -> Result<()> {
    use DxOp::*;
    [Family::Texture, Family::View].into_iter().try_for_each(|family| {
        program.rewrite(family, |b, call| {
            Ok(match call.op {
                BufferLoad | TextureLoad => texel::load(b, table, call, reads_need_formats),
                BufferStore | TextureStore | TextureStoreSample => texel::store(b, table, call),
                AtomicBinOp | AtomicCompareExchange => texel::update(b, table, call)?,
                GetDimensions => texel::dimensions(b, table, call),
                CheckAccessFullyMapped => b.differ(call[Arg::Source], 0),
                TextureGather | TextureGatherCmp | TextureGatherRaw => {
                    sample::gather(b, table, call)?
                }
                CalculateLOD => sample::level_of_detail(b, table, call),
                Sample | SampleBias | SampleLevel | SampleGrad | SampleCmp | SampleCmpBias
                | SampleCmpLevel | SampleCmpLevelZero | SampleCmpGrad => {
                    sample::sample(b, table, call)
                }
                _ => call.value,
            })
        })
    })
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::{PassTest, check};

    /// An offset is four signed bits, so 15 is -1. The mask is `Lod` and `ConstOffset`.
    #[test]
    fn a_sample_takes_only_the_operands_of_its_texture() {
        check("resolve-bindings textures", "resource r0 t0 Texture2D component=Float
             resource r1 s0 Sampler
             (_, %green, _, _: f32, _: i32) = dx.SampleLevel handle=r0[0] sampler=r1[0] coordinates=(0.5, 0.25, undef, undef) offsets=(1, 15, undef) level=2.0
             return", "%uv: f32x2 = OpCompositeConstruct 0.5, 0.25
             %image_at: ptr<UniformConstant, image<f32 Dim2D>> = dx.Descriptor handle=r0[0] access=1
             %image: image<f32 Dim2D> = OpLoad %image_at {invariant}
             %sampler_at: ptr<UniformConstant, sampler> = dx.Descriptor handle=r1[0] access=1
             %sampler: sampler = OpLoad %sampler_at {invariant}
             %both: sampled<image<f32 Dim2D>> = OpSampledImage %image, %sampler
             %texel: f32x4 = OpImageSampleExplicitLod %both, %uv, #10, 2.0, [1:s32, 0xffffffff:s32]:s32x2
             %green: f32 = OpCompositeExtract %texel, #1
             return");
    }

    #[test]
    fn reading_the_status_makes_a_load_sparse() {
        check("resolve-bindings textures", "resource r0 t0 TypedBuffer component=Signed
             (%red, _, _, _, %status: i32) = dx.BufferLoad handle=r0[0] coordinates=(7, undef)
             return", "capability SparseResidency
             %image_at: ptr<UniformConstant, image<s32 DimBuffer>> = dx.Descriptor handle=r0[0] access=1
             %image: image<s32 DimBuffer> = OpLoad %image_at {invariant}
             %both: pair<i32, s32x4> = OpImageSparseFetch %image, 7
             %code: i32 = OpCompositeExtract %both, #0
             %texel: s32x4 = OpCompositeExtract %both, #1
             %is_mapped: bool = OpImageSparseTexelsResident %code
             %status: i32 = OpSelect %is_mapped, 1, 0
             %signed: s32 = OpCompositeExtract %texel, #0
             %red: i32 = OpBitcast %signed
             return");
    }

    #[test]
    fn a_level_that_is_not_there_has_no_size() {
        check(
            "resolve-bindings textures",
            "resource r0 t0 Texture1D component=Float
             (%width, _, _, %levels: i32) = dx.GetDimensions handle=r0[0] level=3
             %both: i32x2 = OpCompositeConstruct %width, %levels
             return",
            "capability ImageQuery
             %image_at: ptr<UniformConstant, image<f32 Dim1D>> = dx.Descriptor handle=r0[0] access=0
             %image: image<f32 Dim1D> = OpLoad %image_at {invariant}
             %levels: i32 = OpImageQueryLevels %image
             %size: i32 = OpImageQuerySizeLod %image, 3
             %exists: bool = OpULessThan 3, %levels
             %width: i32 = OpSelect %exists, %size, 0
             %both: i32x2 = OpCompositeConstruct %width, %levels
             return",
        );
    }

    #[test]
    fn an_atomic_states_the_format_of_its_image() {
        check("resolve-bindings textures", "resource r0 u0 TypedBuffer
             %old: i32 = dx.AtomicBinOp handle=r0[0] operation=7 coordinates=(4, undef, undef) source=9
             return", "%image_at: ptr<UniformConstant, image<i32 DimBuffer storage R32ui>> = dx.Descriptor handle=r0[0] access=3
             %texel: ptr<Image, i32> = OpImageTexelPointer %image_at, 4, 0
             %old: i32 = OpAtomicUMax %texel, 1, 0, 9
             return");
    }

    #[test]
    fn vulkan_compares_only_the_red_channel_in_a_gather() {
        PassTest::new("resolve-bindings textures").check_error("resource r0 t0 Texture2D component=Float
             resource r1 s0 Sampler
             (%x, _, _, _: f32, _: i32) = dx.TextureGatherCmp handle=r0[0] sampler=r1[0] coordinates=(0.0, 0.0, undef, undef) offsets=(0, 0) channel=1 reference=0.5
             return", "GatherCmp of a channel other than red");
    }
}
