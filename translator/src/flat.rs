//! The public enums as the C interfaces hold them: a number, and members that may be unused.
//!
//! Those enums may grow, so another crate's match on one needs an arm for the unknown. The matches
//! here have none, and the enums here are closed. A new variant is thus a compile error, first in
//! this file and then in each interface that has to express it.

#![allow(missing_docs, reason = "only Ferry's own crates see this")]

use crate::{CounterForm, Slot, Source, Stage, Stages, SubobjectKind};
use crate::{DescriptorRange, DescriptorType, ResourceClass, RootData, RootParameterKind};

/// `VkShaderStageFlagBits`. It is 0 for a node, which Vulkan lacks.
pub fn stage_bit(stage: Stage) -> u32 {
    match stage {
        Stage::Vertex => 0x1,
        Stage::Hull => 0x2,
        Stage::Domain => 0x4,
        Stage::Geometry => 0x8,
        Stage::Pixel => 0x10,
        Stage::Compute => 0x20,
        Stage::Amplification => 0x40,
        Stage::Mesh => 0x80,
        Stage::RayGeneration => 0x100,
        Stage::AnyHit => 0x200,
        Stage::ClosestHit => 0x400,
        Stage::Miss => 0x800,
        Stage::Intersection => 0x1000,
        Stage::Callable => 0x2000,
        Stage::Node => 0,
    }
}

pub fn all_stages() -> impl Iterator<Item = Stage> {
    Stage::all()
}

/// `VkShaderStageFlags`
pub fn stage_flags(stages: Stages) -> u32 {
    Stage::all().filter(|&stage| stages.contains(stage)).map(stage_bit).sum()
}

pub fn stages_of(flags: u32) -> Stages {
    Stage::all().filter(|&stage| flags & stage_bit(stage) != 0).collect()
}

/// `VkDescriptorType`
pub fn descriptor_type_number(descriptor_type: DescriptorType) -> u32 {
    match descriptor_type {
        DescriptorType::Sampler => 0,
        DescriptorType::CombinedImageSampler => 1,
        DescriptorType::SampledImage => 2,
        DescriptorType::StorageImage => 3,
        DescriptorType::UniformTexelBuffer => 4,
        DescriptorType::StorageTexelBuffer => 5,
        DescriptorType::UniformBuffer => 6,
        DescriptorType::StorageBuffer => 7,
        DescriptorType::AccelerationStructure => 1_000_150_000,
    }
}

macro_rules! numbered {
    ($(#[$doc:meta])* $type:ident: $write:ident, $read:ident { $($variant:ident = $number:literal),* }) => {
        $(#[$doc])*
        pub fn $write(value: $type) -> u32 {
            match value { $($type::$variant => $number,)* }
        }

        pub fn $read(number: u32) -> Option<$type> {
            match number { $($number => Some($type::$variant),)* _ => None }
        }
    };
}

numbered! {
    /// `D3D12_DESCRIPTOR_RANGE_TYPE`
    ResourceClass: class_number, class_of { Srv = 0, Uav = 1, Cbv = 2, Sampler = 3 }
}
numbered! {
    /// Both headers use these numbers.
    CounterForm: counter_form_number, counter_form_of {
        StorageBuffers = 0, TexelBuffers = 1, Addresses = 2
    }
}

/// Both headers use these numbers, and 0 where there is no root argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RootStorage {
    PushConstants = 1,
    SpillBuffer = 2,
    ShaderRecord = 3,
}

/// The storage, and the offset in it.
pub fn flat_root_data(data: RootData) -> (RootStorage, u32) {
    match data {
        RootData::Push(offset) => (RootStorage::PushConstants, offset),
        RootData::Spilled(offset) => (RootStorage::SpillBuffer, offset),
        RootData::ShaderRecord(offset) => (RootStorage::ShaderRecord, offset),
    }
}

pub fn root_data_numbers(data: Option<RootData>) -> (u32, u32) {
    data.map(flat_root_data).map_or((0, 0), |(storage, offset)| (storage as u32, offset))
}

/// `None` for an unknown storage.
pub fn root_data_of(storage: u32, offset: u32) -> Option<Option<RootData>> {
    let all =
        [RootData::Push, RootData::Spilled, RootData::ShaderRecord].map(|it| Some(it(offset)));
    all.into_iter().chain([None]).find(|&data| root_data_numbers(data).0 == storage)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SourceType {
    #[default]
    Descriptor,
    Table,
    Constants,
    Address,
}

/// A [`Source`]. Members that its type does not use are ignored, and are zero where Ferry fills it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FlatSource {
    pub source_type: SourceType,
    pub slot: Slot,
    pub counter: Option<Slot>,
    pub data: Option<RootData>,
    pub table_shift: u32,
    pub table_offset: u32,
    pub constant_count: u32,
}

impl From<Source> for FlatSource {
    fn from(source: Source) -> Self {
        let of = |source_type, data| Self { source_type, data, ..Self::default() };
        match source {
            Source::Descriptor { slot, counter } => {
                Self { slot, counter, ..of(SourceType::Descriptor, None) }
            }
            Source::Table { start, start_shift: table_shift, offset: table_offset } => {
                Self { table_shift, table_offset, ..of(SourceType::Table, start) }
            }
            Source::Constants { data, words } => {
                Self { constant_count: words, ..of(SourceType::Constants, Some(data)) }
            }
            Source::Address(data) => of(SourceType::Address, Some(data)),
        }
    }
}

impl FlatSource {
    /// `None` for constants or an address without `data`.
    pub fn read(self) -> Option<Source> {
        let Self { slot, counter, data, table_shift: start_shift, table_offset: offset, .. } = self;
        Some(match self.source_type {
            SourceType::Descriptor => Source::Descriptor { slot, counter },
            SourceType::Table => Source::Table { start: data, start_shift, offset },
            SourceType::Constants => Source::Constants { data: data?, words: self.constant_count },
            SourceType::Address => Source::Address(data?),
        })
    }
}

/// How a shader finds a root parameter, and the registers that it fills.
pub fn flat_parameter(kind: &RootParameterKind) -> (SourceType, Vec<DescriptorRange>) {
    let one = |class, space, first| {
        vec![DescriptorRange { class, space, first, count: Some(1), offset: 0 }]
    };
    match *kind {
        RootParameterKind::Table(ref ranges) => (SourceType::Table, ranges.clone()),
        RootParameterKind::Constants { space, register, .. } => {
            (SourceType::Constants, one(ResourceClass::Cbv, space, register))
        }
        RootParameterKind::Descriptor { class, space, register } => {
            (SourceType::Address, one(class, space, register))
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SubobjectType {
    #[default]
    StateObjectConfig,
    GlobalRootSignature,
    LocalRootSignature,
    Association,
    ShaderConfig,
    PipelineConfig,
    HitGroup,
}

/// A [`SubobjectKind`]. Members that its type does not use are zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FlatSubobject {
    pub subobject_type: SubobjectType,
    pub flags: u32,
    pub code: Vec<u8>,
    pub associated: Option<String>,
    pub exports: Vec<String>,
    pub max_payload_bytes: u32,
    pub max_attribute_bytes: u32,
    pub max_recursion_depth: u32,
    pub is_procedural: bool,
    pub any_hit: Option<String>,
    pub closest_hit: Option<String>,
    pub intersection: Option<String>,
}

impl From<SubobjectKind> for FlatSubobject {
    fn from(kind: SubobjectKind) -> Self {
        use {SubobjectKind as Kind, SubobjectType as Type};
        let of = |subobject_type| Self { subobject_type, ..Self::default() };
        match kind {
            Kind::StateObjectConfig { flags } => Self { flags, ..of(Type::StateObjectConfig) },
            Kind::GlobalRootSignature(code) => Self { code, ..of(Type::GlobalRootSignature) },
            Kind::LocalRootSignature(code) => Self { code, ..of(Type::LocalRootSignature) },
            Kind::Association { subobject, exports } => {
                Self { associated: Some(subobject), exports, ..of(Type::Association) }
            }
            Kind::ShaderConfig { max_payload_bytes, max_attribute_bytes } => {
                Self { max_payload_bytes, max_attribute_bytes, ..of(Type::ShaderConfig) }
            }
            Kind::PipelineConfig { max_recursion_depth, flags, .. } => {
                Self { max_recursion_depth, flags, ..of(Type::PipelineConfig) }
            }
            Kind::HitGroup { is_procedural, any_hit, closest_hit, intersection } => {
                Self { is_procedural, any_hit, closest_hit, intersection, ..of(Type::HitGroup) }
            }
        }
    }
}
