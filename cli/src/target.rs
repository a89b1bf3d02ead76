//! The value of `--target`.

use ferry_translator::{Feature, Target};

/// Reads a comma list of features and presets. Each adds to plain Vulkan 1.3.
pub fn parse(list: &str) -> Result<Target, String> {
    let mut target = Target::new(Target::default().features);
    for name in list.split(',').map(str::trim) {
        match name {
            "vulkan1.3" => {}
            "default" => target.grant_needed_features = true,
            "all" => target.features = Feature::ALL.iter().copied().collect(),
            _ => target.features.insert(feature(name)?),
        }
    }
    Ok(target)
}

fn feature(name: &str) -> Result<Feature, String> {
    let found = Feature::ALL.iter().find(|feature| feature.name().eq_ignore_ascii_case(name));
    found.copied().ok_or_else(|| {
        let features: Vec<_> = Feature::ALL.iter().map(|feature| feature.name()).collect();
        format!("{name:?} is not default, vulkan1.3, all or one of: {}", features.join(", "))
    })
}

#[test]
fn names_add_to_plain_vulkan() {
    assert_eq!(parse("default"), Ok(Target::default()));
    let named = parse("shaderInt64, maintenance8").unwrap();
    assert!(!named.grant_needed_features && !named.features.contains(Feature::Float64));
    for feature in [Feature::Int64, Feature::Maintenance8, Feature::ScalarBlockLayout] {
        assert!(named.features.contains(feature));
    }
    assert!(parse("all").unwrap().features.contains(Feature::Float64));
    assert!(parse("default,").is_err() && parse("shaderInt65").is_err());
}
