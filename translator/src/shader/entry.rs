//! What an entry point declares.

use super::{Element, Node, NodeLaunch, Signature, numbered};
use crate::Stage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DenormMode {
    Preserve,
    FlushToZero,
}

numbered! {
    pub(crate) Domain {
        Isoline = 1,
        Triangle = 2,
        Quad = 3,
    }
}

numbered! {
    pub(crate) Partitioning {
        Integer = 1,
        PowerOfTwo = 2,
        FractionalOdd = 3,
        FractionalEven = 4,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Primitive {
    Point,
    Line,
    Triangle,
    LineWithAdjacency,
    TriangleWithAdjacency,
    /// A geometry shader can read a patch of this many control points.
    Patch(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull {
    /// It has no code for control points, and writes each as it came.
    pub passes_through: bool,
    pub output_control_points: u32,
    pub partitioning: Partitioning,
    pub output: Primitive,
    pub clockwise: bool,
    pub max_factor: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry {
    pub input: Primitive,
    pub output: Primitive,
    pub max_vertices: u32,
    pub instances: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mesh {
    pub output: Primitive,
    pub max_vertices: u32,
    pub max_primitives: u32,
}

/// `WaveSize(min, max, preferred)`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WaveSize {
    /// The smallest size that the shader allows.
    pub min: u32,
    /// The largest.
    pub max: u32,
    /// The one to use where the device has it.
    pub preferred: Option<u32>,
}

#[derive(Debug)]
pub(crate) struct EntryPoint<'a> {
    pub name: &'a str,
    pub stage: Stage,
    /// The shader model: `(6, 6)` for 6.6.
    pub model: (u32, u32),
    pub inputs: Vec<Element<'a>>,
    pub outputs: Vec<Element<'a>>,
    /// Or a mesh shader's outputs for each primitive.
    pub patch_constants: Vec<Element<'a>>,
    /// How many vertices or control points the inputs are an array of.
    pub input_vertices: Option<u32>,
    pub threads: Option<[u32; 3]>,
    pub wave_size: Option<WaveSize>,
    pub domain: Option<Domain>,
    pub hull: Option<Hull>,
    pub geometry: Option<Geometry>,
    pub mesh: Option<Mesh>,
    pub node: Option<Node>,
    pub early_depth_stencil: bool,
    pub all_precise: bool,
    pub float32_denorms: Option<DenormMode>,
    pub waves_include_helpers: bool,
}

impl<'a> EntryPoint<'a> {
    /// One that declares nothing yet.
    pub fn new(name: &'a str, stage: Stage, model: (u32, u32)) -> Self {
        Self {
            name,
            stage,
            model,
            inputs: Vec::new(),
            outputs: Vec::new(),
            patch_constants: Vec::new(),
            input_vertices: None,
            threads: None,
            wave_size: None,
            domain: None,
            hull: None,
            geometry: None,
            mesh: None,
            node: None,
            early_depth_stencil: false,
            all_precise: false,
            float32_denorms: None,
            waves_include_helpers: false,
        }
    }

    pub fn elements(&self, signature: Signature) -> &[Element<'a>] {
        match signature {
            Signature::Input => &self.inputs,
            Signature::Output => &self.outputs,
            Signature::PatchConstant => &self.patch_constants,
        }
    }

    /// The threads of such a node's workgroup are each a group of their own.
    pub fn is_thread_launch(&self) -> bool {
        self.node.as_ref().is_some_and(|node| node.launch == NodeLaunch::Thread)
    }
}
