//! Values that pass from one stage to the next.
//!
//! Location and Component are the packed row and column, so the two sides agree without seeing each
//! other. Only after a mesh shader, which Direct3D links by semantic, can an input lie elsewhere.

use super::Emitter;
use super::interface::Signature;
use super::ports::{Form, Port};
use crate::Stage;
use crate::dxil::{Element, Interpolation, Sampling};
use crate::error::{Result, invalid, unsupported};
use crate::facts::Question;
use crate::linkage::{Place, Semantic};
use crate::spirv::{Capability, Decoration, Ty};

impl Emitter<'_> {
    pub fn varying(&mut self, signature: Signature, element: &Element, port: Port) -> Result<Port> {
        let row = element
            .first_row
            .ok_or_else(|| invalid!("{:?} has no place in its signature", element.semantic))?;
        let location = match signature {
            Signature::Input => return self.input_varying(element, row, port),
            Signature::Output => row,
            Signature::PatchConstant => row + self.vertex_rows(),
        };
        let port = self.declare_packed_port(port, location, element.first_column);
        match (signature, self.shader.entry.stage) {
            (Signature::PatchConstant, Stage::Mesh) => self.decorate_per_primitive(port),
            (Signature::PatchConstant, _) => self.b.decorate(port.variable, Decoration::Patch, &[]),
            _ => self.decorate_stream(port, element.stream),
        }
        Ok(port)
    }

    /// Vulkan forbids reading what the stage before does not write. That reads as zero.
    fn input_varying(&mut self, element: &Element, row: u32, mut port: Port) -> Result<Port> {
        let place = self.linked_place(element, row)?;
        port.form = Form::Grid { rows: element.rows(), columns: place.columns() };
        if place.components == 0 {
            return Ok(port);
        }
        port.vertices = port.vertices.filter(|_| !place.is_per_primitive);
        let port = self.declare_packed_port(port, place.location.into(), place.first_column());
        if place.is_per_primitive {
            self.decorate_per_primitive(port);
            self.decorate_interpolation(port, Interpolation::Flat);
        } else if self.shader.entry.stage == Stage::Pixel {
            self.decorate_interpolation(port, element.interpolation);
        }
        Ok(port)
    }

    /// The first row's location, and the components that the previous stage writes in all rows.
    fn linked_place(&mut self, element: &Element, first_row: u32) -> Result<Place> {
        let components = ((1 << element.columns) - 1) << element.first_column;
        let own = Place { location: first_row as u8, components, is_per_primitive: false };
        let mut linked = own;
        for (&index, row) in element.indices.iter().zip(0..) {
            let semantic = Semantic::new(element.semantic.as_bytes(), index);
            let place =
                self.facts.previous_place(semantic, Place { location: own.location + row, ..own });
            let start = |place: Place, row| (u32::from(place.location) + row, place.first_column());
            if row == 0 {
                linked = place;
            } else if place.components & linked.components != 0
                && start(place, 0) == start(linked, row.into())
            {
                linked.components &= place.components;
            } else if place.components | linked.components != 0 {
                return Err(unsupported!(
                    "reading {:?} as an array, where the previous stage does not write it as one,",
                    element.semantic
                ));
            }
        }
        let has_moved =
            (linked.location, linked.first_column()) != (own.location, own.first_column());
        if has_moved && linked.components != 0 && !self.facts.check(Question::FollowsMeshShader, 0)
        {
            self.warn(&format!(
                "the previous stage packs {:?} elsewhere, which Direct3D refuses; it is linked by its semantic",
                element.semantic
            ));
        }
        let rows =
            usize::from(linked.location)..usize::from(linked.location) + element.indices.len();
        let taken = &mut self.interface.linked_components;
        taken.resize(taken.len().max(rows.end), 0);
        for taken in &mut taken[rows] {
            if *taken & linked.components != 0 {
                return Err(invalid!(
                    "{:?} is linked to the same output as another input",
                    element.semantic
                ));
            }
            *taken |= linked.components;
        }
        Ok(linked)
    }

    /// Patch constants and primitives follow the last row of a vertex. A domain shader may declare
    /// fewer rows than its hull shader.
    fn vertex_rows(&mut self) -> u32 {
        let rows = |elements: &[Element]| elements.iter().map(Element::end_row).max().unwrap_or(0);
        match self.shader.entry.stage {
            Stage::Domain => {
                self.facts.ask(Question::PreviousRowsAtLeast, rows(&self.shader.entry.inputs))
            }
            _ => rows(&self.shader.entry.outputs),
        }
    }

    fn decorate_interpolation(&mut self, port: Port, interpolation: Interpolation) {
        if port.vertices.is_some() {
            self.b.capability(Capability::FragmentBarycentricKHR);
            self.b.decorate(port.variable, Decoration::PerVertexKHR, &[]);
        } else if interpolation == Interpolation::Flat || port.component != Ty::F32 {
            self.b.decorate(port.variable, Decoration::Flat, &[]);
        } else {
            if matches!(interpolation, Interpolation::Linear(_)) {
                self.b.decorate(port.variable, Decoration::NoPerspective, &[]);
            }
            self.decorate_sampling(port, interpolation.sampling());
        }
    }

    pub fn decorate_sampling(&mut self, port: Port, sampling: Sampling) {
        match sampling {
            _ if self.shader.entry.stage != Stage::Pixel => {}
            Sampling::Center => {}
            Sampling::Centroid => self.b.decorate(port.variable, Decoration::Centroid, &[]),
            Sampling::Sample => {
                self.b.capability(Capability::SampleRateShading);
                self.b.decorate(port.variable, Decoration::Sample, &[]);
            }
        }
    }
}
