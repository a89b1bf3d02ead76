//! A pixel shader's `SV_Position`, from `FragCoord`.

use super::layout::Layout;
use super::variable::{Cell, IoVariable};
use crate::Stage;
use crate::analysis::Usage;
use crate::ir::{Builder, BuiltIn, DxOp, Glsl, Program, Spv, Type, Value};
use crate::passes::lower::{built_ins, pixel, sample_positions};
use crate::shader::{Element, Sampling, SystemValue};

#[derive(Clone, Copy, Default)]
pub(super) struct PixelPosition {
    is_per_sample: bool,
    /// All four components, if they are wanted at the centroid.
    centroid: Option<Value>,
}

impl PixelPosition {
    pub fn new(program: &mut Program, usage: &Usage, layout: &mut Layout) -> Self {
        if layout.entry.stage != Stage::Pixel {
            return Self::default();
        }
        let is_per_sample = pixel::runs_per_sample(layout.entry, usage);
        let is_at_centroid = |input: &Element| {
            (input.system_value, input.interpolation.sampling())
                == (SystemValue::Position, Sampling::Centroid)
        };
        let mut centroid = None;
        if !is_per_sample && layout.entry.inputs.iter().any(is_at_centroid) {
            match sample_positions::rasterizer_samples(program, layout.remapped, layout.facts) {
                None => program.warn("the rasterizer's sample count was not given, so a centroid SV_Position is the pixel's centre"),
                Some(count) if program.as_constant(count).is_none_or(|it| (2..=16).contains(&it)) => {
                    centroid = Some(find_centroid(&mut program.at_entry(), count));
                }
                Some(_) => {}
            }
        }
        Self { is_per_sample, centroid }
    }

    pub fn read(
        self,
        b: &mut Builder,
        element: &Element,
        variable: IoVariable,
        cell: Cell,
    ) -> Value {
        let component = match self.centroid {
            Some(centroid) => b.lane(centroid, cell.column as usize),
            None => variable.read(b, cell),
        };
        if cell.column >= 2 && self.is_per_sample {
            b.warn("at sample rate, Vulkan does not say where in the pixel SV_Position's z and w are taken");
        }
        match cell.column {
            // At sample rate Vulkan always gives the sample's position.
            0 | 1 if self.is_per_sample && element.interpolation.sampling() == Sampling::Center => {
                let corner = b.glsl(Glsl::Floor, [component]);
                b.fadd(corner, 0.5)
            }
            3 => {
                let one = b.float(Type::F32, 1.0);
                b.fdiv(one, component)
            }
            _ => component,
        }
    }
}

/// `FragCoord` is always the centre. In a partly covered pixel, Direct3D's centroid is the first
/// covered sample. All four components are linear on the screen, so derivatives lead there.
fn find_centroid(b: &mut Builder, samples: Value) -> Value {
    let (mask, center) =
        (pixel::sample_mask(b), built_ins::read(b, Stage::Pixel, BuiltIn::FragCoord));
    let one = b.u32(1);
    let past_all = b.shl(one, samples);
    let all = b.sub(past_all, 1);
    let (is_whole, first) = (b.equal(mask, all), b.glsl(Glsl::FindILsb, [mask]));
    // A sample that does not exist is at the centre.
    let sample = b.replace_if(is_whole, first, samples);
    let offset = b.dx_with_results(DxOp::RenderTargetGetSamplePosition, &[Type::F32; 2], &[sample]);
    let ty = b.ty(center);
    [Spv::DPdx, Spv::DPdy].into_iter().zip(b.results(offset)).fold(center, |sum, (op, distance)| {
        let slope = b.unary(op, ty, center);
        let step = b.value(Spv::VectorTimesScalar, ty, &[slope, distance]);
        b.fadd(sum, step)
    })
}
