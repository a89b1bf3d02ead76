//! Acceleration structures that live as long as their device.

use super::Device;
use anyhow::Result;
use ash::{khr, vk};

/// The largest `minAccelerationStructureScratchOffsetAlignment` that Vulkan allows.
const SCRATCH_ALIGNMENT: u64 = 256;

#[derive(Clone, Copy, Default)]
pub struct AccelerationStructure {
    pub raw: vk::AccelerationStructureKHR,
    pub address: vk::DeviceAddress,
}

impl Device<'_> {
    /// Builds a structure from geometries, each with its count of primitives.
    pub fn acceleration_structure(
        &self,
        level: vk::AccelerationStructureTypeKHR,
        geometries: &[(vk::AccelerationStructureGeometryKHR<'_>, u32)],
    ) -> Result<AccelerationStructure> {
        use vk::BufferUsageFlags as Usage;
        let extension = khr::acceleration_structure::Device::new(self.instance, self);
        let (geometries, counts): (Vec<_>, Vec<_>) = geometries.iter().copied().unzip();
        let mut build = vk::AccelerationStructureBuildGeometryInfoKHR::default()
            .ty(level)
            .geometries(&geometries);
        let (on_device, mut sizes) =
            (vk::AccelerationStructureBuildTypeKHR::DEVICE, Default::default());
        // SAFETY: there is a count for each geometry.
        unsafe {
            extension.get_acceleration_structure_build_sizes(on_device, &build, &counts, &mut sizes)
        };
        let zeros = |size, usage| {
            self.buffer(&vec![0; size as usize], usage | Usage::SHADER_DEVICE_ADDRESS)
        };
        let size = sizes.acceleration_structure_size;
        let storage = zeros(size, Usage::ACCELERATION_STRUCTURE_STORAGE_KHR)?;
        let scratch = zeros(sizes.build_scratch_size + SCRATCH_ALIGNMENT, Usage::STORAGE_BUFFER)?;
        build.scratch_data.device_address = scratch.address.next_multiple_of(SCRATCH_ALIGNMENT);
        let info = vk::AccelerationStructureCreateInfoKHR::default().ty(level);
        let range = vk::AccelerationStructureBuildRangeInfoKHR::default();
        let ranges: Vec<_> = counts.iter().map(|&count| range.primitive_count(count)).collect();
        // SAFETY: the buffers have the sizes that the driver asked for, and the device outlives
        // what it owns.
        unsafe {
            let info = info.buffer(storage.raw).size(size);
            let raw = extension.create_acceleration_structure(&info, None)?;
            let owner = extension.clone();
            self.on_drop(move |_| owner.destroy_acceleration_structure(raw, None));
            let build = [build.dst_acceleration_structure(raw)];
            self.submit(|commands| {
                extension.cmd_build_acceleration_structures(commands, &build, &[&ranges]);
            })?;
            let info = vk::AccelerationStructureDeviceAddressInfoKHR::default();
            let info = info.acceleration_structure(raw);
            let address = extension.get_acceleration_structure_device_address(&info);
            Ok(AccelerationStructure { raw, address })
        }
    }
}
