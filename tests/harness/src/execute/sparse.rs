//! Reserved resources: only their first tiles have memory.

use super::image::Image;
use crate::gpu::Device;
use anyhow::{Context, Result, ensure};
use ash::vk::{self, BufferUsageFlags as Usage};

/// The size of a Direct3D tile.
const TILE_BYTES: u64 = 65536;

#[derive(Clone, Copy)]
pub struct Buffer<'a> {
    pub raw: vk::Buffer,
    device: &'a Device<'a>,
    size: u64,
}

impl<'a> Buffer<'a> {
    /// `None` maps every tile.
    pub fn new(
        device: &'a Device<'a>,
        bytes: &[u8],
        usage: Usage,
        tiles: Option<u32>,
    ) -> Result<Self> {
        let size = bytes.len() as u64;
        let info = vk::BufferCreateInfo::default()
            .flags(vk::BufferCreateFlags::SPARSE_BINDING | vk::BufferCreateFlags::SPARSE_RESIDENCY)
            .size(size)
            .usage(usage | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
        // SAFETY: `info` is complete.
        let (raw, needs) = unsafe {
            let raw = device.own(device.create_buffer(&info, None)?, ash::Device::destroy_buffer);
            (raw, device.get_buffer_memory_requirements(raw))
        };
        let mapped = needs.size.min(u64::from(tiles.unwrap_or(u32::MAX)) * TILE_BYTES);
        if mapped > 0 {
            let memory = allocate(device, needs, mapped)?;
            let binds = [vk::SparseMemoryBind::default().memory(memory).size(mapped)];
            let binds = [vk::SparseBufferMemoryBindInfo::default().buffer(raw).binds(&binds)];
            bind(device, vk::BindSparseInfo::default().buffer_binds(&binds))?;
        }
        let buffer = Self { raw, device, size };
        buffer.copy(device.buffer(bytes, Usage::TRANSFER_SRC)?.raw, raw)?;
        Ok(buffer)
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        let staging = self.device.buffer(&vec![0; self.size as usize], Usage::TRANSFER_DST)?;
        self.copy(self.raw, staging.raw)?;
        Ok(staging.read())
    }

    fn copy(&self, from: vk::Buffer, to: vk::Buffer) -> Result<()> {
        let all = [vk::BufferCopy::default().size(self.size)];
        // SAFETY: both buffers have this size.
        self.device
            .submit(|commands| unsafe { self.device.cmd_copy_buffer(commands, from, to, &all) })
    }
}

/// Maps the first tiles of an image's first mip and slice, row by row.
pub fn map_image(image: &Image, tiles: u32) -> Result<()> {
    let Image { device, raw, info } = *image;
    // SAFETY: the image is sparse.
    let (needs, layouts) = unsafe {
        (
            device.get_image_memory_requirements(raw),
            device.get_image_sparse_memory_requirements(raw),
        )
    };
    let layout = layouts.first().context("the format cannot be sparse")?;
    ensure!(layout.image_mip_tail_first_lod > 0, "the image is smaller than a tile");
    let (size, tile) = (info.texels.extent(0), layout.format_properties.image_granularity);
    let steps = |size: u32, tile: u32| (0..size).step_by(tile as usize);
    let corners = steps(size.depth, tile.depth)
        .flat_map(|z| steps(size.height, tile.height).map(move |y| (y, z)))
        .flat_map(|(y, z)| steps(size.width, tile.width).map(move |x| (x, y, z)));
    for (x, y, z) in corners.take(tiles as usize) {
        let binds = [vk::SparseImageMemoryBind {
            subresource: vk::ImageSubresource::default().aspect_mask(image.info.aspects()),
            offset: vk::Offset3D { x: x as i32, y: y as i32, z: z as i32 },
            extent: vk::Extent3D {
                width: tile.width.min(size.width - x),
                height: tile.height.min(size.height - y),
                depth: tile.depth.min(size.depth - z),
            },
            memory: allocate(device, needs, TILE_BYTES)?,
            ..Default::default()
        }];
        let binds = [vk::SparseImageMemoryBindInfo::default().image(raw).binds(&binds)];
        bind(device, vk::BindSparseInfo::default().image_binds(&binds))?;
    }
    Ok(())
}

fn allocate(device: &Device, needs: vk::MemoryRequirements, size: u64) -> Result<vk::DeviceMemory> {
    device.allocate(needs.size(size), vk::MemoryPropertyFlags::DEVICE_LOCAL)
}

fn bind(device: &Device, info: vk::BindSparseInfo<'_>) -> Result<()> {
    // SAFETY: `on_queue` holds the queue's lock.
    device.on_queue(|queue| unsafe { device.queue_bind_sparse(queue, &[info], vk::Fence::null()) })
}
