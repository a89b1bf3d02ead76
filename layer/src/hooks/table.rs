//! Tables from the names of commands to their hooks.

/// Matches a command's name, and gives the hook beside it after checking its type.
macro_rules! hooks {
    ($name:expr; $($($command:literal)|+ => $hook:path as $type:ty,)*) => {
        match $name.to_bytes() {
            $($($command)|+ => {
                // SAFETY: the application casts the pointer back to the command's type.
                unsafe { std::mem::transmute::<$type, vk::PFN_vkVoidFunction>($hook) }
            })*
            _ => None,
        }
    };
}
