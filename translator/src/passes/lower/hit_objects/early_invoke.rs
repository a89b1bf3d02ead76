//! Whether plain traces can stand in for `HitObject::TraceRay` and `Invoke`.
//!
//! A plain trace runs the closest-hit or miss shader at once, and tells nothing of the hit. That is
//! right where the trace is always invoked next, with the payload that it left, and whatever the
//! shader learns in between ends up only in hints for reordering. DXC gives each call its own copy
//! of the payload, so bytes are followed through memory.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ResourceClass;
use crate::analysis::{Cfg, Rank};
use crate::ir::{Call, DxOp, Family, Flags, Op, Program, Storage, Value, VariableId};

type Byte = (VariableId, u32);

/// What a byte or a value holds, where that is not what it would on Direct3D.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Early {
    /// The payload from this offset on, as the invoked shader left it.
    Payload(u32),
    /// The hit object of this trace.
    Hit(Value),
    Unknown,
}

/// Gives the values that cannot be known without the device's objects, if nothing needs them.
pub(super) fn find_left_out(program: &Program, cfg: &Cfg) -> Option<Vec<Value>> {
    let mut check = Check { program, cfg, state: State::default() };
    for rank in cfg.blocks.keys() {
        for value in check.instructions(rank) {
            if program.op(value) == Op::Dx(DxOp::HitObject_TraceRay) {
                let invoke = check.follow_to_invoke(rank, value)?;
                check.finish_invoke(invoke)?;
            }
        }
    }
    check.excuse_unset_fields();
    let reaches_table = |call: Call| {
        matches!(call.op, DxOp::HitObject_Invoke | DxOp::HitObject_LoadLocalRootTableConstant)
            && !check.state.excused.contains(&call.value)
    };
    if program.calls(Family::HitObject).any(reaches_table)
        || cfg.blocks.keys().any(|rank| check.can_tell(rank))
    {
        return None;
    }
    let unknown = check.state.values.into_iter().filter(|&(_, early)| early == Early::Unknown);
    let mut unknown: Vec<Value> = unknown.map(|(value, _)| value).collect();
    unknown.sort_unstable();
    Some(unknown)
}

struct Check<'a> {
    program: &'a Program,
    cfg: &'a Cfg,
    state: State,
}

#[derive(Default)]
struct State {
    values: FxHashMap<Value, Early>,
    /// The instructions that may use those, or read such memory.
    excused: FxHashSet<Value>,
    /// For the trace in hand: its memory, and whether it has branched on an early value.
    memory: FxHashMap<VariableId, FxHashMap<u32, Early>>,
    has_branched_blindly: bool,
    /// The memory that stays wrong after an invoke.
    stale: FxHashMap<VariableId, FxHashSet<u32>>,
}

impl<'a> Check<'a> {
    /// Those of a block, with its terminator.
    fn instructions(&self, rank: Rank) -> impl Iterator<Item = Value> + use<'a> {
        let block = self.cfg.blocks[rank];
        block.code(self.program).chain([block.terminator])
    }

    fn uses_early_value(&self, value: Value) -> bool {
        self.program.operands(value).iter().any(|used| self.state.values.contains_key(used))
    }

    fn variable_of(&self, access: Value) -> Option<VariableId> {
        self.program.ty(self.program.operands(access)[0]).variable()
    }

    /// What a load or a store reaches, if its address is constant.
    fn bytes_of(&self, access: Value) -> Option<(VariableId, Range<u32>)> {
        let (program, variable) = (self.program, self.variable_of(access)?);
        let operands = program.operands(access);
        let size = program.ty(*operands.get(1).unwrap_or(&access)).size(program.native_16_bit);
        let granules = program.as_constant(operands[0])? as u32;
        let start = granules.checked_mul(program.variables[variable].granule)?;
        Some((variable, start..start.checked_add(size)?))
    }

    fn payload_of(&self, call: Value) -> Option<(VariableId, Range<u32>)> {
        let variable = self.program.ty(*self.program.operands(call).last()?).variable()?;
        Some((variable, 0..4 * self.program.variables[variable].cell_count))
    }

    /// The way there may fork and join, but not loop, leave or be entered from elsewhere.
    fn follow_to_invoke(&mut self, first: Rank, trace: Value) -> Option<Value> {
        let (program, cfg) = (self.program, self.cfg);
        let payload = self.payload_of(trace)?;
        self.write(payload.clone(), Some(Early::Payload(0)));
        self.state.values.insert(trace, Early::Hit(trace));
        self.state.has_branched_blindly = false;
        let mut furthest = first;
        for rank in (first.0..cfg.blocks.len() as u32).map(Rank) {
            let is_inside = |source: &Rank| (first..rank).contains(source);
            if rank != first && !cfg.predecessors[rank].iter().all(is_inside) {
                return None;
            }
            let always_runs = furthest == rank;
            let block = cfg.blocks[rank];
            let start = if rank == first { trace } else { block.label };
            for value in program.between(start, block.terminator).chain([block.terminator]) {
                if program.op(value) == Op::Dx(DxOp::HitObject_Invoke) {
                    let is_pair = self.state.values.get(&program.operands(value)[0])
                        == Some(&Early::Hit(trace))
                        && self.payload_of(value)? == payload
                        && self.read(payload) == Some(Early::Payload(0));
                    return (always_runs && is_pair).then_some(value);
                }
                self.step(value, always_runs)?;
            }
            cfg.successors(program, rank).min().filter(|&nearest| nearest > rank)?;
            furthest = cfg.successors(program, rank).fold(furthest, Rank::max);
        }
        None
    }

    /// Fails on an effect, which would now come after the invoked shader's.
    fn step(&mut self, value: Value, always_runs: bool) -> Option<()> {
        let (program, is_early) = (self.program, self.uses_early_value(value));
        let early = match program.op(value) {
            Op::Dx(DxOp::MaybeReorderThread) | Op::Jump => return Some(()),
            Op::Store => {
                let stored = self.state.values.get(&program.operands(value)[1]).copied();
                let stored = if always_runs { stored } else { Some(Early::Unknown) };
                self.write(self.bytes_of(value)?, stored);
                self.state.excused.insert(value);
                return Some(());
            }
            Op::Branch | Op::Switch => {
                self.state.has_branched_blindly |= is_early;
                self.state.excused.insert(value);
                return Some(());
            }
            _ if program.has_flags(value, Flags::EFFECT) => return None,
            _ if is_early => Some(Early::Unknown),
            Op::Load => self.loaded(value),
            Op::Phi => self.state.has_branched_blindly.then_some(Early::Unknown),
            Op::Dx(_) => self.reads_writable_view(value).then_some(Early::Unknown),
            _ => None,
        };
        if let Some(early) = early {
            self.state.values.extend(program.results(value).chain([value]).map(|it| (it, early)));
            self.state.excused.insert(value);
        }
        Some(())
    }

    fn reads_writable_view(&self, call: Value) -> bool {
        let program = self.program;
        let views = program.operands(call).iter().filter_map(|&it| program.ty(it).resource());
        views
            .map(|view| program.resources[view].shape)
            .any(|shape| shape.is_none_or(|shape| shape.class == ResourceClass::Uav))
    }

    fn loaded(&self, load: Value) -> Option<Early> {
        let memory = self.state.memory.get(&self.variable_of(load)?)?;
        match self.bytes_of(load) {
            Some(bytes) => self.read(bytes),
            None => (!memory.is_empty()).then_some(Early::Unknown),
        }
    }

    fn read(&self, (variable, bytes): (VariableId, Range<u32>)) -> Option<Early> {
        let memory = self.state.memory.get(&variable)?;
        let first = memory.get(&bytes.start).copied();
        let is_whole = bytes.zip(0..).all(|(at, n)| memory.get(&at).copied() == advance(first, n));
        if is_whole { first } else { Some(Early::Unknown) }
    }

    fn write(&mut self, (variable, bytes): (VariableId, Range<u32>), early: Option<Early>) {
        let memory = self.state.memory.entry(variable).or_default();
        for (at, step) in bytes.zip(0..) {
            match advance(early, step) {
                Some(early) => memory.insert(at, early),
                None => memory.remove(&at),
            };
        }
    }

    /// The payload is now right, and is copied back. Any other early memory stays wrong.
    fn finish_invoke(&mut self, invoke: Value) -> Option<()> {
        self.state.excused.insert(invoke);
        self.write(self.payload_of(invoke)?, None);
        // A terminator ends this.
        for value in self.program.between(invoke, Value::NONE) {
            match self.program.op(value) {
                Op::Load if self.loaded(value).is_none() => {}
                Op::Store => match self.bytes_of(value) {
                    Some(bytes) => self.write(bytes, None),
                    None => break,
                },
                _ => break,
            }
        }
        for (variable, bytes) in std::mem::take(&mut self.state.memory) {
            let storage = self.program.variables[variable].storage;
            if !bytes.is_empty() {
                matches!(storage, Storage::Local | Storage::Static).then_some(())?;
                self.state.stale.entry(variable).or_default().extend(bytes.into_keys());
            }
        }
        Some(())
    }

    /// A field that the shader never sets has just one store, which copies it back from its trace.
    /// What is copied in for it is undefined.
    fn excuse_unset_fields(&mut self) {
        let (program, mut copies_in) = (self.program, Vec::new());
        let (mut stores, mut indexed) = (FxHashMap::<Byte, u32>::default(), FxHashSet::default());
        let values = self.cfg.blocks.keys().flat_map(|rank| self.instructions(rank));
        for store in values.filter(|&value| program.op(value) == Op::Store) {
            let Some((variable, bytes)) = self.bytes_of(store) else {
                indexed.extend(self.variable_of(store));
                continue;
            };
            let stored = program.operands(store)[1];
            if program.variables[variable].storage == Storage::RayPayload {
                copies_in.extend((program.op(stored) == Op::Load).then_some(stored));
            } else if self.state.stale.contains_key(&variable) {
                bytes.for_each(|at| *stores.entry((variable, at)).or_default() += 1);
            }
        }
        copies_in.retain(|&load| {
            self.bytes_of(load).is_some_and(|(variable, mut bytes)| {
                !indexed.contains(&variable)
                    && bytes.all(|at| stores.get(&(variable, at)) == Some(&1))
            })
        });
        self.state.excused.extend(copies_in);
    }

    /// Whether the block uses an early value, or reads stale memory without first writing it.
    fn can_tell(&self, rank: Rank) -> bool {
        let mut written = FxHashSet::<Byte>::default();
        self.instructions(rank).any(|value| {
            let is_excused = self.state.excused.contains(&value);
            match self.program.op(value) {
                Op::Dx(DxOp::MaybeReorderThread) => return false,
                Op::Dx(DxOp::HitObject_Invoke) => written = FxHashSet::default(),
                Op::Store => {
                    if let Some((variable, bytes)) = self.bytes_of(value) {
                        written.extend(bytes.map(|at| (variable, at)));
                    }
                }
                Op::Load if !is_excused && self.reads_stale_memory(value, &written) => return true,
                _ => {}
            }
            !is_excused && self.uses_early_value(value)
        })
    }

    fn reads_stale_memory(&self, load: Value, written: &FxHashSet<Byte>) -> bool {
        let stale = self.variable_of(load).and_then(|variable| self.state.stale.get(&variable));
        stale.is_some_and(|stale| {
            self.bytes_of(load).is_none_or(|(variable, mut bytes)| {
                bytes.any(|at| stale.contains(&at) && !written.contains(&(variable, at)))
            })
        })
    }
}

fn advance(early: Option<Early>, bytes: u32) -> Option<Early> {
    match early {
        Some(Early::Payload(offset)) => Some(Early::Payload(offset + bytes)),
        other => other,
    }
}
