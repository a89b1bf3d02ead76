//! How long a hit takes beside a cold miss: `cargo bench -p ferry-cache`.
//!
//! Each time runs from the bytes of a 20 KB blob to its translation, hashing included. It is the
//! median of the best pass.

use std::hint::black_box;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Instant;

use ferry_cache::{
    Blob, Cache, Config, Counters, DiskCache, Hash, PackWriter, Request, Validation,
};
use ferry_translator::{Options, Target};
use tempfile::TempDir;

const MEASURED: &[u8] = include_bytes!("../tests/shaders/blur.dxil");
/// The rest of the entries are small, to spare the disk.
const FILLER: &[u8] = include_bytes!("../tests/shaders/fill.dxil");
const MEASURED_KEYS: u32 = 500;
const PASSES: usize = 15;
const ENTRIES: [u32; 2] = [1_000, 100_000];

fn request(bytes: &[u8], number: u32) -> Request {
    let mut options = Options::default();
    options.shifts.u += number;
    // Bytes past the end of a container give it a key of its own, and mean nothing.
    Request::new(
        Blob::new(&[bytes, &number.to_le_bytes()].concat()).unwrap(),
        "main",
        options,
        Target::default(),
    )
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

/// The same entries in memory, on disk and in a pack.
struct Store {
    folder: TempDir,
    pack: PathBuf,
    warm: Cache,
}

impl Store {
    fn new(entries: u32) -> Self {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let (pack, warm) = (folder.path().join("all.pack"), cache(Some(folder.path())));
        fill(&warm, MEASURED, 0..MEASURED_KEYS);
        fill(&warm, FILLER, MEASURED_KEYS..entries);
        let disk = DiskCache::new(folder.path());
        assert_eq!(disk.usage().unwrap().files, entries.into());
        let mut writer = PackWriter::create(&pack, Hash::TRANSLATOR).unwrap();
        disk.modules().unwrap().for_each(|module| writer.add(&module.unwrap()).unwrap());
        writer.finish().unwrap();
        Self { folder, pack, warm }
    }

    /// A cold miss, and hits in memory, on disk and in the pack.
    fn measure(&self) -> [f64; 4] {
        let packed = cache(None);
        packed.add_pack(&self.pack).unwrap();
        [
            pass(&cache(None), |counters| counters.translations),
            pass(&self.warm, |counters| counters.memory_hits),
            pass(&cache(Some(self.folder.path())), |counters| counters.disk_hits),
            pass(&packed, |counters| counters.pack_hits),
        ]
    }
}

fn main() {
    let stores = ENTRIES.map(Store::new);
    let words = stores[0].warm.get(&request(MEASURED, 0)).unwrap().words.len();
    println!("{} bytes of DXIL, {} bytes of SPIR-V", MEASURED.len(), 4 * words);

    // The stores take turns, so that a busy machine slows them alike.
    let passes = [(); PASSES].map(|()| stores.each_ref().map(Store::measure));
    for (store, entries) in ENTRIES.into_iter().enumerate() {
        let best = |kind: usize| passes.iter().map(|it| it[store][kind]).fold(f64::MAX, f64::min);
        let [miss, hits @ ..] = [0, 1, 2, 3].map(best);
        print!("{entries:>7} entries: cold miss {miss:.0} µs");
        for (name, time) in ["memory", "disk", "pack"].into_iter().zip(hits) {
            print!(", {name} hit {time:.1} µs (1/{:.1})", miss / time);
        }
        println!();
    }
}
