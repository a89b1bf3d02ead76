//! Ferry's own `BindingMap` key: the explicit table from registers to Vulkan.

use super::Stage;
use super::names::union;
use super::root::{Lowering, root_data};
use ferry_ext::{self as ext, DxilRegisterClass as Class, DxilSlot as Slot};
use serde::Deserialize;

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "PascalCase")]
pub struct BindingMap {
    rules: Vec<Rule>,
    complete: bool,
    pub spill_address: Option<u32>,
    pub spill_slot: Option<(u32, u32)>,
    heaps: Option<Heaps>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "PascalCase")]
struct Rule {
    register: Register,
    #[serde(default)]
    space: u32,
    count: Option<u32>,
    #[serde(default)]
    stages: Vec<Stage>,
    source: Source,
    slot: Option<(u32, u32)>,
    counter_slot: Option<(u32, u32)>,
    push: Option<u32>,
    spilled: Option<u32>,
    record: Option<u32>,
    #[serde(default)]
    table_shift: u32,
    #[serde(default)]
    table_offset: u32,
    #[serde(default)]
    words: u32,
}

/// In the order of `VkDxilSourceTypeFERRY`.
#[derive(Deserialize, Clone, Copy)]
enum Source {
    Descriptor,
    Table,
    Constants,
    Address,
}

/// Such as `t3`.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Register(Class, u32);

impl TryFrom<String> for Register {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let classes =
            [('t', Class::SRV), ('u', Class::UAV), ('b', Class::CBV), ('s', Class::SAMPLER)];
        let read = |(letter, class)| Some(Self(class, name.strip_prefix(letter)?.parse().ok()?));
        classes.into_iter().find_map(read).ok_or_else(|| format!("{name} is no register"))
    }
}

/// An array for each type of descriptor, all in one set.
#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "PascalCase")]
struct Heaps {
    set: u32,
    lowerings: Vec<Lowering>,
    resource_bound: u32,
    sampler_bound: u32,
}

impl BindingMap {
    /// Lends `work` the extension's struct.
    pub fn with_info<T>(&self, work: impl FnOnce(ext::ShaderDxilBindingMap<'_>) -> T) -> T {
        let rules: Vec<_> = self.rules.iter().map(Rule::for_extension).collect();
        let mut info = ext::ShaderDxilBindingMap::default().rules(&rules);
        info = info.complete(self.complete.into());
        if let Some(offset) = self.spill_address {
            info = info.spill_type(ext::DxilSpillType::ADDRESS).spill_address_offset(offset);
        } else if self.spill_slot.is_some() {
            info = info.spill_type(ext::DxilSpillType::UNIFORM_BUFFER);
            info = info.spill_slot(slot(self.spill_slot));
        }
        match self.heap_layout() {
            Some(layout) => work(info.heap_layout(&layout)),
            None => work(info),
        }
    }

    pub fn heap_layout(&self) -> Option<ext::DxilHeapLayout> {
        let Heaps { set, ref lowerings, resource_bound, sampler_bound } = *self.heaps.as_ref()?;
        let at = |binding| Slot { set, binding };
        let form = Lowering::COUNTER_FORMS.into_iter().find(|it| lowerings.contains(&it.0));
        Some(ext::DxilHeapLayout {
            flags: union(Lowering::FLAGS.map(|(name, flag)| (lowerings.contains(&name), flag))),
            counter_form: form.map(|it| it.1).unwrap_or_default(),
            samplers: at(7),
            counters: at(8),
            buffer_ranges: at(9),
            resource_bound,
            sampler_bound,
            ..resource_arrays([0, 1, 2, 3, 4, 5, 6].map(at))
        })
    }
}

/// Heaps with these arrays for the types of resource, in the order of Ferry's defaults.
pub fn resource_arrays(slots: [Slot; 7]) -> ext::DxilHeapLayout {
    ext::DxilHeapLayout {
        sampled_images: slots[0],
        storage_images: slots[1],
        uniform_texel_buffers: slots[2],
        storage_texel_buffers: slots[3],
        storage_buffers: slots[4],
        uniform_buffers: slots[5],
        acceleration_structures: slots[6],
        ..Default::default()
    }
}

fn slot(place: Option<(u32, u32)>) -> Slot {
    place.map(|(set, binding)| Slot { set, binding }).unwrap_or_default()
}

impl Rule {
    fn for_extension(&self) -> ext::DxilBindingRule {
        ext::DxilBindingRule {
            register_class: self.register.0,
            space: self.space,
            first_register: self.register.1,
            register_count: self.count.unwrap_or(1),
            stages: union(self.stages.iter().map(|stage| (true, stage.flags()))),
            source: ext::DxilSource {
                source_type: ext::DxilSourceType::from_raw(self.source as i32),
                slot: slot(self.slot),
                has_counter: self.counter_slot.is_some().into(),
                counter_slot: slot(self.counter_slot),
                data: root_data([self.push, self.spilled, self.record]),
                table_shift: self.table_shift,
                table_offset: self.table_offset,
                constant_count: self.words,
            },
        }
    }
}
