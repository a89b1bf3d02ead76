//! Background validation and writes: what they achieve, and what they never cost the program.

use std::ffi::CStr;
use std::fs::{self, File};
use std::io::Read;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};
use std::{env, mem, ptr, thread};

use ferry_cache::DiskCache;
use ferry_ext::DxilPrefetchInfo;
use ferry_layer_tests::create::Create;
use ferry_layer_tests::mock::Device;
use ferry_layer_tests::process::*;
use ferry_layer_tests::shaders::*;

/// Only a test that fails waits this long.
const TIMEOUT: Duration = Duration::from_secs(120);

fn use_defaults() {
    remove_variable("FERRY_VALIDATE");
    unsafe { libc::alarm(2 * TIMEOUT.as_secs() as u32) };
}

/// The default settings, with the cache's mock in place of Khronos' validator.
fn use_mock_validator(action: &str) {
    let (library, source) =
        (scratch().join("validator.so"), repository().join("cache/tests/mock_validator.c"));
    run(Command::new("cc")
        .args(["-shared", "-fPIC", "-DVERSION=\"v2099.1\"", "-o"])
        .args([&library, &source]));
    set_variable("FERRY_VALIDATOR", library);
    set_variable("MOCK_VALIDATOR", action);
    set_variable("MOCK_VALIDATOR_PID", scratch().join("pid"));
    use_defaults();
}

#[track_caller]
fn eventually(what: &str, condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < TIMEOUT, "{what}");
        thread::sleep(Duration::from_millis(5));
    }
}

/// The folder in `/proc` of the process that first entered the mock validator.
fn validating_process() -> PathBuf {
    let ids = || fs::read_to_string(scratch().join("pid")).unwrap_or_default();
    eventually("nothing is validated", || ids().contains('\n'));
    Path::new("/proc").join(ids().lines().next().unwrap())
}

/// The fields of its `stat` from the third, its state, on.
fn status(process: &Path) -> Option<Vec<String>> {
    let text = fs::read_to_string(process.join("stat")).ok()?;
    Some(text.rsplit_once(") ")?.1.split(' ').map(Into::into).collect())
}

fn has_ended(process: &Path) -> bool {
    status(process).is_none_or(|fields| fields[0] == "Z")
}

/// Whether each stored module has Khronos' approval.
fn stored() -> Vec<bool> {
    let modules = DiskCache::new(&scratch().join("cache")).modules().unwrap();
    modules.map(|module| module.unwrap().validated).collect()
}

fn create(device: &Device, blobs: &[&[u8]]) {
    let infos: Vec<_> = blobs.iter().map(|blob| device.named_compute(blob, c"main")).collect();
    device.computes(&infos).unwrap();
}

fn prefetch(device: &Device, blobs: &[&[u8]]) {
    let infos: Vec<_> = blobs.iter().map(|blob| DxilPrefetchInfo::default().code(blob)).collect();
    unsafe { device.ferry().prefetch_shaders(&infos) }.unwrap();
}

#[test]
fn khronos_validator_gives_its_verdicts_without_entering_the_program() {
    let Some(_) = pinned_tools() else { return };
    let log = isolated(|| {
        use_defaults();
        let device = Device::plain();
        create(&device, &[SQUARES, DOUBLES, WAVE]);
        eventually("verdicts are missing", || stored() == [true; 3]);
        assert!(unsafe { device.ferry().counters() }.validation_nanoseconds > 0);
        assert!(!fs::read_to_string("/proc/self/maps").unwrap().contains("SPIRV-Tools"));
    });
    assert_eq!(log, "");
}

#[test]
fn libferry_is_its_own_helper_too() {
    let mut loader = unsafe { mem::zeroed() };
    assert_ne!(unsafe { libc::dladdr(libc::getauxval(libc::AT_BASE) as _, &mut loader) }, 0);
    let loader = unsafe { CStr::from_ptr(loader.dli_fname) }.to_str().unwrap();
    let (mut ours, theirs) = UnixStream::pair().unwrap();
    let library = layer().with_file_name("libferry.so");
    let mut helper =
        Command::new(loader).arg(library).stdin(OwnedFd::from(theirs)).spawn().unwrap();
    let mut greeting = [0; 29];
    ours.read_exact(&mut greeting).unwrap();
    assert_eq!(&greeting[4..], b"Ferry's validation helper");
    // It has more to say, and would die of writing that to a closed socket.
    ours.shutdown(std::net::Shutdown::Write).unwrap();
    assert!(helper.wait().unwrap().success());
}

#[test]
fn the_helper_is_no_child_holds_nothing_of_the_programs_and_yields_to_it() {
    static HAS_SIGNAL: AtomicBool = AtomicBool::new(false);
    extern "C" fn note_signal(_: i32) {
        HAS_SIGNAL.store(true, SeqCst);
    }
    isolated(|| {
        use_mock_validator("hang");
        unsafe { libc::signal(libc::SIGCHLD, note_signal as *const () as usize) };
        // Without `O_CLOEXEC`, as most programs make them.
        assert_eq!(unsafe { libc::pipe([0; 2].as_mut_ptr()) }, 0);
        let device = Device::plain();
        create(&device, &[SQUARES]);

        let helper = validating_process();
        let files = fs::read_dir(helper.join("fd")).unwrap().flatten();
        let files = files.filter_map(|it| fs::read_link(it.path()).ok());
        let others: Vec<_> =
            files.filter(|it| !it.ends_with("null") && !it.ends_with("pid")).collect();
        assert!(
            matches!(&others[..], [it] if it.to_str().unwrap().starts_with("socket:")),
            "{others:?}"
        );
        assert_eq!(status(&helper).unwrap()[16], "19", "its nice value");
        assert_eq!(unsafe { libc::waitpid(-1, ptr::null_mut(), libc::WNOHANG | libc::__WALL) }, -1);

        drop(device);
        eventually("the helper outlives the device", || has_ended(&helper));
        assert!(!HAS_SIGNAL.load(SeqCst));
    });
}

#[test]
fn what_one_run_leaves_unchecked_a_later_one_checks() {
    isolated(|| {
        use_mock_validator("hang");
        for (mode, blobs) in [("builtin", [SQUARES, DOUBLES]), ("background", [WAVE, WAVE_SIZE])] {
            set_variable("FERRY_VALIDATE", mode);
            let device = Device::plain();
            create(&device, &blobs);
            unsafe { device.ferry().wait_idle() };
        }
        assert_eq!(stored(), [false; 4]);

        set_variable("MOCK_VALIDATOR", "accept");
        let device = Device::plain();
        create(&device, &[WAVE_RANGE]);
        eventually("verdicts are missing", || stored() == [true; 5]);
    });
}

fn exit_while_a_prefetch_is_validated(mode: &str) {
    let log = isolated(|| {
        use_mock_validator("hang");
        set_variable("FERRY_VALIDATE", mode);
        let device = Device::plain();
        prefetch(&device, &[SQUARES, DOUBLES]);
        eprint!("{}", validating_process().display());
        mem::forget(device);
    });
    assert!(log.starts_with("/proc/"), "{log}");
    eventually("the helper outlives the program", || has_ended(Path::new(&log)));
}

#[test]
fn exit_does_not_wait_for_background_validation() {
    exit_while_a_prefetch_is_validated("background");
}

#[test]
fn exit_does_not_wait_for_the_full_validation_of_a_prefetch() {
    exit_while_a_prefetch_is_validated("full");
}

#[test]
fn a_refused_module_is_reported_dumped_and_removed() {
    let log = isolated(|| {
        use_mock_validator("refuse");
        let device = Device::plain();
        create(&device, &[SQUARES]);
        let failures = || unsafe { device.ferry().counters() }.failures;
        eventually("the module stays", || failures() == 1 && stored().is_empty());
        let mut dumps = fs::read_dir(scratch().join("dumps")).unwrap().flatten();
        assert!(dumps.any(|file| file.path().extension().unwrap() == "error"));
    });
    assert!(log.contains(&hash(SQUARES)) && log.contains("the mock refuses"), "{log}");
}

#[test]
fn a_validator_that_crashes_takes_nothing_with_it() {
    let log = isolated(|| {
        use_mock_validator("crash");
        // As in a C program.
        unsafe { libc::signal(libc::SIGPIPE, libc::SIG_DFL) };
        let device = Device::plain();
        create(&device, &[SQUARES, DOUBLES]);
        let tries =
            || fs::read_to_string(scratch().join("pid")).unwrap_or_default().lines().count();
        eventually("the second module is not tried", || tries() == 2);
        assert_eq!(stored(), [false; 2]);
    });
    assert_eq!(log.matches("validator died").count(), 1, "{log}");
}

#[test]
fn a_helper_that_is_killed_while_idle_raises_no_signal_and_is_replaced() {
    isolated(|| {
        use_mock_validator("accept");
        unsafe { libc::signal(libc::SIGPIPE, libc::SIG_DFL) };
        let device = Device::plain();
        create(&device, &[SQUARES]);
        eventually("there is no verdict", || stored() == [true]);
        let helper = validating_process();
        let id = helper.file_name().unwrap().to_str().unwrap().parse().unwrap();
        assert_eq!(unsafe { libc::kill(id, libc::SIGKILL) }, 0);
        eventually("the helper lives", || has_ended(&helper));
        create(&device, &[DOUBLES, WAVE]);
        eventually("there is no new helper", || stored().iter().filter(|&&it| it).count() >= 2);
    });
}

#[test]
fn a_missing_validator_costs_one_warning() {
    let log = isolated(|| {
        use_defaults();
        set_variable("FERRY_VALIDATOR", "./no-such-library.so");
        let (device, file) = (Device::plain(), scratch().join("log"));
        // The warning comes from another thread, so it is awaited in a file.
        let real_stderr = unsafe { libc::dup(2) };
        unsafe { libc::dup2(File::create(&file).unwrap().as_raw_fd(), 2) };
        create(&device, &[SQUARES, DOUBLES, WAVE]);
        let log = || fs::read_to_string(&file).unwrap();
        eventually("there is no warning", || log().contains("no-such-library.so"));
        unsafe { device.ferry().wait_idle() };
        drop(device);
        unsafe { libc::dup2(real_stderr, 2) };
        eprint!("{}", log());
        assert_eq!(stored(), [false; 3]);
    });
    assert_eq!(log.lines().count(), 1, "{log}");
}

#[test]
fn destroying_a_device_does_not_wait_for_another_programs_lock() {
    isolated(|| {
        use_mock_validator("accept");
        fs::create_dir_all(scratch().join("cache/entries")).unwrap();
        let ledger = File::create(scratch().join("cache/entries/ferry.ledger")).unwrap();
        assert_eq!(unsafe { libc::flock(ledger.as_raw_fd(), libc::LOCK_EX) }, 0);
        let device = Device::plain();
        create(&device, &[SQUARES]);
        // Had this waited, the writer would have given up by now.
        drop((device, ledger));
        eventually("the write is lost", || stored().len() == 1);
    });
}

#[test]
fn destroying_an_idle_device_leaves_anothers_prefetches_alone() {
    isolated(|| {
        use_mock_validator("hang");
        set_variable("FERRY_VALIDATE", "full");
        set_variable("FERRY_THREADS", "1");
        let [busy, idle] = [(); 2].map(|()| Device::plain());
        prefetch(&busy, &[SQUARES, DOUBLES, WAVE]);
        validating_process();
        drop(idle);
        assert_eq!(unsafe { busy.ferry().counters() }.translations, 1);
        mem::forget(busy);
    });
}

/// `FERRY_TEST_EXITS` gives another number of programs.
#[test]
fn programs_that_exit_right_after_their_first_translation_all_succeed() {
    const DELAY: &str = "FERRY_TEST_EXIT_DELAY";
    if let Ok(microseconds) = env::var(DELAY) {
        let device = Device::plain();
        create(&device, &[SQUARES]);
        thread::sleep(Duration::from_micros(microseconds.parse().unwrap()));
        process::exit(0);
    }
    let Some(_) = pinned_tools() else { return };
    let count: u32 = env::var("FERRY_TEST_EXITS").map_or(300, |text| text.parse().unwrap());
    let (layer, mut kept) = (layer(), 0);
    for round in 0..count {
        let folder = tempfile::tempdir().unwrap();
        let mut program = with_own_settings(env::current_exe().unwrap(), folder.path());
        program
            .args(["--exact", thread::current().name().unwrap()])
            .env("FERRY_TEST_LAYER", &layer);
        program.env_remove("FERRY_VALIDATE").env_remove("FERRY_DUMP_DIR");
        // Every other one exits at once, and the rest within 10 ms. glibc spoils what is freed.
        program.env(DELAY, (round % 2 * (round * 97 % 10_000)).to_string());
        run(program.env("GLIBC_TUNABLES", "glibc.malloc.perturb=85"));
        kept += DiskCache::new(&folder.path().join("cache")).usage().unwrap().files;
    }
    println!("{count} programs gave status 0, and {kept} left their shader on disk");
    assert!(kept > u64::from(count) / 2);
}
