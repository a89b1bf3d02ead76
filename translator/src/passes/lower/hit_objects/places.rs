//! Where hit objects live.
//!
//! One place for each call will do, unless a value can outlive the next run of the call that made
//! it. That takes a loop, and a phi of its header or memory to keep the value in. Then the shader
//! notes the place that each holder last had. There are more places than holders can name, so a
//! call always finds one free.

use rustc_hash::FxHashMap;

use super::{Array, makes_object};
use crate::analysis::Cfg;
use crate::error::Result;
use crate::ir::{Builder, Family, Op, Program, Type, Value, VariableId};
use crate::limits;

/// The values and words of memory that hold a place. Any other value is a copy of one of these.
#[derive(Default)]
pub(super) struct Holders {
    numbers: FxHashMap<Value, u32>,
    /// The phis and loads among them. There are none unless places are shared.
    keepers: Vec<Value>,
    /// The number of the first word of each variable.
    variables: FxHashMap<VariableId, u32>,
    count: u32,
}

impl Holders {
    pub fn find(program: &Program, cfg: &Cfg) -> Result<Self> {
        let (mut found, mut keepers) = (Self::default(), Vec::new());
        let (mut loop_end, mut makes_in_loop) = (None, false);
        for rank in cfg.blocks.keys() {
            let latch = cfg.backward_predecessors(rank).last().copied();
            loop_end = loop_end.max(latch);
            // Any real pointer has its variable by now.
            let is_object = |&value: &Value| program.ty(value) == Type::POINTER;
            for value in cfg.blocks[rank].code(program).filter(is_object) {
                match program.op(value) {
                    Op::Dx(op) if makes_object(op) => {
                        found.add(value);
                        makes_in_loop |= loop_end >= Some(rank);
                    }
                    Op::Phi if latch.is_some() => keepers.push(value),
                    Op::Load => keepers.push(value),
                    _ => {}
                }
            }
        }
        if makes_in_loop {
            keepers.into_iter().try_for_each(|keeper| found.add_keeper(program, keeper))?;
        }
        Ok(found)
    }

    fn add(&mut self, value: Value) {
        self.numbers.insert(value, self.count);
        self.count += 1;
    }

    fn add_keeper(&mut self, program: &Program, keeper: Value) -> Result<()> {
        self.add(keeper);
        self.keepers.push(keeper);
        if program.op(keeper) == Op::Load
            && let Some(id) = program.ty(program.operand(keeper, 0)).variable()
            && !self.variables.contains_key(&id)
        {
            let variable = &program.variables[id];
            let bytes = variable.cell_count * variable.cell.size(program.native_16_bit);
            self.variables.insert(id, self.count);
            self.count += bytes.div_ceil(4);
        }
        limits::HIT_OBJECTS.check(self.count as usize)
    }
}

pub(super) struct Places {
    pub count: u32,
    /// For each place, that of the device's object which it stands for.
    pub makers: Array,
    holders: Holders,
    pool: Option<Pool>,
}

#[derive(Clone, Copy)]
struct Pool {
    /// The place of each holder.
    held: Array,
    /// A flag for each place.
    taken: Array,
    /// A copy holds the place of the device's object that it shares, too.
    holds_makers: bool,
}

impl Places {
    pub fn new(program: &mut Program, holders: Holders, shares_objects: bool) -> Self {
        if holders.keepers.is_empty() {
            let count = holders.count.max(1);
            return Self {
                count,
                makers: Array::new(program, Type::I32, count),
                holders,
                pool: None,
            };
        }
        let count = holders.count * (1 + u32::from(shares_objects)) + 1;
        let pool = Pool {
            held: Array::zeroed(program, Type::I32, holders.count),
            taken: Array::new(program, Type::BOOL, count),
            holds_makers: shares_objects,
        };
        let makers = Array::zeroed(program, Type::I32, count);
        let places = Self { count, makers, holders, pool: Some(pool) };
        places.follow_keepers(program);
        places.follow_stores(program);
        places
    }

    /// The place for the object that this call makes.
    pub fn new_place(&self, b: &mut Builder, call: Value) -> Value {
        let Some(Pool { held, taken, holds_makers }) = self.pool else {
            return b.u32(self.holders.numbers.get(&call).map_or(0, |&own| own));
        };
        let flags = b.ty(taken.variable).pointee();
        let (none_taken, is_taken) = (b.constant(flags, 0), b.bool(true));
        b.store(taken.variable, none_taken);
        let (rounds, holder) = b.begin_rounds();
        let place = held.read(b, holder);
        let maker = holds_makers.then(|| self.makers.read(b, place));
        maker.into_iter().chain([place]).for_each(|place| taken.write(b, place, is_taken));
        b.end_rounds(rounds, u64::from(self.holders.count));

        let (rounds, place) = b.begin_rounds();
        let is_taken = taken.read(b, place);
        let is_free = b.not(is_taken);
        b.end_rounds_when(rounds, is_free);
        place
    }

    /// Notes that a value now has this place.
    pub fn hold_new(&self, b: &mut Builder, value: Value, place: Value) {
        if let Some(&holder) = self.holders.numbers.get(&value) {
            let holder = b.u32(holder);
            self.hold(b, holder, place);
        }
    }

    fn hold(&self, b: &mut Builder, holder: Value, place: Value) {
        if let Some(pool) = self.pool {
            // Memory that was never written can hold any number.
            let place = b.index(place).at_most(b, self.count - 1).value(b);
            pool.held.write(b, holder, place);
        }
    }

    fn follow_keepers(&self, program: &mut Program) {
        for &keeper in &self.holders.keepers {
            let last_phi = program.phis(keeper).last();
            self.hold_new(&mut program.after(last_phi.unwrap_or(keeper)), keeper, keeper);
        }
    }

    fn follow_stores(&self, program: &mut Program) {
        let mut accesses = Family::Memory.start();
        while let Some(store) = accesses.next(program) {
            if let (Op::Store, &[pointer, stored]) = (program.op(store), program.operands(store))
                && program.ty(stored) == Type::POINTER
                && let Some(variable) = program.ty(pointer).variable()
                && let Some(&first) = self.holders.variables.get(&variable)
            {
                let (granule, b) = (program.variables[variable].granule, &mut program.after(store));
                let word = b.index(pointer).times(b, granule).divide(b, 4);
                let holder = word.plus(first).at_most(b, self.holders.count - 1).value(b);
                self.hold(b, holder, stored);
            }
        }
    }
}
