//! Keys, variants and memory.

use ferry_cache::{Blob, Cause};
use ferry_translator::{Error, Feature, Target};

use crate::support::*;

#[test]
fn a_lone_entry_point_has_two_names_and_one_translation() {
    let (cache, fill) = (cache(|_| {}), blob("fill"));
    assert_right(&cache, &[request(&fill, "main"), request(&fill, "Fill")]);
    assert_eq!((cache.counters().translations, cache.counters().memory_hits), (1, 1));

    let error = cache.get(&request(&fill, "Other")).unwrap_err();
    assert!(matches!(error.cause, Cause::Translator(Error::UnknownEntryPoint { .. })));
    let hash = &blake3::hash(fill.bytes()).to_hex()[..16];
    assert!(
        error.to_string().starts_with(&format!("shader {hash} \"Other\": no entry")),
        "{error}"
    );
}

#[test]
fn exports_and_options_have_their_own_keys() {
    let (cache, library) = (cache(|_| {}), blob("library"));
    let mut requests = numbered(2);
    requests.extend([request(&library, "First"), request(&library, "Second")]);
    assert_ne!(expected(&requests[0]).words, expected(&requests[1]).words);
    assert_right(&cache, &requests);
    assert_right(&cache, &requests);
    let counters = cache.counters();
    assert_eq!((counters.misses, counters.translations, counters.memory_hits), (4, 4, 4));
    assert!(cache.get(&request(&library, "main")).is_err());
}

#[test]
fn a_variant_serves_the_targets_that_would_get_its_code() {
    let folder = tempfile::tempdir().unwrap();
    let triangles = request(&blob("corner"), "main");
    let (mut points, mut other_device) = (triangles.clone(), triangles.clone());
    points.target.pipeline.draws_points = true;
    other_device.target.features.insert(Feature::Float64);
    assert_ne!(expected(&triangles).words, expected(&points).words);

    for translations in [2, 0] {
        let cache = cache_in(folder.path());
        assert_right(&cache, &[triangles.clone(), points.clone(), other_device.clone()]);
        assert_eq!(cache.counters().translations, translations);
    }
}

#[test]
fn a_device_that_lacks_a_feature_gets_the_error_and_not_the_cached_module() {
    let (cache, able) = (cache(|_| {}), request(&blob("wide"), "main"));
    let mut unable = able.clone();
    unable.target = Target::new(able.target.features);
    cache.get(&able).unwrap();
    let outcomes = cache.get_all(&[unable.clone(), able, unable]);
    let missing = Cause::Translator(Error::MissingFeature(Feature::Float64));
    let causes: Vec<_> = outcomes.into_iter().map(|it| it.err().map(|it| it.cause)).collect();
    assert_eq!(causes, [Some(missing.clone()), None, Some(missing)]);
    assert_eq!(cache.counters().failures, 1);
}

#[test]
fn a_container_fault_fails_the_blob() {
    let error = Blob::new(&blob("fill").bytes()[..100]).unwrap_err();
    assert!(matches!(error.cause, Cause::Translator(Error::Container(_))), "{error}");
    assert_eq!(error.entry_point, None);
}

#[test]
fn a_lookup_never_translates() {
    let (cache, request) = (cache(|_| {}), numbered(1).remove(0));
    assert_eq!(cache.lookup(&request), None);
    assert_eq!((cache.counters().misses, cache.counters().translations), (1, 0));
    cache.prefetch(request.clone());
    cache.flush();
    assert_eq!(*cache.lookup(&request).unwrap(), expected(&request));
}

#[test]
fn memory_is_bounded_and_keeps_what_is_used() {
    const LIMIT: u64 = 32 << 10;
    let (cache, requests) = (cache(|config| config.memory_limit = LIMIT), numbered(200));
    for request in &requests {
        cache.get(request).unwrap();
        cache.flush();
        assert!(cache.counters().memory_bytes <= LIMIT);
        assert!(cache.lookup(&requests[0]).is_some());
    }
    assert!(cache.lookup(&requests[1]).is_none());
    assert!(cache.lookup(&requests[199]).is_some());
}

#[test]
fn options_that_a_shader_does_not_read_share_its_module() {
    use ferry_translator::{BindingRule, CounterForm, Heaps, ResourceClass, Source, VertexInput};
    let folder = tempfile::tempdir().unwrap();
    let mut recorded = ["fill", "corner"].map(|it| request(&blob(it), "main"));
    recorded[1].options.vertex_inputs =
        vec![VertexInput::new("POSITION", 0, 5), VertexInput::new("COLOR", 0, 1)];
    cache_in(folder.path()).get_all(&recorded);

    let mut asked = recorded.clone();
    for ferry_cache::Request { options, .. } in &mut asked {
        let heaps = options.bindings.heaps.insert(Heaps::mutable());
        (heaps.counter_form, heaps.last_resource) = (CounterForm::Addresses, Some(9));
        let source = Source::Table { start: None, start_shift: 0, offset: 3 };
        options.bindings.rules.push(BindingRule::new(ResourceClass::Srv, 5, 0, None, source));
        options.vertex_inputs =
            vec![VertexInput::new("Color", 0, 1), VertexInput::new("position", 0, 5)];
        options.shifts.s = 1;
    }
    asked[0].options.flip_y = true;
    let cache = cache_in(folder.path());
    assert_right(&cache, &asked);
    assert_eq!((cache.counters().disk_hits, cache.counters().translations), (2, 0));

    (asked[0].options.shifts.u, asked[1].options.vertex_inputs[1].location) = (1, 6);
    assert_right(&cache, &asked);
    assert_eq!(cache.counters().translations, 2);
}
