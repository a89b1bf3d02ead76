//! Instructions on 32-bit components.

use super::operands::each;
use super::{ANY, Reader, Statement, Vector};
use crate::error::{Result, invalid};
use crate::front::dxbc::decode::lanes;
use crate::front::dxbc::opcodes::Opcode;
use crate::ir::{Class, DxOp, Flags, Op, Spv, Type, Value};

/// What an instruction does to one component.
#[derive(Clone, Copy)]
pub(super) enum Operation {
    Move,
    /// On the first source's bits, between the second and the third.
    Select,
    /// With the type of its result.
    Plain(Op, Type),
    /// Its result is all ones or zero.
    Test(Op),
    /// Only five bits of the count matter.
    Shift(Spv),
    Reciprocal,
}

/// Also gives the type of the sources.
fn operation(opcode: Opcode) -> Option<(Type, Operation)> {
    use Op::{Dx, Spirv};
    use Opcode::*;
    use Operation::{Move, Plain, Reciprocal, Select, Shift, Test};
    let float = |op| (Type::F32, Plain(op, Type::F32));
    let integer = |op| (Type::I32, Plain(op, Type::I32));
    Some(match opcode {
        Mov => (ANY, Move),
        Movc => (ANY, Select),

        Add => float(Spirv(Spv::FAdd)),
        Mul => float(Spirv(Spv::FMul)),
        Div => float(Spirv(Spv::FDiv)),
        Rcp => (Type::F32, Reciprocal),
        Mad => float(Dx(DxOp::FMad)),
        Min => float(Dx(DxOp::FMin)),
        Max => float(Dx(DxOp::FMax)),
        Exp => float(Dx(DxOp::Exp)),
        Log => float(Dx(DxOp::Log)),
        Frc => float(Dx(DxOp::Frc)),
        Sqrt => float(Dx(DxOp::Sqrt)),
        Rsq => float(Dx(DxOp::Rsqrt)),
        RoundNe => float(Dx(DxOp::Round_ne)),
        RoundNi => float(Dx(DxOp::Round_ni)),
        RoundPi => float(Dx(DxOp::Round_pi)),
        RoundZ => float(Dx(DxOp::Round_z)),
        DerivRtx | DerivRtxCoarse => float(Dx(DxOp::DerivCoarseX)),
        DerivRty | DerivRtyCoarse => float(Dx(DxOp::DerivCoarseY)),
        DerivRtxFine => float(Dx(DxOp::DerivFineX)),
        DerivRtyFine => float(Dx(DxOp::DerivFineY)),
        Eq => (Type::F32, Test(Spirv(Spv::FOrdEqual))),
        Ne => (Type::F32, Test(Spirv(Spv::FUnordNotEqual))),
        Lt => (Type::F32, Test(Spirv(Spv::FOrdLessThan))),
        Ge => (Type::F32, Test(Spirv(Spv::FOrdGreaterThanEqual))),

        Iadd => integer(Spirv(Spv::IAdd)),
        Ineg => integer(Spirv(Spv::SNegate)),
        And => integer(Spirv(Spv::BitwiseAnd)),
        Or => integer(Spirv(Spv::BitwiseOr)),
        Xor => integer(Spirv(Spv::BitwiseXor)),
        Not => integer(Spirv(Spv::Not)),
        Imad => integer(Dx(DxOp::IMad)),
        Umad => integer(Dx(DxOp::UMad)),
        Imin => integer(Dx(DxOp::IMin)),
        Imax => integer(Dx(DxOp::IMax)),
        Umin => integer(Dx(DxOp::UMin)),
        Umax => integer(Dx(DxOp::UMax)),
        Countbits => integer(Dx(DxOp::Countbits)),
        FirstbitHi => integer(Dx(DxOp::FirstbitHi)),
        FirstbitLo => integer(Dx(DxOp::FirstbitLo)),
        FirstbitShi => integer(Dx(DxOp::FirstbitSHi)),
        Bfrev => integer(Dx(DxOp::Bfrev)),
        Ubfe => integer(Dx(DxOp::Ubfe)),
        Ibfe => integer(Dx(DxOp::Ibfe)),
        Bfi => integer(Dx(DxOp::Bfi)),
        Msad => integer(Dx(DxOp::Msad)),
        Ishl => (Type::I32, Shift(Spv::ShiftLeftLogical)),
        Ishr => (Type::I32, Shift(Spv::ShiftRightArithmetic)),
        Ushr => (Type::I32, Shift(Spv::ShiftRightLogical)),
        Ieq => (Type::I32, Test(Spirv(Spv::IEqual))),
        Ine => (Type::I32, Test(Spirv(Spv::INotEqual))),
        Ilt => (Type::I32, Test(Spirv(Spv::SLessThan))),
        Ige => (Type::I32, Test(Spirv(Spv::SGreaterThanEqual))),
        Ult => (Type::I32, Test(Spirv(Spv::ULessThan))),
        Uge => (Type::I32, Test(Spirv(Spv::UGreaterThanEqual))),
        CheckAccessFullyMapped => (Type::I32, Test(Dx(DxOp::CheckAccessFullyMapped))),

        Ftoi => (Type::F32, Plain(Dx(DxOp::FloatToSigned), Type::I32)),
        Ftou => (Type::F32, Plain(Dx(DxOp::FloatToUnsigned), Type::I32)),
        F32tof16 => (Type::F32, Plain(Dx(DxOp::LegacyF32ToF16), Type::I32)),
        Itof => (Type::I32, Plain(Spirv(Spv::ConvertSToF), Type::F32)),
        Utof => (Type::I32, Plain(Spirv(Spv::ConvertUToF), Type::F32)),
        F16tof32 => (Type::I32, Plain(Dx(DxOp::LegacyF16ToF32), Type::F32)),
        _ => return None,
    })
}

impl Reader<'_> {
    #[inline]
    pub fn apply(&mut self, operation: Operation, sources: &[Value], is_precise: bool) -> Value {
        let result = match operation {
            Operation::Move => return sources[0],
            Operation::Select => return self.select(sources[0], sources[1], sources[2]),
            Operation::Plain(op, ty) => self.program.append(op, ty, sources),
            Operation::Test(op) => {
                let holds = self.program.append(op, Type::BOOL, sources);
                return self.b().resize_signed(holds, Type::I32);
            }
            Operation::Shift(op) => {
                let count = match self.program.as_constant(sources[1]) {
                    Some(count) => self.program.constant(Type::I32, count & 31),
                    None => self.b().and(sources[1], 31),
                };
                return self.b().binary(op, sources[0], count);
            }
            Operation::Reciprocal => {
                let one = self.program.float(self.program.ty(sources[0]), 1.0);
                self.b().fdiv(one, sources[0])
            }
        };
        if is_precise && self.program.ty(sources[0]).is_float() {
            self.program.has_precise = true;
            self.program.add_flags(result, Flags::PRECISE);
        }
        result
    }

    /// A float beside a word of unknown type is left to the inference of types.
    fn select(&mut self, test: Value, if_true: Value, if_false: Value) -> Value {
        let ty = self.program.ty(if_true);
        let ty = if ty == self.program.ty(if_false) { ty } else { Type::I32 };
        let [if_true, if_false] = [if_true, if_false].map(|value| self.cast(value, ty));
        let mut b = self.b();
        let holds = b.differ(test, 0);
        b.select(holds, if_true, if_false)
    }

    /// The lanes of each source. With [`ANY`], the first of several is the test.
    fn sources(&mut self, statement: Statement, mask: u8, ty: Type) -> Result<[Vector; 4]> {
        let has_test = ty == ANY && statement.sources.len() > 1;
        let ty = if ty == ANY && statement.instruction.saturates() { Type::F32 } else { ty };
        let mut vectors = [[Value::NONE; 4]; 4];
        for (at, source) in statement.sources.iter().enumerate() {
            vectors[at] =
                self.read(source, mask, if has_test && at == 0 { Type::I32 } else { ty })?;
        }
        Ok(vectors)
    }

    pub fn componentwise(&mut self, statement: Statement) -> Result<()> {
        let Statement { instruction, results, sources } = statement;
        let opcode = instruction.opcode;
        let (ty, operation) =
            operation(opcode).ok_or_else(|| invalid!("{} is out of place", opcode.mnemonic()))?;
        if matches!(operation, Operation::Plain(Op::Dx(op), _) if op.class() == Class::Derivative) {
            self.check_derivative(opcode)?;
        }
        let vectors = self.sources(statement, results[0].mask, ty)?;
        let vector = each(results[0].mask, |lane| {
            let scalars = vectors.map(|vector| vector[lane]);
            Ok(self.apply(operation, &scalars[..sources.len()], instruction.is_precise(1 << lane)))
        })?;
        self.write(statement, vector)
    }

    pub fn dot(&mut self, statement: Statement) -> Result<()> {
        let (op, count) = match statement.instruction.opcode {
            Opcode::Dp2 => (DxOp::Dot2, 2),
            Opcode::Dp3 => (DxOp::Dot3, 3),
            _ => (DxOp::Dot4, 4),
        };
        let [left, right, ..] = self.sources(statement, (1 << count) - 1, Type::F32)?;
        let mut scalars = [left, right];
        scalars.as_flattened_mut().copy_within(4.., count);
        let (operation, is_precise) =
            (Operation::Plain(Op::Dx(op), Type::F32), statement.instruction.is_precise(0xf));
        let sum = self.apply(operation, &scalars.as_flattened()[..2 * count], is_precise);
        self.write(statement, [sum; 4])
    }

    /// Either result may be null, and is then not worked out.
    pub fn two_results(&mut self, statement: Statement) -> Result<()> {
        let opcode = statement.instruction.opcode;
        let masks = [0, 1].map(|at| statement.results[at].mask);
        let ty = match opcode {
            Opcode::Sincos => Type::F32,
            Opcode::Swapc => ANY,
            _ => Type::I32,
        };
        let sources = self.sources(statement, masks[0] | masks[1], ty)?;
        let places = [self.place_of(&statement.results[0])?, self.place_of(&statement.results[1])?];
        let mut vectors = [[Value::NONE; 4]; 2];
        for lane in lanes(masks[0] | masks[1]) {
            let is_wanted = masks.map(|mask| mask >> lane & 1 != 0);
            [vectors[0][lane], vectors[1][lane]] =
                self.pair(opcode, sources.map(|it| it[lane]), is_wanted);
        }
        (0..2).try_for_each(|at| {
            let vector = self.saturated(statement, masks[at], vectors[at]);
            self.write_to(places[at], masks[at], vector)
        })
    }

    fn pair(&mut self, opcode: Opcode, [x, y, z, _]: Vector, is_wanted: [bool; 2]) -> [Value; 2] {
        let mut b = self.b();
        let (op, second) = match opcode {
            Opcode::Swapc => return [self.select(x, z, y), self.select(x, y, z)],
            Opcode::Sincos | Opcode::Udiv => {
                let (ops, sources) = match opcode {
                    Opcode::Sincos => ([DxOp::Sin, DxOp::Cos], &[x][..]),
                    _ => ([DxOp::DivideUnsigned, DxOp::RemainderUnsigned], &[x, y][..]),
                };
                let ty = b.ty(x);
                return [0, 1].map(|at| {
                    if is_wanted[at] { b.dx(ops[at], ty, sources) } else { Value::NONE }
                });
            }
            Opcode::Imul | Opcode::Umul if !is_wanted[0] => return [Value::NONE, b.mul(x, y)],
            Opcode::Imul => (DxOp::IMul, Type::I32),
            Opcode::Umul => (DxOp::UMul, Type::I32),
            Opcode::Uaddc => (DxOp::UAddc, Type::BOOL),
            _ => (DxOp::USubb, Type::BOOL),
        };
        let call = b.dx_with_results(op, &[Type::I32, second], &[x, y]);
        let results = [0, 1].map(|at| b.result(call, at));
        results.map(|result| b.resize(result, Type::I32))
    }
}
