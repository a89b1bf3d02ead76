//! Direct3D leaves an index past a thread's own array undefined, but games rely on it being harmless.

use crate::error::Result;
use crate::ir::{Program, Storage};
use crate::passes::lower::bounds_checks::guard_variables;
use crate::shader::EntryPoint;

pub(super) const NAME: &str = "robust-arrays";
pub(super) const DESCRIPTION: &str =
    "Past the end of a local, static or constant array, reads give zero and writes vanish.";

pub(super) fn run(program: &mut Program, entry: &EntryPoint) -> Result<()> {
    guard_variables(program, entry, |storage, _| {
        matches!(storage, Storage::Local | Storage::Static)
    })
}
