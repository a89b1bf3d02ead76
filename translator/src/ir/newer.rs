//! What SPIR-V has gained since the grammar of rspirv, by its numbers.

use super::Program;

/// `OpFDot2MixAcc32VALVE`
pub(crate) const MIXED_DOT_OPCODE: u32 = 6916;
/// The execution mode `OpacityMicromapIdKHR`
pub(crate) const MICROMAP_MODE: u32 = 6031;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NewerCapability {
    /// `RayTracingOpacityMicromapExecutionModeKHR`. The back end adds its mode.
    MicromapsInQueries = 6032,
    /// `DotProductFloat16AccFloat32VALVE`
    MixedDot = 6912,
}

impl Program {
    pub fn newer_capability(&mut self, capability: NewerCapability) {
        if !self.declarations.newer_capabilities.contains(&capability) {
            self.declarations.newer_capabilities.push(capability);
        }
    }
}
