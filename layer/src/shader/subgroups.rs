//! What a translation needs of its subgroups, which Vulkan keeps outside SPIR-V.

use ferry_translator::{Feature, Target, Translation};
use rspirv::spirv::{ExecutionMode, Op};

use crate::features::Capabilities;
use crate::spirv::declarations;

const LOCAL_SIZE: u32 = ExecutionMode::LocalSize as u32;
/// `GroupNonUniform` and the capabilities that imply it.
const WAVE_CAPABILITIES: std::ops::RangeInclusive<u32> = 61..=68;

/// What to add to the application's create info.
#[derive(Clone, Copy)]
pub struct Subgroups {
    /// A size to require. It excludes the flag that allows a varying size.
    pub required_size: Option<u32>,
    pub must_be_full: bool,
}

impl Subgroups {
    /// `given` is the size that the application requires.
    pub fn choose(
        translation: &Translation,
        given: Option<u32>,
        capabilities: &Capabilities,
    ) -> Result<Self, String> {
        let needed = translation.required_subgroup_size;
        if let (Some(needed), Some(given)) = (needed, given)
            && needed != given
        {
            return Err(format!("WaveSize({needed}) is required{}", against_application(given)));
        }
        let required_size = needed.filter(|_| given.is_none());
        let Some([x, y, z]) = workgroup_size(&translation.words) else {
            return Ok(Self { required_size, must_be_full: false });
        };

        let suggested = || suggested_size(translation, x * y * z, &capabilities.target);
        let required_size = required_size.or_else(|| suggested().filter(|_| given.is_none()));

        // SPIR-V 1.6 lets the size vary, so without a required one the largest must divide X.
        let size = required_size.or(given).unwrap_or(capabilities.target.limits.max_subgroup_size);
        let is_allowed = capabilities.has_full_subgroups && x.checked_rem(size) == Some(0);
        Ok(Self { required_size, must_be_full: is_allowed && uses_waves(&translation.words) })
    }
}

/// The greatest size that the shader seems to be written for, if the device could choose one that
/// it is not, and can be held to this one.
fn suggested_size(translation: &Translation, threads: u32, target: &Target) -> Option<u32> {
    let (least, most) = (target.limits.min_subgroup_size, target.limits.max_subgroup_size);
    let min = translation.suggested_min_subgroup_size.unwrap_or(least).max(least);
    let max = translation.suggested_max_subgroup_size.unwrap_or(most).min(most);
    if min > max || (min, max) == (least, most) {
        return None;
    }
    let fits =
        |(name, limit)| name != "maxComputeWorkgroupSubgroups" || threads.div_ceil(max) <= limit;
    let can_require = target.features.contains(Feature::SubgroupSizeControl)
        && target.limits.required_subgroup_size_stages.contains(translation.stage);
    (can_require && target.limits.named().all(fits)).then_some(max)
}

/// The end of a message about a size that conflicts with the application's.
pub fn against_application(given: u32) -> String {
    format!(" (the create info requires a subgroup size of {given})")
}

fn uses_waves(words: &[u32]) -> bool {
    declarations(words).any(|instruction| {
        matches!(instruction, (Op::Capability, [capability]) if WAVE_CAPABILITIES.contains(capability))
    })
}

fn workgroup_size(words: &[u32]) -> Option<[u32; 3]> {
    declarations(words).find_map(|instruction| match instruction {
        (Op::ExecutionMode, &[_, LOCAL_SIZE, x, y, z]) => Some([x, y, z]),
        _ => None,
    })
}
