//! A root signature that a program builds at run time, and its serialised form.

use super::read::{OPEN, VERSION_1_2};
use crate::ResourceClass;

/// `D3D12_ROOT_SIGNATURE_DESC2`. Flags and enums have Direct3D 12's numbers. The flags of ranges
/// and of root descriptors are left out, since no shader depends on them.
///
/// ```
/// use ferry_translator::{ResourceClass::Srv, *};
///
/// let ranges = vec![DescriptorRangeDesc { class: Srv, count: None, first: 0, space: 1, offset: None }];
/// let mut description = RootSignatureDesc::default();
/// description.parameters.push(RootParameterDesc::Table { ranges, visibility: 5 });
/// description.static_samplers.push(StaticSamplerDesc { register: 2, ..Default::default() });
/// let signature = RootSignature::parse(&description.serialize())?;
/// assert_eq!(signature.static_samplers[0].register, 2);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RootSignatureDesc {
    /// The root parameters, in order.
    pub parameters: Vec<RootParameterDesc>,
    /// The static samplers, in order.
    pub static_samplers: Vec<StaticSamplerDesc>,
    /// `D3D12_ROOT_SIGNATURE_FLAGS`
    pub flags: u32,
}

/// `D3D12_ROOT_PARAMETER1`
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RootParameterDesc {
    /// A descriptor table.
    Table {
        /// Its ranges, in order.
        ranges: Vec<DescriptorRangeDesc>,
        /// `D3D12_SHADER_VISIBILITY`
        visibility: u32,
    },
    /// Root constants, which a `b` register names.
    Constants {
        /// The register's number.
        register: u32,
        /// The register's space.
        space: u32,
        /// How many 32-bit values there are.
        words: u32,
        /// `D3D12_SHADER_VISIBILITY`
        visibility: u32,
    },
    /// A root CBV, SRV or UAV.
    Descriptor {
        /// The register's letter.
        class: ResourceClass,
        /// The register's number.
        register: u32,
        /// The register's space.
        space: u32,
        /// `D3D12_SHADER_VISIBILITY`
        visibility: u32,
    },
}

/// `D3D12_DESCRIPTOR_RANGE`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DescriptorRangeDesc {
    /// The registers' letter.
    pub class: ResourceClass,
    /// `None` is unbounded.
    pub count: Option<u32>,
    /// The first register.
    pub first: u32,
    /// Their space.
    pub space: u32,
    /// The descriptors from the start of the table. `None` follows the range before.
    pub offset: Option<u32>,
}

/// `D3D12_STATIC_SAMPLER_DESC1`. The default is that of `StaticSampler(s0)` in HLSL.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StaticSamplerDesc {
    /// `D3D12_FILTER`
    pub filter: u32,
    /// `D3D12_TEXTURE_ADDRESS_MODE` for u, v and w.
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
    /// `D3D12_SHADER_VISIBILITY`
    pub visibility: u32,
    /// `D3D12_SAMPLER_FLAGS`
    pub flags: u32,
}

impl Default for StaticSamplerDesc {
    fn default() -> Self {
        Self {
            filter: 0x55,
            address_modes: [1; 3],
            mip_lod_bias: 0.0,
            max_anisotropy: 16,
            comparison: 4,
            border_color: 2,
            min_lod: 0.0,
            max_lod: f32::MAX,
            register: 0,
            space: 0,
            visibility: 0,
            flags: 0,
        }
    }
}

impl RootSignatureDesc {
    /// Like `D3D12SerializeVersionedRootSignature`, but without a container. Whatever reads the
    /// bytes, such as [`RootSignature::parse`](crate::RootSignature::parse), reports any mistake.
    pub fn serialize(&self) -> Vec<u8> {
        const HEADER_WORDS: usize = 6;
        let offset = |words: usize| (4 * words) as u32;
        let payloads_at = HEADER_WORDS + 3 * self.parameters.len();
        let (mut heads, mut payloads) = (Vec::new(), Vec::new());
        for parameter in &self.parameters {
            let at = payloads_at + payloads.len();
            let (kind, visibility) = parameter.write_payload(offset(at), &mut payloads);
            heads.extend([kind, visibility, offset(at)]);
        }
        let header: [u32; HEADER_WORDS] = [
            VERSION_1_2,
            self.parameters.len() as u32,
            offset(HEADER_WORDS),
            self.static_samplers.len() as u32,
            offset(payloads_at + payloads.len()),
            self.flags,
        ];
        let samplers = self.static_samplers.iter().flat_map(StaticSamplerDesc::words);
        let words = header.into_iter().chain(heads).chain(payloads).chain(samplers);
        words.flat_map(u32::to_le_bytes).collect()
    }
}

impl RootParameterDesc {
    /// Gives its type and its visibility.
    fn write_payload(&self, at: u32, to: &mut Vec<u32>) -> (u32, u32) {
        match *self {
            Self::Table { ref ranges, visibility } => {
                to.extend([ranges.len() as u32, at.wrapping_add(8)]);
                for &DescriptorRangeDesc { class, count, first, space, offset } in ranges {
                    let [count, offset] = [count, offset].map(|it| it.unwrap_or(OPEN));
                    to.extend([types_of(class).0, count, first, space, 0, offset]);
                }
                (0, visibility)
            }
            Self::Constants { register, space, words, visibility } => {
                to.extend([register, space, words]);
                (1, visibility)
            }
            Self::Descriptor { class, register, space, visibility } => {
                to.extend([register, space, 0]);
                (types_of(class).1, visibility)
            }
        }
    }
}

/// `D3D12_DESCRIPTOR_RANGE_TYPE` and `D3D12_ROOT_PARAMETER_TYPE`. The latter has no sampler.
fn types_of(class: ResourceClass) -> (u32, u32) {
    match class {
        ResourceClass::Srv => (0, 3),
        ResourceClass::Uav => (1, 4),
        ResourceClass::Cbv => (2, 2),
        ResourceClass::Sampler => (3, u32::MAX),
    }
}

impl StaticSamplerDesc {
    fn words(&self) -> impl Iterator<Item = u32> {
        let [u, v, w] = self.address_modes;
        let [bias, min_lod, max_lod] =
            [self.mip_lod_bias, self.min_lod, self.max_lod].map(f32::to_bits);
        [self.filter, u, v, w, bias, self.max_anisotropy, self.comparison, self.border_color]
            .into_iter()
            .chain([min_lod, max_lod, self.register, self.space, self.visibility, self.flags])
    }
}
