//! The parts that list a signature's rows. Their records grew twice.

use std::ffi::CStr;

use crate::codec::Decoder;
use crate::shader::linkage::{MAX_ELEMENTS, Outputs, Place, SIGNATURE_ROWS, Semantic};
use crate::{Stage, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Records {
    /// `ISGN`, `OSGN` and `PCSG`
    Plain = 24,
    /// `OSG5` puts the stream first.
    WithStream = 28,
    /// `ISG1`, `OSG1` and `PSG1` add a minimum precision, which Ferry meets with a full one.
    WithPrecision = 32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SignaturePart<B> {
    pub bytes: B,
    pub records: Records,
}

pub(crate) struct SignatureRow<'a> {
    pub stream: u32,
    pub name: &'a [u8],
    pub index: u32,
    /// A `D3D_NAME`, or 0.
    pub system_value: u32,
    pub component: u32,
    pub register: Option<u32>,
    pub mask: u8,
}

impl SignaturePart<Vec<u8>> {
    pub fn borrowed(&self) -> SignaturePart<&[u8]> {
        SignaturePart { bytes: &self.bytes, records: self.records }
    }
}

impl<'a> SignaturePart<&'a [u8]> {
    pub fn to_owned(self) -> SignaturePart<Vec<u8>> {
        SignaturePart { bytes: self.bytes.into(), records: self.records }
    }

    /// `None` if the part is damaged.
    pub fn rows(self) -> Option<Vec<SignatureRow<'a>>> {
        let [count, offset] = Decoder::new(self.bytes).words()?;
        let records = self.bytes.get(offset as usize..)?.chunks_exact(self.records as usize);
        let is_whole = count as usize <= records.len().min(MAX_ELEMENTS);
        is_whole.then(|| records.take(count as usize).map(|it| self.row(it)).collect())?
    }

    fn row(self, record: &[u8]) -> Option<SignatureRow<'a>> {
        let mut record = Decoder::new(record);
        let [stream] = if self.records == Records::Plain { [0] } else { record.words()? };
        let [name, index, system_value, component, register, mask] = record.words()?;
        let name = self.bytes.get(name as usize..)?;
        let name = CStr::from_bytes_until_nul(&name[..name.len().min(limits::NAME_BYTES.max + 1)]);
        let (name, register) = (name.ok()?.to_bytes(), Some(register).filter(|&it| it != u32::MAX));
        Some(SignatureRow {
            stream,
            name,
            index,
            system_value,
            component,
            register,
            mask: mask as u8 & 0xf,
        })
    }
}

/// The second part has a hull shader's patch constants, or a mesh shader's outputs for each primitive.
pub(super) fn outputs(
    stage: Option<Stage>,
    first: Option<SignaturePart<&[u8]>>,
    second: Option<SignaturePart<&[u8]>>,
) -> Option<Outputs> {
    let outputs = rows_of(first?, second.filter(|_| stage == Some(Stage::Mesh)))?;
    let of_patch = second.filter(|_| stage == Some(Stage::Hull)).and_then(|it| rows_of(it, None));
    Some(outputs.with_patch_constants(of_patch.unwrap_or_default()))
}

/// Outputs for each primitive follow those for each vertex.
fn rows_of(
    per_vertex: SignaturePart<&[u8]>,
    per_primitive: Option<SignaturePart<&[u8]>>,
) -> Option<Outputs> {
    let mut outputs = Outputs::default();
    for (part, is_per_primitive) in [(Some(per_vertex), false), (per_primitive, true)] {
        let rows_before = outputs.rows();
        for row in part.map_or(Some(Vec::new()), SignaturePart::rows)? {
            if let Some(register) = row.register.filter(|&it| (it as usize) < SIGNATURE_ROWS) {
                let location = (rows_before + register) as u8;
                let place = Place { location, components: row.mask, is_per_primitive };
                outputs.add(
                    Semantic::new(row.name, row.index),
                    place,
                    row.stream,
                    row.system_value,
                );
            }
        }
    }
    Some(outputs)
}
