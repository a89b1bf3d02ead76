//! SPIR-V's instructions against its grammar, and the common ones against its rules for types.

use std::sync::LazyLock;

use rspirv::dr::Operand;
use rspirv::grammar::{
    GLSL_STD_450_INSTRUCTION_TABLE, INSTRUCTION_TABLE, LogicalOperand, OperandKind,
    OperandQuantifier,
};
use rspirv::spirv::MemoryAccess;

use crate::ir::{Composite, Glsl, ImageOperands, Op, Program, Spv, Type, Value};

type Grammar = &'static [LogicalOperand];

/// By opcode, for the core and for `GLSL.std.450`. rspirv's own look-up is a linear search.
static GRAMMARS: LazyLock<[Vec<Grammar>; 2]> = LazyLock::new(|| {
    let mut tables = [Vec::new(), Vec::new()];
    let core = INSTRUCTION_TABLE.iter().map(|it| (0, it.opcode as u32, it.operands));
    let glsl = GLSL_STD_450_INSTRUCTION_TABLE.iter().map(|it| (1, it.opcode.into(), it.operands));
    for (table, opcode, grammar) in core.chain(glsl) {
        let table: &mut Vec<Grammar> = &mut tables[table];
        table.resize(table.len().max(opcode as usize + 1), &[]);
        table[opcode as usize] = grammar;
    }
    tables
});

/// Whether it has a result, an id and a literal just where SPIR-V does.
pub(super) fn fits_grammar(program: &Program, op: Op, ty: Type, mut rest: &[Value]) -> bool {
    use OperandKind::{IdMemorySemantics, IdRef, IdResultType, IdScope};
    let (has_result, grammar) = match op {
        Op::Spirv(op) => match GRAMMARS[0][op as usize] {
            [LogicalOperand { kind: IdResultType, .. }, _, operands @ ..] => (true, operands),
            operands => (false, operands),
        },
        Op::Glsl(op) => (true, GRAMMARS[1][op as usize]),
        _ => return false,
    };
    for LogicalOperand { kind, quantifier } in grammar {
        let count = match quantifier {
            OperandQuantifier::One => 1,
            OperandQuantifier::ZeroOrOne => rest.len().min(1),
            OperandQuantifier::ZeroOrMore => rest.len(),
        };
        let Some(own) = rest.split_off(..count) else { return false };
        let is_id = matches!(kind, IdRef | IdScope | IdMemorySemantics);
        for &operand in own {
            let ty = program.ty(operand);
            if ty == Type::VOID || is_id == (ty == Type::LITERAL) {
                return false;
            }
            let mask = if is_id { 0 } else { program.as_constant(operand).unwrap_or(0) as u32 };
            if mask != 0 && rest.split_off(..parameter_count(*kind, mask)).is_none() {
                return false;
            }
        }
    }
    // A revision later than rspirv's grammar adds the hit kind.
    let spare = usize::from(op == Op::Spirv(Spv::HitObjectRecordFromQueryEXT));
    rest.len() <= spare && has_result == (ty != Type::VOID)
}

/// How many operands follow a mask.
fn parameter_count(kind: OperandKind, mask: u32) -> usize {
    let operand = match kind {
        OperandKind::ImageOperands => Operand::from(ImageOperands::from_bits_retain(mask)),
        OperandKind::MemoryAccess => Operand::from(MemoryAccess::from_bits_retain(mask)),
        _ => return 0,
    };
    operand.additional_operands().len()
}

/// The operands must fit the grammar. An operation that is not listed passes.
pub(super) fn fits_types(
    program: &Program,
    op: Op,
    ty: Type,
    operands: &[Value],
    types: &[Type],
) -> bool {
    use Spv::*;
    let op = match op {
        Op::Spirv(op) => op,
        Op::Glsl(op) => return fits_glsl(op, ty, types),
        _ => return false,
    };
    let Some(&first) = types.first() else { return true };
    let is_opaque = |ty: Type| {
        matches!(program.composite(ty), Some(Composite::Small(_) | Composite::Matrix { .. }))
    };
    if op != Load && (is_opaque(ty) || is_opaque(first)) {
        return true;
    }
    let all_are = |ty: Type| types.iter().all(|&it| it == ty);
    let keeps_lanes = first.lanes() == ty.lanes();
    let is_test = ty == Type::BOOL.times(first.lanes());
    match op {
        FAdd | FSub | FMul | FDiv | FRem | FNegate | DPdx | DPdy | DPdxFine | DPdyFine
        | DPdxCoarse | DPdyCoarse => ty.is_float() && all_are(ty),
        IAdd | ISub | IMul | SDiv | SRem | SNegate | BitwiseAnd | BitwiseOr | BitwiseXor | Not => {
            are_integers_like(ty, types)
        }
        UDiv | UMod => is_integer(ty) && !ty.is_signed() && all_are(ty),
        ShiftLeftLogical | ShiftRightLogical | ShiftRightArithmetic => {
            are_integers_like(ty, &[first])
                && is_integer(types[1])
                && types[1].lanes() == ty.lanes()
        }
        LogicalAnd | LogicalOr | LogicalNot | LogicalEqual | LogicalNotEqual => {
            is_test && all_are(ty)
        }
        IEqual | INotEqual | ULessThan | ULessThanEqual | UGreaterThan | UGreaterThanEqual
        | SLessThan | SLessThanEqual | SGreaterThan | SGreaterThanEqual => {
            is_test && are_integers_like(first, types)
        }
        FOrdEqual
        | FOrdNotEqual
        | FOrdLessThan
        | FOrdLessThanEqual
        | FOrdGreaterThan
        | FOrdGreaterThanEqual
        | FUnordEqual
        | FUnordNotEqual
        | FUnordLessThan
        | FUnordLessThanEqual
        | FUnordGreaterThan
        | FUnordGreaterThanEqual
        | IsNan
        | IsInf => is_test && first.is_float() && all_are(first),
        Select => {
            (first == Type::BOOL || first == Type::BOOL.times(ty.lanes()))
                && types[1..].iter().all(|it| it.erased() == ty.erased())
        }
        UConvert | SConvert => {
            keeps_lanes && is_integer(first) && is_integer(ty) && first.bits() != ty.bits()
        }
        FConvert => keeps_lanes && first.is_float() && ty.is_float() && first != ty,
        ConvertFToU | ConvertFToS => keeps_lanes && first.is_float() && is_integer(ty),
        ConvertUToF | ConvertSToF => keeps_lanes && is_integer(first) && ty.is_float(),
        Bitcast => width(first).is_some() && width(first) == width(ty),
        Dot => first.is_float() && first.lanes() > 1 && all_are(first) && ty == first.element(),
        Load => first.storage_class().is_some() && first.pointee() == ty,
        Store => first.storage_class().is_some() && first.pointee() == types[1],
        AtomicIAdd
        | AtomicISub
        | AtomicAnd
        | AtomicOr
        | AtomicXor
        | AtomicSMin
        | AtomicSMax
        | AtomicUMin
        | AtomicUMax
        | AtomicExchange
        | AtomicCompareExchange => {
            first.storage_class().is_some() && first.pointee() == ty && types.last() == Some(&ty)
        }
        AccessChain => {
            let member = member_type(program, first.pointee(), &operands[1..]);
            first.storage_class().is_some()
                && types[1..].iter().all(|&it| is_integer(it))
                && member.map(|it| it.pointer_like(first)) == Some(ty)
        }
        CompositeExtract => member_type(program, first, &operands[1..]) == Some(ty),
        CompositeConstruct if ty.is_number() => {
            types.iter().all(|it| it.is_number() && it.element() == ty.element())
                && types.iter().map(|it| it.lanes()).sum::<usize>() == ty.lanes()
        }
        SampledImage => {
            program.composite(ty) == Some(Composite::SampledImage(first))
                && program.composite(types[1]) == Some(Composite::Sampler)
        }
        SelectionMerge => first == Type::LABEL,
        LoopMerge => types[..2] == [Type::LABEL; 2],
        _ => true,
    }
}

fn fits_glsl(op: Glsl, ty: Type, types: &[Type]) -> bool {
    use Glsl::*;
    match op {
        RoundEven | Trunc | FAbs | Floor | Ceil | Fract | Sin | Cos | Tan | Asin | Acos | Atan
        | Sinh | Cosh | Tanh | Exp2 | Log2 | Sqrt | InverseSqrt | FMin | FMax | FClamp | NMin
        | NMax | NClamp | Fma => ty.is_float() && types.iter().all(|&it| it == ty),
        SAbs | UMin | UMax | SMin | SMax | UClamp | SClamp | FindILsb | FindSMsb | FindUMsb => {
            are_integers_like(ty, types)
        }
        _ => true,
    }
}

/// To SPIR-V, a bool is none.
fn is_integer(ty: Type) -> bool {
    ty.is_integer() && ty.bits() > 1
}

/// They may differ in sign.
fn are_integers_like(ty: Type, types: &[Type]) -> bool {
    is_integer(ty) && types.iter().all(|it| it.is_integer() && it.as_integer() == ty.as_integer())
}

/// That of what can be bitcast: a number, or an address.
fn width(ty: Type) -> Option<usize> {
    match ty.storage_class() {
        Some(_) => Some(64),
        None => (ty.is_number() && ty.bits() > 1).then(|| ty.bits() as usize * ty.lanes()),
    }
}

fn member_type(program: &Program, whole: Type, indices: &[Value]) -> Option<Type> {
    indices.iter().try_fold(whole, |ty, &index| {
        match (program.composite(ty), program.as_constant(index)) {
            (Some(Composite::Array { element, .. }), _) => Some(element),
            (
                Some(Composite::Block { array: member, .. } | Composite::Pair(member, _)),
                Some(0),
            )
            | (Some(Composite::Pair(_, member)), Some(1)) => Some(member),
            (Some(Composite::Matrix { component, .. }), _) => Some(component),
            (Some(Composite::Transform), _) => Some(Type::F32.times(3)),
            _ => (ty.lanes() > 1).then(|| ty.element()),
        }
    })
}
