//! Root signatures, and the Vulkan objects that stand for them.

use std::slice::from_ref;
use std::sync::Arc;

use ash::vk::{self, DescriptorSetLayoutCreateFlags as LayoutFlags};
use ferry_cache::Hash;
use ferry_ext::{DxilRootParameter, RootSignatureProperties};
use ferry_translator::internal::flat_parameter;
use ferry_translator::{RootLayout, RootParameterKind as Kind, RootSignature, StaticSampler};

use super::objects::Objects;
use super::{descriptor_device::DescriptorDevice, map, sampler};
use crate::failure::Failure;

/// `CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED` and `SAMPLER_HEAP_DIRECTLY_INDEXED`
const INDEXES_HEAPS: u32 = 0x400 | 0x800;
/// A serialised root signature of version 1.0 with nothing in it.
const EMPTY: [u8; 24] = {
    let mut header = [0; 24];
    header[0] = 1;
    header
};

/// What shaders need of a root signature. A module that names one keeps this alive.
pub struct SignatureLayout {
    /// Of the hash of its code, followed by those of its local root signatures.
    pub(super) hash: Hash,
    pub(super) parsed: RootSignature,
    pub(super) layout: RootLayout,
    /// The static samplers of the local root signatures, each list with its first binding.
    local_samplers: Vec<(Vec<StaticSampler>, u32)>,
}

impl SignatureLayout {
    pub(super) fn new(
        device: &DescriptorDevice,
        code: &[u8],
        locals: &[Arc<Self>],
    ) -> Result<Self, String> {
        let parsed = RootSignature::parse(if code.is_empty() { &EMPTY } else { code });
        let parsed = parsed.map_err(|error| error.to_string())?;
        let layout = parsed.layout(&device.layout_options(0)).map_err(|error| error.to_string())?;
        if parsed.is_local() && !locals.is_empty() {
            return Err("only a global root signature can list local ones".into());
        }
        let mut next = parsed.static_samplers.len() as u32;
        let parts = [Hash::of(code)].into_iter().chain(locals.iter().map(|local| local.hash));
        let hash = Hash::of(&parts.flat_map(|part| *part.as_bytes()).collect::<Vec<_>>());
        let mut definition = Self { hash, parsed, layout, local_samplers: Vec::new() };
        for local in locals {
            let samplers = &local.parsed.static_samplers;
            if !samplers.is_empty() && definition.first_sampler_of(local).is_none() {
                definition.local_samplers.push((samplers.clone(), next));
                next += samplers.len() as u32;
            }
        }
        Ok(definition)
    }

    /// The binding at which this global signature holds the static samplers of a local one.
    pub(super) fn first_sampler_of(&self, local: &Self) -> Option<u32> {
        let found = self.local_samplers.iter().find(|it| it.0 == local.parsed.static_samplers);
        found.map(|&(_, binding)| binding)
    }

    fn uses_heaps(&self) -> bool {
        let mut kinds = self.parsed.parameters.iter().map(|parameter| &parameter.kind);
        self.parsed.flags & INDEXES_HEAPS != 0 || kinds.any(|kind| matches!(kind, Kind::Table(_)))
    }

    fn parameters(&self) -> Vec<DxilRootParameter> {
        let placed = self.parsed.parameters.iter().zip(&self.layout.parameters);
        let described = placed.map(|(parameter, &(data, size))| DxilRootParameter {
            source_type: map::write_source_type(flat_parameter(&parameter.kind).0),
            data: map::write_root_data(Some(data)),
            size,
        });
        described.collect()
    }
}

/// `VkRootSignatureFERRY`. A local one has no Vulkan object.
pub struct Signature {
    pub definition: Arc<SignatureLayout>,
    objects: Objects,
    pub pipeline_layout: vk::PipelineLayout,
    parameters: Vec<DxilRootParameter>,
    samplers: Vec<vk::SamplerCreateInfo<'static>>,
    sampler_set: vk::DescriptorSet,
    set_layouts: Vec<vk::DescriptorSetLayout>,
    push_ranges: Vec<vk::PushConstantRange>,
}

impl Signature {
    pub unsafe fn create(
        device: &DescriptorDevice,
        definition: SignatureLayout,
        allocator: Option<&vk::AllocationCallbacks>,
    ) -> Result<Self, Failure> {
        if definition.uses_heaps() && device.heaps.is_none() {
            return Err(Failure::Invalid(
                "the root signature has descriptor tables or indexes heaps, but the device has no \
                 heaps; chain VkDeviceDxilHeapCreateInfoFERRY to its create info"
                    .into(),
            ));
        }
        let of_locals = definition.local_samplers.iter().flat_map(|(samplers, _)| samplers);
        let samplers = definition.parsed.static_samplers.iter().chain(of_locals);
        let samplers = samplers.map(|sampler| sampler::create_info(sampler, &device.capabilities));
        let samplers = samplers.collect::<Result<Vec<_>, _>>()?;
        let mut signature = Self {
            parameters: definition.parameters(),
            definition: Arc::new(definition),
            objects: Objects::default(),
            pipeline_layout: vk::PipelineLayout::null(),
            samplers: Vec::new(),
            sampler_set: vk::DescriptorSet::null(),
            set_layouts: Vec::new(),
            push_ranges: Vec::new(),
        };
        if !signature.definition.parsed.is_local() {
            check_sampler_count(device, samplers.len())?;
            // SAFETY: the create infos were checked against the device, the application's allocator
            // is valid, and a failure destroys all that used the samplers.
            (signature.objects, ()) = unsafe {
                let handles = device.samplers.acquire(&device.next, &samplers)?;
                Objects::make(&device.next, allocator, |objects| {
                    signature.make_sampler_set(device, &handles, objects, allocator)?;
                    signature.make_layout(device, objects, allocator)
                })
                .inspect_err(|_| device.samplers.release(&device.next, &samplers))
            }?;
            signature.samplers = samplers;
        }
        Ok(signature)
    }

    /// # Safety
    /// It is no longer in use, and was made with this device and this allocator.
    pub unsafe fn destroy(
        self,
        device: &DescriptorDevice,
        allocator: Option<&vk::AllocationCallbacks>,
    ) {
        // SAFETY: nothing uses the objects, and they go before the samplers that they hold.
        unsafe {
            self.objects.destroy(&device.next, allocator);
            device.samplers.release(&device.next, &self.samplers);
        }
    }

    /// Makes set 0.
    unsafe fn make_sampler_set(
        &mut self,
        DescriptorDevice { next: below, heaps, .. }: &DescriptorDevice,
        samplers: &[vk::Sampler],
        objects: &mut Objects,
        allocator: Option<&vk::AllocationCallbacks>,
    ) -> Result<(), vk::Result> {
        let bindings = samplers.iter().zip(0..).map(|(sampler, binding)| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(binding)
                .descriptor_type(vk::DescriptorType::SAMPLER)
                .stage_flags(vk::ShaderStageFlags::ALL)
                .immutable_samplers(from_ref(sampler))
        });
        let bindings: Vec<_> = bindings.collect();
        let has_pool = !heaps.as_ref().is_some_and(|heaps| heaps.is_for_descriptor_buffers);
        let embedded =
            LayoutFlags::DESCRIPTOR_BUFFER_EXT | LayoutFlags::EMBEDDED_IMMUTABLE_SAMPLERS_EXT;
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        let info = if has_pool { info } else { info.flags(embedded) };
        let descriptor_count = bindings.len().max(1) as u32;
        let sizes = [vk::DescriptorPoolSize { ty: vk::DescriptorType::SAMPLER, descriptor_count }];
        // SAFETY: each create info is complete, and the pool is sized for the one set.
        unsafe {
            objects.set_layouts.push(below.create_descriptor_set_layout(&info, allocator)?);
            if has_pool {
                let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
                let pool = *objects.pool.insert(below.create_descriptor_pool(&info, allocator)?);
                let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool);
                self.sampler_set =
                    below.allocate_descriptor_sets(&info.set_layouts(&objects.set_layouts))?[0];
            }
        }
        Ok(())
    }

    unsafe fn make_layout(
        &mut self,
        DescriptorDevice { next: below, heaps, .. }: &DescriptorDevice,
        objects: &mut Objects,
        allocator: Option<&vk::AllocationCallbacks>,
    ) -> Result<(), vk::Result> {
        let of_heaps = heaps.iter().flat_map(|heaps| &heaps.objects.set_layouts);
        self.set_layouts = objects.set_layouts.iter().chain(of_heaps).copied().collect();
        let (size, stage_flags) =
            (self.definition.layout.push_constant_bytes, vk::ShaderStageFlags::ALL);
        self.push_ranges.extend((size != 0).then_some(vk::PushConstantRange {
            stage_flags,
            offset: 0,
            size,
        }));
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&self.set_layouts);
        let info = info.push_constant_ranges(&self.push_ranges);
        // SAFETY: the create info is complete.
        self.pipeline_layout = unsafe { below.create_pipeline_layout(&info, allocator) }?;
        objects.pipeline_layout = Some(self.pipeline_layout);
        Ok(())
    }

    /// Its pointers are valid while the signature lives.
    pub fn properties(&self) -> RootSignatureProperties<'static> {
        RootSignatureProperties {
            flags: self.definition.parsed.flags,
            pipeline_layout: self.pipeline_layout,
            set_layout_count: self.set_layouts.len() as u32,
            p_set_layouts: self.set_layouts.as_ptr(),
            push_constant_range_count: self.push_ranges.len() as u32,
            p_push_constant_ranges: self.push_ranges.as_ptr(),
            parameter_count: self.parameters.len() as u32,
            p_parameters: self.parameters.as_ptr(),
            spill_size: self.definition.layout.spilled_bytes,
            shader_record_size: self.definition.layout.shader_record_bytes,
            static_sampler_set: self.sampler_set,
            static_sampler_count: self.samplers.len() as u32,
            p_static_samplers: self.samplers.as_ptr(),
            ..Default::default()
        }
    }
}

fn check_sampler_count(device: &DescriptorDevice, count: usize) -> Result<(), String> {
    let in_heap = device.heaps.as_ref().map_or(0, |it| it.properties.sampler_descriptor_count);
    let left = device.capabilities.limits.samplers.saturating_sub(in_heap);
    match left.min(device.capabilities.max_static_samplers) {
        limit if count > limit as usize => Err(format!(
            "the root signature has {count} static samplers, and this device has room for {limit}"
        )),
        _ => Ok(()),
    }
}
