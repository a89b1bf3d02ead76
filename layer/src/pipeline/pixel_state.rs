//! Fixed-function state that Direct3D derives from what a pixel shader writes.

use ash::vk::{self, TaggedStructure};

use super::graphics::State;
use crate::device::Device;
use crate::shader::Translated;
use crate::vulkan::Chain;

type DepthClip<'a> = vk::PipelineRasterizationDepthClipStateCreateInfoEXT<'a>;

/// Changed copies of the application's state. Each is on the heap, so moving this leaves it in place.
#[derive(Default)]
pub struct PixelState<'a> {
    multisample: Option<Box<vk::PipelineMultisampleStateCreateInfo<'a>>>,
    rasterization: Option<(Box<vk::PipelineRasterizationStateCreateInfo<'a>>, Chain<'a>)>,
}

impl<'a> PixelState<'a> {
    /// # Safety
    /// `info` is valid, `chain` is its own, and the result outlives the use of `info`.
    pub unsafe fn apply(
        info: &mut vk::GraphicsPipelineCreateInfo<'a>,
        device: &Device,
        chain: &Chain,
        shader: &Translated,
    ) -> Self {
        let (given, mut copies) = (*info, Self::default());
        // SAFETY: the create info is valid.
        let state = unsafe { State::new(&given, chain, vk::ShaderStageFlags::FRAGMENT) };

        if shader.writes_coverage() && state.may_convert_alpha() {
            if state.own_multisampling().is_some() {
                // SAFETY: `own_multisampling` has followed this pointer.
                let copy = unsafe { *given.p_multisample_state }.alpha_to_coverage_enable(false);
                info.p_multisample_state = &**copies.multisample.insert(Box::new(copy));
            } else {
                device.reporter.warn_once(
                    "Direct3D turns alpha-to-coverage off for a shader that writes SV_Coverage; \
                     where that state is dynamic or in another library, turn it off yourself",
                );
            }
        }

        // Clamping turns clipping off, unless the chain says otherwise.
        if shader.writes_depth()
            && device.capabilities.can_clamp_and_clip_depth
            && state.lacks_depth_clamp()
        {
            // SAFETY: `lacks_depth_clamp` has followed this pointer, and a state in use has a valid chain.
            let (mut copy, mut chain) = unsafe {
                let copy = *given.p_rasterization_state;
                (copy.depth_clamp_enable(true), Chain::new(copy.p_next))
            };
            if !chain.contains(DepthClip::STRUCTURE_TYPE) {
                chain.push(DepthClip::default().depth_clip_enable(true));
            }
            copy.p_next = chain.first();
            info.p_rasterization_state = &*copies.rasterization.insert((Box::new(copy), chain)).0;
        }
        copies
    }
}
