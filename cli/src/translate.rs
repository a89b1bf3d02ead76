//! `ferry translate`

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::slice;

use anyhow::{Context, Result, bail, ensure};
use ferry_cache::Hash;
use ferry_cache::internal::write_output;
use ferry_translator::Target;

use crate::inputs::is_stdin;
use crate::platform::file_identity;
use crate::report::{Report, Usage, count};
use crate::shaders::{Shader, ShaderFlags, Translator};
use crate::{search, target};

/// The most of an entry point's name that goes into a file name.
const MAX_NAME: usize = 100;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("destination"))]
pub struct Translate {
    /// DXIL blobs, .request files from FERRY_DUMP_DIR, folders of both, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Write the one module to this file, or with - to standard output
    #[arg(short, long, value_name = "FILE", group = "destination")]
    output: Option<PathBuf>,
    /// Write one .spv for each entry point here [default: beside each input]
    #[arg(long, value_name = "DIR", group = "destination")]
    out_dir: Option<PathBuf>,
    /// Translate and validate, but write nothing
    #[arg(long, group = "destination")]
    dry_run: bool,
    /// A comma list of Vulkan features, and of default, vulkan1.3, all or device[:N|NAME]
    /// [default: default]
    #[arg(long, value_name = "LIST", value_parser = target::parse)]
    target: Option<Target>,
    #[command(flatten)]
    flags: ShaderFlags,
}

impl Translate {
    pub fn run(&self, report: &mut Report) -> Result<()> {
        let translator = Translator::new(&self.flags, self.target.as_slice(), report)?;
        let files = self.files()?;
        if let Some(folder) = &self.out_dir {
            fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        }
        if self.output.is_some() && files.len() > 1 {
            bail!(Usage("-o takes one input; use --out-dir for several".into()));
        }

        let mut claims = Claims::default();
        let inputs = files.iter().chain(self.flags.inputs.files());
        inputs.for_each(|file| claims.add(file, "an input".into()));
        let mut translated = 0;
        translator.run(&files, report, |shader, report| {
            if self.output.is_some() && shader.siblings > 0 {
                let why = "has several entry points; choose one with --entry, or use --out-dir";
                bail!(Usage(format!("{} {why}", shader.file.display())));
            }
            match self.write(&shader, &mut claims) {
                Ok(()) => translated += 1,
                Err(error) => report.error(error.context(shader.file.display().to_string())),
            }
            Ok(())
        })?;
        if files.len() > 1 || self.dry_run {
            let failed = report.failures();
            report.note(format_args!(
                "{} translated, {failed} failed",
                count(translated, "entry point")
            ));
        }
        Ok(())
    }

    fn files(&self) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for path in &self.paths {
            let mut found = search::expand(slice::from_ref(path))?;
            if search::is_folder(path) {
                search::drop_leftovers_of_runs(&mut found);
                ensure!(!found.is_empty(), "{}: this folder holds no DXIL", path.display());
            }
            files.append(&mut found);
        }
        Ok(files)
    }

    /// The folders between the one on the command line and a file that was found in it.
    fn subfolder<'a>(&self, file: &'a Path) -> &'a Path {
        let within = self.paths.iter().find_map(|path| file.strip_prefix(path).ok());
        within.and_then(Path::parent).unwrap_or(Path::new(""))
    }

    fn write(&self, shader: &Shader, claims: &mut Claims) -> Result<()> {
        let bytes: Vec<u8> =
            shader.translation.words.iter().flat_map(|it| it.to_le_bytes()).collect();
        let path = match (&self.output, &self.out_dir) {
            _ if self.dry_run => return Ok(()),
            (Some(dash), _) if dash == Path::new("-") => {
                return Ok(io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush())?);
            }
            (Some(file), _) => file.clone(),
            (None, Some(folder)) => {
                let folder = folder.join(self.subfolder(shader.file));
                fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
                folder.join(output_name(shader))
            }
            (None, None) => shader.file.with_file_name(output_name(shader)),
        };
        if let Some(owner) = claims.owner(&path) {
            bail!("not writing {}, which is {owner}", path.display());
        }
        write_output(&path, &bytes).with_context(|| format!("cannot write {}", path.display()))?;
        claims.add(&path, format!("the output of {}", shader.file.display()));
        Ok(())
    }
}

/// The files that this run must not overwrite, by identity, so that no alias gets past.
#[derive(Default)]
struct Claims(HashMap<(u64, u64), String>);

impl Claims {
    fn add(&mut self, path: &Path, owner: String) {
        self.0.extend(file_identity(path).map(|file| (file, owner)));
    }

    fn owner(&self, path: &Path) -> Option<&String> {
        self.0.get(&file_identity(path)?)
    }
}

/// `STEM.spv`, or `STEM.ENTRY.spv` for a library.
fn output_name(shader: &Shader) -> PathBuf {
    let file = if is_stdin(shader.file) { Path::new("stdin") } else { shader.file };
    let mut name = file.file_stem().unwrap_or_default().to_owned();
    if shader.request.blob.summary().stage.is_none() {
        name.push(format!(".{}", safe_name(&shader.translation.entry_point)));
    }
    name.push(".spv");
    name.into()
}

/// A blob chooses its names, so only a plain one is used as it is. A hash keeps the others apart.
fn safe_name(name: &str) -> String {
    let plain = name.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '_');
    let plain: String = plain.take(MAX_NAME).collect();
    if plain == name { plain } else { format!("{plain}-{}", Hash::of(name.as_bytes()).short()) }
}

#[test]
fn names_from_blobs_cannot_steer_paths() {
    assert_eq!(safe_name("Ray_Gen2"), "Ray_Gen2");
    let long = "x".repeat(999);
    let names = ["../../x", "/x", "x\0", "\u{1}?x@@YAXXZ", "..", &long, &long[1..]].map(safe_name);
    for (index, name) in names.iter().enumerate() {
        assert!(name.len() < 120 && !name.contains(['/', '.', '\0', '\u{1}']), "{name}");
        assert!(!names[..index].contains(name), "{name} is used twice");
    }
}
