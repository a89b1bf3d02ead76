//! What the tests use of `VK_EXT_descriptor_heap`, which `ash` lacks. Each structure starts with a
//! [`Header`], and has the members of the one in C.

use std::ffi::c_void;
use std::ptr;

use ash::vk;

pub const NAME: &std::ffi::CStr = c"VK_EXT_descriptor_heap";
pub const BUFFER_USAGE: vk::BufferUsageFlags = vk::BufferUsageFlags::from_raw(0x1000_0000);
pub const PIPELINE_FLAG: vk::PipelineCreateFlags2KHR =
    vk::PipelineCreateFlags2KHR::from_raw(1 << 36);

#[repr(C)]
pub struct Header(i32, *const c_void);

/// The header of the extension's structure with this number.
const fn header(number: i32) -> Header {
    Header(1_000_135_000 + number, ptr::null())
}

/// `VkPhysicalDeviceDescriptorHeapFeaturesEXT`
#[repr(C)]
pub struct Features(Header, [vk::Bool32; 2]);
unsafe impl vk::ExtendsDeviceCreateInfo for Features {}
pub const ENABLED: Features = Features(header(9), [vk::TRUE, vk::FALSE]);

/// `VkDescriptorSetAndBindingMappingEXT`, whose source is a constant offset into a heap.
#[repr(C)]
pub struct Mapping(Header, [u32; 5], ConstantOffset);
/// Padded to the size of its union.
#[repr(C)]
struct ConstantOffset([u32; 2], *const vk::SamplerCreateInfo<'static>, [u32; 10]);

impl Mapping {
    pub fn new(
        slot: ferry_ext::DxilSlot,
        offset: u32,
        stride: u32,
        embedded: *const vk::SamplerCreateInfo<'static>,
    ) -> Self {
        let all_types = 0x7fff_ffff;
        let source = ConstantOffset([offset, stride], embedded, [0; 10]);
        Self(header(5), [slot.set, slot.binding, 1, all_types, 0], source)
    }
}

/// `VkShaderDescriptorSetAndBindingMappingInfoEXT`
#[repr(C)]
pub struct Mappings(Header, u32, *const Mapping);
unsafe impl vk::ExtendsPipelineShaderStageCreateInfo for Mappings {}

impl Mappings {
    pub fn new(mappings: &[Mapping]) -> Self {
        Self(header(6), mappings.len() as u32, mappings.as_ptr())
    }
}

#[repr(C)]
struct ImageInfo<'a>(Header, &'a vk::ImageViewCreateInfo<'a>, vk::ImageLayout);
#[repr(C)]
struct ResourceInfo(Header, vk::DescriptorType, *const c_void);
#[repr(C)]
struct BindInfo(Header, [u64; 2], [u64; 2]);
#[repr(C)]
struct PushInfo(Header, u32, *const u8, usize);

pub struct Commands<'a>(pub &'a ash::Instance, pub vk::Device);

impl Commands<'_> {
    unsafe fn load<F>(&self, name: &std::ffi::CStr) -> F {
        unsafe {
            std::mem::transmute_copy(&self.0.get_device_proc_addr(self.1, name.as_ptr()).unwrap())
        }
    }

    unsafe fn write(&self, kind: vk::DescriptorType, data: *const c_void, out: &mut [u8]) {
        let write: extern "system" fn(vk::Device, u32, &ResourceInfo, &[usize; 2]) -> vk::Result =
            unsafe { self.load(c"vkWriteResourceDescriptorsEXT") };
        let range = [out.as_mut_ptr().expose_provenance(), out.len()];
        write(self.1, 1, &ResourceInfo(header(2), kind, data), &range).result().unwrap();
    }

    /// `range` is an address and a size.
    pub unsafe fn write_buffer(&self, kind: vk::DescriptorType, range: [u64; 2], out: &mut [u8]) {
        unsafe { self.write(kind, range.as_ptr().cast(), out) }
    }

    pub unsafe fn write_image(&self, view: &vk::ImageViewCreateInfo, out: &mut [u8]) {
        let info = ImageInfo(header(1), view, vk::ImageLayout::GENERAL);
        unsafe { self.write(vk::DescriptorType::SAMPLED_IMAGE, (&raw const info).cast(), out) }
    }

    /// Binds a heap that has no reserved range, which lavapipe allows.
    pub unsafe fn bind(
        &self,
        commands: vk::CommandBuffer,
        command: &std::ffi::CStr,
        range: [u64; 2],
    ) {
        let bind: extern "system" fn(vk::CommandBuffer, &BindInfo) = unsafe { self.load(command) };
        bind(commands, &BindInfo(header(3), range, [0; 2]));
    }

    pub unsafe fn push(&self, commands: vk::CommandBuffer, data: &[u8]) {
        let push: extern "system" fn(vk::CommandBuffer, &PushInfo) =
            unsafe { self.load(c"vkCmdPushDataEXT") };
        push(commands, &PushInfo(header(4), 0, data.as_ptr(), data.len()));
    }
}
