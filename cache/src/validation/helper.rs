//! Finding and starting the helper process, and asking it for verdicts.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, io};

use ferry_translator::Translation;

use super::Verdict;
use super::protocol::{self, HELPER_COMMAND, Urgency};
use crate::platform::{self, Connection};

/// What it takes to start a helper. It is noted on the program's thread, since no other can read
/// the environment or the working folder while the program may be changing them.
pub(crate) struct Launcher {
    /// Whether nothing else will ever validate, so that the lack of a helper is worth a warning.
    pub(super) is_needed: bool,
    own_file: Option<PathBuf>,
    loader: Option<PathBuf>,
    environment: Vec<(OsString, OsString)>,
}

impl Launcher {
    pub fn new(is_needed: bool) -> Arc<Self> {
        // An overlay or a debugger's hook belongs in the game, and not in the helper.
        let environment = env::vars_os().filter(|(name, _)| name != "LD_PRELOAD").collect();
        let (own_file, loader) = (platform::own_file(), platform::loader_that_runs_this_library());
        Arc::new(Self { is_needed, own_file, loader, environment })
    }

    /// The layer and libferry are their own helpers where the system can run a library. All else
    /// uses the `ferry` command that was installed with it.
    pub fn command_line(&self) -> Option<[OsString; 2]> {
        let own_file = self.own_file.as_deref()?;
        if let Some(loader) = &self.loader {
            return Some([loader.into(), own_file.into()]);
        }
        let name = format!("ferry{}", env::consts::EXE_SUFFIX);
        let places = ["", "../bin"].map(|folder| own_file.with_file_name(folder).join(&name));
        Some([places.into_iter().find(|path| path.is_file())?.into(), HELPER_COMMAND.into()])
    }

    pub(super) fn start(&self, urgency: Urgency) -> io::Result<Helper> {
        let missing = || io::Error::other("the `ferry` command is not installed beside it");
        let command_line = self.command_line().ok_or_else(missing)?;
        let folder = self.own_file.as_deref().and_then(Path::parent);
        let environment = [protocol::variables(folder, urgency), self.environment.clone()].concat();
        platform::start_helper(&command_line, &environment).map(Helper)
    }
}

/// A running helper, which ends when this is dropped. It serves one thread at a time.
pub(super) struct Helper(Connection);

impl Helper {
    /// The inner error says why the helper has no validator.
    pub fn wait_until_ready(&self) -> io::Result<Verdict> {
        protocol::receive_greeting(&mut &self.0)
    }

    pub fn validate(&self, translation: &Translation) -> io::Result<Verdict> {
        protocol::send_module(&mut &self.0, translation)?;
        protocol::receive_result(&mut &self.0)
    }

    /// Ends the helper, and with it the call of any thread that is waiting for it.
    pub fn hang_up(&self) {
        self.0.hang_up();
    }
}
