//! Sampler feedback in a host's layout, which vkd3d-proton decodes.
//!
//! A map of either type is an image of 64-bit texels. The low four bits of its width and height are
//! the logarithms of the mip region's. Each level has four bits of a texel, which mark the region
//! at that place in the level, and the ones to its right, below it, and to the right below it.

use super::{Axis, clamp_to_index, for_each_distinct, level_of_gradients};
use crate::binding::BindingTable;
use crate::ir::{
    Access, Arg, AtomicOp, Builder, Call, Glsl, ImageFormat, ImageType, Spv, Type, Value,
};
use crate::passes::lower::{descriptors, memory_model};

/// The last four bits are the host's own.
const MAX_LEVELS: u64 = 15;
/// How many texels a filter reaches from its centre: a linear one, and one of 16 samples.
const REACH: [f64; 2] = [0.5, 8.0];
/// Direct3D holds a level of detail, and a place between texels, to eight bits.
const STEPS: f64 = 256.0;

pub(super) fn write_feedback(b: &mut Builder, table: &BindingTable, call: Call) {
    let (handle, texture) = (call[Arg::Map], call[Arg::Handle]);
    let (row, texture_row) = (table.row(b, handle), table.row(b, texture));
    let sampled = descriptors::image_type(texture_row);
    let image =
        ImageType { texel: Type::I64, storage: true, format: ImageFormat::R64ui, ..sampled };
    let map = descriptors::load_image(b, row, handle, image, Access::Atomic);
    let texture = descriptors::load_image(b, texture_row, texture, sampled, Access::Query);
    let (axes, slice) = super::measure(b, call, sampled, texture, map);
    let (level, spans) = footprint(b, table, call, axes);

    let count = b.value(Spv::ImageQueryLevels, Type::I32, &[texture]);
    let count = b.umin(count, MAX_LEVELS);
    // Without this, the least excess over a whole level would mark the next one too.
    let steps = b.fmul(level, STEPS);
    let steps = b.fadd(steps, 0.25);
    let steps = b.glsl(Glsl::Floor, [steps]);
    let level = b.fmul(steps, 1.0 / STEPS);
    let levels = super::levels_around(b, level, count);
    for_each_distinct(b, &levels, |b, level| {
        let [(x, goes_right), (y, goes_down)] =
            [0, 1].map(|axis| regions_read(b, axes[axis], spans.map(|it| it[axis]), level));
        let in_row = b.bool_to(goes_right, Type::I32, 2);
        let in_row = b.or(in_row, 1);
        let below = b.shl(in_row, 2);
        let below = b.select(goes_down, below, 0);
        let (marks, shift) = (b.or(in_row, below), b.mul(level, 4));
        let marks = b.resize(marks, Type::I64);
        let marks = b.shl(marks, shift);
        let place = b.vector(&Vec::from_iter([x, y].into_iter().chain(slice)));
        let pointer = descriptors::image(b, row, handle, image, Access::Atomic);
        let pointer = b.texel_pointer(pointer, Type::I64, place);
        memory_model::atomic(b, AtomicOp::Or, pointer, marks, Value::NONE);
    });
}

/// The level of detail, and how much of the texture a pixel spans on each axis if that is known.
fn footprint(
    b: &mut Builder,
    table: &BindingTable,
    call: Call,
    axes: [Axis; 2],
) -> (Value, Option<[Value; 2]>) {
    if let Some(level) = call.optional(Arg::Level) {
        return (level, None);
    }
    let (level, gradients) = if call.optional(Arg::GradientX).is_some() {
        let gradients = [Arg::GradientX, Arg::GradientY].map(|it| b.vector(&call.array::<2>(it)));
        (level_of_gradients(b, call, axes), gradients)
    } else {
        let mut coordinates = b.vector(&call.array::<2>(Arg::Coordinates));
        // Put in before the query, a bias is subject to the sampler's clamps and its mip filter.
        if let Some(bias) = call.optional(Arg::Bias) {
            let scale = b.glsl(Glsl::Exp2, [bias]);
            coordinates = b.value(Spv::VectorTimesScalar, b.ty(coordinates), &[coordinates, scale]);
        }
        let image = descriptors::sampled_image(b, table, call[Arg::Handle], call[Arg::Sampler]);
        let levels = b.value(Spv::ImageQueryLod, Type::F32.times(2), &[image, coordinates]);
        let gradients =
            [Spv::DPdx, Spv::DPdy].map(|op| b.unary(op, b.ty(coordinates), coordinates));
        (b.lane(levels, 0), gradients)
    };
    let [across, down] = gradients.map(|gradient| b.glsl(Glsl::FAbs, [gradient]));
    let spans = b.fmax(across, down);
    (b.fmax(level, call[Arg::Clamp]), Some([0, 1].map(|axis| b.lane(spans, axis))))
}

/// The first region that the filter reads on an axis, and whether it reads the next one too.
/// The coordinate wraps, but the filter stops at the edges.
fn regions_read(b: &mut Builder, axis: Axis, span: Option<Value>, level: Value) -> (Value, Value) {
    let halved = b.shr(axis.texels, level);
    let size = b.glsl_binary(Glsl::UMax, halved, 1);
    let scale = b.unary(Spv::ConvertUToF, Type::F32, size);
    let [least, most] = REACH.map(|texels| b.float(Type::F32, texels));
    let reach = span.map_or(least, |span| {
        let texels = b.fmul(span, scale);
        let texels = b.fadd(texels, -1.0 / STEPS);
        let reach = b.fmul(texels, 0.5);
        let reach = b.glsl(Glsl::NClamp, [reach, least, most]);
        // Hardware may round the number of samples up to a power of two.
        let bits = b.bitcast(reach, Type::I32);
        let carried = b.add(bits, 0x007f_ffff);
        let power = b.and(carried, 0x7f80_0000);
        b.bitcast(power, Type::F32)
    });
    let wrapped = b.glsl(Glsl::Fract, [axis.coordinate]);
    let (centre, region_bits) = (b.fmul(wrapped, scale), b.and(axis.regions, 15));
    let [first, last] = [Spv::FSub, Spv::FAdd].map(|side| {
        let edge = b.binary(side, centre, reach);
        let whole = b.glsl(Glsl::Floor, [edge]);
        let texel = clamp_to_index(b, whole, size);
        b.shr(texel, region_bits)
    });
    (first, b.differ(first, last))
}

#[cfg(test)]
mod tests {
    use crate::host::Host;
    use crate::passes::testing::PassTest;

    /// vkd3d-proton's view has two 32-bit channels, so only an atomic may touch it.
    #[test]
    fn a_level_has_four_bits_of_a_wide_texel_and_the_extent_has_the_region() {
        PassTest::new("resolve-bindings sampler-feedback").host(Host::default()).check_lines(
            "resource r0 u0 FeedbackTexture2D size=0
             resource r1 t0 Texture2D component=Float
             resource r2 s0 Sampler
             dx.WriteSamplerFeedbackLevel map=r0[0] handle=r1[0] sampler=r2[0] coordinates=(0.25, 0.75, undef, undef) level=1.5
             return",
            "BitwiseAnd IMul ShiftLeft OpAtomic OpImageRead warning",
            "%width_bits: i32 = OpBitwiseAnd %width, 15
             %height_bits: i32 = OpBitwiseAnd %height, 15
             %below: i32 = OpShiftLeftLogical %in_row, 2
             %shift: i32 = OpIMul %level, 4
             %marks: i64 = OpShiftLeftLogical %four, %shift
             %result: i64 = OpAtomicOr %texel, 1, 0, %marks",
        );
    }

    /// On Direct3D, a bias of 1/512 marks neither a second level nor a wider footprint.
    #[test]
    fn the_level_and_the_reach_are_held_to_eight_bits() {
        PassTest::new("resolve-bindings sampler-feedback").host(Host::default()).check_lines(
            r#"entry Pixel "main" 6.5
             resource r0 u0 FeedbackTexture2D size=1
             resource r1 t0 Texture2D component=Float
             resource r2 s0 Sampler
             dx.WriteSamplerFeedbackBias map=r0[0] handle=r1[0] sampler=r2[0] coordinates=(0.75, 0.75, undef, undef) bias=2.0 clamp=0.0
             return"#,
            "256.0 0.25 0.00390625 Ceil",
            "%steps: f32 = OpFMul %level, 256.0
             %more: f32 = OpFAdd %steps, 0.25
             %held: f32 = OpFMul %whole, 0.00390625
             %second: f32 = glsl.Ceil %held
             %across: f32 = OpFAdd %width, -0.00390625
             %down: f32 = OpFAdd %height, -0.00390625",
        );
    }
}
