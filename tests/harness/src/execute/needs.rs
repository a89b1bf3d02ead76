//! What an application would enable to run a pipeline. What the shaders need is left to the layer.

use super::Support;
use crate::spec::{Class, Pipeline, Stage};
use ash::vk;
use std::collections::BTreeSet;

pub const MUTABLE: &str = "mutableDescriptorType";
pub const CONSERVATIVE: &str = "VK_EXT_conservative_rasterization";

/// The features and extensions to enable. The device may lack some.
pub fn needs(pipeline: &Pipeline, support: &Support) -> BTreeSet<String> {
    let Pipeline { bindings, raster, .. } = pipeline;
    let draws = !pipeline.has_stage(Stage::Compute) && !pipeline.traces_rays();
    let has_scene = !pipeline.acceleration_structures.top.is_empty();
    let streams_out = !bindings.stream_output_buffers.is_empty();
    // The layer enables what its own heaps need.
    let uses_heap = pipeline.uses_heap() && pipeline.heaps.is_none();
    let uses = |class| pipeline.resources().any(|resource| resource.kind.class == class);
    let has_null = pipeline.resources().any(|resource| resource.sources().contains(&None));
    let fills_samples = pipeline.buffers.iter().any(super::multisample::needs_store);
    let mut needed = vec![
        ("dynamicRendering", draws),
        ("geometryShader", pipeline.has_stage(Stage::Geometry)),
        ("tessellationShader", pipeline.has_stage(Stage::Hull)),
        ("meshShader", pipeline.has_stage(Stage::Mesh)),
        ("taskShader", pipeline.has_stage(Stage::Amplification)),
        ("rayTracingPipeline", pipeline.traces_rays()),
        ("rayQuery", has_scene && !pipeline.traces_rays()),
        ("accelerationStructure", has_scene || pipeline.traces_rays()),
        ("bufferDeviceAddress", pipeline.uses_addresses()),
        ("VK_KHR_pipeline_library", pipeline.ray_tracing_pipeline_config.through_library),
        ("transformFeedback", streams_out),
        ("multiViewport", raster.viewports.len() > 1),
        ("multiview", raster.view_mask != 0),
        ("multiviewGeometryShader", raster.view_mask != 0 && pipeline.has_stage(Stage::Geometry)),
        ("multiviewTessellationShader", raster.view_mask != 0 && pipeline.has_stage(Stage::Hull)),
        ("dualSrcBlend", raster.blends_two_sources()),
        ("pipelineFragmentShadingRate", raster.shading_rate.is_some()),
        ("primitiveFragmentShadingRate", raster.shading_rate.iter().any(|it| it.from_primitive)),
        (CONSERVATIVE, raster.conservative),
        ("descriptorBindingPartiallyBound", uses_heap),
        ("nullDescriptor", has_null),
        ("imageCubeArray", uses(Class::Texture(vk::ImageViewType::CUBE_ARRAY))),
        ("shaderStorageImageMultisample", fills_samples),
        ("samplerMirrorClampToEdge", pipeline.samplers.iter().any(|it| it.mirrors_once())),
    ];
    for resource in pipeline.resources().filter(|resource| resource.is_reserved) {
        let residency = match resource.kind.class {
            Class::Texture(vk::ImageViewType::TYPE_3D) => "sparseResidencyImage3D",
            Class::Texture(_) => "sparseResidencyImage2D",
            _ => "sparseResidencyBuffer",
        };
        needed.extend([("sparseBinding", true), (residency, true)]);
    }
    let if_supported = [
        // `SV_PrimitiveID` and `SV_RenderTargetArrayIndex` in a pixel shader count as that stage.
        ("geometryShader", draws),
        ("geometryStreams", streams_out),
        ("subgroupSizeControl", support.wave_sizes.start() < support.wave_sizes.end()),
        (MUTABLE, uses_heap),
    ];
    needed.extend(if_supported.into_iter().filter(|(name, _)| support.has(name)));
    let needed =
        needed.into_iter().filter(|&(_, is_needed)| is_needed).map(|(name, _)| name.into());
    needed.chain(pipeline.enable_features.iter().cloned()).collect()
}
