//! The buffer in which a checked shader keeps its findings, and their messages.
//!
//! `docs/checks.md` gives the layout. A module describes its own report in `OpString`s, so the
//! words are all that a reader needs.

use crate::ir::Spv;
use crate::{DescriptorType, Slot};

/// The specialization constants for the low and the high word of the report's address.
pub const REPORT_ADDRESS_IDS: [u32; 2] = [0x4645_0000, 0x4645_0001];
/// The words of each record. The first is the header.
pub const RECORD_WORDS: usize = 8;
/// The bytes of the table in which `races` keeps the last read and write of each word.
pub const RACE_TABLE_BYTES: u32 = 1 << 24;

/// What a string starts with. Each of the first two kinds describes the next record.
pub(crate) const FINDING: &str = "ferry.finding ";
pub(crate) const TABLE: &str = "ferry.descriptors ";
pub(crate) const ORIGIN: &str = "ferry.origin ";

/// In the order of their bits, in a table of descriptors.
const TYPES: [(DescriptorType, &str); 8] = [
    (DescriptorType::SampledImage, "a texture"),
    (DescriptorType::StorageImage, "a writable texture"),
    (DescriptorType::UniformBuffer, "a constant buffer"),
    (DescriptorType::StorageBuffer, "a raw or structured buffer"),
    (DescriptorType::UniformTexelBuffer, "a typed buffer"),
    (DescriptorType::StorageTexelBuffer, "a writable typed buffer"),
    (DescriptorType::AccelerationStructure, "an acceleration structure"),
    (DescriptorType::Sampler, "a sampler"),
];

/// The bit that says of a descriptor that it has this type.
pub fn type_bit(wanted: DescriptorType) -> u32 {
    TYPES.iter().position(|&(it, _)| it == wanted).map_or(0, |bit| 1 << bit)
}

pub(crate) fn describe_types(bits: u32) -> String {
    let set = TYPES.iter().filter(|&&(it, _)| bits & type_bit(it) != 0);
    let names: Vec<_> = set.map(|&(_, name)| name).collect();
    if names.is_empty() { "unwritten".into() } else { names.join(" or ") }
}

#[derive(Clone, Debug)]
enum Record {
    /// The text of its message, with fields in braces.
    Finding(String),
    Table(Slot),
}

/// What a module that was translated with [`Options::check`](crate::Options::check) reports.
#[derive(Clone, Debug)]
pub struct ReportLayout {
    /// Those after the header.
    records: Vec<Record>,
    origins: Vec<String>,
}

/// One fault of a shader, however often it has happened.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The number of its record, which tells it from the module's other findings.
    pub record: usize,
    /// How often it has happened.
    pub count: u32,
    /// What happened the first time.
    pub message: String,
}

impl ReportLayout {
    /// `None` for SPIR-V in which nothing is checked.
    pub fn of(spirv: &[u32]) -> Option<Self> {
        let mut layout = Self { records: Vec::new(), origins: Vec::new() };
        for text in strings(spirv) {
            if let Some(template) = text.strip_prefix(FINDING) {
                layout.records.push(Record::Finding(template.into()));
            } else if let Some(slot) = text.strip_prefix(TABLE) {
                let (set, binding) = slot.split_once(':')?;
                let slot = Slot { set: set.parse().ok()?, binding: binding.parse().ok()? };
                layout.records.push(Record::Table(slot));
            } else if let Some(origin) = text.strip_prefix(ORIGIN) {
                layout.origins.push(origin.into());
            }
        }
        (!layout.records.is_empty()).then_some(layout)
    }

    /// The bytes of the report.
    pub fn size(&self) -> usize {
        4 * RECORD_WORDS * (1 + self.records.len())
    }

    /// Each record that describes a binding's descriptors to the shader, with that binding.
    pub fn tables(&self) -> impl Iterator<Item = (usize, Slot)> {
        self.records.iter().zip(1..).filter_map(|(record, number)| match record {
            &Record::Table(slot) => Some((number, slot)),
            Record::Finding(_) => None,
        })
    }

    /// What the shader has written to its report.
    pub fn findings(&self, report: &[u32]) -> Vec<Finding> {
        let written = report.as_chunks::<RECORD_WORDS>().0.iter().enumerate().skip(1);
        let findings = written.zip(&self.records).filter_map(|((record, words), described)| {
            let (Record::Finding(template), &[count, 1, ref fields @ ..]) = (described, words)
            else {
                return None;
            };
            Some(Finding { record, count, message: self.fill(template, fields) })
        });
        findings.collect()
    }

    fn fill(&self, template: &str, &[x, y, z, first, second, third]: &[u32; 6]) -> String {
        let numbers = [("x", x), ("y", y), ("z", z), ("0", first), ("1", second), ("2", third)];
        let origin = self.origins.get((second as usize).wrapping_sub(1));
        let others = [
            ("float", f32::from_bits(first).to_string()),
            ("types", describe_types(second)),
            ("origin", origin.cloned().unwrap_or_default()),
        ];
        let fields = numbers.map(|(name, number)| (name, number.to_string())).into_iter();
        fields.chain(others).fold(template.into(), |text: String, (name, value)| {
            text.replace(&format!("{{{name}}}"), &value)
        })
    }
}

/// The text of each `OpString`.
fn strings(spirv: &[u32]) -> impl Iterator<Item = String> {
    let mut rest = spirv.get(5..).unwrap_or_default();
    let instructions = std::iter::from_fn(move || {
        let first = *rest.first().filter(|&&it| it >> 16 != 0)?;
        let instruction;
        (instruction, rest) = rest.split_at_checked(first as usize >> 16)?;
        Some((first & 0xffff, instruction))
    });
    let declarations = instructions.take_while(|&(opcode, _)| opcode != Spv::Function as u32);
    declarations.filter(|&(opcode, _)| opcode == Spv::String as u32).map(|(_, words)| {
        let bytes = words.iter().skip(2).flat_map(|word| word.to_le_bytes());
        String::from_utf8_lossy(&bytes.take_while(|&it| it != 0).collect::<Vec<u8>>()).into_owned()
    })
}
