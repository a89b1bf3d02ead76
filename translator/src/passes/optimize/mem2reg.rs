//! Puts local scalars in SSA form: DXBC's registers, and what dxilconv leaves of them.
//!
//! A variable may need a phi on the iterated dominance frontier of its stores (Cytron et al., 1991).
//! One is made only when a load reaches it, because most registers die soon and are used again for
//! another type.

use crate::analysis::{Cfg, Rank, Subtree};
use crate::arena::{Lists, Map};
use crate::error::Result;
use crate::ir::{Op, Program, Spv, Storage, Type, Value, VariableId};
use crate::limits;

#[derive(Clone, Copy, Default)]
struct Access {
    instruction: Value,
    block: Rank,
    /// Its place among all accesses, in which definitions precede their uses.
    order: u32,
}

/// For each variable; `None` if it must stay in memory.
type PhiTypes = Map<VariableId, Option<Type>>;

/// What the variable at hand is in one block.
#[derive(Clone, Copy, Default)]
struct BlockState {
    /// The variable's index plus one. With any other, the rest is stale.
    stamp: u32,
    last_stored: Value,
    is_join: bool,
    phi: Value,
}

struct Promotion<'a> {
    program: &'a mut Program,
    cfg: &'a Cfg,
    subtrees: Map<Rank, Subtree>,
    frontiers: Lists<Rank, Rank>,
    states: Map<Rank, BlockState>,
    ty: Type,
    /// The blocks that store or join.
    defining: Vec<Rank>,
    /// From each place in the dominator tree's preorder on, the nearest of those above it.
    regions: Vec<(u32, Option<Rank>)>,
    /// Blocks whose phi has no operands yet.
    pending: Vec<Rank>,
}

pub(crate) fn run(program: &mut Program, cfg: &Cfg) -> Result<()> {
    if !program.variables.keys().any(|id| is_scalar(program, id)) {
        return Ok(());
    }
    let subtrees = cfg.dominators.subtrees();
    let (types, accesses) = find_accesses(program, cfg);
    let by_variable = Lists::group(types.len(), &accesses);
    let mut promotion = Promotion {
        program,
        cfg,
        subtrees,
        frontiers: dominance_frontiers(cfg)?,
        states: Map::filled(cfg.blocks.len(), BlockState::default()),
        ty: Type::VOID,
        defining: Vec::new(),
        regions: Vec::new(),
        pending: Vec::new(),
    };
    let (mut reaching, mut work) = (vec![Value::NONE; accesses.len()], 0);
    for id in types.keys() {
        if let Some(ty) = types[id].filter(|&ty| ty != Type::VOID) {
            promotion.ty = ty;
            work += promotion.promote(u32::from(id.0) + 1, &by_variable[id], &mut reaching)?;
            limits::OPERANDS.check(work)?;
        }
    }
    for (&(id, Access { instruction, .. }), value) in accesses.iter().zip(reaching) {
        match (types[id], program.op(instruction)) {
            (None, _) => {}
            (_, Op::Store) => program.remove(instruction),
            _ => {
                let (value, ty) = (program.resolve(value), program.ty(instruction));
                let value = reinterpret(program, value, ty, instruction);
                program.replace(instruction, value);
            }
        }
    }
    program.resolve_aliases();
    Ok(())
}

fn is_scalar(program: &Program, id: VariableId) -> bool {
    let variable = &program.variables[id];
    variable.storage == Storage::Local && variable.cell_count == 1 && variable.initializer.is_none()
}

/// The same bits as another type, worked out before an instruction.
pub(crate) fn reinterpret(program: &mut Program, value: Value, ty: Type, before: Value) -> Value {
    if program.ty(value) == ty {
        return value;
    } else if let Some(bits) = program.as_constant(value) {
        return program.constant(ty, bits);
    } else if program.op(value) == Op::Spirv(Spv::Bitcast) {
        let source = program.operand(value, 0);
        if program.ty(source) == ty {
            return source;
        }
    }
    program.before(before).bitcast(value, ty)
}

fn find_accesses(program: &Program, cfg: &Cfg) -> (PhiTypes, Vec<(VariableId, Access)>) {
    let scalars = program.variables.keys().map(|id| is_scalar(program, id).then_some(Type::VOID));
    let (mut types, mut accesses): (Map<VariableId, _>, _) = (scalars.collect(), Vec::new());
    for block in cfg.blocks.keys() {
        for instruction in cfg.blocks[block].code(program) {
            let mut operands = program.operands(instruction);
            if matches!(program.op(instruction), Op::Load | Op::Store)
                && program.as_constant(operands[0]) == Some(0)
                && let Some(id) = program.ty(operands[0]).variable()
                && let Some(known) = types[id]
            {
                let ty = program.ty(*operands.get(1).unwrap_or(&instruction));
                types[id] = match (known, ty) {
                    (Type::I32, Type::F32) | (Type::F32, Type::I32) => Some(Type::I32),
                    _ => Some(ty).filter(|_| known == ty || known == Type::VOID && ty.is_number()),
                };
                accesses.push((id, Access { instruction, block, order: accesses.len() as u32 }));
                operands = &operands[1..];
            }
            let escaping = operands.iter().filter_map(|&operand| program.ty(operand).variable());
            escaping.for_each(|id| types[id] = None);
        }
    }
    (types, accesses)
}

fn dominance_frontiers(cfg: &Cfg) -> Result<Lists<Rank, Rank>> {
    let (mut pairs, mut latest) = (Vec::new(), Map::filled(cfg.blocks.len(), None));
    for join in cfg.blocks.keys() {
        for mut block in cfg.predecessors[join].iter().copied() {
            while block != cfg.dominators.parent(join) && latest[block].replace(join) != Some(join)
            {
                pairs.push((block, join));
                block = cfg.dominators.parent(block);
            }
        }
        limits::OPERANDS.check(pairs.len())?;
    }
    Ok(Lists::group(cfg.blocks.len(), &pairs))
}

impl Promotion<'_> {
    /// Finds the value that reaches each load of one variable. Gives a measure of the work.
    fn promote(
        &mut self,
        stamp: u32,
        accesses: &[Access],
        reaching: &mut [Value],
    ) -> Result<usize> {
        let mut is_live_in = false;
        self.defining.clear();
        for &Access { instruction, block, order } in accesses {
            let stored = self.program.operands(instruction).get(1).copied();
            match stored {
                Some(value) => self.define(stamp, block).last_stored = value,
                None if self.states[block].stamp == stamp => {
                    reaching[order as usize] = self.states[block].last_stored;
                }
                None => is_live_in = true,
            }
        }
        if !is_live_in {
            return Ok(0);
        }
        let (mut done, mut work) = (0, 0);
        while let Some(&block) = self.defining.get(done) {
            for at in 0..self.frontiers[block].len() {
                self.define(stamp, self.frontiers[block][at]).is_join = true;
            }
            (done, work) = (done + 1, work + self.frontiers[block].len());
        }
        self.find_regions();
        for &Access { instruction, block, order } in accesses {
            if self.program.op(instruction) == Op::Load && reaching[order as usize] == Value::NONE {
                reaching[order as usize] = match self.states[block] {
                    BlockState { stamp: own, is_join: true, .. } if own == stamp => self.phi(block),
                    _ if block == Rank(0) => self.program.constant(self.ty, 0),
                    _ => self.at_end(self.cfg.dominators.parent(block)),
                };
            }
        }
        self.complete_phis().map(|()| work)
    }

    fn define(&mut self, stamp: u32, block: Rank) -> &mut BlockState {
        if self.states[block].stamp != stamp {
            self.states[block] = BlockState { stamp, ..BlockState::default() };
            self.defining.push(block);
        }
        &mut self.states[block]
    }

    fn find_regions(&mut self) {
        let (subtrees, regions) = (&self.subtrees, &mut self.regions);
        self.defining.sort_unstable_by_key(|&block| subtrees[block].preorder().start);
        regions.clear();
        regions.push((0, None));
        // No phi is pending now, so that list serves as the stack of open subtrees.
        let open = &mut self.pending;
        for next in self.defining.iter().copied().map(Some).chain([None]) {
            let start = next.map_or(u32::MAX, |block| subtrees[block].preorder().start);
            while let Some(closed) = open.pop_if(|it| subtrees[*it].preorder().end <= start) {
                regions.push((subtrees[closed].preorder().end, open.last().copied()));
            }
            open.extend(next);
            regions.push((start, next));
        }
    }

    /// A variable starts as zero.
    fn at_end(&mut self, block: Rank) -> Value {
        let place = self.subtrees[block].preorder().start;
        match self.regions[self.regions.partition_point(|&(start, _)| start <= place) - 1].1 {
            None => self.program.constant(self.ty, 0),
            Some(block) if self.states[block].last_stored == Value::NONE => self.phi(block),
            Some(block) => self.states[block].last_stored,
        }
    }

    fn phi(&mut self, block: Rank) -> Value {
        if self.states[block].phi == Value::NONE {
            let label = self.cfg.blocks[block].label;
            self.states[block].phi = self.program.after(label).push(Op::Phi, self.ty, &[]);
            self.pending.push(block);
        }
        self.states[block].phi
    }

    fn complete_phis(&mut self) -> Result<()> {
        let (cfg, mut operands) = (self.cfg, Vec::new());
        while let Some(block) = self.pending.pop() {
            operands.clear();
            for &source in &cfg.predecessors[block] {
                let (value, edge) = (self.at_end(source), cfg.blocks[source].terminator);
                operands.extend([reinterpret(self.program, value, self.ty, edge), edge]);
            }
            self.program.set_operands(self.states[block].phi, &operands);
            limits::OPERANDS.check(self.program.operands.len())?;
            limits::INSTRUCTIONS.check(self.program.values.len())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::{PassTest, check};

    #[test]
    fn a_phi_is_made_only_where_a_load_reaches_it() {
        check(
            "mem2reg",
            "variable v0 Local i32[1]
             variable v1 Local i32[1]
             ^entry:
               store v1[0], 1
               jump ^header
             ^header:
               %old: i32 = load v0[0]
               %new: i32 = OpIAdd %old, 1
               store v0[0], %new
               store v1[0], %new
               %same: i32 = load v1[0]
               %goes_on: bool = OpULessThan %same, 9
               branch %goes_on, ^header, ^exit
             ^exit:
               return",
            "^entry:
               jump ^header
             ^header:
               %old: i32 = phi [0, ^entry], [%new, ^header]
               %new: i32 = OpIAdd %old, 1
               %goes_on: bool = OpULessThan %new, 9
               branch %goes_on, ^header, ^exit
             ^exit:
               return",
        );
    }

    #[test]
    fn a_variable_that_is_indexed_stays() {
        PassTest::new("mem2reg").check_unchanged(
            "variable v0 Local i32[1]
             store v0[0], 1
             %x: i32 = load v0[1]
             %y: i32 = load v0[0]
             return",
        );
    }
}
