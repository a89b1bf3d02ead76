//! Filling the table from a host's answers.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{BindingTable, Form, Owner, Row, accesses};
use crate::error::Result;
use crate::host::{Declaration, HeapTables, HostResource, Placement, ResourceRemapper};
use crate::ir::{DxOp, Op, Program, ResourceId};
use crate::shader::{Range, Registers, Resource};
use crate::{CounterForm, ResourceClass, Stage};

/// The part of the table that only a host has.
pub(crate) struct HostBindings<'a> {
    pub remapper: &'a dyn ResourceRemapper,
    pub tables: HeapTables,
    /// What the blob declares, unless it is DXBC.
    pub declared: Option<Vec<HostResource>>,
    /// A row has an index into these.
    pub placements: Vec<Placement>,
}

/// Each resource that an operation accesses, in the order in which they were first named.
pub(crate) fn used_resources(program: &Program) -> Vec<(ResourceId, HostResource)> {
    let mut counted = vec![None; program.resources.len()];
    let _ = accesses(program, |access, _, handle| {
        if let Some(id) = program.ty(handle).resource() {
            *counted[id.0 as usize].get_or_insert(false) |=
                program.op(access) == Op::Dx(DxOp::BufferUpdateCounter);
        }
        Ok(())
    });
    let describe = |(id, has_counter): (ResourceId, Option<bool>)| {
        let Resource { range, shape, .. } = program.resources[id];
        let (shape, has_counter) = (shape?, has_counter?);
        let declaration = match range {
            Range::Registers(Registers { space, first, count, .. }) => {
                Some(Declaration { index: 0, space, first, count })
            }
            _ => None,
        };
        let (class, kind, size) = (shape.class, shape.kind, shape.size);
        Some((id, HostResource { class, kind, declaration, size, has_counter }))
    };
    program.resources.keys().zip(counted).filter_map(describe).collect()
}

fn register_of(resource: &HostResource) -> Option<(ResourceClass, u32, u32)> {
    resource.declaration.map(|it| (resource.class, it.space, it.first))
}

/// One for each range of registers, by class. Those that `declared` lacks follow their class.
pub(crate) fn declared_and_used(
    declared: Option<Vec<HostResource>>,
    used: &[(ResourceId, HostResource)],
) -> Vec<HostResource> {
    let mut all = declared.unwrap_or_default();
    let (known, mut places): (_, FxHashMap<_, _>) =
        (all.len(), all.iter().map(register_of).zip(0..).collect());
    for (_, resource) in used.iter().filter(|(_, it)| it.declaration.is_some()) {
        let at = *places.entry(register_of(resource)).or_insert(all.len());
        match all.get_mut(at) {
            Some(known) => known.has_counter |= resource.has_counter,
            None => all.push(*resource),
        }
    }
    all[known..].sort_by_key(register_of);
    all.sort_by_key(|it| it.class);
    for class in all.chunk_by_mut(|a, b| a.class == b.class) {
        let declarations = class.iter_mut().filter_map(|it| it.declaration.as_mut());
        declarations.zip(0..).for_each(|(declaration, index)| declaration.index = index);
    }
    all
}

impl BindingTable<'_> {
    /// A library's declarations serve all its entry points, so only the used ones are asked about.
    /// An answer about an unused one is not read.
    pub(super) fn ask_host(&mut self, program: &Program) -> Result<()> {
        let Some(host) = &mut self.host else { return Ok(()) };
        let used = used_resources(program);
        // NVAPI's UAV is no longer used, but is declared unless the blob has its struct's name.
        let nvapi = self
            .options
            .nvapi_register
            .map(|it| (ResourceClass::Uav, self.options.nvapi_space, it));
        if let (Some(declared), Some(_)) = (&mut host.declared, nvapi) {
            declared.retain(|it| {
                register_of(it) != nvapi || used.iter().any(|(_, own)| register_of(own) == nvapi)
            });
        }
        let from_heaps = used.iter().filter(|(_, it)| it.declaration.is_none());
        let from_heaps: Vec<_> = from_heaps.map(|(_, it)| host.remapper.place(it)).collect();

        let is_library = self.stage.is_ray_tracing() || self.stage == Stage::Node;
        let wanted: FxHashSet<_> = used.iter().map(|(_, it)| register_of(it)).collect();
        let declared: FxHashMap<_, _> = declared_and_used(host.declared.take(), &used)
            .iter()
            .filter(|it| !is_library || wanted.contains(&register_of(it)))
            .map(|it| (register_of(it), host.remapper.place(it)))
            .collect();

        let (mut from_heaps, mut placements) = (from_heaps.iter(), Vec::with_capacity(used.len()));
        for (id, resource) in &used {
            let Resource { range, shape: Some(shape), non_uniform } = program.resources[*id] else {
                continue;
            };
            let answer = match register_of(resource) {
                None => from_heaps.next(),
                register => declared.get(&register),
            };
            let Some(answer) = answer else { continue };
            let placement = *answer.as_ref().map_err(|it| self.refusal(Owner::Range(range), it))?;
            let form = Form {
                view: placement.view,
                has_window: placement.windows.is_some(),
                counter: placement.counter.map_or(CounterForm::StorageBuffers, |(_, form)| form),
            };
            self.rows[*id] = Some(Row {
                is_single: placement.is_single || range.is_single(),
                form,
                placement: placements.len() as u32,
                ..Row::new(range, shape, non_uniform, placement.place.source)
            });
            placements.push(placement);
        }
        if let Some(host) = &mut self.host {
            host.placements = placements;
        }
        Ok(())
    }

    /// What the host said of a resource.
    pub fn placement(&self, row: &Row) -> Option<Placement> {
        self.host.as_ref()?.placements.get(row.placement as usize).copied()
    }
}
