//! Sizes and sample positions.

use super::buffer::is_untyped;
use super::descriptors::Use;
use super::{Call, Emitter};
use crate::dxil::DxOp;
use crate::error::{Result, ensure};
use crate::facts::Question;
use crate::spirv::{Capability, Dim, Id, Spv, StorageClass, Ty, Val};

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

impl Emitter<'_> {
    /// The sizes come first, and the count of levels or samples is always fourth.
    pub fn dimensions(&mut self, call: Call) -> Result<Val> {
        let handle = self.handle(call.arguments[0])?;
        if is_untyped(handle.shape.kind) {
            let length = self.buffer_length(handle)?;
            return Ok(self.set_results(call, 4, |emitter, index, _| {
                if index == 0 { length } else { emitter.b.u32(0) }
            }));
        }
        let ty = self.image_type(handle)?;
        let (image, level) =
            (self.load_image(handle, ty, Use::Query)?, self.get_index(call.arguments[1]));
        let has_levels = !ty.storage && !ty.multisampled && ty.dimension != Dim::DimBuffer;
        let may_pass_last_level = has_levels && level.as_constant() != Some(0);
        let wants_count = may_pass_last_level || self.used_result(call, 3).is_some();

        let b = &mut self.b;
        b.capability(Capability::ImageQuery);
        let count = match () {
            () if wants_count && ty.multisampled => {
                b.value(Spv::ImageQuerySamples, Ty::U32, &[image])
            }
            () if wants_count && has_levels => b.value(Spv::ImageQueryLevels, Ty::U32, &[image]),
            () => b.u32(1),
        };
        let (lanes, level) =
            (ty.coordinates() - usize::from(ty.dimension == Dim::DimCube), level.value(b));
        let sizes = match has_levels {
            true => b.value(Spv::ImageQuerySizeLod, Ty::U32.times(lanes), &[image, level.id]),
            false => b.value(Spv::ImageQuerySize, Ty::U32.times(lanes), &[image]),
        };
        let level_exists = may_pass_last_level.then(|| b.below(level, count));
        Ok(self.set_results(call, 4, |Emitter { b, .. }, index, _| match index {
            3 => count,
            _ if index >= lanes => b.u32(0),
            _ => {
                let size = b.lane(sizes, index);
                level_exists.map_or(size, |exists| b.select(exists, size, 0))
            }
        }))
    }

    /// Vulkan has no built-in for it.
    pub fn rasterizer_sample_count(&mut self) -> Val {
        let count = self.facts.ask(Question::SampleCount, 0);
        if count == 0 {
            self.warn("the shader reads the rasterizer's sample count, which was not given, so it reads 1");
        }
        self.b.u32(count.max(1))
    }

    pub fn sample_position(&mut self, call: Call) -> Result<Val> {
        let count = if call.op == DxOp::RenderTargetGetSamplePosition {
            self.rasterizer_sample_count()
        } else {
            let handle = self.handle(call.arguments[0])?;
            let ty = self.image_type(handle)?;
            ensure!(ty.multisampled, "a {:?} is asked for a sample position", handle.shape.kind);
            let image = self.load_image(handle, ty, Use::Query)?;
            self.b.capability(Capability::ImageQuery);
            self.b.value(Spv::ImageQuerySamples, Ty::U32, &[image])
        };
        let sample = self.get(call.arguments[call.arguments.len() - 1]);
        let position = self.standard_position(count, sample);
        Ok(self.set_results(call, 2, |emitter, axis, _| emitter.b.lane(position, axis)))
    }

    /// From the pixel's centre, and 0 for a sample that does not exist.
    pub fn standard_position(&mut self, count: Val, sample: Val) -> Val {
        let (table, b) = (self.sample_position_table(), &mut self.b);
        let (exists, is_standard, index) =
            (b.below(sample, count), b.below(count, 17), b.add(count, sample));
        let is_listed = b.both(exists, is_standard);
        let index = b.select(is_listed, index, 0);
        let pointer = b.access(StorageClass::Private, Ty::F32.times(2), table, &[index.id]);
        b.load(Ty::F32.times(2), pointer)
    }

    fn sample_position_table(&mut self) -> Id {
        let b = &mut self.b;
        *self.interface.sample_positions.get_or_insert_with(|| {
            let point = b.ty(Ty::F32.times(2));
            let points = SAMPLE_POSITIONS.map(|position| {
                let axes =
                    position.map(|sixteenths| b.float(Ty::F32, f64::from(sixteenths) / 16.0).id);
                b.new_constant(Spv::ConstantComposite, point, &axes)
            });
            let array = b.array_type(point, points.len() as u32);
            let table = b.new_constant(Spv::ConstantComposite, array, &points);
            b.variable(StorageClass::Private, array, Some(table))
        })
    }
}
