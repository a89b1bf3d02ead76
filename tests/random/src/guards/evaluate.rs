//! Runs a program lane by lane, and finds inputs for which its results are certain.

use super::generate;
use super::memory::{LOCAL_CELLS, buffer_word, first_cell};
use super::syntax::{INPUTS, Operand, Phi, Program, RESULTS, ROW_WORDS, Statement};
use crate::LANES;
use crate::rng::Rng;

/// How many inputs a lane tries.
const ATTEMPTS: usize = 30;
const MAX_ITERATIONS: usize = 8;

pub enum Write {
    /// A cell of groupshared memory takes the complement of its index.
    Mark(u32),
    /// One of another array grows by 1.
    Count(u32),
    /// A word of `u1` takes the complement of its byte offset.
    Scratch(u32),
}

pub struct Lane {
    pub length: u32,
    pub local: [u32; LOCAL_CELLS as usize],
    pub writes: Vec<Write>,
    values: Vec<u32>,
    result: u32,
}

pub struct Case {
    /// What `u0` holds before.
    pub input: Vec<u32>,
    /// What it holds after, and then what `u1` does.
    pub output: Vec<u32>,
}

impl Case {
    pub fn find(program: &Program, rng: &mut Rng) -> Option<Self> {
        let (mut input, mut output, mut writes) = (Vec::new(), Vec::new(), Vec::new());
        for index in 0..LANES as u32 {
            let (given, results, lane) = (0..ATTEMPTS).find_map(|_| {
                let given = INPUTS.map(|kind| generate::input(rng, kind, program.length));
                let mut lane = Lane::new(program, index, given);
                let results = program.results.iter().map(|code| {
                    lane.result = 0;
                    lane.run(code).map(|()| lane.result)
                });
                Some((given, results.collect::<Option<Vec<u32>>>()?, lane))
            })?;
            input.extend(given.into_iter().chain(std::iter::repeat(0)).take(ROW_WORDS));
            output.extend(results.into_iter().chain([0]));
            writes.extend(lane.writes);
        }

        let mut marks = Vec::from_iter((0..program.length).map(first_cell));
        let mut sums = marks.clone();
        let mut scratch = Vec::from_iter((0..program.length).map(buffer_word));
        for write in writes {
            match write {
                Write::Mark(at) => marks.get_mut(at as usize).map(|it| *it = !at),
                Write::Count(at) => sums.get_mut(at as usize).map(|it| *it += 1),
                Write::Scratch(at) => scratch.get_mut(at as usize / 4).map(|it| *it = !at),
            };
        }
        for (lane, row) in output.chunks_mut(ROW_WORDS).enumerate() {
            let own_cells = [lane, lane + LANES].map(|it| it.min(marks.len() - 1));
            row[RESULTS] = own_cells.iter().flat_map(|&at| [marks[at], sums[at]]).fold(0, mix);
        }
        output.extend(scratch);
        Some(Self { input, output })
    }
}

fn mix(result: u32, value: u32) -> u32 {
    result.wrapping_mul(33).wrapping_add(value)
}

impl Lane {
    fn new(program: &Program, index: u32, inputs: [u32; INPUTS.len()]) -> Self {
        let [width, height, _] = program.threads;
        let ids = [index % width, index / width % height, index / width / height, index];
        let mut values = [&inputs[..], &ids].concat();
        values.resize(program.value_count, 0);
        let local = std::array::from_fn(|cell| first_cell(cell as u32));
        Self { length: program.length, local, writes: Vec::new(), values, result: 0 }
    }

    fn get(&self, operand: Operand) -> u32 {
        match operand {
            Operand::Constant(_, bits) => bits,
            Operand::Value(_, id) => self.values[id],
        }
    }

    fn take_edge(&mut self, phis: &[Phi], edge: usize) {
        let values = Vec::from_iter(phis.iter().map(|phi| self.get(phi.sources[edge])));
        phis.iter().zip(values).for_each(|(phi, value)| self.values[phi.id] = value);
    }

    fn run(&mut self, code: &[Statement]) -> Option<()> {
        code.iter().try_for_each(|statement| self.step(statement))
    }

    fn step(&mut self, statement: &Statement) -> Option<()> {
        match statement {
            Statement::Apply { id, operation, operands } => {
                let bits = std::array::from_fn(|at| operands.get(at).map_or(0, |&it| self.get(it)));
                self.values[*id] = (operation.evaluate)(bits, self)?;
            }
            &Statement::Observe(value) => self.result = mix(self.result, self.get(value)),
            Statement::If { condition, arms, phis } => {
                let arm = usize::from(self.get(*condition) == 0);
                self.run(&arms[arm])?;
                self.take_edge(phis, arm);
            }
            Statement::Loop { phis, parts } => {
                for iteration in 0..MAX_ITERATIONS {
                    self.take_edge(phis, iteration.min(1));
                    for (code, goes_on) in parts {
                        self.run(code)?;
                        if self.get(*goes_on) == 0 {
                            return Some(());
                        }
                    }
                }
                return None;
            }
        }
        Some(())
    }
}
