//! Makes all arithmetic precise, where the shader or the options ask for that.

use crate::Options;
use crate::analysis::Usage;
use crate::error::Result;
use crate::ir::{Flags, Program, Value};
use crate::shader::EntryPoint;

pub(crate) fn run(
    program: &mut Program,
    entry: &EntryPoint,
    options: &Options,
    usage: &mut Usage,
) -> Result<()> {
    if options.force_precise || entry.all_precise {
        let floats: Vec<Value> = program
            .instructions()
            .filter(|&it| program.ty(it).is_float() || program.as_call(it).is_some())
            .collect();
        floats.into_iter().for_each(|value| program.add_flags(value, Flags::PRECISE));
        usage.precise = true;
    }
    Ok(())
}
