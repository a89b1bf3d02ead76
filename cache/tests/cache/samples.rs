//! What format 1 stored must open in every later version. Never regenerate `samples/1`.
//!
//! Its cache and its pack each hold the translations of the requests in its dump.

use std::fs;

use ferry_cache::{DiskCache, FileError, Pack, StoredModule, read_dump};

use crate::support::*;

#[track_caller]
fn assert_whole(modules: impl Iterator<Item = Result<StoredModule, FileError>>) {
    let modules: Vec<_> = modules.map(Result::unwrap).collect();
    let dumps = files(&fixture("samples/1/dump"), "request");
    assert_eq!((modules.len(), dumps.len()), (3, 3));
    for dump in dumps {
        let (request, words) =
            (read_dump(&dump).unwrap(), fs::read(dump.with_extension("spv")).unwrap());
        let module = modules.iter().find(|module| to_bytes(&module.words) == words).unwrap();
        assert_eq!((module.key, module.shader), (request.key(), request.blob.hash()));
        assert_eq!((&module.entry_point, module.validated), (&request.entry_point, true));
    }
}

#[test]
fn the_sample_cache_opens() {
    assert_whole(DiskCache::new(&fixture("samples/1/cache")).modules().unwrap());
}

#[test]
fn the_sample_pack_opens() {
    assert_whole(Pack::open(&fixture("samples/1/sample.pack")).unwrap().modules());
}

#[test]
fn the_sample_dump_translates() {
    let dumps = files(&fixture("samples/1/dump"), "request");
    let requests: Vec<_> = dumps.iter().map(|dump| read_dump(dump).unwrap()).collect();
    assert_eq!(requests.iter().filter(|it| it.target.pipeline.draws_points).count(), 1);
    assert_eq!(requests.iter().filter(|it| it.options.shifts.u == 7).count(), 1);
    assert_right(&cache(|config| config.packs = vec![fixture("samples/1/sample.pack")]), &requests);
}
