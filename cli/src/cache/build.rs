//! `ferry cache build`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use ferry_cache::{Hash, PackWriter, StoredModule};

use crate::report::{Report, count};
use crate::retarget::Devices;
use crate::shaders::{Shader, ShaderFlags, Translator};
use crate::{search, target};

#[derive(clap::Args)]
pub struct Build {
    /// DXIL blobs, .request files, or folders to search for both
    #[arg(value_name = "PATH", required = true)]
    inputs: Vec<PathBuf>,
    /// The pack to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// A target, as for `ferry translate`; repeat it to serve several. `known` is AMD, NVIDIA
    /// and lavapipe
    #[arg(long, value_name = "LIST", value_parser = target::parse_several)]
    target: Vec<std::vec::Vec<target::Choice>>,
    /// The bufferViewAlignment of the program's heaps, for known devices
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), requires = "target")]
    buffer_view_alignment: Option<u32>,
    #[command(flatten)]
    flags: ShaderFlags,
}

impl Build {
    pub fn run(&self, report: &mut Report) -> Result<()> {
        let mut files = search::expand(&self.inputs)?;
        search::drop_leftovers_of_runs(&mut files);

        let mut pack = PackWriter::create(&self.output, Hash::TRANSLATOR)?;
        let mut translator = Translator::new(&self.flags, &[], report)?;
        translator.inputs.devices =
            Devices { choices: self.target.concat(), view_alignment: self.buffer_view_alignment };
        let mut is_empty = true;
        translator.run(&files, report, |shader, _| {
            is_empty = false;
            Ok(add(&mut pack, &shader, translator.validates)?)
        })?;
        ensure!(!is_empty, "no shader was translated, so {} is not written", self.output.display());
        let modules = count(pack.finish()?, "module");
        Ok(writeln!(
            io::stdout(),
            "{}: {modules}, {} failed",
            self.output.display(),
            report.failures()
        )?)
    }
}

fn add(
    pack: &mut PackWriter,
    shader: &Shader,
    validated: bool,
) -> Result<(), ferry_cache::FileError> {
    let Shader { request, translation, .. } = shader;
    pack.add(&StoredModule::new(request, translation, validated))?;
    // A library with one export answers to "main" too, but under another key.
    let blob = &request.blob;
    if blob.summary().stage.is_none() && blob.entry_points().is_ok_and(|all| all.len() == 1) {
        let mut alias = (*request).clone();
        alias.entry_point = "main".into();
        pack.add(&StoredModule::new(&alias, translation, validated))?;
    }
    Ok(())
}
