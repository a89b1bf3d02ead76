//! What a view becomes in each form of heap.

use std::slice::from_ref;

use ash::vk::{self, DescriptorType as Type, Handle};
use ferry_ext::{DescriptorHeapType, DescriptorView};
use ferry_translator::{CounterForm, Slot};

use crate::bindings::DeviceHeaps;

/// The largest alignment that Vulkan lets a device ask of a buffer's offset. Direct3D asks it of a
/// CBV, and more of a counter.
const PORTABLE_ALIGNMENT: u64 = 256;
const CONSTANT_BUFFER_BYTES: u64 = 65536;
const COUNTER_BYTES: u64 = 4;

/// One write to a heap, at the view's index.
pub enum Write {
    Descriptor(Slot, Type, Payload),
    /// Eight bytes of the table at this slot.
    Entry(Slot, u64),
}

pub enum Payload {
    Image(vk::DescriptorImageInfo),
    Buffer(vk::DescriptorBufferInfo),
    Texels(vk::BufferView),
    Structure(vk::AccelerationStructureKHR),
}

pub struct Views<'a> {
    pub device: &'a ash::Device,
    pub heaps: &'a DeviceHeaps,
    /// `nullDescriptor`
    pub allows_null: bool,
    /// `None` without `accelerationStructure`.
    pub structure_address: Option<vk::PFN_vkGetAccelerationStructureDeviceAddressKHR>,
}

impl Views<'_> {
    pub fn check(&self, view: &DescriptorView, heap: DescriptorHeapType) -> Result<(), String> {
        let kind = view.descriptor_type;
        if (kind == Type::SAMPLER) != (heap == DescriptorHeapType::SAMPLERS) {
            return Err(format!(
                "its descriptorType is {kind:?}, which this type of heap cannot hold"
            ));
        }
        let is_null = match kind {
            Type::SAMPLER if view.sampler.is_null() => return Err("its sampler is null".into()),
            Type::SAMPLER => false,
            Type::SAMPLED_IMAGE | Type::STORAGE_IMAGE => view.image_view.is_null(),
            Type::UNIFORM_TEXEL_BUFFER | Type::STORAGE_TEXEL_BUFFER => {
                view.texel_buffer_view.is_null()
            }
            Type::UNIFORM_BUFFER | Type::STORAGE_BUFFER => {
                if !view.buffer.is_null() {
                    self.check_buffer(view)?;
                }
                view.buffer.is_null()
            }
            Type::ACCELERATION_STRUCTURE_KHR if self.structure_address.is_none() => {
                return Err(
                    "it is an acceleration structure, but accelerationStructure is not enabled"
                        .into(),
                );
            }
            Type::ACCELERATION_STRUCTURE_KHR => view.acceleration_structure.is_null(),
            _ => {
                return Err(format!(
                    "its descriptorType is {kind:?}, which Direct3D has no view for"
                ));
            }
        };
        if is_null && !self.allows_null {
            return Err("it is a null view, but nullDescriptor is not enabled".into());
        }
        Ok(())
    }

    fn check_buffer(&self, view: &DescriptorView) -> Result<(), String> {
        let aligned = |name: &str, offset: u64, alignment: u64, rule: &str| match offset % alignment
        {
            0 => Ok(()),
            _ => Err(format!("its {name}, {offset}, is not a multiple of {alignment}{rule}")),
        };
        let max_range = if view.descriptor_type == Type::UNIFORM_BUFFER {
            aligned("offset", view.offset, PORTABLE_ALIGNMENT, "")?;
            CONSTANT_BUFFER_BYTES
        } else {
            let rule = "; give the device's heaps a smaller bufferViewAlignment";
            aligned("offset", view.offset, self.heaps.view_alignment().into(), rule)?;
            if !view.counter_buffer.is_null() {
                aligned("counterOffset", view.counter_offset, PORTABLE_ALIGNMENT, "")?;
            }
            u32::MAX.into()
        };
        match view.range {
            vk::WHOLE_SIZE => Err("its range is VK_WHOLE_SIZE; give the number of bytes".into()),
            range if (1..=max_range).contains(&range) => Ok(()),
            range => Err(format!("its range, {range}, is not from 1 to {max_range}")),
        }
    }

    /// # Safety
    /// The view has passed [`check`](Self::check), and its objects are alive.
    pub unsafe fn lower(&self, view: &DescriptorView, mut emit: impl FnMut(Write)) {
        let (layout, kind) = (&self.heaps.layout, view.descriptor_type);
        let image = vk::DescriptorImageInfo::default();
        let texture = Payload::Image(image.image_view(view.image_view).image_layout(
            match view.image_layout {
                vk::ImageLayout::UNDEFINED => vk::ImageLayout::GENERAL,
                given => given,
            },
        ));
        let texels = Payload::Texels(view.texel_buffer_view);
        let natural = |slot, payload| Write::Descriptor(slot, kind, payload);
        let write = match kind {
            Type::SAMPLER => natural(layout.samplers, Payload::Image(image.sampler(view.sampler))),
            Type::SAMPLED_IMAGE => natural(layout.sampled_images, texture),
            Type::STORAGE_IMAGE => natural(layout.storage_images, texture),
            Type::UNIFORM_TEXEL_BUFFER => natural(layout.uniform_texel_buffers, texels),
            Type::STORAGE_TEXEL_BUFFER => natural(layout.storage_texel_buffers, texels),
            Type::UNIFORM_BUFFER => {
                let kind =
                    if layout.constant_buffers_as_storage { Type::STORAGE_BUFFER } else { kind };
                Write::Descriptor(
                    layout.uniform_buffers,
                    kind,
                    buffer(view.buffer, view.offset, view.range),
                )
            }
            Type::STORAGE_BUFFER => {
                let mut skipped = 0;
                if let Some(slot) = layout.buffer_ranges {
                    skipped =
                        view.offset % u64::from(self.heaps.properties.storage_buffer_alignment);
                    emit(Write::Entry(
                        slot,
                        if view.buffer.is_null() { 0 } else { view.range << 32 | skipped },
                    ));
                }
                // SAFETY: the view's objects are alive.
                unsafe { self.counter(view) }.into_iter().for_each(&mut emit);
                let range = view.range.saturating_add(skipped);
                natural(layout.storage_buffers, buffer(view.buffer, view.offset - skipped, range))
            }
            _ if layout.acceleration_structures_by_address => {
                let structure = view.acceleration_structure;
                let info = vk::AccelerationStructureDeviceAddressInfoKHR::default()
                    .acceleration_structure(structure);
                let query = self.structure_address.filter(|_| !structure.is_null());
                // SAFETY: the structure is alive.
                let address =
                    query.map_or(0, |query| unsafe { query(self.device.handle(), &info) });
                Write::Entry(layout.acceleration_structures, address)
            }
            _ => natural(
                layout.acceleration_structures,
                Payload::Structure(view.acceleration_structure),
            ),
        };
        emit(write);
    }

    /// A view without a counter clears the one that was at its index.
    unsafe fn counter(&self, view: &DescriptorView) -> Option<Write> {
        let slot = self.heaps.layout.counters;
        let counter = if view.buffer.is_null() { vk::Buffer::null() } else { view.counter_buffer };
        if self.heaps.layout.counter_form != CounterForm::Addresses {
            let payload = buffer(counter, view.counter_offset, COUNTER_BYTES);
            return (self.allows_null || !counter.is_null()).then_some(Write::Descriptor(
                slot,
                Type::STORAGE_BUFFER,
                payload,
            ));
        }
        let info = vk::BufferDeviceAddressInfo::default().buffer(counter);
        // SAFETY: a counter's buffer is alive, and has a device address.
        let address =
            || unsafe { self.device.get_buffer_device_address(&info) } + view.counter_offset;
        Some(Write::Entry(slot, if counter.is_null() { 0 } else { address() }))
    }
}

fn buffer(buffer: vk::Buffer, offset: u64, range: u64) -> Payload {
    let (offset, range) = if buffer.is_null() { (0, vk::WHOLE_SIZE) } else { (offset, range) };
    Payload::Buffer(vk::DescriptorBufferInfo { buffer, offset, range })
}

impl Payload {
    /// # Safety
    /// `to` names one descriptor that can take this, and that nothing else is using.
    pub unsafe fn write(&self, device: &ash::Device, to: vk::WriteDescriptorSet) {
        let mut structures = vk::WriteDescriptorSetAccelerationStructureKHR::default();
        let write = match self {
            Self::Image(info) => to.image_info(from_ref(info)),
            Self::Buffer(info) => to.buffer_info(from_ref(info)),
            Self::Texels(view) => to.texel_buffer_view(from_ref(view)),
            Self::Structure(structure) => {
                structures = structures.acceleration_structures(from_ref(structure));
                to.descriptor_count(1).push_next(&mut structures)
            }
        };
        // SAFETY: the write is complete.
        unsafe { device.update_descriptor_sets(&[write], &[]) }
    }
}
