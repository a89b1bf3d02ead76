//! The descriptor heaps, and the limits that they are chosen from.

use std::ffi::c_void;

use ash::vk;

/// `VkDxilSlotFERRY`: a binding of a descriptor set.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DxilSlot {
    /// The set's number.
    pub set: u32,
    /// The binding's number.
    pub binding: u32,
}

enumeration! {
    /// `VkDxilCounterFormFERRY`: how a heap holds the counters of structured buffers.
    DxilCounterForm {
        /// An array of storage buffers.
        STORAGE_BUFFERS = 0,
        /// An array of `R32_UINT` storage texel buffers.
        TEXEL_BUFFERS = 1,
        /// One storage buffer, with a 64-bit address for each index.
        ADDRESSES = 2,
    }
}

flags! {
    /// `VkDxilHeapLayoutFlagsFERRY`: where a heap departs from one descriptor of the natural type
    /// for each view.
    DxilHeapLayoutFlags {
        /// `acceleration_structures` is one storage buffer, with a 64-bit address for each index.
        ACCELERATION_STRUCTURE_ADDRESSES = 1,
        /// Constant buffers are among the `storage_buffers`.
        CONSTANT_BUFFERS_AS_STORAGE = 2,
        /// Raw and structured buffers are `R32_UINT` texel buffers.
        RAW_BUFFERS_AS_TEXELS = 4,
        /// `buffer_ranges` is in use.
        BUFFER_RANGES = 8,
    }
}

/// `VkDxilHeapLayoutFERRY`: the arrays behind descriptor tables, `ResourceDescriptorHeap` and
/// `SamplerDescriptorHeap`. Types that name the same slot need mutable descriptors.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DxilHeapLayout {
    /// How views are held.
    pub flags: DxilHeapLayoutFlags,
    /// Textures.
    pub sampled_images: DxilSlot,
    /// Writable textures.
    pub storage_images: DxilSlot,
    /// Typed buffers.
    pub uniform_texel_buffers: DxilSlot,
    /// Writable typed buffers.
    pub storage_texel_buffers: DxilSlot,
    /// Raw and structured buffers.
    pub storage_buffers: DxilSlot,
    /// Constant buffers.
    pub uniform_buffers: DxilSlot,
    /// Acceleration structures.
    pub acceleration_structures: DxilSlot,
    /// Samplers.
    pub samplers: DxilSlot,
    /// The counters of structured buffers, at the index of their buffer.
    pub counters: DxilSlot,
    /// What `counters` holds.
    pub counter_form: DxilCounterForm,
    /// A storage buffer with two words for each index: the bytes from the start of a raw or
    /// structured buffer's descriptor to the start of its view, and the bytes in the view.
    pub buffer_ranges: DxilSlot,
    /// Unless this is 0, an index at or past it gets the resource descriptor just before it.
    pub resource_bound: u32,
    /// The same for samplers.
    pub sampler_bound: u32,
}

flags! {
    /// `VkDeviceDxilHeapCreateFlagsFERRY`: options of the heaps that the layer lays out.
    DeviceDxilHeapCreateFlags {
        /// An index past the end of a heap gets its last descriptor.
        BOUNDS_CHECKS = 1,
        /// All set layouts are made for `VK_EXT_descriptor_buffer`.
        DESCRIPTOR_BUFFER = 2,
        /// One array for each descriptor type, even on a device with mutable descriptors.
        NO_MUTABLE_DESCRIPTORS = 4,
    }
}

tagged! {
    /// `VkDeviceDxilHeapCreateInfoFERRY`: has the layer lay out descriptor heaps, which all root
    /// signatures of the device share.
    DeviceDxilHeapCreateInfo = 2046000005, *const c_void {
        /// The options that are on or off.
        pub flags: DeviceDxilHeapCreateFlags,
        /// The size of the CBV, SRV and UAV heap. 0 is 65,536.
        pub resource_descriptor_count: u32,
        /// The size of the sampler heap. 0 is 2,048.
        pub sampler_descriptor_count: u32,
        /// What the offsets of raw and structured views are multiples of, in bytes. 0 promises the
        /// device's `minStorageBufferOffsetAlignment`.
        pub buffer_view_alignment: u32,
    }
}
extends!(DeviceDxilHeapCreateInfo: vk::ExtendsDeviceCreateInfo);

impl DeviceDxilHeapCreateInfo<'_> {
    setters!(flags: DeviceDxilHeapCreateFlags, resource_descriptor_count: u32);
    setters!(sampler_descriptor_count: u32, buffer_view_alignment: u32);
}

tagged! {
    /// `VkDeviceDxilLimitsFERRY`: makes the layer choose as it would on a lesser device. 0 keeps a
    /// limit as it is.
    DeviceDxilLimits = 2046000006, *const c_void {
        /// Root arguments past this spill.
        pub max_push_constants_size: u32,
        /// Below 65,536, the heap's constant buffers are storage buffers.
        pub max_uniform_buffer_range: u32,
        /// The same below the heap's size.
        pub max_uniform_buffers: u32,
        /// Where an array of counters does not fit too, they are addresses.
        pub max_storage_buffers: u32,
        /// Below the heap's size, acceleration structures are addresses.
        pub max_acceleration_structures: u32,
        /// Above the views' alignment, the heap has a table of buffer ranges.
        pub min_storage_buffer_offset_alignment: u32,
    }
}
extends!(DeviceDxilLimits: vk::ExtendsDeviceCreateInfo);

impl DeviceDxilLimits<'_> {
    setters!(max_push_constants_size: u32, max_uniform_buffer_range: u32);
    setters!(max_uniform_buffers: u32, max_storage_buffers: u32, max_acceleration_structures: u32);
    setters!(min_storage_buffer_offset_alignment: u32);
}

tagged! {
    /// `VkDxilHeapPropertiesFERRY`: the heaps as the layer laid them out. Handles and arrays live
    /// as long as the device.
    DxilHeapProperties = 2046000007, *mut c_void {
        /// Where each type of descriptor goes.
        pub layout: DxilHeapLayout,
        /// Whether resources share one array of mutable descriptors.
        pub mutable_descriptors: vk::Bool32,
        /// The size of the CBV, SRV and UAV heap.
        pub resource_descriptor_count: u32,
        /// The size of the sampler heap.
        pub sampler_descriptor_count: u32,
        /// What the offset of a storage buffer descriptor must be a multiple of.
        pub storage_buffer_alignment: u32,
        /// Set 1.
        pub resource_set_layout: vk::DescriptorSetLayout,
        /// Set 2.
        pub sampler_set_layout: vk::DescriptorSetLayout,
        /// The flags of a pool for those sets.
        pub pool_flags: vk::DescriptorPoolCreateFlags,
        /// The length of `p_pool_sizes`.
        pub pool_size_count: u32,
        /// The sizes of a pool for one of each.
        pub p_pool_sizes: *const vk::DescriptorPoolSize,
    }
}

impl DxilHeapProperties<'_> {
    array_getter!(pool_sizes: vk::DescriptorPoolSize = pool_size_count, p_pool_sizes);
}
