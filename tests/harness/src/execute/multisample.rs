//! Moves single samples between a multisampled image and the host.
//!
//! Vulkan's copies cannot, so a compute shader does. It is built as SPIR-V, so that what a test
//! puts in and gets out never depends on Ferry.

use super::compute;
use super::image::Image;
use super::shader::Shader;
use crate::gpu::{Descriptor, Table, whole_image};
use crate::spec::{Buffer, Format, Texels};
use anyhow::{Result, ensure};
use ash::vk::{
    self, BufferUsageFlags as Usage, DescriptorType as Type, ImageAspectFlags as Aspect,
};
use rspirv::binary::Assemble;
use rspirv::dr::{Builder, Operand};
use rspirv::spirv::{self, Capability, Decoration, Dim, StorageClass, Word};

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    ToImage,
    ToHost,
}

/// Whether filling an image with `data` takes shader stores, as a clear cannot do it.
pub fn needs_store(data: &Buffer) -> bool {
    let has_samples = data.texels.is_some_and(|texels| texels.samples > 1);
    has_samples && data.format != Format::Depth32 && !is_zero(&data.elements.concat())
}

fn is_zero(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}

pub fn write(image: &Image, aspect: Aspect, bytes: &[u8]) -> Result<()> {
    if aspect == Aspect::COLOR && !is_zero(bytes) {
        return copy(image, aspect, bytes, Direction::ToImage).map(drop);
    }
    let first = &bytes[..bytes.len() / image.info.texels.count()];
    let is_uniform = bytes.chunks(first.len()).all(|texel| texel == first);
    ensure!(is_uniform, "multisampled depth and stencil must start with one value everywhere");
    let depth = first.try_into().map_or(0.0, f32::from_le_bytes);
    let value = vk::ClearDepthStencilValue { depth, stencil: first[0].into() };
    let Image { device, raw, .. } = *image;
    let (layout, ranges) = (vk::ImageLayout::GENERAL, [whole_image(aspect)]);
    // SAFETY: `commands` is recording, and the command fits the aspect.
    device.submit(|commands| unsafe {
        if aspect == Aspect::COLOR {
            device.cmd_clear_color_image(commands, raw, layout, &Default::default(), &ranges);
        } else {
            device.cmd_clear_depth_stencil_image(commands, raw, layout, &value, &ranges);
        }
    })
}

pub fn read(image: &Image, aspect: Aspect, size: usize) -> Result<Vec<u8>> {
    copy(image, aspect, &vec![0; size], Direction::ToHost)
}

/// Copies between `image` and a buffer that starts as `bytes`, and returns the buffer.
fn copy(image: &Image, aspect: Aspect, bytes: &[u8], direction: Direction) -> Result<Vec<u8>> {
    let (device, texels) = (image.device, image.info.texels);
    let format = match aspect {
        Aspect::DEPTH => vk::Format::R32_SFLOAT,
        Aspect::STENCIL => vk::Format::R8_UINT,
        _ => image.info.format,
    };
    let (image_type, buffer_type, usage) = match direction {
        Direction::ToImage => {
            (Type::STORAGE_IMAGE, Type::UNIFORM_TEXEL_BUFFER, Usage::UNIFORM_TEXEL_BUFFER)
        }
        Direction::ToHost => {
            (Type::SAMPLED_IMAGE, Type::STORAGE_TEXEL_BUFFER, Usage::STORAGE_TEXEL_BUFFER)
        }
    };
    let buffer = device.buffer(bytes, usage)?;
    let views = Descriptor {
        image: image.view(vk::ImageViewType::TYPE_2D_ARRAY, aspect)?,
        texels: device.texel_view(buffer.raw, format)?,
        ..Default::default()
    };
    let mut table = Table::default();
    table.set((0, 0), 0, image_type, views)?;
    table.set((0, 1), 0, buffer_type, views)?;
    let shader = Shader::helper(device, &copy_shader(format, texels, direction)?)?;
    let groups = [texels.width * texels.samples, texels.height, texels.array_slices];
    device.submit(compute::prepare(device, &shader, table.create(device)?, groups, None)?)?;
    Ok(buffer.read())
}

/// Each invocation copies one sample between bindings 0, the image, and 1, the buffer.
fn copy_shader(format: vk::Format, texels: Texels, direction: Direction) -> Result<Vec<u32>> {
    let mut b = Builder::new();
    b.set_version(1, 6);
    b.memory_model(spirv::AddressingModel::Logical, spirv::MemoryModel::GLSL450);
    let capabilities: &[_] = match direction {
        Direction::ToImage => &[Capability::StorageImageMultisample, Capability::ImageMSArray],
        Direction::ToHost => &[],
    };
    let common =
        [Capability::Shader, Capability::ImageBuffer, Capability::StorageImageWriteWithoutFormat];
    common.iter().chain(capabilities).for_each(|&capability| b.capability(capability));

    let scalar = match format!("{format:?}").rsplit_once('_') {
        Some((_, "UINT")) => b.type_int(32, 0),
        Some((_, "SINT")) => b.type_int(32, 1),
        _ => b.type_float(32, None),
    };
    let (texel_type, unknown) = (b.type_vector(scalar, 4), spirv::ImageFormat::Unknown);
    // 1 is for fetching, 2 for storage.
    let (image_use, buffer_use) = if direction == Direction::ToImage { (2, 1) } else { (1, 2) };
    let image_type = b.type_image(scalar, Dim::Dim2D, 0, 1, 1, image_use, unknown, None);
    let buffer_type = b.type_image(scalar, Dim::DimBuffer, 0, 0, 0, buffer_use, unknown, None);
    let (image, buffer) = (binding(&mut b, image_type, 0), binding(&mut b, buffer_type, 1));
    let (invocation, main) = begin_main(&mut b, [image, buffer])?;

    let (position, sample, index) = locate(&mut b, invocation, texels)?;
    let image = b.load(image_type, None, image, None, [])?;
    let buffer = b.load(buffer_type, None, buffer, None, [])?;
    let (with_sample, sample) = (Some(spirv::ImageOperands::SAMPLE), [Operand::IdRef(sample)]);
    if direction == Direction::ToImage {
        let texel = b.image_fetch(texel_type, None, buffer, index, None, [])?;
        b.image_write(image, position, texel, with_sample, sample)?;
    } else {
        let texel = b.image_fetch(texel_type, None, image, position, with_sample, sample)?;
        b.image_write(buffer, index, texel, None, [])?;
    }
    b.ret()?;
    b.end_function()?;
    b.execution_mode(main, spirv::ExecutionMode::LocalSize, [1, 1, 1]);
    Ok(b.module().assemble())
}

fn binding(b: &mut Builder, value_type: Word, number: u32) -> Word {
    let pointer = b.type_pointer(None, StorageClass::UniformConstant, value_type);
    let variable = b.variable(pointer, None, StorageClass::UniformConstant, None);
    b.decorate(variable, Decoration::DescriptorSet, [Operand::LiteralBit32(0)]);
    b.decorate(variable, Decoration::Binding, [Operand::LiteralBit32(number)]);
    variable
}

/// Opens the entry point. Returns the invocation's id, and the function.
fn begin_main(b: &mut Builder, [image, buffer]: [Word; 2]) -> Result<(Word, Word)> {
    let (void, uint) = (b.type_void(), b.type_int(32, 0));
    let (uint3, signature) = (b.type_vector(uint, 3), b.type_function(void, []));
    let pointer = b.type_pointer(None, StorageClass::Input, uint3);
    let input = b.variable(pointer, None, StorageClass::Input, None);
    b.decorate(input, Decoration::BuiltIn, [spirv::BuiltIn::GlobalInvocationId.into()]);
    let main = b.begin_function(void, None, spirv::FunctionControl::NONE, signature)?;
    b.entry_point(spirv::ExecutionModel::GLCompute, main, "main", [image, buffer, input]);
    b.begin_block(None)?;
    Ok((b.load(uint3, None, input, None, [])?, main))
}

/// An invocation's texel and sample in the image, and its index in the buffer.
fn locate(b: &mut Builder, invocation: Word, texels: Texels) -> Result<(Word, Word, Word)> {
    let uint = b.type_int(32, 0);
    let uint3 = b.type_vector(uint, 3);
    let sizes = [texels.samples, texels.width * texels.samples, texels.height];
    let [samples, row_length, height] = sizes.map(|size| b.constant_bit32(uint, size));
    let [in_row, y, slice] =
        [0, 1, 2].map(|axis| b.composite_extract(uint, None, invocation, [axis]));
    let (in_row, y, slice) = (in_row?, y?, slice?);
    let x = b.u_div(uint, None, in_row, samples)?;
    let mut index = slice;
    for (size, within) in [(height, y), (row_length, in_row)] {
        let start = b.i_mul(uint, None, index, size)?;
        index = b.i_add(uint, None, start, within)?;
    }
    let position = b.composite_construct(uint3, None, [x, y, slice])?;
    Ok((position, b.u_mod(uint, None, in_row, samples)?, index))
}
