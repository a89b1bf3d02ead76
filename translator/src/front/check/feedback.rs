//! A feedback map fits the texture that it is paired with.

use super::resources::shape_of;
use crate::error::{Result, ensure};
use crate::ir::{Arg, Call, Class, Program};
use crate::shader::EntryPoint;
use crate::{ResourceClass, ResourceKind};

pub(super) fn check(program: &Program, entry: &EntryPoint, call: Call) -> Result<()> {
    use ResourceKind::*;
    let shape = |name: Arg| shape_of(program, entry, call[name]);
    let (map, texture) = (shape(Arg::Map)?, shape(Arg::Handle)?);
    let is_pair = (map.class, texture.class) == (ResourceClass::Uav, ResourceClass::Srv)
        && matches!(
            (map.kind, texture.kind),
            (FeedbackTexture2D, Texture2D) | (FeedbackTexture2DArray, Texture2DArray)
        );
    // Only a level that comes from derivatives is asked of the sampler.
    let has_sampler = call.op.class() != Class::Derivative || shape(Arg::Sampler)?.kind == Sampler;
    ensure!(is_pair && has_sampler, "{:?} is given the wrong resources", call.op);
    Ok(())
}
