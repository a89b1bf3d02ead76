//! From the paths on a command line to the files that hold shaders.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ferry_cache::read_dump;

use crate::inputs::{is_dump, is_stdin};

pub fn is_folder(path: &Path) -> bool {
    !is_stdin(path) && path.is_dir()
}

/// Replaces each folder with the shaders in it, at any depth.
pub fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if is_folder(path) {
            search(path, &mut files).with_context(|| path.display().to_string())?;
        } else {
            files.push(path.clone());
        }
    }
    Ok(files)
}

/// Leaves of a recorded run just the requests that it needed.
pub fn drop_leftovers_of_runs(files: &mut Vec<PathBuf>) {
    drop_dumped_blobs(files);
    drop_tries_before_linking(files);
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
        || path.extension().is_some_and(|it| it == "dxil" || it == "dxbc" || it == "cso")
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
