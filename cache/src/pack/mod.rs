//! Packs: read-only files of modules, to ship with a program.

mod set;
mod writer;

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub(crate) use set::{PackSet, packs_at};
pub use writer::PackWriter;

use crate::codec::{DecodeFile, Decoder, Encoder, Format, damaged, truncated};
use crate::platform::{self, FileExt};
use crate::{FileError, Hash, StoredModule};

const FORMAT: Format = Format { magic: b"FERRYPAK", version: 1, name: "pack" };
/// The format, and the offset of the index.
const HEADER_SIZE: u64 = 20;
const MAX_INDEX_BYTES: u64 = 1 << 30;

/// Where one module lies. The index is sorted by key.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    key: Hash,
    offset: u64,
    length: u32,
}

impl Row {
    fn write(&self, out: &mut Encoder) {
        out.put(&self.key).put(&self.offset).put(&self.length);
    }

    fn read(from: &mut Decoder) -> io::Result<Self> {
        Ok(Self { key: from.field()?, offset: from.field::<u64>()?, length: from.field::<u32>()? })
    }
}

/// An open pack. Only its index is in memory; a module is read and checked when it is asked for.
#[derive(Debug)]
pub struct Pack {
    path: PathBuf,
    // Read, not mapped: a pack that an updater truncates must not raise SIGBUS.
    // Without it, the file is opened for each module.
    file: Option<File>,
    translator: Hash,
    index: Vec<Row>,
}

impl Pack {
    /// Opens a pack of any translator version.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::try_open(path).map_err(FileError::at(path))
    }

    fn try_open(path: &Path) -> io::Result<Self> {
        let file = platform::open_without_blocking(path)?;
        let size = file.metadata()?.len();
        let header = read_at(&file, 0, size.min(HEADER_SIZE))?;
        let mut header = Decoder(&header);
        header.format(&FORMAT)?;
        let index_offset = header.field::<u64>()?;
        let index_size = size.checked_sub(index_offset).filter(|&size| size <= MAX_INDEX_BYTES);

        let tail = read_at(&file, index_offset, index_size.ok_or_else(truncated)?)?;
        let mut tail = Decoder(&tail);
        let mut from = tail.checksummed()?;
        let translator = from.field()?;
        let index: Vec<Row> =
            (0..from.field::<u32>()?).map(|_| Row::read(&mut from)).collect::<Result<_, _>>()?;
        from.end().and(tail.end())?;
        let is_inside = |row: &Row| row.offset.saturating_add(row.length.into()) <= index_offset;
        if !index.is_sorted() || !index.iter().all(is_inside) {
            return Err(damaged("its index is inconsistent"));
        }
        Ok(Self { path: path.to_owned(), file: Some(file), translator, index })
    }

    /// The fingerprint of the translator that built the pack. It serves no other.
    pub fn translator(&self) -> Hash {
        self.translator
    }

    /// Reads every module, in the order of their keys.
    pub fn modules(&self) -> impl ExactSizeIterator<Item = Result<StoredModule, FileError>> {
        self.index.iter().map(|row| self.module(row))
    }

    fn variants(&self, key: Hash) -> impl Iterator<Item = Result<StoredModule, FileError>> {
        let rows = &self.index[self.index.partition_point(|row| row.key < key)..];
        rows.iter().take_while(move |row| row.key == key).map(|row| self.module(row))
    }

    fn module(&self, row: &Row) -> Result<StoredModule, FileError> {
        let read = |file: &File| read_at(file, row.offset, row.length.into());
        let bytes = match &self.file {
            Some(file) => read(file),
            None => platform::open_without_blocking(&self.path).and_then(|file| read(&file)),
        };
        let module = bytes.and_then(|bytes| {
            let module = StoredModule::read(&mut Decoder(&bytes))?;
            let belongs = (module.key, module.translator) == (row.key, self.translator);
            belongs.then_some(module).ok_or_else(|| damaged("a module does not match the index"))
        });
        module.map_err(FileError::at(&self.path))
    }
}

fn read_at(file: &File, offset: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    match file.read_exact_at(&mut bytes, offset) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(truncated()),
        result => result.map(|()| bytes),
    }
}
