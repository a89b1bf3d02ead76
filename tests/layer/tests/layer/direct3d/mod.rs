//! The commands that are shaped like Direct3D's. One program runs on lavapipe in each form that
//! the layer can choose, and never asks which that is.

mod mistakes;

use std::ffi::CStr;

use ash::vk::{self, BufferUsageFlags as Usage, DescriptorType as Type, Handle};
use ash::vk::{PipelineBindPoint as Point, ShaderStageFlags as Stage};
use ferry_ext::{DeviceDxilHeapCreateFlags as Flags, DxilHeapLayoutFlags as Choices, *};
use ferry_harness::gpu::{Buffer, Device, Instance, Setup};
use ferry_layer_tests::bindings::{RAY_TRACING, device_info, rays, with_ray_tracing};
use ferry_layer_tests::create::{
    Create, Graphics, ONE_PIXEL, compute, keep, shader_object, shader_objects,
};
use ferry_layer_tests::process::{isolated, pinned_tools};
use ferry_layer_tests::shaders::*;
use ferry_translator::{ResourceClass, RootParameterDesc, RootSignatureDesc};

const HEAP_SIZE: u32 = 32;
const RESOURCES: DescriptorHeapType = DescriptorHeapType::RESOURCES;
const SAMPLERS: DescriptorHeapType = DescriptorHeapType::SAMPLERS;
const VISIBLE: DescriptorHeapCreateFlags = DescriptorHeapCreateFlags::SHADER_VISIBLE;
const CPU_ONLY: DescriptorHeapCreateFlags = DescriptorHeapCreateFlags::empty();

struct Program<'a> {
    device: &'a Device<'a>,
    d3d: Direct3dDevice,
}

fn run_on(extensions: &[&CStr], info: vk::DeviceCreateInfo, test: impl FnOnce(&Program)) {
    let instance = Instance::new(&Setup::from_env().unwrap()).unwrap();
    let device = Device::with_info(&instance, &[extensions, &[NAME]].concat(), info).unwrap();
    test(&Program { d3d: Direct3dDevice::new(&instance, &device).unwrap(), device: &device });
    drop(device);
    assert_eq!(instance.take_messages(), []);
}

fn run(flags: Flags, limits: DeviceDxilLimits<'static>, test: impl FnOnce(&Program)) {
    let heaps = DeviceDxilHeapCreateInfo::default().flags(flags).buffer_view_alignment(4);
    let heaps = heaps.resource_descriptor_count(HEAP_SIZE).sampler_descriptor_count(4);
    let info = with_ray_tracing(device_info(heaps, limits))
        .push_next(keep(vk::PhysicalDeviceRayQueryFeaturesKHR::default().ray_query(true)))
        .push_next(keep(vk::PhysicalDeviceShaderObjectFeaturesEXT::default().shader_object(true)))
        .push_next(keep(vk::PhysicalDeviceVulkan13Features::default().dynamic_rendering(true)));
    let more = [c"VK_KHR_ray_query", c"VK_EXT_shader_object"];
    run_on(&[&RAY_TRACING[..], &more].concat(), info, test);
}

impl<'a> Program<'a> {
    fn try_heap(
        &self,
        kind: DescriptorHeapType,
        count: u32,
        flags: DescriptorHeapCreateFlags,
    ) -> Result<DescriptorHeap, vk::Result> {
        let info = DescriptorHeapCreateInfo::default().heap_type(kind).descriptor_count(count);
        let heap = unsafe { self.d3d.create_descriptor_heap(&info.flags(flags), None) }?;
        let d3d = self.d3d.clone();
        self.device.on_drop(move |_| unsafe { d3d.destroy_descriptor_heap(heap, None) });
        Ok(heap)
    }

    fn heap(
        &self,
        kind: DescriptorHeapType,
        count: u32,
        flags: DescriptorHeapCreateFlags,
    ) -> DescriptorHeap {
        self.try_heap(kind, count, flags).unwrap()
    }

    fn signature(&self, code: &[u8]) -> (RootSignature, RootSignatureProperties<'static>) {
        let (ferry, info) =
            (self.device.ferry().unwrap(), RootSignatureCreateInfo::default().code(code));
        let made = unsafe { ferry.create_root_signature(&info, None) }.unwrap();
        let properties = unsafe { ferry.root_signature_properties(made) };
        self.device.on_drop(move |_| unsafe { ferry.destroy_root_signature(made, None) });
        (made, properties)
    }

    /// That of `log.hlsli`.
    fn log_signature(&self) -> (RootSignature, RootSignatureProperties<'static>) {
        let (mut description, register, space, visibility) =
            (RootSignatureDesc::default(), 0, 0, 0);
        description.parameters = vec![
            RootParameterDesc::Descriptor {
                class: ResourceClass::Uav,
                register,
                space,
                visibility,
            },
            RootParameterDesc::Constants { register, space, words: 2, visibility },
        ];
        self.signature(&description.serialize())
    }

    fn stage(&self, flag: Stage, blob: &[u8]) -> vk::PipelineShaderStageCreateInfo<'static> {
        let stage = self.device.stage(flag, blob);
        self.device.own(stage.module, ash::Device::destroy_shader_module);
        stage
    }

    fn compute(&self, blob: &[u8], layout: vk::PipelineLayout) -> vk::Pipeline {
        self.device
            .compute_pipeline(compute(self.stage(Stage::COMPUTE, blob)).layout(layout))
            .unwrap()
    }

    fn buffer(&self, words: &[u32]) -> Buffer<'a> {
        let usage = Usage::STORAGE_BUFFER
            | Usage::UNIFORM_BUFFER
            | Usage::SHADER_DEVICE_ADDRESS
            | Usage::UNIFORM_TEXEL_BUFFER
            | Usage::STORAGE_TEXEL_BUFFER
            | Usage::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR
            | Usage::SHADER_BINDING_TABLE_KHR;
        let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        self.device.buffer(&bytes, usage).unwrap()
    }

    fn image(&self, format: vk::Format, width: u32) -> vk::ImageView {
        let info = vk::ImageCreateInfo::default().image_type(vk::ImageType::TYPE_2D).format(format);
        let info =
            info.extent(vk::Extent3D { width, height: 1, depth: 1 }).mip_levels(1).array_layers(1);
        let usage = vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::STORAGE;
        let (info, color) =
            (info.samples(vk::SampleCountFlags::TYPE_1).usage(usage), vk::ImageAspectFlags::COLOR);
        let image = self.device.image(&info, color).unwrap();
        self.device.image_view(image, vk::ImageViewType::TYPE_2D, format, color).unwrap()
    }

    /// One triangle, on the axes at z = 0.
    fn scene(&self) -> vk::AccelerationStructureKHR {
        let at = |words: &[u32]| vk::DeviceOrHostAddressConstKHR {
            device_address: self.buffer(words).address,
        };
        let build = |level, kind, data| {
            let geometry =
                vk::AccelerationStructureGeometryKHR::default().geometry_type(kind).geometry(data);
            self.device.acceleration_structure(level, &[(geometry, 1)]).unwrap()
        };
        let one = 1_f32.to_bits();
        let triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
            .vertex_format(vk::Format::R32G32B32_SFLOAT)
            .vertex_data(at(&[0, 0, 0, one, 0, 0, 0, one, 0]))
            .vertex_stride(12)
            .max_vertex(2)
            .index_type(vk::IndexType::NONE_KHR);
        use vk::{
            AccelerationStructureGeometryDataKHR as Data, AccelerationStructureTypeKHR as Level,
        };
        let bottom =
            build(Level::BOTTOM_LEVEL, vk::GeometryTypeKHR::TRIANGLES, Data { triangles }).address;
        let identity = [one, 0, 0, 0, 0, one, 0, 0, 0, 0, one, 0];
        let instance =
            [&identity[..], &[0xff << 24, 0, bottom as u32, (bottom >> 32) as u32]].concat();
        let instances =
            vk::AccelerationStructureGeometryInstancesDataKHR::default().data(at(&instance));
        build(Level::TOP_LEVEL, vk::GeometryTypeKHR::INSTANCES, Data { instances }).raw
    }

    /// Writes the views of `views.hlsl` in place or through CPU-only heaps, and runs it.
    unsafe fn read_every_view(&self, copies: bool) {
        const TABLE: u32 = 9;
        let Self { device, d3d } = self;
        let (signature, root) = self.signature(VIEWS);
        let pipeline = self.compute(VIEWS, root.pipeline_layout);
        let after_256 = |word| self.buffer(&[&[0; 64][..], &[word, 0, 0, 0]].concat()).raw;
        let texels =
            |word| device.texel_view(self.buffer(&[word]).raw, vk::Format::R32_UINT).unwrap();
        let results = self.buffer(&[!0; 17]);
        let views = [
            view(Type::STORAGE_BUFFER)
                .buffer(results.raw)
                .range(68)
                .counter_buffer(after_256(66))
                .counter_offset(256),
            view(Type::STORAGE_IMAGE).image_view(self.image(vk::Format::R32_UINT, 7)),
            view(Type::STORAGE_TEXEL_BUFFER).texel_buffer_view(texels(99)),
            view(Type::UNIFORM_BUFFER).buffer(after_256(55)).offset(256).range(16),
            view(Type::UNIFORM_BUFFER),
            view(Type::SAMPLED_IMAGE).image_view(self.image(vk::Format::R32_SFLOAT, 1)),
            view(Type::UNIFORM_TEXEL_BUFFER).texel_buffer_view(texels(88)),
            view(Type::STORAGE_BUFFER)
                .buffer(self.buffer(&[0, 1, 2, 3, 4, 5, 6, 7, 8]).raw)
                .offset(20)
                .range(12),
            view(Type::ACCELERATION_STRUCTURE_KHR).acceleration_structure(self.scene()),
            view(Type::SAMPLED_IMAGE),
            view(Type::STORAGE_BUFFER),
            view(Type::ACCELERATION_STRUCTURE_KHR),
        ];
        let border = vk::SamplerCreateInfo::default()
            .address_mode_u(vk::SamplerAddressMode::CLAMP_TO_BORDER);
        let border =
            device.sampler(&border.border_color(vk::BorderColor::FLOAT_OPAQUE_WHITE)).unwrap();
        let [resources, samplers] =
            [(RESOURCES, HEAP_SIZE), (SAMPLERS, 4)].map(|it| self.heap(it.0, it.1, VISIBLE));
        unsafe {
            // What the null views replace.
            d3d.write_descriptors(resources, TABLE + 4, &views[3..4]).unwrap();
            d3d.write_descriptors(resources, TABLE + 10, &views[7..9]).unwrap();
            for (kind, dst_heap, dst_index, views) in [
                (RESOURCES, resources, TABLE, &views[..]),
                (SAMPLERS, samplers, 3, &[view(Type::SAMPLER).sampler(border)]),
            ] {
                if !copies {
                    d3d.write_descriptors(dst_heap, dst_index, views).unwrap();
                    continue;
                }
                // A CPU-only heap may be larger than the device's, and may be copied into.
                let [first, second] = [100, 200].map(|count| self.heap(kind, count, CPU_ONLY));
                d3d.write_descriptors(first, 70, views).unwrap();
                let descriptor_count = views.len() as u32;
                d3d.copy_descriptors(&[
                    DescriptorCopy {
                        dst_heap: second,
                        dst_index: 150,
                        src_heap: first,
                        src_index: 70,
                        descriptor_count,
                    },
                    DescriptorCopy {
                        dst_heap,
                        dst_index,
                        src_heap: second,
                        src_index: 150,
                        descriptor_count,
                    },
                ])
                .unwrap();
            }
            let by_address = self.buffer(&[44, 0, 0, 0]).address;
            let record = |commands| {
                d3d.cmd_set_root_signature(commands, Point::COMPUTE, signature);
                d3d.cmd_set_root_constants(commands, Point::COMPUTE, 0, &[11, 0, 33], 0);
                d3d.cmd_set_root_table(commands, Point::COMPUTE, 2, TABLE);
                device.cmd_bind_pipeline(commands, Point::COMPUTE, pipeline);
                d3d.cmd_set_descriptor_heaps(commands, resources, samplers);
                d3d.cmd_set_root_constants(commands, Point::COMPUTE, 0, &[22], 1);
                d3d.cmd_set_root_address(commands, Point::COMPUTE, 1, by_address);
                d3d.cmd_set_root_table(commands, Point::COMPUTE, 3, 3);
                device.cmd_dispatch(commands, 1, 1, 1);
            };
            device.submit(record).unwrap();
        }
        assert_eq!(
            code_words(&results.read()),
            [11, 22, 33, 44, 55, 66, 100, 7, 88, 99, 6, 3, 1, 0, 0, 0, 0],
            "copies: {copies}"
        );
    }

    #[track_caller]
    fn expect_message(&self, text: &str) {
        let messages = self.device.instance.take_messages();
        assert!(
            messages.len() == 1 && messages[0].to_string().contains(text),
            "{text}: {messages:?}"
        );
    }
}

fn view(kind: Type) -> DescriptorView<'static> {
    DescriptorView::default().descriptor_type(kind)
}

#[test]
fn every_view_and_argument_reaches_the_shader_in_each_form() {
    let Some(_) = pinned_tools() else { return };
    isolated(|| {
        let none = DeviceDxilLimits::default();
        let least =
            none.max_push_constants_size(16).max_uniform_buffers(1).max_acceleration_structures(1);
        let least =
            least.max_storage_buffers(HEAP_SIZE + 3).min_storage_buffer_offset_alignment(64);
        let fallbacks =
            Choices::CONSTANT_BUFFERS_AS_STORAGE | Choices::ACCELERATION_STRUCTURE_ADDRESSES;
        for flags in [Flags::empty(), Flags::NO_MUTABLE_DESCRIPTORS] {
            for (limits, is_least) in [(none, false), (least, true)] {
                run(flags, limits, |program| unsafe {
                    let heaps = program.device.ferry().unwrap().heap_properties().unwrap();
                    assert_eq!(heaps.mutable_descriptors != 0, flags.is_empty());
                    assert_eq!(
                        heaps.layout.flags & fallbacks,
                        if is_least { fallbacks } else { Choices::empty() }
                    );
                    assert_eq!(heaps.layout.counter_form == DxilCounterForm::ADDRESSES, is_least);
                    assert_eq!(program.signature(VIEWS).1.spill_size != 0, is_least);
                    println!("{flags:?}, {:?}", heaps.layout.flags);
                    program.read_every_view(false);
                    program.read_every_view(true);
                });
            }
        }
    });
}

#[test]
fn each_draw_dispatch_and_trace_keeps_the_arguments_of_its_own_bind_point() {
    /// Enough to fill the first buffer of spilled arguments.
    const ROUNDS: u32 = 300;
    let Some(_) = pinned_tools() else { return };
    isolated(|| {
        for room in [256, 12] {
            run(
                Flags::empty(),
                DeviceDxilLimits::default().max_push_constants_size(room),
                |program| unsafe {
                    let Program { device, d3d } = program;
                    let (signature, root) = program.log_signature();
                    assert_eq!(root.spill_size != 0, room == 12);
                    let layout = root.pipeline_layout;
                    let state = Graphics { formats: Vec::new(), ..Default::default() };
                    let state = Graphics {
                        rasterization: state.rasterization.rasterizer_discard_enable(true),
                        ..state
                    };
                    let stages = [program.stage(Stage::VERTEX, LOG_VERTEX)];
                    let drawing =
                        device.graphics_pipeline(state.info(&stages).layout(layout)).unwrap();
                    let dispatching = program.compute(LOG_COMPUTE, layout);

                    let objects = ash::ext::shader_object::Device::new(device.instance, device);
                    let mut named =
                        ShaderDxilRootSignatureInfo::default().root_signature(signature);
                    let info =
                        shader_object(Stage::COMPUTE, LOG_COMPUTE).set_layouts(root.set_layouts());
                    let info = info
                        .push_constant_ranges(root.push_constant_ranges())
                        .push_next(&mut named);
                    let object = shader_objects(&objects, &[info]).unwrap();
                    program.expect_message("robustBufferAccess2");

                    let tracer =
                        ash::khr::ray_tracing_pipeline::Device::new(device.instance, device);
                    let unused = vk::SHADER_UNUSED_KHR;
                    let group = vk::RayTracingShaderGroupCreateInfoKHR::default()
                        .closest_hit_shader(unused);
                    let groups = [group.any_hit_shader(unused).intersection_shader(unused)];
                    let stages = [program.stage(Stage::RAYGEN_KHR, LOG_RAYS)];
                    let tracing = device
                        .ray_tracing_pipeline(rays(&stages).groups(&groups).layout(layout))
                        .unwrap();
                    let handle =
                        tracer.get_ray_tracing_shader_group_handles(tracing, 0, 1, 32).unwrap();
                    let device_address = program.buffer(&code_words(&handle)).address;
                    let (table, none) = (
                        vk::StridedDeviceAddressRegionKHR { device_address, stride: 32, size: 32 },
                        Default::default(),
                    );

                    let [drawn, computed] = [(); 2].map(|()| program.buffer(&[0; ROUNDS as usize]));
                    let pass = vk::RenderingInfo::default().render_area(ONE_PIXEL).layer_count(1);
                    let record = |commands| {
                        for (point, log) in [(Point::GRAPHICS, drawn), (Point::COMPUTE, computed)] {
                            d3d.cmd_set_root_signature(commands, point, signature);
                            d3d.cmd_set_root_address(commands, point, 0, log.address);
                        }
                        for round in 0..ROUNDS {
                            d3d.cmd_set_root_constants(
                                commands,
                                Point::GRAPHICS,
                                1,
                                &[round, round + 1000],
                                0,
                            );
                            device.cmd_bind_pipeline(commands, Point::GRAPHICS, drawing);
                            d3d.cmd_set_root_constants(
                                commands,
                                Point::COMPUTE,
                                1,
                                &[round, round + 2000],
                                0,
                            );
                            // The same signature again keeps its arguments, and mends what disturbed them.
                            if round % 2 == 0 {
                                device.cmd_push_constants(commands, layout, Stage::ALL, 0, &[0; 8]);
                                d3d.cmd_set_root_signature(commands, Point::GRAPHICS, signature);
                            }
                            device.cmd_begin_rendering(commands, &pass);
                            device.cmd_draw(commands, 3, 1, 0, 0);
                            device.cmd_end_rendering(commands);
                            match round % 3 {
                                0 => {
                                    device.cmd_bind_pipeline(commands, Point::COMPUTE, dispatching)
                                }
                                1 => {
                                    objects.cmd_bind_shaders(commands, &[Stage::COMPUTE], &[object])
                                }
                                _ => device.cmd_bind_pipeline(
                                    commands,
                                    Point::RAY_TRACING_KHR,
                                    tracing,
                                ),
                            }
                            match round % 3 {
                                2 => tracer
                                    .cmd_trace_rays(commands, &table, &none, &none, &none, 1, 1, 1),
                                _ => device.cmd_dispatch(commands, 1, 1, 1),
                            }
                        }
                    };
                    device.submit(record).unwrap();
                    objects.destroy_shader(object, None);
                    assert_eq!(code_words(&drawn.read()), Vec::from_iter(1000..1000 + ROUNDS));
                    assert_eq!(code_words(&computed.read()), Vec::from_iter(2000..2000 + ROUNDS));
                },
            );
        }
    });
}

#[test]
fn a_copy_may_hold_views_that_were_never_written_or_whose_objects_are_gone() {
    let Some(_) = pinned_tools() else { return };
    isolated(|| {
        for flags in [Flags::empty(), Flags::NO_MUTABLE_DESCRIPTORS] {
            run(flags, Default::default(), |program| unsafe {
                let Program { device, d3d } = program;
                let [src_heap, dst_heap] =
                    [CPU_ONLY, VISIBLE].map(|it| program.heap(RESOURCES, 4, it));
                let info = vk::BufferViewCreateInfo::default().buffer(program.buffer(&[0]).raw);
                let texels = device
                    .create_buffer_view(&info.format(vk::Format::R32_UINT).range(4), None)
                    .unwrap();
                let stale = view(Type::UNIFORM_TEXEL_BUFFER).texel_buffer_view(texels);
                d3d.write_descriptors(src_heap, 1, &[stale]).unwrap();
                device.destroy_buffer_view(texels, None);
                let copy = DescriptorCopy {
                    dst_heap,
                    src_heap,
                    descriptor_count: 4,
                    ..Default::default()
                };
                d3d.copy_descriptors(&[copy]).unwrap();
            });
        }
    });
}
