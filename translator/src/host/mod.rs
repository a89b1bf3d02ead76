//! What only a program that embeds the translator needs: its callbacks, and its own layouts.
//!
//! None of it is public API, or in a cache key. With any host, sampler feedback and work graphs
//! have vkd3d-proton's layouts in place of Ferry's.

mod nodes;
mod stage_io;

pub use nodes::*;
pub use stage_io::*;

/// The program that asks for a translation.
#[derive(Default)]
pub struct Host<'a> {
    /// What it says of a graphics stage.
    pub graphics: Graphics<'a>,
}
