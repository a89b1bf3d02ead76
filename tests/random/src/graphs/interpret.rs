//! What a lane does in the SPIR-V. It knows the few instructions that a graph can turn into.

use super::{Event, Instance};
use crate::rng::Rng;
use anyhow::{Context, Result, anyhow, bail, ensure};
use rspirv::dr::{self, Instruction, Operand};
use rspirv::spirv::{Op, Word};
use std::collections::HashMap;

/// A lane that runs this many blocks without an event is lost.
const MAX_SILENT_BLOCKS: usize = 100_000;

pub struct Shader {
    entry: Word,
    blocks: HashMap<Word, Vec<Instruction>>,
    /// By id. `None` is undefined.
    constants: Vec<Option<u32>>,
}

/// A construct that a lane is in.
struct Construct {
    header: Word,
    merge: Word,
    /// What keeps lanes apart until the merge block: a loop's iteration, or a switch's selector.
    /// SPIR-V does not promise that lanes with different selectors share a case.
    split: u32,
}

struct Lane {
    rng: Rng,
    values: Vec<Option<u32>>,
    constructs: Vec<Construct>,
    events: Vec<(Event, Instance)>,
}

impl Shader {
    pub fn new(words: &[u32]) -> Result<Self> {
        let mut module = dr::load_words(words).map_err(|error| anyhow!("{error}"))?;
        let mut constants = vec![None; module.header.context("no header")?.bound as usize];
        for constant in &module.types_global_values {
            constants[constant.result_id.unwrap_or(0) as usize] = match constant.class.opcode {
                Op::Constant => Some(word(constant, 0)?),
                Op::ConstantTrue => Some(1),
                Op::ConstantFalse | Op::ConstantNull => Some(0),
                _ => None,
            };
        }
        let blocks = module.functions.pop().context("no function")?.blocks;
        let entry = blocks.first().and_then(dr::Block::label_id).context("no block")?;
        let blocks = blocks.into_iter().filter_map(|it| Some((it.label_id()?, it.instructions)));
        Ok(Self { entry, blocks: blocks.collect(), constants })
    }

    /// Gives at least `count` events, unless the last is a return.
    pub fn run(&self, rng: Rng, count: usize) -> Result<Vec<(Event, Instance)>> {
        let values = self.constants.clone();
        let mut lane = Lane { rng, values, constructs: Vec::new(), events: Vec::new() };
        let (mut previous, mut label, mut silent) = (0, self.entry, 0);
        while lane.events.len() < count {
            let (before, block) = (lane.events.len(), &self.blocks[&label]);
            let (phis, code) =
                block.split_at(block.partition_point(|it| it.class.opcode == Op::Phi));
            lane.enter(label, previous, phis)?;
            let mut next = None;
            for instruction in code {
                if lane.events.len() < count {
                    next = lane.execute(label, instruction)?;
                }
            }
            let Some(next) = next else { break };
            (previous, label) = (label, next);
            silent = if lane.events.len() == before { silent + 1 } else { 0 };
            ensure!(silent < MAX_SILENT_BLOCKS, "it hangs after {before} steps");
        }
        Ok(lane.events)
    }
}

impl Lane {
    fn enter(&mut self, label: Word, previous: Word, phis: &[Instruction]) -> Result<()> {
        if let Some(left) = self.constructs.iter().position(|open| open.merge == label) {
            self.constructs.truncate(left);
        }
        // A `continue` leaves selections without passing their merge blocks.
        if let Some(repeated) = self.constructs.iter().position(|open| open.header == label) {
            self.constructs.truncate(repeated + 1);
            self.constructs[repeated].split += 1;
        }
        let read = |phi: &Instruction| {
            let pair = phi.operands.chunks(2).position(|pair| pair[1] == Operand::IdRef(previous));
            let id = word(phi, 2 * pair.context("a phi lacks an edge")?)?;
            Ok(self.values[id as usize])
        };
        let values = phis.iter().map(read).collect::<Result<Vec<_>>>()?;
        phis.iter().zip(values).for_each(|(phi, value)| self.define(phi, value));
        Ok(())
    }

    fn define(&mut self, instruction: &Instruction, value: Option<u32>) {
        self.values[instruction.result_id.unwrap_or(0) as usize] = value;
    }

    fn operand(&self, instruction: &Instruction, index: usize) -> Result<u32> {
        let (id, op) = (word(instruction, index)?, instruction.class.opcode);
        self.values[id as usize].with_context(|| format!("{op:?} reads %{id}, which is undefined"))
    }

    /// Gives the target of a branch.
    fn execute(&mut self, label: Word, instruction: &Instruction) -> Result<Option<Word>> {
        let literal = |index| word(instruction, index);
        match instruction.class.opcode {
            Op::LoopMerge | Op::SelectionMerge => {
                if self.constructs.last().is_none_or(|open| open.header != label) {
                    self.constructs.push(Construct { header: label, merge: literal(0)?, split: 0 });
                }
            }
            Op::Branch => return literal(0).map(Some),
            Op::BranchConditional => {
                return literal(if self.operand(instruction, 0)? != 0 { 1 } else { 2 }).map(Some);
            }
            Op::Switch => {
                let selector = self.operand(instruction, 0)?;
                self.constructs.last_mut().context("a switch lacks a merge")?.split = selector;
                let mut cases = instruction.operands[2..].iter().step_by(2);
                let case = cases.position(|case| *case == Operand::LiteralBit32(selector));
                return literal(case.map_or(1, |case| 3 + 2 * case)).map(Some);
            }
            Op::Return => self.events.push((Event::Return, None)),
            Op::Unreachable => bail!("it reaches OpUnreachable"),
            _ => {
                let value = self.evaluate(instruction)?;
                self.define(instruction, value);
            }
        }
        Ok(None)
    }

    fn evaluate(&mut self, instruction: &Instruction) -> Result<Option<u32>> {
        let get = |index| self.operand(instruction, index);
        Ok(Some(match instruction.class.opcode {
            Op::AtomicExchange => {
                self.events.push((Event::Enter { block: get(3)? }, None));
                self.rng.bits() as u32
            }
            Op::AtomicIAdd => {
                self.events.push((Event::Report { value: get(3)? }, None));
                return Ok(None);
            }
            Op::GroupNonUniformIAdd => {
                let block = get(2)?;
                let instance = self.constructs.iter().flat_map(|open| [open.header, open.split]);
                self.events.push((Event::WaveOp { block }, Some(instance.collect())));
                block
            }
            Op::AccessChain | Op::Undef => return Ok(None),
            Op::Bitcast | Op::CopyObject => get(0)?,
            Op::Select => get(if get(0)? != 0 { 1 } else { 2 })?,
            Op::IAdd => get(0)?.wrapping_add(get(1)?),
            Op::IMul => get(0)?.wrapping_mul(get(1)?),
            Op::BitwiseAnd => get(0)? & get(1)?,
            Op::BitwiseXor => get(0)? ^ get(1)?,
            Op::IEqual => (get(0)? == get(1)?).into(),
            Op::ULessThan => (get(0)? < get(1)?).into(),
            other => bail!("the test's interpreter lacks Op{other:?}"),
        }))
    }
}

fn word(instruction: &Instruction, index: usize) -> Result<Word> {
    match instruction.operands.get(index) {
        Some(&(Operand::IdRef(word) | Operand::LiteralBit32(word))) => Ok(word),
        other => bail!("operand {index} of Op{:?} is {other:?}", instruction.class.opcode),
    }
}
