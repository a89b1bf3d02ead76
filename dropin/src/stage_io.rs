//! The interfaces between stages.

use ferry_translator::internal::Graphics;

#[derive(Default)]
pub(crate) struct State {}

impl State {
    pub fn graphics(&self) -> Graphics<'_> {
        Graphics::default()
    }
}
