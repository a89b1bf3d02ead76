//! The extension's structures, as owned values.

use std::sync::Arc;

use ash::vk;
use ferry_cache::Blob;
use ferry_ext::{DxilOverride, DxilStreamOutputEntry, DxilVertexInput};
use ferry_ext::{ShaderDxilCreateFlags as Flags, ShaderDxilCreateInfo, ShaderDxilPipelineState};
use ferry_ext::{ShaderDxilOptions, ShaderDxilWorkarounds};
use ferry_interop::{copy, set_swizzles};
use ferry_translator::{Options, StreamOutputEntry, Summary, Target, VertexInput, Workarounds};

use super::libraries::{self, Libraries};
use crate::bindings::{BindingSource, Bindings};
use crate::vulkan::{self, Chain, array};

/// A structure that may be absent. What is wrong with one is kept for the pipeline to report.
type Chained<T> = Option<Arc<Result<T, String>>>;

/// The structures that were chained to a module, a stage or a shader object.
#[derive(Clone, Default)]
pub struct Settings {
    options: Chained<ShaderOptions>,
    named: Chained<NamedOptions>,
    workarounds: Chained<Workarounds>,
    overrides: Chained<Overrides>,
    bindings: Chained<BindingSource>,
    libraries: Chained<Libraries>,
}

impl Settings {
    /// Reads the structures and takes them out of the chain: the layers below do not know them.
    /// `library` gives the blob of a module that holds a DXIL library.
    pub fn take(
        device: &Bindings,
        library: impl Fn(vk::ShaderModule) -> Option<Blob>,
        chain: &mut Chain,
    ) -> Self {
        let bindings = BindingSource::take(device, chain);
        // SAFETY: a chain's nodes are valid, with all that they point to.
        unsafe {
            Self {
                options: chain.take().map(|info| Arc::new(ShaderOptions::read(&info))),
                named: chain.take().map(|info| Arc::new(named_options(&info))),
                workarounds: chain.take().map(|info| Arc::new(workarounds(&info))),
                overrides: chain.take().map(|state| Arc::new(Overrides::read(&state))),
                bindings: (!bindings.as_ref().is_ok_and(BindingSource::is_empty))
                    .then(|| Arc::new(bindings)),
                libraries: libraries::take(chain, library).map(Arc::new),
            }
        }
    }

    /// Each structure of `self`, or else that of `fallback`.
    pub fn or(self, fallback: Self) -> Self {
        let has_shifts =
            matches!(self.options.as_deref(), Some(Ok(ShaderOptions { has_shifts: true, .. })));
        let bindings = fallback.bindings.is_some().then(|| {
            Arc::new(
                resolve(&self.bindings)
                    .and_then(|own| Ok(own.or(has_shifts, resolve(&fallback.bindings)?))),
            )
        });
        Self {
            bindings: bindings.or(self.bindings),
            libraries: self.libraries.or(fallback.libraries),
            options: self.options.or(fallback.options),
            named: self.named.or(fallback.named),
            workarounds: self.workarounds.or(fallback.workarounds),
            overrides: self.overrides.or(fallback.overrides),
        }
    }

    pub fn resolve(&self) -> Result<Resolved, String> {
        let mut options = resolve(&self.options)?;
        options.options.workarounds = resolve(&self.workarounds)?;
        for (name, value) in resolve(&self.named)? {
            options.options.set(&name, &value).map_err(|why| why.to_string())?;
        }
        Ok(Resolved {
            options,
            overrides: resolve(&self.overrides)?,
            bindings: resolve(&self.bindings)?,
            libraries: resolve(&self.libraries)?,
        })
    }

    /// What a module identifier covers. Programs store identifiers, so these bytes must not change.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Resolved { options, overrides, bindings, libraries } = match self.resolve() {
            Ok(resolved) => resolved,
            Err(why) => return why.into_bytes(),
        };
        let Overrides { feeds_rasterizer, draws_points, dual_source_blending, .. } = overrides;
        let switches =
            [Some(options.wants_robustness), feeds_rasterizer, draws_points, dual_source_blending];
        let mut rest = Target::new(Default::default());
        rest.pipeline.sample_count = overrides.sample_count;
        rest.pipeline.rasterized_stream = overrides.rasterized_stream.unwrap_or(0);
        rest.pipeline.previous_stage = overrides.previous_stage;
        let switches = switches.map(|switch| switch.map_or(2, u8::from));
        let mut bytes = [switches.to_vec(), options.options.to_bytes(), rest.to_bytes()].concat();
        if options.has_shifts || !bindings.is_empty() {
            bytes.push(options.has_shifts.into());
            bytes.extend(bindings.to_bytes());
        }
        bytes.extend(libraries.blobs().iter().flat_map(|library| *library.hash().as_bytes()));
        bytes
    }
}

/// Settings without a fault, and with defaults for the structures that are absent.
pub struct Resolved {
    pub options: ShaderOptions,
    pub overrides: Overrides,
    pub bindings: BindingSource,
    pub libraries: Libraries,
}

fn resolve<T: Clone + Default>(given: &Chained<T>) -> Result<T, String> {
    Ok(given.as_deref().cloned().transpose()?.unwrap_or_default())
}

/// `VkShaderDxilCreateInfoFERRY`
#[derive(Clone)]
pub struct ShaderOptions {
    pub options: Options,
    pub wants_robustness: bool,
    pub has_shifts: bool,
}

impl Default for ShaderOptions {
    fn default() -> Self {
        Self { options: Options::default(), wants_robustness: true, has_shifts: false }
    }
}

impl ShaderOptions {
    unsafe fn read(info: &ShaderDxilCreateInfo) -> Result<Self, String> {
        vulkan::check_flags(info.flags.as_raw(), Flags::KNOWN.as_raw())?;
        let mut options = Options::default();
        options.flip_y = info.flags.contains(Flags::FLIP_Y);
        options.invariant_position = !info.flags.contains(Flags::NO_INVARIANT_POSITION);
        options.force_precise = info.flags.contains(Flags::FORCE_PRECISE);
        options.max_tessellation_factor =
            Some(info.max_tessellation_factor).filter(|&cap| cap != 0);
        options.stream_output_strides = info.stream_output_strides;
        // SAFETY: each pointer of a valid structure is null, or leads to its count of items.
        unsafe {
            if let Some(given) = info.p_register_shifts.as_ref() {
                let shifts = &mut options.shifts;
                copy!(given => shifts: b, t, u, s, counter);
            }
            for input in
                array(info.p_vertex_inputs, info.vertex_input_count as usize, "pVertexInputs")?
            {
                options.vertex_inputs.push(vertex_input(input)?);
            }
            let (entries, count) = (info.p_stream_output_entries, info.stream_output_entry_count);
            for entry in array(entries, count as usize, "pStreamOutputEntries")? {
                options.stream_output.push(stream_output_entry(entry));
            }
            let mappings = array(
                info.p_output_swizzles,
                info.output_swizzle_count as usize,
                "pOutputSwizzles",
            )?;
            let numbers = mappings.iter().map(|it| [it.r, it.g, it.b, it.a].map(|it| it.as_raw()));
            set_swizzles(&mut options, numbers)?;
        }
        Ok(Self {
            options,
            wants_robustness: !info.flags.contains(Flags::NO_ROBUSTNESS),
            has_shifts: !info.p_register_shifts.is_null(),
        })
    }
}

unsafe fn vertex_input(input: &DxilVertexInput) -> Result<VertexInput, String> {
    // SAFETY: the name is null or a string.
    let name = unsafe { vulkan::text(input.p_semantic_name) };
    let name = name.ok_or("a vertex input has no pSemanticName")?;
    Ok(VertexInput::new(name, input.semantic_index, input.location))
}

unsafe fn stream_output_entry(given: &DxilStreamOutputEntry) -> StreamOutputEntry {
    let mut entry = StreamOutputEntry::default();
    // SAFETY: the name is null or a string.
    entry.semantic = unsafe { vulkan::text(given.p_semantic_name) }.unwrap_or_default();
    entry.index = given.semantic_index;
    copy!(given => entry: stream, first_component, component_count, buffer);
    entry
}

/// `VkShaderDxilOptionsFERRY`: names and values.
type NamedOptions = Vec<(String, String)>;

unsafe fn named_options(given: &ShaderDxilOptions) -> Result<NamedOptions, String> {
    // SAFETY: the pointers of a valid structure. Each name and value is null or a string.
    unsafe {
        let options = array(given.p_options, given.option_count as usize, "pOptions")?;
        let pairs = options.iter().map(|it| vulkan::text(it.p_name).zip(vulkan::text(it.p_value)));
        pairs.collect::<Option<_>>().ok_or_else(|| "an option lacks its pName or pValue".into())
    }
}

unsafe fn workarounds(given: &ShaderDxilWorkarounds) -> Result<Workarounds, String> {
    // SAFETY: the pointers of a valid structure. Each name is null or a string.
    let names = unsafe {
        let names = array(given.pp_workarounds, given.workaround_count as usize, "ppWorkarounds")?;
        names.iter().map(|&name| vulkan::text(name).unwrap_or_default())
    };
    names.map(|name| name.parse()).collect::<Result<_, _>>().map_err(|why| format!("{why}"))
}

/// `VkShaderDxilPipelineStateFERRY`
#[derive(Clone, Default)]
pub struct Overrides {
    pub feeds_rasterizer: Option<bool>,
    pub draws_points: Option<bool>,
    pub dual_source_blending: Option<bool>,
    pub sample_count: Option<u32>,
    pub rasterized_stream: Option<u32>,
    pub previous_stage: Option<Summary>,
}

impl Overrides {
    unsafe fn read(state: &ShaderDxilPipelineState) -> Result<Self, String> {
        let samples = state.rasterization_samples.as_raw();
        if samples.count_ones() > 1 {
            return Err(format!("rasterizationSamples is {samples}, which is no sample count"));
        }
        let (start, size) = (state.p_previous_stage_code.cast(), state.previous_stage_code_size);
        // SAFETY: in a valid structure, the pointer leads to that many bytes.
        let code = unsafe { vulkan::slice(start, size) };
        let previous_stage = (size != 0).then(|| ferry_translator::inspect(code)).transpose();
        Ok(Self {
            feeds_rasterizer: stated(state.feeds_rasterizer)?,
            draws_points: stated(state.draws_points)?,
            dual_source_blending: stated(state.dual_source_blending)?,
            sample_count: (samples != 0).then_some(samples),
            rasterized_stream: Some(state.rasterization_stream).filter(|&stream| stream != 0),
            previous_stage: previous_stage.map_err(|why| format!("pPreviousStageCode: {why}"))?,
        })
    }
}

fn stated(value: DxilOverride) -> Result<Option<bool>, String> {
    match value {
        DxilOverride::NONE => Ok(None),
        DxilOverride::FALSE => Ok(Some(false)),
        DxilOverride::TRUE => Ok(Some(true)),
        other => Err(format!("{} is no VkDxilOverrideFERRY", other.as_raw())),
    }
}
