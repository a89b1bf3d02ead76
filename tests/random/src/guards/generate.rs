//! Makes a random program. Each result leads one value through operations, branches and loops that
//! bound it, and hands it to a guarded operation wherever it has got to.

use super::syntax::Kind::{self, Bool, Float, Int};
use super::syntax::{
    GIVEN_VALUES, INPUTS, Operand, Operation, Phi, Program, RESULTS, Role, Statement,
};
use super::{floats, integers, memory};
use crate::rng::Rng;

const MAX_NESTING: usize = 2;

struct Generator<'a> {
    rng: &'a mut Rng,
    length: u32,
    is_exact: bool,
    value_count: usize,
    /// The values that dominate the end of `code`.
    visible: Vec<Operand>,
    code: Vec<Statement>,
    nesting: usize,
}

pub fn program(rng: &mut Rng, seed: u64) -> Program {
    let threads = rng.pick(&[[32, 1, 1], [8, 4, 1], [4, 4, 2], [2, 16, 1]]);
    let (length, is_exact) = (rng.pick(&[3, 4, 7, 8, 15, 16, 31, 32, 33, 63, 64]), rng.percent(80));
    let kinds = INPUTS.into_iter().chain([Int; GIVEN_VALUES - INPUTS.len()]);
    let visible = kinds.zip(0..).map(|(kind, id)| Operand::Value(kind, id)).collect();
    let (value_count, code) = (GIVEN_VALUES, Vec::new());
    let mut it = Generator { rng, length, is_exact, value_count, visible, code, nesting: 0 };
    let results = Vec::from_iter((0..RESULTS).map(|_| {
        let (start, steps) = (it.rng.pick(&it.visible[..GIVEN_VALUES]), 1 + it.rng.below(4));
        it.lead(start, steps);
        std::mem::take(&mut it.code)
    }));
    Program { seed, threads, length, is_exact, value_count: it.value_count, results }
}

fn constant(rng: &mut Rng, kind: Kind, length: u32) -> u32 {
    const TWO_31: f32 = 2_147_483_648.0;
    let (n, x) = (length as i32, length as f32);
    let near = [0, 1, 2, 3, 4, n - 2, n - 1, n - 1, n, n, n + 1, n / 2, n / 4, -1];
    let far = [-2, -n, 16, 31, 32, 255, 0xffff, 0x1_0000, 1 << 28, 1 << 30, i32::MAX, i32::MIN];
    let small = [0.0, 0.0, 0.5, 1.0, 1.0, 2.0, -0.5, -1.0, x - 1.0, x - 0.5, x, -x];
    let halves = [32_768.0, -32_768.0, 65_504.0, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];
    let large =
        [65_520.0, 65_536.0, TWO_31, -TWO_31, 2.0 * TWO_31, TWO_31 * TWO_31 * 2.0, 3e38, 1e-6];
    match (kind, rng.below(10)) {
        (Int, ..8) => rng.pick(&near) as u32,
        (Int, _) => rng.pick(&far) as u32,
        (_, ..=5) => rng.pick(&small).to_bits(),
        (Float, 7..) => rng.pick(&large).to_bits(),
        _ => rng.pick(&halves).to_bits(),
    }
}

/// Mostly a constant that a program may have, or a neighbour of one.
pub fn input(rng: &mut Rng, kind: Kind, length: u32) -> u32 {
    let bits = match rng.below(10) {
        0 => rng.bits() as u32,
        1 | 2 if kind == Int => rng.below(2 * length as usize) as u32,
        1 | 2 => (rng.below(4000) as f32 / 37.0 - 20.0).to_bits(),
        _ => constant(rng, kind, length).wrapping_add_signed(rng.pick(&[-1, 0, 0, 1])),
    };
    if kind == Int { bits } else { floats::float(f32::from_bits(bits)).unwrap_or(0) }
}

/// Operations.
impl Generator<'_> {
    fn define(&mut self, kind: Kind) -> (usize, Operand) {
        let id = self.value_count;
        self.value_count += 1;
        self.visible.push(Operand::Value(kind, id));
        (id, Operand::Value(kind, id))
    }

    fn apply(&mut self, operation: &'static Operation, operands: &[Operand]) -> Operand {
        let (id, result) = self.define(operation.result);
        self.code.push(Statement::Apply { id, operation, operands: operands.into() });
        result
    }

    /// A constant, or mostly a recent value.
    fn other(&mut self, kind: Kind) -> Operand {
        let known = Vec::from_iter(self.visible.iter().filter(|it| it.kind() == kind).rev());
        if known.is_empty() || self.rng.percent(70) {
            return Operand::Constant(kind, constant(self.rng, kind, self.length));
        }
        let reach = self.rng.pick(&[3, known.len()]).min(known.len());
        *known[self.rng.below(reach)]
    }

    /// Applies one of these operations that takes the value.
    fn apply_any(
        &mut self,
        all: &[&'static [Operation]],
        is_guarded: bool,
        value: Operand,
    ) -> Operand {
        let fits = |it: &&Operation| {
            it.operands[0] == value.kind()
                && (it.role == Role::Guarded) == is_guarded
                && (it.role != Role::Approximate || !self.is_exact)
        };
        let operation = self.rng.pick(&Vec::from_iter(all.iter().copied().flatten().filter(fits)));
        let mut operands = vec![value];
        for &kind in &operation.operands[1..] {
            operands.push(if kind == Bool { self.condition(value) } else { self.other(kind) });
        }
        if operands.len() > 1 && operands[1].kind() == value.kind() && self.rng.percent(20) {
            operands.swap(0, 1);
        }
        self.apply(operation, &operands)
    }

    fn condition(&mut self, value: Operand) -> Operand {
        let first = self.apply_any(&[integers::COMPARISONS, floats::COMPARISONS], false, value);
        if self.rng.percent(70) {
            return first;
        }
        let logic = &integers::LOGIC[self.rng.below(integers::LOGIC.len())];
        let second = (logic.operands.len() > 1).then(|| self.condition(value));
        self.apply(logic, &Vec::from_iter([first].into_iter().chain(second)))
    }

    /// Observes what guarded operations make of a value.
    fn guard(&mut self, mut value: Operand) -> Operand {
        loop {
            let was_float = value.kind() != Int;
            let all = [integers::OPERATIONS, floats::OPERATIONS, memory::OPERATIONS];
            value = self.apply_any(&all, true, value);
            if value.kind() == Int {
                self.code.push(Statement::Observe(value));
                if !was_float || self.rng.percent(50) {
                    return value;
                }
            }
        }
    }
}

/// Control flow.
impl Generator<'_> {
    fn lead(&mut self, mut value: Operand, steps: usize) -> Operand {
        for _ in 0..steps {
            value = match self.rng.below(20) {
                ..4 if self.nesting < MAX_NESTING => self.branch(value),
                4 if self.nesting < MAX_NESTING => self.repeat(value),
                5 => self.guard(value),
                _ => self.apply_any(&[integers::OPERATIONS, floats::OPERATIONS], false, value),
            };
        }
        self.guard(value);
        value
    }

    /// Gives the code that `write` adds.
    fn nested<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (Vec<Statement>, T) {
        let outer = std::mem::take(&mut self.code);
        self.nesting += 1;
        let result = write(self);
        self.nesting -= 1;
        (std::mem::replace(&mut self.code, outer), result)
    }

    fn branch(&mut self, value: Operand) -> Operand {
        let condition = self.condition(value);
        let [(then, first), (otherwise, second)] = [(); 2].map(|()| {
            let (visible, steps) = (self.visible.len(), self.rng.below(4));
            let arm = self.nested(|it| steps.checked_sub(1).map_or(value, |n| it.lead(value, n)));
            self.visible.truncate(visible);
            arm
        });
        let second = if first.kind() == second.kind() { second } else { self.other(first.kind()) };
        let (id, merged) = self.define(first.kind());
        let phis = vec![Phi { id, sources: [first, second] }];
        self.code.push(Statement::If { condition, arms: [then, otherwise], phis });
        if self.rng.percent(70) { merged } else { value }
    }

    /// A counter runs from a constant for a few steps, tested at the top or at the bottom.
    fn repeat(&mut self, value: Operand) -> Operand {
        let number = |it: i32| Operand::Constant(Int, it as u32);
        let (step, rounds) = (self.rng.pick(&[1, 1, 2, -1]), 1 + self.rng.below(4) as i32);
        let end = constant(self.rng, Int, self.length) as i32;
        let start = number(end.wrapping_sub(step * rounds));
        let limit = match value.kind() == Int && step > 0 && self.rng.percent(40) {
            true => {
                let extra = self.apply(integers::AND, &[value, number(3)]);
                self.apply(integers::ADD, &[extra, number(end.wrapping_sub(2))])
            }
            false => number(end),
        };
        let orders =
            if step > 0 { ["ult", "ule", "slt", "sle"] } else { ["ugt", "ne", "sgt", "sge"] };
        let name = format!(" {} ", self.rng.pick(&orders));
        let test = integers::COMPARISONS.iter().find(|it| it.text.contains(&name)).unwrap();

        let ((counter_id, counter), (carried_id, carried)) =
            (self.define(Int), self.define(value.kind()));
        let is_tested_first = self.rng.percent(50);
        let head = self.nested(|it| match (is_tested_first, it.rng.percent(50)) {
            (true, _) => it.apply(test, &[counter, limit]),
            (false, true) => it.condition(carried),
            (false, false) => Operand::Constant(Bool, 1),
        });
        let visible = self.visible.len();
        let (tail, (next, led, goes_on)) = self.nested(|it| {
            let steps = it.rng.below(2);
            it.lead(counter, steps);
            let led = it.lead(carried, 1);
            let next = it.apply(integers::ADD, &[counter, number(step)]);
            let goes_on = (!is_tested_first).then(|| it.apply(test, &[next, limit]));
            (next, led, goes_on.unwrap_or(Operand::Constant(Bool, 1)))
        });
        self.visible.truncate(visible);
        let led = if led.kind() == value.kind() { led } else { self.other(value.kind()) };
        let phis = vec![
            Phi { id: counter_id, sources: [start, next] },
            Phi { id: carried_id, sources: [value, led] },
        ];
        self.code.push(Statement::Loop { phis, parts: [head, (tail, goes_on)] });
        self.rng.pick(&[counter, carried])
    }
}
