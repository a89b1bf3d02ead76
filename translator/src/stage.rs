//! Shader stages.

/// The pipeline stage of an entry point, by its Direct3D name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names are Direct3D's")]
pub enum Stage {
    Pixel,
    Vertex,
    Geometry,
    Hull,
    Domain,
    Compute,
    RayGeneration = 7,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
    Mesh,
    Amplification,
    Node,
}

impl Stage {
    /// Whether it belongs to a ray-tracing pipeline.
    pub fn is_ray_tracing(self) -> bool {
        (Self::RayGeneration as u32..=Self::Callable as u32).contains(&(self as u32))
    }

    /// Decodes DXIL's `ShaderKind`. Kind 6 is a library, which is not a stage.
    pub(crate) fn from_kind(kind: u32) -> Option<Self> {
        use Stage::*;
        let graphics = [Pixel, Vertex, Geometry, Hull, Domain, Mesh, Amplification];
        let rays = [RayGeneration, Intersection, AnyHit, ClosestHit, Miss, Callable];
        graphics.into_iter().chain(rays).chain([Compute, Node]).find(|&stage| stage as u32 == kind)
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
