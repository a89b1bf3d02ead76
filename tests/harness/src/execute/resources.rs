//! Puts a test's resources where its root signature, its table or Ferry's defaults say.

use super::heaps::{Heaps, default_layout};
use super::root::{Arguments, Signatures};
use super::views::Views;
use super::{Code, container};
use crate::gpu::{Place, Sets, Table};
use crate::spec::{Class, Lowering, Options, Pipeline, Resource};
use anyhow::{Context, Result, bail, ensure};
use ash::vk::DescriptorType as Type;

pub(super) fn bind_all(
    views: &mut Views,
    code: &[Code],
    signatures: &Signatures,
    has_mutable: bool,
) -> Result<Sets> {
    let (device, pipeline, mut table) = (views.device, views.pipeline, Table::default());
    let explicit = pipeline.binding_map.as_ref().and_then(|map| map.heap_layout());
    let heaps = if pipeline.heaps.is_some() {
        Some(Heaps::of_layer(device, &mut table)?)
    } else {
        let layout = explicit.or(pipeline.uses_heap().then(|| default_layout(has_mutable)));
        layout.map(|layout| Heaps::declare(layout, !views.scenes.is_empty(), &mut table))
    };
    let mut lowerings = heaps.as_ref().map_or(vec![], |heaps| Lowering::of(&heaps.layout));
    let mut binder = Binder { views, code, table, heaps };
    let table_starts = binder.bind_sets(signatures.global.is_some())?;
    let Binder { views, mut table, heaps, .. } = binder;
    heaps.map(|heaps| heaps.finish(views, &mut table)).transpose()?;

    let arguments = Arguments::global(views, signatures.global.as_ref(), &table_starts)?;
    lowerings.extend(arguments.spills().then_some(Lowering::Spill));
    if let Some(missing) = pipeline.expected_lowerings.iter().find(|it| !lowerings.contains(it)) {
        bail!("the layer did not choose {missing:?}, but {lowerings:?}");
    }
    arguments.bind(views, &mut table)?;
    if let Some(global) = &signatures.global {
        table.adopt_layout(global.pipeline_layout);
        // SAFETY: the root signature lives as long as the device.
        table.adopt_set(0, unsafe { global.set_layouts() }[0], global.static_sampler_set);
    }
    table.create(device)
}

struct Binder<'a, 'b, 'c> {
    views: &'c mut Views<'a, 'b>,
    code: &'c [Code],
    table: Table,
    heaps: Option<Heaps>,
}

impl Binder<'_, '_, '_> {
    /// Binds every resource. Under a root signature each set is a table, whose start is returned.
    fn bind_sets(&mut self, as_tables: bool) -> Result<Vec<u32>> {
        let pipeline = self.views.pipeline;
        let is_sampler = |resource: &Resource| usize::from(resource.kind.class == Class::Sampler);
        // Tables follow what has an index of its own, in the resource and the sampler heap.
        let mut ends = [1; 2];
        for resource in pipeline.resources() {
            if let Some(first) = resource.heap_index {
                let end = &mut ends[is_sampler(resource)];
                *end = self.bind_in_heap(resource, first)?.max(*end);
            }
        }
        let mut starts = Vec::new();
        for set in &pipeline.descriptor_sets {
            let mut members = set.resources.iter().filter(|it| it.heap_index.is_none()).peekable();
            starts.extend(members.peek().map(|first| ends[is_sampler(first)]));
            for resource in members {
                let end = &mut ends[is_sampler(resource)];
                match as_tables {
                    true => *end = self.bind_in_heap(resource, *end)?,
                    false => self.bind_alone(resource)?,
                }
            }
        }
        Ok(starts)
    }

    /// Returns the index after the resource's last.
    fn bind_in_heap(&mut self, resource: &Resource, first: u32) -> Result<u32> {
        let heaps = self.heaps.as_mut().context("there are no heaps")?;
        let views = self.views.make(resource).with_context(|| resource.name.clone())?;
        for (index, view) in (first..).zip(&views) {
            heaps.put(self.views.device, &mut self.table, index, resource.kind, view)?;
        }
        Ok(first + views.len() as u32)
    }

    fn bind_alone(&mut self, resource: &Resource) -> Result<()> {
        let views = self.views.make(resource).with_context(|| resource.name.clone())?;
        let mut first = 0;
        for (element, view) in (0..).zip(views) {
            if self.starts_resource(resource, element) {
                first = element;
            }
            let (place, counter_place) = places(self.views.pipeline, resource, first)?;
            let index = element - first;
            self.table.set(place, index, resource.kind.descriptor_type(), view.descriptor)?;
            if resource.has_counter {
                let counter = view.counter_descriptor();
                self.table.set(counter_place, index, Type::STORAGE_BUFFER, counter)?;
            }
        }
        Ok(())
    }

    /// DXC splits an array that is in a struct into a resource for each register.
    fn starts_resource(&self, resource: &Resource, element: u32) -> bool {
        let Some(at) = resource.register else { return false };
        let register = at.number.saturating_add(element);
        let mut blobs = self.code.iter().filter(|code| code.spirv.is_none());
        blobs.any(|code| container::has_resource_at(&code.dxil, resource.kind, at.space, register))
    }
}

/// The places of a resource and of its counter, from this element on.
fn places(pipeline: &Pipeline, resource: &Resource, element: u32) -> Result<(Place, Place)> {
    if let Some(slot) = resource.slot {
        ensure!(resource.has_counter == resource.counter_slot.is_some(), "give a CounterSlot");
        return Ok((slot, resource.counter_slot.unwrap_or_default()));
    }
    let at = resource.register.context("a resource needs DirectXBinding, HeapIndex or Slot")?;
    let shifts = pipeline.options.as_ref().map(Options::shifts).unwrap_or_default();
    let shifted = |shift: u32| (at.space, at.number.saturating_add(shift + element));
    Ok((shifted(resource.kind.shift(shifts)), shifted(shifts.counter)))
}
