//! Translates DXIL, Direct3D 12's shader format, to SPIR-V for Vulkan.
//!
//! ```no_run
//! use ferry_translator::{Options, Target, parse, translate};
//!
//! let module = parse(&std::fs::read("shader.dxil")?)?;
//! let translation = translate(&[&module], "main", &Options::default(), &Target::default())?;
//! println!("{} words of SPIR-V", translation.words.len());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Any bytes give either a module or an [`Error`] that names the cause. The same blob, options and
//! target give the same words on every machine.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod analysis;
mod arena;
mod binding;
mod bitcode;
mod codec;
mod container;
mod dxil;
mod emit;
mod error;
mod facts;
mod feature;
mod flat;
mod ir;
mod limits;
mod linkage;
mod load;
mod module;
mod options;
mod reflection;
mod root_signature;
mod spirv;
mod stage;
mod structure;
mod subobject;
mod target;
mod translation;
mod work_graph;

pub use binding::{BindingMap, BindingRule, CounterForm, Heaps, RootData, Slot, Source, Spill};
pub use container::{Summary, parts};
pub use dxil::{ResourceClass, ResourceKind, WaveSize};
pub use error::Error;
pub use feature::{Feature, Features};
pub use module::Module;
pub use options::*;
pub use reflection::{
    DescriptorBinding, DescriptorType, Field, Reflection, RegisterRange, SignatureElement,
    UsedResource,
};
pub use root_signature::{
    DescriptorRange, RootLayout, RootLayoutOptions, RootParameter, RootParameterKind,
    RootSignature, StaticSampler,
};
pub use stage::Stage;
pub use subobject::{Subobject, SubobjectKind, subobjects};
pub use target::{Limits, PipelineState, Stages, Target};
pub use translation::Translation;
pub use work_graph::{GridField, Node, NodeId, NodeLaunch, NodeOutput, NodeRecord};

/// What Ferry's own crates share with the translator. It is no part of the public API.
#[doc(hidden)]
pub mod internal {
    pub use crate::codec::{Decoder, Encoder, Stored};
    pub use crate::feature::{EnabledBy, FEATURE_TABLE, FeatureRow, NeededFor};
    pub use crate::flat::*;
}

/// A hash of the translator's source. Translations are interchangeable only where it is equal.
pub const FINGERPRINT: [u8; 32] = *include_bytes!(concat!(env!("OUT_DIR"), "/fingerprint"));

/// Checks a blob's container without reading its bitcode.
pub fn inspect(blob: &[u8]) -> Result<Summary, Error> {
    Ok(container::Container::read(blob)?.summary)
}

/// Reads a DXIL container, signed or not, or bare bitcode. Function bodies are read by [`translate`].
pub fn parse(blob: &[u8]) -> Result<Module, Error> {
    Ok(Module::parse(blob)?)
}

/// Translates one entry point of `modules`, whose libraries can call each other's functions.
///
/// Where there is only one entry point, `"main"` finds it too.
pub fn translate(
    modules: &[&Module],
    entry_point: &str,
    options: &Options,
    target: &Target,
) -> Result<Translation, Error> {
    lower(modules, entry_point, options, &|shader, bounds, structure| {
        emit::emit(shader, bounds, structure, target)
    })
}

/// Describes what [`translate`] would make of the same arguments, and fails where that would.
pub fn reflect(
    modules: &[&Module],
    entry_point: &str,
    options: &Options,
    target: &Target,
) -> Result<Reflection, Error> {
    lower(modules, entry_point, options, &|shader, bounds, structure| {
        emit::reflect(shader, bounds, structure, target)
    })
}

/// The entry point in Ferry's IR, with its calls inlined. The text is for people, and can change.
pub fn disassemble(modules: &[&Module], entry_point: &str) -> Result<String, Error> {
    let (module, entry) = module::find_entry_point(modules, entry_point)?;
    let mut program = load::load(modules, module, &entry, false)?;
    let cfg = analysis::Cfg::new(&program);
    analysis::resolve_origins(&mut program, &cfg)?;
    Ok(program.to_string())
}

type Emit<'a, T> =
    &'a dyn Fn(emit::Shader, analysis::Bounds, &structure::Structure) -> error::Result<T>;

/// Lines cost time, so they are read only when asked for, or to explain a failure.
fn lower<T>(
    modules: &[&Module],
    entry_point: &str,
    options: &Options,
    emit: Emit<T>,
) -> Result<T, Error> {
    let with_lines = || {
        let modules: Vec<_> = modules.iter().map(|&it| it.with_lines().unwrap_or(it)).collect();
        run_passes(&modules, entry_point, options, true, emit).map_err(|it| it.located(&modules))
    };
    if options.debug_info {
        return with_lines();
    }
    run_passes(modules, entry_point, options, false, emit).map_err(|fault| {
        let has_lines = modules.iter().any(|module| module.with_lines().is_some());
        let located = has_lines.then(with_lines).and_then(Result::err);
        located.unwrap_or_else(|| fault.into())
    })
}

/// The passes, in order.
fn run_passes<T>(
    modules: &[&Module],
    entry_point: &str,
    options: &Options,
    wants_lines: bool,
    emit: Emit<T>,
) -> error::Result<T> {
    let (module, entry) = module::find_entry_point(modules, entry_point)?;
    let mut program = load::load(modules, module, &entry, wants_lines)?;

    let mut cfg = analysis::Cfg::new(&program);
    analysis::resolve_origins(&mut program, &cfg)?;
    if entry.stage == Stage::Pixel && program.has_ordered_views() {
        program.add_epilogue();
        cfg = analysis::Cfg::new(&program);
    }
    let mut live = analysis::find_live_values(&program, &cfg);
    let usage = analysis::Usage::find(&program, &cfg, &live, entry.stage)?;

    let mut bounds = analysis::Bounds::new(entry.threads.unwrap_or([1024; 3]));
    analysis::bound_counters(&program, &cfg, &mut bounds);

    let structure = structure::structure(&mut program, cfg, &mut live, &usage.convergent)?;
    let shader = emit::Shader {
        modules,
        entry: &entry,
        program: &program,
        live: &live,
        usage: &usage,
        options,
    };
    emit(shader, bounds, &structure)
}
