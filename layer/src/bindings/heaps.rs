//! The set layouts of a device's heaps.

use ash::vk::{self, DescriptorSetLayoutCreateFlags as LayoutFlags};
use ferry_ext::{DeviceDxilHeapCreateFlags as Flags, DeviceDxilHeapCreateInfo, DxilHeapProperties};
use ferry_translator::{Heaps, Slot};

use super::heap_plan::Plan;
use super::map;
use super::objects::Objects;
use crate::failure::Failure;
use crate::features::{Capabilities, DescriptorCapabilities};

/// Resources, then samplers.
const SETS: [u32; 2] = [1, 2];

pub struct DeviceHeaps {
    pub layout: Heaps,
    pub(super) plan: Plan,
    pub(super) layout_flags: LayoutFlags,
    /// `bufferViewAlignment`, or 0.
    given_alignment: u32,
    /// The layouts of [`SETS`].
    pub(super) objects: Objects,
    pub is_for_descriptor_buffers: bool,
    pub properties: DxilHeapProperties<'static>,
    /// What `properties` points to.
    _pool_sizes: Vec<vk::DescriptorPoolSize>,
}

impl DeviceHeaps {
    pub(super) unsafe fn create(
        below: &ash::Device,
        Capabilities { descriptors: device, .. }: &Capabilities,
        info: &DeviceDxilHeapCreateInfo,
        allocator: Option<&vk::AllocationCallbacks>,
    ) -> Result<Self, Failure> {
        let is_for_descriptor_buffers = info.flags.contains(Flags::DESCRIPTOR_BUFFER);
        let updates = device.binding_flags.contains(vk::DescriptorBindingFlags::UPDATE_AFTER_BIND);
        let (flags, pool_flags) = match (is_for_descriptor_buffers, updates) {
            (true, _) => (LayoutFlags::DESCRIPTOR_BUFFER_EXT, Default::default()),
            (_, true) => (
                LayoutFlags::UPDATE_AFTER_BIND_POOL,
                vk::DescriptorPoolCreateFlags::UPDATE_AFTER_BIND,
            ),
            _ => Default::default(),
        };
        let plan = choose(below, device, info, flags)
            .map_err(|cause| format!("cannot lay out the descriptor heaps: {cause}"))?;
        // SAFETY: the driver has said that it supports these layouts.
        let (objects, ()) = unsafe {
            Objects::make(below, allocator, |objects| {
                for set in SETS {
                    objects.set_layouts.push(with_set_info(&plan, set, device, flags, |info| {
                        below.create_descriptor_set_layout(info, allocator)
                    })?);
                }
                Ok(())
            })
        }?;
        let pool_sizes: Vec<_> = plan.arrays.iter().map(|array| array.pool_size()).collect();
        let properties = DxilHeapProperties {
            layout: map::write_heaps(&plan.layout),
            mutable_descriptors: plan.arrays.iter().any(|array| array.types.len() > 1).into(),
            resource_descriptor_count: plan.resources,
            sampler_descriptor_count: plan.samplers,
            storage_buffer_alignment: device.storage_buffer_alignment,
            resource_set_layout: objects.set_layouts[0],
            sampler_set_layout: objects.set_layouts[1],
            pool_flags,
            pool_size_count: pool_sizes.len() as u32,
            p_pool_sizes: pool_sizes.as_ptr(),
            ..Default::default()
        };
        let layout = plan.layout;
        tracing::info!(target: "ferry", "chose {layout:?}");
        Ok(Self {
            layout,
            plan,
            layout_flags: flags,
            given_alignment: info.buffer_view_alignment,
            objects,
            is_for_descriptor_buffers,
            properties,
            _pool_sizes: pool_sizes,
        })
    }

    /// What the application has promised of the offsets of raw and structured views.
    pub fn view_alignment(&self) -> u32 {
        if self.given_alignment == 0 {
            self.properties.storage_buffer_alignment
        } else {
            self.given_alignment
        }
    }

    pub(super) fn set_layout(&self, set: u32) -> vk::DescriptorSetLayout {
        self.objects.set_layouts[(set - SETS[0]) as usize]
    }

    /// The number and the count of each binding of a layout that the layer made. That of a heap
    /// which is never bound has any size.
    pub fn counts(&self, layout: vk::DescriptorSetLayout) -> impl Iterator<Item = (u32, u32)> {
        let set = SETS.into_iter().find(|&set| self.set_layout(set) == layout);
        let own =
            self.plan.arrays.iter().filter(move |it| set.is_none_or(|set| it.slot.set == set));
        own.map(move |it| (it.slot.binding, set.map_or(u32::MAX, |_| it.count)))
    }

    /// A binding's count, and whether updates of a set write it.
    pub fn size_of(&self, slot: Slot) -> Option<(u32, bool)> {
        let array = self.plan.arrays.iter().find(|it| it.slot == slot)?;
        Some((array.count, !self.is_for_descriptor_buffers))
    }
}

/// The first plan that the device takes, or else what is wrong with the last.
fn choose(
    below: &ash::Device,
    device: &DescriptorCapabilities,
    info: &DeviceDxilHeapCreateInfo,
    flags: LayoutFlags,
) -> Result<Plan, String> {
    crate::vulkan::check_flags(info.flags.as_raw(), Flags::KNOWN.as_raw())?;
    if flags.contains(LayoutFlags::DESCRIPTOR_BUFFER_EXT) && !device.has_descriptor_buffers {
        return Err("they are for descriptor buffers, but descriptorBuffer is not enabled".into());
    }
    let is_supported = |info: &vk::DescriptorSetLayoutCreateInfo| is_supported(below, info);
    let mut cause = String::new();
    for plan in Plan::all(info, device) {
        cause = match plan.check(&device.limits) {
            Err(cause) => cause,
            Ok(())
                if SETS
                    .iter()
                    .all(|&set| with_set_info(&plan, set, device, flags, is_supported)) =>
            {
                return Ok(plan);
            }
            Ok(()) => "the driver does not support their set layouts".into(),
        };
    }
    Err(format!("{cause}; make them smaller"))
}

/// Limits do not say which types a mutable descriptor can have.
pub(super) fn is_supported(below: &ash::Device, info: &vk::DescriptorSetLayoutCreateInfo) -> bool {
    let mut support = vk::DescriptorSetLayoutSupport::default();
    // SAFETY: the create info asks only for what is enabled.
    unsafe { below.get_descriptor_set_layout_support(info, &mut support) };
    support.supported != vk::FALSE
}

pub(super) fn with_set_info<R>(
    plan: &Plan,
    set: u32,
    device: &DescriptorCapabilities,
    flags: LayoutFlags,
    work: impl FnOnce(&vk::DescriptorSetLayoutCreateInfo) -> R,
) -> R {
    let (mut bindings, mut lists) = (Vec::new(), Vec::new());
    for array in plan.arrays.iter().filter(|array| array.slot.set == set) {
        let binding = vk::DescriptorSetLayoutBinding::default().binding(array.slot.binding);
        let binding =
            binding.descriptor_type(array.descriptor_type()).descriptor_count(array.count);
        bindings.push(binding.stage_flags(vk::ShaderStageFlags::ALL));
        let list = vk::MutableDescriptorTypeListEXT::default();
        lists.push(if array.types.len() > 1 { list.descriptor_types(&array.types) } else { list });
    }
    let each = vec![device.binding_flags; bindings.len()];
    let mut each = vk::DescriptorSetLayoutBindingFlagsCreateInfo::default().binding_flags(&each);
    let mut types =
        vk::MutableDescriptorTypeCreateInfoEXT::default().mutable_descriptor_type_lists(&lists);
    let info = vk::DescriptorSetLayoutCreateInfo::default().flags(flags).bindings(&bindings);
    let info = info.push_next(&mut each);
    let is_mutable = lists.iter().any(|list| list.descriptor_type_count != 0);
    work(&if is_mutable { info.push_next(&mut types) } else { info })
}
