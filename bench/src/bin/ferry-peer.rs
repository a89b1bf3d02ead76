//! Prints dxil-spirv's SPIR-V of one shader, for the measurements on a device.

#[path = "../peer.rs"]
mod peer;

use anyhow::{Context, Result, bail};
use std::io::Write;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (path, raw_access_chains) = match &arguments[..] {
        [path] => (path, false),
        [path, flag] if flag == "--raw-access-chains" => (path, true),
        _ => bail!("Usage: ferry-peer BLOB [--raw-access-chains]"),
    };
    let blob = std::fs::read(path).with_context(|| format!("cannot read {path}"))?;
    let (extras, mut bytes) =
        (peer::Extras { dead_code_removal: true, raw_access_chains }, Vec::new());
    peer::translate(&blob, extras, &mut |words| {
        bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()))
    })
    .context("dxil-spirv refuses the shader")?;
    Ok(std::io::stdout().write_all(&bytes)?)
}
