//! What `[branch]`, `[flatten]`, `[loop]` and `[unroll]` leave on a terminator.

use super::node::Metadata;
use crate::front::dxil::bitcode::{Bitcode, Node};
use crate::ir::Flags;

/// No list of hints is longer.
const MAX_FIELDS: usize = 8;

/// `node` is the number of an attachment. A hint that is not understood is no error.
pub(crate) fn control_hints(bitcode: &Bitcode, node: u64) -> Flags {
    let node = u32::try_from(node).ok().and_then(|it| bitcode.metadata.node(it.checked_add(1)?));
    let Some(list @ Node::List(_)) = node else { return Flags::NONE };
    let list = Metadata::list(bitcode, list);
    let is_of_branch = list.field(1).bytes() == b"dx.controlflow.hints";
    let hint = |field: Metadata| match (field.optional_number(), field.field(0).bytes()) {
        (Some(1), _) if is_of_branch => Flags::DONT_FLATTEN,
        (Some(2), _) if is_of_branch => Flags::FLATTEN,
        (_, b"llvm.loop.unroll.disable") => Flags::DONT_UNROLL,
        (_, b"llvm.loop.unroll.full") => Flags::UNROLL,
        _ => Flags::NONE,
    };
    list.fields().take(MAX_FIELDS).map(hint).fold(Flags::NONE, |all, it| all | it)
}
