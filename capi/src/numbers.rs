//! The numbers that the header gives to the translator's enumerations.

use ferry_translator::Stage::{self, *};
use ferry_translator::{DescriptorType, ResourceClass, RootData, Stages};

use crate::types::*;

/// In the order of `VkShaderStageFlagBits`.
#[rustfmt::skip]
const STAGES: [Stage; 14] = [
    Vertex, Hull, Domain, Geometry, Pixel, Compute, Amplification, Mesh,
    RayGeneration, AnyHit, ClosestHit, Miss, Intersection, Callable,
];

pub fn stage(stage: Stage) -> u32 {
    stage_flags([stage].into_iter().collect())
}

pub fn stage_flags(stages: Stages) -> u32 {
    (0..).zip(STAGES).filter(|row| stages.contains(row.1)).map(|row| 1 << row.0).sum()
}

pub fn stages_of(flags: u32) -> Stages {
    (0..).zip(STAGES).filter(|row| flags >> row.0 & 1 != 0).map(|row: (u32, _)| row.1).collect()
}

pub fn class(class: ResourceClass) -> u32 {
    match class {
        ResourceClass::Srv => CLASS_SRV,
        ResourceClass::Uav => CLASS_UAV,
        ResourceClass::Cbv => CLASS_CBV,
        ResourceClass::Sampler => CLASS_SAMPLER,
        other => unreachable!("libferry has no number for {other:?}"),
    }
}

/// `VkDescriptorType`
pub fn descriptor_type(descriptor_type: DescriptorType) -> u32 {
    match descriptor_type {
        DescriptorType::Sampler => 0,
        DescriptorType::SampledImage => 2,
        DescriptorType::StorageImage => 3,
        DescriptorType::UniformTexelBuffer => 4,
        DescriptorType::StorageTexelBuffer => 5,
        DescriptorType::UniformBuffer => 6,
        DescriptorType::StorageBuffer => 7,
        DescriptorType::AccelerationStructure => 1000150000,
        other => unreachable!("libferry has no number for {other:?}"),
    }
}

/// The place, and the offset in it.
pub fn place(data: Option<RootData>) -> (u32, u32) {
    match data {
        None => (PLACE_NONE, 0),
        Some(RootData::Push(offset)) => (PLACE_PUSH_CONSTANTS, offset),
        Some(RootData::Spilled(offset)) => (PLACE_SPILL_BUFFER, offset),
        Some(RootData::ShaderRecord(offset)) => (PLACE_SHADER_RECORD, offset),
        Some(other) => unreachable!("libferry has no number for {other:?}"),
    }
}

pub fn range(
    letter: ResourceClass,
    space: u32,
    first: u32,
    count: Option<u32>,
    offset: u32,
) -> FerryRange {
    FerryRange {
        size: size_of::<FerryRange>(),
        register_class: class(letter),
        space,
        first_register: first,
        count: count.unwrap_or(UNBOUNDED),
        offset,
        reserved: 0,
    }
}
