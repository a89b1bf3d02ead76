//! Runs a program as its source reads: all lanes in step, each statement under a mask.

use super::LANES;
use super::operations::WaveOp;
use super::syntax::{
    COMMON, Case, Condition, Expression, FIRST_LOCAL, LoopKind, Model, Place, Program, RESULT,
    Statement, VARIABLES, initial_factor, result,
};

/// A bit for each lane.
type Mask = u32;

#[derive(Clone, Default)]
struct Lane {
    model: Model,
    /// The elements of each variable.
    variables: Vec<Vec<u64>>,
    counters: Vec<u64>,
    returned: u64,
}

/// How lanes left a statement. The others returned.
#[derive(Default)]
struct Flow {
    at_end: Mask,
    broke: Mask,
    continued: Mask,
}

struct Group<'a> {
    functions: &'a [Vec<Statement>],
    wave_size: usize,
    lanes: Vec<Lane>,
}

pub fn evaluate(
    &Program { model, ref functions }: &Program,
    input: [u32; LANES],
    wave_size: usize,
) -> [u32; LANES] {
    let lanes = input.map(|word| {
        let mut variables = initial_variables(model, word);
        variables[RESULT][0] = word.into();
        Lane { model, variables, ..Lane::default() }
    });
    let mut group = Group { functions, wave_size, lanes: lanes.into() };
    group.block(&functions[functions.len() - 1], Mask::MAX);
    std::array::from_fn(|lane| group.lanes[lane].variables[RESULT][0] as u32)
}

fn initial_variables(model: Model, seed: u32) -> Vec<Vec<u64>> {
    let elements = |variable: usize| {
        let bits = model.bits(VARIABLES[variable].bits);
        let product = |index| u64::from(seed).wrapping_mul(initial_factor(variable, index));
        let element = |index| truncate(fold(truncate(product(index), model.bits(64))), bits);
        (0..VARIABLES[variable].length).map(element).collect()
    };
    (0..VARIABLES.len()).map(elements).collect()
}

fn truncate(value: u64, bits: u32) -> u64 {
    value & u64::MAX >> (64 - bits)
}

fn fold(value: u64) -> u64 {
    value ^ value >> 32
}

fn lanes_in(mask: Mask) -> impl Iterator<Item = usize> {
    (0..LANES).filter(move |lane| mask >> lane & 1 != 0)
}

impl Group<'_> {
    fn each(&mut self, mask: Mask, mut step: impl FnMut(&mut Lane)) {
        lanes_in(mask).for_each(|lane| step(&mut self.lanes[lane]));
    }

    fn those(&self, mask: Mask, test: impl Fn(&Lane) -> bool) -> Mask {
        lanes_in(mask).filter(|&lane| test(&self.lanes[lane])).map(|lane| 1 << lane).sum()
    }

    fn block(&mut self, body: &[Statement], mask: Mask) -> Flow {
        let mut flow = Flow { at_end: mask, ..Flow::default() };
        body.iter().for_each(|statement| self.statement(statement, &mut flow));
        flow
    }

    /// Takes the lanes at the end of `flow` through a statement.
    fn statement(&mut self, statement: &Statement, flow: &mut Flow) {
        let mask = flow.at_end;
        match statement {
            Statement::Mix(place, value) => self.each(mask, |it| it.mix(place, it.value(value))),
            Statement::Assign(place, value) => self.each(mask, |it| it.set(place, it.value(value))),
            Statement::Call(place, callee, argument) => self.call(place, *callee, argument, mask),
            Statement::Wave(place, op, operand) => self.wave_op(place, op, operand, mask),
            &Statement::Exchange { distance, word } => {
                for lane in lanes_in(mask) {
                    let value = self.lanes[(lane + distance) % LANES].variables[COMMON][word];
                    self.lanes[lane].mix(&result(), value);
                }
            }
            Statement::If { condition, arms, .. } => {
                let taken = self.those(mask, |lane| lane.holds(condition));
                let (a, b) = (self.block(&arms[0], taken), self.block(&arms[1], mask & !taken));
                flow.at_end = a.at_end | b.at_end;
                flow.broke |= a.broke | b.broke;
                flow.continued |= a.continued | b.continued;
            }
            Statement::Loop { kind, limit, body } => {
                flow.at_end = self.run_loop(*kind, limit, body, mask);
            }
            Statement::Switch(selector, cases) => self.switch(selector, cases, flow),
            Statement::Break => flow.broke |= std::mem::take(&mut flow.at_end),
            Statement::Continue => flow.continued |= std::mem::take(&mut flow.at_end),
            Statement::Return(value) => {
                self.each(mask, |it| {
                    it.returned = value.as_ref().map_or(0, |value| it.value(value))
                });
                flow.at_end = 0;
            }
        }
    }

    /// Gives the lanes that go on after the loop.
    fn run_loop(
        &mut self,
        kind: LoopKind,
        limit: &Expression,
        body: &[Statement],
        mask: Mask,
    ) -> Mask {
        let (mut active, mut done, mut iteration) = (mask, 0, 0);
        while active != 0 {
            if kind != LoopKind::DoWhile || iteration > 0 {
                let ending = self.those(active, |lane| iteration >= lane.value(limit) & 3);
                (active, done) = (active & !ending, done | ending);
            }
            let counter = iteration + u64::from(kind == LoopKind::Endless);
            self.each(active, |lane| lane.counters.push(counter));
            let flow = self.block(body, active);
            self.each(active, |lane| _ = lane.counters.pop());
            (active, done) = (flow.at_end | flow.continued, done | flow.broke);
            iteration += 1;
        }
        done
    }

    fn switch(&mut self, selector: &Expression, cases: &[Case], flow: &mut Flow) {
        let find = |label| cases.iter().position(|case| case.labels.contains(&label));
        let case_of = |lane: &Lane| find(Some(lane.value(selector) & 7)).or(find(None));
        let entering = |case| self.those(flow.at_end, |lane| case_of(lane) == case);
        let starts: Vec<Mask> = (0..cases.len()).map(Some).map(entering).collect();
        let (mut falling, mut done) = (0, entering(None));
        for (case, start) in cases.iter().zip(starts) {
            let Flow { at_end, broke, continued } = self.block(&case.body, falling | start);
            (falling, done) = (at_end, done | broke);
            flow.continued |= continued;
        }
        flow.at_end = falling | done;
    }

    fn call(&mut self, place: &Place, callee: usize, argument: &Expression, mask: Mask) {
        let mut callers = self.lanes.clone();
        self.each(mask, |lane| {
            let fresh = initial_variables(lane.model, lane.value(argument) as u32);
            lane.variables[FIRST_LOCAL..].clone_from_slice(&fresh[FIRST_LOCAL..]);
            lane.counters.clear();
        });
        self.block(&self.functions[callee], mask);
        for index in lanes_in(mask) {
            let (caller, finished) = (&mut callers[index], &self.lanes[index]);
            caller.variables[..FIRST_LOCAL].clone_from_slice(&finished.variables[..FIRST_LOCAL]);
            caller.mix(place, truncate(finished.returned, 32));
        }
        self.lanes = callers;
    }

    fn wave_op(&mut self, place: &Place, op: &WaveOp, operand: &Expression, mask: Mask) {
        let (active, size): (Vec<usize>, usize) = (lanes_in(mask).collect(), self.wave_size);
        for wave in active.chunk_by(|a, b| a / size == b / size) {
            let all: Vec<u32> =
                wave.iter().map(|&it| self.lanes[it].value(operand) as u32).collect();
            for (own, &lane) in wave.iter().enumerate() {
                self.lanes[lane].mix(place, (op.evaluate)(&all, own).into());
            }
        }
    }
}

impl Lane {
    fn index(&self, place: &Place) -> usize {
        (truncate(self.value(&place.index), 32) % VARIABLES[place.variable].length) as usize
    }

    fn get(&self, place: &Place) -> u64 {
        self.variables[place.variable][self.index(place)]
    }

    fn set(&mut self, place: &Place, value: u64) {
        let index = self.index(place);
        self.variables[place.variable][index] =
            truncate(value, self.model.bits(VARIABLES[place.variable].bits));
    }

    fn mix(&mut self, place: &Place, value: u64) {
        self.set(place, self.get(place).wrapping_mul(33).wrapping_add(fold(value)));
    }

    fn value(&self, expression: &Expression) -> u64 {
        match expression {
            Expression::Constant { value, .. } => *value,
            Expression::Read(place) => self.get(place),
            Expression::Counter(depth) => self.counters[*depth],
            &Expression::Apply { operation, bits, ref operands } => {
                let [a, b] = operands.each_ref().map(|it| truncate(self.value(it), bits));
                truncate((operation.evaluate)(a, b, bits), bits)
            }
            Expression::Choose(parts) => {
                let (condition, then, otherwise) = &**parts;
                truncate(self.value(if self.holds(condition) { then } else { otherwise }), 32)
            }
        }
    }

    fn holds(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Below(value, limit) => self.value(value) & 7 < *limit,
            Condition::And(sides) => sides.iter().all(|side| self.holds(side)),
            Condition::Or(sides) => sides.iter().any(|side| self.holds(side)),
        }
    }
}
