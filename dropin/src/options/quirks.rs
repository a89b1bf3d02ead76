//! Options that are workarounds for games.

use ferry_translator::Workaround;

use crate::converter::Settings;
use crate::log::{Result, unsupported};

/// `NAME = number => workaround;`
macro_rules! quirks {
    ($($name:ident = $number:literal => $workaround:literal;)*) => {
        const QUIRKS: &[(u32, &str)] = &[$(($number, $workaround),)*];

        #[cfg(test)]
        pub(crate) const CONSTANTS: &[(&str, i64)] =
            &[$((concat!("SHADER_QUIRK_", stringify!($name)), $number),)*];
    };
}

quirks! {
    FORCE_DEVICE_MEMORY_BARRIERS_THREAD_GROUP_COHERENCE = 1 => "extend-uav-barriers";
    ASSUME_BROKEN_SUB_8x8_CUBE_MIPS = 2 => "skip-small-cube-mips";
    ROBUST_PHYSICAL_CBV_FORWARDING = 3 => "robust-local-arrays";
    MESH_OUTPUTS_ROBUSTNESS = 4 => "robust-mesh-outputs";
    AGGRESSIVE_NONUNIFORM = 5 => "aggressive-non-uniform";
    ROBUST_PHYSICAL_CBV = 6 => "robust-root-cbvs";
    PROMOTE_GROUP_TO_DEVICE_MEMORY_BARRIER = 7 => "force-uav-barriers";
    GROUP_SHARED_AUTO_BARRIER = 8 => "groupshared-barriers";
    FIXUP_LOOP_HEADER_UNDEF_PHIS = 9 => "zero-undefined-phis";
    FIXUP_RSQRT_INF_NAN = 10 => "finite-rsqrt";
    IGNORE_PRIMITIVE_SHADING_RATE = 11 => "ignore-shading-rate";
    ROBUST_COMPUTE_QUAD_BROADCAST = 12 => "robust-quad-reads";
    PRECISE_FMA = 13 => "fuse-precise-mad";
    CLAMP_WAVE_SIZE_TO_THREAD_GROUP_32 = 14 => "clamp-wave-size-32";
    NON_SEMANTIC_SIGNAL_CONCURRENT_WORKGROUP = 15 => "concurrent-groups";
    FORCE_NONUNIFORM = 16 => "force-non-uniform";
}

/// Turns one of Ferry's workarounds on or off.
pub(super) fn switch(settings: &mut Settings, name: &str, is_on: bool) -> Result<()> {
    let workaround = name.parse::<Workaround>().map_err(|it| unsupported(it.to_string()))?;
    let set = &mut settings.options.workarounds;
    *set = set.iter().filter(|&it| it != workaround).chain(is_on.then_some(workaround)).collect();
    Ok(())
}

/// Quirks add up, and 0 is none.
fn add_quirk(settings: &mut Settings, quirk: u32) -> Result<()> {
    match QUIRKS.iter().find(|&&(number, _)| number == quirk) {
        Some((_, name)) => switch(settings, name, true),
        None if quirk == 0 => Ok(()),
        None => Err(unsupported(format!("there is no quirk {quirk}"))),
    }
}

options! {
    ROBUST_PHYSICAL_CBV_LOAD = 22, option_robust_physical_cbv_load { enabled: bool }
        => |it| switch(it, "robust-root-cbvs", enabled)?;
    FORCE_SUBGROUP_SIZE = 25, option_force_subgroup_size { forced_value: u32, wave_size_enable: bool }
        => |it| it.wave_size = (forced_value != 0).then_some((forced_value, wave_size_enable));
    SAMPLE_GRAD_OPTIMIZATION_CONTROL = 31, option_sample_grad_optimization_control {
        enabled: bool, assume_uniform_scale: bool,
    } => |it| {
        switch(it, "gradient-to-bias", enabled)?;
        switch(it, "gradient-to-bias-any-scale", enabled && assume_uniform_scale)?
    };
    BRANCH_CONTROL = 33, option_branch_control {
        use_shader_metadata: bool, force_unroll: bool, force_loop: bool, force_flatten: bool,
        force_branch: bool,
    } => |it| {
        it.options.control_hints = use_shader_metadata;
        switch(it, "force-unroll", force_unroll)?;
        switch(it, "force-loop", force_loop)?;
        switch(it, "force-flatten", force_flatten)?;
        switch(it, "force-branch", force_branch)?
    };
    SHADER_QUIRK = 42, option_shader_quirk { quirk: u32 } => |it| add_quirk(it, quirk)?;
    EXTENDED_ROBUSTNESS = 43, option_extended_robustness {
        robust_group_shared: bool, robust_alloca: bool, robust_constant_lut: bool,
    } => |it| {
        switch(it, "robust-groupshared", robust_group_shared)?;
        switch(it, "robust-local-arrays", robust_alloca)?;
        switch(it, "robust-static-arrays", robust_constant_lut)?
    };
    PRECISE_CONTROL = 30, option_precise_control { force_precise: bool, propagate_precise: bool } => |it| {
        it.options.force_precise = force_precise;
        switch(it, "propagate-precise", propagate_precise)?
    };
}
