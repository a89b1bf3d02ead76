//! What the layer keeps of a device that enabled the extension.

use std::ffi::CString;
use std::mem;
use std::sync::{Arc, Weak};
use std::time::Duration;

use ash::vk;
use dashmap::{DashMap, DashSet};
use ferry_cache::{Blob, Cache, Config, Hash, Validation};
use ferry_interop::BindingsFile;
use parking_lot::Mutex;

use crate::bindings::Bindings;
use crate::blit::Blits;
use crate::direct3d::DescriptorHeaps;
use crate::features::Capabilities;
use crate::layouts::Layouts;
use crate::message::ObjectNames;
use crate::module::{Dxil, Identifiers};
use crate::reflection::Reflections;
use crate::report::Reporter;
use crate::spirv::Interfaces;
use crate::spreading::Spreading;
use crate::vulkan::additions;

pub struct Device {
    pub handle: vk::Device,
    pub next: Next,
    pub capabilities: Capabilities,
    /// The features and extensions that the layer turned on.
    pub auto_enabled: Vec<CString>,
    pub reporter: Reporter,
    /// `FERRY_DEBUG_INFO`
    pub wants_debug_info: bool,
    /// `FERRY_WORKAROUNDS`
    pub workarounds: ferry_translator::Workarounds,
    /// `FERRY_CHECK`
    pub checks: Option<crate::checks::Checks>,
    pub cache: Arc<Cache>,
    /// The DXIL that each placeholder module stands for.
    pub modules: DashMap<vk::ShaderModule, Dxil>,
    /// The inputs and outputs of each module of SPIR-V that has a graphics stage.
    pub interfaces: DashMap<vk::ShaderModule, Arc<Interfaces>>,
    /// The shaders that have been searched for `$Globals`.
    pub searched: DashSet<Hash>,
    pub identifiers: Identifiers,
    pub bindings: Bindings,
    pub heaps: DescriptorHeaps,
    /// `FERRY_BINDINGS`
    pub default_bindings: BindingsFile,
    pub layouts: Layouts,
    pub names: ObjectNames,
    /// `None` unless the layer turned on `maintenance8`.
    pub blits: Option<Blits>,
    pub reflections: Reflections,
    pub spreading: Spreading,
    /// Whether each subpass has colour attachments.
    pub render_passes: DashMap<vk::RenderPass, Box<[bool]>>,
}

impl Device {
    /// The blob of a module that holds a DXIL library.
    pub fn library(&self, module: vk::ShaderModule) -> Option<Blob> {
        self.modules.get(&module).filter(|dxil| dxil.is_library()).map(|dxil| dxil.blob.clone())
    }
}

/// The cache of all devices that are alive. The environment is read when the first is created.
pub fn shared_cache() -> Arc<Cache> {
    static SHARED: Mutex<Weak<Cache>> = Mutex::new(Weak::new());
    let mut shared = SHARED.lock();
    shared.upgrade().unwrap_or_else(|| {
        let cache = Arc::new(Cache::new(cache_config()));
        *shared = Arc::downgrade(&cache);
        cache
    })
}

/// Destroying the last device waits only briefly for the disk, unless the user has chosen to wait.
fn cache_config() -> Config {
    let mut config = Config::from_env();
    let is_patient = config.validation == Validation::Full;
    config.drop_timeout = (!is_patient).then_some(Duration::from_millis(20));
    config
}

macro_rules! next_commands {
    ($($command:ident: $type:ty = $name:literal,)*) => {
        /// The commands of the layer below.
        pub struct Next {
            $($command: Option<$type>,)*
        }

        impl Next {
            pub unsafe fn load(device: vk::Device, proc_addr: vk::PFN_vkGetDeviceProcAddr) -> Self {
                // SAFETY: each command has the type beside its name.
                unsafe {
                    Self {$(
                        $command: mem::transmute::<vk::PFN_vkVoidFunction, Option<$type>>(
                            proc_addr(device, $name.as_ptr()),
                        ),
                    )*}
                }
            }

            $(pub fn $command(&self) -> $type {
                self.$command.expect("a hook is handed out only if the layer below has its command")
            })*
        }
    };
}

next_commands! {
    create_shader_module: vk::PFN_vkCreateShaderModule = c"vkCreateShaderModule",
    destroy_shader_module: vk::PFN_vkDestroyShaderModule = c"vkDestroyShaderModule",
    get_module_identifier: vk::PFN_vkGetShaderModuleIdentifierEXT
        = c"vkGetShaderModuleIdentifierEXT",
    get_code_identifier: vk::PFN_vkGetShaderModuleCreateInfoIdentifierEXT
        = c"vkGetShaderModuleCreateInfoIdentifierEXT",
    create_shaders: vk::PFN_vkCreateShadersEXT = c"vkCreateShadersEXT",
    create_compute_pipelines: vk::PFN_vkCreateComputePipelines = c"vkCreateComputePipelines",
    create_graphics_pipelines: vk::PFN_vkCreateGraphicsPipelines = c"vkCreateGraphicsPipelines",
    create_ray_tracing_pipelines: vk::PFN_vkCreateRayTracingPipelinesKHR
        = c"vkCreateRayTracingPipelinesKHR",
    create_nv_ray_tracing_pipelines: vk::PFN_vkCreateRayTracingPipelinesNV
        = c"vkCreateRayTracingPipelinesNV",
    create_execution_graphs: vk::PFN_vkCreateExecutionGraphPipelinesAMDX
        = c"vkCreateExecutionGraphPipelinesAMDX",
    get_indirect_memory_requirements: vk::PFN_vkGetPipelineIndirectMemoryRequirementsNV
        = c"vkGetPipelineIndirectMemoryRequirementsNV",
    create_pipeline_cache: vk::PFN_vkCreatePipelineCache = c"vkCreatePipelineCache",
    destroy_pipeline_cache: vk::PFN_vkDestroyPipelineCache = c"vkDestroyPipelineCache",
    get_pipeline_key: additions::GetPipelineKey = c"vkGetPipelineKeyKHR",
    create_pipeline_binaries: additions::CreatePipelineBinaries = c"vkCreatePipelineBinariesKHR",
    create_set_layout: vk::PFN_vkCreateDescriptorSetLayout = c"vkCreateDescriptorSetLayout",
    destroy_set_layout: vk::PFN_vkDestroyDescriptorSetLayout = c"vkDestroyDescriptorSetLayout",
    create_pipeline_layout: vk::PFN_vkCreatePipelineLayout = c"vkCreatePipelineLayout",
    destroy_pipeline_layout: vk::PFN_vkDestroyPipelineLayout = c"vkDestroyPipelineLayout",
    allocate_command_buffers: vk::PFN_vkAllocateCommandBuffers = c"vkAllocateCommandBuffers",
    free_command_buffers: vk::PFN_vkFreeCommandBuffers = c"vkFreeCommandBuffers",
    destroy_command_pool: vk::PFN_vkDestroyCommandPool = c"vkDestroyCommandPool",
    begin_command_buffer: vk::PFN_vkBeginCommandBuffer = c"vkBeginCommandBuffer",
    end_command_buffer: vk::PFN_vkEndCommandBuffer = c"vkEndCommandBuffer",
    bind_pipeline: vk::PFN_vkCmdBindPipeline = c"vkCmdBindPipeline",
    bind_shaders: vk::PFN_vkCmdBindShadersEXT = c"vkCmdBindShadersEXT",
    create_image: vk::PFN_vkCreateImage = c"vkCreateImage",
    destroy_image: vk::PFN_vkDestroyImage = c"vkDestroyImage",
    blit_image: vk::PFN_vkCmdBlitImage = c"vkCmdBlitImage",
    blit_image2: vk::PFN_vkCmdBlitImage2 = c"vkCmdBlitImage2",
    create_render_pass: vk::PFN_vkCreateRenderPass = c"vkCreateRenderPass",
    create_render_pass2: vk::PFN_vkCreateRenderPass2 = c"vkCreateRenderPass2",
    destroy_render_pass: vk::PFN_vkDestroyRenderPass = c"vkDestroyRenderPass",
}
