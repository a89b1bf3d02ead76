//! Runs a module on a device that has no layer of Ferry's.

use ash::vk::{self, BufferUsageFlags as Usage, DescriptorType as Type};
use ferry_harness::gpu::{Buffer, Descriptor, Device, Instance, Place, Setup, Table};

use crate::client::Spirv;

/// The descriptors and push constants of one dispatch.
pub struct Scene<'a> {
    pub device: &'a Device<'a>,
    pub table: Table,
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn words(buffer: &Buffer) -> Vec<u32> {
    buffer.read().as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

/// The two words of a buffer's address, so many bytes in.
pub fn address(buffer: &Buffer, offset: u64) -> [u32; 2] {
    [0, 32].map(|shift| ((buffer.address + offset) >> shift) as u32)
}

/// Fails if Khronos' layer complains.
pub fn on_device(test: impl FnOnce(Scene)) {
    let instance = Instance::new(&Setup::without_layer()).unwrap();
    let (mut v1, mut v2, mut v3) = <(
        vk::PhysicalDeviceVulkan11Features,
        vk::PhysicalDeviceVulkan12Features,
        vk::PhysicalDeviceVulkan13Features,
    )>::default();
    let mut all = vk::PhysicalDeviceFeatures2::default()
        .push_next(&mut v1)
        .push_next(&mut v2)
        .push_next(&mut v3);
    unsafe { instance.get_physical_device_features2(instance.physical, &mut all) };
    let device = Device::new(&instance, &[], &mut all).unwrap();
    test(Scene { device: &device, table: Table::default() });
    drop(device);
    assert_eq!(instance.take_messages(), []);
}

impl<'a> Scene<'a> {
    pub fn buffer(&self, words: &[u32]) -> Buffer<'a> {
        let usage = Usage::STORAGE_BUFFER
            | Usage::UNIFORM_BUFFER
            | Usage::STORAGE_TEXEL_BUFFER
            | Usage::UNIFORM_TEXEL_BUFFER
            | Usage::SHADER_DEVICE_ADDRESS;
        self.device.buffer(&bytes(words), usage).unwrap()
    }

    /// Binds a new buffer at each of these indices of an array. Its texels are `R32_UINT`.
    pub fn bind(
        &mut self,
        place: Place,
        indices: std::ops::Range<u32>,
        kind: Type,
        words: &[u32],
    ) -> Buffer<'a> {
        let buffer = self.buffer(words);
        let texels = self.device.texel_view(buffer.raw, vk::Format::R32_UINT).unwrap();
        for index in indices {
            self.table
                .set(place, index, kind, Descriptor { texels, ..Descriptor::of(buffer.raw) })
                .unwrap();
        }
        buffer
    }

    pub fn push(&mut self, words: &[u32]) {
        self.table.push_constants(bytes(words));
    }

    /// One thread group.
    pub fn dispatch(&self, spirv: &Spirv) {
        let (device, sets) = (self.device, self.table.create(self.device).unwrap());
        let info = vk::ShaderModuleCreateInfo::default().code(&spirv.words);
        let module = unsafe { device.create_shader_module(&info, None) }.unwrap();
        let stage = vk::PipelineShaderStageCreateInfo::default()
            .stage(vk::ShaderStageFlags::COMPUTE)
            .module(device.own(module, ash::Device::destroy_shader_module))
            .name(c"main");
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(sets.layout);
        let pipeline = device.compute_pipeline(info).unwrap();
        let record = |commands| {
            sets.bind(device, commands, vk::PipelineBindPoint::COMPUTE, pipeline);
            unsafe { device.cmd_dispatch(commands, 1, 1, 1) };
        };
        device.submit(record).unwrap();
    }
}
