//! The options `strides` and `constant-offsets`, for a program whose buffers are laid out as
//! `dxc -spirv` expects.

use super::constant_buffers::{MAX_ROWS, ROW_BYTES};
use crate::error::Result;
use crate::ir::{Arg, DxOp, Family, Program};
use crate::shader::{Names, Range, Resource};
use crate::{Error, NamedBytes, Options, ResourceKind, Stage};

/// `D3D12_REQ_MULTI_ELEMENT_STRUCTURE_SIZE_IN_BYTES`
const MAX_STRIDE: u32 = 2048;

pub(crate) fn run(
    program: &mut Program,
    stage: Stage,
    names: &dyn Names,
    options: &Options,
) -> Result<()> {
    if options.strides.is_empty() && options.constant_offsets.is_empty() {
        return Ok(());
    }
    let find = |rules: &[NamedBytes], resource: &Resource| {
        let Range::Registers(registers) = resource.range else { return None };
        let name = names.search_name(registers)?;
        rules.iter().find(|it| it.name == name && it.stage.is_none_or(|it| it == stage)).cloned()
    };
    let refusal = |name: &str, cause: &str| Err(Error::Options(format!("{name:?} {cause}")).into());
    for resource in program.resources.values_mut() {
        let (stride, offset) =
            (find(&options.strides, resource), find(&options.constant_offsets, resource));
        let Some(shape) = &mut resource.shape else { continue };
        if let Some(NamedBytes { name, bytes, .. }) = stride {
            if shape.kind != ResourceKind::StructuredBuffer {
                return refusal(&name, "has no stride, as it is no structured buffer");
            } else if !(shape.size..=MAX_STRIDE).contains(&bytes) || bytes % 8 != 0 {
                let least = shape.size;
                let cause = format!("needs a stride from {least} to {MAX_STRIDE}, in steps of 8");
                return refusal(&name, &cause);
            }
            shape.size = bytes;
        }
        if let Some(NamedBytes { name, bytes, .. }) = offset {
            if shape.kind != ResourceKind::CBuffer {
                return refusal(&name, "has an offset, but is no constant buffer");
            } else if bytes % ROW_BYTES != 0 || bytes / ROW_BYTES >= MAX_ROWS {
                return refusal(&name, "needs an offset below 65536, in steps of 16");
            }
            shape.size = shape.size.saturating_add(bytes);
        }
    }
    program.rewrite(Family::ConstantBuffer, |b, call| {
        let resource = b.resource_of(call[Arg::Handle]);
        if let Some(NamedBytes { bytes, .. }) =
            resource.and_then(|it| find(&options.constant_offsets, it))
        {
            let (name, steps) = match call.op {
                DxOp::CBufferLoadLegacy => (Arg::Row, bytes / ROW_BYTES),
                _ => (Arg::Offset, bytes),
            };
            let moved = b.index(call[name]).plus(steps).value(b);
            b.set_named_operand(call, name, moved);
        }
        Ok(call.value)
    })
}
