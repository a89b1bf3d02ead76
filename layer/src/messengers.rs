//! The application's debug callbacks.
//!
//! The layer calls them itself. `vkSubmitDebugUtilsMessageEXT` would never return from within
//! `vkCreateDevice`, because loaders before 1.4.357 take one lock in both.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_void};
use std::ptr;

use ash::vk::{self, DebugUtilsMessageSeverityFlagsEXT as Severity};
use parking_lot::ReentrantMutex;

use crate::message::Message;

const GENERAL: vk::DebugUtilsMessageTypeFlagsEXT = vk::DebugUtilsMessageTypeFlagsEXT::GENERAL;

/// Handles of different types may be equal.
#[derive(Clone, Copy, PartialEq)]
pub enum MessengerHandle {
    Utils(vk::DebugUtilsMessengerEXT),
    Report(vk::DebugReportCallbackEXT),
}

#[derive(Clone, Copy)]
pub struct Messenger {
    callback: Callback,
    user_data: *mut c_void,
}

// SAFETY: Vulkan lets any thread call a callback with its user data.
unsafe impl Send for Messenger {}

#[derive(Clone, Copy)]
enum Callback {
    Utils(Severity, vk::PFN_vkDebugUtilsMessengerCallbackEXT),
    Report(vk::DebugReportFlagsEXT, vk::PFN_vkDebugReportCallbackEXT),
}

impl From<&vk::DebugUtilsMessengerCreateInfoEXT<'_>> for Messenger {
    fn from(info: &vk::DebugUtilsMessengerCreateInfoEXT) -> Self {
        let function = info.pfn_user_callback.filter(|_| info.message_type.contains(GENERAL));
        let callback = Callback::Utils(info.message_severity, function);
        Self { callback, user_data: info.p_user_data }
    }
}

impl From<&vk::DebugReportCallbackCreateInfoEXT<'_>> for Messenger {
    fn from(info: &vk::DebugReportCallbackCreateInfoEXT) -> Self {
        let callback = Callback::Report(info.flags, info.pfn_callback);
        Self { callback, user_data: info.p_user_data }
    }
}

/// The messengers of an instance. As from the loader, they get one message at a time. The lock is
/// reentrant, because a callback that calls `exit` may come to destroy its own messenger.
#[derive(Default)]
pub struct Messengers(ReentrantMutex<RefCell<Vec<(MessengerHandle, Messenger)>>>);

impl Messengers {
    /// # Safety
    /// The callback may be called with its user data until the handle is removed.
    pub unsafe fn add(&self, handle: MessengerHandle, messenger: Messenger) {
        self.0.lock().borrow_mut().push((handle, messenger));
    }

    pub fn remove(&self, handle: MessengerHandle) {
        self.0.lock().borrow_mut().retain(|entry| entry.0 != handle);
    }

    pub fn is_empty(&self) -> bool {
        self.0.lock().borrow().is_empty()
    }

    /// `severity` is `ERROR` or `WARNING`.
    pub fn send(&self, severity: Severity, id: &CStr, message: &Message) {
        let text = CString::new(message.text.replace('\0', "\\0")).unwrap_or_default();
        let objects = message.objects.iter().map(|it| vk::DebugUtilsObjectNameInfoEXT {
            object_type: it.kind,
            object_handle: it.handle,
            p_object_name: it.name.as_deref().map_or(ptr::null(), CStr::as_ptr),
            ..Default::default()
        });
        let objects: Vec<_> = objects.collect();
        let data = vk::DebugUtilsMessengerCallbackDataEXT::default().message_id_name(id);
        let data = data.message(&text).objects(&objects);
        // A report has room for one object. The types of Vulkan 1.0 have the same numbers in both.
        let first = objects.first().copied().unwrap_or_default();
        let kind = vk::DebugReportObjectTypeEXT::from_raw(first.object_type.as_raw());
        let flag = match severity {
            Severity::ERROR => vk::DebugReportFlagsEXT::ERROR,
            _ => vk::DebugReportFlagsEXT::WARNING,
        };
        let guard = self.0.lock();
        let messengers = guard.borrow().clone();
        for (_, Messenger { callback, user_data }) in messengers {
            // SAFETY: the messenger has not been removed, and the strings outlive the call.
            unsafe {
                match callback {
                    Callback::Utils(wanted, Some(call)) if wanted.contains(severity) => {
                        call(severity, GENERAL, &data, user_data)
                    }
                    Callback::Report(wanted, Some(call)) if wanted.contains(flag) => {
                        let object = first.object_handle;
                        call(flag, kind, object, 0, 0, id.as_ptr(), text.as_ptr(), user_data)
                    }
                    _ => vk::FALSE,
                }
            };
        }
    }
}
