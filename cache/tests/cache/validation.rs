//! What Khronos' validator gates.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

use ferry_cache::{Cache, DiskCache, Hash, Request, StoredModule, Validation, Validator};

use crate::support::*;
use crate::{khronos, observer};

fn validating(folder: &Path, validation: Validation) -> Cache {
    cache(|config| (config.folder, config.validation) = (Some(folder.into()), validation))
}

fn stored_checks(folder: &Path) -> Vec<bool> {
    DiskCache::new(folder).modules().unwrap().map(|module| module.unwrap().validated).collect()
}

/// Without its last `OpFunctionEnd`.
fn invalid(request: &Request) -> StoredModule {
    let mut module = StoredModule::new(request, &expected(request), false);
    module.words.pop();
    module
}

#[test]
fn the_validator_tells_good_from_bad() {
    let Some(validator) = khronos::validator() else { return };
    let request = numbered(1).remove(0);
    let good = expected(&request);
    assert_eq!(validator.validate(&good.words, good.features), Ok(()));
    let message = validator.validate(&invalid(&request).words, good.features).unwrap_err();
    assert!(message.contains("OpFunctionEnd") && !message.contains('\n'), "{message}");
    assert!(validator.validate(&[], good.features).is_err());
}

#[test]
fn an_entry_records_its_checks() {
    let Some(_) = khronos::validator() else { return };
    use Validation::*;
    for (validation, validated) in [(BuiltIn, false), (Background, true), (Full, true)] {
        let folder = tempfile::tempdir().unwrap();
        assert_right(&validating(folder.path(), validation), &numbered(1));
        assert_eq!(stored_checks(folder.path()), [validated], "{validation:?}");
    }
}

#[test]
fn only_full_validation_makes_the_caller_wait() {
    let Some(_) = khronos::validator() else { return };
    for (validation, waits) in [(Validation::Background, false), (Validation::Full, true)] {
        let folder = tempfile::tempdir().unwrap();
        let cache = cache(|it| {
            (it.folder, it.validation, it.threads) = (Some(folder.path().into()), validation, 1)
        });
        let busy = unique_blob("fill");
        let hold = observer::Hold::new(&busy);
        cache.prefetch(request(&busy, "main"));
        hold.wait_until_reached();
        assert_right(&cache, &numbered(1));
        assert_eq!(cache.counters().validation_time > Duration::ZERO, waits);
        let is_stored = || stored_checks(folder.path()) == [waits];
        eventually("a busy worker holds the write back", is_stored);
    }
}

#[test]
fn full_validation_checks_what_was_stored_unchecked() {
    let Some(_) = khronos::validator() else { return };
    let (folder, requests) = (tempfile::tempdir().unwrap(), numbered(2));
    assert_right(&validating(folder.path(), Validation::BuiltIn), &requests[..1]);
    DiskCache::new(folder.path()).store(invalid(&requests[1]), u64::MAX).unwrap();
    let cache = validating(folder.path(), Validation::Full);
    assert_right(&cache, &requests);
    assert_eq!((cache.counters().disk_hits, cache.counters().translations), (1, 1));
}

#[test]
fn a_verdict_spares_the_other_variants_and_ends_the_wait() {
    let Some(_) = khronos::validator() else { return };
    let (folder, triangles) = (tempfile::tempdir().unwrap(), request(&blob("corner"), "Corner"));
    let mut points = triangles.clone();
    points.target.pipeline.draws_points = true;
    let (disk, good) = (DiskCache::new(folder.path()), expected(&triangles));
    disk.store(StoredModule::new(&triangles, &good, false), u64::MAX).unwrap();
    disk.store(invalid(&points), u64::MAX).unwrap();
    let markers = folder.path().join(format!("entries/pending-{}", Hash::TRANSLATOR.short()));
    assert_eq!(markers.read_dir().unwrap().count(), 1);

    let cache = validating(folder.path(), Validation::Background);
    assert_right(&cache, std::slice::from_ref(&triangles));
    cache.flush();
    let left: Vec<_> = disk.modules().unwrap().map(Result::unwrap).collect();
    assert_eq!(left, [StoredModule::new(&triangles, &good, true)]);
    assert_eq!(markers.read_dir().unwrap().count(), 0);

    disk.store(invalid(&points), u64::MAX).unwrap();
    disk.clear().unwrap();
    assert_eq!(markers.read_dir().unwrap().count(), 0);
}

#[test]
fn a_missing_validator_costs_one_warning() {
    alone(&[("FERRY_VALIDATOR", "./no-such-library.so")], |folder| {
        observer::start();
        assert_right(&validating(folder, Validation::Full), &numbered(3));
        assert_eq!(observer::warnings("no-such-library.so").len(), 1);
        assert_eq!(stored_checks(folder), [false; 3]);
    });
}

/// Builds `mock_validator.c`, which refuses every module.
fn mock_validator(folder: &Path, version: &str) -> PathBuf {
    let library = folder.join(format!("{version}.so"));
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", &format!("-DVERSION=\"{version}\""), "-o"]).arg(&library);
    assert!(compiler.arg(fixture("mock_validator.c")).status().unwrap().success());
    library
}

#[test]
fn an_old_validator_is_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let why = Validator::load_from(&mock_validator(folder.path(), "v2023.1")).unwrap_err();
    assert!(why.to_string().contains("v2023.1, older than"), "{why}");
}

#[test]
fn a_refused_module_does_not_stay_on_disk() {
    let Some(folder) = child_folder() else {
        let folder = tempfile::tempdir().unwrap();
        let mock = mock_validator(folder.path(), "v2099.1");
        return assert_passes(child(folder.path()).env("FERRY_VALIDATOR", mock).spawn().unwrap());
    };
    observer::start();
    let requests = numbered(1);
    assert_right(&validating(&folder, Validation::Background), &requests);
    assert_eq!(observer::warnings("the mock refuses").len(), 1);
    let without_threads = cache(|config| {
        (config.folder, config.threads) = (Some(folder.clone()), 0);
        config.validation = Validation::Background;
    });
    assert_right(&without_threads, &requests);
    assert_eq!(observer::warnings("the mock refuses").len(), 2);

    let full = cache(|config| {
        (config.folder, config.dump_folder) = (Some(folder.clone()), Some(folder.join("dump")));
        config.validation = Validation::Full;
    });
    let error = full.get(&requests[0]).unwrap_err();
    assert_eq!(error.cause, ferry_cache::Cause::Validator("the mock refuses".into()));
    full.flush();
    assert_eq!(["ferry", "spv", "error"].map(|kind| files(&folder, kind).len()), [0, 1, 1]);
}

#[test]
fn a_program_may_exit_while_modules_are_being_validated() {
    let Some(_) = khronos::validator() else { return };
    static CACHE: OnceLock<Cache> = OnceLock::new();
    extern "C" fn destroy_globals() {
        CACHE.get().unwrap().flush();
    }
    // glibc spoils what is freed, so that a use of the validator's destroyed globals crashes.
    let spoil = [("GLIBC_TUNABLES", "glibc.malloc.perturb=85:glibc.malloc.tcache_count=0")];
    alone(&spoil, |folder| {
        // SAFETY: the handler is a plain function. Being first, it runs after the validator's own.
        unsafe { libc::atexit(destroy_globals) };
        let cache = CACHE.get_or_init(|| validating(folder, Validation::Background));
        let blur = blob("blur");
        for (index, mut request) in numbered(100).into_iter().enumerate() {
            request.blob = blur.clone();
            cache.prefetch(request);
            if index == 0 {
                cache.flush();
            }
        }
    });
}
