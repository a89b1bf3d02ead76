//! Errors and warnings, to the log and to the application's debug messengers.

use std::collections::HashSet;
use std::sync::Arc;

use ash::vk::DebugUtilsMessageSeverityFlagsEXT as Severity;
use ferry_cache::Hash;
use parking_lot::Mutex;

use crate::instance::Instance;
use crate::log;
use crate::message::Message;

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

    pub fn error(&self, message: impl Into<Message>) {
        let message = message.into();
        tracing::error!(target: "ferry", "{}", message.text);
        self.instance.messengers.send(Severity::ERROR, c"Ferry-error", &message);
    }

    /// What a checked shader has found.
    pub fn finding(&self, text: String) {
        tracing::warn!(target: "ferry", "{text}");
        self.instance.messengers.send(Severity::WARNING, c"Ferry-finding", &text.into());
    }

    pub fn warn_once(&self, message: impl Into<Message>) {
        let message = message.into();
        let is_new = self.warned.lock().insert(Hash::of(message.text.as_bytes()));
        if is_new {
            tracing::warn!(target: "ferry", "{}", message.text);
            self.instance.messengers.send(Severity::WARNING, c"Ferry-warning", &message);
        }
    }
}
