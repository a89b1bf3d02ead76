//! Stream output, as transform feedback.

use super::declare::{Interface, Named};
use super::layout::Layout;
use super::variable::{Form, IoVariable, Mirror};
use super::varyings::decorate_stream;
use crate::error::{Fault, Result};
use crate::ir::{Capability, Decoration, ExecutionMode, Program, StorageClass};
use crate::shader::{Element, Signature};
use crate::{Error, StreamOutputEntry};

const BUFFERS: usize = 4;
/// `D3D12_SO_BUFFER_MAX_STRIDE_IN_BYTES`
const MAX_STRIDE: u32 = 2048;

pub(super) fn declare(
    program: &mut Program,
    interface: &mut Interface,
    mirrors: &mut Vec<Mirror>,
) -> Result<()> {
    let (options, outputs) = (interface.layout.options, &interface.layout.entry.outputs);
    let strides = strides(&options.stream_output, options.stream_output_strides)?;
    program.capability(Capability::TransformFeedback);
    program.mode(ExecutionMode::Xfb, &[]);

    let mut offsets = [0; BUFFERS];
    let mut taken = Vec::new();
    let mut free = free_locations(&mut interface.layout);
    for entry in &options.stream_output {
        let offset = offsets[entry.buffer as usize];
        offsets[entry.buffer as usize] += 4 * entry.component_count;
        if entry.semantic.is_empty() {
            continue;
        }
        let (id, row) = find_output(outputs, entry)?;
        let named = Named { signature: Signature::Output, id, element: &outputs[id] };
        let (from, first) = interface.locate(program, named, row.into(), entry.first_component)?;
        let is_varying = from.class == StorageClass::Output
            && interface.layout.built_in(Signature::Output, named.element).is_none();
        let is_whole = from.form.rows() == 1 && entry.component_count == from.form.columns();
        // A variable is captured whole and once. Anything else takes a copy of its own.
        let captured = if is_varying && is_whole && !taken.contains(&from.pointer) {
            taken.push(from.pointer);
            from
        } else {
            let form = Form::vector(entry.component_count);
            let to = IoVariable::new(StorageClass::Output, from.component, form);
            let to = interface.place(program, to, free.next().unwrap_or(u32::MAX), 0);
            decorate_stream(program, &interface.layout, to, entry.stream);
            mirrors.push(Mirror { from, first, to, stream: entry.stream });
            to
        };
        let stride = strides[entry.buffer as usize];
        program.decorate_with(captured.pointer, Decoration::XfbBuffer, entry.buffer);
        program.decorate_with(captured.pointer, Decoration::XfbStride, stride);
        program.decorate_with(captured.pointer, Decoration::Offset, offset);
    }
    Ok(())
}

/// For copies: those after the last row, then the rows that hold no varying, then too many.
fn free_locations(layout: &mut Layout) -> impl Iterator<Item = u32> + use<> {
    let (outputs, (limit, _)) = (&layout.entry.outputs, layout.limit(StorageClass::Output));
    let (rows, available) = (Element::span(outputs), layout.locations_under(limit));
    let mut occupied = 0_u64;
    for output in outputs {
        if layout.built_in(Signature::Output, output).is_none() && layout.is_consumed(output) {
            (output.first_row.unwrap_or(0)..output.end_row()).for_each(|row| occupied |= 1 << row);
        }
    }
    let gaps = (0..rows.min(available)).filter(move |row| occupied >> row & 1 == 0);
    (rows..available).chain(gaps).chain(rows.max(available)..)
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
