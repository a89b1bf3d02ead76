//! Instructions on doubles. Each takes two components, the low word first.

use super::arithmetic::Operation;
use super::{Reader, Statement};
use crate::error::{Result, ensure};
use crate::front::dxbc::decode::{Operand, lanes};
use crate::front::dxbc::opcodes::Opcode;
use crate::ir::{DxOp, Op, Spv, Type, Value};

/// Also gives the type of the sources, and whether the result is a double.
fn operation(opcode: Opcode) -> (Type, Operation, bool) {
    use Op::{Dx, Spirv};
    use Opcode::*;
    let to_double = |from, op| (from, Operation::Plain(op, Type::F64), true);
    let from_double = |op, to| (Type::F64, Operation::Plain(Dx(op), to), false);
    let test = |op| (Type::F64, Operation::Test(Spirv(op)), false);
    match opcode {
        Dadd => to_double(Type::F64, Spirv(Spv::FAdd)),
        Dmul => to_double(Type::F64, Spirv(Spv::FMul)),
        Ddiv => to_double(Type::F64, Spirv(Spv::FDiv)),
        Dmin => to_double(Type::F64, Dx(DxOp::FMin)),
        Dmax => to_double(Type::F64, Dx(DxOp::FMax)),
        Dfma => to_double(Type::F64, Dx(DxOp::Fma)),
        Ftod => to_double(Type::F32, Dx(DxOp::FloatToFloat)),
        Itod => to_double(Type::I32, Spirv(Spv::ConvertSToF)),
        Utod => to_double(Type::I32, Spirv(Spv::ConvertUToF)),
        Dtof => from_double(DxOp::LegacyDoubleToFloat, Type::F32),
        Dtoi => from_double(DxOp::LegacyDoubleToSInt32, Type::I32),
        Dtou => from_double(DxOp::LegacyDoubleToUInt32, Type::I32),
        Deq => test(Spv::FOrdEqual),
        Dne => test(Spv::FUnordNotEqual),
        Dlt => test(Spv::FOrdLessThan),
        Dge => test(Spv::FOrdGreaterThanEqual),
        Drcp => (Type::F64, Operation::Reciprocal, true),
        Dmovc => (Type::F64, Operation::Select, true),
        _ => (Type::F64, Operation::Move, true),
    }
}

impl Reader<'_> {
    pub fn double(&mut self, statement: Statement) -> Result<()> {
        let Statement { instruction, results, sources } = statement;
        let ((ty, operation, gives_double), mask) =
            (operation(instruction.opcode), results[0].mask);
        let fits = if gives_double {
            matches!(mask, 0 | 0b0011 | 0b1100 | 0b1111)
        } else {
            mask.count_ones() <= 2
        };
        ensure!(fits, "the mask of a {} does not fit its results", instruction.opcode.mnemonic());
        let mut vector = [Value::NONE; 4];
        for (turn, lane) in lanes(if gives_double { mask & 0b0101 } else { mask }).enumerate() {
            // A double goes by its half of the register, and any other result by its turn.
            let half = if gives_double { lane / 2 } else { turn };
            let mut scalars = [Value::NONE; 3];
            for (at, source) in sources.iter().enumerate() {
                let is_test = instruction.opcode == Opcode::Dmovc && at == 0;
                scalars[at] = match if is_test { Type::I32 } else { ty } {
                    Type::F64 => self.read_double(source, half)?,
                    ty => self.read(source, 1 << half, ty)?[half],
                };
            }
            let is_precise = instruction.is_precise((1 + 2 * u8::from(gives_double)) << lane);
            vector[lane] = self.apply(operation, &scalars[..sources.len()], is_precise);
            if gives_double {
                let mut b = self.b();
                if instruction.saturates() {
                    vector[lane] = b.dx(DxOp::Saturate, Type::F64, &[vector[lane]]);
                }
                let words = b.dx_with_results(DxOp::SplitDouble, &[Type::I32; 2], &[vector[lane]]);
                [vector[lane], vector[lane + 1]] = [0, 1].map(|at| b.result(words, at));
            }
        }
        self.write(statement, vector)
    }

    fn read_double(&mut self, operand: &Operand, half: usize) -> Result<Value> {
        let words = self.read_unmodified(operand, 0b11 << (2 * half), Type::I32)?;
        let (low, high, mut b) = (words[2 * half], words[2 * half + 1], self.b());
        let split = (b.op(low) == Op::Result).then(|| b.operand(low, 0));
        let split = split
            .filter(|&it| b.op(it) == Op::Dx(DxOp::SplitDouble) && b.results(it).eq([low, high]));
        let value = match (split, b.as_constant(low), b.as_constant(high)) {
            (Some(split), ..) => b.operand(split, 0),
            (_, Some(low), Some(high)) => b.constant(Type::F64, high << 32 | low),
            _ => b.dx(DxOp::MakeDouble, Type::F64, &[low, high]),
        };
        Ok(self.modify(operand, value))
    }
}
