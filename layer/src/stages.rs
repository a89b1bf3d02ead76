//! The stages of Vulkan and of Direct3D, and the order in which they run.

use ash::vk::ShaderStageFlags as Flags;
use ferry_translator::Stage as Kind;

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

/// Whether a stage is, or for `ALL` may be, one of a ray-tracing pipeline.
pub fn may_trace_rays(stage: Flags) -> bool {
    STAGES.iter().any(|row| row.1.is_ray_tracing() && stage.contains(row.0))
}

/// The place of a graphics stage in the order of execution.
pub fn rank(stage: Flags) -> Option<usize> {
    STAGES[..GRAPHICS_STAGES].iter().position(|row| row.0 == stage)
}

/// Whether none of the `others` runs between `stage` and the rasterizer.
pub fn feeds_rasterizer(stage: Flags, others: Flags) -> bool {
    let later = &STAGES[rank(stage).map_or(GRAPHICS_STAGES, |rank| rank + 1)..GRAPHICS_STAGES];
    !later.iter().any(|row| row.0 != Flags::FRAGMENT && others.contains(row.0))
}
