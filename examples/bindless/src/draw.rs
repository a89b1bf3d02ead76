//! From root signature to draw.

use crate::images::{self, Image};
use crate::mosaic;
use anyhow::{Context, Result};
use ash::vk::{self, ImageUsageFlags as Usage, ShaderStageFlags as Stages};
use ferry_example_common::{Device, Instance};
use ferry_ext::{
    DescriptorHeap, DescriptorHeapCreateFlags, DescriptorHeapCreateInfo, DescriptorView,
};
use ferry_ext::{DeviceDxilHeapCreateFlags, DeviceDxilHeapCreateInfo, DeviceDxilLimits};
use ferry_ext::{Direct3dDevice, RootSignature, RootSignatureCreateInfo};

const VERTEX_SHADER: &[u8] = include_bytes!("../shaders/vertex.dxil");
const PIXEL_SHADER: &[u8] = include_bytes!("../shaders/pixel.dxil");

/// Places in the resource heap.
const LIGHT_INDEX: u32 = 7;
const TABLE_START: u32 = 100;
const ADDRESSED: vk::BufferUsageFlags = vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS;

pub fn create_device<'a>(
    instance: &'a Instance,
    flags: DeviceDxilHeapCreateFlags,
    mut limits: DeviceDxilLimits,
) -> Result<Device<'a>> {
    let heaps = DeviceDxilHeapCreateInfo::default().flags(flags);
    let mut heaps = heaps.resource_descriptor_count(4096).sampler_descriptor_count(16);
    let mut v12 = vk::PhysicalDeviceVulkan12Features::default().buffer_device_address(true);
    let mut v13 = vk::PhysicalDeviceVulkan13Features::default().dynamic_rendering(true);
    let info = vk::DeviceCreateInfo::default().push_next(&mut heaps).push_next(&mut limits);
    Device::with_info(instance, &[ferry_ext::NAME], info.push_next(&mut v12).push_next(&mut v13))
}

/// Gives the picture's pixels.
pub fn draw(device: &Device) -> Result<Vec<u8>> {
    let d3d = Direct3dDevice::new(device.instance, device).context("the layer is too old")?;
    let (signature, layout) = create_root_signature(device)?;
    let graphics = vk::PipelineBindPoint::GRAPHICS;
    let target =
        Image::new(device, mosaic::PIXELS_ACROSS, Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC)?;
    let pipeline = create_pipeline(device, layout, target.extent)?;
    let heap = create_heap(device, &d3d)?;

    let [red, green, blue] = mosaic::TINT;
    let scene = [red, green, blue, mosaic::PIXELS_ACROSS as f32].map(f32::to_le_bytes);
    let scene = device.buffer(scene.as_flattened(), ADDRESSED)?;
    let constants = [mosaic::TILES_ACROSS, mosaic::SHUFFLE, LIGHT_INDEX];

    let color = vk::RenderingAttachmentInfo::default().image_view(target.view);
    let color = [color.image_layout(vk::ImageLayout::GENERAL).load_op(vk::AttachmentLoadOp::CLEAR)];
    let pass = vk::RenderingInfo::default().render_area(target.extent.into()).layer_count(1);
    // SAFETY: `commands` is recording, and the pipeline was made for this target and layout.
    device.submit(|commands| unsafe {
        device.cmd_begin_rendering(commands, &pass.color_attachments(&color));
        device.cmd_bind_pipeline(commands, graphics, pipeline);
        d3d.cmd_set_descriptor_heaps(commands, heap, DescriptorHeap::default());
        d3d.cmd_set_root_signature(commands, graphics, signature);
        d3d.cmd_set_root_constants(commands, graphics, 0, &constants, 0);
        d3d.cmd_set_root_address(commands, graphics, 1, scene.address);
        d3d.cmd_set_root_table(commands, graphics, 2, TABLE_START);
        device.cmd_draw(commands, 3, 1, 0, 0);
        device.cmd_end_rendering(commands);
    })?;
    target.read(device)
}

/// Like `CreateRootSignature`. The signature lives as long as the device.
fn create_root_signature(device: &Device) -> Result<(RootSignature, vk::PipelineLayout)> {
    let (ferry, info) = (device.ferry()?, RootSignatureCreateInfo::default().code(PIXEL_SHADER));
    // SAFETY: the device is alive, and is idle when it is dropped.
    unsafe {
        let signature = ferry.create_root_signature(&info, None)?;
        let properties = ferry.root_signature_properties(signature);
        device.on_drop(move |_| ferry.destroy_root_signature(signature, None));
        println!("root:    {} bytes spilled", properties.spill_size);
        Ok((signature, properties.pipeline_layout))
    }
}

/// Like `CreateDescriptorHeap` and `CreateShaderResourceView`.
fn create_heap(device: &Device, d3d: &Direct3dDevice) -> Result<DescriptorHeap> {
    let views_of = |textures: &[mosaic::Texture]| -> Result<Vec<DescriptorView>> {
        let view = DescriptorView::default().descriptor_type(vk::DescriptorType::SAMPLED_IMAGE);
        Ok(images::upload(device, textures)?
            .iter()
            .map(|it| view.image_view(it.image_view))
            .collect())
    };
    let (tiles, light) = (views_of(&mosaic::tiles())?, views_of(&[mosaic::light()])?);
    let info = DescriptorHeapCreateInfo::default().descriptor_count(4096);
    // SAFETY: the device and the images are alive, and the device is idle when it is dropped.
    unsafe {
        let heap = d3d
            .create_descriptor_heap(&info.flags(DescriptorHeapCreateFlags::SHADER_VISIBLE), None)?;
        d3d.write_descriptors(heap, TABLE_START, &tiles)?;
        d3d.write_descriptors(heap, LIGHT_INDEX, &light)?;
        let is_mutable = device.ferry()?.heap_properties()?.mutable_descriptors != 0;
        let kind = if is_mutable { "mutable descriptors" } else { "typed arrays" };
        println!("heap:    {} textures in {kind}", tiles.len() + light.len());
        let d3d = d3d.clone();
        device.on_drop(move |_| d3d.destroy_descriptor_heap(heap, None));
        Ok(heap)
    }
}

/// An ordinary pipeline. Its layout is all that ties the shaders to the root signature.
fn create_pipeline(
    device: &Device,
    layout: vk::PipelineLayout,
    extent: vk::Extent2D,
) -> Result<vk::Pipeline> {
    let mut stages = Vec::new();
    for (stage, dxil) in [(Stages::VERTEX, VERTEX_SHADER), (Stages::FRAGMENT, PIXEL_SHADER)] {
        let words = ferry_ext::code_words(dxil);
        // SAFETY: with the extension, DXIL is valid code.
        let module = unsafe {
            device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&words), None)
        }?;
        let module = device.own(module, ash::Device::destroy_shader_module);
        stages.push(
            vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main"),
        );
    }
    // A negative height makes y point up, as in Direct3D.
    let size = extent.width as f32;
    let (viewports, scissors) =
        ([vk::Viewport::default().y(size).width(size).height(-size)], [extent.into()]);
    let viewport =
        vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
    let opaque = [vk::PipelineColorBlendAttachmentState::default()
        .color_write_mask(vk::ColorComponentFlags::RGBA)];
    let mut formats =
        vk::PipelineRenderingCreateInfo::default().color_attachment_formats(&[images::FORMAT]);
    device.graphics_pipeline(
        vk::GraphicsPipelineCreateInfo::default()
            .push_next(&mut formats)
            .layout(layout)
            .stages(&stages)
            .vertex_input_state(&Default::default())
            .input_assembly_state(
                &vk::PipelineInputAssemblyStateCreateInfo::default()
                    .topology(vk::PrimitiveTopology::TRIANGLE_LIST),
            )
            .viewport_state(&viewport)
            .rasterization_state(
                &vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0),
            )
            .multisample_state(
                &vk::PipelineMultisampleStateCreateInfo::default()
                    .rasterization_samples(vk::SampleCountFlags::TYPE_1),
            )
            .color_blend_state(
                &vk::PipelineColorBlendStateCreateInfo::default().attachments(&opaque),
            ),
    )
}
