//! Stages, and what they learn from the pipeline around them.

use std::sync::Arc;

use ash::vk::ShaderStageFlags as Flags;
use ferry_translator::{PipelineState, Stage as Kind, Stages, Summary};

use super::{Libraries, Stage};
use crate::bindings::Definition;

/// Each stage in Vulkan and in Direct3D. The graphics stages come first, in the order they run.
pub const STAGES: [(Flags, Kind); 15] = [
    (Flags::VERTEX, Kind::Vertex),
    (Flags::TESSELLATION_CONTROL, Kind::Hull),
    (Flags::TESSELLATION_EVALUATION, Kind::Domain),
    (Flags::GEOMETRY, Kind::Geometry),
    (Flags::TASK_EXT, Kind::Amplification),
    (Flags::MESH_EXT, Kind::Mesh),
    (Flags::FRAGMENT, Kind::Pixel),
    (Flags::COMPUTE, Kind::Compute),
    (Flags::RAYGEN_KHR, Kind::RayGeneration),
    (Flags::INTERSECTION_KHR, Kind::Intersection),
    (Flags::ANY_HIT_KHR, Kind::AnyHit),
    (Flags::CLOSEST_HIT_KHR, Kind::ClosestHit),
    (Flags::MISS_KHR, Kind::Miss),
    (Flags::CALLABLE_KHR, Kind::Callable),
    (Flags::COMPUTE, Kind::Node),
];
const GRAPHICS_STAGES: usize = 7;

/// The state around a shader, as far as it is known.
#[derive(Clone)]
pub struct Surroundings {
    pub feeds_rasterizer: bool,
    pub draws_points: bool,
    pub dual_source_blending: Option<bool>,
    pub sample_count: Option<u32>,
    pub rasterized_stream: u32,
    pub previous_stage: Option<Summary>,
    /// The root signature of the pipeline's layout.
    pub layout: Option<Arc<Definition>>,
    /// The pipeline's libraries.
    pub libraries: Libraries,
}

impl Default for Surroundings {
    /// Those of a pipeline that draws filled triangles, or does not draw at all.
    fn default() -> Self {
        Self {
            feeds_rasterizer: true,
            draws_points: false,
            dual_source_blending: Some(false),
            sample_count: None,
            rasterized_stream: 0,
            previous_stage: None,
            layout: None,
            libraries: Libraries::default(),
        }
    }
}

impl From<Surroundings> for PipelineState {
    fn from(known: Surroundings) -> Self {
        let mut state = Self::default();
        state.feeds_rasterizer = known.feeds_rasterizer;
        state.draws_points = known.draws_points;
        state.dual_source_blending = known.dual_source_blending.unwrap_or(false);
        state.sample_count = known.sample_count;
        state.rasterized_stream = known.rasterized_stream;
        state.previous_stage = known.previous_stage;
        state
    }
}

pub fn stages_of(flags: Flags) -> Stages {
    STAGES.iter().filter(|row| flags.contains(row.0)).map(|row| row.1).collect()
}

/// Whether a stage is, or for `ALL` may be, one of a ray-tracing pipeline.
pub fn may_trace_rays(stage: Flags) -> bool {
    STAGES.iter().any(|row| row.1.is_ray_tracing() && stage.contains(row.0))
}

fn rank(stage: Flags) -> Option<usize> {
    STAGES[..GRAPHICS_STAGES].iter().position(|row| row.0 == stage)
}

/// Whether none of the `others` runs between `stage` and the rasterizer.
pub fn feeds_rasterizer(stage: Flags, others: Flags) -> bool {
    let later = &STAGES[rank(stage).map_or(GRAPHICS_STAGES, |rank| rank + 1)..GRAPHICS_STAGES];
    !later.iter().any(|row| row.0 != Flags::FRAGMENT && others.contains(row.0))
}

/// The summary of the stage that runs just before `stage`, if that one is DXIL.
pub fn previous_stage<'a>(stage: Flags, all: impl Iterator<Item = &'a Stage>) -> Option<Summary> {
    let own = rank(stage)?;
    let earlier = all.filter(|other| rank(other.flag).is_some_and(|rank| rank < own));
    let previous = earlier.max_by_key(|other| rank(other.flag))?;
    Some(previous.dxil.as_ref()?.blob.summary().clone())
}
