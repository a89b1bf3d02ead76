//! The one path from DXIL to a translation, whichever command brought the code.

mod context;
mod fit;
mod linking;
mod mixed;
mod origin;
mod reader;
mod stage;
mod subgroups;
mod translate;

pub use context::PipelineContext;
pub use origin::Origin;
pub use reader::CodeReader;
pub use stage::{Stage, previous_stage, spirv_neighbours};
pub use translate::{ShaderSet, Translated, translate_all};
