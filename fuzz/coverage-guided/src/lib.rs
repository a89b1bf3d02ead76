//! Runs ferry-fuzz's targets under libFuzzer. `scripts/fuzz` builds and starts them.

/// Makes a program of the target that has its name. `FERRY_FUZZ_SEEDS` names a folder to seed.
#[macro_export]
macro_rules! target {
    (structured) => {
        $crate::target!();

        libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
            let mutant = TARGET.mutant(&bytes[..size], &mut fastrand::Rng::with_seed(seed.into()));
            let Some(room) = bytes[..most].get_mut(..mutant.len()) else { return size };
            room.copy_from_slice(&mutant);
            mutant.len()
        });
    };
    () => {
        static TARGET: std::sync::LazyLock<&ferry_fuzz::FuzzTarget> =
            std::sync::LazyLock::new(|| $crate::start(env!("CARGO_BIN_NAME")));

        libfuzzer_sys::fuzz_target!(init: std::sync::LazyLock::force(&TARGET), |input: &[u8]| {
            if let ferry_fuzz::Verdict::Broken(fault) = (TARGET.judge)(input) {
                panic!("{}", fault.escape_debug());
            }
        });
    };
}

/// The program writes its own seeds, since those of the cache's files hold its fingerprint.
pub fn start(name: &str) -> &'static ferry_fuzz::FuzzTarget {
    let target = ferry_fuzz::FuzzTarget::named(name).expect("a target has the program's name");
    if let Some(folder) = std::env::var_os("FERRY_FUZZ_SEEDS") {
        for (number, seed) in (target.seeds)().iter().enumerate() {
            let path = std::path::Path::new(&folder).join(format!("seed-{number}"));
            std::fs::write(path, seed).expect("the folder of seeds can be written");
        }
    }
    target
}
