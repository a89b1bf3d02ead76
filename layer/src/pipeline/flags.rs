//! The two forms of a pipeline's flags.

use ash::vk;

use crate::vulkan::Chain;

/// A pipeline's flags, which a structure in its chain replaces.
pub fn effective(own: vk::PipelineCreateFlags, chain: &Chain) -> vk::PipelineCreateFlags {
    // The low bits of the wide flags have the meanings of the old ones.
    let wide = chain.find::<vk::PipelineCreateFlags2CreateInfoKHR>();
    wide.map_or(own, |wide| vk::PipelineCreateFlags::from_raw(wide.flags.as_raw() as u32))
}
