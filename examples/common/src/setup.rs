//! Finds the built layer and shows it to the loader.

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

const LIBRARY: &str = "libferry_layer.so";

/// Which layers and which device an [`Instance`](super::Instance) uses.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Setup {
    /// Ferry's library, or `None` to add no layer to the system's. All instances of a process share one.
    pub layer: Option<PathBuf>,
    /// Puts Khronos' validation layer below Ferry.
    pub validation: bool,
    /// A part of the device's name. Without it a GPU is preferred to a software driver.
    pub device: Option<String>,
}

impl Setup {
    /// The [built layer](built_layer) with validation, unless `FERRY_TEST_NO_VALIDATION` is set,
    /// on the device that `FERRY_TEST_DEVICE` names.
    pub fn from_env() -> Result<Self> {
        Ok(Self { layer: Some(built_layer()?), ..Self::without_layer() })
    }

    /// In Ferry's repository, this is [`from_env`](Self::from_env). A copy of an example elsewhere
    /// needs no set-up: the loader finds the installed layer by itself.
    pub fn for_example() -> Result<Self> {
        match Path::new(env!("CARGO_MANIFEST_DIR")).join("../../layer/ext").exists() {
            true => Self::from_env(),
            false => Ok(Self::without_layer()),
        }
    }

    /// Like [`from_env`](Self::from_env), but without the built layer.
    pub fn without_layer() -> Self {
        Self {
            layer: None,
            validation: env::var_os("FERRY_TEST_NO_VALIDATION").is_none(),
            device: env::var("FERRY_TEST_DEVICE").ok(),
        }
    }
}

/// The library that `FERRY_TEST_LAYER` names, or else the one beside this program.
///
/// Cargo does not build a `cdylib` for another crate's tests, so under cargo this builds it.
pub fn built_layer() -> Result<PathBuf> {
    static FOUND: OnceLock<Result<PathBuf>> = OnceLock::new();
    FOUND.get_or_init(find_layer).as_ref().cloned().map_err(|error| anyhow!("{error:#}"))
}

fn find_layer() -> Result<PathBuf> {
    if let Some(named) = env::var_os("FERRY_TEST_LAYER") {
        return fs::canonicalize(&named).with_context(|| format!("FERRY_TEST_LAYER={named:?}"));
    }
    let mut folder = env::current_exe()?;
    folder.pop();
    if folder.ends_with("deps") || folder.ends_with("examples") {
        folder.pop();
    }
    if let Some(cargo) = env::var_os("CARGO") {
        let mut build = Command::new(cargo);
        build.args(["build", "--quiet", "--package", "ferry-layer"]);
        build.args(folder.ends_with("release").then_some("--release"));
        ensure!(build.status()?.success(), "the layer does not build");
    }
    let library = folder.join(LIBRARY);
    ensure!(library.exists(), "there is no {}; set FERRY_TEST_LAYER", library.display());
    Ok(library)
}

/// Writes an implicit and an explicit manifest for `library` under `folder/vulkan`.
pub fn write_manifests(library: &Path, folder: &Path) -> Result<()> {
    let manifest = json!({
        "file_format_version": "1.2.0",
        "layer": {
            "name": "VK_LAYER_FERRY_dxil",
            "type": "GLOBAL",
            "library_path": fs::canonicalize(library).with_context(|| format!("{library:?}"))?,
            "api_version": "1.4.341",
            "implementation_version": "1",
            "description": "Ferry, as built for the tests",
            "disable_environment": { "FERRY_NO_IMPLICIT_LAYER": "1" },
        },
    });
    for kind in ["implicit_layer.d", "explicit_layer.d"] {
        let folder = folder.join("vulkan").join(kind);
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("VkLayer_FERRY_dxil.json"), manifest.to_string())?;
    }
    Ok(())
}

/// Holds this process's manifests and shader cache.
static SCRATCH: OnceLock<Result<tempfile::TempDir>> = OnceLock::new();

/// Makes `library` an implicit layer of this process. Only the first call has an effect.
pub(super) fn activate(library: &Path, validation: bool) -> Result<()> {
    let scratch = SCRATCH.get_or_init(|| {
        let scratch = tempfile::Builder::new().prefix("ferry-test-").tempdir()?;
        write_manifests(library, scratch.path())?;
        // Every loader searches here first, so an installed Ferry cannot shadow the built one.
        set_variable("XDG_CONFIG_HOME", scratch.path());
        if env::var_os("FERRY_CACHE_DIR").is_none() {
            set_variable("FERRY_CACHE_DIR", scratch.path().join("cache"));
        }
        if validation && env::var_os("FERRY_VALIDATE").is_none() {
            set_variable("FERRY_VALIDATE", "full");
        }
        atexit(remove_scratch);
        Ok(scratch)
    });
    scratch.as_ref().map(drop).map_err(|error| anyhow!("{error:#}"))
}

fn set_variable(name: &str, value: impl AsRef<std::ffi::OsStr>) {
    // SAFETY: Rust locks its own reads, and the C code that reads the environment, the loader and
    // its drivers, starts only after `activate` returns.
    unsafe { env::set_var(name, value) }
}

// SAFETY: this is the C library's signature, and any function may be registered.
unsafe extern "C" {
    safe fn atexit(callback: extern "C" fn()) -> std::ffi::c_int;
}

extern "C" fn remove_scratch() {
    if let Some(Ok(scratch)) = SCRATCH.get() {
        _ = fs::remove_dir_all(scratch.path());
    }
}
