//! Which system values Vulkan has a built-in for.

use rspirv::spirv::BuiltIn;

use super::{Signature, SystemValue};
use crate::Stage;

impl SystemValue {
    /// Between hull and domain shader, and wherever Vulkan has none, a system value is a varying.
    pub fn built_in(self, signature: Signature, stage: Stage) -> Option<BuiltIn> {
        use Signature::{Input, Output, PatchConstant};
        use Stage::{Domain, Geometry, Hull, Mesh, Pixel, Vertex};
        Some(match (self, signature, stage) {
            (Self::VertexID, Input, Vertex) => BuiltIn::VertexIndex,
            (Self::InstanceID, Input, Vertex) => BuiltIn::InstanceIndex,
            (Self::Position, Input, Pixel) => BuiltIn::FragCoord,
            (Self::Position, Input, Hull | Geometry)
            | (Self::Position, Output, Vertex | Domain | Geometry | Mesh) => BuiltIn::Position,
            (Self::ClipDistance, Input, Hull | Geometry | Pixel)
            | (Self::ClipDistance, Output, Vertex | Domain | Geometry | Mesh) => {
                BuiltIn::ClipDistance
            }
            (Self::CullDistance, Input, Hull | Geometry | Pixel)
            | (Self::CullDistance, Output, Vertex | Domain | Geometry | Mesh) => {
                BuiltIn::CullDistance
            }
            (Self::RenderTargetArrayIndex, Input, Pixel)
            | (Self::RenderTargetArrayIndex, Output, Geometry)
            | (Self::RenderTargetArrayIndex, PatchConstant, Mesh) => BuiltIn::Layer,
            (Self::ViewportArrayIndex, Input, Pixel)
            | (Self::ViewportArrayIndex, Output, Geometry)
            | (Self::ViewportArrayIndex, PatchConstant, Mesh) => BuiltIn::ViewportIndex,
            (Self::PrimitiveID, Input, Pixel)
            | (Self::PrimitiveID, Output, Geometry)
            | (Self::PrimitiveID, PatchConstant, Mesh) => BuiltIn::PrimitiveId,
            (Self::ShadingRate, Output, Geometry) | (Self::ShadingRate, PatchConstant, Mesh) => {
                BuiltIn::PrimitiveShadingRateKHR
            }
            (Self::ShadingRate, Input, Pixel) => BuiltIn::ShadingRateKHR,
            (Self::CullPrimitive, PatchConstant, Mesh) => BuiltIn::CullPrimitiveEXT,
            (Self::SampleIndex, Input, Pixel) => BuiltIn::SampleId,
            (Self::IsFrontFace, Input, Pixel) => BuiltIn::FrontFacing,
            (Self::Barycentrics, Input, Pixel) => BuiltIn::BaryCoordKHR,
            (Self::Coverage, Output, Pixel) => BuiltIn::SampleMask,
            (Self::Depth | Self::DepthLessEqual | Self::DepthGreaterEqual, Output, Pixel) => {
                BuiltIn::FragDepth
            }
            (Self::StencilRef, Output, Pixel) => BuiltIn::FragStencilRefEXT,
            _ => return None,
        })
    }
}
