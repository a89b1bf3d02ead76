//! From a handle to its descriptor or address, as its row of the binding table says.

mod heap;
mod root_data;
mod views;

pub(super) use views::indexing_capabilities;

use super::descriptors::is_non_uniform;
use crate::arena::Map;
use crate::binding::{BindingTable, Owner, Row};
use crate::error::Result;
use crate::facts::Facts;
use crate::host::{HeapSize, ViewForm};
use crate::ir::{
    Access, Arg, Builder, Call, Decoration, DxOp, Family, Flags, HeapTable, Op, Program,
    ResourceId, Spv, StorageClass, Type, Value,
};
use crate::shader::{EntryPoint, Range};
use crate::{DescriptorType, ResourceClass, Source};
use root_data::RootData;
pub(crate) use root_data::extent;
use views::{Key, Views, descriptor_type};

pub(crate) fn run(
    program: &mut Program,
    entry: &EntryPoint,
    table: &mut BindingTable,
    facts: &mut Facts,
) -> Result<()> {
    let (views, root) = (Views::new(table, facts), RootData::new(program, entry.stage));
    let has_coherent_records = entry.node.as_ref().is_some_and(|node| node.input.is_coherent);
    let latest = Map::filled(program.resources.len(), None);
    let mut lowering = Lowering { views, root, has_coherent_records, heap_size: None, latest };
    program.rewrite(Family::Binding, |b, call| lowering.operation(b, call))
}

struct Lowering<'a, 't, 'f> {
    views: Views<'a, 't, 'f>,
    root: RootData,
    /// A host's node reaches its records by address, as others do their counters.
    has_coherent_records: bool,
    /// A host's answer, once it has been asked.
    heap_size: Option<Option<HeapSize>>,
    /// For each resource that has a variable to itself, the last request and that variable.
    latest: Map<ResourceId, Option<(Request, Value)>>,
}

type Request = (DxOp, Type, Access);

impl Lowering<'_, '_, '_> {
    fn operation(&mut self, b: &mut Builder, call: Call) -> Result<Value> {
        let access = call
            .optional(Arg::Access)
            .map_or(Ok(Access::Read), |it| Access::decode(b.immediate(it)?))?;
        if call.op == DxOp::BlockAt {
            let key = match access {
                Access::Read => Key::table("the shader table", call.ty),
                _ => Key {
                    is_uav: true,
                    is_coherent: self.has_coherent_records,
                    owner: Owner::CounterOf(Range::ResourceHeap),
                    ..Key::table("", call.ty)
                },
            };
            return self.views.block_at(b, call[Arg::Address], key, access);
        }
        let handle = call[Arg::Handle];
        let (resource, asked) = (b.ty(handle).resource(), (call.op, call.ty, access));
        if let Some(&Some((latest, variable))) = resource.and_then(|id| self.latest.get(id))
            && latest == asked
        {
            return Ok(variable);
        }
        let found = self.look_up(b, call, access)?;
        if let (Some(id), Op::Global, DxOp::Descriptor) = (resource, b.op(found), call.op) {
            self.latest[id] = Some((asked, found));
        }
        Ok(found)
    }

    fn look_up(&mut self, b: &mut Builder, call: Call, access: Access) -> Result<Value> {
        let handle = call[Arg::Handle];
        let row = &{ *self.views.table.row(b, handle) };
        match (call.op, row.source) {
            (DxOp::RootConstant, Source::Constants { data, words }) => {
                let place = [Arg::Row, Arg::Column].map(|name| b.index(call[name]));
                self.root.constant(b, &mut self.views, (data, words), place)
            }
            (DxOp::HeapEntry, _) => {
                let table = HeapTable::decode(b.immediate(call[Arg::Table])?)?;
                self.heap_entry(b, row, handle, table)
            }
            (DxOp::DescriptorIndex, _) => Ok(self.unchecked_index(b, row, handle)?.value(b)),
            (DxOp::HeapSize, _) => self.heap_size(b, row),
            (DxOp::RootAddress, Source::Address(data)) => {
                self.root.address(b, &mut self.views, data)
            }
            (DxOp::Scene, _) => self.scene(b, row, handle, call.ty),
            (op, _) => {
                self.descriptor(b, row, handle, op == DxOp::CounterDescriptor, call.ty, access)
            }
        }
    }

    /// `pointer` is the type that the access views the descriptor as.
    fn descriptor(
        &mut self,
        b: &mut Builder,
        row: &Row,
        handle: Value,
        is_counter: bool,
        pointer: Type,
        access: Access,
    ) -> Result<Value> {
        let part = if is_counter { Owner::CounterOf } else { Owner::Range };
        let (mut owner, kind) = (part(row.range), descriptor_type(b, pointer));
        let key = |owner: Owner| Key {
            owner,
            pointer,
            is_uav: row.shape.class == ResourceClass::Uav,
            is_coherent: row.shape.globally_coherent || row.shape.rasterizer_ordered,
        };
        let (mut row, mut heap) = (*row, None);
        if let Some(placement) = self.views.table.placement(&row) {
            let place =
                if is_counter { placement.counter.map(|it| it.0) } else { Some(placement.place) };
            let place = place.ok_or_else(|| self.views.table.refusal(owner, "has no binding"))?;
            (row.source, heap) = (place.source, Some(place.heap));
        }
        let (row, is_own_place) = (&row, !is_counter || heap.is_some());
        let (slot, count) = match (row.source, row.range) {
            (Source::Descriptor { slot, counter }, Range::Registers(registers)) => {
                let slot = if is_own_place { Some(slot) } else { counter };
                let slot = slot.ok_or_else(|| self.views.table.refusal(owner, "has no binding"))?;
                (slot, if row.is_single { Some(1) } else { registers.count })
            }
            (Source::Table { .. }, _) => {
                owner = part(if kind == DescriptorType::Sampler {
                    Range::SamplerHeap
                } else {
                    Range::ResourceHeap
                });
                let slot = heap.unwrap_or_else(|| {
                    let heaps = self.views.table.heaps(self.views.facts);
                    if is_counter { heaps.counters } else { heaps.slot(kind) }
                });
                (slot, None)
            }
            (Source::Address(data), _) if is_own_place => {
                let address = self.root.address(b, &mut self.views, data)?;
                return self.views.block_at(b, address, key(owner), access);
            }
            _ => return Err(self.views.table.refusal(owner, "has no binding")),
        };
        let declared = self.views.table.views.len();
        let (variable, view) = self.views.bound(b, key(owner), slot, count, access)?;
        if let ViewForm::InputAttachment(Some(index)) = row.form.view
            && self.views.table.views.len() > declared
        {
            b.decorate_with(variable, Decoration::InputAttachmentIndex, index);
        }
        if let Some(row) = b.ty(handle).resource().and_then(|id| self.views.table.rows[id].as_mut())
        {
            *(if is_counter { &mut row.counter } else { &mut row.descriptor }) = view.binding;
        }
        if count == Some(1) {
            return Ok(variable);
        }
        let (index, non_uniform) = (self.index(b, row, handle)?, is_non_uniform(b, row, handle));
        if index.variable.is_some() {
            views::allow_indexing(b, kind, non_uniform);
        }
        let index = index.value(b);
        let pointer = b.access(view.pointer.pointee(), variable, &[index]);
        Ok(b.flagged(pointer, Flags::NON_UNIFORM.when(non_uniform)))
    }

    fn scene(&mut self, b: &mut Builder, row: &Row, handle: Value, ty: Type) -> Result<Value> {
        let address = match (row.source, row.form.view) {
            (Source::Address(data), _) => self.root.address(b, &mut self.views, data)?,
            (_, ViewForm::Address) => self.heap_entry(b, row, handle, HeapTable::SceneAddresses)?,
            _ => {
                let pointer = ty.pointer_in(StorageClass::UniformConstant);
                return self
                    .descriptor(b, row, handle, false, pointer, Access::Read)
                    .map(|it| b.load(it));
            }
        };
        Ok(b.value(Spv::ConvertUToAccelerationStructureKHR, ty, &[address]))
    }
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::{PassTest, check};
    use crate::{BindingRule, ResourceClass, RootData, Source};

    fn with_rule(class: ResourceClass, source: Source) -> PassTest<'static> {
        let rule = BindingRule::new(class, 0, 0, Some(1), source);
        PassTest::new("resolve-bindings bindings").options(|it| it.bindings.rules.push(rule))
    }

    #[test]
    fn a_register_is_shifted_to_its_binding_in_the_set_of_its_space() {
        check(
            "resolve-bindings bindings",
            "resource r0 s3 space=2 Sampler
             %first: ptr<UniformConstant, sampler> = dx.Descriptor handle=r0[3] access=1
             %second: ptr<UniformConstant, sampler> = dx.Descriptor handle=r0[3] access=1
             %one: sampler = OpLoad %first
             %other: sampler = OpLoad %second
             return",
            "global @s3: ptr<UniformConstant, sampler> {DescriptorSet=2, Binding=3003}
             %one: sampler = OpLoad @s3
             %other: sampler = OpLoad @s3
             return",
        );
    }

    #[test]
    fn an_array_is_indexed_from_its_first_register() {
        check(
            "resolve-bindings bindings references value-numbering",
            "resource r0 s3 count=4 Sampler non_uniform
             %register: handle<r0> = OpUndef
             %pointer: ptr<UniformConstant, sampler> = dx.Descriptor handle=%register access=1
             return",
            "capability SampledImageArrayDynamicIndexing
             capability SampledImageArrayNonUniformIndexing
             capability ShaderNonUniform
             global @array: ptr<UniformConstant, array<sampler, 4>> {DescriptorSet=0, Binding=3003}
             %register: i32 = OpUndef
             %index: i32 = OpIAdd %register, 0xfffffffd
             %pointer: ptr<UniformConstant, sampler> = OpAccessChain @array, %index {non_uniform}
             return",
        );
    }

    #[test]
    fn a_table_starts_at_a_root_argument() {
        with_rule(
            ResourceClass::Sampler,
            Source::Table { start: Some(RootData::Push(8)), start_shift: 0, offset: 5 },
        )
        .check(
            "resource r0 s0 Sampler
             %pointer: ptr<UniformConstant, sampler> = dx.Descriptor handle=r0[0] access=1
             return",
            "capability RuntimeDescriptorArray
             capability SampledImageArrayDynamicIndexing
             global @heap: ptr<UniformConstant, array<sampler>> {DescriptorSet=2, Binding=5000}
             global @push: ptr<PushConstant, block<packed<i32, 1> offset=8 instance=1>>
             %start_at: ptr<PushConstant, i32> = OpAccessChain @push, 0, 0
             %start: i32 = OpLoad %start_at {invariant}
             %index: i32 = OpIAdd %start, 5
             %pointer: ptr<UniformConstant, sampler> = OpAccessChain @heap, %index
             return",
        );
    }

    #[test]
    fn root_constants_read_zero_past_their_end() {
        with_rule(ResourceClass::Cbv, Source::Constants { data: RootData::Push(0), words: 6 })
            .check(
                "resource r0 b0 CBuffer size=32
             %last: i32 = dx.RootConstant handle=r0[0] row=1 column=1
             %past: i32 = dx.RootConstant handle=r0[0] row=1 column=2
             %both: i32x2 = OpCompositeConstruct %last, %past
             return",
                "global @push: ptr<PushConstant, block<packed<i32, 6> instance=1>>
             %last_at: ptr<PushConstant, i32> = OpAccessChain @push, 0, 5
             %last: i32 = OpLoad %last_at {invariant}
             %both: i32x2 = OpCompositeConstruct %last, 0
             return",
            );
    }

    #[test]
    fn two_registers_cannot_share_a_binding() {
        PassTest::new("resolve-bindings bindings").check_error(
            "resource r0 b3000 CBuffer size=16
             resource r1 s0 Sampler
             %block: ptr<Uniform, block<packed<f32x4, 1>>> = dx.Descriptor handle=r0[3000] access=1
             %sampler: ptr<UniformConstant, sampler> = dx.Descriptor handle=r1[0] access=1
             return",
            "both map to set 0, binding 3000",
        );
    }
}
