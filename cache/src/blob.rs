//! A DXIL blob with its hash, parsed only if something must be translated.

use std::ffi::CStr;
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use ferry_translator::{Module, Stage, Summary};

use crate::associations::Associations;
use crate::error::contain_panic;
use crate::parses::{Parse, ParseSlot};
use crate::pdb::{self, Pdb};
use crate::{Cause, Error, Hash};

/// A DXIL or DXBC container, or bare bitcode. Clones are cheap, and share one parse, which is dropped
/// once other blobs have been used instead.
#[derive(Clone)]
pub struct Blob(Arc<Contents>);

struct Contents {
    bytes: Box<[u8]>,
    hash: Hash,
    summary: Summary,
    parse: ParseSlot,
    symbols: OnceLock<Option<Symbols>>,
    pdb: OnceLock<Arc<Pdb>>,
    associations: OnceLock<Result<Associations, ferry_translator::Error>>,
}

// A panic cannot leave the slot half-written: it holds a whole parse, or none.
impl std::panic::RefUnwindSafe for Contents {}

/// The mangled names of the functions by which a library is linked with others.
pub(crate) struct Symbols {
    /// Sorted.
    pub exports: Box<[Box<[u8]>]>,
    pub imports: Box<[Box<[u8]>]>,
}

impl Blob {
    /// Copies and hashes `bytes`. Fails if they are not DXIL or their container is damaged.
    pub fn new(bytes: &[u8]) -> Result<Self, Error> {
        let hash = Hash::of(bytes);
        let summary = contain_panic(|| Ok(ferry_translator::inspect(bytes)?))
            .map_err(|cause| Error::new(hash, None, cause))?;
        let (symbols, pdb, associations) = Default::default();
        let (bytes, parse) = (bytes.into(), ParseSlot::new());
        Ok(Self(Arc::new(Contents { bytes, hash, summary, parse, symbols, pdb, associations })))
    }

    /// The bytes that the blob was made from.
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// The hash of all those bytes.
    pub fn hash(&self) -> Hash {
        self.0.hash
    }

    /// What the container says of the shader.
    pub fn summary(&self) -> &Summary {
        &self.0.summary
    }

    /// The name of its PDB, if it was compiled with debug information.
    pub fn pdb_name(&self) -> Option<&str> {
        // Two 16-bit fields come first.
        let name = pdb::part(self.bytes(), b"ILDN")?.get(4..)?;
        CStr::from_bytes_until_nul(name).ok()?.to_str().ok()
    }

    /// Once found, it is kept.
    pub(crate) fn pdb(&self, folders: &[PathBuf]) -> Option<Arc<Pdb>> {
        if self.0.pdb.get().is_none() {
            _ = self.0.pdb.set(Arc::new(contain_panic(|| Ok(Pdb::find(self, folders))).ok()??));
        }
        self.0.pdb.get().cloned()
    }

    /// The name and stage of each entry point. This parses the blob.
    pub fn entry_points(&self) -> Result<Vec<(String, Stage)>, Error> {
        let module = self.module().map_err(|cause| Error::new(self.hash(), None, cause))?;
        Ok(module.entry_points().map(|(name, stage)| (name.to_owned(), stage)).collect())
    }

    /// The global root signature that the blob gives an entry point, as bytes for
    /// [`RootSignature::parse`](ferry_translator::RootSignature::parse). `None` where a library
    /// associates none with it. A single shader is its own answer, and may prove to hold none.
    pub fn global_root_signature(&self, entry_point: &str) -> Result<Option<&[u8]>, Error> {
        if self.is_one_stage() {
            Ok(Some(self.bytes()))
        } else {
            self.associated(entry_point, false)
        }
    }

    /// The local root signature that a library associates with an entry point.
    pub fn local_root_signature(&self, entry_point: &str) -> Result<Option<&[u8]>, Error> {
        if self.is_one_stage() { Ok(None) } else { self.associated(entry_point, true) }
    }

    fn associated(&self, entry_point: &str, is_local: bool) -> Result<Option<&[u8]>, Error> {
        let find = || {
            // Only this name can stand for another, so no other costs a parse.
            let module = (entry_point == "main").then(|| self.module()).transpose()?;
            let name = module.as_deref().and_then(|module| module.entry_point_name(entry_point));
            let Contents { bytes, associations, .. } = &*self.0;
            let associations = associations.get_or_init(|| Associations::read(bytes));
            let associations = associations.as_ref().map_err(Clone::clone)?;
            let found = associations.signature(name.unwrap_or(entry_point), is_local);
            Ok(found.map_err(ferry_translator::Error::RootSignature)?)
        };
        contain_panic(find)
            .map_err(|cause| Error::new(self.hash(), Some(entry_point.into()), cause))
    }

    /// Whether the container holds a single stage, and so exactly one entry point.
    pub(crate) fn is_one_stage(&self) -> bool {
        self.0.summary.stage.is_some()
    }

    /// Whether any name finds its entry point, as in DXBC, which keeps none.
    pub(crate) fn is_nameless(&self) -> bool {
        let is_dxil = |(name, _): &([u8; 4], _)| matches!(name, b"DXIL" | b"ILDB");
        let parts = ferry_translator::parts(self.bytes());
        self.is_one_stage() && parts.is_ok_and(|parts| !parts.iter().any(is_dxil))
    }

    pub(crate) fn module(&self) -> Result<Arc<Module>, Cause> {
        self.0.parse.get_or_parse(|| self.parse())
    }

    /// While the result lives, the blob is parsed at most once.
    pub(crate) fn pin_parse(&self) -> Arc<Parse> {
        self.0.parse.pin()
    }

    /// `None` if the blob cannot be parsed. They outlast the parse.
    pub(crate) fn symbols(&self) -> Option<&Symbols> {
        if self.0.symbols.get().is_none() {
            // Outside the cell, so that a forked child never waits for a thread that it lacks.
            _ = self.0.symbols.set(self.module().ok().map(|module| {
                let mut exports: Box<[_]> = module.exported_functions().map(Box::from).collect();
                exports.sort_unstable();
                Symbols { exports, imports: module.imported_functions().map(Box::from).collect() }
            }));
        }
        self.0.symbols.get()?.as_ref()
    }

    fn parse(&self) -> Result<Arc<Module>, Cause> {
        let module = contain_panic(|| {
            let _span = tracing::debug_span!("parse", shader = ?self.hash()).entered();
            Ok(ferry_translator::parse(self.bytes())?)
        })?;
        // Keys rely on this: see `Request::key`.
        if self.is_one_stage() && module.entry_points().count() != 1 {
            let why = "it is marked as one stage, but its bitcode is a library";
            return Err(ferry_translator::Error::Container(why.into()).into());
        }
        Ok(Arc::new(module))
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Blob").field(&self.hash()).finish()
    }
}
