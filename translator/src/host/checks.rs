//! The checks that a host asks for, and the buffers in which it wants their findings.

use crate::Slot;

/// With either part, the option `check` has no effect.
#[derive(Clone, Copy, Debug, Default)]
pub struct HostChecks {
    /// Holds each descriptor of the resource heap against what the host has recorded of it.
    pub descriptors: Option<DescriptorQa>,
    /// One of the other checks.
    pub instructions: Option<Instrumentation>,
}

/// vkd3d-proton's descriptor QA.
#[derive(Clone, Copy, Debug)]
pub struct DescriptorQa {
    /// The latest fault, and which resources are alive.
    pub global: Slot,
    /// What each descriptor of the heap is.
    pub heap: Slot,
    /// What a finding calls the shader.
    pub shader_hash: u64,
}

/// vkd3d-proton's instruction QA.
#[derive(Clone, Copy, Debug)]
pub struct Instrumentation {
    /// What it looks for.
    pub kind: InstrumentationKind,
    /// Which findings are taken and ready; then the table of races, and two counters.
    pub control: Slot,
    /// The findings.
    pub payload: Slot,
    /// What a finding calls the shader.
    pub shader_hash: u64,
}

/// What instruction QA looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstrumentationKind {
    /// The first NaN or infinity that a thread makes or reads.
    AnyNan,
    /// One that it writes.
    WrittenNan,
    /// An index that is out of bounds, or that differs between lanes without saying so.
    Indices,
    /// A missing barrier.
    Races,
}
