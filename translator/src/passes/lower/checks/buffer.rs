//! The shader's side of Ferry's own [report](crate::report). While its address is 0, a shader
//! neither reads nor writes it.

use rspirv::spirv::MemorySemantics;
use rustc_hash::FxHashMap;

use crate::ir::{
    AtomicOp, Builder, BuiltIn, Capability, DxOp, Scope, Spv, StorageClass, Type, Value,
};
use crate::passes::lower::built_ins;
use crate::passes::lower::memory_model::atomic;
use crate::report::{FINDING, ORIGIN, RECORD_WORDS, REPORT_ADDRESS_IDS, TABLE};
use crate::{Feature, Slot, Stage};

const QUAD: Type = Type::I32.times(4);

pub(super) struct ReportBuffer {
    pub stage: Stage,
    /// By their strings, from 1. Findings of the same text share a record.
    records: FxHashMap<String, u32>,
    origins: FxHashMap<String, u32>,
    /// The type of a pointer to a block, by its elements.
    blocks: FxHashMap<Type, Type>,
}

/// Both are zero where the host does not know.
#[derive(Clone, Copy)]
pub(super) struct Table {
    address: Value,
    pub count: Value,
}

impl ReportBuffer {
    pub fn new(stage: Stage) -> Self {
        let (records, origins, blocks) = Default::default();
        Self { stage, records, origins, blocks }
    }

    pub fn origin(&mut self, b: &mut Builder, text: &str) -> u32 {
        number(&mut self.origins, b, format!("{ORIGIN}{text}"))
    }

    /// Counts a finding, and keeps the thread and the values of its first time.
    pub fn report_if(&mut self, b: &mut Builder, happens: Value, text: &str, values: &[Value]) {
        let stage = self.stage;
        allow_stores(b, stage);
        let string = format!("{FINDING}{text}, in {}", thread_text(stage));
        let start = number(&mut self.records, b, string) * RECORD_WORDS as u32;
        let (address, one) = (address(b), b.u32(1));
        let exists = is_address(b, address);
        let happens = b.both(happens, exists);
        let outer = b.begin_if(happens);
        let mut update = |b: &mut Builder, op, word: u32, value| {
            let word = b.u32(word);
            let pointer = self.pointer(b, address, Type::I32, word);
            atomic(b, op, pointer, value, Value::NONE)
        };
        let earlier = update(b, AtomicOp::Add, start, one);
        let is_first = b.equal(earlier, 0);
        let inner = b.begin_if(is_first);
        let fields = thread(b, stage).into_iter().zip(2..).chain(values.iter().copied().zip(5..));
        for (value, word) in fields {
            update(b, AtomicOp::Exchange, start + word, value);
        }
        for flag in [start + 1, 0] {
            publish(b);
            update(b, AtomicOp::Exchange, flag, one);
        }
        b.end_if(inner);
        b.end_if(outer);
    }

    /// The address of the table of races.
    pub fn race_table(&mut self, b: &mut Builder) -> Value {
        let header = self.record(b, 0);
        let words = [2, 3].map(|lane| b.lane(header, lane));
        b.vector(&words)
    }

    /// A number for this thread, and one of six bits for this module.
    pub fn identify(&mut self, b: &mut Builder) -> [Value; 2] {
        let (address, one) = (address(b), b.u32(1));
        let exists = is_address(b, address);
        let open = b.begin_if(exists);
        let counter = self.pointer(b, address, Type::I32, one);
        let serial = atomic(b, AtomicOp::Add, counter, one, Value::NONE);
        let (serial, low) = (b.end_if_with(open, serial), b.lane(address, 0));
        let mixed = b.mul(low, 0x9e37_79b1);
        [serial, b.shr(mixed, 26)]
    }

    /// What the host says of a binding.
    pub fn table(&mut self, b: &mut Builder, Slot { set, binding }: Slot) -> Table {
        let number = number(&mut self.records, b, format!("{TABLE}{set}:{binding}"));
        let record = self.record(b, number);
        let [low, high, count] = [0, 1, 2].map(|lane| b.lane(record, lane));
        Table { address: b.vector(&[low, high]), count }
    }

    /// Whether the table knows a descriptor; and if so its types, its stride and its address.
    pub fn descriptor(&mut self, b: &mut Builder, table: Table, index: Value) -> (Value, Value) {
        let (exists, is_inside) = (is_address(b, table.address), b.below(index, table.count));
        let is_known = b.both(exists, is_inside);
        (is_known, self.load_if(b, is_known, table.address, index))
    }

    /// Its first four words.
    fn record(&mut self, b: &mut Builder, number: u32) -> Value {
        let (address, index) = (address(b), b.u32(number * RECORD_WORDS as u32 / 4));
        let exists = is_address(b, address);
        self.load_if(b, exists, address, index)
    }

    fn load_if(&mut self, b: &mut Builder, may: Value, address: Value, index: Value) -> Value {
        let open = b.begin_if(may);
        let pointer = self.pointer(b, address, QUAD, index);
        let words = b.load_aligned(pointer, 16);
        b.end_if_with(open, words)
    }

    pub fn pointer(&mut self, b: &mut Builder, address: Value, ty: Type, index: Value) -> Value {
        b.capability(Capability::PhysicalStorageBufferAddresses);
        let block = *self.blocks.entry(ty).or_insert_with(|| {
            let block = b.block_type(ty, None, 0);
            b.distinct_block_type(block).pointer_in(StorageClass::PhysicalStorageBuffer)
        });
        let block = b.value(Spv::Bitcast, block, &[address]);
        b.element(ty, block, index, None)
    }
}

fn number(known: &mut FxHashMap<String, u32>, b: &mut Builder, string: String) -> u32 {
    let next = known.len() as u32 + 1;
    *known.entry(string).or_insert_with_key(|string| {
        b.declarations.strings.push(string.clone());
        next
    })
}

fn address(b: &mut Builder) -> Value {
    let words = REPORT_ADDRESS_IDS.map(|id| b.spec_constant(id, Type::I32, 0));
    b.vector(&words)
}

pub(super) fn is_address(b: &mut Builder, address: Value) -> Value {
    let [low, high] = [0, 1].map(|lane| b.lane(address, lane));
    let bits = b.or(low, high);
    b.differ(bits, 0)
}

/// The host may read while the shader runs, so a flag must not pass what it vouches for.
pub(super) fn publish(b: &mut Builder) {
    let semantics = MemorySemantics::ACQUIRE_RELEASE | MemorySemantics::UNIFORM_MEMORY;
    let operands = [Scope::Device as u32, semantics.bits()].map(|it| b.u32(it));
    b.statement(Spv::MemoryBarrier, &operands);
}

pub(super) fn allow_stores(b: &mut Builder, stage: Stage) {
    match stage {
        Stage::Pixel => b.require(Feature::FragmentStoresAndAtomics),
        Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry => {
            b.require(Feature::VertexPipelineStoresAndAtomics)
        }
        _ => {}
    }
}

fn thread_text(stage: Stage) -> &'static str {
    match stage {
        Stage::Vertex => "vertex {x} of instance {y}",
        Stage::Hull => "control point {y} of patch {x}",
        Stage::Domain => "patch {x}",
        Stage::Geometry => "instance {y} of primitive {x}",
        Stage::Pixel => "pixel ({x}, {y})",
        _ if stage.is_ray_tracing() => "ray ({x}, {y}, {z})",
        _ => "thread ({x}, {y}, {z})",
    }
}

fn thread(b: &mut Builder, stage: Stage) -> Vec<Value> {
    use BuiltIn::*;
    let (sources, lanes): (&[BuiltIn], usize) = match stage {
        Stage::Vertex => (&[VertexIndex, InstanceIndex], 1),
        Stage::Hull | Stage::Geometry => (&[PrimitiveId, InvocationId], 1),
        Stage::Domain => (&[PrimitiveId], 1),
        Stage::Pixel => (&[FragCoord], 2),
        Stage::Node => (&[GlobalInvocationId], 3),
        _ if stage.is_ray_tracing() => (&[LaunchIdKHR], 3),
        // `SV_DispatchThreadID` may differ from Vulkan's id, where threads form quads.
        _ => {
            let axes = [0, 1, 2].map(|axis| b.u32(axis));
            return axes.map(|axis| b.dx(DxOp::ThreadId, Type::I32, &[axis])).into();
        }
    };
    let places = sources.iter().flat_map(|&source| (0..lanes).map(move |lane| (source, lane)));
    let words = places.map(|(source, lane)| {
        let whole = built_ins::read(b, stage, source);
        let part = b.lane(whole, lane);
        if source == FragCoord { b.unary(Spv::ConvertFToU, Type::I32, part) } else { part }
    });
    words.collect()
}
