//! From a request's root signatures, binding map and heap layout to the translator's one map.

use ferry_interop::{HeapForm, copy_heap_arrays};
use ferry_translator::internal::{FlatSource, class_of, root_data_of, stages_of};
use ferry_translator::{BindingMap, BindingRule, Heaps, Slot, Source, Spill};

use crate::arguments::{flags, size_through, structure, structures};
use crate::failure::{Failure, Result, bad_argument};
use crate::numbers::source_of;
use crate::root_signature::Signature;
use crate::types::*;

/// `VK_SHADER_STAGE_ALL`
const ALL_STAGES: u32 = 0x7FFF_FFFF;

/// # Safety
/// The request's pointers are as the header describes them.
pub unsafe fn read(given: &FerryRequest) -> Result<BindingMap> {
    // SAFETY: the caller's promise. A root signature is the start of a `Signature`.
    let [global, local] = [given.root_signature, given.local_root_signature]
        .map(|it| unsafe { it.cast::<Signature>().as_ref() }.map(|it| &it.hidden));
    if global.is_some_and(|it| it.is_local) {
        return Err(bad_argument("root_signature is a local one"));
    } else if local.is_some_and(|it| !it.is_local) {
        return Err(bad_argument("local_root_signature is a global one"));
    } else if global.or(local).is_some() && !given.shifts.is_null() {
        return Err(bad_argument("shifts cannot be given with a root signature"));
    }
    let mut bindings = match (global, given.binding_map.is_null()) {
        (Some(_), false) => return Err(bad_argument("root_signature excludes binding_map")),
        (Some(global), true) => global.bindings.clone(),
        // SAFETY: the caller's promise.
        (None, false) => unsafe { map(given.binding_map) }?,
        (None, true) => BindingMap::default(),
    };
    if !given.heap_layout.is_null() {
        let first_size = size_through!(FerryHeapLayout, sampler_bound: u32);
        // SAFETY: the caller's promise.
        let layout = unsafe { structure(given.heap_layout, first_size, "heap_layout") }?;
        bindings.heaps = Some(heaps(&layout)?);
    }
    if let Some(local) = local {
        bindings.add_local(&local.bindings)?;
    }
    Ok(bindings)
}

unsafe fn map(given: *const FerryBindingMap) -> Result<BindingMap> {
    let map_size = size_through!(FerryBindingMap, spill_slot: FerrySlot);
    let rule_size = size_through!(FerryBindingRule, constant_count: u32);
    // SAFETY: the pointers of a valid structure.
    let (given, rules) = unsafe {
        let given = structure(given, map_size, "binding_map")?;
        (given, structures(given.rules, given.rule_count, rule_size, "rules")?)
    };
    let mut map = BindingMap::default();
    for (index, given) in rules.iter().enumerate() {
        let placed = |Failure(code, why)| Failure(code, format!("rules[{index}]: {why}"));
        map.rules.push(rule(given).map_err(placed)?);
    }
    map.is_complete = flags(given.flags, &[BINDING_MAP_COMPLETE])?(BINDING_MAP_COMPLETE);
    map.spill = match given.spill {
        SPILL_NONE => None,
        SPILL_ADDRESS => Some(Spill::Address(given.spill_address_offset)),
        SPILL_UNIFORM_BUFFER => Some(Spill::UniformBuffer(slot(given.spill_slot))),
        other => return Err(unknown("spill", other)),
    };
    if given.reserved != 0 {
        return Err(unknown("reserved", given.reserved));
    }
    Ok(map)
}

fn rule(given: &FerryBindingRule) -> Result<BindingRule> {
    let class = class_of(given.register_class);
    let class = class.ok_or_else(|| unknown("register_class", given.register_class))?;
    let count = Some(given.count).filter(|&count| count != UNBOUNDED);
    let mut rule =
        BindingRule::new(class, given.space, given.first_register, count, source(given)?);
    if ![0, ALL_STAGES].contains(&given.stages) {
        rule.stages = stages_of(given.stages);
    }
    Ok(rule)
}

fn source(given: &FerryBindingRule) -> Result<Source> {
    let has_counter = flags(given.flags, &[RULE_HAS_COUNTER])?(RULE_HAS_COUNTER);
    let data = root_data_of(given.place, given.offset);
    let source = FlatSource {
        data: data.ok_or_else(|| unknown("place", given.place))?,
        source_type: source_of(given.source).ok_or_else(|| unknown("source", given.source))?,
        slot: slot(given.slot),
        counter: has_counter.then_some(slot(given.counter_slot)),
        table_shift: given.table_shift,
        table_offset: given.table_offset,
        constant_count: given.constant_count,
    };
    source.read().ok_or_else(|| bad_argument("constants and addresses need a place"))
}

fn heaps(given: &FerryHeapLayout) -> Result<Heaps> {
    let _ = flags(given.flags, &[HeapForm::KNOWN_FLAGS])?;
    let FerryHeapLayout { flags, counter_form, resource_bound, sampler_bound, .. } = *given;
    let buffer_ranges = slot(given.buffer_ranges);
    let form = HeapForm { flags, counter_form, buffer_ranges, resource_bound, sampler_bound };
    let mut heaps = form.read().ok_or_else(|| unknown("counter_form", counter_form))?;
    copy_heap_arrays!(given => slot => heaps);
    Ok(heaps)
}

fn slot(FerrySlot { set, binding }: FerrySlot) -> Slot {
    Slot { set, binding }
}

fn unknown(member: &str, value: u32) -> Failure {
    bad_argument(format!("{member} cannot be {value}"))
}
