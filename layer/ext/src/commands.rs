//! The commands, raw and wrapped.

#![expect(non_camel_case_types, reason = "the function pointer types have their C names")]

use std::ffi::{CStr, c_char, c_void};
use std::{mem, ptr};

use ash::prelude::VkResult;
use ash::{RawPtr, vk};

use crate::{DxilCounters, DxilHeapProperties, DxilPrefetchInfo};
use crate::{DxilModuleReflection, DxilShaderReflection};
use crate::{RootSignature, RootSignatureCreateInfo, RootSignatureProperties};

/// What a command gives if the installed layer is from before its revision.
const TOO_OLD: vk::Result = vk::Result::ERROR_EXTENSION_NOT_PRESENT;

/// See [`Device::prefetch_shaders`].
pub type PFN_vkPrefetchDxilShadersFERRY = unsafe extern "system" fn(
    device: vk::Device,
    info_count: u32,
    p_infos: *const DxilPrefetchInfo<'_>,
) -> vk::Result;
/// See [`Device::wait_idle`].
pub type PFN_vkWaitDxilIdleFERRY = unsafe extern "system" fn(device: vk::Device);
/// See [`Device::add_pack`].
pub type PFN_vkAddDxilPackFERRY =
    unsafe extern "system" fn(device: vk::Device, p_path: *const c_char) -> vk::Result;
/// See [`Device::counters`].
pub type PFN_vkGetDxilCountersFERRY =
    unsafe extern "system" fn(device: vk::Device, p_counters: *mut DxilCounters<'_>);
/// See [`Device::automatic_features`].
pub type PFN_vkEnumerateDxilAutomaticFeaturesFERRY = unsafe extern "system" fn(
    device: vk::Device,
    p_name_count: *mut u32,
    pp_names: *mut *const c_char,
) -> vk::Result;
/// See [`Device::heap_properties`].
pub type PFN_vkGetDxilHeapPropertiesFERRY = unsafe extern "system" fn(
    device: vk::Device,
    p_properties: *mut DxilHeapProperties<'_>,
) -> vk::Result;
/// See [`Device::create_root_signature`].
pub type PFN_vkCreateRootSignatureFERRY = unsafe extern "system" fn(
    device: vk::Device,
    p_create_info: *const RootSignatureCreateInfo<'_>,
    p_allocator: *const vk::AllocationCallbacks<'_>,
    p_root_signature: *mut RootSignature,
) -> vk::Result;
/// See [`Device::destroy_root_signature`].
pub type PFN_vkDestroyRootSignatureFERRY = unsafe extern "system" fn(
    device: vk::Device,
    root_signature: RootSignature,
    p_allocator: *const vk::AllocationCallbacks<'_>,
);
/// See [`Device::root_signature_properties`].
pub type PFN_vkGetRootSignaturePropertiesFERRY = unsafe extern "system" fn(
    device: vk::Device,
    root_signature: RootSignature,
    p_properties: *mut RootSignatureProperties<'_>,
);
/// See [`Device::reflect_module`].
pub type PFN_vkReflectDxilModuleFERRY = unsafe extern "system" fn(
    device: vk::Device,
    shader_module: vk::ShaderModule,
    pp_reflection: *mut *const DxilModuleReflection<'static>,
) -> vk::Result;
/// See [`Device::reflect_shader`].
pub type PFN_vkReflectDxilShaderFERRY = unsafe extern "system" fn(
    device: vk::Device,
    p_stage: *const vk::PipelineShaderStageCreateInfo<'_>,
    layout: vk::PipelineLayout,
    pp_reflection: *mut *const DxilShaderReflection<'static>,
) -> vk::Result;
/// What dropping a [`Reflection`] calls.
pub type PFN_vkFreeDxilReflectionFERRY =
    unsafe extern "system" fn(device: vk::Device, p_reflection: *const c_void);

/// The extension's commands for one device.
#[derive(Clone, Debug)]
pub struct Device {
    handle: vk::Device,
    prefetch_shaders: PFN_vkPrefetchDxilShadersFERRY,
    wait_idle: PFN_vkWaitDxilIdleFERRY,
    add_pack: PFN_vkAddDxilPackFERRY,
    get_counters: PFN_vkGetDxilCountersFERRY,
    enumerate_automatic_features: PFN_vkEnumerateDxilAutomaticFeaturesFERRY,
    heap_properties: Option<PFN_vkGetDxilHeapPropertiesFERRY>,
    create_root_signature: Option<PFN_vkCreateRootSignatureFERRY>,
    destroy_root_signature: Option<PFN_vkDestroyRootSignatureFERRY>,
    root_signature_properties: Option<PFN_vkGetRootSignaturePropertiesFERRY>,
    reflect_module: Option<PFN_vkReflectDxilModuleFERRY>,
    reflect_shader: Option<PFN_vkReflectDxilShaderFERRY>,
    free_reflection: Option<PFN_vkFreeDxilReflectionFERRY>,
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
                heap_properties: mem::transmute(load(c"vkGetDxilHeapPropertiesFERRY")),
                create_root_signature: mem::transmute(load(c"vkCreateRootSignatureFERRY")),
                destroy_root_signature: mem::transmute(load(c"vkDestroyRootSignatureFERRY")),
                root_signature_properties: mem::transmute(load(
                    c"vkGetRootSignaturePropertiesFERRY",
                )),
                reflect_module: mem::transmute(load(c"vkReflectDxilModuleFERRY")),
                reflect_shader: mem::transmute(load(c"vkReflectDxilShaderFERRY")),
                free_reflection: mem::transmute(load(c"vkFreeDxilReflectionFERRY")),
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

    /// The heaps that a [`DeviceDxilHeapCreateInfo`](crate::DeviceDxilHeapCreateInfo) asked for.
    ///
    /// # Safety
    /// The device is alive.
    pub unsafe fn heap_properties(&self) -> VkResult<DxilHeapProperties<'static>> {
        let mut properties = DxilHeapProperties::default();
        // SAFETY: the caller's promise.
        unsafe { self.heap_properties.ok_or(TOO_OLD)?(self.handle, &mut properties) }
            .result_with_success(properties)
    }

    /// Reads a root signature, and makes its pipeline layout and static samplers.
    ///
    /// # Safety
    /// The device is alive, and the pointers in `info` are valid.
    pub unsafe fn create_root_signature(
        &self,
        info: &RootSignatureCreateInfo<'_>,
        allocator: Option<&vk::AllocationCallbacks<'_>>,
    ) -> VkResult<RootSignature> {
        let create = self.create_root_signature.ok_or(TOO_OLD)?;
        let mut signature = RootSignature::default();
        // SAFETY: the caller's promise.
        unsafe { create(self.handle, info, allocator.as_raw_ptr(), &mut signature) }
            .result_with_success(signature)
    }

    /// Destroys a root signature, with its layouts and static samplers.
    ///
    /// # Safety
    /// The device is alive, and nothing that uses the static samplers is still to run.
    pub unsafe fn destroy_root_signature(
        &self,
        signature: RootSignature,
        allocator: Option<&vk::AllocationCallbacks<'_>>,
    ) {
        if let Some(destroy) = self.destroy_root_signature {
            // SAFETY: the caller's promise.
            unsafe { destroy(self.handle, signature, allocator.as_raw_ptr()) }
        }
    }

    /// The layouts of a root signature, and the place of each of its parameters.
    ///
    /// # Safety
    /// The device and the root signature are alive.
    pub unsafe fn root_signature_properties(
        &self,
        signature: RootSignature,
    ) -> RootSignatureProperties<'static> {
        let mut properties = RootSignatureProperties::default();
        if let Some(get) = self.root_signature_properties {
            // SAFETY: the caller's promise.
            unsafe { get(self.handle, signature, &mut properties) }
        }
        properties
    }

    /// The entry points and subobjects of a module of DXIL.
    ///
    /// # Safety
    /// The module is alive, and the device outlives the result.
    pub unsafe fn reflect_module(
        &self,
        module: vk::ShaderModule,
    ) -> VkResult<Reflection<DxilModuleReflection<'static>>> {
        let reflect = self.reflect_module.ok_or(TOO_OLD)?;
        // SAFETY: the caller's promise.
        self.reflection(|out| unsafe { reflect(self.handle, module, out) })
    }

    /// The interface of a stage, as a pipeline with `layout` would translate it. That may be null.
    ///
    /// # Safety
    /// `stage` is valid but for its `stage`, and the device outlives the result.
    pub unsafe fn reflect_shader(
        &self,
        stage: &vk::PipelineShaderStageCreateInfo<'_>,
        layout: vk::PipelineLayout,
    ) -> VkResult<Reflection<DxilShaderReflection<'static>>> {
        let reflect = self.reflect_shader.ok_or(TOO_OLD)?;
        // SAFETY: the caller's promise.
        self.reflection(|out| unsafe { reflect(self.handle, stage, layout, out) })
    }

    fn reflection<T>(
        &self,
        reflect: impl FnOnce(*mut *const T) -> vk::Result,
    ) -> VkResult<Reflection<T>> {
        let (free, mut root) = (self.free_reflection.ok_or(TOO_OLD)?, ptr::null());
        reflect(&mut root).result()?;
        Ok(Reflection { device: self.handle, root, free })
    }
}

/// A structure that the layer allocated, with all that it points to. Dropping this frees them.
#[derive(Debug)]
pub struct Reflection<T> {
    device: vk::Device,
    root: *const T,
    free: PFN_vkFreeDxilReflectionFERRY,
}

impl<T> std::ops::Deref for Reflection<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the layer keeps the structure until it is freed.
        unsafe { &*self.root }
    }
}

impl<T> Drop for Reflection<T> {
    fn drop(&mut self) {
        // SAFETY: whoever asked for the reflection promised that the device outlives it.
        unsafe { (self.free)(self.device, self.root.cast()) }
    }
}
