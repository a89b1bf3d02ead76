//! Flags and enumerations.

use ash::vk;

flags! {
    /// `VkDeviceDxilCreateFlagsFERRY`: what the layer leaves alone on a device.
    DeviceDxilCreateFlags {
        /// The layer turns on no feature and no extension: shaders get what the application enabled.
        NO_AUTOMATIC_FEATURES = 1,
        /// No shader of this device asks for Direct3D's out-of-bounds behaviour.
        NO_ROBUSTNESS = 2,
    }
}

flags! {
    /// `VkShaderDxilCreateFlagsFERRY`: the options of a shader that are on or off.
    ShaderDxilCreateFlags {
        /// Negates `SV_Position.y` in the stage that feeds the rasterizer.
        FLIP_Y = 1,
        /// Lets equal position arithmetic give different results in different pipelines.
        NO_INVARIANT_POSITION = 2,
        /// Treats all floating-point arithmetic as `precise`.
        FORCE_PRECISE = 4,
        /// This shader does not ask for Direct3D's out-of-bounds behaviour.
        NO_ROBUSTNESS = 8,
    }
}

enumeration! {
    /// `VkDxilOverrideFERRY`: a fact about the pipeline that the application may state.
    DxilOverride {
        /// The layer works the fact out from the create info.
        NONE = 0,
        /// The fact does not hold.
        FALSE = 1,
        /// The fact holds.
        TRUE = 2,
    }
}

impl From<bool> for DxilOverride {
    fn from(holds: bool) -> Self {
        if holds { Self::TRUE } else { Self::FALSE }
    }
}
