//! What shaders reach through descriptors.

use super::names::{Compare, Named};
use ash::vk;
use serde::Deserialize;
use serde::de::IgnoredAny;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "PascalCase")]
pub struct Resource {
    pub name: String,
    pub kind: Kind,
    #[serde(rename = "DirectXBinding")]
    pub register: Option<Register>,
    pub heap_index: Option<u32>,
    #[serde(default)]
    pub has_counter: bool,
    #[serde(default)]
    pub is_reserved: bool,
    pub tiles_mapped: Option<u32>,
    #[serde(rename = "VulkanBinding")]
    _vulkan_binding: Option<IgnoredAny>,
    // Ferry's own:
    #[serde(default)]
    is_null: bool,
    elements: Option<Vec<Option<String>>>,
    pub slot: Option<(u32, u32)>,
    pub counter_slot: Option<(u32, u32)>,
    #[serde(default)]
    pub offset: u64,
    pub size: Option<u64>,
}

impl Resource {
    /// The buffers or samplers behind the descriptors. `None` is a null descriptor.
    pub fn sources(&self) -> Vec<Option<&str>> {
        match &self.elements {
            Some(elements) => elements.iter().map(Option::as_deref).collect(),
            None => vec![(!self.is_null).then_some(&self.name)],
        }
    }
}

#[derive(Deserialize, Clone, Copy)]
#[serde(deny_unknown_fields, rename_all = "PascalCase")]
pub struct Register {
    #[serde(rename = "Register")]
    pub number: u32,
    #[serde(default)]
    pub space: u32,
}

/// An HLSL resource type.
#[derive(Deserialize, Clone, Copy)]
#[serde(try_from = "String")]
pub struct Kind {
    pub class: Class,
    pub is_writable: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    ConstantBuffer,
    RawBuffer,
    TypedBuffer,
    Texture(vk::ImageViewType),
    Sampler,
    AccelerationStructure,
}

impl TryFrom<String> for Kind {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        use vk::ImageViewType as View;
        let class = match name.strip_prefix("RW").unwrap_or(&name) {
            "ConstantBuffer" => Class::ConstantBuffer,
            "StructuredBuffer" | "ByteAddressBuffer" => Class::RawBuffer,
            "Buffer" => Class::TypedBuffer,
            "Texture1D" => Class::Texture(View::TYPE_1D),
            "Texture1DArray" => Class::Texture(View::TYPE_1D_ARRAY),
            "Texture2D" | "Texture2DMS" => Class::Texture(View::TYPE_2D),
            "Texture2DArray" | "Texture2DMSArray" => Class::Texture(View::TYPE_2D_ARRAY),
            "Texture3D" => Class::Texture(View::TYPE_3D),
            "TextureCube" => Class::Texture(View::CUBE),
            "TextureCubeArray" => Class::Texture(View::CUBE_ARRAY),
            "Sampler" => Class::Sampler,
            "AccelerationStructure" => Class::AccelerationStructure,
            _ => return Err(format!("{name} is no kind of resource")),
        };
        Ok(Self { class, is_writable: name.starts_with("RW") })
    }
}

impl Kind {
    /// The shift for this kind's registers.
    pub fn shift(self, shifts: ferry_ext::DxilRegisterShifts) -> u32 {
        match self.class {
            Class::ConstantBuffer => shifts.b,
            Class::Sampler => shifts.s,
            _ if self.is_writable => shifts.u,
            _ => shifts.t,
        }
    }

    pub fn descriptor_type(self) -> vk::DescriptorType {
        use vk::DescriptorType as Type;
        match (self.class, self.is_writable) {
            (Class::ConstantBuffer, _) => Type::UNIFORM_BUFFER,
            (Class::RawBuffer, _) => Type::STORAGE_BUFFER,
            (Class::TypedBuffer, false) => Type::UNIFORM_TEXEL_BUFFER,
            (Class::TypedBuffer, true) => Type::STORAGE_TEXEL_BUFFER,
            (Class::Texture(_), false) => Type::SAMPLED_IMAGE,
            (Class::Texture(_), true) => Type::STORAGE_IMAGE,
            (Class::Sampler, _) => Type::SAMPLER,
            (Class::AccelerationStructure, _) => Type::ACCELERATION_STRUCTURE_KHR,
        }
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "PascalCase")]
pub struct Sampler {
    pub name: String,
    address: Address,
    kind: SamplerKind,
    min_filter: Named<vk::Filter>,
    mag_filter: Named<vk::Filter>,
    #[serde(rename = "MinLOD")]
    min_lod: f32,
    #[serde(rename = "MaxLOD")]
    max_lod: f32,
    #[serde(rename = "MipLODBias")]
    mip_lod_bias: f32,
    comparison_op: Compare,
    // Ferry's own:
    mip_filter: Named<vk::SamplerMipmapMode>,
}

#[derive(Deserialize, PartialEq)]
enum SamplerKind {
    Sampler,
    SamplerComparison,
}

/// In the order of `VkSamplerAddressMode`.
#[derive(Deserialize, Clone, Copy, PartialEq)]
enum Address {
    Repeat,
    Mirror,
    Clamp,
    Border,
    MirrorOnce,
}

impl Default for Sampler {
    fn default() -> Self {
        Self {
            name: String::new(),
            address: Address::Clamp,
            kind: SamplerKind::Sampler,
            min_filter: Named(vk::Filter::LINEAR),
            mag_filter: Named(vk::Filter::LINEAR),
            min_lod: 0.0,
            max_lod: vk::LOD_CLAMP_NONE,
            mip_lod_bias: 0.0,
            comparison_op: Compare::Never,
            mip_filter: Named(vk::SamplerMipmapMode::NEAREST),
        }
    }
}

impl Sampler {
    pub fn mirrors_once(&self) -> bool {
        self.address == Address::MirrorOnce
    }

    pub fn create_info(&self) -> vk::SamplerCreateInfo<'static> {
        let address = vk::SamplerAddressMode::from_raw(self.address as i32);
        vk::SamplerCreateInfo::default()
            .min_filter(self.min_filter.0)
            .mag_filter(self.mag_filter.0)
            .mipmap_mode(self.mip_filter.0)
            .address_mode_u(address)
            .address_mode_v(address)
            .address_mode_w(address)
            .min_lod(self.min_lod)
            .max_lod(self.max_lod)
            .mip_lod_bias(self.mip_lod_bias)
            .compare_enable(self.kind == SamplerKind::SamplerComparison)
            .compare_op(self.comparison_op.into())
    }
}
