//! What a host says about the interfaces of a stage, which it translates apart from its neighbours.

use crate::Slot;

/// What a host says of a graphics stage.
#[derive(Clone, Copy, Default)]
pub struct Graphics<'a> {
    /// Without one, every element lies at its packed row.
    pub remapper: Option<&'a dyn IoRemapper>,
    /// The first location of the patch constants: for a domain shader, that of its hull shader.
    pub patch_location: Option<u32>,
    /// The specialization constant that holds the rasterizer's sample count.
    pub sample_count_id: Option<u32>,
    /// Without it, `SV_ViewID` is 0.
    pub views: Option<ViewInstancing>,
}

/// A signature element that the host is asked about. An array is asked about once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IoElement<'a> {
    /// The semantic's name without its index.
    pub semantic: &'a str,
    /// The semantic index of its first row.
    pub index: u32,
    /// Where Direct3D packs it.
    pub first_row: u32,
    /// More than 1 for an array or a matrix.
    pub rows: u32,
}

/// Where the first row of an element is in Vulkan. The others follow it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IoLocation {
    /// `Location`
    pub location: u32,
    /// `Component`
    pub component: u32,
    /// It is a patch constant, or comes from a mesh shader's primitive. Only a pixel shader's input
    /// can have this changed.
    pub is_per_primitive: bool,
}

/// Where transform feedback puts an output, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capture {
    /// `XfbBuffer`
    pub buffer: u32,
    /// `Offset`
    pub offset: u32,
    /// `XfbStride`
    pub stride: u32,
}

/// The host's say in a stage's interfaces. Each question comes with Ferry's own answer, which the
/// host may change. It fails the translation by giving false.
pub trait IoRemapper {
    /// The location of a vertex attribute.
    fn vertex_input(&self, _element: IoElement, _location: &mut u32) -> bool {
        true
    }

    /// The place of an input that is no system value. An attribute is asked about here too.
    fn input(&self, _element: IoElement, _place: &mut IoLocation) -> bool {
        true
    }

    /// The same for an output.
    fn output(&self, _element: IoElement, _place: &mut IoLocation) -> bool {
        true
    }

    /// Whether transform feedback takes an output of a vertex, domain or geometry shader.
    fn stream_output(&self, _element: IoElement, _capture: &mut Option<Capture>) -> bool {
        true
    }
}

/// Changes nothing.
impl IoRemapper for () {}

/// How a pipeline with view instancing tells its shaders of the views.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ViewInstancing {
    /// This stage feeds the rasterizer, and so sends each view to its layer and viewport.
    pub is_last_stage: bool,
    /// The specialization constant with two bits for each `ViewIndex` of multiview: its `SV_ViewID`.
    /// Without it, the host draws once for each view.
    pub view_ids: Option<u32>,
    /// The specialization constant with a byte for each `SV_ViewID`: its first viewport.
    pub viewports: Option<u32>,
    /// Without multiview: a uniform buffer whose first word has `SV_ViewID` in its low half, and
    /// the first layer in its high half.
    pub offsets: Option<Slot>,
    /// A uniform buffer whose first word has a bit for each `SV_ViewID` that is drawn.
    pub mask: Option<Slot>,
}

/// What the host must know of a stage to build the pipeline around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StageSummary {
    /// The control points or vertices that one invocation can read, or 0.
    pub input_vertices: u32,
    /// The first location of the patch constants, or of a mesh shader's outputs for each primitive.
    pub patch_location: Option<u32>,
    /// Its views can be drawn with multiview.
    pub uses_multiview: bool,
}
