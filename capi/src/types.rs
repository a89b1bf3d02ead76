//! Generated from `include/ferry.h` by `scripts/generate`. Do not edit.

use std::ffi::{c_char, c_void};

header! {
    const API_VERSION = 3;
    const UNBOUNDED = 0xFFFFFFFF;
    const OK = 0;
    const NOT_FOUND = 1;
    const ERROR_ARGUMENT = 2;
    const ERROR_SHADER = 3;
    const ERROR_TARGET = 4;
    const ERROR_FILE = 5;
    const ERROR_INTERNAL = 6;
    const TARGET_GRANT_NEEDED_FEATURES = 1;
    const CLASS_SRV = 0;
    const CLASS_UAV = 1;
    const CLASS_CBV = 2;
    const CLASS_SAMPLER = 3;
    const SOURCE_DESCRIPTOR = 1;
    const SOURCE_TABLE = 2;
    const SOURCE_CONSTANTS = 3;
    const SOURCE_ADDRESS = 4;
    const PLACE_NONE = 0;
    const PLACE_PUSH_CONSTANTS = 1;
    const PLACE_SPILL_BUFFER = 2;
    const PLACE_SHADER_RECORD = 3;
    const RULE_HAS_COUNTER = 0x1;
    const BINDING_MAP_COMPLETE = 0x1;
    const SPILL_NONE = 0;
    const SPILL_ADDRESS = 1;
    const SPILL_UNIFORM_BUFFER = 2;
    const HEAP_ACCELERATION_STRUCTURE_ADDRESSES = 0x1;
    const HEAP_CONSTANT_BUFFERS_AS_STORAGE = 0x2;
    const HEAP_RAW_BUFFERS_AS_TEXELS = 0x4;
    const HEAP_BUFFER_RANGES = 0x8;
    const COUNTERS_AS_STORAGE_BUFFERS = 0;
    const COUNTERS_AS_TEXEL_BUFFERS = 1;
    const COUNTERS_AS_ADDRESSES = 2;
    const REQUEST_FLIP_Y = 0x1;
    const REQUEST_NO_INVARIANT_POSITION = 0x2;
    const REQUEST_FORCE_PRECISE = 0x4;
    const REQUEST_HAS_LATER_STAGE = 0x8;
    const REQUEST_DRAWS_POINTS = 0x10;
    const REQUEST_DUAL_SOURCE_BLENDING = 0x20;
    const REQUEST_DEBUG_INFO = 0x40;
    const SWIZZLE_IDENTITY = 0;
    const SWIZZLE_R = 3;
    const SWIZZLE_G = 4;
    const SWIZZLE_B = 5;
    const SWIZZLE_A = 6;
    const CACHE_IGNORE_ENVIRONMENT = 0x1;
    const CACHE_NO_DISK = 0x2;
    const CACHE_NO_THREADS = 0x4;
    const CACHE_VALIDATE_FIRST = 0x8;

    struct FerryEntryPoint {
        size: usize,
        name: *const c_char,
        stage: u32,
        reserved: u32,
    }

    struct FerryEntryPoints {
        size: usize,
        count: usize,
        items: *const *const FerryEntryPoint,
    }

    struct FerryLimit {
        name: *const c_char,
        value: u32,
        reserved: u32,
    }

    struct FerryTargetInfo {
        size: usize,
        feature_count: usize,
        features: *const *const c_char,
        flags: u32,
        max_bound_descriptor_sets: u32,
        max_compute_shared_memory_size: u32,
        max_compute_work_group_invocations: u32,
        min_subgroup_size: u32,
        max_subgroup_size: u32,
        subgroup_supported_stages: *const u32,
        required_subgroup_size_stages: *const u32,
        driver_id: u32,
        reserved: u32,
        limit_count: usize,
        limits: *const FerryLimit,
    }

    struct FerryRootSignatureInfo {
        size: usize,
        data: *const c_void,
        data_size: usize,
        flags: u32,
        max_push_constants_size: u32,
        static_sampler_set: u32,
        static_sampler_binding: u32,
        description: *const c_void,
    }

    struct FerryRange {
        size: usize,
        register_class: u32,
        space: u32,
        first_register: u32,
        count: u32,
        offset: u32,
        reserved: u32,
    }

    struct FerryRootParameter {
        size: usize,
        source: u32,
        stages: u32,
        place: u32,
        offset: u32,
        bytes: u32,
        reserved: u32,
        range_count: usize,
        ranges: *const *const FerryRange,
    }

    struct FerryStaticSampler {
        size: usize,
        set: u32,
        binding: u32,
        stages: u32,
        filter: u32,
        address_modes: [u32; 3],
        mip_lod_bias: f32,
        max_anisotropy: u32,
        comparison: u32,
        border_color: u32,
        min_lod: f32,
        max_lod: f32,
        shader_register: u32,
        space: u32,
        flags: u32,
    }

    struct FerryRootSignature {
        size: usize,
        flags: u32,
        push_constant_bytes: u32,
        spill_buffer_bytes: u32,
        shader_record_bytes: u32,
        parameter_count: usize,
        parameters: *const *const FerryRootParameter,
        static_sampler_count: usize,
        static_samplers: *const *const FerryStaticSampler,
    }

    struct FerrySlot {
        set: u32,
        binding: u32,
    }

    struct FerryBindingRule {
        size: usize,
        register_class: u32,
        space: u32,
        first_register: u32,
        count: u32,
        stages: u32,
        source: u32,
        flags: u32,
        slot: FerrySlot,
        counter_slot: FerrySlot,
        place: u32,
        offset: u32,
        table_shift: u32,
        table_offset: u32,
        constant_count: u32,
    }

    struct FerryBindingMap {
        size: usize,
        rule_count: usize,
        rules: *const FerryBindingRule,
        flags: u32,
        reserved: u32,
        spill: u32,
        spill_address_offset: u32,
        spill_slot: FerrySlot,
    }

    struct FerryHeapLayout {
        size: usize,
        sampled_images: FerrySlot,
        storage_images: FerrySlot,
        uniform_texel_buffers: FerrySlot,
        storage_texel_buffers: FerrySlot,
        storage_buffers: FerrySlot,
        uniform_buffers: FerrySlot,
        acceleration_structures: FerrySlot,
        samplers: FerrySlot,
        counters: FerrySlot,
        buffer_ranges: FerrySlot,
        flags: u32,
        counter_form: u32,
        resource_bound: u32,
        sampler_bound: u32,
    }

    struct FerryShifts {
        b: u32,
        t: u32,
        u: u32,
        s: u32,
        counter: u32,
    }

    struct FerryVertexInput {
        semantic: *const c_char,
        index: u32,
        location: u32,
    }

    struct FerrySwizzle {
        r: u32,
        g: u32,
        b: u32,
        a: u32,
    }

    struct FerryStreamOutputEntry {
        semantic: *const c_char,
        index: u32,
        stream: u32,
        first_component: u32,
        component_count: u32,
        buffer: u32,
        flags: u32,
    }

    struct FerryOption {
        name: *const c_char,
        value: *const c_char,
    }

    struct FerryRequest {
        size: usize,
        blob: *const ferry_cache::Blob,
        entry_point: *const c_char,
        target: *const ferry_translator::Target,
        root_signature: *const FerryRootSignature,
        local_root_signature: *const FerryRootSignature,
        shifts: *const FerryShifts,
        library_count: usize,
        libraries: *const *const ferry_cache::Blob,
        vertex_input_count: usize,
        vertex_inputs: *const FerryVertexInput,
        previous_stage: *const ferry_cache::Blob,
        flags: u32,
        max_tessellation_factor: u32,
        sample_count: u32,
        rasterized_stream: u32,
        binding_map: *const FerryBindingMap,
        heap_layout: *const FerryHeapLayout,
        output_swizzle_count: usize,
        output_swizzles: *const FerrySwizzle,
        stream_output_count: usize,
        stream_output: *const FerryStreamOutputEntry,
        stream_output_strides: [u32; 4],
        option_count: usize,
        options: *const FerryOption,
        workarounds: *const c_char,
    }

    struct FerryCacheInfo {
        size: usize,
        folder: *const c_char,
        disk_bytes: u64,
        memory_bytes: u64,
        flags: u32,
        threads: u32,
    }

    struct FerryCounters {
        size: usize,
        memory_hits: u64,
        pack_hits: u64,
        disk_hits: u64,
        misses: u64,
        translations: u64,
        failures: u64,
    }

    struct FerryShader {
        size: usize,
        word_count: usize,
        words: *const u32,
        entry_point: *const c_char,
        stage: u32,
        required_subgroup_size: u32,
        feature_count: usize,
        features: *const *const c_char,
        warning_count: usize,
        warnings: *const *const c_char,
        writes_coverage: u32,
        writes_depth: u32,
        suggested_min_subgroup_size: u32,
        suggested_max_subgroup_size: u32,
    }

    struct FerryDescriptor {
        size: usize,
        set: u32,
        binding: u32,
        r#type: u32,
        count: u32,
    }

    struct FerryField {
        size: usize,
        name: *const c_char,
        scalar: *const c_char,
        offset: u32,
        rows: u32,
        columns: u32,
        is_row_major: u32,
        dimension_count: usize,
        dimensions: *const u32,
        field_count: usize,
        fields: *const *const FerryField,
    }

    struct FerryResource {
        size: usize,
        name: *const c_char,
        kind: *const c_char,
        register_class: u32,
        bytes: u32,
        source: u32,
        place: u32,
        offset: u32,
        reserved: u32,
        registers: *const FerryRange,
        descriptor: *const FerryDescriptor,
        counter: *const FerryDescriptor,
        field_count: usize,
        fields: *const *const FerryField,
    }

    struct FerryElement {
        size: usize,
        semantic: *const c_char,
        scalar: *const c_char,
        row_count: usize,
        semantic_indices: *const u32,
        location_count: usize,
        locations: *const u32,
        component: u32,
        columns: u32,
        stream: u32,
        reserved: u32,
    }

    struct FerryReflection {
        size: usize,
        entry_point: *const c_char,
        stage: u32,
        thread_group: [u32; 3],
        push_constant_offset: u32,
        push_constant_bytes: u32,
        shader_record_offset: u32,
        shader_record_bytes: u32,
        resource_count: usize,
        resources: *const *const FerryResource,
        descriptor_count: usize,
        descriptors: *const *const FerryDescriptor,
        input_count: usize,
        inputs: *const *const FerryElement,
        output_count: usize,
        outputs: *const *const FerryElement,
        patch_constant_count: usize,
        patch_constants: *const *const FerryElement,
    }
}
