//! Linux.

use std::ffi::{CStr, OsStr, c_int, c_void};
use std::fs::{DirBuilder, File, Metadata};
use std::mem::{self, MaybeUninit};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
pub use std::os::unix::fs::FileExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{self, Path, PathBuf};
use std::{env, io, process, ptr};

use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};

use crate::files::PRIVATE;

pub const VALIDATOR: &str = "libSPIRV-Tools-shared.so";
pub const HOME: &str = "HOME";

pub fn folder_of_caches(variable: impl Fn(&str) -> Option<PathBuf>) -> Option<PathBuf> {
    variable("XDG_CACHE_HOME").or_else(|| Some(variable(HOME)?.join(".cache")))
}

/// Where to look for the validator, given the folder of this code.
pub fn validator_folders(own: Option<&Path>) -> Vec<PathBuf> {
    own.into_iter().flat_map(|own| ["", "../lib", "../lib/ferry"].map(|it| own.join(it))).collect()
}

/// Changes when the process loses its other threads, as a forked child does.
pub fn generation() -> u32 {
    process::id()
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

pub fn create_new(path: &Path, mode: u32) -> io::Result<File> {
    File::options().write(true).create_new(true).mode(mode).open(path)
}

/// A pipe would otherwise wait for its writer.
pub fn open_without_blocking(path: &Path) -> io::Result<File> {
    File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)
}

/// Follows no link, and does not block on a pipe.
pub fn open_entry(path: &Path) -> io::Result<File> {
    File::options().read(true).custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK).open(path)
}

pub use open_entry as open_to_touch;

pub fn is_another_users(metadata: &Metadata) -> bool {
    // SAFETY: `geteuid` has no preconditions.
    ![0, unsafe { libc::geteuid() }].contains(&metadata.uid())
}

/// A file that one holder has at a time.
pub struct Locked {
    pub file: File,
}

impl Locked {
    /// Creates it if need be. Fails with `WouldBlock` while another holds it.
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut options = File::options();
        options.read(true).write(true).create(true).mode(PRIVATE).custom_flags(libc::O_NOFOLLOW);
        let file = options.open(path)?;
        flock(&file, libc::LOCK_EX | libc::LOCK_NB).map(|()| Self { file })
    }
}

impl Drop for Locked {
    fn drop(&mut self) {
        // Closing is not enough: a child forked meanwhile shares the descriptor, and its lock.
        let _ = flock(&self.file, libc::LOCK_UN);
    }
}

fn flock(file: &File, operation: c_int) -> io::Result<()> {
    // SAFETY: the descriptor is open.
    match unsafe { libc::flock(file.as_raw_fd(), operation) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// Whether the process or the system is out of descriptors, memory or processes for the moment.
pub fn is_shortage(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(libc::EMFILE | libc::ENFILE | libc::ENOMEM | libc::EAGAIN))
}

pub fn is_out_of_descriptors() -> bool {
    File::open("/").is_err_and(|error| is_shortage(&error))
}

pub fn open_library(path: &Path) -> Result<libloading::Library, String> {
    // SAFETY: loading SPIRV-Tools asks nothing of the caller.
    let library = unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) };
    library.map(Into::into).map_err(|why| why.to_string())
}

/// The name and the first address of the loaded file that holds `address`.
pub(super) fn loaded_file_at(address: *const c_void) -> Option<(PathBuf, *const c_void)> {
    let mut info = MaybeUninit::uninit();
    // SAFETY: `dladdr` takes any address. When it succeeds it fills `info`, with a C string.
    unsafe {
        let info = (libc::dladdr(address, info.as_mut_ptr()) != 0).then(|| info.assume_init())?;
        let name = OsStr::from_bytes(CStr::from_ptr(info.dli_fname).to_bytes());
        Some((name.into(), info.dli_fbase.cast_const()))
    }
}

/// The shared library or program that holds this code.
pub fn own_file() -> Option<PathBuf> {
    let (name, base) = loaded_file_at(own_file as *const c_void)?;
    // SAFETY: `getauxval` has no preconditions.
    let (_, program) = loaded_file_at(unsafe { libc::getauxval(libc::AT_PHDR) } as *const c_void)?;
    // For the program, `dladdr` only repeats `argv[0]`.
    if base == program { env::current_exe().ok() } else { path::absolute(name).ok() }
}

/// The handlers may take no lock.
pub fn add_handlers(before_exit: extern "C" fn(), after_fork: extern "C" fn()) {
    // SAFETY: the C library drops them if we are unloaded.
    unsafe {
        libc::atexit(before_exit);
        libc::pthread_atfork(None, None, Some(after_fork));
    }
}

/// A new thread inherits the mask, and the program's signals must go to the program's threads.
pub fn without_signals<T>(spawn: impl FnOnce() -> T) -> T {
    // Faults stay open to crash reporters, and `SIGSYS` to sandboxes.
    with_signal_mask(
        &[libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL, libc::SIGSYS],
        spawn,
    )
}

/// Runs `work` with every signal blocked but the `open` ones.
pub(super) fn with_signal_mask<T>(open: &[c_int], work: impl FnOnce() -> T) -> T {
    // SAFETY: a zeroed `sigset_t` is valid, and this thread's mask is put back as it was.
    unsafe {
        let (mut blocked, mut original) = (mem::zeroed(), mem::zeroed());
        libc::sigfillset(&mut blocked);
        open.iter().for_each(|&signal| _ = libc::sigdelset(&mut blocked, signal));
        libc::pthread_sigmask(libc::SIG_BLOCK, &blocked, &mut original);
        let result = work();
        libc::pthread_sigmask(libc::SIG_SETMASK, &original, ptr::null_mut());
        result
    }
}
