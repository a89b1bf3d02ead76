//! The translator's binding map, to and from the extension's structures.

use ash::vk;
use ferry_ext::{DxilBindingRule, DxilCounterForm, DxilHeapLayout, DxilHeapLayoutFlags as Flags};
use ferry_ext::{DxilRegisterClass, DxilRootData, DxilRootStorage as Storage, DxilSlot};
use ferry_ext::{DxilSource, DxilSourceType, DxilSpillType, ShaderDxilBindingMap, UNBOUNDED};
use ferry_translator::{BindingMap, BindingRule, CounterForm, Heaps, ResourceClass};
use ferry_translator::{RootData, Slot, Source, Spill};

use crate::{stages, vulkan};

const CLASSES: [(DxilRegisterClass, ResourceClass); 4] = [
    (DxilRegisterClass::SRV, ResourceClass::Srv),
    (DxilRegisterClass::UAV, ResourceClass::Uav),
    (DxilRegisterClass::CBV, ResourceClass::Cbv),
    (DxilRegisterClass::SAMPLER, ResourceClass::Sampler),
];
const COUNTER_FORMS: [(DxilCounterForm, CounterForm); 3] = [
    (DxilCounterForm::STORAGE_BUFFERS, CounterForm::StorageBuffers),
    (DxilCounterForm::TEXEL_BUFFERS, CounterForm::TexelBuffers),
    (DxilCounterForm::ADDRESSES, CounterForm::Addresses),
];

pub unsafe fn read(given: &ShaderDxilBindingMap) -> Result<BindingMap, String> {
    // SAFETY: each pointer of a valid structure is null, or leads to its count of items.
    let (rules, heaps) = unsafe {
        let rules = vulkan::array(given.p_rules, given.rule_count as usize, "pRules")?;
        (rules, given.p_heap_layout.as_ref())
    };
    let mut map = BindingMap::default();
    for (index, rule) in rules.iter().enumerate() {
        map.rules.push(read_rule(rule).map_err(|cause| format!("pRules[{index}]: {cause}"))?);
    }
    map.is_complete = given.complete != vk::FALSE;
    map.spill = match given.spill_type {
        DxilSpillType::NONE => None,
        DxilSpillType::ADDRESS => Some(Spill::Address(given.spill_address_offset)),
        DxilSpillType::UNIFORM_BUFFER => Some(Spill::UniformBuffer(read_slot(given.spill_slot))),
        other => return Err(unknown(other)),
    };
    map.heaps = heaps.map(read_heaps).transpose()?;
    Ok(map)
}

fn unknown(value: impl std::fmt::Debug) -> String {
    format!("this version of Ferry does not know {value:?}")
}

fn read_rule(given: &DxilBindingRule) -> Result<BindingRule, String> {
    let class = CLASSES.iter().find(|row| row.0 == given.register_class);
    let class = class.ok_or_else(|| unknown(given.register_class))?.1;
    let count = Some(given.register_count).filter(|&count| count != UNBOUNDED);
    let source = read_source(&given.source)?;
    let mut rule = BindingRule::new(class, given.space, given.first_register, count, source);
    if !given.stages.is_empty() && given.stages != vk::ShaderStageFlags::ALL {
        rule.stages = stages::stages_of(given.stages);
    }
    Ok(rule)
}

fn read_source(given: &DxilSource) -> Result<Source, String> {
    let data = match given.data.storage {
        Storage::NONE => None,
        Storage::PUSH_CONSTANTS => Some(RootData::Push(given.data.offset)),
        Storage::SPILLED => Some(RootData::Spilled(given.data.offset)),
        Storage::SHADER_RECORD => Some(RootData::ShaderRecord(given.data.offset)),
        other => return Err(unknown(other)),
    };
    let needed = data.ok_or("root constants and addresses need a storage");
    Ok(match given.source_type {
        DxilSourceType::DESCRIPTOR => Source::Descriptor {
            slot: read_slot(given.slot),
            counter: (given.has_counter != vk::FALSE).then_some(read_slot(given.counter_slot)),
        },
        DxilSourceType::TABLE => Source::Table {
            start: data,
            start_shift: given.table_shift,
            offset: given.table_offset,
        },
        DxilSourceType::CONSTANTS => {
            Source::Constants { data: needed?, words: given.constant_count }
        }
        DxilSourceType::ADDRESS => Source::Address(needed?),
        other => return Err(unknown(other)),
    })
}

pub fn write_source(source: Source) -> DxilSource {
    let of = |source_type, data| DxilSource {
        source_type,
        data: write_root_data(data),
        ..Default::default()
    };
    match source {
        Source::Descriptor { slot, counter } => DxilSource {
            slot: write_slot(slot),
            has_counter: counter.is_some().into(),
            counter_slot: counter.map(write_slot).unwrap_or_default(),
            ..of(DxilSourceType::DESCRIPTOR, None)
        },
        Source::Table { start, start_shift: table_shift, offset: table_offset } => {
            DxilSource { table_shift, table_offset, ..of(DxilSourceType::TABLE, start) }
        }
        Source::Constants { data, words } => {
            DxilSource { constant_count: words, ..of(DxilSourceType::CONSTANTS, Some(data)) }
        }
        Source::Address(data) => of(DxilSourceType::ADDRESS, Some(data)),
        other => unreachable!("the extension has no form for {other:?}"),
    }
}

pub fn write_root_data(data: Option<RootData>) -> DxilRootData {
    let (storage, offset) = match data {
        None => (Storage::NONE, 0),
        Some(RootData::Push(offset)) => (Storage::PUSH_CONSTANTS, offset),
        Some(RootData::Spilled(offset)) => (Storage::SPILLED, offset),
        Some(RootData::ShaderRecord(offset)) => (Storage::SHADER_RECORD, offset),
        Some(other) => unreachable!("the extension has no form for {other:?}"),
    };
    DxilRootData { storage, offset }
}

pub fn write_class(class: ResourceClass) -> DxilRegisterClass {
    DxilRegisterClass::from_raw(class as i32)
}

fn read_slot(DxilSlot { set, binding }: DxilSlot) -> Slot {
    Slot { set, binding }
}

pub fn write_slot(Slot { set, binding }: Slot) -> DxilSlot {
    DxilSlot { set, binding }
}

fn read_heaps(given: &DxilHeapLayout) -> Result<Heaps, String> {
    vulkan::check_flags(given.flags.as_raw(), Flags::KNOWN.as_raw())?;
    let has = |flag| given.flags.contains(flag);
    let form = COUNTER_FORMS.iter().find(|row| row.0 == given.counter_form);
    let mut heaps = Heaps::typed();
    heaps.sampled_images = read_slot(given.sampled_images);
    heaps.storage_images = read_slot(given.storage_images);
    heaps.uniform_texel_buffers = read_slot(given.uniform_texel_buffers);
    heaps.storage_texel_buffers = read_slot(given.storage_texel_buffers);
    heaps.storage_buffers = read_slot(given.storage_buffers);
    heaps.uniform_buffers = read_slot(given.uniform_buffers);
    heaps.acceleration_structures = read_slot(given.acceleration_structures);
    heaps.samplers = read_slot(given.samplers);
    heaps.counters = read_slot(given.counters);
    heaps.counter_form = form.ok_or_else(|| unknown(given.counter_form))?.1;
    heaps.acceleration_structures_by_address = has(Flags::ACCELERATION_STRUCTURE_ADDRESSES);
    heaps.constant_buffers_as_storage = has(Flags::CONSTANT_BUFFERS_AS_STORAGE);
    heaps.raw_buffers_as_texels = has(Flags::RAW_BUFFERS_AS_TEXELS);
    heaps.buffer_ranges = has(Flags::BUFFER_RANGES).then_some(read_slot(given.buffer_ranges));
    heaps.last_resource = given.resource_bound.checked_sub(1);
    heaps.last_sampler = given.sampler_bound.checked_sub(1);
    Ok(heaps)
}

pub fn write_heaps(heaps: &Heaps) -> DxilHeapLayout {
    let flags = [
        (Flags::ACCELERATION_STRUCTURE_ADDRESSES, heaps.acceleration_structures_by_address),
        (Flags::CONSTANT_BUFFERS_AS_STORAGE, heaps.constant_buffers_as_storage),
        (Flags::RAW_BUFFERS_AS_TEXELS, heaps.raw_buffers_as_texels),
        (Flags::BUFFER_RANGES, heaps.buffer_ranges.is_some()),
    ];
    let form = COUNTER_FORMS.iter().find(|row| row.1 == heaps.counter_form);
    DxilHeapLayout {
        flags: flags.iter().filter(|row| row.1).fold(Flags::empty(), |all, row| all | row.0),
        sampled_images: write_slot(heaps.sampled_images),
        storage_images: write_slot(heaps.storage_images),
        uniform_texel_buffers: write_slot(heaps.uniform_texel_buffers),
        storage_texel_buffers: write_slot(heaps.storage_texel_buffers),
        storage_buffers: write_slot(heaps.storage_buffers),
        uniform_buffers: write_slot(heaps.uniform_buffers),
        acceleration_structures: write_slot(heaps.acceleration_structures),
        samplers: write_slot(heaps.samplers),
        counters: write_slot(heaps.counters),
        counter_form: form.expect("the layer chooses only forms that the extension has").0,
        buffer_ranges: heaps.buffer_ranges.map(write_slot).unwrap_or_default(),
        resource_bound: heaps.last_resource.map_or(0, |last| last + 1),
        sampler_bound: heaps.last_sampler.map_or(0, |last| last + 1),
    }
}
