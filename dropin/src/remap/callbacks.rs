//! Calling the four remappers of resources.

use std::ffi::c_void;

use ferry_translator::internal::{self, HostResource};
use ferry_translator::{ResourceClass, ResourceKind};

use crate::abi::{
    CbvVulkanBinding, D3dBinding, Remapper, SrvVulkanBinding, Status, UavD3dBinding,
    UavVulkanBinding, VulkanBinding, object,
};
use crate::blob::{Blob, dxil_spv_parsed_blob_get_shader_stage};
use crate::converter::{Converter, change};
use crate::log::guard;

/// A remapper, and the data that goes with it.
pub(crate) struct Callback<D, V>(Remapper<D, V>, *mut c_void);

impl<D, V> Default for Callback<D, V> {
    fn default() -> Self {
        Self(None, std::ptr::null_mut())
    }
}

impl<D, V> Callback<D, V> {
    /// # Safety
    /// `function` can be called with `user` for as long as this lives.
    pub unsafe fn new(function: Remapper<D, V>, user: *mut c_void) -> Self {
        Self(function, user)
    }

    pub fn is_set(&self) -> bool {
        self.0.is_some()
    }

    /// Gives `answer` as the callback leaves it, or `None` if it refuses.
    pub fn ask(&self, question: &D, mut answer: V) -> Option<V> {
        // SAFETY: the promise of `new`.
        let accepts = self.0.is_none_or(|it| unsafe { it(self.1, question, &mut answer) } != 0);
        accepts.then_some(answer)
    }
}

#[derive(Default)]
pub(super) struct Callbacks {
    srv: Callback<D3dBinding, SrvVulkanBinding>,
    uav: Callback<UavD3dBinding, UavVulkanBinding>,
    cbv: Callback<D3dBinding, CbvVulkanBinding>,
    sampler: Callback<D3dBinding, VulkanBinding>,
}

/// What any of the four says.
#[derive(Default)]
pub(super) struct Answer {
    pub bindings: UavVulkanBinding,
    /// The offset in words of root constants.
    pub constants: Option<u32>,
}

impl Callbacks {
    /// Without a callback, the set is the space and the binding the register. A counter is in the
    /// next set.
    pub fn ask(&self, class: ResourceClass, d3d: D3dBinding, has_counter: bool) -> Option<Answer> {
        let mut answer = Answer::default();
        let bindings = &mut answer.bindings;
        match class {
            ResourceClass::Srv if self.srv.is_set() => {
                let it = self.srv.ask(&d3d, Default::default())?;
                (bindings.buffer_binding, bindings.offset_binding) =
                    (it.buffer_binding, it.offset_binding);
            }
            ResourceClass::Uav if self.uav.is_set() => {
                let question = UavD3dBinding { d3d_binding: d3d, has_counter: has_counter.into() };
                *bindings = self.uav.ask(&question, Default::default())?;
            }
            ResourceClass::Cbv if self.cbv.is_set() => {
                let it = self.cbv.ask(&d3d, Default::default())?;
                bindings.buffer_binding = it.uniform_binding;
                answer.constants = (it.push_constant != 0).then_some(it.uniform_binding.set);
            }
            ResourceClass::Sampler if self.sampler.is_set() => {
                bindings.buffer_binding = self.sampler.ask(&d3d, Default::default())?;
            }
            _ => {
                let (set, binding) = (d3d.register_space, d3d.register_index);
                bindings.buffer_binding = VulkanBinding { set, binding, ..Default::default() };
                bindings.counter_binding =
                    VulkanBinding { set: set.checked_add(1)?, ..bindings.buffer_binding };
            }
        }
        Some(answer)
    }
}

/// One from a heap has no register, space or size: all are `UINT_MAX`.
pub(super) fn question(stage: u32, resource: &HostResource) -> D3dBinding {
    let at = resource.declaration;
    D3dBinding {
        stage,
        kind: resource.kind as u32,
        resource_index: at.map_or(0, |it| it.index),
        register_space: at.map_or(u32::MAX, |it| it.space),
        register_index: at.map_or(u32::MAX, |it| it.first),
        range_size: at.and_then(|it| it.count).unwrap_or(u32::MAX),
        // Where a view can start: Direct3D aligns a raw one to 16 bytes.
        alignment: match resource.kind {
            ResourceKind::RawBuffer => 16,
            ResourceKind::StructuredBuffer => resource.size & resource.size.wrapping_neg(),
            _ => 0,
        },
    }
}

/// The functions that set callbacks. Each row names the setting that it changes.
macro_rules! remapper_setters {
    ($($function:ident, $($field:ident).+, $question:ty, $answer:ty;)*) => {$(
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $function(
            converter: Option<&mut Converter>,
            remapper: Remapper<$question, $answer>,
            user: *mut c_void,
        ) {
            change(converter, |it| {
                // SAFETY: the API's contract.
                it.$($field).+ = unsafe { Callback::new(remapper, user) };
                Ok(())
            });
        }
    )*};
}

remapper_setters! {
    dxil_spv_converter_set_srv_remapper, bindings.callbacks.srv, D3dBinding, SrvVulkanBinding;
    dxil_spv_converter_set_uav_remapper, bindings.callbacks.uav, UavD3dBinding, UavVulkanBinding;
    dxil_spv_converter_set_cbv_remapper, bindings.callbacks.cbv, D3dBinding, CbvVulkanBinding;
    dxil_spv_converter_set_sampler_remapper, bindings.callbacks.sampler, D3dBinding, VulkanBinding;
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_set_root_constant_word_count(
    converter: Option<&mut Converter>,
    words: u32,
) {
    change(converter, |it| {
        it.bindings.root_words = words;
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_set_root_descriptor_count(
    converter: Option<&mut Converter>,
    count: u32,
) {
    change(converter, |it| {
        it.bindings.root_descriptors = count;
        Ok(())
    });
}

/// Shows each declared resource to its callback, until one gives false.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dxil_spv_parsed_blob_scan_resources(
    blob: Option<&Blob>,
    srv: Remapper<D3dBinding, SrvVulkanBinding>,
    sampler: Remapper<D3dBinding, VulkanBinding>,
    cbv: Remapper<D3dBinding, CbvVulkanBinding>,
    uav: Remapper<UavD3dBinding, UavVulkanBinding>,
    user: *mut c_void,
) -> Status {
    guard(|| {
        let callbacks = Callbacks {
            srv: Callback(srv, user),
            uav: Callback(uav, user),
            cbv: Callback(cbv, user),
            sampler: Callback(sampler, user),
        };
        let stage = dxil_spv_parsed_blob_get_shader_stage(blob);
        let declared = internal::declared_resources(&object(blob)?.module)?;
        let _ = declared.iter().try_for_each(|it| {
            let d3d = D3dBinding { alignment: 0, ..question(stage, it) };
            callbacks.ask(it.class, d3d, it.has_counter).map(drop)
        });
        Ok(())
    })
}
