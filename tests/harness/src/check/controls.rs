//! What a module must ask of the driver, for Direct3D's results not to rest on its goodwill. Every
//! shader test is held to these, on a target that has every feature.

use anyhow::{Result, ensure};
use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{ExecutionMode, FPFastMathMode, GlslStd450Op as Glsl, Op};

pub fn check(module: &Module) -> Result<()> {
    let code = || module.all_inst_iter();
    let calls = |functions: &[Glsl]| code().any(|it| functions.iter().any(|&own| is_call(it, own)));
    let has_mode = |mode: ExecutionMode, width: u32| {
        let wanted = [Operand::ExecutionMode(mode), Operand::LiteralBit32(width)];
        module.execution_modes.iter().any(|it| it.operands[1..] == wanted)
    };
    let tells_nan = calls(&[Glsl::NMin, Glsl::NMax, Glsl::NClamp])
        || code().any(|it| matches!(it.class.opcode, Op::IsNan | Op::IsInf));
    ensure!(
        !tells_nan
            || has_mode(ExecutionMode::SignedZeroInfNanPreserve, 32)
            || has_fast_math_with_nan(module),
        "it tells NaN or infinity from numbers, and lets the driver assume that there are none"
    );
    ensure!(
        !calls(&[Glsl::PackHalf2x16, Glsl::UnpackHalf2x16])
            || has_mode(ExecutionMode::DenormPreserve, 16),
        "it converts halves, and lets the driver flush their denormals"
    );
    Ok(())
}

fn has_fast_math_with_nan(module: &Module) -> bool {
    let finite = (FPFastMathMode::NOT_NAN | FPFastMathMode::NOT_INF).bits();
    let keeps_nan = |mode: &Instruction| {
        module.types_global_values.iter().any(|constant| {
            constant.result_id.map(Operand::IdRef).as_ref() == mode.operands.last()
                && matches!(constant.operands[..], [Operand::LiteralBit32(it)] if it & finite == 0)
        })
    };
    let default = Operand::ExecutionMode(ExecutionMode::FPFastMathDefault);
    let mut modes = module.all_inst_iter().filter(|it| it.operands.get(1) == Some(&default));
    modes.next().is_some_and(keeps_nan) && modes.all(keeps_nan)
}

fn is_call(instruction: &Instruction, function: Glsl) -> bool {
    instruction.class.opcode == Op::ExtInst
        && instruction.operands[1] == Operand::LiteralExtInstInteger(function as u32)
}

#[cfg(test)]
mod tests {
    use ferry_translator::{Options, Target, parse, translate};

    #[test]
    fn a_target_without_float_controls_breaks_the_rules() {
        let blob = include_bytes!("../../../shaders/float/nan-is-not-folded.dxil");
        let verdict = |target: &Target| {
            let translation =
                translate(&[&parse(blob).unwrap()], "main", &Options::default(), target).unwrap();
            super::check(&ferry_translator::internal::load_spirv(&translation.words).unwrap())
        };
        assert!(verdict(&Target::default()).unwrap_err().to_string().contains("NaN"));
        verdict(&crate::corpus::all_features()).unwrap();
    }
}
