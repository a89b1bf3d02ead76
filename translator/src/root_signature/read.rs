//! The serialised form: a header, and arrays that it finds by their offsets.

use super::Result;
use super::{
    DescriptorRange, RootParameter, RootParameterKind, RootSignature, StaticSampler, refusal,
};
use crate::codec::Decoder;
use crate::front::container;
use crate::{ResourceClass, Stage, Stages, limits};

const VERSION_1_0: u32 = 1;
pub(super) const VERSION_1_2: u32 = 3;
/// As a count, this is unbounded; as an offset, appended.
pub(super) const OPEN: u32 = u32::MAX;

/// Shader visibilities from 1, each with the flag that denies it.
const VISIBILITIES: [(Stage, u32); 7] = [
    (Stage::Vertex, 0x2),
    (Stage::Hull, 0x4),
    (Stage::Domain, 0x8),
    (Stage::Geometry, 0x10),
    (Stage::Pixel, 0x20),
    (Stage::Amplification, 0x100),
    (Stage::Mesh, 0x200),
];

struct Reader<'a> {
    bytes: &'a [u8],
    version: u32,
    flags: u32,
    /// Tables can share their ranges, so the size of the blob does not bound this.
    range_count: usize,
}

pub(super) fn root_signature(blob: &[u8]) -> Result<RootSignature> {
    let bytes = match blob.starts_with(b"DXBC") {
        true => container::find_parts(blob, [b"RTS0"])?[0].ok_or_else(|| {
            refusal("the blob holds none; give the shader a [RootSignature] attribute")
        })?,
        false => blob,
    };
    let [version, parameter_count, parameters_at, sampler_count, samplers_at, flags] =
        words(&mut Decoder::new(bytes))?;
    if !(VERSION_1_0..=VERSION_1_2).contains(&version) {
        return Err(refusal("the blob is not a serialised one of version 1.0, 1.1 or 1.2"));
    }
    limits::ROOT_SIGNATURE_RANGES.check(parameter_count.saturating_add(sampler_count) as usize)?;
    let mut reader = Reader { bytes, version, flags, range_count: 0 };
    let (mut parameters, mut samplers) = (reader.at(parameters_at), reader.at(samplers_at));
    Ok(RootSignature {
        flags,
        parameters: (0..parameter_count)
            .map(|_| reader.parameter(&mut parameters))
            .collect::<Result<_>>()?,
        static_samplers: (0..sampler_count)
            .map(|_| reader.sampler(&mut samplers))
            .collect::<Result<_>>()?,
    })
}

fn words<const N: usize>(from: &mut Decoder) -> Result<[u32; N]> {
    from.words().ok_or_else(|| refusal("it is truncated"))
}

impl<'a> Reader<'a> {
    fn at(&self, offset: u32) -> Decoder<'a> {
        Decoder::new(self.bytes.get(offset as usize..).unwrap_or_default())
    }

    fn stages(&self, visibility: u32) -> Result<Stages> {
        let visible = match (visibility as usize).checked_sub(1).map(|at| VISIBILITIES.get(at)) {
            None => Stages::ALL,
            Some(Some(&(stage, _))) => Stages::from_iter([stage]),
            Some(None) => return Err(refusal(format!("{visibility} is not a shader visibility"))),
        };
        let denied = VISIBILITIES.into_iter().filter(|(_, flag)| self.flags & flag != 0);
        Ok(Stages(visible.0 & !Stages::from_iter(denied.map(|(stage, _)| stage)).0))
    }

    fn parameter(&mut self, from: &mut Decoder) -> Result<RootParameter> {
        let [kind, visibility, payload_at] = words(from)?;
        let mut payload = self.at(payload_at);
        let kind = match kind {
            0 => RootParameterKind::Table(self.table(&mut payload)?),
            1 => {
                let [register, space, words] = words(&mut payload)?;
                RootParameterKind::Constants { space, register, words }
            }
            2..=4 => {
                let classes = [ResourceClass::Cbv, ResourceClass::Srv, ResourceClass::Uav];
                let [register, space] = words(&mut payload)?;
                RootParameterKind::Descriptor { class: classes[kind as usize - 2], space, register }
            }
            _ => return Err(refusal(format!("{kind} is not a type of root parameter"))),
        };
        Ok(RootParameter { stages: self.stages(visibility)?, kind })
    }

    fn table(&mut self, payload: &mut Decoder) -> Result<Vec<DescriptorRange>> {
        let [range_count, ranges_at] = words(payload)?;
        self.range_count = self.range_count.saturating_add(range_count as usize);
        limits::ROOT_SIGNATURE_RANGES.check(self.range_count)?;
        let (mut from, mut ranges) = (self.at(ranges_at), Vec::<DescriptorRange>::new());
        for _ in 0..range_count {
            let [class, count, first, space] = words(&mut from)?;
            // The flags say when descriptors and data may change, which no shader depends on.
            if self.version > VERSION_1_0 {
                words::<1>(&mut from)?;
            }
            let offset = match (words(&mut from)?, ranges.last()) {
                ([OPEN], None) => 0,
                ([OPEN], Some(last)) => (last.count.and_then(|n| last.offset.checked_add(n)))
                    .ok_or_else(|| refusal("a range is appended to an unbounded one"))?,
                ([offset], _) => offset,
            };
            let class = ResourceClass::decode(class)
                .map_err(|_| refusal(format!("{class} is not a type of descriptor range")))?;
            let is_sampler = |class| class == ResourceClass::Sampler;
            if ranges.last().is_some_and(|last| is_sampler(last.class) != is_sampler(class)) {
                return Err(refusal("a table mixes samplers with other descriptors"));
            }
            let count = Some(count).filter(|&count| count != OPEN);
            ranges.push(DescriptorRange { class, space, first, count, offset });
        }
        Ok(ranges)
    }

    fn sampler(&self, from: &mut Decoder) -> Result<StaticSampler> {
        let [filter, u, v, w, bias, max_anisotropy, comparison, border_color] = words(from)?;
        let [min_lod, max_lod, register, space, visibility] = words(from)?;
        let [flags] = if self.version < VERSION_1_2 { [0] } else { words(from)? };
        Ok(StaticSampler {
            filter,
            address_modes: [u, v, w],
            mip_lod_bias: f32::from_bits(bias),
            max_anisotropy,
            comparison,
            border_color,
            min_lod: f32::from_bits(min_lod),
            max_lod: f32::from_bits(max_lod),
            register,
            space,
            stages: self.stages(visibility)?,
            flags,
        })
    }
}
