//! The Rust structures and the generated tables, against what a C compiler makes of the headers.
//!
//! The lists here test the generator of the header. They need not grow with the extension.

use std::fmt::Write;
use std::fs;
use std::mem::offset_of;
use std::process::Command;

use ash::vk::TaggedStructure;
use ferry_ext::*;
use ferry_interop::registry;
use ferry_layer_tests::additions::*;
use ferry_layer_tests::process::{pinned_tools, repository, run};

const REGISTRY: &str = include_str!("../../../../interop/src/registry.rs");

/// Has the compiler check that each C expression has the value beside it.
fn check_in_c(headers: &[&str], facts: &[(String, i64)]) {
    let mut source = String::from(
        "#define VK_ENABLE_BETA_EXTENSIONS
#include <stddef.h>
",
    );
    for header in ["vulkan/vulkan.h", "vk_ferry_shader_dxil.h"].iter().chain(headers) {
        writeln!(source, "#include <{header}>").unwrap();
    }
    for (expression, value) in facts {
        writeln!(source, "_Static_assert({expression} == {value}, \"\");").unwrap();
    }
    let file = tempfile::Builder::new().suffix(".c").tempfile().unwrap();
    fs::write(&file, source).unwrap();
    let mut compiler = Command::new("cc");
    run(compiler
        .current_dir(repository())
        .args(["-fsyntax-only", "-Ilayer/ext/include"])
        .arg(file.path()));
}

fn camel_case(field: &str) -> String {
    let mut words = field.split('_');
    let first = words.next().unwrap().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}

/// The size of each structure, and the offset of each field.
macro_rules! layouts {
    ($suffix:literal; $($type:ident: $($field:ident)*;)*) => {{
        let mut facts = Vec::new();
        $(
            let name = concat!("Vk", stringify!($type), $suffix);
            facts.push((format!("sizeof({name})"), size_of::<$type>() as i64));
            $(
                let offset = format!("offsetof({name}, {})", camel_case(stringify!($field)));
                facts.push((offset, offset_of!($type, $field) as i64));
            )*
        )*
        facts
    }};
}

#[test]
fn the_bindings_have_the_headers_layouts() {
    check_in_c(
        &[],
        &layouts! { "FERRY";
            DeviceDxilCreateInfo: s_type p_next flags;
            DxilRegisterShifts: b t u s counter;
            DxilVertexInput: p_semantic_name semantic_index location;
            DxilStreamOutputEntry: stream p_semantic_name semantic_index first_component
                component_count buffer;
            ShaderDxilCreateInfo: s_type p_next flags p_register_shifts vertex_input_count
                p_vertex_inputs max_tessellation_factor output_swizzle_count p_output_swizzles
                stream_output_entry_count p_stream_output_entries stream_output_strides;
            ShaderDxilPipelineState: s_type p_next feeds_rasterizer draws_points dual_source_blending
                rasterization_samples previous_stage_code_size p_previous_stage_code
                rasterization_stream;
            DxilPrefetchInfo: s_type p_next code_size p_code p_name;
            DxilCounters: s_type p_next memory_hits disk_hits pack_hits misses translations failures
                load_nanoseconds translation_nanoseconds validation_nanoseconds;
            DxilSlot: set binding;
            DxilHeapLayout: flags sampled_images storage_images uniform_texel_buffers
                storage_texel_buffers storage_buffers uniform_buffers acceleration_structures
                samplers counters counter_form buffer_ranges resource_bound sampler_bound;
            DeviceDxilHeapCreateInfo: s_type p_next flags resource_descriptor_count
                sampler_descriptor_count buffer_view_alignment;
            DeviceDxilLimits: s_type p_next max_push_constants_size max_uniform_buffer_range
                max_uniform_buffers max_storage_buffers max_acceleration_structures
                min_storage_buffer_offset_alignment;
            DxilHeapProperties: s_type p_next layout mutable_descriptors resource_descriptor_count
                sampler_descriptor_count storage_buffer_alignment resource_set_layout
                sampler_set_layout pool_flags pool_size_count p_pool_sizes;
            DxilRootData: storage offset;
            DxilSource: source_type slot has_counter counter_slot data table_shift table_offset
                constant_count;
            DxilBindingRule: register_class space first_register register_count stages source;
            ShaderDxilBindingMap: s_type p_next rule_count p_rules complete spill_type
                spill_address_offset spill_slot p_heap_layout;
            RootSignatureCreateInfo: s_type p_next code_size p_code local_root_signature_count
                p_local_root_signatures;
            DxilRootParameter: source_type data size;
            RootSignatureProperties: s_type p_next flags pipeline_layout set_layout_count
                p_set_layouts push_constant_range_count p_push_constant_ranges parameter_count
                p_parameters spill_size shader_record_size static_sampler_set static_sampler_count
                p_static_samplers;
            ShaderDxilRootSignatureInfo: s_type p_next flags root_signature local_root_signature;
            ShaderDxilLibraries: s_type p_next library_count p_libraries;
            DxilEntryPoint: p_name stage;
            DxilSubobject: p_name subobject_type flags code_size p_code p_associated_subobject
                export_count pp_exports max_payload_size max_attribute_size max_recursion_depth
                procedural p_any_hit p_closest_hit p_intersection;
            DxilModuleReflection: s_type p_next entry_point_count p_entry_points subobject_count
                p_subobjects;
            DxilDescriptorBinding: slot descriptor_type descriptor_count;
            DxilField: p_name offset p_scalar_type rows columns row_major dimension_count
                p_dimensions field_count p_fields;
            DxilResource: p_name register_class kind space first_register register_count size source
                p_descriptor p_counter field_count p_fields;
            DxilSignatureElement: p_semantic_name row_count p_semantic_indices p_scalar_type columns
                stream location_count p_locations component;
            DxilShaderReflection: s_type p_next entry_point thread_group_size min_wave_size
                max_wave_size preferred_wave_size required_subgroup_size push_constant_offset
                push_constant_size shader_record_size resource_count p_resources descriptor_count
                p_descriptors input_count p_inputs output_count p_outputs patch_constant_count
                p_patch_constants feature_count pp_features;
        },
    );
}

macro_rules! values {
    ($($prefix:literal $suffix:literal $type:ident: $($name:ident)*;)*) => {
        [$($((concat!($prefix, stringify!($name), $suffix), i64::from($type::$name.as_raw())),)*)*]
    };
}

#[test]
fn the_bindings_have_the_headers_values() {
    let enums = values! {
        "VK_DEVICE_DXIL_CREATE_" "_BIT_FERRY" DeviceDxilCreateFlags: NO_AUTOMATIC_FEATURES NO_ROBUSTNESS;
        "VK_SHADER_DXIL_CREATE_" "_BIT_FERRY" ShaderDxilCreateFlags:
            FLIP_Y NO_INVARIANT_POSITION FORCE_PRECISE NO_ROBUSTNESS;
        "VK_DXIL_OVERRIDE_" "_FERRY" DxilOverride: NONE FALSE TRUE;
        "VK_DXIL_COUNTER_FORM_" "_FERRY" DxilCounterForm: STORAGE_BUFFERS TEXEL_BUFFERS ADDRESSES;
        "VK_DXIL_HEAP_LAYOUT_" "_BIT_FERRY" DxilHeapLayoutFlags: ACCELERATION_STRUCTURE_ADDRESSES
            CONSTANT_BUFFERS_AS_STORAGE RAW_BUFFERS_AS_TEXELS BUFFER_RANGES;
        "VK_DEVICE_DXIL_HEAP_CREATE_" "_BIT_FERRY" DeviceDxilHeapCreateFlags: BOUNDS_CHECKS
            DESCRIPTOR_BUFFER NO_MUTABLE_DESCRIPTORS;
        "VK_DXIL_REGISTER_CLASS_" "_FERRY" DxilRegisterClass: SRV UAV CBV SAMPLER;
        "VK_DXIL_ROOT_STORAGE_" "_FERRY" DxilRootStorage: NONE PUSH_CONSTANTS SPILLED SHADER_RECORD;
        "VK_DXIL_SOURCE_TYPE_" "_FERRY" DxilSourceType: DESCRIPTOR TABLE CONSTANTS ADDRESS;
        "VK_DXIL_SPILL_TYPE_" "_FERRY" DxilSpillType: NONE ADDRESS UNIFORM_BUFFER;
        "VK_SHADER_DXIL_ROOT_SIGNATURE_" "_BIT_FERRY" ShaderDxilRootSignatureFlags: EMBEDDED;
        "VK_DXIL_SUBOBJECT_TYPE_" "_FERRY" DxilSubobjectType: STATE_OBJECT_CONFIG
            GLOBAL_ROOT_SIGNATURE LOCAL_ROOT_SIGNATURE ASSOCIATION SHADER_CONFIG PIPELINE_CONFIG
            HIT_GROUP;
    };
    let types = [
        ("DEVICE_DXIL_CREATE_INFO", DeviceDxilCreateInfo::STRUCTURE_TYPE),
        ("SHADER_DXIL_CREATE_INFO", ShaderDxilCreateInfo::STRUCTURE_TYPE),
        ("SHADER_DXIL_PIPELINE_STATE", ShaderDxilPipelineState::STRUCTURE_TYPE),
        ("DXIL_PREFETCH_INFO", DxilPrefetchInfo::STRUCTURE_TYPE),
        ("DXIL_COUNTERS", DxilCounters::STRUCTURE_TYPE),
        ("DEVICE_DXIL_HEAP_CREATE_INFO", DeviceDxilHeapCreateInfo::STRUCTURE_TYPE),
        ("DEVICE_DXIL_LIMITS", DeviceDxilLimits::STRUCTURE_TYPE),
        ("DXIL_HEAP_PROPERTIES", DxilHeapProperties::STRUCTURE_TYPE),
        ("SHADER_DXIL_BINDING_MAP", ShaderDxilBindingMap::STRUCTURE_TYPE),
        ("ROOT_SIGNATURE_CREATE_INFO", RootSignatureCreateInfo::STRUCTURE_TYPE),
        ("ROOT_SIGNATURE_PROPERTIES", RootSignatureProperties::STRUCTURE_TYPE),
        ("SHADER_DXIL_ROOT_SIGNATURE_INFO", ShaderDxilRootSignatureInfo::STRUCTURE_TYPE),
        ("SHADER_DXIL_LIBRARIES", ShaderDxilLibraries::STRUCTURE_TYPE),
        ("DXIL_MODULE_REFLECTION", DxilModuleReflection::STRUCTURE_TYPE),
        ("DXIL_SHADER_REFLECTION", DxilShaderReflection::STRUCTURE_TYPE),
    ];
    let mut facts = vec![("VK_FERRY_SHADER_DXIL_SPEC_VERSION".into(), SPEC_VERSION.into())];
    facts.push(("VK_DXIL_UNBOUNDED_FERRY".into(), UNBOUNDED.into()));
    facts.extend(enums.map(|(name, value)| (name.into(), value)));
    facts.extend(
        types.map(|(name, it)| (format!("VK_STRUCTURE_TYPE_{name}_FERRY"), it.as_raw().into())),
    );
    check_in_c(&[], &facts);
}

#[test]
fn the_additions_to_ash_have_vulkans_layouts() {
    let Some(_) = pinned_tools() else { return };
    let mut facts = layouts! { "KHR";
        PipelineCreateInfo: s_type p_next;
        PipelineBinaryKey: s_type p_next key_size key;
        PipelineBinaryCreateInfo: s_type p_next p_keys_and_data_info pipeline p_pipeline_create_info;
        PipelineBinaryHandlesInfo: s_type p_next pipeline_binary_count p_pipeline_binaries;
    };
    facts.push(("VK_PIPELINE_BINARY_MISSING_KHR".into(), PIPELINE_BINARY_MISSING.as_raw().into()));
    check_in_c(&[], &facts);
}

#[test]
fn the_generated_tables_have_vulkans_layouts() {
    let Some(_) = pinned_tools() else { return };
    let names = REGISTRY.lines().filter_map(|line| Some(line.split_once("), // ")?.1));
    let rows =
        registry::SIZES.iter().copied().chain(registry::STRUCTURES.iter().map(|it| (it.0, it.1)));
    assert_eq!(rows.clone().count(), names.clone().count());
    let structures: Vec<_> = rows.zip(names).collect();
    let sizes = structures.iter().map(|(row, name)| (format!("sizeof({name})"), row.1.into()));
    let booleans = registry::FEATURES.iter().chain(registry::PROPERTIES);
    let offsets = booleans.map(|&(feature, s_type, index)| {
        let name = structures.iter().find(|(row, _)| row.0 == s_type).unwrap().1;
        let inner = if name == "VkPhysicalDeviceFeatures2" { "features." } else { "" };
        // Ferry's name has the vendor's suffix, as the EXT extension has a member of that name too.
        let feature = feature.replace("InvocationReorderNV", "InvocationReorder");
        (format!("offsetof({name}, {inner}{feature})"), 16 + 4 * i64::from(index))
    });
    let bits = registry::SUBGROUP_OPERATIONS.iter().map(|row| (row.0.into(), row.1.into()));
    let platforms = ["vulkan/vulkan_android.h", "vulkan/vulkan_ohos.h", "vulkan/vulkan_screen.h"];
    // The pinned headers are older than this extension.
    let facts = sizes.chain(offsets).chain(bits).filter(|it| !it.0.contains("MixedFloatDot"));
    check_in_c(&platforms, &facts.collect::<Vec<_>>());
}
