//! Quad operations and derivatives. Helper lanes take part in both.

use super::{Call, Emitter};
use crate::error::{Result, ensure};
use crate::spirv::{BuiltIn, Capability, Spv, Ty, Val};

impl Emitter<'_> {
    pub fn quad_read_lane(&mut self, call: Call) -> Val {
        let (value, lane) = (self.get(call.arguments[0]), self.get_index(call.arguments[1]));
        let in_quad = lane.remainder(&mut self.b, 4).value(&mut self.b);
        if lane.variable.is_none() {
            return self.b.group(
                Spv::GroupNonUniformQuadBroadcast,
                value.ty,
                &[value.id, in_quad.id],
            );
        }
        // A broadcast needs the same index in all four lanes.
        let (own, b) = (self.read_built_in(BuiltIn::SubgroupLocalInvocationId), &mut self.b);
        let first = b.and(own, !3);
        let source = b.or(first, in_quad);
        b.group(Spv::GroupNonUniformShuffle, value.ty, &[value.id, source.id])
    }

    /// Both APIs number the directions alike: across x, across y, diagonal.
    fn swap(&mut self, value: Val, direction: u32) -> Val {
        let direction = self.b.u32(direction);
        self.b.group(Spv::GroupNonUniformQuadSwap, value.ty, &[value.id, direction.id])
    }

    pub fn quad_swap(&mut self, call: Call) -> Result<Val> {
        let (value, direction) =
            (self.get(call.arguments[0]), self.program.immediate(call.arguments[1]));
        ensure!(direction < 3, "a quad has no direction {direction}");
        Ok(self.swap(value, direction))
    }

    pub fn quad_vote(&mut self, call: Call) -> Val {
        let op = if self.program.immediate(call.arguments[1]) == 0 {
            Spv::LogicalOr
        } else {
            Spv::LogicalAnd
        };
        (0..2).fold(self.get(call.arguments[0]), |vote, direction| {
            let other = self.swap(vote, direction);
            self.b.binary(op, vote, other)
        })
    }

    /// Vulkan's derivatives are 32-bit only.
    pub fn derivative(&mut self, op: Spv, call: Call) -> Val {
        let (value, b) = (self.get(call.arguments[0]), &mut self.b);
        b.capability(Capability::DerivativeControl);
        let wide = b.resize_float(value, Ty::F32);
        let derivative = b.unary(op, Ty::F32, wide);
        b.resize_float(derivative, value.ty)
    }
}
