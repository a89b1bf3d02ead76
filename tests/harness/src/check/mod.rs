//! Judges the buffers after a run.

mod compare;
mod controls;
mod file_check;
pub mod golden;
pub mod interface;
mod print;

use crate::file::{Run, TestFile};
use crate::spec::Pipeline;
use anyhow::{Context, Result, ensure};

/// Applies `Results`, the `CHECK` lines and a golden image. A run with none is an error.
pub fn check(file: &TestFile, run: &Run, pipeline: &Pipeline, wave_size: u32) -> Result<()> {
    let mut checked = false;
    for comparison in &pipeline.results {
        if comparison.wave_size.is_none_or(|size| size == wave_size) {
            let actual = pipeline.buffer(&comparison.actual)?;
            compare::compare(comparison, actual, pipeline.buffer(&comparison.expected)?)?;
            checked = true;
        }
    }
    if let Some(prefix) = &run.check_prefix {
        let lines = file.directives();
        let lines = lines.filter_map(|(keyword, text)| Some((keyword.strip_prefix(prefix)?, text)));
        let printed = print::print(pipeline);
        checked |= file_check::check(lines, &printed).context("a CHECK line fails")? > 0;
    }
    if let (Some(buffer), Some(image)) = (&run.image, &run.golden_image) {
        golden::compare(pipeline.buffer(buffer)?, image)?;
        checked = true;
    }
    ensure!(checked, "the test checks nothing at wave size {wave_size}");
    Ok(())
}
