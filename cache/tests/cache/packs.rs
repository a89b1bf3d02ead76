//! Serving from packs.

use std::fs;
use std::path::Path;

use ferry_cache::{Hash, Pack, PackWriter, Request, StoredModule};

use crate::observer;
use crate::support::*;

pub fn write_pack(path: &Path, requests: &[Request], translator: Hash) -> usize {
    let mut pack = PackWriter::create(path, translator).unwrap();
    for request in requests {
        let mut module = StoredModule::new(request, &expected(request), false);
        module.translator = translator;
        pack.add(&module).unwrap();
    }
    pack.finish().unwrap()
}

#[test]
fn packs_serve_by_path_by_folder_and_when_added() {
    let (folder, requests) = (tempfile::tempdir().unwrap(), numbered(31));
    let path = |name| folder.path().join(name);
    fs::create_dir(path("many")).unwrap();
    for (name, share) in ["one", "many/a.pack", "added"].into_iter().zip(requests.chunks(10)) {
        assert_eq!(write_pack(&path(name), &[share, share].concat(), Hash::TRANSLATOR), 10);
    }
    let cache =
        cache(|it| (it.packs, it.folder) = (vec![path("one"), path("many")], Some(path("disk"))));
    cache.add_pack(&path("added")).unwrap();
    assert_right(&cache, &requests);
    cache.flush();
    let counters = cache.counters();
    assert_eq!((counters.pack_hits, counters.translations, counters.disk_writes), (30, 1, 1));
}

#[test]
fn a_pack_holds_variants_and_serves_only_where_they_hold() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let triangles = request(&blob("corner"), "Corner");
    let mut points = triangles.clone();
    points.target.pipeline.draws_points = true;
    let both = [triangles, points];
    for packed in [1, 2] {
        write_pack(file.path(), &both[..packed], Hash::TRANSLATOR);
        let cache = cache(|config| config.packs = vec![file.path().into()]);
        assert_right(&cache, &both);
        assert_eq!(cache.counters().pack_hits, packed as u64);
    }
}

#[test]
fn another_translators_pack_opens_but_only_warns() {
    observer::start();
    let file = tempfile::NamedTempFile::new().unwrap();
    write_pack(file.path(), &numbered(3), Hash::of(b"an older translator"));
    assert_eq!(Pack::open(file.path()).unwrap().modules().flatten().count(), 3);

    let cache = cache(|config| config.packs = vec![file.path().into()]);
    assert_right(&cache, &numbered(3));
    assert_eq!(cache.counters().translations, 3);
    assert_eq!(observer::warnings(file.path().display()).len(), 1);
    assert!(cache.add_pack(file.path()).unwrap_err().to_string().contains("ship the layer"));
}

#[test]
fn a_damaged_pack_serves_nothing() {
    let (folder, requests) = (tempfile::tempdir().unwrap(), numbered(1));
    let path = folder.path().join("game.pack");
    write_pack(&path, &requests, Hash::TRANSLATOR);
    for bytes in damaged_forms(&fs::read(&path).unwrap()) {
        fs::remove_file(&path).and_then(|()| fs::write(&path, bytes)).unwrap();
        assert_eq!(cache(|config| config.packs = vec![path.clone()]).lookup(&requests[0]), None);
    }
}

#[test]
fn a_pack_that_is_truncated_in_use_is_a_miss() {
    let (file, cache) = (tempfile::NamedTempFile::new().unwrap(), cache(|_| {}));
    write_pack(file.path(), &numbered(3), Hash::TRANSLATOR);
    cache.add_pack(file.path()).unwrap();
    fs::write(file.path(), "").unwrap();
    assert_right(&cache, &numbered(3));
}

#[test]
fn an_unfinished_pack_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pack");
    write_pack(&path, &numbered(2), Hash::TRANSLATOR);
    drop(PackWriter::create(&path, Hash::TRANSLATOR).unwrap());
    assert_eq!(Pack::open(&path).unwrap().modules().flatten().count(), 2);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
