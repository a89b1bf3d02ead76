/* libferry: DXIL to SPIR-V, with root signatures, reflection and a cache. It needs no Vulkan.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Structures that start with `size` grow at the end in later versions.
 *   - Zero one that you fill, and set `size` to its sizeof. Zero asks for the default.
 *   - One that the library returns is read-only. It lives, with all that it points to, until you
 *     destroy it. Its lists hold pointers, so that their items can grow too.
 * Enumerations may gain values. No function keeps a pointer that it is given. Any thread may use any
 * object at any time until it is destroyed, in any order. Destroying NULL does nothing.
 */
#ifndef FERRY_H
#define FERRY_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Goes up by one with each release that adds to this header. */
#define FERRY_API_VERSION 3u
/* The count of an unbounded array. */
#define FERRY_UNBOUNDED 0xFFFFFFFFu

/* The FERRY_API_VERSION of the library that is loaded. */
uint32_t ferry_api_version(void);

/* ---- Results. After any but FERRY_OK, the object that was to be returned is NULL. ---- */

typedef uint32_t FerryResult;
#define FERRY_OK 0u
#define FERRY_NOT_FOUND 1u      /* The cache lacks the shader, or the blob the root signature. */
#define FERRY_ERROR_ARGUMENT 2u /* A null pointer, a bad size, or an unknown flag or name. */
#define FERRY_ERROR_SHADER 3u   /* The blob or root signature is damaged, or cannot be translated. */
#define FERRY_ERROR_TARGET 4u   /* The target lacks a feature, a wave size, threads or memory. */
#define FERRY_ERROR_FILE 5u     /* A pack cannot be used. */
#define FERRY_ERROR_INTERNAL 6u /* A fault in Ferry. The objects stay usable. */

/* The message, in UTF-8, of this thread's last result other than FERRY_OK. It lives until the next. */
const char *ferry_last_error(void);

/* ---- Blobs ---- */

typedef struct FerryBlob FerryBlob;

typedef struct FerryEntryPoint {
    size_t size;
    const char *name;
    uint32_t stage; /* VkShaderStageFlagBits, or 0 if Vulkan has no such stage */
    uint32_t reserved;
} FerryEntryPoint;

typedef struct FerryEntryPoints {
    size_t size;
    size_t count;
    const FerryEntryPoint *const *items;
} FerryEntryPoints;

/* Copies a DXIL container or bare bitcode. It is parsed once, and only if that is needed. */
FerryResult ferry_blob_create(const void *data, size_t data_size, FerryBlob **blob);
void ferry_blob_destroy(FerryBlob *blob);

FerryResult ferry_blob_get_entry_points(const FerryBlob *blob, const FerryEntryPoints **list);
void ferry_entry_points_destroy(const FerryEntryPoints *list);

/* Finds the root signature that a shader embeds, or that a library associates with an entry point
 * (NULL is "main"). The bytes are for ferry_root_signature_create, and live as long as the blob. */
FerryResult ferry_blob_find_root_signature(const FerryBlob *blob, const char *entry_point,
                                           uint32_t is_local, const void **data, size_t *data_size);

/* ---- Targets: the device that will run the SPIR-V ---- */

typedef struct FerryTarget FerryTarget;

/* Grants any feature that a shader cannot do without, even if it is not listed. */
#define FERRY_TARGET_GRANT_NEEDED_FEATURES 1u

/* One of the limits that ferry_limit_name lists. A boolean is 0 or 1, and a name that starts with
 * a minus sign takes the negated limit. Since version 3. */
typedef struct FerryLimit {
    const char *name;
    uint32_t value;
    uint32_t reserved;
} FerryLimit;

typedef struct FerryTargetInfo {
    size_t size;
    /* What is enabled beyond plain Vulkan 1.3 with scalarBlockLayout, by ferry_feature_name. */
    size_t feature_count;
    const char *const *features;
    uint32_t flags;
    /* Vulkan's limits of these names. 0 is no limit. */
    uint32_t max_bound_descriptor_sets;
    uint32_t max_compute_shared_memory_size;
    uint32_t max_compute_work_group_invocations;
    uint32_t min_subgroup_size;
    uint32_t max_subgroup_size;
    /* Vulkan's properties of these names. NULL is all stages. */
    const uint32_t *subgroup_supported_stages;
    const uint32_t *required_subgroup_size_stages;
    /* A VkDriverId, which chooses a driver profile. 0 gives code for any driver. */
    uint32_t driver_id;
    uint32_t reserved;
    /* Since version 3. The device's other limits. One that is not listed does not bind. */
    size_t limit_count;
    const FerryLimit *limits;
} FerryTargetInfo;

FerryResult ferry_target_create(const FerryTargetInfo *info, FerryTarget **target);
void ferry_target_destroy(FerryTarget *target);

/* Counts through the features that a translation can depend on, such as "shaderInt64". NULL ends
 * the list. The strings are static; their order may change between versions. */
const char *ferry_feature_name(size_t index);
/* The same for the limits, such as "maxVertexOutputComponents". Since version 3. */
const char *ferry_limit_name(size_t index);

/* ---- Root signatures ---- */

/* A register's letter. These are the values of D3D12_DESCRIPTOR_RANGE_TYPE. */
#define FERRY_CLASS_SRV 0u
#define FERRY_CLASS_UAV 1u
#define FERRY_CLASS_CBV 2u
#define FERRY_CLASS_SAMPLER 3u

/* How a shader finds a resource. */
#define FERRY_SOURCE_DESCRIPTOR 1u /* in a binding of its own */
#define FERRY_SOURCE_TABLE 2u      /* in a heap; the argument is the 32-bit index of the table's start */
#define FERRY_SOURCE_CONSTANTS 3u  /* the argument is the values */
#define FERRY_SOURCE_ADDRESS 4u    /* the argument is a 64-bit device address */

/* Where a root argument goes. */
#define FERRY_PLACE_NONE 0u
#define FERRY_PLACE_PUSH_CONSTANTS 1u
#define FERRY_PLACE_SPILL_BUFFER 2u /* whose address is the first eight bytes of the push constants */
#define FERRY_PLACE_SHADER_RECORD 3u

typedef struct FerryRootSignatureInfo {
    size_t size;
    /* A serialised root signature of version 1.0 to 1.2, or a shader that embeds one. */
    const void *data;
    size_t data_size;
    uint32_t flags;                   /* none yet */
    uint32_t max_push_constants_size; /* 0 is 256. Parameters past it spill. */
    /* The first static sampler's place. The others take the bindings after it. */
    uint32_t static_sampler_set;
    uint32_t static_sampler_binding;
    /* Since version 3. In place of `data`, a D3D12_VERSIONED_ROOT_SIGNATURE_DESC: see ferry_d3d12.h. */
    const void *description;
} FerryRootSignatureInfo;

typedef struct FerryRange {
    size_t size;
    uint32_t register_class;
    uint32_t space;
    uint32_t first_register;
    uint32_t count;  /* or FERRY_UNBOUNDED */
    uint32_t offset; /* descriptors from the start of a table */
    uint32_t reserved;
} FerryRange;

typedef struct FerryRootParameter {
    size_t size;
    uint32_t source; /* TABLE, CONSTANTS or ADDRESS */
    uint32_t stages; /* VkShaderStageFlags */
    uint32_t place;
    uint32_t offset; /* the argument's first byte in that place */
    uint32_t bytes;
    uint32_t reserved;
    /* The registers that it fills: a table's ranges, or else one register. */
    size_t range_count;
    const FerryRange *const *ranges;
} FerryRootParameter;

/* From `filter` on, as in D3D12_STATIC_SAMPLER_DESC1, with Direct3D's values. */
typedef struct FerryStaticSampler {
    size_t size;
    uint32_t set;
    uint32_t binding;
    uint32_t stages; /* VkShaderStageFlags */
    uint32_t filter;
    uint32_t address_modes[3];
    float mip_lod_bias;
    uint32_t max_anisotropy;
    uint32_t comparison;
    uint32_t border_color;
    float min_lod;
    float max_lod;
    uint32_t shader_register;
    uint32_t space;
    uint32_t flags;
} FerryStaticSampler;

typedef struct FerryRootSignature {
    size_t size;
    uint32_t flags;               /* D3D12_ROOT_SIGNATURE_FLAGS */
    uint32_t push_constant_bytes; /* one range, from byte 0 */
    uint32_t spill_buffer_bytes;
    uint32_t shader_record_bytes;
    size_t parameter_count;
    const FerryRootParameter *const *parameters;
    size_t static_sampler_count;
    const FerryStaticSampler *const *static_samplers;
} FerryRootSignature;

FerryResult ferry_root_signature_create(const FerryRootSignatureInfo *info,
                                        const FerryRootSignature **signature);
void ferry_root_signature_destroy(const FerryRootSignature *signature);

/* ---- Binding maps and heaps: a Vulkan layout of your own. Since version 2. ---- */

typedef struct FerrySlot {
    uint32_t set;
    uint32_t binding;
} FerrySlot;

#define FERRY_RULE_HAS_COUNTER 0x1u /* counter_slot is set. Without it, a counter is an error. */

/* Places a range of registers. Members that its source does not use are ignored. */
typedef struct FerryBindingRule {
    size_t size;
    uint32_t register_class;
    uint32_t space;
    uint32_t first_register;
    uint32_t count;  /* or FERRY_UNBOUNDED */
    uint32_t stages; /* VkShaderStageFlags; 0 is all. */
    uint32_t source;
    uint32_t flags;
    /* DESCRIPTOR: a resource that starts n registers into the rule is n bindings past these. */
    FerrySlot slot;
    FerrySlot counter_slot;
    /* The others: where the root argument is. A TABLE may have none. */
    uint32_t place;
    uint32_t offset;
    /* TABLE: the first register's heap index is table_offset + (argument >> table_shift). */
    uint32_t table_shift;
    uint32_t table_offset;
    uint32_t constant_count; /* CONSTANTS: the 32-bit values. Past them, a shader reads zero. */
} FerryBindingRule;

#define FERRY_BINDING_MAP_COMPLETE 0x1u /* What no rule covers is an error, and not left to shifts. */

/* Where FERRY_PLACE_SPILL_BUFFER is. */
#define FERRY_SPILL_NONE 0u
#define FERRY_SPILL_ADDRESS 1u        /* behind the address at spill_address_offset of the push constants */
#define FERRY_SPILL_UNIFORM_BUFFER 2u /* at spill_slot, which may also be an inline uniform block */

typedef struct FerryBindingMap {
    size_t size;
    size_t rule_count;
    const FerryBindingRule *rules; /* The first that covers the whole of a resource places it. */
    uint32_t flags;
    uint32_t reserved;
    uint32_t spill;
    uint32_t spill_address_offset;
    FerrySlot spill_slot;
} FerryBindingMap;

/* acceleration_structures is one storage buffer, with a 64-bit address for each index. */
#define FERRY_HEAP_ACCELERATION_STRUCTURE_ADDRESSES 0x1u
#define FERRY_HEAP_CONSTANT_BUFFERS_AS_STORAGE 0x2u /* They are among storage_buffers. */
#define FERRY_HEAP_RAW_BUFFERS_AS_TEXELS 0x4u       /* Raw and structured buffers are R32_UINT. */
/* buffer_ranges is a storage buffer with two words for each index: the bytes from the start of a raw
 * or structured buffer's descriptor to the start of its view, and the bytes in the view. */
#define FERRY_HEAP_BUFFER_RANGES 0x8u

#define FERRY_COUNTERS_AS_STORAGE_BUFFERS 0u
#define FERRY_COUNTERS_AS_TEXEL_BUFFERS 1u /* of R32_UINT */
#define FERRY_COUNTERS_AS_ADDRESSES 2u     /* one storage buffer, with an address or 0 for each index */

/* The arrays behind descriptor tables, ResourceDescriptorHeap and SamplerDescriptorHeap. Set each
 * that a shader may use: these have no defaults. Types that share a slot need mutable descriptors. */
typedef struct FerryHeapLayout {
    size_t size;
    FerrySlot sampled_images;
    FerrySlot storage_images;
    FerrySlot uniform_texel_buffers;
    FerrySlot storage_texel_buffers;
    FerrySlot storage_buffers;
    FerrySlot uniform_buffers;
    FerrySlot acceleration_structures;
    FerrySlot samplers;
    FerrySlot counters;
    FerrySlot buffer_ranges;
    uint32_t flags;
    uint32_t counter_form;
    /* The heaps' sizes: an index past the end gets the last descriptor. 0 checks nothing. */
    uint32_t resource_bound;
    uint32_t sampler_bound;
} FerryHeapLayout;

/* ---- Requests: one entry point, and all that decides its SPIR-V ---- */

#define FERRY_REQUEST_FLIP_Y 0x1u                /* Negates SV_Position.y. */
#define FERRY_REQUEST_NO_INVARIANT_POSITION 0x2u /* Positions need not match across pipelines. */
#define FERRY_REQUEST_FORCE_PRECISE 0x4u         /* All floating-point arithmetic is `precise`. */
#define FERRY_REQUEST_HAS_LATER_STAGE 0x8u       /* Tessellation or a geometry shader follows. */
#define FERRY_REQUEST_DRAWS_POINTS 0x10u         /* The pipeline may draw points. */
#define FERRY_REQUEST_DUAL_SOURCE_BLENDING 0x20u /* SV_Target1 is attachment 0's second source. */
/* Carries the source text and lines of a `-Zi -Qembed_debug` blob into the SPIR-V. Since version 2. */
#define FERRY_REQUEST_DEBUG_INFO 0x40u

/* The set is the register space, and the binding is the register plus one of these. */
typedef struct FerryShifts {
    uint32_t b;
    uint32_t t;
    uint32_t u;
    uint32_t s;
    uint32_t counter;
} FerryShifts;

typedef struct FerryVertexInput {
    const char *semantic; /* without its index; case is ignored */
    uint32_t index;
    uint32_t location;
} FerryVertexInput;

/* The values of VkComponentSwizzle. */
#define FERRY_SWIZZLE_IDENTITY 0u
#define FERRY_SWIZZLE_R 3u
#define FERRY_SWIZZLE_G 4u
#define FERRY_SWIZZLE_B 5u
#define FERRY_SWIZZLE_A 6u

/* The component of a pixel shader's output that goes to each channel of a render target. */
typedef struct FerrySwizzle {
    uint32_t r;
    uint32_t g;
    uint32_t b;
    uint32_t a;
} FerrySwizzle;

/* As D3D12_SO_DECLARATION_ENTRY. */
typedef struct FerryStreamOutputEntry {
    const char *semantic; /* NULL leaves a gap. */
    uint32_t index;
    uint32_t stream;
    uint32_t first_component;
    uint32_t component_count;
    uint32_t buffer;
    uint32_t flags; /* none yet */
} FerryStreamOutputEntry;

/* An option of options.md, such as {"max-tessellation-factor", "16"} or {"flip-y", "true"}. */
typedef struct FerryOption {
    const char *name;
    const char *value;
} FerryOption;

typedef struct FerryRequest {
    size_t size;
    const FerryBlob *blob;
    const char *entry_point;   /* NULL is "main", which finds a blob's only entry point. */
    const FerryTarget *target; /* NULL is plain Vulkan 1.3, and whatever the shader needs. */
    /* Either root signatures, as ferry_root_signature_create returned them, or shifts. */
    const FerryRootSignature *root_signature;
    const FerryRootSignature *local_root_signature;
    const FerryShifts *shifts; /* NULL is 0, 1000, 2000, 3000 and 4000. */
    /* Libraries with the functions that the blob lacks. The first that has one gives it. */
    size_t library_count;
    const FerryBlob *const *libraries;
    /* Without these, the inputs that are not system values count from location 0. */
    size_t vertex_input_count;
    const FerryVertexInput *vertex_inputs;
    /* The pipeline's stage before this one. A pixel shader after a mesh shader needs it. */
    const FerryBlob *previous_stage;
    uint32_t flags;
    uint32_t max_tessellation_factor; /* 0 is no cap. */
    uint32_t sample_count;            /* The rasterizer's, or 0 if it is not known. */
    uint32_t rasterized_stream;

    /* Since version 2. */
    const FerryBindingMap *binding_map; /* in place of root_signature */
    const FerryHeapLayout *heap_layout; /* NULL is Ferry's default heaps, in sets 1 and 2. */
    size_t output_swizzle_count;        /* for up to 8 render targets */
    const FerrySwizzle *output_swizzles;
    /* What the stage that feeds the rasterizer writes to transform feedback buffers. */
    size_t stream_output_count;
    const FerryStreamOutputEntry *stream_output;
    uint32_t stream_output_strides[4]; /* in bytes; 0 packs a buffer tightly. */

    /* Since version 3. */
    size_t option_count;
    const FerryOption *options; /* set in order, and after all the members above */
    const char *workarounds;    /* names of options.md with commas between them, or NULL */
} FerryRequest;

/* ---- The cache and translation ---- */

typedef struct FerryCache FerryCache;

#define FERRY_CACHE_IGNORE_ENVIRONMENT 0x1u /* Takes no setting, nor a folder, from variables. */
#define FERRY_CACHE_NO_DISK 0x2u            /* Neither reads nor writes the disk cache. */
#define FERRY_CACHE_NO_THREADS 0x4u         /* The calling thread does everything. */
#define FERRY_CACHE_VALIDATE_FIRST 0x8u     /* Khronos' validator runs before a shader is returned. */

/* What is left at zero comes from FERRY_CACHE_DIR and the other variables, as in the layer. */
typedef struct FerryCacheInfo {
    size_t size;
    const char *folder;
    uint64_t disk_bytes;
    uint64_t memory_bytes;
    uint32_t flags;
    uint32_t threads; /* the most workers, up to 1024 */
} FerryCacheInfo;

/* Each request is one hit or one miss. */
typedef struct FerryCounters {
    size_t size;
    uint64_t memory_hits;
    uint64_t pack_hits;
    uint64_t disk_hits;
    uint64_t misses;
    uint64_t translations;
    uint64_t failures;
} FerryCounters;

typedef struct FerryShader {
    size_t size;
    size_t word_count;
    const uint32_t *words;           /* SPIR-V 1.6 */
    const char *entry_point;         /* its name in HLSL and in the SPIR-V */
    uint32_t stage;                  /* VkShaderStageFlagBits */
    uint32_t required_subgroup_size; /* for the pipeline to require, or 0 */
    size_t feature_count;
    const char *const *features; /* what the device must have enabled */
    size_t warning_count;
    const char *const *warnings; /* where it departs from Direct3D */
    /* Since version 3. Each is 0 or 1. Direct3D turns alpha-to-coverage off for a shader that
     * writes SV_Coverage, and clamps a depth that it writes to the viewport's range. */
    uint32_t writes_coverage;
    uint32_t writes_depth;
    /* The sizes that a compute shader without WaveSize seems to be written for, or 0. */
    uint32_t suggested_min_subgroup_size;
    uint32_t suggested_max_subgroup_size;
} FerryShader;

/* `info` may be NULL. One cache is enough for a process. */
FerryResult ferry_cache_create(const FerryCacheInfo *info, FerryCache **cache);
/* Drops the prefetches that have not begun, and finishes the writes to disk. */
void ferry_cache_destroy(FerryCache *cache);
/* Serves shaders from a pack that `ferry cache build` made. */
FerryResult ferry_cache_add_pack(const FerryCache *cache, const char *path);
/* Waits until all prefetches are done and stored. */
FerryResult ferry_cache_flush(const FerryCache *cache);
/* Set counters->size first. It comes back as the number of bytes that were filled. */
FerryResult ferry_cache_get_counters(const FerryCache *cache, FerryCounters *counters);

/* Finds the shader in the cache, or translates it on this thread. */
FerryResult ferry_translate(const FerryCache *cache, const FerryRequest *request,
                            const FerryShader **shader);
/* The same, but gives FERRY_NOT_FOUND in place of translating or waiting. */
FerryResult ferry_lookup(const FerryCache *cache, const FerryRequest *request,
                         const FerryShader **shader);
/* Has a worker translate the shader. Its faults are reported by a later ferry_translate. */
FerryResult ferry_prefetch(const FerryCache *cache, const FerryRequest *request);
void ferry_shader_destroy(const FerryShader *shader);

/* ---- Reflection ---- */

typedef struct FerryDescriptor {
    size_t size;
    uint32_t set;
    uint32_t binding;
    uint32_t type;  /* VkDescriptorType */
    uint32_t count; /* or FERRY_UNBOUNDED */
} FerryDescriptor;

/* A member of a constant buffer, or of a struct in one. */
typedef struct FerryField {
    size_t size;
    const char *name;
    const char *scalar; /* as in HLSL, such as "float"; NULL for a struct */
    uint32_t offset;    /* bytes from the start of the buffer or struct */
    uint32_t rows;
    uint32_t columns;
    uint32_t is_row_major;
    size_t dimension_count;
    const uint32_t *dimensions; /* of an array, outermost first */
    size_t field_count;
    const struct FerryField *const *fields;
} FerryField;

typedef struct FerryResource {
    size_t size;
    const char *name; /* NULL if the blob does not keep it */
    const char *kind; /* as in the JSON of `ferry reflect`, such as "Texture2D" */
    uint32_t register_class;
    uint32_t bytes; /* a structured buffer's stride, or a constant buffer's size */
    uint32_t source;
    /* Its root argument, if it has one. */
    uint32_t place;
    uint32_t offset;
    uint32_t reserved;
    const FerryRange *registers;       /* NULL for a heap that the shader indexes itself */
    const FerryDescriptor *descriptor; /* NULL for root constants and root descriptors */
    const FerryDescriptor *counter;    /* NULL unless it is used */
    size_t field_count;
    const FerryField *const *fields;
} FerryResource;

/* An input or an output. */
typedef struct FerryElement {
    size_t size;
    const char *semantic;
    const char *scalar; /* "float", "int" or "uint" */
    size_t row_count;
    const uint32_t *semantic_indices; /* one for each row */
    size_t location_count;            /* one for each row, or 0 for a built-in */
    const uint32_t *locations;
    uint32_t component;
    uint32_t columns;
    uint32_t stream;
    uint32_t reserved;
} FerryElement;

typedef struct FerryReflection {
    size_t size;
    const char *entry_point;
    uint32_t stage;           /* VkShaderStageFlagBits */
    uint32_t thread_group[3]; /* numthreads, or zeros */
    uint32_t push_constant_offset;
    uint32_t push_constant_bytes;
    uint32_t shader_record_offset;
    uint32_t shader_record_bytes;
    size_t resource_count;
    const FerryResource *const *resources; /* those that the code uses */
    size_t descriptor_count;
    const FerryDescriptor *const *descriptors; /* every binding of the SPIR-V, heaps included */
    size_t input_count;
    const FerryElement *const *inputs;
    size_t output_count;
    const FerryElement *const *outputs;
    size_t patch_constant_count; /* also a mesh shader's outputs for each primitive */
    const FerryElement *const *patch_constants;
} FerryReflection;

/* Describes the module that ferry_translate gives for this request. It is never cached. */
FerryResult ferry_reflect(const FerryRequest *request, const FerryReflection **reflection);
void ferry_reflection_destroy(const FerryReflection *reflection);

/* ---- Checked shaders: SPIR-V that was translated with the option "check". Since version 3. ---- */

/* The bytes of the module's report, or 0 if nothing in it is checked. */
size_t ferry_report_size(const uint32_t *words, size_t word_count);
/* Calls `on_finding` for each bug in a report of that size. `record` tells it from the module's
 * others, and `count` is how often it has happened. The message lasts for the call. */
FerryResult ferry_report_read(const uint32_t *words, size_t word_count, const uint32_t *report,
                              void (*on_finding)(void *user, uint32_t record, uint32_t count, const char *message),
                              void *user);

#ifdef __cplusplus
}
#endif

#endif
