//! Everything that scans the disk cache: eviction, pruning and listing.

use std::collections::HashSet;
use std::fs::{self, DirEntry};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use super::{DiskCache, Ledger, entry, is_real_folder};
use crate::files::remove_if_present;
use crate::{FileError, Hash, StoredModule};

/// A number of entries, and the space that they take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// How many files.
    pub files: u64,
    /// Their sizes, each rounded up to 4 KiB.
    pub bytes: u64,
}

/// A smaller cache is scanned too quickly to hold a write up.
const SMALLEST_TO_EVICT_EARLY: u64 = 16 << 20;
/// Early eviction removes so many files at a time, and then leaves the lock to writers.
const FILES_PER_TURN: usize = 16;
const PAUSE_BETWEEN_TURNS: Duration = Duration::from_millis(1);

/// Whether it is time to evict, while the last twentieth still takes the writes that come meanwhile.
pub(crate) fn is_nearly_full(total: u64, limit: u64) -> bool {
    limit >= SMALLEST_TO_EVICT_EARLY && total > limit - limit / 20
}

pub(super) fn size_on_disk(length: u64) -> u64 {
    length.next_multiple_of(4096)
}

pub(super) struct EntryFile {
    path: PathBuf,
    size: u64,
    last_used: SystemTime,
    is_current: bool,
}

impl DiskCache {
    /// The space that the entries take now.
    pub fn usage(&self) -> Result<Usage, FileError> {
        let listed = self.list().map_err(FileError::at(&self.entries))?;
        Ok(Usage { files: listed.len() as u64, bytes: listed.iter().map(|it| it.size).sum() })
    }

    /// Reads every module of every translator version. An entry that cannot be read is one error.
    pub fn modules(
        &self,
    ) -> Result<impl Iterator<Item = Result<StoredModule, FileError>> + use<>, FileError> {
        let mut listed = self.list().map_err(FileError::at(&self.entries))?;
        listed.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        Ok(listed.into_iter().flat_map(|EntryFile { path, .. }| match entry::read(&path) {
            Ok(entry) => entry.variants.into_iter().map(Ok).collect(),
            Err(evicted) if evicted.kind() == ErrorKind::NotFound => Vec::new(),
            Err(cause) => vec![Err(FileError { path, cause })],
        }))
    }

    /// Removes damaged entries, those of other translator versions if `other_versions` is set, and
    /// then the least recently used until `limit` bytes are left. Returns what it removed.
    pub fn prune(&self, limit: u64, other_versions: bool) -> Result<Usage, FileError> {
        // Reading everything takes long, so it is done before the lock is taken.
        let faults = self.modules()?.filter_map(Result::err);
        let damaged = faults.filter(|fault| fault.cause.kind() == ErrorKind::InvalidData);
        let damaged: HashSet<_> = damaged.map(|fault| fault.path).collect();
        self.remove(limit, |it| damaged.contains(&it.path) || (other_versions && !it.is_current))
    }

    /// Removes every entry, and nothing else. Returns what it removed.
    pub fn clear(&self) -> Result<Usage, FileError> {
        self.remove(0, |_| true)
    }

    fn remove(&self, limit: u64, must_go: impl Fn(&EntryFile) -> bool) -> Result<Usage, FileError> {
        if !is_real_folder(&self.entries) {
            return Ok(Usage::default());
        }
        let removed = Ledger::lock(&self.entries).and_then(|ledger| {
            let (total, removed) = self.evict(limit, must_go)?;
            remove_if_present(&self.temp_path())?;
            ledger.set_total(total).map(|()| removed)
        });
        removed.map_err(FileError::at(&self.entries))
    }

    /// Evicts down to nine tenths of `limit`, holding the lock only for moments. Returns how many
    /// files it removed.
    pub(crate) fn evict_early(&self, limit: u64) -> io::Result<u64> {
        let (mut listed, goal) = (self.list()?, limit - limit / 10);
        listed.sort_by_key(|it| it.last_used);
        let (mut left, mut removed) = (listed.iter().map(|it| it.size).sum::<u64>(), 0);
        for turn in listed.chunks(FILES_PER_TURN) {
            let ledger = Ledger::lock(&self.entries)?;
            // The ledger also shows what another process is evicting.
            let Some(mut total) = ledger.total().filter(|&total| total.min(left) > goal) else {
                break;
            };
            for it in turn.iter().filter(|it| it.is_unused_since_listed()) {
                remove_if_present(&it.path)?;
                self.remove_marker(&it.path)?;
                (total, left, removed) =
                    (total.saturating_sub(it.size), left - it.size, removed + 1);
            }
            ledger.set_total(total)?;
            drop(ledger);
            thread::sleep(PAUSE_BETWEEN_TURNS);
        }
        // A total that is too high would otherwise set off a scan at every write.
        let ledger = Ledger::lock(&self.entries)?;
        if ledger.total().is_some_and(|total| is_nearly_full(total, limit)) {
            ledger.set_total(self.list()?.iter().map(|it| it.size).sum())?;
        }
        Ok(removed)
    }

    /// Makes room for `size` bytes on a disk that is full before the cache is. The caller holds the
    /// lock. Returns what it removed: a tenth of the cache more than is needed.
    pub(super) fn make_room(&self, ledger: &Ledger, size: u64) -> io::Result<Usage> {
        let total: u64 = self.list()?.iter().map(|it| it.size).sum();
        let (left, removed) = self.evict((total - total / 10).saturating_sub(size), |_| false)?;
        ledger.set_total(left).map(|()| removed)
    }

    /// Removes the entries that must go, then the oldest down to `limit`. The caller holds the lock.
    /// Returns the bytes that are left, and what was removed.
    pub(super) fn evict(
        &self,
        limit: u64,
        must_go: impl Fn(&EntryFile) -> bool,
    ) -> io::Result<(u64, Usage)> {
        let mut listed = self.list()?;
        listed.sort_by_cached_key(|it| (!must_go(it), it.last_used));
        let (mut total, mut removed) = (listed.iter().map(|it| it.size).sum(), Usage::default());
        for it in &listed {
            if total <= limit && !must_go(it) {
                break;
            }
            remove_if_present(&it.path)?;
            self.remove_marker(&it.path)?;
            total -= it.size;
            removed = Usage { files: removed.files + 1, bytes: removed.bytes + it.size };
        }
        Ok((total, removed))
    }

    /// Only plain files with Ferry's names, in real folders with Ferry's names.
    fn list(&self) -> io::Result<Vec<EntryFile>> {
        let current = Hash::TRANSLATOR.short();
        let mut listed = Vec::new();
        for shard in children(&self.entries)? {
            if shard.file_name().to_str().is_some_and(|name| entry::is_hex(name, 2)) {
                let files = children(&shard.path())?;
                listed.extend(files.iter().filter_map(|file| EntryFile::new(file, &current)));
            }
        }
        Ok(listed)
    }
}

impl EntryFile {
    fn is_unused_since_listed(&self) -> bool {
        let time = fs::symlink_metadata(&self.path).and_then(|metadata| metadata.modified());
        time.is_ok_and(|time| time == self.last_used)
    }

    fn new(file: &DirEntry, current: &str) -> Option<Self> {
        let is_current = entry::split_name(file.file_name().to_str()?)?.1 == current;
        let metadata = file.metadata().ok().filter(|metadata| metadata.is_file())?;
        let (size, last_used) = (size_on_disk(metadata.len()), metadata.modified().ok()?);
        Some(Self { path: file.path(), size, last_used, is_current })
    }
}

fn children(folder: &Path) -> io::Result<Vec<DirEntry>> {
    if is_real_folder(folder) { fs::read_dir(folder)?.collect() } else { Ok(Vec::new()) }
}
