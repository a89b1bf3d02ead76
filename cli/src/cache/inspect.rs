//! `ferry cache stats` and `ferry cache verify`

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use ferry_cache::{DiskCache, FileError, Hash, Pack, StoredModule, Validator};
use ferry_translator::{Feature, Features};
use indicatif::HumanBytes;

use super::given_or_default;
use crate::report::{Report, count};

#[derive(clap::Args)]
pub struct Stats {
    /// A pack or a cache folder [default: the layer's cache folder]
    path: Option<PathBuf>,
    /// Print a line for each module: shader, translator, bytes of SPIR-V, checks and entry point
    #[arg(long)]
    list: bool,
}

#[derive(Default)]
struct Tally {
    shaders: HashSet<Hash>,
    modules: usize,
    validated: usize,
}

impl Stats {
    pub fn run(&self, report: &Report) -> Result<()> {
        let (path, mut out) = (given_or_default(self.path.as_ref())?, io::stdout().lock());
        let mut versions = BTreeMap::<Hash, Tally>::new();
        for_each_module(&path, |module| {
            let Ok(module) = module.map_err(|error| report.note(format_args!("warning: {error}")))
            else {
                return Ok(());
            };
            let StoredModule { shader, translator, validated, entry_point, words, .. } = module;
            let tally = versions.entry(translator).or_default();
            tally.shaders.insert(shader);
            tally.modules += 1;
            tally.validated += usize::from(validated);
            if self.list {
                let (bytes, checks) =
                    (4 * words.len(), if validated { "khronos" } else { "builtin" });
                writeln!(out, "{shader:?} {translator:?} {bytes:>9} {checks} {entry_point:?}")?;
            }
            Ok(())
        })?;

        let is_pack = path.is_file();
        let bytes =
            if is_pack { path.metadata()?.len() } else { DiskCache::new(&path).usage()?.bytes };
        let modules = count(versions.values().map(|tally| tally.modules).sum::<usize>(), "module");
        writeln!(out, "{}: {modules}, {}", path.display(), HumanBytes(bytes))?;
        for (translator, Tally { shaders, modules, validated }) in versions {
            let version = if translator == Hash::TRANSLATOR {
                "this version"
            } else {
                "another version, not served"
            };
            let (modules, shaders) = (count(modules, "module"), count(shaders.len(), "shader"));
            writeln!(
                out,
                "  translator {translator:?} ({version}): {modules} of {shaders}, {validated} validated"
            )?;
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Verify {
    /// A pack or a cache folder [default: the layer's cache folder]
    path: Option<PathBuf>,
    /// Check only the checksums
    #[arg(long)]
    no_validate: bool,
}

impl Verify {
    pub fn run(&self, report: &mut Report) -> Result<()> {
        let path = given_or_default(self.path.as_ref())?;
        let warn = |why| report.note(format_args!("warning: {why}; only checksums are verified"));
        let validator = (!self.no_validate).then(|| Validator::load().map_err(warn).ok()).flatten();
        let mut good = 0;
        for_each_module(&path, |module| {
            match module.map_err(Into::into).and_then(|module| verify(module, validator.as_ref())) {
                Ok(()) => good += 1,
                Err(error) => report.error(error),
            }
            Ok(())
        })?;
        let (good, bad) = (count(good, "good module"), report.failures());
        Ok(writeln!(io::stdout(), "{}: {good}, {bad} bad", path.display())?)
    }
}

fn verify(module: StoredModule, validator: Option<&Validator>) -> Result<()> {
    let name = format!("shader {:?} {:?}", module.shader, module.entry_point);
    let (words, features) = if module.translator == Hash::TRANSLATOR {
        let translation =
            module.into_translation().ok_or_else(|| anyhow!("{name}: bad details"))?;
        (translation.words, translation.features)
    } else {
        // What another version's module needs cannot be read, so it is granted everything.
        (module.words, Features::from_iter(Feature::ALL.iter().copied()))
    };
    let verdict = validator.map_or(Ok(()), |validator| validator.validate(&words, features));
    verdict.map_err(|why| anyhow!("{name}: {why}"))
}

fn for_each_module(
    path: &Path,
    visit: impl FnMut(Result<StoredModule, FileError>) -> Result<()>,
) -> Result<()> {
    if path.is_file() {
        Pack::open(path)?.modules().try_for_each(visit)
    } else {
        DiskCache::new(path).modules()?.try_for_each(visit)
    }
}
