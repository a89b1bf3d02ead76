//! The option `bind-by-name`: resources and global variables that are placed by their names.
//!
//! DXC gathers a shader's loose variables in the constant buffer `$Globals`, at whichever register
//! is free. Those with `[[vk::push_constant]]` or `[[vk::constant_id]]` are among them. With rules
//! for its variables, that buffer becomes root constants, whose words this pass then sends to each
//! variable's own place.

use std::borrow::Cow;
use std::ops::Range;

use crate::error::{Fault, Result};
use crate::ir::{Arg, Builder, Call, DxOp, Family, Program, Type, Value};
use crate::options::places::NamedPlace;
use crate::shader::{self, Names, Registers};
use crate::{BindingRule, Error, Field, Options, ResourceClass, RootData, Slot, Source, Stage};

const GLOBALS: &str = "$Globals";
const ROW_BYTES: u32 = 16;

/// The options with a rule for the registers of each resource that is placed by name.
pub(crate) fn with_rules<'a>(
    program: &Program,
    stage: Stage,
    names: &dyn Names,
    options: &'a Options,
) -> Result<Cow<'a, Options>> {
    if options.bind_by_name.is_empty() {
        return Ok(Cow::Borrowed(options));
    }
    let mut rules = Vec::new();
    if let Some(globals) = Globals::find(program, stage, names, options)? {
        let mut loads = program.calls(Family::ConstantBuffer);
        loads.try_for_each(|call| globals.check_load(program, call))?;
        let bytes = globals.pushed_bytes();
        let (data, words) = (RootData::Push(bytes.start), bytes.len() as u32 / 4);
        rules.push((globals.registers, Source::Constants { data, words }));
    }
    for (registers, size) in declared(program) {
        let Some(name) = names.search_name(registers) else { continue };
        let words = size.div_ceil(4);
        let source = match place_of(options, stage, name) {
            None => continue,
            Some(NamedPlace::Binding(slot, counter)) => Source::Descriptor {
                slot,
                counter: counter.map(|binding| Slot { binding, ..slot }),
            },
            Some(NamedPlace::Push(at)) => Source::Constants { data: RootData::Push(at), words },
            Some(NamedPlace::Record(at)) => {
                Source::Constants { data: RootData::ShaderRecord(at), words }
            }
            Some(NamedPlace::Specialization { .. }) => {
                return Err(refusal(name, "is a resource, which no specialization constant is"));
            }
        };
        rules.push((registers, source));
    }
    let mut options = options.clone();
    let rules = rules.into_iter().map(|(Registers { class, space, first, count }, source)| {
        BindingRule::new(class, space, first, count, source)
    });
    options.bindings.rules.splice(..0, rules);
    Ok(Cow::Owned(options))
}

/// Runs once the loads of constant buffers have become root constants.
pub(crate) fn run(
    program: &mut Program,
    stage: Stage,
    names: &dyn Names,
    options: &Options,
) -> Result<()> {
    if options.bind_by_name.is_empty() {
        return Ok(());
    }
    let Some(globals) = Globals::find(program, stage, names, options)? else { return Ok(()) };
    let first_new = program.values.next_key();
    program.rewrite(Family::Binding, |b, call| {
        let is_due = call.op == DxOp::RootConstant && call.value < first_new;
        if !is_due || !globals.is_read_by(b, call) {
            return Ok(call.value);
        }
        let [row, lane] = [Arg::Row, Arg::Column].map(|name| b.index(call[name]));
        let (position, handle) = (row.times(b, 4).add(b, lane), call[Arg::Handle]);
        if let Some(word) = position.as_constant() {
            return Ok(globals.word(b, handle, word));
        }
        // Vulkan lets push constants be indexed only uniformly.
        let (position, zero) = (position.value(b), b.u32(0));
        let placed = globals.variables.iter().filter(|it| it.can_be_indexed && it.place.is_some());
        let words = placed.flat_map(|it| it.bytes.start / 4..it.bytes.end.div_ceil(4));
        let words = words.filter(|word| lane.as_constant().is_none_or(|lane| word % 4 == lane));
        Ok(words.fold(zero, |others, word| {
            let (value, is_wanted) =
                (globals.word(b, handle, word), b.equal(position, u64::from(word)));
            b.select(is_wanted, value, others)
        }))
    })
}

/// The registers of each resource, and its size in bytes.
fn declared(program: &Program) -> impl Iterator<Item = (Registers, u32)> {
    program.resources.values().iter().filter_map(|resource| match resource.range {
        shader::Range::Registers(registers) => Some((registers, resource.shape?.size)),
        _ => None,
    })
}

fn place_of(options: &Options, stage: Stage, name: &str) -> Option<NamedPlace> {
    let mut rules = options.bind_by_name.iter();
    rules.find(|it| it.name == name && it.stage.is_none_or(|it| it == stage)).map(|it| it.place)
}

fn refusal(name: &str, cause: &str) -> Fault {
    Error::Binding(format!("{name:?} {cause}")).into()
}

/// `$Globals`, if a rule names one of its variables.
struct Globals {
    registers: Registers,
    variables: Vec<Variable>,
}

struct Variable {
    name: String,
    bytes: Range<u32>,
    /// A load whose row is not constant may reach it.
    can_be_indexed: bool,
    place: Option<Place>,
}

#[derive(Clone, Copy)]
enum Place {
    Push(u32),
    Specialization { id: u32, default: u32 },
}

impl Globals {
    fn find(
        program: &Program,
        stage: Stage,
        names: &dyn Names,
        options: &Options,
    ) -> Result<Option<Self>> {
        let is_globals = |it: &(Registers, u32)| {
            it.0.class == ResourceClass::Cbv && names.search_name(it.0) == Some(GLOBALS)
        };
        let Some((registers, _)) = declared(program).find(is_globals) else { return Ok(None) };
        let fields = names.fields(&[registers])?.into_iter().flatten();
        let variables = fields.map(|it| Variable::new(place_of(options, stage, &it.name), it));
        let variables = variables.collect::<Result<Vec<_>>>()?;
        Ok(variables.iter().any(|it| it.place.is_some()).then_some(Self { registers, variables }))
    }

    fn is_read_by(&self, program: &Program, call: Call) -> bool {
        let resource = program.ty(call[Arg::Handle]).resource();
        resource.is_some_and(|id| {
            program.resources[id].range == shader::Range::Registers(self.registers)
        })
    }

    /// The buffer is gone, so each variable that the shader reads needs a place.
    fn check_load(&self, program: &Program, call: Call) -> Result<()> {
        if !self.is_read_by(program, call) {
            return Ok(());
        }
        let is_read = |variable: &Variable| {
            let holds = |at: u64| u32::try_from(at).is_ok_and(|at| variable.bytes.contains(&at));
            if let Some(offset) = call.optional(Arg::Offset) {
                return program.as_constant(offset).map_or(variable.can_be_indexed, holds);
            }
            let Some(row) = program.as_constant(call[Arg::Row]) else {
                return variable.can_be_indexed;
            };
            let count = program.results(call.value).len();
            let mut used = (0..count).filter(|&it| program.used_result(call.value, it).is_some());
            used.any(|index| holds(row * 16 + (index * 16 / count) as u64))
        };
        match self.variables.iter().find(|it| it.place.is_none() && is_read(it)) {
            Some(Variable { name, .. }) => Err(refusal(
                name,
                "has no rule, but other global variables do; give it one, or move it to a cbuffer",
            )),
            None => Ok(()),
        }
    }

    fn pushed_bytes(&self) -> Range<u32> {
        let ranges = self.variables.iter().filter_map(|it| match it.place? {
            Place::Push(at) => Some(at..at + (it.bytes.len() as u32).next_multiple_of(4)),
            Place::Specialization { .. } => None,
        });
        ranges.reduce(|all, it| all.start.min(it.start)..all.end.max(it.end)).unwrap_or(0..0)
    }

    /// Padding reads zero.
    fn word(&self, b: &mut Builder, handle: Value, word: u32) -> Value {
        let at = word.saturating_mul(4);
        let variable = self.variables.iter().find(|it| it.bytes.contains(&at));
        match variable.and_then(|it| Some((it.place?, at - it.bytes.start))) {
            None => b.u32(0),
            Some((Place::Specialization { id, default }, _)) => {
                b.spec_constant(id, Type::I32, default.into())
            }
            Some((Place::Push(start), offset)) => {
                let word = (start + offset - self.pushed_bytes().start) / 4;
                let [row, lane] = [word / 4, word % 4].map(|it| b.u32(it));
                b.dx(DxOp::RootConstant, Type::I32, &[handle, row, lane])
            }
        }
    }
}

impl Variable {
    fn new(place: Option<NamedPlace>, field: Field) -> Result<Self> {
        let (name, size) = (&field.name, size_of(&field));
        let place = match place {
            None => None,
            Some(NamedPlace::Push(_)) if !field.offset.is_multiple_of(4) => {
                return Err(refusal(name, "starts in the middle of a 32-bit word"));
            }
            Some(NamedPlace::Push(at)) => {
                let end = u64::from(at.max(field.offset)) + u64::from(size);
                crate::limits::ROOT_DATA_BYTES.check(end as usize)?;
                Some(Place::Push(at))
            }
            Some(NamedPlace::Specialization { id, default }) => {
                let default = bits_of(f64::from_bits(default), &field)?;
                Some(Place::Specialization { id, default })
            }
            Some(_) => {
                let cause = "is a variable, which can be only in push constants or a \
                             specialization constant";
                return Err(refusal(name, cause));
            }
        };
        let bytes = field.offset..field.offset.saturating_add(size);
        let can_be_indexed = size > ROW_BYTES || !field.dimensions.is_empty();
        Ok(Self { name: field.name, bytes, can_be_indexed, place })
    }
}

/// A specialization constant's default, in the type of its variable.
fn bits_of(default: f64, field: &Field) -> Result<u32> {
    let name = &field.name;
    let bits = match field.scalar.filter(|_| size_of(field) == 4) {
        Some("float") => Some((default as f32).to_bits()),
        Some("int") => (f64::from(default as i32) == default).then_some(default as i32 as u32),
        Some("uint" | "bool") => (f64::from(default as u32) == default).then_some(default as u32),
        _ => {
            let cause = "is no bool, int, uint or float, which a specialization constant must be";
            return Err(refusal(name, cause));
        }
    };
    bits.ok_or_else(|| refusal(name, &format!("cannot hold the default {default}")))
}

/// Without the padding after its last value.
fn size_of(field: &Field) -> u32 {
    let repeat = |count: u32, size: u32| {
        let stride = size.div_ceil(ROW_BYTES).saturating_mul(ROW_BYTES);
        count.saturating_sub(1).saturating_mul(stride).saturating_add(size)
    };
    let element = match field.scalar {
        None => {
            let ends = field.fields.iter().map(|it| it.offset.saturating_add(size_of(it)));
            ends.max().unwrap_or(0)
        }
        Some(scalar) => {
            let bytes = match scalar {
                "double" | "int64_t" | "uint64_t" => 8,
                "half" | "int16_t" | "uint16_t" => 2,
                _ => 4,
            };
            match field.rows == 1 || field.is_row_major {
                true => repeat(field.rows, field.columns.saturating_mul(bytes)),
                false => repeat(field.columns, field.rows.saturating_mul(bytes)),
            }
        }
    };
    field.dimensions.iter().fold(element, |size, &length| repeat(length, size))
}
