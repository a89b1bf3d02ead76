//! Each access fits the resource that its handle is of.

use crate::error::{Result, ensure, invalid};
use crate::ir::{Arg, AtomicOp, Call, DxOp, Program, Type, Value};
use crate::shader::{ComponentType, EntryPoint, Shape};
use crate::{ResourceClass, ResourceKind, Stage};

pub(super) fn shape_of(program: &Program, entry: &EntryPoint, handle: Value) -> Result<Shape> {
    let resource =
        program.resource_of(handle).ok_or_else(|| invalid!("a handle belongs to no resource"))?;
    let shape =
        resource.shape.ok_or_else(|| invalid!("a heap handle is used without its annotation"))?;
    ensure!(
        !shape.rasterizer_ordered || entry.stage == Stage::Pixel,
        "only a pixel shader can use a rasterizer-ordered view"
    );
    Ok(shape)
}

pub(super) fn check_access(program: &Program, entry: &EntryPoint, call: Call) -> Result<()> {
    use DxOp::*;
    let Some(handle) = call.optional(Arg::Handle) else { return Ok(()) };
    let shape @ Shape { kind, class, .. } = shape_of(program, entry, handle)?;
    ensure!(
        class == ResourceClass::Uav || !call.op.has_effects(),
        "a {kind:?} that is not a UAV is written"
    );
    match call.op {
        CBufferLoad | CBufferLoadLegacy => check_constants(program, call, kind),
        BufferUpdateCounter => {
            ensure!(kind == ResourceKind::StructuredBuffer, "a {kind:?} has no counter");
            Ok(())
        }
        RawBufferLoad | RawBufferVectorLoad | RawBufferStore | RawBufferVectorStore => {
            ensure!(kind.is_untyped(), "a {kind:?} is accessed as a raw buffer");
            check_untyped(program, call, shape)
        }
        BufferLoad | BufferStore | GetDimensions | AtomicBinOp | AtomicCompareExchange
            if kind.is_untyped() =>
        {
            check_untyped(program, call, shape)
        }
        _ => check_texels(program, entry, call, shape),
    }?;
    if call.op == AtomicBinOp { AtomicOp::of(program, call).map(drop) } else { Ok(()) }
}

/// A row holds two, four or eight values, by their size.
fn check_constants(program: &Program, call: Call, kind: ResourceKind) -> Result<()> {
    ensure!(kind == ResourceKind::CBuffer, "a {kind:?} is read as a constant buffer");
    if call.op == DxOp::CBufferLoadLegacy {
        let mut results = program.results(call.value);
        let (count, ty) = (results.len(), results.next().map_or(call.ty, |it| program.ty(it)));
        ensure!(
            count * program.widened(ty).bytes() as usize == 16,
            "a constant buffer's row is read as {count} values of {ty}"
        );
    }
    Ok(())
}

fn check_untyped(program: &Program, call: Call, shape: Shape) -> Result<()> {
    if shape.kind == ResourceKind::RawBuffer {
        return Ok(());
    }
    ensure!(shape.size > 0, "a structured buffer has no stride");
    let unit = match call.op {
        DxOp::GetDimensions => return Ok(()),
        DxOp::AtomicBinOp | DxOp::AtomicCompareExchange => call.ty.bytes(),
        // A 64-bit value need only be aligned to four bytes.
        _ => {
            let first = call.optional(Arg::Values).unwrap_or_else(|| program.result(call.value, 0));
            program.widened(program.ty(first)).bytes().min(4)
        }
    };
    ensure!(
        shape.size.is_multiple_of(unit),
        "a buffer of stride {} holds {unit}-byte values",
        shape.size
    );
    Ok(())
}

fn check_texels(program: &Program, entry: &EntryPoint, call: Call, shape: Shape) -> Result<()> {
    use ResourceKind::*;
    let (op, kind) = (call.op, shape.kind);
    ensure!(kind.has_texels(), "a {kind:?} is used as a texture or typed buffer");
    let is_buffer = matches!(kind, TypedBuffer | TBuffer);
    let is_multisampled = matches!(kind, Texture2DMS | Texture2DMSArray);
    if let Some(sampler) = call.optional(Arg::Sampler) {
        let can_sample = shape.class == ResourceClass::Srv && !is_multisampled && !is_buffer;
        ensure!(
            can_sample && shape_of(program, entry, sampler)?.kind == Sampler,
            "{op:?} is given the wrong resources"
        );
    }
    let can_compare = kind != Texture3D && shape.component == ComponentType::Float;
    let fits = match op {
        _ if call.optional(Arg::Reference).is_some() && !can_compare => false,
        DxOp::TextureGather | DxOp::TextureGatherCmp | DxOp::TextureGatherRaw => {
            let channel = call.optional(Arg::Channel).map_or(Ok(0), |it| program.immediate(it))?;
            ensure!(channel < 4, "a gather reads channel {channel}");
            matches!(kind, Texture2D | Texture2DArray | TextureCube | TextureCubeArray)
        }
        DxOp::BufferLoad => is_buffer,
        DxOp::BufferStore => is_buffer || kind == Texture1D,
        DxOp::TextureLoad => !is_buffer && !matches!(kind, TextureCube | TextureCubeArray),
        DxOp::Texture2DMSGetSamplePosition => is_multisampled,
        DxOp::AtomicBinOp | DxOp::AtomicCompareExchange => matches!(call.ty, Type::I32 | Type::I64),
        _ => true,
    };
    ensure!(fits, "{op:?} is given a {kind:?}, which it does not take");
    Ok(())
}

/// DXIL declares a typed view as 32-bit even where its atomics are 64-bit. They must all agree.
pub(super) fn check_atomic_widths(program: &Program) -> Result<()> {
    let wide = crate::analysis::wide_views(program);
    for call in program.calls(crate::ir::Family::View).filter(|_| !wide.is_empty()) {
        if matches!(call.op, DxOp::AtomicBinOp | DxOp::AtomicCompareExchange)
            && call.ty == Type::I32
        {
            let resource = program.resource_of(call[Arg::Handle]);
            if resource.is_some_and(|it| wide.contains(&(it.range, it.shape))) {
                return Err(
                    program.blame(call.value, invalid!("an atomic does not fit its resource"))
                );
            }
        }
    }
    Ok(())
}
