//! dxil-spirv at its best: with its arena, plain storage buffers and scalar block layout.

use dxil_spirv_sys::*;
use std::cell::Cell;
use std::ffi::{c_char, c_void};
use std::{ptr, slice};

type Sink<'a> = &'a mut dyn FnMut(&[u32]);

/// What to turn on beside the usual options.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    pub dead_code_removal: bool,
    pub raw_access_chains: bool,
}

thread_local! {
    static HAS_ARENA: Cell<bool> = const { Cell::new(false) };
}

pub fn translate(blob: &[u8], extras: Extras, sink: Sink) -> Option<()> {
    // SAFETY: the blob outlives what is parsed from it, which is freed before the arena is reset.
    unsafe {
        if !HAS_ARENA.replace(true) {
            dxil_spv_begin_thread_allocator_context();
            dxil_spv_set_thread_log_callback(Some(ignore_message), ptr::null_mut());
        }
        let (mut parsed, mut count) = (ptr::null_mut(), 0);
        succeeded(dxil_spv_parse_dxil_blob(blob.as_ptr().cast(), blob.len(), &mut parsed))?;
        let result = succeeded(dxil_spv_parsed_blob_get_num_entry_points(parsed, &mut count))
            .and_then(|()| (0..count).try_for_each(|index| convert(parsed, index, extras, sink)));
        dxil_spv_parsed_blob_free(parsed);
        dxil_spv_reset_thread_allocator_context();
        result
    }
}

/// # Safety
/// `parsed` is alive.
unsafe fn convert(
    parsed: dxil_spv_parsed_blob,
    index: u32,
    extras: Extras,
    sink: Sink,
) -> Option<()> {
    let (mut name, mut converter) = (ptr::null(), ptr::null_mut());
    let mut spirv = dxil_spv_compiled_spirv::default();
    // SAFETY: the words belong to the converter, which is freed last.
    unsafe {
        succeeded(dxil_spv_parsed_blob_get_entry_point_name(parsed, index, &mut name))?;
        succeeded(dxil_spv_create_converter(parsed, &mut converter))?;
        dxil_spv_converter_set_entry_point(converter, name);
        let is_node =
            dxil_spv_parsed_blob_get_entry_point_node_input(parsed, index, &mut Default::default());
        let result = configure(converter, succeeded(is_node).is_some(), extras)
            .and_then(|()| succeeded(dxil_spv_converter_run(converter)))
            .and_then(|()| succeeded(dxil_spv_converter_get_compiled_spirv(converter, &mut spirv)))
            .map(|()| sink(slice::from_raw_parts(spirv.data.cast(), spirv.size / 4)));
        dxil_spv_converter_free(converter);
        result
    }
}

/// # Safety
/// `converter` is alive.
unsafe fn configure(converter: dxil_spv_converter, is_node: bool, extras: Extras) -> Option<()> {
    macro_rules! set {
        ($kind:ident, $option:ident { $($field:ident: $value:expr),* }) => {{
            let option = $option { base: dxil_spv_option_base { type_: $kind }, $($field: $value),* };
            succeeded(dxil_spv_converter_add_option(converter, ptr::from_ref(&option).cast()))
        }};
    }
    // SAFETY: each option is the struct of its kind, and the callbacks need no user data.
    unsafe {
        dxil_spv_converter_set_srv_remapper(converter, Some(bind_srv), ptr::null_mut());
        dxil_spv_converter_set_uav_remapper(converter, Some(bind_uav), ptr::null_mut());
        dxil_spv_converter_set_cbv_remapper(converter, Some(bind_cbv), ptr::null_mut());
        dxil_spv_converter_set_sampler_remapper(converter, Some(bind_sampler), ptr::null_mut());
        set!(
            dxil_spv_option_DXIL_SPV_OPTION_SSBO_ALIGNMENT,
            dxil_spv_option_ssbo_alignment { alignment: 1 }
        )?;
        set!(
            dxil_spv_option_DXIL_SPV_OPTION_SCALAR_BLOCK_LAYOUT,
            dxil_spv_option_scalar_block_layout {
                supported: 1,
                supports_per_component_robustness: 1
            }
        )?;
        set!(
            dxil_spv_option_DXIL_SPV_OPTION_TYPED_UAV_READ_WITHOUT_FORMAT,
            dxil_spv_option_typed_uav_read_without_format { supported: 1 }
        )?;
        set!(
            dxil_spv_option_DXIL_SPV_OPTION_SHADER_DEMOTE_TO_HELPER,
            dxil_spv_option_shader_demote_to_helper { supported: 1 }
        )?;
        set!(
            dxil_spv_option_DXIL_SPV_OPTION_SHADER_I8_DOT,
            dxil_spv_option_shader_i8_dot { supported: 1 }
        )?;
        set!(
            dxil_spv_option_DXIL_SPV_OPTION_DEAD_CODE_ELIMINATE,
            dxil_spv_option_dead_code_eliminate { enabled: extras.dead_code_removal.into() }
        )?;
        set!(
            dxil_spv_option_DXIL_SPV_OPTION_RAW_ACCESS_CHAINS_NV,
            dxil_spv_option_raw_access_chains_nv { supported: extras.raw_access_chains.into() }
        )?;
        set!(
            dxil_spv_option_DXIL_SPV_OPTION_ROOT_CONSTANT_INLINE_UNIFORM_BLOCK,
            dxil_spv_option_root_constant_inline_uniform_block {
                desc_set: 3,
                binding: 0,
                enable: is_node.into()
            }
        )
    }
}

fn succeeded(result: dxil_spv_result) -> Option<()> {
    (result == dxil_spv_result_DXIL_SPV_SUCCESS).then_some(())
}

/// Ferry's default bindings.
fn binding(from: &dxil_spv_d3d_binding, shift: u32) -> dxil_spv_vulkan_binding {
    let mut to = dxil_spv_vulkan_binding::default();
    if from.register_space == u32::MAX {
        (to.set, to.binding, to.bindless.use_heap) = (1, 5000 + shift / 1000, 1);
    } else {
        (to.set, to.binding) = (from.register_space, from.register_index.wrapping_add(shift));
    }
    if from.kind == dxil_spv_resource_kind_DXIL_SPV_RESOURCE_KIND_RAW_BUFFER
        || from.kind == dxil_spv_resource_kind_DXIL_SPV_RESOURCE_KIND_STRUCTURED_BUFFER
    {
        to.descriptor_type = dxil_spv_vulkan_descriptor_type_DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_SSBO;
    }
    to
}

macro_rules! remapper {
    ($name:ident($from:ident: $input:ty) -> $output:ty $body:block) => {
        unsafe extern "C" fn $name(_: *mut c_void, from: *const $input, to: *mut $output) -> u8 {
            // SAFETY: dxil-spirv passes a valid input, and room for the output.
            unsafe {
                let $from = &*from;
                to.write($body);
            }
            1
        }
    };
}

remapper!(bind_srv(from: dxil_spv_d3d_binding) -> dxil_spv_srv_vulkan_binding {
    dxil_spv_srv_vulkan_binding { buffer_binding: binding(from, 1000), ..Default::default() }
});

remapper!(bind_uav(from: dxil_spv_uav_d3d_binding) -> dxil_spv_uav_vulkan_binding {
    dxil_spv_uav_vulkan_binding {
        buffer_binding: binding(&from.d3d_binding, 2000),
        counter_binding: binding(&from.d3d_binding, 4000),
        ..Default::default()
    }
});

remapper!(bind_cbv(from: dxil_spv_d3d_binding) -> dxil_spv_cbv_vulkan_binding {
    let mut to = dxil_spv_cbv_vulkan_binding::default();
    to.vulkan.uniform_binding = binding(from, 0);
    to
});

remapper!(bind_sampler(from: dxil_spv_d3d_binding) -> dxil_spv_vulkan_binding {
    binding(from, 3000)
});

extern "C" fn ignore_message(_: *mut c_void, _: dxil_spv_log_level, _: *const c_char) {}
