//! Both ends of a child process: a job goes in as an argument, its outcome comes back in a file.

use super::Outcome;
use super::job::{Job, Mode};
use anyhow::Result;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

/// The first argument of a child. The job and the file for its outcome follow.
pub const CHILD_FLAG: &str = "--child";

pub(super) fn run(program: &Path, job: &Job, time_limit: Duration) -> Result<Outcome> {
    // The child's temporary files go here too, so that a crash leaves none behind.
    let folder = tempfile::tempdir()?;
    let (outcome, log) = (folder.path().join("outcome"), folder.path().join("log"));
    let mut command = Command::new(program);
    command.arg(CHILD_FLAG).arg(serde_json::to_string(job)?).arg(&outcome);
    let log_file = fs::File::create(&log)?;
    command.stdin(Stdio::null()).stdout(log_file.try_clone()?).stderr(log_file);
    command.env("TMPDIR", folder.path()).env("MESA_SHADER_CACHE_DISABLE", "true");
    let mut context = String::new();
    if let Mode::Run { wave_size: Some(size) } = job.mode {
        command.env("LP_NATIVE_VECTOR_WIDTH", (32 * size).to_string());
        context = format!("\nat wave size {size}");
    }
    let cause = match wait(command.spawn()?, time_limit)? {
        None => format!("it did not end within {time_limit:?}"),
        Some(status) if !status.success() => format!("its process died ({status})"),
        Some(_) => match serde_json::from_slice(&fs::read(outcome)?)? {
            Outcome::Failed(cause) => cause,
            other => return Ok(other),
        },
    };
    let log = String::from_utf8_lossy(&fs::read(log)?).into_owned();
    Ok(Outcome::Failed(format!("{cause}{context}\n{log}").trim_end().into()))
}

/// `None` if the child had to be killed.
fn wait(mut child: Child, time_limit: Duration) -> Result<Option<ExitStatus>> {
    let start = Instant::now();
    while start.elapsed() < time_limit {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        thread::sleep(Duration::from_millis(5));
    }
    child.kill()?;
    child.wait()?;
    Ok(None)
}

/// Does the job that a parent passed after [`CHILD_FLAG`].
pub fn serve_parent(job: &str, outcome_file: &Path) -> Result<()> {
    let outcome = Outcome::from(serde_json::from_str::<Job>(job)?.run());
    Ok(fs::write(outcome_file, serde_json::to_vec(&outcome)?)?)
}
