//! The value of `--target`.

use ferry_translator::{Driver, Feature, Target};

use crate::vulkan::Vulkan;

/// Reads a comma list of features, presets and a driver's profile. Each adds to plain Vulkan 1.3, or to a real device.
pub fn parse(list: &str) -> Result<Target, String> {
    let is_device = |name: &&str| name.split(':').next() == Some("device");
    let (devices, names): (Vec<_>, Vec<_>) = list.split(',').map(str::trim).partition(is_device);
    let mut target = match devices[..] {
        [] => Target::new(Target::default().features),
        [name] => device(name.split_once(':').map(|it| it.1)).map_err(|why| format!("{why:#}"))?,
        _ => return Err("a target has one device".into()),
    };
    let (drivers, names): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|name| Driver::from_name(name).is_some());
    match drivers[..] {
        [] => {}
        [name] => target.driver = Driver::from_name(name).unwrap_or_default(),
        _ => {
            return Err(
                "a target has one driver; repeat --target to build a pack for several".into()
            );
        }
    }
    for name in names {
        match name {
            "vulkan1.3" => {}
            "default" => target.grant_needed_features = true,
            "all" => target.features = Feature::ALL.iter().copied().collect(),
            _ => target.features.insert(feature(name)?),
        }
    }
    Ok(target)
}

fn device(choice: Option<&str>) -> anyhow::Result<Target> {
    let vulkan = Vulkan::open(&Vulkan::loader()?, None)?;
    let device = vulkan.choose(choice)?.swap_remove(0);
    device.target.ok_or_else(|| anyhow::anyhow!("{} has no Vulkan 1.3", device.name))
}

fn feature(name: &str) -> Result<Feature, String> {
    let found = Feature::ALL.iter().find(|feature| feature.name().eq_ignore_ascii_case(name));
    found.copied().ok_or_else(|| {
        let features: Vec<_> = Feature::ALL.iter().map(|feature| feature.name()).collect();
        let drivers: Vec<_> = Driver::ALL.iter().map(|driver| driver.name()).collect();
        format!(
            "{name:?} is not default, vulkan1.3, all, device, {} or one of: {}",
            drivers.join(", "),
            features.join(", ")
        )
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

#[test]
fn a_target_has_one_driver() {
    assert_eq!(parse("default,radv").unwrap().driver, Driver::Radv);
    assert_eq!(parse("generic,default"), Ok(Target::default()));
    assert!(parse("radv,nvidia").unwrap_err().contains("one driver"));
}
