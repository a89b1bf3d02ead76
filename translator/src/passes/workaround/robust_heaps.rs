//! An index past a heap finds whatever memory follows it, which can fault the device.

use super::{Definition, Phase};

pub(super) const WORKAROUND: Definition = Definition {
    name: "robust-heaps",
    description: "An index past the resource heap finds its last descriptor, and one past 2047 \
        the last sampler. The heap's size is read as the shader runs, from the length of a table \
        beside it.",
    phase: Phase::Bound,
    run: |u| {
        u.bindings.clamps_heap_indices = true;
        Ok(())
    },
};
