//! `ferry reflect`

mod json;
mod signature;
mod text;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ferry_cache::Request;
use ferry_translator::{ResourceClass, RootSignature, Target};

use crate::inputs::{InputFlags, Inputs, describe, read};
use crate::report::Report;
use crate::target;

#[derive(clap::Args)]
pub struct Reflect {
    /// A DXIL blob, a .request file from FERRY_DUMP_DIR, a root signature, or - for standard input
    #[arg(required_unless_present = "root_signature")]
    file: Option<PathBuf>,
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
        let file = self.file.as_ref().or(self.inputs.root_signature.root_signature.as_ref());
        let file = file.context("there is no file")?;
        if self.file.is_none() || read(file).is_ok_and(|bytes| is_root_signature(&bytes)) {
            let output = self.root_signature(file).with_context(|| file.display().to_string())?;
            return Ok(io::stdout().write_all(output.as_bytes())?);
        }
        let inputs = Inputs::new(&self.inputs, self.target.as_slice())?;
        let mut entry_points = Vec::new();
        for request in &inputs.requests(file)? {
            match inputs.alone_or_linked(request, Request::reflect) {
                Ok(reflection) => entry_points.push(reflection),
                Err(error) => report.error(describe(file, request, error)),
            }
        }
        let output = match self.json {
            true => json::document(&entry_points, None),
            false => entry_points.iter().map(text::entry_point).collect::<Vec<_>>().join("\n"),
        };
        Ok(io::stdout().write_all(output.as_bytes())?)
    }

    fn root_signature(&self, file: &Path) -> Result<String> {
        let parsed = RootSignature::parse(&read(file)?)?;
        let layout = parsed.layout(&self.inputs.root_signature.layout_options())?;
        Ok(match self.json {
            true => json::document(&[], Some(signature::as_json(&parsed, &layout))),
            false => signature::as_text(&parsed, &layout),
        })
    }
}

/// With a container it is the only part, and without one it starts with its version.
fn is_root_signature(bytes: &[u8]) -> bool {
    match ferry_translator::parts(bytes).as_deref() {
        Ok(parts) => matches!(parts, [([b'R', b'T', b'S', b'0'], _)]),
        Err(_) => matches!(bytes, [1..=3, 0, 0, 0, ..]),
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
