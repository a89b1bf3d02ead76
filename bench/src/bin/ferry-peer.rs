//! Writes dxil-spirv's SPIR-V of one shader beside it, for each driver and each way to bind.

#[path = "../peer.rs"]
mod peer;

use anyhow::{Context, Result};
use std::path::PathBuf;

fn main() -> Result<()> {
    let path = PathBuf::from(std::env::args_os().nth(1).context("Usage: ferry-peer BLOB")?);
    let blob = std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    for (driver, driver_id) in [("generic", 0), ("radv", peer::RADV), ("nvidia", peer::NVIDIA)] {
        for (suffix, by_root_signature) in [("", false), ("+root", true)] {
            let mut bytes = Vec::new();
            peer::translate(&blob, peer::Setup { driver_id, by_root_signature }, &mut |words| {
                bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()))
            })
            .context("dxil-spirv refuses the shader")?;
            std::fs::write(path.with_extension(format!("dxil-spirv@{driver}{suffix}.spv")), bytes)?;
        }
    }
    Ok(())
}
