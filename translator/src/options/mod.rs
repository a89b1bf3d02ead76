//! What the caller chooses about a translation.

#[macro_use]
mod named;
pub(crate) mod places;
mod stored;
#[cfg(test)]
mod tests;

pub use named::{NamedOption, OptionError};
pub use places::{NameRule, NamedBytes, SemanticLocation, VertexLayout};

use crate::{BindingMap, Workarounds};

options! {
    /// Explicit choices, as against what the [`Target`](crate::Target) dictates.
    pub struct Options {
        /// Where registers are bound, unless `bindings` says.
        shifts: RegisterShifts = RegisterShifts::default(),
        /// An explicit table, or that of a [`RootSignature`](crate::RootSignature).
        bindings: BindingMap = BindingMap::default(),
        /// Vertex attribute locations by semantic. When empty, input rows are counted from 0.
        vertex_inputs: Vec<VertexInput> = Vec::new(),
        /// For each render target, the component of the shader's output (0 to 3) that goes to its
        /// red, green, blue and alpha.
        output_swizzles: [[u8; 4]; 8] = [[0, 1, 2, 3]; 8],
        /// What the stage that feeds the rasterizer writes to transform feedback buffers.
        stream_output: Vec<StreamOutputEntry> = Vec::new(),
        /// The bytes from one vertex to the next in each of those buffers. 0 packs them tightly.
        stream_output_strides: [u32; 4] = [0; 4],
        /// The workarounds for games that are turned on.
        workarounds: Workarounds = Workarounds::default(),
    }

    // Each of these reaches the cache key, stored requests, the command, the extension, libferry,
    // the shader tests and the manual by its name. Once released, its name and default stay.
    named {
        /// Negates `SV_Position.y` in the stage that feeds the rasterizer.
        "flip-y" flip_y: bool = false,
        /// Makes equal position arithmetic give equal results across pipelines.
        "invariant-position" invariant_position: bool = true,
        /// Treats all floating-point arithmetic as `precise`.
        "force-precise" force_precise: bool = false,
        /// Caps the tessellation factors of a hull shader.
        "max-tessellation-factor" max_tessellation_factor: Option<u32> = None,
        /// Keeps an array that passes between stages as one variable, for a neighbour in SPIR-V
        /// that declares it so and is compiled apart.
        "varying-arrays" varying_arrays: bool = false,
        /// Places resources and global variables by their names in HLSL. A `PLACE` is
        /// `binding:SET:N[:COUNTER]`, `push:OFFSET`, `record:OFFSET` or `constant:ID:DEFAULT`.
        "bind-by-name" bind_by_name: Vec<NameRule> = Vec::new(),
        /// Gives inputs the locations at which a stage in SPIR-V writes them.
        "input-locations" input_locations: Vec<SemanticLocation> = Vec::new(),
        /// Gives outputs the locations at which a stage in SPIR-V reads them.
        "output-locations" output_locations: Vec<SemanticLocation> = Vec::new(),
        /// The same for patch constants, and for a mesh shader's values for each primitive.
        "patch-locations" patch_locations: Vec<SemanticLocation> = Vec::new(),
        /// Passes `SV_Position` from a hull to a domain shader as Vulkan's built-in, as DXC's SPIR-V
        /// does, and not at a location.
        "control-point-position" control_point_position: bool = false,
        /// Attribute locations. A vertex shader takes the first list that has just its inputs.
        "vertex-layouts" vertex_layouts: Vec<VertexLayout> = Vec::new(),
        /// Takes the size of a point from the output `PSIZE`, which Direct3D 12 ignores.
        "point-size" point_size: bool = false,
        /// Counts `SV_VertexID` and `SV_InstanceID` from the draw's first vertex and instance, as
        /// DXC's SPIR-V does, and not from 0.
        "absolute-ids" absolute_ids: bool = false,
        /// Gives structured buffers, by name, a larger stride than Direct3D's.
        "strides" strides: Vec<NamedBytes> = Vec::new(),
        /// Moves all members of constant buffers, by name, this far into their buffers.
        "constant-offsets" constant_offsets: Vec<NamedBytes> = Vec::new(),
        /// Carries source text and line numbers into the SPIR-V, from a blob that was compiled with
        /// `-Zi -Qembed_debug`.
        "debug-info" debug_info: bool = false,
        /// Adds code that finds the shader's own faults as it runs.
        "check" check: Vec<Check> = Vec::new(),
        /// Treats a resource index that derives from a thread's id or inputs as
        /// `NonUniformResourceIndex`. Without it, only what the shader marks is.
        "infer-non-uniform" infer_non_uniform: bool = true,
        /// Leaves out code and guards that cannot change a result. Turn it off to see whether a
        /// fault lies in Ferry's optimiser.
        "optimize" optimize: bool = true,
        /// Passes `[branch]`, `[flatten]`, `[loop]` and `[unroll]` on to the driver.
        "control-hints" control_hints: bool = true,
        /// Promises that the address of each root CBV is a multiple of 16, as Direct3D's are. A row is
        /// then one load on NVIDIA, and not four.
        "aligned-root-cbvs" aligned_root_cbvs: bool = false,
        /// How `min16float` is computed: in 32 bits, in 32 bits marked `RelaxedPrecision`, or in 16
        /// bits. Without `shaderFloat16`, `native` is `relaxed`.
        "min-precision" min_precision: MinPrecision = MinPrecision::Full,
        /// Declares the Vulkan memory model in place of GLSL's. It needs `vulkanMemoryModel`.
        "vulkan-memory-model" vulkan_memory_model: bool = false,
        /// The `u` register of NVAPI's UAV. A blob that keeps the name of its struct needs none.
        "nvapi-register" nvapi_register: Option<u32> = None,
        /// The space of that register.
        "nvapi-space" nvapi_space: u32 = 0,
        /// The `u` register, in space 0, of an AMD AGS UAV that is not in AGS's own space.
        "ags-register" ags_register: Option<u32> = None,
    }
}

choice! {
    /// How floats of minimum precision are computed. In memory and between stages they take 32 bits.
    pub enum MinPrecision {
        /// In 32 bits.
        "full" Full,
        /// In as few as 16 bits, as the driver likes.
        "relaxed" Relaxed,
        /// In 16 bits.
        "native" Native,
    }
}

choice! {
    /// A kind of fault that a checked shader finds.
    pub enum Check {
        /// Each of the others.
        "all" All,
        /// An index past a heap, or a descriptor that is unwritten or of the wrong type.
        "descriptors" Descriptors,
        /// An index past an array, groupshared memory or a root constant buffer.
        "bounds" Bounds,
        /// An index that differs between lanes, without `NonUniformResourceIndex`.
        "non-uniform" NonUniform,
        /// A NaN or an infinity that is written to a resource or an output.
        "nan" Nan,
        /// A read and a write of one buffer with no barrier between them.
        "races" Races,
    }
}

impl Options {
    /// The options that have a name, and a value that can be written as text.
    pub fn named() -> &'static [NamedOption] {
        Self::NAMED
    }

    /// Sets an option by its name, as in `set("max-tessellation-factor", "16")`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        NamedOption::find(Self::NAMED, name)?.set(self, value)
    }
}

impl std::str::FromStr for crate::Workaround {
    type Err = OptionError;

    /// As [`from_name`](Self::from_name), with an error that lists the known names.
    fn from_str(name: &str) -> Result<Self, OptionError> {
        let unknown = || OptionError::unknown("workaround", name, Self::all().map(Self::name));
        Self::from_name(name).ok_or_else(unknown)
    }
}

/// What is added to a register number to give its binding. The set is the register space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RegisterShifts {
    /// Constant buffers: 0 by default.
    pub b: u32,
    /// Shader resource views: 1000.
    pub t: u32,
    /// Unordered access views: 2000.
    pub u: u32,
    /// Samplers: 3000.
    pub s: u32,
    /// The counter of an unordered access view: 4000.
    pub counter: u32,
}

impl Default for RegisterShifts {
    fn default() -> Self {
        Self { b: 0, t: 1000, u: 2000, s: 3000, counter: 4000 }
    }
}

/// The attribute location of one vertex shader input.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct VertexInput {
    /// The semantic's name without its index. Case is ignored.
    pub semantic: String,
    /// The semantic's index.
    pub index: u32,
    /// The Vulkan attribute location.
    pub location: u32,
}

impl VertexInput {
    /// Puts `semantic` and `index` at `location`.
    pub fn new(semantic: impl Into<String>, index: u32, location: u32) -> Self {
        Self { semantic: semantic.into(), index, location }
    }
}

/// One row of a stream output declaration, like `D3D12_SO_DECLARATION_ENTRY`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct StreamOutputEntry {
    /// The geometry shader's stream.
    pub stream: u32,
    /// The semantic's name without its index. An empty one leaves a gap in the buffer.
    pub semantic: String,
    /// The semantic's index.
    pub index: u32,
    /// The first component to write, counted within the output.
    pub first_component: u32,
    /// How many components to write.
    pub component_count: u32,
    /// The transform feedback buffer, 0 to 3.
    pub buffer: u32,
}
