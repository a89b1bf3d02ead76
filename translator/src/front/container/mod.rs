//! The DXBC container that wraps DXIL, and what can be learnt from it without reading bitcode.

use crate::codec::{Decoder, Encoder};
use crate::shader::linkage::Outputs;
use crate::{Error, Stage};

const BITCODE_MAGIC: &[u8] = b"BC\xc0\xde";
/// The magic, a digest, a version, the size and the part count.
const HEADER_SIZE: usize = 32;

/// What a blob's container says of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Summary {
    /// The stage, unless the blob is a library or bare bitcode.
    pub stage: Option<Stage>,
    pub(crate) outputs: Option<Outputs>,
}

impl Summary {
    pub(crate) fn encode(&self, out: &mut Encoder) {
        out.optional(self.stage.map(|stage| stage as u32));
        out.list(self.outputs.as_slice(), |out, outputs| outputs.encode(out));
    }

    pub(crate) fn decode(from: &mut Decoder) -> Option<Self> {
        let stage = from.optional()?.and_then(Stage::from_kind);
        let outputs = from.list(Outputs::decode)?.pop();
        Some(Self { stage, outputs })
    }
}

pub(crate) struct Container<'a> {
    pub bitcode: &'a [u8],
    /// A second module with names and layouts, or nothing.
    pub reflection: &'a [u8],
    /// The same code with debug information, or nothing.
    pub debug: &'a [u8],
    pub summary: Summary,
}

impl<'a> Container<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, Error> {
        if bytes.starts_with(BITCODE_MAGIC) {
            let summary = Summary { stage: None, outputs: None };
            return Ok(Self { bitcode: bytes, reflection: &[], debug: &[], summary });
        }
        let names = [b"DXIL", b"ILDB", b"STAT", b"OSG1", b"PSG1", b"SHEX", b"SHDR"];
        let [program, debug_program, reflection, outputs, patch_constants, sm5, sm4] =
            find_parts(bytes, names)?;
        let debug = program.and(debug_program).and_then(bitcode_of).unwrap_or_default();
        let program = program.or(debug_program).ok_or(Error::NotDxil(match sm5.or(sm4) {
            Some(_) => {
                "this is Shader Model 5 DXBC; compile the shader with DXC for Shader Model 6"
            }
            None => "this container holds no shader; pass the file that DXC wrote with -Fo",
        }))?;
        let bitcode =
            bitcode_of(program).ok_or_else(|| damaged("its DXIL part has a bad header"))?;
        let stage = word_at(program, 0).and_then(|version| Stage::from_kind(version as u32 >> 16));
        let per_primitive = patch_constants.filter(|_| stage == Some(Stage::Mesh));
        let outputs = outputs.and_then(|outputs| Outputs::read(outputs, per_primitive));
        let reflection = reflection.and_then(bitcode_of).unwrap_or_default();
        Ok(Self { bitcode, reflection, debug, summary: Summary { stage, outputs } })
    }
}

type Part<'a> = ([u8; 4], &'a [u8]);

/// The name and the bytes of each part of a container, in order. Bare bitcode has none.
pub fn parts(blob: &[u8]) -> Result<Vec<Part<'_>>, Error> {
    each_part(blob)?.collect()
}

pub(crate) fn find_parts<'a, const N: usize>(
    bytes: &'a [u8],
    names: [&[u8; 4]; N],
) -> Result<[Option<&'a [u8]>; N], Error> {
    let mut found = [None; N];
    for part in each_part(bytes)? {
        let (name, data) = part?;
        if let Some(at) = names.iter().position(|&wanted| *wanted == name) {
            found[at] = Some(data);
        }
    }
    Ok(found)
}

/// The digest is not checked: unsigned blobs have none.
fn each_part(bytes: &[u8]) -> Result<impl Iterator<Item = Result<Part<'_>, Error>>, Error> {
    let (size, part_count) = match (word_at(bytes, 24), word_at(bytes, 28)) {
        _ if bytes.starts_with(BITCODE_MAGIC) => (0, 0),
        _ if !bytes.starts_with(b"DXBC") => return Err(Error::NotDxil(identify(bytes))),
        (Some(size), Some(part_count)) => (size, part_count),
        _ => return Err(damaged("it is truncated inside its header")),
    };
    let bytes = bytes.get(..size).ok_or_else(|| {
        damaged(format!("it is truncated to {} of its {size} bytes", bytes.len()))
    })?;
    let outside = |index| damaged(format!("part {index} lies outside it"));
    Ok((0..part_count).map(move |index| part(bytes, index).ok_or_else(|| outside(index))))
}

fn word_at(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
}

fn part(container: &[u8], index: usize) -> Option<Part<'_>> {
    let offset = word_at(container.get(HEADER_SIZE..)?, index.checked_mul(4)?)?;
    let part = container.get(offset..)?;
    Some((*part.first_chunk()?, part.get(8..)?.get(..word_at(part, 4)?)?))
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
