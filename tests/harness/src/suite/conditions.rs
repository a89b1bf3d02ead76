//! Decides from a test's directives whether it applies, and at which wave sizes.

use crate::execute::Support;
use crate::file::{TestFile, holds};
use crate::spec::same_name;
use anyhow::{Context, Result};
use ash::vk;

/// The sizes that `LP_NATIVE_VECTOR_WIDTH` can give lavapipe.
const LAVAPIPE_WAVE_SIZES: [u32; 3] = [4, 8, 16];
const PINNED_LAVAPIPE: u32 = vk::make_api_version(0, 26, 2, 0);

/// The outside suite's names for what a device has.
const ALIASES: [(&str, &str); 10] = [
    ("Half", "shaderFloat16"),
    ("Double", "shaderFloat64"),
    ("Int16", "shaderInt16"),
    ("Int64", "shaderInt64"),
    ("Int64GroupSharedAtomics", "shaderSharedInt64Atomics"),
    ("Int64TypedResourceAtomics", "shaderImageInt64Atomics"),
    ("DerivativesInCompute", "computeDerivativeGroupLinear"),
    ("MeshShader", "meshShader"),
    ("acceleration-structure", "rayQuery"),
    ("raytracing-pipeline", "rayTracingPipeline"),
];

pub enum Applicability {
    /// The test is for another compiler or API.
    Never(String),
    NotOnThisDevice(String),
    /// `None` leaves the size to the device.
    AtWaveSizes(Vec<Option<u32>>),
}

pub fn applicability(file: &TestFile, support: &Support) -> Result<Applicability> {
    let on_some_device = |name: &str| is_configuration(name) || device_has(support, name).is_some();
    if let Some(cause) = obstacle(file, &on_some_device)? {
        return Ok(Applicability::Never(cause));
    }
    if let Some(cause) = obstacle(file, &|name| is_true(support, name))? {
        return Ok(Applicability::NotOnThisDevice(cause));
    }
    let listed = file.items("WAVE-SIZES");
    if listed.is_empty() {
        return Ok(Applicability::AtWaveSizes(vec![None]));
    }
    let sizes = listed.iter().map(|size| size.parse()).collect::<Result<Vec<u32>, _>>();
    let mut sizes = sizes.context("WAVE-SIZES")?;
    sizes.retain(|size| match support.driver {
        vk::DriverId::MESA_LLVMPIPE => LAVAPIPE_WAVE_SIZES.contains(size),
        _ => support.wave_sizes.contains(size),
    });
    Ok(match sizes.is_empty() {
        true => Applicability::NotOnThisDevice(format!("WAVE-SIZES: {}", listed.join(", "))),
        false => Applicability::AtWaveSizes(sizes.into_iter().map(Some).collect()),
    })
}

pub fn is_expected_to_fail(file: &TestFile, support: &Support) -> Result<bool> {
    Ok(first_that_is(true, file, "XFAIL", &|name| is_true(support, name))?.is_some())
}

fn obstacle(file: &TestFile, has: &dyn Fn(&str) -> bool) -> Result<Option<String>> {
    let unmet = first_that_is(false, file, "REQUIRES", has)?;
    Ok(unmet.or(first_that_is(true, file, "UNSUPPORTED", has)?))
}

fn first_that_is(
    value: bool,
    file: &TestFile,
    keyword: &str,
    has: &dyn Fn(&str) -> bool,
) -> Result<Option<String>> {
    for condition in file.items(keyword) {
        if holds(condition, has)? == value {
            return Ok(Some(format!("{keyword}: {condition}")));
        }
    }
    Ok(None)
}

fn is_true(support: &Support, name: &str) -> bool {
    is_configuration(name) || is_driver(support, name) || device_has(support, name) == Some(true)
}

/// Ferry stands in for Direct3D, and runs what DXC makes.
fn is_configuration(name: &str) -> bool {
    matches!(name, "DXC" | "DirectX" | "goldenimage") || name.starts_with("SM_6_")
}

fn is_driver(support: &Support, name: &str) -> bool {
    let is_lavapipe = support.driver == vk::DriverId::MESA_LLVMPIPE;
    let is_old = is_lavapipe && support.driver_version < PINNED_LAVAPIPE;
    same_name(name, &format!("{:?}", support.driver)) || name == "old_lavapipe" && is_old
}

/// `None` if the name is not something that a device can have.
fn device_has(support: &Support, name: &str) -> Option<bool> {
    if let Some(size) = name.strip_prefix("WaveSize_") {
        return Some(support.wave_sizes.contains(&size.parse().ok()?));
    }
    let alias = ALIASES.iter().find(|&&(alias, _)| alias == name);
    support.lookup(alias.map_or(name, |&(_, vulkan_name)| vulkan_name))
}
