//! The limits of a device that [`Limits`](crate::Limits) holds by their names in Vulkan.

macro_rules! limits {
    ($($variant:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Limit {
            $($variant,)*
        }

        /// By [`Limit`]. A name is stored with a target, so it stays.
        pub(crate) const NAMES: &[&str] = &[$($name,)*];
    };
}

limits! {
    VertexAttributes = "maxVertexInputAttributes",
    VertexOutputs = "maxVertexOutputComponents",
    HullInputs = "maxTessellationControlPerVertexInputComponents",
    HullOutputs = "maxTessellationControlPerVertexOutputComponents",
    PatchOutputs = "maxTessellationControlPerPatchOutputComponents",
    HullTotalOutputs = "maxTessellationControlTotalOutputComponents",
    DomainInputs = "maxTessellationEvaluationInputComponents",
    DomainOutputs = "maxTessellationEvaluationOutputComponents",
    GeometryInputs = "maxGeometryInputComponents",
    GeometryOutputs = "maxGeometryOutputComponents",
    GeometryVertices = "maxGeometryOutputVertices",
    GeometryTotalOutputs = "maxGeometryTotalOutputComponents",
    GeometryInstances = "maxGeometryShaderInvocations",
    PixelInputs = "maxFragmentInputComponents",
    RenderTargets = "maxFragmentOutputAttachments",

    GatherOffsetBelow = "-minTexelGatherOffset",
    GatherOffsetAbove = "maxTexelGatherOffset",

    ComputeWidth = "maxComputeWorkGroupSize[0]",
    ComputeHeight = "maxComputeWorkGroupSize[1]",
    ComputeDepth = "maxComputeWorkGroupSize[2]",
    Subgroups = "maxComputeWorkgroupSubgroups",
    QuadsInAllStages = "subgroupQuadOperationsInAllStages",

    TaskThreads = "maxTaskWorkGroupInvocations",
    TaskWidth = "maxTaskWorkGroupSize[0]",
    TaskHeight = "maxTaskWorkGroupSize[1]",
    TaskDepth = "maxTaskWorkGroupSize[2]",
    TaskPayload = "maxTaskPayloadSize",
    TaskShared = "maxTaskSharedMemorySize",
    TaskPayloadAndShared = "maxTaskPayloadAndSharedMemorySize",

    MeshThreads = "maxMeshWorkGroupInvocations",
    MeshWidth = "maxMeshWorkGroupSize[0]",
    MeshHeight = "maxMeshWorkGroupSize[1]",
    MeshDepth = "maxMeshWorkGroupSize[2]",
    MeshShared = "maxMeshSharedMemorySize",
    MeshPayloadAndShared = "maxMeshPayloadAndSharedMemorySize",
    MeshOutputMemory = "maxMeshOutputMemorySize",
    MeshPayloadAndOutput = "maxMeshPayloadAndOutputMemorySize",
    MeshOutputs = "maxMeshOutputComponents",
    MeshVertices = "maxMeshOutputVertices",
    MeshPrimitives = "maxMeshOutputPrimitives",
}

impl Limit {
    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }
}
