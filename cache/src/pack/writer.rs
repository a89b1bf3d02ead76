//! Writing a pack.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{FORMAT, HEADER_SIZE, Row, read_at};
use crate::codec::{EncodeFile, Encoder};
use crate::files::{SHARED, TempFile};
use crate::platform::FileExt;
use crate::{FileError, Hash, StoredModule};

/// Streams modules into a pack. The file appears, or is replaced, only at [`finish`](Self::finish).
#[derive(Debug)]
pub struct PackWriter {
    path: PathBuf,
    temp: TempFile,
    size: u64,
    translator: Hash,
    index: Vec<Row>,
    /// The key of each module, and a hash of its details.
    variants: HashSet<(Hash, Hash)>,
}

impl PackWriter {
    /// Starts a pack for the modules of one translator, usually [`Hash::TRANSLATOR`].
    pub fn create(path: &Path, translator: Hash) -> Result<Self, FileError> {
        let temp = start(path).map_err(FileError::at(path))?;
        let (index, variants) = Default::default();
        Ok(Self { path: path.to_owned(), temp, size: HEADER_SIZE, translator, index, variants })
    }

    /// Adds a module, unless the pack has that variant already.
    pub fn add(&mut self, module: &StoredModule) -> Result<(), FileError> {
        if module.translator != self.translator {
            let why = "a pack cannot hold modules of two translator versions";
            return Err(FileError::at(&self.path)(io::Error::other(why)));
        }
        if self.variants.insert(module.variant()) {
            let mut out = Encoder::default();
            module.write(&mut out);
            self.temp.file.write_all(&out.0).map_err(FileError::at(&self.path))?;
            self.index.push(Row { key: module.key, offset: self.size, length: out.0.len() as u32 });
            self.size += out.0.len() as u64;
        }
        Ok(())
    }

    /// Writes the index and gives the pack its name. Returns how many modules it holds.
    pub fn finish(mut self) -> Result<usize, FileError> {
        self.index.sort_unstable();
        let mut index = Encoder::default();
        index.put(&self.translator).put(&(self.index.len() as u32));
        self.index.iter().for_each(|row| row.write(&mut index));

        let file = &mut self.temp.file;
        file.write_all(&Encoder::default().checksummed(&index.0).0)
            .and_then(|()| {
                file.write_all_at(&Encoder::default().format(&FORMAT).put(&self.size).0, 0)
            })
            .and_then(|()| file.sync_all())
            .and_then(|()| self.temp.persist(&self.path))
            .map_err(FileError::at(&self.path))?;
        Ok(self.index.len())
    }
}

fn start(path: &Path) -> io::Result<TempFile> {
    if let Ok(old) = fs::metadata(path) {
        let has_magic = || {
            File::open(path)
                .and_then(|file| read_at(&file, 0, 8))
                .is_ok_and(|it| it == FORMAT.magic)
        };
        if !old.is_file() || (old.len() > 0 && !has_magic()) {
            return Err(io::Error::other("this exists and is not a pack, so it is not replaced"));
        }
    }
    TempFile::beside(path, SHARED)?.fill(&[0; HEADER_SIZE as usize])
}
