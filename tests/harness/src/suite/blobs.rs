//! Where compiled shaders are kept, and how they are made.

use super::{NotApplicable, dxc_spirv};
use crate::batch::files_under;
use crate::dxbc;
use crate::dxc::{self, Refusal};
use crate::execute::Code;
use crate::file::{Compile, Script, TestFile};
use crate::spec::Pipeline;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Where a container keeps its digest, which Ferry does not check.
const DIGEST: std::ops::Range<usize> = 4..20;

/// What one run of a compiler takes, and the place of its checked-in blob.
pub struct Source {
    pub blob: PathBuf,
    arguments: Vec<String>,
    input: Input,
}

enum Input {
    /// The sections of a test file, by name.
    Sections(BTreeMap<String, String>),
    Folder(PathBuf),
}

/// The source of every blob under `path`: those of `*.test`, and of each `*.hlsl` or `*.ll` whose
/// first line is `// dxc: FLAGS`, `; dxc: FLAGS` or `// dxbc: FLAGS`.
pub fn sources_under(path: &Path) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    for path in files_under(path, &["test", "hlsl", "ll"])? {
        if path.extension() == Some("test".as_ref()) {
            let file = TestFile::read(&path)?;
            let script = file.script().with_context(|| path.display().to_string())?;
            let dxbc_forms = file.dxbc_forms(&script);
            let compiles = script.compiles.iter().chain(&dxbc_forms);
            sources.extend(compiles.map(|compile| Source::of_test(&file, compile)));
        } else {
            sources.extend(Source::of_lone_file(&std::path::absolute(path)?)?);
        }
    }
    Ok(sources)
}

impl Source {
    fn of_test(file: &TestFile, compile: &Compile) -> Self {
        let stem = file.path.file_stem().unwrap_or_default().display();
        let is_signature = compile.arguments.iter().any(|flag| flag.starts_with("rootsig_"));
        let extension = match (is_signature, compile.is_dxbc) {
            (true, _) => "rootsig",
            (_, true) => "dxbc",
            _ => "dxil",
        };
        let blob = file.path.with_file_name(format!("{stem}{}.{extension}", compile.suffix()));
        let sections = file.sections().into_iter().filter(|(name, _)| !name.ends_with(".yaml"));
        let sections = sections.map(|(name, text)| (name.into(), text)).collect();
        Self { blob, arguments: compile.arguments.clone(), input: Input::Sections(sections) }
    }

    fn of_lone_file(path: &Path) -> Result<Option<Self>> {
        let text = String::from_utf8_lossy(&fs::read(path)?).into_owned();
        let first = text.lines().next().unwrap_or_default();
        let (flags, extension) = match first.split_once(':') {
            Some(("// dxbc", flags)) => (flags, "dxbc"),
            Some(("// dxc" | "; dxc", flags)) if flags.contains("-spirv") => (flags, "spv"),
            Some(("// dxc" | "; dxc", flags)) => (flags, "dxil"),
            _ => return Ok(None),
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let arguments = flags.split_whitespace().chain([&*name]).map(Into::into).collect();
        let input = Input::Folder(path.with_file_name(""));
        Ok(Some(Self { blob: path.with_extension(extension), arguments, input }))
    }

    pub fn is_dxbc(&self) -> bool {
        self.blob.extension() == Some("dxbc".as_ref())
    }

    fn is_assembly(&self) -> bool {
        self.arguments.iter().any(|flag| flag == "-assemble")
    }

    /// The file that is compiled.
    fn text(&self) -> Result<String> {
        let name = self.arguments.last().context("there is no file to compile")?;
        match &self.input {
            Input::Folder(folder) => Ok(fs::read_to_string(folder.join(name))?),
            Input::Sections(sections) => sections.get(name).cloned().context("no such section"),
        }
    }

    /// DXBC from HLSL has this in place of its digest, so that no compiler is needed to tell
    /// whether it is fresh.
    fn stamp(&self) -> Result<Vec<u8>> {
        let inputs = match &self.input {
            Input::Folder(_) => serde_json::to_vec(&(&self.arguments, self.text()?))?,
            Input::Sections(sections) => serde_json::to_vec(&(&self.arguments, sections))?,
        };
        Ok(blake3::hash(&inputs).as_bytes()[..DIGEST.len()].into())
    }

    fn compile_in(&self, folder: &Path) -> Result<Result<Vec<u8>, Refusal>> {
        if !self.is_dxbc() {
            return dxc::compile(folder, &self.arguments);
        } else if self.is_assembly() {
            return dxbc::assemble(&self.text()?).map(Ok);
        }
        let stamp = self.stamp()?;
        let blob = dxbc::compile(folder, &self.arguments)?;
        Ok(blob.map(|blob| [&blob[..DIGEST.start], &stamp, &blob[DIGEST.end..]].concat()))
    }

    fn compile(&self) -> Result<Result<Vec<u8>, Refusal>> {
        match &self.input {
            Input::Folder(folder) => self.compile_in(folder),
            Input::Sections(sections) => {
                let folder = tempfile::tempdir()?;
                for (name, text) in sections {
                    ensure!(!name.contains('/'), "the section name {name:?} has a slash");
                    fs::write(folder.path().join(name), text)?;
                }
                self.compile_in(folder.path())
            }
        }
    }

    fn current_blob(&self) -> Result<Vec<u8>> {
        self.compile()?.map_err(|Refusal(message)| anyhow!("{}:\n{message}", self.blob.display()))
    }

    /// Whether the checked-in blob was made from the source.
    pub fn is_fresh(&self) -> Result<bool> {
        if self.is_dxbc() && !self.is_assembly() {
            let blob = fs::read(&self.blob).unwrap_or_default();
            return Ok(blob.get(DIGEST) == Some(&self.stamp()?));
        }
        Ok(Some(self.current_blob()?) == fs::read(&self.blob).ok())
    }

    pub fn rebuild(&self) -> Result<()> {
        if self.is_dxbc() && dxbc::compiler().is_none() && self.is_fresh()? {
            return Ok(());
        }
        Ok(fs::write(&self.blob, self.current_blob()?)?)
    }

    /// Finds the blob in `folder`, or compiles it there. DXC's refusal is kept too.
    fn kept_in(&self, folder: &Path) -> Result<PathBuf> {
        let mut hash = blake3::Hasher::new();
        hash.update(&serde_json::to_vec(&self.arguments)?);
        if let Input::Sections(sections) = &self.input {
            hash.update(&serde_json::to_vec(sections)?);
        }
        let name = self.blob.file_name().unwrap_or_default().display();
        let name = format!("{:.12}-{name}", hash.finalize().to_hex());
        let (blob, refusal) = (folder.join(&name), folder.join(name + ".error"));
        if !blob.exists() && !refusal.exists() {
            fs::create_dir_all(folder)?;
            let (path, bytes) = match self.compile()? {
                Ok(bytes) => (&blob, bytes),
                Err(Refusal(message)) => (&refusal, message.into()),
            };
            let partial = tempfile::NamedTempFile::new_in(folder)?;
            fs::write(&partial, bytes)?;
            partial.persist(path)?;
        }
        if let Ok(message) = fs::read_to_string(refusal) {
            let first = message.split_once("error: ").map_or(&*message, |(_, rest)| rest);
            bail!(NotApplicable(format!("DXC refuses it: {first}")));
        }
        Ok(blob)
    }

    fn into_spirv(mut self) -> Self {
        self.blob.set_extension("spv");
        dxc_spirv::add_flags(&mut self.arguments);
        if let Input::Sections(sections) = &mut self.input {
            sections.values_mut().for_each(dxc_spirv::drop_vulkan_bindings);
        }
        self
    }
}

/// The DXIL file, and perhaps a SPIR-V file, for each `-Fo` of a test.
#[derive(Serialize, Deserialize, Clone)]
pub struct Blobs(BTreeMap<String, (PathBuf, Option<PathBuf>)>);

impl Blobs {
    /// Takes the DXIL beside the test, or else from `folder`.
    pub fn gather(
        file: &TestFile,
        script: &Script,
        folder: &Path,
        with_spirv: bool,
    ) -> Result<Self> {
        let mut blobs = BTreeMap::new();
        for compile in &script.compiles {
            let source = Source::of_test(file, compile);
            if with_spirv && (source.is_assembly() || source.is_dxbc()) {
                bail!(NotApplicable("DXC makes no SPIR-V from textual DXIL or DXBC".into()));
            }
            let dxil =
                if source.blob.exists() { source.blob.clone() } else { source.kept_in(folder)? };
            let spirv = with_spirv.then(|| source.into_spirv().kept_in(folder)).transpose()?;
            blobs.insert(compile.output.clone(), (dxil, spirv));
        }
        for name in script.runs.iter().flat_map(|run| &run.blobs) {
            if let Some(beside) = name.strip_prefix("%S/") {
                ensure!(!with_spirv, NotApplicable("DXC did not make the blob".into()));
                blobs.insert(name.clone(), (file.path.with_file_name(beside), None));
            }
        }
        Ok(Self(blobs))
    }

    /// The same with DXBC, each set under its name: for all blobs, and then for every other one,
    /// so that each form is linked to the other.
    pub fn dxbc_forms(&self, file: &TestFile, script: &Script) -> Vec<(&'static str, Self)> {
        let compiles = file.dxbc_forms(script);
        let forms = [("DXBC", 0, 1), ("DXBC, DXIL, ...", 0, 2), ("DXIL, DXBC, ...", 1, 2)];
        let count = match script.runs.iter().any(|run| run.blobs.len() > 1) {
            _ if compiles.is_empty() => 0,
            true => forms.len(),
            false => 1,
        };
        let form = |(name, first, step)| {
            let mut blobs = self.clone();
            for compile in compiles.iter().skip(first).step_by(step) {
                blobs.0.insert(compile.output.clone(), (Source::of_test(file, compile).blob, None));
            }
            (name, blobs)
        };
        forms.into_iter().take(count).map(form).collect()
    }

    pub fn load(&self, output: &str, pipeline: &Pipeline) -> Result<Code> {
        let (dxil, spirv) =
            self.0.get(output).with_context(|| format!("nothing makes {output}"))?;
        let spirv = spirv.as_ref().map(|path| dxc_spirv::rebind(&fs::read(path)?, pipeline));
        Ok(Code { dxil: fs::read(dxil)?, spirv: spirv.transpose()? })
    }
}
