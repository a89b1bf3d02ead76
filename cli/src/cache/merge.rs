//! `ferry cache merge`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use ferry_cache::{Pack, PackWriter};

use crate::report::{Report, count};

#[derive(clap::Args)]
pub struct Merge {
    /// Packs of one translator version
    #[arg(value_name = "PACK", required = true)]
    inputs: Vec<PathBuf>,
    /// The pack to write, which may be one of the inputs
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Merge {
    pub fn run(&self, report: &mut Report) -> Result<()> {
        let first = &self.inputs[0];
        let translator = Pack::open(first)?.translator();
        let mut merged = PackWriter::create(&self.output, translator)?;
        report.start_progress(self.inputs.len(), "packs");
        for path in &self.inputs {
            let pack = Pack::open(path)?;
            let (first, path) = (first.display(), path.display());
            ensure!(
                pack.translator() == translator,
                "{first} and {path} are from different translator versions"
            );
            pack.modules().try_for_each(|module| merged.add(&module?))?;
            report.advance();
        }
        report.finish_progress();
        Ok(writeln!(
            io::stdout(),
            "{}: {}",
            self.output.display(),
            count(merged.finish()?, "module")
        )?)
    }
}
