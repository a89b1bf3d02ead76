//! `ferry findings`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ferry_translator::ReportLayout;

use crate::inputs;
use crate::report::{count, printable};

#[derive(clap::Args)]
pub struct Findings {
    /// SPIR-V that was translated with --check
    module: PathBuf,
    /// The bytes of its report, once it has run [default: show what its report needs]
    report: Option<PathBuf>,
}

impl Findings {
    pub fn run(&self) -> Result<()> {
        let unchecked = || format!("{} is no SPIR-V with anything to check", self.module.display());
        let layout = ReportLayout::of(&words(&self.module)?).with_context(unchecked)?;
        let (mut out, size) = (io::stdout(), layout.size());
        let Some(path) = &self.report else {
            writeln!(out, "the report has {size} bytes")?;
            for (record, slot) in layout.tables() {
                writeln!(
                    out,
                    "record {record} describes set {}, binding {}",
                    slot.set, slot.binding
                )?;
            }
            return Ok(());
        };
        let report = words(path)?;
        ensure!(4 * report.len() >= size, "{} is shorter than {size} bytes", path.display());
        for finding in layout.findings(&report) {
            writeln!(out, "{} ({})", printable(&finding.message), count(finding.count, "time"))?;
        }
        Ok(())
    }
}

fn words(path: &Path) -> Result<Vec<u32>> {
    let bytes = inputs::read(path).with_context(|| path.display().to_string())?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
