//! Runs DXC: the program that `FERRY_DXC` names, or this checkout's `scripts/dxc`.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::process::Command;

/// DXC ran, and refused the source with this message.
#[derive(Debug)]
pub struct Refusal(pub String);

/// The checkout that this program was built from. Running tests does not need it.
pub fn repository() -> &'static Path {
    let harness = Path::new(env!("CARGO_MANIFEST_DIR"));
    harness.ancestors().nth(2).unwrap_or(harness)
}

fn program() -> PathBuf {
    std::env::var_os("FERRY_DXC").map_or_else(|| repository().join("scripts/dxc"), Into::into)
}

/// Whether DXC can run without a download.
pub fn is_installed() -> bool {
    let asked = || Command::new(program()).arg("--is-installed").status();
    std::env::var_os("FERRY_DXC").is_some() || asked().is_ok_and(|status| status.success())
}

/// Runs DXC in `folder`, so that no absolute path gets into the blob.
pub fn compile(folder: &Path, arguments: &[String]) -> Result<Result<Vec<u8>, Refusal>> {
    let blob = tempfile::NamedTempFile::new()?;
    let mut dxc = Command::new(program());
    dxc.current_dir(folder).args(arguments).arg("-Fo").arg(blob.path());
    let output = dxc.output().with_context(|| format!("cannot run {}", program().display()))?;
    if output.status.success() {
        return Ok(Ok(std::fs::read(blob.path())?));
    }
    let message = String::from_utf8_lossy(&output.stderr).trim().to_owned();
    // A script that could not get its library says nothing about the shader.
    anyhow::ensure!(!message.contains("Traceback") && !message.starts_with("dxc: "), "{message}");
    Ok(Err(Refusal(message)))
}
