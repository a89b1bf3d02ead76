//! From bytes to an [`EntryPoint`] and a [`Program`] at Direct3D's level.
//!
//! This is the trust boundary. A front end checks what it reads, [`check`] holds its program to
//! Direct3D's rules, and later code checks nothing. No other module knows how a blob is encoded.

mod check;
pub(crate) mod container;
mod dxbc;
mod dxil;
mod module;

pub use module::{Module, parse_with_debug};

pub(crate) use check::{operations as check_operations, ssa as check_ssa};

use crate::analysis::{Cfg, UseCounts};
use crate::error::{Fault, Result};
use crate::ir::Program;
use crate::passes::optimize::dead_code;
use crate::shader::EntryPoint;
use module::Form;

/// One entry point, ready for the passes. All its blocks are reachable, it is in SSA form, and each
/// pointer and handle has its origin in its type. The pass `checks` sees to the rest.
pub(crate) struct Input<'a> {
    pub entry: EntryPoint<'a>,
    pub program: Program,
    pub cfg: Cfg,
    pub uses: Option<UseCounts>,
    /// It keeps values in DXBC's untyped registers.
    pub has_registers: bool,
}

impl<'a> Input<'a> {
    /// For a front end that gives SSA form by construction.
    pub fn with_registers(entry: EntryPoint<'a>, mut program: Program) -> Self {
        let cfg = dead_code::remove_unreachable_blocks(&mut program);
        Self { entry, program, cfg, uses: None, has_registers: true }
    }

    /// For one that takes its values and phis from the blob.
    pub fn checked(entry: EntryPoint<'a>, mut program: Program, cfg: Cfg) -> Result<Self> {
        let uses = Some(check::ssa(&mut program, &cfg)?);
        Ok(Self { entry, program, cfg, uses, has_registers: false })
    }
}

pub(crate) fn read<'a>(modules: &[&'a Module], name: &str, wants_lines: bool) -> Result<Input<'a>> {
    let (at, name) = module::find_entry_point(modules, name)?;
    match &modules[at].form {
        Form::Dxil(_) => {
            let at = modules[..at].iter().filter_map(|module| module.as_dxil()).count();
            let mut input = read_dxil(&module::dxil_modules(modules), at, name, wants_lines)?;
            for file in input.program.lines.files.iter_mut().filter(|file| file.text.is_none()) {
                file.text =
                    modules.iter().find_map(|it| it.source_text(&file.name)).map(Into::into);
            }
            Ok(input)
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
    let cfg = Cfg::of_appended(&program);
    let mut cfg = dead_code::without_unreachable_blocks(&mut program, cfg);
    dxil::resolve_origins(&mut program, &mut cfg)?;
    Ok(Input { has_registers: functions.is_converted, ..Input::checked(entry, program, cfg)? })
}

fn read_dxbc(dxbc: &dxbc::Dxbc) -> Result<Input<'_>> {
    dxbc.read().map(|(entry, program)| Input::with_registers(entry, program))
}
