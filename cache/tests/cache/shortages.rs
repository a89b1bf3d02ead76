//! Too few descriptors, too little room on disk, and a disk that has stalled.

use std::fs::{self, File};
use std::iter;
use std::os::fd::AsRawFd;

use ferry_cache::{DiskCache, Hash};

use crate::packs::write_pack;
use crate::support::*;
use crate::{full_disk, observer};

fn limit_descriptors(count: u64) {
    let limit = libc::rlimit { rlim_cur: count, rlim_max: count };
    // SAFETY: this only lowers a limit of this process, in which the test is alone.
    assert_eq!(unsafe { libc::setrlimit(libc::RLIMIT_NOFILE, &limit) }, 0);
}

fn take_every_descriptor() -> Vec<File> {
    limit_descriptors(64);
    iter::from_fn(|| File::open("/").ok()).collect()
}

#[test]
fn eleven_hundred_packs_take_few_descriptors() {
    alone(&[], |folder| {
        let requests = numbered(1100);
        fs::create_dir(folder.join("many")).unwrap();
        let path =
            |index| folder.join(format!("{}{index}.pack", if index < 600 { "many/" } else { "" }));
        for (index, request) in requests.chunks(1).enumerate() {
            write_pack(&path(index), request, Hash::TRANSLATOR);
        }
        limit_descriptors(64);
        let cache = cache(|config| config.packs = vec![folder.join("many")]);
        (600..1100).for_each(|index| cache.add_pack(&path(index)).unwrap());
        assert_right(&cache, &requests);
        assert_eq!(cache.counters().pack_hits, 1100);
    });
}

#[test]
fn a_brief_shortage_of_descriptors_drops_no_pack_and_pauses_no_write() {
    alone(&[], |folder| {
        let requests = numbered(4);
        fs::create_dir(folder.join("many")).unwrap();
        write_pack(&folder.join("one"), &requests[..1], Hash::TRANSLATOR);
        write_pack(&folder.join("many/a.pack"), &requests[1..2], Hash::TRANSLATOR);
        let cache = cache(|config| {
            config.packs = vec![folder.join("one"), folder.join("many")];
            config.folder = Some(folder.into());
        });
        let taken = take_every_descriptor();
        assert_right(&cache, &requests[2..3]);
        cache.flush();
        drop(taken);

        assert_right(&cache, &requests);
        cache.flush();
        assert_eq!((cache.counters().pack_hits, cache.counters().disk_writes), (2, 1));
    });
}

#[test]
fn on_a_full_disk_old_entries_make_room() {
    let Some(folder) = child_folder() else {
        let root = tempfile::tempdir().unwrap();
        let variables = full_disk::variables(root.path(), 20_000);
        return assert_passes(child(&root.path().join("disk")).envs(variables).spawn().unwrap());
    };
    observer::start();
    let (cache, requests) = (cache_in(&folder), numbered(100));
    assert_right(&cache, &requests[..99]);
    cache.flush();
    assert_right(&cache, &requests[99..]);
    cache.flush();
    assert!(cache.counters().disk_writes == 100 && cache.counters().disk_evictions > 50);
    assert!(cache_in(&folder).lookup(&requests[99]).is_some());
    DiskCache::new(&folder).modules().unwrap().for_each(|module| _ = module.unwrap());
    assert_eq!(observer::warnings(""), [""; 0]);
}

#[test]
fn behind_a_stalled_disk_the_queue_takes_no_more_than_its_limit() {
    // With one arena, glibc's count covers every thread.
    alone(&[("MALLOC_ARENA_MAX", "1")], |folder| {
        fs::create_dir(folder.join("entries")).unwrap();
        let ledger = File::create(folder.join("entries/ferry.ledger")).unwrap();
        // SAFETY: the descriptor is open.
        assert_eq!(unsafe { libc::flock(ledger.as_raw_fd(), libc::LOCK_EX) }, 0);
        let cache = cache(|it| (it.folder, it.memory_limit) = (Some(folder.into()), 0));
        // SAFETY: `mallinfo2` has no preconditions.
        let heap = || unsafe { libc::mallinfo2().uordblks + libc::mallinfo2().hblkhd };
        let (before, mut offered) = (heap(), 0);
        while offered < 72 << 20 {
            offered += 4 * cache.get(&request(&unique_blob("blur"), "main")).unwrap().words.len();
            assert!(heap().saturating_sub(before) < 66 << 20, "after {offered} bytes");
        }
        drop(ledger);
    });
}
