//! Dumps: requests and their results as files, to reproduce a failure or to build a pack.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{fs, io};

use dashmap::DashSet;
use ferry_translator::{Options, Target};

use crate::codec::{DecodeFile, Decoder, EncodeFile, Encoder, Format, damaged, words_to_bytes};
use crate::files::{PRIVATE, TempFile, create_private_folder};
use crate::{Blob, Error, FileError, Hash, Outcome, Request};

const FORMAT: Format = Format { magic: b"FERRYREQ", version: 1, name: "request" };

pub(crate) struct Dumps {
    folder: PathBuf,
    /// The names of the files that this process has written.
    written: DashSet<String>,
    has_warned: AtomicBool,
}

impl Dumps {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, written: DashSet::new(), has_warned: AtomicBool::new(false) }
    }

    pub fn save_request(&self, request: &Request) {
        request.blobs().for_each(|blob| self.save(blob_name(blob.hash()), blob.bytes()));
        self.save(stem(request) + ".request", &encode(request));
    }

    pub fn save_outcome(&self, request: &Request, outcome: &Outcome) {
        self.save_request(request);
        match outcome {
            Ok(translation) => self.save_words(&stem(request), &translation.words),
            Err(error) => self.save_error(&stem(request), error),
        }
    }

    pub fn save_refusal(&self, stem: &str, words: &[u32], error: &Error) {
        self.save_words(stem, words);
        self.save_error(stem, error);
    }

    fn save_words(&self, stem: &str, words: &[u32]) {
        self.save(format!("{stem}.spv"), &words_to_bytes(words));
    }

    fn save_error(&self, stem: &str, error: &Error) {
        self.save(format!("{stem}.error"), format!("{error}\n").as_bytes());
    }

    fn save(&self, name: String, bytes: &[u8]) {
        let path = self.folder.join(&name);
        if !self.written.insert(name.clone()) {
            return;
        }
        let saved = create_private_folder(&self.folder)
            .and_then(|()| TempFile::beside(&path, PRIVATE)?.fill(bytes)?.persist(&path));
        let Err(error) = saved else { return };
        self.written.remove(&name);
        if !self.has_warned.swap(true, Relaxed) {
            tracing::warn!("cannot dump shaders to {}: {error}", self.folder.display());
        }
    }
}

/// The shader's short hash, and eight digits that tell its requests apart.
pub(crate) fn stem(request: &Request) -> String {
    format!("{}-{}", request.blob.hash().short(), &Hash::of(&encode(request)).short()[..8])
}

fn blob_name(shader: Hash) -> String {
    shader.short() + ".dxil"
}

fn encode(request: &Request) -> Vec<u8> {
    let (mut body, mut out) = (Encoder::default(), Encoder::default());
    body.put(&request.blob.hash()).counted(request.entry_point.as_bytes());
    body.counted(&request.options.to_bytes()).counted(&request.target.to_bytes());
    for library in &request.libraries {
        body.put(&library.hash());
    }
    out.format(&FORMAT).checksummed(&body.0);
    out.0
}

/// A request whose blobs are still only hashes.
struct Record {
    shader: Hash,
    entry_point: String,
    options: Options,
    target: Target,
    libraries: Vec<Hash>,
}

fn decode(bytes: &[u8]) -> io::Result<Record> {
    let mut from = Decoder(bytes);
    from.format(&FORMAT)?;
    let mut body = from.checksummed()?;
    let (shader, entry_point) = (body.field()?, body.name()?.to_owned());
    let options = Options::from_bytes(body.bytes()?);
    let settings = options.zip(Target::from_bytes(body.bytes()?));
    let newer = || io::Error::new(io::ErrorKind::Unsupported, "a newer Ferry wrote this request");
    let (options, target) = settings.ok_or_else(newer)?;
    let mut libraries = Vec::new();
    while !body.0.is_empty() {
        libraries.push(body.field()?);
    }
    from.end().map(|()| Record { shader, entry_point, options, target, libraries })
}

/// Reads a `.request` file that `FERRY_DUMP_DIR` saved, and its blobs from beside it.
pub fn read_dump(path: &Path) -> Result<Request, FileError> {
    let Record { shader, entry_point, options, target, libraries } =
        fs::read(path).and_then(|bytes| decode(&bytes)).map_err(FileError::at(path))?;
    let beside = |hash| read_blob(&path.with_file_name(blob_name(hash)), hash);
    let mut request = Request::new(beside(shader)?, entry_point, options, target);
    request.libraries = libraries.into_iter().map(beside).collect::<Result<_, _>>()?;
    Ok(request)
}

fn read_blob(path: &Path, hash: Hash) -> Result<Blob, FileError> {
    let blob = fs::read(path).and_then(|bytes| match Blob::new(&bytes) {
        Ok(blob) if blob.hash() == hash => Ok(blob),
        Err(error) if error.shader == hash => Err(damaged(error.to_string())),
        _ => Err(damaged("this is not the blob that was dumped")),
    });
    blob.map_err(FileError::at(path))
}
