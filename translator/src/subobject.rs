//! The subobjects that a ray-tracing library declares, from its runtime data (`RDAT`).

use crate::codec::Decoder;
use crate::front::container;
use crate::{Error, limits};

/// A named part of a Direct3D state object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subobject {
    /// Its name in HLSL.
    pub name: String,
    /// What it is.
    pub kind: SubobjectKind,
}

/// The subobjects of DXR. Flags keep Direct3D 12's numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SubobjectKind {
    /// `D3D12_STATE_OBJECT_CONFIG`
    #[non_exhaustive]
    StateObjectConfig {
        /// `D3D12_STATE_OBJECT_FLAGS`
        flags: u32,
    },
    /// The bytes for [`RootSignature::parse`](crate::RootSignature::parse).
    GlobalRootSignature(Vec<u8>),
    /// The bytes for [`RootSignature::parse`](crate::RootSignature::parse).
    LocalRootSignature(Vec<u8>),
    /// With no exports, the subobject is the default for all.
    #[non_exhaustive]
    Association {
        /// The name of the subobject that is associated.
        subobject: String,
        /// The shaders and hit groups that get it.
        exports: Vec<String>,
    },
    /// `D3D12_RAYTRACING_SHADER_CONFIG`
    #[non_exhaustive]
    ShaderConfig {
        /// The size of the largest ray payload.
        max_payload_bytes: u32,
        /// The size of the largest hit attributes.
        max_attribute_bytes: u32,
    },
    /// `D3D12_RAYTRACING_PIPELINE_CONFIG1`
    #[non_exhaustive]
    PipelineConfig {
        /// How deeply calls to `TraceRay` may nest.
        max_recursion_depth: u32,
        /// `D3D12_RAYTRACING_PIPELINE_FLAGS`
        flags: u32,
        /// False for the older `D3D12_RAYTRACING_PIPELINE_CONFIG`, which has none.
        has_flags: bool,
    },
    /// `D3D12_HIT_GROUP_DESC`
    #[non_exhaustive]
    HitGroup {
        /// Whether it is for procedural primitives, not triangles.
        is_procedural: bool,
        /// The name of its any-hit shader.
        any_hit: Option<String>,
        /// The name of its closest-hit shader.
        closest_hit: Option<String>,
        /// The name of its intersection shader.
        intersection: Option<String>,
    },
}

/// The subobjects of a library, in the order that it keeps them. Any other shader has none.
pub fn subobjects(blob: &[u8]) -> Result<Vec<Subobject>, Error> {
    Ok(subobjects_in_place(blob)?.into_iter().map(|(subobject, _)| subobject).collect())
}

/// Each subobject, with the part of `blob` that is its root signature, if it has one.
pub fn subobjects_in_place(blob: &[u8]) -> Result<Vec<(Subobject, &[u8])>, Error> {
    let [Some(data)] = container::find_parts(blob, [b"RDAT"])? else { return Ok(Vec::new()) };
    let mut tables = Tables::find(data).ok_or_else(damaged)?;
    let subobjects = tables.subobjects();
    limits::SUBOBJECT_BYTES.check(tables.bytes_copied)?;
    subobjects.ok_or_else(damaged)
}

fn damaged() -> Error {
    Error::Container("its runtime data is inconsistent".into())
}

#[derive(Default)]
struct Tables<'a> {
    strings: &'a [u8],
    /// Arrays of words, each after its length.
    indices: &'a [u8],
    raw_bytes: &'a [u8],
    records: &'a [u8],
    /// Records can share data, so the size of the blob does not bound this.
    bytes_copied: usize,
}

impl<'a> Tables<'a> {
    fn find(data: &'a [u8]) -> Option<Self> {
        let (mut header, mut tables) = (Decoder::new(data), Self::default());
        let [_version, part_count] = header.words()?;
        for _ in 0..part_count {
            let part = data.get(header.word()? as usize..)?;
            let [kind, size] = Decoder::new(part).words()?;
            *match kind {
                1 => &mut tables.strings,
                2 => &mut tables.indices,
                5 => &mut tables.raw_bytes,
                6 => &mut tables.records,
                _ => continue,
            } = part[8..].get(..size as usize)?;
        }
        Some(tables)
    }

    fn subobjects(&mut self) -> Option<Vec<(Subobject, &'a [u8])>> {
        let Some([count, stride]) = Decoder::new(self.records).words() else { return Some(vec![]) };
        let records = self.records[8..].get(..(count as usize).checked_mul(stride as usize)?)?;
        let mut subobjects = Vec::new();
        for record in records.chunks(stride.max(1) as usize) {
            let mut fields = Decoder::new(record);
            let [kind, name] = fields.words()?;
            let payload = if matches!(kind, 1 | 2) { self.bytes(fields.words()?)? } else { &[] };
            let kind = match kind {
                0 => SubobjectKind::StateObjectConfig { flags: fields.word()? },
                1 => SubobjectKind::GlobalRootSignature(self.copy(payload)?),
                2 => SubobjectKind::LocalRootSignature(self.copy(payload)?),
                8 => SubobjectKind::Association {
                    subobject: self.text(fields.word()?)?,
                    exports: self.texts(fields.word()?)?,
                },
                9 => SubobjectKind::ShaderConfig {
                    max_payload_bytes: fields.word()?,
                    max_attribute_bytes: fields.word()?,
                },
                10 | 12 => SubobjectKind::PipelineConfig {
                    max_recursion_depth: fields.word()?,
                    flags: if kind == 12 { fields.word()? } else { 0 },
                    has_flags: kind == 12,
                },
                11 => {
                    let is_procedural = fields.word()? != 0;
                    let mut shader =
                        || Some(Some(self.text(fields.word()?)?).filter(|name| !name.is_empty()));
                    let (any_hit, closest_hit, intersection) = (shader()?, shader()?, shader()?);
                    SubobjectKind::HitGroup { is_procedural, any_hit, closest_hit, intersection }
                }
                _ => continue,
            };
            subobjects.push((Subobject { name: self.text(name)?, kind }, payload));
        }
        Some(subobjects)
    }

    fn copy(&mut self, bytes: &[u8]) -> Option<Vec<u8>> {
        self.bytes_copied += bytes.len() + size_of::<String>();
        (self.bytes_copied <= limits::SUBOBJECT_BYTES.max).then(|| bytes.to_vec())
    }

    fn bytes(&self, [offset, size]: [u32; 2]) -> Option<&'a [u8]> {
        self.raw_bytes.get(offset as usize..)?.get(..size as usize)
    }

    fn text(&mut self, offset: u32) -> Option<String> {
        let text =
            std::ffi::CStr::from_bytes_until_nul(self.strings.get(offset as usize..)?).ok()?;
        String::from_utf8(self.copy(text.to_bytes())?).ok()
    }

    fn texts(&mut self, index: u32) -> Option<Vec<String>> {
        if index == u32::MAX {
            return Some(Vec::new());
        }
        let array = self.indices.get((index as usize).checked_mul(4)?..)?;
        Decoder::new(array).list(|from| self.text(from.word()?))
    }
}
