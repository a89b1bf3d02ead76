//! The state that the layer changes for a pixel shader that writes depth or coverage.

use std::ptr;

use ash::vk::{self, DynamicState as Dynamic, GraphicsPipelineLibraryFlagsEXT as Parts};
use ferry_layer_tests::create::{Create, Graphics, keep};
use ferry_layer_tests::mock::{self, Device, SeenPixelState};
use ferry_layer_tests::process::isolated;
use ferry_layer_tests::shaders::*;

/// What reaches the driver of a pipeline with alpha-to-coverage, and depths from 0 to `max_depth`.
fn seen(pixel: &[u8], max_depth: f32, graphics: Graphics) -> SeenPixelState {
    mock::driver().reads_pixel_state = true;
    let device = Device::plain();
    let stages = device.vertex_and_pixel(VERTEX, pixel);
    let viewport = keep([vk::Viewport::default().max_depth(max_depth)]);
    let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(viewport);
    let samples = vk::PipelineMultisampleStateCreateInfo::default().alpha_to_coverage_enable(true);
    let info = graphics.info(&stages).viewport_state(&viewport).multisample_state(&samples);
    device.graphics(&[info]).unwrap();
    assert_eq!(unsafe { ptr::read_volatile(&samples.alpha_to_coverage_enable) }, vk::TRUE);
    mock::take_call().pipelines.remove(0).pixel_state
}

fn dynamic(state: Dynamic) -> Graphics {
    Graphics { dynamic: vec![state], ..Graphics::default() }
}

#[test]
fn writing_coverage_turns_alpha_to_coverage_off_or_warns() {
    isolated(|| {
        assert!(seen(PIXEL, 1.0, Graphics::default()).converts_alpha);
        assert!(!seen(DEPTH_AND_COVERAGE, 1.0, Graphics::default()).converts_alpha);
        assert_eq!(mock::take_messages(), [""; 0]);
        let parts = Some(Parts::PRE_RASTERIZATION_SHADERS | Parts::FRAGMENT_SHADER);
        assert!(
            seen(DEPTH_AND_COVERAGE, 1.0, Graphics { parts, ..Graphics::default() }).converts_alpha
        );
        mock::expect_message(&["Ferry-warning", "alpha-to-coverage"]);
    });
}

#[test]
fn a_written_depth_is_clamped_and_still_clipped_where_the_range_may_be_narrow() {
    isolated(|| {
        mock::driver().extensions.push(vk::EXT_DEPTH_CLIP_ENABLE_NAME);
        let depth = |pixel, max_depth, graphics| {
            let state = seen(pixel, max_depth, graphics);
            (state.clamps_depth, state.clips_depth)
        };
        let (clamped, untouched) = ((true, Some(true)), (false, None));
        assert_eq!(depth(DEPTH_AND_COVERAGE, 0.5, Graphics::default()), clamped);
        assert_eq!(depth(DEPTH_AND_COVERAGE, 1.0, dynamic(Dynamic::VIEWPORT)), clamped);
        assert_eq!(depth(DEPTH_AND_COVERAGE, 1.0, Graphics::default()), untouched);
        assert_eq!(depth(PIXEL, 0.5, Graphics::default()), untouched);
        mock::driver().lacking = vec!["depthClipEnable"];
        assert_eq!(depth(DEPTH_AND_COVERAGE, 0.5, Graphics::default()), untouched);
    });
}
