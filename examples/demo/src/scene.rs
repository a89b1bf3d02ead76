//! Three passes: paint a texture, see the scene from the sun, and draw it with shadows.

use crate::image::Image;
use crate::pipeline::{self, CBV, Pass, SAMPLER, SRV, UAV};
use anyhow::Result;
use ash::vk::{self, DescriptorType as Type, Format, ImageUsageFlags as Usage};
use ferry_example_common::{Descriptor, Device, Sets, Table};

pub const PICTURE: vk::Extent2D = vk::Extent2D { width: 1280, height: 720 };
/// The scene is drawn larger than the picture, which smooths its edges.
const FRAME: vk::Extent2D = vk::Extent2D { width: 2 * PICTURE.width, height: 2 * PICTURE.height };
const TEXTURE: vk::Extent2D = vk::Extent2D { width: 512, height: 512 };
const SHADOW_MAP: vk::Extent2D = vk::Extent2D { width: 2048, height: 2048 };

// These follow shaders/scene.hlsli.
const GRID_VERTICES: u32 = 256 * 32 * 6;
const OBJECTS: u32 = 9;
const EYE: [f32; 3] = [2.2, 3.9, -7.6];
const TO_SUN: [f32; 3] = [-0.6, 0.64, -0.48];

/// Returns the picture as sRGB pixels with alpha.
pub fn draw(device: &Device) -> Result<Vec<u8>> {
    let depth_usage = Usage::DEPTH_STENCIL_ATTACHMENT | Usage::SAMPLED;
    let frame_usage = Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC;
    let marble =
        Image::new(device, Format::R8G8B8A8_UNORM, TEXTURE, Usage::STORAGE | Usage::SAMPLED)?;
    let sun_depth = Image::new(device, Format::D32_SFLOAT, SHADOW_MAP, depth_usage)?;
    let depth = Image::new(device, Format::D32_SFLOAT, FRAME, depth_usage)?;
    let frame = Image::new(device, Format::R8G8B8A8_SRGB, FRAME, frame_usage)?;
    let sets = bind(device, &marble, &sun_depth)?;

    let groups = [TEXTURE.width / 8, TEXTURE.height / 8];
    pipeline::dispatch(device, include_bytes!("../shaders/marble.dxil"), &sets, groups)?;
    let shadows = Pass {
        vertex_shader: include_bytes!("../shaders/shadow.dxil"),
        depth: &sun_depth,
        color: None,
    };
    let lighting = Pass {
        vertex_shader: include_bytes!("../shaders/vertex.dxil"),
        depth: &depth,
        color: Some((include_bytes!("../shaders/pixel.dxil"), &frame)),
    };
    for pass in [shadows, lighting] {
        pass.draw(device, &sets, GRID_VERTICES, OBJECTS)?;
    }
    frame.read_shrunk(device, PICTURE)
}

fn bind(device: &Device, marble: &Image, sun_depth: &Image) -> Result<Sets> {
    let aspect_ratio = PICTURE.width as f32 / PICTURE.height as f32;
    let constants = [&EYE[..], &[aspect_ratio], &TO_SUN, &[0.0]].concat();
    let constants: Vec<u8> = constants.into_iter().flat_map(f32::to_le_bytes).collect();
    let buffer = device.buffer(&constants, vk::BufferUsageFlags::UNIFORM_BUFFER)?.raw;
    let repeat = vk::SamplerCreateInfo::default()
        .min_filter(vk::Filter::LINEAR)
        .mag_filter(vk::Filter::LINEAR);
    let is_nearer = repeat.compare_enable(true).compare_op(vk::CompareOp::LESS);

    let null = Descriptor::default();
    let descriptors = [
        (CBV, Type::UNIFORM_BUFFER, Descriptor { buffer, ..null }),
        (SRV, Type::SAMPLED_IMAGE, Descriptor { image: marble.view, ..null }),
        (SRV + 1, Type::SAMPLED_IMAGE, Descriptor { image: sun_depth.view, ..null }),
        (UAV, Type::STORAGE_IMAGE, Descriptor { image: marble.view, ..null }),
        (SAMPLER, Type::SAMPLER, Descriptor { sampler: device.sampler(&repeat)?, ..null }),
        (SAMPLER + 1, Type::SAMPLER, Descriptor { sampler: device.sampler(&is_nearer)?, ..null }),
    ];
    let mut table = Table::default();
    for (binding, kind, descriptor) in descriptors {
        table.set((0, binding), 0, kind, descriptor)?;
    }
    table.create(device)
}
