//! Games omit `NonUniformResourceIndex`, and some drivers for Direct3D forgive that.

use crate::error::Result;
use crate::ir::Program;
use crate::shader::EntryPoint;

pub(super) const NAME: &str = "force-non-uniform";
pub(super) const DESCRIPTION: &str =
    "Treats every resource index that is not constant as `NonUniformResourceIndex`.";

pub(super) fn run(program: &mut Program, _: &EntryPoint) -> Result<()> {
    program.resources.values_mut().iter_mut().for_each(|resource| resource.non_uniform = true);
    Ok(())
}
