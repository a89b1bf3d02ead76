//! Runs one DXIL compute shader on a device, and checks what it wrote.

use std::{array, ptr, slice};

use anyhow::{Context, Result, ensure};
use ash::vk;
use ferry_cache::{Blob, Cache, Config, Request, Validation};
use ferry_translator::{Options, RegisterShifts, Target};

use crate::vulkan::{Device, Vulkan};

const DXIL: &[u8] = include_bytes!("probe.dxil");
const THREADS: usize = 64;
const STORAGE: vk::DescriptorType = vk::DescriptorType::STORAGE_BUFFER;

/// Passes DXIL if the device offers the extension, and otherwise this command's translation.
pub fn run(vulkan: &Vulkan, device: &Device) -> Result<()> {
    let code = if device.offers_dxil { ferry_ext::code_words(DXIL) } else { translated()? };
    let mut objects = Objects::new(&vulkan.instance, device)?;
    // SAFETY: each step uses only what those before it have made.
    let results = unsafe {
        let memory = vulkan.instance.get_physical_device_memory_properties(device.handle);
        objects.make_pipeline(&code).context("its pipeline failed")?;
        let mapped = objects.make_buffer(&memory)?;
        let set = objects.make_set()?;
        objects.dispatch(set).context("its dispatch failed")?;
        mapped.read()
    };
    let expected = array::from_fn(|id| (id * id) as u32 + id.count_ones());
    ensure!(results == expected, "it wrote {results:?} and not {expected:?}");
    Ok(())
}

fn translated() -> Result<Vec<u32>> {
    let mut config = Config::default();
    config.validation = Validation::BuiltIn;
    let request = Request::new(Blob::new(DXIL)?, "main", Options::default(), Target::default());
    Ok(Cache::new(config).get(&request)?.words.clone())
}

/// A device and all that is made on it. A handle is null until it is made.
struct Objects {
    device: ash::Device,
    family: u32,
    made: Handles,
}

#[derive(Default)]
struct Handles {
    module: vk::ShaderModule,
    set_layout: vk::DescriptorSetLayout,
    layout: vk::PipelineLayout,
    pipeline: vk::Pipeline,
    buffer: vk::Buffer,
    memory: vk::DeviceMemory,
    descriptors: vk::DescriptorPool,
    commands: vk::CommandPool,
}

impl Objects {
    fn new(instance: &ash::Instance, device: &Device) -> Result<Self> {
        // SAFETY: the device is one of this instance's.
        let families =
            unsafe { instance.get_physical_device_queue_family_properties(device.handle) };
        let family =
            families.iter().position(|it| it.queue_flags.contains(vk::QueueFlags::COMPUTE));
        let family = family.context("the device has no compute queue")? as u32;
        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(family)
            .queue_priorities(&[1.0])];
        let extensions = [ferry_ext::NAME.as_ptr()];
        let mut scalar = vk::PhysicalDeviceVulkan12Features::default().scalar_block_layout(true);
        let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues);
        let info = match device.offers_dxil {
            true => info.enabled_extension_names(&extensions),
            false => info.push_next(&mut scalar),
        };
        // SAFETY: the create info is valid.
        let device = unsafe { instance.create_device(device.handle, &info, None) };
        Ok(Self {
            device: device.context("vkCreateDevice failed")?,
            family,
            made: Handles::default(),
        })
    }

    fn make_pipeline(&mut self, code: &[u32]) -> Result<()> {
        let Self { device, made, .. } = self;
        let bindings = [vk::DescriptorSetLayoutBinding::default()
            .binding(RegisterShifts::default().u)
            .descriptor_type(STORAGE)
            .descriptor_count(1)
            .stage_flags(vk::ShaderStageFlags::COMPUTE)];
        // SAFETY: the create infos are valid, and name only what was just made.
        unsafe {
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            made.set_layout = device.create_descriptor_set_layout(&info, None)?;
            let info = vk::PipelineLayoutCreateInfo::default()
                .set_layouts(slice::from_ref(&made.set_layout));
            made.layout = device.create_pipeline_layout(&info, None)?;
            let info = vk::ShaderModuleCreateInfo::default().code(code);
            made.module = device.create_shader_module(&info, None)?;
            let stage = vk::PipelineShaderStageCreateInfo::default()
                .stage(vk::ShaderStageFlags::COMPUTE)
                .module(made.module)
                .name(c"Probe");
            let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(made.layout);
            let pipelines =
                device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None);
            made.pipeline = pipelines.map_err(|(_, code)| code)?[0];
        }
        Ok(())
    }

    /// Gives the buffer's contents, mapped and zeroed.
    fn make_buffer(
        &mut self,
        memory: &vk::PhysicalDeviceMemoryProperties,
    ) -> Result<*mut [u32; THREADS]> {
        let Self { device, made, .. } = self;
        let host = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        let info = vk::BufferCreateInfo::default()
            .size(size_of::<[u32; THREADS]>() as u64)
            .usage(vk::BufferUsageFlags::STORAGE_BUFFER);
        // SAFETY: the memory is of a type and size that the buffer asks for, and is mapped whole.
        unsafe {
            made.buffer = device.create_buffer(&info, None)?;
            let needs = device.get_buffer_memory_requirements(made.buffer);
            let mut types = (0..).zip(memory.memory_types_as_slice());
            let (index, _) = types
                .find(|(index, it)| {
                    needs.memory_type_bits >> index & 1 != 0 && it.property_flags.contains(host)
                })
                .context("the device has no memory that the host can read")?;
            let info = vk::MemoryAllocateInfo::default()
                .allocation_size(needs.size)
                .memory_type_index(index);
            made.memory = device.allocate_memory(&info, None)?;
            device.bind_buffer_memory(made.buffer, made.memory, 0)?;
            let mapped =
                device.map_memory(made.memory, 0, vk::WHOLE_SIZE, Default::default())?.cast();
            ptr::write(mapped, [0; THREADS]);
            Ok(mapped)
        }
    }

    /// # Safety
    /// The pipeline and the buffer are made.
    unsafe fn make_set(&mut self) -> Result<vk::DescriptorSet> {
        let Self { device, made, .. } = self;
        let sizes = [vk::DescriptorPoolSize { ty: STORAGE, descriptor_count: 1 }];
        let whole = [vk::DescriptorBufferInfo::default().buffer(made.buffer).range(vk::WHOLE_SIZE)];
        // SAFETY: the caller's promise.
        unsafe {
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            made.descriptors = device.create_descriptor_pool(&info, None)?;
            let info = vk::DescriptorSetAllocateInfo::default()
                .descriptor_pool(made.descriptors)
                .set_layouts(slice::from_ref(&made.set_layout));
            let set = device.allocate_descriptor_sets(&info)?[0];
            let write = vk::WriteDescriptorSet::default()
                .dst_set(set)
                .dst_binding(RegisterShifts::default().u)
                .descriptor_type(STORAGE)
                .buffer_info(&whole);
            device.update_descriptor_sets(&[write], &[]);
            Ok(set)
        }
    }

    /// # Safety
    /// `set` is from [`make_set`](Self::make_set).
    unsafe fn dispatch(&mut self, set: vk::DescriptorSet) -> Result<()> {
        let Self { device, made, family } = self;
        let compute = vk::PipelineBindPoint::COMPUTE;
        let (from, to) = (vk::PipelineStageFlags::COMPUTE_SHADER, vk::PipelineStageFlags::HOST);
        let to_host = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::SHADER_WRITE)
            .dst_access_mask(vk::AccessFlags::HOST_READ);
        // SAFETY: the caller's promise.
        unsafe {
            let info = vk::CommandPoolCreateInfo::default().queue_family_index(*family);
            made.commands = device.create_command_pool(&info, None)?;
            let info = vk::CommandBufferAllocateInfo::default()
                .command_pool(made.commands)
                .command_buffer_count(1);
            let buffers = device.allocate_command_buffers(&info)?;
            let commands = buffers[0];
            device.begin_command_buffer(commands, &Default::default())?;
            device.cmd_bind_pipeline(commands, compute, made.pipeline);
            device.cmd_bind_descriptor_sets(commands, compute, made.layout, 0, &[set], &[]);
            device.cmd_dispatch(commands, 1, 1, 1);
            device.cmd_pipeline_barrier(
                commands,
                from,
                to,
                Default::default(),
                &[to_host],
                &[],
                &[],
            );
            device.end_command_buffer(commands)?;
            let submit = vk::SubmitInfo::default().command_buffers(&buffers);
            device.queue_submit(
                device.get_device_queue(*family, 0),
                &[submit],
                vk::Fence::null(),
            )?;
            Ok(device.device_wait_idle()?)
        }
    }
}

impl Drop for Objects {
    fn drop(&mut self) {
        let Self { device, made, .. } = self;
        // SAFETY: the device is idle or lost, and destroying a null handle does nothing.
        unsafe {
            device.destroy_command_pool(made.commands, None);
            device.destroy_descriptor_pool(made.descriptors, None);
            device.destroy_buffer(made.buffer, None);
            device.free_memory(made.memory, None);
            device.destroy_pipeline(made.pipeline, None);
            device.destroy_shader_module(made.module, None);
            device.destroy_pipeline_layout(made.layout, None);
            device.destroy_descriptor_set_layout(made.set_layout, None);
            device.destroy_device(None);
        }
    }
}
