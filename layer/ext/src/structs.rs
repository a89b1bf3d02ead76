//! The options of devices and shaders, prefetching, and counters.

use std::ffi::{CStr, c_char, c_void};
use std::marker::PhantomData;

use ash::vk;

use crate::{DeviceDxilCreateFlags, DxilOverride, ShaderDxilCreateFlags};

tagged! {
    /// `VkDeviceDxilCreateInfoFERRY`: the options of a device.
    DeviceDxilCreateInfo = 2046000000, *const c_void {
        /// What the layer leaves alone on this device.
        pub flags: DeviceDxilCreateFlags,
    }
}
extends!(DeviceDxilCreateInfo: vk::ExtendsDeviceCreateInfo);

impl DeviceDxilCreateInfo<'_> {
    setters!(flags: DeviceDxilCreateFlags);
}

/// `VkDxilRegisterShiftsFERRY`: what is added to a register number to give its binding.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DxilRegisterShifts {
    /// Constant buffers: 0 by default.
    pub b: u32,
    /// Shader resource views: 1000.
    pub t: u32,
    /// Unordered access views: 2000.
    pub u: u32,
    /// Samplers: 3000.
    pub s: u32,
    /// The counter of an unordered access view: 4000.
    pub counter: u32,
}

impl Default for DxilRegisterShifts {
    /// The shifts that apply when none are given.
    fn default() -> Self {
        Self { b: 0, t: 1000, u: 2000, s: 3000, counter: 4000 }
    }
}

/// `VkDxilVertexInputFERRY`: the attribute location of one vertex shader input.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DxilVertexInput<'a> {
    /// The semantic's name without its index. Case is ignored.
    pub p_semantic_name: *const c_char,
    /// The semantic's index.
    pub semantic_index: u32,
    /// The Vulkan attribute location.
    pub location: u32,
    #[doc(hidden)]
    pub _marker: PhantomData<&'a ()>,
}

impl<'a> DxilVertexInput<'a> {
    /// Puts a semantic at a location.
    pub fn new(semantic_name: &'a CStr, semantic_index: u32, location: u32) -> Self {
        let p_semantic_name = semantic_name.as_ptr();
        Self { p_semantic_name, semantic_index, location, _marker: PhantomData }
    }
}

/// `VkDxilStreamOutputEntryFERRY`: like `D3D12_SO_DECLARATION_ENTRY`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DxilStreamOutputEntry<'a> {
    /// The geometry shader's stream.
    pub stream: u32,
    /// The semantic's name without its index. Null leaves a gap in the buffer.
    pub p_semantic_name: *const c_char,
    /// The semantic's index.
    pub semantic_index: u32,
    /// The first component to write, counted within the output.
    pub first_component: u32,
    /// How many components to write.
    pub component_count: u32,
    /// The transform feedback buffer, 0 to 3.
    pub buffer: u32,
    #[doc(hidden)]
    pub _marker: PhantomData<&'a ()>,
}

impl<'a> DxilStreamOutputEntry<'a> {
    setters!(stream: u32, semantic_index: u32, first_component: u32, component_count: u32);
    setters!(buffer: u32);

    /// Sets `p_semantic_name`.
    #[must_use]
    pub fn semantic_name(self, name: &'a CStr) -> Self {
        Self { p_semantic_name: name.as_ptr(), ..self }
    }
}

tagged! {
    /// `VkShaderDxilCreateInfoFERRY`: the options of one shader.
    ShaderDxilCreateInfo = 2046000001, *const c_void {
        /// The options that are on or off.
        pub flags: ShaderDxilCreateFlags,
        /// Where registers are bound, or null for the defaults.
        pub p_register_shifts: *const DxilRegisterShifts,
        /// The length of `p_vertex_inputs`. With none, input rows are counted from 0.
        pub vertex_input_count: u32,
        /// Vertex attribute locations by semantic.
        pub p_vertex_inputs: *const DxilVertexInput<'a>,
        /// Caps the tessellation factors of a hull shader. 0 sets no cap.
        pub max_tessellation_factor: u32,
        /// The length of `p_output_swizzles`, at most 8.
        pub output_swizzle_count: u32,
        /// For each render target, the output components that go to its red, green, blue and alpha.
        pub p_output_swizzles: *const vk::ComponentMapping,
        /// The length of `p_stream_output_entries`.
        pub stream_output_entry_count: u32,
        /// What the stage that feeds the rasterizer writes to transform feedback buffers.
        pub p_stream_output_entries: *const DxilStreamOutputEntry<'a>,
        /// The bytes from one vertex to the next in each of those buffers. 0 packs them tightly.
        pub stream_output_strides: [u32; 4],
    }
}
extends_shaders!(ShaderDxilCreateInfo);

impl<'a> ShaderDxilCreateInfo<'a> {
    setters!(flags: ShaderDxilCreateFlags, max_tessellation_factor: u32);
    setters!(stream_output_strides: [u32; 4]);

    /// Sets `p_register_shifts`.
    #[must_use]
    pub fn register_shifts(self, shifts: &'a DxilRegisterShifts) -> Self {
        Self { p_register_shifts: shifts, ..self }
    }

    /// Sets `p_vertex_inputs` and its count.
    #[must_use]
    pub fn vertex_inputs(self, inputs: &'a [DxilVertexInput<'a>]) -> Self {
        Self { vertex_input_count: inputs.len() as u32, p_vertex_inputs: inputs.as_ptr(), ..self }
    }

    /// Sets `p_output_swizzles` and its count.
    #[must_use]
    pub fn output_swizzles(self, swizzles: &'a [vk::ComponentMapping]) -> Self {
        let output_swizzle_count = swizzles.len() as u32;
        Self { output_swizzle_count, p_output_swizzles: swizzles.as_ptr(), ..self }
    }

    /// Sets `p_stream_output_entries` and its count.
    #[must_use]
    pub fn stream_output_entries(self, entries: &'a [DxilStreamOutputEntry<'a>]) -> Self {
        let stream_output_entry_count = entries.len() as u32;
        Self { stream_output_entry_count, p_stream_output_entries: entries.as_ptr(), ..self }
    }
}

tagged! {
    /// `VkShaderDxilPipelineStateFERRY`: state that the layer cannot read from a create info,
    /// because it is dynamic or compiled apart.
    ShaderDxilPipelineState = 2046000002, *const c_void {
        /// No tessellation or geometry stage follows this one.
        pub feeds_rasterizer: DxilOverride,
        /// The topology or polygon mode may be points, so the shader writes a point size of 1.
        pub draws_points: DxilOverride,
        /// Blending reads `SV_Target1` as the second source of attachment 0.
        pub dual_source_blending: DxilOverride,
        /// The rasterizer's sample count. Empty leaves it to the layer.
        pub rasterization_samples: vk::SampleCountFlags,
        /// The bytes at `p_previous_stage_code`. 0 leaves the previous stage to the layer.
        pub previous_stage_code_size: usize,
        /// The DXIL of the stage before this one.
        pub p_previous_stage_code: *const c_void,
        /// The geometry shader's stream that is rasterized. 0 leaves it to the layer.
        pub rasterization_stream: u32,
    }
}
extends_shaders!(ShaderDxilPipelineState);

impl<'a> ShaderDxilPipelineState<'a> {
    setters!(feeds_rasterizer: DxilOverride, draws_points: DxilOverride);
    setters!(dual_source_blending: DxilOverride, rasterization_samples: vk::SampleCountFlags);
    setters!(rasterization_stream: u32);

    /// Sets `p_previous_stage_code` and its size.
    #[must_use]
    pub fn previous_stage_code(self, code: &'a [u8]) -> Self {
        let p_previous_stage_code = code.as_ptr().cast();
        Self { previous_stage_code_size: code.len(), p_previous_stage_code, ..self }
    }
}

tagged! {
    /// `VkDxilPrefetchInfoFERRY`: a shader to translate ahead of its pipeline.
    DxilPrefetchInfo = 2046000003, *const c_void {
        /// The bytes at `p_code`.
        pub code_size: usize,
        /// The DXIL.
        pub p_code: *const c_void,
        /// The entry point as the pipeline will name it, or null for `"main"`.
        pub p_name: *const c_char,
    }
}

/// A structure that [`DxilPrefetchInfo::push_next`] takes.
///
/// # Safety
/// The type starts with `sType` and `pNext`.
pub unsafe trait ExtendsDxilPrefetchInfo {}

impl<'a> DxilPrefetchInfo<'a> {
    /// Sets `p_code` and its size.
    #[must_use]
    pub fn code(self, code: &'a [u8]) -> Self {
        Self { code_size: code.len(), p_code: code.as_ptr().cast(), ..self }
    }

    /// Sets `p_name`.
    #[must_use]
    pub fn name(self, name: &'a CStr) -> Self {
        Self { p_name: name.as_ptr(), ..self }
    }

    push_next!(ExtendsDxilPrefetchInfo);
}

tagged! {
    /// `VkDxilCountersFERRY`: totals of the cache, which all devices of a process share.
    DxilCounters = 2046000004, *mut c_void {
        /// Shaders found in memory.
        pub memory_hits: u64,
        /// Shaders found in the disk cache.
        pub disk_hits: u64,
        /// Shaders found in a pack.
        pub pack_hits: u64,
        /// Shaders that were found nowhere.
        pub misses: u64,
        /// Runs of the translator, those that failed included.
        pub translations: u64,
        /// Translations that failed.
        pub failures: u64,
        /// Time spent reading packs and the disk cache, summed over threads.
        pub load_nanoseconds: u64,
        /// Time spent translating, summed over threads.
        pub translation_nanoseconds: u64,
        /// Time spent in Khronos' validator, summed over threads.
        pub validation_nanoseconds: u64,
    }
}
