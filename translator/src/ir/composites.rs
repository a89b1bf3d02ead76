//! The types of SPIR-V's level that are not numbers: arrays, blocks and opaque objects.

use rustc_hash::FxHashMap;

use super::{Capability, Dim, Flags, ImageFormat, MatrixUse, Program, Type};
use crate::reused::reusable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ImageType {
    pub texel: Type,
    pub dimension: Dim,
    pub arrayed: bool,
    pub multisampled: bool,
    pub storage: bool,
    pub format: ImageFormat,
}

impl ImageType {
    /// How many coordinates there are, without the array slice.
    pub fn axes(self) -> usize {
        match self.dimension {
            Dim::Dim2D => 2,
            Dim::Dim3D | Dim::DimCube => 3,
            _ => 1,
        }
    }

    pub fn coordinates(self) -> usize {
        self.axes() + usize::from(self.arrayed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Composite {
    /// Without a length, a runtime array. One that is `packed` states its element's size as its stride.
    Array {
        element: Type,
        length: Option<u32>,
        packed: bool,
    },
    /// A buffer whose only member is a packed array. Those of different instances are different types.
    Block {
        array: Type,
        offset: u32,
        instance: u32,
        flags: Flags,
    },
    /// A struct of two members.
    Pair(Type, Type),
    /// An affine transform: four columns of three floats.
    Transform,
    Image(ImageType),
    Sampler,
    SampledImage(Type),
    AccelerationStructure,
    RayQuery,
    HitObject,
    /// A scalar that only conversions touch, so that it keeps its width in any shader.
    Small(Small),
    /// A subgroup's cooperative matrix of 16 by 16.
    Matrix {
        component: Type,
        role: MatrixUse,
    },
    /// The zero of this stands for the other type, as an operand.
    TypeName(Type),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Small {
    Byte,
    Short,
    Half,
    E4M3,
    E5M2,
}

#[derive(Debug, Default)]
pub(super) struct Composites {
    list: Vec<Composite>,
    known: FxHashMap<Composite, Type>,
}

reusable!(Composites { list, known });

/// Far more than a shader within its limits can have, and what a [`Type`] has room for.
const MAX_COMPOSITES: usize = 1 << 20;

impl Program {
    pub fn composite_type(&mut self, composite: Composite) -> Type {
        // SPIR-V takes a length as a constant, which all arrays of that length then share.
        if let Composite::Array { length: Some(length), .. } = composite {
            self.u32(length);
        }
        let Composites { list, known } = &mut *self.composites;
        if list.is_empty() {
            list.reserve(28);
            known.reserve(28);
        }
        *known.entry(composite).or_insert_with(|| {
            debug_assert!(list.len() < MAX_COMPOSITES);
            list.push(composite);
            Type::from_composite_index(list.len() - 1)
        })
    }

    #[inline]
    pub fn composite(&self, ty: Type) -> Option<Composite> {
        ty.composite_index().map(|index| self.composites.list[index])
    }

    pub fn composite_count(&self) -> usize {
        self.composites.list.len()
    }

    pub fn array_type(&mut self, element: Type, length: u32) -> Type {
        self.composite_type(Composite::Array { element, length: Some(length), packed: false })
    }

    pub fn transform_type(&mut self) -> Type {
        self.capability(Capability::Matrix);
        self.composite_type(Composite::Transform)
    }

    /// A block of packed elements from an offset on; without a length, as many as the buffer holds.
    pub fn block_type(&mut self, element: Type, length: Option<u32>, offset: u32) -> Type {
        let array = self.composite_type(Composite::Array { element, length, packed: true });
        self.composite_type(Composite::Block { array, offset, instance: 0, flags: Flags::NONE })
    }

    /// A type like this block that nothing else has.
    pub fn distinct_block_type(&mut self, block: Type) -> Type {
        let Some(Composite::Block { array, offset, flags, .. }) = self.composite(block) else {
            return block;
        };
        let instance = self.composites.list.len() as u32;
        self.composites.list.push(Composite::Block { array, offset, instance, flags });
        Type::from_composite_index(instance as usize)
    }

    /// Says how the memory of a distinct block type is accessed.
    pub fn set_block_flags(&mut self, block: Type, new: Flags) {
        let composite = block.composite_index().map(|index| &mut self.composites.list[index]);
        if let Some(Composite::Block { flags, .. }) = composite {
            *flags = new;
        }
    }

    /// Whether SPIR-V lets a value of this type pass through a phi.
    pub fn can_merge(&self, ty: Type) -> bool {
        match self.composite(ty) {
            Some(Composite::Array { element, .. }) => self.can_merge(element),
            Some(Composite::Small(_) | Composite::Matrix { .. }) => true,
            Some(composite) => matches!(composite, Composite::Pair(..) | Composite::Transform),
            None => ty.storage_class().is_none(),
        }
    }
}
