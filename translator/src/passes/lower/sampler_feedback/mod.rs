//! Sampler feedback, as atomics on the image that `docs/sampler-feedback.md` lays out.
//!
//! A shader cannot see a sampler's filter or address modes, so it marks every texel that a
//! trilinear filter could read under either wrapping or clamping.

mod packed;

use super::{descriptors, memory_model};
use crate::binding::{BindingTable, Row};
use crate::error::Result;
use crate::ir::{
    Access, Arg, AtomicOp, Builder, Call, Capability, Family, Glsl, ImageFormat, ImageType,
    Program, Spv, Type, Value,
};

/// The feedback type that a map's shape holds as its size. The other is `MIP_REGION_USED`.
const MIN_MIP: u32 = 0;

#[derive(Clone, Copy)]
struct Map<'a> {
    row: &'a Row,
    handle: Value,
    image: ImageType,
    slice: Option<Value>,
}

#[derive(Clone, Copy)]
struct Axis {
    coordinate: Value,
    /// The size of the texture's first level.
    texels: Value,
    /// The size of the map.
    regions: Value,
}

pub(crate) fn run(program: &mut Program, table: &BindingTable, is_hosted: bool) -> Result<()> {
    program.rewrite(Family::Feedback, |b, call| {
        if is_hosted {
            packed::write_feedback(b, table, call);
            return Ok(Value::NONE);
        }
        b.warn("Vulkan has no sampler feedback, so the shader marks what a trilinear sampler that wraps or clamps would read");
        write_feedback(b, table, call);
        Ok(Value::NONE)
    })
}

fn write_feedback(b: &mut Builder, table: &BindingTable, call: Call) {
    let (handle, texture) = (call[Arg::Map], call[Arg::Handle]);
    let (row, texture_row) = (table.row(b, handle), table.row(b, texture));
    let sampled = descriptors::image_type(texture_row);
    let image =
        ImageType { texel: Type::I32, storage: true, format: ImageFormat::R32ui, ..sampled };
    let words = descriptors::load_image(b, row, handle, image, Access::Atomic);
    let texture = descriptors::load_image(b, texture_row, texture, sampled, Access::Query);

    let (axes, slice) = measure(b, call, sampled, texture, words);

    let level = level_of_detail(b, table, call, axes);
    let count = b.value(Spv::ImageQueryLevels, Type::I32, &[texture]);
    let levels = levels_around(b, level, count);
    let map = Map { row, handle, image, slice };
    for_each_distinct(b, &levels, |b, level| mark_level(b, map, axes, level));
}

/// The two axes, and the slice of an array.
fn measure(
    b: &mut Builder,
    call: Call,
    sampled: ImageType,
    texture: Value,
    map: Value,
) -> ([Axis; 2], Option<Value>) {
    b.capability(Capability::ImageQuery);
    let (size_type, zero) = (Type::I32.times(sampled.coordinates()), b.u32(0));
    let texels = b.value(Spv::ImageQuerySizeLod, size_type, &[texture, zero]);
    let regions = b.value(Spv::ImageQuerySize, size_type, &[map]);
    let axis = |b: &mut Builder, axis: usize| {
        // A null descriptor has no size.
        let [texels, regions] = [texels, regions].map(|sizes| {
            let size = b.lane(sizes, axis);
            b.glsl_binary(Glsl::UMax, size, 1)
        });
        Axis { coordinate: call.list(Arg::Coordinates)[axis], texels, regions }
    };
    let axes = [axis(b, 0), axis(b, 1)];
    let slice = sampled.arrayed.then(|| {
        let Axis { coordinate, regions, .. } = axis(b, 2);
        let nearest = b.glsl(Glsl::RoundEven, [coordinate]);
        clamp_to_index(b, nearest, regions)
    });
    (axes, slice)
}

/// The two of `count` levels that a level of detail lies between.
fn levels_around(b: &mut Builder, level: Value, count: Value) -> [Value; 2] {
    let count = b.glsl_binary(Glsl::UMax, count, 1);
    [Glsl::Floor, Glsl::Ceil].map(|round| {
        let whole = b.glsl(round, [level]);
        clamp_to_index(b, whole, count)
    })
}

fn level_of_detail(b: &mut Builder, table: &BindingTable, call: Call, axes: [Axis; 2]) -> Value {
    if let Some(level) = call.optional(Arg::Level) {
        return level;
    }
    let level = if call.optional(Arg::GradientX).is_some() {
        level_of_gradients(b, call, axes)
    } else {
        let image = descriptors::sampled_image(b, table, call[Arg::Handle], call[Arg::Sampler]);
        let coordinates = b.vector(&call.array::<2>(Arg::Coordinates));
        let levels = b.value(Spv::ImageQueryLod, Type::F32.times(2), &[image, coordinates]);
        b.lane(levels, 1)
    };
    let biased = call.optional(Arg::Bias).map_or(level, |bias| b.fadd(level, bias));
    b.fmax(biased, call[Arg::Clamp])
}

fn level_of_gradients(b: &mut Builder, call: Call, axes: [Axis; 2]) -> Value {
    let sizes = b.vector(&axes.map(|axis| axis.texels));
    let sizes = b.unary(Spv::ConvertUToF, Type::F32.times(2), sizes);
    let [x, y] = [Arg::GradientX, Arg::GradientY].map(|name| {
        let gradient = b.vector(&call.array::<2>(name));
        let in_texels = b.fmul(gradient, sizes);
        b.glsl_as(Glsl::Length, Type::F32, &[in_texels])
    });
    let longer = b.fmax(x, y);
    let magnified = b.fmax(longer, 1.0);
    b.glsl(Glsl::Log2, [magnified])
}

fn mark_level(b: &mut Builder, map: Map, axes: [Axis; 2], level: Value) {
    let is_min_mip = map.row.shape.size == MIN_MIP;
    let [columns, rows] = axes.map(|axis| regions_read(b, axis, level, is_min_mip));
    let one = b.u32(1);
    let (op, mark) = match is_min_mip {
        true => (AtomicOp::UnsignedMin, level),
        false => (AtomicOp::Or, b.shl(one, level)),
    };
    for_each_distinct(b, &rows, |b, y| {
        for_each_distinct(b, &columns, |b, x| {
            let place: Vec<Value> = [x, y].into_iter().chain(map.slice).collect();
            let place = b.vector(&place);
            let image = descriptors::image(b, map.row, map.handle, map.image, Access::Atomic);
            let pointer = b.texel_pointer(image, Type::I32, place);
            memory_model::atomic(b, op, pointer, mark, Value::NONE);
        })
    });
}

/// Skips the values that equal the first, as most do. A repeated mark does no harm.
fn for_each_distinct(b: &mut Builder, values: &[Value], visit: impl FnOnce(&mut Builder, Value)) {
    let all = b.vector(values);
    let (rounds, round) = b.begin_rounds();
    let value = b.value(Spv::VectorExtractDynamic, Type::I32, &[all, round]);
    let (is_first, differs) = (b.equal(round, 0), b.differ(value, values[0]));
    let is_new = b.either(is_first, differs);
    let new = b.begin_if(is_new);
    visit(b, value);
    b.end_if(new);
    b.end_rounds(rounds, values.len() as u64);
}

/// A whole float as an index below `count`. NaN gives 0.
fn clamp_to_index(b: &mut Builder, whole: Value, count: Value) -> Value {
    let last = b.sub(count, 1);
    let (zero, last) = (b.float(Type::F32, 0.0), b.unary(Spv::ConvertUToF, Type::F32, last));
    let inside = b.glsl(Glsl::NClamp, [whole, zero, last]);
    b.unary(Spv::ConvertFToU, Type::I32, inside)
}

/// The regions of the two texels that a linear filter reads, under wrapping and under clamping.
fn regions_read(b: &mut Builder, axis: Axis, level: Value, in_first_level: bool) -> [Value; 4] {
    // A region is the least power of two that lets the map cover the texture.
    let last_texel = b.sub(axis.texels, 1);
    let span = b.udiv(last_texel, axis.regions);
    let top_bit = b.glsl(Glsl::FindUMsb, [span]);
    let (region_bits, last_region) = (b.add(top_bit, 1), b.sub(axis.regions, 1));

    let halved = b.shr(axis.texels, level);
    let size = b.glsl_binary(Glsl::UMax, halved, 1);
    let (scale, wrapped) =
        (b.unary(Spv::ConvertUToF, Type::F32, size), b.glsl(Glsl::Fract, [axis.coordinate]));
    [(wrapped, -0.5), (wrapped, 0.5), (axis.coordinate, -0.5), (axis.coordinate, 0.5)].map(
        |(coordinate, side)| {
            let centre = b.fmul(coordinate, scale);
            let position = b.fadd(centre, side);
            let mut whole = b.glsl(Glsl::Floor, [position]);
            if coordinate == wrapped {
                // It lies at most one texel outside.
                let (is_before, is_past) = (
                    b.compare(Spv::FOrdLessThan, whole, 0.0),
                    b.compare(Spv::FOrdEqual, whole, scale),
                );
                whole = b.replace_if(is_past, whole, 0.0);
                whole = b.select(is_before, scale, whole);
            }
            let texel = clamp_to_index(b, whole, size);
            let texel = if in_first_level { b.shl(texel, level) } else { texel };
            let region = b.shr(texel, region_bits);
            b.umin(region, last_region)
        },
    )
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::PassTest;

    /// Scope 1 is the device.
    #[test]
    fn a_min_mip_map_takes_the_least_level() {
        PassTest::new("resolve-bindings sampler-feedback").check_lines(
            "resource r0 u0 FeedbackTexture2D size=0
             resource r1 t0 Texture2D component=Float
             resource r2 s0 Sampler
             dx.WriteSamplerFeedbackLevel map=r0[0] handle=r1[0] sampler=r2[0] coordinates=(0.25, 0.75, undef, undef) level=1.5
             return",
            "Ceil Levels TexelPointer OpAtomic",
            "%0: i32 = OpImageQueryLevels %1
             %2: f32 = glsl.Ceil 1.5
             %3: ptr<Image, i32> = OpImageTexelPointer %4, %5, 0
             %6: i32 = OpAtomicUMin %3, 1, 0, %7",
        );
    }

    #[test]
    fn a_region_map_takes_a_bit_for_each_level() {
        PassTest::new("resolve-bindings sampler-feedback").check_lines(
            "resource r0 u0 FeedbackTexture2D size=1
             resource r1 t0 Texture2D component=Float
             resource r2 s0 Sampler
             dx.WriteSamplerFeedbackLevel map=r0[0] handle=r1[0] sampler=r2[0] coordinates=(0.25, 0.75, undef, undef) level=1.5
             return",
            "ShiftLeft OpAtomic",
            "%0: i32 = OpShiftLeftLogical 1, %1
             %2: i32 = OpAtomicOr %3, 1, 0, %0",
        );
    }

    #[test]
    fn a_bias_comes_before_the_clamp() {
        PassTest::new("resolve-bindings sampler-feedback").check_lines(
            r#"entry Pixel "main" 6.5
             resource r0 u0 FeedbackTexture2D size=0
             resource r1 t0 Texture2D component=Float
             resource r2 s0 Sampler
             dx.WriteSamplerFeedbackBias map=r0[0] handle=r1[0] sampler=r2[0] coordinates=(0.25, 0.75, undef, undef) bias=2.0 clamp=3.0
             return"#,
            "QueryLod 2.0 3.0 Ceil",
            "%0: f32x2 = OpImageQueryLod %1, %2
             %3: f32 = OpFAdd %4, 2.0
             %5: f32 = glsl.NMax %3, 3.0
             %6: f32 = glsl.Ceil %5",
        );
    }

    #[test]
    fn a_map_must_fit_its_texture() {
        PassTest::new("front").check_error(
            "resource r0 u0 FeedbackTexture2D size=0
             resource r1 t0 Texture2DArray component=Float
             resource r2 s0 Sampler
             dx.WriteSamplerFeedbackLevel map=r0[0] handle=r1[0] sampler=r2[0] coordinates=(0.25, 0.75, undef, undef) level=1.5
             return",
            "the wrong resources",
        );
    }
}
