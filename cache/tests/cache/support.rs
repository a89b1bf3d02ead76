//! Shaders, settings and checks that the tests share.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use ferry_cache::{Blob, Cache, Config, Request, Validation};
use ferry_translator::{Options, Target, Translation};

pub fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(path)
}

pub fn blob(name: &str) -> Blob {
    Blob::new(&fs::read(fixture(&format!("shaders/{name}.dxil"))).unwrap()).unwrap()
}

/// A copy with a hash of its own. Bytes past the end of a container mean nothing.
pub fn unique_blob(name: &str) -> Blob {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    Blob::new(&[blob(name).bytes(), &COUNT.fetch_add(1, Relaxed).to_le_bytes()].concat()).unwrap()
}

pub fn request(blob: &Blob, entry_point: &str) -> Request {
    Request::new(blob.clone(), entry_point, Options::default(), Target::default())
}

/// As many small shaders as a test needs, each with its own key and its own words.
pub fn numbered(count: u32) -> Vec<Request> {
    let fill = blob("fill");
    let with_binding = |binding: u32| {
        let bytes = [fill.bytes(), b"numbered", &binding.to_le_bytes()].concat();
        let mut request = request(&Blob::new(&bytes).unwrap(), "main");
        request.options.shifts.u = binding;
        request
    };
    (0..count).map(with_binding).collect()
}

pub fn expected(request: &Request) -> Translation {
    let blobs = [&request.blob].into_iter().chain(&request.libraries);
    let modules: Vec<_> = blobs.map(|it| ferry_translator::parse(it.bytes()).unwrap()).collect();
    let modules: Vec<_> = modules.iter().collect();
    ferry_translator::translate(&modules, &request.entry_point, &request.options, &request.target)
        .unwrap()
}

#[track_caller]
pub fn assert_right(cache: &Cache, requests: &[Request]) {
    let outcomes = cache.get_all(requests);
    assert_eq!(outcomes.len(), requests.len());
    for (request, outcome) in requests.iter().zip(outcomes) {
        assert_eq!(*outcome.unwrap(), expected(request));
    }
}

pub fn cache(configure: impl FnOnce(&mut Config)) -> Cache {
    let mut config = Config::default();
    (config.threads, config.validation) = (3, Validation::BuiltIn);
    configure(&mut config);
    Cache::new(config)
}

pub fn cache_in(folder: &Path) -> Cache {
    cache(|config| config.folder = Some(folder.into()))
}

/// Every file under `folder` that has this extension.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|child| child.unwrap().path());
    let below = |path: PathBuf| match path.extension() {
        _ if path.is_dir() => files(&path, extension),
        Some(found) if found == extension => vec![path],
        _ => Vec::new(),
    };
    paths.flat_map(below).collect()
}

/// Every shorter form of `bytes`, and every form with one bit of a byte flipped.
pub fn damaged_forms(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..bytes.len()).flat_map(|at| {
        let mut flipped = bytes.to_vec();
        flipped[at] ^= 1 << (at % 8);
        [bytes[..at].to_vec(), flipped]
    })
}

/// Waits for what another thread will do. Only a test that fails waits long.
#[track_caller]
pub fn eventually(failure: &str, condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "{failure}");
        thread::sleep(Duration::from_millis(2));
    }
}

pub fn to_bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Runs the current test again in a new process, where [`child_folder`] gives `folder`.
pub fn child(folder: &Path) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap(), "--nocapture", "--quiet"]);
    command.env("FERRY_TEST_CHILD", folder).stdout(Stdio::piped());
    command
}

pub fn child_folder() -> Option<PathBuf> {
    env::var_os("FERRY_TEST_CHILD").map(PathBuf::from)
}

#[track_caller]
pub fn assert_passes(child: std::process::Child) {
    let output = child.wait_with_output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains("1 passed"), "{}: {report}", output.status);
}

/// Runs `test` in a process of its own, with these variables and an empty folder.
pub fn alone(variables: &[(&str, &str)], test: impl FnOnce(&Path)) {
    match child_folder() {
        Some(folder) => test(&folder),
        None => {
            let folder = tempfile::tempdir().unwrap();
            assert_passes(child(folder.path()).envs(variables.iter().copied()).spawn().unwrap());
        }
    }
}
