//! A converter: its settings, and the translation that it runs.

use ferry_translator::internal::{Host, translate_for_host};
use ferry_translator::{Options, Slot, Target};

use crate::abi::{self, Out, Status, Text, object, object_mut};
use crate::blob::Blob;
use crate::log::{Failure, Result, guard, log, unsupported};
use crate::options::device;
use crate::remap::{Bindings, Resources};
use crate::results::Compiled;
use crate::{notes, stage_io};

/// `dxil_spv_converter`
pub struct Converter<'a> {
    blob: &'a Blob,
    /// It has the names that `blob` was stripped of.
    reflection: Option<&'a Blob>,
    entry_point: Option<String>,
    pub(crate) settings: Settings,
    pub(crate) compiled: Option<Compiled>,
    /// A call without a status of its own has failed, and so must the run.
    mistake: Status,
}

/// What options and setters change.
pub(crate) struct Settings {
    pub options: Options,
    pub target: Target,
    pub device: device::State,
    pub bindings: Bindings,
    pub stage_io: stage_io::State,
    pub notes: notes::State,
    pub checks: ferry_translator::internal::HostChecks,
    /// `FORCE_SUBGROUP_SIZE`
    pub wave_size: Option<(u32, bool)>,
}

impl Converter<'_> {
    fn run(&self) -> Result<Compiled> {
        let (blob, settings) = (self.blob, &self.settings);
        let index = self.entry_point.as_ref().map_or(Ok(0), |name| {
            let missing =
                || Failure(abi::ERROR_GENERIC, format!("no entry point is named {name:?}"));
            blob.find(name).ok_or_else(missing)
        })?;
        let entry = blob.entry(index)?;
        let resources = Resources::new(settings, blob, entry.stage);
        let (target, device) = device::describe(settings, blob.bitcode.is_some());
        let host = Host {
            device,
            graphics: settings.stage_io.graphics(),
            resources: Some(&resources),
            heap_tables: settings.bindings.tables,
            checks: settings.checks,
            wave_size: settings.wave_size,
            source_name: settings.notes.source_name.as_deref(),
        };
        let modules = [Some(blob), self.reflection].into_iter().flatten();
        let modules: Vec<_> = modules.map(|it| &it.module).collect();
        let (options, target) = (&settings.options, &target);
        let hosted = translate_for_host(&modules, &entry.name, options, target, &host)?;
        hosted.translation.warnings.iter().for_each(|it| log(abi::LOG_LEVEL_WARN, it));
        Ok(Compiled::new(hosted, entry.c_name.clone()))
    }
}

/// Runs the body of a setter that has no status. If it fails, so will the run.
pub(crate) fn change(
    converter: Option<&mut Converter>,
    body: impl FnOnce(&mut Settings) -> Result<()>,
) {
    guard(|| {
        let converter = object_mut(converter)?;
        body(&mut converter.settings).inspect_err(|failure| converter.mistake = failure.0)
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_create_converter<'a>(
    blob: Option<&'a Blob>,
    converter: Out<Option<Box<Converter<'a>>>>,
) -> Status {
    dxil_spv_create_converter_with_reflection(blob, None, converter)
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_create_converter_with_reflection<'a>(
    blob: Option<&'a Blob>,
    reflection: Option<&'a Blob>,
    converter: Out<Option<Box<Converter<'a>>>>,
) -> Status {
    guard(|| {
        let blob = object(blob)?;
        let settings = Settings {
            options: default_options(),
            target: device::baseline(),
            device: device::State::default(),
            bindings: Bindings::default(),
            stage_io: stage_io::State::default(),
            notes: notes::State::default(),
            checks: Default::default(),
            wave_size: None,
        };
        let (entry_point, compiled, mistake) = (None, None, abi::SUCCESS);
        let new = Converter { blob, reflection, entry_point, settings, compiled, mistake };
        converter.set(Some(Box::new(new)))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_free(converter: Option<Box<Converter>>) {
    drop(converter);
}

/// Null stands for the first.
#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_set_entry_point(
    converter: Option<&mut Converter>,
    name: Text,
) {
    guard(|| {
        object_mut(converter)?.entry_point = name.optional().map(String::from);
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_set_meta_descriptor(
    converter: Option<&mut Converter>,
    meta: u32,
    kind: u32,
    set: u32,
    binding: u32,
) -> Status {
    use abi::*;
    guard(|| {
        let (settings, slot) = (&mut object_mut(converter)?.settings, Slot { set, binding });
        let bindings = &mut settings.bindings;
        match (meta, kind) {
            (
                META_DESCRIPTOR_RESOURCE_DESCRIPTOR_HEAP_SIZE,
                META_DESCRIPTOR_KIND_UBO_CONTAINING_CONSTANT,
            ) => {
                bindings.heap_size_at = Some(slot);
            }
            (META_DESCRIPTOR_RAW_DESCRIPTOR_HEAP_VIEW, META_DESCRIPTOR_KIND_UBO_CONTAINING_BDA) => {
                (bindings.tables.addresses_at, bindings.heap_view) = (Some(slot), None);
            }
            (META_DESCRIPTOR_RAW_DESCRIPTOR_HEAP_VIEW, META_DESCRIPTOR_KIND_READONLY_SSBO) => {
                (bindings.tables.addresses_at, bindings.heap_view) = (None, Some(slot));
            }
            (
                META_DESCRIPTOR_DYNAMIC_VIEW_INSTANCING_OFFSETS,
                META_DESCRIPTOR_KIND_UBO_CONTAINING_CONSTANT,
            ) => {
                settings.stage_io.views.offsets = Some(slot);
            }
            (
                META_DESCRIPTOR_DYNAMIC_VIEW_INSTANCING_MASK,
                META_DESCRIPTOR_KIND_UBO_CONTAINING_CONSTANT,
            ) => {
                settings.stage_io.views.mask = Some(slot);
            }
            _ => {
                return Err(unsupported(format!(
                    "meta descriptor {meta} cannot be of kind {kind}"
                )));
            }
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_run(converter: Option<&mut Converter>) -> Status {
    guard(|| {
        let converter = object_mut(converter)?;
        converter.compiled = None;
        if converter.mistake != abi::SUCCESS {
            return Err(Failure(
                converter.mistake,
                "an earlier call on this converter failed".into(),
            ));
        }
        converter.compiled = Some(converter.run()?);
        Ok(())
    })
}

/// The API passes a shader's hints on only when it is asked to.
fn default_options() -> Options {
    let mut options = Options::default();
    options.control_hints = false;
    options
}
