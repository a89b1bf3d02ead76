//! What stands for `[[vk::location]]`: moves the elements of a signature to where a stage in SPIR-V
//! or a vertex buffer has them.

use crate::error::Result;
use crate::ir::BuiltIn;
use crate::shader::Signature::{Input, Output, PatchConstant};
use crate::shader::linkage::SIGNATURE_ROWS;
use crate::shader::{Element, EntryPoint, Signature, SystemValue, check_signature};
use crate::{Error, Options, SemanticLocation, Stage, VertexInput, VertexLayout};

pub(crate) fn run(entry: &mut EntryPoint, options: &Options) -> Result<()> {
    let stage = entry.stage;
    // Vertex attributes and render targets pass between no two stages.
    for (signature, elements, places, outer, has_patches) in [
        (Input, &mut entry.inputs, &options.input_locations, Stage::Vertex, stage == Stage::Domain),
        (
            Output,
            &mut entry.outputs,
            &options.output_locations,
            Stage::Pixel,
            stage != Stage::Domain,
        ),
    ] {
        let of_patches = if has_patches { &options.patch_locations[..] } else { &[] };
        if stage == outer || places.is_empty() && of_patches.is_empty() {
            continue;
        }
        // Vertices and patches share one set of locations.
        let mut taken = [false; SIGNATURE_ROWS];
        for place in places.iter().chain(of_patches) {
            taken.get_mut(place.location as usize).into_iter().for_each(|row| *row = true);
        }
        relocate(elements, (signature, stage), options, places, &mut taken)?;
        if !of_patches.is_empty() {
            relocate(
                &mut entry.patch_constants,
                (PatchConstant, stage),
                options,
                of_patches,
                &mut taken,
            )?;
        }
    }
    Ok(())
}

/// The built-in that an element is, if it has no location.
#[inline]
pub(super) fn built_in(
    element: &Element,
    side: (Signature, Stage),
    options: &Options,
) -> Option<BuiltIn> {
    match (element.system_value, side) {
        (SystemValue::Position, (Output, Stage::Hull) | (Input, Stage::Domain)) => {
            options.control_point_position.then_some(BuiltIn::Position)
        }
        (value, (signature, stage)) => value.built_in(signature, stage),
    }
}

/// What has no place given takes the first rows that are free.
fn relocate(
    elements: &mut [Element],
    (signature, stage): (Signature, Stage),
    options: &Options,
    places: &[SemanticLocation],
    taken: &mut [bool],
) -> Result<()> {
    let has_location = |it: &&mut Element| {
        it.first_row.is_some() && built_in(it, (signature, stage), options).is_none()
    };
    let mut elements: Vec<_> = elements.iter_mut().filter(has_location).collect();
    for element in &mut elements {
        let (semantic, rows) = (element.semantic, element.rows() as usize);
        let given = places.iter().find(|it| element.row_of(&it.semantic, it.index) == Some(0));
        let free = || taken.windows(rows).position(|rows| !rows.contains(&true));
        let (row, column) = match given {
            Some(place) => (Some(place.location as usize), place.component),
            None => (free(), 0),
        };
        let range = row.and_then(|row| taken.get_mut(row..row.checked_add(rows)?));
        let no_room = || format!("{semantic:?} has no room below location {SIGNATURE_ROWS}");
        range.ok_or_else(|| Error::Options(no_room()))?.fill(true);
        (element.first_row, element.first_column) = (row.map(|row| row as u32), column);
    }
    let moved: Vec<Element> = elements.into_iter().map(|it| it.clone()).collect();
    let cause = "the locations that are given overlap, or pass the fourth component";
    check_signature(&moved).map_err(|_| Error::Options(cause.into()).into())
}

/// The attribute locations of the first of `vertex-layouts` that has just the shader's inputs.
pub(crate) fn vertex_inputs(entry: &EntryPoint, options: &Options) -> Option<Vec<VertexInput>> {
    if entry.stage != Stage::Vertex || !options.vertex_inputs.is_empty() {
        return None;
    }
    let inputs =
        || entry.inputs.iter().filter(|it| it.system_value.built_in(Input, entry.stage).is_none());
    let VertexLayout(layout) = options.vertex_layouts.iter().find(|VertexLayout(layout)| {
        layout.len() == inputs().map(|it| it.indices.len()).sum()
            && layout
                .iter()
                .all(|at| inputs().any(|it| it.row_of(&at.semantic, at.index).is_some()))
    })?;
    Some(layout.iter().map(|it| VertexInput::new(&it.semantic, it.index, it.location)).collect())
}
