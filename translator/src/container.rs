//! The DXBC container that wraps DXIL, and what can be learnt from it without reading bitcode.

use crate::codec::{Decoder, Encoder};
use crate::error::Result;
use crate::{Error, Stage};

const BITCODE_MAGIC: &[u8] = b"BC\xc0\xde";
/// The magic, a digest, a version, the size and the part count.
const HEADER_SIZE: usize = 32;
const SIGNATURE_ELEMENT_SIZE: usize = 32;
pub(crate) const SIGNATURE_ROWS: usize = 32;

/// What a blob's container says of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Summary {
    /// The stage, unless the blob is a library or bare bitcode.
    pub stage: Option<Stage>,
    pub(crate) outputs: Option<OutputRows>,
}

/// The component mask of each packed row of an output signature.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OutputRows([u8; SIGNATURE_ROWS]);

impl OutputRows {
    pub fn components(&self, row: u32) -> u32 {
        self.0.get(row as usize).map_or(0, |&mask| mask.into())
    }

    pub fn count(&self) -> u32 {
        self.0.iter().rposition(|&mask| mask != 0).map_or(0, |last| last as u32 + 1)
    }

    fn read(part: &[u8]) -> Option<Self> {
        let (count, offset) = (word_at(part, 0)?, word_at(part, 4)?);
        let elements = part.get(offset..)?.get(..count.checked_mul(SIGNATURE_ELEMENT_SIZE)?)?;
        let mut rows = [0; SIGNATURE_ROWS];
        for element in elements.chunks_exact(SIGNATURE_ELEMENT_SIZE) {
            if let Some(row) = rows.get_mut(word_at(element, 20)?) {
                *row |= element[24] & 0xf;
            }
        }
        Some(Self(rows))
    }
}

impl Summary {
    pub(crate) fn encode(&self, out: &mut Encoder) {
        out.optional(self.stage.map(|stage| stage as u32));
        out.list(self.outputs.as_slice(), |out, rows| out.words(&rows.0.map(u32::from)));
    }

    pub(crate) fn decode(from: &mut Decoder) -> Option<Self> {
        let stage = from.optional()?.and_then(Stage::from_kind);
        let outputs =
            from.list(|from| Some(OutputRows(from.words()?.map(|mask| mask as u8))))?.pop();
        Some(Self { stage, outputs })
    }
}

pub(crate) struct Container<'a> {
    pub bitcode: &'a [u8],
    pub summary: Summary,
}

impl<'a> Container<'a> {
    /// The digest is not checked: unsigned blobs have none.
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        if bytes.starts_with(BITCODE_MAGIC) {
            return Ok(Self { bitcode: bytes, summary: Summary { stage: None, outputs: None } });
        }
        if !bytes.starts_with(b"DXBC") {
            return Err(Error::NotDxil(identify(bytes)));
        }
        let (Some(size), Some(part_count)) = (word_at(bytes, 24), word_at(bytes, 28)) else {
            return Err(damaged("it is truncated inside its header"));
        };
        let bytes = bytes.get(..size).ok_or_else(|| {
            damaged(format!("it is truncated to {} of its {size} bytes", bytes.len()))
        })?;

        let (mut program, mut debug_program, mut outputs, mut is_sm5) = (None, None, None, false);
        for index in 0..part_count {
            let (name, data) = part(bytes, index)
                .ok_or_else(|| damaged(format!("part {index} lies outside it")))?;
            match name {
                b"DXIL" => program = Some(data),
                b"ILDB" => debug_program = Some(data),
                b"OSG1" => outputs = OutputRows::read(data),
                b"SHEX" | b"SHDR" => is_sm5 = true,
                _ => {}
            }
        }
        let program = program.or(debug_program).ok_or(Error::NotDxil(if is_sm5 {
            "this is Shader Model 5 DXBC; compile the shader with DXC for Shader Model 6"
        } else {
            "this container holds no shader; pass the file that DXC wrote with -Fo"
        }))?;
        let bitcode =
            bitcode_of(program).ok_or_else(|| damaged("its DXIL part has a bad header"))?;
        let stage = word_at(program, 0).and_then(|version| Stage::from_kind(version as u32 >> 16));
        Ok(Self { bitcode, summary: Summary { stage, outputs } })
    }
}

fn word_at(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
}

fn part(container: &[u8], index: usize) -> Option<(&[u8; 4], &[u8])> {
    let offset = word_at(container.get(HEADER_SIZE..)?, index.checked_mul(4)?)?;
    let part = container.get(offset..)?;
    Some((part.first_chunk()?, part.get(8..)?.get(..word_at(part, 4)?)?))
}

/// A program is its version and size, then a bitcode header that locates the bitcode.
fn bitcode_of(program: &[u8]) -> Option<&[u8]> {
    let header = program.get(8..).filter(|header| header.starts_with(b"DXIL"))?;
    let bitcode = header.get(word_at(header, 8)?..)?.get(..word_at(header, 12)?)?;
    bitcode.starts_with(BITCODE_MAGIC).then_some(bitcode)
}

fn damaged(why: impl Into<String>) -> Error {
    Error::Container(why.into())
}

fn identify(bytes: &[u8]) -> &'static str {
    let start = &bytes[..bytes.len().min(256)];
    let is_utf16 = start.starts_with(b"\xff\xfe") || start.starts_with(b"\xfe\xff");
    let is_text = start.iter().all(|&byte| byte >= b' ' || byte.is_ascii_whitespace());
    if bytes.is_empty() {
        "the blob is empty; check that the compiler wrote it"
    } else if start.starts_with(b"\x03\x02\x23\x07") || start.starts_with(b"\x07\x23\x02\x03") {
        "this is SPIR-V already; give it to Vulkan as it is, or compile without -spirv"
    } else if start.starts_with(b"Microsoft C/C++ MSF") {
        "this is a PDB; pass the file that DXC wrote with -Fo"
    } else if is_text || is_utf16 {
        "this is text; if it is HLSL, compile it first, as in `dxc -T cs_6_0 -Fo out.dxil in.hlsl`"
    } else {
        "the blob starts with neither a DXBC container nor LLVM bitcode"
    }
}
