//! Errors and warnings, to the log and to the application's debug messengers.

use std::collections::HashSet;
use std::ffi::{CStr, CString};
use std::io;
use std::sync::{Arc, Once};

use ash::vk::DebugUtilsMessageSeverityFlagsEXT as Severity;
use ferry_cache::Hash;
use parking_lot::Mutex;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::{self, format::FmtSpan};
use tracing_subscriber::layer::SubscriberExt;

use crate::instance::Instance;

/// Sends the log to stderr, filtered by `FERRY_LOG`. The library has its own copy of `tracing`, so
/// an application's subscriber is not affected.
pub fn start_log() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let (filter, warning) = ferry_cache::internal::log_filter();
        let filter: Targets = filter.parse().unwrap_or_default();
        let lines = fmt::layer().with_writer(io::stderr).with_span_events(FmtSpan::CLOSE);
        let subscriber = tracing_subscriber::registry().with(filter).with(lines);
        _ = tracing::subscriber::set_global_default(subscriber);
        warning.inspect(|warning| tracing::warn!(target: "ferry", "{warning}"));
    });
}

/// The messages of one device. Vulkan wants them sent from the thread of the command they concern.
pub struct Reporter {
    instance: Arc<Instance>,
    warned: Mutex<HashSet<Hash>>,
}

impl Reporter {
    pub fn new(instance: Arc<Instance>) -> Self {
        Self { instance, warned: Mutex::default() }
    }

    pub fn error(&self, message: &str) {
        tracing::error!(target: "ferry", "{message}");
        self.submit(Severity::ERROR, c"Ferry-error", message);
    }

    pub fn warn_once(&self, message: &str) {
        let is_new = self.warned.lock().insert(Hash::of(message.as_bytes()));
        if is_new {
            tracing::warn!(target: "ferry", "{message}");
            self.submit(Severity::WARNING, c"Ferry-warning", message);
        }
    }

    fn submit(&self, severity: Severity, id: &CStr, message: &str) {
        let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
        self.instance.messengers.send(severity, id, &message);
    }
}
