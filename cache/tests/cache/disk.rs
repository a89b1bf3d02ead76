//! The disk cache: damage, limits, and other people's files.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use ferry_cache::{DiskCache, Hash, Request, StoredModule};

use crate::observer;
use crate::support::*;

/// What one of the small shaders takes.
const BLOCK: u64 = 4096;

fn entry(folder: &Path, request: &Request) -> PathBuf {
    let name = format!("{}-{}.ferry", request.lookup_key(), Hash::TRANSLATOR.short());
    folder.join("entries").join(&name[..2]).join(name)
}

fn set_age(path: &Path, hours: u64) {
    let then = SystemTime::now() - Duration::from_secs(3600 * hours);
    File::open(path).unwrap().set_modified(then).unwrap();
}

#[test]
fn a_damaged_foreign_or_newer_entry_is_a_miss_and_is_mended() {
    let (folder, requests) = (tempfile::tempdir().unwrap(), numbered(2));
    assert_right(&cache_in(folder.path()), &requests);
    let [path, other] = [0, 1].map(|index| entry(folder.path(), &requests[index]));
    let good = fs::read(&path).unwrap();
    let newer = [&good[..8], &2u32.to_le_bytes(), &good[12..]].concat();
    let strangers = [newer, [&good, &b"\0"[..]].concat(), fs::read(other).unwrap()];

    let reader = cache_in(folder.path());
    for bytes in damaged_forms(&good).chain(strangers) {
        fs::remove_file(&path).and_then(|()| fs::write(&path, bytes)).unwrap();
        assert_eq!(reader.lookup(&requests[0]), None);
    }
    assert_right(&reader, &requests);
    reader.flush();
    assert_eq!(fs::read(&path).unwrap(), good);
}

#[test]
fn another_translators_module_is_listed_but_translated_afresh() {
    let (folder, requests) = (tempfile::tempdir().unwrap(), numbered(1));
    let disk = DiskCache::new(folder.path());
    let mut old = StoredModule::new(&requests[0], &expected(&requests[0]), true);
    old.translator = Hash::of(b"an older translator");
    disk.store(old.clone(), u64::MAX).unwrap();

    let cache = cache_in(folder.path());
    assert_right(&cache, &requests);
    cache.flush();
    assert_eq!(cache.counters().translations, 1);
    assert!(disk.modules().unwrap().any(|module| module.unwrap() == old));
    assert_eq!(disk.prune(u64::MAX, false).unwrap().files, 0);
    assert_eq!(disk.prune(u64::MAX, true).unwrap().files, 1);
    assert!(entry(folder.path(), &requests[0]).exists());
}

#[test]
fn the_least_recently_used_entries_go_first() {
    let (folder, requests) = (tempfile::tempdir().unwrap(), numbered(11));
    let path = |index: usize| entry(folder.path(), &requests[index]);
    let bounded =
        || cache(|it| (it.folder, it.disk_limit) = (Some(folder.path().into()), 10 * BLOCK));
    assert_right(&bounded(), &requests[..10]);
    (0..10).for_each(|index| set_age(&path(index), 20 - index as u64));

    assert_right(&bounded(), &requests[..1]);
    assert_right(&bounded(), &requests[10..]);
    let kept: Vec<_> = (0..11).filter(|&index| path(index).exists()).collect();
    assert_eq!(kept, [0, 3, 4, 5, 6, 7, 8, 9, 10]);
}

#[test]
fn a_large_cache_evicts_before_a_write_has_to_wait_for_that() {
    let (folder, requests) = (tempfile::tempdir().unwrap(), numbered(2));
    let shard = folder.path().join("entries/00");
    fs::create_dir_all(&shard).unwrap();
    let old = |index: u64| shard.join(format!("{index:064}-{:016}.ferry", 0));
    for index in 0..960 {
        File::create(old(index)).unwrap().set_len(10 * BLOCK).unwrap();
        set_age(&old(index), 1000 - index);
    }
    let cache =
        cache(|it| (it.folder, it.disk_limit) = (Some(folder.path().into()), 10_000 * BLOCK));
    let ledger = || fs::read(folder.path().join("entries/ferry.ledger")).unwrap()[..8].to_vec();
    let usage = || DiskCache::new(folder.path()).usage().unwrap().bytes;
    assert_right(&cache, &requests[..1]);
    cache.flush();
    let evicted = cache.counters().disk_evictions;
    assert!((8800 * BLOCK..=9000 * BLOCK).contains(&usage()) && ledger() == usage().to_le_bytes());
    assert!((0..960).all(|index| old(index).exists() == (index >= evicted)));

    // A total that is too high is corrected, and costs no entry.
    let total = 9900 * BLOCK;
    let wrong = [total, !total].map(u64::to_le_bytes).concat();
    fs::write(folder.path().join("entries/ferry.ledger"), wrong).unwrap();
    assert_right(&cache, &requests[1..]);
    cache.flush();
    assert_eq!(
        (cache.counters().disk_evictions, ledger()),
        (evicted, usage().to_le_bytes().into())
    );
}

#[test]
fn the_limit_holds_when_the_ledger_is_lost() {
    let (folder, requests) = (tempfile::tempdir().unwrap(), numbered(21));
    assert_right(&cache_in(folder.path()), &requests[..20]);
    fs::write(folder.path().join("entries/ferry.ledger"), [0; 16]).unwrap();
    let bounded = cache(|it| (it.folder, it.disk_limit) = (Some(folder.path().into()), 5 * BLOCK));
    assert_right(&bounded, &requests[20..]);
    bounded.flush();
    assert_eq!((files(folder.path(), "ferry").len(), bounded.counters().disk_evictions), (5, 16));
}

#[test]
fn eviction_spares_other_files_and_follows_no_link() {
    let (root, requests) = (tempfile::tempdir().unwrap(), numbered(2));
    let (folder, outside) = (root.path().join("cache"), root.path().join("outside"));
    assert_right(&cache_in(&outside), &requests);
    assert_right(&cache_in(&folder), &requests[..1]);
    let (ours, theirs) = (entry(&folder, &requests[0]), entry(&outside, &requests[1]));

    let shards = ["00", "01"].map(|name| folder.join("entries").join(name));
    let linked_shard = shards.into_iter().find(|shard| !shard.exists()).unwrap();
    symlink(theirs.parent().unwrap(), &linked_shard).unwrap();
    let linked_entry = ours.with_file_name(theirs.file_name().unwrap());
    symlink(&theirs, &linked_entry).unwrap();
    let notes = [folder.join("notes"), ours.with_file_name("notes.ferry")];
    notes.iter().for_each(|path| fs::write(path, "mine").unwrap());

    assert_eq!(DiskCache::new(&folder).clear().unwrap().files, 1);
    assert!(!ours.exists());
    assert!(notes.iter().chain([&theirs, &linked_entry, &linked_shard]).all(|path| path.exists()));
}

#[test]
fn files_are_private() {
    let root = tempfile::tempdir().unwrap();
    let (folder, requests) = (root.path().join("new/cache"), numbered(1));
    assert_right(&cache_in(&folder), &requests);
    let entry = entry(&folder, &requests[0]);
    for path in entry.ancestors().take(5).chain([&*folder.join("entries/ferry.ledger")]) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}

#[test]
fn a_folder_that_cannot_be_made_costs_one_warning() {
    observer::start();
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_right(&cache_in(&file.path().join("cache")), &numbered(20));
    assert_eq!(observer::warnings(file.path().display()).len(), 1);
}

#[test]
fn a_read_only_folder_serves_and_costs_one_warning() {
    alone(&[], |folder| {
        observer::start();
        let requests = numbered(20);
        // Root may write anywhere, so the process becomes `nobody` for the while.
        // SAFETY: these calls only read and change this process's own user.
        let become_user = |user| unsafe { libc::getuid() != 0 || libc::seteuid(user) == 0 };
        let set_mode = |path: &Path, mode| fs::set_permissions(path, Permissions::from_mode(mode));
        set_mode(folder, 0o777).unwrap();
        assert!(become_user(65534));
        assert_right(&cache_in(folder), &requests[..10]);
        set_mode(&folder.join("entries"), 0o500).unwrap();

        let cache = cache_in(folder);
        assert_right(&cache, &requests);
        cache.flush();
        set_mode(&folder.join("entries"), 0o700).unwrap();
        assert!(become_user(0));
        assert_eq!((cache.counters().disk_hits, cache.counters().disk_writes), (10, 0));
        assert_eq!(observer::warnings("").len(), 1);
    });
}

#[test]
fn a_full_disk_costs_one_warning_and_leaves_no_fragment() {
    alone(&[], |folder| {
        observer::start();
        let limit = libc::rlimit { rlim_cur: 100, rlim_max: 100 };
        // SAFETY: both calls only change how this process's own writes fail.
        unsafe {
            libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
            assert_eq!(libc::setrlimit(libc::RLIMIT_FSIZE, &limit), 0);
        }
        assert_right(&cache_in(folder), &numbered(20));
        assert_eq!(observer::warnings("").len(), 1);
        assert!(files(folder, "ferry").is_empty() && files(folder, "part").is_empty());
    });
}

#[test]
fn a_folder_that_is_deleted_under_a_cache_comes_back() {
    let (folder, requests) = (tempfile::tempdir().unwrap(), numbered(2));
    let cache = cache_in(folder.path());
    for request in requests.chunks(1) {
        fs::remove_dir_all(folder.path()).unwrap();
        assert_right(&cache, request);
        cache.flush();
        assert!(entry(folder.path(), &request[0]).exists());
    }
}
