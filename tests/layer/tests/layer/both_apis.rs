//! HLSL that was written for Vulkan too, in the layouts and beside the stages of a Vulkan program.

use ash::vk::{self, DescriptorType as Type, ShaderStageFlags as Stages};
use ferry_harness::gpu::Device;
use ferry_layer_tests::create::*;
use ferry_layer_tests::process::isolated;
use ferry_layer_tests::shaders::{PIXEL, VERTEX, both::*};

use crate::bindings_file::use_file;
use crate::lavapipe::{COLOR, draw, draw_by, dynamic_rendering, on_device};

const FRAGMENT: Stages = Stages::FRAGMENT;
const RULES: &str = r#"
[[rule]]
name = "pushed"
constants = 12

[[rule]]
name = "green"
constant_id = 7
default = 0.5

[[rule]]
name = "fifths"
constant_id = 8
default = 1
"#;

fn with_file(text: &str, test: impl FnOnce(&Device)) {
    use_file(text);
    let features =
        vk::PhysicalDeviceFeatures::default().tessellation_shader(true).large_points(true);
    on_device(&[], dynamic_rendering().features(features), test);
}

/// One binding of set 0 and one range of push constants, each for the pixel shader, if given.
fn layout(
    device: &Device,
    descriptor: Option<Type>,
    pushed: Option<(u32, u32)>,
) -> (vk::PipelineLayout, vk::DescriptorSetLayout) {
    let binding =
        vk::DescriptorSetLayoutBinding::default().descriptor_count(1).stage_flags(FRAGMENT);
    let binding = descriptor.map(|it| binding.descriptor_type(it));
    let range =
        pushed.map(|(offset, size)| vk::PushConstantRange { stage_flags: FRAGMENT, offset, size });
    let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(binding.as_slice());
    let set = unsafe { device.create_descriptor_set_layout(&info, None) }.unwrap();
    let sets = [device.own(set, ash::Device::destroy_descriptor_set_layout)];
    let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets);
    let layout = unsafe {
        device.create_pipeline_layout(&info.push_constant_ranges(range.as_slice()), None)
    };
    (device.own(layout.unwrap(), ash::Device::destroy_pipeline_layout), set)
}

fn stages(device: &Device, blobs: &[&[u8]]) -> Vec<vk::PipelineShaderStageCreateInfo<'static>> {
    let flags = match blobs.len() {
        2 => vec![Stages::VERTEX, FRAGMENT],
        _ => vec![
            Stages::VERTEX,
            Stages::TESSELLATION_CONTROL,
            Stages::TESSELLATION_EVALUATION,
            FRAGMENT,
        ],
    };
    let stages: Vec<_> =
        flags.into_iter().zip(blobs).map(|(flag, blob)| device.stage(flag, blob)).collect();
    stages.iter().for_each(|it| _ = device.own(it.module, ash::Device::destroy_shader_module));
    stages
}

fn create(device: &Device, info: vk::GraphicsPipelineCreateInfo) -> Option<vk::Pipeline> {
    let made = device.graphics(&[info]);
    made.result.result().ok().map(|()| device.own(made.handles[0], ash::Device::destroy_pipeline))
}

/// Ferry's one message must hold these. Khronos' validation may have its own about the same fault.
#[track_caller]
fn expect_message(device: &Device, is_error: bool, parts: &[&str]) {
    let messages = device.instance.take_messages();
    let own: Vec<_> = messages
        .iter()
        .filter(|it| it.text.contains("shader ") && !it.text.contains("VUID"))
        .collect();
    let is_expected = |text: &str| parts.iter().all(|part| text.contains(part));
    assert!(
        matches!(own[..], [it] if it.is_error == is_error && is_expected(&it.text)),
        "{messages:?}"
    );
}

fn push(
    device: &Device,
    commands: vk::CommandBuffer,
    layout: vk::PipelineLayout,
    offset: u32,
    words: &[u32],
) {
    let bytes: Vec<_> = words.iter().flat_map(|word| word.to_ne_bytes()).collect();
    unsafe { device.cmd_push_constants(commands, layout, FRAGMENT, offset, &bytes) };
}

#[test]
fn dxil_is_linked_to_spirv_by_semantic_or_by_order() {
    isolated(|| {
        with_file("", |device| {
            let pipelines: [&[&[u8]]; 8] = [
                &[VS, PS],
                &[VS, PS_SPIRV],
                &[VS_SPIRV, PS],
                &[VS, REVERSED_SPIRV],
                &[VS, RENAMED_SPIRV],
                &[VS, HS_SPIRV, DS, PS],
                &[VS, HS, DS_SPIRV, PS],
                &[VS_SPIRV, HS, DS, PS_SPIRV],
            ];
            for (number, blobs) in pipelines.into_iter().enumerate() {
                let (stages, mut graphics) = (stages(device, blobs), Graphics::default());
                if blobs.len() > 2 {
                    graphics.topology = vk::PrimitiveTopology::PATCH_LIST;
                }
                let patches =
                    vk::PipelineTessellationStateCreateInfo::default().patch_control_points(3);
                let info = graphics.info(&stages).tessellation_state(&patches);
                let pipeline = create(device, info.layout(layout(device, None, None).0)).unwrap();
                assert_eq!(draw(device, pipeline), COLOR, "pipeline {number}");
            }
            let (stages, graphics) = (stages(device, &[VS, UNCLEAR_SPIRV]), Graphics::default());
            create(device, graphics.info(&stages).layout(layout(device, None, None).0));
            expect_message(
                device,
                false,
                &["FRAGMENT stage is SPIR-V", "the input Z0", "output-locations"],
            );
        });
    });
}

#[test]
fn global_variables_go_to_push_constants_and_specialization_constants() {
    isolated(|| {
        with_file(RULES, |device| {
            let (layout, _) = layout(device, None, Some((12, 52)));
            let entries = [vk::SpecializationMapEntry { constant_id: 7, offset: 0, size: 4 }];
            let green = 0.4_f32.to_ne_bytes();
            let constants = vk::SpecializationInfo::default().map_entries(&entries).data(&green);
            let mut stages = stages(device, &[VERTEX, ATTRIBUTES]);
            stages[1] = stages[1].specialization_info(&constants);
            let pipeline =
                create(device, Graphics::default().info(&stages).layout(layout)).unwrap();
            let mut pushed = [1.0_f32.to_bits(); 13];
            (pushed[2 * 4 + 2], pushed[12]) = (0.6_f32.to_bits(), 2);
            let pixel = draw_by(device, pipeline, |commands| {
                push(device, commands, layout, 12, &pushed);
                unsafe { device.cmd_draw(commands, 3, 1, 0, 0) };
            });
            assert_eq!(pixel, COLOR);
        });
    });
}

#[test]
fn a_message_says_how_to_place_constants() {
    isolated(|| {
        let says = |file: &str, pixel, descriptor, pushed, is_error: bool, parts: &[&str]| {
            with_file(file, |device| {
                let (stages, graphics) = (stages(device, &[VERTEX, pixel]), Graphics::default());
                let info = graphics.info(&stages).layout(layout(device, descriptor, pushed).0);
                let made = create(device, info);
                assert!(made.is_none() || !is_error);
                expect_message(device, is_error, parts);
            });
        };
        let (range, how) =
            (Some((12, 52)), ["$Globals", "green, fifths, unused, pushed", "constants = 12"]);
        says("", ATTRIBUTES, None, range, true, &how);
        says("", ATTRIBUTES, Some(Type::UNIFORM_BUFFER), range, false, &how);
        says(&RULES.replace("= 12", "= 0"), ATTRIBUTES, None, range, false, &["0..52", "12..64"]);
        says(
            &RULES.replace("fifths", "other"),
            ATTRIBUTES,
            None,
            range,
            true,
            &["\"fifths\" has no rule"],
        );
        says(
            &RULES.replace("t = 1", "t = 1.5"),
            ATTRIBUTES,
            None,
            range,
            true,
            &["cannot hold the default 1.5"],
        );
        let (shifts, combined) = ("shifts = { t = 0, s = 0 }", Some(Type::COMBINED_IMAGE_SAMPLER));
        says(shifts, SAMPLED, combined, range, true, &["name = \"Tint\" and constants = 12"]);
    });
}

#[test]
fn a_texture_and_a_sampler_at_one_binding_are_a_combined_image_sampler() {
    isolated(|| {
        let file = "shifts = { t = 0, s = 0 }\n[[rule]]\nname = 'Tint'\nconstants = 0";
        with_file(file, |device| unsafe {
            let ty = Type::COMBINED_IMAGE_SAMPLER;
            let (layout, set_layout) = layout(device, Some(ty), Some((0, 16)));
            let (image, view, whole) = crate::lavapipe::one_pixel_image(device);
            let (general, texel) =
                (vk::ImageLayout::GENERAL, vk::ClearColorValue { float32: [0.6, 0.8, 0.2, 1.0] });
            device
                .submit(|it| device.cmd_clear_color_image(it, image, general, &texel, &[whole]))
                .unwrap();
            let sampler = device.create_sampler(&Default::default(), None).unwrap();
            let sampler = device.own(sampler, ash::Device::destroy_sampler);
            let sizes = [vk::DescriptorPoolSize { ty, descriptor_count: 1 }];
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            let pool = device.create_descriptor_pool(&info, None).unwrap();
            let info = vk::DescriptorSetAllocateInfo::default()
                .descriptor_pool(device.own(pool, ash::Device::destroy_descriptor_pool));
            let sets = device.allocate_descriptor_sets(&info.set_layouts(&[set_layout])).unwrap();
            let images =
                [vk::DescriptorImageInfo { sampler, image_view: view, image_layout: general }];
            let write = vk::WriteDescriptorSet::default().dst_set(sets[0]).descriptor_type(ty);
            device.update_descriptor_sets(&[write.image_info(&images)], &[]);

            let stages = stages(device, &[VERTEX, SAMPLED]);
            let pipeline =
                create(device, Graphics::default().info(&stages).layout(layout)).unwrap();
            let pixel = draw_by(device, pipeline, |commands| {
                let point = vk::PipelineBindPoint::GRAPHICS;
                device.cmd_bind_descriptor_sets(commands, point, layout, 0, &sets, &[]);
                push(device, commands, layout, 0, &[1.0, 0.5, 1.0, 1.0].map(f32::to_bits));
                device.cmd_draw(commands, 3, 1, 0, 0);
            });
            assert_eq!(pixel, COLOR);
        });
    });
}

#[test]
fn reflection_gives_both_halves_the_combined_descriptor() {
    use ferry_translator::{DescriptorType::*, Options, parse, reflect};
    let mut options = Options::default();
    (options.shifts.t, options.shifts.s) = (0, 0);
    let module = parse(SAMPLED).unwrap();
    let reflection = reflect(&[&module], "main", &options, &Default::default()).unwrap();
    let of_resources = reflection.resources.iter().map(|it| it.descriptor.unwrap().descriptor_type);
    assert!(of_resources.eq([CombinedImageSampler, UniformBuffer, CombinedImageSampler]));
    let of_layout = reflection.descriptors.iter().map(|it| (it.slot.binding, it.descriptor_type));
    assert!(of_layout.eq([(0, CombinedImageSampler), (1, UniformBuffer)]));
    options.shifts.s = 1;
    let error = reflect(&[&module], "main", &options, &Default::default()).unwrap_err();
    assert!(error.to_string().contains("both map to set 0, binding 1"), "{error}");
}

#[test]
fn psize_is_the_size_of_a_point_on_request() {
    isolated(|| {
        for (file, expected) in [("options.point-size = true", COLOR), ("", [0; 4])] {
            with_file(file, |device| {
                let stages = stages(device, &[POINTS, PIXEL]);
                let graphics =
                    Graphics { topology: vk::PrimitiveTopology::POINT_LIST, ..Default::default() };
                let (viewports, scissors) =
                    ([vk::Viewport::default().width(3.0).height(1.0)], [ONE_PIXEL]);
                let viewport = vk::PipelineViewportStateCreateInfo::default()
                    .viewports(&viewports)
                    .scissors(&scissors);
                let info = graphics.info(&stages).viewport_state(&viewport);
                let pipeline = create(device, info.layout(layout(device, None, None).0)).unwrap();
                assert_eq!(draw(device, pipeline), expected);
                if file.is_empty() {
                    expect_message(device, false, &["PSIZE", "point-size"]);
                }
            });
        }
    });
}

#[test]
fn a_vertex_layout_moves_the_attributes_of_the_shader_that_it_fits() {
    isolated(|| {
        let other = "[[vertex_layout]]\nPOSITION = 5\nCOLOR = 6\nNORMAL = 7\n";
        for file in [other, &format!("{other}[[vertex_layout]]\nPOSITION = 0\nCOLOR0 = 2")] {
            with_file(file, |device| {
                let format = vk::Format::R32G32B32A32_SFLOAT;
                let attributes = [(0, 0), (2, 16)].map(|(location, offset)| {
                    vk::VertexInputAttributeDescription { location, binding: 0, format, offset }
                });
                let buffers = [vk::VertexInputBindingDescription::default().stride(32)];
                let input = vk::PipelineVertexInputStateCreateInfo::default()
                    .vertex_binding_descriptions(&buffers)
                    .vertex_attribute_descriptions(&attributes);
                let (stages, graphics) = (stages(device, &[GAPS, PIXEL]), Graphics::default());
                let info = graphics.info(&stages).vertex_input_state(&input);
                let pipeline = create(device, info.layout(layout(device, None, None).0));
                if file == other {
                    return expect_message(device, false, &["location 1", "vertex_layout"]);
                }
                let corners = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]];
                let floats = corners.map(|[x, y]| [x, y, 0.0, 1.0, 0.2, 0.4, 0.6, 1.0_f32]);
                let bytes: Vec<_> =
                    floats.as_flattened().iter().flat_map(|it| it.to_ne_bytes()).collect();
                let buffer = device.buffer(&bytes, vk::BufferUsageFlags::VERTEX_BUFFER).unwrap();
                let pixel = draw_by(device, pipeline.unwrap(), |commands| unsafe {
                    device.cmd_bind_vertex_buffers(commands, 0, &[buffer.raw], &[0]);
                    device.cmd_draw(commands, 3, 1, 0, 0);
                });
                assert_eq!(pixel, COLOR);
            });
        }
    });
}
