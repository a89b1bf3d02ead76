//! Options and workarounds by name.

use std::ffi::{CStr, c_char, c_void};
use std::marker::PhantomData;

use ash::vk;

/// `VkDxilOptionFERRY`: an option of `docs/options.md`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DxilOption<'a> {
    /// Its name, such as `"max-tessellation-factor"`.
    pub p_name: *const c_char,
    /// Its value as text, such as `"16"` or `"true"`.
    pub p_value: *const c_char,
    #[doc(hidden)]
    pub _marker: PhantomData<&'a ()>,
}

impl<'a> DxilOption<'a> {
    /// Gives an option a value.
    pub fn new(name: &'a CStr, value: &'a CStr) -> Self {
        Self { p_name: name.as_ptr(), p_value: value.as_ptr(), _marker: PhantomData }
    }
}

tagged! {
    /// `VkShaderDxilOptionsFERRY`: options by name. An unknown name or value is an error.
    ShaderDxilOptions = 2046000015, *const c_void {
        /// The length of `p_options`.
        pub option_count: u32,
        /// They are set in order, and after those of a `VkShaderDxilCreateInfoFERRY`.
        pub p_options: *const DxilOption<'a>,
    }
}
extends_shaders!(ShaderDxilOptions);

impl<'a> ShaderDxilOptions<'a> {
    array_setter!(options: DxilOption<'a> = option_count, p_options);
}

tagged! {
    /// `VkShaderDxilWorkaroundsFERRY`: the workarounds of `docs/options.md` that a shader gets. An
    /// unknown name is an error.
    ShaderDxilWorkarounds = 2046000016, *const c_void {
        /// The length of `pp_workarounds`.
        pub workaround_count: u32,
        /// Their names, such as `"robust-arrays"`.
        pub pp_workarounds: *const *const c_char,
    }
}
extends_shaders!(ShaderDxilWorkarounds);

impl<'a> ShaderDxilWorkarounds<'a> {
    array_setter!(workarounds: *const c_char = workaround_count, pp_workarounds);
}
