//! The steps that need DXC and the peer, but no device.

use crate::prepared::{self, DXC, FERRY, FULLSCREEN};
use crate::running::WORKLOADS;
use anyhow::{Context, Result, anyhow, ensure};
use ferry_cache::Validator;
use ferry_harness::{batch::files_under, dxc, suite};
use ferry_translator::{Feature, Features};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn prepare(prepared: &Path, folders: &[PathBuf], peer: Option<&Path>) -> Result<()> {
    let workloads = new_folder(&prepared.join(prepared::WORKLOADS))?;
    compile(&workloads, FULLSCREEN, "vs_6_6")?;
    for workload in WORKLOADS {
        compile(&workloads, workload.name, if workload.draws() { "ps_6_6" } else { "cs_6_6" })?;
    }
    for folder in folders {
        let path = fs::canonicalize(folder).with_context(|| format!("cannot read {folder:?}"))?;
        copy_shaders(&path, &new_folder(&prepared.join(prepared::stem(&path)))?)?;
    }
    let Some(peer) = peer else { return Ok(()) };
    let validator = Validator::load()?;
    for blob in files_under(prepared, &["dxil"])? {
        // The peer gives a module for each export of a library, and those are not compared.
        let stage = ferry_translator::inspect(&prepared::read(&blob)?).map(|it| it.stage);
        if !stage.is_ok_and(|stage| stage.is_some()) {
            continue;
        }
        let output = Command::new(peer).arg(&blob).output();
        if !output.with_context(|| format!("cannot run {}", peer.display()))?.status.success() {
            println!("dxil-spirv refuses {}", blob.display());
        }
    }
    // Invalid SPIR-V may crash the driver.
    let features = Features::from_iter([Feature::Maintenance8]);
    for file in files_under(prepared, &["spv"])? {
        if validator.validate(&prepared::read_words(&file)?, features).is_err() {
            println!("{} is not valid", file.display());
            fs::remove_file(file)?;
        }
    }
    Ok(())
}

fn new_folder(path: &Path) -> Result<PathBuf> {
    ensure!(!path.exists(), "{} exists already", path.display());
    fs::create_dir_all(path).with_context(|| format!("cannot make {}", path.display()))?;
    Ok(path.into())
}

fn compile(folder: &Path, name: &str, profile: &str) -> Result<()> {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("workloads");
    let run = |arguments: &[String]| {
        dxc::compile(&sources, arguments)?.map_err(|refusal| anyhow!("{}", refusal.0))
    };
    let mut arguments = vec!["-T".into(), profile.into(), format!("{name}.hlsl")];
    fs::write(prepared::file(folder, name, FERRY), run(&arguments)?)?;
    suite::add_spirv_flags(&mut arguments);
    let words = suite::portable_spirv(&run(&arguments)?)?;
    let bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    Ok(fs::write(prepared::file(folder, name, DXC), bytes)?)
}

/// Leaves out repeats, which would be served from a cache.
fn copy_shaders(from: &Path, to: &Path) -> Result<()> {
    let mut seen = HashSet::new();
    for (number, path) in files_under(from, &["dxil", "dxbc"])?.into_iter().enumerate() {
        let blob = prepared::read(&path)?;
        if seen.insert(ferry_cache::Hash::of(&blob)) {
            let name = format!("{number}-{}", prepared::stem(&path));
            fs::write(prepared::file(to, &name, FERRY), blob)?;
        }
    }
    Ok(())
}
