//! Through the real loader to a real driver, with Khronos' validation below Ferry.

use std::ffi::CStr;

use ash::vk::{self, GraphicsPipelineLibraryFlagsEXT as Parts, ShaderStageFlags};
use ferry_harness::gpu::{Device, Instance, Setup};
use ferry_layer_tests::create::*;
use ferry_layer_tests::process::{isolated, pinned_tools};
use ferry_layer_tests::shaders::*;

const COMPUTE: ShaderStageFlags = ShaderStageFlags::COMPUTE;
/// `id * id + 7`
const RESULTS: [u32; 4] = [7, 8, 11, 16];
/// The vertex shader's 0.2, 0.4 and 0.6 of 255, which the pixel shader reverses.
pub const COLOR: [u8; 4] = [153, 102, 51, 255];

/// Runs a test on a device with the extension. No message may be left when the device is gone.
pub fn on_device(
    extensions: &[&CStr],
    mut features: vk::PhysicalDeviceFeatures2,
    test: impl FnOnce(&Device),
) {
    let instance = Instance::new(&Setup::from_env().unwrap()).unwrap();
    test(
        &Device::new(&instance, &[extensions, &[ferry_ext::NAME]].concat(), &mut features).unwrap(),
    );
    assert_eq!(instance.take_messages(), []);
}

fn with<T: vk::ExtendsPhysicalDeviceFeatures2 + 'static>(
    features: T,
) -> vk::PhysicalDeviceFeatures2<'static> {
    vk::PhysicalDeviceFeatures2::default().push_next(keep(features))
}

fn destroy_modules(device: &Device, stages: &[vk::PipelineShaderStageCreateInfo]) {
    stages.iter().for_each(|stage| unsafe { device.destroy_shader_module(stage.module, None) });
}

/// The layouts of a shader that writes to `u0`.
struct Layouts {
    sets: [vk::DescriptorSetLayout; 1],
    pipeline: vk::PipelineLayout,
}

impl Layouts {
    const STORAGE: vk::DescriptorType = vk::DescriptorType::STORAGE_BUFFER;

    fn new(device: &Device) -> Self {
        let binding = vk::DescriptorSetLayoutBinding::default().binding(2000).stage_flags(COMPUTE);
        let bindings = [binding.descriptor_type(Self::STORAGE).descriptor_count(1)];
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        let set = unsafe { device.create_descriptor_set_layout(&info, None) }.unwrap();
        let sets = [device.own(set, ash::Device::destroy_descriptor_set_layout)];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets);
        let pipeline = unsafe { device.create_pipeline_layout(&info, None) }.unwrap();
        Self { sets, pipeline: device.own(pipeline, ash::Device::destroy_pipeline_layout) }
    }

    /// Runs one group of the shader that `bind` binds, on a buffer of four words.
    fn dispatch(&self, device: &Device, bind: impl FnOnce(vk::CommandBuffer)) -> Vec<u32> {
        let buffer = device.buffer(&[0; 16], vk::BufferUsageFlags::STORAGE_BUFFER).unwrap();
        let (sizes, whole) = (
            [vk::DescriptorPoolSize { ty: Self::STORAGE, descriptor_count: 1 }],
            [buffer.descriptor()],
        );
        unsafe {
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            let pool = device.create_descriptor_pool(&info, None).unwrap();
            device.own(pool, ash::Device::destroy_descriptor_pool);
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool);
            let sets = device.allocate_descriptor_sets(&info.set_layouts(&self.sets)).unwrap();
            let write = vk::WriteDescriptorSet::default().dst_set(sets[0]).dst_binding(2000);
            device.update_descriptor_sets(
                &[write.descriptor_type(Self::STORAGE).buffer_info(&whole)],
                &[],
            );
            let record = |commands| {
                bind(commands);
                device.cmd_bind_descriptor_sets(
                    commands,
                    vk::PipelineBindPoint::COMPUTE,
                    self.pipeline,
                    0,
                    &sets,
                    &[],
                );
                device.cmd_dispatch(commands, 1, 1, 1);
            };
            device.submit(record).unwrap();
        }
        ferry_ext::code_words(&buffer.read())
    }
}

/// Runs a compute stage, whose module is destroyed as soon as the pipeline exists.
fn run(device: &Device, stage: vk::PipelineShaderStageCreateInfo) -> Vec<u32> {
    let layouts = Layouts::new(device);
    let pipeline = device.computes(&[compute(stage).layout(layouts.pipeline)]).unwrap();
    device.own(pipeline, ash::Device::destroy_pipeline);
    destroy_modules(device, &[stage]);
    layouts.dispatch(device, |commands| unsafe {
        device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, pipeline);
    })
}

fn create_graphics(device: &Device, info: vk::GraphicsPipelineCreateInfo) -> vk::Pipeline {
    let pipeline = device.graphics(&[info.layout(Layouts::new(device).pipeline)]).unwrap();
    device.own(pipeline, ash::Device::destroy_pipeline)
}

/// Draws one triangle into one pixel.
pub fn draw(device: &Device, pipeline: vk::Pipeline) -> Vec<u8> {
    draw_by(device, pipeline, |commands| unsafe { device.cmd_draw(commands, 3, 1, 0, 0) })
}

/// It is in the general layout.
pub fn one_pixel_image(device: &Device) -> (vk::Image, vk::ImageView, vk::ImageSubresourceRange) {
    use vk::ImageUsageFlags as Usage;
    let (color, general) = (vk::ImageAspectFlags::COLOR, vk::ImageLayout::GENERAL);
    let whole =
        vk::ImageSubresourceRange::default().aspect_mask(color).level_count(1).layer_count(1);
    let info = vk::ImageCreateInfo::default()
        .image_type(vk::ImageType::TYPE_2D)
        .format(TARGET_FORMAT)
        .extent(ONE_PIXEL.extent.into())
        .mip_levels(1)
        .array_layers(1)
        .samples(vk::SampleCountFlags::TYPE_1)
        .usage(
            Usage::COLOR_ATTACHMENT | Usage::SAMPLED | Usage::TRANSFER_SRC | Usage::TRANSFER_DST,
        );
    unsafe {
        let image =
            device.own(device.create_image(&info, None).unwrap(), ash::Device::destroy_image);
        let memory =
            device.allocate(device.get_image_memory_requirements(image), Default::default());
        device.bind_image_memory(image, memory.unwrap(), 0).unwrap();
        let info =
            vk::ImageViewCreateInfo::default().image(image).view_type(vk::ImageViewType::TYPE_2D);
        let view =
            device.create_image_view(&info.format(TARGET_FORMAT).subresource_range(whole), None);
        let view = device.own(view.unwrap(), ash::Device::destroy_image_view);

        let all = vk::PipelineStageFlags::ALL_COMMANDS;
        let barrier = vk::ImageMemoryBarrier::default().image(image).subresource_range(whole);
        let barriers = [barrier.new_layout(general)];
        device
            .submit(|it| {
                device.cmd_pipeline_barrier(it, all, all, Default::default(), &[], &[], &barriers)
            })
            .unwrap();
        (image, view, whole)
    }
}

pub fn draw_by(
    device: &Device,
    pipeline: vk::Pipeline,
    draw: impl FnOnce(vk::CommandBuffer),
) -> Vec<u8> {
    let (color, general) = (vk::ImageAspectFlags::COLOR, vk::ImageLayout::GENERAL);
    let (image, view, _) = one_pixel_image(device);
    let pixel = device.buffer(&[0; 4], vk::BufferUsageFlags::TRANSFER_DST).unwrap();
    unsafe {
        let target = vk::RenderingAttachmentInfo::default().image_view(view).image_layout(general);
        let targets = [target.load_op(vk::AttachmentLoadOp::CLEAR)];
        let rendering = vk::RenderingInfo::default().render_area(ONE_PIXEL).layer_count(1);
        let record = |commands| {
            device.cmd_begin_rendering(commands, &rendering.color_attachments(&targets));
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
            draw(commands);
            device.cmd_end_rendering(commands);
        };
        device.submit(record).unwrap();
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(color).layer_count(1);
        let copy = [vk::BufferImageCopy::default()
            .image_subresource(layers)
            .image_extent(ONE_PIXEL.extent.into())];
        device
            .submit(|it| device.cmd_copy_image_to_buffer(it, image, general, pixel.raw, &copy))
            .unwrap();
    }
    pixel.read()
}

pub fn dynamic_rendering() -> vk::PhysicalDeviceFeatures2<'static> {
    with(vk::PhysicalDeviceDynamicRenderingFeatures::default().dynamic_rendering(true))
}

#[test]
fn dxil_runs_however_the_application_gives_its_features() {
    isolated(|| {
        let by_version = with(vk::PhysicalDeviceVulkan11Features::default())
            .push_next(keep(vk::PhysicalDeviceVulkan12Features::default()))
            .push_next(keep(vk::PhysicalDeviceVulkan13Features::default()));
        let by_topic = with(vk::PhysicalDeviceDescriptorIndexingFeatures::default())
            .push_next(keep(vk::PhysicalDeviceTimelineSemaphoreFeatures::default()))
            .push_next(keep(vk::PhysicalDeviceMultiviewFeatures::default()));
        for features in [Default::default(), by_version, by_topic] {
            on_device(&[], features, |device| {
                assert_eq!(run(device, device.compute_stage(SQUARES)), RESULTS)
            });
        }
    });
}

#[test]
fn dxbc_runs_under_any_name() {
    isolated(|| {
        on_device(&[], Default::default(), |device| {
            for name in [c"main", c"Squares"] {
                assert_eq!(run(device, device.compute_stage(SQUARES_DXBC).name(name)), RESULTS);
            }
        });
    });
}

#[test]
fn inline_dxil_runs() {
    let Some(_) = pinned_tools() else { return };
    isolated(|| {
        let features =
            with(vk::PhysicalDeviceMaintenance5FeaturesKHR::default().maintenance5(true));
        on_device(&[c"VK_KHR_maintenance5"], features, |device| {
            assert_eq!(run(device, bare_stage(COMPUTE).push_next(&mut code(SQUARES))), RESULTS);
        });
    });
}

#[test]
fn a_module_takes_a_name_and_private_data() {
    isolated(|| {
        let features = with(vk::PhysicalDevicePrivateDataFeatures::default().private_data(true));
        on_device(&[], features, |device| unsafe {
            let stages = [(); 2].map(|()| device.compute_stage(SQUARES));
            let slot = device.create_private_data_slot(&Default::default(), None).unwrap();
            device.own(slot, ash::Device::destroy_private_data_slot);
            let debug = ash::ext::debug_utils::Device::new(device.instance, device);
            for (stage, data) in stages.iter().zip([11, 22]) {
                let name = vk::DebugUtilsObjectNameInfoEXT::default().object_handle(stage.module);
                debug.set_debug_utils_object_name(&name.object_name(c"squares")).unwrap();
                device.set_private_data(stage.module, slot, data).unwrap();
            }
            assert_eq!(stages.map(|stage| device.get_private_data(stage.module, slot)), [11, 22]);
            assert_eq!(stages.map(|stage| run(device, stage)), [RESULTS; 2]);
        });
    });
}

#[test]
fn an_error_reaches_the_applications_messenger_once() {
    isolated(|| {
        on_device(&[], Default::default(), |device| {
            assert!(device.try_module(&code(&SQUARES[..99])).is_err());
            let messages = device.instance.take_messages();
            assert!(
                matches!(&messages[..], [it] if it.is_error && it.text.contains("truncated")),
                "{messages:?}"
            );
            assert_eq!(run(device, device.compute_stage(SQUARES)), RESULTS);
        });
    });
}

#[test]
fn a_shader_object_runs() {
    let Some(_) = pinned_tools() else { return };
    isolated(|| {
        let objects = vk::PhysicalDeviceShaderObjectFeaturesEXT::default().shader_object(true);
        on_device(&[c"VK_EXT_shader_object"], with(objects), |device| {
            let commands = ash::ext::shader_object::Device::new(device.instance, device);
            let layouts = Layouts::new(device);
            let linked = [
                shader_object(ShaderStageFlags::VERTEX, VERTEX)
                    .next_stage(ShaderStageFlags::FRAGMENT),
                shader_object(ShaderStageFlags::FRAGMENT, PIXEL),
            ];
            let [vertex, pixel] =
                linked.map(|info| info.flags(vk::ShaderCreateFlagsEXT::LINK_STAGE));
            let squares = shader_object(COMPUTE, SQUARES).set_layouts(&layouts.sets);
            let made = shader_objects(&commands, &[squares, vertex, pixel]);
            let bind = |it| unsafe { commands.cmd_bind_shaders(it, &[COMPUTE], &[made.unwrap()]) };
            assert_eq!(layouts.dispatch(device, bind), RESULTS);
            made.handles
                .iter()
                .for_each(|&shader| unsafe { commands.destroy_shader(shader, None) });
            let messages = device.instance.take_messages();
            assert!(
                matches!(&messages[..], [it] if it.text.contains("out-of-bounds")),
                "{messages:?}"
            );
        });
    });
}

#[test]
fn dxil_and_spirv_stages_mix() {
    isolated(|| {
        on_device(&[], dynamic_rendering(), |device| {
            for (vertex, pixel) in [(VERTEX, PIXEL), (VERTEX_SPIRV, PIXEL), (VERTEX, PIXEL_SPIRV)] {
                let stages = device.vertex_and_pixel(vertex, pixel);
                let pipeline = create_graphics(device, Graphics::default().info(&stages));
                destroy_modules(device, &stages);
                assert_eq!(draw(device, pipeline), COLOR);
            }
        });
    });
}

#[test]
fn libraries_of_dxil_link_and_draw() {
    let Some(_) = pinned_tools() else { return };
    isolated(|| {
        let libraries = vk::PhysicalDeviceGraphicsPipelineLibraryFeaturesEXT::default();
        let features =
            dynamic_rendering().push_next(keep(libraries.graphics_pipeline_library(true)));
        on_device(
            &[c"VK_KHR_pipeline_library", c"VK_EXT_graphics_pipeline_library"],
            features,
            |device| {
                let vertex = device.stage(ShaderStageFlags::VERTEX, VERTEX);
                let pixel = bare_stage(ShaderStageFlags::FRAGMENT).push_next(keep(code(PIXEL)));
                let parts: [(_, &[_]); 4] = [
                    (Parts::VERTEX_INPUT_INTERFACE, &[]),
                    (Parts::PRE_RASTERIZATION_SHADERS, &[vertex]),
                    (Parts::FRAGMENT_SHADER, &[pixel]),
                    (Parts::FRAGMENT_OUTPUT_INTERFACE, &[]),
                ];
                let libraries = parts.map(|(part, stages)| {
                    create_graphics(
                        device,
                        Graphics { parts: Some(part), ..Default::default() }.info(stages),
                    )
                });
                destroy_modules(device, &[vertex]);
                let mut links = vk::PipelineLibraryCreateInfoKHR::default().libraries(&libraries);
                let linked = create_graphics(
                    device,
                    vk::GraphicsPipelineCreateInfo::default().push_next(&mut links),
                );
                assert_eq!(draw(device, linked), COLOR);
            },
        );
    });
}

#[test]
fn a_pixel_shader_finds_a_mesh_shaders_outputs_by_semantic() {
    let Some(_) = pinned_tools() else { return };
    isolated(|| {
        let mesh = vk::PhysicalDeviceMeshShaderFeaturesEXT::default().mesh_shader(true);
        on_device(&[c"VK_EXT_mesh_shader"], dynamic_rendering().push_next(keep(mesh)), |device| {
            let stages = [
                device.stage(ShaderStageFlags::FRAGMENT, MESH_PIXEL),
                device.stage(ShaderStageFlags::MESH_EXT, MESH),
            ];
            let pipeline = create_graphics(device, Graphics::default().info(&stages));
            destroy_modules(device, &stages);
            let commands = ash::ext::mesh_shader::Device::new(device.instance, device);
            let draw = |it| unsafe { commands.cmd_draw_mesh_tasks(it, 1, 1, 1) };
            assert_eq!(draw_by(device, pipeline, draw), COLOR);
        });
    });
}

#[test]
fn instances_come_and_go_while_others_work() {
    isolated(|| {
        let run_once = || {
            on_device(&[], Default::default(), |device| {
                assert_eq!(run(device, device.compute_stage(SQUARES)), RESULTS)
            })
        };
        // The loader closes the library after each of these.
        (0..3).for_each(|_| run_once());
        on_device(&[], Default::default(), |device| {
            let stage = device.compute_stage(SQUARES);
            run_once();
            let sibling = Device::new(device.instance, &[], &mut Default::default()).unwrap();
            assert!(ferry_ext::Device::new(device.instance, &sibling).is_none());
            drop(sibling);
            assert_eq!(run(device, stage), RESULTS);
        });
    });
}
