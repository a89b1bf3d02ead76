//! A NaN or an infinity that is written to a resource or an output, and where it was first made.
//!
//! Each float that such a write depends on gets a word beside it: 0 while it is finite, and else
//! the number of the instruction that first gave what is not. A constant has 0, since a shader that
//! writes one means to.

use rustc_hash::FxHashMap;

use super::places::{Places, plain};
use super::{Bug, Checker, Kind, counter};
use crate::analysis::Usage;
use crate::error::Result;
use crate::ir::{Arg, Builder, Call, DxOp, Family, Op, Program, Spv, Type, Value};
use crate::passes::workaround::flush_nan::new_floats;
use crate::shader::EntryPoint;

pub(super) fn run(
    checker: &mut Checker,
    program: &mut Program,
    entry: &EntryPoint,
    usage: &mut Usage,
) -> Result<()> {
    let writes = find_writes(program);
    if writes.is_empty() {
        return Ok(());
    }
    usage.insert(DxOp::IsFinite);
    let origins =
        track(checker, program, entry, writes.iter().flat_map(|it| it.1.clone()).collect());
    for (at, floats) in writes {
        let text = format!(
            "{{float}} is written to {}, and comes from {{origin}}",
            subject(&checker.places, program, entry, at).unwrap_or_default()
        );
        let b = &mut program.before(at);
        let [mut bits, mut origin] = [b.u32(0); 2];
        for &float in floats.iter().rev() {
            let (own, own_bits) = (origins[&float], bits_of(b, float));
            let is_bad = b.differ(own, 0);
            (bits, origin) = (b.select(is_bad, own_bits, bits), b.select(is_bad, own, origin));
        }
        let is_bad = b.differ(origin, 0);
        checker.report_if(
            b,
            is_bad,
            Bug { kind: Kind::Float, at, text: &text, values: &[bits, origin] },
        )?;
    }
    Ok(())
}

/// For a host: the first NaN or infinity of each thread, whether it is written or not. It is kept
/// until the thread ends, so that the code of a report is not repeated for each float.
pub(super) fn report_first(
    checker: &mut Checker,
    program: &mut Program,
    entry: &EntryPoint,
    usage: &mut Usage,
) -> Result<()> {
    usage.insert(DxOp::IsFinite);
    let kept = [counter(program)?, counter(program)?];
    let load = |b: &mut Builder| kept.map(|it| b.push(Op::Load, Type::I32, &[it]));
    for (float, maker) in new_floats(program) {
        let text = describe(&checker.places, program, entry, maker);
        let b = &mut program.after(maker);
        let (earlier, own) =
            (load(b), [checker.number_instruction(b, Value::NONE, &text), bits_of(b, float)]);
        let (has_one, is_finite) = (b.differ(earlier[0], 0), is_finite(b, float));
        let stays = b.either(has_one, is_finite);
        for ((variable, earlier), own) in kept.into_iter().zip(earlier).zip(own) {
            let value = b.select(stays, earlier, own);
            b.push(Op::Store, Type::VOID, &[variable, value]);
        }
    }
    for exit in program.family(Family::Return).collect::<Vec<_>>() {
        use DxOp::{AcceptHitAndEndSearch, DispatchMesh, IgnoreHit};
        // These must stay just before their return.
        let last = program.previous(exit);
        let ends =
            matches!(program.op(last), Op::Dx(AcceptHitAndEndSearch | DispatchMesh | IgnoreHit));
        let b = &mut program.before(if ends { last } else { exit });
        let [instruction, bits] = load(b);
        let has_one = b.differ(instruction, 0);
        checker.tell_host_if(b, has_one, instruction, |_, _| bits);
    }
    Ok(())
}

/// Each instruction that lets floats out of the shader, with those that are not constant.
fn find_writes(program: &Program) -> Vec<(Value, Vec<Value>)> {
    let families = [Family::Buffer, Family::View, Family::Texture, Family::Io];
    let calls = families.into_iter().flat_map(|family| program.calls(family));
    let writes = calls.map(|call| (call.value, written_floats(program, call)));
    writes.filter(|(_, floats)| !floats.is_empty()).collect()
}

/// Those of `asuint` too, which is how a float gets into a raw buffer.
fn written_floats(program: &Program, call: Call) -> Vec<Value> {
    use DxOp::*;
    let values = match call.op {
        BufferStore | RawBufferStore | RawBufferVectorStore | TextureStore | TextureStoreSample => {
            call.list(Arg::Values)
        }
        StoreOutput | StorePatchConstant | StoreVertexOutput | StorePrimitiveOutput => {
            call.list(Arg::Source)
        }
        _ => &[],
    };
    let as_float = |value: Value| match program.op(value) {
        Op::Spirv(Spv::Bitcast) | Op::Dx(BitcastF16toI16 | BitcastF32toI32 | BitcastF64toI64) => {
            program.operand(value, 0)
        }
        _ => value,
    };
    let floats = values.iter().map(|&it| as_float(program.resolve(it)));
    floats.filter(|&it| is_tracked(program, it)).collect()
}

fn is_tracked(program: &Program, value: Value) -> bool {
    let ty = program.ty(value);
    ty.is_float() && ty.lanes() == 1 && !program.op(value).is_everywhere()
}

/// The floats from which a value can inherit what is wrong with it.
fn parents(program: &Program, value: Value) -> Vec<Value> {
    use Family::{Conversion, Float, Quad, Wave};
    let inherits = match program.op(value) {
        Op::Dx(op) => matches!(op.description().family, Float | Conversion | Wave | Quad),
        op => matches!(op, Op::Spirv(_) | Op::Glsl(_) | Op::Copy | Op::Phi),
    };
    let operands = program.operands(value).iter().map(|&it| program.resolve(it));
    operands.filter(|&it| inherits && is_tracked(program, it)).collect()
}

/// Gives the word beside each of these floats, and beside all that they depend on.
fn track(
    checker: &mut Checker,
    program: &mut Program,
    entry: &EntryPoint,
    mut floats: Vec<Value>,
) -> FxHashMap<Value, Value> {
    // Every word exists before any gets its operands, so loops need no order.
    let (mut origins, mut found, zero) = (FxHashMap::default(), Vec::new(), program.u32(0));
    while let Some(float) = floats.pop() {
        origins.entry(float).or_insert_with(|| {
            floats.extend(parents(program, float));
            found.push(float);
            match program.op(float) {
                Op::Phi => program.before(float).push(Op::Phi, Type::I32, &[]),
                _ => program.after(maker(program, float)).value(Spv::Select, Type::I32, &[]),
            }
        });
    }
    for float in found {
        let word_for = |program: &Program, operand: Value| {
            origins.get(&program.resolve(operand)).copied().unwrap_or(zero)
        };
        let operands = match (program.op(float), program.operands(float)) {
            (Op::Phi, _) => {
                let incoming = program.incoming(float).iter();
                incoming.flat_map(|&[value, edge]| [word_for(program, value), edge]).collect()
            }
            (Op::Spirv(Spv::Select), &[condition, left, right]) => {
                vec![condition, word_for(program, left), word_for(program, right)]
            }
            _ => {
                let text = describe(&checker.places, program, entry, maker(program, float));
                let b = &mut program.before(origins[&float]);
                let own = checker.buffer.origin(b, &text);
                let own = b.u32(own);
                let origin = parents(b, float).iter().rev().fold(own, |later, parent| {
                    let is_bad = b.differ(origins[parent], 0);
                    b.select(is_bad, origins[parent], later)
                });
                vec![is_finite(b, float), zero, origin]
            }
        };
        program.set_operands(origins[&float], &operands);
    }
    origins
}

fn maker(program: &Program, value: Value) -> Value {
    if program.op(value) == Op::Result { program.operand(value, 0) } else { value }
}

fn bits_of(b: &mut Builder, float: Value) -> Value {
    let full = b.resize_float(float, Type::F32);
    b.bitcast(full, Type::I32)
}

fn is_finite(b: &mut Builder, float: Value) -> Value {
    if b.ty(float) != Type::F64 {
        return b.dx(DxOp::IsFinite, Type::BOOL, &[float]);
    }
    let [is_nan, is_infinite] = [Spv::IsNan, Spv::IsInf].map(|op| b.unary(op, Type::BOOL, float));
    let is_either = b.either(is_nan, is_infinite);
    b.not(is_either)
}

/// The resource or the signature element that an instruction accesses.
fn subject(places: &Places, program: &Program, entry: &EntryPoint, at: Value) -> Option<String> {
    let call = program.as_call(at)?;
    if let Some(handle) = call.optional(Arg::Handle) {
        return Some(places.resource(program, program.resolve(handle)).into());
    }
    let id = program.as_constant(call.optional(Arg::Element)?)?;
    let element = entry.elements(call.op.signature(entry.stage)).get(id as usize)?;
    Some(format!("{}{}", plain(element.semantic), element.indices[0]))
}

fn describe(places: &Places, program: &Program, entry: &EntryPoint, maker: Value) -> String {
    let what = match (subject(places, program, entry, maker), program.op(maker)) {
        (Some(subject), _) => format!("a read of {subject}"),
        (_, Op::Load) => "a read of a variable".into(),
        (_, Op::Spirv(Spv::FAdd)) => "an addition".into(),
        (_, Op::Spirv(Spv::FSub)) => "a subtraction".into(),
        (_, Op::Spirv(Spv::FMul)) => "a multiplication".into(),
        (_, Op::Spirv(Spv::FDiv | Spv::FRem)) => "a division".into(),
        (_, Op::Spirv(Spv::Bitcast)) => "asfloat".into(),
        (_, Op::Dx(op)) => format!("the operation {op:?}"),
        _ => "a conversion".into(),
    };
    Places::line(program, maker).map_or(what.clone(), |line| format!("{what} at {line}"))
}
