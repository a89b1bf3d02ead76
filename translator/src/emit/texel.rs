//! Textures and typed buffers, texel by texel.

use super::descriptors::{Handle, Use, View};
use super::values::component_ty;
use super::{Call, Emitter};
use crate::dxil::{DxOp, ResourceClass, ResourceKind};
use crate::error::{Result, ensure, invalid};
use crate::ir::Value;
use crate::spirv::{Capability, Dim, Id, ImageFormat, ImageOperands, ImageType, Spv, Ty, Val};

/// The operands of an image instruction. Optional ones must be added in the order of their bits.
pub(super) struct Operands {
    words: [u32; 12],
    length: usize,
    mask_at: Option<usize>,
}

impl Operands {
    pub fn new(required: &[Id]) -> Self {
        let mut operands = Self { words: [0; 12], length: 0, mask_at: None };
        operands.extend(required);
        operands
    }

    pub fn extend(&mut self, ids: &[Id]) {
        self.words[self.length..][..ids.len()].copy_from_slice(ids);
        self.length += ids.len();
    }

    pub fn add(&mut self, kind: ImageOperands, ids: &[Id]) {
        let mask_at = *self.mask_at.get_or_insert(self.length);
        self.length = self.length.max(mask_at + 1);
        self.words[mask_at] |= kind.bits();
        self.extend(ids);
    }

    pub fn words(&self) -> &[u32] {
        &self.words[..self.length]
    }
}

impl ImageType {
    /// How many coordinates there are, without the array slice.
    pub(super) fn axes(self) -> usize {
        match self.dimension {
            Dim::Dim2D => 2,
            Dim::Dim3D | Dim::DimCube => 3,
            _ => 1,
        }
    }

    pub(super) fn coordinates(self) -> usize {
        self.axes() + usize::from(self.arrayed)
    }
}

impl Emitter<'_> {
    /// DXIL gives no format, so a UAV is declared without one.
    pub fn image_type(&self, handle: Handle) -> Result<ImageType> {
        use ResourceKind::*;
        let shape = handle.shape;
        let dimension = match shape.kind {
            Texture1D | Texture1DArray => Dim::Dim1D,
            Texture2D | Texture2DArray | Texture2DMS | Texture2DMSArray => Dim::Dim2D,
            Texture3D => Dim::Dim3D,
            TextureCube | TextureCubeArray => Dim::DimCube,
            TypedBuffer | TBuffer => Dim::DimBuffer,
            other => return Err(invalid!("a {other:?} is used as a texture or typed buffer")),
        };
        let wide_views = &self.shader.usage.wide_views;
        let is_wide = !wide_views.is_empty() && wide_views.contains(&(handle.range, Some(shape)));
        let (texel, format) = match component_ty(shape.component) {
            Ty::I32 if is_wide => (Ty::I64, ImageFormat::R64i),
            _ if is_wide => (Ty::U64, ImageFormat::R64ui),
            texel => (texel, ImageFormat::Unknown),
        };
        Ok(ImageType {
            texel,
            dimension,
            arrayed: matches!(
                shape.kind,
                Texture1DArray | Texture2DArray | Texture2DMSArray | TextureCubeArray
            ),
            multisampled: matches!(shape.kind, Texture2DMS | Texture2DMSArray),
            storage: shape.class == ResourceClass::Uav,
            format,
        })
    }

    pub fn load_image(&mut self, handle: Handle, image: ImageType, usage: Use) -> Result<Id> {
        let descriptor = self.descriptor(handle, View::Image(image), usage)?;
        Ok(self.load_descriptor(descriptor))
    }

    pub fn load_typed_buffer(&mut self, call: Call, handle: Handle) -> Result<Val> {
        let image = self.image_type(handle)?;
        ensure!(image.dimension == Dim::DimBuffer, "a texture is read as a buffer");
        let operands = Operands::new(&[
            self.load_image(handle, image, Use::Read)?,
            self.get(call.arguments[1]).id,
        ]);
        Ok(self.read_texel(call, image, &operands))
    }

    pub fn load_texture(&mut self, call: Call) -> Result<Val> {
        let handle = self.handle(call.arguments[0])?;
        let image = self.image_type(handle)?;
        ensure!(
            !matches!(image.dimension, Dim::DimBuffer | Dim::DimCube),
            "a {:?} is loaded as a texture",
            handle.shape.kind
        );
        let (coordinates, offsets) = call.arguments[2..].split_at(3);
        let mut lanes = [Val::NONE; 3];
        for (axis, lane) in lanes.iter_mut().enumerate().take(image.coordinates()) {
            let offset =
                if axis < image.axes() { self.texel_offset(offsets[axis], 4) } else { 0.into() };
            *lane = self.get_index(coordinates[axis]).add(&mut self.b, offset).value(&mut self.b);
        }
        let coordinates = self.b.vector(&lanes[..image.coordinates()]);
        let mut operands =
            Operands::new(&[self.load_image(handle, image, Use::Read)?, coordinates.id]);
        if image.multisampled || !image.storage {
            let level_or_sample = self.get(call.arguments[1]);
            operands.add(
                if image.multisampled { ImageOperands::SAMPLE } else { ImageOperands::LOD },
                &[level_or_sample.id],
            );
        }
        Ok(self.read_texel(call, image, &operands))
    }

    fn read_texel(&mut self, call: Call, image: ImageType, operands: &Operands) -> Val {
        if image.storage && image.format == ImageFormat::Unknown {
            self.b.capability(Capability::StorageImageReadWithoutFormat);
        }
        let ops = if image.storage {
            [Spv::ImageRead, Spv::ImageSparseRead]
        } else {
            [Spv::ImageFetch, Spv::ImageSparseFetch]
        };
        let mut texel = self.image_instruction(call, ops, image.texel.times(4), operands);
        if image.texel.bits() == 64 {
            let (wide, b) = (self.b.lane(texel, 0), &mut self.b);
            let words = b.bitcast(wide, Ty::U32.times(2));
            texel =
                b.value(Spv::VectorShuffle, Ty::U32.times(4), &[words.id, words.id, 0, 1, 0, 1]);
        }
        self.set_texel_results(call, texel)
    }

    /// Takes the sparse form of an instruction if its status is read. A status is 1 if all was mapped.
    pub fn image_instruction(
        &mut self,
        call: Call,
        [plain, sparse]: [Spv; 2],
        ty: Ty,
        operands: &Operands,
    ) -> Val {
        let Some(status) = self.used_result(call, 4) else {
            return self.b.value(plain, ty, operands.words());
        };
        let b = &mut self.b;
        b.capability(Capability::SparseResidency);
        let [code, texel] = b.pair(sparse, [Ty::U32, ty], operands.words());
        let is_mapped = b.unary(Spv::ImageSparseTexelsResident, Ty::BOOL, code);
        self.values[status] = b.bool_to(is_mapped, Ty::U32, 1);
        texel
    }

    /// A scalar, from a comparison, stands for all four components.
    pub fn set_texel_results(&mut self, call: Call, texel: Val) -> Val {
        self.set_results(call, 4, |emitter, index, ty| {
            let component = emitter.b.lane(texel, index);
            emitter.component_to_value(component, ty)
        })
    }

    pub fn is_fully_mapped(&mut self, call: Call) -> Val {
        let status = self.get(call.arguments[0]);
        self.b.differ(status, 0)
    }

    pub fn store_texture(&mut self, call: Call) -> Result<Val> {
        let sample = (call.op == DxOp::TextureStoreSample).then(|| call.arguments[9]);
        let handle = self.handle(call.arguments[0])?;
        self.store_texel(handle, &call.arguments[1..4], sample, &call.arguments[4..8])
    }

    pub fn store_texel(
        &mut self,
        handle: Handle,
        coordinates: &[Value],
        sample: Option<Value>,
        values: &[Value],
    ) -> Result<Val> {
        let image = self.image_type(handle)?;
        let coordinates = coordinates
            .get(..image.coordinates())
            .ok_or_else(|| invalid!("a texel's address is too short"))?;
        let texel = if image.texel.bits() == 64 {
            let words = [0, 1].map(|index| self.value_to_component(values[index], Ty::U32));
            let words = self.b.vector(&words);
            [self.b.bitcast(words, image.texel); 4]
        } else {
            self.b.capability(Capability::StorageImageWriteWithoutFormat);
            [0, 1, 2, 3].map(|index| self.value_to_component(values[index], image.texel))
        };
        let (coordinates, texel) = (self.get_vector(coordinates), self.b.vector(&texel));
        let mut operands =
            Operands::new(&[self.load_image(handle, image, Use::Write)?, coordinates.id, texel.id]);
        if image.multisampled {
            let sample = sample.map_or(self.b.u32(0), |sample| self.get(sample));
            operands.add(ImageOperands::SAMPLE, &[sample.id]);
        }
        self.b.statement(Spv::ImageWrite, operands.words());
        Ok(Val::NONE)
    }
}
