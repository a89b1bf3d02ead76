//! Creating files that are private to the user, and that appear whole or not at all.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::platform;
pub(crate) use crate::platform::create_private_folder;

pub(crate) const PRIVATE: u32 = 0o600;
/// The umask alone decides who reads it.
pub(crate) const SHARED: u32 = 0o666;

/// A file that takes its real name once it is complete, and is deleted if it never is.
#[derive(Debug)]
pub(crate) struct TempFile {
    pub file: File,
    path: Option<PathBuf>,
}

impl TempFile {
    /// Starts a file at `path`, in place of whatever a killed process left there. The caller must
    /// hold a lock that keeps every other process from that name.
    pub fn at(path: PathBuf, mode: u32) -> io::Result<Self> {
        match Self::create(path.clone(), mode) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                remove_if_present(&path).and_then(|()| Self::create(path, mode))
            }
            result => result,
        }
    }

    /// Starts a file beside `destination`, under a name that nobody else has. A process id would
    /// not do: containers that share a folder repeat them.
    pub fn beside(destination: &Path, mode: u32) -> io::Result<Self> {
        loop {
            let name = format!(".ferry-{:016x}.part", RandomState::new().hash_one(()));
            match Self::create(destination.with_file_name(name), mode) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                result => return result,
            }
        }
    }

    fn create(path: PathBuf, mode: u32) -> io::Result<Self> {
        Ok(Self { file: platform::create_new(&path, mode)?, path: Some(path) })
    }

    pub fn fill(mut self, bytes: &[u8]) -> io::Result<Self> {
        self.file.write_all(bytes).map(|()| self)
    }

    pub fn persist(mut self, destination: &Path) -> io::Result<()> {
        self.path.iter().try_for_each(|path| fs::rename(path, destination))?;
        self.path = None;
        Ok(())
    }
}

impl Drop for TempFile {
    fn drop(&mut self) {
        if let Some(path) = &self.path {
            let _ = fs::remove_file(path);
        }
    }
}

/// Writes a file that a user has named. If that fails, the old file is left as it was, or none.
pub fn write_output(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let is_stream = path.starts_with("/dev/fd") || path.starts_with("/proc");
    let is_stream = is_stream || path.parent() == Some(Path::new("/dev"));
    let (real_path, permissions) = match fs::metadata(path) {
        Ok(old) if old.is_file() && !is_stream => {
            // A rename would replace even a read-only file.
            File::options().write(true).open(path)?;
            (fs::canonicalize(path)?, Some(old.permissions()))
        }
        Err(_) if !path.is_symlink() => (path.to_owned(), None),
        _ => return write_in_place(path, bytes),
    };
    let replaced = TempFile::beside(&real_path, SHARED).and_then(|temp| {
        permissions.into_iter().try_for_each(|it| temp.file.set_permissions(it))?;
        temp.fill(bytes)?.persist(&real_path)
    });
    match replaced.as_ref().map_err(io::Error::kind) {
        // The folder is not ours to change, or the file is mounted into a container.
        Err(
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem | ErrorKind::ResourceBusy,
        ) => write_in_place(path, bytes),
        _ => replaced,
    }
}

/// An empty file is at least not mistaken for a result.
fn write_in_place(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(bytes).inspect_err(|_| _ = file.set_len(0))
}

/// Whether `folder` takes a file of `size` bytes. It leaves nothing behind.
pub fn check_writable(folder: &Path, size: usize) -> io::Result<()> {
    // Some file systems find out that they are full only when they must really write.
    TempFile::beside(&folder.join("file"), PRIVATE)?.fill(&vec![1; size])?.file.sync_all()
}

pub(crate) fn remove_if_present(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result,
    }
}
