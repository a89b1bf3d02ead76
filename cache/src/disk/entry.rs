//! An entry: the file that holds one translator version's variants of one key.

use std::io::{self, Read};
use std::path::Path;
use std::time::SystemTime;

use crate::codec::{DecodeFile, Decoder, EncodeFile, Encoder, Format, damaged};
use crate::{Hash, StoredModule, platform};

const FORMAT: Format = Format { magic: b"FERRYENT", version: 1, name: "cache entry" };
const EXTENSION: &str = ".ferry";
pub(super) const MAX_BYTES: u64 = 256 << 20;

pub(super) struct Entry {
    /// Newest first.
    pub variants: Vec<StoredModule>,
    pub last_used: SystemTime,
}

pub(super) fn name(key: Hash, translator: Hash) -> String {
    format!("{key}-{}{EXTENSION}", translator.short())
}

/// The key and the translator's short fingerprint, if `name` is one that Ferry gives.
pub(super) fn split_name(name: &str) -> Option<(&str, &str)> {
    let (key, translator) = name.strip_suffix(EXTENSION)?.split_once('-')?;
    (is_hex(key, 64) && is_hex(translator, 16)).then_some((key, translator))
}

pub(super) fn is_hex(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
}

pub(super) fn encode(variants: &[StoredModule]) -> Vec<u8> {
    let mut out = Encoder::default();
    out.format(&FORMAT).put(&(variants.len() as u32));
    variants.iter().for_each(|variant| variant.write(&mut out));
    out.0
}

/// Reads an entry, and checks that all of it is intact and belongs under its name.
pub(super) fn read(path: &Path) -> io::Result<Entry> {
    let mut file = platform::open_entry(path)?;
    let metadata = file.metadata()?;
    if platform::is_another_users(&metadata) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "another user owns it"));
    }
    if !metadata.is_file() || metadata.len() > MAX_BYTES {
        return Err(damaged("this is not a Ferry cache entry"));
    }
    let mut bytes = vec![0; metadata.len() as usize];
    file.read_exact(&mut bytes)?;

    let variants = decode(&bytes)?;
    let belongs = |it: &StoredModule| path.ends_with(name(it.key, it.translator));
    if variants.is_empty() || !variants.iter().all(belongs) {
        return Err(damaged("its contents do not match its name"));
    }
    Ok(Entry { variants, last_used: metadata.modified()? })
}

fn decode(bytes: &[u8]) -> io::Result<Vec<StoredModule>> {
    let mut from = Decoder(bytes);
    from.format(&FORMAT)?;
    let variants = (0..from.field::<u32>()?)
        .map(|_| StoredModule::read(&mut from))
        .collect::<Result<_, _>>()?;
    from.end().map(|()| variants)
}
