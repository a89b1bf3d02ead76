//! From what a program writes to a descriptor, to what a checked shader is told of it.

use std::ffi::c_void;
use std::sync::atomic::{AtomicU64, Ordering};

use ash::vk::{self, DescriptorType as Type};
use dashmap::DashMap;
use ferry_translator::internal::type_bit;

use crate::layouts::KINDS;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Descriptor {
    /// A bit for each type that it can be used as.
    pub types: u32,
    /// Where a buffer's view starts, or 0.
    pub address: u64,
    pub texel_bytes: u32,
}

#[derive(Default)]
pub struct Views {
    /// Whether each has an address of its own, and else the one that was made up for it.
    pub buffers: DashMap<vk::Buffer, Option<u64>>,
    pub texel_views: DashMap<vk::BufferView, (u64, u32)>,
    pub templates: DashMap<vk::DescriptorUpdateTemplate, Vec<vk::DescriptorUpdateTemplateEntry>>,
    made_up: AtomicU64,
}

impl Views {
    /// A shader compares addresses and never follows them, so any that no other buffer has will do.
    pub fn add_buffer(&self, buffer: vk::Buffer, usage: vk::BufferUsageFlags) {
        let make_up = || (0x1000 + self.made_up.fetch_add(1, Ordering::Relaxed) % 0x3000) << 32;
        let has_address = usage.contains(vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS);
        self.buffers.insert(buffer, (!has_address).then(make_up));
    }

    /// # Safety
    /// The buffer is null or bound to memory.
    unsafe fn address(&self, below: &ash::Device, buffer: vk::Buffer, offset: u64) -> u64 {
        let info = vk::BufferDeviceAddressInfo::default().buffer(buffer);
        // SAFETY: the buffer was made with an address.
        let real = || unsafe { below.get_buffer_device_address(&info) };
        self.buffers.get(&buffer).map_or(0, |made_up| made_up.unwrap_or_else(real) + offset)
    }

    pub unsafe fn add_texel_view(
        &self,
        below: &ash::Device,
        view: vk::BufferView,
        info: &vk::BufferViewCreateInfo,
    ) {
        // SAFETY: the buffer of a view is bound.
        let address = unsafe { self.address(below, info.buffer, info.offset) };
        self.texel_views.insert(view, (address, texel_bytes(info.format)));
    }

    /// `info` is read only for a buffer: a `VkDescriptorBufferInfo` or a `VkBufferView`.
    pub unsafe fn describe(
        &self,
        below: &ash::Device,
        kind: Type,
        info: *const c_void,
    ) -> Descriptor {
        let served = KINDS.iter().filter(|(_, _, backing)| backing.contains(&kind));
        let types = served.fold(0, |types, &(it, ..)| types | type_bit(it));
        // SAFETY: a valid update has that structure for that type, and its buffer is bound.
        let (address, texel_bytes) = unsafe {
            match kind {
                Type::STORAGE_BUFFER => {
                    let info = info.cast::<vk::DescriptorBufferInfo>().read_unaligned();
                    (self.address(below, info.buffer, info.offset), 0)
                }
                Type::UNIFORM_TEXEL_BUFFER | Type::STORAGE_TEXEL_BUFFER => {
                    let view = info.cast::<vk::BufferView>().read_unaligned();
                    self.texel_views.get(&view).map_or((0, 0), |it| *it)
                }
                _ => (0, 0),
            }
        };
        Descriptor { types, address, texel_bytes }
    }
}

/// 0 for a format that is not whole words. Vulkan numbers the formats of one size in runs.
fn texel_bytes(format: vk::Format) -> u32 {
    use vk::Format as F;
    let runs = [
        (F::R8G8B8A8_UNORM, F::A2B10G10R10_SINT_PACK32, 4),
        (F::R16G16_UNORM, F::R16G16_SFLOAT, 4),
        (F::R16G16B16A16_UNORM, F::R16G16B16A16_SFLOAT, 8),
        (F::R32_UINT, F::R32_SFLOAT, 4),
        (F::R32G32_UINT, F::R32G32_SFLOAT, 8),
        (F::R32G32B32_UINT, F::R32G32B32_SFLOAT, 12),
        (F::R32G32B32A32_UINT, F::R32G32B32A32_SFLOAT, 16),
        (F::R64_UINT, F::R64_SFLOAT, 8),
        (F::B10G11R11_UFLOAT_PACK32, F::E5B9G9R9_UFLOAT_PACK32, 4),
    ];
    runs.into_iter().find(|&(first, last, _)| (first..=last).contains(&format)).map_or(0, |it| it.2)
}
