//! Signatures: which variable each element becomes.
//!
//! Outputs are all declared; an input is declared when it is read.

use rustc_hash::FxHashMap;

use super::Emitter;
use super::built_ins::built_in_port;
use super::ports::{Form, Port};
use super::values::component_ty;
use super::vertex::Mirror;
use crate::Stage;
use crate::dxil::{Element, Interpolation, SystemValue};
use crate::error::{Result, invalid, unsupported};
use crate::facts::Question;
use crate::spirv::{BuiltIn, Decoration, Id, StorageClass, Val};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Signature {
    Input,
    Output,
    /// Or, in a mesh shader, the outputs for each primitive.
    PatchConstant,
}

#[derive(Default)]
pub(super) struct Interface {
    /// By signature and element id.
    ports: [Vec<Option<Port>>; 3],
    /// By element id and row, for inputs whose rows lie apart.
    row_ports: FxHashMap<(usize, u32), Port>,
    /// By location, the components that inputs have been linked to, and their interpolation.
    pub linked: FxHashMap<u32, (u8, Interpolation)>,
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
        let [inputs, outputs, patch_constants] = self.interface.ports.each_ref().map(Vec::len);
        let misplaced = match entry.stage {
            Stage::Hull | Stage::Domain => 0,
            Stage::Vertex | Stage::Geometry | Stage::Pixel => patch_constants,
            Stage::Mesh => inputs,
            _ => inputs + outputs + patch_constants,
        };
        if misplaced > 0 {
            return Err(invalid!("a {} shader has a signature that it cannot have", entry.stage));
        }
        (0..entry.outputs.len()).try_for_each(|id| self.port(Signature::Output, id).map(drop))?;
        match entry.stage {
            Stage::Hull | Stage::Mesh => (0..entry.patch_constants.len())
                .try_for_each(|id| self.port(Signature::PatchConstant, id).map(drop))?,
            Stage::Vertex => self.check_attribute_map()?,
            _ => {}
        }
        self.declare_mirrors()
    }

    pub fn port(&mut self, signature: Signature, id: usize) -> Result<Port> {
        if let Some(port) = self.interface.ports[signature as usize][id] {
            return Ok(port);
        }
        let port = self.declare_element(signature, id, &self.elements(signature)[id])?;
        self.interface.ports[signature as usize][id] = Some(port);
        Ok(port)
    }

    /// An attribute map or a mesh shader can put the rows of an input anywhere. Each then has a
    /// variable of its own.
    #[inline]
    pub fn is_scattered(&mut self, signature: Signature, element: &Element) -> bool {
        let stage = self.shader.entry.stage;
        if signature != Signature::Input
            || element.rows() == 1
            || built_in_of(element.system_value, signature, stage).is_some()
        {
            return false;
        }
        (1..element.rows()).any(|row| match stage {
            Stage::Vertex => {
                self.attribute_location(element, row)
                    != self.attribute_location(element, 0).and_then(|first| first.checked_add(row))
            }
            _ => !self.linked_place(element, row).follows(self.linked_place(element, row - 1)),
        })
    }

    pub fn row_port(&mut self, id: usize, row: u32) -> Result<Port> {
        if let Some(&port) = self.interface.row_ports.get(&(id, row)) {
            return Ok(port);
        }
        let port =
            self.declare_element(Signature::Input, id, &self.shader.entry.inputs[id].row(row))?;
        self.interface.row_ports.insert((id, row), port);
        Ok(port)
    }

    fn declare_element(
        &mut self,
        signature: Signature,
        id: usize,
        element: &Element,
    ) -> Result<Port> {
        let entry = self.shader.entry;
        let (class, vertices) = match (signature, entry.stage) {
            (Signature::Input, Stage::Pixel) => (
                StorageClass::Input,
                self.shader.usage.per_vertex_inputs.contains(&(id as u32)).then_some(3),
            ),
            (Signature::Input, _) => (StorageClass::Input, entry.input_vertices),
            (Signature::Output, Stage::Mesh) => {
                (StorageClass::Output, entry.mesh.map(|mesh| mesh.max_vertices))
            }
            (Signature::PatchConstant, Stage::Mesh) => {
                (StorageClass::Output, entry.mesh.map(|mesh| mesh.max_primitives))
            }
            (Signature::Output, _) => {
                (StorageClass::Output, entry.hull.map(|hull| hull.output_control_points))
            }
            (Signature::PatchConstant, Stage::Hull) => (StorageClass::Output, None),
            (Signature::PatchConstant, _) => (StorageClass::Input, None),
        };
        let form = Form::Grid { rows: element.rows(), columns: element.columns };
        let port = Port { vertices, ..Port::new(class, component_ty(element.component), form) };
        Ok(if signature == Signature::Output && !self.is_consumed(element) {
            self.declare_port(Port { class: StorageClass::Private, ..port })
        } else if let Some(built_in) = built_in_of(element.system_value, signature, entry.stage) {
            self.system_value(signature, element, built_in, port)?
        } else {
            match (signature, entry.stage) {
                (Signature::Input, Stage::Vertex) => self.attribute(element, port)?,
                (Signature::Output, Stage::Pixel) => self.render_target(element, port)?,
                _ => self.varying(signature, element, port)?,
            }
        })
    }

    /// For reflection: the location of each row of an element, and its first component.
    pub fn locations(&mut self, signature: Signature, id: usize) -> (Vec<u32>, u32) {
        let (element, stage) = (&self.elements(signature)[id], self.shader.entry.stage);
        let rows = 0..element.rows();
        if built_in_of(element.system_value, signature, stage).is_some() {
            Default::default()
        } else if (signature, stage) == (Signature::Input, Stage::Vertex) {
            (rows.map_while(|row| self.attribute_location(element, row)).collect(), 0)
        } else if signature == Signature::Input {
            let places: Vec<_> = rows.map(|row| self.linked_place(element, row)).collect();
            let written = places.iter().take_while(|place| place.components != 0);
            (written.map(|place| place.location.into()).collect(), places[0].first_column())
        } else {
            let place = self.port(signature, id).ok().and_then(|port| port.place);
            place.map_or_else(Default::default, |(first, column)| {
                (rows.map(|row| first + row).collect(), column)
            })
        }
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
        if is_new && signature == Signature::PatchConstant {
            self.decorate_per_primitive(port);
        } else if is_new {
            self.decorate_stream(port, element.stream);
        }
        Ok(port)
    }

    /// Distances are spread over elements in Direct3D, and form one array of each kind in Vulkan.
    fn distances(&mut self, signature: Signature, element: &Element) -> Result<Form> {
        let is_alike = |other: &&Element| {
            (other.system_value, other.stream) == (element.system_value, element.stream)
        };
        let mut all: Vec<&Element> = self.elements(signature).iter().filter(is_alike).collect();
        all.sort_by_key(|other| (other.first_row, other.first_column));
        let (mut first, mut next, mut length) = (0, 0, 0);
        for other in all {
            let start = match signature {
                Signature::Input => self.facts.previous_distance(other.semantic_of(0), next),
                _ => next,
            };
            let size = other.rows() * other.columns;
            first = if std::ptr::eq(other, element) { start } else { first };
            (next, length) = (next + size, length.max(start + size));
        }
        if length > 8 {
            return Err(invalid!("a signature has {length} clip or cull distances"));
        }
        Ok(Form::Flat { first, columns: element.columns, length })
    }
}

/// Between hull and domain shader, and wherever Vulkan has no built-in, a system value is a varying.
pub(super) fn built_in_of(
    value: SystemValue,
    signature: Signature,
    stage: Stage,
) -> Option<BuiltIn> {
    use Signature::{Input, Output, PatchConstant};
    use Stage::{Domain, Geometry, Hull, Mesh, Pixel, Vertex};
    use SystemValue as Sv;
    Some(match (value, signature, stage) {
        (Sv::VertexID, Input, Vertex) => BuiltIn::VertexIndex,
        (Sv::InstanceID, Input, Vertex) => BuiltIn::InstanceIndex,
        (Sv::Position, Input, Pixel) => BuiltIn::FragCoord,
        (Sv::Position, Input, Hull | Geometry)
        | (Sv::Position, Output, Vertex | Domain | Geometry | Mesh) => BuiltIn::Position,
        (Sv::ClipDistance, Input, Hull | Geometry | Pixel)
        | (Sv::ClipDistance, Output, Vertex | Domain | Geometry | Mesh) => BuiltIn::ClipDistance,
        (Sv::CullDistance, Input, Hull | Geometry | Pixel)
        | (Sv::CullDistance, Output, Vertex | Domain | Geometry | Mesh) => BuiltIn::CullDistance,
        (Sv::RenderTargetArrayIndex, Input, Pixel)
        | (Sv::RenderTargetArrayIndex, Output, Geometry)
        | (Sv::RenderTargetArrayIndex, PatchConstant, Mesh) => BuiltIn::Layer,
        (Sv::ViewportArrayIndex, Input, Pixel)
        | (Sv::ViewportArrayIndex, Output, Geometry)
        | (Sv::ViewportArrayIndex, PatchConstant, Mesh) => BuiltIn::ViewportIndex,
        (Sv::PrimitiveID, Input, Pixel)
        | (Sv::PrimitiveID, Output, Geometry)
        | (Sv::PrimitiveID, PatchConstant, Mesh) => BuiltIn::PrimitiveId,
        (Sv::ShadingRate, Output, Geometry) | (Sv::ShadingRate, PatchConstant, Mesh) => {
            BuiltIn::PrimitiveShadingRateKHR
        }
        (Sv::ShadingRate, Input, Pixel) => BuiltIn::ShadingRateKHR,
        (Sv::CullPrimitive, PatchConstant, Mesh) => BuiltIn::CullPrimitiveEXT,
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
