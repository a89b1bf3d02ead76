//! The capabilities that the types and built-in variables of the final code take.

use crate::facts::Facts;
use crate::ir::{BuiltIn, Capability, Composite, Program, Type};
use crate::{Feature, Stage};

pub(super) fn of_types(program: &mut Program) {
    let mut needed = [false; 4];
    let mut note = |ty: Type| note_type(program, ty, &mut needed);
    program.declarations.globals.iter().for_each(|&global| note(program.ty(global)));
    if program.has_rare_widths {
        for value in program.instructions() {
            note(program.ty(value));
            program
                .operands(value)
                .iter()
                .for_each(|&operand| note(program.ty(program.resolve(operand))));
        }
    }
    let capabilities =
        [Capability::Int16, Capability::Int64, Capability::Float16, Capability::Float64];
    capabilities
        .into_iter()
        .zip(needed)
        .filter(|&(_, is_needed)| is_needed)
        .for_each(|(it, _)| program.capability(it));
}

#[inline]
fn note_type(program: &Program, ty: Type, needed: &mut [bool; 4]) {
    let ty = ty.pointee();
    match program.composite(ty) {
        Some(
            Composite::Array { element: part, .. }
            | Composite::Block { array: part, .. }
            | Composite::Pair(_, part),
        ) => note_type(program, part, needed),
        Some(Composite::Image(image)) => note_type(program, image.texel, needed),
        _ if matches!(ty.bits(), 16 | 64) => {
            needed[2 * usize::from(ty.is_float()) + usize::from(ty.bits() == 64)] = true
        }
        _ => {}
    }
}

pub(super) fn of_built_ins(program: &mut Program, stage: Stage, facts: &mut Facts) {
    for index in 0..program.declarations.built_ins.len() {
        allow_built_in(program, stage, facts, program.declarations.built_ins[index].0);
    }
}

fn allow_built_in(program: &mut Program, stage: Stage, facts: &mut Facts, built_in: BuiltIn) {
    use BuiltIn::*;
    let (capability, feature) = match (built_in, stage) {
        (ClipDistance, _) => (Capability::ClipDistance, None),
        (CullDistance, _) => (Capability::CullDistance, None),
        (BaseVertex | BaseInstance, _) => (Capability::DrawParameters, None),
        (SubgroupSize | SubgroupLocalInvocationId, _) => (Capability::GroupNonUniform, None),
        (SampleId, _) => (Capability::SampleRateShading, None),
        (FragStencilRefEXT, _) => (Capability::StencilExportEXT, None),
        (FullyCoveredEXT, _) => (Capability::FragmentFullyCoveredEXT, None),
        (BaryCoordKHR | BaryCoordNoPerspKHR, _) => (Capability::FragmentBarycentricKHR, None),
        (ShadingRateKHR, _) => {
            (Capability::FragmentShadingRateKHR, Some(Feature::PipelineFragmentShadingRate))
        }
        (PrimitiveShadingRateKHR, Stage::Mesh) => (
            Capability::FragmentShadingRateKHR,
            Some(Feature::PrimitiveFragmentShadingRateMeshShader),
        ),
        (PrimitiveShadingRateKHR, _) => {
            (Capability::FragmentShadingRateKHR, Some(Feature::PrimitiveFragmentShadingRate))
        }
        (ViewIndex, Stage::Geometry) => {
            (Capability::MultiView, Some(Feature::MultiviewGeometryShader))
        }
        (ViewIndex, Stage::Hull | Stage::Domain) => {
            (Capability::MultiView, Some(Feature::MultiviewTessellationShader))
        }
        (ViewIndex, Stage::Mesh) => (Capability::MultiView, Some(Feature::MultiviewMeshShader)),
        (ViewIndex, _) => (Capability::MultiView, None),
        (PointSize, Stage::Geometry) => (Capability::GeometryPointSize, None),
        (PointSize, Stage::Domain) => (Capability::TessellationPointSize, None),
        // Reading these takes the capability of any stage that can write them.
        (Layer | ViewportIndex, Stage::Pixel) => {
            let (of_geometry, of_vertex, output) = match built_in {
                Layer => (Capability::Geometry, Capability::ShaderLayer, Feature::OutputLayer),
                _ => (
                    Capability::MultiViewport,
                    Capability::ShaderViewportIndex,
                    Feature::OutputViewportIndex,
                ),
            };
            if facts.has(Feature::GeometryShader) {
                (of_geometry, None)
            } else if facts.has(Feature::MeshShader) {
                (Capability::MeshShadingEXT, Some(Feature::MeshShader))
            } else {
                (if facts.has(output) { of_vertex } else { of_geometry }, None)
            }
        }
        (Layer, Stage::Geometry) | (Layer | ViewportIndex, Stage::Mesh) => return,
        (Layer, _) => (Capability::ShaderLayer, None),
        (ViewportIndex, Stage::Geometry) => (Capability::MultiViewport, None),
        (ViewportIndex, _) => (Capability::ShaderViewportIndex, None),
        // SPIR-V ties a pixel shader's primitive id to a stage that makes primitives.
        (PrimitiveId, Stage::Pixel)
            if !facts.has(Feature::GeometryShader) && facts.has(Feature::MeshShader) =>
        {
            (Capability::MeshShadingEXT, Some(Feature::MeshShader))
        }
        (PrimitiveId, Stage::Pixel)
            if !facts.has(Feature::GeometryShader) && facts.has(Feature::TessellationShader) =>
        {
            (Capability::Tessellation, None)
        }
        (PrimitiveId, Stage::Pixel) => (Capability::Geometry, None),
        _ => return,
    };
    program.capability(capability);
    feature.into_iter().for_each(|feature| program.require(feature));
}
