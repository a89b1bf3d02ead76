//! What the translator is told of the pipeline around a shader.

use std::ptr;

use ash::vk::{self, DynamicState as Dynamic, GraphicsPipelineLibraryFlagsEXT as Parts};
use ash::vk::{SampleCountFlags, ShaderStageFlags};
use ferry_ext::ShaderDxilPipelineState;
use ferry_layer_tests::create::{Create, Graphics, keep, shader_object, shader_objects};
use ferry_layer_tests::mock::{self, Device};
use ferry_layer_tests::process::{isolated, take_request};
use ferry_layer_tests::shaders::*;
use ferry_translator::{PipelineState, Summary};

type Info<'a> = vk::GraphicsPipelineCreateInfo<'a>;

fn state_of(blob: &[u8]) -> PipelineState {
    take_request(blob).target.pipeline
}

fn summary(blob: &[u8]) -> Option<Summary> {
    ferry_translator::inspect(blob).ok()
}

/// The states of the vertex and the pixel shader. `spoil` may change the create info.
fn states_with(graphics: &Graphics, spoil: impl FnOnce(&Device, &mut Info)) -> [PipelineState; 2] {
    let device = Device::plain();
    let stages = device.vertex_and_pixel(VERTEX, PIXEL);
    let mut info = graphics.info(&stages);
    spoil(&device, &mut info);
    device.graphics(&[info]).unwrap();
    [VERTEX, PIXEL].map(state_of)
}

fn states(change: impl FnOnce(&mut Graphics)) -> [PipelineState; 2] {
    let mut graphics = Graphics::default();
    change(&mut graphics);
    states_with(&graphics, |_, _| {})
}

fn with_second_source(graphics: &mut Graphics) {
    graphics.blend.blend_enable = vk::TRUE;
    graphics.blend.dst_alpha_blend_factor = vk::BlendFactor::ONE_MINUS_SRC1_ALPHA;
}

#[test]
fn points_come_from_topology_polygon_mode_or_dynamic_state() {
    isolated(|| {
        let draws_points = |change: fn(&mut Graphics)| states(change)[0].draws_points;
        assert!(!draws_points(|_| {}));
        assert!(!draws_points(|it| it.topology = vk::PrimitiveTopology::LINE_LIST));
        assert!(draws_points(|it| it.topology = vk::PrimitiveTopology::POINT_LIST));
        assert!(draws_points(|it| it.rasterization.polygon_mode = vk::PolygonMode::POINT));
        assert!(draws_points(|it| it.dynamic = vec![Dynamic::PRIMITIVE_TOPOLOGY]));
        assert!(draws_points(|it| it.dynamic = vec![Dynamic::POLYGON_MODE_EXT]));
    });
}

#[test]
fn a_second_source_counts_where_blending_may_be_on() {
    isolated(|| {
        let is_dual = |change: fn(&mut Graphics)| {
            let [_, pixel] = states(|graphics| {
                with_second_source(graphics);
                change(graphics);
            });
            pixel.dual_source_blending
        };
        assert!(is_dual(|_| {}));
        assert!(!is_dual(|it| it.blend.dst_alpha_blend_factor = vk::BlendFactor::SRC_ALPHA));
        assert!(!is_dual(|it| it.blend.blend_enable = vk::FALSE));
        assert!(is_dual(
            |it| (it.blend.blend_enable, it.dynamic) = (0, vec![Dynamic::COLOR_BLEND_ENABLE_EXT])
        ));
        assert!(!is_dual(|it| it.dynamic = vec![Dynamic::COLOR_BLEND_EQUATION_EXT]));
    });
}

#[test]
fn the_sample_count_is_known_unless_it_is_dynamic() {
    isolated(|| {
        assert_eq!(states(|it| it.samples = SampleCountFlags::TYPE_4)[1].sample_count, Some(4));
        assert_eq!(
            states(|it| it.dynamic = vec![Dynamic::RASTERIZATION_SAMPLES_EXT])[1].sample_count,
            None
        );
    });
}

#[test]
fn the_rasterized_stream_comes_from_the_create_info_or_is_stated() {
    isolated(|| {
        let stream_with = |dynamic, stated| {
            let (device, mut graphics) =
                (Device::plain(), Graphics { dynamic, ..Default::default() });
            let stream = vk::PipelineRasterizationStateStreamCreateInfoEXT::default();
            graphics.rasterization =
                graphics.rasterization.push_next(keep(stream.rasterization_stream(2)));
            let mut stated = ShaderDxilPipelineState::default().rasterization_stream(stated);
            let geometry =
                device.stage(ShaderStageFlags::GEOMETRY, GEOMETRY).push_next(&mut stated);
            let stages = [device.stage(ShaderStageFlags::VERTEX, VERTEX), geometry];
            device.graphics(&[graphics.info(&stages)]);
            state_of(GEOMETRY).rasterized_stream
        };
        assert_eq!(stream_with(vec![], 0), 2);
        assert_eq!(stream_with(vec![Dynamic::RASTERIZATION_STREAM_EXT], 0), 0);
        assert_eq!(stream_with(vec![Dynamic::RASTERIZATION_STREAM_EXT], 3), 3);
    });
}

#[test]
fn stages_are_linked_in_the_order_they_run() {
    isolated(|| {
        let device = Device::plain();
        let [vertex, pixel] = device.vertex_and_pixel(VERTEX, PIXEL);
        let stages = [pixel, vertex, device.stage(ShaderStageFlags::GEOMETRY, GEOMETRY)];
        device.graphics(&[Graphics::default().info(&stages)]);
        let linked = [VERTEX, GEOMETRY, PIXEL]
            .map(state_of)
            .map(|it| (it.feeds_rasterizer, it.previous_stage));
        assert_eq!(linked, [(false, None), (true, summary(VERTEX)), (true, summary(GEOMETRY))]);

        let spirv_between = [vertex, device.stage(ShaderStageFlags::GEOMETRY, VERTEX_SPIRV), pixel];
        device.graphics(&[Graphics::default().info(&spirv_between)]);
        assert_eq!(state_of(PIXEL).previous_stage, None);
    });
}

/// Where Vulkan ignores a pointer it may be anything. Reading this one is a crash.
fn garbage<T>() -> *const T {
    ptr::dangling()
}

#[test]
fn ignored_pointers_are_not_read() {
    isolated(|| {
        let mut graphics = Graphics::default();
        graphics.rasterization.rasterizer_discard_enable = vk::TRUE;
        states_with(&graphics, |_, info| {
            (info.p_multisample_state, info.p_color_blend_state) = (garbage(), garbage())
        });

        for formats in [vec![], vec![vk::Format::UNDEFINED]] {
            let graphics = Graphics { formats, ..Default::default() };
            states_with(&graphics, |_, info| info.p_color_blend_state = garbage());
        }

        let dynamic = vec![
            Dynamic::PRIMITIVE_TOPOLOGY,
            Dynamic::POLYGON_MODE_EXT,
            Dynamic::RASTERIZER_DISCARD_ENABLE,
            Dynamic::RASTERIZATION_SAMPLES_EXT,
            Dynamic::COLOR_BLEND_EQUATION_EXT,
        ];
        states_with(&Graphics { dynamic, ..Default::default() }, |_, info| {
            (info.p_input_assembly_state, info.p_rasterization_state) = (garbage(), garbage());
            (info.p_multisample_state, info.p_color_blend_state) = (garbage(), garbage());
        });

        let device = Device::plain();
        let mesh = [
            device.stage(ShaderStageFlags::MESH_EXT, VERTEX_SPIRV),
            device.stage(ShaderStageFlags::FRAGMENT, PIXEL),
        ];
        device
            .graphics(&[Info {
                p_input_assembly_state: garbage(),
                ..Graphics::default().info(&mesh)
            }])
            .unwrap();
    });
}

#[test]
fn blending_is_read_only_if_the_subpass_has_colour() {
    isolated(|| {
        let mut graphics = Graphics { formats: Vec::new(), ..Default::default() };
        with_second_source(&mut graphics);
        let old = |device: &Device| {
            let (color, subpass) = ([Default::default()], vk::SubpassDescription::default());
            let subpasses = [subpass, subpass.color_attachments(&color)];
            unsafe {
                device.create_render_pass(
                    &vk::RenderPassCreateInfo::default().subpasses(&subpasses),
                    None,
                )
            }
        };
        let new = |device: &Device| {
            let (color, subpass) = ([Default::default()], vk::SubpassDescription2::default());
            let subpasses = [subpass, subpass.color_attachments(&color)];
            unsafe {
                device.create_render_pass2(
                    &vk::RenderPassCreateInfo2::default().subpasses(&subpasses),
                    None,
                )
            }
        };
        for create in [old, new] {
            states_with(&graphics, |device, info| {
                (info.render_pass, info.p_color_blend_state) = (create(device).unwrap(), garbage());
            });
            let [_, pixel] = states_with(&graphics, |device, info| {
                (info.render_pass, info.subpass) = (create(device).unwrap(), 1);
            });
            assert!(pixel.dual_source_blending);
        }
    });
}

#[test]
fn a_library_reads_only_the_state_of_its_parts() {
    isolated(|| {
        let device = Device::plain();
        let [vertex, pixel] = device.vertex_and_pixel(VERTEX, PIXEL).map(|stage| [stage]);
        let part = |parts| Graphics {
            parts: Some(parts),
            samples: SampleCountFlags::TYPE_2,
            ..Default::default()
        };
        let create = |info: Info| {
            device
                .graphics(&[Info {
                    p_input_assembly_state: garbage(),
                    p_color_blend_state: garbage(),
                    ..info
                }])
                .unwrap()
        };
        create(Info {
            p_multisample_state: garbage(),
            ..part(Parts::PRE_RASTERIZATION_SHADERS).info(&vertex)
        });
        assert!(state_of(VERTEX).draws_points);
        create(Info {
            p_rasterization_state: garbage(),
            ..part(Parts::FRAGMENT_SHADER).info(&pixel)
        });
        assert_eq!(state_of(PIXEL).sample_count, Some(2));

        let before = unsafe { device.ferry().counters() }.misses;
        let unused = [device.stage(ShaderStageFlags::VERTEX, SQUARES)];
        create(part(Parts::FRAGMENT_OUTPUT_INTERFACE).info(&unused));
        assert_eq!(unsafe { device.ferry().counters() }.misses, before);
    });
}

#[test]
fn overrides_beat_the_create_info() {
    isolated(|| {
        let device = Device::plain();
        let mut graphics =
            Graphics { topology: vk::PrimitiveTopology::POINT_LIST, ..Default::default() };
        graphics.samples = SampleCountFlags::TYPE_2;
        let mut overrides = ShaderDxilPipelineState::default()
            .feeds_rasterizer(false.into())
            .draws_points(false.into())
            .dual_source_blending(true.into())
            .rasterization_samples(SampleCountFlags::TYPE_8)
            .previous_stage_code(GEOMETRY);
        let [vertex, pixel] = device.vertex_and_pixel(VERTEX, PIXEL);
        device.graphics(&[graphics.info(&[vertex, pixel.push_next(&mut overrides)])]);
        let state = state_of(PIXEL);
        assert_eq!(
            [state.feeds_rasterizer, state.draws_points, state.dual_source_blending],
            [false, false, true]
        );
        assert_eq!((state.sample_count, state.previous_stage), (Some(8), summary(GEOMETRY)));
    });
}

#[test]
fn shader_objects_learn_from_their_next_stage_and_their_links() {
    isolated(|| {
        let device = Device::plain();
        let commands = ash::ext::shader_object::Device::new(&device.instance, &device);
        let vertex = shader_object(ShaderStageFlags::VERTEX, VERTEX);
        let pixel = shader_object(ShaderStageFlags::FRAGMENT, PIXEL);
        shader_objects(&commands, &[vertex.next_stage(ShaderStageFlags::GEOMETRY), pixel]).unwrap();
        assert!(!state_of(VERTEX).feeds_rasterizer);
        assert_eq!(state_of(PIXEL).previous_stage, None);

        let linked = [vertex.next_stage(ShaderStageFlags::FRAGMENT), pixel];
        shader_objects(
            &commands,
            &linked.map(|info| info.flags(vk::ShaderCreateFlagsEXT::LINK_STAGE)),
        )
        .unwrap();
        let state = state_of(VERTEX);
        assert!(state.feeds_rasterizer && state.draws_points);
        assert_eq!(state_of(PIXEL).previous_stage, summary(VERTEX));
    });
}

#[test]
fn guessing_at_dual_source_blending_costs_a_warning_where_it_matters() {
    isolated(|| {
        let features = vk::PhysicalDeviceFeatures::default().dual_src_blend(true);
        let device = Device::new(vk::DeviceCreateInfo::default().enabled_features(&features), &[]);
        let graphics =
            Graphics { dynamic: vec![Dynamic::COLOR_BLEND_EQUATION_EXT], ..Default::default() };
        let [vertex, pixel] = device.vertex_and_pixel(VERTEX, TWO_TARGETS);
        let mut stated = ShaderDxilPipelineState::default().dual_source_blending(false.into());
        device.graphics(&[graphics.info(&[vertex, pixel.push_next(&mut stated)])]).unwrap();
        device.graphics(&[graphics.info(&device.vertex_and_pixel(VERTEX, PIXEL))]).unwrap();
        assert_eq!(mock::take_messages(), [""; 0]);
        device.graphics(&[graphics.info(&[vertex, pixel])]).unwrap();
        mock::expect_message(&["Ferry-warning", "dualSourceBlending"]);
    });
}

#[test]
fn a_stage_learns_that_its_neighbour_is_spirv() {
    isolated(|| {
        let (device, graphics) = (Device::plain(), Graphics::default());
        let neighbours = |vertex, pixel, dxil| {
            device.graphics(&[graphics.info(&device.vertex_and_pixel(vertex, pixel))]).unwrap();
            let state = state_of(dxil);
            [state.follows_spirv, state.precedes_spirv]
        };
        assert_eq!(neighbours(VERTEX, PIXEL_SPIRV, VERTEX), [false, true]);
        assert_eq!(neighbours(VERTEX_SPIRV, PIXEL, PIXEL), [true, false]);
    });
}
