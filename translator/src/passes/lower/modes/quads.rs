//! Vulkan promises derivatives only where a whole primitive takes the same branch. Direct3D needs
//! only its quad to, which is what `QuadAny` and `QuadAll` are for.

use crate::analysis::Usage;
use crate::facts::Facts;
use crate::ir::{Capability, Class, DxOp, ExecutionMode as Mode, Program};
use crate::shader::EntryPoint;
use crate::{Feature, Stage};

pub(super) fn control(program: &mut Program, entry: &EntryPoint, usage: &Usage, facts: &mut Facts) {
    let needs_full_quads =
        usage.has(DxOp::QuadVote) || entry.waves_include_helpers && usage.has_class(Class::Wave);
    if entry.stage == Stage::Pixel && needs_full_quads && facts.has(Feature::QuadControl) {
        program.capability(Capability::QuadControlKHR);
        program.mode(Mode::RequireFullQuadsKHR, &[]);
        program.mode(Mode::QuadDerivativesKHR, &[]);
    }
}
