//! The declarations of views, constant buffers and samplers.

use super::Dxbc;
use super::decode::Instruction;
use super::opcodes::Opcode;
use super::rdef::{InputType, Rdef};
use super::tokens::{RegisterFile, ResourceDimension, ReturnType, field, flag};
use crate::error::{Result, ensure};
use crate::shader::{ComponentType, Registers, Shape};
use crate::{ResourceClass, ResourceKind};

const ROW_BYTES: u32 = 16;

#[derive(Clone, Copy)]
pub(super) struct Declaration {
    pub registers: Registers,
    pub shape: Shape,
    /// Its accesses are NVAPI's intrinsics.
    pub is_nvapi: bool,
    /// They are those of AGS for Direct3D 11, which numbers them in another way.
    pub is_direct3d_11_ags: bool,
}

/// Also gives the register file and the number by which operands name it.
pub(super) fn read(
    dxbc: &Dxbc,
    instruction: Instruction,
) -> Result<((RegisterFile, u32), Declaration)> {
    use Opcode::*;
    let (opcode, mut rest) = (instruction.opcode, instruction.rest);
    let (file, class) = match opcode {
        DclConstantBuffer => (RegisterFile::ConstantBuffer, ResourceClass::Cbv),
        DclSampler => (RegisterFile::Sampler, ResourceClass::Sampler),
        DclUavTyped | DclUavRaw | DclUavStructured => (RegisterFile::Uav, ResourceClass::Uav),
        _ => (RegisterFile::Resource, ResourceClass::Srv),
    };
    let (operand, has_ranges) = (rest.operand()?, dxbc.model >= (5, 1));
    ensure!(operand.file == file, "a {} declares a {:?}", opcode.mnemonic(), operand.file);
    let (id, first, last, rows) = match opcode {
        _ if has_ranges => operand.numbers().map(|[id, first, last]| (id, first, last, None))?,
        DclConstantBuffer => operand.numbers().map(|[id, rows]| (id, id, id, Some(rows)))?,
        _ => operand.numbers().map(|[id]| (id, id, id, None))?,
    };
    ensure!(first <= last && first != u32::MAX, "a range of registers runs from {first} to {last}");

    let mut component = ComponentType::Unsigned;
    let (mut kind, mut size) = match opcode {
        DclSampler => (ResourceKind::Sampler, 0),
        DclConstantBuffer => {
            (ResourceKind::CBuffer, rows.map_or_else(|| rest.word(), Ok)?.saturating_mul(ROW_BYTES))
        }
        DclResourceRaw | DclUavRaw => (ResourceKind::RawBuffer, 0),
        DclResourceStructured | DclUavStructured => (ResourceKind::StructuredBuffer, rest.word()?),
        _ => {
            component = component_of(ReturnType::decode(field(rest.word()?, 0, 4))?);
            (kind_of(ResourceDimension::decode(instruction.controls(5))?), 0)
        }
    };
    let space = if has_ranges { rest.word()? } else { 0 };
    let registers =
        Registers { class, space, first, count: (last != u32::MAX).then(|| last - first + 1) };

    let described = dxbc.described(registers);
    let layout = described.and_then(|it| it.layout);
    match kind {
        // The declaration ends at the last row that is read.
        ResourceKind::CBuffer => size = size.max(layout.map_or(0, |it| it.size)),
        ResourceKind::TypedBuffer
            if component == ComponentType::Unsigned
                && described.is_some_and(|it| it.input_type == InputType::TBuffer) =>
        {
            kind = ResourceKind::TBuffer
        }
        _ => {}
    }
    let is_uav = class == ResourceClass::Uav;
    let shape = Shape {
        globally_coherent: is_uav && instruction.has(flag::GLOBALLY_COHERENT),
        rasterizer_ordered: is_uav && instruction.has(flag::RASTERIZER_ORDERED),
        ..Shape::of(class, kind, component, size)?
    };
    let element_type = || Rdef::new(&dxbc.rdef).element_type(layout?);
    let is_nvapi = is_uav && element_type() == Some("NvShaderExtnStruct");
    let is_direct3d_11_ags =
        is_uav && dxbc.name(registers).is_some_and(|it| it.starts_with("AmdDxExt"));
    Ok(((file, id), Declaration { registers, shape, is_nvapi, is_direct3d_11_ags }))
}

fn component_of(ty: ReturnType) -> ComponentType {
    match ty {
        ReturnType::Unorm | ReturnType::Snorm | ReturnType::Float => ComponentType::Float,
        ReturnType::Sint => ComponentType::Signed,
        ReturnType::Uint | ReturnType::Mixed | ReturnType::Double => ComponentType::Unsigned,
    }
}

fn kind_of(dimension: ResourceDimension) -> ResourceKind {
    match dimension {
        ResourceDimension::Buffer => ResourceKind::TypedBuffer,
        ResourceDimension::Texture1D => ResourceKind::Texture1D,
        ResourceDimension::Texture2D => ResourceKind::Texture2D,
        ResourceDimension::Texture2DMS => ResourceKind::Texture2DMS,
        ResourceDimension::Texture3D => ResourceKind::Texture3D,
        ResourceDimension::TextureCube => ResourceKind::TextureCube,
        ResourceDimension::Texture1DArray => ResourceKind::Texture1DArray,
        ResourceDimension::Texture2DArray => ResourceKind::Texture2DArray,
        ResourceDimension::Texture2DMSArray => ResourceKind::Texture2DMSArray,
        ResourceDimension::TextureCubeArray => ResourceKind::TextureCubeArray,
    }
}
