//! Ferry's manifests, in the places that the Vulkan loader searches.

use std::collections::HashSet;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use super::{Findings, LAYER};
use crate::platform::{self, MANIFEST, paths_in, real_path};

const INSTALL: &str = "install the layer as docs/install.md says; if you only need this command, \
    run `ferry doctor --no-layer`";

/// Reports each manifest, and gives the first library that loads.
pub fn check(findings: &mut Findings) -> Option<PathBuf> {
    let (mut libraries, mut seen) = (Vec::new(), HashSet::new());
    let problems = findings.problems;
    for (kind, variable) in [("implicit", "IMPLICIT_LAYER_PATH"), ("explicit", "LAYER_PATH")] {
        let files = searched(kind, variable).into_iter().flat_map(json_files);
        for file in files.filter(|file| seen.insert((kind, real_path(file)))) {
            match library_of(&file) {
                Ok(None) => {}
                Ok(Some(library)) => {
                    findings.ok(format_args!("{kind} manifest: {}", file.display()));
                    libraries.push(library);
                }
                Err(why) => findings.problem(
                    format_args!("{}: {why:#}", file.display()),
                    platform::MEND_A_MANIFEST,
                ),
            }
        }
    }
    let Some(first) = libraries.first() else {
        if findings.problems == problems {
            let remedy = platform::how_to_reveal_layer().unwrap_or(INSTALL.into());
            findings.problem("the Vulkan loader finds no manifest of Ferry's layer", remedy);
        }
        return None;
    };
    findings.ok(format_args!("layer: {}", first.display()));
    if let Some(other) = libraries.iter().find(|&other| other != first) {
        let what = format!("another copy of the layer is installed: {}", other.display());
        findings.warning(what, "uninstall the one that you do not want");
    }
    Some(first.clone())
}

fn searched(kind: &str, variable: &str) -> Vec<PathBuf> {
    let list = |name: String| paths_in(&name).filter(|_| platform::loader_reads_variables());
    list(format!("VK_{variable}")).unwrap_or_else(|| {
        let added = list(format!("VK_ADD_{variable}")).unwrap_or_default();
        [added, platform::manifest_places(kind)].concat()
    })
}

/// A search path may name a manifest as well as a folder.
fn json_files(path: PathBuf) -> Vec<PathBuf> {
    let mut files = match fs::read_dir(&path) {
        Ok(children) => children.flatten().map(|child| child.path()).collect(),
        Err(_) => vec![path],
    };
    let is_json = |file: &Path| file.is_file() && file.extension().is_some_and(|it| it == "json");
    // Ferry's own is kept even if it is gone, to be reported.
    files.retain(|file| is_json(file) || file.ends_with(MANIFEST));
    files.sort();
    files
}

/// `None` for the manifest of another layer.
fn library_of(file: &Path) -> Result<Option<PathBuf>> {
    let read = || anyhow::Ok(serde_json::from_slice::<Value>(&fs::read(file)?)?);
    let manifest = match read() {
        Ok(manifest) if manifest["layer"]["name"] == LAYER => manifest,
        Err(why) if file.ends_with(MANIFEST) => return Err(why.context("it cannot be read")),
        _ => return Ok(None),
    };
    let name = manifest["layer"]["library_path"].as_str().context("it has no library_path")?;
    // A bare name is left to the system's search.
    let library = if name.contains(MAIN_SEPARATOR) {
        real_path(&file.with_file_name(name))
    } else {
        name.into()
    };
    // SAFETY: this is Ferry's layer, which any Vulkan program loads in the same way.
    unsafe { libloading::Library::new(&library) }.context("its library does not load")?;
    Ok(Some(library))
}
