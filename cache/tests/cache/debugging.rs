//! Dumps and replacements.

use std::fs;

use ferry_cache::{Cause, Request, Validation, read_dump};
use ferry_translator::Feature;

use crate::khronos;
use crate::support::*;

#[test]
fn a_dump_holds_the_whole_request_and_its_output_even_on_a_hit() {
    let folder = tempfile::tempdir().unwrap();
    let mut asked = request(&blob("corner"), "Corner");
    asked.options.flip_y = true;
    asked.target.features.insert(Feature::Int64);
    asked.target.pipeline.draws_points = true;
    cache_in(folder.path()).get(&asked).unwrap();

    let dumps = folder.path().join("dumps");
    let cache =
        cache(|it| (it.folder, it.dump_folder) = (Some(folder.path().into()), Some(dumps.clone())));
    cache.get(&asked).unwrap();
    assert_eq!(cache.counters().disk_hits, 1);
    let [path] = &files(&dumps, "request")[..] else { panic!("there is not one request") };
    let read = read_dump(path).unwrap();
    assert_eq!(
        (read.key(), &read.entry_point, &read.target),
        (asked.key(), &asked.entry_point, &asked.target)
    );
    assert_eq!(fs::read(path.with_extension("spv")).unwrap(), to_bytes(&expected(&asked).words));

    fs::write(&files(&dumps, "dxil")[0], blob("fill").bytes()).unwrap();
    assert!(read_dump(path).unwrap_err().to_string().contains("not the blob that was dumped"));
}

#[test]
fn a_replacement_overrides_its_shader_and_is_never_stored() {
    let folder = tempfile::tempdir().unwrap();
    let (fill, library) = (request(&blob("fill"), "main"), blob("library"));
    let (first, second) = (request(&library, "First"), request(&library, "Second"));
    let stand_in = expected(&request(&blob("lone"), "Lone"));
    for name in [fill.blob.hash().short(), library.hash().short() + ".Second"] {
        fs::write(folder.path().join(name + ".spv"), to_bytes(&stand_in.words)).unwrap();
    }

    let path = Some(folder.path().to_owned());
    let cache = cache(|it| (it.folder, it.replacement_folder) = (path.clone(), path));
    assert_right(&cache, &[first]);
    for replaced in [&fill, &second, &fill] {
        let shader = cache.get(replaced).unwrap();
        assert_eq!((&shader.words, shader.entry_point.as_str()), (&stand_in.words, "Lone"));
    }
    cache.flush();
    assert_right(&cache_in(folder.path()), &[fill, second]);
}

#[test]
fn a_bad_replacement_fails_its_shader() {
    let Some(_) = khronos::validator() else { return };
    let (folder, fill) = (tempfile::tempdir().unwrap(), request(&blob("fill"), "main"));
    let cache = cache(|config| {
        config.replacement_folder = Some(folder.path().into());
        config.validation = Validation::Background;
    });
    let good = to_bytes(&expected(&fill).words);
    let wrong_stage = to_bytes(&expected(&request(&blob("corner"), "main")).words);
    for bytes in [&[][..], b"text", &good[..21], &good[..good.len() - 4], &wrong_stage] {
        fs::write(folder.path().join(fill.blob.hash().short() + ".spv"), bytes).unwrap();
        assert!(matches!(cache.get(&fill).unwrap_err().cause, Cause::Replacement(_)));
    }
}

#[test]
fn a_replacement_may_be_dxil_even_for_a_shader_that_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let cache = cache(|config| config.replacement_folder = Some(folder.path().into()));
    let replace = |asked: &Request, with: &str| {
        fs::write(folder.path().join(asked.blob.hash().short() + ".dxil"), blob(with).bytes())
            .unwrap();
        cache.get(asked)
    };
    let [mut fill, mut stand_in] = ["fill", "separate"].map(|it| request(&blob(it), "main"));
    (fill.entry_point, fill.options.shifts.u, stand_in.options.shifts.u) = ("Fill".into(), 5, 5);
    assert_eq!(*replace(&fill, "separate").unwrap(), expected(&stand_in));
    assert_eq!(*replace(&fill, "fill").unwrap(), expected(&fill));
    let message = replace(&fill, "corner").unwrap_err().to_string();
    assert!(message.contains("this is a vertex shader, not a compute shader"), "{message}");

    let mut refused = request(&blob("wide"), "main");
    refused.target.grant_needed_features = false;
    assert!(cache.get(&refused).is_err());
    assert_eq!(replace(&refused, "separate").unwrap().entry_point, "Halve");
}

#[test]
fn a_module_without_lines_does_not_serve_once_its_pdb_is_there() {
    let folder = tempfile::tempdir().unwrap();
    let cache = cache(|config| config.pdb_folders = vec![folder.path().into()]);
    let mut asked = request(&blob("separate"), "main");
    asked.options.debug_info = true;
    assert_eq!(cache.get(&asked).unwrap().warnings.len(), 1);
    fs::copy(fixture("shaders/separate.pdb"), folder.path().join("separate.pdb")).unwrap();
    assert!(cache.lookup(&asked).is_none());
    assert!(cache.get(&asked).unwrap().warnings.is_empty());
    assert!(cache.lookup(&asked).unwrap().warnings.is_empty());
}
