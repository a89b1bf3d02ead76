//! A translation for a host.

use super::{Host, StageSummary};
use crate::ir::{BuiltIn, SourceFile, StorageClass};
use crate::passes::pipeline::{ALL_PASSES, Unit};
use crate::{Error, Module, Options, Target, Translation, WaveSize, front, limits};

/// A module whose entry point is named `main`, and what a host asks about it.
#[derive(Debug)]
pub struct Hosted {
    /// The module.
    pub translation: Translation,
    /// The size of a thread group, where the stage has one.
    pub threads: Option<[u32; 3]>,
    /// What the shader asks for.
    pub wave_size: Option<WaveSize>,
    /// It reads `SubgroupSize`.
    pub reads_subgroup_size: bool,
    /// What the pipeline around it must know.
    pub stage: StageSummary,
}

/// As [`translate`](crate::translate). No question is put to the host twice, so an error has no line.
pub fn translate_for_host(
    modules: &[&Module],
    entry_point: &str,
    options: &Options,
    target: &Target,
    host: &Host,
) -> Result<Hosted, Error> {
    let mut unit = Unit::new(front::read(modules, entry_point, false)?, &modules, options, target);
    let declared = modules.first().and_then(|module| module.declared_resources());
    unit.set_host(host, declared);
    unit.run(ALL_PASSES)?;

    let program = &mut unit.program;
    if let Some(name) = host.source_name {
        program.lines.files.push(SourceFile { name: name.into(), text: Some(String::new()) });
    }
    for note in host.resources.map(|it| it.notes()).unwrap_or_default() {
        limits::NOTE_WORDS.check(note.words.len())?;
        program.declarations.signals.push(note);
    }
    let size = program.declared_built_in(BuiltIn::SubgroupSize, StorageClass::Input);
    let (threads, wave_size, stage) =
        (unit.entry.threads, unit.entry.wave_size, unit.stage_summary());
    unit.entry.name = "main";
    let translation = crate::write(unit)?;
    Ok(Hosted { translation, threads, wave_size, reads_subgroup_size: size.is_some(), stage })
}
