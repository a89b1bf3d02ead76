//! The root signatures of a device, by their handles and by their pipeline layouts.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use ash::vk::{self, Handle};
use dashmap::{DashMap, Entry};
use ferry_ext::RootSignature as SignatureHandle;
use ferry_ext::{RootSignatureCreateInfo, RootSignatureDescription, RootSignatureProperties};
use ferry_interop::serialize_root_signature;

use super::descriptor_device::DescriptorDevice;
use super::signature::{Signature, SignatureLayout};
use crate::failure::Failure;
use crate::vulkan::{self, Chain};

pub struct Bindings {
    pub device: DescriptorDevice,
    signatures: DashMap<SignatureHandle, Signature>,
    layouts: DashMap<vk::PipelineLayout, Arc<SignatureLayout>>,
}

impl Bindings {
    pub fn new(device: DescriptorDevice) -> Self {
        Self { device, signatures: DashMap::new(), layouts: DashMap::new() }
    }

    pub unsafe fn create_signature(
        &self,
        info: &RootSignatureCreateInfo,
        allocator: Option<&vk::AllocationCallbacks>,
    ) -> Result<SignatureHandle, Failure> {
        static MADE: AtomicU64 = AtomicU64::new(1);
        // SAFETY: each pointer is null or leads to its count of items, and the allocator is valid.
        let signature = unsafe {
            let code = vulkan::array(info.p_code.cast(), info.code_size, "pCode")?;
            let described = match Chain::new(info.p_next).find::<RootSignatureDescription>() {
                Some(_) if !code.is_empty() => {
                    Err("the root signature has both code and a description".into())
                }
                found => found.map(|it| serialize_root_signature(it.p_description)).transpose(),
            }?;
            let code = described.as_deref().unwrap_or(code);
            let (locals, count) = (info.p_local_root_signatures, info.local_root_signature_count);
            let locals = vulkan::array(locals, count as usize, "pLocalRootSignatures")?;
            let locals = locals.iter().map(|&local| self.definition(local, true));
            let definition =
                SignatureLayout::new(&self.device, code, &locals.collect::<Result<Vec<_>, _>>()?)?;
            Signature::create(&self.device, definition, allocator)?
        };
        if !signature.pipeline_layout.is_null() {
            match self.layouts.entry(signature.pipeline_layout) {
                Entry::Vacant(entry) => _ = entry.insert(signature.definition.clone()),
                Entry::Occupied(_) => {
                    // SAFETY: nothing has used the objects.
                    unsafe { signature.destroy(&self.device, allocator) };
                    let cause = "the driver gave two root signatures the same pipeline layout";
                    return Err(Failure::Invalid(cause.into()));
                }
            }
        }
        let handle = SignatureHandle::from_raw(MADE.fetch_add(1, Ordering::Relaxed));
        self.signatures.insert(handle, signature);
        Ok(handle)
    }

    pub unsafe fn destroy_signature(
        &self,
        handle: SignatureHandle,
        allocator: Option<&vk::AllocationCallbacks>,
    ) {
        if let Some((_, signature)) = self.signatures.remove(&handle) {
            // First, because another thread may get the same layout as soon as it is free.
            self.layouts.remove(&signature.pipeline_layout);
            // SAFETY: Vulkan has the application finish with an object before destroying it.
            unsafe { signature.destroy(&self.device, allocator) }
        }
    }

    pub fn properties(
        &self,
        handle: SignatureHandle,
    ) -> Result<RootSignatureProperties<'static>, String> {
        Ok(self.signatures.get(&handle).ok_or_else(|| unknown(handle))?.properties())
    }

    /// The root signature whose pipeline layout this is, if there is one.
    pub fn of_layout(&self, layout: vk::PipelineLayout) -> Option<Arc<SignatureLayout>> {
        self.layouts.get(&layout).map(|definition| definition.clone())
    }

    pub(super) fn definition(
        &self,
        handle: SignatureHandle,
        is_local: bool,
    ) -> Result<Arc<SignatureLayout>, String> {
        let found = self.signatures.get(&handle).ok_or_else(|| unknown(handle))?.definition.clone();
        match (found.parsed.is_local(), is_local) {
            (true, false) => Err("a local root signature is given as the global one".into()),
            (false, true) => Err("a global root signature is given as a local one".into()),
            _ => Ok(found),
        }
    }
}

fn unknown(handle: SignatureHandle) -> String {
    format!("{:#x} is not a root signature of this device", handle.as_raw())
}
