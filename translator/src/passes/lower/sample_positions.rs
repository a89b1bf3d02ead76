//! Sample counts and positions. Vulkan tells a shader neither those of the rasterizer, nor where a
//! texture's samples are.

use super::descriptors;
use super::io::Remapped;
use crate::analysis::Usage;
use crate::binding::BindingTable;
use crate::error::Result;
use crate::facts::{Facts, Question};
use crate::ir::{
    Access, Arg, Builder, Call, Capability, DxOp, Family, Program, Spv, StorageClass, Type, Value,
};

/// Direct3D's standard patterns, in sixteenths of a pixel from its centre. That for `n` samples
/// starts at index `n`; index 0 is for a sample that does not exist.
#[rustfmt::skip]
const SAMPLE_POSITIONS: [[i8; 2]; 32] = [
    [0, 0],
    [0, 0],
    [4, 4], [-4, -4],
    [-2, -6], [6, -2], [-6, 2], [2, 6],
    [1, -3], [-1, 3], [5, 1], [-3, -5], [-5, 5], [-7, -1], [3, 7], [7, -7],
    [1, 1], [-1, -3], [-3, 2], [4, -1], [-5, -2], [2, 5], [5, 3], [3, -5],
    [-2, 6], [0, -7], [-4, -6], [-6, 4], [-8, 0], [7, -4], [6, 7], [-7, -8],
];

const POINT: Type = Type::F32.times(2);

pub(crate) fn run(
    program: &mut Program,
    usage: &Usage,
    bindings: &BindingTable,
    remapped: &Remapped,
    facts: &mut Facts,
) -> Result<()> {
    let mut table = None;
    program.rewrite(Family::Pixel, |b, call| {
        Ok(match call.op {
            DxOp::RenderTargetGetSampleCount => samples_or_one(b, remapped, facts),
            DxOp::RenderTargetGetSamplePosition => {
                let count = samples_or_one(b, remapped, facts);
                standard_position(b, &mut table, call, count)
            }
            _ => call.value,
        })
    })?;
    if !usage.has(DxOp::Texture2DMSGetSamplePosition) {
        return Ok(());
    }
    program.rewrite(Family::Texture, |b, call| {
        if call.op != DxOp::Texture2DMSGetSamplePosition {
            return Ok(call.value);
        }
        let (handle, row) = (call[Arg::Handle], bindings.row(b, call[Arg::Handle]));
        let ty = descriptors::image_type(row);
        let image = descriptors::load_image(b, row, handle, ty, Access::Query);
        b.capability(Capability::ImageQuery);
        let count = b.value(Spv::ImageQuerySamples, Type::I32, &[image]);
        Ok(standard_position(b, &mut table, call, count))
    })
}

/// `None` if nobody has said.
pub(super) fn rasterizer_samples(
    program: &mut Program,
    remapped: &Remapped,
    facts: &mut Facts,
) -> Option<Value> {
    if let Some(id) = remapped.sample_count_id {
        return Some(program.spec_constant(id, Type::I32, 1));
    }
    let count = facts.ask(Question::SampleCount, 0);
    (count != 0).then(|| program.u32(count))
}

fn samples_or_one(b: &mut Builder, remapped: &Remapped, facts: &mut Facts) -> Value {
    rasterizer_samples(b, remapped, facts).unwrap_or_else(|| {
        b.warn(
            "the shader reads the rasterizer's sample count, which was not given, so it reads 1",
        );
        b.u32(1)
    })
}

/// From the pixel's centre, and 0 for a sample that does not exist.
fn standard_position(
    b: &mut Builder,
    table: &mut Option<Value>,
    call: Call,
    count: Value,
) -> Value {
    let (table, sample) = (*table.get_or_insert_with(|| declare_table(b)), call[Arg::Sample]);
    let (exists, is_standard) = (b.below(sample, count), b.below(count, 17));
    let (is_listed, index) = (b.both(exists, is_standard), b.add(count, sample));
    let index = b.select(is_listed, index, 0);
    let pointer = b.access(POINT, table, &[index]);
    let position = b.load_invariant(pointer);
    b.set_results(call, 2, |b, axis, _| b.lane(position, axis))
}

fn declare_table(program: &mut Program) -> Value {
    let points = SAMPLE_POSITIONS.map(|position| {
        let axes =
            position.map(|sixteenths| program.float(Type::F32, f64::from(sixteenths) / 16.0));
        program.composite_constant(POINT, axes.into())
    });
    let ty = program.array_type(POINT, points.len() as u32);
    let table = program.composite_constant(ty, points.into());
    program.global(StorageClass::Private, ty, Some(table))
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::PassTest;

    #[test]
    fn the_sample_count_comes_from_the_pipeline() {
        PassTest::new("sample-positions").target(|it| it.pipeline.sample_count = Some(4)).check(
            r#"entry Pixel "main" 6.0
             %count: i32 = dx.RenderTargetGetSampleCount
             %more: i32 = OpIAdd %count, 1
             return"#,
            "%more: i32 = OpIAdd 4, 1
             return",
        );
    }
}
