//! Requests with several blobs, and libraries with several exports.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::{Arc, Barrier};

use ferry_cache::{Blob, Cause, LibrarySet, Request, read_dump};
use ferry_translator::{Error, RootParameterKind, RootSignature};

use crate::observer;
use crate::support::*;

fn linked(entry_point: &str, libraries: &[&str]) -> Request {
    let mut request = request(&blob("caller"), entry_point);
    request.libraries = libraries.iter().copied().map(blob).collect();
    request
}

#[test]
fn the_key_covers_the_libraries_and_their_order() {
    let folder = tempfile::tempdir().unwrap();
    let links = [&["thrice"][..], &["fivefold"], &["thrice", "fivefold"], &["fivefold", "thrice"]];
    let requests = links.map(|libraries| linked("Caller", libraries));
    assert_ne!(expected(&requests[0]).words, expected(&requests[1]).words);
    for translations in [4, 0] {
        let cache = cache_in(folder.path());
        assert_right(&cache, &requests);
        assert_eq!(cache.counters().translations, translations);
        let alone = cache.get(&linked("Caller", &[])).unwrap_err();
        assert!(alone.to_string().contains("Scale"), "{alone}");
    }
}

#[test]
fn the_entry_point_is_that_of_the_requests_own_blob() {
    let (cache, libraries) = (cache(|_| {}), ["library", "thrice"]);
    let by_main = cache.get(&linked("main", &libraries)).unwrap();
    assert_eq!(*by_main, expected(&linked("Caller", &libraries)));
    let cause = cache.get(&linked("First", &libraries)).unwrap_err().cause;
    assert!(matches!(cause, Cause::Translator(Error::UnknownEntryPoint { .. })), "{cause}");
}

#[test]
fn a_dump_holds_the_libraries() {
    let (folder, asked) = (tempfile::tempdir().unwrap(), linked("Caller", &["lone", "thrice"]));
    cache(|config| config.dump_folder = Some(folder.path().into())).get(&asked).unwrap();
    assert_eq!(read_dump(&files(folder.path(), "request")[0]).unwrap().key(), asked.key());
}

#[test]
fn a_batch_parses_a_library_once_and_translates_its_exports_at_once() {
    let (library, parses) = (unique_blob("library"), Arc::new(AtomicU32::new(0)));
    let (counted, both) = (parses.clone(), Barrier::new(2));
    observer::on_span("parse", &library, move || _ = counted.fetch_add(1, SeqCst));
    observer::on_translation(&library, move || _ = both.wait());
    let copy = || Blob::new(library.bytes()).unwrap();
    assert_right(&cache(|_| {}), &["First", "Second"].map(|name| request(&copy(), name)));
    assert_eq!(parses.load(SeqCst), 1);
}

#[test]
fn an_explicit_association_beats_a_default_one_and_two_conflict() {
    let library = blob("signatures");
    let words =
        |bytes: Option<&[u8]>| match RootSignature::parse(bytes?).unwrap().parameters[0].kind {
            RootParameterKind::Constants { words, .. } => Some(words),
            _ => None,
        };
    let of = |name| {
        [library.global_root_signature(name), library.local_root_signature(name)]
            .map(|found| words(found.unwrap()))
    };
    assert_eq!([of("Miss"), of("Closest")], [[Some(3), None], [Some(2), Some(4)]]);
    let conflict = library.local_root_signature("Any").unwrap_err().to_string();
    assert!(conflict.contains("\"Grouped\" and \"Rival\""), "{conflict}");
}

#[test]
fn a_blob_is_linked_with_just_the_libraries_that_give_it_functions() {
    let cases: [(&[&[&str]], &[&str]); 5] = [
        (&[&["lone", "thrice", "fivefold", "caller"]], &["thrice"]),
        (&[&["lone", "fivefold"], &["thrice", "fivefold"]], &["fivefold"]),
        (&[&["twice", "thrice", "relay"]], &["thrice"]),
        (&[&["twice", "lone"], &["relay", "thrice"]], &["twice", "relay"]),
        (&[&["lone", "twice"]], &[]),
    ];
    for (given, needed) in cases {
        let sets = given.iter().map(|names| names.iter().copied().map(blob).collect());
        let sets: Vec<LibrarySet> = sets.collect();
        let mut request = linked("Caller", &[]);
        request.libraries = LibrarySet::resolve(&request.blob, &Vec::from_iter(&sets));
        assert_eq!(request.key(), linked("Caller", needed).key(), "{given:?}");
        if !needed.is_empty() {
            assert_eq!(expected(&request), expected(&linked("Caller", &given.concat())));
        }
    }
}

#[test]
fn a_damaged_library_fails_only_the_blobs_that_import() {
    let set: LibrarySet = [Blob::new(b"BC\xc0\xde").unwrap(), blob("thrice")].into_iter().collect();
    assert!(LibrarySet::resolve(&blob("lone"), &[&set]).is_empty());
    let mut request = linked("Caller", &[]);
    request.libraries = LibrarySet::resolve(&request.blob, &[&set]);
    let error = cache(|_| {}).get(&request).unwrap_err();
    assert!(error.to_string().contains("invalid DXIL"), "{error}");
}

#[test]
fn a_batch_parses_each_of_many_libraries_once_in_any_order() {
    let libraries: Vec<_> = (0..100).map(|_| unique_blob("library")).collect();
    let parses = Arc::new(AtomicU32::new(0));
    let counted = parses.clone();
    observer::on_span("parse", &libraries[0], move || _ = counted.fetch_add(1, SeqCst));
    let of_each = |name| libraries.iter().map(move |library| request(library, name));
    assert_right(&cache(|_| {}), &Vec::from_iter(of_each("First").chain(of_each("Second"))));
    assert_eq!(parses.load(SeqCst), 1);
}
