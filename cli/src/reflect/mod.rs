//! `ferry reflect`

mod json;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use ferry_cache::Request;
use ferry_translator::{ResourceClass, Target};

use crate::inputs::{InputFlags, Inputs, describe};
use crate::report::Report;
use crate::target;

#[derive(clap::Args)]
pub struct Reflect {
    /// A DXIL blob, a .request file from FERRY_DUMP_DIR, or - for standard input
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// A target, as for `ferry translate`
    #[arg(long, value_name = "LIST", value_parser = target::parse)]
    target: Option<Target>,
    #[command(flatten)]
    inputs: InputFlags,
}

impl Reflect {
    pub fn run(&self, report: &mut Report) -> Result<()> {
        let inputs = Inputs::new(&self.inputs, self.target.as_slice())?;
        let mut entry_points = Vec::new();
        for request in &inputs.requests(&self.file)? {
            match inputs.alone_or_linked(request, Request::reflect) {
                Ok(reflection) => entry_points.push(reflection),
                Err(error) => report.error(describe(&self.file, request, error)),
            }
        }
        let output = match self.json {
            true => json::document(&entry_points),
            false => entry_points.iter().map(text::entry_point).collect::<Vec<_>>().join("\n"),
        };
        Ok(io::stdout().write_all(output.as_bytes())?)
    }
}

fn letter(class: ResourceClass) -> &'static str {
    match class {
        ResourceClass::Cbv => "b",
        ResourceClass::Srv => "t",
        ResourceClass::Uav => "u",
        ResourceClass::Sampler => "s",
        _ => "?",
    }
}
