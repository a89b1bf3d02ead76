//! From root signature to draw.

use crate::images::{self, Image};
use crate::mosaic;
use anyhow::Result;
use ash::vk::{self, ImageUsageFlags as Usage, ShaderStageFlags as Stages};
use ferry_example_common::{Device, Instance};
use ferry_ext::{DeviceDxilHeapCreateFlags, DeviceDxilHeapCreateInfo, DeviceDxilLimits};
use ferry_ext::{DxilRootStorage, RootSignatureCreateInfo, RootSignatureProperties};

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
    let root = create_root_signature(device)?;
    let (layout, graphics) = (root.pipeline_layout, vk::PipelineBindPoint::GRAPHICS);
    let target =
        Image::new(device, mosaic::PIXELS_ACROSS, Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC)?;
    let pipeline = create_pipeline(device, layout, target.extent)?;
    let [resources, samplers] = create_heaps(device)?;

    let [red, green, blue] = mosaic::TINT;
    let scene = [red, green, blue, mosaic::PIXELS_ACROSS as f32].map(f32::to_le_bytes);
    let scene = device.buffer(scene.as_flattened(), ADDRESSED)?;
    let constants = [mosaic::TILES_ACROSS, mosaic::SHUFFLE, LIGHT_INDEX].map(u32::to_le_bytes);
    let arguments =
        [constants.as_flattened(), &scene.address.to_le_bytes(), &TABLE_START.to_le_bytes()];
    let push_constants = place_arguments(device, &root, &arguments)?;

    let color = vk::RenderingAttachmentInfo::default().image_view(target.view);
    let color = [color.image_layout(vk::ImageLayout::GENERAL).load_op(vk::AttachmentLoadOp::CLEAR)];
    let pass = vk::RenderingInfo::default().render_area(target.extent.into()).layer_count(1);
    let sets = [root.static_sampler_set, resources, samplers];
    // SAFETY: `commands` is recording, and the pipeline was made for this target and layout.
    device.submit(|commands| unsafe {
        device.cmd_begin_rendering(commands, &pass.color_attachments(&color));
        device.cmd_bind_pipeline(commands, graphics, pipeline);
        device.cmd_bind_descriptor_sets(commands, graphics, layout, 0, &sets, &[]);
        device.cmd_push_constants(commands, layout, Stages::ALL, 0, &push_constants);
        device.cmd_draw(commands, 3, 1, 0, 0);
        device.cmd_end_rendering(commands);
    })?;
    target.read(device)
}

/// Like `CreateRootSignature`. The signature lives as long as the device.
fn create_root_signature(device: &Device) -> Result<RootSignatureProperties<'static>> {
    let (ferry, info) = (device.ferry()?, RootSignatureCreateInfo::default().code(PIXEL_SHADER));
    // SAFETY: the device is alive, and is idle when it is dropped.
    unsafe {
        let signature = ferry.create_root_signature(&info, None)?;
        let properties = ferry.root_signature_properties(signature);
        device.on_drop(move |_| ferry.destroy_root_signature(signature, None));
        Ok(properties)
    }
}

/// Like `CreateDescriptorHeap` and `CreateShaderResourceView`.
fn create_heaps(device: &Device) -> Result<[vk::DescriptorSet; 2]> {
    let tiles = images::upload(device, &mosaic::tiles())?;
    let light = images::upload(device, &[mosaic::light()])?;
    // SAFETY: the pool has the flags and sizes that the layer gave for these layouts.
    unsafe {
        let heaps = device.ferry()?.heap_properties()?;
        let kind =
            if heaps.mutable_descriptors != 0 { "mutable descriptors" } else { "typed arrays" };
        println!("heap:    {} textures in {kind}", tiles.len() + light.len());
        let pool = vk::DescriptorPoolCreateInfo::default().flags(heaps.pool_flags).max_sets(2);
        let pool = device.create_descriptor_pool(&pool.pool_sizes(heaps.pool_sizes()), None)?;
        device.own(pool, ash::Device::destroy_descriptor_pool);
        let layouts = [heaps.resource_set_layout, heaps.sampler_set_layout];
        let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool);
        let sets = device.allocate_descriptor_sets(&info.set_layouts(&layouts))?;

        let write = vk::WriteDescriptorSet::default()
            .dst_set(sets[0])
            .dst_binding(heaps.layout.sampled_images.binding)
            .descriptor_type(vk::DescriptorType::SAMPLED_IMAGE);
        let writes = [
            write.dst_array_element(TABLE_START).image_info(&tiles),
            write.dst_array_element(LIGHT_INDEX).image_info(&light),
        ];
        device.update_descriptor_sets(&writes, &[]);
        Ok([sets[0], sets[1]])
    }
}

/// Like the `SetGraphicsRoot` calls, with one argument for each parameter. Gives the push constants.
fn place_arguments(
    device: &Device,
    root: &RootSignatureProperties,
    arguments: &[&[u8]],
) -> Result<Vec<u8>> {
    // SAFETY: the root signature is alive.
    let (parameters, ranges) = unsafe { (root.parameters(), root.push_constant_ranges()) };
    let (mut pushed, mut spilled) =
        (vec![0; ranges[0].size as usize], vec![0; root.spill_size as usize]);
    for (parameter, argument) in parameters.iter().zip(arguments) {
        let is_spilled = parameter.data.storage == DxilRootStorage::SPILLED;
        let bytes = if is_spilled { &mut spilled } else { &mut pushed };
        bytes[parameter.data.offset as usize..][..argument.len()].copy_from_slice(argument);
    }
    if !spilled.is_empty() {
        pushed[..8].copy_from_slice(&device.buffer(&spilled, ADDRESSED)?.address.to_le_bytes());
    }
    println!("root:    {} bytes pushed, {} spilled", pushed.len(), spilled.len());
    Ok(pushed)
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
