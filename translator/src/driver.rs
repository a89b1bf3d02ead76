//! Driver profiles: what Ferry knows of a driver beyond what Vulkan promises.

/// The driver that will compile the SPIR-V.
///
/// Ferry leaves out a fix-up for Direct3D's result where the driver gives that result by itself,
/// and works around a driver's crashes only for that driver. Code that is made for one driver can
/// give other results on another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Driver {
    /// Any conformant driver. It gets every fix-up for results.
    #[default]
    Generic,
    /// Mesa's driver for AMD.
    Radv,
    /// NVIDIA's own driver.
    Nvidia,
    /// Mesa's software driver.
    Lavapipe,
}

impl Driver {
    /// Every profile.
    pub const ALL: &[Self] = &[Self::Generic, Self::Radv, Self::Nvidia, Self::Lavapipe];

    /// Its name in `--target` and in stored requests.
    pub fn name(self) -> &'static str {
        match self {
            Self::Generic => "generic",
            Self::Radv => "radv",
            Self::Nvidia => "nvidia",
            Self::Lavapipe => "lavapipe",
        }
    }

    /// The reverse of [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|driver| driver.name() == name)
    }

    /// The profile for a `VkDriverId`.
    pub fn from_id(id: u32) -> Self {
        match id {
            3 => Self::Radv,
            4 => Self::Nvidia,
            13 => Self::Lavapipe,
            _ => Self::Generic,
        }
    }
}

macro_rules! behaviors {
    ($($(#[$doc:meta])* $name:ident: $($driver:ident)|+,)*) => {
        /// Something that only some drivers do. `docs/drivers.md` names the test of each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Behavior {
            $($(#[$doc])* $name,)*
        }

        impl Driver {
            /// `behavior` is the number of a [`Behavior`].
            pub(crate) fn shows(self, behavior: u32) -> bool {
                $(behavior == Behavior::$name as u32 && matches!(self, $(Self::$driver)|+))||*
            }
        }
    };
}

behaviors! {
    /// It gives each thread a copy of a large constant table, and runs out of memory or time.
    CopiesTables: Nvidia | Lavapipe,
    /// It applies the denormal mode of halves to floats, and lists none for those.
    TiesDenormalModes: Nvidia,
    /// Its hardware clamps a float to a 32-bit integer's range, and gives 0 for NaN.
    SaturatesConversions: Radv | Nvidia,
    /// Its comparisons, minima and clamps heed NaN without being asked, and asking stops it from
    /// fusing and simplifying the arithmetic that Direct3D lets it.
    KeepsNanUnasked: Radv,
    /// `PackHalf2x16` rounds toward zero.
    PacksHalvesTowardZero: Radv,
    /// A read outside a groupshared variable gives some value, and does no harm.
    ToleratesSharedOverreads: Radv,
    /// `Exp2` and `Log2` of halves are as exact as Direct3D asks, and not only as Vulkan does.
    HasExactHalfPowers: Radv,
    /// Float controls 2 work. NVIDIA's fuses what is marked precise.
    HasSoundFloatControls2: Radv | Lavapipe,
    /// It fails to compile a call whose argument comes from relaxed arithmetic.
    FailsOnRelaxedCalls: Nvidia,
    /// It crashes on a subgroup's least or greatest half.
    CrashesOnHalfExtremes: Lavapipe,
    /// It aborts where a culling flag that is not constant is stored.
    CrashesOnVariableCulling: Lavapipe,
    /// Under a test such as `isinf(x)`, its compiler computes with what `x` must be.
    ReasonsFromTests: Nvidia,
    /// It may end a loop a round early where the counter passes zero or 2^31.
    MiscountsPastZero: Nvidia,
    /// A multiply-add costs it as much as a multiplication.
    FusesMultiplyAdds: Radv | Nvidia,
    /// It must not read outside groupshared memory, and threads may store the same value at once.
    GainsFromSpareCells: Nvidia | Lavapipe,
    /// It reads groupshared memory in vectors only where the variable is made of them. Lavapipe
    /// gains nothing, but has it so that the tests run it.
    WantsSharedVectors: Nvidia | Lavapipe,
    /// A raw access chain reads a whole element if its first byte is inside the buffer.
    ChecksOnlyElementStart: Nvidia,
    /// It counts a `do` loop's rounds as `limit - start`, and takes no heed of overflow.
    OverflowsTripCounts: Nvidia,
    /// Where it computes `UnpackHalf2x16` as it compiles, a denormal gives zero.
    FlushesFoldedHalves: Nvidia,
    /// It cancels an exact conversion to a float against the one back, which then does not saturate.
    CancelsExactConversions: Nvidia,
}
