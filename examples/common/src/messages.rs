//! Collects what layers and drivers say through `VK_EXT_debug_utils`.

use ash::vk;
use parking_lot::Mutex;
use std::ffi::{CStr, c_void};

/// One warning or error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// Whether it is an error rather than a warning.
    pub is_error: bool,
    /// The sender's name for this kind of message, such as a VUID.
    pub id: String,
    pub text: String,
}

impl Message {
    /// Whether Ferry sent it, rather than the validation layer or the driver.
    pub fn is_from_ferry(&self) -> bool {
        self.id.starts_with("Ferry")
    }
}

impl std::fmt::Display for Message {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "[{}] {}", self.id, self.text)
    }
}

pub(super) type Inbox = Mutex<Vec<Message>>;

/// Describes a messenger that fills `inbox`, which must outlive it.
pub(super) fn messenger_info(inbox: &Inbox) -> vk::DebugUtilsMessengerCreateInfoEXT<'static> {
    use vk::{
        DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Type,
    };
    vk::DebugUtilsMessengerCreateInfoEXT::default()
        .message_severity(Severity::WARNING | Severity::ERROR)
        .message_type(Type::GENERAL | Type::VALIDATION)
        .pfn_user_callback(Some(receive))
        .user_data(std::ptr::from_ref(inbox).cast_mut().cast())
}

unsafe extern "system" fn receive(
    severity: vk::DebugUtilsMessageSeverityFlagsEXT,
    _types: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    inbox: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the sender passes valid data, and the pointer that `messenger_info` gave it.
    let (id, text, inbox) = unsafe {
        ((*data).message_id_name_as_c_str(), (*data).message_as_c_str(), &*inbox.cast::<Inbox>())
    };
    let owned = |text: Option<&CStr>| text.unwrap_or_default().to_string_lossy().into_owned();
    let is_error = severity.contains(vk::DebugUtilsMessageSeverityFlagsEXT::ERROR);
    let message = Message { is_error, id: owned(id), text: owned(text) };
    // The loader's remarks are about the machine's other drivers and layers.
    if message.id != "Loader Message" {
        inbox.lock().push(message);
    }
    vk::FALSE
}
