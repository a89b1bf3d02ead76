//! The part of HLSL that programs are made of. Every value is unsigned, of 16, 32 or 64 bits.

use super::operations::{Operation, WaveOp};

/// The Shader Model that a program is for.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Model {
    /// Every value has 32 bits. There are no waves, and no case falls through or continues a loop.
    Five,
    #[default]
    Six,
}

impl Model {
    /// What becomes of a width.
    pub(super) fn bits(self, bits: u32) -> u32 {
        if self == Self::Five { 32 } else { bits }
    }
}

pub struct Program {
    pub model: Model,
    /// The last is `main`. Each can call those before it.
    pub functions: Vec<Vec<Statement>>,
}

/// A scalar, or the same field of each element of an array.
pub struct Variable {
    /// In HLSL, with `#` for the index.
    pub path: &'static str,
    pub bits: u32,
    pub length: u64,
}

const fn variable(path: &'static str, bits: u32, length: u64) -> Variable {
    Variable { path, bits, length }
}

/// The lane's word of the buffer, which is its input and its result.
pub const RESULT: usize = 0;
/// The lane's row of groupshared memory.
pub const COMMON: usize = 3;
/// The variables from here on belong to a function.
pub const FIRST_LOCAL: usize = 4;
pub const VARIABLES: &[Variable] = &[
    variable("Results[lane]", 32, 1),
    variable("counter", 32, 1),
    variable("statics[#]", 32, 3),
    variable("common[lane][#]", 32, 2),
    variable("a", 32, 1),
    variable("b", 32, 1),
    variable("c", 32, 1),
    variable("narrow", 16, 1),
    variable("wide", 64, 1),
    variable("words[#]", 32, 4),
    variable("record.narrow", 16, 1),
    variable("record.pair[#]", 32, 2),
    variable("record.wide", 64, 1),
    variable("cells[#].narrow", 16, 2),
    variable("cells[#].wide", 64, 2),
];

pub const GLOBAL_DECLARATIONS: &str = "\
RWStructuredBuffer<uint> Results : register(u0);
struct Record { uint16_t narrow; uint pair[2]; uint64_t wide; };
struct Cell { uint16_t narrow; uint64_t wide; };
static uint lane, counter, statics[3];
groupshared uint common[32][2];
";

pub const LOCAL_DECLARATIONS: &str =
    "uint a, b, c, words[4]; uint16_t narrow; uint64_t wide; Record record; Cell cells[2];";

/// An element starts as the function's argument, or the lane's input, times this.
pub fn initial_factor(variable: usize, index: u64) -> u64 {
    0x9e37_79b9 * (1 + 2 * (4 * variable as u64 + index))
}

pub struct Place {
    pub variable: usize,
    /// Taken modulo the length.
    pub index: Box<Expression>,
}

pub fn result() -> Place {
    Place { variable: RESULT, index: Box::new(Expression::Constant { bits: 32, value: 0 }) }
}

pub enum Expression {
    Constant {
        bits: u32,
        value: u64,
    },
    Read(Place),
    /// The counter of the enclosing loop at this depth.
    Counter(usize),
    /// Both operands are first converted to this many bits.
    Apply {
        operation: &'static Operation,
        bits: u32,
        operands: Box<[Expression; 2]>,
    },
    Choose(Box<(Condition, Expression, Expression)>),
}

pub enum Condition {
    /// Holds if the low three bits of the value are below the number.
    Below(Expression, u64),
    And(Box<[Condition; 2]>),
    Or(Box<[Condition; 2]>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum LoopKind {
    For,
    DoWhile,
    /// `while (true)`, whose first statement counts and breaks.
    Endless,
}

pub struct Case {
    /// Values of the selector modulo 8, or `None` for the default.
    pub labels: Vec<Option<u64>>,
    pub body: Vec<Statement>,
}

pub enum Statement {
    /// Multiplies the place by 33 and adds the value, so that no earlier fault is lost.
    Mix(Place, Expression),
    Assign(Place, Expression),
    /// The next two mix their result into the place.
    Call(Place, usize, Expression),
    Wave(Place, &'static WaveOp, Expression),
    /// Between two barriers, mixes into the result a word of the row that lies so many lanes on.
    Exchange {
        distance: usize,
        word: usize,
    },
    If {
        attribute: &'static str,
        condition: Condition,
        arms: [Vec<Statement>; 2],
    },
    /// Goes on while its counter is below the limit modulo 4, which is read anew each time.
    Loop {
        kind: LoopKind,
        limit: Expression,
        body: Vec<Statement>,
    },
    Switch(Expression, Vec<Case>),
    Break,
    Continue,
    /// `main` has no value.
    Return(Option<Expression>),
}
