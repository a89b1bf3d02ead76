//! `ferry cache build`

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ferry_cache::{Hash, PackWriter, StoredModule, read_dump};
use ferry_translator::Target;

use crate::inputs::is_dump;
use crate::report::{Report, count};
use crate::shaders::{Shader, ShaderFlags, Translator};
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
        drop_tries_before_linking(&mut files);

        let mut pack = PackWriter::create(&self.output, Hash::TRANSLATOR)?;
        let translator = Translator::new(&self.flags, &self.target, report)?;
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

/// A recorded blob, named by its short hash, is wanted only as its requests use it.
fn drop_dumped_blobs(files: &mut Vec<PathBuf>) {
    let folder_of = |file: &PathBuf| file.parent().map(Path::to_owned);
    let runs: HashSet<_> = files.iter().filter(|it| is_dump(it)).map(folder_of).collect();
    let is_hash = |stem: &str| stem.len() == 16 && stem.bytes().all(|it| it.is_ascii_hexdigit());
    files.retain(|file| {
        let stem = file.file_name().and_then(|name| name.to_str()?.strip_suffix(".dxil"));
        !(stem.is_some_and(is_hash) && runs.contains(&folder_of(file)))
    });
}

/// The layer tries a shader alone before it links it, and that failure is recorded too.
fn drop_tries_before_linking(files: &mut Vec<PathBuf>) {
    let has_failed = |file: &PathBuf| is_dump(file) && file.with_extension("error").exists();
    if !files.iter().any(has_failed) {
        return;
    }
    let dumps = files.iter().filter(|it| is_dump(it)).filter_map(|it| read_dump(it).ok());
    let tries = dumps.filter(|it| !it.libraries.is_empty()).map(|mut linked| {
        linked.libraries.clear();
        linked.key()
    });
    let tries: HashSet<_> = tries.collect();
    files.retain(|it| !(has_failed(it) && read_dump(it).is_ok_and(|it| tries.contains(&it.key()))));
}
