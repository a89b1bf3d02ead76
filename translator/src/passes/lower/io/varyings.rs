//! Values that pass from one stage to the next at a location.

use rustc_hash::FxHashMap;

use super::declare::Interface;
use super::layout::Layout;
use super::variable::{Form, IoVariable};
use crate::analysis::Usage;
use crate::error::Result;
use crate::facts::Question;
use crate::ir::{Arg, Capability, Decoration, DxOp, Family, Program, StorageClass, Type};
use crate::shader::linkage::Place;
use crate::shader::{Element, Interpolation, Sampling, Signature};
use crate::{Error, Feature, Stage};

/// What is known of the locations that inputs are linked to.
#[derive(Default)]
pub(super) struct Links {
    /// By location, the components that are taken, and their interpolation.
    taken: FxHashMap<u32, (u8, Interpolation)>,
    /// Those that a pixel shader reads at a vertex. All that lies there must be declared so.
    per_vertex: Vec<u8>,
}

impl Links {
    pub fn new(program: &Program, usage: &Usage, layout: &mut Layout) -> Result<Self> {
        let mut links = Self::default();
        if !usage.has(DxOp::AttributeAtVertex) {
            return Ok(links);
        }
        let inputs = &layout.entry.inputs;
        let mut is_read = vec![false; inputs.len()];
        for call in program.calls(Family::Io).filter(|it| it.op == DxOp::AttributeAtVertex) {
            is_read[program.immediate(call[Arg::Element])? as usize] = true;
        }
        for (input, is_read) in inputs.iter().zip(is_read) {
            if is_read && layout.built_in(Signature::Input, input).is_none() {
                let places = (0..input.rows()).map(|row| layout.linked_place(input, row));
                links.per_vertex.extend(places.map(|place| place.location));
            }
        }
        Ok(links)
    }

    /// An array cannot be declared for each vertex in only some of its rows, or at a `Component`.
    #[inline]
    pub fn splits(&self, layout: &mut Layout, input: &Element) -> bool {
        if self.per_vertex.is_empty() || layout.built_in(Signature::Input, input).is_some() {
            return false;
        }
        let places = (0..input.rows()).map(|row| layout.linked_place(input, row));
        let count = places.filter(|place| self.per_vertex.contains(&place.location)).count();
        count > 0
            && (count < input.rows() as usize || layout.linked_place(input, 0).first_column() > 0)
    }
}

impl Interface<'_, '_> {
    /// An output or a patch constant.
    pub fn varying(
        &mut self,
        program: &mut Program,
        signature: Signature,
        element: &Element,
        variable: IoVariable,
    ) -> IoVariable {
        let (location, component) = match self.layout.remapped.place(signature, element, 0) {
            Some(place) => (place.location, place.component),
            None => (self.layout.varying(signature, element), element.first_column),
        };
        let variable = self.place(program, variable, location, component);
        match (signature, self.layout.entry.stage) {
            (Signature::PatchConstant, Stage::Mesh) => {
                decorate_per_primitive(program, variable);
                decorate_interpolation(program, variable, Interpolation::Flat);
            }
            (Signature::PatchConstant, _) => program.decorate(variable.pointer, Decoration::Patch),
            (_, Stage::Hull) => {}
            _ => {
                decorate_stream(program, &self.layout, variable, element.stream);
                self.decorate_output(program, variable, element.interpolation);
            }
        }
        variable
    }

    /// Without `graphicsPipelineLibraryIndependentInterpolationDecoration`, an output in one library
    /// matches an input in another only if both are interpolated alike.
    fn decorate_output(&mut self, program: &mut Program, output: IoVariable, mode: Interpolation) {
        // Without the feature, no pixel shader has such an input. A host takes the capability, in
        // any stage, to mean that pixels are shaded for each sample.
        let (feature, is_hosted) =
            (Feature::SampleRateShading as u32, self.layout.remapped.is_hosted);
        if mode.sampling() != Sampling::Sample
            || !is_hosted && self.layout.facts.check(Question::Grants, feature)
        {
            decorate_interpolation(program, output, mode);
        }
    }

    /// Vulkan forbids reading what the stage before does not write. That reads as zero.
    pub fn input_varying(
        &mut self,
        program: &mut Program,
        element: &Element,
        mut variable: IoVariable,
    ) -> Result<IoVariable> {
        let place = self.layout.linked_place(element, 0);
        variable.form = Form::Grid { rows: element.rows(), columns: place.columns() };
        if let Some(lack) = self.unwritten(element) {
            let outcome = if place.components == 0 { "zero" } else { "what is in its register" };
            program.warn(&format!("{lack}; the input reads {outcome}"));
        }
        if place.components == 0 {
            return Ok(variable);
        }
        self.claim_input(program, element, place)?;
        let is_per_vertex =
            !place.is_per_primitive && self.links.per_vertex.contains(&place.location);
        variable.vertices = variable.vertices.or(is_per_vertex.then_some(3));
        let variable = self.place(program, variable, place.location.into(), place.first_column());
        if place.is_per_primitive {
            decorate_per_primitive(program, variable);
            decorate_interpolation(program, variable, Interpolation::Flat);
        } else if is_per_vertex {
            program.capability(Capability::FragmentBarycentricKHR);
            program.decorate(variable.pointer, Decoration::PerVertexKHR);
        } else if self.layout.entry.stage == Stage::Pixel {
            decorate_interpolation(program, variable, element.interpolation);
        }
        Ok(variable)
    }

    /// Says so, if an input's semantic is one that the stage before does not have.
    fn unwritten(&mut self, input: &Element) -> Option<String> {
        let is_varying = self.layout.built_in(Signature::Input, input).is_none();
        (is_varying && self.layout.facts.previous_lacks(input.semantic_of(0))).then(|| {
            let name = format!("{}{}", input.semantic, input.indices[0]);
            format!("the previous stage does not write {name:?}, which Direct3D 12 refuses")
        })
    }

    fn claim_input(
        &mut self,
        program: &mut Program,
        element: &Element,
        place: Place,
    ) -> Result<()> {
        let (own, semantic) = ((element.first_row, element.first_column), element.semantic);
        if own != (Some(place.location.into()), place.first_column())
            && !self.layout.remapped.is_hosted
            && !self.layout.facts.check(Question::FollowsMeshShader, 0)
        {
            program.warn(&format!(
                "the previous stage packs {semantic:?} elsewhere, which Direct3D refuses; \
                 it is linked by its semantic"
            ));
        }
        let is_interpolated = self.layout.entry.stage == Stage::Pixel && !place.is_per_primitive;
        for location in (0..element.rows()).map(|row| u32::from(place.location) + row) {
            let (taken, mode) =
                self.links.taken.entry(location).or_insert((0, element.interpolation));
            if *taken & place.components != 0 {
                let inputs = &self.layout.entry.inputs;
                let lack = inputs.iter().find_map(|it| self.unwritten(it));
                let cause = lack.map(|it| format!(", since {it}")).unwrap_or_default();
                let text = format!("two inputs are linked to one output{cause}");
                return Err(Error::Binding(text).into());
            }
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
    if mode == Interpolation::Flat || variable.component != Type::F32 {
        program.decorate(variable.pointer, Decoration::Flat);
    } else {
        if matches!(mode, Interpolation::Linear(_)) {
            program.decorate(variable.pointer, Decoration::NoPerspective);
        }
        decorate_sampling(program, variable, mode.sampling());
    }
}

pub(super) fn decorate_sampling(program: &mut Program, variable: IoVariable, sampling: Sampling) {
    match sampling {
        Sampling::Center => {}
        Sampling::Centroid => program.decorate(variable.pointer, Decoration::Centroid),
        Sampling::Sample => {
            program.capability(Capability::SampleRateShading);
            program.decorate(variable.pointer, Decoration::Sample);
        }
    }
}

pub(super) fn decorate_per_primitive(program: &mut Program, variable: IoVariable) {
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
