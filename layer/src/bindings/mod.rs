//! Where registers live: the device's heaps, its root signatures, and each shader's choice.

mod heap_plan;
mod heaps;
pub mod map;
mod objects;
mod placement;
mod sampler;
mod signature;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use ash::vk::{self, Handle};
use dashmap::{DashMap, Entry};
use ferry_ext::{DeviceDxilHeapCreateInfo, RootSignature as SignatureHandle};
use ferry_ext::{RootSignatureCreateInfo, RootSignatureProperties};
use ferry_translator::{Heaps, RootLayoutOptions, Slot};

pub use heaps::DeviceHeaps;
pub use placement::Placement;
pub use signature::Definition;
use signature::Signature;

use crate::features::{Abilities, DescriptorAbilities};
use crate::shader::Refusal;
use crate::vulkan;

/// The commands of the next layer, which most devices never need.
pub type Below = LazyLock<ash::Device, Box<dyn FnOnce() -> ash::Device + Send>>;

pub struct Bindings {
    below: Below,
    abilities: DescriptorAbilities,
    /// `None` unless the application asked for heaps.
    pub heaps: Option<DeviceHeaps>,
    /// The heaps, unless they are the translator's default. Cache keys then match a pack's.
    custom_heaps: Option<Heaps>,
    signatures: DashMap<SignatureHandle, Signature>,
    layouts: DashMap<vk::PipelineLayout, Arc<Definition>>,
}

impl Bindings {
    pub unsafe fn new(
        below: Below,
        abilities: &Abilities,
        heaps: Option<&DeviceDxilHeapCreateInfo>,
        allocator: Option<&vk::AllocationCallbacks>,
    ) -> Result<Self, Refusal> {
        // SAFETY: the caller's promise.
        let create = |info| unsafe { DeviceHeaps::create(&below, abilities, info, allocator) };
        let heaps = heaps.map(create).transpose()?;
        let is_mutable =
            abilities.target.features.contains(ferry_translator::Feature::MutableDescriptorType);
        let default = if is_mutable { Heaps::mutable() } else { Heaps::typed() };
        Ok(Self {
            below,
            abilities: abilities.descriptors,
            custom_heaps: heaps.as_ref().map(|it| it.layout).filter(|&it| it != default),
            heaps,
            signatures: DashMap::new(),
            layouts: DashMap::new(),
        })
    }

    /// Destroys the heaps' set layouts, just before the device.
    pub unsafe fn release(&self, allocator: Option<&vk::AllocationCallbacks>) {
        if let Some(heaps) = &self.heaps {
            // SAFETY: the caller's promise.
            unsafe { heaps.objects.destroy(&self.below, allocator) }
        }
    }

    pub unsafe fn create_signature(
        &self,
        info: &RootSignatureCreateInfo,
        allocator: Option<&vk::AllocationCallbacks>,
    ) -> Result<SignatureHandle, Refusal> {
        static MADE: AtomicU64 = AtomicU64::new(1);
        // SAFETY: the caller's promise.
        let signature = unsafe {
            let code = vulkan::array(info.p_code.cast(), info.code_size, "pCode")?;
            let (locals, count) = (info.p_local_root_signatures, info.local_root_signature_count);
            let locals = vulkan::array(locals, count as usize, "pLocalRootSignatures")?;
            let locals = locals.iter().map(|&local| self.definition(local, true));
            let definition = Definition::new(self, code, &locals.collect::<Result<Vec<_>, _>>()?)?;
            Signature::create(self, definition, allocator)?
        };
        if !signature.pipeline_layout.is_null() {
            match self.layouts.entry(signature.pipeline_layout) {
                Entry::Vacant(entry) => _ = entry.insert(signature.definition.clone()),
                Entry::Occupied(_) => {
                    // SAFETY: nothing has used the objects.
                    unsafe { signature.objects.destroy(&self.below, allocator) };
                    let cause = "the driver gave two root signatures the same pipeline layout";
                    return Err(Refusal::Fault(cause.into()));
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
            // SAFETY: the caller's promise.
            unsafe { signature.objects.destroy(&self.below, allocator) }
        }
    }

    pub fn properties(
        &self,
        handle: SignatureHandle,
    ) -> Result<RootSignatureProperties<'static>, String> {
        Ok(self.signatures.get(&handle).ok_or_else(|| unknown(handle))?.properties())
    }

    /// The root signature whose pipeline layout this is, if there is one.
    pub fn of_layout(&self, layout: vk::PipelineLayout) -> Option<Arc<Definition>> {
        self.layouts.get(&layout).map(|definition| definition.clone())
    }

    fn definition(
        &self,
        handle: SignatureHandle,
        is_local: bool,
    ) -> Result<Arc<Definition>, String> {
        let found = self.signatures.get(&handle).ok_or_else(|| unknown(handle))?.definition.clone();
        match (found.parsed.is_local(), is_local) {
            (true, false) => Err("a local root signature is given as the global one".into()),
            (false, true) => Err("a global root signature is given as a local one".into()),
            _ => Ok(found),
        }
    }

    fn layout_options(&self, first_static_sampler: u32) -> RootLayoutOptions {
        let mut options = RootLayoutOptions::default();
        options.push_constant_bytes = self.abilities.push_constant_bytes;
        options.static_samplers = Slot { set: 0, binding: first_static_sampler };
        options.heaps = self.custom_heaps;
        options
    }
}

fn unknown(handle: SignatureHandle) -> String {
    format!("{:#x} is not a root signature of this device", handle.as_raw())
}
