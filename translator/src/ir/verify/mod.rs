//! Checks the rules that every pass may rely on and must keep. `docs/ir.md` lists them.
//!
//! A fault that it finds is Ferry's own, so only builds with debug assertions run it.

mod layout;
mod operations;
mod spirv;
mod ssa;
#[cfg(test)]
mod tests;

use super::print::print_instruction;
use super::{Instruction, Program, Value};
use crate::Error;
use crate::error::Result;

/// How far the passes have come.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    /// Only what the back end can write is left.
    pub is_lowered: bool,
    /// Blocks may be unreachable, and each comes after those that dominate it.
    pub is_structured: bool,
}

/// A larger program is not verified, so that the limits on time and memory hold in every build.
const MAX_VALUES: usize = 1 << 20;

/// It keeps the code that it last accepted, as most passes leave most programs alone.
#[derive(Default)]
pub(crate) struct Verifier {
    accepted: Option<(Progress, bool)>,
    values: Vec<Instruction>,
    operands: Vec<Value>,
}

impl Verifier {
    /// `culprit` is what made the program as it is.
    pub fn verify(&mut self, program: &Program, progress: Progress, culprit: &str) -> Result<()> {
        if program.values.len() > MAX_VALUES {
            return Ok(());
        }
        self.check(program, progress).map_err(|Flaw(value, rule)| {
            let place = value.map(|it| format!(", in `{}`", print_instruction(program, it)));
            Error::Internal(format!("after {culprit}: {rule}{}", place.unwrap_or_default())).into()
        })
    }

    fn check(&mut self, program: &Program, progress: Progress) -> Checked {
        let state = Some((progress, program.has_aliases));
        let (values, operands) = (program.values.values(), &program.operands[..]);
        if self.accepted != state || self.operands != operands || self.values != values {
            let places = layout::check(program, progress)?;
            ssa::check(program, &places, progress)?;
            operations::check(program, progress)?;
            self.accepted = state;
            values.clone_into(&mut self.values);
            operands.clone_into(&mut self.operands);
        }
        operations::check_declarations(program, progress)
    }
}

/// The instruction that breaks a rule, unless the program is too broken to print; and what is wrong.
struct Flaw(Option<Value>, String);

type Checked<T = ()> = Result<T, Flaw>;

macro_rules! require {
    ($condition:expr, $value:expr, $($rule:tt)*) => {{
        let holds: bool = $condition;
        if !holds {
            return Err(super::Flaw($value.into(), format!($($rule)*)));
        }
    }};
}
use require;

/// The instructions of every function and of the entry point.
fn all_code(program: &Program) -> impl Iterator<Item = Value> {
    let functions = program.functions.values().iter();
    functions.flat_map(|it| program.between(it.label, it.label)).chain(program.instructions())
}
