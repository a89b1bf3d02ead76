//! A pixel shader's own state: its rate, its coverage, discards and helper lanes.

use super::built_ins;
use crate::Stage;
use crate::analysis::Usage;
use crate::error::Result;
use crate::ir::{
    Arg, Builder, BuiltIn, Capability, DxOp, Family, Flags, Program, Spv, StorageClass, Type, Value,
};
use crate::shader::{Element, EntryPoint, Sampling, SystemValue};

pub(crate) fn run(program: &mut Program, entry: &EntryPoint, usage: &Usage) -> Result<()> {
    let is_per_sample = entry.stage == Stage::Pixel && runs_per_sample(entry, usage);
    if is_per_sample {
        // Vulkan goes by whether the code reads this.
        let sample = built_ins::read(&mut program.at_entry(), entry.stage, BuiltIn::SampleId);
        program.add_flags(sample, Flags::EFFECT);
    }
    let mut began_as_helper = None;
    program.rewrite(Family::Pixel, |b, call| {
        Ok(match call.op {
            DxOp::Discard => discard(b, call[Arg::Condition]),
            DxOp::IsHelperLane if entry.stage == Stage::Pixel => is_helper(b),
            DxOp::IsHelperLane => b.bool(false),
            DxOp::SampleIndex => built_ins::read(b, entry.stage, BuiltIn::SampleId),
            DxOp::InnerCoverage => {
                let is_covered = built_ins::read(b, entry.stage, BuiltIn::FullyCoveredEXT);
                b.bool_to(is_covered, Type::I32, 1)
            }
            // Zero in a helper lane, which is how DXC finds helpers before Shader Model 6.6.
            DxOp::Coverage => {
                if is_per_sample {
                    b.warn("at sample rate, Vulkan gives SV_Coverage only the samples being shaded, not the whole pixel's");
                }
                let is_helper = *began_as_helper.get_or_insert_with(|| is_helper(&mut b.at_entry()));
                let mask = sample_mask(b);
                b.replace_if(is_helper, mask, 0)
            }
            _ => call.value,
        })
    })
}

/// In Direct3D a declaration is enough to make a shader run for each sample.
pub(super) fn runs_per_sample(entry: &EntryPoint, usage: &Usage) -> bool {
    let asks = |input: &Element| {
        input.interpolation.sampling() == Sampling::Sample
            || input.system_value == SystemValue::SampleIndex
    };
    usage.has(DxOp::SampleIndex) || entry.inputs.iter().any(asks)
}

/// The samples that the primitive covers.
pub(super) fn sample_mask(b: &mut Builder) -> Value {
    let (ty, first) = (built_ins::type_of(b, BuiltIn::SampleMask), b.u32(0));
    let masks = built_ins::declare(b, Stage::Pixel, BuiltIn::SampleMask, StorageClass::Input, ty);
    let mask = b.access(Type::I32, masks, &[first]);
    b.load_invariant(mask)
}

/// A discard can change the answer, so it is asked afresh each time.
pub(super) fn is_helper(b: &mut Builder) -> Value {
    b.capability(Capability::DemoteToHelperInvocation);
    b.value(Spv::IsHelperInvocationEXT, Type::BOOL, &[])
}

/// The lane runs on as a helper, so that its quad keeps its derivatives.
fn discard(b: &mut Builder, condition: Value) -> Value {
    let guard = (b.as_constant(condition) != Some(1)).then(|| b.begin_if(condition));
    b.capability(Capability::DemoteToHelperInvocation);
    b.statement(Spv::DemoteToHelperInvocation, &[]);
    guard.into_iter().for_each(|guard| b.end_if(guard));
    Value::NONE
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::check;

    #[test]
    fn coverage_is_zero_only_in_a_lane_that_began_as_a_helper() {
        check(
            "pixel",
            r#"entry Pixel "main" 6.0
             dx.Discard condition=true
             %coverage: i32 = dx.Coverage
             return"#,
            "capability DemoteToHelperInvocation
             global @masks: ptr<Input, array<i32, 1>> {BuiltIn=SampleMask, Flat}
             %began_as_helper: bool = OpIsHelperInvocationEXT
             OpDemoteToHelperInvocation
             %first: ptr<Input, i32> = OpAccessChain @masks, 0
             %mask: i32 = OpLoad %first {invariant}
             %coverage: i32 = OpSelect %began_as_helper, 0, %mask
             return",
        );
    }

    #[test]
    fn a_declaration_is_enough_for_sample_rate() {
        check(
            "pixel",
            r#"entry Pixel "main" 6.0
             input 0 {semantic="SV_SampleIndex" system_value=SampleIndex columns=1}
             return"#,
            "global @sample: ptr<Input, i32> {BuiltIn=SampleId, Flat}
             %sample: i32 = OpLoad @sample {effect, invariant}
             return",
        );
    }
}
