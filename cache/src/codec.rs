//! The pieces of every stored format: little-endian numbers, hashes and counted bytes.

use std::io::{self, ErrorKind};

use crate::Hash;

/// The first twelve bytes of a file.
pub(crate) struct Format {
    pub magic: &'static [u8; 8],
    pub version: u32,
    pub name: &'static str,
}

#[derive(Default)]
pub(crate) struct Writer(pub Vec<u8>);

impl Writer {
    pub fn format(&mut self, format: &Format) -> &mut Self {
        self.raw(format.magic).u32(format.version)
    }

    pub fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    pub fn u32(&mut self, number: u32) -> &mut Self {
        self.raw(&number.to_le_bytes())
    }

    pub fn u64(&mut self, number: u64) -> &mut Self {
        self.raw(&number.to_le_bytes())
    }

    pub fn hash(&mut self, hash: Hash) -> &mut Self {
        self.raw(hash.as_bytes())
    }

    pub fn counted(&mut self, bytes: &[u8]) -> &mut Self {
        self.u32(bytes.len() as u32).raw(bytes)
    }

    /// A checksum, then the counted bytes that it covers.
    pub fn sealed(&mut self, bytes: &[u8]) -> &mut Self {
        self.hash(Hash::of(bytes)).counted(bytes)
    }
}

pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    /// A version from the future has the kind [`ErrorKind::Unsupported`]: it is not damage.
    pub fn format(&mut self, format: &Format) -> io::Result<()> {
        let name = format.name;
        if !self.array().is_ok_and(|magic| magic == *format.magic) {
            return Err(damaged(format!("this is not a Ferry {name}")));
        }
        match self.u32()? {
            0 => Err(damaged("its format version is 0")),
            version if version > format.version => Err(io::Error::new(
                ErrorKind::Unsupported,
                format!("this {name} has format {version}; a newer Ferry can read it"),
            )),
            _ => Ok(()),
        }
    }

    pub fn u32(&mut self) -> io::Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn u64(&mut self) -> io::Result<u64> {
        self.array().map(u64::from_le_bytes)
    }

    pub fn hash(&mut self) -> io::Result<Hash> {
        self.array().map(Hash)
    }

    pub fn counted(&mut self) -> io::Result<&'a [u8]> {
        let length = self.u32()? as usize;
        let (bytes, rest) = self.0.split_at_checked(length).ok_or_else(truncated)?;
        self.0 = rest;
        Ok(bytes)
    }

    pub fn text(&mut self) -> io::Result<&'a str> {
        str::from_utf8(self.counted()?).map_err(|_| damaged("a name is not UTF-8"))
    }

    pub fn sealed(&mut self) -> io::Result<Self> {
        let (checksum, bytes) = (self.hash()?, self.counted()?);
        if checksum == Hash::of(bytes) {
            Ok(Self(bytes))
        } else {
            Err(damaged("a checksum is wrong"))
        }
    }

    pub fn end(self) -> io::Result<()> {
        if self.0.is_empty() { Ok(()) } else { Err(damaged("it has bytes past its end")) }
    }

    fn array<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or_else(truncated)?;
        self.0 = rest;
        Ok(*bytes)
    }
}

pub(crate) fn words_to_bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub(crate) fn bytes_to_words(bytes: &[u8]) -> io::Result<Vec<u32>> {
    match bytes.as_chunks() {
        (words, []) => Ok(words.iter().copied().map(u32::from_le_bytes).collect()),
        _ => Err(damaged("its SPIR-V ends inside a word")),
    }
}

pub(crate) fn damaged(why: impl Into<String>) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, why.into())
}

pub(crate) fn truncated() -> io::Error {
    damaged("it is truncated")
}
