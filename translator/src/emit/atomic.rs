//! Atomics. Direct3D's order nothing but themselves, so all are relaxed.

use super::buffer::is_untyped;
use super::descriptors::{Handle, Use, View};
use super::{Call, Emitter};
use crate::Feature;
use crate::dxil::DxOp;
use crate::error::{Result, ensure, invalid};
use crate::ir::{AtomicOp, Value};
use crate::spirv::{Capability, Id, ImageFormat, ImageType, Scope, Spv, Ty, Val};

impl Emitter<'_> {
    /// The operands are the value, and then for a compare-exchange the comparand.
    pub fn atomic(&mut self, op: AtomicOp, pointer: Id, scope: Scope, operands: &[Val]) -> Val {
        let (value, b) = (operands[0], &mut self.b);
        if value.ty.bits() == 64 {
            b.capability(Capability::Int64Atomics);
        }
        let (scope, relaxed) = (b.u32(scope as u32).id, b.u32(0).id);
        let op = match op {
            AtomicOp::Add => Spv::AtomicIAdd,
            AtomicOp::Sub => Spv::AtomicISub,
            AtomicOp::And => Spv::AtomicAnd,
            AtomicOp::Or => Spv::AtomicOr,
            AtomicOp::Xor => Spv::AtomicXor,
            AtomicOp::SignedMin => Spv::AtomicSMin,
            AtomicOp::SignedMax => Spv::AtomicSMax,
            AtomicOp::UnsignedMin => Spv::AtomicUMin,
            AtomicOp::UnsignedMax => Spv::AtomicUMax,
            AtomicOp::Exchange => Spv::AtomicExchange,
            AtomicOp::CompareExchange => {
                return b.value(
                    Spv::AtomicCompareExchange,
                    value.ty,
                    &[pointer, scope, relaxed, relaxed, value.id, operands[1].id],
                );
            }
        };
        b.value(op, value.ty, &[pointer, scope, relaxed, value.id])
    }

    pub fn resource_atomic(&mut self, call: Call) -> Result<Val> {
        use AtomicOp::*;
        let (handle, arguments, held) =
            (self.handle(call.arguments[0])?, call.arguments, self.ty(call.ty));
        let (op, coordinates, operands) = if call.op == DxOp::AtomicCompareExchange {
            (CompareExchange, &arguments[1..4], [arguments[5], arguments[4]])
        } else {
            let ops = [Add, And, Or, Xor, SignedMin, SignedMax, UnsignedMin, UnsignedMax, Exchange];
            let op = ops
                .get(self.program.immediate(arguments[1]) as usize)
                .ok_or_else(|| invalid!("an atomic's operation is unknown"))?;
            (*op, &arguments[2..5], [arguments[5]; 2])
        };
        let (pointer, ty) = if is_untyped(handle.shape.kind) {
            if held == Ty::U64 {
                self.b.require(Feature::BufferInt64Atomics);
            }
            let mut address = self.buffer_address(handle, held, coordinates)?;
            (self.atomic_pointer(&mut address)?, held)
        } else {
            self.texel_pointer(handle, op, held, coordinates)?
        };
        let operands = self.get_all::<2>(&operands).map(|operand| self.b.bitcast(operand, ty));
        let old = self.atomic(op, pointer, Scope::Device, &operands);
        Ok(self.b.bitcast(old, held))
    }

    /// Also gives the texel's type. An image that atomics use must state its format.
    fn texel_pointer(
        &mut self,
        handle: Handle,
        op: AtomicOp,
        held: Ty,
        coordinates: &[Value],
    ) -> Result<(Id, Ty)> {
        let image = self.image_type(handle)?;
        ensure!(
            image.storage && image.texel.bits() == held.bits(),
            "an atomic does not fit its resource"
        );
        let (texel, format) = match image.texel {
            Ty::U32 => (Ty::U32, ImageFormat::R32ui),
            Ty::I32 => (Ty::I32, ImageFormat::R32i),
            Ty::F32 if op == AtomicOp::Exchange => {
                self.b.require(Feature::ImageFloat32Atomics);
                (Ty::F32, ImageFormat::R32f)
            }
            Ty::F32 => {
                self.warn("Vulkan has no compare-exchange on a float image, so the shader treats its view as R32_UINT");
                (Ty::U32, ImageFormat::R32ui)
            }
            wide => (wide, image.format),
        };
        let descriptor = self.descriptor(
            handle,
            View::Image(ImageType { texel, format, ..image }),
            Use::Atomic,
        )?;
        let coordinates = self.get_vector(&coordinates[..image.coordinates()]);
        Ok((self.pointer_to_texel(descriptor, texel, coordinates), texel))
    }
}
