//! The stored form of options, which is also what a cache key hashes.
//!
//! The first options have fixed places. Any other follows a tag, and only if it is not at its
//! default, so that adding an option changes no key.

use super::{NamedOption, Options, RegisterShifts, StreamOutputEntry, VertexInput};
use crate::BindingMap;
use crate::codec::{Decoder, Encoder, stored};

/// A binding map follows.
const BINDINGS: u32 = 1;
const DEBUG_INFO: u32 = 2;
/// The name and the value of one option follow, as text. These are sorted by name.
const NAMED: u32 = 3;
/// The name of one workaround follows. These are sorted by name.
const WORKAROUND: u32 = 4;

/// The named options that have a place or a tag of their own.
const PLACED: [&str; 5] =
    ["flip-y", "invariant-position", "force-precise", "max-tessellation-factor", "debug-info"];

stored!(struct RegisterShifts { b, t, u, s, counter });
stored!(struct VertexInput { semantic, index, location });
stored!(struct StreamOutputEntry {
    semantic, stream, index, first_component, component_count, buffer,
});

impl Options {
    /// A canonical form for cache keys and stored runs. Every later version reads it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Encoder::default();
        out.put(&self.shifts).put(&self.vertex_inputs);
        out.put(&self.flip_y).put(&self.invariant_position).put(&self.force_precise);
        out.put(&self.max_tessellation_factor).put(&self.output_swizzles);
        out.put(&self.stream_output).put(&self.stream_output_strides);
        if self.bindings != BindingMap::default() {
            out.put(&BINDINGS).put(&self.bindings);
        }
        if self.debug_info {
            out.put(&DEBUG_INFO);
        }
        write_named(&mut out, Self::NAMED, self);
        let mut workarounds: Vec<_> = self.workarounds.iter().map(|it| it.name()).collect();
        workarounds.sort_unstable();
        for name in workarounds {
            out.put(&WORKAROUND).text(name);
        }
        out.finish()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. `None` if the bytes are anything else.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut from = Decoder::new(bytes);
        let mut options = Self {
            shifts: from.get()?,
            vertex_inputs: from.get()?,
            flip_y: from.get()?,
            invariant_position: from.get()?,
            force_precise: from.get()?,
            max_tessellation_factor: from.get()?,
            output_swizzles: from.get()?,
            stream_output: from.get()?,
            stream_output_strides: from.get()?,
            ..Self::default()
        };
        while !from.is_empty() {
            match from.word()? {
                BINDINGS => options.bindings = from.get()?,
                DEBUG_INFO => options.debug_info = true,
                NAMED => options.set(&from.text()?, &from.text()?).ok()?,
                WORKAROUND => options.workarounds.insert(from.text()?.parse().ok()?),
                _ => return None,
            }
        }
        Some(options)
    }
}

pub(super) fn write_named<O>(out: &mut Encoder, all: &[NamedOption<O>], options: &O) {
    let is_stored = |it: &&NamedOption<O>| !(it.is_default)(options) && !PLACED.contains(&it.name);
    let mut changed: Vec<_> = all.iter().filter(is_stored).collect();
    changed.sort_unstable_by_key(|option| option.name);
    for option in changed {
        out.put(&NAMED).counted(option.name.as_bytes()).put(&option.get(options));
    }
}
