//! What format 1 stored must open in every later version. Never regenerate `samples/1`.
//!
//! Its cache and its pack each hold the translations of the requests in its dump.

use std::fs;

use ferry_cache::{DiskCache, FileError, Pack, Request, StoredModule, read_dump};
use ferry_translator::{BindingMap, Feature, Heaps, Spill};

use crate::support::*;

#[track_caller]
fn assert_whole(modules: impl Iterator<Item = Result<StoredModule, FileError>>) {
    let modules: Vec<_> = modules.map(Result::unwrap).collect();
    let dumps = files(&fixture("samples/1/dump"), "request");
    assert_eq!((modules.len(), dumps.len()), (5, 5));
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
    let only = |is_wanted: fn(&Request) -> bool| {
        let found: Vec<_> = requests.iter().filter(|it| is_wanted(it)).collect();
        assert_eq!(found.len(), 1);
        found[0]
    };
    let points = only(|it| it.target.pipeline.draws_points);
    assert_eq!(only(|it| it.options.shifts.u == 7).entry_point, "Fill");
    assert_eq!(only(|it| it.libraries.len() == 1).entry_point, "Caller");

    let Request { options, target, .. } = only(|it| it.entry_point == "Shade");
    let BindingMap { rules, spill, heaps, .. } = &options.bindings;
    assert_eq!((rules.len(), *spill, *heaps), (5, Some(Spill::Address(0)), Some(Heaps::mutable())));
    assert_eq!(target.pipeline.previous_stage.as_ref(), Some(points.blob.summary()));
    assert_eq!((target.pipeline.sample_count, target.limits.descriptor_sets), (Some(4), 8));
    assert!(target.features.contains(Feature::MutableDescriptorType));
    assert_right(&cache(|config| config.packs = vec![fixture("samples/1/sample.pack")]), &requests);
}
