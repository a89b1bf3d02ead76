//! dxil-spirv with its arena, and with the options that vkd3d-proton gives it for each driver.

use dxil_spirv_sys::*;
use std::cell::Cell;
use std::ffi::{c_char, c_void};
use std::{ptr, slice};

type Sink<'a> = &'a mut dyn FnMut(&[u32]);

#[derive(Clone, Copy, Default)]
pub struct Setup {
    /// The `VkDriverId` of RADV or NVIDIA. Any other gets only what every device has.
    pub driver_id: u32,
    /// Binds as `bench/device/src/compiler/bindings.rs` describes, and not by Ferry's default.
    pub by_root_signature: bool,
}

pub const RADV: u32 = 3;
pub const NVIDIA: u32 = 4;

const ROOT_CBVS: u32 = 2;
const TABLE_SPACES: u32 = 8;
const SPACE_STRIDE: u32 = 1024;

thread_local! {
    static HAS_ARENA: Cell<bool> = const { Cell::new(false) };
}

pub fn translate(blob: &[u8], setup: Setup, sink: Sink) -> Option<()> {
    // SAFETY: the blob outlives what is parsed from it, which is freed before the arena is reset.
    unsafe {
        if !HAS_ARENA.replace(true) {
            dxil_spv_begin_thread_allocator_context();
            dxil_spv_set_thread_log_callback(Some(ignore_message), ptr::null_mut());
        }
        let (mut parsed, mut count) = (ptr::null_mut(), 0);
        succeeded(dxil_spv_parse_dxil_blob(blob.as_ptr().cast(), blob.len(), &mut parsed))?;
        let result = succeeded(dxil_spv_parsed_blob_get_num_entry_points(parsed, &mut count))
            .and_then(|()| (0..count).try_for_each(|index| convert(parsed, index, setup, sink)));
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
    setup: Setup,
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
        let result = configure(converter, succeeded(is_node).is_some(), setup)
            .and_then(|()| succeeded(dxil_spv_converter_run(converter)))
            .and_then(|()| succeeded(dxil_spv_converter_get_compiled_spirv(converter, &mut spirv)))
            .map(|()| sink(slice::from_raw_parts(spirv.data.cast(), spirv.size / 4)));
        dxil_spv_converter_free(converter);
        result
    }
}

/// # Safety
/// `converter` is alive.
unsafe fn configure(converter: dxil_spv_converter, is_node: bool, setup: Setup) -> Option<()> {
    macro_rules! set {
        ($($kind:ident: $option:ident { $($field:ident: $value:expr),* })*) => {$(
            let option = $option { base: dxil_spv_option_base { type_: $kind }, $($field: $value),* };
            succeeded(dxil_spv_converter_add_option(converter, ptr::from_ref(&option).cast()))?;
        )*};
    }
    let user = ptr::without_provenance_mut(setup.by_root_signature.into());
    let (is_radv, is_nvidia) = (setup.driver_id == RADV, setup.driver_id == NVIDIA);
    // SAFETY: each option is the struct of its kind, and the callbacks do not follow their pointer.
    unsafe {
        dxil_spv_converter_set_srv_remapper(converter, Some(bind_srv), user);
        dxil_spv_converter_set_uav_remapper(converter, Some(bind_uav), user);
        dxil_spv_converter_set_cbv_remapper(converter, Some(bind_cbv), user);
        dxil_spv_converter_set_sampler_remapper(converter, Some(bind_sampler), user);
        set! {
            dxil_spv_option_DXIL_SPV_OPTION_SSBO_ALIGNMENT: dxil_spv_option_ssbo_alignment { alignment: 1 }
            dxil_spv_option_DXIL_SPV_OPTION_SCALAR_BLOCK_LAYOUT:
                dxil_spv_option_scalar_block_layout { supported: 1, supports_per_component_robustness: is_radv.into() }
            dxil_spv_option_DXIL_SPV_OPTION_TYPED_UAV_READ_WITHOUT_FORMAT:
                dxil_spv_option_typed_uav_read_without_format { supported: 1 }
            dxil_spv_option_DXIL_SPV_OPTION_SHADER_DEMOTE_TO_HELPER: dxil_spv_option_shader_demote_to_helper { supported: 1 }
            dxil_spv_option_DXIL_SPV_OPTION_SHADER_I8_DOT: dxil_spv_option_shader_i8_dot { supported: 1 }
            dxil_spv_option_DXIL_SPV_OPTION_INVARIANT_POSITION: dxil_spv_option_invariant_position { enabled: 1 }
            dxil_spv_option_DXIL_SPV_OPTION_SSBO_ADDRESSING_BEHAVIOR: dxil_spv_option_ssbo_addressing_behavior {
                ssbo_wraps_32bit_offset_before_robustness: 1,
                raw_access_chain_wraps_32bit_offset_before_robustness: 1
            }
            dxil_spv_option_DXIL_SPV_OPTION_ROOT_CONSTANT_INLINE_UNIFORM_BLOCK:
                dxil_spv_option_root_constant_inline_uniform_block { desc_set: 3, binding: 0, enable: is_node.into() }
        }
        if setup.by_root_signature {
            dxil_spv_converter_set_root_descriptor_count(converter, ROOT_CBVS);
            dxil_spv_converter_set_root_constant_word_count(converter, 4);
            set! {
                dxil_spv_option_DXIL_SPV_OPTION_PHYSICAL_STORAGE_BUFFER: dxil_spv_option_physical_storage_buffer { enable: 1 }
            }
        }
        if is_radv || is_nvidia {
            set! {
                dxil_spv_option_DXIL_SPV_OPTION_DRIVER_VERSION: dxil_spv_option_driver_version {
                    driver_id: setup.driver_id,
                    driver_version: if is_radv { 25 << 22 | 7 } else { 580 << 22 }
                }
                dxil_spv_option_DXIL_SPV_OPTION_SUBGROUP_PROPERTIES:
                    dxil_spv_option_subgroup_properties { minimum_size: 32, maximum_size: if is_radv { 64 } else { 32 } }
                dxil_spv_option_DXIL_SPV_OPTION_DENORM_PRESERVE_SUPPORT: dxil_spv_option_denorm_preserve_support {
                    supports_float16_denorm_preserve: is_radv.into(),
                    supports_float64_denorm_preserve: is_radv.into()
                }
                dxil_spv_option_DXIL_SPV_OPTION_RAW_ACCESS_CHAINS_NV:
                    dxil_spv_option_raw_access_chains_nv { supported: is_nvidia.into() }
                dxil_spv_option_DXIL_SPV_OPTION_SUBGROUP_PARTITIONED_NV:
                    dxil_spv_option_subgroup_partitioned_nv { supported: is_nvidia.into() }
                dxil_spv_option_DXIL_SPV_OPTION_MIN_PRECISION_NATIVE_16BIT: dxil_spv_option_min_precision_native_16bit { enabled: 1 }
                dxil_spv_option_DXIL_SPV_OPTION_FLOAT_CONTROLS_2: dxil_spv_options_float_controls_2 { supported: 1 }
                dxil_spv_option_DXIL_SPV_OPTION_BARYCENTRIC_KHR: dxil_spv_option_barycentric_khr { supported: 1 }
                dxil_spv_option_DXIL_SPV_OPTION_SHADER_RAY_TRACING_PRIMITIVE_CULLING:
                    dxil_spv_option_shader_ray_tracing_primitive_culling { supported: 1 }
                dxil_spv_option_DXIL_SPV_OPTION_COMPUTE_SHADER_DERIVATIVES:
                    dxil_spv_option_compute_shader_derivatives { supports_nv: 0, supports_khr: 1 }
                dxil_spv_option_DXIL_SPV_OPTION_COMPUTE_SHADER_DERIVATIVES_QUAD:
                    dxil_spv_option_compute_shader_derivatives_quad { supports_quad: 1 }
                dxil_spv_option_DXIL_SPV_OPTION_QUAD_CONTROL_RECONVERGENCE: dxil_spv_option_quad_control_reconvergence {
                    supports_quad_control: 1,
                    supports_maximal_reconvergence: 1,
                    force_maximal_reconvergence: 0
                }
            }
        }
    }
    Some(())
}

fn succeeded(result: dxil_spv_result) -> Option<()> {
    (result == dxil_spv_result_DXIL_SPV_SUCCESS).then_some(())
}

/// In the order of the root signature's tables, and of Ferry's default shifts.
#[derive(Clone, Copy)]
enum Class {
    Cbv,
    Srv,
    Uav,
    Sampler,
}

/// As Ferry binds, with an array in the heap for each type of descriptor.
fn binding(from: &dxil_spv_d3d_binding, class: Class, is_rooted: bool) -> dxil_spv_vulkan_binding {
    let mut to = dxil_spv_vulkan_binding::default();
    let is_raw = from.kind == dxil_spv_resource_kind_DXIL_SPV_RESOURCE_KIND_RAW_BUFFER
        || from.kind == dxil_spv_resource_kind_DXIL_SPV_RESOURCE_KIND_STRUCTURED_BUFFER;
    let is_typed = from.kind == dxil_spv_resource_kind_DXIL_SPV_RESOURCE_KIND_TYPED_BUFFER;
    let is_scene =
        from.kind == dxil_spv_resource_kind_DXIL_SPV_RESOURCE_KIND_RT_ACCELERATION_STRUCTURE;
    if is_raw {
        to.descriptor_type = dxil_spv_vulkan_descriptor_type_DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_SSBO;
    }
    let (space, register) = (from.register_space, from.register_index);
    if space == u32::MAX {
        to.__bindgen_anon_1.root_constant_index = u32::MAX;
    } else if !is_rooted || space >= TABLE_SPACES {
        (to.set, to.binding) = (space, register.wrapping_add(1000 * class as u32));
        return to;
    } else if matches!((class, space, register, from.range_size), (Class::Cbv, 0, ..ROOT_CBVS, 1)) {
        to.__bindgen_anon_1.root_constant_index = register;
        to.descriptor_type =
            dxil_spv_vulkan_descriptor_type_DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_BUFFER_DEVICE_ADDRESS;
        return to;
    } else {
        to.__bindgen_anon_1.root_constant_index = class as u32;
        to.bindless.heap_root_offset = register.wrapping_add(space * SPACE_STRIDE);
    }
    to.bindless.use_heap = 1;
    (to.set, to.binding) = match class {
        Class::Sampler => (2, 5000),
        Class::Cbv => (1, 5015),
        _ if is_raw => (1, 5014),
        _ if is_scene => (1, 5016),
        Class::Srv => (1, if is_typed { 5012 } else { 5010 }),
        Class::Uav => (1, if is_typed { 5013 } else { 5011 }),
    };
    to
}

macro_rules! remapper {
    ($name:ident($from:ident: $input:ty, $is_rooted:ident) -> $output:ty $body:block) => {
        unsafe extern "C" fn $name(user: *mut c_void, from: *const $input, to: *mut $output) -> u8 {
            // SAFETY: dxil-spirv passes a valid input, and room for the output.
            unsafe {
                let ($from, $is_rooted) = (&*from, !user.is_null());
                to.write($body);
            }
            1
        }
    };
}

remapper!(bind_srv(from: dxil_spv_d3d_binding, is_rooted) -> dxil_spv_srv_vulkan_binding {
    let buffer_binding = binding(from, Class::Srv, is_rooted);
    dxil_spv_srv_vulkan_binding { buffer_binding, ..Default::default() }
});

remapper!(bind_uav(from: dxil_spv_uav_d3d_binding, is_rooted) -> dxil_spv_uav_vulkan_binding {
    let buffer_binding = binding(&from.d3d_binding, Class::Uav, is_rooted);
    let is_in_heap = buffer_binding.bindless.use_heap != 0;
    let counter_binding = dxil_spv_vulkan_binding {
        binding: if is_in_heap { 5000 } else { buffer_binding.binding.wrapping_add(2000) },
        descriptor_type: dxil_spv_vulkan_descriptor_type_DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_TEXEL_BUFFER,
        ..buffer_binding
    };
    dxil_spv_uav_vulkan_binding { buffer_binding, counter_binding, ..Default::default() }
});

remapper!(bind_cbv(from: dxil_spv_d3d_binding, is_rooted) -> dxil_spv_cbv_vulkan_binding {
    let mut to = dxil_spv_cbv_vulkan_binding::default();
    to.vulkan.uniform_binding = binding(from, Class::Cbv, is_rooted);
    to
});

remapper!(bind_sampler(from: dxil_spv_d3d_binding, is_rooted) -> dxil_spv_vulkan_binding {
    binding(from, Class::Sampler, is_rooted)
});

extern "C" fn ignore_message(_: *mut c_void, _: dxil_spv_log_level, _: *const c_char) {}
