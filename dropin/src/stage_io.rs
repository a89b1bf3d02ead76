//! The interfaces between stages: their four remappers, patches, and view instancing.

use std::ffi::c_void;

use ferry_translator::internal::{
    Capture, Graphics, IoElement, IoLocation, IoRemapper, ViewInstancing,
};

use crate::abi::{Bool, Out, Remapper, Status, c_string};
use crate::converter::{Converter, change};
use crate::log::guard;
use crate::remap::Callback;
use crate::results::compiled;

c_constants! {
    u32 {
        SHADER_STAGE_IO_PER_PRIMITIVE = 1;
    }
}

c_structs! {
    /// `dxil_spv_d3d_vertex_input` has the same members.
    D3dStageIo = d3d_shader_stage_io {
        semantic: *const std::ffi::c_char,
        semantic_index: u32,
        start_row: u32,
        rows: u32,
    }
    VulkanStageIo = vulkan_shader_stage_io {
        location: u32,
        component: u32,
        flags: u32,
    }
    VulkanVertexInput = vulkan_vertex_input {
        location: u32,
    }
    D3dStreamOutput = d3d_stream_output {
        semantic: *const std::ffi::c_char,
        semantic_index: u32,
    }
    VulkanStreamOutput = vulkan_stream_output {
        offset: u32,
        stride: u32,
        buffer_index: u32,
        enable: Bool,
    }
}

#[derive(Default)]
pub(crate) struct State {
    vertex_input: Callback<D3dStageIo, VulkanVertexInput>,
    input: Callback<D3dStageIo, VulkanStageIo>,
    output: Callback<D3dStageIo, VulkanStageIo>,
    stream_output: Callback<D3dStreamOutput, VulkanStreamOutput>,
    patch_location: Option<u32>,
    pub sample_count_id: Option<u32>,
    pub has_views: bool,
    /// The option and the meta descriptors fill it, in either order.
    pub views: ViewInstancing,
}

impl State {
    pub fn graphics(&self) -> Graphics<'_> {
        Graphics {
            remapper: Some(self),
            patch_location: self.patch_location,
            sample_count_id: self.sample_count_id,
            views: self.has_views.then_some(self.views),
        }
    }
}

/// The API has `UINT_MAX` for none.
pub(crate) fn optional(number: u32) -> Option<u32> {
    Some(number).filter(|&it| it != u32::MAX)
}

/// Gives the answer as the callback leaves it, or `None` if it refuses.
fn ask<V>(callback: &Callback<D3dStageIo, V>, element: IoElement, answer: V) -> Option<V> {
    if !callback.is_set() {
        return Some(answer);
    }
    let IoElement { index: semantic_index, first_row: start_row, rows, .. } = element;
    let semantic = c_string(element.semantic);
    callback
        .ask(&D3dStageIo { semantic: semantic.as_ptr(), semantic_index, start_row, rows }, answer)
}

fn ask_place(
    callback: &Callback<D3dStageIo, VulkanStageIo>,
    element: IoElement,
    place: &mut IoLocation,
) -> bool {
    let flags = if place.is_per_primitive { SHADER_STAGE_IO_PER_PRIMITIVE } else { 0 };
    let own = VulkanStageIo { location: place.location, component: place.component, flags };
    let Some(VulkanStageIo { location, component, flags }) = ask(callback, element, own) else {
        return false;
    };
    let is_per_primitive = flags & SHADER_STAGE_IO_PER_PRIMITIVE != 0;
    *place = IoLocation { location, component, is_per_primitive };
    true
}

impl IoRemapper for State {
    fn vertex_input(&self, element: IoElement, location: &mut u32) -> bool {
        let answer = ask(&self.vertex_input, element, VulkanVertexInput { location: *location });
        answer.map(|it| *location = it.location).is_some()
    }

    fn input(&self, element: IoElement, place: &mut IoLocation) -> bool {
        ask_place(&self.input, element, place)
    }

    fn output(&self, element: IoElement, place: &mut IoLocation) -> bool {
        ask_place(&self.output, element, place)
    }

    fn stream_output(&self, element: IoElement, capture: &mut Option<Capture>) -> bool {
        if !self.stream_output.is_set() {
            return true;
        }
        let semantic = c_string(element.semantic);
        let question =
            D3dStreamOutput { semantic: semantic.as_ptr(), semantic_index: element.index };
        let answer = self.stream_output.ask(&question, VulkanStreamOutput::default());
        *capture = (answer.filter(|it| it.enable != 0)).map(|it| Capture {
            buffer: it.buffer_index,
            offset: it.offset,
            stride: it.stride,
        });
        answer.is_some()
    }
}

remapper_setters! {
    dxil_spv_converter_set_vertex_input_remapper, stage_io.vertex_input, D3dStageIo, VulkanVertexInput;
    dxil_spv_converter_set_stage_input_remapper, stage_io.input, D3dStageIo, VulkanStageIo;
    dxil_spv_converter_set_stage_output_remapper, stage_io.output, D3dStageIo, VulkanStageIo;
    dxil_spv_converter_set_stream_output_remapper, stage_io.stream_output, D3dStreamOutput, VulkanStreamOutput;
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_set_patch_location_offset(
    converter: Option<&mut Converter>,
    location: u32,
) {
    change(converter, |it| {
        it.stage_io.patch_location = optional(location);
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_get_patch_location_offset(
    converter: Option<&Converter>,
    location: Out<u32>,
) -> Status {
    guard(|| location.set(compiled(converter)?.hosted.stage.patch_location.unwrap_or(u32::MAX)))
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_get_patch_vertex_count(
    converter: Option<&Converter>,
    count: Out<u32>,
) -> Status {
    guard(|| count.set(compiled(converter)?.hosted.stage.input_vertices))
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_is_multiview_compatible(
    converter: Option<&Converter>,
    answer: Out<Bool>,
) -> Status {
    guard(|| answer.set(compiled(converter)?.hosted.stage.uses_multiview.into()))
}
