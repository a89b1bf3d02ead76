//! LLVM's instructions on memory. Addresses become offsets into flat variables.

use super::body::Body;
use super::codes::ReadModifyWrite;
use super::values::{Operand, Record};
use crate::error::{Result, ensure, invalid};
use crate::front::dxil::bitcode::{TypeId, TypeKind};
use crate::ir::{AtomicOp, Flags, Op, Storage, Type, Value, Variable};
use crate::limits;

impl Body<'_, '_> {
    /// Declares memory for `count` values of a type, and gives its address.
    pub fn variable(&mut self, ty: TypeId, count: u32, storage: Storage) -> Result<Value> {
        let program = &mut self.loader.program;
        let layout = self.types.layout(ty);
        let size = layout.size.saturating_mul(count);
        limits::VARIABLE_BYTES.check(size as usize)?;
        let cell = match layout.uniform {
            Some(ty) if ty.is_float() || matches!(ty, Type::I16 | Type::I64) => ty,
            _ => Type::I32,
        };
        let cell_size = cell.size(program.native_16_bit);
        let cell_count = size.div_ceil(cell_size).max(1);
        let granule = layout.smallest.clamp(1, cell_size);
        program.add_variable(Variable {
            storage,
            cell,
            cell_count,
            granule,
            initializer: None,
            global: None,
        })
    }

    pub fn alloca(&mut self, record: &mut Record) -> Result<Operand> {
        const NAMES_POINTEE: u64 = 1 << 6;
        let &[ty, _, count, flags] = record.0 else {
            return Err(invalid!("an alloca is malformed"));
        };
        let mut ty = self.types.id(ty)?;
        if let (0, TypeKind::Pointer { pointee, .. }) = (flags & NAMES_POINTEE, self.types.kind(ty))
        {
            ty = self.types.id(pointee.0.into())?;
        }
        let count = self.constant(count, 0)?;
        let count = self.loader.program.immediate(self.as_scalar(count)?)?;
        self.variable(ty, count, Storage::Local).map(Operand::scalar)
    }

    pub fn get_element_pointer(&mut self, record: &mut Record) -> Result<Operand> {
        let (in_bounds, source) = (record.field()? != 0, self.types.id(record.field()?)?);
        let base = self.scalar_operand(record)?;
        // Nearly all are `array[index]`.
        if let &[first, second] = record.0
            && let (Some(first), Some(second)) =
                (self.known_scalar(first), self.known_scalar(second))
        {
            return self.address(source, base, &[first, second], in_bounds).map(Operand::scalar);
        }
        let (mut indices, mut count) = ([base; limits::TYPE_DEPTH.max + 1], 0);
        while !record.0.is_empty() {
            limits::TYPE_DEPTH.check(count)?;
            indices[count] = self.scalar_operand(record)?;
            count += 1;
        }
        self.address(source, base, &indices[..count], in_bounds).map(Operand::scalar)
    }

    /// The base is a pointer, or the handle of a library's resource array.
    pub fn address(
        &mut self,
        mut ty: TypeId,
        mut address: Value,
        indices: &[Value],
        in_bounds: bool,
    ) -> Result<Value> {
        ensure!(!self.type_of(address).is_number(), "a number is used as a pointer");
        let is_resource = self.type_of(address) == Type::HANDLE;
        for (position, &index) in indices.iter().enumerate() {
            let index_type = self.type_of(index);
            ensure!(
                index_type.is_integer() && index_type != Type::BOOL,
                "an index is not an integer"
            );
            match self.types.kind(ty) {
                _ if position == 0 => {}
                TypeKind::Array { element, .. } | TypeKind::Vector { element, .. } => ty = element,
                _ => {
                    let field = self.loader.program.as_constant(index).unwrap_or(u64::MAX);
                    let member = self.types.member(ty, field)?;
                    address =
                        if is_resource { address } else { self.moved(address, member.offset)? };
                    ty = member.ty;
                    continue;
                }
            }
            let stride =
                if is_resource { self.resource_count(ty) } else { self.types.layout(ty).size };
            address = self.offset(address, index, stride, in_bounds)?;
        }
        Ok(address)
    }

    fn resource_count(&self, mut ty: TypeId) -> u32 {
        let mut count = 1_u32;
        while let TypeKind::Array { element, length } = self.types.kind(ty) {
            (ty, count) = (element, count.saturating_mul(length));
        }
        count
    }

    pub fn moved(&mut self, pointer: Value, bytes: u32) -> Result<Value> {
        if bytes == 0 {
            return Ok(pointer);
        }
        let one = self.loader.program.constant(Type::I32, 1);
        self.offset(pointer, one, bytes, false)
    }

    fn offset(&mut self, base: Value, index: Value, stride: u32, in_bounds: bool) -> Result<Value> {
        let program = &mut self.loader.program;
        let ty = program.ty(base);
        match (program.as_constant(base), program.as_constant(index)) {
            (_, Some(0)) => Ok(base),
            (Some(start), Some(steps)) => {
                let steps = program.ty(index).sign_extend(steps) as u64;
                let distance = steps.wrapping_mul(program.stride_in_granules(ty, stride)?.into());
                Ok(program.constant(ty, start.wrapping_add(distance)))
            }
            _ => {
                // What an index does to a handle is left for analysis to decide.
                let ty = if ty.variable().is_some() { ty } else { ty.erased() };
                Ok(self.push_offset(ty, [base, index], stride, in_bounds))
            }
        }
    }

    pub fn push_offset(
        &mut self,
        ty: Type,
        operands: [Value; 2],
        stride: u32,
        in_bounds: bool,
    ) -> Value {
        let offset = self.push(Op::Offset { stride }, ty, &operands);
        self.builder().flagged(offset, Flags::IN_BOUNDS.when(in_bounds))
    }

    fn pointer(&mut self, record: &mut Record) -> Result<Value> {
        let pointer = self.scalar_operand(record)?;
        ensure!(
            self.type_of(pointer) == Type::POINTER,
            "memory is accessed through {}",
            self.type_of(pointer)
        );
        Ok(pointer)
    }

    pub fn load(&mut self, record: &mut Record) -> Result<Operand> {
        let pointer = self.scalar_operand(record)?;
        match self.type_of(pointer) {
            // Whatever struct a library declares a resource as, loading it gives the resource.
            Type::HANDLE => return Ok(Operand::scalar(pointer)),
            ty => ensure!(ty == Type::POINTER, "memory is accessed through {ty}"),
        }
        self.assemble_typed(self.types.id(record.field()?)?, |body, _, ty, offset| {
            let pointer = body.moved(pointer, offset)?;
            Ok(body.push(Op::Load, ty, &[pointer]))
        })
    }

    pub fn store(&mut self, record: &mut Record) -> Result<()> {
        let (pointer, stored) = (self.pointer(record)?, self.operand(record)?);
        let mut offset = 0_u32;
        for index in 0..stored.count {
            let value = self.part(stored, index);
            if let Some(ty) = stored.nesting {
                offset = self.types.scalar(ty, index).1;
            }
            let pointer = self.moved(pointer, offset)?;
            self.push(Op::Store, Type::VOID, &[pointer, value]);
            offset = offset.saturating_add(self.type_of(value).size(self.module.native_16_bit));
        }
        Ok(())
    }

    pub fn atomic(&mut self, record: &mut Record) -> Result<Operand> {
        let pointer = self.pointer(record)?;
        let value = self.defined(self.number(record.field()?))?;
        let value =
            self.as_scalar(value.ok_or_else(|| invalid!("an atomic's operand follows it"))?)?;
        let code = record.field()?;
        let op = match ReadModifyWrite::decode(code) {
            Some(ReadModifyWrite::Exchange) => AtomicOp::Exchange,
            Some(ReadModifyWrite::Add) => AtomicOp::Add,
            Some(ReadModifyWrite::Sub) => AtomicOp::Sub,
            Some(ReadModifyWrite::And) => AtomicOp::And,
            Some(ReadModifyWrite::Or) => AtomicOp::Or,
            Some(ReadModifyWrite::Xor) => AtomicOp::Xor,
            Some(ReadModifyWrite::SignedMax) => AtomicOp::SignedMax,
            Some(ReadModifyWrite::SignedMin) => AtomicOp::SignedMin,
            Some(ReadModifyWrite::UnsignedMax) => AtomicOp::UnsignedMax,
            Some(ReadModifyWrite::UnsignedMin) => AtomicOp::UnsignedMin,
            None => return Err(invalid!("atomic operation {code} is not allowed")),
        };
        Ok(Operand::scalar(self.push(Op::Atomic(op), self.atomic_type(value)?, &[pointer, value])))
    }

    /// Gives the old value, and whether it was replaced. A record from before LLVM had weak
    /// exchanges, as Mesa writes it, is shorter and gives only the value.
    pub fn compare_exchange(&mut self, record: &mut Record) -> Result<Operand> {
        const FIELDS_WITH_WEAK_FLAG: usize = 8;
        let gives_pair = record.0.len() >= FIELDS_WITH_WEAK_FLAG;
        let (pointer, comparand) = (self.pointer(record)?, self.scalar_operand(record)?);
        let ty = self.atomic_type(comparand)?;
        let value = self.operand_of(record, ty)?;
        let old =
            self.push(Op::Atomic(AtomicOp::CompareExchange), ty, &[pointer, value, comparand]);
        if !gives_pair {
            return Ok(Operand::scalar(old));
        }
        let replaced = self.builder().equal(old, comparand);
        self.assemble(2, None, |_, index| Ok([old, replaced][index as usize]))
    }

    fn atomic_type(&self, value: Value) -> Result<Type> {
        let ty = self.type_of(value);
        ensure!(matches!(ty, Type::I32 | Type::I64), "an atomic operates on {ty}");
        Ok(ty)
    }
}
