//! Makes a random program.

use super::LANES;
use super::operations::{OPERATIONS, OWN_VALUE, Operation, WAVE_OPS};
use super::syntax::{
    Case, Condition, Expression, LoopKind, Model, Place, Program, RESULT, Statement, VARIABLES,
    result,
};
use crate::rng::Rng;

const MAX_NESTING: usize = 6;
/// With three iterations each, a wave stays far below the total at which lavapipe ends all loops.
const MAX_LOOPS: usize = 4;

/// Where a statement stands.
#[derive(Clone, Copy, Default)]
struct Scope {
    nesting: usize,
    loops: usize,
    can_break: bool,
    can_continue: bool,
    /// DXIL may group lanes differently from the source here: in a switch, or on a path that
    /// never comes back to its loop's header.
    is_loosely_converged: bool,
}

struct Generator<'a> {
    rng: &'a mut Rng,
    model: Model,
    is_main: bool,
    /// The functions that are yet to be called. Calls are inlined, so each is called once.
    uncalled: Vec<usize>,
    /// How many more branches, loops and switches the function may have.
    constructs: usize,
    /// Whether a lane may have left `main`, and so would miss a barrier.
    may_have_returned: bool,
}

pub fn program(rng: &mut Rng, model: Model) -> Program {
    let mut generator = Generator {
        rng,
        model,
        is_main: false,
        uncalled: Vec::new(),
        constructs: 0,
        may_have_returned: false,
    };
    let mut functions = Vec::new();
    for index in 0..generator.rng.pick(&[0, 0, 1, 2]) {
        functions.push(generator.function(3));
        generator.uncalled.push(index);
    }
    generator.is_main = true;
    // The driver's time grows faster than a program, so most are of middling size.
    let constructs = generator.rng.pick(&[4, 6, 6, 8, 8, 12, 12, 24]);
    functions.push(generator.function(constructs));
    Program { model, functions }
}

/// Statements.
impl Generator<'_> {
    fn function(&mut self, constructs: usize) -> Vec<Statement> {
        let is_loosely_converged = !self.is_main || self.model == Model::Five;
        let scope = Scope { is_loosely_converged, ..Scope::default() };
        let mut body = Vec::new();
        self.constructs = constructs;
        while self.constructs > 0 {
            body.push(self.construct(scope));
            body.push(self.simple(scope));
            if self.is_main && !self.may_have_returned && self.rng.percent(20) {
                let (distance, word) = (self.rng.below(LANES), self.rng.below(2));
                body.push(Statement::Exchange { distance, word });
            }
        }
        for (variable, declared) in VARIABLES.iter().enumerate().filter(|_| self.is_main) {
            body.extend((0..declared.length).map(|value| {
                let index = Box::new(Expression::Constant { bits: 32, value });
                mix_into_result(Expression::Read(Place { variable, index }))
            }));
        }
        body.push(self.return_statement(scope));
        body
    }

    fn block(&mut self, mut scope: Scope, jump_chance: usize) -> Vec<Statement> {
        scope.nesting += 1;
        let mut body = Vec::new();
        for _ in 0..self.rng.pick(&[1, 1, 2, 2, 3]) {
            let can_nest = self.constructs > 0 && scope.nesting < MAX_NESTING;
            let nests = can_nest && self.rng.percent(55);
            body.push(if nests { self.construct(scope) } else { self.simple(scope) });
        }
        if self.rng.percent(jump_chance) {
            // A bare jump makes a different graph from one with code before it.
            body.retain(|statement| !matches!(statement, Statement::Assign(..)));
            body.extend(self.jump(scope));
        }
        body
    }

    fn jump(&mut self, scope: Scope) -> Option<Statement> {
        match self.rng.below(8) {
            0..3 if scope.can_break => Some(Statement::Break),
            3..6 if scope.can_continue => Some(Statement::Continue),
            // Most lanes should get to the end of `main`.
            6.. if !self.is_main || scope.nesting > 2 => Some(self.return_statement(scope)),
            _ => None,
        }
    }

    fn return_statement(&mut self, scope: Scope) -> Statement {
        self.may_have_returned |= self.is_main;
        Statement::Return((!self.is_main).then(|| self.expression(scope, 1)))
    }

    fn simple(&mut self, scope: Scope) -> Statement {
        let (place, value) = (self.place(scope), self.expression(scope, 2));
        match self.rng.below(10) {
            0 | 1 if !self.uncalled.is_empty() => {
                Statement::Call(place, self.uncalled.remove(0), value)
            }
            2..5 if !scope.is_loosely_converged => self.wave_op(value),
            2 if self.model == Model::Six => Statement::Wave(place, &OWN_VALUE, value),
            5 | 6 => mix_into_result(value),
            7 if place.variable != RESULT => Statement::Assign(place, value),
            _ => Statement::Mix(place, value),
        }
    }

    fn wave_op(&mut self, value: Expression) -> Statement {
        Statement::Wave(result(), &WAVE_OPS[self.rng.below(WAVE_OPS.len())], value)
    }

    fn construct(&mut self, scope: Scope) -> Statement {
        self.constructs -= 1;
        match self.rng.below(10) {
            0..3 if scope.loops < MAX_LOOPS => self.loop_statement(scope),
            3 | 4 => self.switch(scope),
            _ => {
                let attribute = self.rng.pick(&["", "[branch] "]);
                let (condition, then) = (self.condition(scope, 2), self.block(scope, 60));
                let otherwise =
                    if self.rng.percent(40) { self.block(scope, 20) } else { Vec::new() };
                Statement::If { attribute, condition, arms: [then, otherwise] }
            }
        }
    }

    fn loop_statement(&mut self, scope: Scope) -> Statement {
        let kind = self.rng.pick(&[LoopKind::For, LoopKind::DoWhile, LoopKind::Endless]);
        let limit = Expression::Read(self.place(scope));
        let inner = Scope {
            loops: scope.loops + 1,
            can_break: true,
            can_continue: true,
            is_loosely_converged: true,
            ..scope
        };
        let mut body = self.block(inner, 0);
        if !scope.is_loosely_converged && self.rng.percent(50) {
            let value = self.expression(inner, 1);
            body.insert(0, self.wave_op(value));
        }
        Statement::Loop { kind, limit, body }
    }

    fn switch(&mut self, scope: Scope) -> Statement {
        let mut labels: Vec<Option<u64>> = (0..7).map(Some).chain([None]).collect();
        self.rng.shuffle(&mut labels);
        let can_continue = scope.can_continue && self.model == Model::Six;
        let inner = Scope { can_break: true, can_continue, is_loosely_converged: true, ..scope };
        let mut cases = Vec::new();
        for _ in 0..2 + self.rng.below(3) {
            let labels = labels.split_off(labels.len() - self.rng.pick(&[1, 1, 2]));
            let mut body = self.block(inner, 30);
            if self.rng.percent(60) || self.model == Model::Five {
                body.push(Statement::Break);
            }
            cases.push(Case { labels, body });
        }
        Statement::Switch(Expression::Read(self.place(scope)), cases)
    }
}

/// Expressions.
impl Generator<'_> {
    fn place(&mut self, scope: Scope) -> Place {
        let variable = self.rng.below(VARIABLES.len());
        let index = if VARIABLES[variable].length > 1 && self.rng.percent(50) {
            self.expression(scope, 0)
        } else {
            Expression::Constant { bits: 32, value: self.rng.below(12) as u64 }
        };
        Place { variable, index: Box::new(index) }
    }

    fn expression(&mut self, scope: Scope, depth: u32) -> Expression {
        let bits = self.model.bits(self.rng.pick(&[16, 32, 32, 64]));
        match self.rng.below(if depth == 0 { 6 } else { 14 }) {
            0 => Expression::Constant { bits, value: self.rng.bits() >> (64 - bits) },
            1 if scope.loops > 0 => Expression::Counter(self.rng.below(scope.loops)),
            1..6 => Expression::Read(self.place(scope)),
            6 => {
                let [then, otherwise] = [(); 2].map(|()| self.expression(scope, depth - 1));
                Expression::Choose(Box::new((self.condition(scope, 0), then, otherwise)))
            }
            _ => Expression::Apply {
                operation: self.operation(),
                bits,
                operands: Box::new([(); 2].map(|()| self.expression(scope, depth - 1))),
            },
        }
    }

    fn operation(&mut self) -> &'static Operation {
        loop {
            let operation = &OPERATIONS[self.rng.below(OPERATIONS.len())];
            if self.model == Model::Six || operation.is_in_model_five() {
                return operation;
            }
        }
    }

    fn condition(&mut self, scope: Scope, depth: u32) -> Condition {
        if depth > 0 && self.rng.percent(25) {
            let sides = Box::new([(); 2].map(|()| self.condition(scope, depth - 1)));
            return if self.rng.percent(50) { Condition::And(sides) } else { Condition::Or(sides) };
        }
        Condition::Below(Expression::Read(self.place(scope)), self.rng.pick(&[2, 3, 4, 6]))
    }
}

fn mix_into_result(value: Expression) -> Statement {
    Statement::Mix(result(), value)
}
