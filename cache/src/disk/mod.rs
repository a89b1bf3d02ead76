//! The cache on disk, which all of a user's processes share.

mod entry;
mod eviction;
mod ledger;
mod pending;

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub use eviction::Usage;
pub(crate) use eviction::is_nearly_full;
pub(crate) use pending::Pending;

use self::ledger::Ledger;
use crate::files::{PRIVATE, TempFile, create_private_folder};
use crate::{FileError, Hash, StoredModule, platform};

/// Past this many variants of one key, the oldest goes.
const MAX_VARIANTS: usize = 64;
/// An entry's time of last use is kept to within this, so that most hits write nothing.
const RECENT: Duration = Duration::from_secs(600);

/// The files of a disk cache, for tools. Programs use it through a [`Cache`](crate::Cache).
#[derive(Clone, Debug)]
pub struct DiskCache {
    entries: PathBuf,
}

/// What adding a module came to.
pub(crate) struct Written {
    pub evicted: Usage,
    /// The size of all entries now.
    pub total: u64,
}

impl DiskCache {
    /// The cache in `folder`, which need not exist.
    pub fn new(folder: &Path) -> Self {
        Self { entries: folder.join("entries") }
    }

    /// This translator's variants of `key`, and whether they are due a [`touch`](Self::touch).
    pub(crate) fn load(&self, key: Hash) -> (Vec<StoredModule>, bool) {
        let path = self.path(key, Hash::TRANSLATOR);
        match entry::read(&path) {
            Ok(it) => (it.variants, !it.last_used.elapsed().is_ok_and(|age| age < RECENT)),
            Err(error) => {
                if error.kind() != ErrorKind::NotFound {
                    tracing::debug!("ignoring {}: {error}", path.display());
                }
                (Vec::new(), false)
            }
        }
    }

    /// Marks an entry as just used. A read-only cache still serves, so failure does not matter.
    pub(crate) fn touch(&self, key: Hash) {
        let file = platform::open_to_touch(&self.path(key, Hash::TRANSLATOR));
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
    }

    /// Adds a module, and evicts what it must to stay within `limit` bytes. Returns what it
    /// evicted, or `None` if the module is too large to keep.
    pub fn store(&self, module: StoredModule, limit: u64) -> Result<Option<Usage>, FileError> {
        Ok(self.store_ref(&module, limit)?.map(|written| written.evicted))
    }

    pub(crate) fn store_ref(
        &self,
        module: &StoredModule,
        limit: u64,
    ) -> Result<Option<Written>, FileError> {
        self.try_store(module, limit).map_err(FileError::at(&self.entries))
    }

    fn try_store(&self, module: &StoredModule, limit: u64) -> io::Result<Option<Written>> {
        let path = self.path(module.key, module.translator);
        create_real_folder(&self.entries)?;
        let ledger = Ledger::lock(&self.entries)?;

        let mut variants = match entry::read(&path) {
            Ok(entry) => entry.variants,
            Err(error) if platform::is_shortage(&error) => return Err(error),
            Err(_) => Vec::new(),
        };
        variants.retain(|variant| variant.details != module.details);
        variants.insert(0, module.clone());
        variants.truncate(MAX_VARIANTS);
        let bytes = entry::encode(&variants);
        let size = eviction::size_on_disk(bytes.len() as u64);
        if size > limit.min(entry::MAX_BYTES) {
            return Ok(None);
        }

        let write = || {
            // Evicting a tenth at a time keeps scans rare.
            let (total, evicted) = match ledger.total() {
                Some(total) if total <= limit - size => (total, Usage::default()),
                Some(_) => self.evict((limit - limit / 10).saturating_sub(size), |_| false)?,
                None => self.evict(limit - size, |_| false)?,
            };
            ledger.set_total(total + size)?;
            let replaced = fs::symlink_metadata(&path).ok().filter(|old| old.is_file());
            path.parent().map_or(Ok(()), create_real_folder)?;
            // No `fsync`: what a power cut tears fails its checksum, and is translated again.
            let temp = TempFile::at(self.temp_path(), PRIVATE)?.fill(&bytes)?;
            if !module.validated {
                self.add_marker(module.key, module.translator)?;
            }
            temp.persist(&path)?;
            if let Some(old) = replaced {
                ledger.set_total(total.saturating_sub(eviction::size_on_disk(old.len())) + size)?;
            }
            Ok(Written { evicted, total: total + size })
        };
        match write() {
            Err(error) if is_full(&error) => {
                let (removed, mut written) = (self.make_room(&ledger, size)?, write()?);
                written.evicted.files += removed.files;
                written.evicted.bytes += removed.bytes;
                Ok(Some(written))
            }
            result => result.map(Some),
        }
    }

    fn path(&self, key: Hash, translator: Hash) -> PathBuf {
        let name = entry::name(key, translator);
        self.entries.join(&name[..2]).join(name)
    }

    /// The holder of the lock is the only writer, so killed ones leave one temporary file at most.
    fn temp_path(&self) -> PathBuf {
        self.entries.join("ferry.part")
    }
}

fn is_full(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
}

fn is_real_folder(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_dir())
}

/// Eviction follows no link, so nothing may be written through one.
fn create_real_folder(path: &Path) -> io::Result<()> {
    if is_real_folder(path) || create_private_folder(path).map(|()| is_real_folder(path))? {
        return Ok(());
    }
    Err(io::Error::other(format!("{} is a link", path.display())))
}
