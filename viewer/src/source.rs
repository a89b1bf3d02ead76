//! The user's shader file.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

pub struct Source {
    pub path: PathBuf,
    /// What the file held when it was last looked at. Times can be too coarse to show a change.
    seen: Option<Vec<u8>>,
}

impl Source {
    pub fn new(path: PathBuf) -> Result<Self> {
        fs::read(&path).with_context(|| path.display().to_string())?;
        Ok(Self { path, seen: None })
    }

    /// The DXIL, if the file has changed. An editor may remove it for a moment, which is no change.
    pub fn poll(&mut self) -> Option<Result<Vec<u8>>> {
        let bytes = fs::read(&self.path).ok().filter(|it| Some(it) != self.seen.as_ref())?;
        self.seen = Some(bytes.clone());
        let is_hlsl = self.path.extension().is_some_and(|it| it == "hlsl");
        Some(if is_hlsl { self.compile() } else { Ok(bytes) })
    }

    fn compile(&self) -> Result<Vec<u8>> {
        let output = tempfile::NamedTempFile::new()?;
        let mut dxc = Command::new(env::var_os("DXC").unwrap_or("dxc".into()));
        dxc.args(["-T", "ps_6_0", "-Fo"]).arg(output.path()).arg(&self.path);
        let status = dxc.status().context("cannot run dxc; put its path in DXC")?;
        ensure!(status.success(), "dxc refused it");
        Ok(fs::read(output)?)
    }
}
