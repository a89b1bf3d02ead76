//! From a callback's answer to the translator's placement.

use std::cell::RefCell;

use ferry_translator::internal::{
    HeapSize, HostResource, Note, Place, Placement, ResourceRemapper, ViewForm,
};
use ferry_translator::{CounterForm, ResourceClass, ResourceKind, RootData, Slot, Source, Stage};

use super::Bindings;
use super::callbacks::{Answer, question};
use crate::abi::{
    D3dBinding, VULKAN_DESCRIPTOR_TYPE_BUFFER_DEVICE_ADDRESS as ADDRESS,
    VULKAN_DESCRIPTOR_TYPE_IDENTITY as IDENTITY,
    VULKAN_DESCRIPTOR_TYPE_INPUT_ATTACHMENT as INPUT_ATTACHMENT,
    VULKAN_DESCRIPTOR_TYPE_SSBO as SSBO, VULKAN_DESCRIPTOR_TYPE_TEXEL_BUFFER as TEXEL_BUFFER,
    VULKAN_DESCRIPTOR_TYPE_UBO as UBO, VulkanBinding, stage_number,
};
use crate::blob::Blob;
use crate::converter::Settings;

type Result<T> = std::result::Result<T, String>;

/// Answers the translator's questions for one run.
pub(crate) struct Resources<'a> {
    settings: &'a Settings,
    bindings: &'a Bindings,
    stage: u32,
    is_dxbc: bool,
    notes: RefCell<Vec<Note>>,
}

fn slot_of(binding: VulkanBinding) -> Slot {
    Slot { set: binding.set, binding: binding.binding }
}

fn takes_address(kind: ResourceKind) -> bool {
    use ResourceKind::*;
    matches!(kind, CBuffer | RawBuffer | StructuredBuffer | AccelerationStructure)
}

impl<'a> Resources<'a> {
    pub fn new(settings: &'a Settings, blob: &Blob, stage: Stage) -> Self {
        let (bindings, stage, is_dxbc) =
            (&settings.bindings, stage_number(stage), blob.bitcode.is_none());
        Self { settings, bindings, stage, is_dxbc, notes: RefCell::default() }
    }

    fn root_data(&self, offset: u32) -> RootData {
        match self.settings.options.bindings.spill {
            Some(_) => RootData::Spilled(offset),
            None => RootData::Push(offset),
        }
    }

    /// The words lie after the addresses.
    fn root_word(&self, index: u32) -> Result<RootData> {
        let Bindings { root_descriptors, root_words, .. } = *self.bindings;
        if index >= root_words {
            return Err(format!("is mapped to root constant {index}, of {root_words}"));
        }
        Ok(self
            .root_data(root_descriptors.saturating_mul(2).saturating_add(index).saturating_mul(4)))
    }

    /// `local` is its range in a table of the local root signature.
    fn place_of(
        &self,
        binding: VulkanBinding,
        is_declared: bool,
        local: Option<Source>,
    ) -> Result<Place> {
        let (slot, index, count) =
            (slot_of(binding), binding.root_constant_index, self.bindings.root_descriptors);
        let source = match local {
            Some(_) if binding.use_heap == 0 => {
                return Err("is in a local table, but not mapped to a heap".into());
            }
            Some(source) => source,
            None if binding.use_heap != 0 => {
                let start = (is_declared && index != u32::MAX).then(|| self.root_word(index));
                Source::Table {
                    start: start.transpose()?,
                    start_shift: 0,
                    offset: binding.heap_root_offset,
                }
            }
            None if !is_declared => return Err("is not mapped to a heap".into()),
            None if binding.descriptor_type != ADDRESS => {
                Source::Descriptor { slot, counter: None }
            }
            None if !self.bindings.has_addresses => {
                return Err("is mapped to an address, without PHYSICAL_STORAGE_BUFFER".into());
            }
            None if index >= count => {
                return Err(format!("is mapped to root descriptor {index}, of {count}"));
            }
            None => Source::Address(self.root_data(index.saturating_mul(8))),
        };
        Ok(Place { source, heap: slot })
    }

    fn view_of(
        &self,
        kind: ResourceKind,
        binding: VulkanBinding,
        source: Source,
    ) -> Result<ViewForm> {
        use ResourceKind::*;
        let is_in_heap = matches!(source, Source::Table { .. });
        Ok(match (kind, binding.descriptor_type) {
            (_, ADDRESS) if takes_address(kind) && !is_in_heap => ViewForm::Native,
            (RawBuffer | StructuredBuffer, SSBO) => ViewForm::Native,
            (RawBuffer | StructuredBuffer, IDENTITY | TEXEL_BUFFER) => ViewForm::Texels,
            (CBuffer, SSBO) => ViewForm::Storage,
            (CBuffer, IDENTITY) if is_in_heap && self.bindings.has_constants_as_storage => {
                ViewForm::Storage
            }
            (AccelerationStructure, SSBO) if is_in_heap => ViewForm::Address,
            (Texture2D | Texture2DMS | Texture2DArray | Texture2DMSArray, INPUT_ATTACHMENT)
                if !is_in_heap =>
            {
                ViewForm::InputAttachment(
                    Some(binding.root_constant_index).filter(|&it| it != u32::MAX),
                )
            }
            // Callers leave the type of a texel buffer on whatever has only one form.
            (CBuffer, UBO) | (_, IDENTITY | TEXEL_BUFFER) => ViewForm::Native,
            (_, other) => {
                return Err(format!(
                    "is a {kind:?}, which cannot have descriptor type {other} there"
                ));
            }
        })
    }

    fn counter_of(
        &self,
        binding: VulkanBinding,
        is_declared: bool,
        local: Option<Source>,
    ) -> Result<(Place, CounterForm)> {
        let mut place = self.place_of(binding, is_declared, local)?;
        let is_in_heap = matches!(place.source, Source::Table { .. });
        let form = match binding.descriptor_type {
            IDENTITY | ADDRESS if is_in_heap && self.bindings.has_addresses => {
                place.heap = self.bindings.heap_view.unwrap_or(place.heap);
                CounterForm::Addresses
            }
            IDENTITY | TEXEL_BUFFER => CounterForm::TexelBuffers,
            SSBO => CounterForm::StorageBuffers,
            other => {
                return Err(format!(
                    "has a counter, which cannot have descriptor type {other} there"
                ));
            }
        };
        Ok((place, form))
    }

    /// An unbounded array that is refused is asked about again, as one descriptor.
    fn ask(&self, resource: &HostResource, d3d: D3dBinding) -> Result<(Answer, bool)> {
        let ask = |d3d| self.bindings.callbacks.ask(resource.class, d3d, resource.has_counter);
        let is_unbounded = resource.declaration.is_some_and(|it| it.count.is_none());
        let single =
            || Some((is_unbounded.then(|| ask(D3dBinding { range_size: 1, ..d3d }))??, true));
        ask(d3d)
            .map(|it| (it, false))
            .or_else(single)
            .ok_or_else(|| "is refused by the remapper".into())
    }

    /// Without a meta descriptor, the heap's memory is bound where acceleration structures are.
    fn bound_addresses(&self) -> Option<Slot> {
        self.bindings.heap_view.or_else(|| {
            let (class, kind) = (ResourceClass::Srv, ResourceKind::AccelerationStructure);
            let scenes =
                HostResource { class, kind, declaration: None, size: 0, has_counter: false };
            let binding =
                self.ask(&scenes, question(self.stage, &scenes)).ok()?.0.bindings.buffer_binding;
            (binding.descriptor_type == SSBO).then(|| slot_of(binding))
        })
    }

    fn placement(&self, resource: &HostResource) -> Result<Placement> {
        let (kind, is_declared) = (resource.kind, resource.declaration.is_some());
        let rooted = |source: Source| {
            let (place, view) = (Place { source, heap: Slot::default() }, ViewForm::Native);
            let fits = if let Source::Address(_) = source {
                takes_address(kind)
            } else {
                kind == ResourceKind::CBuffer
            };
            fits.then_some(Placement { place, view, is_single: true, windows: None, counter: None })
                .ok_or_else(|| format!("is a {kind:?}, which cannot be a root argument"))
        };
        let local =
            resource.declaration.and_then(|at| self.bindings.local.find(resource.class, at));
        if let Some(source @ (Source::Address(_) | Source::Constants { .. })) = local {
            return rooted(source);
        }

        let mut d3d = question(self.stage, resource);
        if self.is_dxbc && kind == ResourceKind::TBuffer {
            // Only its reflection, which may be stripped, tells it from a typed buffer.
            d3d.kind = ResourceKind::TypedBuffer as u32;
        }
        let (Answer { bindings, constants }, is_single) = self.ask(resource, d3d)?;
        if let Some(offset) = constants {
            let data = self.root_word(offset)?;
            let words = resource.size.div_ceil(4).min(self.bindings.root_words - offset);
            return rooted(Source::Constants { data, words });
        }

        let place = self.place_of(bindings.buffer_binding, is_declared, local)?;
        let view = self.view_of(kind, bindings.buffer_binding, place.source)?;
        let has_offsets = match kind {
            ResourceKind::RawBuffer | ResourceKind::StructuredBuffer
                if view == ViewForm::Native =>
            {
                d3d.alignment < self.bindings.storage_alignment
            }
            _ if view == ViewForm::Texels => self.bindings.has_texel_offsets,
            ResourceKind::TypedBuffer | ResourceKind::TBuffer => self.bindings.has_texel_offsets,
            _ => false,
        };
        let has_offsets = has_offsets && matches!(place.source, Source::Table { .. });
        let counter = resource
            .has_counter
            .then(|| self.counter_of(bindings.counter_binding, is_declared, local));
        Ok(Placement {
            place,
            view,
            is_single,
            windows: has_offsets.then(|| slot_of(bindings.offset_binding)),
            counter: counter.transpose()?,
        })
    }
}

impl ResourceRemapper for Resources<'_> {
    fn place(&self, resource: &HostResource) -> Result<Placement> {
        let placement = self.placement(resource)?;
        self.notes.borrow_mut().extend(self.settings.notes.of_resource(resource.class, &placement));
        Ok(placement)
    }

    fn heap_size(&self) -> Option<HeapSize> {
        let constant = self.bindings.heap_size_at.map(HeapSize::Constant);
        constant.or_else(|| self.bound_addresses().map(HeapSize::Length))
    }

    fn address_table(&self) -> Option<Slot> {
        self.bindings.tables.addresses_at.or_else(|| self.bound_addresses())
    }

    fn notes(&self) -> Vec<Note> {
        [&self.notes.take(), self.settings.notes.data()].concat()
    }
}
