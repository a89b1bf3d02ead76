//! What a device allows of descriptor heaps, push constants and samplers.

use ash::vk;
use ferry_ext::{DeviceDxilHeapCreateFlags as Flags, DeviceDxilLimits};
use ferry_interop::table::{self, MIRROR_CLAMP, MUTABLE_DESCRIPTORS, SAMPLER_MINMAX};

use super::{properties::Properties, request::DeviceRequest};

/// The size of Direct3D's largest constant buffer view.
const CONSTANT_BUFFER_BYTES: u32 = 65536;

/// The features that are enabled and the limits that hold, after the application has lowered them.
#[derive(Clone, Copy)]
pub struct DescriptorCapabilities {
    /// What every binding of a heap can have.
    pub binding_flags: vk::DescriptorBindingFlags,
    pub has_mutable: bool,
    pub has_acceleration_structures: bool,
    pub has_addresses: bool,
    pub has_descriptor_buffers: bool,
    pub has_null_descriptors: bool,
    /// How many of each a stage may see. 0 where the type cannot serve in a heap.
    pub limits: DescriptorCounts,
    pub max_static_samplers: u32,
    pub max_sampler_objects: u32,
    pub storage_buffer_alignment: u32,
    pub push_constant_bytes: u32,
    /// `None` without `samplerAnisotropy`.
    pub max_anisotropy: Option<f32>,
    pub max_lod_bias: f32,
    pub has_minmax: bool,
    pub has_mirror_clamp: bool,
}

/// Descriptors, grouped as Vulkan's limits count them.
#[derive(Clone, Copy, Default)]
pub struct DescriptorCounts {
    pub samplers: u32,
    pub sampled_images: u32,
    pub storage_images: u32,
    pub storage_buffers: u32,
    pub uniform_buffers: u32,
    pub acceleration_structures: u32,
    pub resources: u32,
}

/// Adds the features that the layer's heaps and static samplers can use.
pub fn turn_on(request: &mut DeviceRequest, flags: Flags) {
    table::FOR_HEAPS.iter().for_each(|switch| request.turn_on(switch));
    if !flags.contains(Flags::NO_MUTABLE_DESCRIPTORS) {
        request.turn_on(&MUTABLE_DESCRIPTORS);
    }
    let conflicts = request.has_feature("robustBufferAccess")
        && request.properties().vulkan12.robust_buffer_access_update_after_bind == vk::FALSE;
    if !conflicts && !flags.contains(Flags::DESCRIPTOR_BUFFER) {
        let updates = table::NEEDED_UPDATES.iter().chain(table::OPTIONAL_UPDATES);
        updates.for_each(|switch| request.turn_on(switch));
    }
}

impl DescriptorCapabilities {
    pub fn find(
        request: &DeviceRequest,
        properties: &Properties,
        flags: Flags,
        lowered: &DeviceDxilLimits,
    ) -> Self {
        use vk::DescriptorBindingFlags as Binding;
        let (core, has) = (&properties.core, |name| request.has_feature(name));
        let lower = |own: u32, given: u32| if given == 0 { own } else { own.min(given) };
        // Descriptor buffers can always be updated, and their layouts must not ask for it.
        let has_pools = !flags.contains(Flags::DESCRIPTOR_BUFFER);
        let updates = has_pools && table::NEEDED_UPDATES.iter().all(|it| request.is_on(it));
        let mut binding_flags = Binding::empty();
        for (flag, is_on) in [
            (Binding::PARTIALLY_BOUND, has("descriptorBindingPartiallyBound")),
            (Binding::UPDATE_AFTER_BIND, updates),
            (
                Binding::UPDATE_UNUSED_WHILE_PENDING,
                has_pools && has("descriptorBindingUpdateUnusedWhilePending"),
            ),
        ] {
            binding_flags |= if is_on { flag } else { Binding::empty() };
        }

        let mut limits =
            if updates { updatable_limits(properties) } else { plain_limits(properties) };
        limits.storage_buffers = lower(limits.storage_buffers, lowered.max_storage_buffers);
        let range = lower(core.max_uniform_buffer_range, lowered.max_uniform_buffer_range);
        let uniforms_serve = range >= CONSTANT_BUFFER_BYTES
            && has("shaderUniformBufferArrayNonUniformIndexing")
            && (!updates || has("descriptorBindingUniformBufferUpdateAfterBind"));
        limits.uniform_buffers = if uniforms_serve {
            lower(limits.uniform_buffers, lowered.max_uniform_buffers)
        } else {
            0
        };
        limits.acceleration_structures =
            match !updates || has("descriptorBindingAccelerationStructureUpdateAfterBind") {
                true => lower(limits.acceleration_structures, lowered.max_acceleration_structures),
                false => 0,
            };
        Self {
            binding_flags,
            has_mutable: request.is_on(&MUTABLE_DESCRIPTORS)
                && !flags.contains(Flags::NO_MUTABLE_DESCRIPTORS),
            has_acceleration_structures: has("accelerationStructure"),
            has_addresses: has("bufferDeviceAddress"),
            has_descriptor_buffers: has("descriptorBuffer"),
            has_null_descriptors: has("nullDescriptor"),
            limits,
            max_static_samplers: plain_limits(properties).samplers,
            max_sampler_objects: core.max_sampler_allocation_count,
            storage_buffer_alignment: (core.min_storage_buffer_offset_alignment as u32)
                .max(lowered.min_storage_buffer_offset_alignment),
            push_constant_bytes: lower(
                core.max_push_constants_size,
                lowered.max_push_constants_size,
            ),
            max_anisotropy: has("samplerAnisotropy").then_some(core.max_sampler_anisotropy),
            max_lod_bias: core.max_sampler_lod_bias,
            has_minmax: request.is_on(&SAMPLER_MINMAX),
            has_mirror_clamp: request.is_on(&MIRROR_CLAMP),
        }
    }
}

fn plain_limits(Properties { core: it, acceleration, .. }: &Properties) -> DescriptorCounts {
    DescriptorCounts {
        samplers: it.max_per_stage_descriptor_samplers.min(it.max_descriptor_set_samplers),
        sampled_images: (it.max_per_stage_descriptor_sampled_images)
            .min(it.max_descriptor_set_sampled_images),
        storage_images: (it.max_per_stage_descriptor_storage_images)
            .min(it.max_descriptor_set_storage_images),
        storage_buffers: (it.max_per_stage_descriptor_storage_buffers)
            .min(it.max_descriptor_set_storage_buffers),
        uniform_buffers: (it.max_per_stage_descriptor_uniform_buffers)
            .min(it.max_descriptor_set_uniform_buffers),
        acceleration_structures: (acceleration.max_per_stage_descriptor_acceleration_structures)
            .min(acceleration.max_descriptor_set_acceleration_structures),
        resources: it.max_per_stage_resources,
    }
}

fn updatable_limits(
    Properties { vulkan12: it, acceleration, .. }: &Properties,
) -> DescriptorCounts {
    DescriptorCounts {
        samplers: (it.max_per_stage_descriptor_update_after_bind_samplers)
            .min(it.max_descriptor_set_update_after_bind_samplers),
        sampled_images: (it.max_per_stage_descriptor_update_after_bind_sampled_images)
            .min(it.max_descriptor_set_update_after_bind_sampled_images),
        storage_images: (it.max_per_stage_descriptor_update_after_bind_storage_images)
            .min(it.max_descriptor_set_update_after_bind_storage_images),
        storage_buffers: (it.max_per_stage_descriptor_update_after_bind_storage_buffers)
            .min(it.max_descriptor_set_update_after_bind_storage_buffers),
        uniform_buffers: (it.max_per_stage_descriptor_update_after_bind_uniform_buffers)
            .min(it.max_descriptor_set_update_after_bind_uniform_buffers),
        acceleration_structures: acceleration
            .max_per_stage_descriptor_update_after_bind_acceleration_structures
            .min(acceleration.max_descriptor_set_update_after_bind_acceleration_structures),
        resources: it.max_per_stage_update_after_bind_resources,
    }
}
