//! The container that wraps DXIL and DXBC, and what can be learnt from it without reading code.

mod signature;

pub(crate) use signature::{SignaturePart, SignatureRow};

use crate::codec::{Decoder, Encoder};
use crate::shader::linkage::Outputs;
use crate::{Error, Stage};
use signature::Records;

const BITCODE_MAGIC: &[u8] = b"BC\xc0\xde";
/// The magic, a digest, a version, the size and the part count.
const HEADER_SIZE: usize = 32;
const BEFORE_MODEL_4: &str =
    "this is Shader Model 1, 2 or 3, which Direct3D 12 lacks too; compile it for 4.0 or later";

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
    pub code: Code<'a>,
    pub summary: Summary,
}

pub(crate) enum Code<'a> {
    Dxil {
        bitcode: &'a [u8],
        /// A second module with names and layouts, or nothing.
        reflection: &'a [u8],
        /// The same code with debug information, or nothing.
        debug: &'a [u8],
    },
    Dxbc(DxbcParts<'a>),
}

/// A Level 9 program beside these is of no use to Direct3D 12.
pub(crate) struct DxbcParts<'a> {
    pub stage: Stage,
    pub model: (u32, u32),
    /// What follows the version and the length.
    pub tokens: &'a [u8],
    /// Inputs, outputs and patch constants.
    pub signatures: [Option<SignaturePart<&'a [u8]>>; 3],
    /// Names and layouts, or nothing.
    pub rdef: &'a [u8],
}

impl<'a> Container<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, Error> {
        if bytes.starts_with(BITCODE_MAGIC) {
            let code = Code::Dxil { bitcode: bytes, reflection: &[], debug: &[] };
            return Ok(Self { code, summary: Summary { stage: None, outputs: None } });
        }
        let [program, debug_program, reflection, outputs, patch_constants] =
            find_parts(bytes, [b"DXIL", b"ILDB", b"STAT", b"OSG1", b"PSG1"])?;
        let debug = program.and(debug_program).and_then(bitcode_of).unwrap_or_default();
        let Some(program) = program.or(debug_program) else { return Self::read_dxbc(bytes) };
        let bitcode =
            bitcode_of(program).ok_or_else(|| damaged("its DXIL part has a bad header"))?;
        let stage = word_at(program, 0).and_then(|version| Stage::from_kind(version as u32 >> 16));
        let [outputs, patch_constants] = [outputs, patch_constants]
            .map(|part| Some(SignaturePart { bytes: part?, records: Records::WithPrecision }));
        let outputs = signature::outputs(stage, outputs, patch_constants);
        let reflection = reflection.and_then(bitcode_of).unwrap_or_default();
        Ok(Self {
            code: Code::Dxil { bitcode, reflection, debug },
            summary: Summary { stage, outputs },
        })
    }

    fn read_dxbc(bytes: &'a [u8]) -> Result<Self, Error> {
        let [model_5, model_4, rdef, level_9, library, effect] =
            find_parts(bytes, [b"SHEX", b"SHDR", b"RDEF", b"Aon9", b"LIBF", b"FX10"])?;
        let program =
            model_5.or(model_4).ok_or(Error::NotDxil(match (level_9, library, effect) {
                (Some(_), ..) => BEFORE_MODEL_4,
                (_, Some(_), _) => {
                    "this is one of FXC's libraries, which Direct3D 12 lacks too; link it first"
                }
                (.., Some(_)) => {
                    "this is an effect; compile each of its shaders with its own profile"
                }
                _ => "this container holds no shader; pass the file that DXC wrote with -Fo",
            }))?;
        let bad_header = || damaged("its Shader Model 4 or 5 part has a bad header");
        let [version, length] = Decoder::new(program).words().ok_or_else(bad_header)?;
        let model = (version >> 4 & 0xf, version & 0xf);
        let stage = Some(version >> 16)
            .filter(|&kind| kind <= Stage::Compute as u32)
            .and_then(Stage::from_kind);
        let (stage, tokens) =
            match (model, stage, program.get(8..(length as usize).saturating_mul(4))) {
                ((1..=3, _), ..) => return Err(Error::NotDxil(BEFORE_MODEL_4)),
                ((4 | 5, 0 | 1), Some(stage), Some(tokens)) => (stage, tokens),
                _ => return Err(bad_header()),
            };
        let find = |names| -> Result<_, Error> {
            let kinds = [Records::WithPrecision, Records::WithStream, Records::Plain];
            let mut parts = find_parts::<3>(bytes, names)?.into_iter().zip(kinds);
            Ok(parts.find_map(|(part, records)| Some(SignaturePart { bytes: part?, records })))
        };
        // Only outputs have streams. A name that is repeated finds nothing the second time.
        let signatures = [
            find([b"ISG1", b"ISG1", b"ISGN"])?,
            find([b"OSG1", b"OSG5", b"OSGN"])?,
            find([b"PSG1", b"PSG1", b"PCSG"])?,
        ];
        let outputs = signature::outputs(Some(stage), signatures[1], signatures[2]);
        let parts = DxbcParts { stage, model, tokens, signatures, rdef: rdef.unwrap_or_default() };
        Ok(Self { code: Code::Dxbc(parts), summary: Summary { stage: Some(stage), outputs } })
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
    } else if matches!(start, [_, 1..=3, 0xfe | 0xff, 0xff, ..]) {
        BEFORE_MODEL_4
    } else if is_text || is_utf16 {
        "this is text; if it is HLSL, compile it first, as in `dxc -T cs_6_0 -Fo out.dxil in.hlsl`"
    } else {
        "the blob starts with neither a DXBC container nor LLVM bitcode"
    }
}
