//! `ferry completions` and `ferry man`, both made from the command line's own definition.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;
use ferry_cache::internal::write_output;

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
        fs::create_dir_all(&self.folder).with_context(|| self.folder.display().to_string())?;
        let mut command = Command::command().disable_help_subcommand(true);
        command.build();
        self.write_pages(&command)
    }

    fn write_pages(&self, command: &clap::Command) -> Result<()> {
        let (page, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
        page.render(&mut text)?;
        let path = self.folder.join(page.get_filename());
        write_output(&path, &text).with_context(|| path.display().to_string())?;
        command
            .get_subcommands()
            .filter(|it| !it.is_hide_set())
            .try_for_each(|it| self.write_pages(it))
    }
}
