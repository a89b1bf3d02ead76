//! AMD's compiler without a GPU: RADV makes real pipelines for any chip on a null device.

use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use std::process::Command;

const FAMILY: &str = "RADV_FORCE_FAMILY";

pub fn is_active() -> bool {
    std::env::var_os(FAMILY).is_some()
}

/// Runs this command again, with the null device as the only one.
pub fn run_again(family: &str) -> Result<()> {
    let library = std::env::var_os("FERRY_RADV").map(PathBuf::from);
    let library =
        library.context("FERRY_RADV must name libvulkan_radeon.so, as the scripts see to")?;
    let manifest = tempfile::Builder::new().suffix(".json").tempfile()?;
    let icd = serde_json::json!({ "library_path": library, "api_version": "1.3.0" });
    serde_json::to_writer(
        &manifest,
        &serde_json::json!({ "file_format_version": "1.0.0", "ICD": icd }),
    )?;
    // Its own libdrm lies beside it.
    let others = std::env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let folders =
        library.parent().map(PathBuf::from).into_iter().chain(std::env::split_paths(&others));
    let status = Command::new(std::env::current_exe()?)
        .args(std::env::args_os().skip(1))
        .env(FAMILY, family)
        .env("VK_DRIVER_FILES", manifest.path())
        .env("LD_LIBRARY_PATH", std::env::join_paths(folders)?)
        .env_remove("FERRY_TEST_DEVICE")
        .status()?;
    ensure!(status.success(), "the run on RADV's null device ended with {status}");
    Ok(())
}
