//! Restores SSA form on the final graph, with phis placed on demand (after Braun et al., "Simple
//! and efficient construction of static single assignment form", 2013).
//!
//! Three things are treated as variables: `next`; what each old phi is about to become, which its
//! edges write; and each value whose definition no longer dominates a use.
//!
//! None of them is carried around a loop that writes it, unless it is a phi of that loop's header
//! or the header is a dispatcher. So a read can skip straight up the dominator tree to the latest
//! write, whatever lies between. And an old phi is only read after one of its edges, so while all
//! its writes agree it needs no phi of its own.

use super::assemble::Graph;
use super::layout::{Arrival, Layout};
use super::stranded::{self, StrandedUse};
use super::{Merge, Next, Slot};
use crate::analysis::{Cfg, Rank};
use crate::arena::{Lists, Map, Span};
use crate::error::Result;
use crate::ir::{Op, Program, Type, Value};
use crate::limits;
use crate::reused::{Reused, reused};

const NOWHERE: Slot = Slot(u32::MAX);

pub(super) fn repair(
    program: &mut Program,
    cfg: &Cfg,
    layout: &Layout,
    graph: &Graph,
    has_dispatchers: bool,
) -> Result<()> {
    let mut ssa = Ssa {
        program,
        graph,
        has_dispatchers,
        ty: Type::I32,
        writes: Vec::with_capacity(16),
        settled_until: None,
        has_skipped_phi: false,
        variable: 0,
        phi_at: Map::filled(graph.blocks.len(), (0, Value::NONE)),
        unfilled: reused!(Vec<(Slot, Value)>),
        made: reused!(Vec<Value>),
        steps: 0,
    };
    let copies = ssa.resolve_phis(cfg, layout)?;
    ssa.resolve_next(&layout.next_writes)?;
    if has_dispatchers || ssa.has_skipped_phi || !keeps_dominators(cfg, layout, graph) {
        let uses = stranded::find(ssa.program, graph);
        ssa.resolve_stranded_uses(uses)?;
    }
    let made = ssa.made;
    copies.into_iter().for_each(|copy| program.replace(copy, program.operands(copy)[0]));
    // A phi is made before those that it takes.
    made.iter().rev().for_each(|&phi| remove_if_trivial(program, phi));
    for unwritten in program.take_undefined_values() {
        let zero = program.constant(program.ty(unwritten), 0);
        program.replace(unwritten, zero);
    }
    Ok(())
}

/// An edge on which the variable has not been written can bring any constant.
fn remove_if_trivial(program: &mut Program, phi: Value) {
    let values = program.incoming(phi).iter().map(|&[value, _]| program.resolve(value));
    let mut values = values.filter(|&it| it != phi);
    let Some(first) = values.clone().find(|&it| !program.is_undef(it)) else { return };
    let is_constant = program.op(first).is_everywhere();
    if values.all(|it| it == first || is_constant && program.is_undef(it)) {
        program.replace(phi, first);
    }
}

/// Whether each block is still dominated by all that dominated it, as is usual.
fn keeps_dominators(cfg: &Cfg, layout: &Layout, graph: &Graph) -> bool {
    let mut slots: Map<Rank, Slot> = Map::filled(cfg.blocks.len(), Slot(0));
    layout.blocks.keys().all(|slot| {
        layout.blocks[slot].code.is_none_or(|rank| {
            slots[rank] = slot;
            graph.dominators.dominates(slots[cfg.dominators.parent(rank)], slot)
        })
    })
}

/// Resolves one variable at a time.
struct Ssa<'a> {
    program: &'a mut Program,
    graph: &'a Graph,
    has_dispatchers: bool,
    ty: Type,
    /// What the variable holds at the end of these slots, in ascending order.
    writes: Vec<(Slot, Value)>,
    /// Up to the start of this slot, the variable holds its first write or is never used.
    settled_until: Option<Slot>,
    /// That has been relied on, so the first write may be used where it does not dominate.
    has_skipped_phi: bool,
    /// Counts the variables, so that `phi_at` need not be cleared.
    variable: u32,
    phi_at: Map<Slot, (u32, Value)>,
    /// The phis that lack their operands.
    unfilled: Reused<Vec<(Slot, Value)>>,
    made: Reused<Vec<Value>>,
    steps: usize,
}

/// The three kinds of variable.
impl Ssa<'_> {
    fn resolve_next(&mut self, writes: &[(Slot, Next)]) -> Result<()> {
        if self.graph.tests.is_empty() {
            return Ok(());
        }
        self.begin(Type::I32);
        let mut choices = self.graph.choices.iter().copied();
        self.writes.extend(writes.iter().filter_map(|&(slot, next)| match next {
            Next::Always(number) => Some((slot, self.program.u32(number))),
            Next::ByBranch(..) => Some((slot, choices.next()?)),
        }));
        for &(slot, test) in &self.graph.tests {
            let next = self.at_end(slot)?;
            self.program.set_operand(test, 0, next);
        }
        self.fill_phis()
    }

    /// Each old phi whose edges no longer lead straight to it becomes a copy, and these are given.
    fn resolve_phis(&mut self, cfg: &Cfg, layout: &Layout) -> Result<Vec<Value>> {
        if layout.arrivals.is_empty() {
            return Ok(Vec::new());
        }
        let arrivals = Lists::group(cfg.blocks.len(), &layout.arrivals);
        let (mut phis, mut incoming) = (Vec::with_capacity(32), Vec::<[Value; 2]>::new());
        for slot in layout.blocks.keys() {
            let Some(rank) = layout.blocks[slot].code else { continue };
            let (label, edges) = (cfg.blocks[rank].label, &arrivals[rank]);
            if edges.len() > 1 && edges.iter().map(|it| &it.slot).eq(&self.graph.predecessors[slot])
            {
                self.rename_edges(cfg, label, edges, &mut incoming);
            } else if !edges.is_empty() {
                phis.extend(self.program.phis(label).map(|phi| (slot, rank, phi)));
            }
        }
        for &(slot, rank, phi) in &phis {
            sort_incoming(self.program, phi, &mut incoming);
            self.begin(self.program.ty(phi));
            let write = |&Arrival { slot, from }| {
                (slot, value_from(&incoming, cfg.blocks[from].terminator))
            };
            self.writes.extend(arrivals[rank].iter().map(write));
            if !self.has_dispatchers
                && let Some(&(_, first)) = self.writes.first()
            {
                let other = self.writes.iter().find(|&&(_, value)| value != first);
                self.settled_until = Some(other.map_or(NOWHERE, |&(slot, _)| slot));
            }
            let before = slot.0.checked_sub(1).map(Slot);
            let header = before.filter(|&it| matches!(layout.blocks[it].merge, Merge::Loop { .. }));
            let value = match (header, &self.writes[..]) {
                (Some(header), _) => self.phi(header)?,
                (None, &[(only, value)]) if only == slot => value,
                (None, _) => self.at_start(slot)?,
            };
            self.fill_phis()?;
            self.program.set_op(phi, Op::Copy);
            self.program.set_operand(phi, 0, value);
            let operands = &mut self.program.values[phi].operands;
            operands.end = operands.start + 1;
        }
        Ok(phis.into_iter().map(|(.., copy)| copy).collect())
    }

    /// For the phis of a block that its edges still lead straight to, as is usual.
    fn rename_edges(
        &mut self,
        cfg: &Cfg,
        label: Value,
        edges: &[Arrival],
        incoming: &mut Vec<[Value; 2]>,
    ) {
        let mut phi = self.program.next(label);
        while let Op::Phi = self.program.op(phi) {
            sort_incoming(self.program, phi, incoming);
            let operands = &mut self.program.operands[self.program.values[phi].operands.range()];
            for (pair, &Arrival { slot, from }) in operands.as_chunks_mut().0.iter_mut().zip(edges)
            {
                *pair = [
                    value_from(incoming, cfg.blocks[from].terminator),
                    self.graph.blocks[slot].terminator,
                ];
            }
            phi = self.program.next(phi);
        }
    }

    fn resolve_stranded_uses(&mut self, mut stranded: Vec<StrandedUse>) -> Result<()> {
        stranded.sort_unstable();
        for uses in stranded.chunk_by(|a, b| a.value == b.value) {
            self.begin(self.program.ty(uses[0].value));
            self.writes.push((uses[0].defined_in, uses[0].value));
            for stranded in uses {
                self.program.operands[stranded.position] = self.at_start(stranded.used_in)?;
            }
            self.fill_phis()?;
        }
        Ok(())
    }
}

#[inline]
fn sort_incoming(program: &Program, phi: Value, incoming: &mut Vec<[Value; 2]>) {
    incoming.clear();
    match *program.incoming(phi) {
        [first, second] if first[1] < second[1] => incoming.extend([first, second]),
        [first, second] => incoming.extend([second, first]),
        ref all => {
            incoming.extend(all);
            incoming.sort_unstable_by_key(|&[_, edge]| edge);
        }
    }
}

#[inline]
fn value_from(sorted: &[[Value; 2]], edge: Value) -> Value {
    sorted[sorted.partition_point(|&[_, other]| other < edge)][0]
}

/// Reading the variable.
impl Ssa<'_> {
    fn begin(&mut self, ty: Type) {
        self.ty = ty;
        self.variable += 1;
        self.writes.clear();
        self.settled_until = None;
    }

    fn written_in(&self, slot: Slot) -> Option<Value> {
        self.writes.binary_search_by_key(&slot, |&(slot, _)| slot).ok().map(|at| self.writes[at].1)
    }

    fn at_end(&mut self, slot: Slot) -> Result<Value> {
        self.written_in(slot).map_or_else(|| self.at_start(slot), Ok)
    }

    fn at_start(&mut self, mut slot: Slot) -> Result<Value> {
        loop {
            self.steps += 1;
            limits::OPERANDS.check(self.steps)?;
            let needs_phi = if self.has_dispatchers {
                self.graph.predecessors[slot].len() > 1
            } else if let Some(&(latest, _)) =
                self.writes[..self.writes.partition_point(|&(at, _)| at < slot)].last()
            {
                slot = self.graph.dominators.climb(slot, |above| above > latest);
                self.graph.predecessors[slot].len() > 1
                    && latest > self.graph.dominators.parent(slot)
            } else {
                break;
            };
            if needs_phi && self.settled_until.is_some_and(|last| slot <= last) {
                self.has_skipped_phi |= !self.program.op(self.writes[0].1).is_everywhere();
                return Ok(self.writes[0].1);
            } else if needs_phi {
                return self.phi(slot);
            } else if slot == Slot(0) {
                break;
            }
            slot = self.graph.dominators.parent(slot);
            if let Some(value) = self.written_in(slot) {
                return Ok(value);
            }
        }
        Ok(self.program.undef(self.ty))
    }

    /// The operands come later, so that no read recurses.
    fn phi(&mut self, slot: Slot) -> Result<Value> {
        if self.phi_at[slot].0 != self.variable {
            limits::check_lowered_values(self.program.values.len())?;
            let phi = self.program.after(self.graph.blocks[slot].label).push(Op::Phi, self.ty, &[]);
            self.phi_at[slot] = (self.variable, phi);
            self.unfilled.push((slot, phi));
            self.made.push(phi);
        }
        Ok(self.phi_at[slot].1)
    }

    fn fill_phis(&mut self) -> Result<()> {
        while let Some((slot, phi)) = self.unfilled.pop() {
            let start = self.program.operands.len();
            for &source in &self.graph.predecessors[slot] {
                let value = self.at_end(source)?;
                self.program.operands.extend([value, self.graph.blocks[source].terminator]);
            }
            limits::OPERANDS.check(self.program.operands.len() / 2)?;
            self.program.values[phi].operands = Span::new(start, self.program.operands.len());
        }
        Ok(())
    }
}
