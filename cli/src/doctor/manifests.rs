//! Ferry's manifests, in the folders that the Vulkan loader searches on Linux.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use serde_json::Value;

use super::{Findings, LAYER};

const FILE: &str = "VkLayer_FERRY_dxil.json";

/// Reports each manifest, and gives the first library that loads.
pub fn check(findings: &mut Findings) -> Option<PathBuf> {
    let (mut libraries, mut seen) = (Vec::new(), HashSet::new());
    let problems = findings.problems;
    for (kind, variable) in [("implicit", "IMPLICIT_LAYER_PATH"), ("explicit", "LAYER_PATH")] {
        let files = searched(kind, variable).into_iter().flat_map(json_files);
        for file in files.filter(|file| seen.insert((kind, real(file)))) {
            match library_of(&file) {
                Ok(None) => {}
                Ok(Some(library)) => {
                    findings.ok(format_args!("{kind} manifest: {}", file.display()));
                    libraries.push(library);
                }
                Err(why) => findings.problem(
                    format_args!("{}: {why:#}", file.display()),
                    "install Ferry again, or delete this manifest",
                ),
            }
        }
    }
    let Some(first) = libraries.first() else {
        if findings.problems == problems {
            findings.problem("the Vulkan loader finds no manifest of Ferry's layer", remedy());
        }
        return None;
    };
    findings.ok(format_args!("layer: {}", first.display()));
    if let Some(other) = libraries.iter().find(|&other| other != first) {
        let what = format_args!("another copy of the layer is installed: {}", other.display());
        findings.warning(what, "uninstall the one that you do not want");
    }
    Some(first.clone())
}

fn remedy() -> String {
    let prefix = env::current_exe().ok().and_then(|own| Some(own.parent()?.parent()?.to_owned()));
    let share = prefix.map(|prefix| prefix.join("share"));
    match share.filter(|share| share.join("vulkan/implicit_layer.d").join(FILE).exists()) {
        Some(share) => format!(
            "export XDG_DATA_DIRS=\"{}:${{XDG_DATA_DIRS:-/usr/local/share:/usr/share}}\"",
            share.display()
        ),
        None => "install the layer from a package or with scripts/install; if you only need this \
                 command, run `ferry doctor --no-layer`"
            .into(),
    }
}

fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

fn searched(kind: &str, override_name: &str) -> Vec<PathBuf> {
    let list = |value: Option<OsString>| value.map(|it| env::split_paths(&it).collect::<Vec<_>>());
    if let Some(only) = list(variable(&format!("VK_{override_name}"))) {
        return only;
    }
    let home = |folder| Some(Path::new(&variable("HOME")?).join(folder).into());
    let bases = [
        variable("XDG_CONFIG_HOME").or_else(|| home(".config")),
        variable("XDG_CONFIG_DIRS").or(Some("/etc/xdg".into())),
        Some("/etc".into()),
        variable("XDG_DATA_HOME").or_else(|| home(".local/share")),
        variable("XDG_DATA_DIRS").or(Some("/usr/local/share:/usr/share".into())),
    ];
    let standard = bases.into_iter().filter_map(list).flatten();
    let added = list(variable(&format!("VK_ADD_{override_name}"))).into_iter().flatten();
    added.chain(standard.map(|base| base.join(format!("vulkan/{kind}_layer.d")))).collect()
}

/// A search path may name a manifest as well as a folder.
fn json_files(path: PathBuf) -> Vec<PathBuf> {
    let mut files = match fs::read_dir(&path) {
        Ok(children) => children.flatten().map(|child| child.path()).collect(),
        Err(_) => vec![path],
    };
    files.retain(|file| file.is_file() && file.extension().is_some_and(|it| it == "json"));
    files.sort();
    files
}

fn real(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// `None` for the manifest of another layer.
fn library_of(file: &Path) -> Result<Option<PathBuf>> {
    let read = || anyhow::Ok(serde_json::from_slice::<Value>(&fs::read(file)?)?);
    let manifest = match read() {
        Ok(manifest) if manifest["layer"]["name"] == LAYER => manifest,
        Err(why) if file.ends_with(FILE) => return Err(why.context("it cannot be read")),
        _ => return Ok(None),
    };
    let name = manifest["layer"]["library_path"].as_str().context("it has no library_path")?;
    // A bare name is left to the system's search.
    let library = if name.contains('/') { real(&file.with_file_name(name)) } else { name.into() };
    // SAFETY: this is Ferry's layer, which any Vulkan program loads in the same way.
    unsafe { libloading::Library::new(&library) }.context("its library does not load")?;
    Ok(Some(library))
}
