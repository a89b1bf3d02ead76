//! The report of each checked module, and which of its findings have been sent.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use ferry_cache::Hash;
use ferry_translator::ReportLayout;
use ferry_translator::internal::{RECORD_WORDS, REPORT_ADDRESS_IDS};
use rspirv::spirv::{Decoration, Op};

use super::memory::{Block, halves};
use crate::failure::Failure;
use crate::spirv;

/// What a report says of one binding.
#[derive(PartialEq, Eq, Hash)]
pub struct Table {
    pub record: usize,
    pub address: u64,
    pub count: u32,
}

struct Report {
    layout: ReportLayout,
    block: Block,
    title: String,
    /// By record, the count at which a finding was sent.
    sent: HashMap<usize, u32>,
}

/// All pipelines of one module and one layout share a report.
#[derive(Default)]
pub struct Reports(HashMap<(Hash, Vec<Table>), Report>);

impl Reports {
    /// Gives the module with the address of its report.
    pub fn attach(
        &mut self,
        words: &[u32],
        layout: ReportLayout,
        (tables, races): (Vec<Table>, u64),
        title: impl FnOnce() -> String,
        allocate: impl FnOnce(usize) -> Result<Block, Failure>,
    ) -> Result<Vec<u32>, Failure> {
        let title = title();
        let bytes = words.iter().flat_map(|word| word.to_le_bytes()).chain(title.bytes());
        let report = match self.0.entry((Hash::of(&bytes.collect::<Vec<u8>>()), tables)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let block = allocate(layout.size())?;
                block.write(2, &halves(races));
                for table in &new.key().1 {
                    let [low, high] = halves(table.address);
                    block.write(table.record * RECORD_WORDS, &[low, high, table.count]);
                }
                new.insert(Report { layout, block, title, sent: HashMap::new() })
            }
        };
        Ok(with_address(words, report.block.address))
    }

    pub fn take_new(&mut self) -> Vec<String> {
        let mut messages = Vec::new();
        for report in self.0.values_mut().filter(|report| report.block.take_flag()) {
            for finding in report.layout.findings(&report.block.read()) {
                if let Entry::Vacant(new) = report.sent.entry(finding.record) {
                    let repeats = match *new.insert(finding.count) {
                        1 => String::new(),
                        count => format!(" ({count} times so far)"),
                    };
                    messages.push(format!("{}{}{repeats}", report.title, finding.message));
                }
            }
        }
        messages
    }

    /// For the findings that went on after their message.
    pub fn log_totals(&self) {
        for report in self.0.values().filter(|report| !report.sent.is_empty()) {
            for it in report.layout.findings(&report.block.read()) {
                if report.sent.get(&it.record) != Some(&it.count) {
                    tracing::warn!(target: "ferry", "{}{} ({} times in all)", report.title, it.message, it.count);
                }
            }
        }
    }
}

/// Changes the defaults of its specialization constants.
fn with_address(words: &[u32], address: u64) -> Vec<u32> {
    let (mut changed, mut values, mut end) = (words.to_vec(), HashMap::new(), spirv::HEADER_WORDS);
    for (opcode, operands) in spirv::declarations(words) {
        end += 1 + operands.len();
        match (opcode, operands) {
            (Op::Decorate, &[id, decoration, number])
                if decoration == Decoration::SpecId as u32 =>
            {
                let half = REPORT_ADDRESS_IDS.iter().position(|&it| it == number);
                values.extend(half.map(|half| (id, halves(address)[half])));
            }
            (Op::SpecConstant, &[_, id, default]) => {
                changed[end - 1] = values.get(&id).copied().unwrap_or(default)
            }
            _ => {}
        }
    }
    changed
}
