//! Stream output, as transform feedback.

use super::declare::{Interface, Named};
use super::layout::Layout;
use super::variable::{Form, IoVariable, Mirror};
use super::varyings::decorate_stream;
use crate::error::{Fault, Result};
use crate::host::Capture;
use crate::ir::{Capability, Decoration, ExecutionMode, Program, StorageClass};
use crate::shader::{Element, Signature};
use crate::{Error, Options, StreamOutputEntry};

const BUFFERS: usize = 4;
/// `D3D12_SO_BUFFER_MAX_STRIDE_IN_BYTES`
const MAX_STRIDE: u32 = 2048;

/// Adjacent components of one row of an output, and where they go.
#[derive(Clone, Copy)]
struct Piece {
    output: usize,
    row: u32,
    first_column: u32,
    columns: u32,
    to: Capture,
}

pub(super) fn declare(
    program: &mut Program,
    interface: &mut Interface,
    mirrors: &mut Vec<Mirror>,
) -> Result<()> {
    let Layout { options, entry, remapped, .. } = interface.layout;
    let pieces = if !remapped.captures.is_empty() {
        host_pieces(program, &entry.outputs, &remapped.captures)?
    } else if !options.stream_output.is_empty() && interface.layout.feeds_rasterizer() {
        declared_pieces(&entry.outputs, options)?
    } else {
        return Ok(());
    };
    program.capability(Capability::TransformFeedback);
    program.mode(ExecutionMode::Xfb, &[]);

    let mut taken = Vec::new();
    let mut free = free_locations(&mut interface.layout);
    for Piece { output: id, row, first_column, columns, to: capture } in pieces {
        let named = Named { signature: Signature::Output, id, element: &entry.outputs[id] };
        let (from, first) = interface.locate(program, named, row.into(), first_column)?;
        let is_varying = from.class == StorageClass::Output
            && interface.layout.built_in(Signature::Output, named.element).is_none();
        let is_whole = from.form.rows() == 1 && columns == from.form.columns();
        // A variable is captured whole and once. Anything else takes a copy of its own.
        let captured = if is_varying && is_whole && !taken.contains(&from.pointer) {
            taken.push(from.pointer);
            from
        } else {
            let stream = named.element.stream;
            let to = IoVariable::new(StorageClass::Output, from.component, Form::vector(columns));
            let to = interface.place(program, to, free.next().unwrap_or(u32::MAX), 0);
            decorate_stream(program, &interface.layout, to, stream);
            mirrors.push(Mirror { from, first, to, stream });
            to
        };
        program.decorate_with(captured.pointer, Decoration::XfbBuffer, capture.buffer);
        program.decorate_with(captured.pointer, Decoration::XfbStride, capture.stride);
        program.decorate_with(captured.pointer, Decoration::Offset, capture.offset);
    }
    Ok(())
}

fn declared_pieces(outputs: &[Element], options: &Options) -> Result<Vec<Piece>> {
    let strides = strides(&options.stream_output, options.stream_output_strides)?;
    let (mut offsets, mut pieces) = ([0; BUFFERS], Vec::new());
    for entry @ &StreamOutputEntry { buffer, component_count: columns, .. } in
        &options.stream_output
    {
        let (offset, stride) = (offsets[buffer as usize], strides[buffer as usize]);
        offsets[buffer as usize] += 4 * columns;
        if !entry.semantic.is_empty() {
            let ((output, row), to) =
                (find_output(outputs, entry)?, Capture { buffer, offset, stride });
            pieces.push(Piece { output, row, first_column: entry.first_component, columns, to });
        }
    }
    Ok(pieces)
}

/// A host says where an output starts, and not how much of it the program declared. So it is cut
/// short where the next one starts, or the vertex ends.
fn host_pieces(
    program: &mut Program,
    outputs: &[Element],
    captures: &[(usize, Capture)],
) -> Result<Vec<Piece>> {
    let mut pieces = Vec::new();
    for &(output, capture @ Capture { buffer, offset, stride }) in captures {
        let element = &outputs[output];
        if buffer as usize >= BUFFERS || (offset | stride) % 4 != 0 || offset >= stride {
            return Err(refusal(format!(
                "{:?} cannot be at offset {offset} of buffer {buffer}, with a stride of {stride}",
                element.semantic
            )));
        }
        let in_buffer = || captures.iter().filter(|(_, other)| other.buffer == buffer);
        // The host is not told the stream, so it gives a semantic that two have to both.
        if in_buffer().any(|&(other, _)| outputs[other].stream < element.stream) {
            program.warn("two streams write to one transform feedback buffer; the first is kept");
            continue;
        }
        let later = in_buffer().map(|(_, other)| other.offset).filter(|&other| other > offset);
        let end = later.fold(stride, u32::min);
        let starts = (offset..end).step_by(4 * element.columns as usize);
        pieces.extend(starts.zip(0..element.rows()).map(|(offset, row)| {
            let columns = element.columns.min((end - offset) / 4);
            Piece { output, row, first_column: 0, columns, to: Capture { offset, ..capture } }
        }));
    }
    Ok(pieces)
}

/// For copies: those after the last row, then the rows that hold no varying, then too many.
fn free_locations(layout: &mut Layout) -> impl Iterator<Item = u32> + use<> {
    let (outputs, (limit, _)) = (&layout.entry.outputs, layout.limit(StorageClass::Output));
    let (rows, available) = (Element::span(outputs), layout.locations_under(limit));
    let mut occupied = Vec::new();
    for output in outputs {
        if layout.built_in(Signature::Output, output).is_none() && layout.is_consumed(output) {
            let remapped = layout.remapped.place(Signature::Output, output, 0);
            let first = remapped.map(|place| place.location).or(output.first_row);
            occupied.extend(first.into_iter().flat_map(|first| first..first + output.rows()));
        }
    }
    let all = (rows..available).chain(0..rows.min(available)).chain(rows.max(available)..);
    all.filter(move |location| !occupied.contains(location))
}

/// The stride of each buffer. Also checks that the entries fit their buffers.
fn strides(entries: &[StreamOutputEntry], given: [u32; BUFFERS]) -> Result<[u32; BUFFERS]> {
    let (mut used, mut streams) = ([0_u32; BUFFERS], [None; BUFFERS]);
    for &StreamOutputEntry { buffer, stream, component_count, .. } in entries {
        let used = used
            .get_mut(buffer as usize)
            .ok_or_else(|| refusal(format!("there is no buffer {buffer}")))?;
        *used = used.saturating_add(component_count.saturating_mul(4));
        if *streams[buffer as usize].get_or_insert(stream) != stream {
            return Err(refusal(format!("two streams write to buffer {buffer}")));
        }
    }
    let strides =
        std::array::from_fn(|buffer| if given[buffer] == 0 { used[buffer] } else { given[buffer] });
    match (0..BUFFERS).find(|&buffer| {
        !(used[buffer]..=MAX_STRIDE).contains(&strides[buffer]) || strides[buffer] % 4 != 0
    }) {
        Some(buffer) => Err(refusal(format!(
            "buffer {buffer} takes {} bytes a vertex, and cannot have a stride of {}",
            used[buffer], strides[buffer]
        ))),
        None => Ok(strides),
    }
}

/// The element's id, and the row within it.
fn find_output(outputs: &[Element], entry: &StreamOutputEntry) -> Result<(usize, u32)> {
    let StreamOutputEntry { stream, semantic, index, first_component, component_count, .. } = entry;
    let mut in_stream = outputs.iter().enumerate().filter(|(_, element)| element.stream == *stream);
    let found = in_stream.find_map(|(id, element)| Some((id, element.row_of(semantic, *index)?)));
    let (id, row) = found
        .ok_or_else(|| refusal(format!("stream {stream} has no output {semantic:?} {index}")))?;
    if *component_count == 0
        || first_component.saturating_add(*component_count) > outputs[id].columns
    {
        return Err(refusal(format!(
            "{semantic:?} {index} has {} components",
            outputs[id].columns
        )));
    }
    Ok((id, row))
}

fn refusal(cause: String) -> Fault {
    Error::Options(format!("in the stream output declaration, {cause}")).into()
}
