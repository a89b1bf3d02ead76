//! Each instruction has the operands and types of its operation, and is of the right level.

use super::{Checked, Flaw, Progress, all_code, require, spirv};
use crate::Error;
use crate::ir::{AtomicOp, Family, Flags, Instruction, Op, Program, Spv, Type, Value};

pub(super) fn check(program: &Program, progress: Progress) -> Checked {
    let (mut operands, mut types) = (Vec::new(), Vec::new());
    for value in all_code(program) {
        let Instruction { op, ty, flags, result_count, .. } = program.values[value];
        operands.clear();
        types.clear();
        for &operand in program.operands(value) {
            let operand = program.resolve(operand);
            operands.push(operand);
            types.push(program.ty(operand));
        }
        require!(flags.contains(op.implied_flags(ty)), value, "an effect is not flagged");
        check_summaries(program, value, &types)?;
        if progress.is_lowered {
            check_lowered(program, value, &operands)?;
        }
        if let Op::Dx(op) = op {
            require!(op.description().family != Family::FrontEnd, value, "it left a front end");
            types.clear();
            types.extend(program.results(value).map(|result| program.ty(result)));
            types.extend((ty != Type::VOID).then_some(ty.erased()));
            op.check_call(program, &operands, &types).map_err(|fault| match fault.into() {
                Error::Invalid(rule) => Flaw(Some(value), rule),
                other => Flaw(Some(value), other.to_string()),
            })?;
            continue;
        }
        require!(result_count == 0, value, "only Direct3D's operations have several results");
        let fits = match op {
            Op::Spirv(_) | Op::Glsl(_) => {
                let is_grammatical = spirv::fits_grammar(program, op, ty, &operands);
                require!(is_grammatical, value, "the operands do not fit SPIR-V's grammar");
                spirv::fits_types(program, op, ty, &operands, &types)
            }
            _ => fits_types(program, op, ty, &operands, &types),
        };
        require!(fits, value, "the types do not fit the operation");
    }
    Ok(())
}

/// What the program says of all its instructions may claim too much, but never too little.
fn check_summaries(program: &Program, value: Value, operands: &[Type]) -> Checked {
    let (op, results) = (program.op(value), program.results(value).chain([value]));
    // The bytes that Direct3D's operations take are immediates.
    let operands =
        operands.iter().copied().filter(|&ty| ty != Type::I8 || !matches!(op, Op::Dx(_)));
    for ty in results.map(|it| program.ty(it)).chain(operands).filter(|ty| ty.has_rare_width()) {
        require!(program.has_rare_widths, value, "a rare width is not noted");
        let is_narrow = ty.is_narrow(program.native_16_bit);
        require!(program.has_narrow_types || !is_narrow, value, "a narrow type is not noted");
    }
    let is_noted = match op {
        Op::Glsl(function) => program.calls_any(&[function]),
        Op::Spirv(Spv::IsNan | Spv::IsInf) => program.has_class_tests,
        _ => true,
    };
    require!(is_noted, value, "a function or a test of a float's class is not noted");
    let is_precise = program.has_flags(value, Flags::PRECISE);
    require!(program.has_precise || !is_precise, value, "precise arithmetic is not noted");
    Ok(())
}

/// For the IR's own operations. Handles that merge may differ in their resource.
fn fits_types(program: &Program, op: Op, ty: Type, operands: &[Value], types: &[Type]) -> bool {
    let is_pointer = |ty: Type| ty.erased() == Type::POINTER;
    let held = |ty: Type| if ty.is_reference() { Type::I32 } else { program.widened(ty) };
    match (op, ty, types) {
        (Op::Label(_), Type::LABEL, [])
        | (Op::Return | Op::Unreachable, Type::VOID, [])
        | (Op::Jump, Type::VOID, [Type::LABEL])
        | (Op::Branch, Type::VOID, [Type::BOOL, Type::LABEL, Type::LABEL]) => true,
        (Op::Switch, Type::VOID, &[selector, Type::LABEL, ref cases @ ..]) => {
            selector.is_integer()
                && cases.chunks(2).all(|case| case == [selector, Type::LABEL])
                && operands[2..].iter().step_by(2).all(|&it| program.as_constant(it).is_some())
        }
        (Op::Phi, ..) => {
            program.can_merge(ty) && types.iter().step_by(2).all(|it| it.erased() == ty.erased())
        }
        (Op::Copy, _, &[source]) => held(source) == held(ty),
        (Op::Offset { .. }, _, &[base, index]) => {
            ty.is_reference() && base.erased() == ty.erased() && index.is_integer()
        }
        (Op::Load, _, &[pointer]) => is_pointer(pointer) && ty != Type::VOID,
        (Op::Store, Type::VOID, &[pointer, value]) => is_pointer(pointer) && value != Type::VOID,
        (Op::Atomic(op), _, &[pointer, ref values @ ..]) => {
            let count = if op == AtomicOp::CompareExchange { 2 } else { 1 };
            is_pointer(pointer) && values.len() == count && values.iter().all(|&it| it == ty)
        }
        (Op::MixedDot, Type::F32, &[left, right, Type::F32]) => {
            [left, right] == [Type::F16.times(2); 2]
        }
        (Op::Call(id), _, &[argument]) => program.functions.get(id).is_some_and(|function| {
            [function.parameter, function.result].map(|it| program.ty(it)) == [argument, ty]
        }),
        _ => false,
    }
}

/// A copy is left for value numbering, which folds it once both its types are the same.
fn check_lowered(program: &Program, value: Value, operands: &[Value]) -> Checked {
    let is_high = matches!(
        program.op(value),
        Op::Dx(_) | Op::Offset { .. } | Op::Load | Op::Store | Op::Atomic(_)
    );
    require!(!is_high, value, "an operation of Direct3D's level is left");
    for &it in operands.iter().chain([&value]) {
        require!(is_low(program, program.ty(it)), value, "a narrow or reference type is left");
        require!(!program.is_undef(it), value, "an undefined value is left");
    }
    Ok(())
}

fn is_low(program: &Program, ty: Type) -> bool {
    !ty.pointee().is_reference() && !ty.pointee().is_narrow(program.native_16_bit)
}

pub(super) fn check_declarations(program: &Program, progress: Progress) -> Checked {
    let declared = &program.declarations;
    let built_ins = declared.built_ins.iter().map(|&(_, value)| value);
    let variables = program.variables.values().iter().filter_map(|variable| variable.global);
    for global in declared.globals.iter().copied().chain(built_ins).chain(variables) {
        let ty = program.ty(global);
        require!(program.op(global) == Op::Global, None, "a declared variable is not a global");
        require!(
            !progress.is_lowered || is_low(program, ty),
            None,
            "a global's type is not lowered"
        );
        for initializer in program.operands(global).iter().map(|&it| program.resolve(it)) {
            let fits =
                program.op(initializer).is_everywhere() && program.ty(initializer) == ty.pointee();
            require!(fits, None, "an initializer is not a constant of its global's type");
        }
    }
    let named = declared.names.iter().map(|&(value, _)| value);
    for value in declared.decorations.iter().map(|&(value, ..)| value).chain(named) {
        let is_gone = matches!(program.op(value), Op::Removed | Op::Alias(_));
        require!(!is_gone, None, "a removed value has a name or a decoration");
    }
    Ok(())
}
