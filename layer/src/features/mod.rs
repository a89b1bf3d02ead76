//! What a device is created with, and what its shaders may then use.

mod descriptors;
mod properties;
mod request;
mod robustness;

use ash::vk;
use ferry_ext::{DeviceDxilCreateFlags as Flags, DeviceDxilHeapCreateFlags, DeviceDxilLimits};
use ferry_interop::table::{self, Source, sources};
use ferry_translator::{Feature, Target};

pub use descriptors::{DescriptorCapabilities, DescriptorCounts};
pub use request::DeviceRequest;
pub use robustness::Robustness;

/// What is really enabled on a device, by the application or by the layer.
pub struct Capabilities {
    /// The features and limits, without any pipeline state.
    pub target: Target,
    pub robustness: Robustness,
    pub descriptors: DescriptorCapabilities,
    /// `computeFullSubgroups`
    pub has_full_subgroups: bool,
    /// `depthClamp` and `depthClipEnable`
    pub can_clamp_and_clip_depth: bool,
    /// `dualSrcBlend`
    pub has_dual_source_blending: bool,
    /// `VK_NV_glsl_shader`
    pub takes_glsl: bool,
    /// `vulkanMemoryModel` is on without `vulkanMemoryModelDeviceScope`.
    pub forbids_device_scope: bool,
    /// The application turned on `pipelineRobustness`, and the heaps' features restrict its use
    /// (VUID-VkPipelineRobustnessCreateInfo-storageBuffers-10636 to 10638).
    pub forbids_own_robustness: bool,
}

/// Adds the layer's features to a request, as far as `flags` allow, and sums up the result.
pub fn complete(
    request: &mut DeviceRequest,
    flags: Flags,
    heaps: Option<DeviceDxilHeapCreateFlags>,
    lowered: &DeviceDxilLimits,
) -> Capabilities {
    let has_own_robustness = request.has_feature("pipelineRobustness");
    let wants_robustness = !flags.contains(Flags::NO_ROBUSTNESS);
    if !flags.contains(Flags::NO_AUTOMATIC_FEATURES) {
        for (_, source) in sources() {
            match source {
                Source::Automatic(switch) => request.turn_on(&switch),
                Source::Extension { name, is_automatic: true } => request.turn_on_extension(name),
                Source::Application(_) | Source::Extension { .. } | Source::Property => {}
            }
        }
        let robustness = if wants_robustness { table::FOR_ROBUSTNESS } else { &[] };
        table::FOR_ALL_SHADERS.iter().chain(robustness).for_each(|switch| request.turn_on(switch));
        if !table::DYNAMIC_DEPTH.iter().any(|switch| request.has_feature(switch.name)) {
            table::FOR_DEPTH.iter().for_each(|switch| request.turn_on(switch));
        }
        heaps.into_iter().for_each(|flags| descriptors::turn_on(request, flags));
    }

    let (properties, physical) = (request.properties(), request.physical());
    let holds = |(feature, source): &(Feature, Source)| match source {
        Source::Automatic(switch) | Source::Application(switch) => request.is_on(switch),
        Source::Extension { name, .. } => request.has_extension(name),
        Source::Property => physical.has(feature.name()) == Some(true),
    };
    let mut target = Target::new(sources().filter(holds).map(|row| row.0).collect());
    (target.limits, target.driver) = (physical.limits(), physical.driver());
    Capabilities {
        target,
        robustness: match wants_robustness {
            true => Robustness::choose(request, &properties),
            false => Robustness::default(),
        },
        descriptors: DescriptorCapabilities::find(
            request,
            &properties,
            heaps.unwrap_or_default(),
            lowered,
        ),
        has_full_subgroups: request.has_feature("computeFullSubgroups"),
        can_clamp_and_clip_depth: table::FOR_DEPTH.iter().all(|switch| request.is_on(switch)),
        has_dual_source_blending: request.has_feature("dualSrcBlend"),
        takes_glsl: request.has_extension(vk::NV_GLSL_SHADER_NAME),
        forbids_own_robustness: has_own_robustness
            && properties.vulkan12.robust_buffer_access_update_after_bind == vk::FALSE
            && request.auto_enabled.iter().any(|it| it.to_bytes().ends_with(b"UpdateAfterBind")),
        forbids_device_scope: request.has_feature("vulkanMemoryModel")
            && !request.is_on(&table::DEVICE_SCOPE),
    }
}
