//! The two raw buffers of a node: the launch block and the queue memory.

use super::records::Memory;
use crate::error::Result;
use crate::ir::{AtomicOp, Builder, DxOp, Index, Program, Spv, Type, Value};
use crate::shader::{Range, Registers, Resource, Shape};
use crate::{Node, ResourceClass, ResourceKind};

#[derive(Clone, Copy)]
pub(super) struct Buffer {
    handle: Value,
}

impl Buffer {
    pub fn new(program: &mut Program, class: ResourceClass, is_coherent: bool) -> Result<Self> {
        let registers = Registers { class, space: Node::REGISTER_SPACE, first: 0, count: Some(1) };
        let shape = Shape::new(class, ResourceKind::RawBuffer, 0, 0)?;
        let resource = program.intern_resource(Resource {
            range: Range::Registers(registers),
            shape: Some(Shape { globally_coherent: is_coherent, ..shape }),
            non_uniform: false,
        })?;
        Ok(Self { handle: program.constant(Type::handle(resource), 0) })
    }

    pub fn word(self, b: &mut Builder, base: impl Into<Index>, offset: u32) -> Value {
        self.load(b, base.into().plus(offset), Type::I32)
    }
}

impl Memory for Buffer {
    fn load(&self, b: &mut Builder, address: Index, ty: Type) -> Value {
        let [mask, alignment] = mask_and_alignment(b, ty);
        let operands = [self.handle, address.value(b), b.u32(0), mask, alignment];
        let call = b.dx_with_results(DxOp::RawBufferLoad, &[ty, ty, ty, ty, Type::I32], &operands);
        b.results(call).skip(1).for_each(|unused| b.remove(unused));
        b.result(call, 0)
    }

    fn store(&self, b: &mut Builder, address: Index, value: Value) {
        let ([mask, alignment], zero) = (mask_and_alignment(b, b.ty(value)), b.u32(0));
        let operands =
            [&[self.handle, address.value(b), zero][..], &[value; 4], &[mask, alignment]];
        b.dx(DxOp::RawBufferStore, Type::VOID, &operands.concat());
    }

    fn atomic(&self, b: &mut Builder, op: AtomicOp, address: Index, operands: &[Value]) -> Value {
        let (address, zero, ty) = (address.value(b), b.u32(0), b.ty(operands[0]));
        let (op, value) = match (op, operands) {
            (_, &[value, comparand]) => {
                let operands = [self.handle, address, zero, zero, comparand, value];
                return b.dx(DxOp::AtomicCompareExchange, ty, &operands);
            }
            (AtomicOp::Sub, _) => (AtomicOp::Add, b.unary(Spv::SNegate, ty, operands[0])),
            _ => (op, operands[0]),
        };
        let op = b.u32(op as u32);
        b.dx(DxOp::AtomicBinOp, ty, &[self.handle, op, address, zero, zero, value])
    }
}

/// Records are aligned to four bytes only.
fn mask_and_alignment(b: &mut Builder, ty: Type) -> [Value; 2] {
    [b.constant(Type::I8, 1), b.u32(ty.bytes().min(4))]
}
