//! What a stage learns from the pipeline around it.

use std::sync::Arc;

use ash::vk;
use ferry_translator::{PipelineState, Summary};

use super::mixed::Neighbour;
use crate::bindings::SignatureLayout;
use crate::layouts::PipelineLayout;
use crate::module::{Libraries, Overrides};

/// The state around a shader, as far as it is known.
#[derive(Clone)]
pub struct PipelineContext {
    pub feeds_rasterizer: bool,
    pub draws_points: bool,
    pub dual_source_blending: Option<bool>,
    pub sample_count: Option<u32>,
    pub rasterized_stream: u32,
    pub previous_stage: Option<Summary>,
    /// The stages before and after it, where they are not DXIL.
    pub spirv_neighbours: [Option<Neighbour>; 2],
    /// The locations that have a vertex attribute.
    pub attributes: Option<Arc<[u32]>>,
    /// The root signature of the pipeline's layout.
    pub root_signature: Option<Arc<SignatureLayout>>,
    /// The pipeline's layout, if the application made it. A shader object's has a null handle.
    pub layout: Option<(vk::PipelineLayout, Arc<PipelineLayout>)>,
    /// The pipeline's libraries.
    pub libraries: Libraries,
}

impl Default for PipelineContext {
    /// Those of a pipeline that draws filled triangles, or does not draw at all.
    fn default() -> Self {
        Self {
            feeds_rasterizer: true,
            draws_points: false,
            dual_source_blending: Some(false),
            sample_count: None,
            rasterized_stream: 0,
            previous_stage: None,
            root_signature: None,
            spirv_neighbours: [None, None],
            attributes: None,
            layout: None,
            libraries: Libraries::default(),
        }
    }
}

impl From<PipelineContext> for PipelineState {
    fn from(known: PipelineContext) -> Self {
        let mut state = Self::default();
        state.feeds_rasterizer = known.feeds_rasterizer;
        state.draws_points = known.draws_points;
        state.dual_source_blending = known.dual_source_blending.unwrap_or(false);
        state.sample_count = known.sample_count;
        state.rasterized_stream = known.rasterized_stream;
        state.previous_stage = known.previous_stage;
        [state.follows_spirv, state.precedes_spirv] = known.spirv_neighbours.map(|it| it.is_some());
        state
    }
}

impl PipelineContext {
    /// What the application states outranks what the layer found.
    pub fn with_overrides(self, stated: Overrides) -> Self {
        Self {
            feeds_rasterizer: stated.feeds_rasterizer.unwrap_or(self.feeds_rasterizer),
            draws_points: stated.draws_points.unwrap_or(self.draws_points),
            dual_source_blending: stated.dual_source_blending.or(self.dual_source_blending),
            sample_count: stated.sample_count.or(self.sample_count),
            rasterized_stream: stated.rasterized_stream.unwrap_or(self.rasterized_stream),
            previous_stage: stated.previous_stage.or(self.previous_stage),
            ..self
        }
    }
}
