//! Cooperative matrices in raw buffers and groupshared memory, both as arrays of words.

use rspirv::spirv::MemoryAccess;

use super::address::Address;
use crate::binding::{BindingTable, Owner};
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{Access, Arg, Builder, Call, Family, Program, Spv, StorageClass, Type, Value};
use crate::passes::lower::variables::whole_variable;

/// Vulkan wants a matrix aligned to 16 bytes.
const ALIGNMENT: u32 = 16;

pub(crate) fn run(program: &mut Program, table: &BindingTable, facts: &mut Facts) -> Result<()> {
    program.rewrite(Family::Matrix, |b, call| {
        let pointer = first_word(b, table, facts, call)?;
        let mut operands = vec![pointer];
        operands.extend(call.optional(Arg::Source));
        operands.extend([call[Arg::Mode], call[Arg::Stride]]);
        if b.ty(pointer).storage_class() == Some(StorageClass::PhysicalStorageBuffer) {
            operands.extend([MemoryAccess::ALIGNED.bits(), ALIGNMENT].map(|it| b.literal(it)));
        }
        if call.ty != Type::VOID {
            return Ok(b.value(Spv::CooperativeMatrixLoadKHR, call.ty, &operands));
        }
        b.statement(Spv::CooperativeMatrixStoreKHR, &operands);
        Ok(Value::NONE)
    })
}

fn first_word(
    b: &mut Builder,
    table: &BindingTable,
    facts: &mut Facts,
    call: Call,
) -> Result<Value> {
    let Some(handle) = call.optional(Arg::Handle) else {
        let words = whole_variable(b, call[Arg::Base]);
        return Ok(b.access(Type::I32, words, &[call[Arg::Offset]]));
    };
    let access = if call.ty == Type::VOID { Access::Write } else { Access::Read };
    Address::new(b, table, facts, call, Type::I32)?.plain_pointer(b, access).ok_or_else(|| {
        let cause = "holds a wave matrix, which a texel buffer cannot";
        table.refusal(Owner::Range(table.row(b, handle).range), cause)
    })
}
