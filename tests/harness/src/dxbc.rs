//! Makes Shader Model 4 and 5 blobs: from assembly, and from HLSL with `vkd3d-compiler`.

pub use ferry_assembler::assemble;

use crate::dxc::Refusal;
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The compiler that `FERRY_VKD3D_COMPILER` names. Running the tests does not need one.
pub fn compiler() -> Option<PathBuf> {
    std::env::var_os("FERRY_VKD3D_COMPILER").map(Into::into)
}

/// Compiles in `folder`. It takes DXC's `-T`, `-E` and `-D`, and the file last.
pub fn compile(folder: &Path, arguments: &[String]) -> Result<Result<Vec<u8>, Refusal>> {
    let program = compiler().context("FERRY_VKD3D_COMPILER must name vkd3d-compiler 2.1")?;
    let (file, flags) = arguments.split_last().context("there is no file to compile")?;
    let mut command = Command::new(&program);
    command.current_dir(folder).args(["-x", "hlsl", "-b", "dxbc-tpf"]);
    let (mut flags, mut text) = (flags.iter().map(String::as_str), String::new());
    while let Some(flag) = flags.next() {
        let (name, attached) = flag.split_at_checked(2).unwrap_or((flag, ""));
        let value = Some(attached).filter(|it| !it.is_empty()).or_else(|| flags.next());
        match (name, value) {
            ("-T", Some(profile)) => _ = command.args(["-p", profile]),
            ("-E", Some(entry)) => _ = command.args(["-e", entry]),
            ("-D", Some(definition)) => {
                let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
                text += &format!("#define {name} {value}\n");
            }
            _ => bail!("vkd3d-compiler has nothing like {flag}"),
        }
    }
    let source = tempfile::NamedTempFile::new()?;
    fs::write(&source, text + &fs::read_to_string(folder.join(file))?)?;
    let output = command.stdin(source.reopen()?).output();
    let output = output.with_context(|| format!("cannot run {}", program.display()))?;
    Ok(match output.status.success() {
        true => Ok(output.stdout),
        false => Err(Refusal(String::from_utf8_lossy(&output.stderr).trim().into())),
    })
}
