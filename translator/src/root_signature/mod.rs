//! Direct3D's root signatures, and their layout in Vulkan.

mod description;
mod layout;
mod read;

pub use description::{
    DescriptorRangeDesc, RootParameterDesc, RootSignatureDesc, StaticSamplerDesc,
};
pub use layout::{RootLayout, RootLayoutOptions};

use crate::{Error, ResourceClass, Stages};

/// A root signature of version 1.0, 1.1 or 1.2. Flags and enums keep Direct3D 12's numbers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RootSignature {
    /// `D3D12_ROOT_SIGNATURE_FLAGS`
    pub flags: u32,
    /// The root parameters, in order.
    pub parameters: Vec<RootParameter>,
    /// The static samplers, in order.
    pub static_samplers: Vec<StaticSampler>,
}

impl RootSignature {
    /// Reads a serialised root signature, with or without its container, or the one that a shader
    /// embeds.
    pub fn parse(blob: &[u8]) -> Result<Self, Error> {
        read::root_signature(blob)
    }

    /// Whether its arguments come from a ray-tracing shader record.
    pub fn is_local(&self) -> bool {
        self.flags & 0x80 != 0
    }
}

/// One root parameter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RootParameter {
    /// Its shader visibility, less the stages that the signature's flags deny.
    pub stages: Stages,
    /// What it is.
    pub kind: RootParameterKind,
}

/// What a root parameter is, and the registers that it fills.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RootParameterKind {
    /// A descriptor table.
    Table(Vec<DescriptorRange>),
    /// Root constants, which a `b` register names.
    #[non_exhaustive]
    Constants {
        /// The register's space.
        space: u32,
        /// The register's number.
        register: u32,
        /// How many 32-bit values there are.
        words: u32,
    },
    /// A root descriptor: the address of a buffer.
    #[non_exhaustive]
    Descriptor {
        /// The register's letter.
        class: ResourceClass,
        /// The register's space.
        space: u32,
        /// The register's number.
        register: u32,
    },
}

/// Consecutive descriptors of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DescriptorRange {
    /// The registers' letter.
    pub class: ResourceClass,
    /// Their space.
    pub space: u32,
    /// The first register.
    pub first: u32,
    /// `None` if the range is unbounded.
    pub count: Option<u32>,
    /// The descriptors from the start of the table, also where the range was appended.
    pub offset: u32,
}

/// `D3D12_STATIC_SAMPLER_DESC1`
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StaticSampler {
    /// `D3D12_FILTER`
    pub filter: u32,
    /// For u, v and w.
    pub address_modes: [u32; 3],
    /// What is added to the level of detail.
    pub mip_lod_bias: f32,
    /// The most samples that an anisotropic filter takes.
    pub max_anisotropy: u32,
    /// `D3D12_COMPARISON_FUNC`
    pub comparison: u32,
    /// `D3D12_STATIC_BORDER_COLOR`
    pub border_color: u32,
    /// The lowest level of detail.
    pub min_lod: f32,
    /// The highest.
    pub max_lod: f32,
    /// The register's number.
    pub register: u32,
    /// The register's space.
    pub space: u32,
    /// The stages that see it.
    pub stages: Stages,
    /// 0 before version 1.2.
    pub flags: u32,
}

type Result<T, E = Error> = std::result::Result<T, E>;

fn refusal(cause: impl Into<String>) -> Error {
    Error::RootSignature(cause.into())
}
