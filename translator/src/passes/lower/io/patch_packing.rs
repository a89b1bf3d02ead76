//! Patch constants that do not fit the device's locations.
//!
//! Direct3D has 32 rows for a control point and 32 more for the patch. In Vulkan the two share one
//! set of locations. Where they would overflow it, both shaders keep their patch constants in
//! private variables, and pass them as a list of words without gaps. If even that is too long, it is
//! spread over the control points, each of which has the free locations to itself.

use super::layout::Layout;
use super::variable::{Cell, Form, IoVariable};
use crate::device_limit::Limit;
use crate::error::Result;
use crate::facts::Question;
use crate::ir::{Builder, BuiltIn, Decoration, Family, Program, StorageClass, Type, Value};
use crate::passes::lower::built_ins;
use crate::shader::linkage::SIGNATURE_ROWS;
use crate::shader::{Element, EntryPoint};
use crate::{Error, Stage};

#[derive(Clone, Copy)]
pub(super) struct Packing {
    /// A bit for each component that the hull shader writes, row by row.
    written: u128,
    first_location: u32,
    locations: u32,
    /// How many control points hold the words, if they are spread.
    points: Option<u32>,
}

impl Layout<'_, '_> {
    pub fn spreads_patch_constants(&mut self) -> Result<bool> {
        Ok(self.patch_packing()?.is_some_and(|packing| packing.points.is_some()))
    }

    /// Both shaders must come to the same answer, so each asks about the other's limit too.
    pub(super) fn patch_packing(&mut self) -> Result<Option<Packing>> {
        let entry = self.entry;
        let is_placed = !self.options.patch_locations.is_empty();
        if entry.domain.is_none() || entry.patch_constants.is_empty() || is_placed {
            return Ok(None);
        }
        let mut rows = Element::span(&entry.patch_constants);
        if entry.stage == Stage::Domain {
            rows =
                self.facts.ask(Question::PreviousPatchRowsAtLeast, rows).min(SIGNATURE_ROWS as u32);
        }
        let first_location = self.vertex_rows();
        let limits = [Limit::HullOutputs, Limit::DomainInputs];
        let [outputs, inputs] = limits.map(|limit| self.locations_under(limit));
        let free = outputs.min(inputs).saturating_sub(first_location);
        // NVIDIA holds a patch variable's location, not just their count, to the patch's limit.
        let end = |rows: u32| 4 * (first_location + rows);
        if rows <= free && self.facts.fits(Limit::PatchOutputs, end(rows)) {
            return Ok(None);
        }

        let written = self.written_components(rows);
        let needed = written.count_ones().div_ceil(4);
        if needed <= free && self.facts.fits(Limit::PatchOutputs, end(needed)) {
            return Ok(Some(Packing { written, first_location, locations: needed, points: None }));
        }
        let available = entry.hull.map_or(SIGNATURE_ROWS as u32, |it| it.output_control_points);
        if needed > free * available {
            let limit = limits[usize::from(inputs < outputs)].name();
            return Err(Error::DeviceLimit(format!(
                "{first_location} rows for each control point leave no room for {needed} rows of \
                 patch constants in {} locations ({limit})",
                outputs.min(inputs)
            ))
            .into());
        }
        let points = Some(needed.div_ceil(free.max(1)));
        Ok(Some(Packing { written, first_location, locations: free.min(needed), points }))
    }

    fn written_components(&mut self, rows: u32) -> u128 {
        let cells = self.entry.patch_constants.iter().flat_map(cells);
        let own = cells.fold(0_u128, |all, (_, bit)| all | 1 << bit);
        if self.entry.stage == Stage::Hull {
            return own;
        }
        (0..rows).fold(0, |all, row| {
            let about = row << 4 | (own >> (4 * row)) as u32 & 0xf;
            all | u128::from(self.facts.ask(Question::PreviousPatchRow, about)) << (4 * row)
        })
    }
}

/// Each component of an element, and its bit of [`Packing::written`].
fn cells(element: &Element) -> impl Iterator<Item = (Cell, u32)> + use<> {
    let (columns, first) =
        (element.columns, 4 * element.first_row.unwrap_or(0) + element.first_column);
    (0..element.rows() * columns).map(move |index| {
        let (row, column) = (index / columns, index % columns);
        (Cell::at(row, column), first + 4 * row + column)
    })
}

pub(super) struct PackedPatch {
    packing: Packing,
    /// A vector of words for each location, once any patch constant is declared.
    slots: Vec<IoVariable>,
    /// In a hull shader, where each word is kept.
    words: Vec<Option<(IoVariable, Cell)>>,
}

impl PackedPatch {
    pub fn new(packing: Packing) -> Self {
        Self {
            packing,
            slots: Vec::new(),
            words: vec![None; packing.written.count_ones() as usize],
        }
    }

    /// The private variable of an element. A domain shader fills it at its start.
    pub fn declare(
        &mut self,
        program: &mut Program,
        entry: &EntryPoint,
        element: &Element,
        outer: IoVariable,
    ) -> IoVariable {
        if self.slots.is_empty() {
            self.declare_slots(program, entry, outer.class);
        }
        let (class, ty) = (StorageClass::Private, outer.ty(program));
        let zero = program.constant(ty, 0);
        let own = IoVariable { class, pointer: program.global(class, ty, Some(zero)), ..outer };
        let (written, b) = (self.packing.written, &mut program.at_entry());
        for (cell, bit) in cells(element).filter(|&(_, bit)| written >> bit & 1 != 0) {
            let word = (written & ((1 << bit) - 1)).count_ones();
            if outer.class == StorageClass::Output {
                self.words[word as usize] = Some((own, cell));
            } else {
                let (point, slot) =
                    (word / 4 / self.packing.locations, word / 4 % self.packing.locations);
                let at = Cell { vertex: point.into(), ..Cell::at(0, word % 4) };
                let value = self.slots[slot as usize].read(b, at);
                let value = b.bitcast(value, own.component);
                own.write(b, cell, value);
            }
        }
        own
    }

    fn declare_slots(&mut self, program: &mut Program, entry: &EntryPoint, class: StorageClass) {
        let Packing { first_location, locations, points, .. } = self.packing;
        let declared = entry.hull.map(|hull| hull.output_control_points).or(entry.input_vertices);
        let vertices = points.map(|points| points.max(declared.unwrap_or(0)));
        for location in first_location..first_location + locations {
            let slot =
                IoVariable { vertices, ..IoVariable::new(class, Type::I32, Form::vector(4)) };
            let slot = slot.declare_at(program, location, 0);
            if points.is_none() {
                program.decorate(slot.pointer, Decoration::Patch);
            }
            self.slots.push(slot);
        }
    }

    pub fn store_at_returns(&self, program: &mut Program, entry: &EntryPoint) -> Result<()> {
        if entry.stage != Stage::Hull {
            return Ok(());
        }
        if self.packing.points.is_some() && writes_resources(program) {
            return Err(Error::DeviceLimit(format!(
                "the patch constants do not fit beside the control points ({}), and cannot be \
                 spread over them in a shader that writes to a UAV",
                Limit::HullOutputs.name()
            ))
            .into());
        }
        program.rewrite_instructions(Family::Return, |b, call| {
            let own = built_ins::read(b, Stage::Hull, BuiltIn::InvocationId);
            for (point, words) in self.words.chunks(4 * self.slots.len()).enumerate() {
                let is_own = b.equal(own, point as u64);
                let open = b.begin_if(is_own);
                self.store(b, own, words);
                b.end_if(open);
            }
            Ok(call.value)
        })
    }

    fn store(&self, b: &mut Builder, point: Value, words: &[Option<(IoVariable, Cell)>]) {
        for (index, word) in words.iter().enumerate() {
            let Some((own, cell)) = *word else { continue };
            let value = own.read(b, cell);
            let value = b.bitcast(value, Type::I32);
            let at = Cell { vertex: point.into(), ..Cell::at(0, index as u32 % 4) };
            self.slots[index / 4].write(b, at, value);
        }
    }
}

/// Spread patch constants are worked out once for each control point, which would repeat a write.
fn writes_resources(program: &Program) -> bool {
    let families = [Family::Buffer, Family::View, Family::Texture];
    families.into_iter().flat_map(|family| program.calls(family)).any(|call| call.op.has_effects())
}
