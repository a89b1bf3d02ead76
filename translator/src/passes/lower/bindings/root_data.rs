//! Root arguments: words in the push constants, the spill buffer or the shader record.

use std::mem::discriminant;
use std::ops::Range;

use super::views::{Key, Views};
use crate::binding::BindingTable;
use crate::error::Result;
use crate::ir::{Access, Builder, Index, Program, StorageClass, Type, Value};
use crate::passes::lower::work_graphs;
use crate::{Error, RootData as Place, Source, Spill, Stage, limits};

const SPILL_BUFFER: &str = "the buffer of spilled root arguments";

/// What has been declared for an entry point's root arguments.
pub(super) struct RootData {
    stage: Stage,
    /// An entry point may have one block of each: its variable, and the first word that it holds.
    push_constants: Option<(Value, u32)>,
    shader_record: Option<(Value, u32)>,
    spilled_bytes: Option<u32>,
    /// It is a node in a host's layout, whose push data has the address of its local root arguments.
    has_node_data: bool,
}

impl RootData {
    pub fn new(program: &Program, stage: Stage) -> Self {
        let has_node_data = stage == Stage::Node && work_graphs::has_push_data(program);
        Self {
            stage,
            push_constants: None,
            shader_record: None,
            spilled_bytes: None,
            has_node_data,
        }
    }

    pub fn address(&mut self, b: &mut Builder, views: &mut Views, data: Place) -> Result<Value> {
        let words = [self.word(b, views, data, 0.into())?, self.word(b, views, data, 1.into())?];
        Ok(b.vector(&words))
    }

    /// One lane of a row of root constants, or zero past their end.
    pub fn constant(
        &mut self,
        b: &mut Builder,
        views: &mut Views,
        (data, words): (Place, u32),
        [row, lane]: [Index; 2],
    ) -> Result<Value> {
        let (position, zero) = (row.times(b, 4).add(b, lane), b.u32(0));
        let Some(last) = words.checked_sub(1) else { return Ok(zero) };
        if let Some(word) = position.as_constant() {
            return if word > last { Ok(zero) } else { self.word(b, views, data, position) };
        }
        let position = position.value(b);
        if !matches!(data, Place::Push(_)) {
            let index = Index::from(position).at_most(b, last);
            let (value, is_inside) =
                (self.word(b, views, data, index)?, b.below(position, u64::from(words)));
            return Ok(b.select(is_inside, value, zero));
        }
        // Vulkan lets push constants be indexed only uniformly.
        let mut candidates =
            (0..words).filter(|word| lane.as_constant().is_none_or(|lane| word % 4 == lane));
        candidates.try_fold(zero, |others, word| {
            let (value, is_wanted) =
                (self.word(b, views, data, word.into())?, b.equal(position, u64::from(word)));
            Ok(b.select(is_wanted, value, others))
        })
    }

    /// The word that is `index` words past a place.
    pub fn word(
        &mut self,
        b: &mut Builder,
        views: &mut Views,
        data: Place,
        index: Index,
    ) -> Result<Value> {
        let (index, stage, table) = (index.plus(data.offset() / 4), self.stage, &mut *views.table);
        let is_first = match data {
            Place::Push(_) => self.push_constants.is_none(),
            Place::ShaderRecord(_) => self.shader_record.is_none(),
            Place::Spilled(_) => false,
        };
        let bytes = if is_first { extent(table, stage, data)? } else { 0..0 };
        let (class, known, declared) = match data {
            Place::Spilled(_) => return self.spilled_word(b, views, data, index),
            Place::Push(_) if self.has_node_data => {
                let cause =
                    "a node's push data is the work graph's, so root arguments need a buffer";
                return Err(Error::Options(cause.into()).into());
            }
            Place::Push(_) => {
                (StorageClass::PushConstant, &mut self.push_constants, &mut table.push_constants)
            }
            Place::ShaderRecord(_) if stage.is_ray_tracing() => (
                StorageClass::ShaderRecordBufferKHR,
                &mut self.shader_record,
                &mut table.shader_record,
            ),
            Place::ShaderRecord(_) if self.has_node_data => {
                let address = work_graphs::local_root_arguments(b);
                return word_at(b, views, "the local root arguments", address, index);
            }
            Place::ShaderRecord(_) => {
                return Err(Error::Options(format!("a {stage} shader has no shader record")).into());
            }
        };
        let (block, first) = match *known {
            Some(known) => known,
            None => {
                let bytes = declared.insert(bytes);
                let ty = b.block_type(Type::I32, Some(bytes.len() as u32 / 4), bytes.start);
                let ty = b.distinct_block_type(ty);
                *known.insert((b.global(class, ty, None), bytes.start / 4))
            }
        };
        let index = index.plus(first.wrapping_neg()).value(b);
        let pointer = b.element(Type::I32, block, index, None);
        Ok(b.load(pointer))
    }

    fn spilled_word(
        &mut self,
        b: &mut Builder,
        views: &mut Views,
        data: Place,
        index: Index,
    ) -> Result<Value> {
        let map = &views.table.options.bindings;
        let bytes = match self.spilled_bytes {
            Some(known) => known,
            None => *self.spilled_bytes.insert(extent(views.table, self.stage, data)?.end),
        };
        match map.spill {
            Some(Spill::Address(offset)) => {
                let address = self.address(b, views, Place::Push(offset))?;
                word_at(b, views, SPILL_BUFFER, address, index)
            }
            Some(Spill::UniformBuffer(slot)) => {
                let ty = b
                    .block_type(Type::I32.times(4), Some(bytes.div_ceil(16)), 0)
                    .pointer_in(StorageClass::Uniform);
                let (block, _) =
                    views.bound(b, Key::table(SPILL_BUFFER, ty), slot, Some(1), Access::Read)?;
                let (element, lane) = (index.divide(b, 4), index.remainder(b, 4).value(b));
                let element = element.value(b);
                let pointer = b.element(Type::I32, block, element, Some(lane));
                Ok(b.load(pointer))
            }
            None => Err(Error::Options(format!("{SPILL_BUFFER} has no place")).into()),
        }
    }
}

/// A word of the buffer at an address.
fn word_at(
    b: &mut Builder,
    views: &mut Views,
    name: &'static str,
    address: Value,
    index: Index,
) -> Result<Value> {
    let ty = b.block_type(Type::I32, None, 0).pointer_in(StorageClass::PhysicalStorageBuffer);
    let (block, index) =
        (views.block_at(b, address, Key::table(name, ty), Access::Read)?, index.value(b));
    let pointer = b.element(Type::I32, block, index, None);
    Ok(b.load(pointer))
}

/// The bytes that a stage's rules, or a host's answers, take in the same area as `like`.
pub(crate) fn extent(table: &BindingTable, stage: Stage, like: Place) -> Result<Range<u32>> {
    let map = &table.options.bindings;
    let visible = map.rules.iter().filter(|rule| rule.stages.contains(stage));
    let answers = table.host.iter().flat_map(|host| &host.placements);
    let places = answers.flat_map(|it| [Some(it.place), it.counter.map(|(place, _)| place)]);
    let sources = visible.map(|rule| rule.source).chain(places.flatten().map(|it| it.source));
    let arguments = sources.filter_map(|source| match source {
        Source::Table { start, .. } => Some((start?, 1)),
        Source::Constants { data, words } => Some((data, words)),
        Source::Address(data) => Some((data, 2)),
        Source::Descriptor { .. } => None,
    });
    let spill_address = match map.spill {
        Some(Spill::Address(offset)) => Some((Place::Push(offset), 2)),
        _ => None,
    };
    let (mut start, mut end) = (u32::MAX, 0);
    for (data, words) in arguments.chain(spill_address) {
        let offset = data.offset();
        if !offset.is_multiple_of(4) {
            return Err(
                Error::Options(format!("the offset of {data:?} is not a multiple of 4")).into()
            );
        } else if discriminant(&data) == discriminant(&like) {
            start = start.min(offset);
            end = end.max(offset.saturating_add(words.saturating_mul(4)));
        }
    }
    limits::ROOT_DATA_BYTES.check(end as usize)?;
    Ok(start..end)
}
