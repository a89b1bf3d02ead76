//! Root arguments, and the heaps that the layer lays out.

use super::Resource;
use ferry_ext as ext;
use serde::Deserialize;

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub struct RuntimeSettings {
    #[serde(rename = "DirectX")]
    pub direct_x: DirectXSettings,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "PascalCase")]
pub struct DirectXSettings {
    pub root_parameters: Vec<RootParameter>,
}

/// The argument of one root parameter.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "PascalCase")]
pub struct RootParameter {
    pub kind: RootParameterKind,
    /// The buffer of constants.
    pub name: String,
    pub resource: Option<Resource>,
    // Ferry's own:
    pub heap_index: Option<u32>,
    pub push: Option<u32>,
    pub spilled: Option<u32>,
}

#[derive(Deserialize, Default, PartialEq)]
pub enum RootParameterKind {
    Constant,
    #[default]
    DescriptorTable,
    RootDescriptor,
}

/// The place that one of the keys `Push`, `Spilled` and `Record` gives.
pub fn root_data([push, spilled, record]: [Option<u32>; 3]) -> ext::DxilRootData {
    use ext::DxilRootStorage as Storage;
    let places = [
        (Storage::PUSH_CONSTANTS, push),
        (Storage::SPILLED, spilled),
        (Storage::SHADER_RECORD, record),
    ];
    let given =
        |(storage, offset): (_, Option<u32>)| Some(ext::DxilRootData { storage, offset: offset? });
    places.into_iter().find_map(given).unwrap_or_default()
}

/// Ferry's own `Heaps` key: what the device is created with.
#[derive(Deserialize, Clone, Copy)]
#[serde(default, deny_unknown_fields, rename_all = "PascalCase")]
pub struct DeviceHeaps {
    resources: u32,
    samplers: u32,
    bounds_checks: bool,
    no_mutable_descriptors: bool,
    buffer_view_alignment: u32,
    max_push_constants_size: u32,
    max_uniform_buffer_range: u32,
    max_uniform_buffers: u32,
    max_storage_buffers: u32,
    max_acceleration_structures: u32,
    min_storage_buffer_offset_alignment: u32,
}

impl Default for DeviceHeaps {
    fn default() -> Self {
        Self {
            resources: 1024,
            samplers: 64,
            bounds_checks: false,
            no_mutable_descriptors: false,
            buffer_view_alignment: 0,
            max_push_constants_size: 0,
            max_uniform_buffer_range: 0,
            max_uniform_buffers: 0,
            max_storage_buffers: 0,
            max_acceleration_structures: 0,
            min_storage_buffer_offset_alignment: 0,
        }
    }
}

impl DeviceHeaps {
    pub fn create_info(&self) -> ext::DeviceDxilHeapCreateInfo<'static> {
        use ext::DeviceDxilHeapCreateFlags as Flags;
        let flags = [
            (self.bounds_checks, Flags::BOUNDS_CHECKS),
            (self.no_mutable_descriptors, Flags::NO_MUTABLE_DESCRIPTORS),
        ];
        ext::DeviceDxilHeapCreateInfo::default()
            .flags(super::names::union(flags))
            .resource_descriptor_count(self.resources)
            .sampler_descriptor_count(self.samplers)
            .buffer_view_alignment(self.buffer_view_alignment)
    }

    pub fn limits(&self) -> ext::DeviceDxilLimits<'static> {
        ext::DeviceDxilLimits::default()
            .max_push_constants_size(self.max_push_constants_size)
            .max_uniform_buffer_range(self.max_uniform_buffer_range)
            .max_uniform_buffers(self.max_uniform_buffers)
            .max_storage_buffers(self.max_storage_buffers)
            .max_acceleration_structures(self.max_acceleration_structures)
            .min_storage_buffer_offset_alignment(self.min_storage_buffer_offset_alignment)
    }
}

/// A way in which heaps or root arguments depart from the plain form.
#[derive(Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Lowering {
    Spill,
    TypedHeaps,
    BufferRanges,
    ConstantBuffersAsStorage,
    RawBuffersAsTexels,
    CounterTexels,
    CounterAddresses,
    AccelerationStructureAddresses,
}

impl Lowering {
    pub const FLAGS: [(Self, ext::DxilHeapLayoutFlags); 4] = {
        use ext::DxilHeapLayoutFlags as Flags;
        [
            (Self::BufferRanges, Flags::BUFFER_RANGES),
            (Self::ConstantBuffersAsStorage, Flags::CONSTANT_BUFFERS_AS_STORAGE),
            (Self::RawBuffersAsTexels, Flags::RAW_BUFFERS_AS_TEXELS),
            (Self::AccelerationStructureAddresses, Flags::ACCELERATION_STRUCTURE_ADDRESSES),
        ]
    };
    pub const COUNTER_FORMS: [(Self, ext::DxilCounterForm); 2] = [
        (Self::CounterTexels, ext::DxilCounterForm::TEXEL_BUFFERS),
        (Self::CounterAddresses, ext::DxilCounterForm::ADDRESSES),
    ];

    /// Those that a heap has.
    pub fn of(layout: &ext::DxilHeapLayout) -> Vec<Self> {
        let flags = Self::FLAGS.iter().filter(|it| layout.flags.contains(it.1)).map(|it| it.0);
        let form = Self::COUNTER_FORMS.iter().filter(|it| layout.counter_form == it.1);
        let typed = (layout.sampled_images != layout.storage_images).then_some(Self::TypedHeaps);
        flags.chain(form.map(|it| it.0)).chain(typed).collect()
    }
}
