//! How long a hit takes beside a cold miss: `cargo bench -p ferry-cache`.
//!
//! Each time is a median, from the bytes of a 20 KB blob to its translation, hashing included.

use std::hint::black_box;
use std::ops::Range;
use std::path::Path;
use std::time::Instant;

use ferry_cache::{Blob, Cache, Config, Counters, DiskCache, PackWriter, Request, Validation};
use ferry_translator::{Options, Target};

const MEASURED: &[u8] = include_bytes!("../tests/shaders/blur.dxil");
/// The rest of the entries are small, to spare the disk.
const FILLER: &[u8] = include_bytes!("../tests/shaders/fill.dxil");
const MEASURED_KEYS: u32 = 500;
const PASSES: usize = 9;

fn request(bytes: &[u8], number: u32) -> Request {
    let mut options = Options::default();
    options.shifts.u += number;
    Request::new(Blob::new(bytes).unwrap(), "main", options, Target::default())
}

fn cache(folder: Option<&Path>) -> Cache {
    let mut config = Config::default();
    config.folder = folder.map(Into::into);
    (config.memory_limit, config.validation) = (u64::MAX, Validation::BuiltIn);
    Cache::new(config)
}

fn fill(cache: &Cache, bytes: &[u8], numbers: Range<u32>) {
    numbers.for_each(|number| _ = cache.get(&request(bytes, number)).unwrap());
    cache.flush();
}

/// The median microseconds of one pass, in which `counter` must count every request.
fn pass(cache: &Cache, counter: fn(Counters) -> u64) -> f64 {
    let before = counter(cache.counters());
    let times = (0..MEASURED_KEYS).map(|number| {
        let start = Instant::now();
        black_box(cache.get(&request(black_box(MEASURED), number)).unwrap());
        start.elapsed().as_secs_f64() * 1e6
    });
    let time = median(times.collect());
    assert_eq!(counter(cache.counters()) - before, MEASURED_KEYS.into());
    time
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn write_pack(folder: &Path, path: &Path) {
    let mut pack = PackWriter::create(path, ferry_cache::Hash::TRANSLATOR).unwrap();
    DiskCache::new(folder).modules().unwrap().for_each(|it| pack.add(&it.unwrap()).unwrap());
    pack.finish().unwrap();
}

fn main() {
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (folder, pack) = (scratch.path(), scratch.path().join("all.pack"));
    let warm = cache(Some(folder));
    fill(&warm, MEASURED, 0..MEASURED_KEYS);
    let words = warm.get(&request(MEASURED, 0)).unwrap().words.len();
    println!("{} bytes of DXIL, {} bytes of SPIR-V", MEASURED.len(), 4 * words);

    let mut filled = MEASURED_KEYS;
    for entries in [1_000, 10_000, 100_000] {
        fill(&warm, FILLER, filled..entries);
        filled = entries;
        write_pack(folder, &pack);
        let passes = [(); PASSES].map(|()| {
            let packed = cache(None);
            packed.add_pack(&pack).unwrap();
            [
                pass(&cache(None), |counters| counters.translations),
                pass(&warm, |counters| counters.memory_hits),
                pass(&cache(Some(folder)), |counters| counters.disk_hits),
                pass(&packed, |counters| counters.pack_hits),
            ]
        });
        let [miss, hits @ ..] = [0, 1, 2, 3].map(|kind| median(passes.map(|it| it[kind]).into()));
        print!("{entries:>7} entries: cold miss {miss:.0} µs");
        for (name, time) in ["memory", "disk", "pack"].into_iter().zip(hits) {
            print!(", {name} hit {time:.1} µs (1/{:.1})", miss / time);
        }
        println!();
    }
}
