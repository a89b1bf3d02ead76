//! A choice at run time between declared resources, or between arrays.
//!
//! Vulkan has no pointer that can reach both. So such a value becomes two integers: its register
//! or its offset in bytes, and a tag that names its origin. Each access becomes a switch on the tag.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::origins::Origins;
use crate::error::{Result, unsupported};
use crate::ir::{Builder, Class, Op, Program, Spv, Type, Value, Variable, VariableId};
use crate::limits;
use crate::shader::Range;

/// `code` is every instruction, in reverse postorder.
pub(super) fn expand(program: &mut Program, origins: &Origins, code: &[Value]) -> Result<()> {
    let mut choices = Choices {
        origins,
        tags: Default::default(),
        ranges: Default::default(),
        shadows: Default::default(),
    };
    for &value in code {
        let first_new = program.values.next_key();
        choices.carry_tag(program, value).map_err(|fault| program.blame(value, fault))?;
        program.inherit_line(value, first_new);
    }
    for &value in code {
        let first_new = program.values.next_key();
        if program.op(value) == Op::Phi {
            choices.finish_phi(program, value);
        } else if !origins.several.contains_key(&value) {
            choices.expand_access(program, value)?;
        }
        program.inherit_line(value, first_new);
    }
    program.resolve_aliases();
    Ok(())
}

struct Choices<'a> {
    origins: &'a Origins,
    tags: FxHashMap<Value, Value>,
    /// The tag of each range of registers. That of a variable is its id.
    ranges: FxHashMap<Range, u32>,
    /// For memory that holds choices, a variable of the same shape that holds their tags.
    shadows: FxHashMap<VariableId, Type>,
}

impl Choices<'_> {
    fn tag_of_origin(&mut self, program: &mut Program, origin: Type) -> Value {
        let next = self.ranges.len() as u32;
        let tag = match origin.resource() {
            Some(id) => *self.ranges.entry(program.resources[id].range).or_insert(next),
            None => origin.variable().map_or(0, |id| id.0.into()),
        };
        program.u32(tag)
    }

    /// The register or offset of any pointer or handle, and its tag.
    fn split(&mut self, b: &mut Builder, value: Value) -> [Value; 2] {
        if let Some(&tag) = self.tags.get(&value) {
            return [value, tag];
        }
        let (origin, granule) = (b.ty(value), b.variable_of(value).map_or(1, |it| it.granule));
        [b.index(value).times(b, granule).value(b), self.tag_of_origin(b, origin)]
    }

    /// Makes a choice an integer, with a tag beside it. A phi gets its operands later.
    fn carry_tag(&mut self, program: &mut Program, value: Value) -> Result<()> {
        if program.op(value) == Op::Store {
            return self.store_tag(program, value);
        }
        let Some(origins) = self.origins.several.get(&value) else { return Ok(()) };
        let (operands, b) = (program.operands(value).to_vec(), &mut program.before(value));
        let tag = match b.op(value) {
            Op::Phi => b.push(Op::Phi, Type::I32, &operands),
            Op::Spirv(Spv::Select) => {
                let [if_true, if_false] = [1, 2].map(|at| self.split(b, operands[at]));
                b.set_operands(value, &[operands[0], if_true[0], if_false[0]]);
                b.select(operands[0], if_true[1], if_false[1])
            }
            Op::Load => {
                let pointer = self.shadow_pointer(b, operands[0])?;
                b.push(Op::Load, Type::I32, &[pointer])
            }
            op => {
                let [mut place, tag] = self.split(b, operands[0]);
                if let Op::Offset { stride } = op {
                    origins
                        .iter()
                        .try_for_each(|&it| b.stride_in_granules(it, stride).map(drop))?;
                    let steps = b.resize_signed(operands[1], Type::I32);
                    let distance = b.mul(steps, u64::from(stride));
                    place = b.add(place, distance);
                }
                b.set_op(value, Op::Copy);
                b.set_operands(value, &[place]);
                tag
            }
        };
        program.values[value].ty = Type::I32;
        self.tags.insert(value, tag);
        Ok(())
    }

    fn finish_phi(&mut self, program: &mut Program, phi: Value) {
        let Some(&tags) = self.tags.get(&phi) else { return };
        for (at, [value, edge]) in program.incoming(phi).to_vec().into_iter().enumerate() {
            let [place, tag] = self.split(&mut program.before(edge), value);
            program.set_operand(phi, 2 * at, place);
            program.set_operand(tags, 2 * at, tag);
        }
    }

    fn store_tag(&mut self, program: &mut Program, store: Value) -> Result<()> {
        let [pointer, stored] = [0, 1].map(|at| program.operand(store, at));
        let holds_choices =
            |it: &Type| it.variable().is_some_and(|id| self.origins.held[id].len() > 1);
        let is_reference = program.ty(stored).is_reference() || self.tags.contains_key(&stored);
        if is_reference && self.origins.of(program, pointer).iter().any(holds_choices) {
            let b = &mut program.before(store);
            let ([place, tag], shadow) = (self.split(b, stored), self.shadow_pointer(b, pointer)?);
            b.set_operand(store, 1, place);
            b.push(Op::Store, Type::VOID, &[shadow, tag]);
        }
        Ok(())
    }

    fn shadow_pointer(&mut self, b: &mut Builder, pointer: Value) -> Result<Value> {
        let id = b.ty(pointer).variable();
        let id =
            id.ok_or_else(|| unsupported!("choosing between two arrays of resources or pointers"))?;
        if let Entry::Vacant(entry) = self.shadows.entry(id) {
            let shadow = Variable { initializer: None, ..b.variables[id] };
            let start = b.add_variable(shadow)?;
            entry.insert(b.ty(start));
        }
        let offset = b.index(pointer).value(b);
        Ok(reference(b, offset, self.shadows[&id]))
    }

    fn expand_access(&mut self, program: &mut Program, access: Value) -> Result<()> {
        // What a store stores is an integer by now.
        let count = if program.op(access) == Op::Store { 1 } else { usize::MAX };
        let operands = program.operands(access).iter().take(count).enumerate();
        let chosen: Vec<usize> =
            operands.filter(|(_, it)| self.tags.contains_key(it)).map(|(at, _)| at).collect();
        if chosen.is_empty() {
            return Ok(());
        }
        let mut operands = program.operands(access).to_vec();
        let merged = self.switch(&mut program.before(access), access, &mut operands, &chosen)?;
        for (old, new) in outputs(program, access).into_iter().zip(merged) {
            program.replace(old, new);
        }
        if program.ty(access) == Type::VOID {
            program.remove(access);
        }
        Ok(())
    }

    /// Repeats an access for each origin of the operands at these positions, and gives its results.
    fn switch(
        &mut self,
        b: &mut Builder,
        access: Value,
        operands: &mut [Value],
        positions: &[usize],
    ) -> Result<Vec<Value>> {
        let Some((&at, rest)) = positions.split_first() else { return repeat(b, access, operands) };
        let (choice, merge) = (operands[at], b.new_label());
        let mut origins = &self.origins.several[&choice][..];
        // All threads must reach the same barrier, which orders every UAV alike.
        if matches!(b.op(access), Op::Dx(op) if op.class() == Class::Barrier) {
            origins = &origins[..1];
        }
        let labels: Vec<Value> = origins.iter().map(|_| b.new_label()).collect();
        let mut cases = vec![self.tags[&choice], labels[0]];
        for (&origin, &label) in origins.iter().zip(&labels).skip(1) {
            cases.extend([self.tag_of_origin(b, origin), label]);
        }
        b.push(Op::Switch, Type::VOID, &cases);
        let mut arms = Vec::new();
        for (&origin, &label) in origins.iter().zip(&labels) {
            b.place(label);
            let granule = origin.variable().map_or(1, |id| b.variables[id].granule);
            let place = b.index(choice).divide(b, granule).value(b);
            operands[at] = reference(b, place, origin);
            arms.push((self.switch(b, access, operands, rest)?, b.jump(merge)));
        }
        operands[at] = choice;
        b.place(merge);
        let phis = (0..arms[0].0.len()).map(|index| {
            let incoming: Vec<Value> = arms.iter().flat_map(|it| [it.0[index], it.1]).collect();
            b.push(Op::Phi, b.ty(incoming[0]), &incoming)
        });
        Ok(phis.collect())
    }
}

fn reference(b: &mut Builder, place: Value, origin: Type) -> Value {
    match b.as_constant(place) {
        Some(place) => b.constant(origin, place),
        None => b.retype(place, origin),
    }
}

/// The values that an instruction gives: itself, its results, or none.
fn outputs(program: &Program, value: Value) -> Vec<Value> {
    program.results(value).chain((program.ty(value) != Type::VOID).then_some(value)).collect()
}

fn repeat(b: &mut Builder, access: Value, operands: &[Value]) -> Result<Vec<Value>> {
    let original = b.values[access];
    let types: Vec<Type> = b.results(access).map(|result| b.ty(result)).collect();
    let copy = b.push(original.op, original.ty, operands);
    b.add_results(copy, &types);
    b.add_flags(copy, original.flags);
    limits::INSTRUCTIONS.check(b.values.len())?;
    limits::OPERANDS.check(b.operands.len())?;
    limits::BLOCKS.check(b.labels.len())?;
    Ok(outputs(b, copy))
}
