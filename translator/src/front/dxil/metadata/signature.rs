//! Reads a signature.

use super::node::Metadata;
use crate::error::{Result, ensure};
use crate::shader::linkage::{MAX_ELEMENTS, SIGNATURE_ROWS};
use crate::shader::{ComponentType, Element, Interpolation, SystemValue, check_signature};

/// Elements are listed in the order of their ids.
pub(super) fn read(list: Metadata<'_>) -> Result<Vec<Element<'_>>> {
    let mut elements = Vec::with_capacity(list.fields().len().min(MAX_ELEMENTS));
    for (id, node) in list.fields().enumerate().take(MAX_ELEMENTS + 1) {
        ensure!(node.field(0).number()? as usize == id, "signature elements are out of order");
        elements.push(read_element(node)?);
    }
    check_signature(&elements).map(|()| elements)
}

fn read_element(node: Metadata<'_>) -> Result<Element<'_>> {
    const STREAM_TAG: u32 = 0;
    let (semantic, rows) = (node.field(1).text()?, node.field(6).number()? as usize);
    ensure!(rows <= SIGNATURE_ROWS, "{semantic:?} lies outside its signature");
    let first_row = Some(node.field(8).number()?).filter(|&row| row != u32::MAX);
    Ok(Element {
        semantic,
        indices: (0..rows).map(|row| node.field(4).field(row).number()).collect::<Result<_>>()?,
        system_value: SystemValue::decode(node.field(3).number()?)?,
        component: ComponentType::decode(node.field(2).number()?)?,
        interpolation: Interpolation::decode(node.field(5).number()?)?,
        columns: node.field(7).number()?,
        first_row,
        first_column: if first_row.is_some() { node.field(9).number()? } else { 0 },
        stream: node.field(10).tagged(STREAM_TAG).optional_number().unwrap_or(0),
    })
}
