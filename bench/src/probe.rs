//! Tries one translator on one blob in a fresh process, which may abort or hang, and weighs its heap.

use crate::translators::{TRANSLATORS, Translator};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::Command;

/// The first argument of a child. The translator's name and the blob's path follow.
pub const FLAG: &str = "--probe";
const SECONDS_ALLOWED: u32 = 60;

/// How far the heap grew, in bytes. `None` if the blob was not translated.
pub fn peak_memory(translator: &Translator, blob: &Path) -> Result<Option<usize>> {
    let mut child = Command::new(std::env::current_exe()?);
    let output = child.args([FLAG, translator.name]).arg(blob).output()?;
    let bytes = String::from_utf8_lossy(&output.stdout).trim().parse().ok();
    Ok(bytes.filter(|_| output.status.success()))
}

pub fn serve_parent(name: &str, blob: &Path) -> Result<()> {
    let translator = TRANSLATORS.iter().find(|translator| translator.name == name);
    let translator = translator.with_context(|| format!("no translator is named {name}"))?;
    // SAFETY: these calls only change settings of this process, which has one thread.
    unsafe {
        libc::setrlimit(libc::RLIMIT_CPU, &limit(SECONDS_ALLOWED));
        libc::setrlimit(libc::RLIMIT_CORE, &limit(0));
        // The heap then holds everything, has no slack and never shrinks: its size is its peak.
        libc::mallopt(libc::M_MMAP_MAX, 0);
        libc::mallopt(libc::M_TOP_PAD, 0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
    }
    let blob = std::fs::read(blob)?;
    // SAFETY: neither call has preconditions.
    let before = unsafe {
        libc::malloc_trim(0);
        libc::mallinfo2().uordblks
    };
    let mut modules = 0;
    (translator.translate)(&blob, &mut |_| modules += 1).context("the blob is refused")?;
    ensure!(modules > 0, "the blob has no entry point");
    // SAFETY: as above.
    println!("{}", unsafe { libc::mallinfo2() }.arena - before);
    Ok(())
}

fn limit(most: u32) -> libc::rlimit {
    libc::rlimit { rlim_cur: most.into(), rlim_max: most.into() }
}
