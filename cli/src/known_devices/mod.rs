//! Real devices, as recorded, so that a pack can be built for them without owning them.
//!
//! Each file is what `ferry describe-device` printed there. A line is the driver, a feature that
//! the device has without the program asking, or `LIMIT=VALUE`.

use std::fmt::Write;

use ferry_interop::table::{Source, sources};
use ferry_translator::{Driver, Feature, Limits, Stages, Target};

/// The hidden command that records a device.
pub const DESCRIBE_COMMAND: &str = "describe-device";

const FILES: &[(&str, &str)] = &[
    ("radv", include_str!("radv.txt")),
    ("radv-gcn", include_str!("radv-gcn.txt")),
    ("nvidia", include_str!("nvidia.txt")),
    ("lavapipe", include_str!("lavapipe.txt")),
];

const ALIGNMENT: &str = "minStorageBufferOffsetAlignment";

#[derive(Clone)]
pub struct KnownDevice {
    /// As the layer makes it for a program with heaps, and with whatever a shader cannot do without.
    pub target: Target,
    pub storage_buffer_alignment: u32,
}

pub fn names() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|file| file.0)
}

pub fn find(name: &str) -> Option<KnownDevice> {
    let (_, text) = FILES.iter().find(|file| file.0 == name)?;
    Some(parse(text).expect("the tests read each file"))
}

/// The features that the layer leaves to the program.
pub fn left_to_programs() -> impl Iterator<Item = Feature> {
    let is_left = |source: &Source| {
        matches!(source, Source::Application(_) | Source::Extension { is_automatic: false, .. })
    };
    sources().filter(move |(_, source)| is_left(source)).map(|row| row.0)
}

fn numbers(limits: &mut Limits) -> [(&'static str, &mut u32); 5] {
    [
        ("maxBoundDescriptorSets", &mut limits.descriptor_sets),
        ("maxComputeSharedMemorySize", &mut limits.shared_memory_bytes),
        ("maxComputeWorkGroupInvocations", &mut limits.workgroup_invocations),
        ("minSubgroupSize", &mut limits.min_subgroup_size),
        ("maxSubgroupSize", &mut limits.max_subgroup_size),
    ]
}

fn stage_sets(limits: &mut Limits) -> [(&'static str, &mut Stages); 2] {
    [
        ("subgroupSupportedStages", &mut limits.subgroup_stages),
        ("requiredSubgroupSizeStages", &mut limits.required_subgroup_size_stages),
    ]
}

pub fn describe(comment: &str, device: &KnownDevice) -> String {
    let (target, mut limits) = (&device.target, device.target.limits);
    let mut text = format!("# {comment}\n{}\n", target.driver.name());
    let is_kept = |&it: &Feature| {
        it == Feature::MutableDescriptorType || !left_to_programs().any(|left| left == it)
    };
    target.features.iter().filter(is_kept).for_each(|it| _ = writeln!(text, "{}", it.name()));
    let plain = numbers(&mut limits).map(|(name, value)| (name, *value));
    let masks = stage_sets(&mut limits)
        .map(|(name, it)| (name, ferry_translator::internal::stage_flags(*it)));
    let named = limits.named().filter(|it| it.1 != u32::MAX);
    for (name, value) in plain
        .into_iter()
        .chain(masks)
        .chain(named)
        .chain([(ALIGNMENT, device.storage_buffer_alignment)])
    {
        _ = writeln!(text, "{name}={value}");
    }
    text
}

/// The error is the line that means nothing.
fn parse(text: &str) -> Result<KnownDevice, &str> {
    let mut target = Target::new(Default::default());
    let mut storage_buffer_alignment = 1;
    target.grant_needed_features = true;
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        let Some((name, value)) = line.split_once('=') else {
            match Driver::from_name(line) {
                Some(driver) => target.driver = driver,
                None => target.features.insert(Feature::from_name(line).ok_or(line)?),
            }
            continue;
        };
        let (limits, value) = (&mut target.limits, value.parse().map_err(|_| line)?);
        if name == ALIGNMENT {
            storage_buffer_alignment = value;
        } else if let Some((_, limit)) = numbers(limits).into_iter().find(|it| it.0 == name) {
            *limit = value;
        } else if let Some((_, stages)) = stage_sets(limits).into_iter().find(|it| it.0 == name) {
            *stages = ferry_interop::stages_of(ash::vk::ShaderStageFlags::from_raw(value));
        } else if !limits.set(name, value) {
            return Err(line);
        }
    }
    Ok(KnownDevice { target, storage_buffer_alignment })
}

#[test]
fn each_file_is_what_its_device_would_print() {
    for &(name, text) in FILES {
        let device = parse(text).unwrap();
        let described = describe("", &device);
        let lines = |text| std::collections::BTreeSet::from_iter(str::lines(text).skip(1));
        assert_eq!(lines(&described), lines(text));
        assert!(device.target.limits.subgroup_stages.contains(ferry_translator::Stage::Compute));
        assert!(name.starts_with(device.target.driver.name()));
    }
}
