// The Rust APIs of the last release, from scripts/record-api. Do not edit.

const _: () = { fn f(it: ferry_translator::BindingMap) { match it {
    ferry_translator::BindingMap { rules: f_rules, is_complete: f_is_complete, spill: f_spill, heaps: f_heaps, .. } => { same::<std::vec::Vec<ferry_translator::BindingRule>, _>(f_rules); same::<bool, _>(f_is_complete); same::<std::option::Option<ferry_translator::Spill>, _>(f_spill); same::<std::option::Option<ferry_translator::Heaps>, _>(f_heaps); }
} } };
const _: () = { fn f<'s, 'i>(a0: &'s mut ferry_translator::BindingMap, a1: &'_ ferry_translator::BindingMap) -> std::result::Result<(), ferry_translator::Error> { <ferry_translator::BindingMap>::add_local(a0, a1) } };
const _: () = { fn f<'i>(it: ferry_translator::BindingMap) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::BindingRule) { match it {
    ferry_translator::BindingRule { class: f_class, space: f_space, first: f_first, count: f_count, stages: f_stages, source: f_source, .. } => { same::<ferry_translator::ResourceClass, _>(f_class); same::<u32, _>(f_space); same::<u32, _>(f_first); same::<std::option::Option<u32>, _>(f_count); same::<ferry_translator::Stages, _>(f_stages); same::<ferry_translator::Source, _>(f_source); }
} } };
const _: () = { fn f<'s, 'i>(a0: ferry_translator::ResourceClass, a1: u32, a2: u32, a3: std::option::Option<u32>, a4: ferry_translator::Source) -> ferry_translator::BindingRule { <ferry_translator::BindingRule>::new(a0, a1, a2, a3, a4) } };
const _: () = { fn f<'i>(it: ferry_translator::BindingRule) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::CounterForm) { match it {
    ferry_translator::CounterForm::StorageBuffers {  } => { }
    ferry_translator::CounterForm::TexelBuffers {  } => { }
    ferry_translator::CounterForm::Addresses {  } => { }
    _ => {}
} } };
const _: () = { assert!(ferry_translator::CounterForm::StorageBuffers as i64 == 0); };
const _: () = { assert!(ferry_translator::CounterForm::TexelBuffers as i64 == 1); };
const _: () = { assert!(ferry_translator::CounterForm::Addresses as i64 == 2); };
const _: () = { fn f<'i>(it: ferry_translator::CounterForm) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::DescriptorBinding) { match it {
    ferry_translator::DescriptorBinding { slot: f_slot, descriptor_type: f_descriptor_type, count: f_count, .. } => { same::<ferry_translator::Slot, _>(f_slot); same::<ferry_translator::DescriptorType, _>(f_descriptor_type); same::<std::option::Option<u32>, _>(f_count); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::DescriptorBinding) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::DescriptorRange) { match it {
    ferry_translator::DescriptorRange { class: f_class, space: f_space, first: f_first, count: f_count, offset: f_offset, .. } => { same::<ferry_translator::ResourceClass, _>(f_class); same::<u32, _>(f_space); same::<u32, _>(f_first); same::<std::option::Option<u32>, _>(f_count); same::<u32, _>(f_offset); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::DescriptorRange) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::DescriptorType) { match it {
    ferry_translator::DescriptorType::Sampler {  } => { }
    ferry_translator::DescriptorType::SampledImage {  } => { }
    ferry_translator::DescriptorType::StorageImage {  } => { }
    ferry_translator::DescriptorType::UniformTexelBuffer {  } => { }
    ferry_translator::DescriptorType::StorageTexelBuffer {  } => { }
    ferry_translator::DescriptorType::UniformBuffer {  } => { }
    ferry_translator::DescriptorType::StorageBuffer {  } => { }
    ferry_translator::DescriptorType::AccelerationStructure {  } => { }
    _ => {}
} } };
const _: () = { assert!(ferry_translator::DescriptorType::Sampler as i64 == 0); };
const _: () = { assert!(ferry_translator::DescriptorType::SampledImage as i64 == 1); };
const _: () = { assert!(ferry_translator::DescriptorType::StorageImage as i64 == 2); };
const _: () = { assert!(ferry_translator::DescriptorType::UniformTexelBuffer as i64 == 3); };
const _: () = { assert!(ferry_translator::DescriptorType::StorageTexelBuffer as i64 == 4); };
const _: () = { assert!(ferry_translator::DescriptorType::UniformBuffer as i64 == 5); };
const _: () = { assert!(ferry_translator::DescriptorType::StorageBuffer as i64 == 6); };
const _: () = { assert!(ferry_translator::DescriptorType::AccelerationStructure as i64 == 7); };
const _: () = { fn f<'i>(it: ferry_translator::DescriptorType) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::Error) { match it {
    ferry_translator::Error::NotDxil { 0: f_0 } => { same::<&'static str, _>(f_0); }
    ferry_translator::Error::Container { 0: f_0 } => { same::<std::string::String, _>(f_0); }
    ferry_translator::Error::Invalid { 0: f_0 } => { same::<std::string::String, _>(f_0); }
    ferry_translator::Error::UnknownEntryPoint { requested: f_requested, available: f_available, .. } => { same::<std::string::String, _>(f_requested); same::<std::vec::Vec<std::string::String>, _>(f_available); }
    ferry_translator::Error::UnresolvedFunction { 0: f_0 } => { same::<std::string::String, _>(f_0); }
    ferry_translator::Error::Unsupported { 0: f_0 } => { same::<std::string::String, _>(f_0); }
    ferry_translator::Error::MissingFeature { 0: f_0 } => { same::<ferry_translator::Feature, _>(f_0); }
    ferry_translator::Error::DeviceLimit { 0: f_0 } => { same::<std::string::String, _>(f_0); }
    ferry_translator::Error::Binding { 0: f_0 } => { same::<std::string::String, _>(f_0); }
    ferry_translator::Error::RootSignature { 0: f_0 } => { same::<std::string::String, _>(f_0); }
    ferry_translator::Error::Options { 0: f_0 } => { same::<std::string::String, _>(f_0); }
    ferry_translator::Error::TooLarge { what: f_what, limit: f_limit, .. } => { same::<&'static str, _>(f_what); same::<usize, _>(f_limit); }
    ferry_translator::Error::Internal { 0: f_0 } => { same::<std::string::String, _>(f_0); }
    _ => {}
} } };
const _: () = { fn f<'i>(it: ferry_translator::Error) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f() { same::<[u8; 32], _>(const { ferry_translator::FINGERPRINT }) } };
const _: () = { fn f(it: ferry_translator::Feature) { match it {
    ferry_translator::Feature::GeometryShader {  } => { }
    ferry_translator::Feature::TessellationShader {  } => { }
    ferry_translator::Feature::SampleRateShading {  } => { }
    ferry_translator::Feature::MultiViewport {  } => { }
    ferry_translator::Feature::ImageCubeArray {  } => { }
    ferry_translator::Feature::VertexPipelineStoresAndAtomics {  } => { }
    ferry_translator::Feature::FragmentStoresAndAtomics {  } => { }
    ferry_translator::Feature::TessellationAndGeometryPointSize {  } => { }
    ferry_translator::Feature::ImageGatherExtended {  } => { }
    ferry_translator::Feature::StorageImageMultisample {  } => { }
    ferry_translator::Feature::UniformBufferArrayDynamicIndexing {  } => { }
    ferry_translator::Feature::SampledImageArrayDynamicIndexing {  } => { }
    ferry_translator::Feature::StorageBufferArrayDynamicIndexing {  } => { }
    ferry_translator::Feature::StorageImageArrayDynamicIndexing {  } => { }
    ferry_translator::Feature::ClipDistance {  } => { }
    ferry_translator::Feature::CullDistance {  } => { }
    ferry_translator::Feature::Float64 {  } => { }
    ferry_translator::Feature::Int64 {  } => { }
    ferry_translator::Feature::Int16 {  } => { }
    ferry_translator::Feature::ResourceResidency {  } => { }
    ferry_translator::Feature::ResourceMinLod {  } => { }
    ferry_translator::Feature::StorageBuffer16BitAccess {  } => { }
    ferry_translator::Feature::Multiview {  } => { }
    ferry_translator::Feature::MultiviewGeometryShader {  } => { }
    ferry_translator::Feature::MultiviewTessellationShader {  } => { }
    ferry_translator::Feature::DrawParameters {  } => { }
    ferry_translator::Feature::BufferInt64Atomics {  } => { }
    ferry_translator::Feature::SharedInt64Atomics {  } => { }
    ferry_translator::Feature::Float16 {  } => { }
    ferry_translator::Feature::UniformTexelBufferArrayDynamicIndexing {  } => { }
    ferry_translator::Feature::StorageTexelBufferArrayDynamicIndexing {  } => { }
    ferry_translator::Feature::UniformBufferArrayNonUniformIndexing {  } => { }
    ferry_translator::Feature::SampledImageArrayNonUniformIndexing {  } => { }
    ferry_translator::Feature::StorageBufferArrayNonUniformIndexing {  } => { }
    ferry_translator::Feature::StorageImageArrayNonUniformIndexing {  } => { }
    ferry_translator::Feature::UniformTexelBufferArrayNonUniformIndexing {  } => { }
    ferry_translator::Feature::StorageTexelBufferArrayNonUniformIndexing {  } => { }
    ferry_translator::Feature::RuntimeDescriptorArray {  } => { }
    ferry_translator::Feature::ScalarBlockLayout {  } => { }
    ferry_translator::Feature::SubgroupExtendedTypes {  } => { }
    ferry_translator::Feature::OutputViewportIndex {  } => { }
    ferry_translator::Feature::OutputLayer {  } => { }
    ferry_translator::Feature::DemoteToHelperInvocation {  } => { }
    ferry_translator::Feature::SubgroupSizeControl {  } => { }
    ferry_translator::Feature::IntegerDotProduct {  } => { }
    ferry_translator::Feature::Maintenance4 {  } => { }
    ferry_translator::Feature::Maintenance8 {  } => { }
    ferry_translator::Feature::ImageInt64Atomics {  } => { }
    ferry_translator::Feature::ImageFloat32Atomics {  } => { }
    ferry_translator::Feature::FragmentShaderPixelInterlock {  } => { }
    ferry_translator::Feature::FragmentShaderSampleInterlock {  } => { }
    ferry_translator::Feature::FragmentShaderBarycentric {  } => { }
    ferry_translator::Feature::ComputeDerivativeGroupQuads {  } => { }
    ferry_translator::Feature::ComputeDerivativeGroupLinear {  } => { }
    ferry_translator::Feature::MaximalReconvergence {  } => { }
    ferry_translator::Feature::QuadControl {  } => { }
    ferry_translator::Feature::PipelineFragmentShadingRate {  } => { }
    ferry_translator::Feature::PrimitiveFragmentShadingRate {  } => { }
    ferry_translator::Feature::TransformFeedback {  } => { }
    ferry_translator::Feature::GeometryStreams {  } => { }
    ferry_translator::Feature::MutableDescriptorType {  } => { }
    ferry_translator::Feature::StencilExport {  } => { }
    ferry_translator::Feature::FullyCoveredInput {  } => { }
    ferry_translator::Feature::DenormPreserveFloat16 {  } => { }
    ferry_translator::Feature::DenormPreserveFloat32 {  } => { }
    ferry_translator::Feature::DenormPreserveFloat64 {  } => { }
    ferry_translator::Feature::DenormFlushToZeroFloat32 {  } => { }
    ferry_translator::Feature::IndependentDenormsFloat32 {  } => { }
    ferry_translator::Feature::IndependentDenormsAll {  } => { }
    ferry_translator::Feature::SignedZeroInfNanPreserveFloat16 {  } => { }
    ferry_translator::Feature::SignedZeroInfNanPreserveFloat32 {  } => { }
    ferry_translator::Feature::SignedZeroInfNanPreserveFloat64 {  } => { }
    ferry_translator::Feature::SubgroupVote {  } => { }
    ferry_translator::Feature::SubgroupArithmetic {  } => { }
    ferry_translator::Feature::SubgroupBallot {  } => { }
    ferry_translator::Feature::SubgroupShuffle {  } => { }
    ferry_translator::Feature::SubgroupQuad {  } => { }
    ferry_translator::Feature::BufferDeviceAddress {  } => { }
    ferry_translator::Feature::TaskShader {  } => { }
    ferry_translator::Feature::MeshShader {  } => { }
    ferry_translator::Feature::MultiviewMeshShader {  } => { }
    ferry_translator::Feature::PrimitiveFragmentShadingRateMeshShader {  } => { }
    ferry_translator::Feature::MeshAndTaskShaderDerivatives {  } => { }
    ferry_translator::Feature::RayTracingPipeline {  } => { }
    ferry_translator::Feature::RayTraversalPrimitiveCulling {  } => { }
    ferry_translator::Feature::RayQuery {  } => { }
    ferry_translator::Feature::SubgroupClock {  } => { }
    ferry_translator::Feature::InvocationReorder {  } => { }
    ferry_translator::Feature::Micromap {  } => { }
    ferry_translator::Feature::RawAccessChains {  } => { }
    _ => {}
} } };
const _: () = { assert!(ferry_translator::Feature::GeometryShader as i64 == 0); };
const _: () = { assert!(ferry_translator::Feature::TessellationShader as i64 == 1); };
const _: () = { assert!(ferry_translator::Feature::SampleRateShading as i64 == 2); };
const _: () = { assert!(ferry_translator::Feature::MultiViewport as i64 == 3); };
const _: () = { assert!(ferry_translator::Feature::ImageCubeArray as i64 == 4); };
const _: () = { assert!(ferry_translator::Feature::VertexPipelineStoresAndAtomics as i64 == 5); };
const _: () = { assert!(ferry_translator::Feature::FragmentStoresAndAtomics as i64 == 6); };
const _: () = { assert!(ferry_translator::Feature::TessellationAndGeometryPointSize as i64 == 7); };
const _: () = { assert!(ferry_translator::Feature::ImageGatherExtended as i64 == 8); };
const _: () = { assert!(ferry_translator::Feature::StorageImageMultisample as i64 == 9); };
const _: () = { assert!(ferry_translator::Feature::UniformBufferArrayDynamicIndexing as i64 == 10); };
const _: () = { assert!(ferry_translator::Feature::SampledImageArrayDynamicIndexing as i64 == 11); };
const _: () = { assert!(ferry_translator::Feature::StorageBufferArrayDynamicIndexing as i64 == 12); };
const _: () = { assert!(ferry_translator::Feature::StorageImageArrayDynamicIndexing as i64 == 13); };
const _: () = { assert!(ferry_translator::Feature::ClipDistance as i64 == 14); };
const _: () = { assert!(ferry_translator::Feature::CullDistance as i64 == 15); };
const _: () = { assert!(ferry_translator::Feature::Float64 as i64 == 16); };
const _: () = { assert!(ferry_translator::Feature::Int64 as i64 == 17); };
const _: () = { assert!(ferry_translator::Feature::Int16 as i64 == 18); };
const _: () = { assert!(ferry_translator::Feature::ResourceResidency as i64 == 19); };
const _: () = { assert!(ferry_translator::Feature::ResourceMinLod as i64 == 20); };
const _: () = { assert!(ferry_translator::Feature::StorageBuffer16BitAccess as i64 == 21); };
const _: () = { assert!(ferry_translator::Feature::Multiview as i64 == 22); };
const _: () = { assert!(ferry_translator::Feature::MultiviewGeometryShader as i64 == 23); };
const _: () = { assert!(ferry_translator::Feature::MultiviewTessellationShader as i64 == 24); };
const _: () = { assert!(ferry_translator::Feature::DrawParameters as i64 == 25); };
const _: () = { assert!(ferry_translator::Feature::BufferInt64Atomics as i64 == 26); };
const _: () = { assert!(ferry_translator::Feature::SharedInt64Atomics as i64 == 27); };
const _: () = { assert!(ferry_translator::Feature::Float16 as i64 == 28); };
const _: () = { assert!(ferry_translator::Feature::UniformTexelBufferArrayDynamicIndexing as i64 == 29); };
const _: () = { assert!(ferry_translator::Feature::StorageTexelBufferArrayDynamicIndexing as i64 == 30); };
const _: () = { assert!(ferry_translator::Feature::UniformBufferArrayNonUniformIndexing as i64 == 31); };
const _: () = { assert!(ferry_translator::Feature::SampledImageArrayNonUniformIndexing as i64 == 32); };
const _: () = { assert!(ferry_translator::Feature::StorageBufferArrayNonUniformIndexing as i64 == 33); };
const _: () = { assert!(ferry_translator::Feature::StorageImageArrayNonUniformIndexing as i64 == 34); };
const _: () = { assert!(ferry_translator::Feature::UniformTexelBufferArrayNonUniformIndexing as i64 == 35); };
const _: () = { assert!(ferry_translator::Feature::StorageTexelBufferArrayNonUniformIndexing as i64 == 36); };
const _: () = { assert!(ferry_translator::Feature::RuntimeDescriptorArray as i64 == 37); };
const _: () = { assert!(ferry_translator::Feature::ScalarBlockLayout as i64 == 38); };
const _: () = { assert!(ferry_translator::Feature::SubgroupExtendedTypes as i64 == 39); };
const _: () = { assert!(ferry_translator::Feature::OutputViewportIndex as i64 == 40); };
const _: () = { assert!(ferry_translator::Feature::OutputLayer as i64 == 41); };
const _: () = { assert!(ferry_translator::Feature::DemoteToHelperInvocation as i64 == 42); };
const _: () = { assert!(ferry_translator::Feature::SubgroupSizeControl as i64 == 43); };
const _: () = { assert!(ferry_translator::Feature::IntegerDotProduct as i64 == 44); };
const _: () = { assert!(ferry_translator::Feature::Maintenance4 as i64 == 45); };
const _: () = { assert!(ferry_translator::Feature::Maintenance8 as i64 == 46); };
const _: () = { assert!(ferry_translator::Feature::ImageInt64Atomics as i64 == 47); };
const _: () = { assert!(ferry_translator::Feature::ImageFloat32Atomics as i64 == 48); };
const _: () = { assert!(ferry_translator::Feature::FragmentShaderPixelInterlock as i64 == 49); };
const _: () = { assert!(ferry_translator::Feature::FragmentShaderSampleInterlock as i64 == 50); };
const _: () = { assert!(ferry_translator::Feature::FragmentShaderBarycentric as i64 == 51); };
const _: () = { assert!(ferry_translator::Feature::ComputeDerivativeGroupQuads as i64 == 52); };
const _: () = { assert!(ferry_translator::Feature::ComputeDerivativeGroupLinear as i64 == 53); };
const _: () = { assert!(ferry_translator::Feature::MaximalReconvergence as i64 == 54); };
const _: () = { assert!(ferry_translator::Feature::QuadControl as i64 == 55); };
const _: () = { assert!(ferry_translator::Feature::PipelineFragmentShadingRate as i64 == 56); };
const _: () = { assert!(ferry_translator::Feature::PrimitiveFragmentShadingRate as i64 == 57); };
const _: () = { assert!(ferry_translator::Feature::TransformFeedback as i64 == 58); };
const _: () = { assert!(ferry_translator::Feature::GeometryStreams as i64 == 59); };
const _: () = { assert!(ferry_translator::Feature::MutableDescriptorType as i64 == 60); };
const _: () = { assert!(ferry_translator::Feature::StencilExport as i64 == 61); };
const _: () = { assert!(ferry_translator::Feature::FullyCoveredInput as i64 == 62); };
const _: () = { assert!(ferry_translator::Feature::DenormPreserveFloat16 as i64 == 63); };
const _: () = { assert!(ferry_translator::Feature::DenormPreserveFloat32 as i64 == 64); };
const _: () = { assert!(ferry_translator::Feature::DenormPreserveFloat64 as i64 == 65); };
const _: () = { assert!(ferry_translator::Feature::DenormFlushToZeroFloat32 as i64 == 66); };
const _: () = { assert!(ferry_translator::Feature::IndependentDenormsFloat32 as i64 == 67); };
const _: () = { assert!(ferry_translator::Feature::IndependentDenormsAll as i64 == 68); };
const _: () = { assert!(ferry_translator::Feature::SignedZeroInfNanPreserveFloat16 as i64 == 69); };
const _: () = { assert!(ferry_translator::Feature::SignedZeroInfNanPreserveFloat32 as i64 == 70); };
const _: () = { assert!(ferry_translator::Feature::SignedZeroInfNanPreserveFloat64 as i64 == 71); };
const _: () = { assert!(ferry_translator::Feature::SubgroupVote as i64 == 72); };
const _: () = { assert!(ferry_translator::Feature::SubgroupArithmetic as i64 == 73); };
const _: () = { assert!(ferry_translator::Feature::SubgroupBallot as i64 == 74); };
const _: () = { assert!(ferry_translator::Feature::SubgroupShuffle as i64 == 75); };
const _: () = { assert!(ferry_translator::Feature::SubgroupQuad as i64 == 76); };
const _: () = { assert!(ferry_translator::Feature::BufferDeviceAddress as i64 == 77); };
const _: () = { assert!(ferry_translator::Feature::TaskShader as i64 == 78); };
const _: () = { assert!(ferry_translator::Feature::MeshShader as i64 == 79); };
const _: () = { assert!(ferry_translator::Feature::MultiviewMeshShader as i64 == 80); };
const _: () = { assert!(ferry_translator::Feature::PrimitiveFragmentShadingRateMeshShader as i64 == 81); };
const _: () = { assert!(ferry_translator::Feature::MeshAndTaskShaderDerivatives as i64 == 82); };
const _: () = { assert!(ferry_translator::Feature::RayTracingPipeline as i64 == 83); };
const _: () = { assert!(ferry_translator::Feature::RayTraversalPrimitiveCulling as i64 == 84); };
const _: () = { assert!(ferry_translator::Feature::RayQuery as i64 == 85); };
const _: () = { assert!(ferry_translator::Feature::SubgroupClock as i64 == 86); };
const _: () = { assert!(ferry_translator::Feature::InvocationReorder as i64 == 87); };
const _: () = { assert!(ferry_translator::Feature::Micromap as i64 == 88); };
const _: () = { assert!(ferry_translator::Feature::RawAccessChains as i64 == 89); };
const _: () = { fn f() { same::<&'_ [ferry_translator::Feature], _>(const { <ferry_translator::Feature>::ALL }) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_translator::Feature) -> &'static str { <ferry_translator::Feature>::name(a0) } };
const _: () = { fn f<'i>(it: ferry_translator::Feature) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'i>(it: ferry_translator::Features) -> impl std::iter::FromIterator<ferry_translator::Feature> { it } };
const _: () = { fn f(it: ferry_translator::Features) { match it {
    ferry_translator::Features { .. } => { }
} } };
const _: () = { fn f<'s, 'i>(a0: &'s mut ferry_translator::Features, a1: ferry_translator::Feature) { <ferry_translator::Features>::insert(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: &'s mut ferry_translator::Features, a1: ferry_translator::Feature) { <ferry_translator::Features>::remove(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: ferry_translator::Features, a1: ferry_translator::Feature) -> bool { <ferry_translator::Features>::contains(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: ferry_translator::Features) -> impl std::iter::Iterator<Item = ferry_translator::Feature> { <ferry_translator::Features>::iter(a0) } };
const _: () = { fn f<'i>(it: ferry_translator::Features) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::hash::Hash + std::iter::FromIterator<ferry_translator::Feature> + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::Field) { match it {
    ferry_translator::Field { name: f_name, offset: f_offset, scalar: f_scalar, rows: f_rows, columns: f_columns, is_row_major: f_is_row_major, dimensions: f_dimensions, fields: f_fields, .. } => { same::<std::string::String, _>(f_name); same::<u32, _>(f_offset); same::<std::option::Option<&'static str>, _>(f_scalar); same::<u32, _>(f_rows); same::<u32, _>(f_columns); same::<bool, _>(f_is_row_major); same::<std::vec::Vec<u32>, _>(f_dimensions); same::<std::vec::Vec<ferry_translator::Field>, _>(f_fields); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::Field) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::GridField) { match it {
    ferry_translator::GridField { offset: f_offset, components: f_components, bits: f_bits, .. } => { same::<u32, _>(f_offset); same::<u32, _>(f_components); same::<u32, _>(f_bits); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::GridField) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::Heaps) { match it {
    ferry_translator::Heaps { sampled_images: f_sampled_images, storage_images: f_storage_images, uniform_texel_buffers: f_uniform_texel_buffers, storage_texel_buffers: f_storage_texel_buffers, storage_buffers: f_storage_buffers, uniform_buffers: f_uniform_buffers, acceleration_structures: f_acceleration_structures, samplers: f_samplers, counters: f_counters, counter_form: f_counter_form, acceleration_structures_by_address: f_acceleration_structures_by_address, constant_buffers_as_storage: f_constant_buffers_as_storage, raw_buffers_as_texels: f_raw_buffers_as_texels, buffer_ranges: f_buffer_ranges, last_resource: f_last_resource, last_sampler: f_last_sampler, .. } => { same::<ferry_translator::Slot, _>(f_sampled_images); same::<ferry_translator::Slot, _>(f_storage_images); same::<ferry_translator::Slot, _>(f_uniform_texel_buffers); same::<ferry_translator::Slot, _>(f_storage_texel_buffers); same::<ferry_translator::Slot, _>(f_storage_buffers); same::<ferry_translator::Slot, _>(f_uniform_buffers); same::<ferry_translator::Slot, _>(f_acceleration_structures); same::<ferry_translator::Slot, _>(f_samplers); same::<ferry_translator::Slot, _>(f_counters); same::<ferry_translator::CounterForm, _>(f_counter_form); same::<bool, _>(f_acceleration_structures_by_address); same::<bool, _>(f_constant_buffers_as_storage); same::<bool, _>(f_raw_buffers_as_texels); same::<std::option::Option<ferry_translator::Slot>, _>(f_buffer_ranges); same::<std::option::Option<u32>, _>(f_last_resource); same::<std::option::Option<u32>, _>(f_last_sampler); }
} } };
const _: () = { const fn f<'s, 'i>() -> ferry_translator::Heaps { <ferry_translator::Heaps>::mutable() } };
const _: () = { const fn f<'s, 'i>() -> ferry_translator::Heaps { <ferry_translator::Heaps>::typed() } };
const _: () = { fn f<'i>(it: ferry_translator::Heaps) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::Limits) { match it {
    ferry_translator::Limits { descriptor_sets: f_descriptor_sets, shared_memory_bytes: f_shared_memory_bytes, workgroup_invocations: f_workgroup_invocations, min_subgroup_size: f_min_subgroup_size, max_subgroup_size: f_max_subgroup_size, subgroup_stages: f_subgroup_stages, required_subgroup_size_stages: f_required_subgroup_size_stages, .. } => { same::<u32, _>(f_descriptor_sets); same::<u32, _>(f_shared_memory_bytes); same::<u32, _>(f_workgroup_invocations); same::<u32, _>(f_min_subgroup_size); same::<u32, _>(f_max_subgroup_size); same::<ferry_translator::Stages, _>(f_subgroup_stages); same::<ferry_translator::Stages, _>(f_required_subgroup_size_stages); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::Limits) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::Module) { match it {
    ferry_translator::Module { .. } => { }
} } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_translator::Module) -> impl std::iter::Iterator<Item = (&'s str,ferry_translator::Stage,)> { <ferry_translator::Module>::entry_points(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_translator::Module, a1: &'_ str) -> std::option::Option<&'s str> { <ferry_translator::Module>::entry_point_name(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: &'_ str) -> &'_ str { <ferry_translator::Module>::plain_name(a0) } };
const _: () = { fn f<'i>(it: ferry_translator::Module) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::Node) { match it {
    ferry_translator::Node { id: f_id, launch: f_launch, is_program_entry: f_is_program_entry, shares_input_of: f_shares_input_of, local_root_arguments_index: f_local_root_arguments_index, max_recursion_depth: f_max_recursion_depth, dispatch_grid: f_dispatch_grid, max_dispatch_grid: f_max_dispatch_grid, input: f_input, records_per_group: f_records_per_group, outputs: f_outputs, .. } => { same::<ferry_translator::NodeId, _>(f_id); same::<ferry_translator::NodeLaunch, _>(f_launch); same::<bool, _>(f_is_program_entry); same::<std::option::Option<ferry_translator::NodeId>, _>(f_shares_input_of); same::<std::option::Option<u32>, _>(f_local_root_arguments_index); same::<u32, _>(f_max_recursion_depth); same::<std::option::Option<[u32; 3]>, _>(f_dispatch_grid); same::<std::option::Option<[u32; 3]>, _>(f_max_dispatch_grid); same::<ferry_translator::NodeRecord, _>(f_input); same::<u32, _>(f_records_per_group); same::<std::vec::Vec<ferry_translator::NodeOutput>, _>(f_outputs); }
} } };
const _: () = { fn f() { same::<u32, _>(const { <ferry_translator::Node>::REGISTER_SPACE }) } };
const _: () = { fn f<'i>(it: ferry_translator::Node) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::NodeId) { match it {
    ferry_translator::NodeId { name: f_name, index: f_index } => { same::<std::string::String, _>(f_name); same::<u32, _>(f_index); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::NodeId) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::hash::Hash + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::NodeLaunch) { match it {
    ferry_translator::NodeLaunch::Broadcasting {  } => { }
    ferry_translator::NodeLaunch::Coalescing {  } => { }
    ferry_translator::NodeLaunch::Thread {  } => { }
    _ => {}
} } };
const _: () = { assert!(ferry_translator::NodeLaunch::Broadcasting as i64 == 0); };
const _: () = { assert!(ferry_translator::NodeLaunch::Coalescing as i64 == 1); };
const _: () = { assert!(ferry_translator::NodeLaunch::Thread as i64 == 2); };
const _: () = { fn f<'i>(it: ferry_translator::NodeLaunch) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::NodeOutput) { match it {
    ferry_translator::NodeOutput { target: f_target, array_size: f_array_size, allows_sparse_nodes: f_allows_sparse_nodes, record: f_record, max_records: f_max_records, shares_budget_with: f_shares_budget_with, .. } => { same::<ferry_translator::NodeId, _>(f_target); same::<std::option::Option<u32>, _>(f_array_size); same::<bool, _>(f_allows_sparse_nodes); same::<ferry_translator::NodeRecord, _>(f_record); same::<u32, _>(f_max_records); same::<std::option::Option<u32>, _>(f_shares_budget_with); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::NodeOutput) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::NodeRecord) { match it {
    ferry_translator::NodeRecord { size: f_size, grid: f_grid, tracks_sharing: f_tracks_sharing, .. } => { same::<u32, _>(f_size); same::<std::option::Option<ferry_translator::GridField>, _>(f_grid); same::<bool, _>(f_tracks_sharing); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::NodeRecord) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::Options) { match it {
    ferry_translator::Options { shifts: f_shifts, bindings: f_bindings, vertex_inputs: f_vertex_inputs, flip_y: f_flip_y, invariant_position: f_invariant_position, force_precise: f_force_precise, max_tessellation_factor: f_max_tessellation_factor, output_swizzles: f_output_swizzles, stream_output: f_stream_output, stream_output_strides: f_stream_output_strides, debug_info: f_debug_info, .. } => { same::<ferry_translator::RegisterShifts, _>(f_shifts); same::<ferry_translator::BindingMap, _>(f_bindings); same::<std::vec::Vec<ferry_translator::VertexInput>, _>(f_vertex_inputs); same::<bool, _>(f_flip_y); same::<bool, _>(f_invariant_position); same::<bool, _>(f_force_precise); same::<std::option::Option<u32>, _>(f_max_tessellation_factor); same::<[[u8; 4]; 8], _>(f_output_swizzles); same::<std::vec::Vec<ferry_translator::StreamOutputEntry>, _>(f_stream_output); same::<[u32; 4], _>(f_stream_output_strides); same::<bool, _>(f_debug_info); }
} } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_translator::Options) -> std::vec::Vec<u8> { <ferry_translator::Options>::to_bytes(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'_ [u8]) -> std::option::Option<ferry_translator::Options> { <ferry_translator::Options>::from_bytes(a0) } };
const _: () = { fn f<'i>(it: ferry_translator::Options) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::PipelineState) { match it {
    ferry_translator::PipelineState { feeds_rasterizer: f_feeds_rasterizer, draws_points: f_draws_points, dual_source_blending: f_dual_source_blending, sample_count: f_sample_count, rasterized_stream: f_rasterized_stream, previous_stage: f_previous_stage, .. } => { same::<bool, _>(f_feeds_rasterizer); same::<bool, _>(f_draws_points); same::<bool, _>(f_dual_source_blending); same::<std::option::Option<u32>, _>(f_sample_count); same::<u32, _>(f_rasterized_stream); same::<std::option::Option<ferry_translator::Summary>, _>(f_previous_stage); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::PipelineState) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::Reflection) { match it {
    ferry_translator::Reflection { entry_point: f_entry_point, stage: f_stage, thread_group: f_thread_group, wave_size: f_wave_size, required_subgroup_size: f_required_subgroup_size, node: f_node, resources: f_resources, descriptors: f_descriptors, push_constants: f_push_constants, shader_record: f_shader_record, inputs: f_inputs, outputs: f_outputs, patch_constants: f_patch_constants, features: f_features, warnings: f_warnings, .. } => { same::<std::string::String, _>(f_entry_point); same::<ferry_translator::Stage, _>(f_stage); same::<std::option::Option<[u32; 3]>, _>(f_thread_group); same::<std::option::Option<ferry_translator::WaveSize>, _>(f_wave_size); same::<std::option::Option<u32>, _>(f_required_subgroup_size); same::<std::option::Option<ferry_translator::Node>, _>(f_node); same::<std::vec::Vec<ferry_translator::UsedResource>, _>(f_resources); same::<std::vec::Vec<ferry_translator::DescriptorBinding>, _>(f_descriptors); same::<std::option::Option<std::ops::Range<u32>>, _>(f_push_constants); same::<std::option::Option<std::ops::Range<u32>>, _>(f_shader_record); same::<std::vec::Vec<ferry_translator::SignatureElement>, _>(f_inputs); same::<std::vec::Vec<ferry_translator::SignatureElement>, _>(f_outputs); same::<std::vec::Vec<ferry_translator::SignatureElement>, _>(f_patch_constants); same::<ferry_translator::Features, _>(f_features); same::<std::vec::Vec<std::string::String>, _>(f_warnings); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::Reflection) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::RegisterRange) { match it {
    ferry_translator::RegisterRange { space: f_space, first: f_first, count: f_count, .. } => { same::<u32, _>(f_space); same::<u32, _>(f_first); same::<std::option::Option<u32>, _>(f_count); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::RegisterRange) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::RegisterShifts) { match it {
    ferry_translator::RegisterShifts { b: f_b, t: f_t, u: f_u, s: f_s, counter: f_counter, .. } => { same::<u32, _>(f_b); same::<u32, _>(f_t); same::<u32, _>(f_u); same::<u32, _>(f_s); same::<u32, _>(f_counter); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::RegisterShifts) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::ResourceClass) { match it {
    ferry_translator::ResourceClass::Srv {  } => { }
    ferry_translator::ResourceClass::Uav {  } => { }
    ferry_translator::ResourceClass::Cbv {  } => { }
    ferry_translator::ResourceClass::Sampler {  } => { }
    _ => {}
} } };
const _: () = { assert!(ferry_translator::ResourceClass::Srv as i64 == 0); };
const _: () = { assert!(ferry_translator::ResourceClass::Uav as i64 == 1); };
const _: () = { assert!(ferry_translator::ResourceClass::Cbv as i64 == 2); };
const _: () = { assert!(ferry_translator::ResourceClass::Sampler as i64 == 3); };
const _: () = { fn f<'i>(it: ferry_translator::ResourceClass) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::ResourceKind) { match it {
    ferry_translator::ResourceKind::Texture1D {  } => { }
    ferry_translator::ResourceKind::Texture2D {  } => { }
    ferry_translator::ResourceKind::Texture2DMS {  } => { }
    ferry_translator::ResourceKind::Texture3D {  } => { }
    ferry_translator::ResourceKind::TextureCube {  } => { }
    ferry_translator::ResourceKind::Texture1DArray {  } => { }
    ferry_translator::ResourceKind::Texture2DArray {  } => { }
    ferry_translator::ResourceKind::Texture2DMSArray {  } => { }
    ferry_translator::ResourceKind::TextureCubeArray {  } => { }
    ferry_translator::ResourceKind::TypedBuffer {  } => { }
    ferry_translator::ResourceKind::RawBuffer {  } => { }
    ferry_translator::ResourceKind::StructuredBuffer {  } => { }
    ferry_translator::ResourceKind::CBuffer {  } => { }
    ferry_translator::ResourceKind::Sampler {  } => { }
    ferry_translator::ResourceKind::TBuffer {  } => { }
    ferry_translator::ResourceKind::AccelerationStructure {  } => { }
    ferry_translator::ResourceKind::FeedbackTexture2D {  } => { }
    ferry_translator::ResourceKind::FeedbackTexture2DArray {  } => { }
    _ => {}
} } };
const _: () = { assert!(ferry_translator::ResourceKind::Texture1D as i64 == 1); };
const _: () = { assert!(ferry_translator::ResourceKind::Texture2D as i64 == 2); };
const _: () = { assert!(ferry_translator::ResourceKind::Texture2DMS as i64 == 3); };
const _: () = { assert!(ferry_translator::ResourceKind::Texture3D as i64 == 4); };
const _: () = { assert!(ferry_translator::ResourceKind::TextureCube as i64 == 5); };
const _: () = { assert!(ferry_translator::ResourceKind::Texture1DArray as i64 == 6); };
const _: () = { assert!(ferry_translator::ResourceKind::Texture2DArray as i64 == 7); };
const _: () = { assert!(ferry_translator::ResourceKind::Texture2DMSArray as i64 == 8); };
const _: () = { assert!(ferry_translator::ResourceKind::TextureCubeArray as i64 == 9); };
const _: () = { assert!(ferry_translator::ResourceKind::TypedBuffer as i64 == 10); };
const _: () = { assert!(ferry_translator::ResourceKind::RawBuffer as i64 == 11); };
const _: () = { assert!(ferry_translator::ResourceKind::StructuredBuffer as i64 == 12); };
const _: () = { assert!(ferry_translator::ResourceKind::CBuffer as i64 == 13); };
const _: () = { assert!(ferry_translator::ResourceKind::Sampler as i64 == 14); };
const _: () = { assert!(ferry_translator::ResourceKind::TBuffer as i64 == 15); };
const _: () = { assert!(ferry_translator::ResourceKind::AccelerationStructure as i64 == 16); };
const _: () = { assert!(ferry_translator::ResourceKind::FeedbackTexture2D as i64 == 17); };
const _: () = { assert!(ferry_translator::ResourceKind::FeedbackTexture2DArray as i64 == 18); };
const _: () = { fn f<'i>(it: ferry_translator::ResourceKind) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::RootData) { match it {
    ferry_translator::RootData::Push { 0: f_0 } => { same::<u32, _>(f_0); }
    ferry_translator::RootData::Spilled { 0: f_0 } => { same::<u32, _>(f_0); }
    ferry_translator::RootData::ShaderRecord { 0: f_0 } => { same::<u32, _>(f_0); }
    _ => {}
} } };
const _: () = { fn f<'i>(it: ferry_translator::RootData) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::RootLayout) { match it {
    ferry_translator::RootLayout { bindings: f_bindings, parameters: f_parameters, push_constant_bytes: f_push_constant_bytes, spilled_bytes: f_spilled_bytes, shader_record_bytes: f_shader_record_bytes, .. } => { same::<ferry_translator::BindingMap, _>(f_bindings); same::<std::vec::Vec<(ferry_translator::RootData,u32,)>, _>(f_parameters); same::<u32, _>(f_push_constant_bytes); same::<u32, _>(f_spilled_bytes); same::<u32, _>(f_shader_record_bytes); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::RootLayout) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::RootLayoutOptions) { match it {
    ferry_translator::RootLayoutOptions { push_constant_bytes: f_push_constant_bytes, static_samplers: f_static_samplers, heaps: f_heaps, .. } => { same::<u32, _>(f_push_constant_bytes); same::<ferry_translator::Slot, _>(f_static_samplers); same::<std::option::Option<ferry_translator::Heaps>, _>(f_heaps); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::RootLayoutOptions) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::RootParameter) { match it {
    ferry_translator::RootParameter { stages: f_stages, kind: f_kind, .. } => { same::<ferry_translator::Stages, _>(f_stages); same::<ferry_translator::RootParameterKind, _>(f_kind); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::RootParameter) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::RootParameterKind) { match it {
    ferry_translator::RootParameterKind::Table { 0: f_0 } => { same::<std::vec::Vec<ferry_translator::DescriptorRange>, _>(f_0); }
    ferry_translator::RootParameterKind::Constants { space: f_space, register: f_register, words: f_words, .. } => { same::<u32, _>(f_space); same::<u32, _>(f_register); same::<u32, _>(f_words); }
    ferry_translator::RootParameterKind::Descriptor { class: f_class, space: f_space, register: f_register, .. } => { same::<ferry_translator::ResourceClass, _>(f_class); same::<u32, _>(f_space); same::<u32, _>(f_register); }
    _ => {}
} } };
const _: () = { fn f<'i>(it: ferry_translator::RootParameterKind) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::RootSignature) { match it {
    ferry_translator::RootSignature { flags: f_flags, parameters: f_parameters, static_samplers: f_static_samplers, .. } => { same::<u32, _>(f_flags); same::<std::vec::Vec<ferry_translator::RootParameter>, _>(f_parameters); same::<std::vec::Vec<ferry_translator::StaticSampler>, _>(f_static_samplers); }
} } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_translator::RootSignature, a1: &'_ ferry_translator::RootLayoutOptions) -> std::result::Result<ferry_translator::RootLayout, ferry_translator::Error> { <ferry_translator::RootSignature>::layout(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: &'_ [u8]) -> std::result::Result<ferry_translator::RootSignature, ferry_translator::Error> { <ferry_translator::RootSignature>::parse(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_translator::RootSignature) -> bool { <ferry_translator::RootSignature>::is_local(a0) } };
const _: () = { fn f<'i>(it: ferry_translator::RootSignature) -> impl std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::SignatureElement) { match it {
    ferry_translator::SignatureElement { semantic: f_semantic, indices: f_indices, scalar: f_scalar, columns: f_columns, stream: f_stream, locations: f_locations, component: f_component, .. } => { same::<std::string::String, _>(f_semantic); same::<std::vec::Vec<u32>, _>(f_indices); same::<&'static str, _>(f_scalar); same::<u32, _>(f_columns); same::<u32, _>(f_stream); same::<std::vec::Vec<u32>, _>(f_locations); same::<u32, _>(f_component); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::SignatureElement) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::Slot) { match it {
    ferry_translator::Slot { set: f_set, binding: f_binding } => { same::<u32, _>(f_set); same::<u32, _>(f_binding); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::Slot) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::Source) { match it {
    ferry_translator::Source::Descriptor { slot: f_slot, counter: f_counter } => { same::<ferry_translator::Slot, _>(f_slot); same::<std::option::Option<ferry_translator::Slot>, _>(f_counter); }
    ferry_translator::Source::Table { start: f_start, start_shift: f_start_shift, offset: f_offset } => { same::<std::option::Option<ferry_translator::RootData>, _>(f_start); same::<u32, _>(f_start_shift); same::<u32, _>(f_offset); }
    ferry_translator::Source::Constants { data: f_data, words: f_words } => { same::<ferry_translator::RootData, _>(f_data); same::<u32, _>(f_words); }
    ferry_translator::Source::Address { 0: f_0 } => { same::<ferry_translator::RootData, _>(f_0); }
    _ => {}
} } };
const _: () = { fn f<'i>(it: ferry_translator::Source) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::Spill) { match it {
    ferry_translator::Spill::Address { 0: f_0 } => { same::<u32, _>(f_0); }
    ferry_translator::Spill::UniformBuffer { 0: f_0 } => { same::<ferry_translator::Slot, _>(f_0); }
    _ => {}
} } };
const _: () = { fn f<'i>(it: ferry_translator::Spill) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::Stage) { match it {
    ferry_translator::Stage::Pixel {  } => { }
    ferry_translator::Stage::Vertex {  } => { }
    ferry_translator::Stage::Geometry {  } => { }
    ferry_translator::Stage::Hull {  } => { }
    ferry_translator::Stage::Domain {  } => { }
    ferry_translator::Stage::Compute {  } => { }
    ferry_translator::Stage::RayGeneration {  } => { }
    ferry_translator::Stage::Intersection {  } => { }
    ferry_translator::Stage::AnyHit {  } => { }
    ferry_translator::Stage::ClosestHit {  } => { }
    ferry_translator::Stage::Miss {  } => { }
    ferry_translator::Stage::Callable {  } => { }
    ferry_translator::Stage::Mesh {  } => { }
    ferry_translator::Stage::Amplification {  } => { }
    ferry_translator::Stage::Node {  } => { }
    _ => {}
} } };
const _: () = { assert!(ferry_translator::Stage::Pixel as i64 == 0); };
const _: () = { assert!(ferry_translator::Stage::Vertex as i64 == 1); };
const _: () = { assert!(ferry_translator::Stage::Geometry as i64 == 2); };
const _: () = { assert!(ferry_translator::Stage::Hull as i64 == 3); };
const _: () = { assert!(ferry_translator::Stage::Domain as i64 == 4); };
const _: () = { assert!(ferry_translator::Stage::Compute as i64 == 5); };
const _: () = { assert!(ferry_translator::Stage::RayGeneration as i64 == 7); };
const _: () = { assert!(ferry_translator::Stage::Intersection as i64 == 8); };
const _: () = { assert!(ferry_translator::Stage::AnyHit as i64 == 9); };
const _: () = { assert!(ferry_translator::Stage::ClosestHit as i64 == 10); };
const _: () = { assert!(ferry_translator::Stage::Miss as i64 == 11); };
const _: () = { assert!(ferry_translator::Stage::Callable as i64 == 12); };
const _: () = { assert!(ferry_translator::Stage::Mesh as i64 == 13); };
const _: () = { assert!(ferry_translator::Stage::Amplification as i64 == 14); };
const _: () = { assert!(ferry_translator::Stage::Node as i64 == 15); };
const _: () = { fn f<'s, 'i>(a0: ferry_translator::Stage) -> bool { <ferry_translator::Stage>::is_ray_tracing(a0) } };
const _: () = { fn f<'i>(it: ferry_translator::Stage) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'i>(it: ferry_translator::Stages) -> impl std::iter::FromIterator<ferry_translator::Stage> { it } };
const _: () = { fn f(it: ferry_translator::Stages) { match it {
    ferry_translator::Stages { .. } => { }
} } };
const _: () = { fn f() { same::<ferry_translator::Stages, _>(const { <ferry_translator::Stages>::ALL }) } };
const _: () = { fn f<'s, 'i>(a0: ferry_translator::Stages, a1: ferry_translator::Stage) -> bool { <ferry_translator::Stages>::contains(a0, a1) } };
const _: () = { fn f<'i>(it: ferry_translator::Stages) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::hash::Hash + std::iter::FromIterator<ferry_translator::Stage> + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::StaticSampler) { match it {
    ferry_translator::StaticSampler { filter: f_filter, address_modes: f_address_modes, mip_lod_bias: f_mip_lod_bias, max_anisotropy: f_max_anisotropy, comparison: f_comparison, border_color: f_border_color, min_lod: f_min_lod, max_lod: f_max_lod, register: f_register, space: f_space, stages: f_stages, flags: f_flags, .. } => { same::<u32, _>(f_filter); same::<[u32; 3], _>(f_address_modes); same::<f32, _>(f_mip_lod_bias); same::<u32, _>(f_max_anisotropy); same::<u32, _>(f_comparison); same::<u32, _>(f_border_color); same::<f32, _>(f_min_lod); same::<f32, _>(f_max_lod); same::<u32, _>(f_register); same::<u32, _>(f_space); same::<ferry_translator::Stages, _>(f_stages); same::<u32, _>(f_flags); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::StaticSampler) -> impl std::clone::Clone + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::StreamOutputEntry) { match it {
    ferry_translator::StreamOutputEntry { stream: f_stream, semantic: f_semantic, index: f_index, first_component: f_first_component, component_count: f_component_count, buffer: f_buffer, .. } => { same::<u32, _>(f_stream); same::<std::string::String, _>(f_semantic); same::<u32, _>(f_index); same::<u32, _>(f_first_component); same::<u32, _>(f_component_count); same::<u32, _>(f_buffer); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::StreamOutputEntry) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::Subobject) { match it {
    ferry_translator::Subobject { name: f_name, kind: f_kind, .. } => { same::<std::string::String, _>(f_name); same::<ferry_translator::SubobjectKind, _>(f_kind); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::Subobject) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::SubobjectKind) { match it {
    ferry_translator::SubobjectKind::StateObjectConfig { flags: f_flags, .. } => { same::<u32, _>(f_flags); }
    ferry_translator::SubobjectKind::GlobalRootSignature { 0: f_0 } => { same::<std::vec::Vec<u8>, _>(f_0); }
    ferry_translator::SubobjectKind::LocalRootSignature { 0: f_0 } => { same::<std::vec::Vec<u8>, _>(f_0); }
    ferry_translator::SubobjectKind::Association { subobject: f_subobject, exports: f_exports, .. } => { same::<std::string::String, _>(f_subobject); same::<std::vec::Vec<std::string::String>, _>(f_exports); }
    ferry_translator::SubobjectKind::ShaderConfig { max_payload_bytes: f_max_payload_bytes, max_attribute_bytes: f_max_attribute_bytes, .. } => { same::<u32, _>(f_max_payload_bytes); same::<u32, _>(f_max_attribute_bytes); }
    ferry_translator::SubobjectKind::PipelineConfig { max_recursion_depth: f_max_recursion_depth, flags: f_flags, .. } => { same::<u32, _>(f_max_recursion_depth); same::<u32, _>(f_flags); }
    ferry_translator::SubobjectKind::HitGroup { is_procedural: f_is_procedural, any_hit: f_any_hit, closest_hit: f_closest_hit, intersection: f_intersection, .. } => { same::<bool, _>(f_is_procedural); same::<std::option::Option<std::string::String>, _>(f_any_hit); same::<std::option::Option<std::string::String>, _>(f_closest_hit); same::<std::option::Option<std::string::String>, _>(f_intersection); }
    _ => {}
} } };
const _: () = { fn f<'i>(it: ferry_translator::SubobjectKind) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::Summary) { match it {
    ferry_translator::Summary { stage: f_stage, .. } => { same::<std::option::Option<ferry_translator::Stage>, _>(f_stage); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::Summary) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::hash::Hash + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::Target) { match it {
    ferry_translator::Target { features: f_features, grant_needed_features: f_grant_needed_features, limits: f_limits, pipeline: f_pipeline, .. } => { same::<ferry_translator::Features, _>(f_features); same::<bool, _>(f_grant_needed_features); same::<ferry_translator::Limits, _>(f_limits); same::<ferry_translator::PipelineState, _>(f_pipeline); }
} } };
const _: () = { fn f<'s, 'i>(a0: ferry_translator::Features) -> ferry_translator::Target { <ferry_translator::Target>::new(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_translator::Target) -> std::vec::Vec<u8> { <ferry_translator::Target>::to_bytes(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'_ [u8]) -> std::option::Option<ferry_translator::Target> { <ferry_translator::Target>::from_bytes(a0) } };
const _: () = { fn f<'i>(it: ferry_translator::Target) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::Translation) { match it {
    ferry_translator::Translation { words: f_words, entry_point: f_entry_point, stage: f_stage, required_subgroup_size: f_required_subgroup_size, features: f_features, warnings: f_warnings, .. } => { same::<std::vec::Vec<u32>, _>(f_words); same::<std::string::String, _>(f_entry_point); same::<ferry_translator::Stage, _>(f_stage); same::<std::option::Option<u32>, _>(f_required_subgroup_size); same::<ferry_translator::Features, _>(f_features); same::<std::vec::Vec<std::string::String>, _>(f_warnings); }
} } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_translator::Translation, a1: &'_ ferry_translator::Target) -> bool { <ferry_translator::Translation>::holds_for(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_translator::Translation) -> std::vec::Vec<u8> { <ferry_translator::Translation>::details(a0) } };
const _: () = { fn f<'s, 'i>(a0: std::vec::Vec<u32>, a1: &'_ [u8]) -> std::option::Option<ferry_translator::Translation> { <ferry_translator::Translation>::from_parts(a0, a1) } };
const _: () = { fn f<'i>(it: ferry_translator::Translation) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::UsedResource) { match it {
    ferry_translator::UsedResource { name: f_name, class: f_class, kind: f_kind, registers: f_registers, size: f_size, source: f_source, descriptor: f_descriptor, counter: f_counter, fields: f_fields, .. } => { same::<std::option::Option<std::string::String>, _>(f_name); same::<ferry_translator::ResourceClass, _>(f_class); same::<ferry_translator::ResourceKind, _>(f_kind); same::<std::option::Option<ferry_translator::RegisterRange>, _>(f_registers); same::<u32, _>(f_size); same::<ferry_translator::Source, _>(f_source); same::<std::option::Option<ferry_translator::DescriptorBinding>, _>(f_descriptor); same::<std::option::Option<ferry_translator::DescriptorBinding>, _>(f_counter); same::<std::vec::Vec<ferry_translator::Field>, _>(f_fields); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::UsedResource) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::VertexInput) { match it {
    ferry_translator::VertexInput { semantic: f_semantic, index: f_index, location: f_location, .. } => { same::<std::string::String, _>(f_semantic); same::<u32, _>(f_index); same::<u32, _>(f_location); }
} } };
const _: () = { fn f<'s, 'i>(a0: impl std::convert::Into<std::string::String>, a1: u32, a2: u32) -> ferry_translator::VertexInput { <ferry_translator::VertexInput>::new(a0, a1, a2) } };
const _: () = { fn f<'i>(it: ferry_translator::VertexInput) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_translator::WaveSize) { match it {
    ferry_translator::WaveSize { min: f_min, max: f_max, preferred: f_preferred, .. } => { same::<u32, _>(f_min); same::<u32, _>(f_max); same::<std::option::Option<u32>, _>(f_preferred); }
} } };
const _: () = { fn f<'i>(it: ferry_translator::WaveSize) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'s, 'i>(a0: &'_ [&'_ ferry_translator::Module], a1: &'_ str) -> std::result::Result<std::string::String, ferry_translator::Error> { ferry_translator::disassemble(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: &'_ [u8]) -> std::result::Result<ferry_translator::Summary, ferry_translator::Error> { ferry_translator::inspect(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'_ [u8]) -> std::result::Result<ferry_translator::Module, ferry_translator::Error> { ferry_translator::parse(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'_ [u8]) -> std::result::Result<std::vec::Vec<([u8; 4],&'_ [u8],)>, ferry_translator::Error> { ferry_translator::parts(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'_ [&'_ ferry_translator::Module], a1: &'_ str, a2: &'_ ferry_translator::Options, a3: &'_ ferry_translator::Target) -> std::result::Result<ferry_translator::Reflection, ferry_translator::Error> { ferry_translator::reflect(a0, a1, a2, a3) } };
const _: () = { fn f<'s, 'i>(a0: &'_ [u8]) -> std::result::Result<std::vec::Vec<ferry_translator::Subobject>, ferry_translator::Error> { ferry_translator::subobjects(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'_ [&'_ ferry_translator::Module], a1: &'_ str, a2: &'_ ferry_translator::Options, a3: &'_ ferry_translator::Target) -> std::result::Result<ferry_translator::Translation, ferry_translator::Error> { ferry_translator::translate(a0, a1, a2, a3) } };
const _: () = { fn f(it: ferry_cache::Blob) { match it {
    ferry_cache::Blob { .. } => { }
} } };
const _: () = { fn f<'s, 'i>(a0: &'_ [u8]) -> std::result::Result<ferry_cache::Blob, ferry_cache::Error> { <ferry_cache::Blob>::new(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Blob) -> &'s [u8] { <ferry_cache::Blob>::bytes(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Blob) -> ferry_cache::Hash { <ferry_cache::Blob>::hash(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Blob) -> &'s ferry_translator::Summary { <ferry_cache::Blob>::summary(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Blob) -> std::result::Result<std::vec::Vec<(std::string::String,ferry_translator::Stage,)>, ferry_cache::Error> { <ferry_cache::Blob>::entry_points(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Blob, a1: &'_ str) -> std::result::Result<std::option::Option<&'s [u8]>, ferry_cache::Error> { <ferry_cache::Blob>::global_root_signature(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Blob, a1: &'_ str) -> std::result::Result<std::option::Option<&'s [u8]>, ferry_cache::Error> { <ferry_cache::Blob>::local_root_signature(a0, a1) } };
const _: () = { fn f<'i>(it: ferry_cache::Blob) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_cache::Cache) { match it {
    ferry_cache::Cache { .. } => { }
} } };
const _: () = { fn f<'s, 'i>(a0: ferry_cache::Config) -> ferry_cache::Cache { <ferry_cache::Cache>::new(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Cache, a1: &'_ ferry_cache::Request) -> std::result::Result<std::sync::Arc<ferry_translator::Translation>, ferry_cache::Error> { <ferry_cache::Cache>::get(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Cache, a1: &'_ [ferry_cache::Request]) -> std::vec::Vec<std::result::Result<std::sync::Arc<ferry_translator::Translation>, ferry_cache::Error>> { <ferry_cache::Cache>::get_all(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Cache, a1: &'_ ferry_cache::Request) -> std::option::Option<std::sync::Arc<ferry_translator::Translation>> { <ferry_cache::Cache>::lookup(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Cache, a1: ferry_cache::Request) { <ferry_cache::Cache>::prefetch(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Cache) { <ferry_cache::Cache>::cancel_prefetches(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Cache, a1: &'_ std::path::Path) -> std::result::Result<(), ferry_cache::FileError> { <ferry_cache::Cache>::add_pack(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Cache) -> ferry_cache::Counters { <ferry_cache::Cache>::counters(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Cache) { <ferry_cache::Cache>::flush(a0) } };
const _: () = { fn f<'i>(it: ferry_cache::Cache) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin { it } };
const _: () = { fn f(it: ferry_cache::Cause) { match it {
    ferry_cache::Cause::Translator { 0: f_0 } => { same::<ferry_translator::Error, _>(f_0); }
    ferry_cache::Cause::Validator { 0: f_0 } => { same::<std::string::String, _>(f_0); }
    ferry_cache::Cause::Replacement { 0: f_0 } => { same::<std::string::String, _>(f_0); }
    ferry_cache::Cause::Panic { 0: f_0 } => { same::<std::string::String, _>(f_0); }
    _ => {}
} } };
const _: () = { fn f<'i>(it: ferry_cache::Cause) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::convert::From<ferry_translator::Error> + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_cache::Config) { match it {
    ferry_cache::Config { folder: f_folder, disk_limit: f_disk_limit, memory_limit: f_memory_limit, packs: f_packs, threads: f_threads, validation: f_validation, dump_folder: f_dump_folder, replacement_folder: f_replacement_folder, .. } => { same::<std::option::Option<std::path::PathBuf>, _>(f_folder); same::<u64, _>(f_disk_limit); same::<u64, _>(f_memory_limit); same::<std::vec::Vec<std::path::PathBuf>, _>(f_packs); same::<usize, _>(f_threads); same::<ferry_cache::Validation, _>(f_validation); same::<std::option::Option<std::path::PathBuf>, _>(f_dump_folder); same::<std::option::Option<std::path::PathBuf>, _>(f_replacement_folder); }
} } };
const _: () = { fn f<'s, 'i>() -> ferry_cache::Config { <ferry_cache::Config>::from_env() } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Config) -> std::vec::Vec<std::path::PathBuf> { <ferry_cache::Config>::pack_files(a0) } };
const _: () = { fn f<'i>(it: ferry_cache::Config) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_cache::Counters) { match it {
    ferry_cache::Counters { memory_hits: f_memory_hits, pack_hits: f_pack_hits, disk_hits: f_disk_hits, misses: f_misses, translations: f_translations, failures: f_failures, disk_writes: f_disk_writes, disk_evictions: f_disk_evictions, memory_bytes: f_memory_bytes, load_time: f_load_time, translation_time: f_translation_time, validation_time: f_validation_time, .. } => { same::<u64, _>(f_memory_hits); same::<u64, _>(f_pack_hits); same::<u64, _>(f_disk_hits); same::<u64, _>(f_misses); same::<u64, _>(f_translations); same::<u64, _>(f_failures); same::<u64, _>(f_disk_writes); same::<u64, _>(f_disk_evictions); same::<u64, _>(f_memory_bytes); same::<std::time::Duration, _>(f_load_time); same::<std::time::Duration, _>(f_translation_time); same::<std::time::Duration, _>(f_validation_time); }
} } };
const _: () = { fn f<'i>(it: ferry_cache::Counters) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_cache::DiskCache) { match it {
    ferry_cache::DiskCache { .. } => { }
} } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::DiskCache) -> std::result::Result<ferry_cache::Usage, ferry_cache::FileError> { <ferry_cache::DiskCache>::usage(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::DiskCache) -> std::result::Result<impl std::iter::Iterator<Item = std::result::Result<ferry_cache::StoredModule, ferry_cache::FileError>>, ferry_cache::FileError> { <ferry_cache::DiskCache>::modules(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::DiskCache, a1: u64, a2: bool) -> std::result::Result<ferry_cache::Usage, ferry_cache::FileError> { <ferry_cache::DiskCache>::prune(a0, a1, a2) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::DiskCache) -> std::result::Result<ferry_cache::Usage, ferry_cache::FileError> { <ferry_cache::DiskCache>::clear(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'_ std::path::Path) -> ferry_cache::DiskCache { <ferry_cache::DiskCache>::new(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::DiskCache, a1: ferry_cache::StoredModule, a2: u64) -> std::result::Result<std::option::Option<ferry_cache::Usage>, ferry_cache::FileError> { <ferry_cache::DiskCache>::store(a0, a1, a2) } };
const _: () = { fn f<'i>(it: ferry_cache::DiskCache) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_cache::Error) { match it {
    ferry_cache::Error { shader: f_shader, entry_point: f_entry_point, cause: f_cause, .. } => { same::<ferry_cache::Hash, _>(f_shader); same::<std::option::Option<std::string::String>, _>(f_entry_point); same::<ferry_cache::Cause, _>(f_cause); }
} } };
const _: () = { fn f<'i>(it: ferry_cache::Error) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_cache::FileError) { match it {
    ferry_cache::FileError { path: f_path, cause: f_cause, .. } => { same::<std::path::PathBuf, _>(f_path); same::<std::io::Error, _>(f_cause); }
} } };
const _: () = { fn f<'i>(it: ferry_cache::FileError) -> impl std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync + std::marker::Unpin { it } };
const _: () = { fn f(it: ferry_cache::Hash) { match it {
    ferry_cache::Hash { .. } => { }
} } };
const _: () = { fn f() { same::<ferry_cache::Hash, _>(const { <ferry_cache::Hash>::TRANSLATOR }) } };
const _: () = { fn f<'s, 'i>(a0: &'_ [u8]) -> ferry_cache::Hash { <ferry_cache::Hash>::of(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Hash) -> &'s [u8; 32] { <ferry_cache::Hash>::as_bytes(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Hash) -> std::string::String { <ferry_cache::Hash>::short(a0) } };
const _: () = { fn f<'i>(it: ferry_cache::Hash) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_cache::NoValidator) { match it {
    ferry_cache::NoValidator { .. } => { }
} } };
const _: () = { fn f<'i>(it: ferry_cache::NoValidator) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::error::Error + std::fmt::Debug + std::fmt::Display + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_cache::Pack) { match it {
    ferry_cache::Pack { .. } => { }
} } };
const _: () = { fn f<'s, 'i>(a0: &'_ std::path::Path) -> std::result::Result<ferry_cache::Pack, ferry_cache::FileError> { <ferry_cache::Pack>::open(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Pack) -> ferry_cache::Hash { <ferry_cache::Pack>::translator(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Pack) -> impl std::iter::ExactSizeIterator<Item = std::result::Result<ferry_cache::StoredModule, ferry_cache::FileError>> { <ferry_cache::Pack>::modules(a0) } };
const _: () = { fn f<'i>(it: ferry_cache::Pack) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_cache::PackWriter) { match it {
    ferry_cache::PackWriter { .. } => { }
} } };
const _: () = { fn f<'s, 'i>(a0: &'_ std::path::Path, a1: ferry_cache::Hash) -> std::result::Result<ferry_cache::PackWriter, ferry_cache::FileError> { <ferry_cache::PackWriter>::create(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: &'s mut ferry_cache::PackWriter, a1: &'_ ferry_cache::StoredModule) -> std::result::Result<(), ferry_cache::FileError> { <ferry_cache::PackWriter>::add(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: ferry_cache::PackWriter) -> std::result::Result<usize, ferry_cache::FileError> { <ferry_cache::PackWriter>::finish(a0) } };
const _: () = { fn f<'i>(it: ferry_cache::PackWriter) -> impl std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_cache::Request) { match it {
    ferry_cache::Request { blob: f_blob, entry_point: f_entry_point, options: f_options, target: f_target, libraries: f_libraries, .. } => { same::<ferry_cache::Blob, _>(f_blob); same::<std::string::String, _>(f_entry_point); same::<ferry_translator::Options, _>(f_options); same::<ferry_translator::Target, _>(f_target); same::<std::vec::Vec<ferry_cache::Blob>, _>(f_libraries); }
} } };
const _: () = { fn f<'s, 'i>(a0: ferry_cache::Blob, a1: impl std::convert::Into<std::string::String>, a2: ferry_translator::Options, a3: ferry_translator::Target) -> ferry_cache::Request { <ferry_cache::Request>::new(a0, a1, a2, a3) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Request) -> ferry_cache::Hash { <ferry_cache::Request>::key(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Request) -> std::result::Result<ferry_translator::Reflection, ferry_cache::Error> { <ferry_cache::Request>::reflect(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Request) -> std::result::Result<std::string::String, ferry_cache::Error> { <ferry_cache::Request>::disassemble(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Request, a1: impl std::convert::Into<ferry_cache::Cause>) -> ferry_cache::Error { <ferry_cache::Request>::error(a0, a1) } };
const _: () = { fn f<'i>(it: ferry_cache::Request) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_cache::StoredModule) { match it {
    ferry_cache::StoredModule { key: f_key, shader: f_shader, translator: f_translator, validated: f_validated, entry_point: f_entry_point, words: f_words, .. } => { same::<ferry_cache::Hash, _>(f_key); same::<ferry_cache::Hash, _>(f_shader); same::<ferry_cache::Hash, _>(f_translator); same::<bool, _>(f_validated); same::<std::string::String, _>(f_entry_point); same::<std::vec::Vec<u32>, _>(f_words); }
} } };
const _: () = { fn f<'s, 'i>(a0: &'_ ferry_cache::Request, a1: &'_ ferry_translator::Translation, a2: bool) -> ferry_cache::StoredModule { <ferry_cache::StoredModule>::new(a0, a1, a2) } };
const _: () = { fn f<'s, 'i>(a0: ferry_cache::StoredModule) -> std::option::Option<ferry_translator::Translation> { <ferry_cache::StoredModule>::into_translation(a0) } };
const _: () = { fn f<'i>(it: ferry_cache::StoredModule) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_cache::Usage) { match it {
    ferry_cache::Usage { files: f_files, bytes: f_bytes, .. } => { same::<u64, _>(f_files); same::<u64, _>(f_bytes); }
} } };
const _: () = { fn f<'i>(it: ferry_cache::Usage) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_cache::Validation) { match it {
    ferry_cache::Validation::BuiltIn {  } => { }
    ferry_cache::Validation::Background {  } => { }
    ferry_cache::Validation::Full {  } => { }
    _ => {}
} } };
const _: () = { assert!(ferry_cache::Validation::BuiltIn as i64 == 0); };
const _: () = { assert!(ferry_cache::Validation::Background as i64 == 1); };
const _: () = { assert!(ferry_cache::Validation::Full as i64 == 2); };
const _: () = { fn f<'i>(it: ferry_cache::Validation) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_cache::Validator) { match it {
    ferry_cache::Validator { .. } => { }
} } };
const _: () = { fn f<'s, 'i>() -> std::result::Result<ferry_cache::Validator, ferry_cache::NoValidator> { <ferry_cache::Validator>::load() } };
const _: () = { fn f<'s, 'i>(a0: std::option::Option<&'_ std::path::Path>) -> std::result::Result<ferry_cache::Validator, ferry_cache::NoValidator> { <ferry_cache::Validator>::load_as_if_in(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'_ std::path::Path) -> std::result::Result<ferry_cache::Validator, ferry_cache::NoValidator> { <ferry_cache::Validator>::load_from(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'s ferry_cache::Validator, a1: &'_ [u32], a2: ferry_translator::Features) -> std::result::Result<(), std::string::String> { <ferry_cache::Validator>::validate(a0, a1, a2) } };
const _: () = { fn f<'i>(it: ferry_cache::Validator) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'s, 'i>(a0: &'_ str) -> std::option::Option<u64> { ferry_cache::parse_size(a0) } };
const _: () = { fn f<'s, 'i>(a0: &'_ std::path::Path) -> std::result::Result<ferry_cache::Request, ferry_cache::FileError> { ferry_cache::read_dump(a0) } };
const _: () = { fn f(it: ferry_ext::Device) { match it {
    ferry_ext::Device { .. } => { }
} } };
const _: () = { fn f<'s, 'i>(a0: &'_ ash::Instance, a1: &'_ ash::Device) -> std::option::Option<ferry_ext::Device> { <ferry_ext::Device>::new(a0, a1) } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::Device, a1: &'_ [ferry_ext::DxilPrefetchInfo<'_>]) -> ash::prelude::VkResult<()> { <ferry_ext::Device>::prefetch_shaders(a0, a1) } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::Device) { <ferry_ext::Device>::wait_idle(a0) } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::Device, a1: &'_ std::ffi::CStr) -> ash::prelude::VkResult<()> { <ferry_ext::Device>::add_pack(a0, a1) } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::Device) -> ferry_ext::DxilCounters<'static> { <ferry_ext::Device>::counters(a0) } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::Device) -> ash::prelude::VkResult<std::vec::Vec<std::string::String>> { <ferry_ext::Device>::automatic_features(a0) } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::Device) -> ash::prelude::VkResult<ferry_ext::DxilHeapProperties<'static>> { <ferry_ext::Device>::heap_properties(a0) } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::Device, a1: &'_ ferry_ext::RootSignatureCreateInfo<'_>, a2: std::option::Option<&'_ ash::vk::AllocationCallbacks<'_>>) -> ash::prelude::VkResult<ferry_ext::RootSignature> { <ferry_ext::Device>::create_root_signature(a0, a1, a2) } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::Device, a1: ferry_ext::RootSignature, a2: std::option::Option<&'_ ash::vk::AllocationCallbacks<'_>>) { <ferry_ext::Device>::destroy_root_signature(a0, a1, a2) } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::Device, a1: ferry_ext::RootSignature) -> ferry_ext::RootSignatureProperties<'static> { <ferry_ext::Device>::root_signature_properties(a0, a1) } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::Device, a1: ash::vk::ShaderModule) -> ash::prelude::VkResult<ferry_ext::Reflection<ferry_ext::DxilModuleReflection<'static>>> { <ferry_ext::Device>::reflect_module(a0, a1) } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::Device, a1: &'_ ash::vk::PipelineShaderStageCreateInfo<'_>, a2: ash::vk::PipelineLayout) -> ash::prelude::VkResult<ferry_ext::Reflection<ferry_ext::DxilShaderReflection<'static>>> { <ferry_ext::Device>::reflect_shader(a0, a1, a2) } };
const _: () = { fn f<'i>(it: ferry_ext::Device) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_ext::DeviceDxilCreateFlags) { match it {
    ferry_ext::DeviceDxilCreateFlags { .. } => { }
} } };
const _: () = { fn f() { same::<ferry_ext::DeviceDxilCreateFlags, _>(const { <ferry_ext::DeviceDxilCreateFlags>::NO_AUTOMATIC_FEATURES }) } };
const _: () = { fn f() { same::<ferry_ext::DeviceDxilCreateFlags, _>(const { <ferry_ext::DeviceDxilCreateFlags>::NO_ROBUSTNESS }) } };
const _: () = { fn f() { same::<ferry_ext::DeviceDxilCreateFlags, _>(const { <ferry_ext::DeviceDxilCreateFlags>::KNOWN }) } };
const _: () = { const fn f<'s, 'i>() -> ferry_ext::DeviceDxilCreateFlags { <ferry_ext::DeviceDxilCreateFlags>::empty() } };
const _: () = { const fn f<'s, 'i>(a0: ash::vk::Flags) -> ferry_ext::DeviceDxilCreateFlags { <ferry_ext::DeviceDxilCreateFlags>::from_raw(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::DeviceDxilCreateFlags) -> ash::vk::Flags { <ferry_ext::DeviceDxilCreateFlags>::as_raw(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::DeviceDxilCreateFlags) -> bool { <ferry_ext::DeviceDxilCreateFlags>::is_empty(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::DeviceDxilCreateFlags, a1: ferry_ext::DeviceDxilCreateFlags) -> bool { <ferry_ext::DeviceDxilCreateFlags>::intersects(a0, a1) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::DeviceDxilCreateFlags, a1: ferry_ext::DeviceDxilCreateFlags) -> bool { <ferry_ext::DeviceDxilCreateFlags>::contains(a0, a1) } };
const _: () = { fn f<'i>(it: ferry_ext::DeviceDxilCreateFlags) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::ops::BitAnd + std::ops::BitAndAssign + std::ops::BitOr + std::ops::BitOrAssign + std::ops::BitXor + std::ops::BitXorAssign + std::ops::Not + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'a>(it: ferry_ext::DeviceDxilCreateInfo<'a>) { match it {
    ferry_ext::DeviceDxilCreateInfo { s_type: f_s_type, p_next: f_p_next, flags: f_flags, _marker: f__marker } => { same::<ash::vk::StructureType, _>(f_s_type); same::<*const std::ffi::c_void, _>(f_p_next); same::<ferry_ext::DeviceDxilCreateFlags, _>(f_flags); same::<std::marker::PhantomData<&'a ()>, _>(f__marker); }
} } };
const _: () = { fn f<'s, 'i>(a0: ferry_ext::DeviceDxilCreateInfo<'i>, a1: ferry_ext::DeviceDxilCreateFlags) -> ferry_ext::DeviceDxilCreateInfo<'i> { <ferry_ext::DeviceDxilCreateInfo<'i>>::flags(a0, a1) } };
const _: () = { fn f<'i, 'a>(it: ferry_ext::DeviceDxilCreateInfo<'a>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'i>(it: ferry_ext::DeviceDxilCreateInfo<'i>) -> impl ash::vk::ExtendsDeviceCreateInfo + ash::vk::TaggedStructure + std::default::Default + std::marker::Send + std::marker::Sync { it } };
const _: () = { fn f(it: ferry_ext::DeviceDxilHeapCreateFlags) { match it {
    ferry_ext::DeviceDxilHeapCreateFlags { .. } => { }
} } };
const _: () = { fn f() { same::<ferry_ext::DeviceDxilHeapCreateFlags, _>(const { <ferry_ext::DeviceDxilHeapCreateFlags>::BOUNDS_CHECKS }) } };
const _: () = { fn f() { same::<ferry_ext::DeviceDxilHeapCreateFlags, _>(const { <ferry_ext::DeviceDxilHeapCreateFlags>::DESCRIPTOR_BUFFER }) } };
const _: () = { fn f() { same::<ferry_ext::DeviceDxilHeapCreateFlags, _>(const { <ferry_ext::DeviceDxilHeapCreateFlags>::NO_MUTABLE_DESCRIPTORS }) } };
const _: () = { fn f() { same::<ferry_ext::DeviceDxilHeapCreateFlags, _>(const { <ferry_ext::DeviceDxilHeapCreateFlags>::KNOWN }) } };
const _: () = { const fn f<'s, 'i>() -> ferry_ext::DeviceDxilHeapCreateFlags { <ferry_ext::DeviceDxilHeapCreateFlags>::empty() } };
const _: () = { const fn f<'s, 'i>(a0: ash::vk::Flags) -> ferry_ext::DeviceDxilHeapCreateFlags { <ferry_ext::DeviceDxilHeapCreateFlags>::from_raw(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::DeviceDxilHeapCreateFlags) -> ash::vk::Flags { <ferry_ext::DeviceDxilHeapCreateFlags>::as_raw(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::DeviceDxilHeapCreateFlags) -> bool { <ferry_ext::DeviceDxilHeapCreateFlags>::is_empty(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::DeviceDxilHeapCreateFlags, a1: ferry_ext::DeviceDxilHeapCreateFlags) -> bool { <ferry_ext::DeviceDxilHeapCreateFlags>::intersects(a0, a1) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::DeviceDxilHeapCreateFlags, a1: ferry_ext::DeviceDxilHeapCreateFlags) -> bool { <ferry_ext::DeviceDxilHeapCreateFlags>::contains(a0, a1) } };
const _: () = { fn f<'i>(it: ferry_ext::DeviceDxilHeapCreateFlags) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::ops::BitAnd + std::ops::BitAndAssign + std::ops::BitOr + std::ops::BitOrAssign + std::ops::BitXor + std::ops::BitXorAssign + std::ops::Not + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'a>(it: ferry_ext::DeviceDxilHeapCreateInfo<'a>) { match it {
    ferry_ext::DeviceDxilHeapCreateInfo { s_type: f_s_type, p_next: f_p_next, flags: f_flags, resource_descriptor_count: f_resource_descriptor_count, sampler_descriptor_count: f_sampler_descriptor_count, buffer_view_alignment: f_buffer_view_alignment, _marker: f__marker } => { same::<ash::vk::StructureType, _>(f_s_type); same::<*const std::ffi::c_void, _>(f_p_next); same::<ferry_ext::DeviceDxilHeapCreateFlags, _>(f_flags); same::<u32, _>(f_resource_descriptor_count); same::<u32, _>(f_sampler_descriptor_count); same::<u32, _>(f_buffer_view_alignment); same::<std::marker::PhantomData<&'a ()>, _>(f__marker); }
} } };
const _: () = { fn f<'s, 'i>(a0: ferry_ext::DeviceDxilHeapCreateInfo<'i>, a1: ferry_ext::DeviceDxilHeapCreateFlags) -> ferry_ext::DeviceDxilHeapCreateInfo<'i> { <ferry_ext::DeviceDxilHeapCreateInfo<'i>>::flags(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: ferry_ext::DeviceDxilHeapCreateInfo<'i>, a1: u32) -> ferry_ext::DeviceDxilHeapCreateInfo<'i> { <ferry_ext::DeviceDxilHeapCreateInfo<'i>>::resource_descriptor_count(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: ferry_ext::DeviceDxilHeapCreateInfo<'i>, a1: u32) -> ferry_ext::DeviceDxilHeapCreateInfo<'i> { <ferry_ext::DeviceDxilHeapCreateInfo<'i>>::sampler_descriptor_count(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: ferry_ext::DeviceDxilHeapCreateInfo<'i>, a1: u32) -> ferry_ext::DeviceDxilHeapCreateInfo<'i> { <ferry_ext::DeviceDxilHeapCreateInfo<'i>>::buffer_view_alignment(a0, a1) } };
const _: () = { fn f<'i, 'a>(it: ferry_ext::DeviceDxilHeapCreateInfo<'a>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'i>(it: ferry_ext::DeviceDxilHeapCreateInfo<'i>) -> impl ash::vk::ExtendsDeviceCreateInfo + ash::vk::TaggedStructure + std::default::Default + std::marker::Send + std::marker::Sync { it } };
const _: () = { fn f<'a>(it: ferry_ext::DeviceDxilLimits<'a>) { match it {
    ferry_ext::DeviceDxilLimits { s_type: f_s_type, p_next: f_p_next, max_push_constants_size: f_max_push_constants_size, max_uniform_buffer_range: f_max_uniform_buffer_range, max_uniform_buffers: f_max_uniform_buffers, max_storage_buffers: f_max_storage_buffers, max_acceleration_structures: f_max_acceleration_structures, min_storage_buffer_offset_alignment: f_min_storage_buffer_offset_alignment, _marker: f__marker } => { same::<ash::vk::StructureType, _>(f_s_type); same::<*const std::ffi::c_void, _>(f_p_next); same::<u32, _>(f_max_push_constants_size); same::<u32, _>(f_max_uniform_buffer_range); same::<u32, _>(f_max_uniform_buffers); same::<u32, _>(f_max_storage_buffers); same::<u32, _>(f_max_acceleration_structures); same::<u32, _>(f_min_storage_buffer_offset_alignment); same::<std::marker::PhantomData<&'a ()>, _>(f__marker); }
} } };
const _: () = { fn f<'s, 'i>(a0: ferry_ext::DeviceDxilLimits<'i>, a1: u32) -> ferry_ext::DeviceDxilLimits<'i> { <ferry_ext::DeviceDxilLimits<'i>>::max_push_constants_size(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: ferry_ext::DeviceDxilLimits<'i>, a1: u32) -> ferry_ext::DeviceDxilLimits<'i> { <ferry_ext::DeviceDxilLimits<'i>>::max_uniform_buffer_range(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: ferry_ext::DeviceDxilLimits<'i>, a1: u32) -> ferry_ext::DeviceDxilLimits<'i> { <ferry_ext::DeviceDxilLimits<'i>>::max_uniform_buffers(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: ferry_ext::DeviceDxilLimits<'i>, a1: u32) -> ferry_ext::DeviceDxilLimits<'i> { <ferry_ext::DeviceDxilLimits<'i>>::max_storage_buffers(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: ferry_ext::DeviceDxilLimits<'i>, a1: u32) -> ferry_ext::DeviceDxilLimits<'i> { <ferry_ext::DeviceDxilLimits<'i>>::max_acceleration_structures(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: ferry_ext::DeviceDxilLimits<'i>, a1: u32) -> ferry_ext::DeviceDxilLimits<'i> { <ferry_ext::DeviceDxilLimits<'i>>::min_storage_buffer_offset_alignment(a0, a1) } };
const _: () = { fn f<'i, 'a>(it: ferry_ext::DeviceDxilLimits<'a>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'i>(it: ferry_ext::DeviceDxilLimits<'i>) -> impl ash::vk::ExtendsDeviceCreateInfo + ash::vk::TaggedStructure + std::default::Default + std::marker::Send + std::marker::Sync { it } };
const _: () = { fn f(it: ferry_ext::DxilBindingRule) { match it {
    ferry_ext::DxilBindingRule { register_class: f_register_class, space: f_space, first_register: f_first_register, register_count: f_register_count, stages: f_stages, source: f_source } => { same::<ferry_ext::DxilRegisterClass, _>(f_register_class); same::<u32, _>(f_space); same::<u32, _>(f_first_register); same::<u32, _>(f_register_count); same::<ash::vk::ShaderStageFlags, _>(f_stages); same::<ferry_ext::DxilSource, _>(f_source); }
} } };
const _: () = { fn f<'i>(it: ferry_ext::DxilBindingRule) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_ext::DxilCounterForm) { match it {
    ferry_ext::DxilCounterForm { .. } => { }
} } };
const _: () = { fn f() { same::<ferry_ext::DxilCounterForm, _>(const { <ferry_ext::DxilCounterForm>::STORAGE_BUFFERS }) } };
const _: () = { fn f() { same::<ferry_ext::DxilCounterForm, _>(const { <ferry_ext::DxilCounterForm>::TEXEL_BUFFERS }) } };
const _: () = { fn f() { same::<ferry_ext::DxilCounterForm, _>(const { <ferry_ext::DxilCounterForm>::ADDRESSES }) } };
const _: () = { const fn f<'s, 'i>(a0: i32) -> ferry_ext::DxilCounterForm { <ferry_ext::DxilCounterForm>::from_raw(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::DxilCounterForm) -> i32 { <ferry_ext::DxilCounterForm>::as_raw(a0) } };
const _: () = { fn f<'i>(it: ferry_ext::DxilCounterForm) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'a>(it: ferry_ext::DxilCounters<'a>) { match it {
    ferry_ext::DxilCounters { s_type: f_s_type, p_next: f_p_next, memory_hits: f_memory_hits, disk_hits: f_disk_hits, pack_hits: f_pack_hits, misses: f_misses, translations: f_translations, failures: f_failures, load_nanoseconds: f_load_nanoseconds, translation_nanoseconds: f_translation_nanoseconds, validation_nanoseconds: f_validation_nanoseconds, _marker: f__marker } => { same::<ash::vk::StructureType, _>(f_s_type); same::<*mut std::ffi::c_void, _>(f_p_next); same::<u64, _>(f_memory_hits); same::<u64, _>(f_disk_hits); same::<u64, _>(f_pack_hits); same::<u64, _>(f_misses); same::<u64, _>(f_translations); same::<u64, _>(f_failures); same::<u64, _>(f_load_nanoseconds); same::<u64, _>(f_translation_nanoseconds); same::<u64, _>(f_validation_nanoseconds); same::<std::marker::PhantomData<&'a ()>, _>(f__marker); }
} } };
const _: () = { fn f<'i, 'a>(it: ferry_ext::DxilCounters<'a>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'i>(it: ferry_ext::DxilCounters<'i>) -> impl ash::vk::TaggedStructure + std::default::Default + std::marker::Send + std::marker::Sync { it } };
const _: () = { fn f(it: ferry_ext::DxilDescriptorBinding) { match it {
    ferry_ext::DxilDescriptorBinding { slot: f_slot, descriptor_type: f_descriptor_type, descriptor_count: f_descriptor_count } => { same::<ferry_ext::DxilSlot, _>(f_slot); same::<ash::vk::DescriptorType, _>(f_descriptor_type); same::<u32, _>(f_descriptor_count); }
} } };
const _: () = { fn f<'i>(it: ferry_ext::DxilDescriptorBinding) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_ext::DxilEntryPoint) { match it {
    ferry_ext::DxilEntryPoint { p_name: f_p_name, stage: f_stage } => { same::<*const std::ffi::c_char, _>(f_p_name); same::<ash::vk::ShaderStageFlags, _>(f_stage); }
} } };
const _: () = { fn f<'i>(it: ferry_ext::DxilEntryPoint) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_ext::DxilField) { match it {
    ferry_ext::DxilField { p_name: f_p_name, offset: f_offset, p_scalar_type: f_p_scalar_type, rows: f_rows, columns: f_columns, row_major: f_row_major, dimension_count: f_dimension_count, p_dimensions: f_p_dimensions, field_count: f_field_count, p_fields: f_p_fields } => { same::<*const std::ffi::c_char, _>(f_p_name); same::<u32, _>(f_offset); same::<*const std::ffi::c_char, _>(f_p_scalar_type); same::<u32, _>(f_rows); same::<u32, _>(f_columns); same::<ash::vk::Bool32, _>(f_row_major); same::<u32, _>(f_dimension_count); same::<*const u32, _>(f_p_dimensions); same::<u32, _>(f_field_count); same::<*const ferry_ext::DxilField, _>(f_p_fields); }
} } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::DxilField) -> &'s [u32] { <ferry_ext::DxilField>::dimensions(a0) } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::DxilField) -> &'s [ferry_ext::DxilField] { <ferry_ext::DxilField>::fields(a0) } };
const _: () = { fn f<'i>(it: ferry_ext::DxilField) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_ext::DxilHeapLayout) { match it {
    ferry_ext::DxilHeapLayout { flags: f_flags, sampled_images: f_sampled_images, storage_images: f_storage_images, uniform_texel_buffers: f_uniform_texel_buffers, storage_texel_buffers: f_storage_texel_buffers, storage_buffers: f_storage_buffers, uniform_buffers: f_uniform_buffers, acceleration_structures: f_acceleration_structures, samplers: f_samplers, counters: f_counters, counter_form: f_counter_form, buffer_ranges: f_buffer_ranges, resource_bound: f_resource_bound, sampler_bound: f_sampler_bound } => { same::<ferry_ext::DxilHeapLayoutFlags, _>(f_flags); same::<ferry_ext::DxilSlot, _>(f_sampled_images); same::<ferry_ext::DxilSlot, _>(f_storage_images); same::<ferry_ext::DxilSlot, _>(f_uniform_texel_buffers); same::<ferry_ext::DxilSlot, _>(f_storage_texel_buffers); same::<ferry_ext::DxilSlot, _>(f_storage_buffers); same::<ferry_ext::DxilSlot, _>(f_uniform_buffers); same::<ferry_ext::DxilSlot, _>(f_acceleration_structures); same::<ferry_ext::DxilSlot, _>(f_samplers); same::<ferry_ext::DxilSlot, _>(f_counters); same::<ferry_ext::DxilCounterForm, _>(f_counter_form); same::<ferry_ext::DxilSlot, _>(f_buffer_ranges); same::<u32, _>(f_resource_bound); same::<u32, _>(f_sampler_bound); }
} } };
const _: () = { fn f<'i>(it: ferry_ext::DxilHeapLayout) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_ext::DxilHeapLayoutFlags) { match it {
    ferry_ext::DxilHeapLayoutFlags { .. } => { }
} } };
const _: () = { fn f() { same::<ferry_ext::DxilHeapLayoutFlags, _>(const { <ferry_ext::DxilHeapLayoutFlags>::ACCELERATION_STRUCTURE_ADDRESSES }) } };
const _: () = { fn f() { same::<ferry_ext::DxilHeapLayoutFlags, _>(const { <ferry_ext::DxilHeapLayoutFlags>::CONSTANT_BUFFERS_AS_STORAGE }) } };
const _: () = { fn f() { same::<ferry_ext::DxilHeapLayoutFlags, _>(const { <ferry_ext::DxilHeapLayoutFlags>::RAW_BUFFERS_AS_TEXELS }) } };
const _: () = { fn f() { same::<ferry_ext::DxilHeapLayoutFlags, _>(const { <ferry_ext::DxilHeapLayoutFlags>::BUFFER_RANGES }) } };
const _: () = { fn f() { same::<ferry_ext::DxilHeapLayoutFlags, _>(const { <ferry_ext::DxilHeapLayoutFlags>::KNOWN }) } };
const _: () = { const fn f<'s, 'i>() -> ferry_ext::DxilHeapLayoutFlags { <ferry_ext::DxilHeapLayoutFlags>::empty() } };
const _: () = { const fn f<'s, 'i>(a0: ash::vk::Flags) -> ferry_ext::DxilHeapLayoutFlags { <ferry_ext::DxilHeapLayoutFlags>::from_raw(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::DxilHeapLayoutFlags) -> ash::vk::Flags { <ferry_ext::DxilHeapLayoutFlags>::as_raw(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::DxilHeapLayoutFlags) -> bool { <ferry_ext::DxilHeapLayoutFlags>::is_empty(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::DxilHeapLayoutFlags, a1: ferry_ext::DxilHeapLayoutFlags) -> bool { <ferry_ext::DxilHeapLayoutFlags>::intersects(a0, a1) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::DxilHeapLayoutFlags, a1: ferry_ext::DxilHeapLayoutFlags) -> bool { <ferry_ext::DxilHeapLayoutFlags>::contains(a0, a1) } };
const _: () = { fn f<'i>(it: ferry_ext::DxilHeapLayoutFlags) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::ops::BitAnd + std::ops::BitAndAssign + std::ops::BitOr + std::ops::BitOrAssign + std::ops::BitXor + std::ops::BitXorAssign + std::ops::Not + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'a>(it: ferry_ext::DxilHeapProperties<'a>) { match it {
    ferry_ext::DxilHeapProperties { s_type: f_s_type, p_next: f_p_next, layout: f_layout, mutable_descriptors: f_mutable_descriptors, resource_descriptor_count: f_resource_descriptor_count, sampler_descriptor_count: f_sampler_descriptor_count, storage_buffer_alignment: f_storage_buffer_alignment, resource_set_layout: f_resource_set_layout, sampler_set_layout: f_sampler_set_layout, pool_flags: f_pool_flags, pool_size_count: f_pool_size_count, p_pool_sizes: f_p_pool_sizes, _marker: f__marker } => { same::<ash::vk::StructureType, _>(f_s_type); same::<*mut std::ffi::c_void, _>(f_p_next); same::<ferry_ext::DxilHeapLayout, _>(f_layout); same::<ash::vk::Bool32, _>(f_mutable_descriptors); same::<u32, _>(f_resource_descriptor_count); same::<u32, _>(f_sampler_descriptor_count); same::<u32, _>(f_storage_buffer_alignment); same::<ash::vk::DescriptorSetLayout, _>(f_resource_set_layout); same::<ash::vk::DescriptorSetLayout, _>(f_sampler_set_layout); same::<ash::vk::DescriptorPoolCreateFlags, _>(f_pool_flags); same::<u32, _>(f_pool_size_count); same::<*const ash::vk::DescriptorPoolSize, _>(f_p_pool_sizes); same::<std::marker::PhantomData<&'a ()>, _>(f__marker); }
} } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::DxilHeapProperties<'i>) -> &'s [ash::vk::DescriptorPoolSize] { <ferry_ext::DxilHeapProperties<'i>>::pool_sizes(a0) } };
const _: () = { fn f<'i, 'a>(it: ferry_ext::DxilHeapProperties<'a>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'i>(it: ferry_ext::DxilHeapProperties<'i>) -> impl ash::vk::TaggedStructure + std::default::Default + std::marker::Send + std::marker::Sync { it } };
const _: () = { fn f<'a>(it: ferry_ext::DxilModuleReflection<'a>) { match it {
    ferry_ext::DxilModuleReflection { s_type: f_s_type, p_next: f_p_next, entry_point_count: f_entry_point_count, p_entry_points: f_p_entry_points, subobject_count: f_subobject_count, p_subobjects: f_p_subobjects, _marker: f__marker } => { same::<ash::vk::StructureType, _>(f_s_type); same::<*mut std::ffi::c_void, _>(f_p_next); same::<u32, _>(f_entry_point_count); same::<*const ferry_ext::DxilEntryPoint, _>(f_p_entry_points); same::<u32, _>(f_subobject_count); same::<*const ferry_ext::DxilSubobject, _>(f_p_subobjects); same::<std::marker::PhantomData<&'a ()>, _>(f__marker); }
} } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::DxilModuleReflection<'i>) -> &'s [ferry_ext::DxilEntryPoint] { <ferry_ext::DxilModuleReflection<'i>>::entry_points(a0) } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::DxilModuleReflection<'i>) -> &'s [ferry_ext::DxilSubobject] { <ferry_ext::DxilModuleReflection<'i>>::subobjects(a0) } };
const _: () = { fn f<'i, 'a>(it: ferry_ext::DxilModuleReflection<'a>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'i>(it: ferry_ext::DxilModuleReflection<'i>) -> impl ash::vk::TaggedStructure + std::default::Default + std::marker::Send + std::marker::Sync { it } };
const _: () = { fn f(it: ferry_ext::DxilOverride) { match it {
    ferry_ext::DxilOverride { .. } => { }
} } };
const _: () = { fn f() { same::<ferry_ext::DxilOverride, _>(const { <ferry_ext::DxilOverride>::NONE }) } };
const _: () = { fn f() { same::<ferry_ext::DxilOverride, _>(const { <ferry_ext::DxilOverride>::FALSE }) } };
const _: () = { fn f() { same::<ferry_ext::DxilOverride, _>(const { <ferry_ext::DxilOverride>::TRUE }) } };
const _: () = { const fn f<'s, 'i>(a0: i32) -> ferry_ext::DxilOverride { <ferry_ext::DxilOverride>::from_raw(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::DxilOverride) -> i32 { <ferry_ext::DxilOverride>::as_raw(a0) } };
const _: () = { fn f<'i>(it: ferry_ext::DxilOverride) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::convert::From<bool> + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'a>(it: ferry_ext::DxilPrefetchInfo<'a>) { match it {
    ferry_ext::DxilPrefetchInfo { s_type: f_s_type, p_next: f_p_next, code_size: f_code_size, p_code: f_p_code, p_name: f_p_name, _marker: f__marker } => { same::<ash::vk::StructureType, _>(f_s_type); same::<*const std::ffi::c_void, _>(f_p_next); same::<usize, _>(f_code_size); same::<*const std::ffi::c_void, _>(f_p_code); same::<*const std::ffi::c_char, _>(f_p_name); same::<std::marker::PhantomData<&'a ()>, _>(f__marker); }
} } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::DxilPrefetchInfo<'a>, a1: &'a [u8]) -> ferry_ext::DxilPrefetchInfo<'a> { <ferry_ext::DxilPrefetchInfo<'a>>::code(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::DxilPrefetchInfo<'a>, a1: &'a std::ffi::CStr) -> ferry_ext::DxilPrefetchInfo<'a> { <ferry_ext::DxilPrefetchInfo<'a>>::name(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::DxilPrefetchInfo<'a>, a1: &'a mut impl ferry_ext::ExtendsDxilPrefetchInfo) -> ferry_ext::DxilPrefetchInfo<'a> { <ferry_ext::DxilPrefetchInfo<'a>>::push_next(a0, a1) } };
const _: () = { fn f<'i, 'a>(it: ferry_ext::DxilPrefetchInfo<'a>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'i>(it: ferry_ext::DxilPrefetchInfo<'i>) -> impl ash::vk::TaggedStructure + std::default::Default + std::marker::Send + std::marker::Sync { it } };
const _: () = { fn f(it: ferry_ext::DxilRegisterClass) { match it {
    ferry_ext::DxilRegisterClass { .. } => { }
} } };
const _: () = { fn f() { same::<ferry_ext::DxilRegisterClass, _>(const { <ferry_ext::DxilRegisterClass>::SRV }) } };
const _: () = { fn f() { same::<ferry_ext::DxilRegisterClass, _>(const { <ferry_ext::DxilRegisterClass>::UAV }) } };
const _: () = { fn f() { same::<ferry_ext::DxilRegisterClass, _>(const { <ferry_ext::DxilRegisterClass>::CBV }) } };
const _: () = { fn f() { same::<ferry_ext::DxilRegisterClass, _>(const { <ferry_ext::DxilRegisterClass>::SAMPLER }) } };
const _: () = { const fn f<'s, 'i>(a0: i32) -> ferry_ext::DxilRegisterClass { <ferry_ext::DxilRegisterClass>::from_raw(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::DxilRegisterClass) -> i32 { <ferry_ext::DxilRegisterClass>::as_raw(a0) } };
const _: () = { fn f<'i>(it: ferry_ext::DxilRegisterClass) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_ext::DxilRegisterShifts) { match it {
    ferry_ext::DxilRegisterShifts { b: f_b, t: f_t, u: f_u, s: f_s, counter: f_counter } => { same::<u32, _>(f_b); same::<u32, _>(f_t); same::<u32, _>(f_u); same::<u32, _>(f_s); same::<u32, _>(f_counter); }
} } };
const _: () = { fn f<'i>(it: ferry_ext::DxilRegisterShifts) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_ext::DxilResource) { match it {
    ferry_ext::DxilResource { p_name: f_p_name, register_class: f_register_class, kind: f_kind, space: f_space, first_register: f_first_register, register_count: f_register_count, size: f_size, source: f_source, p_descriptor: f_p_descriptor, p_counter: f_p_counter, field_count: f_field_count, p_fields: f_p_fields } => { same::<*const std::ffi::c_char, _>(f_p_name); same::<ferry_ext::DxilRegisterClass, _>(f_register_class); same::<u32, _>(f_kind); same::<u32, _>(f_space); same::<u32, _>(f_first_register); same::<u32, _>(f_register_count); same::<u32, _>(f_size); same::<ferry_ext::DxilSource, _>(f_source); same::<*const ferry_ext::DxilDescriptorBinding, _>(f_p_descriptor); same::<*const ferry_ext::DxilDescriptorBinding, _>(f_p_counter); same::<u32, _>(f_field_count); same::<*const ferry_ext::DxilField, _>(f_p_fields); }
} } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::DxilResource) -> &'s [ferry_ext::DxilField] { <ferry_ext::DxilResource>::fields(a0) } };
const _: () = { fn f<'i>(it: ferry_ext::DxilResource) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_ext::DxilRootData) { match it {
    ferry_ext::DxilRootData { storage: f_storage, offset: f_offset } => { same::<ferry_ext::DxilRootStorage, _>(f_storage); same::<u32, _>(f_offset); }
} } };
const _: () = { fn f<'i>(it: ferry_ext::DxilRootData) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_ext::DxilRootParameter) { match it {
    ferry_ext::DxilRootParameter { source_type: f_source_type, data: f_data, size: f_size } => { same::<ferry_ext::DxilSourceType, _>(f_source_type); same::<ferry_ext::DxilRootData, _>(f_data); same::<u32, _>(f_size); }
} } };
const _: () = { fn f<'i>(it: ferry_ext::DxilRootParameter) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_ext::DxilRootStorage) { match it {
    ferry_ext::DxilRootStorage { .. } => { }
} } };
const _: () = { fn f() { same::<ferry_ext::DxilRootStorage, _>(const { <ferry_ext::DxilRootStorage>::NONE }) } };
const _: () = { fn f() { same::<ferry_ext::DxilRootStorage, _>(const { <ferry_ext::DxilRootStorage>::PUSH_CONSTANTS }) } };
const _: () = { fn f() { same::<ferry_ext::DxilRootStorage, _>(const { <ferry_ext::DxilRootStorage>::SPILLED }) } };
const _: () = { fn f() { same::<ferry_ext::DxilRootStorage, _>(const { <ferry_ext::DxilRootStorage>::SHADER_RECORD }) } };
const _: () = { const fn f<'s, 'i>(a0: i32) -> ferry_ext::DxilRootStorage { <ferry_ext::DxilRootStorage>::from_raw(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::DxilRootStorage) -> i32 { <ferry_ext::DxilRootStorage>::as_raw(a0) } };
const _: () = { fn f<'i>(it: ferry_ext::DxilRootStorage) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'a>(it: ferry_ext::DxilShaderReflection<'a>) { match it {
    ferry_ext::DxilShaderReflection { s_type: f_s_type, p_next: f_p_next, entry_point: f_entry_point, thread_group_size: f_thread_group_size, min_wave_size: f_min_wave_size, max_wave_size: f_max_wave_size, preferred_wave_size: f_preferred_wave_size, required_subgroup_size: f_required_subgroup_size, push_constant_offset: f_push_constant_offset, push_constant_size: f_push_constant_size, shader_record_size: f_shader_record_size, resource_count: f_resource_count, p_resources: f_p_resources, descriptor_count: f_descriptor_count, p_descriptors: f_p_descriptors, input_count: f_input_count, p_inputs: f_p_inputs, output_count: f_output_count, p_outputs: f_p_outputs, patch_constant_count: f_patch_constant_count, p_patch_constants: f_p_patch_constants, feature_count: f_feature_count, pp_features: f_pp_features, _marker: f__marker } => { same::<ash::vk::StructureType, _>(f_s_type); same::<*mut std::ffi::c_void, _>(f_p_next); same::<ferry_ext::DxilEntryPoint, _>(f_entry_point); same::<[u32; 3], _>(f_thread_group_size); same::<u32, _>(f_min_wave_size); same::<u32, _>(f_max_wave_size); same::<u32, _>(f_preferred_wave_size); same::<u32, _>(f_required_subgroup_size); same::<u32, _>(f_push_constant_offset); same::<u32, _>(f_push_constant_size); same::<u32, _>(f_shader_record_size); same::<u32, _>(f_resource_count); same::<*const ferry_ext::DxilResource, _>(f_p_resources); same::<u32, _>(f_descriptor_count); same::<*const ferry_ext::DxilDescriptorBinding, _>(f_p_descriptors); same::<u32, _>(f_input_count); same::<*const ferry_ext::DxilSignatureElement, _>(f_p_inputs); same::<u32, _>(f_output_count); same::<*const ferry_ext::DxilSignatureElement, _>(f_p_outputs); same::<u32, _>(f_patch_constant_count); same::<*const ferry_ext::DxilSignatureElement, _>(f_p_patch_constants); same::<u32, _>(f_feature_count); same::<*const *const std::ffi::c_char, _>(f_pp_features); same::<std::marker::PhantomData<&'a ()>, _>(f__marker); }
} } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::DxilShaderReflection<'i>) -> &'s [ferry_ext::DxilResource] { <ferry_ext::DxilShaderReflection<'i>>::resources(a0) } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::DxilShaderReflection<'i>) -> &'s [ferry_ext::DxilDescriptorBinding] { <ferry_ext::DxilShaderReflection<'i>>::descriptors(a0) } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::DxilShaderReflection<'i>) -> &'s [ferry_ext::DxilSignatureElement] { <ferry_ext::DxilShaderReflection<'i>>::inputs(a0) } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::DxilShaderReflection<'i>) -> &'s [ferry_ext::DxilSignatureElement] { <ferry_ext::DxilShaderReflection<'i>>::outputs(a0) } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::DxilShaderReflection<'i>) -> &'s [ferry_ext::DxilSignatureElement] { <ferry_ext::DxilShaderReflection<'i>>::patch_constants(a0) } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::DxilShaderReflection<'i>) -> &'s [*const std::ffi::c_char] { <ferry_ext::DxilShaderReflection<'i>>::features(a0) } };
const _: () = { fn f<'i, 'a>(it: ferry_ext::DxilShaderReflection<'a>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'i>(it: ferry_ext::DxilShaderReflection<'i>) -> impl ash::vk::TaggedStructure + std::default::Default + std::marker::Send + std::marker::Sync { it } };
const _: () = { fn f(it: ferry_ext::DxilSignatureElement) { match it {
    ferry_ext::DxilSignatureElement { p_semantic_name: f_p_semantic_name, row_count: f_row_count, p_semantic_indices: f_p_semantic_indices, p_scalar_type: f_p_scalar_type, columns: f_columns, stream: f_stream, location_count: f_location_count, p_locations: f_p_locations, component: f_component } => { same::<*const std::ffi::c_char, _>(f_p_semantic_name); same::<u32, _>(f_row_count); same::<*const u32, _>(f_p_semantic_indices); same::<*const std::ffi::c_char, _>(f_p_scalar_type); same::<u32, _>(f_columns); same::<u32, _>(f_stream); same::<u32, _>(f_location_count); same::<*const u32, _>(f_p_locations); same::<u32, _>(f_component); }
} } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::DxilSignatureElement) -> &'s [u32] { <ferry_ext::DxilSignatureElement>::semantic_indices(a0) } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::DxilSignatureElement) -> &'s [u32] { <ferry_ext::DxilSignatureElement>::locations(a0) } };
const _: () = { fn f<'i>(it: ferry_ext::DxilSignatureElement) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_ext::DxilSlot) { match it {
    ferry_ext::DxilSlot { set: f_set, binding: f_binding } => { same::<u32, _>(f_set); same::<u32, _>(f_binding); }
} } };
const _: () = { fn f<'i>(it: ferry_ext::DxilSlot) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_ext::DxilSource) { match it {
    ferry_ext::DxilSource { source_type: f_source_type, slot: f_slot, has_counter: f_has_counter, counter_slot: f_counter_slot, data: f_data, table_shift: f_table_shift, table_offset: f_table_offset, constant_count: f_constant_count } => { same::<ferry_ext::DxilSourceType, _>(f_source_type); same::<ferry_ext::DxilSlot, _>(f_slot); same::<ash::vk::Bool32, _>(f_has_counter); same::<ferry_ext::DxilSlot, _>(f_counter_slot); same::<ferry_ext::DxilRootData, _>(f_data); same::<u32, _>(f_table_shift); same::<u32, _>(f_table_offset); same::<u32, _>(f_constant_count); }
} } };
const _: () = { fn f<'i>(it: ferry_ext::DxilSource) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::PartialEq + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_ext::DxilSourceType) { match it {
    ferry_ext::DxilSourceType { .. } => { }
} } };
const _: () = { fn f() { same::<ferry_ext::DxilSourceType, _>(const { <ferry_ext::DxilSourceType>::DESCRIPTOR }) } };
const _: () = { fn f() { same::<ferry_ext::DxilSourceType, _>(const { <ferry_ext::DxilSourceType>::TABLE }) } };
const _: () = { fn f() { same::<ferry_ext::DxilSourceType, _>(const { <ferry_ext::DxilSourceType>::CONSTANTS }) } };
const _: () = { fn f() { same::<ferry_ext::DxilSourceType, _>(const { <ferry_ext::DxilSourceType>::ADDRESS }) } };
const _: () = { const fn f<'s, 'i>(a0: i32) -> ferry_ext::DxilSourceType { <ferry_ext::DxilSourceType>::from_raw(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::DxilSourceType) -> i32 { <ferry_ext::DxilSourceType>::as_raw(a0) } };
const _: () = { fn f<'i>(it: ferry_ext::DxilSourceType) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_ext::DxilSpillType) { match it {
    ferry_ext::DxilSpillType { .. } => { }
} } };
const _: () = { fn f() { same::<ferry_ext::DxilSpillType, _>(const { <ferry_ext::DxilSpillType>::NONE }) } };
const _: () = { fn f() { same::<ferry_ext::DxilSpillType, _>(const { <ferry_ext::DxilSpillType>::ADDRESS }) } };
const _: () = { fn f() { same::<ferry_ext::DxilSpillType, _>(const { <ferry_ext::DxilSpillType>::UNIFORM_BUFFER }) } };
const _: () = { const fn f<'s, 'i>(a0: i32) -> ferry_ext::DxilSpillType { <ferry_ext::DxilSpillType>::from_raw(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::DxilSpillType) -> i32 { <ferry_ext::DxilSpillType>::as_raw(a0) } };
const _: () = { fn f<'i>(it: ferry_ext::DxilSpillType) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'a>(it: ferry_ext::DxilStreamOutputEntry<'a>) { match it {
    ferry_ext::DxilStreamOutputEntry { stream: f_stream, p_semantic_name: f_p_semantic_name, semantic_index: f_semantic_index, first_component: f_first_component, component_count: f_component_count, buffer: f_buffer, _marker: f__marker } => { same::<u32, _>(f_stream); same::<*const std::ffi::c_char, _>(f_p_semantic_name); same::<u32, _>(f_semantic_index); same::<u32, _>(f_first_component); same::<u32, _>(f_component_count); same::<u32, _>(f_buffer); same::<std::marker::PhantomData<&'a ()>, _>(f__marker); }
} } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::DxilStreamOutputEntry<'a>, a1: u32) -> ferry_ext::DxilStreamOutputEntry<'a> { <ferry_ext::DxilStreamOutputEntry<'a>>::stream(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::DxilStreamOutputEntry<'a>, a1: u32) -> ferry_ext::DxilStreamOutputEntry<'a> { <ferry_ext::DxilStreamOutputEntry<'a>>::semantic_index(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::DxilStreamOutputEntry<'a>, a1: u32) -> ferry_ext::DxilStreamOutputEntry<'a> { <ferry_ext::DxilStreamOutputEntry<'a>>::first_component(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::DxilStreamOutputEntry<'a>, a1: u32) -> ferry_ext::DxilStreamOutputEntry<'a> { <ferry_ext::DxilStreamOutputEntry<'a>>::component_count(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::DxilStreamOutputEntry<'a>, a1: u32) -> ferry_ext::DxilStreamOutputEntry<'a> { <ferry_ext::DxilStreamOutputEntry<'a>>::buffer(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::DxilStreamOutputEntry<'a>, a1: &'a std::ffi::CStr) -> ferry_ext::DxilStreamOutputEntry<'a> { <ferry_ext::DxilStreamOutputEntry<'a>>::semantic_name(a0, a1) } };
const _: () = { fn f<'i, 'a>(it: ferry_ext::DxilStreamOutputEntry<'a>) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_ext::DxilSubobject) { match it {
    ferry_ext::DxilSubobject { p_name: f_p_name, subobject_type: f_subobject_type, flags: f_flags, code_size: f_code_size, p_code: f_p_code, p_associated_subobject: f_p_associated_subobject, export_count: f_export_count, pp_exports: f_pp_exports, max_payload_size: f_max_payload_size, max_attribute_size: f_max_attribute_size, max_recursion_depth: f_max_recursion_depth, procedural: f_procedural, p_any_hit: f_p_any_hit, p_closest_hit: f_p_closest_hit, p_intersection: f_p_intersection } => { same::<*const std::ffi::c_char, _>(f_p_name); same::<ferry_ext::DxilSubobjectType, _>(f_subobject_type); same::<u32, _>(f_flags); same::<usize, _>(f_code_size); same::<*const std::ffi::c_void, _>(f_p_code); same::<*const std::ffi::c_char, _>(f_p_associated_subobject); same::<u32, _>(f_export_count); same::<*const *const std::ffi::c_char, _>(f_pp_exports); same::<u32, _>(f_max_payload_size); same::<u32, _>(f_max_attribute_size); same::<u32, _>(f_max_recursion_depth); same::<ash::vk::Bool32, _>(f_procedural); same::<*const std::ffi::c_char, _>(f_p_any_hit); same::<*const std::ffi::c_char, _>(f_p_closest_hit); same::<*const std::ffi::c_char, _>(f_p_intersection); }
} } };
const _: () = { unsafe fn f<'s, 'i>(a0: &'s ferry_ext::DxilSubobject) -> &'s [*const std::ffi::c_char] { <ferry_ext::DxilSubobject>::exports(a0) } };
const _: () = { fn f<'i>(it: ferry_ext::DxilSubobject) -> impl std::clone::Clone + std::default::Default + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f(it: ferry_ext::DxilSubobjectType) { match it {
    ferry_ext::DxilSubobjectType { .. } => { }
} } };
const _: () = { fn f() { same::<ferry_ext::DxilSubobjectType, _>(const { <ferry_ext::DxilSubobjectType>::STATE_OBJECT_CONFIG }) } };
const _: () = { fn f() { same::<ferry_ext::DxilSubobjectType, _>(const { <ferry_ext::DxilSubobjectType>::GLOBAL_ROOT_SIGNATURE }) } };
const _: () = { fn f() { same::<ferry_ext::DxilSubobjectType, _>(const { <ferry_ext::DxilSubobjectType>::LOCAL_ROOT_SIGNATURE }) } };
const _: () = { fn f() { same::<ferry_ext::DxilSubobjectType, _>(const { <ferry_ext::DxilSubobjectType>::ASSOCIATION }) } };
const _: () = { fn f() { same::<ferry_ext::DxilSubobjectType, _>(const { <ferry_ext::DxilSubobjectType>::SHADER_CONFIG }) } };
const _: () = { fn f() { same::<ferry_ext::DxilSubobjectType, _>(const { <ferry_ext::DxilSubobjectType>::PIPELINE_CONFIG }) } };
const _: () = { fn f() { same::<ferry_ext::DxilSubobjectType, _>(const { <ferry_ext::DxilSubobjectType>::HIT_GROUP }) } };
const _: () = { const fn f<'s, 'i>(a0: i32) -> ferry_ext::DxilSubobjectType { <ferry_ext::DxilSubobjectType>::from_raw(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::DxilSubobjectType) -> i32 { <ferry_ext::DxilSubobjectType>::as_raw(a0) } };
const _: () = { fn f<'i>(it: ferry_ext::DxilSubobjectType) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'a>(it: ferry_ext::DxilVertexInput<'a>) { match it {
    ferry_ext::DxilVertexInput { p_semantic_name: f_p_semantic_name, semantic_index: f_semantic_index, location: f_location, _marker: f__marker } => { same::<*const std::ffi::c_char, _>(f_p_semantic_name); same::<u32, _>(f_semantic_index); same::<u32, _>(f_location); same::<std::marker::PhantomData<&'a ()>, _>(f__marker); }
} } };
const _: () = { fn f<'s, 'i, 'a>(a0: &'a std::ffi::CStr, a1: u32, a2: u32) -> ferry_ext::DxilVertexInput<'a> { <ferry_ext::DxilVertexInput<'a>>::new(a0, a1, a2) } };
const _: () = { fn f<'i, 'a>(it: ferry_ext::DxilVertexInput<'a>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { struct Own; unsafe impl ferry_ext::ExtendsDxilPrefetchInfo for Own {} };
const _: () = { fn f() { same::<&'_ std::ffi::CStr, _>(const { ferry_ext::LAYER_NAME }) } };
const _: () = { fn f() { same::<&'_ std::ffi::CStr, _>(const { ferry_ext::NAME }) } };
const _: () = { fn f(it: ferry_ext::PFN_vkAddDxilPackFERRY) { same::<unsafe extern "system" fn(ash::vk::Device, *const std::ffi::c_char) -> ash::vk::Result, _>(it) } };
const _: () = { fn f(it: ferry_ext::PFN_vkCreateRootSignatureFERRY) { same::<unsafe extern "system" fn(ash::vk::Device, *const ferry_ext::RootSignatureCreateInfo<'_>, *const ash::vk::AllocationCallbacks<'_>, *mut ferry_ext::RootSignature) -> ash::vk::Result, _>(it) } };
const _: () = { fn f(it: ferry_ext::PFN_vkDestroyRootSignatureFERRY) { same::<unsafe extern "system" fn(ash::vk::Device, ferry_ext::RootSignature, *const ash::vk::AllocationCallbacks<'_>), _>(it) } };
const _: () = { fn f(it: ferry_ext::PFN_vkEnumerateDxilAutomaticFeaturesFERRY) { same::<unsafe extern "system" fn(ash::vk::Device, *mut u32, *mut *const std::ffi::c_char) -> ash::vk::Result, _>(it) } };
const _: () = { fn f(it: ferry_ext::PFN_vkFreeDxilReflectionFERRY) { same::<unsafe extern "system" fn(ash::vk::Device, *const std::ffi::c_void), _>(it) } };
const _: () = { fn f(it: ferry_ext::PFN_vkGetDxilCountersFERRY) { same::<unsafe extern "system" fn(ash::vk::Device, *mut ferry_ext::DxilCounters<'_>), _>(it) } };
const _: () = { fn f(it: ferry_ext::PFN_vkGetDxilHeapPropertiesFERRY) { same::<unsafe extern "system" fn(ash::vk::Device, *mut ferry_ext::DxilHeapProperties<'_>) -> ash::vk::Result, _>(it) } };
const _: () = { fn f(it: ferry_ext::PFN_vkGetRootSignaturePropertiesFERRY) { same::<unsafe extern "system" fn(ash::vk::Device, ferry_ext::RootSignature, *mut ferry_ext::RootSignatureProperties<'_>), _>(it) } };
const _: () = { fn f(it: ferry_ext::PFN_vkPrefetchDxilShadersFERRY) { same::<unsafe extern "system" fn(ash::vk::Device, u32, *const ferry_ext::DxilPrefetchInfo<'_>) -> ash::vk::Result, _>(it) } };
const _: () = { fn f(it: ferry_ext::PFN_vkReflectDxilModuleFERRY) { same::<unsafe extern "system" fn(ash::vk::Device, ash::vk::ShaderModule, *mut *const ferry_ext::DxilModuleReflection<'static>) -> ash::vk::Result, _>(it) } };
const _: () = { fn f(it: ferry_ext::PFN_vkReflectDxilShaderFERRY) { same::<unsafe extern "system" fn(ash::vk::Device, *const ash::vk::PipelineShaderStageCreateInfo<'_>, ash::vk::PipelineLayout, *mut *const ferry_ext::DxilShaderReflection<'static>) -> ash::vk::Result, _>(it) } };
const _: () = { fn f(it: ferry_ext::PFN_vkWaitDxilIdleFERRY) { same::<unsafe extern "system" fn(ash::vk::Device), _>(it) } };
const _: () = { fn f<T>(it: ferry_ext::Reflection<T>) { match it {
    ferry_ext::Reflection { .. } => { }
} } };
const _: () = { fn f<'i, T>(it: ferry_ext::Reflection<T>) -> impl std::marker::Unpin + std::ops::Deref { it } };
const _: () = { fn f<'i, T>(it: ferry_ext::Reflection<T>) -> impl std::panic::RefUnwindSafe + std::panic::UnwindSafe where T: std::panic::RefUnwindSafe { it } };
const _: () = { fn f<'i, T>(it: ferry_ext::Reflection<T>) -> impl std::fmt::Debug where T: std::fmt::Debug { it } };
const _: () = { fn f(it: ferry_ext::RootSignature) { match it {
    ferry_ext::RootSignature { .. } => { }
} } };
const _: () = { fn f<'i>(it: ferry_ext::RootSignature) -> impl ash::vk::Handle + std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'a>(it: ferry_ext::RootSignatureCreateInfo<'a>) { match it {
    ferry_ext::RootSignatureCreateInfo { s_type: f_s_type, p_next: f_p_next, code_size: f_code_size, p_code: f_p_code, local_root_signature_count: f_local_root_signature_count, p_local_root_signatures: f_p_local_root_signatures, _marker: f__marker } => { same::<ash::vk::StructureType, _>(f_s_type); same::<*const std::ffi::c_void, _>(f_p_next); same::<usize, _>(f_code_size); same::<*const std::ffi::c_void, _>(f_p_code); same::<u32, _>(f_local_root_signature_count); same::<*const ferry_ext::RootSignature, _>(f_p_local_root_signatures); same::<std::marker::PhantomData<&'a ()>, _>(f__marker); }
} } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::RootSignatureCreateInfo<'a>, a1: &'a [ferry_ext::RootSignature]) -> ferry_ext::RootSignatureCreateInfo<'a> { <ferry_ext::RootSignatureCreateInfo<'a>>::local_root_signatures(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::RootSignatureCreateInfo<'a>, a1: &'a [u8]) -> ferry_ext::RootSignatureCreateInfo<'a> { <ferry_ext::RootSignatureCreateInfo<'a>>::code(a0, a1) } };
const _: () = { fn f<'i, 'a>(it: ferry_ext::RootSignatureCreateInfo<'a>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'i>(it: ferry_ext::RootSignatureCreateInfo<'i>) -> impl ash::vk::TaggedStructure + std::default::Default + std::marker::Send + std::marker::Sync { it } };
const _: () = { fn f<'a>(it: ferry_ext::RootSignatureProperties<'a>) { match it {
    ferry_ext::RootSignatureProperties { s_type: f_s_type, p_next: f_p_next, flags: f_flags, pipeline_layout: f_pipeline_layout, set_layout_count: f_set_layout_count, p_set_layouts: f_p_set_layouts, push_constant_range_count: f_push_constant_range_count, p_push_constant_ranges: f_p_push_constant_ranges, parameter_count: f_parameter_count, p_parameters: f_p_parameters, spill_size: f_spill_size, shader_record_size: f_shader_record_size, static_sampler_set: f_static_sampler_set, static_sampler_count: f_static_sampler_count, p_static_samplers: f_p_static_samplers, _marker: f__marker } => { same::<ash::vk::StructureType, _>(f_s_type); same::<*mut std::ffi::c_void, _>(f_p_next); same::<u32, _>(f_flags); same::<ash::vk::PipelineLayout, _>(f_pipeline_layout); same::<u32, _>(f_set_layout_count); same::<*const ash::vk::DescriptorSetLayout, _>(f_p_set_layouts); same::<u32, _>(f_push_constant_range_count); same::<*const ash::vk::PushConstantRange, _>(f_p_push_constant_ranges); same::<u32, _>(f_parameter_count); same::<*const ferry_ext::DxilRootParameter, _>(f_p_parameters); same::<u32, _>(f_spill_size); same::<u32, _>(f_shader_record_size); same::<ash::vk::DescriptorSet, _>(f_static_sampler_set); same::<u32, _>(f_static_sampler_count); same::<*const ash::vk::SamplerCreateInfo<'a>, _>(f_p_static_samplers); same::<std::marker::PhantomData<&'a ()>, _>(f__marker); }
} } };
const _: () = { unsafe fn f<'s, 'i, 'a>(a0: &'s ferry_ext::RootSignatureProperties<'a>) -> &'s [ash::vk::DescriptorSetLayout] { <ferry_ext::RootSignatureProperties<'a>>::set_layouts(a0) } };
const _: () = { unsafe fn f<'s, 'i, 'a>(a0: &'s ferry_ext::RootSignatureProperties<'a>) -> &'s [ash::vk::PushConstantRange] { <ferry_ext::RootSignatureProperties<'a>>::push_constant_ranges(a0) } };
const _: () = { unsafe fn f<'s, 'i, 'a>(a0: &'s ferry_ext::RootSignatureProperties<'a>) -> &'s [ferry_ext::DxilRootParameter] { <ferry_ext::RootSignatureProperties<'a>>::parameters(a0) } };
const _: () = { unsafe fn f<'s, 'i, 'a>(a0: &'s ferry_ext::RootSignatureProperties<'a>) -> &'s [ash::vk::SamplerCreateInfo<'a>] { <ferry_ext::RootSignatureProperties<'a>>::static_samplers(a0) } };
const _: () = { fn f<'i, 'a>(it: ferry_ext::RootSignatureProperties<'a>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'i>(it: ferry_ext::RootSignatureProperties<'i>) -> impl ash::vk::TaggedStructure + std::default::Default + std::marker::Send + std::marker::Sync { it } };
const _: () = { fn f() { same::<u32, _>(const { ferry_ext::SPEC_VERSION }) } };
const _: () = { fn f<'a>(it: ferry_ext::ShaderDxilBindingMap<'a>) { match it {
    ferry_ext::ShaderDxilBindingMap { s_type: f_s_type, p_next: f_p_next, rule_count: f_rule_count, p_rules: f_p_rules, complete: f_complete, spill_type: f_spill_type, spill_address_offset: f_spill_address_offset, spill_slot: f_spill_slot, p_heap_layout: f_p_heap_layout, _marker: f__marker } => { same::<ash::vk::StructureType, _>(f_s_type); same::<*const std::ffi::c_void, _>(f_p_next); same::<u32, _>(f_rule_count); same::<*const ferry_ext::DxilBindingRule, _>(f_p_rules); same::<ash::vk::Bool32, _>(f_complete); same::<ferry_ext::DxilSpillType, _>(f_spill_type); same::<u32, _>(f_spill_address_offset); same::<ferry_ext::DxilSlot, _>(f_spill_slot); same::<*const ferry_ext::DxilHeapLayout, _>(f_p_heap_layout); same::<std::marker::PhantomData<&'a ()>, _>(f__marker); }
} } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilBindingMap<'a>, a1: ash::vk::Bool32) -> ferry_ext::ShaderDxilBindingMap<'a> { <ferry_ext::ShaderDxilBindingMap<'a>>::complete(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilBindingMap<'a>, a1: ferry_ext::DxilSpillType) -> ferry_ext::ShaderDxilBindingMap<'a> { <ferry_ext::ShaderDxilBindingMap<'a>>::spill_type(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilBindingMap<'a>, a1: u32) -> ferry_ext::ShaderDxilBindingMap<'a> { <ferry_ext::ShaderDxilBindingMap<'a>>::spill_address_offset(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilBindingMap<'a>, a1: ferry_ext::DxilSlot) -> ferry_ext::ShaderDxilBindingMap<'a> { <ferry_ext::ShaderDxilBindingMap<'a>>::spill_slot(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilBindingMap<'a>, a1: &'a [ferry_ext::DxilBindingRule]) -> ferry_ext::ShaderDxilBindingMap<'a> { <ferry_ext::ShaderDxilBindingMap<'a>>::rules(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilBindingMap<'a>, a1: &'a ferry_ext::DxilHeapLayout) -> ferry_ext::ShaderDxilBindingMap<'a> { <ferry_ext::ShaderDxilBindingMap<'a>>::heap_layout(a0, a1) } };
const _: () = { fn f<'i, 'a>(it: ferry_ext::ShaderDxilBindingMap<'a>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'i>(it: ferry_ext::ShaderDxilBindingMap<'i>) -> impl ash::vk::ExtendsPipelineShaderStageCreateInfo + ash::vk::ExtendsShaderCreateInfoEXT + ash::vk::ExtendsShaderModuleCreateInfo + ash::vk::TaggedStructure + ferry_ext::ExtendsDxilPrefetchInfo + std::default::Default + std::marker::Send + std::marker::Sync { it } };
const _: () = { fn f(it: ferry_ext::ShaderDxilCreateFlags) { match it {
    ferry_ext::ShaderDxilCreateFlags { .. } => { }
} } };
const _: () = { fn f() { same::<ferry_ext::ShaderDxilCreateFlags, _>(const { <ferry_ext::ShaderDxilCreateFlags>::FLIP_Y }) } };
const _: () = { fn f() { same::<ferry_ext::ShaderDxilCreateFlags, _>(const { <ferry_ext::ShaderDxilCreateFlags>::NO_INVARIANT_POSITION }) } };
const _: () = { fn f() { same::<ferry_ext::ShaderDxilCreateFlags, _>(const { <ferry_ext::ShaderDxilCreateFlags>::FORCE_PRECISE }) } };
const _: () = { fn f() { same::<ferry_ext::ShaderDxilCreateFlags, _>(const { <ferry_ext::ShaderDxilCreateFlags>::NO_ROBUSTNESS }) } };
const _: () = { fn f() { same::<ferry_ext::ShaderDxilCreateFlags, _>(const { <ferry_ext::ShaderDxilCreateFlags>::KNOWN }) } };
const _: () = { const fn f<'s, 'i>() -> ferry_ext::ShaderDxilCreateFlags { <ferry_ext::ShaderDxilCreateFlags>::empty() } };
const _: () = { const fn f<'s, 'i>(a0: ash::vk::Flags) -> ferry_ext::ShaderDxilCreateFlags { <ferry_ext::ShaderDxilCreateFlags>::from_raw(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::ShaderDxilCreateFlags) -> ash::vk::Flags { <ferry_ext::ShaderDxilCreateFlags>::as_raw(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::ShaderDxilCreateFlags) -> bool { <ferry_ext::ShaderDxilCreateFlags>::is_empty(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::ShaderDxilCreateFlags, a1: ferry_ext::ShaderDxilCreateFlags) -> bool { <ferry_ext::ShaderDxilCreateFlags>::intersects(a0, a1) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::ShaderDxilCreateFlags, a1: ferry_ext::ShaderDxilCreateFlags) -> bool { <ferry_ext::ShaderDxilCreateFlags>::contains(a0, a1) } };
const _: () = { fn f<'i>(it: ferry_ext::ShaderDxilCreateFlags) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::ops::BitAnd + std::ops::BitAndAssign + std::ops::BitOr + std::ops::BitOrAssign + std::ops::BitXor + std::ops::BitXorAssign + std::ops::Not + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'a>(it: ferry_ext::ShaderDxilCreateInfo<'a>) { match it {
    ferry_ext::ShaderDxilCreateInfo { s_type: f_s_type, p_next: f_p_next, flags: f_flags, p_register_shifts: f_p_register_shifts, vertex_input_count: f_vertex_input_count, p_vertex_inputs: f_p_vertex_inputs, max_tessellation_factor: f_max_tessellation_factor, output_swizzle_count: f_output_swizzle_count, p_output_swizzles: f_p_output_swizzles, stream_output_entry_count: f_stream_output_entry_count, p_stream_output_entries: f_p_stream_output_entries, stream_output_strides: f_stream_output_strides, _marker: f__marker } => { same::<ash::vk::StructureType, _>(f_s_type); same::<*const std::ffi::c_void, _>(f_p_next); same::<ferry_ext::ShaderDxilCreateFlags, _>(f_flags); same::<*const ferry_ext::DxilRegisterShifts, _>(f_p_register_shifts); same::<u32, _>(f_vertex_input_count); same::<*const ferry_ext::DxilVertexInput<'a>, _>(f_p_vertex_inputs); same::<u32, _>(f_max_tessellation_factor); same::<u32, _>(f_output_swizzle_count); same::<*const ash::vk::ComponentMapping, _>(f_p_output_swizzles); same::<u32, _>(f_stream_output_entry_count); same::<*const ferry_ext::DxilStreamOutputEntry<'a>, _>(f_p_stream_output_entries); same::<[u32; 4], _>(f_stream_output_strides); same::<std::marker::PhantomData<&'a ()>, _>(f__marker); }
} } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilCreateInfo<'a>, a1: ferry_ext::ShaderDxilCreateFlags) -> ferry_ext::ShaderDxilCreateInfo<'a> { <ferry_ext::ShaderDxilCreateInfo<'a>>::flags(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilCreateInfo<'a>, a1: u32) -> ferry_ext::ShaderDxilCreateInfo<'a> { <ferry_ext::ShaderDxilCreateInfo<'a>>::max_tessellation_factor(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilCreateInfo<'a>, a1: [u32; 4]) -> ferry_ext::ShaderDxilCreateInfo<'a> { <ferry_ext::ShaderDxilCreateInfo<'a>>::stream_output_strides(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilCreateInfo<'a>, a1: &'a ferry_ext::DxilRegisterShifts) -> ferry_ext::ShaderDxilCreateInfo<'a> { <ferry_ext::ShaderDxilCreateInfo<'a>>::register_shifts(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilCreateInfo<'a>, a1: &'a [ferry_ext::DxilVertexInput<'a>]) -> ferry_ext::ShaderDxilCreateInfo<'a> { <ferry_ext::ShaderDxilCreateInfo<'a>>::vertex_inputs(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilCreateInfo<'a>, a1: &'a [ash::vk::ComponentMapping]) -> ferry_ext::ShaderDxilCreateInfo<'a> { <ferry_ext::ShaderDxilCreateInfo<'a>>::output_swizzles(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilCreateInfo<'a>, a1: &'a [ferry_ext::DxilStreamOutputEntry<'a>]) -> ferry_ext::ShaderDxilCreateInfo<'a> { <ferry_ext::ShaderDxilCreateInfo<'a>>::stream_output_entries(a0, a1) } };
const _: () = { fn f<'i, 'a>(it: ferry_ext::ShaderDxilCreateInfo<'a>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'i>(it: ferry_ext::ShaderDxilCreateInfo<'i>) -> impl ash::vk::ExtendsPipelineShaderStageCreateInfo + ash::vk::ExtendsShaderCreateInfoEXT + ash::vk::ExtendsShaderModuleCreateInfo + ash::vk::TaggedStructure + ferry_ext::ExtendsDxilPrefetchInfo + std::default::Default + std::marker::Send + std::marker::Sync { it } };
const _: () = { fn f<'a>(it: ferry_ext::ShaderDxilLibraries<'a>) { match it {
    ferry_ext::ShaderDxilLibraries { s_type: f_s_type, p_next: f_p_next, library_count: f_library_count, p_libraries: f_p_libraries, _marker: f__marker } => { same::<ash::vk::StructureType, _>(f_s_type); same::<*const std::ffi::c_void, _>(f_p_next); same::<u32, _>(f_library_count); same::<*const ash::vk::ShaderModule, _>(f_p_libraries); same::<std::marker::PhantomData<&'a ()>, _>(f__marker); }
} } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilLibraries<'a>, a1: &'a [ash::vk::ShaderModule]) -> ferry_ext::ShaderDxilLibraries<'a> { <ferry_ext::ShaderDxilLibraries<'a>>::libraries(a0, a1) } };
const _: () = { fn f<'i, 'a>(it: ferry_ext::ShaderDxilLibraries<'a>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'i>(it: ferry_ext::ShaderDxilLibraries<'i>) -> impl ash::vk::ExtendsPipelineShaderStageCreateInfo + ash::vk::ExtendsRayTracingPipelineCreateInfoKHR + ash::vk::ExtendsShaderCreateInfoEXT + ash::vk::ExtendsShaderModuleCreateInfo + ash::vk::TaggedStructure + ferry_ext::ExtendsDxilPrefetchInfo + std::default::Default + std::marker::Send + std::marker::Sync { it } };
const _: () = { fn f<'a>(it: ferry_ext::ShaderDxilPipelineState<'a>) { match it {
    ferry_ext::ShaderDxilPipelineState { s_type: f_s_type, p_next: f_p_next, feeds_rasterizer: f_feeds_rasterizer, draws_points: f_draws_points, dual_source_blending: f_dual_source_blending, rasterization_samples: f_rasterization_samples, previous_stage_code_size: f_previous_stage_code_size, p_previous_stage_code: f_p_previous_stage_code, rasterization_stream: f_rasterization_stream, _marker: f__marker } => { same::<ash::vk::StructureType, _>(f_s_type); same::<*const std::ffi::c_void, _>(f_p_next); same::<ferry_ext::DxilOverride, _>(f_feeds_rasterizer); same::<ferry_ext::DxilOverride, _>(f_draws_points); same::<ferry_ext::DxilOverride, _>(f_dual_source_blending); same::<ash::vk::SampleCountFlags, _>(f_rasterization_samples); same::<usize, _>(f_previous_stage_code_size); same::<*const std::ffi::c_void, _>(f_p_previous_stage_code); same::<u32, _>(f_rasterization_stream); same::<std::marker::PhantomData<&'a ()>, _>(f__marker); }
} } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilPipelineState<'a>, a1: ferry_ext::DxilOverride) -> ferry_ext::ShaderDxilPipelineState<'a> { <ferry_ext::ShaderDxilPipelineState<'a>>::feeds_rasterizer(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilPipelineState<'a>, a1: ferry_ext::DxilOverride) -> ferry_ext::ShaderDxilPipelineState<'a> { <ferry_ext::ShaderDxilPipelineState<'a>>::draws_points(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilPipelineState<'a>, a1: ferry_ext::DxilOverride) -> ferry_ext::ShaderDxilPipelineState<'a> { <ferry_ext::ShaderDxilPipelineState<'a>>::dual_source_blending(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilPipelineState<'a>, a1: ash::vk::SampleCountFlags) -> ferry_ext::ShaderDxilPipelineState<'a> { <ferry_ext::ShaderDxilPipelineState<'a>>::rasterization_samples(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilPipelineState<'a>, a1: u32) -> ferry_ext::ShaderDxilPipelineState<'a> { <ferry_ext::ShaderDxilPipelineState<'a>>::rasterization_stream(a0, a1) } };
const _: () = { fn f<'s, 'i, 'a>(a0: ferry_ext::ShaderDxilPipelineState<'a>, a1: &'a [u8]) -> ferry_ext::ShaderDxilPipelineState<'a> { <ferry_ext::ShaderDxilPipelineState<'a>>::previous_stage_code(a0, a1) } };
const _: () = { fn f<'i, 'a>(it: ferry_ext::ShaderDxilPipelineState<'a>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'i>(it: ferry_ext::ShaderDxilPipelineState<'i>) -> impl ash::vk::ExtendsPipelineShaderStageCreateInfo + ash::vk::ExtendsShaderCreateInfoEXT + ash::vk::ExtendsShaderModuleCreateInfo + ash::vk::TaggedStructure + ferry_ext::ExtendsDxilPrefetchInfo + std::default::Default + std::marker::Send + std::marker::Sync { it } };
const _: () = { fn f(it: ferry_ext::ShaderDxilRootSignatureFlags) { match it {
    ferry_ext::ShaderDxilRootSignatureFlags { .. } => { }
} } };
const _: () = { fn f() { same::<ferry_ext::ShaderDxilRootSignatureFlags, _>(const { <ferry_ext::ShaderDxilRootSignatureFlags>::EMBEDDED }) } };
const _: () = { fn f() { same::<ferry_ext::ShaderDxilRootSignatureFlags, _>(const { <ferry_ext::ShaderDxilRootSignatureFlags>::KNOWN }) } };
const _: () = { const fn f<'s, 'i>() -> ferry_ext::ShaderDxilRootSignatureFlags { <ferry_ext::ShaderDxilRootSignatureFlags>::empty() } };
const _: () = { const fn f<'s, 'i>(a0: ash::vk::Flags) -> ferry_ext::ShaderDxilRootSignatureFlags { <ferry_ext::ShaderDxilRootSignatureFlags>::from_raw(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::ShaderDxilRootSignatureFlags) -> ash::vk::Flags { <ferry_ext::ShaderDxilRootSignatureFlags>::as_raw(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::ShaderDxilRootSignatureFlags) -> bool { <ferry_ext::ShaderDxilRootSignatureFlags>::is_empty(a0) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::ShaderDxilRootSignatureFlags, a1: ferry_ext::ShaderDxilRootSignatureFlags) -> bool { <ferry_ext::ShaderDxilRootSignatureFlags>::intersects(a0, a1) } };
const _: () = { const fn f<'s, 'i>(a0: ferry_ext::ShaderDxilRootSignatureFlags, a1: ferry_ext::ShaderDxilRootSignatureFlags) -> bool { <ferry_ext::ShaderDxilRootSignatureFlags>::contains(a0, a1) } };
const _: () = { fn f<'i>(it: ferry_ext::ShaderDxilRootSignatureFlags) -> impl std::clone::Clone + std::cmp::Eq + std::cmp::Ord + std::cmp::PartialEq + std::cmp::PartialOrd + std::default::Default + std::fmt::Debug + std::hash::Hash + std::marker::Copy + std::marker::Send + std::marker::Sync + std::marker::Unpin + std::ops::BitAnd + std::ops::BitAndAssign + std::ops::BitOr + std::ops::BitOrAssign + std::ops::BitXor + std::ops::BitXorAssign + std::ops::Not + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'a>(it: ferry_ext::ShaderDxilRootSignatureInfo<'a>) { match it {
    ferry_ext::ShaderDxilRootSignatureInfo { s_type: f_s_type, p_next: f_p_next, flags: f_flags, root_signature: f_root_signature, local_root_signature: f_local_root_signature, _marker: f__marker } => { same::<ash::vk::StructureType, _>(f_s_type); same::<*const std::ffi::c_void, _>(f_p_next); same::<ferry_ext::ShaderDxilRootSignatureFlags, _>(f_flags); same::<ferry_ext::RootSignature, _>(f_root_signature); same::<ferry_ext::RootSignature, _>(f_local_root_signature); same::<std::marker::PhantomData<&'a ()>, _>(f__marker); }
} } };
const _: () = { fn f<'s, 'i>(a0: ferry_ext::ShaderDxilRootSignatureInfo<'i>, a1: ferry_ext::ShaderDxilRootSignatureFlags) -> ferry_ext::ShaderDxilRootSignatureInfo<'i> { <ferry_ext::ShaderDxilRootSignatureInfo<'i>>::flags(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: ferry_ext::ShaderDxilRootSignatureInfo<'i>, a1: ferry_ext::RootSignature) -> ferry_ext::ShaderDxilRootSignatureInfo<'i> { <ferry_ext::ShaderDxilRootSignatureInfo<'i>>::root_signature(a0, a1) } };
const _: () = { fn f<'s, 'i>(a0: ferry_ext::ShaderDxilRootSignatureInfo<'i>, a1: ferry_ext::RootSignature) -> ferry_ext::ShaderDxilRootSignatureInfo<'i> { <ferry_ext::ShaderDxilRootSignatureInfo<'i>>::local_root_signature(a0, a1) } };
const _: () = { fn f<'i, 'a>(it: ferry_ext::ShaderDxilRootSignatureInfo<'a>) -> impl std::clone::Clone + std::fmt::Debug + std::marker::Copy + std::marker::Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe { it } };
const _: () = { fn f<'i>(it: ferry_ext::ShaderDxilRootSignatureInfo<'i>) -> impl ash::vk::ExtendsPipelineShaderStageCreateInfo + ash::vk::ExtendsShaderCreateInfoEXT + ash::vk::ExtendsShaderModuleCreateInfo + ash::vk::TaggedStructure + ferry_ext::ExtendsDxilPrefetchInfo + std::default::Default + std::marker::Send + std::marker::Sync { it } };
const _: () = { fn f() { same::<u32, _>(const { ferry_ext::UNBOUNDED }) } };
const _: () = { fn f<'s, 'i>(a0: &'_ [u8]) -> std::vec::Vec<u32> { ferry_ext::code_words(a0) } };
