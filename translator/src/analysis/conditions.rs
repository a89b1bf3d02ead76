//! The comparisons that hold at each place, because a branch on them leads there.

use super::interval::Relation;
use super::{Cfg, Rank};
use crate::arena::{Map, keys};
use crate::ir::{Family, Op, Program, Spv, Type, Value};
use crate::reused::{Reused, reused};

/// How deep to look into one condition, and how many conditions to recall.
const MAX_DEPTH: u32 = 4;
const MAX_CONDITIONS: usize = 24;
/// How many predecessors of a block are told apart.
const MAX_EDGES: usize = 16;

keys! {
    /// A condition, with all that held before it.
    Scope(u32);
}

impl Scope {
    pub const ANYWHERE: Self = Self(0);
}

#[derive(Clone, Copy)]
pub(super) enum Claim {
    /// Of the subject plus `offset`.
    Compares {
        offset: u32,
        relation: Relation,
        other: Value,
    },
    HasClear {
        bits: u32,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Condition {
    subject: Value,
    pub claim: Claim,
    pub outer: Scope,
    /// The first value that it can say anything of.
    first: Value,
    /// Over this and all outer conditions: the least `first`, and the last value that is compared.
    earliest: Value,
    latest: Value,
}

pub(super) struct Conditions {
    all: Reused<Map<Scope, Condition>>,
    blocks: Map<Rank, Scope>,
    /// For each block: on the edge to its first target, and on the others.
    edges: Map<Rank, [Scope; 2]>,
    /// The instruction that was last asked about, which shortens the next search for a label.
    asked: (Value, Scope),
}

impl Conditions {
    pub fn new(program: &Program, cfg: &Cfg) -> Self {
        let mut it = Self {
            all: reused!(Map<Scope, Condition>, 1 + 2 * cfg.blocks.len()),
            blocks: Map::with_capacity(cfg.blocks.len()),
            edges: Map::with_capacity(cfg.blocks.len()),
            asked: (Program::ENTRY, Scope::ANYWHERE),
        };
        let (claim, outer) = (Claim::HasClear { bits: 0 }, Scope::ANYWHERE);
        let none = Value::NONE;
        it.all.push(Condition {
            subject: none,
            claim,
            outer,
            first: none,
            earliest: Value(u32::MAX),
            latest: none,
        });
        for rank in cfg.blocks.keys() {
            let block = cfg.blocks[rank];
            let scope = match *cfg.forward_predecessors(rank) {
                [] => Scope::ANYWHERE,
                [only] if !cfg.is_false_header(rank) => it.leaving(program, cfg, only, block.label),
                _ => it.blocks[cfg.dominators.parent(rank)],
            };
            it.blocks.push(scope);
            let edges = match (program.op(block.terminator), program.operands(block.terminator)) {
                (Op::Branch, &[condition, taken, otherwise]) if taken != otherwise => {
                    let condition = program.resolve(condition);
                    [true, false]
                        .map(|holds| it.assume(program, scope, condition, holds, MAX_DEPTH))
                }
                _ => [scope; 2],
            };
            it.edges.push(edges);
        }
        it
    }

    pub fn at(&mut self, program: &Program, cfg: &Cfg, instruction: Value) -> Scope {
        let mut at = instruction;
        while at != self.asked.0 && !matches!(program.op(at), Op::Label(_)) {
            at = program.previous(at);
        }
        let scope = match at == self.asked.0 {
            true => self.asked.1,
            false => self.blocks.get(cfg.rank(program, at)).copied().unwrap_or(Scope::ANYWHERE),
        };
        self.asked = (instruction, scope);
        scope
    }

    pub fn on_edge(&self, program: &Program, cfg: &Cfg, terminator: Value, label: Value) -> Scope {
        let mut sources = cfg.predecessors[cfg.rank(program, label)].iter().take(MAX_EDGES);
        let source = sources.find(|&&it| cfg.blocks[it].terminator == terminator);
        source.map_or(Scope::ANYWHERE, |&it| self.leaving(program, cfg, it, label))
    }

    fn leaving(&self, program: &Program, cfg: &Cfg, block: Rank, label: Value) -> Scope {
        let is_first = program.targets(cfg.blocks[block].terminator).next() == Some(label);
        self.edges[block][usize::from(!is_first)]
    }

    /// The scope without its inner conditions that are neither on this value nor on what it is made
    /// of, so that scopes can share what is found. Operands are mostly made before their users; where
    /// they are not, a condition is only missed.
    #[inline(always)]
    pub fn bearing_on(&self, mut scope: Scope, value: Value) -> Scope {
        for _ in 0..MAX_CONDITIONS {
            match self.all[scope] {
                Condition { earliest, .. } if value < earliest => return Scope::ANYWHERE,
                Condition { first, outer, .. } if value < first => scope = outer,
                _ => break,
            }
        }
        scope
    }

    /// The last value that a scope's conditions compare.
    #[inline(always)]
    pub fn latest(&self, scope: Scope) -> Value {
        self.all[scope].latest
    }

    /// The innermost condition on a value.
    #[inline]
    pub fn about(&self, mut scope: Scope, value: Value) -> Option<Condition> {
        for _ in 0..MAX_CONDITIONS {
            match self.all[scope] {
                condition if condition.latest < value => break,
                condition if condition.subject == value => return Some(condition),
                condition => scope = condition.outer,
            }
        }
        None
    }

    fn add(&mut self, program: &Program, outer: Scope, subject: Value, claim: Claim) -> Scope {
        // One id of a thread bounds its others.
        let is_id = program.op(subject).family() == Some(Family::Thread);
        let (first, before) = (if is_id { Value::NONE } else { subject }, self.all[outer]);
        let compared = match claim {
            Claim::Compares { other, .. } if program.as_constant(other).is_none() => {
                other.max(subject)
            }
            _ => subject,
        };
        let (earliest, latest) = (first.min(before.earliest), compared.max(before.latest));
        // The phis of DXBC's registers are made after their users.
        let first = if program.op(subject) == Op::Phi { Value::NONE } else { first };
        self.all.push(Condition { subject, claim, outer, first, earliest, latest })
    }

    fn assume(
        &mut self,
        program: &Program,
        scope: Scope,
        condition: Value,
        holds: bool,
        depth: u32,
    ) -> Scope {
        let (Op::Spirv(op), 1..) = (program.op(condition), depth) else { return scope };
        let operand = |index: usize| program.operand(condition, index);
        match (op, holds) {
            (Spv::LogicalNot, _) => self.assume(program, scope, operand(0), !holds, depth - 1),
            (Spv::LogicalAnd, true) | (Spv::LogicalOr, false) => (0..2)
                .fold(scope, |scope, index| {
                    self.assume(program, scope, operand(index), holds, depth - 1)
                }),
            _ => match relation(op, holds) {
                Some(relation) if program.ty(operand(0)).bits() <= 32 => {
                    let scope =
                        self.compare(program, scope, operand(0), relation, operand(1), depth);
                    self.compare(program, scope, operand(1), mirror(relation), operand(0), depth)
                }
                _ => scope,
            },
        }
    }

    /// Also notes what follows for the operands of `subject`.
    fn compare(
        &mut self,
        program: &Program,
        scope: Scope,
        subject: Value,
        relation: Relation,
        other: Value,
        depth: u32,
    ) -> Scope {
        if !program.op(subject).is_placed() && program.op(subject) != Op::Result {
            return scope;
        }
        let scope =
            self.add(program, scope, subject, Claim::Compares { offset: 0, relation, other });
        let (Op::Spirv(op), &[left, right], 1..) =
            (program.op(subject), program.operands(subject), depth)
        else {
            return scope;
        };
        let [left, right] = [left, right].map(|it| program.resolve(it));
        match (op, relation, program.as_constant(right), program.as_constant(other)) {
            (Spv::IAdd, _, Some(offset), _) => self.add(
                program,
                scope,
                left,
                Claim::Compares { offset: offset as u32, relation, other },
            ),
            (Spv::BitwiseAnd, Relation::Equal, Some(mask), Some(set)) => {
                self.clear(program, scope, left, (mask & !set) as u32, depth)
            }
            (Spv::BitwiseOr, Relation::Equal, _, Some(set)) => {
                self.clear(program, scope, subject, !set as u32, depth)
            }
            (Spv::BitwiseOr, Relation::Below { is_signed: false, .. }, ..) => {
                [left, right].into_iter().fold(scope, |scope, it| {
                    self.compare(program, scope, it, relation, other, depth - 1)
                })
            }
            _ => scope,
        }
    }

    fn clear(
        &mut self,
        program: &Program,
        scope: Scope,
        subject: Value,
        bits: u32,
        depth: u32,
    ) -> Scope {
        let scope = self.add(program, scope, subject, Claim::HasClear { bits });
        if depth == 0 || program.op(subject) != Op::Spirv(Spv::BitwiseOr) {
            return scope;
        }
        (0..2).fold(scope, |scope, index| {
            self.clear(program, scope, program.operand(subject, index), bits, depth - 1)
        })
    }
}

/// Whether range analysis knows values of this type.
pub(super) fn is_tracked(ty: Type) -> bool {
    ty.is_reference() || ty.is_integer() && ty.lanes() == 1 && ty.bits() <= 32
}

pub(crate) fn relation(op: Spv, holds: bool) -> Option<Relation> {
    use Spv::*;
    let is_signed = matches!(op, SLessThan | SLessThanEqual | SGreaterThan | SGreaterThanEqual);
    let is_strict = matches!(op, SLessThan | ULessThan | SGreaterThan | UGreaterThan);
    let is_less = match op {
        IEqual | INotEqual if (op == IEqual) == holds => return Some(Relation::Equal),
        IEqual | INotEqual => return Some(Relation::NotEqual),
        SLessThan | SLessThanEqual | ULessThan | ULessThanEqual => true,
        SGreaterThan | SGreaterThanEqual | UGreaterThan | UGreaterThanEqual => false,
        _ => return None,
    };
    let below = Relation::Below { gap: (is_strict == holds).into(), is_signed };
    Some(if is_less == holds { below } else { mirror(below) })
}

/// With the two sides exchanged.
pub(crate) fn mirror(relation: Relation) -> Relation {
    match relation {
        Relation::Below { gap, is_signed } => Relation::Above { gap, is_signed },
        Relation::Above { gap, is_signed } => Relation::Below { gap, is_signed },
        symmetric => symmetric,
    }
}
