//! Signatures. DXBC lists each row apart, so every element has one.

use super::tokens::{RegisterComponentType, SystemName};
use crate::Stage;
use crate::error::{Result, invalid};
use crate::front::container::{SignaturePart, SignatureRow};
use crate::shader::{
    ComponentType, Element, Interpolation, Sampling, Signature, SystemValue, check_signature,
};

/// FXC knows a pixel shader's outputs by their names alone.
const PIXEL_OUTPUTS: [(&str, SystemValue); 6] = [
    ("SV_Depth", SystemValue::Depth),
    ("DEPTH", SystemValue::Depth),
    ("SV_DepthLessEqual", SystemValue::DepthLessEqual),
    ("SV_DepthGreaterEqual", SystemValue::DepthGreaterEqual),
    ("SV_Coverage", SystemValue::Coverage),
    ("SV_StencilRef", SystemValue::StencilRef),
];

pub(super) fn read(
    part: Option<&SignaturePart<Vec<u8>>>,
    stage: Stage,
    signature: Signature,
) -> Result<Vec<Element<'_>>> {
    let Some(part) = part else { return Ok(Vec::new()) };
    let rows = part.borrowed().rows().ok_or_else(|| invalid!("a signature is damaged"))?;
    // An input without a register, such as vPrim, has an operand of its own.
    let is_element = |row: &SignatureRow| {
        row.mask != 0 && (row.register.is_some() || signature == Signature::Output)
    };
    let elements = rows.into_iter().filter(is_element).map(|row| element(row, stage, signature));
    let elements = elements.collect::<Result<Vec<_>>>()?;
    check_signature(&elements)?;
    Ok(elements)
}

fn element(row: SignatureRow<'_>, stage: Stage, signature: Signature) -> Result<Element<'_>> {
    let semantic = str::from_utf8(row.name).map_err(|_| invalid!("a semantic is not UTF-8"))?;
    let name = SystemName::decode(row.system_value)?;
    let (system_value, index) = match ((stage, signature), row.register) {
        ((Stage::Pixel, Signature::Output), Some(register)) => (SystemValue::Target, register),
        ((Stage::Pixel, Signature::Output), None) => {
            let known = PIXEL_OUTPUTS.iter().find(|it| it.0.eq_ignore_ascii_case(semantic));
            (known.ok_or_else(|| invalid!("the output {semantic:?} has no register"))?.1, 0)
        }
        (_, None) => return Err(invalid!("the output {semantic:?} has no register")),
        _ if name == SystemName::LineDensityFactor => (SystemValue::TessFactor, 0),
        _ if name == SystemName::LineDetailFactor => (SystemValue::TessFactor, 1),
        (place, _) => (system_value(name, place), row.index),
    };
    let component = match RegisterComponentType::decode(row.component)? {
        RegisterComponentType::Uint => ComponentType::Unsigned,
        RegisterComponentType::Sint => ComponentType::Signed,
        RegisterComponentType::Unknown | RegisterComponentType::Float => ComponentType::Float,
    };
    let first_column = row.mask.trailing_zeros();
    Ok(Element {
        semantic,
        indices: vec![index],
        system_value,
        component,
        // A pixel shader's declarations say otherwise.
        interpolation: match component {
            ComponentType::Float => Interpolation::Perspective(Sampling::Center),
            _ => Interpolation::Flat,
        },
        columns: row.mask.ilog2() + 1 - first_column,
        first_row: row.register,
        first_column,
        stream: row.stream,
    })
}

fn system_value(name: SystemName, place: (Stage, Signature)) -> SystemValue {
    use SystemName::*;
    match name {
        VertexId => SystemValue::VertexID,
        InstanceId => SystemValue::InstanceID,
        // All else that a vertex shader reads is an attribute.
        _ if place == (Stage::Vertex, Signature::Input) => SystemValue::Arbitrary,
        Position => SystemValue::Position,
        ClipDistance => SystemValue::ClipDistance,
        CullDistance => SystemValue::CullDistance,
        RenderTargetArrayIndex => SystemValue::RenderTargetArrayIndex,
        ViewportArrayIndex => SystemValue::ViewportArrayIndex,
        PrimitiveId => SystemValue::PrimitiveID,
        IsFrontFace => SystemValue::IsFrontFace,
        SampleIndex => SystemValue::SampleIndex,
        QuadEdgeFactor | TriangleEdgeFactor | LineDetailFactor | LineDensityFactor => {
            SystemValue::TessFactor
        }
        QuadInsideFactor | TriangleInsideFactor => SystemValue::InsideTessFactor,
        Undefined | Target | Depth | Coverage | DepthGreaterEqual | DepthLessEqual | StencilRef
        | InnerCoverage => SystemValue::Arbitrary,
    }
}
