//! The commands, raw and wrapped.

#![expect(non_camel_case_types, reason = "the function pointer types have their C names")]

use std::ffi::{CStr, c_char};
use std::{mem, ptr};

use ash::prelude::VkResult;
use ash::vk;

use crate::{DxilCounters, DxilPrefetchInfo};

/// See [`Device::prefetch_shaders`].
pub type PFN_vkPrefetchDxilShadersFERRY =
    unsafe extern "system" fn(vk::Device, u32, *const DxilPrefetchInfo<'_>) -> vk::Result;
/// See [`Device::wait_idle`].
pub type PFN_vkWaitDxilIdleFERRY = unsafe extern "system" fn(vk::Device);
/// See [`Device::add_pack`].
pub type PFN_vkAddDxilPackFERRY =
    unsafe extern "system" fn(vk::Device, *const c_char) -> vk::Result;
/// See [`Device::counters`].
pub type PFN_vkGetDxilCountersFERRY = unsafe extern "system" fn(vk::Device, *mut DxilCounters<'_>);
/// See [`Device::automatic_features`].
pub type PFN_vkEnumerateDxilAutomaticFeaturesFERRY =
    unsafe extern "system" fn(vk::Device, *mut u32, *mut *const c_char) -> vk::Result;

/// The extension's commands for one device.
#[derive(Clone, Debug)]
pub struct Device {
    handle: vk::Device,
    prefetch_shaders: PFN_vkPrefetchDxilShadersFERRY,
    wait_idle: PFN_vkWaitDxilIdleFERRY,
    add_pack: PFN_vkAddDxilPackFERRY,
    get_counters: PFN_vkGetDxilCountersFERRY,
    enumerate_automatic_features: PFN_vkEnumerateDxilAutomaticFeaturesFERRY,
}

impl Device {
    /// Loads the commands. `None` if the device was created without the extension.
    #[expect(clippy::missing_transmute_annotations, reason = "each field has the type")]
    pub fn new(instance: &ash::Instance, device: &ash::Device) -> Option<Self> {
        let handle = device.handle();
        // SAFETY: each name is that of the command whose type its field has.
        unsafe {
            let load = |name: &CStr| instance.get_device_proc_addr(handle, name.as_ptr());
            Some(Self {
                handle,
                prefetch_shaders: mem::transmute(load(c"vkPrefetchDxilShadersFERRY")?),
                wait_idle: mem::transmute(load(c"vkWaitDxilIdleFERRY")?),
                add_pack: mem::transmute(load(c"vkAddDxilPackFERRY")?),
                get_counters: mem::transmute(load(c"vkGetDxilCountersFERRY")?),
                enumerate_automatic_features: mem::transmute(load(
                    c"vkEnumerateDxilAutomaticFeaturesFERRY",
                )?),
            })
        }
    }

    /// Starts to translate shaders in the background, and returns at once.
    ///
    /// # Safety
    /// The device is alive, and the pointers in `infos` are valid.
    pub unsafe fn prefetch_shaders(&self, infos: &[DxilPrefetchInfo<'_>]) -> VkResult<()> {
        // SAFETY: the caller's promise.
        unsafe { (self.prefetch_shaders)(self.handle, infos.len() as u32, infos.as_ptr()) }.result()
    }

    /// Waits until all background translations are done and stored.
    ///
    /// # Safety
    /// The device is alive.
    pub unsafe fn wait_idle(&self) {
        // SAFETY: the caller's promise.
        unsafe { (self.wait_idle)(self.handle) }
    }

    /// Serves shaders from a pack that `ferry cache build` made.
    ///
    /// # Safety
    /// The device is alive.
    pub unsafe fn add_pack(&self, path: &CStr) -> VkResult<()> {
        // SAFETY: the caller's promise.
        unsafe { (self.add_pack)(self.handle, path.as_ptr()) }.result()
    }

    /// Hits, translations and times so far.
    ///
    /// # Safety
    /// The device is alive.
    pub unsafe fn counters(&self) -> DxilCounters<'static> {
        let mut counters = DxilCounters::default();
        // SAFETY: the caller's promise.
        unsafe { (self.get_counters)(self.handle, &mut counters) };
        counters
    }

    /// The features and extensions that the layer turned on, by their names in Vulkan.
    ///
    /// # Safety
    /// The device is alive.
    pub unsafe fn automatic_features(&self) -> VkResult<Vec<String>> {
        let enumerate = self.enumerate_automatic_features;
        let mut count = 0;
        // SAFETY: the list never changes, and its strings live as long as the device.
        unsafe {
            enumerate(self.handle, &mut count, ptr::null_mut()).result()?;
            let mut names = vec![ptr::null(); count as usize];
            enumerate(self.handle, &mut count, names.as_mut_ptr()).result()?;
            Ok(names
                .into_iter()
                .map(|name| CStr::from_ptr(name).to_string_lossy().into())
                .collect())
        }
    }
}
