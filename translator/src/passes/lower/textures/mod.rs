//! Textures and typed buffers.

mod operands;
mod sample;
mod texel;

pub(super) use operands::texel_offset;

use crate::binding::BindingTable;
use crate::error::Result;
use crate::ir::{Arg, DxOp, Family, Program};

pub(crate) fn run(program: &mut Program, table: &BindingTable) -> Result<()> {
    use DxOp::*;
    [Family::Texture, Family::View].into_iter().try_for_each(|family| {
        program.rewrite(family, |b, call| {
            Ok(match call.op {
                BufferLoad | TextureLoad => texel::load(b, table, call),
                BufferStore | TextureStore | TextureStoreSample => texel::store(b, table, call),
                AtomicBinOp | AtomicCompareExchange => texel::update(b, table, call)?,
                GetDimensions => texel::dimensions(b, table, call),
                CheckAccessFullyMapped => b.differ(call[Arg::Source], 0),
                TextureGather | TextureGatherCmp | TextureGatherRaw => {
                    sample::gather(b, table, call)?
                }
                CalculateLOD => sample::level_of_detail(b, table, call),
                Sample | SampleBias | SampleLevel | SampleGrad | SampleCmp | SampleCmpBias
                | SampleCmpLevel | SampleCmpLevelZero | SampleCmpGrad => {
                    sample::sample(b, table, call)
                }
                _ => call.value,
            })
        })
    })
}
