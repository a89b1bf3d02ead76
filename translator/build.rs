//! Fingerprints the translator's source, so that a cache never serves another version's output.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn collect_files(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            collect_files(&path, files)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src");
    let mut files = Vec::new();
    collect_files(Path::new("src"), &mut files)?;
    files.sort();

    // Path separators and line endings are normalised: every checkout of a commit agrees.
    let mut hasher = blake3::Hasher::new();
    for path in files {
        hasher.update(path.to_string_lossy().replace('\\', "/").as_bytes());
        hasher.update(
            blake3::hash(fs::read_to_string(&path)?.replace('\r', "").as_bytes()).as_bytes(),
        );
    }
    let out_dir = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(Path::new(&out_dir).join("fingerprint"), hasher.finalize().as_bytes())
}
