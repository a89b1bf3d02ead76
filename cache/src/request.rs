//! What is asked of the cache, and the key under which the answer is kept.

use std::iter;

use ferry_translator::{Module, Options, Reflection, Target, Translation};

use crate::error::contain_panic;
use crate::{Blob, Cause, Error, Hash};

/// One entry point to translate, and everything that decides the result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The shader or library that has the entry point.
    pub blob: Blob,
    /// The entry point's name. Where the blob has only one, `"main"` finds it too.
    pub entry_point: String,
    /// The caller's choices.
    pub options: Options,
    /// The device and the pipeline.
    pub target: Target,
    /// Libraries whose exported functions the entry point may call. The first that has a function
    /// gives it. Empty by default.
    pub libraries: Vec<Blob>,
}

impl Request {
    /// Asks for `entry_point` of `blob`.
    pub fn new(
        blob: Blob,
        entry_point: impl Into<String>,
        options: Options,
        target: Target,
    ) -> Self {
        Self { blob, entry_point: entry_point.into(), options, target, libraries: Vec::new() }
    }

    /// The first level of a lookup: a hash of blobs, entry point and options, but not the target.
    pub fn key(&self) -> Hash {
        // A lone entry point has two names, its own and "main", and both get one key.
        let name = if self.blob.is_one_stage() { "" } else { &self.entry_point };
        let mut hasher = blake3::Hasher::new();
        for part in [self.blob.hash().as_bytes(), name.as_bytes(), &self.options.to_bytes()] {
            hasher.update(&(part.len() as u32).to_le_bytes()).update(part);
        }
        for library in &self.libraries {
            hasher.update(library.hash().as_bytes());
        }
        Hash(hasher.finalize().into())
    }

    /// The second level: whether a variant found under the key is what translating would give.
    pub(crate) fn is_served_by(&self, variant: &Translation) -> bool {
        let is_named = !self.blob.is_one_stage()
            || self.entry_point == "main"
            || self.entry_point == variant.entry_point
            || self.blob.is_nameless();
        is_named && variant.holds_for(&self.target)
    }

    /// Describes the entry point as its translation has it. This is never cached.
    pub fn reflect(&self) -> Result<Reflection, Error> {
        contain_panic(|| self.run(ferry_translator::reflect)).map_err(|cause| self.error(cause))
    }

    /// The entry point in Ferry's IR, with its calls inlined. The text is for people, and can change.
    pub fn disassemble(&self) -> Result<String, Error> {
        let run = || self.run(|modules, name, _, _| ferry_translator::disassemble(modules, name));
        contain_panic(run).map_err(|cause| self.error(cause))
    }

    /// The same after one of the translator's [passes](ferry_translator::pass_names).
    pub fn disassemble_after(&self, pass: &str) -> Result<String, Error> {
        let run = || {
            self.run(|modules, name, options, target| {
                ferry_translator::disassemble_after(modules, name, options, target, pass)
            })
        };
        contain_panic(run).map_err(|cause| self.error(cause))
    }

    /// Runs the translator, in a tracing span. Never panics.
    pub(crate) fn translate(&self) -> Result<Translation, Cause> {
        let Self { blob, entry_point, .. } = self;
        contain_panic(|| {
            let _span =
                tracing::info_span!("translate", shader = ?blob.hash(), entry_point).entered();
            let mut shader = self.run(ferry_translator::translate)?;
            shader.words.shrink_to_fit();
            tracing::debug!(stage = %shader.stage, words = shader.words.len(), "translated");
            Ok(shader)
        })
    }

    fn run<T>(
        &self,
        step: impl FnOnce(&[&Module], &str, &Options, &Target) -> Result<T, ferry_translator::Error>,
    ) -> Result<T, Cause> {
        let modules = self.blobs().map(Blob::module).collect::<Result<Vec<_>, _>>()?;
        let modules: Vec<&Module> = modules.iter().map(|module| &**module).collect();
        let own_name = (modules.len() > 1).then(|| modules[0].entry_point_name(&self.entry_point));
        let (modules, name) = match own_name.flatten() {
            Some(name) => (&modules[..], name),
            // Alone, it gives the error that lists its entry points, and no library's is taken.
            None => (&modules[..1], self.entry_point.as_str()),
        };
        Ok(step(modules, name, &self.options, &self.target)?)
    }

    /// The blob, then the libraries.
    pub(crate) fn blobs(&self) -> impl Iterator<Item = &Blob> {
        iter::once(&self.blob).chain(&self.libraries)
    }

    pub(crate) fn identity(&self) -> Identity {
        Identity {
            key: self.key(),
            entry_point: self.entry_point.clone(),
            target: self.target.clone(),
        }
    }

    /// An error that names this request's shader and entry point.
    pub fn error(&self, cause: impl Into<Cause>) -> Error {
        Error::new(self.blob.hash(), Some(self.entry_point.clone()), cause.into())
    }
}

/// The inputs and the outputs of a graphics shader. `None` if it cannot be read.
pub fn varyings(request: &Request) -> Option<[Vec<ferry_translator::internal::Varying>; 2]> {
    let run = || {
        request.run(|modules, name, options, target| {
            ferry_translator::internal::varyings(modules[0], name, options, target)
        })
    };
    contain_panic(run).ok()
}

/// Requests with equal identities have equal outcomes, failures included.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    pub key: Hash,
    entry_point: String,
    target: Target,
}
