//! Options that describe the device.

use ferry_translator::{Driver, Feature, MinPrecision, Target};

use crate::converter::Settings;

/// The device before any option. The caller checks the capabilities that a module declares.
pub(crate) fn baseline() -> Target {
    let mut target = Target::default();
    // The API does not give it. This is the least that Vulkan allows, and NVIDIA has no more.
    let is_known = target.limits.set("maxTessellationControlPerPatchOutputComponents", 120);
    debug_assert!(is_known);
    target
}

fn set(settings: &mut Settings, features: &[Feature], is_on: bool) {
    let set = &mut settings.target.features;
    features.iter().for_each(|&it| if is_on { set.insert(it) } else { set.remove(it) });
}

options! {
    SHADER_DEMOTE_TO_HELPER = 1, option_shader_demote_to_helper { supported: bool }
        => |it| set(it, &[Feature::DemoteToHelperInvocation], supported);
    TYPED_UAV_READ_WITHOUT_FORMAT = 10, option_typed_uav_read_without_format { supported: bool }
        => |it| set(it, &[], supported);
    MIN_PRECISION_NATIVE_16BIT = 16, option_min_precision_native_16bit { enabled: bool }
        => |it| it.options.min_precision = if enabled { MinPrecision::Native } else { MinPrecision::Full };
    SHADER_I8_DOT = 17, option_shader_i8_dot { supported: bool }
        => |it| set(it, &[Feature::IntegerDotProduct], supported);
    SHADER_RAY_TRACING_PRIMITIVE_CULLING = 18, option_shader_ray_tracing_primitive_culling { supported: bool }
        => |it| set(it, &[Feature::RayTraversalPrimitiveCulling], supported);
    SCALAR_BLOCK_LAYOUT = 20, option_scalar_block_layout { supported: bool, supports_per_component_robustness: bool }
        => |it| { let _ = supports_per_component_robustness; set(it, &[Feature::ScalarBlockLayout], supported) };
    BARYCENTRIC_KHR = 21, option_barycentric_khr { supported: bool }
        => |it| set(it, &[Feature::FragmentShaderBarycentric], supported);
    ARITHMETIC_RELAXED_PRECISION = 23, option_arithmetic_relaxed_precision { enabled: bool }
        => |it| if it.options.min_precision != MinPrecision::Native {
            it.options.min_precision = if enabled { MinPrecision::Relaxed } else { MinPrecision::Full }
        };
    DENORM_PRESERVE_SUPPORT = 26, option_denorm_preserve_support {
        supports_float16_denorm_preserve: bool, supports_float64_denorm_preserve: bool,
    } => |it| {
        let is_any = supports_float16_denorm_preserve || supports_float64_denorm_preserve;
        set(it, &[Feature::IndependentDenormsFloat32], is_any);
        set(it, &[Feature::DenormPreserveFloat16], supports_float16_denorm_preserve);
        set(it, &[Feature::DenormPreserveFloat64], supports_float64_denorm_preserve)
    };
    SUBGROUP_PARTITIONED_NV = 28, option_subgroup_partitioned_nv { supported: bool }
        => |it| set(it, &[Feature::PartitionedSubgroups, Feature::SubgroupPartitioned], supported);
    SUBGROUP_PROPERTIES = 34, option_subgroup_properties { minimum_size: u32, maximum_size: u32 }
        => |it| (it.target.limits.min_subgroup_size, it.target.limits.max_subgroup_size) = (minimum_size, maximum_size);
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
        => |it| set(it, &[Feature::ComputeDerivativeGroupLinear], supports_nv || supports_khr);
    FLOAT8_SUPPORT = 46, option_float8_support { wmma_fp8: bool, nv_cooperative_matrix2_conversions: bool }
        => |it| set(it, &[], wmma_fp8 || nv_cooperative_matrix2_conversions);
    MIXED_FLOAT_DOT_PRODUCT = 50, option_mixed_float_dot_product { fp16_fp16_fp32: bool, reserved: [u8; 4] }
        => |it| { let _ = reserved; set(it, &[], fp16_fp16_fp32) };
    COMPUTE_SHADER_DERIVATIVES_QUAD = 51, option_compute_shader_derivatives_quad { supports_quad: bool }
        => |it| set(it, &[Feature::ComputeDerivativeGroupQuads], supports_quad);
    FLOAT_CONTROLS_2 = 54, options_float_controls_2 { supported: bool }
        => |it| set(it, &[Feature::FloatControls2], supported);
}
