//! Function attributes. DXIL defines two, both strings.

use rustc_hash::FxHashMap;

use super::stream::{Block, Fields};
use crate::error::Result;
use crate::shader::DenormMode;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attributes {
    pub float32_denorms: Option<DenormMode>,
    pub waves_include_helpers: bool,
}

/// Groups hold attributes, and a function names a list of groups.
#[derive(Default)]
pub(crate) struct AttributeTables {
    groups: FxHashMap<u64, Attributes>,
    lists: Vec<Attributes>,
}

impl AttributeTables {
    pub fn read_groups(&mut self, block: Block, fields: &mut Fields) -> Result<()> {
        block.for_each_record(fields, |_, fields| {
            if let [id, _parameter, attributes @ ..] = fields {
                let attributes = decode_group(attributes);
                if attributes != Attributes::default() {
                    self.groups.insert(*id, attributes);
                }
            }
            Ok(())
        })
    }

    pub fn read_lists(&mut self, block: Block, fields: &mut Fields) -> Result<()> {
        if self.groups.is_empty() {
            return Ok(());
        }
        block.for_each_record(fields, |_, groups| {
            self.lists.push(
                groups.iter().find_map(|id| self.groups.get(id)).copied().unwrap_or_default(),
            );
            Ok(())
        })
    }

    /// Lists are numbered from one; zero is the empty list.
    pub fn list(&self, number: u64) -> Attributes {
        self.lists.get((number as usize).wrapping_sub(1)).copied().unwrap_or_default()
    }
}

fn decode_group(mut fields: &[u64]) -> Attributes {
    let mut attributes = Attributes::default();
    loop {
        fields = match fields {
            [0, _flag, rest @ ..] | [1, _flag, _, rest @ ..] => rest,
            [kind @ (3 | 4), rest @ ..] => {
                let (key, rest) = split_string(rest);
                let (value, rest) = if *kind == 4 { split_string(rest) } else { (&[][..], rest) };
                attributes.waves_include_helpers |= spells(key, "waveops-include-helper-lanes");
                if spells(key, "fp32-denorm-mode") {
                    let modes =
                        [("preserve", DenormMode::Preserve), ("ftz", DenormMode::FlushToZero)];
                    attributes.float32_denorms = modes
                        .into_iter()
                        .find_map(|(name, mode)| spells(value, name).then_some(mode));
                }
                rest
            }
            _ => return attributes,
        };
    }
}

fn split_string(fields: &[u64]) -> (&[u64], &[u64]) {
    let mut halves = fields.splitn(2, |&field| field == 0);
    (halves.next().unwrap_or_default(), halves.next().unwrap_or_default())
}

fn spells(fields: &[u64], text: &str) -> bool {
    fields.iter().copied().eq(text.bytes().map(u64::from))
}
