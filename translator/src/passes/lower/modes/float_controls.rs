//! What the driver must keep of denormals, the sign of zero, infinities and NaN.

use rspirv::spirv::FPFastMathMode;

use crate::Feature;
use crate::analysis::Usage;
use crate::driver::Behavior;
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
            let is_wanted = match width {
                // There halves keep denormals without the mode, and floats only with it.
                16 if facts.driver(Behavior::TiesDenormalModes) => {
                    wanted == Some(DenormMode::Preserve)
                }
                _ => has_denormals(program, width),
            };
            is_wanted && facts.has(feature)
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
    let needs_all = usage.precise
        || program.has_class_tests
        || usage.has(DxOp::IsFinite)
        || usage.has(DxOp::IsNormal);
    if !needs_all && facts.trusts(Behavior::KeepsNanUnasked) {
        return;
    }
    let widths = [
        (16, Feature::SignedZeroInfNanPreserveFloat16),
        (32, Feature::SignedZeroInfNanPreserveFloat32),
        (64, Feature::SignedZeroInfNanPreserveFloat64),
    ];
    let used = widths.map(|it| uses_floats_of(program, it.0).then_some(it)).into_iter().flatten();
    if facts.has(Feature::FloatControls2)
        && used.clone().all(|(_, feature)| facts.has(feature))
        && facts.driver(Behavior::HasSoundFloatControls2)
    {
        return fast_math(program, usage, used);
    }
    let is_needed = needs_all
        || program.calls_any(&[Glsl::NMin, Glsl::NMax, Glsl::NClamp])
        || program.calls_any(&HALF_CONVERSIONS);
    for (width, feature) in used.filter(|_| is_needed) {
        if facts.has(feature) {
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

/// Direct3D lets a driver fuse and reorder what is not precise, but never assume that it is finite.
/// Precise arithmetic is decorated with no flags. Its zeros pass through other instructions, so
/// none of a shader that has any may lose their sign.
fn fast_math(program: &mut Program, usage: &Usage, widths: impl Iterator<Item = (u32, Feature)>) {
    let mut flags = FPFastMathMode::ALLOW_RECIP
        | FPFastMathMode::ALLOW_CONTRACT
        | FPFastMathMode::ALLOW_REASSOC
        | FPFastMathMode::ALLOW_TRANSFORM;
    flags.set(FPFastMathMode::NSZ, !usage.precise && !program.calls_any(&HALF_CONVERSIONS));
    program.capability(Capability::FloatControls2);
    for (width, feature) in widths {
        program.require(feature);
        program.mode(Mode::FPFastMathDefault, &[width, flags.bits()]);
    }
}

#[cfg(test)]
mod tests {
    use crate::Driver::{self, *};
    use crate::Feature::{self, *};
    use crate::passes::testing::PassTest;

    fn modes(driver: Driver, features: &[Feature], input: &str, expected: &str) {
        let test = PassTest::new("precise modes").target(|it| {
            it.features = features.iter().copied().collect();
            it.driver = driver;
        });
        let output = test.output(&format!("entry Vertex \"main\" 6.2 \n {input} \n return"));
        assert_eq!(
            output.lines().filter(|it| it.starts_with("mode")).collect::<String>(),
            expected
        );
    }

    /// `AllowRecip`, `AllowContract`, `AllowReassoc` and `AllowTransform` are 458760, and `NSZ` is 4.
    #[test]
    fn fast_math_never_assumes_finite_numbers_and_keeps_zeros_for_precise_code() {
        let features = [FloatControls2, SignedZeroInfNanPreserveFloat32];
        modes(Lavapipe, &features, "", "mode FPFastMathDefault 32 458764");
        modes(Nvidia, &features, "", "");
        modes(Radv, &features, "all_precise", "mode FPFastMathDefault 32 458760");
        modes(Nvidia, &features, "all_precise", "mode SignedZeroInfNanPreserve 32");
        modes(Generic, &features, "all_precise", "mode SignedZeroInfNanPreserve 32");
        let doubles = "all_precise \n %sum: f64 = OpFAdd 1.0:f64, 2.0:f64";
        modes(Radv, &features, doubles, "mode SignedZeroInfNanPreserve 32");
    }

    #[test]
    fn on_nvidia_the_denormal_mode_of_halves_goes_by_the_floats() {
        let features = [DenormPreserveFloat16, IndependentDenormsAll];
        let halves = "native_16_bit \n %sum: f16 = OpFAdd 1.0:f16, 2.0:f16";
        modes(Nvidia, &features, "float32_denorms Preserve", "mode DenormPreserve 16");
        modes(Nvidia, &features, &format!("float32_denorms FlushToZero \n {halves}"), "");
        modes(Nvidia, &features, halves, "");
    }
}
