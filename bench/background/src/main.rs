//! What the cache's background work costs a program: `scripts/bench --background`.
//!
//! Each sample is a fresh process with the default settings. It calls the real layer above a mock
//! driver that compiles nothing, so the cache gets no pause in which to catch up.

mod program;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use ferry_cache::{Hash, Validator};
use ferry_layer_tests::process::{layer, repository, run};

use crate::program::{ENDINGS, Ending, Work};

const ROUNDS: usize = 5;
/// These fill the default cache to just past the point at which it evicts.
const OLD_ENTRIES: u32 = 25_000;
const OLD_ENTRY_SIZE: u64 = 40 << 10;
const CASES: [(&str, Work); 6] = [
    ("1,000 pipelines, one at a time", Work::Single(1000)),
    ("3,000 pipelines, one at a time", Work::Single(3000)),
    ("1,000 pipelines in one call", Work::Batch(1000)),
    ("5,000 prefetches", Work::Prefetch(5000)),
    ("A loop unrolled 512 times", Work::Unrolled),
    ("300 pipelines, while evicting from 25,000 entries", Work::Evicting(300)),
];

/// Tops a cache up with empty files that eviction takes for another translator's entries.
fn fill_with_old_entries(folder: &Path) {
    new_entries(folder).into_iter().for_each(|path| fs::remove_file(path).unwrap());
    for number in 0..OLD_ENTRIES {
        let key = Hash::of(&number.to_le_bytes()).to_string();
        let shard = folder.join("entries").join(&key[..2]);
        let path = shard.join(format!("{key}-{:016}.ferry", 0));
        if !path.exists() {
            fs::create_dir_all(shard).unwrap();
            fs::File::create(path).and_then(|file| file.set_len(OLD_ENTRY_SIZE)).unwrap();
        }
    }
    let total = u64::from(OLD_ENTRIES) * OLD_ENTRY_SIZE;
    let ledger = [total, !total].map(u64::to_le_bytes).concat();
    fs::write(folder.join("entries/ferry.ledger"), ledger).unwrap();
}

fn new_entries(folder: &Path) -> Vec<PathBuf> {
    let children =
        |path: PathBuf| fs::read_dir(path).into_iter().flatten().map(|it| it.unwrap().path());
    let suffix = format!("-{}.ferry", Hash::TRANSLATOR.short());
    let files = children(folder.join("entries")).flat_map(children);
    files.filter(|path| path.to_string_lossy().ends_with(&suffix)).collect()
}

/// The milliseconds that the ending took, and the percentage of translations that was then on disk.
fn sample(case: usize, ending: usize, scratch: &Path) -> [f64; 2] {
    let mut program = Command::new(env::current_exe().unwrap());
    for (name, _) in env::vars_os().filter(|it| it.0.as_encoded_bytes().starts_with(b"FERRY_")) {
        program.env_remove(name);
    }
    let empty = tempfile::tempdir_in(scratch).unwrap();
    let mut folder = empty.path().to_owned();
    if let Work::Evicting(_) = CASES[case].1 {
        folder = scratch.join("full");
        fill_with_old_entries(&folder);
    }
    program.env("FERRY_CACHE_DIR", &folder).env("FERRY_TEST_LAYER", layer());
    let output = program.args([case, ending].map(|it| it.to_string())).arg(scratch).output();
    let (ended, output) = (program::now(), output.unwrap());
    assert!(output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    let said = String::from_utf8(output.stdout).unwrap();
    let said: Vec<f64> = said.lines().map(|line| line.parse().unwrap()).collect();
    let [translations, time] = said[..] else { panic!("the program said {said:?}") };
    let nanoseconds = match ENDINGS[ending] {
        Ending::Exit => ended.as_nanos() as f64 - time,
        Ending::Destroy | Ending::Kill => time,
    };
    // Prefetches go on after the count.
    let share = (new_entries(&folder).len() as f64 / translations).min(1.0);
    [nanoseconds / 1e6, 100.0 * share]
}

/// The time and the percentage, each as its median and its worst.
fn cells(case: usize, ending: usize, scratch: &Path) -> [String; 2] {
    let samples = [(); ROUNDS].map(|()| sample(case, ending, scratch));
    [(0, ROUNDS - 1), (1, 0)].map(|(figure, worst)| {
        let mut figures = samples.map(|sample| sample[figure]);
        figures.sort_by(f64::total_cmp);
        format!("{:.1} ({:.1})", figures[ROUNDS / 2], figures[worst])
    })
}

fn main() {
    if let [case, ending, scratch] = &env::args().skip(1).collect::<Vec<_>>()[..] {
        let [case, ending] = [case, ending].map(|it| it.parse::<usize>().unwrap());
        let unrolled = Path::new(scratch).join("unrolled.dxil");
        return program::run(CASES[case].1, ENDINGS[ending], &unrolled);
    }
    Validator::load().expect("without the validator there is little to measure");
    // On the disk that holds the build, since /tmp may be in memory.
    let scratch = tempfile::tempdir_in(layer().parent().unwrap()).unwrap();
    let dxc = env::var_os("FERRY_DXC").unwrap_or(repository().join("scripts/dxc").into());
    run(Command::new(dxc)
        .args(["-T", "cs_6_0", concat!(env!("CARGO_MANIFEST_DIR"), "/unrolled.hlsl"), "-Fo"])
        .arg(scratch.path().join("unrolled.dxil")));

    println!(
        "Shaders of {} bytes. The median of {ROUNDS} runs, and the worst.\n",
        program::SHADER.len()
    );
    println!(
        "| After | `vkDestroyDevice` (ms) | `exit` (ms) | On disk at exit (%) | On disk after 100 ms (%) |"
    );
    println!("|---|---|---|---|---|");
    for (case, (name, _)) in CASES.iter().enumerate() {
        let [[destroy, _], [exit, at_exit], [_, later]] =
            [0, 1, 2].map(|ending| cells(case, ending, scratch.path()));
        println!("| {name} | {destroy} | {exit} | {at_exit} | {later} |");
    }
}
