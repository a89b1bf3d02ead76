//! Flags and enumerations.

use ash::{vk, vk_bitflags_wrapped};

/// `VkDeviceDxilCreateFlagsFERRY`
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DeviceDxilCreateFlags(vk::Flags);

impl DeviceDxilCreateFlags {
    /// The layer turns on no feature and no extension: shaders get what the application enabled.
    pub const NO_AUTOMATIC_FEATURES: Self = Self(1);
    /// No shader of this device asks for Direct3D's out-of-bounds behaviour.
    pub const NO_ROBUSTNESS: Self = Self(2);
}

/// `VkShaderDxilCreateFlagsFERRY`
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShaderDxilCreateFlags(vk::Flags);

impl ShaderDxilCreateFlags {
    /// Negates `SV_Position.y` in the stage that feeds the rasterizer.
    pub const FLIP_Y: Self = Self(1);
    /// Lets equal position arithmetic give different results in different pipelines.
    pub const NO_INVARIANT_POSITION: Self = Self(2);
    /// Treats all floating-point arithmetic as `precise`.
    pub const FORCE_PRECISE: Self = Self(4);
    /// This shader does not ask for Direct3D's out-of-bounds behaviour.
    pub const NO_ROBUSTNESS: Self = Self(8);
}

#[expect(missing_docs, reason = "these are the methods of every flags type in ash")]
mod flag_methods {
    use super::*;

    vk_bitflags_wrapped!(DeviceDxilCreateFlags, vk::Flags);
    vk_bitflags_wrapped!(ShaderDxilCreateFlags, vk::Flags);
}

/// `VkDxilOverrideFERRY`: a fact about the pipeline that the application may state.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DxilOverride(i32);

impl DxilOverride {
    /// The layer works the fact out from the create info.
    pub const NONE: Self = Self(0);
    /// The fact does not hold.
    pub const FALSE: Self = Self(1);
    /// The fact holds.
    pub const TRUE: Self = Self(2);

    /// The value with this number in C.
    pub const fn from_raw(raw: i32) -> Self {
        Self(raw)
    }

    /// This value's number in C.
    pub const fn as_raw(self) -> i32 {
        self.0
    }
}

impl From<bool> for DxilOverride {
    fn from(holds: bool) -> Self {
        if holds { Self::TRUE } else { Self::FALSE }
    }
}
