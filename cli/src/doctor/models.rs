//! Which shader models, and which of their optional parts, a device's features allow.

use ferry_translator::Features;
use ferry_translator::internal::{FEATURE_TABLE, NeededFor};

use super::Findings;

const LATEST: u32 = 9;

pub fn describe(features: Features, findings: &Findings) {
    findings.detail(models(features));
    let parts = parts().into_iter().map(|name| (name, lacking(features, NeededFor::Part(name))));
    let (present, absent): (Vec<_>, Vec<_>) = parts.partition(|part| part.1.is_none());
    for rows in present.chunks(3) {
        let names: Vec<_> = rows.iter().map(|part| part.0).collect();
        findings.detail(format_args!("with {}", names.join(", ")));
    }
    for (name, lacking) in absent {
        findings.detail(format_args!("without {name}: it lacks {}", lacking.unwrap_or_default()));
    }
}

/// In the order of the shader models that their names end with.
fn parts() -> Vec<&'static str> {
    let mut parts = Vec::new();
    for needed_for in FEATURE_TABLE.iter().flat_map(|row| row.needed_for) {
        if let NeededFor::Part(name) = *needed_for
            && !parts.contains(&name)
        {
            parts.push(name);
        }
    }
    parts.sort_by_key(|name| name.split_once('(').map(|halves| halves.1));
    parts
}

fn models(features: Features) -> String {
    let lack = |minor| Some((minor, lacking(features, NeededFor::Model(minor))?));
    match (0..=LATEST).find_map(lack) {
        None => format!("runs shader models 6.0 to 6.{LATEST}"),
        Some((0, names)) => format!("runs only those shaders that do not need {names}"),
        Some((next, names)) => {
            format!(
                "runs shader models 6.0 to 6.{}, and later shaders that do not need {names}",
                next - 1
            )
        }
    }
}

fn lacking(features: Features, purpose: NeededFor) -> Option<String> {
    let needed = FEATURE_TABLE.iter().filter(|row| row.needed_for.contains(&purpose));
    let lacking = needed.map(|row| row.feature).filter(|&feature| !features.contains(feature));
    let names: Vec<_> = lacking.map(|feature| feature.name()).collect();
    (!names.is_empty()).then(|| names.join(", "))
}

#[test]
fn the_first_lack_ends_the_range() {
    use ferry_translator::Feature::{self, *};
    let without = |gone: &[Feature]| {
        models(Feature::ALL.iter().copied().filter(|it| !gone.contains(it)).collect())
    };
    assert_eq!(without(&[RayQuery]), "runs shader models 6.0 to 6.9");
    assert!(without(&[Float16]).starts_with("runs shader models 6.0 to 6.8,"));
    assert!(without(&[Int64, BufferInt64Atomics]).starts_with("runs shader models 6.0 to 6.8,"));
    let text = without(&[Float16, ComputeDerivativeGroupLinear]);
    assert!(text.contains("to 6.5,") && text.ends_with("computeDerivativeGroupLinear"), "{text}");
    assert!(without(&[ClipDistance]).starts_with("runs only"));
}
