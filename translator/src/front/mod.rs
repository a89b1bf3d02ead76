//! From bytes to an [`EntryPoint`] and a [`Program`] at Direct3D's level.
//!
//! This is the trust boundary. A front end checks what it reads, [`check`] holds its program to
//! Direct3D's rules, and later code checks nothing. No other module knows how a blob is encoded.

mod check;
pub(crate) mod container;
mod dxil;
mod module;

pub use module::Module;

use crate::analysis::{Cfg, Usage};
use crate::error::Result;
use crate::ir::Program;
use crate::passes::optimize::dead_code;
use crate::shader::EntryPoint;

/// One entry point, ready for the passes.
pub(crate) struct Input<'a> {
    pub entry: EntryPoint<'a>,
    pub program: Program,
    pub usage: Usage,
}

pub(crate) fn read<'a>(modules: &[&'a Module], name: &str, wants_lines: bool) -> Result<Input<'a>> {
    let (module, entry, functions) = module::find_entry_point(modules, name)?;
    let mut program = dxil::read(modules, module, &entry, functions, wants_lines)?;
    let mut cfg = dead_code::remove_unreachable_blocks(&mut program);
    dxil::resolve_origins(&mut program, &mut cfg)?;
    finish(entry, program, &cfg)
}

/// Every front end ends here, once all its blocks are reachable and each pointer and handle has
/// its origin in its type. Only live code is checked, and nothing is declared or required for the rest.
pub(crate) fn finish<'a>(
    entry: EntryPoint<'a>,
    mut program: Program,
    cfg: &Cfg,
) -> Result<Input<'a>> {
    dead_code::run(&mut program)?;
    check::ssa(&mut program, cfg)?;
    let usage = check::operations(&program, &entry)?;
    Ok(Input { entry, program, usage })
}
