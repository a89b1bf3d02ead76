//! Errors and warnings, to the log and to the application's debug messengers.

use std::collections::HashSet;
use std::ffi::{CStr, CString};
use std::sync::Arc;

use ash::vk::DebugUtilsMessageSeverityFlagsEXT as Severity;
use ferry_cache::Hash;
use parking_lot::Mutex;

use crate::instance::Instance;
use crate::log;

/// The messages of one device. Vulkan wants them sent from the thread of the command they concern.
pub struct Reporter {
    instance: Arc<Instance>,
    warned: Mutex<HashSet<Hash>>,
}

impl Reporter {
    pub fn new(instance: Arc<Instance>) -> Self {
        log::start();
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
