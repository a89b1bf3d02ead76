//! A local root signature, which gives the layout of a shader record.

use ferry_translator::internal::Declaration;
use ferry_translator::{ResourceClass, RootData, Source};

use crate::abi::{self, Status, object_mut};
use crate::converter::{Converter, change};
use crate::log::{bad_argument, guard};

/// Addresses and descriptor handles have this size and alignment.
const HANDLE_BYTES: u32 = 8;

#[derive(Default)]
pub(crate) struct LocalRoot {
    ranges: Vec<Range>,
    bytes: u32,
    /// The offset of the table that ranges are being added to, and how many ranges came before it.
    open_table: Option<(u32, usize)>,
    /// A descriptor handle counts bytes. These give the size of a resource's and a sampler's.
    pub handle_shifts: [u32; 2],
}

struct Range {
    class: u32,
    space: u32,
    first: u32,
    count: u32,
    source: Source,
}

impl LocalRoot {
    /// Where a resource's first register is, if this signature has it.
    pub fn find(&self, class: ResourceClass, at: Declaration) -> Option<Source> {
        self.ranges.iter().find_map(|range| {
            let steps = at.first.checked_sub(range.first).filter(|&steps| steps < range.count)?;
            ((range.class, range.space) == (class as u32, at.space)).then(|| match range.source {
                Source::Table { start, offset, .. } => Source::Table {
                    start,
                    start_shift: self.handle_shifts[usize::from(class == ResourceClass::Sampler)],
                    offset: offset.wrapping_add(steps),
                },
                source => source,
            })
        })
    }

    fn reserve(&mut self, bytes: u32, alignment: u32) -> u32 {
        let offset = self.bytes.checked_next_multiple_of(alignment).unwrap_or(self.bytes);
        self.bytes = offset.saturating_add(bytes);
        offset
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_add_local_root_constants(
    converter: Option<&mut Converter>,
    space: u32,
    first: u32,
    words: u32,
) {
    change(converter, |it| {
        let local = &mut it.bindings.local;
        let data = RootData::ShaderRecord(local.reserve(words.saturating_mul(4), 4));
        let (class, source) = (abi::RESOURCE_CLASS_CBV, Source::Constants { data, words });
        local.ranges.push(Range { class, space, first, count: 1, source });
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_add_local_root_descriptor(
    converter: Option<&mut Converter>,
    class: u32,
    space: u32,
    first: u32,
) {
    change(converter, |it| {
        let local = &mut it.bindings.local;
        let data = RootData::ShaderRecord(local.reserve(HANDLE_BYTES, HANDLE_BYTES));
        local.ranges.push(Range { class, space, first, count: 1, source: Source::Address(data) });
        Ok(())
    });
}

/// Outside `begin` and `end`, the range is a table by itself.
#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_add_local_root_descriptor_table(
    converter: Option<&mut Converter>,
    class: u32,
    space: u32,
    first: u32,
    count: u32,
    offset: u32,
) {
    change(converter, |it| {
        let local = &mut it.bindings.local;
        let open = local.open_table.map(|(at, _)| at);
        let at = open.unwrap_or_else(|| local.reserve(HANDLE_BYTES, HANDLE_BYTES));
        let source =
            Source::Table { start: Some(RootData::ShaderRecord(at)), start_shift: 0, offset };
        local.ranges.push(Range { class, space, first, count, source });
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_begin_local_root_descriptor_table(
    converter: Option<&mut Converter>,
) -> Status {
    guard(|| {
        let local = &mut object_mut(converter)?.settings.bindings.local;
        if local.open_table.is_some() {
            return Err(bad_argument("a local table is begun inside another"));
        }
        local.open_table = Some((local.reserve(HANDLE_BYTES, HANDLE_BYTES), local.ranges.len()));
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_end_local_root_descriptor_table(
    converter: Option<&mut Converter>,
) -> Status {
    guard(|| {
        let local = &mut object_mut(converter)?.settings.bindings.local;
        match local.open_table.take() {
            Some((_, before)) if before < local.ranges.len() => Ok(()),
            _ => Err(bad_argument("a local table is ended that was not begun, or has no range")),
        }
    })
}
