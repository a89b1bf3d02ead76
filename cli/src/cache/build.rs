//! `ferry cache build`

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ferry_cache::{Hash, PackWriter, StoredModule};
use ferry_translator::Target;

use crate::report::{Report, count};
use crate::shaders::{Shader, ShaderFlags, Translator, is_dump};
use crate::target;

#[derive(clap::Args)]
pub struct Build {
    /// DXIL blobs, .request files, or folders to search for both
    #[arg(value_name = "PATH", required = true)]
    inputs: Vec<PathBuf>,
    /// The pack to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// A target, as for `ferry translate`; repeat it to serve several
    #[arg(long, value_name = "LIST", value_parser = target::parse)]
    target: Vec<Target>,
    #[command(flatten)]
    flags: ShaderFlags,
}

impl Build {
    pub fn run(&self, report: &mut Report) -> Result<()> {
        let mut files = Vec::new();
        for input in &self.inputs {
            if input.is_dir() {
                search(input, &mut files).with_context(|| input.display().to_string())?;
            } else {
                files.push(input.clone());
            }
        }
        drop_dumped_blobs(&mut files);

        let mut pack = PackWriter::create(&self.output, Hash::TRANSLATOR)?;
        let translator = Translator::new(&self.flags, &self.target, report);
        let mut is_empty = true;
        translator.run(&files, report, |shader, _| {
            is_empty = false;
            Ok(add(&mut pack, &shader, translator.validates)?)
        })?;
        ensure!(!is_empty, "no shader was translated, so {} is not written", self.output.display());
        let modules = count(pack.finish()?, "module");
        Ok(writeln!(
            io::stdout(),
            "{}: {modules}, {} failed",
            self.output.display(),
            report.failures()
        )?)
    }
}

fn add(
    pack: &mut PackWriter,
    shader: &Shader,
    validated: bool,
) -> Result<(), ferry_cache::FileError> {
    let Shader { request, translation, .. } = shader;
    pack.add(&StoredModule::new(request, translation, validated))?;
    // A library with one export answers to "main" too, but under another key.
    let blob = &request.blob;
    if blob.summary().stage.is_none() && blob.entry_points().is_ok_and(|all| all.len() == 1) {
        let mut alias = (*request).clone();
        alias.entry_point = "main".into();
        pack.add(&StoredModule::new(&alias, translation, validated))?;
    }
    Ok(())
}

/// Collects blobs and requests in a fixed order, so that equal folders give equal packs.
fn search(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    let mut children = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    children.sort_by_key(|child| child.file_name());
    for child in children {
        let path = child.path();
        if child.file_type()?.is_dir() {
            search(&path, files)?;
        } else if path.is_file() && (is_dump(&path) || is_blob(&path)) {
            files.push(path);
        }
    }
    Ok(())
}

/// By its magic, or by its name, so that a damaged blob is reported rather than passed over.
fn is_blob(path: &Path) -> bool {
    let mut magic = [0; 4];
    let is_read = File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok();
    (is_read && matches!(&magic, b"DXBC" | b"BC\xc0\xde"))
        || path.extension().is_some_and(|extension| extension == "dxil" || extension == "cso")
}

/// A recorded blob is wanted with its recorded options only.
fn drop_dumped_blobs(files: &mut Vec<PathBuf>) {
    let blob_of = |dump: &PathBuf| {
        let (hash, _) = dump.file_name()?.to_str()?.split_once('-')?;
        Some(dump.with_file_name(format!("{hash}.dxil")))
    };
    let dumped: HashSet<_> = files.iter().filter(|it| is_dump(it)).filter_map(blob_of).collect();
    files.retain(|file| !dumped.contains(file));
}
