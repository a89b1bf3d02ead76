//! The translator's binding map, to and from the extension's structures.

use ash::vk;
use ferry_ext::{DxilBindingRule, DxilCounterForm, DxilHeapLayout, DxilHeapLayoutFlags as Flags};
use ferry_ext::{DxilRegisterClass, DxilRootData, DxilRootStorage, DxilSlot};
use ferry_ext::{DxilSource, DxilSourceType, DxilSpillType, ShaderDxilBindingMap, UNBOUNDED};
use ferry_interop::{HeapForm, copy_heap_arrays, stages_of};
use ferry_translator::internal::{FlatSource, SourceType, class_number, class_of};
use ferry_translator::internal::{root_data_numbers, root_data_of};
use ferry_translator::{
    BindingMap, BindingRule, Heaps, ResourceClass, RootData, Slot, Source, Spill,
};

use crate::vulkan;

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
    let class = class_of(given.register_class.as_raw().cast_unsigned());
    let class = class.ok_or_else(|| unknown(given.register_class))?;
    let count = Some(given.register_count).filter(|&count| count != UNBOUNDED);
    let source = read_source(&given.source)?;
    let mut rule = BindingRule::new(class, given.space, given.first_register, count, source);
    if !given.stages.is_empty() && given.stages != vk::ShaderStageFlags::ALL {
        rule.stages = stages_of(given.stages);
    }
    Ok(rule)
}

fn read_source(given: &DxilSource) -> Result<Source, String> {
    use SourceType::*;
    let DxilRootData { storage, offset } = given.data;
    let mut types = [Descriptor, Table, Constants, Address].into_iter();
    let source_type = types.find(|&it| write_source_type(it) == given.source_type);
    let source = FlatSource {
        data: root_data_of(storage.as_raw().cast_unsigned(), offset)
            .ok_or_else(|| unknown(storage))?,
        source_type: source_type.ok_or_else(|| unknown(given.source_type))?,
        slot: read_slot(given.slot),
        counter: (given.has_counter != vk::FALSE).then_some(read_slot(given.counter_slot)),
        table_shift: given.table_shift,
        table_offset: given.table_offset,
        constant_count: given.constant_count,
    };
    source.read().ok_or_else(|| "root constants and addresses need a storage".into())
}

pub fn write_source(source: Source) -> DxilSource {
    let flat = FlatSource::from(source);
    DxilSource {
        source_type: write_source_type(flat.source_type),
        slot: write_slot(flat.slot),
        has_counter: flat.counter.is_some().into(),
        counter_slot: write_slot(flat.counter.unwrap_or_default()),
        data: write_root_data(flat.data),
        table_shift: flat.table_shift,
        table_offset: flat.table_offset,
        constant_count: flat.constant_count,
    }
}

pub fn write_source_type(source_type: SourceType) -> DxilSourceType {
    match source_type {
        SourceType::Descriptor => DxilSourceType::DESCRIPTOR,
        SourceType::Table => DxilSourceType::TABLE,
        SourceType::Constants => DxilSourceType::CONSTANTS,
        SourceType::Address => DxilSourceType::ADDRESS,
    }
}

pub fn write_root_data(data: Option<RootData>) -> DxilRootData {
    let (storage, offset) = root_data_numbers(data);
    DxilRootData { storage: DxilRootStorage::from_raw(storage.cast_signed()), offset }
}

pub fn write_class(class: ResourceClass) -> DxilRegisterClass {
    DxilRegisterClass::from_raw(class_number(class).cast_signed())
}

fn read_slot(DxilSlot { set, binding }: DxilSlot) -> Slot {
    Slot { set, binding }
}

pub fn write_slot(Slot { set, binding }: Slot) -> DxilSlot {
    DxilSlot { set, binding }
}

fn read_heaps(given: &DxilHeapLayout) -> Result<Heaps, String> {
    vulkan::check_flags(given.flags.as_raw(), Flags::KNOWN.as_raw())?;
    let form = HeapForm {
        flags: given.flags.as_raw(),
        counter_form: given.counter_form.as_raw().cast_unsigned(),
        buffer_ranges: read_slot(given.buffer_ranges),
        resource_bound: given.resource_bound,
        sampler_bound: given.sampler_bound,
    };
    let mut heaps = form.read().ok_or_else(|| unknown(given.counter_form))?;
    copy_heap_arrays!(given => read_slot => heaps);
    Ok(heaps)
}

pub fn write_heaps(heaps: &Heaps) -> DxilHeapLayout {
    let form = HeapForm::of(heaps);
    let mut layout = DxilHeapLayout {
        flags: Flags::from_raw(form.flags),
        counter_form: DxilCounterForm::from_raw(form.counter_form.cast_signed()),
        buffer_ranges: write_slot(form.buffer_ranges),
        resource_bound: form.resource_bound,
        sampler_bound: form.sampler_bound,
        ..Default::default()
    };
    copy_heap_arrays!(heaps => write_slot => layout);
    layout
}
