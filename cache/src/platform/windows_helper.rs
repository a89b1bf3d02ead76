//! The helper process on Windows.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::{self, Child, Command, Stdio};

use parking_lot::Mutex;
use windows_sys::Win32::System::Threading::{
    CREATE_NO_WINDOW, GetCurrentProcess, IDLE_PRIORITY_CLASS, SetPriorityClass,
};

/// The helper, and the pipes that are its standard input and output.
pub struct Connection {
    child: Mutex<Child>,
    input: PipeWriter,
    output: PipeReader,
}

impl Connection {
    pub fn hang_up(&self) {
        let _ = self.child.lock().kill();
    }
}

impl Read for &Connection {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        (&self.output).read(bytes)
    }
}

impl Write for &Connection {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (&self.input).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn start_helper(
    command_line: &[OsString],
    environment: &[(OsString, OsString)],
) -> io::Result<Connection> {
    let ((their_input, input), (output, their_output)) = (io::pipe()?, io::pipe()?);
    let mut command = Command::new(&command_line[0]);
    command.args(&command_line[1..]).env_clear().envs(environment.iter().cloned());
    command.stdin(their_input).stdout(their_output).stderr(Stdio::null());
    let child = command.creation_flags(CREATE_NO_WINDOW).spawn()?;
    Ok(Connection { child: Mutex::new(child), input, output })
}

/// Sets up this process as a helper, and gives what it reads from and writes to.
pub fn become_helper(is_urgent: bool) -> (impl Read, impl Write + Send) {
    if !is_urgent {
        // SAFETY: the handle of the current process is always valid.
        unsafe { SetPriorityClass(GetCurrentProcess(), IDLE_PRIORITY_CLASS) };
    }
    (io::stdin(), io::stdout())
}

/// Windows ends the other threads before it runs any DLL's destructors.
pub fn exit_at_once() -> ! {
    process::exit(0)
}

/// A DLL is never its own helper.
pub fn loader_that_runs_this_library() -> Option<PathBuf> {
    None
}
