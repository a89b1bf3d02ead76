//! The calls on hit objects that take pointers. Attributes go in and out as words.

use super::body::Body;
use super::values::Operand;
use crate::error::{Result, ensure};
use crate::front::dxil::bitcode::{Function, TypeId};
use crate::ir::{DxOp, Op, Storage, Type, Value};

const MAX_ATTRIBUTE_BYTES: u32 = 32;

impl Body<'_, '_> {
    pub fn hit_object_call(
        &mut self,
        op: DxOp,
        function: &Function,
        start: usize,
    ) -> Result<Operand> {
        let (mut arguments, ty, own) = self.split_last_pointer(op, function, start)?;
        let call = match op {
            DxOp::HitObject_FromRayQueryWithAttrs => {
                let (words, count) = self.attribute_words(ty)?;
                self.copy(ty, own, words)?;
                for index in 0..count {
                    let word = self.moved(words, 4 * index)?;
                    arguments.push(self.push(Op::Load, Type::I32, &[word]));
                }
                self.push(Op::Dx(DxOp::HitObject_FromRayQueryWithWords), Type::POINTER, &arguments)
            }
            DxOp::HitObject_Attributes => {
                let (words, count) = self.attribute_words(ty)?;
                let call =
                    self.push(Op::Dx(DxOp::HitObject_AttributeWords), Type::VOID, &arguments);
                self.loader.program.add_results(call, &vec![Type::I32; count as usize]);
                for (result, index) in self.loader.program.results(call).zip(0..) {
                    let word = self.moved(words, 4 * index)?;
                    self.push(Op::Store, Type::VOID, &[word, result]);
                }
                self.copy(ty, words, own).map(|()| call)?
            }
            _ => {
                let payload = self.filled_payload(ty, own, Storage::RayPayload)?;
                arguments.push(payload);
                let result =
                    if op == DxOp::HitObject_TraceRay { Type::POINTER } else { Type::VOID };
                let call = self.push(Op::Dx(op), result, &arguments);
                self.copy(ty, payload, own).map(|()| call)?
            }
        };
        Ok(Operand::scalar(call))
    }

    /// Memory to turn attributes into words, and how many it holds.
    fn attribute_words(&mut self, ty: TypeId) -> Result<(Value, u32)> {
        let size = self.types.layout(ty).size;
        ensure!(size <= MAX_ATTRIBUTE_BYTES, "a hit has {size} bytes of attributes");
        Ok((self.payload(ty, Storage::Static)?, size.div_ceil(4).max(1)))
    }
}
