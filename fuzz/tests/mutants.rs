use std::path::Path;

use ferry_fuzz::container::rebuilt;
use ferry_fuzz::{Seed, TARGETS, Verdict, judge, mutant};
use ferry_translator::{Error, Options, Target, parse, translate};

fn seeds() -> Vec<Seed> {
    Seed::find(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/shaders")).unwrap()
}

/// Those of each entry point that translates.
fn words(blob: &[u8]) -> Result<Vec<Option<Vec<u32>>>, Error> {
    let (module, options, target) = (parse(blob)?, Options::default(), Target::default());
    let translate = |(name, _)| translate(&[&module], name, &options, &target);
    Ok(module.entry_points().map(|entry| translate(entry).ok().map(|done| done.words)).collect())
}

#[test]
fn a_thread_gives_the_same_words_whatever_it_has_translated_or_refused_before() {
    let seeds = seeds();
    for (seed, number) in seeds.iter().zip(0..) {
        _ = words(&mutant(&seeds, number));
        let fresh = std::thread::scope(|it| it.spawn(|| words(&seed.blob).unwrap()).join());
        assert!(words(&seed.blob).unwrap() == fresh.unwrap(), "seed {number}");
    }
}

#[test]
fn a_module_written_without_abbreviations_or_container_gives_the_same_words() {
    let seeds = seeds();
    assert!(seeds.len() > 100);
    for seed in seeds {
        let Some(rewritten) = seed.rewritten() else { continue };
        // The reflection would add names.
        let stripped = rebuilt(&seed.blob, |(name, bytes)| (name != b"STAT").then(|| bytes.into()));
        assert!(words(&rewritten).unwrap() == words(&stripped).unwrap());
    }
}

#[test]
fn blobs_that_once_broke_the_promise_keep_it() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("findings");
    for file in std::fs::read_dir(folder).unwrap() {
        let path = file.unwrap().path();
        let verdict = judge(&std::fs::read(&path).unwrap());
        assert!(!matches!(verdict, Verdict::Broken(_)), "{}: {verdict:?}", path.display());
    }
}

#[test]
fn mutants_give_valid_spirv_or_an_error() {
    let seeds = seeds();
    let verdicts: Vec<_> = (0..5000).map(|number| judge(&mutant(&seeds, number))).collect();
    for (number, verdict) in verdicts.iter().enumerate() {
        assert!(!matches!(verdict, Verdict::Broken(_)), "mutant {number}: {verdict:?}");
    }
    // Both ways out must be common, or the mutants test little.
    for wanted in [Verdict::Valid, Verdict::Refused] {
        assert!(
            verdicts.iter().filter(|&verdict| *verdict == wanted).count() > 500,
            "few are {wanted:?}"
        );
    }
}

#[test]
fn each_target_takes_its_seeds_and_survives_their_mutants() {
    for target in TARGETS {
        let (name, seeds) = (target.name, (target.seeds)());
        let mut rng = fastrand::Rng::with_seed(0);
        let mut verdicts = Vec::new();
        for number in 0..1000 {
            let verdict = (target.judge)(&target.mutant(&seeds[number % seeds.len()], &mut rng));
            assert!(!matches!(verdict, Verdict::Broken(_)), "{name} {number}: {verdict:?}");
            verdicts.push(verdict);
        }
        // A mutant that stops at a checksum would leave none valid.
        for wanted in [Verdict::Valid, Verdict::Refused] {
            let count = verdicts.iter().filter(|&verdict| *verdict == wanted).count();
            assert!(count >= 20, "{name}: only {count} are {wanted:?}");
        }
    }
}
