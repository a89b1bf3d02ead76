//! The packs that a cache serves from.

use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::{fs, io, mem};

use ferry_translator::Translation;
use parking_lot::{Mutex, RwLock};

use super::Pack;
use crate::platform::is_shortage;
use crate::{FileError, Hash, Request, StoredModule};

/// The descriptors are the program's. Packs past this many are opened anew for each hit.
const MAX_OPEN_FILES: usize = 16;

#[derive(Default)]
pub(crate) struct PackSet {
    configured_paths: Vec<PathBuf>,
    /// The configured paths that have not been read yet, or that a shortage kept from being read.
    unread: Mutex<Vec<PathBuf>>,
    has_read_all: AtomicBool,
    packs: RwLock<Packs>,
    has_warned: AtomicBool,
}

#[derive(Default)]
struct Packs {
    configured: Vec<Arc<Pack>>,
    added: Vec<Arc<Pack>>,
}

impl Packs {
    fn all(&self) -> impl Iterator<Item = &Arc<Pack>> {
        self.configured.iter().chain(&self.added)
    }

    fn within_budget(&self, mut pack: Pack) -> Arc<Pack> {
        if self.all().filter(|pack| pack.file.is_some()).nth(MAX_OPEN_FILES - 1).is_some() {
            pack.file = None;
        }
        Arc::new(pack)
    }
}

impl PackSet {
    pub fn new(configured_paths: Vec<PathBuf>) -> Self {
        Self { unread: configured_paths.clone().into(), configured_paths, ..Self::default() }
    }

    /// The same packs for a forked child, which cannot wait for a lock that its parent held.
    pub fn for_child(&self) -> Self {
        let added = self.packs.try_read().map_or(Vec::new(), |packs| packs.added.clone());
        let packs = Packs { configured: Vec::new(), added }.into();
        Self { packs, ..Self::new(self.configured_paths.clone()) }
    }

    pub fn add(&self, path: &Path) -> Result<(), FileError> {
        let pack = open_current(path)?;
        let mut packs = self.packs.write();
        packs.added.retain(|other| other.path != pack.path || other.index != pack.index);
        let pack = packs.within_budget(pack);
        packs.added.push(pack);
        Ok(())
    }

    /// The translation that serves `request`, and whether it is validated.
    pub fn find(&self, key: Hash, request: &Request) -> Option<(Translation, bool)> {
        if !self.has_read_all.load(SeqCst) {
            let mut unread = self.unread.lock();
            for path in mem::take(&mut *unread) {
                self.read_configured(path, &mut unread);
            }
            self.has_read_all.store(unread.is_empty(), SeqCst);
        }
        let packs = self.packs.read();
        let mut variants = packs.all().flat_map(|pack| pack.variants(key));
        variants
            .find_map(|variant| variant.inspect_err(|it| self.warn_once(it)).ok()?.serve(request))
    }

    /// All that can be read of what the packs hold under a key, after a [`find`](Self::find).
    pub fn variants(&self, key: Hash) -> Vec<StoredModule> {
        self.packs.read().all().flat_map(|pack| pack.variants(key)).flatten().collect()
    }

    fn read_configured(&self, path: PathBuf, to_retry: &mut Vec<PathBuf>) {
        let Ok(files) = packs_at(&path) else { return to_retry.push(path) };
        for file in files {
            match open_current(&file) {
                Ok(pack) => {
                    let mut packs = self.packs.write();
                    let pack = packs.within_budget(pack);
                    packs.configured.push(pack);
                }
                Err(error) if is_shortage(&error.cause) => to_retry.push(file),
                Err(error) => tracing::warn!("ignoring {error}"),
            }
        }
    }

    fn warn_once(&self, error: &FileError) {
        if !is_shortage(&error.cause) && !self.has_warned.swap(true, SeqCst) {
            tracing::warn!("{error}; damaged modules are translated afresh");
        }
    }
}

fn open_current(path: &Path) -> Result<Pack, FileError> {
    let mut pack = Pack::open(path)?;
    if pack.translator == Hash::TRANSLATOR {
        // It may be opened again after the program has changed its working folder.
        pack.path = path::absolute(path).map_err(FileError::at(path))?;
        return Ok(pack);
    }
    let why = format!(
        "translator {:?} built this pack, but this is {:?}; rebuild it, or ship the layer that built it",
        pack.translator,
        Hash::TRANSLATOR,
    );
    Err(FileError::at(path)(io::Error::new(io::ErrorKind::Unsupported, why)))
}

/// A folder stands for the `.pack` files in it. Fails only for want of descriptors or memory.
pub(crate) fn packs_at(path: &Path) -> io::Result<Vec<PathBuf>> {
    match fs::read_dir(path) {
        Ok(files) => {
            let paths = files.flatten().map(|file| file.path());
            Ok(paths.filter(|path| path.extension().is_some_and(|it| it == "pack")).collect())
        }
        Err(error) if is_shortage(&error) => Err(error),
        Err(_) => Ok(vec![path.to_owned()]),
    }
}
