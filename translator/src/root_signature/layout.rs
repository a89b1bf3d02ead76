//! Gives each root parameter its place, and each register its rule.

use super::Result;
use super::{RootParameter, RootParameterKind, RootSignature, refusal};
use crate::shader::Registers;
use crate::{BindingMap, BindingRule, Heaps, ResourceClass, RootData, Slot, Source, Spill, limits};

const ADDRESS_BYTES: u32 = 8;

/// What a root signature's layout depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RootLayoutOptions {
    /// `maxPushConstantsSize`. The default, 256, holds any signature that Direct3D accepts.
    pub push_constant_bytes: u32,
    /// The binding of the first static sampler, which the others follow. Set 0, binding 0 by default.
    pub static_samplers: Slot,
    /// As in [`BindingMap::heaps`].
    pub heaps: Option<Heaps>,
}

impl Default for RootLayoutOptions {
    fn default() -> Self {
        Self { push_constant_bytes: 256, static_samplers: Slot { set: 0, binding: 0 }, heaps: None }
    }
}

/// A root signature in Vulkan's terms.
///
/// Root constants are their values, a root descriptor is a 64-bit device address, and a table is
/// the 32-bit heap index of its start. A shader record has Direct3D's layout: addresses and tables
/// take eight aligned bytes, and a table's index is in the first four.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RootLayout {
    /// For [`Options::bindings`](crate::Options::bindings).
    pub bindings: BindingMap,
    /// Where each parameter's argument goes, and its size in bytes.
    pub parameters: Vec<(RootData, u32)>,
    /// The size of the one push constant range, which starts at 0.
    pub push_constant_bytes: u32,
    /// The size of the buffer for the parameters that do not fit. If there are any, its address is
    /// the first eight bytes of the push constants.
    pub spilled_bytes: u32,
    /// The size of a local root signature's arguments.
    pub shader_record_bytes: u32,
}

impl RootSignature {
    /// Lays the signature out, and checks that no two of its ranges overlap.
    pub fn layout(&self, options: &RootLayoutOptions) -> Result<RootLayout> {
        let sizes = self.parameters.iter().map(|parameter| parameter.bytes(self.is_local()));
        let total = sizes.clone().fold(0, u32::saturating_add);
        limits::ROOT_DATA_BYTES.check(total as usize)?;
        let room = options.push_constant_bytes;
        let spill = (!self.is_local() && total > room).then_some(Spill::Address(0));
        if spill.is_some() && room < ADDRESS_BYTES {
            return Err(refusal(format!("{room} bytes of push constants cannot hold an address")));
        }
        let mut layout = RootLayout {
            bindings: BindingMap { rules: vec![], is_complete: true, spill, heaps: options.heaps },
            parameters: Vec::new(),
            push_constant_bytes: spill.map_or(0, |_| ADDRESS_BYTES),
            spilled_bytes: 0,
            shader_record_bytes: 0,
        };
        for (parameter, bytes) in self.parameters.iter().zip(sizes) {
            let data = if self.is_local() {
                let is_constants = matches!(parameter.kind, RootParameterKind::Constants { .. });
                let alignment = if is_constants { 4 } else { ADDRESS_BYTES };
                RootData::ShaderRecord(take(&mut layout.shader_record_bytes, bytes, alignment))
            } else if layout.push_constant_bytes + bytes <= room {
                RootData::Push(take(&mut layout.push_constant_bytes, bytes, 4))
            } else {
                RootData::Spilled(take(&mut layout.spilled_bytes, bytes, 4))
            };
            layout.parameters.push((data, bytes));
            parameter.add_rules(data, &mut layout.bindings.rules);
        }
        for (sampler, index) in self.static_samplers.iter().zip(0..) {
            let Slot { set, binding } = options.static_samplers;
            let slot = Slot { set, binding: binding.saturating_add(index) };
            let source = Source::Descriptor { slot, counter: None };
            let (class, stages) = (ResourceClass::Sampler, sampler.stages);
            let rule = BindingRule::new(class, sampler.space, sampler.register, Some(1), source);
            layout.bindings.rules.push(BindingRule { stages, ..rule });
        }
        check_overlaps(&layout.bindings.rules)?;
        Ok(layout)
    }
}

impl BindingMap {
    /// Adds the rules of a local root signature's map, which must not overlap these.
    pub fn add_local(&mut self, local: &BindingMap) -> Result<()> {
        let rules = [&self.rules[..], &local.rules].concat();
        check_overlaps(&rules)?;
        self.rules = rules;
        Ok(())
    }
}

/// Moves `end` past `bytes` more, and gives their offset.
fn take(end: &mut u32, bytes: u32, alignment: u32) -> u32 {
    *end = end.next_multiple_of(alignment) + bytes;
    *end - bytes
}

impl RootParameter {
    fn bytes(&self, is_local: bool) -> u32 {
        match self.kind {
            RootParameterKind::Table(_) if !is_local => 4,
            RootParameterKind::Table(_) | RootParameterKind::Descriptor { .. } => ADDRESS_BYTES,
            RootParameterKind::Constants { words, .. } => words.saturating_mul(4),
        }
    }

    fn add_rules(&self, data: RootData, rules: &mut Vec<BindingRule>) {
        let mut add = |class, space, first, count, source| {
            rules.push(BindingRule { class, space, first, count, stages: self.stages, source })
        };
        match self.kind {
            RootParameterKind::Table(ref ranges) => ranges.iter().for_each(|range| {
                let source =
                    Source::Table { start: Some(data), start_shift: 0, offset: range.offset };
                add(range.class, range.space, range.first, range.count, source)
            }),
            RootParameterKind::Constants { space, register, words } => {
                add(ResourceClass::Cbv, space, register, Some(1), Source::Constants { data, words })
            }
            RootParameterKind::Descriptor { class, space, register } => {
                add(class, space, register, Some(1), Source::Address(data))
            }
        }
    }
}

fn check_overlaps(rules: &[BindingRule]) -> Result<()> {
    let mut sorted: Vec<&BindingRule> = rules.iter().filter(|rule| rule.count != Some(0)).collect();
    sorted.sort_by_key(|rule| (rule.class, rule.space, rule.first));
    for group in sorted.chunk_by(|a, b| (a.class, a.space) == (b.class, b.space)) {
        let mut end_for_stage = [0; u32::BITS as usize];
        for &rule in group {
            let BindingRule { class, space, first, count, stages, .. } = *rule;
            let seen =
                end_for_stage.iter_mut().zip(0..).filter(|(_, bit)| stages.0 >> bit & 1 != 0);
            for (end, _) in seen {
                if *end > first.into() {
                    let registers = Registers { class, space, first, count };
                    return Err(refusal(format!("two ranges overlap at {registers}")));
                }
                *end = rule.end();
            }
        }
    }
    Ok(())
}
