//! What a device has, by name, and a device with some of it enabled.

use crate::gpu::{Device, Instance};
use crate::spec::Pipeline;
use anyhow::Result;
use ash::vk;
use ferry_ext::{DeviceDxilCreateFlags, DeviceDxilCreateInfo};
use ferry_interop::{Field, PhysicalDevice, Structure, c_string, registry};
use ferry_translator::Feature;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{CStr, CString};

/// The version of the harness's instance.
const VERSION: u32 = vk::API_VERSION_1_3;

/// What DXC's SPIR-V, or one of the translator's features, may need beyond those features.
const FOR_DXC: [&str; 7] = [
    "uniformAndStorageBuffer16BitAccess",
    "storageInputOutput16",
    "uniformBufferStandardLayout",
    "accelerationStructure",
    "robustBufferAccess",
    "robustBufferAccess2",
    "robustImageAccess2",
];

/// The features, extensions and boolean properties of a device.
pub struct Support {
    pub driver: vk::DriverId,
    pub driver_version: u32,
    /// The size that a shader gets unless it asks for another.
    pub wave_size: u32,
    pub wave_sizes: std::ops::RangeInclusive<u32>,
    booleans: BTreeMap<&'static str, bool>,
    extensions: BTreeSet<String>,
}

impl Support {
    pub fn query(instance: &Instance) -> Result<Self> {
        let extensions = BTreeSet::from_iter(instance.device_extensions()?);
        let owned: Vec<_> = extensions.iter().map(|name| c_string(name)).collect();
        let borrowed: Vec<_> = owned.iter().map(CString::as_c_str).collect();
        // SAFETY: the instance chose a device of this version, and these are its extensions.
        let device =
            unsafe { PhysicalDevice::new(instance, instance.physical, VERSION, &borrowed) };
        let names = registry::FEATURES.iter().chain(registry::PROPERTIES).map(|row| row.0);
        let names = names.chain(Feature::ALL.iter().map(|feature| feature.name()));
        let mut booleans: BTreeMap<_, _> =
            names.map(|name| (name, device.has(name) == Some(true))).collect();
        let stages = device.vulkan11.subgroup_supported_stages;
        booleans.insert("WaveOpsInAllStages", stages.contains(vk::ShaderStageFlags::ALL_GRAPHICS));
        Ok(Self {
            driver: device.vulkan12.driver_id,
            driver_version: instance.properties().driver_version,
            wave_size: device.vulkan11.subgroup_size,
            wave_sizes: device.vulkan13.min_subgroup_size..=device.vulkan13.max_subgroup_size,
            booleans,
            extensions,
        })
    }

    /// Whether the device has the thing with this Vulkan name. `None` for an unknown name.
    pub fn lookup(&self, name: &str) -> Option<bool> {
        let extension = name.starts_with("VK_").then(|| self.extensions.contains(name));
        self.booleans.get(name).copied().or(extension)
    }

    pub fn has(&self, name: &str) -> bool {
        self.lookup(name) == Some(true)
    }

    /// What to enable where no layer sees to the shaders' needs.
    pub fn all_that_spirv_may_use(&self) -> impl Iterator<Item = String> {
        let names = Feature::ALL.iter().map(|feature| feature.name()).chain(FOR_DXC);
        let can_be_enabled = |name: &str| field(name).is_some() || self.extensions.contains(name);
        names.filter(move |name| can_be_enabled(name) && self.has(name)).map(String::from)
    }

    /// Makes a device with just these features and extensions, and the extensions that they need.
    pub fn create_device<'a>(
        instance: &'a Instance,
        names: &BTreeSet<String>,
        pipeline: &Pipeline,
    ) -> Result<Device<'a>> {
        let owned = names.iter().filter(|name| name.starts_with("VK_")).map(|name| c_string(name));
        let owned: Vec<_> = owned.collect();
        let mut extensions: BTreeSet<&CStr> = owned.iter().map(CString::as_c_str).collect();
        // An application commonly chains these four, whatever it enables in them.
        let common = ["robustBufferAccess", "multiview", "shaderFloat16", "maintenance4"];
        let common = common.into_iter().filter_map(field);
        let mut structures: BTreeMap<_, _> =
            common.map(|it| (it.s_type(), Structure::of(it))).collect();
        for field in names.iter().filter_map(|name| field(name)) {
            structures.entry(field.s_type()).or_insert_with(|| Structure::of(field)).set(field);
            extensions.extend(field.extensions().first());
        }
        if extensions.contains(vk::KHR_ACCELERATION_STRUCTURE_NAME) {
            extensions.insert(vk::KHR_DEFERRED_HOST_OPERATIONS_NAME);
        }
        let mut info = vk::DeviceCreateInfo::default();
        for structure in structures.values_mut().map(Structure::as_mut_ptr) {
            // SAFETY: it points to a header, and `structures` outlives `info`.
            unsafe { (*structure).p_next = info.p_next.cast_mut().cast() };
            info.p_next = structure.cast();
        }
        let extensions = Vec::from_iter(extensions);
        let mut own = DeviceDxilCreateInfo::default();
        if pipeline.no_automatic_features {
            own.flags = DeviceDxilCreateFlags::NO_AUTOMATIC_FEATURES;
            info = info.push_next(&mut own);
        }
        let Some(heaps) = &pipeline.heaps else {
            return Device::with_info(instance, &extensions, info);
        };
        let (mut sizes, mut limits) = (heaps.create_info(), heaps.limits());
        Device::with_info(instance, &extensions, info.push_next(&mut sizes).push_next(&mut limits))
    }
}

/// Where a feature is set: in the structure of its version, or else in that of its extension.
fn field(name: &str) -> Option<Field> {
    Field::of_feature(name).find(|field| field.is_provided(VERSION, |_| true))
}
