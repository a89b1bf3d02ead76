//! Registers, and what is bound to them.

use super::{ComponentType, numbered};
use crate::Field;
use crate::error::{Result, ensure};

pub(crate) const AGS_REGISTER_SPACE: u32 = 0x7fff_0ade;
const MAX_CONSTANT_BUFFER_BYTES: u32 = 65_536;

numbered! {
    /// The letter of a register: `t`, `u`, `b` or `s`.
    #[non_exhaustive]
    pub ResourceClass {
        /// `t`: a shader resource view.
        Srv = 0,
        /// `u`: an unordered access view.
        Uav = 1,
        /// `b`: a constant buffer view.
        Cbv = 2,
        /// `s`: a sampler.
        Sampler = 3,
    }
}

numbered! {
    /// The type of a resource in HLSL.
    #[non_exhaustive]
    pub ResourceKind {
        /// `Texture1D` or `RWTexture1D`
        Texture1D = 1,
        /// `Texture2D` or `RWTexture2D`
        Texture2D = 2,
        /// `Texture2DMS` or `RWTexture2DMS`
        Texture2DMS = 3,
        /// `Texture3D` or `RWTexture3D`
        Texture3D = 4,
        /// `TextureCube`
        TextureCube = 5,
        /// `Texture1DArray` or `RWTexture1DArray`
        Texture1DArray = 6,
        /// `Texture2DArray` or `RWTexture2DArray`
        Texture2DArray = 7,
        /// `Texture2DMSArray` or `RWTexture2DMSArray`
        Texture2DMSArray = 8,
        /// `TextureCubeArray`
        TextureCubeArray = 9,
        /// `Buffer` or `RWBuffer`
        TypedBuffer = 10,
        /// `ByteAddressBuffer` or `RWByteAddressBuffer`
        RawBuffer = 11,
        /// `StructuredBuffer`, or its `RW`, `Append` or `Consume` form
        StructuredBuffer = 12,
        /// `cbuffer` or `ConstantBuffer`
        CBuffer = 13,
        /// `SamplerState` or `SamplerComparisonState`
        Sampler = 14,
        /// `tbuffer` or `TextureBuffer`
        TBuffer = 15,
        /// `RaytracingAccelerationStructure`
        AccelerationStructure = 16,
        /// `FeedbackTexture2D`
        FeedbackTexture2D = 17,
        /// `FeedbackTexture2DArray`
        FeedbackTexture2DArray = 18,
    }
}

impl ResourceKind {
    fn has_component_type(self) -> bool {
        use ResourceKind::*;
        matches!(
            self,
            Texture1D
                | Texture2D
                | Texture2DMS
                | Texture3D
                | TextureCube
                | Texture1DArray
                | Texture2DArray
                | Texture2DMSArray
                | TextureCubeArray
                | TypedBuffer
        )
    }

    /// A raw or structured buffer.
    pub(crate) fn is_untyped(self) -> bool {
        matches!(self, Self::RawBuffer | Self::StructuredBuffer)
    }

    /// A texture or a typed buffer.
    pub(crate) fn has_texels(self) -> bool {
        self.has_component_type() || self == Self::TBuffer
    }
}

/// A declared range of registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Registers {
    pub class: ResourceClass,
    pub space: u32,
    pub first: u32,
    /// `None` if the range is unbounded.
    pub count: Option<u32>,
}

impl std::fmt::Display for Registers {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let letter = ['t', 'u', 'b', 's'][self.class as usize];
        match self.first {
            u32::MAX => write!(f, "the {letter} resource"),
            first => write!(f, "register({letter}{first}, space{})", self.space),
        }
    }
}

/// What a handle indexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Range {
    Registers(Registers),
    ResourceHeap,
    SamplerHeap,
}

impl Range {
    pub fn is_single(self) -> bool {
        matches!(self, Self::Registers(Registers { count: Some(1), .. }))
    }
}

/// What a descriptor is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub class: ResourceClass,
    pub kind: ResourceKind,
    pub component: ComponentType,
    /// The stride of a structured buffer, or the size of a constant buffer, in bytes; or the
    /// type of a feedback map.
    pub size: u32,
    pub globally_coherent: bool,
    pub rasterizer_ordered: bool,
}

impl Shape {
    /// Each kind reads only what applies to it.
    pub fn new(
        class: ResourceClass,
        kind: ResourceKind,
        component: u32,
        size: u32,
    ) -> Result<Self> {
        let component = match kind.has_component_type() {
            true => ComponentType::decode(component)?,
            false => ComponentType::Unsigned,
        };
        Self::of(class, kind, component, size)
    }

    /// The same, with the component type decoded.
    pub fn of(
        class: ResourceClass,
        kind: ResourceKind,
        component: ComponentType,
        size: u32,
    ) -> Result<Self> {
        let is_view = matches!(class, ResourceClass::Srv | ResourceClass::Uav);
        let fits_class = match kind {
            ResourceKind::CBuffer | ResourceKind::Sampler => !is_view,
            ResourceKind::TextureCube
            | ResourceKind::TextureCubeArray
            | ResourceKind::TBuffer
            | ResourceKind::AccelerationStructure => class == ResourceClass::Srv,
            _ => is_view,
        };
        ensure!(fits_class, "a {kind:?} is declared as a {class:?}");
        let size = match kind {
            ResourceKind::StructuredBuffer => size,
            ResourceKind::FeedbackTexture2D | ResourceKind::FeedbackTexture2DArray => size,
            ResourceKind::CBuffer => size.min(MAX_CONSTANT_BUFFER_BYTES),
            _ => 0,
        };
        Ok(Self {
            class,
            kind,
            component,
            size,
            globally_coherent: false,
            rasterizer_ordered: false,
        })
    }
}

/// Everything about a handle that is known before the shader runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Resource {
    pub range: Range,
    /// A heap handle has none until it is annotated.
    pub shape: Option<Shape>,
    /// The index can differ between lanes.
    pub non_uniform: bool,
}

/// What a blob keeps of its resources' declarations in HLSL.
pub(crate) trait Names {
    /// The name, if it is at hand.
    fn name(&self, registers: Registers) -> Option<&str>;

    /// The same, however slow it is to find.
    fn search_name(&self, registers: Registers) -> Option<&str>;

    /// The members of each of these constant buffers.
    fn fields(&self, buffers: &[Registers]) -> Result<Vec<Vec<Field>>>;
}
