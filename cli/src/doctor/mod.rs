//! `ferry doctor`

mod findings;
mod manifests;
mod models;
mod probe;
mod storage;

use std::env;

use anyhow::{Result, ensure};
use ash::vk;

use crate::platform::{GET_A_DRIVER, GET_A_LOADER, GO_BEFORE_IMPLICIT_LAYERS};
use crate::report::count;
use crate::vulkan::{Device, Vulkan, version};
use findings::Findings;

const LAYER: &str = "VK_LAYER_FERRY_dxil";
/// Parts of the names of layers that parse or record shaders, and so must get SPIR-V.
const SHADER_READERS: &[&str] = &[
    "validation",
    "renderdoc",
    "gfxreconstruct",
    "fossilize",
    "nomad",
    "shader_object",
    "crash_diagnostic",
];

#[derive(clap::Args)]
pub struct Doctor {
    /// Check only the device with this number, or those with this in their name
    #[arg(long, value_name = "N|NAME")]
    device: Option<String>,
    /// Do not expect the layer: for those who only use this command or libferry
    #[arg(long)]
    no_layer: bool,
}

impl Doctor {
    pub fn run(&self) -> Result<()> {
        let mut findings = Findings::default();
        findings.ok(format_args!("ferry {}", env!("CARGO_PKG_VERSION")));
        let layer = if self.no_layer { None } else { manifests::check(&mut findings) };
        let is_disabled = ferry_cache::internal::is_disabled();
        if is_disabled && !self.no_layer {
            findings.problem("FERRY_DISABLE turns the layer off", "unset FERRY_DISABLE");
        }
        if env::var_os("FERRY_NO_IMPLICIT_LAYER").is_some() && !self.no_layer {
            findings.warning(
                "FERRY_NO_IMPLICIT_LAYER keeps the layer from programs that do not name it",
                "unset FERRY_NO_IMPLICIT_LAYER",
            );
        }
        storage::check_validator(layer.as_deref(), &findings);
        storage::check_cache(&findings);
        let expects_layer = layer.is_some() && !is_disabled;
        if let Some(vulkan) = open(expects_layer, &mut findings) {
            self.check_devices(&vulkan, expects_layer, &mut findings);
        }
        ensure!(findings.problems == 0, "found {}", count(findings.problems, "problem"));
        Ok(())
    }

    fn check_devices(&self, vulkan: &Vulkan, expects_layer: bool, findings: &mut Findings) {
        let devices = match vulkan.choose(self.device.as_deref()) {
            Ok(devices) => devices,
            Err(why) if self.device.is_some() => return findings.problem(why, "change --device"),
            Err(why) => return findings.problem(format_args!("{why:#}"), GET_A_DRIVER),
        };
        let layers = layers(vulkan);
        if expects_layer && !check_order(&layers, findings) {
            // Such a layer may crash on DXIL.
            return;
        }
        let tool = layers.iter().find(reads_shaders).map(String::as_str);
        for device in &devices {
            check_device(vulkan, device, expects_layer, tool, findings);
        }
        if devices.iter().all(|device| device.target.is_none()) {
            findings.problem("no device has Vulkan 1.3", for_old_device(tool));
        }
    }
}

/// Makes an instance as a program would, and names the layer only if it does not come by itself.
fn open(expects_layer: bool, findings: &mut Findings) -> Option<Vulkan> {
    let entry = Vulkan::loader().map_err(|why| findings.problem(why, GET_A_LOADER)).ok()?;
    // SAFETY: the command has no arguments.
    let loader = unsafe { entry.try_enumerate_instance_version() }.ok().flatten();
    let loader = loader.unwrap_or(vk::API_VERSION_1_0);
    if loader < vk::API_VERSION_1_3 {
        let what = format!("the Vulkan loader is {}, older than 1.3", version(loader));
        findings.problem(what, GET_A_LOADER);
        return None;
    }
    findings.ok(format_args!("Vulkan loader {}", version(loader)));
    let plain =
        Vulkan::open(&entry, None).map_err(|why| findings.problem(why, GET_A_DRIVER)).ok()?;
    let offers_dxil =
        |it: &Vulkan| it.choose(None).is_ok_and(|all| all.iter().any(|it| it.offers_dxil));
    // A capture layer above Ferry hides the extension, though Ferry is loaded.
    let has_ferry = |it: &Vulkan| offers_dxil(it) || layers(it).iter().any(|name| name == LAYER);
    if !expects_layer || has_ferry(&plain) {
        return Some(plain);
    }
    let Some(named) = Vulkan::open(&entry, Some(ferry_ext::LAYER_NAME)).ok().filter(has_ferry)
    else {
        return Some(plain);
    };
    findings.detail(format_args!("The layer loads only for programs that name {LAYER}."));
    Some(named)
}

/// From the program down.
fn layers(vulkan: &Vulkan) -> Vec<String> {
    let first = vulkan.choose(None).ok().and_then(|all| vulkan.layers(all.first()?).ok());
    first.unwrap_or_default()
}

fn reads_shaders(layer: &&String) -> bool {
    SHADER_READERS.iter().any(|it| layer.to_lowercase().contains(it))
}

/// Whether no layer that needs SPIR-V is above Ferry.
fn check_order(layers: &[String], findings: &mut Findings) -> bool {
    let Some(ferry) = layers.iter().position(|name| name == LAYER) else { return true };
    let Some(reader) = layers[..ferry].iter().find(reads_shaders) else {
        findings.ok(format_args!("layers, from the program down: {}", layers.join(", ")));
        return true;
    };
    findings.problem(
        format_args!("{reader} is above Ferry, where it gets DXIL in place of SPIR-V"),
        format_args!(
            "list {LAYER} before it in VK_INSTANCE_LAYERS. If that layer is implicit, \
             {GO_BEFORE_IMPLICIT_LAYERS}"
        ),
    );
    false
}

fn for_old_device(tool: Option<&str>) -> String {
    let blame = |tool| {
        format!(
            "see whether it has 1.3 without {tool}. RenderDoc lowers the version of a driver that \
             lacks bufferDeviceAddressCaptureReplay. If not, {GET_A_DRIVER}"
        )
    };
    tool.map_or(GET_A_DRIVER.into(), blame)
}

/// `tool` is a layer that captures or validates.
fn check_device(
    vulkan: &Vulkan,
    device: &Device,
    expects_layer: bool,
    tool: Option<&str>,
    findings: &mut Findings,
) {
    let Device { number, name, api_version, .. } = device;
    let title = format!("device {number}: {name}, Vulkan {}", version(*api_version));
    let Some(target) = &device.target else {
        return findings
            .warning(format_args!("{title}, but Ferry needs 1.3"), for_old_device(tool));
    };
    findings.ok(title);
    models::describe(target.features, findings);
    if expects_layer && !device.offers_dxil {
        findings.problem(
            format_args!("device {number} does not offer VK_FERRY_shader_dxil"),
            "unset VK_LOADER_LAYERS_DISABLE, or see why the loader drops the layer with \
             `VK_LOADER_DEBUG=layer ferry doctor`",
        );
    }
    let route = if device.offers_dxil { "through the layer" } else { "translated by this command" };
    match probe::run(vulkan, device) {
        Ok(()) => findings.ok(format_args!("a DXIL shader ran on device {number}, {route}")),
        Err(why) => findings.problem(
            format_args!("a DXIL shader failed on device {number}, {route}: {why:#}"),
            match tool {
                Some(tool) if device.offers_dxil => format!(
                    "set FERRY_AUTOMATIC_FEATURES=0, as {tool} may not know the features that Ferry turns on"
                ),
                _ => "update the driver, or report what `FERRY_LOG=debug ferry doctor` prints".into(),
            },
        ),
    }
}
