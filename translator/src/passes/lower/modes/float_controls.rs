//! What the driver must keep of denormals, the sign of zero, infinities and NaN.

use crate::Feature;
use crate::analysis::Usage;
use crate::facts::Facts;
use crate::ir::{Capability, DxOp, ExecutionMode as Mode, Glsl, Program};
use crate::shader::{DenormMode, EntryPoint};

/// These work on halves without a type for them.
const HALF_CONVERSIONS: [Glsl; 2] = [Glsl::PackHalf2x16, Glsl::UnpackHalf2x16];

fn uses_floats_of(program: &Program, width: u32) -> bool {
    match width {
        16 => program.has_capability(Capability::Float16),
        64 => program.has_capability(Capability::Float64),
        _ => true,
    }
}

fn float_mode(
    program: &mut Program,
    capability: Capability,
    mode: Mode,
    width: u32,
    feature: Feature,
) {
    program.capability(capability);
    program.require(feature);
    program.mode(mode, &[width]);
}

/// Halves and doubles keep denormals; floats do as the function says. A mode that the device
/// lacks is left out, and so is one that it cannot set apart from the other widths.
pub(super) fn denormals(program: &mut Program, entry: &EntryPoint, facts: &mut Facts) {
    let packs_halves = program.calls_any(&HALF_CONVERSIONS);
    let has_denormals = |program: &Program, width: u32| {
        width == 16 && packs_halves || uses_floats_of(program, width)
    };
    let wanted = entry.float32_denorms;
    let others = [(16, Feature::DenormPreserveFloat16), (64, Feature::DenormPreserveFloat64)];
    if wanted.is_none() && !others.iter().any(|&(width, _)| has_denormals(program, width)) {
        return;
    }
    let is_free = facts.has(Feature::IndependentDenormsAll);
    let is_float32_free = is_free || facts.has(Feature::IndependentDenormsFloat32);
    let can_keep_others = others.iter().all(|&(_, feature)| facts.has(feature));
    let keeps_all = wanted == Some(DenormMode::Preserve)
        && can_keep_others
        && facts.has(Feature::DenormPreserveFloat32);
    for (width, feature) in others {
        let keeps = if is_free {
            has_denormals(program, width) && facts.has(feature)
        } else {
            can_keep_others && (is_float32_free || keeps_all)
        };
        if keeps {
            float_mode(program, Capability::DenormPreserve, Mode::DenormPreserve, width, feature);
        }
    }
    let (capability, mode, feature) = match wanted {
        None => return,
        Some(DenormMode::Preserve) => {
            (Capability::DenormPreserve, Mode::DenormPreserve, Feature::DenormPreserveFloat32)
        }
        Some(DenormMode::FlushToZero) => (
            Capability::DenormFlushToZero,
            Mode::DenormFlushToZero,
            Feature::DenormFlushToZeroFloat32,
        ),
    };
    if (is_float32_free || keeps_all) && facts.has(feature) {
        float_mode(program, capability, mode, 32, feature);
    }
}

/// Precise code must keep the sign of zero, infinities and NaN, and so must code that can tell them:
/// a driver that may assume there are none folds a test, a clamp or the guard of a conversion.
pub(super) fn special_values(program: &mut Program, usage: &Usage, facts: &mut Facts) {
    let widths = [
        (16, Feature::SignedZeroInfNanPreserveFloat16),
        (32, Feature::SignedZeroInfNanPreserveFloat32),
        (64, Feature::SignedZeroInfNanPreserveFloat64),
    ];
    let is_needed = usage.precise
        || program.has_class_tests
        || usage.has_any(&[DxOp::IsFinite, DxOp::IsNormal])
        || program.calls_any(&[Glsl::NMin, Glsl::NMax, Glsl::NClamp])
        || program.calls_any(&HALF_CONVERSIONS);
    for (width, feature) in widths.into_iter().filter(|_| is_needed) {
        if uses_floats_of(program, width) && facts.has(feature) {
            float_mode(
                program,
                Capability::SignedZeroInfNanPreserve,
                Mode::SignedZeroInfNanPreserve,
                width,
                feature,
            );
        }
    }
}
