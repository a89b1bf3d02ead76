//! Vulkan promises derivatives only where a whole primitive takes the same branch. Direct3D needs
//! only its quad to, which is what `QuadAny` and `QuadAll` are for.

use crate::analysis::Usage;
use crate::facts::Facts;
use crate::ir::{Capability, Class, DxOp, ExecutionMode as Mode, Program};
use crate::shader::EntryPoint;
use crate::{Feature, Stage};

pub(super) fn control(program: &mut Program, entry: &EntryPoint, usage: &Usage, facts: &mut Facts) {
    let needs_full_quads =
        usage.has(DxOp::QuadVote) || entry.waves_include_helpers && usage.has_class(Class::Wave);
    if entry.stage == Stage::Pixel && needs_full_quads && facts.has(Feature::QuadControl) {
        program.capability(Capability::QuadControlKHR);
        program.mode(Mode::RequireFullQuadsKHR, &[]);
        program.mode(Mode::QuadDerivativesKHR, &[]);
    }
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::PassTest;
    use crate::{Feature, Target};

    #[test]
    fn a_vote_in_a_pixel_shader_asks_for_quad_control_where_the_device_has_it() {
        let vote = "%any: bool = dx.QuadVote condition=true needs_all=0 {effect} \n return";
        let asks = |stage: &str, features: &[Feature]| {
            let test = PassTest::new("modes").target(|target| {
                *target = Target::default();
                features.iter().for_each(|&it| target.features.insert(it));
            });
            test.output(&format!("{stage} \n {vote}")).contains("mode QuadDerivativesKHR")
        };
        let pixel = r#"entry Pixel "main" 6.7"#;
        assert!(asks(pixel, &[Feature::QuadControl]));
        assert!(!asks(pixel, &[]));
        assert!(!asks("threads [4, 1, 1]", &[Feature::QuadControl]));
    }
}
