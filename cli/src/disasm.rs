//! `ferry disasm`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::builder::PossibleValuesParser;
use ferry_cache::{Cache, Config, Hash, Request, Validation, read_dump};
use ferry_translator::{Target, pass_names};
use rspirv::binary::Disassemble;

use crate::inputs::{self, InputFlags, Inputs, describe};
use crate::report::{Report, count, printable};
use crate::target;

#[derive(clap::Args)]
pub struct Disasm {
    /// A DXIL blob, a .request file from FERRY_DUMP_DIR, or - for standard input
    file: PathBuf,
    /// Show the container's parts [default: these, the IR and the SPIR-V]
    #[arg(long)]
    parts: bool,
    /// Show Ferry's IR
    #[arg(long)]
    ir: bool,
    /// Show the IR after this pass, in place of the IR as it was read
    #[arg(long, value_name = "PASS", value_parser = PossibleValuesParser::new(pass_names()))]
    after: Option<String>,
    /// Show the SPIR-V
    #[arg(long)]
    spirv: bool,
    /// A target, as for `ferry translate`
    #[arg(long, value_name = "LIST", value_parser = target::parse)]
    target: Option<Target>,
    #[command(flatten)]
    inputs: InputFlags,
}

impl Disasm {
    pub fn run(&self, report: &mut Report) -> Result<()> {
        let asked = [self.parts, self.ir || self.after.is_some(), self.spirv];
        let [parts, ir, spirv] = if asked.contains(&true) { asked } else { [true; 3] };
        if parts {
            print(&self.parts().with_context(|| self.file.display().to_string())?)?;
        }
        if !ir && !spirv {
            return Ok(());
        }
        let inputs = Inputs::new(&self.inputs, self.target.as_slice())?;
        let mut config = Config::default();
        config.validation = Validation::BuiltIn;
        let cache = Cache::new(config);
        for request in &inputs.requests(&self.file)? {
            let show = || {
                let failed = |error| describe(&self.file, request, error);
                if ir {
                    let disassemble = |request: &Request| match &self.after {
                        Some(pass) => request.disassemble_after(pass),
                        None => request.disassemble(),
                    };
                    let text = inputs.alone_or_linked(request, disassemble).map_err(failed)?;
                    let after =
                        self.after.as_ref().map_or(String::new(), |it| format!(" after {it}"));
                    print(&format!("; IR of {:?}{after}\n{text}", own_name(request)))?;
                }
                if spirv {
                    let shader =
                        inputs.alone_or_linked(request, |it| cache.get(it)).map_err(failed)?;
                    let module = ferry_translator::internal::load_spirv(&shader.words)
                        .map_err(|why| anyhow!("{why}"))?;
                    print(&format!(
                        "; SPIR-V of {:?}\n{}",
                        shader.entry_point,
                        module.disassemble()
                    ))?;
                }
                anyhow::Ok(())
            };
            show().unwrap_or_else(|error| report.error(error));
        }
        Ok(())
    }

    /// This reads no bitcode, so it serves for any container.
    fn parts(&self) -> Result<String> {
        let bytes = match inputs::is_dump(&self.file) {
            true => read_dump(&self.file)?.blob.bytes().to_vec(),
            false => inputs::read(&self.file)?,
        };
        let parts = ferry_translator::parts(&bytes)?;
        let form = if bytes.starts_with(b"DXBC") {
            count(parts.len(), "part")
        } else {
            "bare bitcode".into()
        };
        let mut text =
            format!("; Blob {}: {} bytes, {form}\n", Hash::of(&bytes).short(), bytes.len());
        for (name, data) in parts {
            text +=
                &format!("{} {:9} bytes  {}\n", name.escape_ascii(), data.len(), purpose(&name));
        }
        Ok(text)
    }
}

fn own_name(request: &Request) -> String {
    match request.blob.entry_points().as_deref() {
        Ok([(only, _)]) => only.clone(),
        _ => request.entry_point.clone(),
    }
}

fn purpose(part: &[u8; 4]) -> &'static str {
    match part {
        b"DXIL" | b"SHEX" | b"SHDR" => "the program",
        b"ILDB" => "the program with debug information",
        b"ILDN" => "the name of the PDB",
        b"SRCI" => "source text",
        b"STAT" => "reflection, or statistics",
        b"RDEF" => "reflection",
        b"SFI0" => "the optional features that it uses",
        b"ISG1" | b"ISGN" => "the input signature",
        b"OSG1" | b"OSG5" | b"OSGN" => "the output signature",
        b"PSG1" | b"PCSG" => "the patch constant signature",
        b"PSV0" => "data for pipeline validation",
        b"RDAT" => "a library's functions and subobjects",
        b"RTS0" => "a root signature",
        b"HASH" => "the program's hash",
        b"VERS" => "the compiler's version",
        b"PRIV" => "private data",
        b"Aon9" | b"XNAP" | b"XNAS" => "a Level 9 program, which is skipped",
        b"SDBG" | b"SPDB" => "FXC's debug information",
        b"IFCE" => "class linkage",
        _ => "unknown",
    }
}

/// Ends with an empty line.
fn print(text: &str) -> io::Result<()> {
    let lines: String = text.trim_end().lines().map(|line| printable(line) + "\n").collect();
    writeln!(io::stdout(), "{lines}")
}
