//! What a stage writes for the next one, from the signatures in its container.
//!
//! Direct3D links classic stages by packed row, and a mesh shader to a pixel shader by semantic.

use crate::codec::{Decoder, Encoder};

pub(crate) const SIGNATURE_ROWS: usize = 32;
/// Stands for the stream of a hull shader's patch constants, which have rows of their own.
const PATCH: u32 = u32::MAX;
/// Four streams, of 32 rows, of four components.
pub(crate) const MAX_ELEMENTS: usize = 512;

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

    /// Whether the two can be consecutive rows of one array.
    pub fn follows(self, previous: Self) -> bool {
        self == Self { location: previous.location.wrapping_add(1), ..previous }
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
    /// A `D3D_NAME`, or 0.
    system_value: u32,
}

/// One entry for each packed row of each element.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Outputs(Vec<Output>);

impl Outputs {
    pub fn add(&mut self, semantic: Semantic, place: Place, stream: u32, system_value: u32) {
        self.0.push(Output { semantic, place, stream, system_value });
    }

    pub fn with_patch_constants(mut self, constants: Self) -> Self {
        self.0.extend(constants.0.into_iter().map(|output| Output { stream: PATCH, ..output }));
        self
    }

    pub fn rows(&self) -> u32 {
        rows(self.0.iter().filter(|output| output.stream != PATCH))
    }

    pub fn patch_rows(&self) -> u32 {
        rows(self.in_stream(PATCH))
    }

    pub fn patch_place(&self, semantic: Semantic) -> Option<Place> {
        self.in_stream(PATCH).find(|it| it.semantic == semantic).map(|it| it.place)
    }

    pub fn patch_components(&self, row: u32) -> u8 {
        let in_row = self.in_stream(PATCH).filter(|it| u32::from(it.place.location) == row);
        in_row.fold(0, |all, output| all | output.place.components)
    }

    pub fn has(&self, semantic: Semantic, stream: u32) -> bool {
        self.in_stream(stream).any(|it| it.semantic == semantic)
    }

    /// Where to read an input that is packed at `own`: just that, if the two sides agree, so that
    /// one translation serves all such pipelines. It has no components if nothing is written.
    pub fn place(&self, semantic: Semantic, own: Place, stream: u32, by_row_too: bool) -> Place {
        let outputs = self.in_stream(stream);
        if let Some(&Output { place, .. }) = outputs.clone().find(|it| it.semantic == semantic) {
            let columns = place.columns().min(own.columns());
            return Place { components: ((1 << columns) - 1) << place.first_column(), ..place };
        }
        let in_row = outputs.filter(|output| {
            by_row_too && output.system_value == 0 && output.place.location == own.location
        });
        let written = in_row.fold(0, |all, output| all | output.place.components) & own.components;
        let columns = (written >> own.first_column()).trailing_ones();
        Place { components: ((1 << columns) - 1) << own.first_column(), ..own }
    }

    /// How many clip or cull distances come before those of this semantic.
    pub fn distances_before(&self, semantic: Semantic, stream: u32) -> Option<u32> {
        let own = self.in_stream(stream).find(|output| output.semantic == semantic)?;
        let start = |output: &Output| (output.place.location, output.place.first_column());
        let earlier = (self.in_stream(stream))
            .filter(|other| other.system_value == own.system_value && start(other) < start(own));
        Some(earlier.map(|other| other.place.columns()).sum())
    }

    fn in_stream(&self, stream: u32) -> impl Iterator<Item = &Output> + Clone {
        self.0.iter().filter(move |output| output.stream == stream)
    }

    pub fn encode(&self, out: &mut Encoder) {
        out.list(&self.0, |out, output| {
            out.long(output.semantic.0);
            out.words(&[output.place.bits().into(), output.stream, output.system_value]);
        });
    }

    pub fn decode(from: &mut Decoder) -> Option<Self> {
        let outputs = from.list(|from| {
            let (semantic, [place, stream, system_value]) = (Semantic(from.long()?), from.words()?);
            let place = Place::from_bits(place as u16);
            Some(Output { semantic, place, stream, system_value })
        });
        outputs.map(Self)
    }
}

fn rows<'a>(outputs: impl Iterator<Item = &'a Output>) -> u32 {
    outputs.map(|output| u32::from(output.place.location) + 1).max().unwrap_or(0)
}
