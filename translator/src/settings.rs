//! What a translation read of those options that most shaders read only in part.
//!
//! They stay out of the key that finds a stored module. As with [`Facts`](crate::facts::Facts), the
//! module records questions and their answers, and serves all options that give the same answers.

use crate::binding::{BindingTable, Owner};
use crate::codec::{Decoder, Encoder, stored};
use crate::passes::pipeline::Unit;
use crate::passes::root_extent;
use crate::shader::{Names, Range, Registers};
use crate::{DescriptorType, Feature, Field, Heaps, Options, ResourceClass, ResourceKind};
use crate::{RootData, Source, Spill, Stage, Target};

/// The types of descriptor that a heap has an array for. A question names one by its index.
const ARRAYS: [DescriptorType; 8] = {
    use DescriptorType::*;
    [
        Sampler,
        SampledImage,
        StorageImage,
        UniformTexelBuffer,
        StorageTexelBuffer,
        UniformBuffer,
        StorageBuffer,
        AccelerationStructure,
    ]
};

#[derive(Clone, Debug, PartialEq, Eq)]
enum Question {
    Place {
        registers: Registers,
        with_counter: bool,
    },
    /// The bytes that root arguments take in this area.
    Extent(RootData),
    Spill,
    HeapArray(u32),
    HeapConstantBuffers,
    HeapRawBuffers,
    HeapScenes,
    HeapCounters,
    HeapBound {
        is_sampler: bool,
    },
    Attribute {
        semantic: String,
        index: u32,
    },
    AttributeMap,
    Position,
    StreamOutput,
    TessellationFactor,
    Swizzles,
}

stored!(struct Registers { class, space, first, count });
stored!(enum Question {
    0 => Place { registers, with_counter },
    1 => Extent(area),
    2 => Spill,
    3 => HeapArray(index),
    4 => HeapConstantBuffers,
    5 => HeapRawBuffers,
    6 => HeapScenes,
    7 => HeapCounters,
    8 => HeapBound { is_sampler },
    9 => Attribute { semantic, index },
    10 => AttributeMap,
    11 => Position,
    12 => StreamOutput,
    13 => TessellationFactor,
    14 => Swizzles,
});

/// These options, with the defaults in place of all that a question covers.
pub fn keyed_options(options: &Options) -> Options {
    // Checks also read bindings that the shader does not declare, and names add to the bindings.
    if !options.check.is_empty() || !options.bind_by_name.is_empty() {
        return options.clone();
    }
    let default = Options::default();
    Options {
        shifts: default.shifts,
        bindings: default.bindings,
        vertex_inputs: default.vertex_inputs,
        output_swizzles: default.output_swizzles,
        stream_output: default.stream_output,
        stream_output_strides: default.stream_output_strides,
        flip_y: default.flip_y,
        invariant_position: default.invariant_position,
        max_tessellation_factor: default.max_tessellation_factor,
        ..options.clone()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Settings {
    questions: Vec<Question>,
    /// The answers in order, each in a stored form.
    answers: Vec<u8>,
}

stored!(struct Settings { questions, answers });

impl Settings {
    /// The questions of a unit that has been through all passes. They have no answers yet.
    pub fn asked_by(unit: &Unit) -> Self {
        let (table, stage) = (&unit.bindings, unit.entry.stage);
        let mut questions = Vec::with_capacity(table.rows.len() + 4);
        // Heap questions are few, and come again for many rows.
        let mut of_heaps = Vec::new();
        let mut ask = |question| {
            if !of_heaps.contains(&question) {
                of_heaps.push(question);
            }
        };
        for row in table.rows.values().iter().flatten() {
            if let Range::Registers(registers) = row.range {
                questions.push(Question::Place { registers, with_counter: row.counter.is_some() });
            }
            if matches!(row.source, Source::Table { .. }) {
                ask(Question::HeapBound { is_sampler: row.shape.class == ResourceClass::Sampler });
                match row.shape.kind {
                    ResourceKind::CBuffer => ask(Question::HeapConstantBuffers),
                    ResourceKind::AccelerationStructure => ask(Question::HeapScenes),
                    kind if kind.is_untyped() => ask(Question::HeapRawBuffers),
                    _ => {}
                }
                // It may take the heap's size from any of its tables.
                if table.clamps_heap_indices {
                    [Question::HeapCounters, Question::HeapScenes, Question::HeapRawBuffers]
                        .into_iter()
                        .for_each(&mut ask);
                }
            }
            if let Source::Table { start: Some(RootData::Spilled(_)), .. }
            | Source::Constants { data: RootData::Spilled(_), .. }
            | Source::Address(RootData::Spilled(_)) = row.source
            {
                ask(Question::Spill);
            }
        }
        for view in &table.views {
            let array = view
                .binding
                .and_then(|it| ARRAYS.iter().position(|&kind| kind == it.descriptor_type));
            match (view.owner, array) {
                (Owner::Range(Range::ResourceHeap | Range::SamplerHeap), Some(index)) => {
                    ask(Question::HeapArray(index as u32))
                }
                (Owner::CounterOf(Range::ResourceHeap), _) => ask(Question::HeapCounters),
                _ => {}
            }
        }
        questions.append(&mut of_heaps);
        questions.extend(table.push_constants.iter().map(|_| Question::Extent(RootData::Push(0))));
        questions.extend(
            table.shader_record.iter().map(|_| Question::Extent(RootData::ShaderRecord(0))),
        );
        if stage == Stage::Vertex {
            questions.push(Question::AttributeMap);
            for input in &unit.entry.inputs {
                let semantic = || input.semantic.to_string();
                questions.extend(
                    input
                        .indices
                        .iter()
                        .map(|&index| Question::Attribute { semantic: semantic(), index }),
                );
            }
        }
        match stage {
            Stage::Vertex | Stage::Domain | Stage::Geometry | Stage::Mesh => {
                questions.extend([Question::Position, Question::StreamOutput])
            }
            Stage::Hull => questions.extend([
                Question::Position,
                Question::StreamOutput,
                Question::TessellationFactor,
            ]),
            Stage::Pixel => questions.push(Question::Swizzles),
            _ => {}
        }
        Self { questions, answers: Vec::new() }
    }

    pub fn record_answers(&mut self, stage: Stage, options: &Options, target: &Target) {
        self.answers = self.answers_of(stage, options, target);
        self.answers.shrink_to_fit();
    }

    pub fn hold_for(&self, stage: Stage, options: &Options, target: &Target) -> bool {
        self.answers == self.answers_of(stage, options, target)
    }

    /// What each question is about that now has another answer.
    pub fn differences(&self, stage: Stage, options: &Options, target: &Target) -> Vec<String> {
        let answers = self.answers_of(stage, options, target);
        let (mut old, mut new) = (Decoder(&self.answers), Decoder(&answers));
        self.questions
            .iter()
            .filter(|_| old.counted() != new.counted())
            .map(Question::subject)
            .collect()
    }

    pub fn size_in_memory(&self) -> usize {
        size_of_val(&self.questions[..]) + self.answers.len()
    }

    fn answers_of(&self, stage: Stage, options: &Options, target: &Target) -> Vec<u8> {
        let table = BindingTable::new(options, &Nameless, stage, 0);
        let is_mutable = target.features.contains(Feature::MutableDescriptorType);
        let heaps = options.bindings.heaps.unwrap_or(if is_mutable {
            Heaps::mutable()
        } else {
            Heaps::typed()
        });
        let mut out = Encoder(Vec::with_capacity(32 * self.questions.len()));
        for question in &self.questions {
            let start = out.put(&0_u32).0.len();
            question.answer(&table, stage, &heaps, &mut out);
            let length = (out.0.len() - start) as u32;
            out.0[start - 4..start].copy_from_slice(&length.to_le_bytes());
        }
        out.finish()
    }
}

impl Question {
    /// Where translating would fail, the answer is empty.
    fn answer(&self, table: &BindingTable, stage: Stage, heaps: &Heaps, out: &mut Encoder) {
        let options = table.options;
        let extent = |area| root_extent(table, stage, area).ok();
        match *self {
            Self::Place { registers, with_counter } => {
                // Every source can hold this kind. One that equals the old source holds the real one.
                let found = table.source(Range::Registers(registers), ResourceKind::CBuffer);
                let Ok((mut source, is_single)) = found else { return };
                if let Source::Descriptor { counter, .. } = &mut source {
                    *counter = counter.filter(|_| with_counter);
                }
                out.put(&source).put(&is_single)
            }
            Self::Extent(area) => {
                let Some(bytes) = extent(area) else { return };
                out.put(&[bytes.start, bytes.end])
            }
            Self::Spill => {
                let (Some(bytes), spill) = (extent(RootData::Spilled(0)), options.bindings.spill)
                else {
                    return;
                };
                out.put(&spill)
                    .put(&matches!(spill, Some(Spill::UniformBuffer(_))).then_some(bytes.end))
            }
            Self::HeapArray(index) => {
                out.put(&ARRAYS.get(index as usize).map(|&kind| heaps.slot(kind)))
            }
            Self::HeapConstantBuffers => out.put(&heaps.constant_buffers_as_storage),
            Self::HeapRawBuffers => out.put(&heaps.raw_buffers_as_texels).put(&heaps.buffer_ranges),
            Self::HeapScenes => out.put(
                &heaps.acceleration_structures_by_address.then_some(heaps.acceleration_structures),
            ),
            Self::HeapCounters => out.put(&heaps.counter_form).put(&heaps.counters),
            Self::HeapBound { is_sampler } => {
                out.put(if is_sampler { &heaps.last_sampler } else { &heaps.last_resource })
            }
            Self::Attribute { ref semantic, index } => {
                let mut all = options.vertex_inputs.iter();
                out.put(
                    &all.find(|it| it.index == index && it.semantic.eq_ignore_ascii_case(semantic))
                        .map(|it| it.location),
                )
            }
            Self::AttributeMap => {
                let map = &options.vertex_inputs;
                let repeats = (0..map.len())
                    .any(|at| map[..at].iter().any(|it| it.location == map[at].location));
                out.put(&[map.is_empty(), repeats])
            }
            Self::Position => out.put(&[options.flip_y, options.invariant_position]),
            Self::StreamOutput => {
                out.put(&options.stream_output).put(&options.stream_output_strides)
            }
            Self::TessellationFactor => out.put(&options.max_tessellation_factor),
            Self::Swizzles => out.put(&options.output_swizzles),
        };
    }

    fn subject(&self) -> String {
        match self {
            Self::Place { registers, .. } => return format!("the place of {registers}"),
            Self::Attribute { semantic, index } => {
                return format!("the location of the vertex input {semantic}{index}");
            }
            Self::HeapArray(index) => match ARRAYS.get(*index as usize) {
                Some(kind) => return format!("the heap's binding for {kind:?}"),
                None => "the heaps' bindings",
            },
            Self::Extent(RootData::Push(_)) => "the range of the push constants",
            Self::Extent(_) => "the size of the shader record",
            Self::Spill => "the spill buffer",
            Self::HeapConstantBuffers => "the heap's form of constant buffers",
            Self::HeapRawBuffers => {
                "the heap's form of raw and structured buffers, or its table of ranges"
            }
            Self::HeapScenes => "the heap's form of acceleration structures",
            Self::HeapCounters => "the heap's form of counters",
            Self::HeapBound { .. } => "the heaps' bounds checks",
            Self::AttributeMap => "whether vertex inputs are given, each at its own location",
            Self::Position => "flip-y or invariant-position",
            Self::StreamOutput => "the stream output",
            Self::TessellationFactor => "max-tessellation-factor",
            Self::Swizzles => "the output swizzles",
        }
        .into()
    }
}

/// Names are for messages, and an answer has none.
struct Nameless;

impl Names for Nameless {
    fn name(&self, _: Registers) -> Option<&str> {
        None
    }

    fn search_name(&self, _: Registers) -> Option<&str> {
        None
    }

    fn fields(&self, _: &[Registers]) -> crate::error::Result<Vec<Vec<Field>>> {
        Ok(Vec::new())
    }
}
