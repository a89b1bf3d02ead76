//! Textures and typed buffers, texel by texel, and their sizes.

use super::operands::{Operands, read_image, set_texel_results, texel_offset};
use crate::Feature;
use crate::binding::BindingTable;
use crate::error::Result;
use crate::ir::{
    Access, Arg, AtomicOp, Builder, Call, Capability, Dim, ImageFormat, ImageOperands, ImageType,
    Spv, Type, Value,
};
use crate::passes::lower::descriptors::{self, image_type, load_image};
use crate::passes::lower::memory_model::atomic;

pub(super) fn load(b: &mut Builder, table: &BindingTable, call: Call, needs_format: bool) -> Value {
    let (handle, offsets) = (call[Arg::Handle], call.list(Arg::Offsets));
    let row = table.row(b, handle);
    let (mut image, mut lanes) = (image_type(row), [Value::NONE; 3]);
    for (axis, &coordinate) in call.list(Arg::Coordinates)[..image.coordinates()].iter().enumerate()
    {
        let offset = offsets.get(axis).filter(|_| axis < image.axes());
        let offset = offset.map_or(0.into(), |&offset| texel_offset(b, offset, 4));
        lanes[axis] = b.index(coordinate).add(b, offset).value(b);
    }
    let mut operands = Operands::new(&[Value::NONE, b.vector(&lanes[..image.coordinates()])]);
    if let Some(level_or_sample) =
        call.optional(Arg::Level).filter(|_| image.multisampled || !image.storage)
    {
        operands.add(
            if image.multisampled { ImageOperands::SAMPLE } else { ImageOperands::LOD },
            &[level_or_sample],
        );
    }
    if image.storage && image.format == ImageFormat::Unknown {
        match image.texel {
            _ if !needs_format => b.capability(Capability::StorageImageReadWithoutFormat),
            Type::F32 => image.format = ImageFormat::R32f,
            Type::S32 => image.format = ImageFormat::R32i,
            _ => image.format = ImageFormat::R32ui,
        }
    }
    let ops = if image.storage {
        [Spv::ImageRead, Spv::ImageSparseRead]
    } else {
        [Spv::ImageFetch, Spv::ImageSparseFetch]
    };
    let descriptor = load_image(b, row, handle, image, Access::Read);
    let operands = operands.finish(b, descriptor);
    let mut texel = read_image(b, call, ops, image.texel.times(4), operands);
    if image.texel.bits() == 64 {
        let wide = b.lane(texel, 0);
        let (words, [x, y]) =
            (b.bitcast(wide, Type::I32.times(2)), [0, 1].map(|lane| b.literal(lane)));
        texel = b.value(Spv::VectorShuffle, Type::I32.times(4), &[words, words, x, y, x, y]);
    }
    set_texel_results(b, call, texel)
}

pub(super) fn store(b: &mut Builder, table: &BindingTable, call: Call) -> Value {
    let (handle, values) = (call[Arg::Handle], call.array::<4>(Arg::Values));
    let row = table.row(b, handle);
    let image = image_type(row);
    let texel = if image.texel.bits() == 64 {
        let words = [0, 1].map(|index| b.value_to_component(values[index], Type::I32));
        let words = b.vector(&words);
        [b.bitcast(words, image.texel); 4]
    } else {
        b.capability(Capability::StorageImageWriteWithoutFormat);
        values.map(|value| b.value_to_component(value, image.texel))
    };
    let (coordinates, texel) =
        (b.vector(&call.list(Arg::Coordinates)[..image.coordinates()]), b.vector(&texel));
    let mut operands = Operands::new(&[Value::NONE, coordinates, texel]);
    if image.multisampled {
        operands
            .add(ImageOperands::SAMPLE, &[call.optional(Arg::Sample).unwrap_or_else(|| b.u32(0))]);
    }
    let descriptor = load_image(b, row, handle, image, Access::Write);
    let operands = operands.finish(b, descriptor);
    b.statement(Spv::ImageWrite, operands);
    Value::NONE
}

/// An image that atomics use must state its format.
pub(super) fn update(b: &mut Builder, table: &BindingTable, call: Call) -> Result<Value> {
    let (handle, op) = (call[Arg::Handle], AtomicOp::of(b, call)?);
    let row = table.row(b, handle);
    let image = image_type(row);
    let (texel, format) = match image.texel {
        Type::I32 => (Type::I32, ImageFormat::R32ui),
        Type::S32 => (Type::S32, ImageFormat::R32i),
        Type::F32 if op == AtomicOp::Exchange => {
            b.require(Feature::ImageFloat32Atomics);
            (Type::F32, ImageFormat::R32f)
        }
        Type::F32 => {
            b.warn("Vulkan has no compare-exchange on a float image, so the shader treats its view as R32_UINT");
            (Type::I32, ImageFormat::R32ui)
        }
        wide => (wide, image.format),
    };
    let descriptor =
        descriptors::image(b, row, handle, ImageType { texel, format, ..image }, Access::Atomic);
    let coordinates = b.vector(&call.list(Arg::Coordinates)[..image.coordinates()]);
    let (pointer, value) =
        (b.texel_pointer(descriptor, texel, coordinates), b.bitcast(call[Arg::Source], texel));
    let comparand = call.optional(Arg::Comparand).map_or(Value::NONE, |it| b.bitcast(it, texel));
    let old = atomic(b, op, pointer, value, comparand);
    Ok(b.bitcast(old, call.ty))
}

/// The sizes come first, and the count of levels or samples is always fourth.
pub(super) fn dimensions(b: &mut Builder, table: &BindingTable, call: Call) -> Value {
    let (handle, level) = (call[Arg::Handle], b.index(call[Arg::Level]));
    let row = table.row(b, handle);
    let ty = image_type(row);
    let image = load_image(b, row, handle, ty, Access::Query);
    let has_levels = !ty.storage && !ty.multisampled && ty.dimension != Dim::DimBuffer;
    b.capability(Capability::ImageQuery);
    let count = match () {
        () if ty.multisampled => b.value(Spv::ImageQuerySamples, Type::I32, &[image]),
        () if has_levels => b.value(Spv::ImageQueryLevels, Type::I32, &[image]),
        () => b.u32(1),
    };
    let may_pass_last_level = has_levels && level.as_constant() != Some(0);
    let (lanes, level) =
        (ty.coordinates() - usize::from(ty.dimension == Dim::DimCube), level.value(b));
    let sizes = match has_levels {
        true => b.value(Spv::ImageQuerySizeLod, Type::I32.times(lanes), &[image, level]),
        false => b.value(Spv::ImageQuerySize, Type::I32.times(lanes), &[image]),
    };
    let level_exists = may_pass_last_level.then(|| b.below(level, count));
    b.set_results(call, 4, |b, index, _| match index {
        3 => count,
        _ if index >= lanes => b.u32(0),
        _ => {
            let size = b.lane(sizes, index);
            level_exists.map_or(size, |exists| b.select(exists, size, 0))
        }
    })
}
