//! What an entry point declares.

use super::{Element, Node, NodeLaunch, Signature, SystemValue, numbered};
use crate::Stage;
use crate::error::{Result, ensure, invalid};

const MAX_CONTROL_POINTS: u32 = 32;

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
    /// The shader promises that no two of its UAVs are views of the same memory.
    pub distinct_uavs: bool,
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
            distinct_uavs: false,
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

    /// Or 0 if none has one.
    pub fn first_stream_with_position(&self) -> u32 {
        let positions = self.outputs.iter().filter(|it| it.system_value == SystemValue::Position);
        positions.map(|output| output.stream).min().unwrap_or(0)
    }

    /// The threads of such a node's workgroup are each a group of their own.
    pub fn is_thread_launch(&self) -> bool {
        self.node.as_ref().is_some_and(|node| node.launch == NodeLaunch::Thread)
    }
}

/// DXIL and DXBC give the state of a stage by the same numbers.
impl EntryPoint<'_> {
    /// For a hull or a domain shader.
    pub fn set_patch(&mut self, domain: u32, input_points: u32) -> Result<()> {
        self.input_vertices = Some(control_points(input_points)?);
        self.domain = Some(Domain::decode(domain)?);
        Ok(())
    }

    pub fn set_hull(
        &mut self,
        output_points: u32,
        partitioning: u32,
        output: u32,
        max_factor: f32,
    ) -> Result<()> {
        self.hull = Some(Hull {
            passes_through: false,
            output_control_points: control_points(output_points)?,
            partitioning: Partitioning::decode(partitioning)?,
            output: match output {
                1 => Primitive::Point,
                2 => Primitive::Line,
                3 | 4 => Primitive::Triangle,
                _ => return Err(invalid!("{output} is not a tessellator output primitive")),
            },
            clockwise: output == 3,
            max_factor,
        });
        Ok(())
    }

    pub fn set_geometry(
        &mut self,
        input: u32,
        topology: u32,
        max_vertices: u32,
        instances: u32,
    ) -> Result<()> {
        let (input, vertices) = match input {
            1 => (Primitive::Point, 1),
            2 => (Primitive::Line, 2),
            3 => (Primitive::Triangle, 3),
            6 => (Primitive::LineWithAdjacency, 4),
            7 => (Primitive::TriangleWithAdjacency, 6),
            patch @ 8..=39 => (Primitive::Patch(patch - 7), patch - 7),
            other => return Err(invalid!("{other} is not an input primitive")),
        };
        let output = match topology {
            0 | 1 => Primitive::Point,
            2 | 3 => Primitive::Line,
            4 | 5 => Primitive::Triangle,
            other => return Err(invalid!("{other} is not a primitive topology")),
        };
        ensure!(
            max_vertices <= 1024 && instances <= 32,
            "a geometry shader emits more than Direct3D allows"
        );
        let (max_vertices, instances) = (max_vertices.max(1), instances.max(1));
        self.input_vertices = Some(vertices);
        self.geometry = Some(Geometry { input, output, max_vertices, instances });
        Ok(())
    }
}

/// Direct3D allows none at all; Vulkan wants one.
fn control_points(count: u32) -> Result<u32> {
    ensure!(count <= MAX_CONTROL_POINTS, "a patch has {count} control points");
    Ok(count.max(1))
}

pub(crate) fn thread_group(threads: [u32; 3]) -> Result<[u32; 3]> {
    let count = threads.into_iter().fold(1, u32::saturating_mul);
    ensure!((1..=1024).contains(&count), "numthreads{threads:?} is not 1 to 1024 threads");
    Ok(threads)
}
