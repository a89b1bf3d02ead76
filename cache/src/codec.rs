//! What the cache's files add to the translator's codec: a header, checksums, and errors that say
//! what is damaged.

use std::io::{self, ErrorKind};

use ferry_translator::internal::Stored;
pub(crate) use ferry_translator::internal::{Decoder, Encoder};

use crate::Hash;

/// The first twelve bytes of a file.
pub(crate) struct Format {
    pub magic: &'static [u8; 8],
    pub version: u32,
    pub name: &'static str,
}

impl Stored for Hash {
    fn write(&self, out: &mut Encoder) {
        out.raw(self.as_bytes());
    }

    fn read(from: &mut Decoder) -> Option<Self> {
        from.raw().map(Hash)
    }
}

pub(crate) trait EncodeFile {
    fn format(&mut self, format: &Format) -> &mut Self;

    /// A hash of the bytes, their length, and the bytes.
    fn checksummed(&mut self, bytes: &[u8]) -> &mut Self;
}

impl EncodeFile for Encoder {
    fn format(&mut self, format: &Format) -> &mut Self {
        self.raw(format.magic).put(&format.version)
    }

    fn checksummed(&mut self, bytes: &[u8]) -> &mut Self {
        self.put(&Hash::of(bytes)).counted(bytes)
    }
}

pub(crate) trait DecodeFile<'a>: Sized {
    /// A version from the future has the kind [`ErrorKind::Unsupported`]: it is not damage.
    fn format(&mut self, format: &Format) -> io::Result<()>;
    fn field<T: Stored>(&mut self) -> io::Result<T>;
    /// A length, and that many bytes.
    fn bytes(&mut self) -> io::Result<&'a [u8]>;
    fn name(&mut self) -> io::Result<&'a str>;
    fn checksummed(&mut self) -> io::Result<Self>;
    fn end(self) -> io::Result<()>;
}

impl<'a> DecodeFile<'a> for Decoder<'a> {
    fn format(&mut self, format: &Format) -> io::Result<()> {
        let name = format.name;
        if self.raw() != Some(*format.magic) {
            return Err(damaged(format!("this is not a Ferry {name}")));
        }
        match self.field::<u32>()? {
            0 => Err(damaged("its format version is 0")),
            version if version > format.version => Err(io::Error::new(
                ErrorKind::Unsupported,
                format!("this {name} has format {version}; a newer Ferry can read it"),
            )),
            _ => Ok(()),
        }
    }

    fn field<T: Stored>(&mut self) -> io::Result<T> {
        self.get().ok_or_else(truncated)
    }

    fn bytes(&mut self) -> io::Result<&'a [u8]> {
        self.counted().ok_or_else(truncated)
    }

    fn name(&mut self) -> io::Result<&'a str> {
        str::from_utf8(self.bytes()?).map_err(|_| damaged("a name is not UTF-8"))
    }

    fn checksummed(&mut self) -> io::Result<Self> {
        let (checksum, bytes) = (self.field::<Hash>()?, self.bytes()?);
        if checksum == Hash::of(bytes) {
            Ok(Self(bytes))
        } else {
            Err(damaged("a checksum is wrong"))
        }
    }

    fn end(self) -> io::Result<()> {
        if self.is_empty() { Ok(()) } else { Err(damaged("it has bytes past its end")) }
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
