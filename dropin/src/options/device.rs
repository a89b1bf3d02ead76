//! Options that describe the device and its arithmetic.

use ferry_translator::internal::{Device, Micromaps};
use ferry_translator::{Driver, Feature, MinPrecision, Target};

use crate::converter::Settings;
use crate::log::{Result, bad_argument, unsupported};

/// A shader may need anything but these, which options speak for. The caller checks the rest, by
/// the capabilities that a module declares.
const OPTIONAL: [Feature; 5] = [
    Feature::DemoteToHelperInvocation,
    Feature::IntegerDotProduct,
    Feature::RayTraversalPrimitiveCulling,
    Feature::FragmentShaderBarycentric,
    Feature::ComputeDerivativeGroupLinear,
];

/// What options have said that is no feature, or that counts only together with another.
pub(crate) struct State {
    device: Device,
    has_quad_groups: bool,
    is_native: bool,
    is_relaxed: bool,
}

impl Default for State {
    fn default() -> Self {
        let device =
            Device { reads_need_formats: true, has_nv_derivatives: true, ..Device::default() };
        Self { device, has_quad_groups: false, is_native: false, is_relaxed: false }
    }
}

/// The device before any option. Of the optional features, the API assumes NVIDIA's derivatives.
pub(crate) fn baseline() -> Target {
    let mut target = Target::default();
    OPTIONAL.into_iter().for_each(|it| target.features.remove(it));
    target.features.remove(Feature::ScalarBlockLayout);
    target.features.insert(Feature::ComputeDerivativeGroupLinear);
    // The API does not give it. This is the least that Vulkan allows, and NVIDIA has no more.
    let is_known = target.limits.set("maxTessellationControlPerPatchOutputComponents", 120);
    debug_assert!(is_known);
    target
}

/// The device once all options are in, with what follows from them.
pub(crate) fn describe(settings: &Settings, is_dxil: bool) -> (Target, Device) {
    use Feature::*;
    let (state, given) = (&settings.device, settings.target.features);
    let (mut target, mut device) = (settings.target.clone(), state.device);
    let keeps_nan = given.contains(FloatControls2) || target.driver != Driver::Generic;
    let follows = [
        // A caller offers Shader Model 6.2, whose shaders can name these, only where they work.
        (DenormPreserveFloat32, is_dxil),
        (DenormFlushToZeroFloat32, is_dxil),
        (IndependentDenormsFloat32, true),
        // Halves and doubles get their mode together if both can, as some devices tie the two.
        (
            IndependentDenormsAll,
            given.contains(DenormPreserveFloat16) != given.contains(DenormPreserveFloat64),
        ),
        (SignedZeroInfNanPreserveFloat16, keeps_nan),
        (SignedZeroInfNanPreserveFloat32, keeps_nan),
        (SignedZeroInfNanPreserveFloat64, keeps_nan),
        (
            ComputeDerivativeGroupQuads,
            state.has_quad_groups && given.contains(ComputeDerivativeGroupLinear),
        ),
    ];
    follows.into_iter().filter(|it| it.1).for_each(|it| target.features.insert(it.0));
    device.withheld = OPTIONAL.into_iter().filter(|&it| !given.contains(it)).collect();
    if device.has_nv_derivatives {
        device.withheld.insert(MeshAndTaskShaderDerivatives);
    }
    // Direct3D's drivers differ here, and vkd3d-proton expects each Vulkan driver's own result.
    device.leaves_wrapping_to_driver = !given.contains(RawAccessChains);
    (target, device)
}

pub(super) fn set(settings: &mut Settings, features: &[Feature], is_on: bool) {
    let set = &mut settings.target.features;
    features.iter().for_each(|&it| if is_on { set.insert(it) } else { set.remove(it) });
}

fn set_derivatives(settings: &mut Settings, has_nv: bool, has_khr: bool) {
    set(settings, &[Feature::ComputeDerivativeGroupLinear], has_nv || has_khr);
    settings.device.device.has_nv_derivatives = !has_khr;
}

fn set_precision(settings: &mut Settings, is_native: bool, is_relaxed: bool) {
    (settings.device.is_native, settings.device.is_relaxed) = (is_native, is_relaxed);
    set(settings, &[Feature::Float16], is_native);
    settings.options.min_precision = match (is_native, is_relaxed) {
        (true, _) => MinPrecision::Native,
        (false, true) => MinPrecision::Relaxed,
        (false, false) => MinPrecision::Full,
    };
}

fn set_subgroup_sizes(settings: &mut Settings, min: u32, max: u32) -> Result<()> {
    if min > max || !min.is_power_of_two() || !max.is_power_of_two() {
        return Err(bad_argument(format!("no device has subgroups of {min} to {max}")));
    }
    let limits = &mut settings.target.limits;
    (limits.min_subgroup_size, limits.max_subgroup_size) = (min, max);
    Ok(())
}

/// For a member that only permits something, where Ferry's code is the same and right either way.
fn holds_either_way(_permission: bool) {}

options! {
    SHADER_DEMOTE_TO_HELPER = 1, option_shader_demote_to_helper { supported: bool }
        => |it| set(it, &[Feature::DemoteToHelperInvocation], supported);
    TYPED_UAV_READ_WITHOUT_FORMAT = 10, option_typed_uav_read_without_format { supported: bool }
        => |it| it.device.device.reads_need_formats = !supported;
    // Values pass between stages in 32 bits.
    STORAGE_INPUT_OUTPUT_16BIT = 14, option_storage_input_output_16bit { supported: bool }
        => |_it| holds_either_way(supported);
    MIN_PRECISION_NATIVE_16BIT = 16, option_min_precision_native_16bit { enabled: bool }
        => |it| set_precision(it, enabled, it.device.is_relaxed);
    SHADER_I8_DOT = 17, option_shader_i8_dot { supported: bool }
        => |it| set(it, &[Feature::IntegerDotProduct], supported);
    SHADER_RAY_TRACING_PRIMITIVE_CULLING = 18, option_shader_ray_tracing_primitive_culling { supported: bool }
        => |it| set(it, &[Feature::RayTraversalPrimitiveCulling], supported);
    SCALAR_BLOCK_LAYOUT = 20, option_scalar_block_layout { supported: bool, supports_per_component_robustness: bool }
        => |it| {
            holds_either_way(supports_per_component_robustness);
            set(it, &[Feature::ScalarBlockLayout], supported)
        };
    BARYCENTRIC_KHR = 21, option_barycentric_khr { supported: bool }
        => |it| set(it, &[Feature::FragmentShaderBarycentric], supported);
    ARITHMETIC_RELAXED_PRECISION = 23, option_arithmetic_relaxed_precision { enabled: bool }
        => |it| set_precision(it, it.device.is_native, enabled);
    DENORM_PRESERVE_SUPPORT = 26, option_denorm_preserve_support {
        supports_float16_denorm_preserve: bool, supports_float64_denorm_preserve: bool,
    } => |it| {
        set(it, &[Feature::DenormPreserveFloat16], supports_float16_denorm_preserve);
        set(it, &[Feature::DenormPreserveFloat64], supports_float64_denorm_preserve)
    };
    STRICT_HELPER_LANE_WAVE_OPS = 27, option_strict_helper_lane_wave_ops { enable: bool }
        => |it| it.device.device.helpers_join_waves = !enable;
    SUBGROUP_PARTITIONED_NV = 28, option_subgroup_partitioned_nv { supported: bool }
        => |it| set(it, &[Feature::PartitionedSubgroups, Feature::SubgroupPartitioned], supported);
    // Dead code always goes.
    DEAD_CODE_ELIMINATE = 29, option_dead_code_eliminate { enabled: bool }
        => |_it| holds_either_way(enabled);
    SUBGROUP_PROPERTIES = 34, option_subgroup_properties { minimum_size: u32, maximum_size: u32 }
        => |it| set_subgroup_sizes(it, minimum_size, maximum_size)?;
    COMPUTE_SHADER_DERIVATIVES_NV = 36, option_compute_shader_derivatives_nv { supported: bool }
        => |it| set_derivatives(it, supported, !it.device.device.has_nv_derivatives);
    QUAD_CONTROL_RECONVERGENCE = 37, option_quad_control_reconvergence {
        supports_quad_control: bool, supports_maximal_reconvergence: bool, force_maximal_reconvergence: bool,
    } => |it| {
        set(it, &[Feature::QuadControl], supports_quad_control);
        set(it, &[Feature::MaximalReconvergence], supports_maximal_reconvergence);
        let is_forced = supports_maximal_reconvergence && force_maximal_reconvergence;
        super::quirks::switch(it, "force-maximal-reconvergence", is_forced)?
    };
    RAW_ACCESS_CHAINS_NV = 38, option_raw_access_chains_nv { supported: bool }
        => |it| set(it, &[Feature::RawAccessChains], supported);
    DRIVER_VERSION = 39, option_driver_version { driver_id: u32, driver_version: u32 }
        => |it| { let _ = driver_version; it.target.driver = Driver::from_id(driver_id) };
    COMPUTE_SHADER_DERIVATIVES = 40, option_compute_shader_derivatives { supports_nv: bool, supports_khr: bool }
        => |it| set_derivatives(it, supports_nv, supports_khr);
    VULKAN_MEMORY_MODEL = 45, option_vulkan_memory_model { enabled: bool }
        => |it| it.options.vulkan_memory_model = enabled;
    MIXED_FLOAT_DOT_PRODUCT = 50, option_mixed_float_dot_product { fp16_fp16_fp32: bool, reserved: [u8; 4] }
        => |it| {
            if reserved != [0; 4] {
                return Err(unsupported("its reserved members have no meaning yet"));
            }
            set(it, &[Feature::MixedFloatDotProduct], fp16_fp16_fp32)
        };
    COMPUTE_SHADER_DERIVATIVES_QUAD = 51, option_compute_shader_derivatives_quad { supports_quad: bool }
        => |it| it.device.has_quad_groups = supports_quad;
    // A raw access chain is given the byte offset itself, and an element that cannot wrap.
    SSBO_ADDRESSING_BEHAVIOR = 52, option_ssbo_addressing_behavior {
        ssbo_wraps_32bit_offset_before_robustness: bool,
        raw_access_chain_wraps_32bit_offset_before_robustness: bool,
    } => |it| {
        holds_either_way(raw_access_chain_wraps_32bit_offset_before_robustness);
        it.device.device.wraps_offsets = ssbo_wraps_32bit_offset_before_robustness
    };
    OPACITY_MICROMAP = 53, option_opacity_micromap {
        trace_ray_enabled: bool, ray_query_force_omm_execution_mode_in_legacy_sm: bool,
    } => |it| it.device.device.micromaps = Some(Micromaps {
        in_traces: trace_ray_enabled,
        in_older_queries: ray_query_force_omm_execution_mode_in_legacy_sm,
    });
    FLOAT_CONTROLS_2 = 54, options_float_controls_2 { supported: bool }
        => |it| set(it, &[Feature::FloatControls2], supported);
}
