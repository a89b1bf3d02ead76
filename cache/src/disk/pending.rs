//! The entries that await Khronos' verdict, so that a later run can find them without a scan.
//!
//! Each has an empty file, its marker. A marker is made before its entry and removed after the
//! verdict, both under the lock, so a killed process can only leave one too many.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::eviction::size_on_disk;
use super::{DiskCache, Ledger, create_real_folder, entry, is_real_folder};
use crate::files::{PRIVATE, TempFile, remove_if_present};
use crate::{Hash, StoredModule, platform};

pub(crate) struct Pending {
    pub key: Hash,
    last_tried: SystemTime,
}

impl DiskCache {
    pub(crate) fn has_pending(&self) -> bool {
        self.markers().next().is_some()
    }

    /// This translator's pending entries. The one that has waited longest is last.
    pub(crate) fn pending(&self) -> Vec<Pending> {
        let mut pending: Vec<_> = self.markers().collect();
        pending.sort_unstable_by_key(|it| std::cmp::Reverse(it.last_tried));
        pending
    }

    /// Sends an entry to the back of the line, so that one which outlasts every run, or kills the
    /// validator, holds up no other. False if another process has got to it since it was listed.
    pub(crate) fn claim(&self, pending: &Pending) -> bool {
        let claim = |marker: fs::File| {
            let is_free = marker.metadata()?.modified()? == pending.last_tried;
            is_free.then(|| marker.set_modified(SystemTime::now())).transpose()
        };
        let marker = platform::open_to_touch(&self.marker(pending.key, Hash::TRANSLATOR));
        matches!(marker.and_then(claim), Ok(Some(())))
    }

    /// Marks the modules that passed and removes the others. With none left to check, the entry is
    /// no longer pending.
    pub(crate) fn record_verdicts(
        &self,
        key: Hash,
        verdicts: &[(StoredModule, bool)],
    ) -> io::Result<()> {
        let path = self.path(key, Hash::TRANSLATOR);
        let ledger = Ledger::lock(&self.entries)?;
        // Another process may have changed it while the validator ran.
        let (mut variants, last_used) = match entry::read(&path) {
            Ok(entry) => (entry.variants, entry.last_used),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidData) => {
                return self.remove_marker(&path);
            }
            Err(error) => return Err(error),
        };
        if !verdicts.is_empty() && path.parent().is_some_and(is_real_folder) {
            let (old_size, old_count) = (size_on_disk(path.metadata()?.len()), variants.len());
            variants.retain_mut(|variant| {
                let verdict = verdicts.iter().find(|(module, _)| module == variant);
                variant.validated |= verdict.is_some();
                verdict.is_none_or(|&(_, passed)| passed)
            });
            if variants.len() < old_count {
                // A refused module goes even if the disk has no room to rewrite the others.
                fs::remove_file(&path)?;
            }
            let new_size = self.rewrite(&path, &variants, last_used)?;
            if let Some(total) = ledger.total().filter(|_| new_size != old_size) {
                ledger.set_total(total.saturating_sub(old_size) + new_size)?;
            }
        }
        if variants.iter().all(|variant| variant.validated) {
            self.remove_marker(&path)?;
        }
        Ok(())
    }

    /// A verdict is no use of the entry, so its time stays. Returns its size on disk.
    fn rewrite(&self, path: &Path, variants: &[StoredModule], time: SystemTime) -> io::Result<u64> {
        if variants.is_empty() {
            return Ok(0);
        }
        let bytes = entry::encode(variants);
        let temp = TempFile::at(self.temp_path(), PRIVATE)?.fill(&bytes)?;
        temp.file.set_modified(time)?;
        temp.persist(path).map(|()| size_on_disk(bytes.len() as u64))
    }

    pub(super) fn add_marker(&self, key: Hash, translator: Hash) -> io::Result<()> {
        create_real_folder(&self.marker_folder(&translator.short()))?;
        match platform::create_new(&self.marker(key, translator), PRIVATE) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
            _ => Ok(()),
        }
    }

    pub(super) fn remove_marker(&self, entry: &Path) -> io::Result<()> {
        let name = entry.file_name().and_then(|name| entry::split_name(name.to_str()?));
        let Some((key, translator)) = name else { return Ok(()) };
        let folder = self.marker_folder(translator);
        if is_real_folder(&folder) { remove_if_present(&folder.join(key)) } else { Ok(()) }
    }

    fn markers(&self) -> impl Iterator<Item = Pending> {
        let folder = self.marker_folder(&Hash::TRANSLATOR.short());
        let files = is_real_folder(&folder).then(|| fs::read_dir(folder).ok()).flatten();
        files.into_iter().flatten().flatten().filter_map(|file| {
            let key = blake3::Hash::from_hex(file.file_name().to_str()?).ok()?;
            let last_tried = file.metadata().ok()?.modified().ok()?;
            Some(Pending { key: Hash(key.into()), last_tried })
        })
    }

    fn marker(&self, key: Hash, translator: Hash) -> PathBuf {
        self.marker_folder(&translator.short()).join(key.to_string())
    }

    fn marker_folder(&self, translator: &str) -> PathBuf {
        self.entries.join(format!("pending-{translator}"))
    }
}
