//! Descriptor heaps, views and root arguments, in the shape of Direct3D 12's.

#![expect(non_camel_case_types, reason = "the function pointer types have their C names")]

use std::ffi::{CStr, c_void};
use std::mem;

use ash::prelude::VkResult;
use ash::{RawPtr, vk};

use crate::RootSignature;

/// `VkDescriptorHeapFERRY`: a descriptor heap. The default is the null handle.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DescriptorHeap(u64);
handle!(DescriptorHeap);

enumeration! {
    /// `VkDescriptorHeapTypeFERRY`: what a heap holds.
    DescriptorHeapType {
        /// CBVs, SRVs and UAVs.
        RESOURCES = 0,
        /// Samplers.
        SAMPLERS = 1,
    }
}

flags! {
    /// `VkDescriptorHeapCreateFlagsFERRY`: options of a heap.
    DescriptorHeapCreateFlags {
        /// The heap can be bound. Without this, it is a source of copies.
        SHADER_VISIBLE = 1,
    }
}

tagged! {
    /// `VkDescriptorHeapCreateInfoFERRY`: like `D3D12_DESCRIPTOR_HEAP_DESC`.
    DescriptorHeapCreateInfo = 2046000041, *const c_void {
        /// What it holds.
        pub heap_type: DescriptorHeapType,
        /// Its size. That of a shader-visible heap is at most what the device was created with.
        pub descriptor_count: u32,
        /// The options that are on or off.
        pub flags: DescriptorHeapCreateFlags,
    }
}

impl DescriptorHeapCreateInfo<'_> {
    setters!(heap_type: DescriptorHeapType, descriptor_count: u32);
    setters!(flags: DescriptorHeapCreateFlags);
}

tagged! {
    /// `VkDescriptorViewFERRY`: a CBV, SRV, UAV or sampler. Only the members of its type are read.
    /// With a null handle, it is a null view.
    DescriptorView = 2046000042, *const c_void {
        /// The view's natural type, however the heap holds it: `UNIFORM_BUFFER` for every CBV.
        pub descriptor_type: vk::DescriptorType,
        /// The layout that a texture is in when shaders use it. 0 is `GENERAL`.
        pub image_layout: vk::ImageLayout,
        /// A texture.
        pub image_view: vk::ImageView,
        /// A typed buffer.
        pub texel_buffer_view: vk::BufferView,
        /// A constant, raw or structured buffer.
        pub buffer: vk::Buffer,
        /// The first byte of the view in `buffer`.
        pub offset: vk::DeviceSize,
        /// The bytes in the view. This cannot be `VK_WHOLE_SIZE`.
        pub range: vk::DeviceSize,
        /// The buffer with a structured buffer's counter, or null.
        pub counter_buffer: vk::Buffer,
        /// The first byte of that counter.
        pub counter_offset: vk::DeviceSize,
        /// An acceleration structure.
        pub acceleration_structure: vk::AccelerationStructureKHR,
        /// A sampler.
        pub sampler: vk::Sampler,
    }
}

impl DescriptorView<'_> {
    setters!(descriptor_type: vk::DescriptorType, image_layout: vk::ImageLayout);
    setters!(image_view: vk::ImageView, texel_buffer_view: vk::BufferView, buffer: vk::Buffer);
    setters!(offset: vk::DeviceSize, range: vk::DeviceSize, counter_buffer: vk::Buffer);
    setters!(counter_offset: vk::DeviceSize, sampler: vk::Sampler);
    setters!(acceleration_structure: vk::AccelerationStructureKHR);
}

/// `VkDescriptorCopyFERRY`: consecutive descriptors to copy between heaps of one type.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DescriptorCopy {
    /// The heap to write.
    pub dst_heap: DescriptorHeap,
    /// The heap to read, which is not shader-visible.
    pub src_heap: DescriptorHeap,
    /// The first index to write.
    pub dst_index: u32,
    /// The first index to read.
    pub src_index: u32,
    /// How many there are.
    pub descriptor_count: u32,
}

/// See [`Direct3dDevice::create_descriptor_heap`].
pub type PFN_vkCreateDescriptorHeapFERRY = unsafe extern "system" fn(
    device: vk::Device,
    p_create_info: *const DescriptorHeapCreateInfo<'_>,
    p_allocator: *const vk::AllocationCallbacks<'_>,
    p_heap: *mut DescriptorHeap,
) -> vk::Result;
/// See [`Direct3dDevice::destroy_descriptor_heap`].
pub type PFN_vkDestroyDescriptorHeapFERRY = unsafe extern "system" fn(
    device: vk::Device,
    heap: DescriptorHeap,
    p_allocator: *const vk::AllocationCallbacks<'_>,
);
/// See [`Direct3dDevice::write_descriptors`].
pub type PFN_vkWriteDescriptorsFERRY = unsafe extern "system" fn(
    device: vk::Device,
    heap: DescriptorHeap,
    first_index: u32,
    view_count: u32,
    p_views: *const DescriptorView<'_>,
) -> vk::Result;
/// See [`Direct3dDevice::copy_descriptors`].
pub type PFN_vkCopyDescriptorsFERRY = unsafe extern "system" fn(
    device: vk::Device,
    copy_count: u32,
    p_copies: *const DescriptorCopy,
) -> vk::Result;
/// See [`Direct3dDevice::cmd_set_descriptor_heaps`].
pub type PFN_vkCmdSetDescriptorHeapsFERRY = unsafe extern "system" fn(
    command_buffer: vk::CommandBuffer,
    resource_heap: DescriptorHeap,
    sampler_heap: DescriptorHeap,
);
/// See [`Direct3dDevice::cmd_set_root_signature`].
pub type PFN_vkCmdSetRootSignatureFERRY = unsafe extern "system" fn(
    command_buffer: vk::CommandBuffer,
    bind_point: vk::PipelineBindPoint,
    root_signature: RootSignature,
);
/// See [`Direct3dDevice::cmd_set_root_constants`].
pub type PFN_vkCmdSetRootConstantsFERRY = unsafe extern "system" fn(
    command_buffer: vk::CommandBuffer,
    bind_point: vk::PipelineBindPoint,
    parameter_index: u32,
    value_count: u32,
    p_values: *const c_void,
    first_value: u32,
);
/// See [`Direct3dDevice::cmd_set_root_address`].
pub type PFN_vkCmdSetRootAddressFERRY = unsafe extern "system" fn(
    command_buffer: vk::CommandBuffer,
    bind_point: vk::PipelineBindPoint,
    parameter_index: u32,
    address: vk::DeviceAddress,
);
/// See [`Direct3dDevice::cmd_set_root_table`].
pub type PFN_vkCmdSetRootTableFERRY = unsafe extern "system" fn(
    command_buffer: vk::CommandBuffer,
    bind_point: vk::PipelineBindPoint,
    parameter_index: u32,
    heap_index: u32,
);

/// The commands that are shaped like Direct3D's, for one device. That device needs a
/// [`DeviceDxilHeapCreateInfo`](crate::DeviceDxilHeapCreateInfo) and `bufferDeviceAddress`.
#[derive(Clone, Debug)]
pub struct Direct3dDevice {
    handle: vk::Device,
    create_heap: PFN_vkCreateDescriptorHeapFERRY,
    destroy_heap: PFN_vkDestroyDescriptorHeapFERRY,
    write: PFN_vkWriteDescriptorsFERRY,
    copy: PFN_vkCopyDescriptorsFERRY,
    set_heaps: PFN_vkCmdSetDescriptorHeapsFERRY,
    set_signature: PFN_vkCmdSetRootSignatureFERRY,
    set_constants: PFN_vkCmdSetRootConstantsFERRY,
    set_address: PFN_vkCmdSetRootAddressFERRY,
    set_table: PFN_vkCmdSetRootTableFERRY,
}

impl Direct3dDevice {
    /// Loads the commands. `None` without the extension, or before its revision 4.
    #[expect(clippy::missing_transmute_annotations, reason = "each field has the type")]
    pub fn new(instance: &ash::Instance, device: &ash::Device) -> Option<Self> {
        let handle = device.handle();
        // SAFETY: each name is that of the command whose type its field has.
        unsafe {
            let load = |name: &CStr| instance.get_device_proc_addr(handle, name.as_ptr());
            Some(Self {
                handle,
                create_heap: mem::transmute(load(c"vkCreateDescriptorHeapFERRY")?),
                destroy_heap: mem::transmute(load(c"vkDestroyDescriptorHeapFERRY")?),
                write: mem::transmute(load(c"vkWriteDescriptorsFERRY")?),
                copy: mem::transmute(load(c"vkCopyDescriptorsFERRY")?),
                set_heaps: mem::transmute(load(c"vkCmdSetDescriptorHeapsFERRY")?),
                set_signature: mem::transmute(load(c"vkCmdSetRootSignatureFERRY")?),
                set_constants: mem::transmute(load(c"vkCmdSetRootConstantsFERRY")?),
                set_address: mem::transmute(load(c"vkCmdSetRootAddressFERRY")?),
                set_table: mem::transmute(load(c"vkCmdSetRootTableFERRY")?),
            })
        }
    }

    /// Like `CreateDescriptorHeap`.
    ///
    /// # Safety
    /// The device is alive.
    pub unsafe fn create_descriptor_heap(
        &self,
        info: &DescriptorHeapCreateInfo<'_>,
        allocator: Option<&vk::AllocationCallbacks<'_>>,
    ) -> VkResult<DescriptorHeap> {
        let mut heap = DescriptorHeap::default();
        // SAFETY: the device is alive, and the references are valid pointers.
        unsafe { (self.create_heap)(self.handle, info, allocator.as_raw_ptr(), &mut heap) }
            .result_with_success(heap)
    }

    /// Destroys a heap, and none of the objects that its views name.
    ///
    /// # Safety
    /// The device is alive, and no command that uses the heap is still to run.
    pub unsafe fn destroy_descriptor_heap(
        &self,
        heap: DescriptorHeap,
        allocator: Option<&vk::AllocationCallbacks<'_>>,
    ) {
        // SAFETY: the device is alive, and the heap is idle.
        unsafe { (self.destroy_heap)(self.handle, heap, allocator.as_raw_ptr()) }
    }

    /// Like `CreateShaderResourceView` and its kin, for consecutive indices.
    ///
    /// # Safety
    /// The device and the views' objects are alive, and no running shader uses those indices.
    pub unsafe fn write_descriptors(
        &self,
        heap: DescriptorHeap,
        first_index: u32,
        views: &[DescriptorView<'_>],
    ) -> VkResult<()> {
        // SAFETY: the objects are alive, and the slice has its count of views.
        unsafe { (self.write)(self.handle, heap, first_index, views.len() as u32, views.as_ptr()) }
            .result()
    }

    /// Like `CopyDescriptors`.
    ///
    /// # Safety
    /// The device is alive, and no running shader uses the indices that are written.
    pub unsafe fn copy_descriptors(&self, copies: &[DescriptorCopy]) -> VkResult<()> {
        // SAFETY: the device is alive, and the slice has its count of copies.
        unsafe { (self.copy)(self.handle, copies.len() as u32, copies.as_ptr()) }.result()
    }

    /// Like `SetDescriptorHeaps`. Either heap may be null.
    ///
    /// # Safety
    /// `commands` is recording, and the heaps outlive its use.
    pub unsafe fn cmd_set_descriptor_heaps(
        &self,
        commands: vk::CommandBuffer,
        resources: DescriptorHeap,
        samplers: DescriptorHeap,
    ) {
        // SAFETY: `commands` is recording.
        unsafe { (self.set_heaps)(commands, resources, samplers) }
    }

    /// Like `SetGraphicsRootSignature` and `SetComputeRootSignature`.
    ///
    /// # Safety
    /// `commands` is recording, and the root signature outlives its use.
    pub unsafe fn cmd_set_root_signature(
        &self,
        commands: vk::CommandBuffer,
        point: vk::PipelineBindPoint,
        signature: RootSignature,
    ) {
        // SAFETY: `commands` is recording.
        unsafe { (self.set_signature)(commands, point, signature) }
    }

    /// Like `SetGraphicsRoot32BitConstants` and `SetComputeRoot32BitConstants`.
    ///
    /// # Safety
    /// `commands` is recording.
    pub unsafe fn cmd_set_root_constants(
        &self,
        commands: vk::CommandBuffer,
        point: vk::PipelineBindPoint,
        parameter: u32,
        values: &[u32],
        first_value: u32,
    ) {
        let (count, start) = (values.len() as u32, values.as_ptr().cast());
        // SAFETY: `commands` is recording, and the slice has its count of values.
        unsafe { (self.set_constants)(commands, point, parameter, count, start, first_value) }
    }

    /// Like `SetGraphicsRootConstantBufferView` and the other calls for a root descriptor.
    ///
    /// # Safety
    /// `commands` is recording, and shaders stay within the buffer at `address`.
    pub unsafe fn cmd_set_root_address(
        &self,
        commands: vk::CommandBuffer,
        point: vk::PipelineBindPoint,
        parameter: u32,
        address: vk::DeviceAddress,
    ) {
        // SAFETY: `commands` is recording.
        unsafe { (self.set_address)(commands, point, parameter, address) }
    }

    /// Like `SetGraphicsRootDescriptorTable` and `SetComputeRootDescriptorTable`.
    ///
    /// # Safety
    /// `commands` is recording, and the descriptors that shaders use are written before they run.
    pub unsafe fn cmd_set_root_table(
        &self,
        commands: vk::CommandBuffer,
        point: vk::PipelineBindPoint,
        parameter: u32,
        heap_index: u32,
    ) {
        // SAFETY: `commands` is recording.
        unsafe { (self.set_table)(commands, point, parameter, heap_index) }
    }
}
