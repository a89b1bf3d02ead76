//! Creating files that are private to the user, and that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::platform;
pub(crate) use crate::platform::create_private_folder;

pub(crate) const PRIVATE: u32 = 0o600;

/// A file that takes its real name once it is complete, and is deleted if it never is.
#[derive(Debug)]
pub(crate) struct Draft {
    pub file: File,
    path: Option<PathBuf>,
}

impl Draft {
    /// Starts a file at `path`, in place of whatever a killed process left there.
    pub fn at(path: PathBuf, mode: u32) -> io::Result<Self> {
        remove_if_present(&path)?;
        let file = platform::create_new(&path, mode)?;
        Ok(Self { file, path: Some(path) })
    }

    /// Starts a file beside `destination`, under a name that no other thread or process uses.
    pub fn beside(destination: &Path, mode: u32) -> io::Result<Self> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let name = format!(".ferry-{}-{}.part", process::id(), COUNT.fetch_add(1, Relaxed));
        Self::at(destination.with_file_name(name), mode)
    }

    pub fn fill(mut self, bytes: &[u8]) -> io::Result<Self> {
        self.file.write_all(bytes).map(|()| self)
    }

    pub fn publish(mut self, destination: &Path) -> io::Result<()> {
        self.path.iter().try_for_each(|path| fs::rename(path, destination))?;
        self.path = None;
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if let Some(path) = &self.path {
            let _ = fs::remove_file(path);
        }
    }
}

pub(crate) fn remove_if_present(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result,
    }
}
