//! Direct3D's static samplers as Vulkan's samplers.

use std::marker::PhantomData;
use std::ptr;

use ash::vk::{
    self, BorderColor, SamplerAddressMode as Address, SamplerReductionMode as Reduction,
};
use ferry_translator::StaticSampler;

use crate::features::DescriptorCapabilities;

// The bits of `D3D12_FILTER`.
const MIP_LINEAR: u32 = 0x1;
const MAG_LINEAR: u32 = 0x4;
const MIN_LINEAR: u32 = 0x10;
const ANISOTROPIC: u32 = 0x40;
const REDUCTION: u32 = 0x180;
const COMPARISON: u32 = 0x80;
const MINIMUM: u32 = 0x100;
const MAXIMUM: u32 = 0x180;
// `D3D12_SAMPLER_FLAGS`
const UINT_BORDER_COLOR: u32 = 0x1;
const NON_NORMALIZED_COORDINATES: u32 = 0x2;

static TAKE_MINIMUM: vk::SamplerReductionModeCreateInfo = reduction(Reduction::MIN);
static TAKE_MAXIMUM: vk::SamplerReductionModeCreateInfo = reduction(Reduction::MAX);

const fn reduction(reduction_mode: Reduction) -> vk::SamplerReductionModeCreateInfo<'static> {
    let s_type = vk::StructureType::SAMPLER_REDUCTION_MODE_CREATE_INFO;
    let (p_next, _marker) = (ptr::null(), PhantomData);
    vk::SamplerReductionModeCreateInfo { s_type, p_next, reduction_mode, _marker }
}

pub fn create_info(
    sampler: &StaticSampler,
    device: &DescriptorCapabilities,
) -> Result<vk::SamplerCreateInfo<'static>, String> {
    let StaticSampler { register, space, .. } = sampler;
    convert(sampler, device).map_err(|cause| {
        format!("the static sampler at register(s{register}, space{space}) {cause}")
    })
}

fn convert(
    sampler: &StaticSampler,
    device: &DescriptorCapabilities,
) -> Result<vk::SamplerCreateInfo<'static>, String> {
    let &StaticSampler { filter, flags, mip_lod_bias, min_lod, max_lod, .. } = sampler;
    if filter & !(MIP_LINEAR | MAG_LINEAR | MIN_LINEAR | ANISOTROPIC | REDUCTION) != 0 {
        return Err(format!("has the unknown filter {filter:#x}"));
    }
    if flags & !(UINT_BORDER_COLOR | NON_NORMALIZED_COORDINATES) != 0 {
        return Err(format!("has the unknown flags {flags:#x}"));
    }
    if [mip_lod_bias, min_lod, max_lod].iter().any(|lod| lod.is_nan()) {
        return Err("has a level of detail that is not a number".into());
    }
    let linear_if = |bit| if filter & bit != 0 { vk::Filter::LINEAR } else { vk::Filter::NEAREST };
    let [u, v, w] = sampler.address_modes.map(|mode| address_mode(mode, device));
    let mut info = vk::SamplerCreateInfo::default()
        .mag_filter(linear_if(MAG_LINEAR))
        .min_filter(linear_if(MIN_LINEAR))
        .mipmap_mode(match filter & MIP_LINEAR {
            0 => vk::SamplerMipmapMode::NEAREST,
            _ => vk::SamplerMipmapMode::LINEAR,
        })
        .address_mode_u(u?)
        .address_mode_v(v?)
        .address_mode_w(w?)
        .mip_lod_bias(mip_lod_bias.clamp(-device.max_lod_bias, device.max_lod_bias))
        .min_lod(min_lod)
        // Direct3D lets the minimum win, where Vulkan forbids an empty range.
        .max_lod(max_lod.max(min_lod))
        .border_color(border_color(sampler)?)
        .unnormalized_coordinates(flags & NON_NORMALIZED_COORDINATES != 0);
    if filter & ANISOTROPIC != 0 && sampler.max_anisotropy > 1 {
        let limit = device.max_anisotropy.ok_or_else(|| needs("samplerAnisotropy"))?;
        info =
            info.anisotropy_enable(true).max_anisotropy(limit.min(sampler.max_anisotropy as f32));
    }
    match (filter & REDUCTION, sampler.comparison) {
        // Both list the same comparisons in the same order, Direct3D from 1.
        (COMPARISON, function @ 1..=8) => {
            info =
                info.compare_enable(true).compare_op(vk::CompareOp::from_raw(function as i32 - 1));
        }
        (COMPARISON, other) => return Err(format!("has the unknown comparison {other}")),
        (MINIMUM | MAXIMUM, _) if !device.has_minmax => return Err(needs("samplerFilterMinmax")),
        (MINIMUM, _) => info.p_next = (&raw const TAKE_MINIMUM).cast(),
        (MAXIMUM, _) => info.p_next = (&raw const TAKE_MAXIMUM).cast(),
        _ => {}
    }
    if info.unnormalized_coordinates != vk::FALSE && !allows_unnormalized(&info) {
        return Err(
            "has non-normalized coordinates, which need clamp or border addressing, levels \
                    of 0, one plain filter and no comparison"
                .into(),
        );
    }
    Ok(info)
}

fn address_mode(mode: u32, device: &DescriptorCapabilities) -> Result<Address, String> {
    Ok(match mode {
        1 => Address::REPEAT,
        2 => Address::MIRRORED_REPEAT,
        3 => Address::CLAMP_TO_EDGE,
        4 => Address::CLAMP_TO_BORDER,
        5 if device.has_mirror_clamp => Address::MIRROR_CLAMP_TO_EDGE,
        5 => return Err(needs("samplerMirrorClampToEdge")),
        other => return Err(format!("has the unknown address mode {other}")),
    })
}

fn border_color(sampler: &StaticSampler) -> Result<BorderColor, String> {
    Ok(match (sampler.border_color, sampler.flags & UINT_BORDER_COLOR != 0) {
        (0, false) => BorderColor::FLOAT_TRANSPARENT_BLACK,
        (0, true) => BorderColor::INT_TRANSPARENT_BLACK,
        (1, false) => BorderColor::FLOAT_OPAQUE_BLACK,
        (2, false) => BorderColor::FLOAT_OPAQUE_WHITE,
        (1 | 2, true) => return Err("has UINT_BORDER_COLOR and a floating-point colour".into()),
        (3, _) => BorderColor::INT_OPAQUE_BLACK,
        (4, _) => BorderColor::INT_OPAQUE_WHITE,
        (other, _) => return Err(format!("has the unknown border colour {other}")),
    })
}

/// Direct3D and Vulkan have the same rules.
fn allows_unnormalized(info: &vk::SamplerCreateInfo) -> bool {
    let clamps = |mode| matches!(mode, Address::CLAMP_TO_EDGE | Address::CLAMP_TO_BORDER);
    clamps(info.address_mode_u)
        && clamps(info.address_mode_v)
        && info.min_filter == info.mag_filter
        && info.mipmap_mode == vk::SamplerMipmapMode::NEAREST
        && [info.min_lod, info.max_lod] == [0.0; 2]
        && [info.anisotropy_enable, info.compare_enable] == [vk::FALSE; 2]
}

fn needs(feature: &str) -> String {
    format!(
        "needs {feature}, which is not enabled on this device; VkDeviceDxilHeapCreateInfoFERRY \
         turns it on where it is supported"
    )
}
