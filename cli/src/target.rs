//! The value of `--target`.

use std::io::{self, Write};

use ferry_translator::{Driver, Feature, Target};

use crate::known_devices::{self, KnownDevice};
use crate::vulkan::{self, Vulkan};

/// Reads a comma list of features, presets and a driver's profile. Each adds to plain Vulkan 1.3, or to a real device.
pub fn parse(list: &str) -> Result<Target, String> {
    let is_device = |name: &&str| matches!(name.split(':').next(), Some("device" | "known"));
    let (devices, names): (Vec<_>, Vec<_>) = list.split(',').map(str::trim).partition(is_device);
    let mut target = match devices[..] {
        [] => Target::new(Target::default().features),
        [name] if name.starts_with("known") => known(name)?.target,
        [name] => {
            device(name.split_once(':').map(|it| it.1)).map_err(|why| format!("{why:#}"))?.1.target
        }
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

/// With its name and its version of Vulkan.
fn device(choice: Option<&str>) -> anyhow::Result<(String, KnownDevice)> {
    let vulkan = Vulkan::open(&Vulkan::loader()?, None)?;
    let device = vulkan.choose(choice)?.swap_remove(0);
    let target =
        device.target.ok_or_else(|| anyhow::anyhow!("{} has no Vulkan 1.3", device.name))?;
    let name = format!("{}, Vulkan {}", device.name, vulkan::version(device.api_version));
    Ok((name, KnownDevice { target, storage_buffer_alignment: device.storage_buffer_alignment }))
}

pub fn describe_device() -> anyhow::Result<()> {
    let (name, device) = device(None)?;
    Ok(io::stdout().write_all(known_devices::describe(&name, &device).as_bytes())?)
}

fn known(item: &str) -> Result<KnownDevice, String> {
    item.strip_prefix("known:").and_then(known_devices::find).ok_or_else(|| {
        let names: Vec<_> = known_devices::names().map(|name| format!("known:{name}")).collect();
        format!("{item:?} is not one of {}", names.join(", "))
    })
}

/// A value of `--target`, and the `minStorageBufferOffsetAlignment` of a known device.
#[derive(Clone)]
pub struct Choice {
    pub target: Target,
    pub known_alignment: Option<u32>,
}

impl From<Target> for Choice {
    fn from(target: Target) -> Self {
        Self { target, known_alignment: None }
    }
}

/// As [`parse`], where `known` alone stands for each known device.
pub fn parse_several(list: &str) -> Result<Vec<Choice>, String> {
    let items: Vec<_> = list.split(',').map(str::trim).collect();
    if let Some(at) = items.iter().position(|&item| item == "known") {
        let each = known_devices::names().map(|name| {
            let (name, mut items) = (format!("known:{name}"), items.clone());
            items[at] = &name;
            parse_several(&items.join(","))
        });
        return Ok(each.collect::<Result<Vec<_>, _>>()?.concat());
    }
    let known_alignment =
        items.iter().find_map(|item| known(item).ok()).map(|it| it.storage_buffer_alignment);
    Ok(vec![Choice { target: parse(list)?, known_alignment }])
}

fn feature(name: &str) -> Result<Feature, String> {
    let found = Feature::ALL.iter().find(|feature| feature.name().eq_ignore_ascii_case(name));
    found.copied().ok_or_else(|| {
        let features: Vec<_> = Feature::ALL.iter().map(|feature| feature.name()).collect();
        let drivers: Vec<_> = Driver::ALL.iter().map(|driver| driver.name()).collect();
        format!(
            "{name:?} is not default, vulkan1.3, all, device, known, {} or one of: {}",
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
