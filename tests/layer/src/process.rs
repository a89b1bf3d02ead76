//! A process of its own for each test, since the layer's cache and log belong to the process.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs, thread};

use ferry_cache::Request;

const SCRATCH: &str = "FERRY_LAYER_TEST_SCRATCH";
const FINISHED: &str = "the isolated test finished";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

pub fn layer() -> PathBuf {
    ferry_harness::gpu::built_layer().unwrap()
}

/// Gives the tool, or else lists the calling test as not run. In CI that fails it.
pub fn needed<T>(what: &str, tool: Option<T>) -> Option<T> {
    if tool.is_none() {
        assert!(env::var_os("CI").is_none(), "this test needs {what}");
        // Unlike `eprintln!`, this is shown for a test that passes.
        let test = thread::current();
        _ = writeln!(io::stderr(), "not run: {} needs {what}", test.name().unwrap());
    }
    tool
}

/// The folder of the pinned loader, headers and driver, for a test that older ones cannot run.
pub fn pinned_tools() -> Option<PathBuf> {
    let folder = env::var_os("FERRY_TEST_ENV").filter(|folder| !folder.is_empty());
    needed("the pinned Vulkan tools of scripts/test", folder.map(PathBuf::from))
}

/// The loader of the Linux distribution, which is older than the pinned one.
pub fn distribution_loader() -> Option<PathBuf> {
    let multiarch = format!("/usr/lib/{}-linux-gnu", env::consts::ARCH);
    let paths =
        [&multiarch, "/usr/lib64", "/usr/lib"].map(|it| Path::new(it).join("libvulkan.so.1"));
    needed("the distribution's loader (libvulkan1)", paths.into_iter().find(|it| it.exists()))
}

/// Runs the calling test again in a child, where this calls `body`. Gives the child's stderr.
pub fn isolated(body: impl FnOnce()) -> String {
    if env::var_os(SCRATCH).is_some() {
        body();
        println!("{FINISHED}");
        process::exit(0);
    }
    let scratch = tempfile::tempdir().unwrap();
    let mut child = with_own_settings(env::current_exe().unwrap(), scratch.path());
    child.args(["--exact", "--nocapture", thread::current().name().unwrap()]);
    // glibc counts what its thread caches hold as in use, which would blur the tests for leaks.
    child.env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0");
    let (stdout, stderr) = run(child.env(SCRATCH, scratch.path()).env("FERRY_TEST_LAYER", layer()));
    assert!(stdout.contains(FINISHED), "{stdout}{stderr}");
    stderr
}

/// A command whose Ferry keeps its files in `scratch`, and has none of the user's settings.
pub fn with_own_settings(program: impl AsRef<OsStr>, scratch: &Path) -> Command {
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("FERRY_") && !text.starts_with("FERRY_TEST_") {
            command.env_remove(&name);
        }
    }
    command.env("FERRY_CACHE_DIR", scratch.join("cache"));
    command.env("FERRY_DUMP_DIR", scratch.join("dumps")).env("FERRY_VALIDATE", "full");
    command
}

/// Runs a command that must succeed, and gives its stdout and stderr.
pub fn run(command: &mut Command) -> (String, String) {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|it| String::from_utf8_lossy(&it).into());
    assert!(
        output.status.success(),
        "{:?}: {}\n{stdout}{stderr}",
        command.get_program(),
        output.status
    );
    (stdout, stderr)
}

/// The folder of an [isolated] test.
pub fn scratch() -> PathBuf {
    env::var_os(SCRATCH).expect("the test is not isolated").into()
}

pub fn set_variable(name: &str, value: impl AsRef<OsStr>) {
    scratch();
    // SAFETY: an isolated test is alone in its process.
    unsafe { env::set_var(name, value) }
}

pub fn remove_variable(name: &str) {
    scratch();
    // SAFETY: an isolated test is alone in its process.
    unsafe { env::remove_var(name) }
}

/// The bytes that the process has allocated and not freed.
pub fn heap_bytes() -> usize {
    let heap = unsafe { libc::mallinfo2() };
    heap.uordblks + heap.hblkhd
}

pub fn thread_count() -> usize {
    fs::read_dir("/proc/self/task").unwrap().count()
}

/// What the layer has asked of the translator for `blob`, read from its dumps and then forgotten.
/// A cache dumps each request only once.
pub fn take_request(blob: &[u8]) -> Request {
    let files = fs::read_dir(scratch().join("dumps")).unwrap().map(|entry| entry.unwrap().path());
    let mut found: Vec<_> = files
        .filter(|path| path.extension() == Some("request".as_ref()))
        .map(|path| (ferry_cache::read_dump(&path).unwrap(), path))
        .filter(|(request, _)| request.blob.bytes() == blob)
        .collect();
    assert_eq!(found.len(), 1, "{found:?}");
    let (request, path) = found.remove(0);
    fs::remove_file(path).unwrap();
    request
}
