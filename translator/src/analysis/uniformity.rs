//! Which values may differ between the lanes of a wave.
//!
//! A value varies if it derives from a thread's id or inputs: through operands, through memory, or
//! as a phi that such a branch decides. Only what the values in question depend on is looked at.

use super::{Cfg, Rank, stored_variables};
use crate::arena::{Lists, Map};
use crate::ir::{Arg, Call, DxOp, Family, Op, Program, Storage, Value, VariableId};

/// Past so many steps through blocks for each block, the phis that are left count as varying.
const MAX_STEPS_PER_BLOCK: usize = 32;

/// Says of each of `roots`, and of all that they depend on, whether it may vary.
pub(crate) fn find_varying(program: &Program, roots: &[Value]) -> Map<Value, bool> {
    let mut search = Search {
        program,
        is_seen: Map::filled(program.values.len(), false),
        pending: Vec::new(),
        users: Vec::new(),
        sources: Vec::new(),
        is_stored: stored_variables(program),
        branches: None,
    };
    roots.iter().for_each(|&root| search.reach(root));
    while let Some(value) = search.pending.pop() {
        search.visit(value);
    }

    let mut varies = Map::filled(program.values.len(), false);
    let Search { users, mut sources, .. } = search;
    if !sources.is_empty() {
        let users = Lists::group(program.values.len(), &users);
        while let Some(value) = sources.pop() {
            if !std::mem::replace(&mut varies[value], true) {
                sources.extend(&users[value]);
            }
        }
    }
    varies
}

struct Search<'a> {
    program: &'a Program,
    is_seen: Map<Value, bool>,
    pending: Vec<Value>,
    /// A value, and one that varies if it does. A label stands for the way into its block.
    users: Vec<(Value, Value)>,
    /// What varies of itself.
    sources: Vec<Value>,
    is_stored: Map<VariableId, bool>,
    branches: Option<Branches>,
}

impl Search<'_> {
    fn reach(&mut self, value: Value) {
        if !std::mem::replace(&mut self.is_seen[value], true) {
            self.pending.push(value);
        }
    }

    fn depend(&mut self, user: Value, on: Value) {
        let on = self.program.resolve(on);
        if !self.program.op(on).is_everywhere() {
            self.users.push((on, user));
            self.reach(on);
        }
    }

    fn visit(&mut self, value: Value) {
        let program = self.program;
        match (program.op(value), program.as_call(value)) {
            (_, Some(call)) if call.op == DxOp::WaveReadLaneAt => {
                self.depend(value, call[Arg::Lane])
            }
            (_, Some(call)) if is_uniform(call) => {}
            (_, Some(call)) if is_source(call) => self.sources.push(value),
            (Op::Atomic(_), _) => self.sources.push(value),
            (Op::Load, _) if self.is_per_thread(program.operand(value, 0)) => {
                self.sources.push(value)
            }
            (Op::Phi, _) => {
                program.incoming(value).iter().for_each(|&[it, _]| self.depend(value, it));
                let label = self.branches().labels[value];
                self.depend(value, label);
            }
            (Op::Label(_), _) => match self.branches().deciding(program, value) {
                Some(conditions) => conditions.into_iter().for_each(|it| self.depend(value, it)),
                None => self.sources.push(value),
            },
            _ => program.operands(value).iter().for_each(|&it| self.depend(value, it)),
        }
    }

    /// Whether each thread can find something else at the same address.
    fn is_per_thread(&self, pointer: Value) -> bool {
        self.program.ty(pointer).variable().is_none_or(|variable| {
            match self.program.variables[variable].storage {
                Storage::Local | Storage::Static => self.is_stored[variable],
                storage => !storage.is_shared(),
            }
        })
    }

    fn branches(&mut self) -> &mut Branches {
        self.branches.get_or_insert_with(|| Branches::new(self.program))
    }
}

/// Whatever its operands are.
fn is_uniform(call: Call) -> bool {
    use DxOp::*;
    matches!(
        call.op,
        GroupId
            | StartVertexLocation
            | StartInstanceLocation
            | RenderTargetGetSampleCount
            | DispatchRaysDimensions
            | WaveGetLaneCount
            | WaveAnyTrue
            | WaveAllTrue
            | WaveActiveBallot
            | WaveAllBitCount
            | WaveActiveAllEqual
            | WaveReadLaneFirst
            | WaveActiveOp
            | WaveActiveBit
    )
}

fn is_source(call: Call) -> bool {
    use Family::*;
    matches!(call.op, DxOp::AtomicBinOp | DxOp::AtomicCompareExchange | DxOp::BufferUpdateCounter)
        || matches!(
            call.op.description().family,
            Io | Pixel | Thread | Wave | Node | Ray | RayQuery | HitObject
        )
}

/// Finds the branches that decide a phi.
struct Branches {
    cfg: Cfg,
    /// That of each phi's block.
    labels: Map<Value, Value>,
    /// The block whose search last passed each block.
    visitors: Map<Rank, Option<Rank>>,
    steps_left: usize,
}

impl Branches {
    fn new(program: &Program) -> Self {
        let cfg = Cfg::new(program);
        let mut labels = Map::filled(program.values.len(), Value::NONE);
        for block in cfg.blocks.values() {
            program.phis(block.label).for_each(|phi| labels[phi] = block.label);
        }
        let count = cfg.blocks.len();
        let (visitors, steps_left) = (Map::filled(count, None), MAX_STEPS_PER_BLOCK * count);
        Self { cfg, labels, visitors, steps_left }
    }

    /// The conditions that choose the way into a block, and, for a loop, those that choose how
    /// often it runs. `None` if finding them takes too long.
    fn deciding(&mut self, program: &Program, label: Value) -> Option<Vec<Value>> {
        let (cfg, block) = (&self.cfg, self.cfg.rank(program, label));
        let (forward, backward) =
            (cfg.forward_predecessors(block), cfg.backward_predecessors(block));
        let is_plain_loop = forward.len() == 1 && backward.len() == 1;
        let (top, mut pending) = match forward.len() {
            1 => (block, backward.to_vec()),
            _ => (cfg.dominators.parent(block), cfg.predecessors[block].to_vec()),
        };
        let mut region = Vec::new();
        while let Some(rank) = pending.pop() {
            self.steps_left = self.steps_left.checked_sub(1)?;
            if self.visitors[rank].replace(block) != Some(block) {
                region.push(rank);
                pending.extend(cfg.predecessors[rank].iter().filter(|_| rank != top));
            }
        }
        // A branch that stays inside such a loop has no say in its header's phis.
        let leaves =
            |rank| cfg.successors(program, rank).any(|it| self.visitors[it] != Some(block));
        let deciding = region.into_iter().filter(|&rank| !is_plain_loop || leaves(rank));
        let terminators = deciding.map(|rank| cfg.blocks[rank].terminator);
        let branches = terminators.filter(|&it| matches!(program.op(it), Op::Branch | Op::Switch));
        Some(branches.map(|branch| program.operand(branch, 0)).collect())
    }
}
