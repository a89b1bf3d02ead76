//! Some devices lack a shading rate for each primitive, and some hang on it.

use super::{Definition, Phase};
use crate::error::Result;
use crate::shader::{EntryPoint, SystemValue};

pub(super) const WORKAROUND: Definition = Definition {
    name: "ignore-shading-rate",
    description: "An `SV_ShadingRate` output has no effect on rasterization, and needs no \
        feature.",
    phase: Phase::Source,
    run: |u| run(&mut u.entry),
};

/// It becomes an ordinary output, so that the others keep their places.
fn run(entry: &mut EntryPoint) -> Result<()> {
    for output in entry.outputs.iter_mut().chain(&mut entry.patch_constants) {
        if output.system_value == SystemValue::ShadingRate {
            output.system_value = SystemValue::Arbitrary;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::PassTest;

    #[test]
    fn no_built_in_is_written() {
        let input = r#"entry Vertex "main" 6.4
             output 0 {semantic="SV_ShadingRate" system_value=ShadingRate component=Unsigned columns=1 first_row=0}
             dx.StoreOutput element=0 row=0 column=0 source=5
             return"#;
        let has_rate = |test: PassTest| test.output(input).contains("PrimitiveShadingRateKHR");
        assert!(has_rate(PassTest::new("workarounds io")));
        assert!(!has_rate(super::WORKAROUND.test("workarounds io")));
    }
}
