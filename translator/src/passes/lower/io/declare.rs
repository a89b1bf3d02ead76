//! Which variable each signature element becomes.

use rustc_hash::FxHashMap;

use super::layout::{Layout, NO_SWIZZLE};
use super::patch_packing::PackedPatch;
use super::variable::{Cell, Form, IoVariable};
use super::varyings::{Links, decorate_per_primitive, decorate_sampling, decorate_stream};
use crate::analysis::Usage;
use crate::device_limit::Limit;
use crate::error::{Result, ensure, unsupported};
use crate::ir::{Arg, BuiltIn, Call, Decoration, Index, Program, StorageClass};
use crate::passes::lower::descriptors::component_type;
use crate::shader::{Element, Interpolation, Signature};
use crate::{Error, Stage};

pub(super) struct Interface<'a, 't> {
    pub layout: Layout<'a, 't>,
    /// By signature and element id.
    variables: [Vec<Option<IoVariable>>; 3],
    /// By signature, element id and row, for elements that are split.
    rows: FxHashMap<(usize, usize, u32), IoVariable>,
    pub links: Links,
    packed_patch: Option<PackedPatch>,
    /// One past the last location of the inputs, and of the outputs.
    ends: [u32; 2],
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
    pub fn new(program: &mut Program, usage: &Usage, mut layout: Layout<'a, 't>) -> Result<Self> {
        let entry = layout.entry;
        let variables = [&entry.inputs, &entry.outputs, &entry.patch_constants]
            .map(|elements| vec![None; elements.len()]);
        let links = Links::new(program, usage, &mut layout)?;
        let packed_patch = layout.patch_packing()?.map(PackedPatch::new);
        let (rows, ends) = Default::default();
        let mut interface = Self { layout, variables, rows, links, packed_patch, ends };
        let written: &[Signature] = match entry.stage {
            Stage::Hull | Stage::Mesh => &[Signature::Output, Signature::PatchConstant],
            _ => &[Signature::Output],
        };
        for &signature in written {
            for (id, element) in entry.elements(signature).iter().enumerate() {
                let named = Named { signature, id, element };
                for row in 0..if interface.is_split(named) { element.rows() } else { 1 } {
                    interface.locate(program, named, row.into(), 0)?;
                }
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

    /// Whether each row has a variable of its own, and so must be named by a constant.
    #[inline]
    pub fn is_split(&mut self, Named { signature, element, .. }: Named) -> bool {
        match signature {
            _ if element.rows() == 1 => false,
            Signature::PatchConstant if self.packed_patch.is_some() => false,
            Signature::Input if self.links.splits(&mut self.layout, element) => true,
            _ => self.layout.is_split(signature, element),
        }
    }

    /// The variable that holds a row of an element, and where in it a column is.
    #[inline]
    pub fn locate(
        &mut self,
        program: &mut Program,
        named @ Named { signature, id, element }: Named,
        row: Index,
        column: u32,
    ) -> Result<(IoVariable, Cell)> {
        if self.is_split(named) {
            debug_assert!(row.variable.is_none());
            let key = (signature as usize, id, row.constant);
            let variable = match self.rows.get(&key) {
                Some(&known) => known,
                None => self.declare(program, signature, &element.row(row.constant))?,
            };
            self.rows.insert(key, variable);
            return Ok((variable, Cell::at(0, column)));
        }
        let variable = match self.variables[signature as usize][id] {
            Some(known) => known,
            None => self.declare(program, signature, element)?,
        };
        self.variables[signature as usize][id] = Some(variable);
        Ok((variable, Cell { row, column, ..Cell::default() }))
    }

    /// Declares a variable at a location.
    pub fn place(
        &mut self,
        program: &mut Program,
        variable: IoVariable,
        location: u32,
        component: u32,
    ) -> IoVariable {
        let end = &mut self.ends[usize::from(variable.class == StorageClass::Output)];
        *end = location.saturating_add(variable.form.rows()).max(*end);
        variable.declare_at(program, location, component)
    }

    /// Writes packed patch constants out, and checks that all fits the device.
    pub fn finish(self, program: &mut Program) -> Result<()> {
        if let Some(packed) = &self.packed_patch {
            packed.store_at_returns(program, self.layout.entry)?;
        }
        for (class, end) in [StorageClass::Input, StorageClass::Output].into_iter().zip(self.ends) {
            let (limit, weight) = self.layout.limit(class);
            let what = if weight == 1 { "locations" } else { "components, at four a location" };
            self.layout.facts.need(limit, end.saturating_mul(weight), what)?;
        }
        let entry = self.layout.entry;
        let Some(hull) = entry.hull else { return Ok(()) };
        let components = |all: &[Element]| all.iter().map(|it| it.rows() * it.columns).sum::<u32>();
        let total = components(&entry.outputs) * hull.output_control_points
            + components(&entry.patch_constants);
        self.layout.facts.need(Limit::HullTotalOutputs, total, "components in a patch")
    }

    fn declare(
        &mut self,
        program: &mut Program,
        signature: Signature,
        element: &Element,
    ) -> Result<IoVariable> {
        use StorageClass::{Input, Output};
        let entry = self.layout.entry;
        let (class, vertices) = match (signature, entry.stage) {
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
        if let (Signature::PatchConstant, Some(packed)) = (signature, &mut self.packed_patch) {
            return Ok(packed.declare(program, entry, element, variable));
        }
        match (self.layout.built_in(signature, element), signature, entry.stage) {
            (Some(built_in), ..) => {
                self.system_value(program, signature, element, built_in, variable)
            }
            // View instancing added it, and only its built-in copy is read.
            (_, Signature::Output, Stage::Vertex | Stage::Domain)
                if element.first_row.is_none() =>
            {
                Ok(IoVariable { class: StorageClass::Private, ..variable }.declare(program))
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
        &mut self,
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
        let remapped = self.layout.remapped.place(Signature::Input, element, 0);
        Ok(self.place(program, variable, first, remapped.map_or(0, |it| it.component)))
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
        let attachment = self.layout.attachment(element);
        let variable = self.place(program, variable, attachment, 0);
        if is_second_source {
            program.decorate_with(variable.pointer, Decoration::Index, 1);
        }
        Ok(variable)
    }
}
