//! Games take derivatives after a branch, and rely on the lanes having met again.

use super::{Definition, Phase};
use crate::Feature;
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{ExecutionMode, Program};
use crate::shader::EntryPoint;

pub(super) const WORKAROUND: Definition = Definition {
    name: "force-maximal-reconvergence",
    description: "Lanes meet again after every branch, where the device has \
        `shaderMaximalReconvergence`. That is Ferry's default for a shader with wave or quad \
        operations.",
    phase: Phase::Final,
    run: |u| run(&mut u.program, &u.entry, &mut u.facts),
};

fn run(program: &mut Program, entry: &EntryPoint, facts: &mut Facts) -> Result<()> {
    const MODE: ExecutionMode = ExecutionMode::MaximallyReconvergesKHR;
    let has_mode = program.declarations.modes.iter().any(|&(mode, _)| mode == MODE);
    if !has_mode && !entry.stage.is_ray_tracing() && facts.has(Feature::MaximalReconvergence) {
        program.require(Feature::MaximalReconvergence);
        program.extension("SPV_KHR_maximal_reconvergence");
        program.mode(MODE, &[]);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::Feature;

    #[test]
    fn the_mode_is_declared_once_where_the_device_has_it() {
        let test = super::WORKAROUND.test("modes final-workarounds");
        assert!(!test.output("return").contains("MaximallyReconvergesKHR"));
        let test = test.target(|it| it.features.insert(Feature::MaximalReconvergence));
        for code in ["return", "%first: bool = dx.WaveIsFirstLane \n return"] {
            assert_eq!(test.output(code).matches("mode MaximallyReconvergesKHR").count(), 1);
        }
    }
}
