//! What a stage writes for the next one, from the signatures in its container.
//!
//! Direct3D links classic stages by packed row, and a mesh shader to a pixel shader by semantic.

use crate::codec::{Decoder, Encoder};

pub(crate) const SIGNATURE_ROWS: usize = 32;
const ELEMENT_BYTES: usize = 32;
/// Four streams, of 32 rows, of four components.
pub(crate) const MOST_ELEMENTS: usize = 512;

/// A semantic's name and index in 48 bits, so that it fits a recorded fact beside a [`Place`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Semantic(pub u64);

impl Semantic {
    /// FNV-1a, whose top bits mix best.
    pub fn new(name: &[u8], index: u32) -> Self {
        let bytes = index.to_le_bytes().into_iter().chain(name.iter().map(u8::to_ascii_uppercase));
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(bytes.chain([0; 4]).fold(0xcbf2_9ce4_8422_2325, mix) >> 16)
    }
}

/// Adjacent components of one location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub location: u8,
    pub components: u8,
    pub is_per_primitive: bool,
}

impl Place {
    pub fn bits(self) -> u16 {
        u16::from_le_bytes([self.components | u8::from(self.is_per_primitive) << 4, self.location])
    }

    pub fn from_bits(bits: u16) -> Self {
        let [low, location] = bits.to_le_bytes();
        Self { location, components: low & 0xf, is_per_primitive: low & 0x10 != 0 }
    }

    pub fn first_column(self) -> u32 {
        self.components.trailing_zeros() % 8
    }

    pub fn columns(self) -> u32 {
        (self.components >> self.first_column()).trailing_ones()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Output {
    semantic: Semantic,
    place: Place,
    stream: u32,
    is_system_value: bool,
}

/// One entry for each packed row of each element.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Outputs(Vec<Output>);

impl Outputs {
    /// A mesh shader's outputs for each primitive follow those for each vertex.
    pub fn read(per_vertex: &[u8], per_primitive: Option<&[u8]>) -> Option<Self> {
        let mut outputs = Self::default();
        outputs.add(per_vertex, false)?;
        per_primitive.map_or(Some(()), |part| outputs.add(part, true))?;
        Some(outputs)
    }

    fn add(&mut self, part: &[u8], is_per_primitive: bool) -> Option<()> {
        let ([count, offset], rows_before) = (Decoder::new(part).words()?, self.rows());
        let elements = part.get(offset as usize..)?.chunks_exact(ELEMENT_BYTES);
        for element in elements.take(MOST_ELEMENTS.min(count as usize)) {
            let [stream, name, index, system_value, _, row, mask] =
                Decoder::new(element).words()?;
            let name = std::ffi::CStr::from_bytes_until_nul(part.get(name as usize..)?).ok()?;
            if (row as usize) < SIGNATURE_ROWS {
                let (location, components) = ((rows_before + row) as u8, mask as u8 & 0xf);
                self.0.push(Output {
                    semantic: Semantic::new(name.to_bytes(), index),
                    place: Place { location, components, is_per_primitive },
                    stream,
                    is_system_value: system_value != 0,
                });
            }
        }
        Some(())
    }

    pub fn rows(&self) -> u32 {
        self.0.iter().map(|output| u32::from(output.place.location) + 1).max().unwrap_or(0)
    }

    /// Where to read an input that is packed at `own`: just that, if the two sides agree, so that
    /// one translation serves all such pipelines. It has no components if nothing is written.
    pub fn place(&self, semantic: Semantic, own: Place, stream: u32, by_row_too: bool) -> Place {
        let mut outputs = self.0.iter().filter(|output| output.stream == stream);
        if let Some(&Output { place, .. }) = outputs.clone().find(|it| it.semantic == semantic) {
            let columns = place.columns().min(own.columns());
            return Place { components: ((1 << columns) - 1) << place.first_column(), ..place };
        }
        let in_row = outputs.by_ref().filter(|output| {
            by_row_too && !output.is_system_value && output.place.location == own.location
        });
        let written = in_row.fold(0, |all, output| all | output.place.components) & own.components;
        let columns = (written >> own.first_column()).trailing_ones();
        Place { components: ((1 << columns) - 1) << own.first_column(), ..own }
    }

    pub fn encode(&self, out: &mut Encoder) {
        out.list(&self.0, |out, output| {
            out.long(output.semantic.0);
            out.words(&[output.place.bits().into(), output.stream, output.is_system_value.into()]);
        });
    }

    pub fn decode(from: &mut Decoder) -> Option<Self> {
        let outputs = from.list(|from| {
            let (semantic, [place, stream, is_system_value]) =
                (Semantic(from.long()?), from.words()?);
            let place = Place::from_bits(place as u16);
            Some(Output { semantic, place, stream, is_system_value: is_system_value != 0 })
        });
        outputs.map(Self)
    }
}
