//! Single flight, the pool, prefetches and panics.

use std::sync::{Barrier, mpsc};
use std::time::Duration;
use std::{fs, slice, thread};

use ferry_cache::Cause;

use crate::observer::{self, Hold};
use crate::support::*;

#[test]
fn sixty_four_threads_cause_one_translation() {
    let (cache, request) = (cache(|_| {}), request(&unique_blob("fill"), "main"));
    // Slow enough that the others arrive while it runs.
    observer::on_translation(&request.blob, || thread::sleep(Duration::from_millis(100)));
    let start = Barrier::new(64);
    thread::scope(|scope| {
        for _ in 0..64 {
            scope.spawn(|| {
                start.wait();
                assert_right(&cache, slice::from_ref(&request));
            });
        }
    });
    assert_eq!((cache.counters().translations, cache.counters().memory_hits), (1, 63));
}

#[test]
fn a_batch_runs_on_the_workers_and_the_caller_at_once() {
    let blob = unique_blob("fill");
    let all_four = Barrier::new(4);
    observer::on_translation(&blob, move || _ = all_four.wait());
    let mut requests = numbered(4);
    requests.iter_mut().for_each(|request| request.blob = blob.clone());
    assert_right(&cache(|config| config.threads = 3), &requests);
}

#[test]
fn a_batch_keeps_its_order_and_translates_repeats_once() {
    for threads in [0, 1, 8] {
        let cache = cache(|config| (config.threads, config.memory_limit) = (threads, 0));
        assert_right(&cache, &[numbered(30), numbered(50), numbered(10)].concat());
        assert_eq!(cache.counters().translations, 50);
    }
}

#[test]
fn a_caller_takes_over_a_queued_prefetch() {
    let cache = cache(|config| config.threads = 1);
    let (slow, queued) = (request(&unique_blob("fill"), "main"), numbered(3));
    let hold = Hold::new(&slow.blob);
    cache.prefetch(slow.clone());
    hold.wait_until_reached();
    queued.iter().for_each(|request| cache.prefetch(request.clone()));

    assert_right(&cache, &queued[1..]);
    assert_eq!(cache.lookup(&slow), None, "a lookup waits for nothing");
    drop(hold);
    cache.flush();
    assert_eq!(cache.counters().translations, 4);
    assert!(cache.lookup(&queued[0]).is_some());
}

#[test]
fn cancelled_prefetches_do_not_run() {
    let (cache, slow) = (cache(|config| config.threads = 1), unique_blob("fill"));
    let hold = Hold::new(&slow);
    cache.prefetch(request(&slow, "main"));
    hold.wait_until_reached();
    numbered(5).into_iter().for_each(|request| cache.prefetch(request));
    cache.cancel_prefetches();
    drop(hold);
    cache.flush();
    assert_eq!(cache.counters().translations, 1);
}

#[test]
fn writes_do_not_wait_for_prefetches() {
    let (folder, slow) = (tempfile::tempdir().unwrap(), unique_blob("fill"));
    let cache = cache(|it| (it.folder, it.threads) = (Some(folder.path().into()), 1));
    let hold = Hold::new(&slow);
    numbered(100).into_iter().for_each(|request| cache.prefetch(request));
    cache.prefetch(request(&slow, "main"));
    hold.wait_until_reached();
    eventually("a prefetch holds the writes back", || cache.counters().disk_writes == 100);
}

#[test]
fn a_panic_fails_that_shader_alone() {
    let (cache, doomed) = (cache(|_| {}), request(&unique_blob("fill"), "main"));
    observer::on_translation(&doomed.blob, || panic!("on purpose"));
    cache.prefetch(doomed.clone());
    let mut requests = numbered(8);
    requests.insert(4, doomed);
    for (index, outcome) in cache.get_all(&requests).into_iter().enumerate() {
        let panic = (index == 4).then(|| Cause::Panic("on purpose".into()));
        assert_eq!(outcome.err().map(|error| error.cause), panic);
    }
    assert_right(&cache, &numbered(20));
}

#[test]
fn flushing_while_others_work_loses_no_write() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, requests) = (cache_in(folder.path()), numbered(240));
    thread::scope(|scope| {
        for share in requests.chunks(40) {
            scope.spawn(|| {
                for batch in share.chunks(4) {
                    assert_right(&cache, batch);
                    cache.flush();
                    let reader = cache_in(folder.path());
                    assert!(batch.iter().all(|request| reader.lookup(request).is_some()));
                }
            });
        }
    });
}

#[test]
fn workers_leave_signals_to_the_program() {
    fn blocks_sigterm() -> bool {
        let status = fs::read_to_string("/proc/thread-self/status").unwrap();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigBlk:")).unwrap();
        u64::from_str_radix(mask.trim(), 16).unwrap() >> (libc::SIGTERM - 1) & 1 != 0
    }
    let (cache, blob, (sender, on_worker)) = (cache(|_| {}), unique_blob("fill"), mpsc::channel());
    observer::on_translation(&blob, move || sender.send(blocks_sigterm()).unwrap());
    cache.prefetch(request(&blob, "main"));
    assert_eq!((on_worker.recv().unwrap(), blocks_sigterm()), (true, false));
}
