//! DXBC assembly that keeps floats, integers and masks in the same few registers, across branches,
//! loops and calls. It tests the construction of SSA and the inference of types.

use crate::LANES;
use crate::rng::Rng;
use crate::run::Gpu;
use anyhow::{Context, Result, ensure};
use std::fmt;
use std::ops::Range;

/// The components of `r0`, `r1` and `x0[0]`.
const COMPONENTS: usize = 12;
const MAX_NESTING: usize = 4;
const LITERALS: [u32; 6] = [0, u32::MAX, 1, 0x3f80_0000, 0x8000_0000, 0x7fc0_0001];

const fn mask(holds: bool) -> u32 {
    if holds { u32::MAX } else { 0 }
}

/// With `$d` for the destination, and `$a`, `$b` and `$c` for the sources. No result depends on
/// rounding or on denormals.
type Operation = (&'static str, fn([u32; 3]) -> u32);

const OPERATIONS: &[Operation] = &[
    ("mov $d, $a", |[a, ..]| a),
    ("movc $d, $a, $b, $c", |[a, b, c]| if a != 0 { b } else { c }),
    ("imad $d, $a, l(33), $b", |[a, b, _]| a.wrapping_mul(33).wrapping_add(b)),
    ("and $d, $a, $b", |[a, b, _]| a & b),
    ("or $d, $a, $b", |[a, b, _]| a | b),
    ("xor $d, $a, $b", |[a, b, _]| a ^ b),
    ("not $d, $a", |[a, ..]| !a),
    ("ult $d, $a, $b", |[a, b, _]| mask(a < b)),
    ("ieq $d, $a, $b", |[a, b, _]| mask(a == b)),
    ("lt $d, $a, l(100.0)", |[a, ..]| mask(f32::from_bits(a) < 100.0)),
    ("ushr $d, $a, l(24)\nutof $d, $d", |[a, ..]| ((a >> 24) as f32).to_bits()),
    ("ftou $d, $a", |[a, ..]| f32::from_bits(a) as u32),
];

#[derive(Clone, Copy)]
enum Source {
    Component(usize),
    Literal(u32),
}

enum Statement {
    Set(usize, &'static Operation, [Source; 3]),
    /// Mixes a value into the result.
    Observe(Source),
    /// `break`, `continue` or `ret`, if the value is not zero.
    Jump(Exit, Source),
    If(Source, [Vec<Statement>; 2]),
    /// Runs twice.
    Loop(Vec<Statement>),
    /// On the lowest two bits. The last case is the default.
    Switch(Source, [Vec<Statement>; 3]),
    Call,
}

#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Break,
    Continue,
    Return,
}

pub fn check(seeds: Range<u64>) -> Result<()> {
    let gpu = Gpu::new()?;
    seeds.into_iter().try_for_each(|seed| {
        let mut rng = Rng(seed);
        let subroutine = block(&mut rng, 2, &[Exit::Return], false);
        let mut main: Vec<_> = (0..4).flat_map(|_| block(&mut rng, 0, &[], true)).collect();
        main.extend((0..3).map(|_| Statement::Observe(source(&mut rng))));
        let input: [u32; LANES] = std::array::from_fn(|_| rng.bits() as u32);
        let expected = input.map(|word| evaluate(&main, &subroutine, word));
        let text = assembly(&main, &subroutine);
        let attempt = || {
            let actual = gpu.run(&ferry_harness::dxbc::assemble(&text)?, input)?;
            ensure!(actual == expected, "{input:?}\ngives {actual:?}\nnot {expected:?}");
            Ok(())
        };
        attempt().with_context(|| format!("{text}\nseed {seed}"))
    })
}

fn source(rng: &mut Rng) -> Source {
    match rng.percent(20) {
        true => Source::Literal(rng.pick(&LITERALS)),
        false => Source::Component(rng.below(COMPONENTS)),
    }
}

fn block(rng: &mut Rng, nesting: usize, exits: &[Exit], can_call: bool) -> Vec<Statement> {
    let statement = |rng: &mut Rng| {
        let inner = |rng: &mut Rng, more: &[Exit]| {
            block(rng, nesting + 1, &[exits, more].concat(), can_call)
        };
        match rng.below(20) {
            0..3 if nesting < MAX_NESTING => {
                Statement::If(source(rng), [(); 2].map(|()| inner(rng, &[])))
            }
            3 | 4 if nesting < MAX_NESTING => {
                Statement::Loop(inner(rng, &[Exit::Break, Exit::Continue]))
            }
            5 if nesting < MAX_NESTING => {
                Statement::Switch(source(rng), [(); 3].map(|()| inner(rng, &[Exit::Break])))
            }
            6 | 7 if !exits.is_empty() => Statement::Jump(rng.pick(exits), source(rng)),
            8 if can_call && nesting < 2 => Statement::Call,
            9 | 10 => Statement::Observe(source(rng)),
            _ => {
                let operation = &OPERATIONS[rng.below(OPERATIONS.len())];
                Statement::Set(rng.below(COMPONENTS), operation, [(); 3].map(|()| source(rng)))
            }
        }
    };
    (0..1 + rng.below(5)).map(|_| statement(rng)).collect()
}

/// `r2` has the lane, the result and a scratch word; each later register counts one loop.
fn assembly(main: &[Statement], subroutine: &[Statement]) -> String {
    let mut text = format!(
        "cs_5_0\ndcl_uav_structured u0, 4\ndcl_temps 16\ndcl_indexableTemp 0, 1, 4\n\
         dcl_thread_group {LANES}, 1, 1\nmov r2.x, vThreadIDInGroupFlattened\n\
         ld_structured r2.y, r2.x, l(0), u0.x\nushr r0, r2.y, l(0, 8, 30, 31)\n\
         ult r1, r2.y, l(0x40000000, 0x80000000, 0xc0000000, 0)\nmov x0[0], l(1.0)\n"
    );
    write(&mut text, main, 3);
    text += "store_structured u0.x, r2.x, l(0), r2.y\nret\nlabel label0\n";
    write(&mut text, subroutine, 3 + MAX_NESTING);
    text + "ret\n"
}

fn write(text: &mut String, body: &[Statement], counter: usize) {
    for statement in body {
        match statement {
            &Statement::Set(to, (pattern, _), [a, b, c]) => {
                let operands = [("$d", Source::Component(to)), ("$a", a), ("$b", b), ("$c", c)];
                *text += &(operands.iter()).fold(format!("{pattern}\n"), |line, (name, it)| {
                    line.replace(name, &it.to_string())
                });
            }
            Statement::Observe(value) => *text += &format!("imad r2.y, r2.y, l(33), {value}\n"),
            Statement::Jump(Exit::Break, test) => *text += &format!("breakc_nz {test}\n"),
            Statement::Jump(Exit::Continue, test) => *text += &format!("continuec_nz {test}\n"),
            Statement::Jump(Exit::Return, test) => *text += &format!("if_nz {test}\nret\nendif\n"),
            Statement::If(test, arms) => {
                for (head, arm) in [&format!("if_nz {test}\n"), "else\n"].into_iter().zip(arms) {
                    *text += head;
                    write(text, arm, counter);
                }
                *text += "endif\n";
            }
            Statement::Loop(body) => {
                let i = format!("r{counter}.x");
                *text += &format!("mov {i}, l(3)\nloop\niadd {i}, {i}, l(-1)\nbreakc_z {i}\n");
                write(text, body, counter + 1);
                *text += "endloop\n";
            }
            Statement::Switch(selector, cases) => {
                *text += &format!("and r2.z, {selector}, l(3)\nswitch r2.z\n");
                for (label, case) in ["case l(0)\n", "case l(1)\n", "default\n"].iter().zip(cases) {
                    *text += label;
                    write(text, case, counter);
                    *text += "break\n";
                }
                *text += "endswitch\n";
            }
            Statement::Call => *text += "call label0\n",
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Component(at) => {
                write!(f, "{}.{}", ["r0", "r1", "x0[0]"][at / 4], ['x', 'y', 'z', 'w'][at % 4])
            }
            Self::Literal(bits) => write!(f, "l({bits:#x})"),
        }
    }
}

struct Lane<'a> {
    components: Vec<u32>,
    result: u32,
    subroutine: &'a [Statement],
}

fn evaluate(main: &[Statement], subroutine: &[Statement], input: u32) -> u32 {
    let shifted = [0, 8, 30, 31].map(|by| input >> by);
    let masks = [0x4000_0000, 0x8000_0000, 0xc000_0000, 0].map(|limit| mask(input < limit));
    let components = [shifted, masks, [1_f32.to_bits(); 4]].concat();
    let mut lane = Lane { components, result: input, subroutine };
    lane.run(main);
    lane.result
}

impl Lane<'_> {
    fn get(&self, source: Source) -> u32 {
        match source {
            Source::Component(at) => self.components[at],
            Source::Literal(bits) => bits,
        }
    }

    /// Gives the jump that left the statements, if one did.
    fn run(&mut self, body: &[Statement]) -> Option<Exit> {
        body.iter().find_map(|statement| match *statement {
            Statement::Set(to, (_, evaluate), sources) => {
                self.components[to] = evaluate(sources.map(|it| self.get(it)));
                None
            }
            Statement::Observe(value) => {
                self.result = self.result.wrapping_mul(33).wrapping_add(self.get(value));
                None
            }
            Statement::Jump(exit, test) => (self.get(test) != 0).then_some(exit),
            Statement::If(test, ref arms) => self.run(&arms[usize::from(self.get(test) == 0)]),
            Statement::Loop(ref body) => (0..2)
                .find_map(|_| self.run(body).filter(|&exit| exit != Exit::Continue))
                .filter(|&exit| exit != Exit::Break),
            Statement::Switch(selector, ref cases) => {
                let case = &cases[(self.get(selector) as usize & 3).min(2)];
                self.run(case).filter(|&exit| exit != Exit::Break)
            }
            Statement::Call => self.run(self.subroutine).and(None),
        })
    }
}
