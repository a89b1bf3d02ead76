//! Seeded random tests, each against an evaluator that shares nothing with the translator.

pub mod graphs;
pub mod programs;

mod rng;

use anyhow::{Result, anyhow};
use ferry_harness::dxc::{self, Refusal};

fn compile(source: &str, flags: &str) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("source"), source)?;
    let arguments: Vec<String> = flags.split(' ').chain(["source"]).map(Into::into).collect();
    dxc::compile(folder.path(), &arguments)?
        .map_err(|Refusal(message)| anyhow!("DXC refuses it: {message}"))
}
