//! Plans the constructs as SPIR-V blocks, in order. A stack of tasks stands in for recursion.

mod loops;

use rustc_hash::FxHashMap;

use super::loops::Region;
use super::nesting::{Construct, Nesting, Place};
use super::{Condition, Exit, Merge, Next, PlannedBlock, Slot};
use crate::analysis::{Cfg, Rank};
use crate::arena::{Map, Span};
use crate::ir::{Op, Program, Spv};
use crate::reused::{Reused, reusable, reused};

/// Past this depth, blocks follow each other under guards instead of nesting. With two levels for
/// each loop that `limits::LOOP_DEPTH` allows, that stays under SPIR-V's limit of 1,023.
const DEPTH_BUDGET: usize = 128;

/// An edge on which a block's phis take their values: at the end of `slot`, or at its start if the
/// block is placed in that very slot.
#[derive(Clone, Copy, Default)]
pub(super) struct Arrival {
    pub slot: Slot,
    pub from: Rank,
}

#[derive(Default)]
pub(super) struct Layout {
    pub blocks: Map<Slot, PlannedBlock>,
    pub cases: Vec<Slot>,
    /// In the order of their slots.
    pub arrivals: Vec<(Rank, Arrival)>,
    /// At the end of a slot, in the order of the slots.
    pub next_writes: Vec<(Slot, Next)>,
}

reusable!(Layout { blocks, cases, arrivals, next_writes });

#[derive(Clone, Copy)]
struct Edge {
    from: Rank,
    to: Rank,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Route {
    /// The target is placed right here.
    Arm,
    /// Falls through merge blocks until the target is placed.
    Pending,
    Break,
    Continue,
    Return,
}

/// Until the end, a `Slot` in an exit is a label: a slot that may not have been started.
type Label = Slot;

enum Task {
    Follower(Rank),
    Follow(Edge),
    Arm(Label, Edge),
    EndArm,
    CloseSelection,
    CloseLoop,
}

struct OpenSelection {
    merge: Label,
    is_reached: bool,
    pending: u32,
}

struct OpenLoop {
    region: Region,
    header: Label,
    latch: Label,
    merge: Label,
    breaks: u32,
    continues: u32,
    /// A slot that ends in a choice between continuing and breaking.
    test: Option<Slot>,
    /// What had broken out towards the enclosing region when this loop began.
    arrived_before: Arrived,
}

/// How many edges have broken out of inner loops to end in a region.
#[derive(Clone, Copy, Default)]
struct Arrived {
    at_blocks: u32,
    at_latch: u32,
}

struct Writer<'a> {
    program: &'a Program,
    cfg: &'a Cfg,
    nesting: Nesting,
    layout: Reused<Layout>,
    slot_of: Map<Label, Slot>,
    /// The slot that control falls out of, if any.
    current: Option<Slot>,
    /// Code that is placed now needs no new slot.
    is_fresh: bool,
    /// How many edges are falling through here.
    pending: u32,
    tasks: Vec<Task>,
    selections: Vec<OpenSelection>,
    open_loops: Vec<OpenLoop>,
    arrived: Map<Region, Arrived>,
    /// The constructs whose children were made to follow an ancestor.
    flattened: Map<Construct, bool>,
}

pub(super) fn lay_out(program: &Program, cfg: &Cfg, nesting: Nesting) -> Reused<Layout> {
    let mut writer = Writer {
        program,
        cfg,
        layout: reused!(Layout),
        slot_of: Map::default(),
        current: None,
        is_fresh: false,
        pending: 0,
        tasks: Vec::with_capacity(32),
        selections: Vec::with_capacity(16),
        open_loops: Vec::new(),
        arrived: Map::filled(nesting.loops.regions.len(), Arrived::default()),
        flattened: Map::filled(2 * cfg.blocks.len(), false),
        nesting,
    };
    writer.slot_of.reserve(2 * cfg.blocks.len());
    let entry = writer.label();
    writer.start(entry);
    writer.place(Rank(0));
    while let Some(task) = writer.tasks.pop() {
        match task {
            Task::Follower(block) => writer.follower(block),
            Task::Follow(edge) => writer.follow(edge),
            Task::Arm(label, edge) => {
                writer.start(label);
                writer.follow(edge);
            }
            Task::EndArm => writer.end_arm(),
            Task::CloseSelection => writer.close_selection(),
            Task::CloseLoop => writer.close_loop(),
        }
    }
    writer.finish()
}

/// Slots.
impl Writer<'_> {
    fn label(&mut self) -> Label {
        self.slot_of.push(Slot(0))
    }

    fn start(&mut self, label: Label) {
        let slot = self.layout.blocks.push(PlannedBlock {
            code: None,
            merge: Merge::None,
            exit: Exit::Unreachable,
        });
        self.slot_of[label] = slot;
        (self.current, self.is_fresh) = (Some(slot), true);
    }

    fn end(&mut self, merge: Merge, exit: Exit) {
        if let Some(slot) = self.current.take() {
            self.layout.blocks[slot] = PlannedBlock { merge, exit, ..self.layout.blocks[slot] };
        }
    }

    fn continue_at(&mut self, label: Label) {
        self.end(Merge::None, Exit::Jump(label));
        self.start(label);
    }

    /// Starts a merge block, and leaves it unreachable if nothing goes there.
    fn start_merge(&mut self, label: Label, is_reached: bool) {
        self.start(label);
        self.current = self.current.filter(|_| is_reached);
    }

    fn finish(mut self) -> Reused<Layout> {
        let slot = |label: &mut Label| *label = self.slot_of[*label];
        self.layout.cases.iter_mut().for_each(slot);
        for id in self.layout.blocks.keys() {
            let PlannedBlock { merge, exit, .. } = &mut self.layout.blocks[id];
            match merge {
                Merge::None => {}
                Merge::Selection(merge) => slot(merge),
                Merge::Loop { merge, latch } => [merge, latch].into_iter().for_each(slot),
            }
            match exit {
                Exit::Jump(target) => slot(target),
                Exit::If { then, otherwise, .. } => [then, otherwise].into_iter().for_each(slot),
                Exit::Switch { .. } | Exit::End(_) | Exit::Return | Exit::Unreachable => {}
            }
        }
        self.layout
    }
}

/// Blocks and what follows them.
impl Writer<'_> {
    fn place(&mut self, block: Rank) {
        if let Some(region) = self.nesting.loops.headed_by(block) {
            self.queue_followers(Construct::Loop(block));
            self.open_loop(region);
        }
        self.queue_followers(Construct::Block(block));
        if !self.is_fresh {
            let label = self.label();
            self.continue_at(label);
        }
        self.current.into_iter().for_each(|slot| self.layout.blocks[slot].code = Some(block));
        self.is_fresh = false;

        let mut edges = self.edges(block);
        match (self.program.op(self.cfg.blocks[block].terminator), edges.next(), edges.next()) {
            (Op::Switch, ..) => self.switch(block),
            (_, Some(first), Some(second)) if first.to != second.to => {
                self.branch(block, [first, second])
            }
            (_, Some(only), _) => self.tasks.push(Task::Follow(only)),
            _ => self.end(Merge::None, Exit::End(block)),
        }
    }

    fn queue_followers(&mut self, construct: Construct) {
        if self.flattened[construct] {
            return;
        }
        let nesting = &mut self.nesting;
        if self.selections.len() + self.open_loops.len() < DEPTH_BUDGET {
            let followers = nesting.children[construct]
                .iter()
                .filter(|&&child| nesting.places[child] == Place::Follower);
            return self.tasks.extend(followers.rev().map(|&child| Task::Follower(child)));
        }
        let mut descendants = nesting.children[construct].to_vec();
        let mut done = 0;
        while let Some(&block) = descendants.get(done) {
            done += 1;
            nesting.places[block] = Place::Follower;
            self.flattened[nesting.construct(block)] = true;
            descendants.extend(&nesting.children[nesting.construct(block)]);
        }
        descendants.sort_unstable();
        self.tasks.extend(descendants.into_iter().rev().map(Task::Follower));
    }

    /// Places a block bare if every pending edge goes to it, and else under a test of `next`.
    fn follower(&mut self, block: Rank) {
        let others =
            std::mem::take(&mut self.pending) - self.cfg.forward_predecessors(block).len() as u32;
        if others > 0 {
            let (then, merge) = (self.label(), self.label());
            let condition = next(Spv::IEqual, self.number(self.nesting.loops.around(block), block));
            self.open_selection(
                Exit::If { condition, then, otherwise: merge },
                OpenSelection { merge, is_reached: true, pending: others },
            );
            self.tasks.push(Task::EndArm);
            self.start(then);
        }
        self.place(block);
    }

    /// The value of `next` for a target. Outer regions have lower numbers, so one comparison tells
    /// whether a target lies outside a loop.
    fn number(&self, region: Region, target: Rank) -> u32 {
        self.nesting.loops.regions[region].depth * self.cfg.blocks.len() as u32 + target.0
    }
}

/// Edges.
impl<'a> Writer<'a> {
    fn edges(&self, from: Rank) -> impl Iterator<Item = Edge> + use<'a> {
        self.cfg.successors(self.program, from).map(move |to| Edge { from, to })
    }

    #[inline(always)]
    fn route(&self, Edge { from, to }: Edge) -> Route {
        let loops = &self.nesting.loops;
        match self.nesting.places[to] {
            Place::Return => Route::Return,
            _ if loops.destination(from, to) != loops.innermost[from] => Route::Break,
            _ if to <= from => Route::Continue,
            Place::Arm => Route::Arm,
            Place::Follower => Route::Pending,
        }
    }

    /// Records what taking an edge sets, and gives the label that a break or continue goes to.
    fn take(&mut self, edge: Edge) -> Option<Label> {
        let (slot, route) = (self.current?, self.route(edge));
        if self.program.phis(self.cfg.blocks[edge.to].label).next().is_some() {
            self.layout.arrivals.push((edge.to, Arrival { slot, from: edge.from }));
        }
        self.is_fresh &= route == Route::Arm;
        let region = self.nesting.loops.destination(edge.from, edge.to);
        if matches!(route, Route::Pending | Route::Break) {
            let next = Next::Always(self.number(region, edge.to));
            self.layout.next_writes.push((slot, next));
        }
        let open = self.open_loops.last_mut()?;
        match route {
            Route::Continue => {
                open.continues += 1;
                Some(open.latch)
            }
            Route::Break => {
                open.breaks += 1;
                let arrived = &mut self.arrived[region];
                *if edge.to <= edge.from {
                    &mut arrived.at_latch
                } else {
                    &mut arrived.at_blocks
                } += 1;
                Some(open.merge)
            }
            _ => None,
        }
    }

    fn follow(&mut self, edge: Edge) {
        match (self.take(edge), self.route(edge)) {
            (Some(label), _) => self.end(Merge::None, Exit::Jump(label)),
            (_, Route::Return) => self.end(Merge::None, Exit::Return),
            (_, Route::Arm) => self.place(edge.to),
            _ => self.pending += 1,
        }
    }

    /// Whether an arm is sure to end in a return, break or continue.
    fn leaves(&self, edge: Edge) -> bool {
        let jumps_out =
            |edge| matches!(self.route(edge), Route::Return | Route::Break | Route::Continue);
        let is_plain_arm =
            self.route(edge) == Route::Arm && self.nesting.loops.headed_by(edge.to).is_none();
        jumps_out(edge) || is_plain_arm && self.edges(edge.to).all(jumps_out)
    }
}

/// Selections.
impl Writer<'_> {
    fn open_selection(&mut self, exit: Exit, selection: OpenSelection) {
        self.end(Merge::Selection(selection.merge), exit);
        self.selections.push(selection);
        self.tasks.push(Task::CloseSelection);
    }

    fn branch(&mut self, code: Rank, edges: [Edge; 2]) {
        let exit = |side: usize, label: Label, other: Label| {
            let (then, otherwise) = if side == 0 { (label, other) } else { (other, label) };
            Exit::If { condition: Condition::Branch(code), then, otherwise }
        };
        let routes = edges.map(|edge| self.route(edge));
        if let Some(side) =
            routes.iter().position(|route| matches!(route, Route::Break | Route::Continue))
            && let Some(label) = self.take(edges[side])
        {
            // A conditional break or continue needs no selection.
            if matches!(routes, [Route::Break, Route::Continue] | [Route::Continue, Route::Break])
                && let Some(other) = self.take(edges[1 - side])
            {
                self.open_loops.last_mut().into_iter().for_each(|open| open.test = self.current);
                return self.end(Merge::None, exit(side, label, other));
            }
            let rest = self.label();
            self.end(Merge::None, exit(side, label, rest));
            self.start(rest);
            self.tasks.push(Task::Follow(edges[1 - side]));
        } else if let Some(side) = edges.iter().position(|&edge| self.leaves(edge)) {
            // The other side goes on after the selection, not inside it.
            let (label, merge) = (self.label(), self.label());
            self.tasks.push(Task::Follow(edges[1 - side]));
            self.open_selection(
                exit(side, label, merge),
                OpenSelection { merge, is_reached: true, pending: 0 },
            );
            self.tasks.push(Task::Arm(label, edges[side]));
        } else if let ([Route::Pending, Route::Pending], Some(slot)) = (routes, self.current) {
            edges.into_iter().for_each(|edge| _ = self.take(edge));
            let region = self.nesting.loops.innermost[code];
            let next = Next::ByBranch(code, edges.map(|edge| self.number(region, edge.to)));
            let kept = self.layout.next_writes.len() - 2;
            self.layout.next_writes.truncate(kept);
            self.layout.next_writes.push((slot, next));
            self.pending += 2;
        } else {
            self.select(&edges, &mut [Slot(0); 2], |_, labels| exit(0, labels[0], labels[1]));
        }
    }

    fn switch(&mut self, block: Rank) {
        let (mut edges, mut arm_of) = (Vec::new(), FxHashMap::default());
        for edge in self.edges(block) {
            arm_of.entry(edge.to).or_insert_with(|| {
                edges.push(edge);
                edges.len() - 1
            });
        }
        let arms = self.edges(block).map(|edge| arm_of[&edge.to]);
        self.select(&edges, &mut vec![Slot(0); edges.len()], |cases, labels| Exit::Switch {
            block,
            cases: Span::append(cases, arms.map(|arm| labels[arm])),
        });
    }

    /// Opens a selection with an arm for each edge. One pending edge can go straight to the merge block.
    fn select(
        &mut self,
        edges: &[Edge],
        labels: &mut [Label],
        exit: impl FnOnce(&mut Vec<Slot>, &[Label]) -> Exit,
    ) {
        let merge = self.label();
        let direct = edges.iter().position(|&edge| self.route(edge) == Route::Pending);
        direct.into_iter().for_each(|arm| _ = self.take(edges[arm]));
        for (arm, label) in labels.iter_mut().enumerate() {
            *label = if direct == Some(arm) { merge } else { self.label() };
        }
        let exit = exit(&mut self.layout.cases, labels);
        self.open_selection(
            exit,
            OpenSelection { merge, is_reached: direct.is_some(), pending: direct.is_some().into() },
        );
        for (&label, &edge) in labels.iter().zip(edges).rev().filter(|&(&label, _)| label != merge)
        {
            self.tasks.extend([Task::EndArm, Task::Arm(label, edge)]);
        }
    }

    fn end_arm(&mut self) {
        if let (Some(_), Some(selection)) = (self.current, self.selections.last_mut()) {
            selection.is_reached = true;
            selection.pending += std::mem::take(&mut self.pending);
            let merge = selection.merge;
            self.end(Merge::None, Exit::Jump(merge));
        }
    }

    fn close_selection(&mut self) {
        if let Some(OpenSelection { merge, is_reached, pending }) = self.selections.pop() {
            self.start_merge(merge, is_reached);
            self.pending = pending;
        }
    }
}

fn next(comparison: Spv, number: u32) -> Condition {
    Condition::Next { comparison, number }
}
