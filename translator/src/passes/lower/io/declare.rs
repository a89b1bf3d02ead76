//! Which variable each signature element becomes.

use rustc_hash::FxHashMap;

use super::layout::{Layout, NO_SWIZZLE};
use super::variable::{Cell, Form, IoVariable};
use crate::analysis::Usage;
use crate::error::{Result, ensure, unsupported};
use crate::facts::Question;
use crate::ir::{
    Arg, BuiltIn, Call, Capability, Decoration, DxOp, Family, Index, Program, StorageClass, Type,
};
use crate::passes::lower::descriptors::component_type;
use crate::shader::linkage::Place;
use crate::shader::{Element, Interpolation, Sampling, Signature};
use crate::{Error, Feature, Stage};

pub(super) struct Interface<'a, 't> {
    pub layout: Layout<'a, 't>,
    /// By signature and element id.
    variables: [Vec<Option<IoVariable>>; 3],
    /// By element id and row, for inputs whose rows lie apart.
    rows: FxHashMap<(usize, u32), IoVariable>,
    /// By location, the components that inputs have been linked to, and their interpolation.
    linked: FxHashMap<u32, (u8, Interpolation)>,
    /// The ids of a pixel shader's inputs that are read at a vertex.
    per_vertex: Vec<usize>,
}

/// The element that an operation names.
#[derive(Clone, Copy)]
pub(super) struct Named<'a> {
    pub signature: Signature,
    pub id: usize,
    pub element: &'a Element<'a>,
}

impl<'a, 't> Interface<'a, 't> {
    /// Declares the outputs.
    pub fn new(program: &mut Program, usage: &Usage, layout: Layout<'a, 't>) -> Result<Self> {
        let entry = layout.entry;
        let variables = [&entry.inputs, &entry.outputs, &entry.patch_constants]
            .map(|elements| vec![None; elements.len()]);
        let (rows, linked, per_vertex) = Default::default();
        let mut interface = Self { layout, variables, rows, linked, per_vertex };
        if usage.has(DxOp::AttributeAtVertex) {
            for call in program.calls(Family::Io).filter(|it| it.op == DxOp::AttributeAtVertex) {
                let id = interface.named(program, call)?.id;
                if !interface.per_vertex.contains(&id) {
                    interface.per_vertex.push(id);
                }
            }
        }
        let written: &[Signature] = match entry.stage {
            Stage::Hull | Stage::Mesh => &[Signature::Output, Signature::PatchConstant],
            _ => &[Signature::Output],
        };
        for &signature in written {
            for id in 0..entry.elements(signature).len() {
                interface.variable(program, signature, id)?;
            }
        }
        if entry.stage == Stage::Vertex {
            interface.check_attribute_map()?;
        }
        Ok(interface)
    }

    #[inline]
    pub fn named(&self, program: &Program, call: Call) -> Result<Named<'a>> {
        let entry = self.layout.entry;
        let (signature, id) =
            (call.op.signature(entry.stage), program.immediate(call[Arg::Element])?);
        Ok(Named { signature, id: id as usize, element: &entry.elements(signature)[id as usize] })
    }

    /// The variable that holds a row of an element, and where in it the operation's column is.
    #[inline]
    pub fn locate(
        &mut self,
        program: &mut Program,
        Named { signature, id, element }: Named,
        call: Call,
        row: Index,
    ) -> Result<(IoVariable, Cell)> {
        let cell = Cell { row, column: program.immediate(call[Arg::Column])?, ..Cell::default() };
        if !self.layout.is_scattered(signature, element) {
            return Ok((self.variable(program, signature, id)?, cell));
        }
        let row = row.as_constant().ok_or_else(|| {
            unsupported!(
                "interpolating a varying row of {:?}, whose rows lie apart,",
                element.semantic
            )
        })?;
        let variable = match self.rows.get(&(id, row)) {
            Some(&known) => known,
            None => self.declare(program, signature, id, &element.row(row))?,
        };
        self.rows.insert((id, row), variable);
        Ok((variable, Cell { row: 0.into(), ..cell }))
    }

    #[inline]
    pub fn variable(
        &mut self,
        program: &mut Program,
        signature: Signature,
        id: usize,
    ) -> Result<IoVariable> {
        if let Some(known) = self.variables[signature as usize][id] {
            return Ok(known);
        }
        let element = &self.layout.entry.elements(signature)[id];
        let variable = self.declare(program, signature, id, element)?;
        self.variables[signature as usize][id] = Some(variable);
        Ok(variable)
    }

    fn declare(
        &mut self,
        program: &mut Program,
        signature: Signature,
        id: usize,
        element: &Element,
    ) -> Result<IoVariable> {
        use StorageClass::{Input, Output};
        let entry = self.layout.entry;
        let (class, vertices) = match (signature, entry.stage) {
            (Signature::Input, Stage::Pixel) => (Input, self.per_vertex.contains(&id).then_some(3)),
            (Signature::Input, _) => (Input, entry.input_vertices),
            (Signature::Output, Stage::Mesh) => (Output, entry.mesh.map(|it| it.max_vertices)),
            (Signature::Output, _) => (Output, entry.hull.map(|it| it.output_control_points)),
            (_, Stage::Mesh) => (Output, entry.mesh.map(|it| it.max_primitives)),
            (_, Stage::Hull) => (Output, None),
            _ => (Input, None),
        };
        let form = Form::Grid { rows: element.rows(), columns: element.columns };
        let variable = IoVariable {
            vertices,
            ..IoVariable::new(class, component_type(element.component), form)
        };
        if signature == Signature::Output && !self.layout.is_consumed(element) {
            return Ok(IoVariable { class: StorageClass::Private, ..variable }.declare(program));
        }
        match (self.layout.built_in(signature, element), signature, entry.stage) {
            (Some(built_in), ..) => {
                self.system_value(program, signature, element, built_in, variable)
            }
            (_, Signature::Input, Stage::Vertex) => self.attribute(program, element, variable),
            (_, Signature::Input, _) => self.input_varying(program, element, variable),
            (_, Signature::Output, Stage::Pixel) => self.render_target(program, element, variable),
            _ => Ok(self.varying(program, signature, element, variable)),
        }
    }

    fn system_value(
        &mut self,
        program: &mut Program,
        signature: Signature,
        element: &Element,
        mut built_in: BuiltIn,
        IoVariable { class, vertices, .. }: IoVariable,
    ) -> Result<IoVariable> {
        use BuiltIn::{BaryCoordKHR, BaryCoordNoPerspKHR, ClipDistance, CullDistance, Position};
        let stage = self.layout.entry.stage;
        if vertices.is_some() && stage == Stage::Pixel {
            let semantic = element.semantic;
            return Err(unsupported!("GetAttributeAtVertex of the system value {semantic:?}"));
        }
        if built_in == BaryCoordKHR && matches!(element.interpolation, Interpolation::Linear(_)) {
            built_in = BaryCoordNoPerspKHR;
        }
        let mut variable = IoVariable { vertices, ..IoVariable::like(program, built_in, class) };
        if matches!(built_in, ClipDistance | CullDistance) {
            variable.form = self.distances(signature, element)?;
        }
        let is_known = program.declared_built_in(built_in, class).is_some();
        let variable = variable.declare_as(program, stage, built_in);
        if is_known {
            return Ok(variable);
        }
        match built_in {
            Position if class == StorageClass::Output && self.layout.options.invariant_position => {
                program.decorate(variable.pointer, Decoration::Invariant);
            }
            BaryCoordKHR | BaryCoordNoPerspKHR | ClipDistance | CullDistance
                if stage == Stage::Pixel =>
            {
                decorate_sampling(program, variable, element.interpolation.sampling());
            }
            _ => {}
        }
        match signature {
            Signature::PatchConstant => decorate_per_primitive(program, variable),
            _ => decorate_stream(program, &self.layout, variable, element.stream),
        }
        Ok(variable)
    }

    /// Distances are spread over elements in Direct3D, and form one array of each kind in Vulkan.
    fn distances(&mut self, signature: Signature, element: &Element) -> Result<Form> {
        let is_alike = |other: &&Element| {
            (other.system_value, other.stream) == (element.system_value, element.stream)
        };
        let mut all: Vec<_> =
            self.layout.entry.elements(signature).iter().filter(is_alike).collect();
        all.sort_by_key(|other| (other.first_row, other.first_column));
        let (mut first, mut next, mut length) = (0, 0, 0);
        for other in all {
            let start = match signature {
                Signature::Input => self.layout.facts.previous_distance(other.semantic_of(0), next),
                _ => next,
            };
            let size = other.rows() * other.columns;
            first = if std::ptr::eq(other, element) { start } else { first };
            (next, length) = (next + size, length.max(start + size));
        }
        // The previous stage's signature has a say in this.
        ensure!(length <= 8, "a signature has {length} clip or cull distances");
        Ok(Form::Flat { first, columns: element.columns, length })
    }

    fn attribute(
        &self,
        program: &mut Program,
        element: &Element,
        variable: IoVariable,
    ) -> Result<IoVariable> {
        let location = |row: u32| {
            self.layout.attribute(element, row).ok_or_else(|| {
                Error::Options(format!(
                    "no location is given for the vertex input {:?} {}",
                    element.semantic, element.indices[row as usize]
                ))
            })
        };
        let first = location(0)?;
        (1..element.rows()).try_for_each(|row| location(row).map(drop))?;
        Ok(variable.declare_at(program, first, 0))
    }

    fn check_attribute_map(&self) -> Result<()> {
        let map = &self.layout.options.vertex_inputs;
        for (at, input) in map.iter().enumerate() {
            if map[..at].iter().any(|other| other.location == input.location) {
                let cause = format!("two vertex inputs have location {}", input.location);
                return Err(Error::Options(cause).into());
            }
        }
        Ok(())
    }

    fn render_target(
        &mut self,
        program: &mut Program,
        element: &Element,
        mut variable: IoVariable,
    ) -> Result<IoVariable> {
        let first = element.indices[0];
        let swizzles =
            &self.layout.options.output_swizzles[first as usize..element.end_row() as usize];
        if swizzles.as_flattened().iter().any(|&component| component > 3) {
            let cause = format!("the swizzle of render target {first} names a component past 3");
            return Err(Error::Options(cause).into());
        }
        let is_second_source = self.layout.is_second_source(element);
        if element.rows() > 1 && (is_second_source || swizzles.iter().any(|&it| it != NO_SWIZZLE)) {
            return Err(unsupported!(
                "an array of render targets with a swizzle or dual-source blending"
            ));
        }
        if self.layout.swizzle(element) != NO_SWIZZLE {
            variable.form = Form::vector(4);
        }
        let variable = variable.declare_at(program, self.layout.attachment(element), 0);
        if is_second_source {
            program.decorate_with(variable.pointer, Decoration::Index, 1);
        }
        Ok(variable)
    }

    /// An output or a patch constant.
    fn varying(
        &mut self,
        program: &mut Program,
        signature: Signature,
        element: &Element,
        variable: IoVariable,
    ) -> IoVariable {
        let location = self.layout.varying(signature, element);
        let variable = variable.declare_at(program, location, element.first_column);
        match (signature, self.layout.entry.stage) {
            (Signature::PatchConstant, Stage::Mesh) => decorate_per_primitive(program, variable),
            (Signature::PatchConstant, _) => program.decorate(variable.pointer, Decoration::Patch),
            _ => decorate_stream(program, &self.layout, variable, element.stream),
        }
        variable
    }

    /// Vulkan forbids reading what the stage before does not write. That reads as zero.
    fn input_varying(
        &mut self,
        program: &mut Program,
        element: &Element,
        mut variable: IoVariable,
    ) -> Result<IoVariable> {
        let place = self.layout.linked_place(element, 0);
        variable.form = Form::Grid { rows: element.rows(), columns: place.columns() };
        if place.components == 0 {
            return Ok(variable);
        }
        self.claim_input(program, element, place)?;
        variable.vertices = variable.vertices.filter(|_| !place.is_per_primitive);
        let variable = variable.declare_at(program, place.location.into(), place.first_column());
        if place.is_per_primitive {
            decorate_per_primitive(program, variable);
            decorate_interpolation(program, variable, Interpolation::Flat);
        } else if self.layout.entry.stage == Stage::Pixel {
            decorate_interpolation(program, variable, element.interpolation);
        }
        Ok(variable)
    }

    fn claim_input(
        &mut self,
        program: &mut Program,
        element: &Element,
        place: Place,
    ) -> Result<()> {
        let (own, semantic) = ((element.first_row, element.first_column), element.semantic);
        if own != (Some(place.location.into()), place.first_column())
            && !self.layout.facts.check(Question::FollowsMeshShader, 0)
        {
            program.warn(&format!(
                "the previous stage packs {semantic:?} elsewhere, which Direct3D refuses; \
                 it is linked by its semantic"
            ));
        }
        let is_interpolated = self.layout.entry.stage == Stage::Pixel && !place.is_per_primitive;
        for location in (0..element.rows()).map(|row| u32::from(place.location) + row) {
            let (taken, mode) = self.linked.entry(location).or_insert((0, element.interpolation));
            ensure!(*taken & place.components == 0, "two inputs are linked to one output");
            *taken |= place.components;
            // Vulkan interpolates a location as a whole.
            if is_interpolated && *mode != element.interpolation {
                return Err(Error::Binding(format!(
                    "{semantic:?} shares its row in the previous stage with an input that is \
                     interpolated differently; declare the same interpolation modes in both stages"
                ))
                .into());
            }
        }
        Ok(())
    }
}

fn decorate_interpolation(program: &mut Program, variable: IoVariable, mode: Interpolation) {
    if variable.vertices.is_some() {
        program.capability(Capability::FragmentBarycentricKHR);
        program.decorate(variable.pointer, Decoration::PerVertexKHR);
    } else if mode == Interpolation::Flat || variable.component != Type::F32 {
        program.decorate(variable.pointer, Decoration::Flat);
    } else {
        if matches!(mode, Interpolation::Linear(_)) {
            program.decorate(variable.pointer, Decoration::NoPerspective);
        }
        decorate_sampling(program, variable, mode.sampling());
    }
}

fn decorate_sampling(program: &mut Program, variable: IoVariable, sampling: Sampling) {
    match sampling {
        Sampling::Center => {}
        Sampling::Centroid => program.decorate(variable.pointer, Decoration::Centroid),
        Sampling::Sample => {
            program.capability(Capability::SampleRateShading);
            program.decorate(variable.pointer, Decoration::Sample);
        }
    }
}

fn decorate_per_primitive(program: &mut Program, variable: IoVariable) {
    program.capability(Capability::MeshShadingEXT);
    program.require(Feature::MeshShader);
    program.decorate(variable.pointer, Decoration::PerPrimitiveEXT);
}

pub(super) fn decorate_stream(
    program: &mut Program,
    layout: &Layout,
    variable: IoVariable,
    stream: u32,
) {
    if layout.has_streams() && variable.class == StorageClass::Output {
        program.capability(Capability::GeometryStreams);
        program.decorate_with(variable.pointer, Decoration::Stream, stream);
    }
}
