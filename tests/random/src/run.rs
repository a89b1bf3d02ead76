//! Runs a program through the loader, Ferry, Khronos validation and the driver.

use super::LANES;
use anyhow::{Result, ensure};
use ash::vk;
use ferry_harness::gpu::{Descriptor, Device, EXTENSION_NAME, Instance, Setup, Table};

/// Ferry's default binding of `u0`.
const RESULTS: (u32, u32) = (0, 2000);

pub struct Gpu(Instance);

impl Gpu {
    pub fn new() -> Result<Self> {
        Ok(Self(Instance::new(&Setup::from_env()?)?))
    }

    pub fn wave_size(&self) -> usize {
        let mut subgroups = vk::PhysicalDeviceSubgroupProperties::default();
        let mut properties = vk::PhysicalDeviceProperties2::default().push_next(&mut subgroups);
        // SAFETY: `physical` belongs to the instance.
        unsafe { self.0.get_physical_device_properties2(self.0.physical, &mut properties) };
        subgroups.subgroup_size as usize
    }

    pub fn run(&self, dxil: &[u8], input: [u32; LANES]) -> Result<[u32; LANES]> {
        let device = Device::new(&self.0, &[EXTENSION_NAME], &mut Default::default());
        let output = device.and_then(|device| dispatch(&device, dxil, input));
        let messages: Vec<String> =
            self.0.take_messages().iter().map(|it| it.to_string()).collect();
        ensure!(messages.is_empty(), "{}", messages.join("\n"));
        output
    }
}

fn dispatch(device: &Device, dxil: &[u8], input: [u32; LANES]) -> Result<[u32; LANES]> {
    let usage = vk::BufferUsageFlags::STORAGE_BUFFER;
    let buffer = device.buffer(input.map(u32::to_le_bytes).as_flattened(), usage)?;
    let mut table = Table::default();
    let descriptor = Descriptor { buffer: buffer.raw, ..Default::default() };
    table.set(RESULTS, 0, vk::DescriptorType::STORAGE_BUFFER, descriptor)?;
    let sets = table.create(device)?;

    let words = ferry_ext::code_words(dxil);
    // SAFETY: with the extension, DXIL is valid code.
    let module = unsafe {
        device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&words), None)
    }?;
    let stage = vk::PipelineShaderStageCreateInfo::default()
        .stage(vk::ShaderStageFlags::COMPUTE)
        .module(device.own(module, ash::Device::destroy_shader_module))
        .name(c"main");
    let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(sets.layout);
    let pipeline = device.compute_pipeline(info)?;
    device.submit(|commands| {
        sets.bind(device, commands, vk::PipelineBindPoint::COMPUTE, pipeline);
        // SAFETY: `commands` is recording, with a pipeline bound.
        unsafe { device.cmd_dispatch(commands, 1, 1, 1) }
    })?;
    let bytes = buffer.read();
    Ok(std::array::from_fn(|lane| u32::from_le_bytes(bytes.as_chunks().0[lane])))
}
