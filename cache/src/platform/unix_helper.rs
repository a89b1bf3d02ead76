//! The helper process on Linux, started so that the program never notices it.

use std::ffi::{CString, OsString, c_char, c_int, c_void};
use std::fs::File;
use std::io::{self, Read, Write};
use std::mem::{self, MaybeUninit};
use std::net::Shutdown;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::ptr;

use super::unix::{loaded_file_at, with_signal_mask};

const LOWEST_PRIORITY: c_int = 19;
const LAUNCH_STACK_SIZE: usize = 128 << 10;

/// The cache's end of the socket that is the helper's standard input.
pub struct Connection(UnixStream);

impl Connection {
    pub fn hang_up(&self) {
        let _ = self.0.shutdown(Shutdown::Both);
    }
}

impl Read for &Connection {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        (&self.0).read(bytes)
    }
}

impl Write for &Connection {
    /// Unlike `write`, this raises no `SIGPIPE` if the helper has died.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the socket is open, and the pointer and length are those of a slice.
        let sent = unsafe {
            libc::send(self.0.as_raw_fd(), bytes.as_ptr().cast(), bytes.len(), libc::MSG_NOSIGNAL)
        };
        usize::try_from(sent).map_err(|_| io::Error::last_os_error())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Launch {
    arguments: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    socket: c_int,
}

/// Starts a helper that is not the program's child.
///
/// A child would send the program `SIGCHLD`, and turn up in its `wait`. So a go-between starts the
/// helper and exits, which hands the helper to `init`. The go-between has no exit signal, which
/// hides it from both, and shares our memory, so that no page table is copied as `fork` would.
pub fn start_helper(
    command_line: &[OsString],
    environment: &[(OsString, OsString)],
) -> io::Result<Connection> {
    let arguments = command_line.iter().map(|it| CString::new(it.as_bytes()));
    let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
    let environment = environment
        .iter()
        .map(|(name, value)| CString::new([name.as_bytes(), b"=", value.as_bytes()].concat()))
        .collect::<Result<Vec<_>, _>>()?;
    let pointers =
        |all: &[CString]| all.iter().map(|it| it.as_ptr()).chain([ptr::null()]).collect();
    let (ours, theirs) = UnixStream::pair()?;
    let launch = Launch {
        arguments: pointers(&arguments),
        environment: pointers(&environment),
        socket: theirs.as_raw_fd(),
    };
    // `u128` gives the alignment that a stack needs.
    let mut stack = vec![0u128; LAUNCH_STACK_SIZE / size_of::<u128>()];

    // SAFETY: `CLONE_VFORK` suspends this thread until the go-between has exited, so its stack and
    // `launch` outlive it. All signals are blocked, so none of the program's handlers runs in it.
    let status = with_signal_mask(&[], || unsafe {
        let (top, flags) = (stack.as_mut_ptr_range().end, libc::CLONE_VM | libc::CLONE_VFORK);
        let id = libc::clone(go_between, top.cast(), flags, (&raw const launch).cast_mut().cast());
        if id < 0 {
            return Err(io::Error::last_os_error());
        }
        let mut status = 0;
        libc::waitpid(id, &mut status, libc::__WCLONE);
        Ok(status)
    })?;
    match libc::WEXITSTATUS(status) {
        0 => Ok(Connection(ours)),
        error => Err(io::Error::from_raw_os_error(error)),
    }
}

/// Gives 0 or an error number. It has descriptors of its own, and must not allocate or lock.
extern "C" fn go_between(launch: *mut c_void) -> c_int {
    // SAFETY: `start_helper` passes a `Launch`, whose lists are C strings that end with null.
    unsafe {
        let Launch { arguments, environment, socket } = &*launch.cast::<Launch>();
        // Keeps the terminal's Ctrl-C, which the program may survive, from the helper.
        libc::setpgid(0, 0);
        libc::dup2(*socket, 0);
        libc::fcntl(0, libc::F_SETFD, 0);
        // Whoever reads the program's output must see its end when the program ends.
        if libc::syscall(libc::SYS_close_range, 1, u32::MAX, 0) != 0 {
            // Linux before 5.9.
            for descriptor in 1..libc::sysconf(libc::_SC_OPEN_MAX).min(1 << 20) {
                libc::close(descriptor as c_int);
            }
        }
        libc::dup2(libc::open(c"/dev/null".as_ptr(), libc::O_WRONLY), 2);
        let (argv, envp) = (arguments.as_ptr().cast(), environment.as_ptr().cast());
        libc::posix_spawn(&mut 0, arguments[0], ptr::null(), ptr::null(), argv, envp)
    }
}

/// Sets up this process as a helper, and gives what it reads from and writes to.
pub fn become_helper(is_urgent: bool) -> (impl Read, impl Write + Send) {
    // SAFETY: these calls change only this thread, and nothing else here uses standard input.
    let socket: &File = unsafe {
        let mut none = MaybeUninit::uninit();
        libc::sigemptyset(none.as_mut_ptr());
        libc::pthread_sigmask(libc::SIG_SETMASK, none.as_ptr(), ptr::null_mut());
        libc::prctl(libc::PR_SET_NAME, c"ferry-helper".as_ptr());
        if !is_urgent {
            // The thread that started it may have had a real-time policy.
            libc::sched_setscheduler(0, libc::SCHED_BATCH, &mem::zeroed());
            libc::setpriority(libc::PRIO_PROCESS, 0, LOWEST_PRIORITY);
        }
        Box::leak(Box::new(File::from_raw_fd(0)))
    };
    (socket, socket)
}

/// Runs no destructor, since another thread may be in the validator.
pub fn exit_at_once() -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(0) }
}

/// The dynamic loader, if running it on the library that holds this code starts a helper. That is
/// so for a library that is linked with `-Wl,-e,ferry_helper_entry`.
pub fn loader_that_runs_this_library() -> Option<PathBuf> {
    let entry = entry::address()?;
    let (_, base) = loaded_file_at(entry)?;
    // SAFETY: a loaded file begins with its ELF header, and `getauxval` has no preconditions.
    let (header, loader) =
        unsafe { (&*base.cast::<libc::Elf64_Ehdr>(), libc::getauxval(libc::AT_BASE)) };
    let is_runnable = base.addr() + header.e_entry as usize == entry.addr();
    Some(loaded_file_at(loader as *const c_void).filter(|_| is_runnable)?.0)
}

/// The loader jumps to an entry point, where a function expects a call.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod entry {
    use std::arch::global_asm;
    use std::ffi::c_void;

    extern "C" fn main() -> ! {
        crate::validation::run_helper()
    }

    macro_rules! entry_point {
        ($($instruction:literal),*) => {
            global_asm!(
                ".pushsection .text.ferry_helper_entry,\"ax\"",
                ".globl ferry_helper_entry",
                ".hidden ferry_helper_entry",
                ".balign 16",
                "ferry_helper_entry:",
                $($instruction,)*
                ".popsection",
                main = sym main,
            );
        };
    }

    #[cfg(target_arch = "x86_64")]
    entry_point!("xor ebp, ebp", "and rsp, -16", "call {main}");
    #[cfg(target_arch = "aarch64")]
    entry_point!("mov x29, #0", "bl {main}");

    unsafe extern "C" {
        fn ferry_helper_entry();
    }

    pub fn address() -> Option<*const c_void> {
        Some(ferry_helper_entry as *const c_void)
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod entry {
    pub fn address() -> Option<*const std::ffi::c_void> {
        None
    }
}
