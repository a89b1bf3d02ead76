//! Range analysis of integers, to drop guards that can never act.
//!
//! It works back from the value that is asked about, and each question has a budget. So it costs
//! nothing where there are no guards, and stays linear where there are many.

use super::Cfg;
use super::conditions::{Claim, Conditions, Scope, is_tracked};
use super::findings::{Case, Findings, Key};
use super::interval::Interval;
use super::loop_counters::Counter;
use crate::ir::{DxOp, Family, Op, Program, Spv, Value};
use crate::reused::Reused;
use crate::shader::EntryPoint;

/// How many values one question may work out, and how far back they may lie.
const MAX_STEPS: u32 = 400;
const MAX_DEPTH: u32 = 40;
/// How many guesses are made at a loop's phi.
const MAX_ROUNDS: u32 = 4;
/// How many values of a loop's counter are tried one by one.
const MAX_CASES: usize = 12;
/// Direct3D dispatches no more groups along an axis.
const MAX_GROUPS: i64 = 65_535;

pub(crate) struct Ranges<'a> {
    pub(super) entry: &'a EntryPoint<'a>,
    cfg: &'a Cfg,
    conditions: Option<Conditions>,
    known: Reused<Findings>,
    case: Case,
    steps: u32,
    depth: u32,
}

impl<'a> Ranges<'a> {
    /// Instructions may be added and changed between questions, but no branch.
    pub fn new(program: &Program, entry: &'a EntryPoint<'a>, cfg: &'a Cfg) -> Self {
        Self {
            entry,
            cfg,
            conditions: None,
            known: Findings::new(program.values.len()),
            case: Case::EVERY,
            steps: 0,
            depth: 0,
        }
    }

    /// What holds of an integer or a pointer wherever it is used. `None` for other types.
    pub fn of(&mut self, program: &Program, value: Value) -> Option<Interval> {
        self.begin_question();
        is_tracked(program.ty(value)).then(|| self.look_up(program, value, Scope::ANYWHERE))
    }

    pub(super) fn begin_question(&mut self) {
        self.steps = MAX_STEPS;
    }

    /// Whether a value is sure to pass a test each time that an instruction runs.
    pub fn proves(
        &mut self,
        program: &Program,
        value: Value,
        instruction: Value,
        test: impl Fn(Interval) -> bool,
    ) -> bool {
        match self.of(program, value) {
            None => return false,
            Some(interval) if test(interval) => return true,
            Some(_) if self.cfg.blocks.len() == 1 => return false,
            Some(_) => {}
        }
        let cfg = self.cfg;
        let scope = self.conditions(program).at(program, cfg, instruction);
        scope != Scope::ANYWHERE && test(self.look_up(program, value, scope))
            || Counter::behind(program, value)
                .is_some_and(|it| self.proves_each_case(program, it, (value, scope), test))
    }

    pub fn is_at_most(
        &mut self,
        program: &Program,
        value: Value,
        instruction: Value,
        last: u32,
    ) -> bool {
        let value = program.plain_index(value).unwrap_or(value);
        self.proves(program, value, instruction, |it| it.unsigned()[1] <= last.into())
    }

    /// An index such as `(2 * thread + 1) * stride` under `thread < size / stride` is bounded only
    /// for each stride by itself.
    fn proves_each_case(
        &mut self,
        program: &Program,
        counter: Counter,
        (value, scope): (Value, Scope),
        test: impl Fn(Interval) -> bool,
    ) -> bool {
        let [min, max] = self.look_up(program, counter.phi, Scope::ANYWHERE).unsigned();
        let is_inside = |number: i64| (min..=max).contains(&number);
        let last = counter.step(program).map(|step| counter.start as i64 + MAX_CASES as i64 * step);
        if last.is_some_and(is_inside) {
            return false;
        }
        let (mut number, mut is_proved) = (counter.start as u32, false);
        for _ in 0..MAX_CASES {
            (self.case, self.steps) = (Case(counter.phi, number), MAX_STEPS / 4);
            let next = test(self.look_up(program, value, scope))
                .then(|| self.look_up(program, counter.next, Scope::ANYWHERE).as_constant());
            let Some(Some(next)) = next else { break };
            number = next as u32;
            is_proved = !is_inside(number.into());
            if is_proved {
                break;
            }
        }
        self.case = Case::EVERY;
        is_proved
    }

    fn conditions(&mut self, program: &Program) -> &mut Conditions {
        self.conditions.get_or_insert_with(|| Conditions::new(program, self.cfg))
    }

    #[inline(always)]
    pub(super) fn look_up(&mut self, program: &Program, value: Value, scope: Scope) -> Interval {
        match program.as_constant(value) {
            Some(bits) => Interval::constant(width_of(program, value), bits),
            None => self.variable(program, value, scope),
        }
    }

    fn variable(&mut self, program: &Program, value: Value, scope: Scope) -> Interval {
        let mut key = Key { value, scope: Scope::ANYWHERE, case: self.case };
        let mut latest = value;
        if let Some(conditions) = self.conditions.as_ref().filter(|_| scope != Scope::ANYWHERE) {
            key.scope = conditions.bearing_on(scope, value);
            latest = latest.max(conditions.latest(key.scope));
        }
        // What is made before a counter is the same in each of its cases.
        if latest < self.case.0 {
            key.case = Case::EVERY;
        }
        self.known.get(key).unwrap_or_else(|| self.work_out(program, key))
    }

    #[inline(never)]
    fn work_out(&mut self, program: &Program, key @ Key { value, scope, case }: Key) -> Interval {
        let width = width_of(program, value);
        if program.is_undef(value) {
            return Interval::constant(width, 0);
        } else if self.steps == 0 || self.depth == MAX_DEPTH {
            return Interval::any(width);
        }
        (self.steps, self.depth) = (self.steps - 1, self.depth + 1);
        let outer_case = std::mem::replace(&mut self.case, case);
        let mut interval = match program.op(value) {
            Op::Phi if scope != Scope::ANYWHERE => self.variable(program, value, Scope::ANYWHERE),
            Op::Phi => self.phi(program, value, width),
            _ => (self.arithmetic(program, value, scope))
                .or_else(|| self.operation(program, value, scope, width))
                .unwrap_or(Interval::any(width)),
        };
        if scope != Scope::ANYWHERE {
            interval = self.refine(program, value, scope, interval, width);
        }
        (self.depth, self.case) = (self.depth - 1, outer_case);
        self.known.insert(key, interval);
        interval
    }

    #[inline(never)]
    fn refine(
        &mut self,
        program: &Program,
        value: Value,
        scope: Scope,
        interval: Interval,
        width: u32,
    ) -> Interval {
        let Some(condition) = self
            .conditions
            .as_ref()
            .filter(|_| self.steps > 0)
            .and_then(|it| it.about(scope, value))
        else {
            return interval;
        };
        self.steps -= 1;
        let interval = self.refine(program, value, condition.outer, interval, width);
        match condition.claim {
            Claim::HasClear { bits } => interval.without_bits(bits),
            Claim::Compares { offset, relation, other } => {
                let other = self.look_up(program, other, condition.outer);
                if offset == 0 {
                    return interval.given(relation, other);
                }
                let offset = Interval::constant(width, offset.into());
                let sum = interval.add(offset);
                let refined = sum.given(relation, other);
                if refined == sum { interval } else { refined.add(offset.negate()) }
            }
        }
    }

    #[inline(never)]
    fn phi(&mut self, program: &Program, phi: Value, width: u32) -> Interval {
        match self.case {
            Case::EVERY => {}
            Case(counter, number) if counter == phi => {
                return Interval::constant(32, number.into());
            }
            // It may hold what the counter was in an earlier round.
            _ => return self.in_every_case(program, phi),
        }
        let Some(label) = program.label_of(phi) else { return Interval::any(width) };
        if let Some(counted) =
            Counter::of(program, phi).and_then(|it| it.interval(program, self.cfg, label))
        {
            return counted;
        }
        // A guess is right if no edge then leads out of it.
        let Some(mut guess) = self.join(program, phi, label, None) else {
            return Interval::any(width);
        };
        if self.cfg.backward_predecessors(self.cfg.rank(program, label)).is_empty() {
            return guess;
        }
        for round in 1..=MAX_ROUNDS {
            let (mark, is_last) = (self.known.len(), round == MAX_ROUNDS);
            guess = if is_last { Interval::any(width) } else { guess };
            self.known.insert(Key { value: phi, scope: Scope::ANYWHERE, case: Case::EVERY }, guess);
            let found = self.join(program, phi, label, Some(guess)).unwrap_or(Interval::any(width));
            self.known.truncate(mark);
            if is_last || guess.contains(found) || guess == Interval::any(width) {
                return found;
            }
            guess = guess.widen(found, round == 1);
        }
        guess
    }

    /// Without a guess at the phi, this leaves out the edges that close a loop.
    fn join(
        &mut self,
        program: &Program,
        phi: Value,
        label: Value,
        guess: Option<Interval>,
    ) -> Option<Interval> {
        let (cfg, mut joined) = (self.cfg, None::<Interval>);
        let latches = cfg.backward_predecessors(cfg.rank(program, label));
        for &[value, terminator] in program.incoming(phi) {
            self.steps = self.steps.checked_sub(1)?;
            if guess.is_some() || !latches.iter().any(|&it| cfg.blocks[it].terminator == terminator)
            {
                let scope = self.conditions(program).on_edge(program, cfg, terminator, label);
                let interval = self.look_up(program, program.resolve(value), scope);
                joined = Some(joined.map_or(interval, |it| it.union(interval)));
            }
        }
        joined
    }

    fn in_every_case(&mut self, program: &Program, value: Value) -> Interval {
        let case = std::mem::take(&mut self.case);
        let interval = self.look_up(program, value, Scope::ANYWHERE);
        self.case = case;
        interval
    }

    /// A branch on a thread's place along an axis also bounds its index in the group.
    #[inline(never)]
    fn flattened_id(&mut self, program: &Program, scope: Scope) -> Interval {
        let threads = self.entry.threads.unwrap_or([1024; 3]).map(i64::from);
        let mut places = threads.map(|count| Interval::between(32, 0, count - 1));
        for call in
            program.calls(Family::Thread).take(if scope == Scope::ANYWHERE { 0 } else { 12 })
        {
            let (DxOp::ThreadId | DxOp::ThreadIdInGroup, &[axis]) = (call.op, call.operands) else {
                continue;
            };
            let Some(axis @ ..3) = program.as_constant(program.resolve(axis)) else { continue };
            let (count, id) = (threads[axis as usize], self.look_up(program, call.value, scope));
            let place = &mut places[axis as usize];
            if call.op == DxOp::ThreadIdInGroup || count.count_ones() == 1 {
                let id = if call.op == DxOp::ThreadId {
                    id.and(Interval::constant(32, count as u64 - 1))
                } else {
                    id
                };
                *place = place.meet(id);
            }
        }
        let scale = |count: i64| Interval::constant(32, count as u64);
        places[2].mul(scale(threads[1])).add(places[1]).mul(scale(threads[0])).add(places[0])
    }

    /// That of the commonest operations, whose operands have the type of the result.
    #[inline(always)]
    fn arithmetic(&mut self, program: &Program, value: Value, scope: Scope) -> Option<Interval> {
        let (Op::Spirv(op), &[left, right]) = (program.op(value), program.operands(value)) else {
            return None;
        };
        let operate: fn(Interval, Interval) -> Interval = match op {
            Spv::IAdd => Interval::add,
            Spv::ISub => |left, right| left.add(right.negate()),
            Spv::IMul => Interval::mul,
            Spv::BitwiseAnd => Interval::and,
            Spv::BitwiseOr => Interval::or,
            Spv::BitwiseXor => Interval::xor,
            Spv::ShiftLeftLogical => Interval::shl,
            Spv::ShiftRightLogical => |left, right| left.shr(right, false),
            Spv::ShiftRightArithmetic => |left, right| left.shr(right, true),
            _ => return None,
        };
        let right = Some(program.resolve(right)).filter(|&it| is_tracked(program.ty(it)))?;
        let left = self.look_up(program, program.resolve(left), scope);
        Some(operate(left, self.look_up(program, right, scope)))
    }

    #[inline(never)]
    fn operation(
        &mut self,
        program: &Program,
        value: Value,
        scope: Scope,
        width: u32,
    ) -> Option<Interval> {
        use DxOp::*;
        let (op, operand) = (program.op(value), |index: usize| program.operand(value, index));
        let up_to = |max: i64| Interval::between(width, 0, max);
        let entry = self.entry;
        let along_axis = || {
            let axis = program.as_constant(operand(0))? as usize;
            entry.threads.unwrap_or([1024; 3]).get(axis).map(|&it| i64::from(it))
        };
        // A work graph has other limits.
        let groups = || entry.node.is_none().then_some(MAX_GROUPS);
        let mut of = |index: usize| {
            let operand = operand(index);
            is_tracked(program.ty(operand)).then(|| self.look_up(program, operand, scope))
        };
        Some(match op {
            Op::Spirv(Spv::UConvert) => of(0)?.resize(width, false),
            Op::Spirv(Spv::SConvert) => of(0)?.resize(width, true),
            Op::Spirv(Spv::Select) => of(1)?.union(of(2)?),
            Op::Copy if program.ty(operand(0)).bits() == program.ty(value).bits() => of(0)?,
            Op::Offset { stride } if program.ty(operand(1)).bits() == 32 => {
                let step = program.stride_in_granules(program.ty(value), stride).ok()?;
                let steps = of(1)?;
                let distance =
                    if step == 1 { steps } else { steps.mul(Interval::constant(32, step.into())) };
                if program.as_constant(operand(0)) == Some(0) {
                    distance
                } else {
                    distance.add(of(0)?)
                }
            }
            Op::Dx(op @ (DivideUnsigned | DivideSigned)) => of(0)?.div(of(1)?, op == DivideSigned),
            Op::Dx(op @ (RemainderUnsigned | RemainderSigned)) => {
                of(0)?.rem(of(1)?, op == RemainderSigned)
            }
            Op::Dx(op @ (UMin | IMin)) => of(0)?.extreme(of(1)?, op == IMin, i64::min),
            Op::Dx(op @ (UMax | IMax)) => of(0)?.extreme(of(1)?, op == IMax, i64::max),
            Op::Dx(UMad | IMad) => of(0)?.mul(of(1)?).add(of(2)?),
            Op::Dx(Ubfe) => up_to((1 << (of(0)?.as_constant()? & 31)) - 1),
            Op::Dx(Bfi) => {
                let [bits, offset] = [of(0)?.as_constant()? & 31, of(1)?.as_constant()? & 31];
                let field = ((1 << bits) - 1) << offset;
                let moved = of(2)?.shl(Interval::constant(32, offset as u64));
                let [inside, outside] = [field, !field].map(|it| Interval::constant(32, it));
                moved.and(inside).or(of(3)?.and(outside))
            }
            Op::Dx(Countbits) => up_to(program.ty(operand(0)).bits().into()),
            Op::Dx(FirstbitLo | FirstbitHi | FirstbitSHi) => {
                let is_found = op != Op::Dx(FirstbitSHi) && of(0)?.unsigned()[0] > 0;
                Interval::between(
                    32,
                    i64::from(is_found) - 1,
                    i64::from(program.ty(operand(0)).bits()) - 1,
                )
            }
            Op::Dx(LegacyF32ToF16) => up_to(0xffff),
            Op::Dx(op @ (FloatToUnsigned | FloatToSigned)) if width == 32 => {
                let floats = self.float(program, operand(0));
                let [min, max] = floats.truncated(op == FloatToSigned);
                Interval::between(32, min, max)
            }
            Op::Dx(FlattenedThreadIdInGroup) => self.flattened_id(program, scope),
            Op::Dx(ThreadIdInGroup) => up_to(along_axis()? - 1),
            Op::Dx(GroupId) => up_to(groups()? - 1),
            Op::Dx(ThreadId) => up_to(groups()? * along_axis()? - 1),
            Op::Dx(WaveGetLaneIndex | WavePrefixBitCount) => up_to(127),
            Op::Dx(WaveAllBitCount) => up_to(128),
            Op::Dx(WaveGetLaneCount) => Interval::between(32, 1, 128),
            // It is another lane's, for which this lane's conditions need not hold.
            Op::Dx(WaveReadLaneFirst) if self.entry.threads.is_some() => {
                self.in_every_case(program, operand(0))
            }
            _ => return None,
        })
    }
}

#[inline(always)]
fn width_of(program: &Program, value: Value) -> u32 {
    if program.ty(value).is_reference() { 32 } else { program.ty(value).bits() }
}
