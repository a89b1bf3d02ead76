//! What an entry point uses, and where its translation expects each thing.

use std::ops::Range;

use crate::{Features, Node, ResourceClass, ResourceKind, Slot, Source, Stage, WaveSize};

/// The interface of an entry point, for the options and target that it was reflected with.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reflection {
    /// The name in HLSL.
    pub entry_point: String,
    /// The stage.
    pub stage: Stage,
    /// `numthreads`
    pub thread_group: Option<[u32; 3]>,
    /// `WaveSize`
    pub wave_size: Option<WaveSize>,
    /// The subgroup size that the pipeline must require.
    pub required_subgroup_size: Option<u32>,
    /// What a node shader declares.
    pub node: Option<Node>,
    /// The resources that the code uses, by class, space and register. Heaps come last.
    pub resources: Vec<UsedResource>,
    /// Every binding that the SPIR-V declares, heaps and their side tables included. One of
    /// mutable descriptors is listed once for each type that it is used as.
    pub descriptors: Vec<DescriptorBinding>,
    /// The bytes of the push constant block.
    pub push_constants: Option<Range<u32>>,
    /// The bytes of the shader record block.
    pub shader_record: Option<Range<u32>>,
    /// The input signature.
    pub inputs: Vec<SignatureElement>,
    /// The output signature.
    pub outputs: Vec<SignatureElement>,
    /// The patch constants, or a mesh shader's outputs for each primitive.
    pub patch_constants: Vec<SignatureElement>,
    /// The features that the SPIR-V needs.
    pub features: Features,
    /// As in [`Translation::warnings`](crate::Translation::warnings).
    pub warnings: Vec<String>,
}

/// A resource, an array of them, or one type of access to a heap.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UsedResource {
    /// The name in HLSL, if the blob keeps it.
    pub name: Option<String>,
    /// The register's letter.
    pub class: ResourceClass,
    /// The type in HLSL.
    pub kind: ResourceKind,
    /// `None` if the shader indexes a heap directly.
    pub registers: Option<RegisterRange>,
    /// The stride of a structured buffer, or the size of a constant buffer, in bytes. For a
    /// feedback map, 0 is `MIN_MIP` and 1 is `MIP_REGION_USED`.
    pub size: u32,
    /// Where its first register is.
    pub source: Source,
    /// The binding that holds it, unless it is root constants or a root descriptor.
    pub descriptor: Option<DescriptorBinding>,
    /// The binding that holds its counter, if that is used.
    pub counter: Option<DescriptorBinding>,
    /// The layout of a constant buffer, if the blob keeps it.
    pub fields: Vec<Field>,
}

/// Consecutive registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct RegisterRange {
    /// Their space.
    pub space: u32,
    /// The first register.
    pub first: u32,
    /// `None` if the range is unbounded.
    pub count: Option<u32>,
}

/// What a `VkDescriptorSetLayoutBinding` must offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DescriptorBinding {
    /// Where it is.
    pub slot: Slot,
    /// What it holds.
    pub descriptor_type: DescriptorType,
    /// `None` for a runtime array.
    pub count: Option<u32>,
}

/// `VkDescriptorType`
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum DescriptorType {
    /// `VK_DESCRIPTOR_TYPE_SAMPLER`
    Sampler,
    /// `VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE`
    SampledImage,
    /// `VK_DESCRIPTOR_TYPE_STORAGE_IMAGE`
    StorageImage,
    /// `VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER`
    UniformTexelBuffer,
    /// `VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER`
    StorageTexelBuffer,
    /// `VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER`
    UniformBuffer,
    /// `VK_DESCRIPTOR_TYPE_STORAGE_BUFFER`
    StorageBuffer,
    /// `VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR`
    AccelerationStructure,
    /// `VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER`: a texture and a sampler at one binding.
    CombinedImageSampler,
}

/// A member of a constant buffer or of a struct in one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// The name in HLSL.
    pub name: String,
    /// The bytes from the start of the buffer or struct.
    pub offset: u32,
    /// The type of its scalars in HLSL, such as `float` or `uint16_t`. `None` for a struct.
    pub scalar: Option<&'static str>,
    /// 1 unless it is a matrix.
    pub rows: u32,
    /// 1 unless it is a vector or a matrix.
    pub columns: u32,
    /// For a matrix: each row, not each column, starts a 16-byte register.
    pub is_row_major: bool,
    /// The lengths of an array, outermost first. Each element starts a 16-byte register.
    pub dimensions: Vec<u32>,
    /// The members of a struct.
    pub fields: Vec<Field>,
}

/// An input or output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SignatureElement {
    /// The semantic's name without its index.
    pub semantic: String,
    /// The semantic index of each row.
    pub indices: Vec<u32>,
    /// The type of its components in Vulkan: `float`, `int` or `uint`.
    pub scalar: &'static str,
    /// The components in each row.
    pub columns: u32,
    /// The geometry shader's stream.
    pub stream: u32,
    /// The location of each row. There are none for a built-in, or for what no stage consumes.
    pub locations: Vec<u32>,
    /// The first component within each location.
    pub component: u32,
}
