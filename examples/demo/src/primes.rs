//! A compute shader with a result that the CPU can check.

use crate::pipeline::{self, UAV};
use anyhow::Result;
use ash::vk;
use ferry_example_common::{Descriptor, Device, Table};

pub const LIMIT: u32 = 65536;
const GROUP_SIZE: u32 = 64;

pub fn count_on_device(device: &Device) -> Result<u32> {
    let count = device.buffer(&[0; 4], vk::BufferUsageFlags::STORAGE_BUFFER)?;
    let mut table = Table::default();
    let descriptor = Descriptor { buffer: count.raw, ..Default::default() };
    table.set((0, UAV), 0, vk::DescriptorType::STORAGE_BUFFER, descriptor)?;
    let dxil = include_bytes!("../shaders/primes.dxil");
    pipeline::dispatch(device, dxil, &table.create(device)?, [LIMIT / GROUP_SIZE, 1])?;
    Ok(u32::from_le_bytes(count.read()[..].try_into()?))
}

pub fn count_on_host() -> u32 {
    let is_prime = |&number: &u32| (2..=number.isqrt()).all(|divisor| number % divisor != 0);
    (2..LIMIT).filter(is_prime).count() as u32
}
