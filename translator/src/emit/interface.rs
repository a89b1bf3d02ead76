//! Signatures: which variable each element becomes.
//!
//! Between stages, Location and Component are the packed row and column, so the two sides agree
//! without seeing each other. Outputs are all declared; an input is declared when it is read.

use super::Emitter;
use super::built_ins::built_in_port;
use super::ports::{Cell, Form, Port};
use super::values::component_ty;
use super::vertex::Mirror;
use crate::dxil::{Element, Interpolation, Sampling, SystemValue};
use crate::error::{Result, invalid, unsupported};
use crate::facts::Question;
use crate::spirv::{BuiltIn, Capability, Decoration, Id, StorageClass, Ty, Val};
use crate::{Error, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Signature {
    Input,
    Output,
    PatchConstant,
}

#[derive(Default)]
pub(super) struct Interface {
    /// By signature and element id.
    ports: [Vec<Option<Port>>; 3],
    pub built_ins: Vec<(BuiltIn, Port)>,
    pub mirrors: Vec<Mirror>,
    pub sample_positions: Option<Id>,
    /// Whether the lane was a helper before any discard.
    pub began_as_helper: Option<Val>,
}

impl<'a> Emitter<'a> {
    pub fn elements(&self, signature: Signature) -> &'a [Element<'a>] {
        let entry = self.shader.entry;
        match signature {
            Signature::Input => &entry.inputs,
            Signature::Output => &entry.outputs,
            Signature::PatchConstant => &entry.patch_constants,
        }
    }

    pub fn declare_interface(&mut self) -> Result<()> {
        let entry = self.shader.entry;
        self.interface.ports = [&entry.inputs, &entry.outputs, &entry.patch_constants]
            .map(|elements| vec![None; elements.len()]);
        if entry.threads.is_some() && !(entry.inputs.is_empty() && entry.outputs.is_empty()) {
            return Err(invalid!("a {} shader has a signature", entry.stage));
        }
        (0..entry.outputs.len()).try_for_each(|id| self.port(Signature::Output, id).map(drop))?;
        match entry.stage {
            Stage::Hull => (0..entry.patch_constants.len())
                .try_for_each(|id| self.port(Signature::PatchConstant, id).map(drop))?,
            Stage::Vertex => self.gather_scattered_attributes()?,
            _ => {}
        }
        self.declare_mirrors()
    }

    pub fn port(&mut self, signature: Signature, id: usize) -> Result<Port> {
        if let Some(port) = self.interface.ports[signature as usize][id] {
            return Ok(port);
        }
        let (entry, element) = (self.shader.entry, &self.elements(signature)[id]);
        let (class, vertices) = match (signature, entry.stage) {
            (Signature::Input, Stage::Pixel) => (
                StorageClass::Input,
                self.shader.usage.per_vertex_inputs.contains(&(id as u32)).then_some(3),
            ),
            (Signature::Input, _) => (StorageClass::Input, entry.input_vertices),
            (Signature::Output, _) => {
                (StorageClass::Output, entry.hull.map(|hull| hull.output_control_points))
            }
            (Signature::PatchConstant, Stage::Hull) => (StorageClass::Output, None),
            (Signature::PatchConstant, _) => (StorageClass::Input, None),
        };
        let form = Form::Grid { rows: element.rows(), columns: element.columns };
        let port = Port { vertices, ..Port::new(class, component_ty(element.component), form) };
        let port = if signature == Signature::Output && !self.is_consumed(element) {
            self.declare_port(Port { class: StorageClass::Private, ..port })
        } else if let Some(built_in) = built_in_of(element.system_value, signature, entry.stage) {
            self.system_value(signature, element, built_in, port)?
        } else {
            match (signature, entry.stage) {
                (Signature::Input, Stage::Vertex) => self.attribute(element, port)?,
                (Signature::Output, Stage::Pixel) => self.render_target(element, port)?,
                _ => self.varying(signature, element, port)?,
            }
        };
        self.interface.ports[signature as usize][id] = Some(port);
        Ok(port)
    }

    /// False for a geometry stream that is not rasterized, and for a target past dual-source blending's two.
    fn is_consumed(&mut self, element: &Element) -> bool {
        match self.shader.entry.stage {
            Stage::Geometry if self.has_streams() => {
                element.stream == self.facts.ask(Question::RasterizedStream, 0)
            }
            Stage::Pixel
                if element.system_value == SystemValue::Target && element.indices[0] > 1 =>
            {
                !self.facts.check(Question::BlendsDualSource, 0)
            }
            _ => true,
        }
    }

    fn system_value(
        &mut self,
        signature: Signature,
        element: &Element,
        mut built_in: BuiltIn,
        port: Port,
    ) -> Result<Port> {
        if port.vertices.is_some() && self.shader.entry.stage == Stage::Pixel {
            return Err(unsupported!(
                "GetAttributeAtVertex of the system value {:?}",
                element.semantic
            ));
        }
        if built_in == BuiltIn::BaryCoordKHR
            && matches!(element.interpolation, Interpolation::Linear(_))
        {
            built_in = BuiltIn::BaryCoordNoPerspKHR;
        }
        let mut port = Port { vertices: port.vertices, ..built_in_port(built_in, port.class) };
        if matches!(built_in, BuiltIn::ClipDistance | BuiltIn::CullDistance) {
            port.form = self.distances(signature, element)?;
        } else if element.rows() > 1 {
            return Err(invalid!("the system value {:?} has several rows", element.semantic));
        }
        let is_new = self.declared_built_in(built_in, port.class).is_none();
        let port = self.declare_built_in(built_in, port);
        match built_in {
            _ if !is_new => {}
            BuiltIn::Position
                if signature == Signature::Output && self.shader.options.invariant_position =>
            {
                self.b.decorate(port.variable, Decoration::Invariant, &[]);
            }
            BuiltIn::BaryCoordKHR
            | BuiltIn::BaryCoordNoPerspKHR
            | BuiltIn::ClipDistance
            | BuiltIn::CullDistance => {
                self.decorate_sampling(port, element.interpolation.sampling());
            }
            _ => {}
        }
        if is_new {
            self.decorate_stream(port, element.stream);
        }
        Ok(port)
    }

    /// Distances are spread over elements in Direct3D, and form one array of each kind in Vulkan.
    fn distances(&self, signature: Signature, element: &Element) -> Result<Form> {
        let place = |element: &Element| (element.first_row, element.first_column);
        let (mut first, mut length) = (0, 0);
        for other in self.elements(signature) {
            if (other.system_value, other.stream) == (element.system_value, element.stream) {
                first +=
                    if place(other) < place(element) { other.rows() * other.columns } else { 0 };
                length += other.rows() * other.columns;
            }
        }
        if length > 8 {
            return Err(invalid!("a signature has {length} clip or cull distances"));
        }
        Ok(Form::Flat { first, columns: element.columns, length })
    }

    fn varying(&mut self, signature: Signature, element: &Element, mut port: Port) -> Result<Port> {
        let mut location = element
            .first_row
            .ok_or_else(|| invalid!("{:?} has no place in its signature", element.semantic))?;
        match signature {
            Signature::PatchConstant => location += self.control_point_rows(),
            Signature::Output => {}
            Signature::Input => {
                // Vulkan forbids reading what the stage before does not write. That reads as zero.
                let columns = self.written_columns(element, location);
                port.form = Form::Grid { rows: element.rows(), columns };
                if columns == 0 {
                    return Ok(port);
                }
            }
        }
        let port = self.declare_port_at(port, location);
        if element.first_column > 0 {
            self.b.decorate(port.variable, Decoration::Component, &[element.first_column]);
        }
        match (signature, self.shader.entry.stage) {
            (Signature::PatchConstant, _) => self.b.decorate(port.variable, Decoration::Patch, &[]),
            (Signature::Input, Stage::Pixel) => {
                self.decorate_interpolation(port, element.interpolation)
            }
            _ => self.decorate_stream(port, element.stream),
        }
        Ok(port)
    }

    /// How many of an element's leading columns the previous stage writes in all its rows.
    fn written_columns(&mut self, element: &Element, first_row: u32) -> u32 {
        let wanted = ((1 << element.columns) - 1) << element.first_column;
        let written = (first_row..element.end_row()).fold(wanted, |mask, row| {
            mask & self.facts.ask(Question::PreviousWrites, row << 4 | wanted)
        });
        (written >> element.first_column).trailing_ones()
    }

    /// Patch constants follow the hull shader's last row, though the domain shader may declare fewer.
    fn control_point_rows(&mut self) -> u32 {
        let rows = |elements: &[Element]| elements.iter().map(Element::end_row).max().unwrap_or(0);
        match self.shader.entry.stage {
            Stage::Hull => rows(&self.shader.entry.outputs),
            _ => self.facts.ask(Question::PreviousRowsAtLeast, rows(&self.shader.entry.inputs)),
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

    fn decorate_sampling(&mut self, port: Port, sampling: Sampling) {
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

    /// The location of one row of a vertex attribute, or `None` if the options' map lacks it.
    fn attribute_location(&self, element: &Element, row: u32) -> Option<u32> {
        let map = &self.shader.options.vertex_inputs;
        if !map.is_empty() {
            return map
                .iter()
                .find(|input| element.row_of(&input.semantic, input.index) == Some(row))
                .map(|input| input.location);
        }
        let is_attribute = |other: &&Element| {
            built_in_of(other.system_value, Signature::Input, Stage::Vertex).is_none()
        };
        let earlier =
            self.shader.entry.inputs.iter().take_while(|other| !std::ptr::eq(*other, element));
        Some(earlier.filter(is_attribute).map(Element::rows).sum::<u32>() + row)
    }

    fn mapped_location(&self, element: &Element, row: u32) -> Result<u32> {
        self.attribute_location(element, row).ok_or_else(|| {
            Error::Options(format!(
                "no location is given for the vertex input {:?} {}",
                element.semantic, element.indices[row as usize]
            ))
        })
    }

    fn attribute(&mut self, element: &Element, port: Port) -> Result<Port> {
        let location = self.mapped_location(element, 0)?;
        (1..element.rows()).try_for_each(|row| self.mapped_location(element, row).map(drop))?;
        Ok(self.declare_port_at(port, location))
    }

    /// The map can send the rows of a matrix anywhere. Those are copied into one array.
    fn gather_scattered_attributes(&mut self) -> Result<()> {
        let map = &self.shader.options.vertex_inputs;
        if let Some(input) = map
            .iter()
            .enumerate()
            .find_map(|(at, input)| map[..at].iter().find(|other| other.location == input.location))
        {
            return Err(Error::Options(format!(
                "two vertex inputs have location {}",
                input.location
            )));
        }
        for (id, element) in
            self.shader.entry.inputs.iter().enumerate().filter(|(_, element)| element.rows() > 1)
        {
            let locations: Option<Vec<u32>> =
                (0..element.rows()).map(|row| self.attribute_location(element, row)).collect();
            let is_scattered = |locations: &Vec<u32>| {
                locations.windows(2).any(|pair| pair[0].checked_add(1) != Some(pair[1]))
            };
            let Some(locations) = locations.filter(is_scattered) else { continue };
            let (component, form) = (
                component_ty(element.component),
                Form::Grid { rows: element.rows(), columns: element.columns },
            );
            let whole = self.declare_port(Port::new(StorageClass::Private, component, form));
            for (location, row) in locations.into_iter().zip(0..) {
                let part = self.declare_port_at(
                    Port::new(StorageClass::Input, component, Form::vector(element.columns)),
                    location,
                );
                for column in 0..element.columns {
                    let value = self.read_port(part, Cell::at(0, column));
                    self.write_port(whole, Cell::at(row, column), value);
                }
            }
            self.interface.ports[Signature::Input as usize][id] = Some(whole);
        }
        Ok(())
    }
}

/// Between hull and domain shader, and wherever Vulkan has no built-in, a system value is a varying.
pub(super) fn built_in_of(
    value: SystemValue,
    signature: Signature,
    stage: Stage,
) -> Option<BuiltIn> {
    use Signature::{Input, Output};
    use Stage::{Domain, Geometry, Hull, Pixel, Vertex};
    use SystemValue as Sv;
    Some(match (value, signature, stage) {
        (Sv::VertexID, Input, Vertex) => BuiltIn::VertexIndex,
        (Sv::InstanceID, Input, Vertex) => BuiltIn::InstanceIndex,
        (Sv::Position, Input, Pixel) => BuiltIn::FragCoord,
        (Sv::Position, Input, Hull | Geometry)
        | (Sv::Position, Output, Vertex | Domain | Geometry) => BuiltIn::Position,
        (Sv::ClipDistance, Input, Hull | Geometry | Pixel)
        | (Sv::ClipDistance, Output, Vertex | Domain | Geometry) => BuiltIn::ClipDistance,
        (Sv::CullDistance, Input, Hull | Geometry | Pixel)
        | (Sv::CullDistance, Output, Vertex | Domain | Geometry) => BuiltIn::CullDistance,
        (Sv::RenderTargetArrayIndex, Input, Pixel)
        | (Sv::RenderTargetArrayIndex, Output, Geometry) => BuiltIn::Layer,
        (Sv::ViewportArrayIndex, Input, Pixel) | (Sv::ViewportArrayIndex, Output, Geometry) => {
            BuiltIn::ViewportIndex
        }
        (Sv::PrimitiveID, Input, Pixel) | (Sv::PrimitiveID, Output, Geometry) => {
            BuiltIn::PrimitiveId
        }
        (Sv::ShadingRate, Output, Geometry) => BuiltIn::PrimitiveShadingRateKHR,
        (Sv::ShadingRate, Input, Pixel) => BuiltIn::ShadingRateKHR,
        (Sv::SampleIndex, Input, Pixel) => BuiltIn::SampleId,
        (Sv::IsFrontFace, Input, Pixel) => BuiltIn::FrontFacing,
        (Sv::Barycentrics, Input, Pixel) => BuiltIn::BaryCoordKHR,
        (Sv::Coverage, Output, Pixel) => BuiltIn::SampleMask,
        (Sv::Depth | Sv::DepthLessEqual | Sv::DepthGreaterEqual, Output, Pixel) => {
            BuiltIn::FragDepth
        }
        (Sv::StencilRef, Output, Pixel) => BuiltIn::FragStencilRefEXT,
        _ => return None,
    })
}
