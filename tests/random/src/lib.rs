//! Seeded random tests, each against an evaluator that shares nothing with the translator.

pub mod graphs;
pub mod guards;
pub mod programs;
pub mod registers;

mod rng;
mod run;

use anyhow::{Result, anyhow};
use ferry_harness::dxc::{self, Refusal};
use std::path::Path;

/// The threads of the one group that a program runs as.
const LANES: usize = 32;

type Compiler = fn(&Path, &[String]) -> Result<Result<Vec<u8>, Refusal>>;

fn compile(source: &str, flags: &str) -> Result<Vec<u8>> {
    compile_with(dxc::compile, source, flags)
}

fn compile_with(compiler: Compiler, source: &str, flags: &str) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("source"), source)?;
    let arguments: Vec<String> = flags.split(' ').chain(["source"]).map(Into::into).collect();
    compiler(folder.path(), &arguments)?
        .map_err(|Refusal(message)| anyhow!("the compiler refuses it: {message}"))
}
