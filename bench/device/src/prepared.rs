//! The files that pass from `prepare` to `run`.
//!
//! Each folder holds `NAME.dxil`, and `NAME.RIVAL.spv` for each rival that made SPIR-V of it. Any
//! such file makes a rival, so edited SPIR-V can be tried too.

use anyhow::{Context, Result};
use ferry_harness::batch::files_under;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub const WORKLOADS: &str = "workloads";
/// The vertex shader of the workloads that draw.
pub const FULLSCREEN: &str = "fullscreen";

pub const FERRY: &str = "Ferry";
pub const DXC: &str = "DXC";
pub const PEER: &str = "dxil-spirv";
/// The peer with `VK_NV_raw_access_chains`.
pub const PEER_WITH_RAW_CHAINS: &str = "dxil-spirv-NV";

pub struct Folder {
    pub path: PathBuf,
    /// Those whose SPIR-V the device takes.
    pub rivals: Vec<String>,
}

impl Folder {
    pub fn open(path: &Path, has_raw_chains: bool) -> Result<Self> {
        let files = files_under(path, &["spv"])?;
        let rival = |file: &PathBuf| Some(stem(file).rsplit_once('.')?.1.to_owned());
        let mut rivals: BTreeSet<String> = files.iter().filter_map(rival).collect();
        rivals.retain(|rival| has_raw_chains || rival != PEER_WITH_RAW_CHAINS);
        Ok(Self { path: path.into(), rivals: rivals.into_iter().collect() })
    }

    pub fn all(prepared: &Path, has_raw_chains: bool) -> Result<Vec<Self>> {
        let blobs = files_under(prepared, &["dxil"])?;
        let paths: BTreeSet<&Path> = blobs.iter().filter_map(|blob| blob.parent()).collect();
        paths.into_iter().map(|path| Self::open(path, has_raw_chains)).collect()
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
