//! The separate PDBs that `dxc -Zi -Fd` writes.
//!
//! One is a multi-stream file. A stream of it holds a container, with the code again beside its
//! debug information, and with the text of the sources.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use ferry_translator::{Module, parts};

use crate::codec::{Decoder, damaged};
use crate::{Blob, Hash};

const MSF_MAGIC: &[u8; 32] = b"Microsoft C/C++ MSF 7.00\r\n\x1aDS\0\0\0";
const CONTAINER_STREAM: usize = 5;
/// The sections of an `SRCI` part.
const CONTENTS: u32 = 0;
const NAMES: u32 = 1;
const MAX_SOURCE_BYTES: usize = 256 << 20;

/// A blob's module, with what its PDB adds.
pub(crate) struct Pdb {
    pub hash: Hash,
    pub module: Arc<Module>,
}

impl fmt::Debug for Pdb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pdb").field(&self.hash).finish()
    }
}

impl Pdb {
    /// The first file of the blob's PDB name that belongs to it.
    pub fn find(blob: &Blob, folders: &[PathBuf]) -> Option<Self> {
        // The name is a path on the machine that compiled the shader.
        let name = blob.pdb_name()?.rsplit(['/', '\\', ':']).next()?;
        if part(blob.bytes(), b"ILDB").is_some() {
            return None;
        }
        let mut paths = folders.iter().map(|folder| folder.join(name)).filter(|it| it.is_file());
        paths.find_map(|path| {
            let warn = |why: &io::Error| tracing::warn!("ignoring {}: {why}", path.display());
            Self::read(blob, &path).inspect_err(warn).ok()
        })
    }

    fn read(blob: &Blob, path: &Path) -> io::Result<Self> {
        let file = fs::read(path)?;
        let container = stream(&file, CONTAINER_STREAM)
            .ok_or_else(|| damaged("this is not a whole PDB of DXC's"))?;
        if part(&container, b"HASH") != part(blob.bytes(), b"HASH") {
            return Err(damaged(format!(
                "it is not from the build that made shader {:?}",
                blob.hash()
            )));
        } else if part(&container, b"ILDB").is_none() {
            return Err(damaged("it has no line numbers; compile with -Zi, not -Zs"));
        }
        let sources = part(&container, b"SRCI").and_then(sources).unwrap_or_default();
        let module =
            ferry_translator::internal::parse_with_debug(blob.bytes(), &container, sources);
        Ok(Self {
            hash: Hash::of(&file),
            module: Arc::new(module.map_err(|it| damaged(it.to_string()))?),
        })
    }
}

pub(crate) fn part<'a>(container: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    parts(container).ok()?.into_iter().find(|part| part.0 == *name).map(|part| part.1)
}

/// The directory is a stream too. It has each stream's size, and then each one's blocks.
fn stream(file: &[u8], number: usize) -> Option<Vec<u8>> {
    let [block_size, _, _, directory_size, _, map] =
        Decoder(file.strip_prefix(MSF_MAGIC)?).words()?;
    let block_size = Some(block_size as usize).filter(|size| size.is_power_of_two())?;
    let block = |index: u32| file.chunks(block_size).nth(index as usize);
    let gather = |list: &mut Decoder, size: u32| {
        let size = Some(size as usize).filter(|&size| size <= file.len())?;
        let blocks = (0..size.div_ceil(block_size)).map(|_| block(list.word()?));
        Some(blocks.collect::<Option<Vec<_>>>()?.concat().get(..size)?.to_vec())
    };
    let directory = gather(&mut Decoder(block(map)?), directory_size)?;
    let mut directory = Decoder(&directory);
    let sizes = directory.list(Decoder::word)?;
    for &size in sizes.get(..number)?.iter().filter(|&&size| size != u32::MAX) {
        gather(&mut directory, size)?;
    }
    gather(&mut directory, *sizes.get(number)?)
}

/// The name and the text of each file of an `SRCI` part.
fn sources(part: &[u8]) -> Option<Vec<(String, String)>> {
    let section = |kind| {
        records(part.get(8..)?)
            .find(|it| Decoder(it).words::<2>().is_some_and(|[_, it]| it >> 16 == kind))?
            .get(8..)
    };
    let contents = section(CONTENTS)?;
    let [_, compression, size, _, _] = Decoder(contents).words()?;
    let stored = contents.get(20..)?.get(..size as usize)?;
    let texts = match compression >> 16 {
        0 => stored.to_vec(),
        _ => miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(stored, MAX_SOURCE_BYTES)
            .ok()?,
    };
    // The third word of either record is the length of its string, with the null at its end.
    let string = |record: &[u8], start: usize| {
        let [_, _, length] = Decoder(record).words()?;
        let bytes = record.get(start..)?.get(..(length as usize).checked_sub(1)?)?;
        Some(String::from_utf8_lossy(bytes).into_owned())
    };
    let files = records(section(NAMES)?.get(10..)?).zip(records(&texts));
    files.map(|(name, text)| string(name, 16).zip(string(text, 12))).collect()
}

/// Each starts with its size.
fn records(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let size = Decoder(rest).word().filter(|&size| size > 0)?;
        rest.split_off(..size as usize)
    })
}
