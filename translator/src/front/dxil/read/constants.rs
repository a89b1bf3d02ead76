//! Brings constants and globals into the IR, most when they are first used.

use super::body::Body;
use super::values::Operand;
use crate::arena::Span;
use crate::error::{Result, ensure, invalid, unsupported};
use crate::front::dxil::bitcode::{Constant, ConstantKind, TypeId, TypeKind, unrotate_sign};
use crate::ir::{Storage, Type, Value};
use crate::limits;

impl Body<'_, '_> {
    /// The constant with this value number, and the pool that its spans refer to.
    pub fn find_constant(&self, number: u64) -> Result<(Constant, &[u64])> {
        let number = usize::try_from(number).unwrap_or(usize::MAX);
        let (constants, index) = match number.checked_sub(self.numbering.first_local_constant) {
            Some(index) => (&self.numbering.local_constants, index),
            None => (&self.module.bitcode.constants, number),
        };
        let constant = constants
            .list
            .get(index)
            .ok_or_else(|| invalid!("value {number} is not a constant"))?;
        Ok((*constant, &constants.pool))
    }

    pub fn constant_field(&self, number: u64, fields: Span, index: usize) -> Result<u64> {
        let field = fields.of(self.find_constant(number)?.1).get(index).copied();
        field.ok_or_else(|| invalid!("a constant has too few elements"))
    }

    /// A function uses all its own constants, and its numbers are cheaper to take in one go.
    pub fn import_local_words(&mut self) {
        let numbering = &mut *self.numbering;
        let operands = &mut numbering.operands[numbering.first_local_constant..];
        for (operand, constant) in operands.iter_mut().zip(&numbering.local_constants.list) {
            let bits = match constant.kind {
                ConstantKind::Bits(bits) => bits,
                ConstantKind::Null => 0,
                _ => continue,
            };
            if let TypeKind::Scalar(ty @ (Type::I32 | Type::F32)) = self.types.kind(constant.ty) {
                *operand = Operand::scalar(self.loader.program.constant(ty, bits));
            }
        }
    }

    #[inline(never)]
    pub fn constant(&mut self, number: u64, depth: usize) -> Result<Operand> {
        let (constant, _) = self.find_constant(number)?;
        let known = self.numbering.operands[number as usize];
        if known.count != Operand::UNREAD.count {
            return Ok(known);
        }
        limits::TYPE_DEPTH.check(depth)?;
        let operand = match (constant.kind, self.types.kind(constant.ty)) {
            (ConstantKind::Bits(bits), TypeKind::Scalar(ty)) => {
                Operand::scalar(self.number_constant(ty, bits)?)
            }
            _ => self.import(number, constant, depth + 1)?,
        };
        self.numbering.operands[number as usize] = operand;
        Ok(operand)
    }

    #[inline(never)]
    fn import(
        &mut self,
        number: u64,
        Constant { ty, kind }: Constant,
        depth: usize,
    ) -> Result<Operand> {
        match kind {
            ConstantKind::Bits(_) => Err(invalid!("a number has the type of an aggregate")),
            ConstantKind::Words(words) => self.assemble_typed(ty, |body, index, ty, _| {
                // Words of zero at the top are left out.
                let word = words.of(body.find_constant(number)?.1).get(index as usize / 2);
                let word = word.map_or(0, |&word| unrotate_sign(word));
                body.number_constant(ty, word >> (index % 2 * 32))
            }),
            ConstantKind::Data(elements) => self.assemble_typed(ty, |body, index, ty, _| {
                body.number_constant(ty, body.constant_field(number, elements, index as usize)?)
            }),
            ConstantKind::Undef => {
                self.assemble_typed(ty, |body, _, ty, _| Ok(body.loader.program.undef(ty)))
            }
            ConstantKind::Null => self.assemble_typed(ty, |body, _, ty, _| match ty.is_number() {
                true => body.number_constant(ty, 0),
                // No use of a null pointer or handle is defined.
                false => Ok(body.loader.program.undef(ty)),
            }),
            ConstantKind::Aggregate(members) => self.aggregate(number, ty, members, depth),
            ConstantKind::Cast(source) => {
                let source = self.constant(source, depth)?;
                let is_pointer = matches!(self.types.kind(ty), TypeKind::Pointer { .. });
                if !is_pointer || self.type_of(self.as_scalar(source)?).is_number() {
                    return Err(unsupported!("a constant expression that casts a number"));
                }
                Ok(source)
            }
            ConstantKind::Address { source, fields } => {
                let mut operands = Vec::new();
                for pair in 0..fields.len() / 2 {
                    let operand =
                        self.constant(self.constant_field(number, fields, 2 * pair + 1)?, depth)?;
                    operands.push(self.as_scalar(operand)?);
                }
                let address = self.address(source, operands[0], &operands[1..], true)?;
                ensure!(
                    self.loader.program.op(address).is_everywhere(),
                    "a constant address is not constant"
                );
                Ok(Operand::scalar(address))
            }
            ConstantKind::Variable(index) => self.global(index, depth).map(Operand::scalar),
            ConstantKind::Function(_) => Err(invalid!("a function is used as a value")),
            ConstantKind::Other(code) => Err(unsupported!("a constant expression of kind {code}")),
        }
    }

    #[inline]
    fn number_constant(&mut self, ty: Type, bits: u64) -> Result<Value> {
        ensure!(ty.is_number(), "a number has the type {ty}");
        Ok(self.loader.program.constant(ty, bits))
    }

    fn aggregate(
        &mut self,
        number: u64,
        ty: TypeId,
        members: Span,
        depth: usize,
    ) -> Result<Operand> {
        let (mut next_member, mut member, mut used) = (0, Operand::UNREAD, Operand::UNREAD.count);
        self.assemble_typed(ty, |body, _, ty, _| {
            while used == member.count {
                member =
                    body.constant(body.constant_field(number, members, next_member)?, depth)?;
                (next_member, used) = (next_member + 1, 0);
            }
            let value = body.part(member, used);
            used += 1;
            ensure!(body.type_of(value) == ty, "a member of a constant has the wrong type");
            Ok(value)
        })
    }

    fn global(&mut self, index: u32, depth: usize) -> Result<Value> {
        let module = self.module;
        if let Some(declaration) = module.resources.by_variable(index) {
            let first = self.loader.program.constant(Type::I32, declaration.registers.first.into());
            return self.declared_handle(declaration, first, false);
        }
        let global = &module.bitcode.variables[index as usize];
        match global.initializer {
            _ if global.groupshared => self.variable(global.ty, 1, Storage::Groupshared),
            Some(number) => self.initialized_variable(global.ty, number, depth),
            None => self.variable(global.ty, 1, Storage::Static),
        }
    }
}
