//! Where compiled shaders are kept, and how they are made.

use super::{NotApplicable, dxc_spirv};
use crate::batch::files_under;
use crate::dxc::{self, Refusal};
use crate::execute::Code;
use crate::file::{Compile, Script, TestFile};
use crate::spec::Pipeline;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// What one run of DXC takes, and the place of its checked-in blob.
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
/// first line is `// dxc: FLAGS` or `; dxc: FLAGS`.
pub fn sources_under(path: &Path) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    for path in files_under(path, &["test", "hlsl", "ll"])? {
        if path.extension() == Some("test".as_ref()) {
            let file = TestFile::read(&path)?;
            let script = file.script().with_context(|| path.display().to_string())?;
            sources.extend(script.compiles.iter().map(|compile| Source::of_test(&file, compile)));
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
        let extension = if is_signature { "rootsig" } else { "dxil" };
        let blob = file.path.with_file_name(format!("{stem}{}.{extension}", compile.suffix()));
        let sections = file.sections().into_iter().filter(|(name, _)| !name.ends_with(".yaml"));
        let sections = sections.map(|(name, text)| (name.into(), text)).collect();
        Self { blob, arguments: compile.arguments.clone(), input: Input::Sections(sections) }
    }

    fn of_lone_file(path: &Path) -> Result<Option<Self>> {
        let text = String::from_utf8_lossy(&fs::read(path)?).into_owned();
        let first = text.lines().next().unwrap_or_default();
        let Some(flags) = first.strip_prefix("// dxc:").or(first.strip_prefix("; dxc:")) else {
            return Ok(None);
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let arguments = flags.split_whitespace().chain([&*name]).map(Into::into).collect();
        let extension = if flags.contains("-spirv") { "spv" } else { "dxil" };
        let input = Input::Folder(path.with_file_name(""));
        Ok(Some(Self { blob: path.with_extension(extension), arguments, input }))
    }

    fn compile(&self) -> Result<Result<Vec<u8>, Refusal>> {
        match &self.input {
            Input::Folder(folder) => dxc::compile(folder, &self.arguments),
            Input::Sections(sections) => {
                let folder = tempfile::tempdir()?;
                for (name, text) in sections {
                    ensure!(!name.contains('/'), "the section name {name:?} has a slash");
                    fs::write(folder.path().join(name), text)?;
                }
                dxc::compile(folder.path(), &self.arguments)
            }
        }
    }

    fn current_blob(&self) -> Result<Vec<u8>> {
        self.compile()?.map_err(|Refusal(message)| anyhow!("{}:\n{message}", self.blob.display()))
    }

    /// Whether the checked-in blob is what DXC makes of the source.
    pub fn is_fresh(&self) -> Result<bool> {
        Ok(Some(self.current_blob()?) == fs::read(&self.blob).ok())
    }

    pub fn rebuild(&self) -> Result<()> {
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
            if with_spirv && compile.arguments.iter().any(|flag| flag == "-assemble") {
                bail!(NotApplicable("DXC makes no SPIR-V from textual DXIL".into()));
            }
            let source = Source::of_test(file, compile);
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

    pub fn load(&self, output: &str, pipeline: &Pipeline) -> Result<Code> {
        let (dxil, spirv) =
            self.0.get(output).with_context(|| format!("nothing makes {output}"))?;
        let spirv = spirv.as_ref().map(|path| dxc_spirv::rebind(&fs::read(path)?, pipeline));
        Ok(Code { dxil: fs::read(dxil)?, spirv: spirv.transpose()? })
    }
}
