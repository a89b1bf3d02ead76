//! Gives a cycle with several entries a dispatcher as its one header. DXC emits no such cycle.

use rustc_hash::FxHashMap;

use crate::analysis::{Cfg, Rank};
use crate::arena::Map;
use crate::error::Result;
use crate::ir::{Op, Program, Type, Value};
use crate::limits;

/// Says whether any dispatcher was needed.
pub(super) fn make_reducible(program: &mut Program, cfg: &mut Cfg) -> Result<bool> {
    let mut dispatchers = 0;
    while !cfg.is_reducible()
        && let Some(header) = cfg.blocks.keys().find(|&rank| cfg.is_false_header(rank))
    {
        dispatchers += 1;
        limits::IRREDUCIBLE_LOOPS.check(dispatchers)?;
        add_dispatcher(program, cfg, &entries_of_cycle(program, cfg, header))?;
        *cfg = Cfg::new(program);
    }
    Ok(dispatchers > 0)
}

/// The cycle is what both reaches `header` and is reached from it, without leaving for an outer loop.
fn entries_of_cycle(program: &Program, cfg: &Cfg, header: Rank) -> Vec<Rank> {
    let reach = |neighbours: &dyn Fn(Rank) -> Vec<Rank>| {
        let mut seen = Map::filled(cfg.blocks.len(), false);
        let mut stack = vec![header];
        while let Some(rank) = stack.pop() {
            if rank >= header && !std::mem::replace(&mut seen[rank], true) {
                stack.extend(neighbours(rank));
            }
        }
        seen
    };
    let after = reach(&|rank| cfg.successors(program, rank).collect());
    let before = reach(&|rank| cfg.predecessors[rank].to_vec());
    let is_inside = |rank: Rank| after[rank] && before[rank];
    let is_entry = |&rank: &Rank| {
        is_inside(rank) && !cfg.predecessors[rank].iter().all(|&source| is_inside(source))
    };
    cfg.blocks.keys().filter(is_entry).collect()
}

/// Each edge to an entry goes instead, by a block of its own, to a switch on which entry was meant.
fn add_dispatcher(program: &mut Program, cfg: &Cfg, entries: &[Rank]) -> Result<()> {
    limits::SWITCH_CASES.check(entries.len())?;
    let (dispatcher, mut b) = (program.new_label(), program.at_end());
    // For each edge: the number of its entry, its old terminator, and the jump that ends its detour.
    let mut edges = Vec::new();
    for (&entry, case) in entries.iter().zip(0..) {
        for &source in &cfg.predecessors[entry] {
            let (detour, terminator) = (b.new_label(), cfg.blocks[source].terminator);
            let operands = b.values[terminator].operands.range();
            let targets = b.operands[operands].iter_mut();
            targets.filter(|it| **it == cfg.blocks[entry].label).for_each(|it| *it = detour);
            b.place(detour);
            edges.push((case, terminator, b.jump(dispatcher)));
        }
    }

    b.place(dispatcher);
    let choices: Vec<Value> =
        edges.iter().flat_map(|&(case, _, jump)| [b.u32(case), jump]).collect();
    let mut operands = vec![b.push(Op::Phi, Type::I32, &choices), cfg.blocks[entries[0]].label];
    let mut moved = Vec::new();
    for (&entry, case) in entries.iter().zip(0..) {
        let label = cfg.blocks[entry].label;
        if case > 0 {
            operands.extend([b.u32(case), label]);
        }
        // An entry's phis take their values by way of the dispatcher's.
        for phi in b.phis(label).collect::<Vec<Value>>() {
            let by_edge: FxHashMap<Value, Value> =
                b.incoming(phi).iter().map(|&[value, edge]| (edge, value)).collect();
            let ty = b.ty(phi);
            let unused = b.constant(ty, 0);
            let incoming = edges.iter().flat_map(|&(own, edge, jump)| {
                [by_edge.get(&edge).copied().filter(|_| own == case).unwrap_or(unused), jump]
            });
            moved.push((phi, b.push(Op::Phi, ty, &incoming.collect::<Vec<Value>>())));
            limits::OPERANDS.check(b.operands.len())?;
        }
    }
    let switch = b.push(Op::Switch, Type::VOID, &operands);
    moved.into_iter().for_each(|(phi, value)| b.set_operands(phi, &[value, switch]));
    limits::BLOCKS.check(b.labels.len())
}
