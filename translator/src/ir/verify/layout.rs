//! The links between instructions, the form of a block, and the worklists.

use super::{Checked, Progress, all_code, require};
use crate::arena::Map;
use crate::ir::{Family, Op, Program, Spv, Type, Value};

/// Where an instruction or its result is. One that is nowhere has no label.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub label: Value,
    /// It grows along the layout.
    pub position: u32,
}

pub(super) fn check(program: &Program, progress: Progress) -> Checked<Map<Value, Place>> {
    let mut places = Map::filled(program.values.len(), Place::default());
    check_ring(program, Value::NONE, &mut places)?;
    for function in program.functions.values() {
        check_ring(program, function.label, &mut places)?;
        places[function.parameter].label = function.label;
    }
    check_aliases(program)?;
    check_blocks(program, &places)?;
    check_worklists(program, &places, progress)?;
    Ok(places)
}

fn check_ring(program: &Program, start: Value, places: &mut Map<Value, Place>) -> Checked {
    let (mut previous, mut label) = (start, start);
    for position in 1.. {
        let value = program.next(previous);
        require!(program.previous(value) == previous, None, "the layout's links disagree");
        if value == start {
            break;
        }
        let instruction = &program.values[value];
        require!(instruction.op.is_placed(), None, "a block holds {:?}", instruction.op);
        if let Op::Label(_) = instruction.op {
            label = value;
        }
        // The values that follow an instruction are its results.
        for index in 0..=u32::from(instruction.result_count) {
            places[Value(value.0 + index)] = Place { label, position };
        }
        previous = value;
    }
    Ok(())
}

/// Following the replacements of a value must come to an end.
fn check_aliases(program: &Program) -> Checked {
    // For each alias, the first one from which it was reached.
    let mut origins = Map::filled(program.values.len(), Value::NONE);
    for first in program.values.keys() {
        let mut value = first;
        while let Op::Alias(replacement) = program.op(value) {
            require!(origins[value] != first, None, "a value is replaced by itself");
            if std::mem::replace(&mut origins[value], first) != Value::NONE {
                break;
            }
            value = replacement;
        }
    }
    Ok(())
}

fn check_blocks(program: &Program, places: &Map<Value, Place>) -> Checked {
    require!(program.next(Value::NONE) == Program::ENTRY, None, "the entry block is not first");
    let (mut previous, mut has_ended) = (Op::Unreachable, true);
    for value in program.instructions() {
        let op = program.op(value);
        if let Op::Label(_) = op {
            require!(has_ended, program.previous(value), "a block lacks its terminator");
        } else {
            require!(!has_ended, value, "code follows a terminator");
        }
        has_ended = op.is_terminator();
        if op == Op::Phi {
            require!(matches!(previous, Op::Label(_) | Op::Phi), value, "a phi follows other code");
        }
        if let Op::Spirv(Spv::SelectionMerge | Spv::LoopMerge) = previous {
            require!(has_ended, value, "code follows a merge instruction");
        }
        if has_ended {
            for target in program.targets(value) {
                require!(places[target].label == target, value, "a target is not a block");
                require!(target != Program::ENTRY, value, "a branch goes to the entry block");
            }
        }
        previous = op;
    }
    require!(has_ended, program.previous(Value::NONE), "a block lacks its terminator");
    for function in program.functions.values() {
        for value in program.between(function.label, function.label) {
            let is_plain = matches!(program.op(value), Op::Spirv(_) | Op::Glsl(_) | Op::Call(_));
            require!(is_plain, value, "a function is not straight-line SPIR-V");
        }
    }
    Ok(())
}

fn check_worklists(program: &Program, places: &Map<Value, Place>, progress: Progress) -> Checked {
    // A bit for each family: those that have been walked, and those that list each value.
    let (mut walked, mut listed) = (0_u64, Map::filled(program.values.len(), 0_u64));
    let mut check = |value: Value, family: Family| {
        let bit = 1 << family as u32;
        if walked & bit == 0 {
            walked |= bit;
            program.family(family).for_each(|member| listed[member] |= bit);
        }
        require!(listed[value] & bit != 0, value, "the worklist {family:?} lacks an instruction");
        Ok(())
    };
    for value in all_code(program) {
        if let Some(family) = program.op(value).family() {
            check(value, family)?;
        }
        if Type::is_reference(program.ty(value)) {
            check(value, Family::Reference)?;
        }
    }
    // The structurizer drops terminators and phis without a word, as no later pass seeks them.
    for value in program.enlisted().filter(|_| !progress.is_structured) {
        let is_lost = program.op(value).is_placed() && places[value].label == Value::NONE;
        require!(!is_lost, value, "an instruction on a worklist is in no block");
    }
    Ok(())
}
