//! What programs are made of.

use super::evaluate::Lane;

/// Each lane has a row of `u0`: its inputs before, and its results after.
pub const ROW_WORDS: usize = 8;
/// The last word of a row tells what groupshared memory held at the end.
pub const RESULTS: usize = ROW_WORDS - 1;

/// The values that exist from the start, by their ids: these inputs, then the thread's three ids
/// in its group, and its flattened one.
pub const INPUTS: [Kind; 6] = [Int, Int, Int, Float, Float, Float];
pub const GIVEN_VALUES: usize = INPUTS.len() + 4;

/// The evaluator holds each in a word, and a half as the float that equals it.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Bool,
    Int,
    Float,
    Half,
}
use Kind::{Float, Int};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Plain,
    /// Direct3D defines an edge of it that Vulkan does not.
    Guarded,
    /// Drivers may differ in its result.
    Approximate,
}

/// `None` where Direct3D leaves a choice, as with a denormal.
pub type Evaluate = fn([u32; 3], &mut Lane) -> Option<u32>;

pub struct Operation {
    pub role: Role,
    pub operands: &'static [Kind],
    pub result: Kind,
    /// DXIL, with `;` between instructions. `$a`, `$b` and `$c` are the operands, `$r` is the result
    /// and `$r.x` a step to it. `$L` is the program's length, and `$P` its name.
    pub text: &'static str,
    pub evaluate: Evaluate,
}

pub const fn operation(
    role: Role,
    operands: &'static [Kind],
    result: Kind,
    text: &'static str,
    evaluate: Evaluate,
) -> Operation {
    Operation { role, operands, result, text, evaluate }
}

#[derive(Clone, Copy)]
pub enum Operand {
    Constant(Kind, u32),
    Value(Kind, usize),
}

impl Operand {
    pub fn kind(self) -> Kind {
        let (Self::Constant(kind, _) | Self::Value(kind, _)) = self;
        kind
    }
}

pub struct Phi {
    pub id: usize,
    /// From the two arms, or from before a loop and from its end.
    pub sources: [Operand; 2],
}

pub enum Statement {
    Apply {
        id: usize,
        operation: &'static Operation,
        operands: Vec<Operand>,
    },
    /// Mixes an integer into the result.
    Observe(Operand),
    If {
        condition: Operand,
        arms: [Vec<Statement>; 2],
        phis: Vec<Phi>,
    },
    /// Each of its two parts ends in a condition, without which the loop is left.
    Loop {
        phis: Vec<Phi>,
        parts: [(Vec<Statement>, Operand); 2],
    },
}

pub struct Program {
    pub seed: u64,
    pub threads: [u32; 3],
    /// That of its arrays and buffers. Its constants lie around it.
    pub length: u32,
    pub is_exact: bool,
    pub value_count: usize,
    /// The code of each result.
    pub results: Vec<Vec<Statement>>,
}

impl Program {
    pub fn name(&self) -> String {
        format!("p{}", self.seed)
    }
}
