//! The location of each signature element. Translation and reflection both ask here.
//!
//! A varying's Location and Component are its packed row and column, so two stages agree without
//! seeing each other. Only after a mesh shader, which Direct3D links by semantic, can an input lie
//! elsewhere.

use super::remap::Remapped;
use crate::device_limit::Limit;
use crate::facts::{Facts, Question};
use crate::host::IoLocation;
use crate::ir::{BuiltIn, StorageClass};
use crate::shader::linkage::{Place, SIGNATURE_ROWS};
use crate::shader::{Element, EntryPoint, Signature, SystemValue};
use crate::{Options, Stage};

pub(super) const NO_SWIZZLE: [u8; 4] = [0, 1, 2, 3];

pub(crate) struct Layout<'a, 't> {
    pub entry: &'a EntryPoint<'a>,
    pub options: &'a Options,
    pub facts: &'a mut Facts<'t>,
    pub remapped: &'a Remapped,
}

impl Layout<'_, '_> {
    /// For reflection: the location of each row of an element, and its first component.
    pub fn locations(&mut self, signature: Signature, element: &Element) -> (Vec<u32>, u32) {
        let rows = 0..element.rows();
        let (first, component) = match (signature, self.entry.stage) {
            _ if self.built_in(signature, element).is_some() => return Default::default(),
            (Signature::Input, Stage::Vertex) => {
                return (rows.map_while(|row| self.attribute(element, row)).collect(), 0);
            }
            (Signature::Input, _) => {
                let places: Vec<_> = rows.map(|row| self.linked_place(element, row)).collect();
                let written = places.iter().take_while(|place| place.components != 0);
                let locations = written.map(|place| place.location.into()).collect();
                return (locations, places[0].first_column());
            }
            (Signature::Output, _) if !self.is_consumed(element) => return Default::default(),
            (Signature::PatchConstant, _) if !matches!(self.patch_packing(), Ok(None)) => {
                return Default::default();
            }
            (Signature::Output, Stage::Pixel) => (self.attachment(element), 0),
            _ if element.first_row.is_none() => return Default::default(),
            _ => (self.varying(signature, element), element.first_column),
        };
        (rows.map(|row| first + row).collect(), component)
    }

    pub(super) fn built_in(&self, signature: Signature, element: &Element) -> Option<BuiltIn> {
        super::super::locations::built_in(element, (signature, self.entry.stage), self.options)
    }

    pub(super) fn feeds_rasterizer(&mut self) -> bool {
        match self.entry.stage {
            Stage::Vertex | Stage::Domain => self.facts.check(Question::FeedsRasterizer, 0),
            stage => stage == Stage::Geometry,
        }
    }

    pub(super) fn has_streams(&self) -> bool {
        self.entry.geometry.is_some() && self.entry.outputs.iter().any(|output| output.stream != 0)
    }

    pub(super) fn is_rasterized(&mut self, stream: u32) -> bool {
        if !self.has_streams() {
            return true;
        } else if !self.remapped.is_hosted {
            return stream == self.facts.ask(Question::RasterizedStream, 0);
        }
        // A host does not say, but only a stream that has a position can be.
        stream == self.entry.first_stream_with_position()
    }

    /// False for a stream that is not rasterized, and for a target past dual-source blending's two.
    pub(super) fn is_consumed(&mut self, output: &Element) -> bool {
        match (self.entry.stage, output.system_value) {
            (Stage::Pixel, SystemValue::Target) if output.indices[0] > 1 => {
                !self.facts.check(Question::BlendsDualSource, 0)
            }
            _ => self.is_rasterized(output.stream),
        }
    }

    /// The location of one row of a vertex attribute, or `None` if the options' map lacks it.
    pub(super) fn attribute(&self, element: &Element, row: u32) -> Option<u32> {
        if let Some(place) = self.remapped.place(Signature::Input, element, row) {
            return Some(place.location);
        }
        let map = &self.options.vertex_inputs;
        if !map.is_empty() {
            let mapped = map.iter().find(|it| element.row_of(&it.semantic, it.index) == Some(row));
            return mapped.map(|input| input.location);
        }
        let earlier = self.entry.inputs.iter().take_while(|other| !std::ptr::eq(*other, element));
        let attributes = earlier.filter(|other| self.built_in(Signature::Input, other).is_none());
        Some(attributes.map(Element::rows).sum::<u32>() + row)
    }

    /// Where the previous stage writes a row of an input.
    pub(super) fn linked_place(&mut self, element: &Element, row: u32) -> Place {
        if let Some(IoLocation { location, component, is_per_primitive }) =
            self.remapped.place(Signature::Input, element, row)
        {
            let components = ((1 << element.columns) - 1) << component;
            return Place { location: location as u8, components, is_per_primitive };
        }
        let location = (element.first_row.unwrap_or(0) + row) as u8;
        let components = ((1 << element.columns) - 1) << element.first_column;
        let own = Place { location, components, is_per_primitive: false };
        self.facts.previous_place(element.semantic_of(row), own)
    }

    /// Whether each row of an element has a variable of its own.
    ///
    /// Direct3D links rows, so one stage's array can be another's separate values. Vulkan links
    /// only variables of one type. So arrays stay only for a neighbour that Ferry did not translate,
    /// and only where Vulkan allows them a `Component`.
    #[inline]
    pub(super) fn is_split(&mut self, signature: Signature, element: &Element) -> bool {
        use Signature::{Input, Output, PatchConstant};
        if element.rows() == 1 || self.built_in(signature, element).is_some() {
            return false;
        }
        let (stage, mut later_rows) = (self.entry.stage, 1..element.rows());
        let neighbour = match (signature, stage) {
            // An attribute map can put the rows anywhere.
            (Input, Stage::Vertex) => {
                let first = self.attribute(element, 0);
                return later_rows.any(|row| {
                    self.attribute(element, row) != first.and_then(|it| it.checked_add(row))
                });
            }
            (Output, _) if stage == Stage::Pixel || !self.is_consumed(element) => return false,
            (Input, _) | (PatchConstant, Stage::Domain) => Question::FollowsSpirv,
            _ => Question::PrecedesSpirv,
        };
        if !(self.options.varying_arrays || self.facts.check(neighbour, 0)) {
            return true;
        }
        let is_per_vertex = matches!(
            (signature, stage),
            (Input, Stage::Domain) | (Output, Stage::Hull) | (_, Stage::Mesh)
        );
        is_per_vertex && element.first_column > 0
            || signature == Input
                && later_rows.any(|row| {
                    !self.linked_place(element, row).follows(self.linked_place(element, row - 1))
                })
    }

    /// The first location of an output or a patch constant.
    pub(super) fn varying(&mut self, signature: Signature, element: &Element) -> u32 {
        let follows_vertices =
            signature == Signature::PatchConstant && self.options.patch_locations.is_empty();
        let before = if follows_vertices { self.vertex_rows() } else { 0 };
        before + element.first_row.unwrap_or(0)
    }

    /// Patch constants and primitives follow these. A domain shader may declare fewer rows than its
    /// hull shader.
    pub fn vertex_rows(&mut self) -> u32 {
        if let Some(given) = self.remapped.patch_location {
            return given;
        }
        match self.entry.stage {
            Stage::Domain => {
                self.facts.ask(Question::PreviousRowsAtLeast, Element::span(&self.entry.inputs))
            }
            _ => Element::span(&self.entry.outputs),
        }
    }

    /// The limit on a stage's inputs or outputs, and what one location counts against it.
    pub(super) fn limit(&self, class: StorageClass) -> (Limit, u32) {
        let [inputs, outputs] = match self.entry.stage {
            Stage::Vertex => [(Limit::VertexAttributes, 1), (Limit::VertexOutputs, 4)],
            Stage::Hull => [(Limit::HullInputs, 4), (Limit::HullOutputs, 4)],
            Stage::Domain => [(Limit::DomainInputs, 4), (Limit::DomainOutputs, 4)],
            Stage::Geometry => [(Limit::GeometryInputs, 4), (Limit::GeometryOutputs, 4)],
            Stage::Pixel => [(Limit::PixelInputs, 4), (Limit::RenderTargets, 1)],
            _ => [(Limit::MeshOutputs, 4); 2],
        };
        if class == StorageClass::Input { inputs } else { outputs }
    }

    /// How many locations the device has under a limit on components. It is never more than
    /// Direct3D's rows, so that what is packed for a target without limits runs on real devices.
    pub(super) fn locations_under(&mut self, limit: Limit) -> u32 {
        self.facts.at_most(limit, 4 * SIGNATURE_ROWS as u32) / 4
    }

    /// Dual-source blending takes target 1 as the second output of attachment 0.
    pub(super) fn is_second_source(&mut self, target: &Element) -> bool {
        target.indices.contains(&1) && self.facts.check(Question::BlendsDualSource, 0)
    }

    pub(super) fn attachment(&mut self, target: &Element) -> u32 {
        if self.is_second_source(target) { 0 } else { target.indices[0] }
    }

    /// Both sources of a blend take the swizzle of attachment 0.
    pub(super) fn swizzle(&mut self, target: &Element) -> [u8; 4] {
        let attachment = self.attachment(target) as usize;
        self.options.output_swizzles.get(attachment).copied().unwrap_or(NO_SWIZZLE)
    }
}
