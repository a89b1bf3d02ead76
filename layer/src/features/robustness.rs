//! How near a device can come to Direct3D's out-of-bounds behaviour, stage by stage.

use ash::vk::{self, PipelineRobustnessBufferBehaviorEXT as Buffers};
use ferry_interop::table::{PIPELINE_ROBUSTNESS, ROBUST_BUFFERS, ROBUST_IMAGES};
use vk::PipelineRobustnessImageBehaviorEXT as Images;

use super::{properties::Properties, request::DeviceRequest};

const STORAGE_UPDATES: &[&str] = &[
    "descriptorBindingStorageBufferUpdateAfterBind",
    "descriptorBindingStorageTexelBufferUpdateAfterBind",
];
const UNIFORM_UPDATES: &[&str] = &[
    "descriptorBindingUniformBufferUpdateAfterBind",
    "descriptorBindingUniformTexelBufferUpdateAfterBind",
    "descriptorBindingInlineUniformBlockUpdateAfterBind",
];
const IMAGE_UPDATES: &[&str] = &[
    "descriptorBindingStorageImageUpdateAfterBind",
    "descriptorBindingSampledImageUpdateAfterBind",
];

/// The default asks for nothing and misses nothing.
#[derive(Default)]
pub struct Robustness {
    /// What to chain to a DXIL stage.
    pub per_stage: Option<vk::PipelineRobustnessCreateInfoEXT<'static>>,
    /// The warning for pipelines, if `per_stage` falls short.
    pub pipeline_warning: Option<String>,
    /// The warning for shader objects, which have only the device's behaviour.
    pub object_warning: Option<String>,
}

impl Robustness {
    pub fn choose(request: &DeviceRequest, properties: &Properties) -> Self {
        let (has_buffers, has_images) =
            (request.is_on(&ROBUST_BUFFERS), request.is_on(&ROBUST_IMAGES));
        if has_buffers && has_images {
            return Self::default();
        }
        let object_warning = Some(warning(
            "shader objects get it only from robustBufferAccess2 and robustImageAccess2",
        ));
        if !request.is_on(&PIPELINE_ROBUSTNESS) {
            let pipeline_warning =
                Some(warning("pipelineRobustness is not enabled on this device"));
            return Self { per_stage: None, pipeline_warning, object_warning };
        }

        let mut cause = None;
        let buffers = if has_buffers {
            Buffers::DEVICE_DEFAULT
        } else if request.supports(&ROBUST_BUFFERS) {
            Buffers::ROBUST_BUFFER_ACCESS_2
        } else {
            cause = Some("this device lacks robustBufferAccess2");
            Buffers::ROBUST_BUFFER_ACCESS
        };
        let images = if has_images {
            Images::DEVICE_DEFAULT
        } else if request.supports(&ROBUST_IMAGES) {
            Images::ROBUST_IMAGE_ACCESS_2
        } else {
            cause = Some("this device lacks robustImageAccess2");
            Images::ROBUST_IMAGE_ACCESS
        };

        let mut allows = |updates: &[&str]| {
            let is_allowed = properties.vulkan12.robust_buffer_access_update_after_bind != 0
                || !updates.iter().any(|name| request.has_feature(name));
            if !is_allowed {
                cause = Some("this device cannot combine it with update-after-bind descriptors");
            }
            is_allowed
        };
        let per_stage = vk::PipelineRobustnessCreateInfoEXT::default()
            .vertex_inputs(buffers)
            .storage_buffers(if allows(STORAGE_UPDATES) {
                buffers
            } else {
                Buffers::DEVICE_DEFAULT
            })
            .uniform_buffers(if allows(UNIFORM_UPDATES) {
                buffers
            } else {
                Buffers::DEVICE_DEFAULT
            })
            .images(if allows(IMAGE_UPDATES) { images } else { Images::DEVICE_DEFAULT });
        Self { per_stage: Some(per_stage), pipeline_warning: cause.map(warning), object_warning }
    }
}

fn warning(cause: &str) -> String {
    format!("out-of-bounds accesses may not get Direct3D's behaviour: {cause}")
}
