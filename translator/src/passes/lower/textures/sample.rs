//! Sampling and gathering.

use super::operands::{Operands, read_image, set_texel_results, texel_offset};
use crate::Feature;
use crate::binding::BindingTable;
use crate::error::{Result, unsupported};
use crate::ir::{
    Arg, Builder, Call, Capability, Dim, DxOp, ImageOperands, ImageType, Index, Spv, Type, Value,
};
use crate::passes::lower::descriptors::{image_type, sampled_image};

pub(super) fn sample(b: &mut Builder, table: &BindingTable, call: Call) -> Value {
    use Spv::{
        ImageSampleDrefExplicitLod, ImageSampleDrefImplicitLod, ImageSampleExplicitLod,
        ImageSampleImplicitLod, ImageSparseSampleDrefExplicitLod, ImageSparseSampleDrefImplicitLod,
        ImageSparseSampleExplicitLod, ImageSparseSampleImplicitLod,
    };
    let (image, reference) =
        (image_type(table.row(b, call[Arg::Handle])), call.optional(Arg::Reference));
    let coordinates = b.vector(&call.list(Arg::Coordinates)[..image.coordinates()]);
    let required = [Value::NONE, coordinates, reference.unwrap_or(Value::NONE)];
    let mut operands = Operands::new(&required[..2 + usize::from(reference.is_some())]);
    let is_implicit = match call.op {
        DxOp::Sample | DxOp::SampleCmp => true,
        DxOp::SampleBias | DxOp::SampleCmpBias => {
            operands.add(ImageOperands::BIAS, &[call[Arg::Bias]]);
            true
        }
        DxOp::SampleGrad | DxOp::SampleCmpGrad => {
            let gradients =
                [Arg::GradientX, Arg::GradientY].map(|it| b.vector(&call.list(it)[..image.axes()]));
            operands.add(ImageOperands::GRAD, &gradients);
            false
        }
        _ => {
            let level = call.optional(Arg::Level).unwrap_or_else(|| b.constant(Type::F32, 0));
            operands.add(ImageOperands::LOD, &[level]);
            false
        }
    };
    add_offsets(b, &mut operands, image, call.list(Arg::Offsets), false);
    if let Some(clamp) = call.optional(Arg::Clamp).filter(|&clamp| !b.is_undef(clamp)) {
        b.capability(Capability::MinLod);
        operands.add(ImageOperands::MIN_LOD, &[clamp]);
    }
    let (ops, lanes) = match (reference.is_some(), is_implicit) {
        (false, true) => ([ImageSampleImplicitLod, ImageSparseSampleImplicitLod], 4),
        (false, false) => ([ImageSampleExplicitLod, ImageSparseSampleExplicitLod], 4),
        (true, true) => ([ImageSampleDrefImplicitLod, ImageSparseSampleDrefImplicitLod], 1),
        (true, false) => ([ImageSampleDrefExplicitLod, ImageSparseSampleDrefExplicitLod], 1),
    };
    let sampled = sampled_image(b, table, call[Arg::Handle], call[Arg::Sampler]);
    let operands = operands.finish(b, sampled);
    let texel = read_image(b, call, ops, image.texel.times(lanes), operands);
    set_texel_results(b, call, texel)
}

fn add_offsets(
    b: &mut Builder,
    operands: &mut Operands,
    image: ImageType,
    offsets: &[Value],
    is_gather: bool,
) {
    if image.dimension == Dim::DimCube {
        return;
    }
    let (mut wrapped, axes) = ([Index::default(); 3], image.axes());
    for (slot, &offset) in wrapped.iter_mut().zip(&offsets[..axes]) {
        *slot = texel_offset(b, offset, if is_gather { 6 } else { 4 });
    }
    let (constants, ty) = (wrapped.map(|offset| offset.constant as i32), Type::S32.times(axes));
    let is_constant = wrapped.iter().all(|offset| offset.variable.is_none());
    if is_constant && constants.iter().all(|offset| (-8..8).contains(offset)) {
        if constants != [0; 3] {
            let lanes: Vec<Value> =
                constants[..axes].iter().map(|&it| b.constant(Type::S32, it as u64)).collect();
            operands.add(
                ImageOperands::CONST_OFFSET,
                &[if axes == 1 { lanes[0] } else { b.composite_constant(ty, lanes) }],
            );
        }
        return;
    }
    b.capability(Capability::ImageGatherExtended);
    if !is_gather {
        b.require(Feature::Maintenance8);
    }
    let lanes = wrapped.map(|offset| offset.value(b));
    let vector = b.vector(&lanes[..axes]);
    operands.add(ImageOperands::OFFSET, &[b.bitcast(vector, ty)]);
}

pub(super) fn gather(b: &mut Builder, table: &BindingTable, call: Call) -> Result<Value> {
    let channel = call.optional(Arg::Channel).map_or(Ok(0), |channel| b.immediate(channel))?;
    if call.op == DxOp::TextureGatherCmp && channel != 0 {
        return Err(unsupported!(
            "GatherCmp of a channel other than red, which Vulkan cannot express,"
        ));
    }
    let first = gather_channel(b, table, call, channel);
    if b.ty(b.result(call.value, 0)) != Type::I64 {
        return Ok(set_texel_results(b, call, first));
    }
    // A raw 64-bit texel is viewed as two 32-bit channels.
    let second = gather_channel(b, table, call, 1);
    Ok(b.set_results(call, 4, |b, index, _| {
        let words = [first, second].map(|channel| b.lane(channel, index));
        let words = b.vector(&words);
        b.bitcast(words, Type::I64)
    }))
}

fn gather_channel(b: &mut Builder, table: &BindingTable, call: Call, channel: u32) -> Value {
    let image = image_type(table.row(b, call[Arg::Handle]));
    let (ops, selector) = match call.optional(Arg::Reference) {
        Some(reference) => ([Spv::ImageDrefGather, Spv::ImageSparseDrefGather], reference),
        None => ([Spv::ImageGather, Spv::ImageSparseGather], b.u32(channel)),
    };
    let coordinates = b.vector(&call.list(Arg::Coordinates)[..image.coordinates()]);
    let mut operands = Operands::new(&[Value::NONE, coordinates, selector]);
    add_offsets(b, &mut operands, image, call.list(Arg::Offsets), true);
    let sampled = sampled_image(b, table, call[Arg::Handle], call[Arg::Sampler]);
    let operands = operands.finish(b, sampled);
    read_image(b, call, ops, image.texel.times(4), operands)
}

pub(super) fn level_of_detail(b: &mut Builder, table: &BindingTable, call: Call) -> Value {
    let image = image_type(table.row(b, call[Arg::Handle]));
    let coordinates = b.vector(&call.list(Arg::Coordinates)[..image.axes()]);
    let sampled = sampled_image(b, table, call[Arg::Handle], call[Arg::Sampler]);
    b.capability(Capability::ImageQuery);
    let levels = b.value(Spv::ImageQueryLod, Type::F32.times(2), &[sampled, coordinates]);
    let [clamped, unclamped] = [0, 1].map(|lane| b.lane(levels, lane));
    b.select(call[Arg::IsClamped], clamped, unclamped)
}
