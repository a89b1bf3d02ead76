//! Runs a program through the loader, Ferry, Khronos validation and the driver.

use super::LANES;
use anyhow::{Result, ensure};
use ash::vk;
use ferry_ext::{DxilOption, ShaderDxilOptions, ShaderDxilWorkarounds};
use ferry_harness::gpu::{Descriptor, Device, EXTENSION_NAME, Instance, Setup, Table};
use std::ffi::CStr;

/// Ferry's default binding of `u0`.
const RESULTS: u32 = 2000;

pub struct Shader<'a> {
    pub code: &'a [u8],
    pub entry: &'a CStr,
    /// Each name with its value.
    pub options: &'a [(&'a CStr, &'a CStr)],
    pub workarounds: &'a [&'a CStr],
}

/// A buffer in set 0.
pub struct View {
    pub binding: u32,
    pub kind: vk::DescriptorType,
    pub words: Vec<u32>,
}

/// So many words lie on each side of a view, where an access that escapes it shows.
const MARGIN: usize = 64;
const IN_MARGIN: u32 = 0xbad0_bad0;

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

    /// For a `main` that changes a word of `u0` for each lane.
    pub fn run(&self, code: &[u8], input: [u32; LANES]) -> Result<[u32; LANES]> {
        let shader = Shader { code, entry: c"main", options: &[], workarounds: &[] };
        let (kind, words) = (vk::DescriptorType::STORAGE_BUFFER, input.into());
        let buffers =
            Self::dispatch(&self.device()?, &shader, &[View { binding: RESULTS, kind, words }])?;
        Ok(std::array::from_fn(|lane| buffers[0][lane]))
    }

    pub fn device(&self) -> Result<Device<'_>> {
        Device::new(&self.0, &[EXTENSION_NAME], &mut Default::default())
    }

    /// Runs one group, and gives what each view then holds.
    pub fn dispatch(device: &Device, shader: &Shader, views: &[View]) -> Result<Vec<Vec<u32>>> {
        let output = dispatch(device, shader, views);
        let messages =
            Vec::from_iter(device.instance.take_messages().iter().map(|it| it.to_string()));
        ensure!(messages.is_empty(), "{}", messages.join("\n"));
        output
    }
}

fn dispatch(device: &Device, shader: &Shader, views: &[View]) -> Result<Vec<Vec<u32>>> {
    let usage = vk::BufferUsageFlags::STORAGE_BUFFER | vk::BufferUsageFlags::UNIFORM_BUFFER;
    let (mut table, mut buffers, margin) = (Table::default(), Vec::new(), [IN_MARGIN; MARGIN]);
    for View { binding, kind, words } in views {
        let bytes = margin.iter().chain(words).chain(&margin).flat_map(|it| it.to_le_bytes());
        let buffer = device.buffer(&Vec::from_iter(bytes), usage)?;
        let (offset, size) = (4 * MARGIN as u64, Some(4 * words.len() as u64));
        let descriptor = Descriptor { buffer: buffer.raw, offset, size, ..Default::default() };
        table.set((0, *binding), 0, *kind, descriptor)?;
        buffers.push(buffer);
    }
    let sets = table.create(device)?;

    let words = ferry_ext::code_words(shader.code);
    let options = Vec::from_iter(shader.options.iter().map(|it| DxilOption::new(it.0, it.1)));
    let mut options = ShaderDxilOptions::default().options(&options);
    let names = Vec::from_iter(shader.workarounds.iter().map(|name| name.as_ptr()));
    let mut workarounds = ShaderDxilWorkarounds::default().workarounds(&names);
    let info = vk::ShaderModuleCreateInfo::default().code(&words);
    let info = info.push_next(&mut options).push_next(&mut workarounds);
    // SAFETY: with the extension, DXIL is valid code.
    let module = unsafe { device.create_shader_module(&info, None) }?;
    let stage = vk::PipelineShaderStageCreateInfo::default()
        .stage(vk::ShaderStageFlags::COMPUTE)
        .module(device.own(module, ash::Device::destroy_shader_module))
        .name(shader.entry);
    let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(sets.layout);
    let pipeline = device.compute_pipeline(info)?;
    device.submit(|commands| {
        sets.bind(device, commands, vk::PipelineBindPoint::COMPUTE, pipeline);
        // SAFETY: `commands` is recording, with a pipeline bound.
        unsafe { device.cmd_dispatch(commands, 1, 1, 1) }
    })?;
    let read = |bytes: Vec<u8>| {
        let words = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes));
        ensure!(words.starts_with(&margin) && words.ends_with(&margin), "a store left its view");
        Ok(words[MARGIN..words.len() - MARGIN].to_vec())
    };
    buffers.iter().map(|buffer| read(buffer.read())).collect()
}
