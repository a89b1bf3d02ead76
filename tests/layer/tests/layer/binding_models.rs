//! One shader with every kind of root parameter, run on lavapipe with descriptor sets, descriptor
//! buffers and descriptor heaps.

use std::ffi::CStr;

use ash::vk::{self, BufferUsageFlags as Usage, DescriptorType as Type, ShaderStageFlags};
use ferry_ext::{DeviceDxilHeapCreateFlags as Flags, DxilHeapLayoutFlags as Choices, *};
use ferry_harness::gpu::{Buffer, Device, Instance, Setup, whole_image};
use ferry_layer_tests::bindings::{
    LOCAL, RAY_TRACING, device_info, rays, serialize, with_ray_tracing,
};
use ferry_layer_tests::create::{Create, compute, keep};
use ferry_layer_tests::descriptor_heap::{self, Mapping, Mappings};
use ferry_layer_tests::process::{isolated, pinned_tools};
use ferry_layer_tests::shaders::*;

const COMPUTE: vk::PipelineBindPoint = vk::PipelineBindPoint::COMPUTE;
const HEAP_SIZE: u32 = 16;
/// Where the table starts, and where the buffer is that the shader indexes.
const TABLE: u32 = 3;
const INDEXED: u32 = HEAP_SIZE - 1;
/// A root constant, a root CBV, a table's CBV, the white border, the indexed buffer, the counter.
const EXPECTED: [u32; 6] = [11, 22, 33, 100, 55, 66];

fn heaps(flags: Flags) -> DeviceDxilHeapCreateInfo<'static> {
    DeviceDxilHeapCreateInfo::default().flags(flags).resource_descriptor_count(HEAP_SIZE)
}

fn on_device(extensions: &[&CStr], info: vk::DeviceCreateInfo, test: impl FnOnce(&Device)) {
    let instance = Instance::new(&Setup::from_env().unwrap()).unwrap();
    let device = Device::with_info(&instance, &[extensions, &[NAME]].concat(), info);
    test(&device.unwrap_or_else(|error| panic!("{error}: {:?}", instance.take_messages())));
    assert_eq!(instance.take_messages(), []);
}

fn signature(device: &Device, code: &[u8]) -> (RootSignature, RootSignatureProperties<'static>) {
    let ferry = device.ferry().unwrap();
    let made = unsafe {
        ferry.create_root_signature(&RootSignatureCreateInfo::default().code(code), None)
    }
    .unwrap();
    let properties = unsafe { ferry.root_signature_properties(made) };
    device.on_drop(move |_| unsafe { ferry.destroy_root_signature(made, None) });
    (made, properties)
}

fn stage(
    device: &Device,
    flag: ShaderStageFlags,
    blob: &[u8],
) -> vk::PipelineShaderStageCreateInfo<'static> {
    let stage = device.stage(flag, blob);
    device.own(stage.module, ash::Device::destroy_shader_module);
    stage
}

fn buffer<'a>(device: &'a Device, words: &[u32], more: Usage) -> Buffer<'a> {
    let usage = Usage::STORAGE_BUFFER | Usage::UNIFORM_BUFFER | Usage::SHADER_DEVICE_ADDRESS | more;
    device
        .buffer(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>(), usage)
        .unwrap()
}

/// The resources of `rooted.hlsl`, arranged as the layer has chosen.
struct Scene<'a> {
    heaps: DxilHeapProperties<'static>,
    handle: RootSignature,
    root: RootSignatureProperties<'static>,
    push_constants: Vec<u8>,
    /// Each with its binding and index.
    buffers: Vec<(DxilSlot, u32, Type, Buffer<'a>)>,
    image: vk::ImageViewCreateInfo<'static>,
    view: vk::DescriptorImageInfo,
    results: Buffer<'a>,
}

impl<'a> Scene<'a> {
    fn new(device: &'a Device, heap_index: u32) -> Self {
        let heaps = unsafe { device.ferry().unwrap().heap_properties() }.unwrap();
        let (layout, (handle, root)) = (heaps.layout, signature(device, ROOTED));
        let of = |words: &[u32]| buffer(device, words, Usage::empty());
        let (results, counter, storage) = (of(&[0; 6]), of(&[66]), Type::STORAGE_BUFFER);
        let has = |choice| layout.flags.contains(choice);
        let constants =
            if has(Choices::CONSTANT_BUFFERS_AS_STORAGE) { storage } else { Type::UNIFORM_BUFFER };
        let indexed = if has(Choices::BUFFER_RANGES) { of(&[0, 55]) } else { of(&[55]) };
        let mut buffers = vec![
            (layout.storage_buffers, TABLE, storage, results),
            (layout.uniform_buffers, TABLE + 1, constants, of(&[33, 0, 0, 0])),
            (layout.storage_buffers, INDEXED, storage, indexed),
        ];
        let side_table = |entries: &[(u32, u64)]| {
            let table = of(&[0; 2 * HEAP_SIZE as usize]);
            entries
                .iter()
                .for_each(|(at, entry)| table.write(8 * *at as usize, &entry.to_le_bytes()));
            table
        };
        buffers.push(match layout.counter_form {
            DxilCounterForm::ADDRESSES => {
                (layout.counters, 0, storage, side_table(&[(TABLE, counter.address)]))
            }
            _ => (layout.counters, TABLE, storage, counter),
        });
        if has(Choices::BUFFER_RANGES) {
            let ranges = side_table(&[(TABLE, 24 << 32), (INDEXED, 4 << 32 | 4)]);
            buffers.push((layout.buffer_ranges, 0, storage, ranges));
        }

        // `addressed` is the last of 16 words.
        let by_address = of(&std::array::from_fn::<_, 16, _>(|at| if at == 15 { 22 } else { 0 }));
        let arguments = [u64::from(heap_index) << 32 | 11, by_address.address, TABLE.into()];
        let mut push_constants = vec![0; unsafe { root.push_constant_ranges() }[0].size as usize];
        let spill = of(&[0; 8]);
        if root.spill_size > 0 {
            push_constants[..8].copy_from_slice(&spill.address.to_le_bytes());
        }
        for (parameter, argument) in unsafe { root.parameters() }.iter().zip(arguments) {
            let (at, bytes) = (
                parameter.data.offset as usize,
                &argument.to_le_bytes()[..parameter.size as usize],
            );
            match parameter.data.storage {
                DxilRootStorage::SPILLED => spill.write(at, bytes),
                _ => push_constants[at..][..bytes.len()].copy_from_slice(bytes),
            }
        }

        let (format, color, flat) =
            (vk::Format::R32_SFLOAT, vk::ImageAspectFlags::COLOR, vk::ImageViewType::TYPE_2D);
        let info = vk::ImageCreateInfo::default().image_type(vk::ImageType::TYPE_2D).format(format);
        let info = info
            .extent(vk::Extent3D { width: 1, height: 1, depth: 1 })
            .mip_levels(1)
            .array_layers(1);
        let info = info.samples(vk::SampleCountFlags::TYPE_1).usage(vk::ImageUsageFlags::SAMPLED);
        let image = device.image(&info, color).unwrap();
        let view = vk::DescriptorImageInfo::default().image_layout(vk::ImageLayout::GENERAL);
        let view = view.image_view(device.image_view(image, flat, format, color).unwrap());
        let image = vk::ImageViewCreateInfo::default().image(image).view_type(flat).format(format);
        let image = image.subresource_range(whole_image(color));
        Self { heaps, handle, root, push_constants, buffers, image, view, results }
    }

    fn run(
        &self,
        device: &Device,
        info: vk::ComputePipelineCreateInfo,
        bind: impl FnOnce(vk::CommandBuffer),
    ) {
        let pipeline = device.compute_pipeline(info);
        let pipeline = pipeline.unwrap_or_else(|_| panic!("{:?}", device.instance.take_messages()));
        let record = |commands| unsafe {
            device.cmd_bind_pipeline(commands, COMPUTE, pipeline);
            bind(commands);
            device.cmd_dispatch(commands, 1, 1, 1);
        };
        device.submit(record).unwrap();
        assert_eq!(code_words(&self.results.read()), EXPECTED, "{:?}", self.heaps.layout);
    }

    fn run_with_layout(
        &self,
        device: &Device,
        flags: vk::PipelineCreateFlags,
        bind: impl FnOnce(vk::CommandBuffer),
    ) {
        let layout = self.root.pipeline_layout;
        let info =
            compute(stage(device, ShaderStageFlags::COMPUTE, ROOTED)).layout(layout).flags(flags);
        self.run(device, info, |commands| unsafe {
            bind(commands);
            device.cmd_push_constants(
                commands,
                layout,
                ShaderStageFlags::ALL,
                0,
                &self.push_constants,
            );
        });
    }

    unsafe fn run_with_sets(&self, device: &Device) {
        unsafe {
            let info =
                vk::DescriptorPoolCreateInfo::default().flags(self.heaps.pool_flags).max_sets(2);
            let pool = device
                .create_descriptor_pool(&info.pool_sizes(self.heaps.pool_sizes()), None)
                .unwrap();
            device.own(pool, ash::Device::destroy_descriptor_pool);
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool);
            let sets = device
                .allocate_descriptor_sets(&info.set_layouts(&self.root.set_layouts()[1..]))
                .unwrap();
            let write = |slot: DxilSlot, index, kind| {
                let write =
                    vk::WriteDescriptorSet::default().dst_set(sets[0]).dst_binding(slot.binding);
                write.dst_array_element(index).descriptor_type(kind)
            };
            self.run_with_layout(device, Default::default(), |commands| {
                let all = [self.root.static_sampler_set, sets[0], sets[1]];
                device.cmd_bind_descriptor_sets(
                    commands,
                    COMPUTE,
                    self.root.pipeline_layout,
                    0,
                    &all,
                    &[],
                );
                // As in Direct3D, a heap can be written after it is bound.
                for &(slot, index, kind, buffer) in &self.buffers {
                    device.update_descriptor_sets(
                        &[write(slot, index, kind).buffer_info(&[buffer.descriptor()])],
                        &[],
                    );
                }
                let image = write(self.heaps.layout.sampled_images, TABLE + 2, Type::SAMPLED_IMAGE);
                device.update_descriptor_sets(&[image.image_info(&[self.view])], &[]);
            });
        }
    }
}

#[test]
fn descriptor_sets_work_with_each_choice_of_the_layer() {
    let Some(_) = pinned_tools() else { return };
    isolated(|| {
        let none = DeviceDxilLimits::default();
        let least = none
            .max_push_constants_size(16)
            .max_uniform_buffers(1)
            .max_storage_buffers(HEAP_SIZE + 2);
        for flags in [Flags::empty(), Flags::NO_MUTABLE_DESCRIPTORS] {
            on_device(&[], device_info(heaps(flags), none), |device| unsafe {
                Scene::new(device, INDEXED).run_with_sets(device)
            });
            let checked = heaps(flags | Flags::BOUNDS_CHECKS).buffer_view_alignment(4);
            on_device(&[], device_info(checked, least), |device| unsafe {
                let scene = Scene::new(device, 1 << 30);
                assert_eq!(
                    scene.heaps.layout.flags,
                    Choices::CONSTANT_BUFFERS_AS_STORAGE | Choices::BUFFER_RANGES
                );
                assert_eq!(
                    (scene.heaps.layout.counter_form, scene.root.spill_size),
                    (DxilCounterForm::ADDRESSES, 12)
                );
                scene.run_with_sets(device)
            });
        }
    });
}

#[test]
fn descriptor_buffers_work() {
    let Some(_) = pinned_tools() else { return };
    isolated(|| {
        let features =
            vk::PhysicalDeviceDescriptorBufferFeaturesEXT::default().descriptor_buffer(true);
        for flags in [Flags::empty(), Flags::NO_MUTABLE_DESCRIPTORS] {
            let info = device_info(heaps(flags | Flags::DESCRIPTOR_BUFFER), Default::default());
            on_device(
                &[ash::ext::descriptor_buffer::NAME],
                info.push_next(keep(features)),
                |device| unsafe { run_with_descriptor_buffer(device) },
            );
        }
    });
}

unsafe fn run_with_descriptor_buffer(device: &Device) {
    let (scene, extension) = (
        Scene::new(device, INDEXED),
        ash::ext::descriptor_buffer::Device::new(device.instance, device),
    );
    let (set, layout) = (scene.heaps.resource_set_layout, scene.root.pipeline_layout);
    unsafe {
        let mut sizes = vk::PhysicalDeviceDescriptorBufferPropertiesEXT::default();
        let mut query = vk::PhysicalDeviceProperties2::default().push_next(&mut sizes);
        device.instance.get_physical_device_properties2(device.instance.physical, &mut query);
        let usage = Usage::RESOURCE_DESCRIPTOR_BUFFER_EXT;
        let heap = buffer(
            device,
            &vec![0; extension.get_descriptor_set_layout_size(set) as usize / 4],
            usage,
        );
        let write = |slot: DxilSlot, index: u32, kind, data, size| {
            // A mutable descriptor is as large as its largest type, which on lavapipe is an image.
            let is_mutable =
                scene.heaps.mutable_descriptors != 0 && slot != scene.heaps.layout.counters;
            let stride = if is_mutable { sizes.sampled_image_descriptor_size } else { size };
            let mut bytes = vec![0; size];
            extension.get_descriptor(
                &vk::DescriptorGetInfoEXT::default().ty(kind).data(data),
                &mut bytes,
            );
            let start =
                extension.get_descriptor_set_layout_binding_offset(set, slot.binding) as usize;
            heap.write(start + index as usize * stride, &bytes);
        };
        for &(slot, index, kind, buffer) in &scene.buffers {
            let range = vk::DescriptorAddressInfoEXT::default()
                .address(buffer.address)
                .range(buffer.read().len() as u64);
            let size = if kind == Type::UNIFORM_BUFFER {
                sizes.uniform_buffer_descriptor_size
            } else {
                sizes.storage_buffer_descriptor_size
            };
            write(slot, index, kind, vk::DescriptorDataEXT { p_storage_buffer: &range }, size);
        }
        let data = vk::DescriptorDataEXT { p_sampled_image: &scene.view };
        write(
            scene.heaps.layout.sampled_images,
            TABLE + 2,
            Type::SAMPLED_IMAGE,
            data,
            sizes.sampled_image_descriptor_size,
        );

        scene.run_with_layout(device, vk::PipelineCreateFlags::DESCRIPTOR_BUFFER_EXT, |commands| {
            // Lavapipe crashes if these are bound after a descriptor buffer.
            extension.cmd_bind_descriptor_buffer_embedded_samplers(commands, COMPUTE, layout, 0);
            let binding =
                vk::DescriptorBufferBindingInfoEXT::default().address(heap.address).usage(usage);
            extension.cmd_bind_descriptor_buffers(commands, &[binding]);
            extension.cmd_set_descriptor_buffer_offsets(commands, COMPUTE, layout, 1, &[0], &[0]);
        });
    }
}

#[test]
fn descriptor_heap_mappings_work() {
    /// Lavapipe's `imageDescriptorSize`, which is its largest.
    const STRIDE: u32 = 64;
    let Some(_) = pinned_tools() else { return };
    isolated(|| {
        let maintenance5 = vk::PhysicalDeviceMaintenance5FeaturesKHR::default().maintenance5(true);
        let info = device_info(heaps(Flags::empty()), Default::default());
        let info = info.push_next(keep(descriptor_heap::ENABLED)).push_next(keep(maintenance5));
        on_device(&[descriptor_heap::NAME, c"VK_KHR_maintenance5"], info, |device| unsafe {
            let (scene, extension) = (
                Scene::new(device, INDEXED),
                descriptor_heap::Commands(device.instance, device.handle()),
            );
            let layout = scene.heaps.layout;
            // The counters follow the resources.
            let start = |slot| if slot == layout.counters { HEAP_SIZE * STRIDE } else { 0 };
            let mut bytes = vec![0; (2 * HEAP_SIZE * STRIDE) as usize];
            let place = |slot, index| {
                let at = (start(slot) + index * STRIDE) as usize;
                at..at + STRIDE as usize
            };
            for &(slot, index, kind, buffer) in &scene.buffers {
                let range = [buffer.address, buffer.read().len() as u64];
                extension.write_buffer(kind, range, &mut bytes[place(slot, index)]);
            }
            extension
                .write_image(&scene.image, &mut bytes[place(layout.sampled_images, TABLE + 2)]);
            let heap = || {
                let made = buffer(device, &code_words(&bytes), descriptor_heap::BUFFER_USAGE);
                [made.address, bytes.len() as u64]
            };
            let (resources, samplers) = (heap(), heap());

            let array = |slot| Mapping::new(slot, start(slot), STRIDE, std::ptr::null());
            let sampler = Mapping::new(DxilSlot::default(), 0, 0, scene.root.p_static_samplers);
            let mappings = [array(layout.storage_buffers), array(layout.counters), sampler];
            let stage = stage(device, ShaderStageFlags::COMPUTE, ROOTED)
                .push_next(keep(
                    ShaderDxilRootSignatureInfo::default().root_signature(scene.handle),
                ))
                .push_next(keep(Mappings::new(&mappings)));
            let mut flags = vk::PipelineCreateFlags2CreateInfoKHR::default()
                .flags(descriptor_heap::PIPELINE_FLAG);
            scene.run(device, compute(stage).push_next(&mut flags), |commands| {
                extension.bind(commands, c"vkCmdBindResourceHeapEXT", resources);
                extension.bind(commands, c"vkCmdBindSamplerHeapEXT", samplers);
                extension.push(commands, &scene.push_constants);
            });
        });
    });
}

#[test]
fn a_linked_shader_reads_its_record_after_a_deferred_creation_through_a_library() {
    let Some(_) = pinned_tools() else { return };
    isolated(|| {
        let info = with_ray_tracing(device_info(heaps(Flags::empty()), Default::default()));
        on_device(&RAY_TRACING, info, |device| unsafe {
            let tracing = ash::khr::ray_tracing_pipeline::Device::new(device.instance, device);
            let deferring =
                ash::khr::deferred_host_operations::Device::new(device.instance, device);
            let layout = signature(device, ROOT_UAV).1.pipeline_layout;
            let (local, _) = signature(device, &serialize(LOCAL, &[[0, 1]], &[]));
            let mut named = ShaderDxilRootSignatureInfo::default().local_root_signature(local);
            let stages = [stage(device, ShaderStageFlags::RAYGEN_KHR, RAYS)
                .name(c"Caller")
                .push_next(&mut named)];
            let unused = vk::SHADER_UNUSED_KHR;
            let group =
                vk::RayTracingShaderGroupCreateInfoKHR::default().closest_hit_shader(unused);
            let groups = [group.any_hit_shader(unused).intersection_shader(unused)];
            let modules = [stage(device, ShaderStageFlags::ALL, TENFOLD).module];
            let interface = vk::RayTracingPipelineInterfaceCreateInfoKHR::default();
            let create = |info: vk::RayTracingPipelineCreateInfoKHR, operation, expected| {
                let (info, mut made) =
                    (info.layout(layout).library_interface(&interface), vk::Pipeline::null());
                let command = tracing.fp().create_ray_tracing_pipelines_khr;
                let result = command(
                    device.handle(),
                    operation,
                    Default::default(),
                    1,
                    &info,
                    std::ptr::null(),
                    &mut made,
                );
                assert_eq!(result, expected, "{:?}", device.instance.take_messages());
                device.own(made, ash::Device::destroy_pipeline)
            };
            let operation = deferring.create_deferred_operation(None).unwrap();
            let library = rays(&stages).groups(&groups).flags(vk::PipelineCreateFlags::LIBRARY_KHR);
            let library =
                library.push_next(keep(ShaderDxilLibraries::default().libraries(&modules)));
            let libraries = [create(library, operation, vk::Result::OPERATION_NOT_DEFERRED_KHR)];
            deferring.destroy_deferred_operation(operation, None);
            let links = vk::PipelineLibraryCreateInfoKHR::default().libraries(&libraries);
            let pipeline =
                create(rays(&[]).library_info(&links), Default::default(), vk::Result::SUCCESS);

            let mut record = code_words(
                &tracing.get_ray_tracing_shader_group_handles(pipeline, 0, 1, 32).unwrap(),
            );
            record.extend([7; 8]);
            let table = buffer(device, &record, Usage::SHADER_BINDING_TABLE_KHR);
            let table = vk::StridedDeviceAddressRegionKHR {
                device_address: table.address,
                stride: 64,
                size: 64,
            };
            let (results, none) = (buffer(device, &[0], Usage::empty()), Default::default());
            let record = |commands| {
                device.cmd_bind_pipeline(
                    commands,
                    vk::PipelineBindPoint::RAY_TRACING_KHR,
                    pipeline,
                );
                let arguments = [&[0; 12][..], &results.address.to_le_bytes()].concat();
                device.cmd_push_constants(commands, layout, ShaderStageFlags::ALL, 0, &arguments);
                tracing.cmd_trace_rays(commands, &table, &none, &none, &none, 1, 1, 1);
            };
            device.submit(record).unwrap();
            assert_eq!(code_words(&results.read()), [70]);
        });
    });
}
