//! What a translation needs of its subgroups, which Vulkan keeps outside SPIR-V.

use ferry_translator::Translation;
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
        let Some([x, ..]) = workgroup_size(&translation.words) else {
            return Ok(Self { required_size, must_be_full: false });
        };

        // SPIR-V 1.6 lets the size vary, so without a required one the largest must divide X.
        let size = needed.or(given).unwrap_or(capabilities.target.limits.max_subgroup_size);
        let is_allowed = capabilities.has_full_subgroups && x.checked_rem(size) == Some(0);
        Ok(Self { required_size, must_be_full: is_allowed && uses_waves(&translation.words) })
    }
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
