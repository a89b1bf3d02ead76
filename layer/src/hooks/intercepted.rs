//! Vulkan's commands that pass through the layer on a device with the extension.

use std::ffi::CStr;

use ash::vk;

use super::{command_buffer, layout, module, object_name, pipeline, pipeline_binary};
use super::{pipeline_cache, render_pass, shader_object};

pub fn extension_hook(name: &CStr, has_heaps: bool) -> vk::PFN_vkVoidFunction {
    let hook = dxil_hook(name).or_else(|| object_name_hook(name));
    hook.or(command_buffer_hook(name).filter(|_| has_heaps))
}

pub fn object_name_hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    hooks! { name;
        b"vkSetDebugUtilsObjectNameEXT" => object_name::set as vk::PFN_vkSetDebugUtilsObjectNameEXT,
    }
    .filter(|_| object_name::is_needed())
}

fn command_buffer_hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    use vk::*;
    hooks! { name;
        b"vkAllocateCommandBuffers" => command_buffer::allocate as PFN_vkAllocateCommandBuffers,
        b"vkFreeCommandBuffers" => command_buffer::free as PFN_vkFreeCommandBuffers,
        b"vkDestroyCommandPool" => command_buffer::destroy_pool as PFN_vkDestroyCommandPool,
        b"vkBeginCommandBuffer" => command_buffer::begin as PFN_vkBeginCommandBuffer,
        b"vkEndCommandBuffer" => command_buffer::end as PFN_vkEndCommandBuffer,
        b"vkCmdBindPipeline" => command_buffer::bind_pipeline as PFN_vkCmdBindPipeline,
        b"vkCmdBindShadersEXT" => command_buffer::bind_shaders as PFN_vkCmdBindShadersEXT,
    }
}

fn dxil_hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    use crate::vulkan::additions::*;
    use vk::*;
    hooks! { name;
        b"vkCreateShaderModule" => module::create as PFN_vkCreateShaderModule,
        b"vkDestroyShaderModule" => module::destroy as PFN_vkDestroyShaderModule,
        b"vkGetShaderModuleIdentifierEXT" => module::identify as PFN_vkGetShaderModuleIdentifierEXT,
        b"vkGetShaderModuleCreateInfoIdentifierEXT"
            => module::identify_code as PFN_vkGetShaderModuleCreateInfoIdentifierEXT,
        b"vkCreateShadersEXT" => shader_object::create as PFN_vkCreateShadersEXT,
        b"vkCreateComputePipelines" => pipeline::create_compute as PFN_vkCreateComputePipelines,
        b"vkCreateGraphicsPipelines" => pipeline::create_graphics as PFN_vkCreateGraphicsPipelines,
        b"vkCreateRayTracingPipelinesKHR"
            => pipeline::create_ray_tracing as PFN_vkCreateRayTracingPipelinesKHR,
        b"vkCreateRayTracingPipelinesNV"
            => pipeline::create_nv_ray_tracing as PFN_vkCreateRayTracingPipelinesNV,
        b"vkCreateExecutionGraphPipelinesAMDX"
            => pipeline::create_execution_graphs as PFN_vkCreateExecutionGraphPipelinesAMDX,
        b"vkGetPipelineIndirectMemoryRequirementsNV"
            => pipeline::get_indirect_memory as PFN_vkGetPipelineIndirectMemoryRequirementsNV,
        b"vkGetPipelineKeyKHR" => pipeline_binary::get_key as GetPipelineKey,
        b"vkCreatePipelineBinariesKHR" => pipeline_binary::create as CreatePipelineBinaries,
        b"vkCreateDescriptorSetLayout" => layout::create_set as PFN_vkCreateDescriptorSetLayout,
        b"vkDestroyDescriptorSetLayout" => layout::destroy_set as PFN_vkDestroyDescriptorSetLayout,
        b"vkCreatePipelineLayout" => layout::create as PFN_vkCreatePipelineLayout,
        b"vkDestroyPipelineLayout" => layout::destroy as PFN_vkDestroyPipelineLayout,
        b"vkCreatePipelineCache" => pipeline_cache::create as PFN_vkCreatePipelineCache,
        b"vkDestroyPipelineCache" => pipeline_cache::destroy as PFN_vkDestroyPipelineCache,
        b"vkCreateRenderPass" => render_pass::create as PFN_vkCreateRenderPass,
        b"vkCreateRenderPass2" | b"vkCreateRenderPass2KHR"
            => render_pass::create2 as PFN_vkCreateRenderPass2,
        b"vkDestroyRenderPass" => render_pass::destroy as PFN_vkDestroyRenderPass,
    }
}
