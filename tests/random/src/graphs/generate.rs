//! Makes a random graph: first its edges, then SSA values that suit its dominators.

use super::edges::Edges;
use super::{Block, Code, Graph, Kind, Operand, SELECTORS};
use crate::rng::Rng;

const MAX_TARGETS: usize = 6;

pub fn graph(kind: Kind, rng: &mut Rng) -> Graph {
    let depth = match kind {
        Kind::Deep => 100 + rng.below(100),
        Kind::Ladder => 40 + rng.below(60),
        _ => 0,
    };
    let largest = rng.pick(&[6, 12, 24, 48]);
    let core = 2 + rng.below(largest);
    let mut edges = forward_edges(kind, depth, core, rng);
    if kind == Kind::Ladder {
        make_ladders(&mut edges, depth, rng);
    }
    let may_tangle = kind == Kind::Irreducible || kind == Kind::Deep && rng.percent(25);
    add_back_edges(&mut edges, depth..depth + core, may_tangle, rng);
    edges.0[depth..].iter_mut().for_each(|targets| rng.shuffle(targets));
    fill(&edges, depth, rng)
}

/// `depth` nested branches or loops, around a random DAG of `core` blocks.
fn forward_edges(kind: Kind, depth: usize, core: usize, rng: &mut Rng) -> Edges {
    let count = 2 * depth + core;
    let mut edges: Vec<Vec<usize>> = (0..depth).map(|at| vec![at + 1, count - 1 - at]).collect();
    let (span, end_chance) = (rng.pick(&[2, 4, 8, count]), rng.pick(&[0, 5, 15]));
    for from in depth..depth + core {
        let later = count - 1 - from;
        let ends = later == 0 || from > depth && rng.percent(end_chance);
        let fan = if ends { 0 } else { rng.pick(&[1, 1, 2, 2, 2, 2, 2, 3, 5]) };
        let target = |_| {
            let span = if rng.percent(10) { later } else { span.min(later) };
            from + 1 + rng.below(span)
        };
        edges.push((0..fan).map(target).collect());
    }
    // Most blocks that nothing leads to are given a way in.
    for to in depth + 1..depth + core {
        let from = to - 1 - rng.below(span.min(to - depth));
        if !edges.iter().any(|targets| targets.contains(&to)) && rng.percent(95) {
            edges[from].push(to);
            edges[from].truncate(MAX_TARGETS);
        }
    }
    let loop_chance = if kind == Kind::Ladder { rng.pick(&[0, 3]) } else { rng.pick(&[0, 10, 90]) };
    for from in depth + core..count {
        let header = count - 1 - from;
        let back = Some(header).filter(|&header| header > 0 && rng.percent(loop_chance));
        edges.push((from + 1..count).take(1).chain(back).collect());
    }
    Edges(edges)
}

/// Most of the first `depth` blocks leave for one block, or in two runs for two.
fn make_ladders(edges: &mut Edges, depth: usize, rng: &mut Rng) {
    let exits = [(); 2].map(|()| depth + 1 + rng.below(edges.0.len() - depth - 1));
    let (first, second) = (rng.below(6), rng.pick(&[depth / 2, depth]));
    for at in (first..depth).filter(|_| rng.percent(93)) {
        edges.0[at][1] = exits[usize::from(at >= second)];
    }
}

/// An edge to a dominator keeps a graph reducible.
fn add_back_edges(edges: &mut Edges, core: std::ops::Range<usize>, tangle: bool, rng: &mut Rng) {
    let (dominators, chance) = (edges.dominators(), rng.pick(&[10, 25, 50]));
    for from in core.clone() {
        while edges.0[from].len() < MAX_TARGETS && rng.percent(chance) {
            let to = if tangle && rng.percent(50) {
                core.start + rng.below(from + 1 - core.start)
            } else if dominators[from].is_empty() {
                from
            } else {
                rng.pick(&dominators[from])
            };
            // Nothing may branch to the entry.
            edges.0[from].extend(Some(to).filter(|&to| to > 0));
        }
    }
}

fn fill(edges: &Edges, depth: usize, rng: &mut Rng) -> Graph {
    let (dominators, sources) = (edges.dominators(), edges.reversed().0);
    let (code_chance, wave_chance) = (rng.pick(&[40, 80, 100]), rng.pick(&[0, 15, 60]));
    let mut defined: Vec<Vec<Operand>> = Vec::new();
    for (at, targets) in edges.0.iter().enumerate() {
        let phi_count = if sources[at].is_empty() { 0 } else { rng.pick(&[0, 0, 1, 1, 3]) };
        let needs_code = at == 0 || targets.len() > 1 && (at < depth || rng.percent(70));
        let value = (needs_code || rng.percent(code_chance)).then_some(Operand::ValueOf(at));
        defined.push((0..phi_count).map(|phi| Operand::Phi(at, phi)).chain(value).collect());
    }
    let at_end = |block: usize| -> Vec<Operand> {
        let values = dominators[block].iter().flat_map(|&above| defined[above].iter().copied());
        values.chain([Operand::Constant(block as u32)]).collect()
    };
    let block = |(at, targets): (usize, &Vec<usize>)| {
        let (own, mut usable) = (Operand::ValueOf(at), at_end(at));
        usable.retain(|&operand| operand != own);
        let phi = |_| {
            let incoming = sources[at]
                .chunk_by(usize::eq)
                .flat_map(|edges| vec![(edges[0], rng.pick(&at_end(edges[0]))); edges.len()]);
            incoming.collect()
        };
        let phis: Vec<_> = defined[at].iter().filter(|&&it| it != own).map(phi).collect();
        let code = defined[at].contains(&own).then(|| {
            let first = if phis.is_empty() { rng.pick(&usable) } else { Operand::Phi(at, 0) };
            Code { operands: [first, rng.pick(&usable)], has_wave_op: rng.percent(wave_chance) }
        });
        let is_switch = targets.len() > 2 || targets.len() == 2 && at >= depth && rng.percent(10);
        let mut cases: Vec<u32> = (0..SELECTORS).collect();
        rng.shuffle(&mut cases);
        cases.truncate(if is_switch { targets.len() - 1 } else { 0 });
        Block {
            phis,
            code,
            targets: targets.clone(),
            // Most lanes must get to the bottom of a deep graph.
            threshold: u32::MAX - u32::MAX / if at < depth { 400 } else { 2 },
            cases,
            selector: if code.is_some() { own } else { rng.pick(&usable) },
            is_dead_end: rng.percent(10),
        }
    };
    Graph(edges.0.iter().enumerate().map(block).collect())
}
