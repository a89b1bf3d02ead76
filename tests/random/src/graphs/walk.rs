//! What a lane does in the graph.

use super::edges::{Edges, Loop};
use super::{Block, Code, Event, Graph, Instance, Operand, SELECTORS};
use crate::rng::Rng;
use std::collections::HashMap;

/// Some graphs never end, so a lane stops after this many steps for each block.
const STEPS_PER_BLOCK: usize = 8;

pub struct Walker<'a> {
    blocks: &'a [Block],
    loops: Vec<Loop>,
}

#[derive(Default)]
struct Values(HashMap<Operand, u32>);

impl<'a> Walker<'a> {
    pub fn new(Graph(blocks): &'a Graph) -> Self {
        let edges = Edges(blocks.iter().map(|block| block.targets.clone()).collect());
        Self { blocks, loops: edges.loops() }
    }

    pub fn run(&self, mut rng: Rng) -> Vec<(Event, Instance)> {
        let (mut events, mut values) = (Vec::new(), Values::default());
        let (mut at, mut iterations) = (0, vec![0; self.loops.len()]);
        for _ in 0..STEPS_PER_BLOCK * self.blocks.len() {
            let block = &self.blocks[at];
            if let Some(Code { operands: [a, b], has_wave_op }) = block.code {
                let sum = values.get(a).wrapping_mul(3).wrapping_add(values.get(b));
                let mut value = sum;
                events.push((Event::Enter { block: at as u32 }, None));
                if has_wave_op {
                    events
                        .push((Event::WaveOp { block: at as u32 }, self.instance(at, &iterations)));
                    value = sum.wrapping_add(at as u32);
                }
                events.push((Event::Report { value }, None));
                values.0.insert(Operand::ValueOf(at), sum ^ rng.bits() as u32);
            }
            let Some(next) = target(block, values.get(block.selector)) else {
                events.extend((!block.is_dead_end).then_some((Event::Return, None)));
                break;
            };
            values.take_edge(at, next, &self.blocks[next]);
            for (cycle, count) in self.loops.iter().zip(&mut iterations) {
                if cycle.entries.contains(&next) {
                    *count = if cycle.contains[at] { *count + 1 } else { 0 };
                }
            }
            at = next;
        }
        events
    }

    /// Nothing defines an iteration of a cycle with several entries.
    fn instance(&self, block: usize, iterations: &[u32]) -> Instance {
        let around = self.loops.iter().zip(iterations).filter(|(cycle, _)| cycle.contains[block]);
        around.map(|(cycle, &count)| (cycle.entries.len() == 1).then_some(count)).collect()
    }
}

fn target(block: &Block, selector: u32) -> Option<usize> {
    let index = if block.targets.len() == 2 && block.cases.is_empty() {
        usize::from(selector >= block.threshold)
    } else {
        block.cases.iter().position(|&case| case == selector % SELECTORS).map_or(0, |case| case + 1)
    };
    block.targets.get(index).copied()
}

impl Values {
    fn get(&self, operand: Operand) -> u32 {
        if let Operand::Constant(number) = operand { number } else { self.0[&operand] }
    }

    /// All phis are read before any is written.
    fn take_edge(&mut self, from: usize, to: usize, block: &Block) {
        let read = |(index, incoming): (usize, &Vec<(usize, Operand)>)| {
            let &(_, operand) = incoming.iter().find(|&&(source, _)| source == from)?;
            Some((Operand::Phi(to, index), self.get(operand)))
        };
        let values: Vec<_> = block.phis.iter().enumerate().filter_map(read).collect();
        self.0.extend(values);
    }
}
