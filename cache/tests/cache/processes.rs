//! Several processes on one cache, killed processes, forks and leaks.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, process, slice, thread};

use ferry_cache::{Cache, DiskCache};

use crate::observer::{self, Hold};
use crate::support::*;

/// Room for 64 of the small shaders.
const LIMIT: u64 = 256 << 10;

/// A cache that must go to the disk for everything, and must evict.
fn crowded(folder: &Path, threads: usize) -> Cache {
    cache(|config| {
        config.folder = Some(folder.into());
        (config.disk_limit, config.memory_limit, config.threads) = (LIMIT, 0, threads);
    })
}

#[track_caller]
fn assert_intact(folder: &Path) {
    let disk = DiskCache::new(folder);
    disk.modules().unwrap().for_each(|module| _ = module.unwrap());
    assert!(disk.usage().unwrap().bytes <= LIMIT);
}

fn open(kind: &str) -> usize {
    fs::read_dir(Path::new("/proc/self").join(kind)).unwrap().count()
}

#[test]
fn a_second_process_translates_nothing() {
    if let Some(folder) = child_folder() {
        let cache = cache_in(&folder);
        assert_right(&cache, &numbered(20));
        return assert_eq!((cache.counters().disk_hits, cache.counters().translations), (20, 0));
    }
    let folder = tempfile::tempdir().unwrap();
    assert_right(&cache_in(folder.path()), &numbered(20));
    assert_passes(child(folder.path()).spawn().unwrap());
}

#[test]
fn eight_processes_of_eight_threads_share_a_cache_that_evicts() {
    let Some(folder) = child_folder() else {
        let folder = tempfile::tempdir().unwrap();
        [(); 8].map(|()| child(folder.path()).spawn().unwrap()).into_iter().for_each(assert_passes);
        return assert_intact(folder.path());
    };
    observer::start();
    let (cache, requests) = (crowded(&folder, 2), numbered(200));
    thread::scope(|scope| {
        for thread in 0..8 {
            let (cache, requests) = (&cache, &requests);
            scope.spawn(move || {
                for step in 0..150 {
                    let pick =
                        blake3::hash(format!("{} {thread} {step}", process::id()).as_bytes());
                    assert_right(cache, &requests[pick.as_bytes()[0] as usize % 199..][..2]);
                    if step % 10 == 0 {
                        cache.flush();
                    }
                }
            });
        }
    });
    cache.flush();
    let counters = cache.counters();
    assert!(counters.disk_hits > 0 && counters.disk_evictions > 0, "{counters:?}");
    assert_eq!(observer::warnings(""), [""; 0]);
}

#[test]
fn two_hundred_kills_during_writes_leave_nothing_wrong() {
    let requests = numbered(200);
    if let Some(folder) = child_folder() {
        let (cache, start) = (crowded(&folder, 0), Instant::now());
        let endless = requests.iter().cycle().skip(process::id() as usize * 37 % 200);
        println!("writing");
        // The deadline only ends a child whose parent has failed.
        let unfinished = |_: &_| start.elapsed() < Duration::from_secs(30);
        return endless.take_while(unfinished).for_each(|request| _ = cache.get(request));
    }
    let folder = tempfile::tempdir().unwrap();
    let right: Vec<_> = requests.iter().map(expected).collect();
    let (mut torn, mut served) = (0, 0);
    for round in 0..200 {
        let mut writer = child(folder.path()).spawn().unwrap();
        let mut lines = BufReader::new(writer.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("writing")));
        thread::sleep(Duration::from_micros(2000 + 41 * round));
        writer.kill().unwrap();
        assert_eq!(writer.wait().unwrap().signal(), Some(libc::SIGKILL));

        torn += usize::from(fs::remove_file(folder.path().join("entries/ferry.part")).is_ok());
        assert_intact(folder.path());
        let reader = crowded(folder.path(), 0);
        for (request, right) in requests.iter().zip(&right) {
            served +=
                reader.lookup(request).inspect(|hit| assert_eq!(**hit, *right)).iter().count();
        }
    }
    println!("{torn} kills tore a write; {served} hits were checked");
    assert!(torn > 0 && served > 0);
}

#[test]
fn what_a_killed_writer_left_does_not_stop_the_next() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("entries")).unwrap();
    fs::write(folder.path().join("entries/ferry.part"), "FERRY").unwrap();
    assert_right(&cache_in(folder.path()), &numbered(1));
    assert_eq!((files(folder.path(), "ferry").len(), files(folder.path(), "part").len()), (1, 0));
}

#[test]
fn a_forked_child_does_not_wait_for_its_parents_threads() {
    alone(&[], |folder| {
        let (cache, in_flight) = (cache_in(folder), request(&unique_blob("fill"), "main"));
        assert_right(&cache, &numbered(8));
        let hold = Hold::new(&in_flight.blob);
        cache.prefetch(in_flight.clone());
        hold.wait_until_reached();

        let mut status = 0;
        // SAFETY: the child runs only the cache, and leaves by `_exit`.
        unsafe {
            let child = libc::fork();
            if child == 0 {
                libc::alarm(60);
                let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
                    assert_right(&cache, slice::from_ref(&in_flight));
                    assert_right(&cache, &numbered(30));
                    drop(cache);
                }));
                libc::_exit(outcome.is_err().into());
            }
            assert_eq!(libc::waitpid(child, &mut status, 0), child);
        }
        assert_eq!(status, 0);
        assert_eq!(files(folder, "ferry").len(), 31);
    });
}

#[test]
fn nothing_starts_before_it_is_needed() {
    alone(&[], |folder| {
        let before = (open("task"), open("fd"));
        let cache = cache_in(&folder.join("cache"));
        assert_eq!(cache.lookup(&numbered(1)[0]), None);
        cache.flush();
        assert_eq!((open("task"), open("fd")), before);
        assert!(!folder.join("cache").exists());
        assert_right(&cache, &numbered(8));
        assert!(open("task") > before.0);
    });
}

#[test]
fn ten_thousand_caches_leak_nothing() {
    // With one arena, glibc's count covers the workers' allocations too.
    alone(&[("MALLOC_ARENA_MAX", "1")], |folder| {
        let rounds = |count| {
            for _ in 0..count {
                let cache = cache(|it| (it.folder, it.threads) = (Some(folder.into()), 1));
                assert!(cache.get_all(&numbered(2)).iter().all(Result::is_ok));
            }
            // SAFETY: `mallinfo2` has no preconditions.
            (unsafe { libc::mallinfo2() }.uordblks, open("fd"), open("task"))
        };
        let (before, after) = (rounds(100), rounds(10_000));
        // The smallest allocation, leaked once a round, would make 320 KB.
        assert!(after.0 < before.0 + 100_000, "{before:?} grew to {after:?}");
        // A joined thread can stay listed for a moment.
        assert!(after.1 == before.1 && after.2 <= before.2 + 1, "{before:?} grew to {after:?}");
    });
}
