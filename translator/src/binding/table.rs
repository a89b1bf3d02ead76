//! The resolved bindings of one entry point: a row for each resource that it uses.

use rustc_hash::FxHashMap;

use super::{BindingRule, CounterForm, Heaps, HostBindings, Slot, Source};
use crate::analysis::wide_views;
use crate::arena::Map;
use crate::error::{Fault, Result};
use crate::facts::{Facts, Question};
use crate::host::ViewForm;
use crate::ir::{Family, Program, ResourceId, StorageClass, Type, Value};
use crate::shader::{Names, Range, Registers, Resource, Shape};
use crate::{
    DescriptorBinding, DescriptorType, Error, Feature, Node, Options, ResourceClass, ResourceKind,
    Stage,
};

/// A node's launch block is here by default, and its queue memory at the next.
const NODE_BINDINGS: u32 = 6000;

/// What a binding holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Owner {
    Range(Range),
    CounterOf(Range),
    /// A buffer that no register names.
    Table(&'static str),
}

/// Where one of the program's resources is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub range: Range,
    pub shape: Shape,
    /// The index can differ between lanes.
    pub non_uniform: bool,
    /// Where its first register is.
    pub source: Source,
    pub form: Form,
    /// There is one descriptor, which every index finds.
    pub is_single: bool,
    /// Which of a host's answers is about it.
    pub(super) placement: u32,
    /// A typed view that 64-bit atomics operate on.
    pub has_64_bit_texels: bool,
    /// The bindings that the SPIR-V declares for it and for its counter, once it has.
    pub descriptor: Option<DescriptorBinding>,
    pub counter: Option<DescriptorBinding>,
}

impl Row {
    pub(super) fn new(range: Range, shape: Shape, non_uniform: bool, source: Source) -> Self {
        Self {
            range,
            shape,
            non_uniform,
            source,
            form: Form::NATIVE,
            is_single: range.is_single(),
            placement: 0,
            has_64_bit_texels: false,
            descriptor: None,
            counter: None,
        }
    }
}

/// How Vulkan holds a resource.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Form {
    pub view: ViewForm,
    /// A table says which part of the descriptor is the view.
    pub has_window: bool,
    pub counter: CounterForm,
}

impl Form {
    const NATIVE: Self =
        Self { view: ViewForm::Native, has_window: false, counter: CounterForm::StorageBuffers };

    fn in_heaps(heaps: &Heaps, kind: ResourceKind) -> Self {
        let view = match kind {
            ResourceKind::CBuffer if heaps.constant_buffers_as_storage => ViewForm::Storage,
            ResourceKind::AccelerationStructure if heaps.acceleration_structures_by_address => {
                ViewForm::Address
            }
            _ if kind.is_untyped() && heaps.raw_buffers_as_texels => ViewForm::Texels,
            _ => ViewForm::Native,
        };
        let has_window = kind.is_untyped() && heaps.buffer_ranges.is_some();
        Self { view, has_window, counter: heaps.counter_form }
    }
}

/// A binding, or a buffer at an address, as one SPIR-V type. One binding can have several views.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub owner: Owner,
    /// The type of a pointer to one descriptor or block.
    pub pointer: Type,
    /// A buffer that is reached by its address has neither.
    pub binding: Option<DescriptorBinding>,
    pub variable: Option<Value>,
    pub is_uav: bool,
    pub is_coherent: bool,
    pub is_read: bool,
    pub is_written: bool,
}

impl View {
    pub fn is_storage_buffer(&self) -> bool {
        matches!(
            self.pointer.storage_class(),
            Some(StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer)
        )
    }
}

/// Calls `visit` with each operation that accesses a resource, and with the position and the value
/// of each operand that may be its handle.
#[inline]
pub(crate) fn accesses(
    program: &Program,
    mut visit: impl FnMut(Value, usize, Value) -> Result<()>,
) -> Result<()> {
    use Family::*;
    /// Handles come early among an operation's operands.
    const MAX_HANDLES: usize = 3;
    for family in
        [ConstantBuffer, Buffer, View, Texture, Feedback, Ray, RayQuery, HitObject, Matrix, Binding]
    {
        for access in program.family(family) {
            let mut operands = program.operands(access).iter().take(MAX_HANDLES).enumerate();
            operands.try_for_each(|(position, &operand)| visit(access, position, operand))?;
        }
    }
    Ok(())
}

/// Shifts, maps, root signatures or a host fill its rows. The `bindings` pass adds what it declares, and
/// reflection reads it.
pub(crate) struct BindingTable<'a> {
    pub options: &'a Options,
    pub names: &'a dyn Names,
    pub(super) stage: Stage,
    pub host: Option<HostBindings<'a>>,
    /// A heap index is held to the size that the heap has when the shader runs.
    pub clamps_heap_indices: bool,
    /// `None` for a resource that no live code accesses.
    pub rows: Map<ResourceId, Option<Row>>,
    pub views: Vec<View>,
    /// The bytes of each block of root arguments that has been declared.
    pub push_constants: Option<std::ops::Range<u32>>,
    pub shader_record: Option<std::ops::Range<u32>>,
    owners: FxHashMap<Slot, Owner>,
}

impl<'a> BindingTable<'a> {
    pub fn new(options: &'a Options, names: &'a dyn Names, stage: Stage, expected: usize) -> Self {
        Self {
            options,
            names,
            stage,
            host: None,
            clamps_heap_indices: false,
            rows: Map::default(),
            views: Vec::with_capacity(2 * expected),
            push_constants: None,
            shader_record: None,
            owners: FxHashMap::with_capacity_and_hasher(expected, Default::default()),
        }
    }

    /// Gives a row to each resource that an operation accesses.
    pub fn resolve(&mut self, program: &Program) -> Result<()> {
        self.rows = Map::filled(program.resources.len(), None);
        if self.host.is_some() {
            self.ask_host(program)?;
        } else {
            self.follow_options(program)?;
        }
        let wide = wide_views(program);
        if !wide.is_empty() {
            for row in program.resources.keys() {
                if let Some(row) = &mut self.rows[row] {
                    row.has_64_bit_texels = wide.contains(&(row.range, Some(row.shape)));
                }
            }
        }
        Ok(())
    }

    fn follow_options(&mut self, program: &Program) -> Result<()> {
        accesses(program, |access, _, handle| {
            let Some(id) = program.ty(handle).resource().filter(|&id| self.rows[id].is_none())
            else {
                return Ok(());
            };
            let Resource { range, shape: Some(shape), non_uniform } = program.resources[id] else {
                return Ok(());
            };
            let (source, is_single) =
                self.source(range, shape.kind).map_err(|it| program.blame(access, it))?;
            let form =
                self.custom_heaps(source).map_or(Form::NATIVE, |it| Form::in_heaps(it, shape.kind));
            self.rows[id] =
                Some(Row { form, is_single, ..Row::new(range, shape, non_uniform, source) });
            Ok(())
        })
    }

    /// A host keeps Direct3D's rules.
    pub fn has_aligned_root_cbvs(&self) -> bool {
        self.options.aligned_root_cbvs || self.host.is_some()
    }

    /// That of a handle which an operation accesses.
    #[inline]
    pub fn row(&self, program: &Program, handle: Value) -> &Row {
        let row = program.ty(handle).resource().and_then(|id| self.rows[id].as_ref());
        row.expect("the front end has checked that each access has a resource")
    }

    /// Where the first register of a range is, and whether it has only one descriptor there.
    pub fn source(&self, range: Range, kind: ResourceKind) -> Result<(Source, bool)> {
        let Range::Registers(registers) = range else {
            return Ok((Source::HEAP, false));
        };
        if registers.first == u32::MAX {
            let advice = "give it one, or compile with -auto-binding-space";
            return Err(self.refusal(Owner::Range(range), format!("has no register; {advice}")));
        }
        // An unbounded array may lie on a static sampler or a root descriptor. Native drivers then
        // take that for every index.
        let rule = self.rule(registers);
        let is_single = range.is_single()
            || rule.is_some_and(|it| {
                it.count == Some(1) && !matches!(it.source, Source::Table { .. })
            });
        let source = match rule {
            Some(rule) => from_rule(rule, registers, is_single, kind),
            None if self.options.bindings.is_complete => Err(format!(
                "is not covered by the root signature or binding map for the {} stage",
                self.stage
            )),
            None => self.shifted(registers),
        };
        let source = source.and_then(|source| match source {
            Source::Table { .. } if registers.space == Node::REGISTER_SPACE => {
                Err("is a work graph's own buffer, which cannot be in a table".into())
            }
            _ => Ok(source),
        });
        Ok((source.map_err(|cause| self.refusal(Owner::Range(range), cause))?, is_single))
    }

    fn rule(&self, Registers { class, space, first, count }: Registers) -> Option<&'a BindingRule> {
        let end = u64::from(first) + u64::from(count.unwrap_or(1));
        self.options.bindings.rules.iter().find(|rule| {
            (rule.class, rule.space) == (class, space)
                && rule.stages.contains(self.stage)
                && rule.first <= first
                && end <= rule.end()
        })
    }

    fn shifted(&self, registers: Registers) -> std::result::Result<Source, String> {
        if registers.space == Node::REGISTER_SPACE {
            let slot = Slot { set: 0, binding: NODE_BINDINGS + registers.class as u32 };
            return descriptor(slot, None, registers.first);
        }
        let shifts = self.options.shifts;
        let binding = match registers.class {
            ResourceClass::Cbv => shifts.b,
            ResourceClass::Srv => shifts.t,
            ResourceClass::Uav => shifts.u,
            ResourceClass::Sampler => shifts.s,
        };
        let slot = |binding| Slot { set: registers.space, binding };
        let counter = (registers.class == ResourceClass::Uav).then_some(slot(shifts.counter));
        descriptor(slot(binding), counter, registers.first)
    }

    pub fn heaps(&self, facts: &mut Facts) -> &'a Heaps {
        match &self.options.bindings.heaps {
            Some(heaps) => heaps,
            None if facts.has(Feature::MutableDescriptorType) => &const { Heaps::mutable() },
            None => &const { Heaps::typed() },
        }
    }

    /// The heaps, if the resource is in one whose options can differ from the default.
    pub fn custom_heaps(&self, source: Source) -> Option<&'a Heaps> {
        self.options.bindings.heaps.as_ref().filter(|_| matches!(source, Source::Table { .. }))
    }

    /// Sees that no two things get the same binding, unless a host wants that, or they are a
    /// texture and a sampler.
    pub fn claim(
        &mut self,
        wanted: DescriptorBinding,
        owner: Owner,
        facts: &mut Facts,
    ) -> Result<()> {
        const ADVICE: &str =
            "change the register or the shifts, or use a root signature or an explicit map";
        let slot @ Slot { set, binding } = wanted.slot;
        if !facts.check(Question::HasDescriptorSet, set) {
            let sets = facts.limits_for_message().descriptor_sets;
            let cause = format!("needs descriptor set {set}, but this device has only {sets} sets");
            return Err(self.refusal(owner, format!("{cause}; {ADVICE}")));
        }
        let first = *self.owners.entry(slot).or_insert(owner);
        match first {
            other
                if other != owner
                    && self.host.is_none()
                    && !self.completes(slot, owner, wanted.descriptor_type) =>
            {
                let place = format!("set {set}, binding {binding}");
                let cause = format!("and {} both map to {place}; {ADVICE}", self.describe(owner));
                Err(self.refusal(other, cause))
            }
            _ => Ok(()),
        }
    }

    #[cold]
    pub fn refusal(&self, owner: Owner, cause: impl std::fmt::Display) -> Fault {
        Error::Binding(format!("{} {cause}", self.describe(owner))).into()
    }

    fn describe(&self, owner: Owner) -> String {
        match owner {
            Owner::Range(Range::Registers(registers)) => {
                let name = self.names.search_name(registers);
                name.map_or(registers.to_string(), |name| format!("{registers} {name:?}"))
            }
            Owner::Range(Range::ResourceHeap) => "ResourceDescriptorHeap".into(),
            Owner::Range(Range::SamplerHeap) => "SamplerDescriptorHeap".into(),
            Owner::CounterOf(range) => {
                format!("the counter of {}", self.describe(Owner::Range(range)))
            }
            Owner::Table(name) => name.into(),
        }
    }
}

fn from_rule(
    rule: &BindingRule,
    registers: Registers,
    is_single: bool,
    kind: ResourceKind,
) -> std::result::Result<Source, String> {
    use ResourceKind::{AccelerationStructure, CBuffer, RawBuffer, StructuredBuffer};
    let steps = registers.first - rule.first;
    match rule.source {
        Source::Descriptor { slot, counter } => descriptor(slot, counter, steps),
        Source::Table { start_shift: 32.., .. } => Err("has a table shift of 32 or more".into()),
        Source::Table { start, start_shift, offset } => {
            Ok(Source::Table { start, start_shift, offset: offset.wrapping_add(steps) })
        }
        _ if !is_single || steps != 0 => {
            Err("is in an array, which root constants and root descriptors cannot be".into())
        }
        Source::Constants { .. } if kind != CBuffer => {
            Err(format!("is a {kind:?}, which root constants cannot be"))
        }
        Source::Address(_)
            if !matches!(kind, CBuffer | RawBuffer | StructuredBuffer | AccelerationStructure) =>
        {
            Err(format!("is a {kind:?}, which a root descriptor cannot be; put it in a table"))
        }
        source => Ok(source),
    }
}

fn descriptor(
    slot: Slot,
    counter: Option<Slot>,
    steps: u32,
) -> std::result::Result<Source, String> {
    let moved = |slot: Slot| Some(Slot { binding: slot.binding.checked_add(steps)?, ..slot });
    let slot = moved(slot).ok_or("is past the last binding")?;
    Ok(Source::Descriptor { slot, counter: counter.and_then(moved) })
}

impl Heaps {
    pub(crate) fn slot(&self, descriptor_type: DescriptorType) -> Slot {
        match descriptor_type {
            DescriptorType::Sampler => self.samplers,
            DescriptorType::SampledImage | DescriptorType::CombinedImageSampler => {
                self.sampled_images
            }
            DescriptorType::StorageImage => self.storage_images,
            DescriptorType::UniformTexelBuffer => self.uniform_texel_buffers,
            DescriptorType::StorageTexelBuffer => self.storage_texel_buffers,
            DescriptorType::UniformBuffer => self.uniform_buffers,
            DescriptorType::StorageBuffer => self.storage_buffers,
            DescriptorType::AccelerationStructure => self.acceleration_structures,
        }
    }
}
