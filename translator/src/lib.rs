//! Translates DXIL and DXBC, Direct3D 12's shader formats, to SPIR-V for Vulkan.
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
mod back;
mod binding;
mod codec;
mod device_limit;
mod driver;
mod error;
mod facts;
mod feature;
mod flat;
mod front;
mod hint;
mod host;
mod ir;
mod limits;
mod options;
mod passes;
mod reflect;
mod reflection;
mod report;
mod reused;
mod root_signature;
mod settings;
mod shader;
mod stage;
mod structurize;
mod subobject;
mod target;
mod translation;
mod varyings;

pub use binding::{BindingMap, BindingRule, CounterForm, Heaps, RootData, Slot, Source, Spill};
pub use driver::Driver;
pub use error::Error;
pub use feature::{Feature, Features};
pub use front::Module;
pub use front::container::{Summary, parts};
pub use options::*;
pub use passes::workaround::{Workaround, Workarounds};
pub use reflection::{
    DescriptorBinding, DescriptorType, Field, Reflection, RegisterRange, SignatureElement,
    UsedResource,
};
pub use report::{Finding, ReportLayout};
pub use root_signature::{
    DescriptorRange, DescriptorRangeDesc, RootLayout, RootLayoutOptions, RootParameter,
    RootParameterDesc, RootParameterKind, RootSignature, RootSignatureDesc, StaticSampler,
    StaticSamplerDesc,
};
pub use shader::{
    GridField, Node, NodeId, NodeLaunch, NodeOutput, NodeRecord, ResourceClass, ResourceKind,
    WaveSize,
};
pub use stage::Stage;
pub use subobject::{Subobject, SubobjectKind, subobjects};
pub use target::{Limits, PipelineState, Stages, Target};
pub use translation::Translation;

use passes::pipeline::{ALL_PASSES, INPUT_PASSES, PASSES, Passes, Unit};

/// What Ferry's own crates share with the translator. It is no part of the public API.
#[doc(hidden)]
pub mod internal {
    pub use crate::back::spirv::load_spirv;
    pub use crate::codec::{Decoder, Encoder, Stored};
    pub use crate::error::panic_message;
    pub use crate::feature::{EnabledBy, FEATURE_TABLE, FeatureRow, NeededFor};
    pub use crate::flat::*;
    pub use crate::front::parse_with_debug;
    pub use crate::host::*;
    pub use crate::options::places::split_semantic;
    pub use crate::report::{RACE_TABLE_BYTES, RECORD_WORDS, REPORT_ADDRESS_IDS, type_bit};
    pub use crate::settings::keyed_options;
    pub use crate::subobject::subobjects_in_place;
    pub use crate::translation::{differences, holds_with, size_in_memory};
    pub use crate::varyings::{Varying, varyings};
}

/// A hash of the translator's source. Translations are interchangeable only where it is equal.
pub const FINGERPRINT: [u8; 32] = *include_bytes!(concat!(env!("OUT_DIR"), "/fingerprint"));

/// Checks a blob's container without reading its bitcode.
pub fn inspect(blob: &[u8]) -> Result<Summary, Error> {
    Ok(front::container::Container::read(blob)?.summary)
}

/// Reads a container of DXIL or DXBC, signed or not, or bare bitcode. Function bodies are read by [`translate`].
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
    let finish = |unit: Unit| {
        let settings = settings::Settings::asked_by(&unit);
        Ok(Translation { settings, ..write(unit)? })
    };
    let mut translation = lower(modules, entry_point, options, target, ALL_PASSES, finish)?;
    translation.settings.record_answers(translation.stage, options, target);
    Ok(translation)
}

fn write(unit: Unit) -> error::Result<Translation> {
    let words = back::spirv::write(&unit.program, &unit.entry)?;
    let (facts, features) = unit.facts.finish();
    let writes = |it| unit.program.declared_built_in(it, ir::StorageClass::Output).is_some();
    Ok(Translation {
        words,
        writes_coverage: writes(ir::BuiltIn::SampleMask),
        writes_depth: writes(ir::BuiltIn::FragDepth),
        entry_point: unit.entry.name.into(),
        stage: unit.entry.stage,
        required_subgroup_size: unit.subgroup_size,
        suggested_min_subgroup_size: unit.size_hints.min,
        suggested_max_subgroup_size: unit.size_hints.max,
        features,
        warnings: unit.program.declarations.warnings.clone(),
        facts,
        settings: Default::default(),
    })
}

/// Describes what [`translate`] would make of the same arguments, and fails where that would.
pub fn reflect(
    modules: &[&Module],
    entry_point: &str,
    options: &Options,
    target: &Target,
) -> Result<Reflection, Error> {
    lower(modules, entry_point, options, target, ALL_PASSES, reflect::reflect)
}

/// The entry point in Ferry's IR, with its calls inlined. The text is for people, and can change.
pub fn disassemble(modules: &[&Module], entry_point: &str) -> Result<String, Error> {
    lower(modules, entry_point, &Options::default(), &Target::default(), INPUT_PASSES, print)
}

/// The names of the passes that a translation runs, in order. They can change with any version.
pub fn pass_names() -> impl Iterator<Item = &'static str> {
    PASSES.iter().copied()
}

/// The IR of [`translate`] after one of [`pass_names`]. No later pass runs, so none can fail.
pub fn disassemble_after(
    modules: &[&Module],
    entry_point: &str,
    options: &Options,
    target: &Target,
    pass: &str,
) -> Result<String, Error> {
    let last = pass_names().position(|name| name == pass).ok_or_else(|| {
        let all = pass_names().collect::<Vec<_>>().join(", ");
        Error::Options(format!("no pass is named {pass:?}; the passes are {all}"))
    })?;
    lower(modules, entry_point, options, target, 0..last + 1, print)
}

fn print(unit: Unit) -> error::Result<String> {
    Ok(ir::print(&unit.program, &unit.entry))
}

/// Lines cost time, so they are read only when asked for, or to explain a failure.
fn lower<T>(
    modules: &[&Module],
    entry_point: &str,
    options: &Options,
    target: &Target,
    passes: Passes,
    finish: fn(Unit) -> error::Result<T>,
) -> Result<T, Error> {
    let run = |modules: &[&Module], wants_lines: bool| {
        let input = front::read(modules, entry_point, wants_lines)?;
        let mut unit = Unit::new(input, &modules, options, target);
        if options.debug_info && unit.program.lines.is_empty() {
            unit.program.lines = Default::default();
            unit.program.warn("the blob has no line numbers; compile it with -Zi -Qembed_debug, or name the folder of its PDB");
        }
        unit.run(0..INPUT_PASSES.end.min(passes.end))?;
        let mut options = passes::with_rules(&unit.program, unit.entry.stage, &modules, options)?;
        if let Some(inputs) = passes::vertex_inputs(&unit.entry, &options) {
            options.to_mut().vertex_inputs = inputs;
        }
        (unit.options, unit.bindings.options) = (&options, &options);
        unit.run(INPUT_PASSES.end..passes.end)?;
        finish(unit)
    };
    let with_lines = || {
        let modules: Vec<_> = modules.iter().map(|&it| it.with_lines().unwrap_or(it)).collect();
        run(&modules, true).map_err(error::Fault::located)
    };
    if options.debug_info || !options.check.is_empty() {
        return with_lines();
    }
    run(modules, false).map_err(|fault| {
        let has_lines = modules.iter().any(|module| module.with_lines().is_some());
        let located = has_lines.then(with_lines).and_then(Result::err);
        located.unwrap_or_else(|| fault.into())
    })
}
