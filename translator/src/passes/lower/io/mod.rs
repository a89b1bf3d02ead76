//! Signatures become Vulkan's interface variables, and their accesses become loads and stores.
//!
//! Every output is declared; an input is declared when it is read.

mod declare;
#[cfg(test)]
mod host_tests;
mod layout;
mod loads;
mod patch_packing;
mod position;
mod remap;
mod stores;
mod stream_output;
#[cfg(test)]
mod tests;
mod variable;
mod varyings;
mod vertex;

pub(crate) use layout::Layout;
pub(crate) use remap::Remapped;

use super::built_ins;
use crate::analysis::Usage;
use crate::error::Result;
use crate::ir::{Arg, BuiltIn, DxOp, Family, Program};
use declare::Interface;
use position::PixelPosition;
use vertex::VertexEnd;

pub(crate) fn run(program: &mut Program, usage: &Usage, layout: Layout) -> Result<()> {
    use DxOp::*;
    let stage = layout.entry.stage;
    let mut interface = Interface::new(program, usage, layout)?;
    let vertex_end = VertexEnd::new(program, &mut interface)?;
    let position = PixelPosition::new(program, usage, &mut interface.layout);
    program.rewrite(Family::Io, |b, call| {
        let built_in = match call.op {
            LoadInput | LoadOutputControlPoint | LoadPatchConstant | AttributeAtVertex => {
                return loads::load(b, &mut interface, position, call);
            }
            EvalCentroid | EvalSnapped | EvalSampleIndex => {
                return loads::evaluate(b, &mut interface, call);
            }
            StoreOutput | StorePatchConstant | StoreVertexOutput | StorePrimitiveOutput => {
                return stores::store(b, &mut interface, call);
            }
            EmitStream | CutStream | EmitThenCutStream => {
                return vertex_end.emit_or_cut(b, &mut interface.layout, call);
            }
            DomainLocation => {
                let axis = b.immediate(call[Arg::Axis])?;
                let location = built_ins::read(b, stage, BuiltIn::TessCoord);
                return Ok(b.lane(location, axis as usize));
            }
            GSInstanceID | OutputControlPointID => BuiltIn::InvocationId,
            PrimitiveID => BuiltIn::PrimitiveId,
            ViewID => BuiltIn::ViewIndex,
            StartVertexLocation => BuiltIn::BaseVertex,
            StartInstanceLocation => BuiltIn::BaseInstance,
            _ => return Ok(call.value),
        };
        Ok(built_ins::read(b, stage, built_in))
    })?;
    vertex_end.finish_at_returns(program, &mut interface.layout)?;
    interface.finish(program)
}
