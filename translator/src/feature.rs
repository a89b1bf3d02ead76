//! The one table of the Vulkan features, extensions and boolean properties that a translation can
//! depend on. `ferry-interop` finds each in Vulkan by its name.

use std::ffi::CStr;

/// Who turns a feature on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EnabledBy {
    /// The layer. That must make no valid program invalid, and change the result of none.
    Layer,
    /// The layer, if the feature with this name is on.
    LayerIf(&'static str),
    /// Only the application.
    Application,
    /// Nobody: a device has it or not.
    Property,
}

/// What Direct3D loses without a feature. One that only improves the code has none of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NeededFor {
    /// Shader Model 6.x, by its x. DirectX-Specs says which parts every device must have: in
    /// `HLSL_SM_6_6_*.md`, and `HLSL_ShaderModel6_9.md`.
    Model(u32),
    /// A part that Direct3D or Vulkan leaves to the device, as `ferry doctor` names it.
    Part(&'static str),
}

/// A row of the table.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "only Ferry's own crates see this")]
pub struct FeatureRow {
    pub feature: Feature,
    pub c_name: &'static CStr,
    pub enabled_by: EnabledBy,
    pub needed_for: &'static [NeededFor],
}

macro_rules! features {
    ($($variant:ident = $name:literal, $enabled_by:expr, [$($needed_for:expr),*];)*) => {
        /// A Vulkan feature, extension or boolean property that SPIR-V can need.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Feature {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Feature {
            /// Every feature that this version knows.
            pub const ALL: &[Feature] = &[$(Feature::$variant,)*];

            /// The name in the Vulkan specification.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Feature::$variant => $name,)*
                }
            }

            /// The feature with this [`name`](Self::name).
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|feature| feature.name() == name)
            }
        }

        /// In the order of [`Feature::ALL`].
        pub const FEATURE_TABLE: &[FeatureRow] = {
            use {EnabledBy::*, NeededFor::*};
            &[$(FeatureRow {
                feature: Feature::$variant,
                c_name: match CStr::from_bytes_until_nul(concat!($name, "\0").as_bytes()) {
                    Ok(name) => name,
                    Err(_) => c"",
                },
                enabled_by: $enabled_by,
                needed_for: &[$($needed_for),*],
            },)*]
        };
    };
}

// A new row goes last: the variants' numbers are public.
features! {
    // Shader objects would have to be bound for these two stages.
    GeometryShader = "geometryShader", Application, [Part("geometry shaders")];
    TessellationShader = "tessellationShader", Application, [Part("tessellation")];
    SampleRateShading = "sampleRateShading", Layer, [Model(0)];
    MultiViewport = "multiViewport", Layer, [Model(0)];
    ImageCubeArray = "imageCubeArray", Layer, [Model(0)];
    VertexPipelineStoresAndAtomics = "vertexPipelineStoresAndAtomics", Layer,
        [Part("UAVs in every stage")];
    FragmentStoresAndAtomics = "fragmentStoresAndAtomics", Layer, [Model(0)];
    // The application's own geometry and tessellation shaders would have to write a size.
    TessellationAndGeometryPointSize = "shaderTessellationAndGeometryPointSize", Application, [];
    ImageGatherExtended = "shaderImageGatherExtended", Layer, [Model(0)];
    StorageImageMultisample = "shaderStorageImageMultisample", Layer,
        [Part("writable multisampled textures (6.7)")];
    UniformBufferArrayDynamicIndexing = "shaderUniformBufferArrayDynamicIndexing", Layer,
        [Model(0)];
    SampledImageArrayDynamicIndexing = "shaderSampledImageArrayDynamicIndexing", Layer, [Model(0)];
    StorageBufferArrayDynamicIndexing = "shaderStorageBufferArrayDynamicIndexing", Layer,
        [Model(0)];
    StorageImageArrayDynamicIndexing = "shaderStorageImageArrayDynamicIndexing", Layer, [Model(0)];
    ClipDistance = "shaderClipDistance", Layer, [Model(0)];
    CullDistance = "shaderCullDistance", Layer, [Model(0)];
    Float64 = "shaderFloat64", Layer, [Part("doubles")];
    Int64 = "shaderInt64", Layer, [Model(9), Part("64-bit integers")];
    Int16 = "shaderInt16", Layer, [Model(9), Part("16-bit types (6.2)")];
    ResourceResidency = "shaderResourceResidency", Layer, [Part("tiled resources")];
    ResourceMinLod = "shaderResourceMinLod", Layer, [Part("tiled resources")];
    StorageBuffer16BitAccess = "storageBuffer16BitAccess", Layer,
        [Model(9), Part("16-bit types (6.2)")];
    Multiview = "multiview", Layer, [Part("view instancing (6.1)")];
    MultiviewGeometryShader = "multiviewGeometryShader", LayerIf("multiview"),
        [Part("view instancing (6.1)")];
    MultiviewTessellationShader = "multiviewTessellationShader", LayerIf("multiview"),
        [Part("view instancing (6.1)")];
    DrawParameters = "shaderDrawParameters", Layer, [Model(0)];
    BufferInt64Atomics = "shaderBufferInt64Atomics", Layer,
        [Model(9), Part("64-bit atomics on buffers (6.6)")];
    SharedInt64Atomics = "shaderSharedInt64Atomics", Layer,
        [Part("64-bit atomics on group-shared memory (6.6)")];
    Float16 = "shaderFloat16", Layer, [Model(9), Part("16-bit types (6.2)")];
    UniformTexelBufferArrayDynamicIndexing = "shaderUniformTexelBufferArrayDynamicIndexing", Layer,
        [Model(0)];
    StorageTexelBufferArrayDynamicIndexing = "shaderStorageTexelBufferArrayDynamicIndexing", Layer,
        [Model(0)];
    UniformBufferArrayNonUniformIndexing = "shaderUniformBufferArrayNonUniformIndexing", Layer,
        [Part("non-uniform resource indices")];
    SampledImageArrayNonUniformIndexing = "shaderSampledImageArrayNonUniformIndexing", Layer,
        [Part("non-uniform resource indices")];
    StorageBufferArrayNonUniformIndexing = "shaderStorageBufferArrayNonUniformIndexing", Layer,
        [Part("non-uniform resource indices")];
    StorageImageArrayNonUniformIndexing = "shaderStorageImageArrayNonUniformIndexing", Layer,
        [Part("non-uniform resource indices")];
    UniformTexelBufferArrayNonUniformIndexing = "shaderUniformTexelBufferArrayNonUniformIndexing",
        Layer, [Part("non-uniform resource indices")];
    StorageTexelBufferArrayNonUniformIndexing = "shaderStorageTexelBufferArrayNonUniformIndexing",
        Layer, [Part("non-uniform resource indices")];
    RuntimeDescriptorArray = "runtimeDescriptorArray", Layer, [Part("unbounded arrays and heaps")];
    ScalarBlockLayout = "scalarBlockLayout", Layer, [Model(0)];
    SubgroupExtendedTypes = "shaderSubgroupExtendedTypes", Layer, [Model(9)];
    OutputViewportIndex = "shaderOutputViewportIndex", Layer,
        [Part("viewport and layer from any stage")];
    OutputLayer = "shaderOutputLayer", Layer, [Part("viewport and layer from any stage")];
    DemoteToHelperInvocation = "shaderDemoteToHelperInvocation", Layer, [Model(0)];
    SubgroupSizeControl = "subgroupSizeControl", Layer, [Model(6)];
    IntegerDotProduct = "shaderIntegerDotProduct", Layer, [Model(4)];
    Maintenance4 = "maintenance4", Layer, [];
    Maintenance8 = "maintenance8", Layer, [Part("variable texture offsets (6.7)")];
    ImageInt64Atomics = "shaderImageInt64Atomics", Layer,
        [Part("64-bit atomics on textures (6.6)")];
    ImageFloat32Atomics = "shaderImageFloat32Atomics", Layer, [Model(6)];
    FragmentShaderPixelInterlock = "fragmentShaderPixelInterlock", Layer,
        [Part("rasterizer-ordered views")];
    FragmentShaderSampleInterlock = "fragmentShaderSampleInterlock", Layer,
        [Part("rasterizer-ordered views")];
    FragmentShaderBarycentric = "fragmentShaderBarycentric", Layer, [Part("barycentrics (6.1)")];
    ComputeDerivativeGroupQuads = "computeDerivativeGroupQuads", Layer, [];
    ComputeDerivativeGroupLinear = "computeDerivativeGroupLinear", Layer, [Model(6)];
    MaximalReconvergence = "shaderMaximalReconvergence", Layer, [];
    QuadControl = "shaderQuadControl", LayerIf("shaderMaximalReconvergence"), [];
    // These four add state that must be set, and conflict with other extensions.
    PipelineFragmentShadingRate = "pipelineFragmentShadingRate", Application,
        [Part("variable-rate shading (6.4)")];
    PrimitiveFragmentShadingRate = "primitiveFragmentShadingRate", Application,
        [Part("variable-rate shading (6.4)")];
    TransformFeedback = "transformFeedback", Application, [Part("stream output")];
    GeometryStreams = "geometryStreams", Application, [Part("stream output")];
    // This says how the application lays out its descriptors.
    MutableDescriptorType = "mutableDescriptorType", Application, [];
    StencilExport = "VK_EXT_shader_stencil_export", Layer, [Part("SV_StencilRef")];
    FullyCoveredInput = "fullyCoveredFragmentShaderInputVariable", Property,
        [Part("SV_InnerCoverage")];
    DenormPreserveFloat16 = "shaderDenormPreserveFloat16", Property, [];
    DenormPreserveFloat32 = "shaderDenormPreserveFloat32", Property, [Part("denormal modes (6.2)")];
    DenormPreserveFloat64 = "shaderDenormPreserveFloat64", Property, [];
    DenormFlushToZeroFloat32 = "shaderDenormFlushToZeroFloat32", Property,
        [Part("denormal modes (6.2)")];
    IndependentDenormsFloat32 = "denormBehaviorIndependence of 32_BIT_ONLY or ALL", Property, [];
    IndependentDenormsAll = "denormBehaviorIndependence of ALL", Property, [];
    SignedZeroInfNanPreserveFloat16 = "shaderSignedZeroInfNanPreserveFloat16", Property, [];
    SignedZeroInfNanPreserveFloat32 = "shaderSignedZeroInfNanPreserveFloat32", Property, [];
    SignedZeroInfNanPreserveFloat64 = "shaderSignedZeroInfNanPreserveFloat64", Property, [];
    SubgroupVote = "VK_SUBGROUP_FEATURE_VOTE_BIT", Property, [Model(9), Part("wave operations")];
    SubgroupArithmetic = "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT", Property,
        [Model(9), Part("wave operations")];
    SubgroupBallot = "VK_SUBGROUP_FEATURE_BALLOT_BIT", Property,
        [Model(9), Part("wave operations")];
    SubgroupShuffle = "VK_SUBGROUP_FEATURE_SHUFFLE_BIT", Property,
        [Model(9), Part("wave operations")];
    SubgroupQuad = "VK_SUBGROUP_FEATURE_QUAD_BIT", Property, [Model(9), Part("wave operations")];
    // Addresses, mesh stages and acceleration structures are for the application to make.
    BufferDeviceAddress = "bufferDeviceAddress", Application,
        [Part("root descriptors"), Part("work graphs (6.8)")];
    TaskShader = "taskShader", Application, [Part("mesh shaders (6.5)")];
    MeshShader = "meshShader", Application, [Part("mesh shaders (6.5)")];
    MultiviewMeshShader = "multiviewMeshShader", Application,
        [Part("view instancing in mesh shaders (6.5)")];
    PrimitiveFragmentShadingRateMeshShader = "primitiveFragmentShadingRateMeshShader", Application,
        [Part("shading rates from mesh shaders (6.5)")];
    MeshAndTaskShaderDerivatives = "meshAndTaskShaderDerivatives", Property,
        [Part("derivatives in mesh shaders (6.6)")];
    RayTracingPipeline = "rayTracingPipeline", Application, [Part("ray tracing (6.3)")];
    RayTraversalPrimitiveCulling = "rayTraversalPrimitiveCulling", Application,
        [Part("skipping triangles or boxes (6.5)")];
    RayQuery = "rayQuery", Application, [Part("ray queries (6.5)")];
    SubgroupClock = "shaderSubgroupClock", Layer, [];
    InvocationReorder = "rayTracingInvocationReorder", LayerIf("rayTracingPipeline"),
        [Part("hit objects in full (6.9)")];
    Micromap = "micromap", Application, [Part("opacity micromaps (6.9)")];
    RawAccessChains = "shaderRawAccessChains", Layer, [];
    // It forbids the device scope in the application's own shaders, but for a second feature.
    VulkanMemoryModel = "vulkanMemoryModel", Application, [];
    FloatControls2 = "shaderFloatControls2", Layer, [];
    PartitionedSubgroups = "VK_NV_shader_subgroup_partitioned", Layer, [];
    SubgroupPartitioned = "VK_SUBGROUP_FEATURE_PARTITIONED_BIT_EXT", Property, [];
    MixedFloatDotProduct = "shaderMixedFloatDotProductFloat16AccFloat32", Layer, [];
    // For the vendors' intrinsics.
    DeviceClock = "shaderDeviceClock", Layer, [];
    Int8 = "shaderInt8", Layer, [];
    Float8 = "shaderFloat8", Layer, [];
    CooperativeMatrix = "cooperativeMatrix", LayerIf("vulkanMemoryModel"),
        [Part("AMD's wave matrices")];
    CooperativeMatrixConversions = "cooperativeMatrixConversions", LayerIf("cooperativeMatrix"), [];
    // This says that the device has these matrices at 16 by 16, which no feature does.
    Float8CooperativeMatrix = "shaderFloat8CooperativeMatrix", Application, [];
    InvocationReorderNv = "rayTracingInvocationReorderNV", LayerIf("rayTracingPipeline"), [];
    ClusterAccelerationStructure = "clusterAccelerationStructure", Application, [];
}

/// A set of [`Feature`]s.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Features(pub(crate) u128);

const _: () = assert!(Feature::ALL.len() <= u128::BITS as usize);

impl Features {
    /// Adds a feature.
    pub fn insert(&mut self, feature: Feature) {
        self.0 |= 1 << feature as u32;
    }

    /// Takes a feature out.
    pub fn remove(&mut self, feature: Feature) {
        self.0 &= !(1 << feature as u32);
    }

    /// Whether the set holds a feature.
    pub fn contains(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 != 0
    }

    /// The features of the set, in the order of [`Feature::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Feature> {
        let rests = std::iter::successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1)));
        rests.map_while(|bits| Feature::ALL.get(bits.trailing_zeros() as usize).copied())
    }
}

impl FromIterator<Feature> for Features {
    fn from_iter<I: IntoIterator<Item = Feature>>(features: I) -> Self {
        let mut set = Self::default();
        features.into_iter().for_each(|feature| set.insert(feature));
        set
    }
}

impl std::fmt::Debug for Features {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
