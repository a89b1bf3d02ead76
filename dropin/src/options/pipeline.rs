//! Options that give the state of the pipeline around a shader.

use crate::abi::slice;
use crate::converter::Settings;
use crate::log::{Result, bad_argument};
use crate::stage_io::optional;

options! {
    DUAL_SOURCE_BLENDING = 2, option_dual_source_blending { enabled: bool }
        => |it| it.target.pipeline.dual_source_blending = enabled;
    OUTPUT_SWIZZLE = 3, option_output_swizzle { swizzles: *const u32, swizzle_count: u32 }
        // SAFETY: the API's contract.
        => |it| set_swizzles(it, unsafe { slice(swizzles, swizzle_count as usize)? })?;
    RASTERIZER_SAMPLE_COUNT = 4, option_rasterizer_sample_count { sample_count: u32, spec_constant: bool }
        => |it| {
            it.stage_io.sample_count_id = spec_constant.then_some(sample_count);
            it.target.pipeline.sample_count = (!spec_constant).then_some(sample_count);
        };
    INVARIANT_POSITION = 19, option_invariant_position { enabled: bool }
        => |it| it.options.invariant_position = enabled;
    MAX_TESS_FACTOR = 44, option_max_tess_factor { max_tess_factor: u32 }
        => |it| it.options.max_tessellation_factor = Some(max_tess_factor).filter(|&cap| cap != 0);
    VIEW_INSTANCING = 49, option_view_instancing {
        enabled: bool,
        last_pre_rasterization_stage: bool,
        view_index_to_view_instance_spec_id: u32,
        view_instance_to_viewport_spec_id: u32,
    } => |it| {
        let views = &mut it.stage_io.views;
        views.is_last_stage = last_pre_rasterization_stage;
        views.view_ids = optional(view_index_to_view_instance_spec_id);
        views.viewports = optional(view_instance_to_viewport_spec_id);
        it.stage_io.has_views = enabled;
    };
}

/// Each has two bits for red, green, blue and alpha.
fn set_swizzles(settings: &mut Settings, given: &[u32]) -> Result<()> {
    let all = &mut settings.options.output_swizzles;
    if given.len() > all.len() {
        return Err(bad_argument(format!(
            "there are {} swizzles for 8 render targets",
            given.len()
        )));
    }
    for (target, swizzle) in all.iter_mut().enumerate() {
        *swizzle =
            [0, 1, 2, 3].map(|at| given.get(target).map_or(at, |it| (it >> (2 * at)) as u8 & 3));
    }
    Ok(())
}
