//! From bytes to an [`EntryPoint`] and a [`Program`] at Direct3D's level.
//!
//! This is the trust boundary. A front end checks what it reads, [`check`] holds its program to
//! Direct3D's rules, and later code checks nothing. No other module knows how a blob is encoded.

mod check;
pub(crate) mod container;
mod dxbc;
mod dxil;
mod module;

pub use module::Module;

use crate::analysis::{Cfg, Usage};
use crate::error::{Fault, Result};
use crate::ir::Program;
use crate::passes::optimize::{dead_code, infer_types, mem2reg};
use crate::shader::EntryPoint;
use module::Form;

/// One entry point, ready for the passes.
pub(crate) struct Input<'a> {
    pub entry: EntryPoint<'a>,
    pub program: Program,
    pub usage: Usage,
}

pub(crate) fn read<'a>(modules: &[&'a Module], name: &str, wants_lines: bool) -> Result<Input<'a>> {
    let (at, name) = module::find_entry_point(modules, name)?;
    match &modules[at].form {
        Form::Dxil(_) => {
            let at = modules[..at].iter().filter_map(|module| module.as_dxil()).count();
            read_dxil(&module::dxil_modules(modules), at, name, wants_lines)
        }
        Form::Dxbc(dxbc) => read_dxbc(dxbc).map_err(Fault::in_dxbc),
    }
}

fn read_dxil<'a>(
    modules: &[&'a dxil::Module],
    at: usize,
    name: &str,
    wants_lines: bool,
) -> Result<Input<'a>> {
    let (entry, functions) = modules[at].entry_point(name)?;
    let mut program = dxil::read(modules, at, &entry, functions, wants_lines)?;
    let mut cfg = dead_code::remove_unreachable_blocks(&mut program);
    dxil::resolve_origins(&mut program, &mut cfg)?;
    if functions.is_converted {
        // These passes take SSA on trust, which only the DXBC front end gives by construction.
        dead_code::run(&mut program)?;
        check::ssa(&mut program, &cfg)?;
        promote_registers(&mut program, &cfg)?;
    }
    finish(entry, program, &cfg)
}

fn read_dxbc(dxbc: &dxbc::Dxbc) -> Result<Input<'_>> {
    let (entry, mut program) = dxbc.read()?;
    let cfg = dead_code::remove_unreachable_blocks(&mut program);
    promote_registers(&mut program, &cfg)?;
    finish(entry, program, &cfg)
}

/// Before the checks, since only then is it known what is live.
fn promote_registers(program: &mut Program, cfg: &Cfg) -> Result<()> {
    mem2reg::run(program, cfg)?;
    infer_types::run(program);
    Ok(())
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
