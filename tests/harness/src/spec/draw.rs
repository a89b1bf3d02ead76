//! The inputs, targets and fixed-function state of a draw.

use super::Format;
use super::names::{Compare, Named};
use ash::vk;
use serde::Deserialize;

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "PascalCase")]
pub struct Bindings {
    pub vertex_buffer: Option<String>,
    pub vertex_attributes: Vec<Attribute>,
    /// Starts as zeros, and brings the outside suite's depth buffer and front face with it.
    pub render_target: Option<String>,
    pub patch_control_points: u32,
    topology: Option<Named<vk::PrimitiveTopology>>,
    // Ferry's own:
    pub instance_buffer: Option<String>,
    pub instance_attributes: Vec<Attribute>,
    pub index_buffer: Option<String>,
    pub render_targets: Vec<String>,
    pub depth_target: Option<String>,
    pub stencil_target: Option<String>,
    pub stream_output_buffers: Vec<String>,
}

impl Bindings {
    pub fn topology(&self) -> vk::PrimitiveTopology {
        self.topology.map_or(vk::PrimitiveTopology::TRIANGLE_LIST, |Named(topology)| topology)
    }

    pub fn front_face(&self) -> vk::FrontFace {
        match self.render_target {
            Some(_) => vk::FrontFace::COUNTER_CLOCKWISE,
            None => vk::FrontFace::CLOCKWISE,
        }
    }

    pub fn color_targets(&self) -> impl Iterator<Item = &String> {
        self.render_target.iter().chain(&self.render_targets)
    }

    pub fn targets(&self) -> impl Iterator<Item = &String> {
        self.color_targets().chain(&self.depth_target).chain(&self.stencil_target)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "PascalCase")]
pub struct Attribute {
    /// The semantic, with its index unless that is 0.
    pub name: String,
    pub format: Format,
    pub channels: usize,
    pub offset: u32,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "PascalCase")]
pub struct Dispatch {
    pub dispatch_group_count: [u32; 3],
    /// Dispatches a second time, and says whether a barrier comes first.
    pub again_after_barrier: Option<bool>,
    /// The vertices or indices to draw. By default, all that the buffer has.
    pub vertex_count: Option<u32>,
}

impl Default for Dispatch {
    fn default() -> Self {
        Self { dispatch_group_count: [1; 3], again_after_barrier: None, vertex_count: None }
    }
}

/// Ferry's own.
#[derive(Deserialize, Clone, Copy, Default)]
#[serde(default, deny_unknown_fields, rename_all = "PascalCase")]
pub struct Draw {
    pub instance_count: Option<u32>,
    pub first_instance: u32,
    pub first_vertex: u32,
    pub first_index: u32,
    pub base_vertex: i32,
}

/// Ferry's own.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "PascalCase")]
pub struct Raster {
    pub viewports: Vec<Viewport>,
    /// Keeps Vulkan's y axis, for tests of `FlipY`.
    pub positive_viewport: bool,
    pub cull: Option<Named<vk::CullModeFlags>>,
    /// The sample count of a draw without targets.
    pub samples: Option<u32>,
    pub sample_mask: Option<u32>,
    pub alpha_to_coverage: bool,
    pub view_mask: u32,
    pub depth_compare: Option<Compare>,
    pub stencil_compare: Option<Compare>,
    pub stencil_reference: u32,
    pub blend: Option<Blend>,
    pub shading_rate: Option<ShadingRate>,
    pub conservative: bool,
}

/// As in Direct3D: `Y` is the top edge.
#[derive(Deserialize, Clone, Copy)]
#[serde(deny_unknown_fields, rename_all = "PascalCase")]
pub struct Viewport {
    #[serde(default)]
    pub x: f32,
    #[serde(default)]
    pub y: f32,
    pub width: f32,
    pub height: f32,
    pub depth_range: Option<[f32; 2]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "PascalCase")]
pub struct Blend {
    pub source: Named<vk::BlendFactor>,
    pub destination: Named<vk::BlendFactor>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "PascalCase")]
pub struct ShadingRate {
    pub width: u32,
    pub height: u32,
    /// The shader's `SV_ShadingRate` replaces the pipeline's rate.
    #[serde(default)]
    pub from_primitive: bool,
}

impl Raster {
    pub fn blends_two_sources(&self) -> bool {
        let mut factors = self.blend.iter().flat_map(|blend| [blend.source, blend.destination]);
        factors.any(|Named(factor)| factor >= vk::BlendFactor::SRC1_COLOR)
    }

    /// The listed viewports, or one that covers `extent`.
    pub fn vulkan_viewports(&self, extent: vk::Extent2D) -> Vec<vk::Viewport> {
        let (width, height) = (extent.width as f32, extent.height as f32);
        let whole = self.viewports.is_empty().then_some(Viewport {
            x: 0.0,
            y: 0.0,
            width,
            height,
            depth_range: None,
        });
        let convert = |&Viewport { x, y, width, height, depth_range }| {
            let [min_depth, max_depth] = depth_range.unwrap_or([0.0, 1.0]);
            let (y, height) =
                if self.positive_viewport { (y, height) } else { (y + height, -height) };
            vk::Viewport { x, y, width, height, min_depth, max_depth }
        };
        self.viewports.iter().chain(&whole).map(convert).collect()
    }
}
