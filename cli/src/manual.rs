//! `ferry completions` and `ferry man`, both made from the command line's own definition.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;

use crate::Command;

#[derive(clap::Args)]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(&self) -> Result<()> {
        // The generator panics if it cannot write, so it does not get the real output.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Command::command(), "ferry", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}

#[derive(clap::Args)]
pub struct Man {
    /// Where ferry.1 goes, with one more page for each command
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Man {
    pub fn run(&self) -> Result<()> {
        fs::create_dir_all(&self.folder)
            .and_then(|()| clap_mangen::generate_to(Command::command(), &self.folder))
            .with_context(|| self.folder.display().to_string())
    }
}
