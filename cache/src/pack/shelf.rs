//! The packs that a cache serves from.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::{fs, io};

use ferry_translator::Translation;
use parking_lot::RwLock;

use super::Pack;
use crate::{FileError, Hash, Request};

#[derive(Default)]
pub(crate) struct Shelf {
    configured_paths: Vec<PathBuf>,
    configured: OnceLock<Vec<Arc<Pack>>>,
    added: RwLock<Vec<Arc<Pack>>>,
    has_warned: AtomicBool,
}

impl Shelf {
    pub fn new(configured_paths: Vec<PathBuf>) -> Self {
        Self { configured_paths, ..Self::default() }
    }

    /// The same packs for a forked child, which cannot wait for a lock that its parent held.
    pub fn for_child(&self) -> Self {
        let added = self.added.try_read().map_or(Vec::new(), |added| added.clone());
        Self { added: added.into(), ..Self::new(self.configured_paths.clone()) }
    }

    pub fn add(&self, path: &Path) -> Result<(), FileError> {
        let pack = open_current(path)?;
        let mut added = self.added.write();
        added.retain(|other| other.path != pack.path || other.index != pack.index);
        added.push(pack);
        Ok(())
    }

    /// The translation that serves `request`, and whether it is validated.
    pub fn find(&self, key: Hash, request: &Request) -> Option<(Translation, bool)> {
        let configured = self.configured.get_or_init(|| open_all(&self.configured_paths));
        let added = self.added.read();
        let mut variants = configured.iter().chain(&*added).flat_map(|pack| pack.variants(key));
        variants
            .find_map(|variant| variant.inspect_err(|it| self.warn_once(it)).ok()?.serve(request))
    }

    fn warn_once(&self, error: &FileError) {
        if !self.has_warned.swap(true, Relaxed) {
            tracing::warn!("{error}; damaged modules are translated afresh");
        }
    }
}

fn open_current(path: &Path) -> Result<Arc<Pack>, FileError> {
    let pack = Pack::open(path)?;
    if pack.translator == Hash::TRANSLATOR {
        return Ok(Arc::new(pack));
    }
    let why = format!(
        "translator {:?} built this pack, but this is {:?}; rebuild it, or ship the layer that built it",
        pack.translator,
        Hash::TRANSLATOR,
    );
    Err(FileError::at(path)(io::Error::new(io::ErrorKind::Unsupported, why)))
}

fn open_all(paths: &[PathBuf]) -> Vec<Arc<Pack>> {
    let packs = paths.iter().flat_map(|path| packs_at(path)).map(|path| open_current(&path));
    packs.filter_map(|it| it.inspect_err(|error| tracing::warn!("ignoring {error}")).ok()).collect()
}

/// A folder stands for the `.pack` files in it.
pub(crate) fn packs_at(path: &Path) -> Vec<PathBuf> {
    let Ok(files) = fs::read_dir(path) else { return vec![path.to_owned()] };
    let paths = files.flatten().map(|file| file.path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "pack")).collect()
}
