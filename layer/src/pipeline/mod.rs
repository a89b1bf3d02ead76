//! Rebuilds pipeline create infos around translated shaders.

mod batch;
mod copy;
mod flags;
mod graphics;
mod kinds;
mod pixel_state;
mod spread;
mod stage;

pub use batch::{create_all, with_translated};
pub use kinds::PipelineInfo;
pub use stage::StageCopy;
