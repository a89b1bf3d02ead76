//! What is asked of the cache, and the key under which the answer is kept.

use std::iter;
use std::path::PathBuf;
use std::sync::Arc;

use ferry_translator::internal::{holds_with, keyed_options};
use ferry_translator::{Module, Options, Reflection, Target, Translation};

use crate::error::contain_panic;
use crate::pdb::Pdb;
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
    /// Empty, or the PDB of each of [`blobs`](Self::blobs).
    pdbs: Vec<Option<Arc<Pdb>>>,
}

impl Request {
    /// Asks for `entry_point` of `blob`.
    pub fn new(
        blob: Blob,
        entry_point: impl Into<String>,
        options: Options,
        target: Target,
    ) -> Self {
        Self {
            blob,
            entry_point: entry_point.into(),
            options,
            target,
            libraries: Vec::new(),
            pdbs: Vec::new(),
        }
    }

    /// A hash of blobs, entry point and options, but not the target.
    pub fn key(&self) -> Hash {
        self.key_with(&self.options)
    }

    /// The first level of a lookup. It is the [key](Self::key) with the defaults in place of
    /// bindings, vertex inputs and the other options that a module compares only as far as it read them.
    pub fn lookup_key(&self) -> Hash {
        self.key_with(&keyed_options(&self.options))
    }

    fn key_with(&self, options: &Options) -> Hash {
        // A lone entry point has two names, its own and "main", and both get one key.
        let name = if self.blob.is_one_stage() { "" } else { &self.entry_point };
        let mut hasher = blake3::Hasher::new();
        for part in [self.blob.hash().as_bytes(), name.as_bytes(), &options.to_bytes()] {
            hasher.update(&(part.len() as u32).to_le_bytes()).update(part);
        }
        for library in &self.libraries {
            hasher.update(library.hash().as_bytes());
        }
        for pdb in self.pdbs.iter().flatten() {
            hasher.update(pdb.hash.as_bytes());
        }
        Hash(hasher.finalize().into())
    }

    /// The second level: whether a variant found under the key is what translating would give.
    pub(crate) fn is_served_by(&self, variant: &Translation) -> bool {
        let is_named = !self.blob.is_one_stage()
            || self.entry_point == "main"
            || self.entry_point == variant.entry_point
            || self.blob.is_nameless();
        is_named && holds_with(variant, &self.options, &self.target)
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
        let module = |(at, blob): (usize, &Blob)| match self.pdbs.get(at) {
            Some(Some(pdb)) => Ok(pdb.module.clone()),
            _ => blob.module(),
        };
        let modules = self.blobs().enumerate().map(module).collect::<Result<Vec<_>, _>>()?;
        let modules: Vec<&Module> = modules.iter().map(|module| &**module).collect();
        let own_name = (modules.len() > 1).then(|| modules[0].entry_point_name(&self.entry_point));
        let (modules, name) = match own_name.flatten() {
            Some(name) => (&modules[..], name),
            // Alone, it gives the error that lists its entry points, and no library's is taken.
            None => (&modules[..1], self.entry_point.as_str()),
        };
        Ok(step(modules, name, &self.options, &self.target)?)
    }

    /// The same request with the PDBs that `folders` have for it. `None` if that adds none.
    pub(crate) fn with_pdbs(&self, folders: &[PathBuf]) -> Option<Self> {
        if folders.is_empty() || !self.pdbs.is_empty() {
            return None;
        }
        let pdbs: Vec<_> = self.blobs().map(|blob| blob.pdb(folders)).collect();
        pdbs.iter().any(Option::is_some).then(|| Self { pdbs, ..self.clone() })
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
        let mut error = Error::new(self.blob.hash(), Some(self.entry_point.clone()), cause.into());
        let all = (self.entry_point == "main").then(|| self.blob.entry_points().ok()).flatten();
        error.names.entry_point = all.filter(|all| all.len() == 1).map(|mut all| all.remove(0).0);
        error.names.pdb = self.blob.pdb_name().map(Into::into);
        error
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
