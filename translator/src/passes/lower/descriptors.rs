//! How an access asks for its descriptor, which the `bindings` pass later finds.
//!
//! It asks at each use, never where the handle was made: DXC may make a handle ahead of the branch
//! that guards its use.

use crate::binding::{BindingTable, Row};
use crate::ir::{
    Access, Builder, Composite, Dim, DxOp, Flags, HeapTable, ImageFormat, ImageType, Spv,
    StorageClass, Type, Value,
};
use crate::shader::ComponentType;
use crate::{ResourceClass, ResourceKind, RootData, Source};

/// A pointer to a block of these elements.
pub(super) fn buffer(
    b: &mut Builder,
    row: &Row,
    handle: Value,
    element: Type,
    access: Access,
) -> Value {
    let class = match row.source {
        Source::Address(_) => StorageClass::PhysicalStorageBuffer,
        _ => StorageClass::StorageBuffer,
    };
    let ty = b.block_type(element, None, 0).pointer_in(class);
    descriptor(b, DxOp::Descriptor, row, handle, ty, access)
}

/// The same for the block at an address of two words.
pub(super) fn block_at(b: &mut Builder, address: Value, element: Type, access: Access) -> Value {
    let ty = b.block_type(element, None, 0).pointer_in(StorageClass::PhysicalStorageBuffer);
    let access = b.u32(access as u32);
    b.dx(DxOp::BlockAt, ty, &[address, access])
}

/// A pointer to an image.
pub(super) fn image(
    b: &mut Builder,
    row: &Row,
    handle: Value,
    image: ImageType,
    access: Access,
) -> Value {
    let ty = b.composite_type(Composite::Image(image)).pointer_in(StorageClass::UniformConstant);
    descriptor(b, DxOp::Descriptor, row, handle, ty, access)
}

/// The image itself.
pub(super) fn load_image(
    b: &mut Builder,
    row: &Row,
    handle: Value,
    ty: ImageType,
    access: Access,
) -> Value {
    let pointer = image(b, row, handle, ty, access);
    b.load(pointer)
}

/// Combines a texture and a sampler. SPIR-V wants that done in the block that uses it.
pub(super) fn sampled_image(
    b: &mut Builder,
    table: &BindingTable,
    texture: Value,
    sampler: Value,
) -> Value {
    let row = table.row(b, texture);
    let texture = load_image(b, row, texture, image_type(row), Access::Read);
    let ty = b.composite_type(Composite::Sampler).pointer_in(StorageClass::UniformConstant);
    let sampler = descriptor(b, DxOp::Descriptor, table.row(b, sampler), sampler, ty, Access::Read);
    let (sampler, image) = (b.load(sampler), b.ty(texture));
    let ty = b.composite_type(Composite::SampledImage(image));
    let combined = b.value(Spv::SampledImage, ty, &[texture, sampler]);
    b.non_uniform_like(combined, texture);
    b.non_uniform_like(combined, sampler)
}

/// The two words that a table beside the heap holds for a handle.
pub(super) fn heap_entry(b: &mut Builder, handle: Value, table: HeapTable) -> Value {
    let table = b.u32(table as u32);
    b.dx(DxOp::HeapEntry, Type::I32.times(2), &[handle, table])
}

/// The acceleration structure of a handle.
pub(super) fn scene(b: &mut Builder, handle: Value) -> Value {
    let ty = b.composite_type(Composite::AccelerationStructure);
    b.dx(DxOp::Scene, ty, &[handle])
}

/// `op` says whether the resource itself is wanted, or its counter.
pub(super) fn descriptor(
    b: &mut Builder,
    op: DxOp,
    row: &Row,
    handle: Value,
    ty: Type,
    access: Access,
) -> Value {
    let (flags, access) =
        (Flags::NON_UNIFORM.when(is_non_uniform(b, row, handle)), b.u32(access as u32));
    let pointer = b.dx(op, ty, &[handle, access]);
    b.flagged(pointer, flags)
}

pub(super) fn is_non_uniform(b: &mut Builder, row: &Row, handle: Value) -> bool {
    match row.source {
        // Each ray has its own shader record.
        Source::Table { start: Some(RootData::ShaderRecord(_)), .. } => true,
        _ if !row.non_uniform => false,
        Source::Table { start: Some(_), .. } => true,
        Source::Descriptor { .. } if row.is_single => false,
        Source::Table { .. } | Source::Descriptor { .. } => b.index(handle).variable.is_some(),
        _ => false,
    }
}

/// That of a texture or a typed buffer. Direct3D gives no format, so a UAV is declared without one.
pub(super) fn image_type(row: &Row) -> ImageType {
    use ResourceKind::*;
    let kind = row.shape.kind;
    let dimension = match kind {
        Texture1D | Texture1DArray => Dim::Dim1D,
        Texture3D => Dim::Dim3D,
        TextureCube | TextureCubeArray => Dim::DimCube,
        TypedBuffer | TBuffer => Dim::DimBuffer,
        _ => Dim::Dim2D,
    };
    let (texel, format) = match component_type(row.shape.component) {
        Type::S32 if row.has_64_bit_texels => (Type::S64, ImageFormat::R64i),
        _ if row.has_64_bit_texels => (Type::I64, ImageFormat::R64ui),
        texel => (texel, ImageFormat::Unknown),
    };
    ImageType {
        texel,
        dimension,
        arrayed: matches!(
            kind,
            Texture1DArray | Texture2DArray | Texture2DMSArray | TextureCubeArray
        ),
        multisampled: matches!(kind, Texture2DMS | Texture2DMSArray),
        storage: row.shape.class == ResourceClass::Uav,
        format,
    }
}

/// A texel buffer that stands in for a storage buffer.
pub(super) fn word_texels(storage: bool) -> ImageType {
    let format = if storage { ImageFormat::R32ui } else { ImageFormat::Unknown };
    let (arrayed, multisampled) = (false, false);
    ImageType {
        texel: Type::I32,
        dimension: Dim::DimBuffer,
        arrayed,
        multisampled,
        storage,
        format,
    }
}

/// That of a texel's or a signature element's component.
pub(super) fn component_type(component: ComponentType) -> Type {
    match component {
        ComponentType::Unsigned => Type::I32,
        ComponentType::Signed => Type::S32,
        ComponentType::Float => Type::F32,
    }
}
