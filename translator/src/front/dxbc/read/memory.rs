//! Raw and structured buffers, groupshared memory, atomics and barriers.

use super::operands::{components, each, swizzle};
use super::textures::coordinates;
use super::{ANY, Reader, Statement};
use crate::ResourceKind;
use crate::error::{Result, ensure};
use crate::front::dxbc::decode::{Operand, lanes};
use crate::front::dxbc::opcodes::Opcode;
use crate::front::dxbc::tokens::{RegisterFile, flag};
use crate::ir::{AtomicOp, DxOp, Op, Type, Value};

/// The bits of `Barrier`'s mode, from the lowest.
const BARRIER_FLAGS: [u32; 4] =
    [flag::SYNC_THREADS, flag::SYNC_UAV_GLOBAL, flag::SYNC_UAV_GROUP, flag::SYNC_GROUPSHARED];

pub(super) fn atomic_op(opcode: Opcode) -> Option<AtomicOp> {
    use Opcode::*;
    Some(match opcode {
        AtomicIadd | ImmAtomicIadd => AtomicOp::Add,
        AtomicAnd | ImmAtomicAnd => AtomicOp::And,
        AtomicOr | ImmAtomicOr => AtomicOp::Or,
        AtomicXor | ImmAtomicXor => AtomicOp::Xor,
        AtomicImin | ImmAtomicImin => AtomicOp::SignedMin,
        AtomicImax | ImmAtomicImax => AtomicOp::SignedMax,
        AtomicUmin | ImmAtomicUmin => AtomicOp::UnsignedMin,
        AtomicUmax | ImmAtomicUmax => AtomicOp::UnsignedMax,
        ImmAtomicExch => AtomicOp::Exchange,
        AtomicCmpStore | ImmAtomicCmpExch => AtomicOp::CompareExchange,
        _ => return None,
    })
}

enum Address {
    /// The handle and both coordinates.
    Buffer([Value; 3]),
    Groupshared(Value),
}

impl Reader<'_> {
    /// `place` is a byte offset, after an element's index if the memory is structured.
    fn address(&mut self, memory: &Operand, place: &[Operand]) -> Result<Address> {
        let mut numbers = [self.program.undef(Type::I32); 2];
        for (number, operand) in numbers.iter_mut().zip(place) {
            *number = self.scalar(operand, Type::I32)?;
        }
        let (address, is_structured) = if memory.file == RegisterFile::Groupshared {
            let (start, stride) = self.array(memory.file, memory.numbers::<1>()?[0])?;
            (Address::Groupshared(self.shared_pointer(start, stride, numbers)), stride.is_some())
        } else {
            let (handle, shape) = self.handle(memory)?;
            ensure!(
                shape.kind.is_untyped(),
                "a {:?} is accessed as a raw or structured buffer",
                shape.kind
            );
            (
                Address::Buffer([handle, numbers[0], numbers[1]]),
                shape.kind == ResourceKind::StructuredBuffer,
            )
        };
        ensure!(
            is_structured == (place.len() == 2),
            "raw memory is accessed as structured, or the reverse"
        );
        Ok(address)
    }

    fn shared_pointer(
        &mut self,
        start: Value,
        stride: Option<u32>,
        [first, second]: [Value; 2],
    ) -> Value {
        let (element, bytes) = match stride {
            Some(stride) => (self.offset(start, first, stride), second),
            None => (start, first),
        };
        let words = match self.program.as_constant(bytes) {
            Some(bytes) => self.program.constant(Type::I32, bytes / 4),
            None => self.b().shr(bytes, 2),
        };
        self.offset(element, words, 4)
    }

    pub fn load_words(&mut self, statement: Statement) -> Result<()> {
        let (place, memory) = statement.sources.split_at(statement.sources.len() - 1);
        match self.address(&memory[0], place)? {
            Address::Buffer(operands) => {
                self.fetch(statement, &memory[0], DxOp::BufferLoad, Type::I32, &operands)
            }
            Address::Groupshared(pointer) => {
                ensure!(statement.results.len() == 1, "groupshared memory has no status");
                let wanted = components(&memory[0], statement.results[0].mask);
                let vector = each(wanted, |word| Ok(self.load_word(pointer, word, Type::I32)))?;
                self.write(statement, swizzle(&memory[0], vector))
            }
        }
    }

    pub fn store_words(&mut self, statement: Statement) -> Result<()> {
        let (sources, last) = (statement.sources, statement.sources.len() - 1);
        let mask = sources[0].mask;
        ensure!(matches!(mask, 0b1 | 0b11 | 0b111 | 0b1111), "the mask of a store has a gap");
        match self.address(&sources[0], &sources[1..last])? {
            Address::Buffer([handle, first, second]) => {
                // The modifiers of a store, like those of a move, are a float's.
                let vector = self.read(&sources[last], mask, ANY)?;
                let [x, y, z, w] = vector.map(|word| match word {
                    Value::NONE => self.program.undef(Type::I32),
                    _ => self.cast(word, Type::I32),
                });
                let mask = self.program.constant(Type::I8, mask.into());
                self.b().dx(
                    DxOp::BufferStore,
                    Type::VOID,
                    &[handle, first, second, x, y, z, w, mask],
                );
            }
            Address::Groupshared(pointer) => {
                let vector = self.read(&sources[last], mask, ANY)?;
                lanes(mask).for_each(|word| self.store_word(pointer, word, vector[word]));
            }
        }
        Ok(())
    }

    pub fn atomic(&mut self, op: AtomicOp, statement: Statement) -> Result<()> {
        let (memory, place, sources) =
            (&statement.sources[0], &statement.sources[1], &statement.sources[2..]);
        let comparand = self.scalar(&sources[0], Type::I32)?;
        let value = sources.get(1).map_or(Ok(comparand), |value| self.scalar(value, Type::I32))?;
        let old = if memory.file == RegisterFile::Groupshared {
            let (start, stride) = self.array(memory.file, memory.numbers::<1>()?[0])?;
            let [first, second, ..] =
                self.leading(place, 1 + usize::from(stride.is_some()), Type::I32)?;
            let pointer = self.shared_pointer(start, stride, [first, second]);
            self.program.append(
                Op::Atomic(op),
                Type::I32,
                &[pointer, value, comparand][..1 + sources.len()],
            )
        } else {
            let (handle, shape) = self.handle(memory)?;
            let [x, y, z, _] = self.leading(place, coordinates(shape.kind).1, Type::I32)?;
            let mut b = self.b();
            if op == AtomicOp::CompareExchange {
                b.dx(DxOp::AtomicCompareExchange, Type::I32, &[handle, x, y, z, comparand, value])
            } else {
                let op = b.u32(op as u32);
                b.dx(DxOp::AtomicBinOp, Type::I32, &[handle, op, x, y, z, value])
            }
        };
        if statement.results.is_empty() { Ok(()) } else { self.write(statement, [old; 4]) }
    }

    pub fn update_counter(&mut self, statement: Statement) -> Result<()> {
        let (handle, _) = self.handle(&statement.sources[0])?;
        let step =
            if statement.instruction.opcode == Opcode::ImmAtomicAlloc { 1 } else { u64::MAX };
        let step = self.program.constant(Type::I8, step);
        let count = self.b().dx(DxOp::BufferUpdateCounter, Type::I32, &[handle, step]);
        self.write(statement, [count; 4])
    }

    pub fn sync(&mut self, statement: Statement) -> Result<()> {
        let bits = BARRIER_FLAGS
            .iter()
            .zip(0..)
            .map(|(&flag, bit)| u32::from(statement.instruction.has(flag)) << bit);
        let mode = self.program.u32(bits.sum());
        self.b().dx(DxOp::Barrier, Type::VOID, &[mode]);
        Ok(())
    }
}
