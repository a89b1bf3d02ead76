//! Shader stages.

/// The pipeline stage of an entry point, by its Direct3D name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Vulkan's fragment stage.
    Pixel,
    /// The vertex stage.
    Vertex,
    /// The geometry stage.
    Geometry,
    /// Vulkan's tessellation control stage.
    Hull,
    /// Vulkan's tessellation evaluation stage.
    Domain,
    /// The compute stage.
    Compute,
    /// Starts rays.
    RayGeneration = 7,
    /// Tests a ray against a procedural primitive.
    Intersection,
    /// Accepts or ignores a possible hit.
    AnyHit,
    /// Shades the nearest hit.
    ClosestHit,
    /// Shades a ray that hit nothing.
    Miss,
    /// Is called by another ray-tracing shader.
    Callable,
    /// The mesh stage.
    Mesh,
    /// Vulkan's task stage.
    Amplification,
    /// A node of a work graph, which becomes a compute shader.
    Node,
}

impl Stage {
    /// Whether it belongs to a ray-tracing pipeline.
    pub fn is_ray_tracing(self) -> bool {
        use Stage::*;
        matches!(self, RayGeneration | Intersection | AnyHit | ClosestHit | Miss | Callable)
    }

    /// Decodes DXIL's `ShaderKind`. Kind 6 is a library, which is not a stage.
    pub(crate) fn from_kind(kind: u32) -> Option<Self> {
        Self::all().find(|&stage| stage as u32 == kind)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        use Stage::*;
        let graphics = [Pixel, Vertex, Geometry, Hull, Domain, Mesh, Amplification];
        let rays = [RayGeneration, Intersection, AnyHit, ClosestHit, Miss, Callable];
        graphics.into_iter().chain(rays).chain([Compute, Node])
    }
}

impl std::fmt::Display for Stage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Stage::Pixel => "pixel",
            Stage::Vertex => "vertex",
            Stage::Geometry => "geometry",
            Stage::Hull => "hull",
            Stage::Domain => "domain",
            Stage::Compute => "compute",
            Stage::RayGeneration => "ray generation",
            Stage::Intersection => "intersection",
            Stage::AnyHit => "any-hit",
            Stage::ClosestHit => "closest-hit",
            Stage::Miss => "miss",
            Stage::Callable => "callable",
            Stage::Mesh => "mesh",
            Stage::Amplification => "amplification",
            Stage::Node => "node",
        })
    }
}
