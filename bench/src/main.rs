//! Measures Ferry's translator beside dxil-spirv. See `docs/performance.md`.

mod dxbc_shapes;
mod folder;
mod measure;
#[cfg(feature = "peer")]
mod peer;
mod probe;
mod scaling;
mod shapes;
mod translators;

use anyhow::{Context, Result, bail};
use std::path::Path;

const USAGE: &str = "\
Usage: scripts/bench [--rounds N] [--each] [--scaling] [DIR...]
       scripts/bench --table [FLAG...] DIR...
       scripts/bench --prepare OUT [DIR...]

  DIR         Compares the translators on the *.dxil and *.dxbc files under a folder
  --each      Also lists every blob
  --scaling   Compares generated shaders with ones ten times their size
  --rounds N  Takes each time as the best of N [default: 10]
  --table     Compares what AMD's compiler, and NVIDIA's where it is present, make of the SPIR-V
  --prepare   Fills the folder OUT for measurements on a device";

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let (mut rounds, mut each, mut scaling, mut folders) = (10, false, false, Vec::new());
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().with_context(|| format!("{argument} needs a value"));
        match argument.as_str() {
            probe::FLAG => return probe::serve_parent(&value()?, Path::new(&value()?)),
            "--record-times" => return folder::record_times(Path::new(&value()?), rounds),
            "--rounds" => {
                let count = value()?.parse().ok().filter(|&count| count > 0);
                rounds = count.context("--rounds needs a number above 0")?;
            }
            "--each" => each = true,
            "--scaling" => scaling = true,
            "--help" | "-h" => {
                println!("{USAGE}");
                return Ok(());
            }
            flag if flag.starts_with('-') => bail!("there is no flag {flag}\n\n{USAGE}"),
            _ => folders.push(argument),
        }
    }
    if folders.is_empty() && !scaling {
        bail!("nothing to measure\n\n{USAGE}");
    }
    folders.iter().try_for_each(|path| folder::report(Path::new(path), rounds, each))?;
    if scaling { scaling::report(rounds) } else { Ok(()) }
}
