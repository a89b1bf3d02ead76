//! The files that pass from `prepare` to `run`.
//!
//! Each folder holds `NAME.dxil`, and `NAME.RIVAL.spv` for each rival that made SPIR-V of it. Any
//! such file makes a rival, so edited SPIR-V can be tried too. A rival named `MAKER@DRIVER`
//! counts only on that driver, and one that ends in `+root` binds by a root signature. `NAME.times`
//! has the seconds that Ferry and dxil-spirv take to translate the blob.

use anyhow::{Context, Result};
use ferry_harness::batch::files_under;
use ferry_translator::Driver;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub const WORKLOADS: &str = "workloads";
/// The vertex shader of the workloads that draw.
pub const FULLSCREEN: &str = "fullscreen";

pub const FERRY: &str = "Ferry";
pub const DXC: &str = "DXC";

/// dxil-spirv as vkd3d-proton sets it up for a driver.
pub fn peer_for(driver: Driver) -> String {
    let is_known = matches!(driver, Driver::Radv | Driver::Nvidia);
    format!("dxil-spirv@{}", if is_known { driver } else { Driver::Generic }.name())
}

pub struct Folder {
    pub path: PathBuf,
    /// Those whose SPIR-V the device takes.
    pub rivals: Vec<String>,
}

impl Folder {
    pub fn open(path: &Path, driver: Driver) -> Result<Self> {
        let files = files_under(path, &["spv"])?;
        let rival = |file: &PathBuf| Some(stem(file).rsplit_once('.')?.1.to_owned());
        let mut rivals: BTreeSet<String> = files.iter().filter_map(rival).collect();
        rivals.retain(|rival| !rival.contains('@') || *rival == peer_for(driver));
        Ok(Self { path: path.into(), rivals: rivals.into_iter().collect() })
    }

    /// Ferry, then its rivals.
    pub fn makers(&self) -> Vec<&str> {
        [FERRY].into_iter().chain(self.rivals.iter().map(String::as_str)).collect()
    }
}

/// Where a maker's code is. Ferry's is the DXIL.
pub fn file(folder: &Path, name: &str, maker: &str) -> PathBuf {
    folder.join(if maker == FERRY { format!("{name}.dxil") } else { format!("{name}.{maker}.spv") })
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_words(path: &Path) -> Result<Vec<u32>> {
    Ok(ferry_ext::code_words(&read(path)?))
}
