//! Moves a domain shader's patch constants to where its hull shader packs them.
//!
//! FXC and DXC pack the same struct differently: one puts the tessellation factors in the first
//! column, the other in the last. So the two stages are linked by semantic.

use crate::error::Result;
use crate::facts::Facts;
use crate::shader::linkage::Place;
use crate::shader::{Element, EntryPoint, check_signature};
use crate::{Error, Stage};

pub(crate) fn run(entry: &mut EntryPoint, facts: &mut Facts) -> Result<()> {
    if entry.stage != Stage::Domain {
        return Ok(());
    }
    for element in entry.patch_constants.iter_mut().filter(|it| it.first_row.is_some()) {
        let places: Vec<Place> =
            (0..element.rows()).map(|row| place(element, row, facts)).collect();
        if places[0].columns() < element.columns
            || places.windows(2).any(|it| !it[1].follows(it[0]))
        {
            let semantic = element.semantic;
            let message =
                format!("the hull shader gives the patch constant {semantic:?} another shape");
            return Err(Error::Binding(message).into());
        }
        element.first_row = Some(places[0].location.into());
        element.first_column = places[0].first_column();
    }
    check_signature(&entry.patch_constants)
}

fn place(element: &Element, row: u32, facts: &mut Facts) -> Place {
    let location = (element.first_row.unwrap_or(0) + row) as u8;
    let components = ((1 << element.columns) - 1) << element.first_column;
    facts.previous_patch_place(
        element.semantic_of(row),
        Place { location, components, is_per_primitive: false },
    )
}
