//! One module as disk entries and packs hold it.

use std::io;

use ferry_translator::Translation;

use crate::codec::{DecodeFile, Decoder, EncodeFile, Encoder, bytes_to_words, words_to_bytes};
use crate::{Hash, Request};

const PASSED_BUILT_IN: u32 = 1;
const PASSED_KHRONOS: u32 = 2;

/// A stored translation. Every later version can read it, but only its translator's serves it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredModule {
    /// The [key](Request::lookup_key) of the requests that it may serve.
    pub key: Hash,
    /// The hash of the blob.
    pub shader: Hash,
    /// The fingerprint of the translator that made it.
    pub translator: Hash,
    /// Whether it passed Khronos' validator as well as the built-in checks.
    pub validated: bool,
    /// The entry point's own name.
    pub entry_point: String,
    /// The SPIR-V.
    pub words: Vec<u32>,
    /// [`Translation::details`], which only that translator can read.
    pub(crate) details: Vec<u8>,
}

impl StoredModule {
    /// The stored form of what `request` gave.
    pub fn new(request: &Request, translation: &Translation, validated: bool) -> Self {
        Self {
            key: request.lookup_key(),
            shader: request.blob.hash(),
            translator: Hash::TRANSLATOR,
            validated,
            entry_point: translation.entry_point.clone(),
            words: translation.words.clone(),
            details: translation.details(),
        }
    }

    /// The translation again, unless another translator version made it.
    pub fn into_translation(self) -> Option<Translation> {
        let is_ours = self.translator == Hash::TRANSLATOR;
        is_ours.then(|| Translation::from_parts(self.words, &self.details))?
    }

    /// The translation and whether it is validated, if it is what `request` would give.
    pub(crate) fn serve(self, request: &Request) -> Option<(Translation, bool)> {
        let validated = self.validated;
        let translation = self.into_translation().filter(|it| request.is_served_by(it))?;
        Some((translation, validated))
    }

    /// Tells it from every other module of its translator.
    pub(crate) fn variant(&self) -> (Hash, Hash) {
        (self.key, Hash::of(&self.details))
    }

    /// With an allowance for the allocator's headers, and for its place in a queue.
    pub(crate) fn size_in_memory(&self) -> usize {
        let heap =
            4 * self.words.capacity() + self.details.capacity() + self.entry_point.capacity();
        size_of::<Self>() + heap + 128
    }

    pub(crate) fn write(&self, out: &mut Encoder) {
        let mut body = Encoder::default();
        body.put(&self.key).put(&self.shader).put(&self.translator);
        body.put(&(PASSED_BUILT_IN | if self.validated { PASSED_KHRONOS } else { 0 }));
        body.counted(self.entry_point.as_bytes());
        body.counted(&words_to_bytes(&self.words)).counted(&self.details);
        out.checksummed(&body.0);
    }

    pub(crate) fn read(from: &mut Decoder) -> io::Result<Self> {
        let mut body = from.checksummed()?;
        let module = Self {
            key: body.field()?,
            shader: body.field()?,
            translator: body.field()?,
            validated: body.field::<u32>()? & PASSED_KHRONOS != 0,
            entry_point: body.name()?.to_owned(),
            words: bytes_to_words(body.bytes()?)?,
            details: body.bytes()?.to_vec(),
        };
        body.end().map(|()| module)
    }
}
