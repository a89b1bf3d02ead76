//! The lock that writers hold, and the total size that it guards. Readers need neither.
//!
//! A writer raises the total before it adds a file and lowers it after it removes one, so a
//! killed process can only leave the total too high. Each eviction counts afresh.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use crate::codec::{DecodeFile, Decoder, Encoder};
use crate::platform::{FileExt, Locked};

/// A holder that is stopped in a debugger must not hang every other program.
const LOCK_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) struct Ledger(Locked);

impl Ledger {
    pub fn lock(entries: &Path) -> io::Result<Self> {
        let deadline = Instant::now() + LOCK_TIMEOUT;
        loop {
            match Locked::open(&entries.join("ferry.ledger")) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                result => return result.map(Self),
            }
            if Instant::now() > deadline {
                return Err(io::Error::new(ErrorKind::TimedOut, "another process keeps it locked"));
            }
            thread::sleep(Duration::from_micros(500));
        }
    }

    /// `None` if the ledger is new or damaged.
    pub fn total(&self) -> Option<u64> {
        let mut bytes = [0; 16];
        self.0.file.read_exact_at(&mut bytes, 0).ok()?;
        let mut from = Decoder(&bytes);
        let (total, complement) = (from.field::<u64>().ok()?, from.field::<u64>().ok()?);
        (total == !complement).then_some(total)
    }

    pub fn set_total(&self, total: u64) -> io::Result<()> {
        self.0.file.write_all_at(&Encoder::default().put(&total).put(&!total).0, 0)
    }
}
