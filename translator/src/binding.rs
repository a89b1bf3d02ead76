//! Where each register lives in Vulkan. Emit knows only the answer, a [`Place`].

use rustc_hash::FxHashMap;

use crate::dxil::{Range, Registers, ResourceClass};
use crate::error::Result;
use crate::facts::{Facts, Question};
use crate::{Error, Feature, RegisterShifts};

const RESOURCE_HEAP_SET: u32 = 1;
const SAMPLER_HEAP_SET: u32 = 2;
const COUNTER_HEAP_BINDING: u32 = 5000;
const SAMPLER_HEAP_BINDING: u32 = 5000;
const MUTABLE_HEAP_BINDING: u32 = 5001;
const FIRST_TYPED_HEAP_BINDING: u32 = 5010;

/// The first six are in the order of the heap's arrays on a device without mutable descriptors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DescriptorType {
    SampledImage,
    StorageImage,
    UniformTexelBuffer,
    StorageTexelBuffer,
    StorageBuffer,
    UniformBuffer,
    Sampler,
    /// The storage buffer that holds a UAV's counter.
    Counter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    One,
    Array(u32),
    Unbounded,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub set: u32,
    pub binding: u32,
    pub count: Count,
    /// What to take from a handle's number to get its index in the binding.
    pub first: u32,
}

/// Hands out places, and sees that no two ranges get the same.
pub(crate) struct Bindings {
    shifts: RegisterShifts,
    owners: FxHashMap<(u32, u32), Owner>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Owner {
    range: Range,
    is_counter: bool,
}

impl Bindings {
    pub fn new(shifts: RegisterShifts) -> Self {
        Self { shifts, owners: FxHashMap::default() }
    }

    pub fn place(
        &mut self,
        range: Range,
        descriptor: DescriptorType,
        facts: &mut Facts,
    ) -> Result<Place> {
        let owner = Owner { range, is_counter: descriptor == DescriptorType::Counter };
        let heap = |set, binding| Place { set, binding, count: Count::Unbounded, first: 0 };
        let place = match range {
            Range::Registers(registers) => self.shifted(registers, owner)?,
            Range::SamplerHeap => heap(SAMPLER_HEAP_SET, SAMPLER_HEAP_BINDING),
            Range::ResourceHeap if owner.is_counter => {
                heap(RESOURCE_HEAP_SET, COUNTER_HEAP_BINDING)
            }
            Range::ResourceHeap if facts.has(Feature::MutableDescriptorType) => {
                heap(RESOURCE_HEAP_SET, MUTABLE_HEAP_BINDING)
            }
            Range::ResourceHeap => {
                heap(RESOURCE_HEAP_SET, FIRST_TYPED_HEAP_BINDING + descriptor as u32)
            }
        };
        let Place { set, binding, .. } = place;
        if !facts.check(Question::HasDescriptorSet, set) {
            let sets = facts.limits_for_message().descriptor_sets;
            return Err(refusal(format!(
                "{owner} needs descriptor set {set}, but this device has only {sets} sets"
            )));
        }
        match *self.owners.entry((set, binding)).or_insert(owner) {
            other if other != owner => Err(refusal(format!(
                "{other} and {owner} both map to set {set}, binding {binding}"
            ))),
            _ => Ok(place),
        }
    }

    fn shifted(
        &self,
        Registers { class, space, first, count }: Registers,
        owner: Owner,
    ) -> Result<Place> {
        if first == u32::MAX {
            return Err(Error::Binding("a library's resource has no register; give it one, or compile with -auto-binding-space".into()));
        }
        let shift = match class {
            _ if owner.is_counter => self.shifts.counter,
            ResourceClass::Cbv => self.shifts.b,
            ResourceClass::Srv => self.shifts.t,
            ResourceClass::Uav => self.shifts.u,
            ResourceClass::Sampler => self.shifts.s,
        };
        let binding = first
            .checked_add(shift)
            .ok_or_else(|| refusal(format!("{owner} is past the last binding")))?;
        let count = count.map_or(Count::Unbounded, |count| {
            if count == 1 { Count::One } else { Count::Array(count) }
        });
        Ok(Place { set: space, binding, count, first })
    }
}

fn refusal(cause: String) -> Error {
    Error::Binding(format!(
        "{cause}; change the register or the shifts, or use a root signature or an explicit map"
    ))
}

impl std::fmt::Display for Owner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(if self.is_counter { "the counter of " } else { "" })?;
        match self.range {
            Range::Registers(registers) => registers.fmt(f),
            Range::ResourceHeap => f.write_str("ResourceDescriptorHeap"),
            Range::SamplerHeap => f.write_str("SamplerDescriptorHeap"),
        }
    }
}
