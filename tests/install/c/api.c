/* Calls every function of libferry. The expected values are those of the shaders' HLSL. */
#include <assert.h>
#include <ferry.h>
#include <ferry_d3d12.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Vulkan's numbers. */
enum { VERTEX = 0x1, FRAGMENT = 0x10, COMPUTE = 0x20, CLOSEST_HIT = 0x400, MISS = 0x800 };
enum { SAMPLED_IMAGE = 2, STORAGE_TEXEL_BUFFER = 5, UNIFORM_BUFFER = 6, STORAGE_BUFFER = 7 };
/* SPIR-V's decorations. */
enum { OFFSET = 35, XFB_BUFFER = 36, XFB_STRIDE = 37 };

#define OK(call) expect(call, FERRY_OK, "", __LINE__)
#define FAILS(call, code, phrase) expect(call, code, phrase, __LINE__)
#define SAME(a, b) (strcmp(a, b) == 0)

static void expect(FerryResult result, FerryResult expected, const char *phrase, int line) {
    if (result != expected || !strstr(ferry_last_error(), phrase)) {
        fprintf(stderr, "line %d gave %u: %s\n", line, result, ferry_last_error());
        exit(1);
    }
}

static char bytes[1 << 16];
static FerryCache *cache;

static size_t read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    assert(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return size;
}

static FerryRequest request_for(const char *path) {
    FerryBlob *blob;
    OK(ferry_blob_create(bytes, read_file(path), &blob));
    memset(bytes, 0, sizeof bytes);
    return (FerryRequest){sizeof(FerryRequest), blob};
}

static FerryResult translate(const FerryRequest *request) {
    const FerryShader *shader = (const FerryShader *)bytes;
    FerryResult result = ferry_translate(cache, request, &shader);
    assert(result == FERRY_OK ? shader->words[0] == 0x07230203 : !shader);
    ferry_shader_destroy(shader);
    return result;
}

static FerryCounters counters(void) {
    FerryCounters all = {sizeof all};
    OK(ferry_cache_get_counters(cache, &all));
    return all;
}

static const FerryRootSignature *embedded(const FerryRequest *of, uint32_t is_local, uint32_t room) {
    FerryRootSignatureInfo info = {.size = sizeof info, .max_push_constants_size = room};
    const FerryRootSignature *signature;
    OK(ferry_blob_find_root_signature(of->blob, of->entry_point, is_local, &info.data, &info.data_size));
    OK(ferry_root_signature_create(&info, &signature));
    return signature;
}

static const FerryResource *resource(const FerryReflection *all, const char *name) {
    for (size_t i = 0; i < all->resource_count; i++)
        if (SAME(all->resources[i]->name, name)) return all->resources[i];
    abort();
}

static void options_reach_the_translator(void) {
    FerryRequest request = request_for("corner.dxil");
    FerryVertexInput input = {"position", 0, 5};
    const FerryShader *shader, *points;
    request.flags = FERRY_REQUEST_FLIP_Y | FERRY_REQUEST_NO_INVARIANT_POSITION;
    request.vertex_input_count = 1;
    request.vertex_inputs = &input;
    OK(ferry_translate(cache, &request, &shader));
    request.flags |= FERRY_REQUEST_DRAWS_POINTS;
    OK(ferry_translate(cache, &request, &points));
    ferry_blob_destroy((FerryBlob *)request.blob);
    assert(SAME(shader->entry_point, "Corner") && shader->stage == VERTEX);
    assert(read_file("corner.spv") == 4 * shader->word_count);
    assert(memcmp(bytes, shader->words, 4 * shader->word_count) == 0);
    assert(points->word_count > shader->word_count);
}

static void dxbc_is_taken_too(void) {
    FerryRequest request = request_for("legacy.dxbc");
    const FerryReflection *all;
    OK(translate(&request));
    OK(ferry_reflect(&request, &all));
    assert(SAME(all->entry_point, "main") && resource(all, "Albedo")->descriptor->binding == 1005);
}

static void keep_finding(void *user, uint32_t record, uint32_t count, const char *message) {
    assert(record == 1 && strstr(message, "inf is written to") && strstr(message, "pixel (4, 5)"));
    *(uint32_t *)user += count;
}

static void a_report_is_read(void) {
    FerryRequest request = request_for("scene.dxil");
    FerryOption option = {"check", "nan"};
    const FerryShader *shader;
    uint32_t report[24] = {[8] = 3, 1, 4, 5, 0, 0x7f800000, 1}, count = 0;
    request.options = &option;
    request.option_count = 1;
    OK(ferry_translate(cache, &request, &shader));
    assert(ferry_report_size(shader->words, shader->word_count) == sizeof report);
    OK(ferry_report_read(shader->words, shader->word_count, report, keep_finding, &count));
    assert(count == 3);
}

static void reflection_follows_the_shifts(void) {
    FerryRequest request = request_for("scene.dxil");
    FerryShifts shifts = {10, 20, 30, 40, 50};
    const FerryReflection *all;
    request.shifts = &shifts;
    OK(ferry_reflect(&request, &all));
    assert(SAME(all->entry_point, "Shade") && all->stage == FRAGMENT);
    assert(all->resource_count == 5 && all->descriptor_count == 6);

    const FerryResource *layers = resource(all, "layers"), *trail = resource(all, "trail");
    assert(SAME(layers->kind, "Texture2D") && layers->register_class == FERRY_CLASS_SRV);
    assert(layers->registers->first_register == 4 && layers->source == FERRY_SOURCE_DESCRIPTOR);
    assert(layers->descriptor->set == 2 && layers->descriptor->binding == 24 && !layers->counter);
    assert(layers->descriptor->count == 8 && layers->descriptor->type == SAMPLED_IMAGE);
    assert(trail->bytes == 8 && trail->descriptor->binding == 31 && trail->counter->binding == 51);
    assert(trail->counter->type == STORAGE_BUFFER);
    assert(resource(all, "smooth")->descriptor->binding == 43);

    const FerryResource *frame = resource(all, "Frame");
    const FerryField *view = frame->fields[0], *lights = frame->fields[1];
    assert(frame->descriptor->binding == 11 && frame->descriptor->type == UNIFORM_BUFFER);
    assert(view->rows == 2 && view->columns == 4 && view->is_row_major && SAME(view->scalar, "float"));
    assert(lights->offset == 32 && lights->dimensions[0] == 3 && !lights->scalar);
    assert(SAME(lights->fields[1]->name, "power") && lights->fields[1]->offset == 8);

    assert(all->input_count == 2 && SAME(all->inputs[0]->semantic, "TEXCOORD"));
    assert(all->inputs[0]->semantic_indices[0] == 3 && all->inputs[0]->columns == 2);
    assert(all->output_count == 1 && all->outputs[0]->locations[0] == 1);
    ferry_reflection_destroy(all);
}

static void a_root_signature_is_laid_out_and_meets_a_pack(void) {
    FerryRequest request = request_for("scene.dxil");
    const FerryRootSignature *root = embedded(&request, 0, 0), *tight = embedded(&request, 0, 16);
    const FerryRootParameter *const *p = root->parameters;
    assert(root->parameter_count == 3 && root->push_constant_bytes == 16 + 8 + 4);
    assert(p[0]->source == FERRY_SOURCE_CONSTANTS && p[0]->bytes == 16 && p[0]->stages & FRAGMENT);
    assert(p[1]->source == FERRY_SOURCE_ADDRESS && p[1]->offset == 16 && p[1]->ranges[0]->space == 2);
    assert(p[2]->source == FERRY_SOURCE_TABLE && p[2]->place == FERRY_PLACE_PUSH_CONSTANTS);
    assert(p[2]->range_count == 2 && p[2]->ranges[1]->offset == 2 && p[2]->ranges[1]->count == 9);
    assert(root->static_sampler_count == 1 && root->static_samplers[0]->shader_register == 3);
    assert(root->static_samplers[0]->max_anisotropy == 16);
    assert(tight->parameters[0]->place == FERRY_PLACE_SPILL_BUFFER && tight->spill_buffer_bytes == 20);

    const FerryReflection *all;
    request.root_signature = root;
    OK(ferry_reflect(&request, &all));
    const FerryResource *layers = resource(all, "layers");
    assert(layers->source == FERRY_SOURCE_TABLE && layers->offset == 24);
    assert(layers->registers->offset == 3 && layers->descriptor->count == FERRY_UNBOUNDED);

    FAILS(ferry_cache_add_pack(cache, "scene.dxil"), FERRY_ERROR_FILE, "scene.dxil");
    OK(ferry_cache_add_pack(cache, "scene.pack"));
    OK(translate(&request));
    assert(counters().pack_hits == 1);

    FerryShifts shifts = {0};
    request.shifts = &shifts;
    FAILS(translate(&request), FERRY_ERROR_ARGUMENT, "shifts");
    ferry_root_signature_destroy(root);
    ferry_root_signature_destroy(tight);
}

static int binds(const FerryDescriptor *it, uint32_t set, uint32_t binding, uint32_t type) {
    return it->set == set && it->binding == binding && it->type == type;
}

static void a_description_of_each_version_gives_what_dxc_serialised(void) {
    FerryRequest request = request_for("rooted.dxil");
    const FerryRootSignature *expected = embedded(&request, 0, 0), *made;
    const uint32_t append = FERRY_D3D12_RANGE_OFFSET_APPEND;
    FerryD3D12DescriptorRange ranges[] = {{1, 1, 0, 0, 0, append}, {2, 1, 2, 0, 0, 1}, {0, 1, 0, 0, 0, append}};
    const uint32_t without_flags[][5] = {{1, 1, 0, 0, append}, {2, 1, 2, 0, 1}, {0, 1, 0, 0, append}};
    FerryD3D12RootParameter parameters[] = {
        {1, {.Constants = {0, 0, 2}}}, {2, {.Descriptor = {1, 0}}}, {0, {.DescriptorTable = {3, ranges}}}};
    /* Before version 1.2, Flags is past the sampler's end. */
    FerryD3D12StaticSampler sampler = {0, 4, 1, 1, 0, 16, 4, 2, 0, 3.402823466e+38f};
    FerryD3D12VersionedRootSignatureDesc desc = {3, {3, parameters, 1, &sampler, 0x400}};
    FerryRootSignatureInfo info = {.size = sizeof info, .description = &desc};
    for (; desc.Version > 0; desc.Version--, sampler.Flags = 99) {
        if (desc.Version == 1) parameters[2].u.DescriptorTable.pDescriptorRanges = (const void *)without_flags;
        OK(ferry_root_signature_create(&info, &made));
        assert(made->flags == expected->flags && made->parameter_count == 3 && made->static_sampler_count == 1);
        assert(!memcmp(made->static_samplers[0], expected->static_samplers[0], sizeof(FerryStaticSampler)));
        for (size_t i = 0; i < 3; i++) {
            const FerryRootParameter *a = made->parameters[i], *b = expected->parameters[i];
            assert(!memcmp(a, b, offsetof(FerryRootParameter, ranges)));
            for (size_t j = 0; j < a->range_count; j++) assert(!memcmp(a->ranges[j], b->ranges[j], sizeof(FerryRange)));
        }
        ferry_root_signature_destroy(made);
    }
    FAILS(ferry_root_signature_create(&info, &made), FERRY_ERROR_ARGUMENT, "Version is 0");
    desc.Version = 1, parameters[0].ShaderVisibility = 9;
    FAILS(ferry_root_signature_create(&info, &made), FERRY_ERROR_SHADER, "9 is not a shader visibility");
    desc.Desc_1_2.pParameters = NULL;
    FAILS(ferry_root_signature_create(&info, &made), FERRY_ERROR_ARGUMENT, "pParameters is null");
    info.data = bytes, info.data_size = 4;
    FAILS(ferry_root_signature_create(&info, &made), FERRY_ERROR_ARGUMENT, "both");
}

static void a_binding_map_and_heaps_place_registers(void) {
    enum { RULE = sizeof(FerryBindingRule) };
    FerryBindingRule rules[] = {
        {RULE, FERRY_CLASS_CBV, 0, 0, 1, VERTEX, FERRY_SOURCE_DESCRIPTOR},
        {RULE, FERRY_CLASS_CBV, 0, 0, 1, FRAGMENT, FERRY_SOURCE_CONSTANTS,
         .place = FERRY_PLACE_SPILL_BUFFER, .offset = 32, .constant_count = 4},
        {RULE, FERRY_CLASS_CBV, 2, 1, 1, 0, FERRY_SOURCE_ADDRESS, .place = FERRY_PLACE_PUSH_CONSTANTS, .offset = 8},
        {RULE, FERRY_CLASS_SRV, 2, 1, FERRY_UNBOUNDED, 0, FERRY_SOURCE_TABLE,
         .place = FERRY_PLACE_PUSH_CONSTANTS, .offset = 16, .table_offset = 100},
        {RULE, FERRY_CLASS_UAV, 0, 0, 2, 0, FERRY_SOURCE_DESCRIPTOR, FERRY_RULE_HAS_COUNTER, {3, 10}, {3, 20}},
    };
    FerryBindingMap map = {sizeof map, 5, rules, .spill = FERRY_SPILL_UNIFORM_BUFFER, .spill_slot = {5, 6}};
    FerryHeapLayout heaps = {sizeof heaps, .sampled_images = {4, 1}, .storage_buffers = {4, 2}, .counters = {4, 3}};
    FerryRequest request = request_for("scene.dxil");
    const FerryReflection *all;
    request.binding_map = &map;
    request.heap_layout = &heaps;
    OK(translate(&request));
    OK(ferry_reflect(&request, &all));
    const FerryResource *draw = resource(all, "Draw"), *layers = resource(all, "layers");
    assert(draw->source == FERRY_SOURCE_CONSTANTS && draw->place == FERRY_PLACE_SPILL_BUFFER && draw->offset == 32);
    assert(resource(all, "Frame")->source == FERRY_SOURCE_ADDRESS && resource(all, "Frame")->offset == 8);
    assert(layers->offset == 16 && layers->registers->offset == 103 && binds(layers->descriptor, 4, 1, SAMPLED_IMAGE));
    assert(binds(resource(all, "trail")->descriptor, 3, 11, STORAGE_BUFFER));
    assert(binds(resource(all, "trail")->counter, 3, 21, STORAGE_BUFFER));
    assert(resource(all, "smooth")->descriptor->binding == 3003);
    int spills = 0;
    for (size_t i = 0; i < all->descriptor_count; i++) spills += binds(all->descriptors[i], 5, 6, UNIFORM_BUFFER);
    assert(spills == 1);

    map.flags = FERRY_BINDING_MAP_COMPLETE;
    FAILS(translate(&request), FERRY_ERROR_SHADER, "s3");
    rules[2].place = FERRY_PLACE_NONE;
    FAILS(translate(&request), FERRY_ERROR_ARGUMENT, "rules[2]: constants and addresses need a place");
    rules[1].size = 0;
    FAILS(translate(&request), FERRY_ERROR_ARGUMENT, "differ in size");
    request.root_signature = embedded(&request, 0, 0);
    FAILS(translate(&request), FERRY_ERROR_ARGUMENT, "excludes");

    /* A root signature's tables index the same heaps. */
    request.binding_map = NULL;
    heaps.counter_form = FERRY_COUNTERS_AS_TEXEL_BUFFERS;
    OK(ferry_reflect(&request, &all));
    assert(binds(resource(all, "trail")->descriptor, 4, 2, STORAGE_BUFFER));
    assert(binds(resource(all, "trail")->counter, 4, 3, STORAGE_TEXEL_BUFFER));
    heaps.flags = FERRY_HEAP_RAW_BUFFERS_AS_TEXELS;
    heaps.storage_texel_buffers = (FerrySlot){4, 7};
    OK(ferry_reflect(&request, &all));
    assert(binds(resource(all, "trail")->descriptor, 4, 7, STORAGE_TEXEL_BUFFER));
    heaps.counter_form = 9;
    FAILS(translate(&request), FERRY_ERROR_ARGUMENT, "counter_form cannot be 9");
}

/* Whether an OpDecorate gives this decoration this value. */
static int decorates(const FerryShader *shader, uint32_t decoration, uint32_t value) {
    for (const uint32_t *at = shader->words + 5; at < shader->words + shader->word_count; at += *at >> 16)
        if (*at == (4u << 16 | 71) && at[2] == decoration && at[3] == value) return 1;
    return 0;
}

static void stream_output_is_declared(void) {
    FerryStreamOutputEntry entries[] = {{NULL, 0, 0, 0, 3, 2}, {"SV_Position", 0, 0, 1, 2, 2}};
    FerryRequest request = request_for("corner.dxil");
    const FerryShader *shader;
    request.stream_output_count = 2;
    request.stream_output = entries;
    request.stream_output_strides[2] = 48;
    OK(ferry_translate(cache, &request, &shader));
    assert(decorates(shader, XFB_BUFFER, 2) && decorates(shader, XFB_STRIDE, 48) && decorates(shader, OFFSET, 12));
    entries[1].semantic = "ABSENT";
    FAILS(translate(&request), FERRY_ERROR_SHADER, "ABSENT");
}

static int translate_alike(const FerryRequest *one, const FerryRequest *other) {
    const FerryShader *a, *b;
    OK(ferry_translate(cache, one, &a));
    OK(ferry_translate(cache, other, &b));
    return a->word_count == b->word_count && memcmp(a->words, b->words, 4 * a->word_count) == 0;
}

static void swizzles_are_for_their_own_target(void) {
    FerryRequest plain = request_for("scene.dxil"), request = plain;
    FerrySwizzle swizzles[9] = {{FERRY_SWIZZLE_A}, {FERRY_SWIZZLE_R, FERRY_SWIZZLE_G, FERRY_SWIZZLE_B, FERRY_SWIZZLE_A}};
    request.output_swizzles = swizzles;
    request.output_swizzle_count = 8;
    assert(translate_alike(&plain, &request));
    swizzles[1].r = FERRY_SWIZZLE_B;
    assert(!translate_alike(&plain, &request));
    swizzles[1].g = 1;
    FAILS(translate(&request), FERRY_ERROR_ARGUMENT, "names no component");
    request.output_swizzle_count = 9;
    FAILS(translate(&request), FERRY_ERROR_ARGUMENT, "for 8 targets");

    /* A program that was built with version 1 has other bytes after its request. */
    request.size = offsetof(FerryRequest, binding_map);
    assert(request.size == 12 * sizeof(void *) + 16);
    memset((char *)&request + request.size, 0xFF, sizeof request - request.size);
    assert(translate_alike(&plain, &request));
}

static int holds_text(const FerryShader *shader, const char *text) {
    for (size_t at = 0; at + strlen(text) <= 4 * shader->word_count; at++)
        if (memcmp((const char *)shader->words + at, text, strlen(text)) == 0) return 1;
    return 0;
}

static void source_is_carried_on_request(void) {
    FerryRequest request = request_for("lines.dxil");
    const FerryShader *plain, *full;
    OK(ferry_translate(cache, &request, &plain));
    request.flags = FERRY_REQUEST_DEBUG_INFO;
    OK(ferry_translate(cache, &request, &full));
    assert(holds_text(full, "sqrt(value)") && !holds_text(plain, "sqrt(value)"));

    FerryOption option = {"debug-info", "false"};
    request.option_count = 1;
    request.options = &option;
    OK(ferry_translate(cache, &request, &plain));
    request.flags = 0;
    option.value = "true";
    OK(ferry_translate(cache, &request, &full));
    assert(holds_text(full, "sqrt(value)") && !holds_text(plain, "sqrt(value)"));
    option.value = "1";
    FAILS(translate(&request), FERRY_ERROR_ARGUMENT, "takes true|false");
    option.name = "debug";
    FAILS(translate(&request), FERRY_ERROR_ARGUMENT, "debug-info");
    option.value = NULL;
    FAILS(translate(&request), FERRY_ERROR_ARGUMENT, "value is null");
}

static void workarounds_are_taken_by_name(void) {
    FerryRequest request = request_for("workarounds.dxil");
    const FerryShader *plain, *same, *robust;
    OK(ferry_translate(cache, &request, &plain));
    request.workarounds = "";
    OK(ferry_translate(cache, &request, &same));
    request.workarounds = "force-non-uniform, robust-arrays";
    OK(ferry_translate(cache, &request, &robust));
    assert(same->word_count == plain->word_count && robust->word_count > plain->word_count);
    request.workarounds = "robust-arrays,robust";
    FAILS(translate(&request), FERRY_ERROR_ARGUMENT, "force-non-uniform, ");
}

static void libraries_have_exports_and_link(void) {
    FerryRequest request = request_for("rays.dxil");
    const FerryEntryPoints *list;
    OK(ferry_blob_get_entry_points(request.blob, &list));
    assert(list->count == 2);
    for (size_t i = 0; i < 2; i++)
        assert(list->items[i]->stage == (SAME(list->items[i]->name, "Hit") ? CLOSEST_HIT : MISS));
    ferry_entry_points_destroy(list);
    FAILS(translate(&request), FERRY_ERROR_SHADER, "no entry point");

    const FerryReflection *all;
    request.entry_point = "Hit";
    request.root_signature = embedded(&request, 0, 0);
    request.local_root_signature = embedded(&request, 1, 0);
    assert(request.local_root_signature->shader_record_bytes == 12);
    OK(ferry_reflect(&request, &all));
    assert(resource(all, "Record")->place == FERRY_PLACE_SHADER_RECORD);
    assert(resource(all, "Record")->offset == 8);
    request.root_signature = request.local_root_signature;
    FAILS(translate(&request), FERRY_ERROR_ARGUMENT, "a local one");

    const FerryBlob *thrice = request_for("thrice.dxil").blob;
    request = request_for("caller.dxil");
    FAILS(translate(&request), FERRY_ERROR_SHADER, "Scale");
    request.library_count = 1;
    request.libraries = &thrice;
    OK(translate(&request));
}

static void named_limits_bind_and_a_shader_says_what_it_writes(void) {
    FerryLimit limits[64] = {{0}};
    FerryTargetInfo info = {.size = sizeof info, .flags = FERRY_TARGET_GRANT_NEEDED_FEATURES, .limits = limits};
    for (const char *name; (name = ferry_limit_name(info.limit_count));)
        limits[info.limit_count++] = (FerryLimit){name, SAME(name, "maxComputeWorkGroupSize[0]") ? 31 : 4096};
    FerryRequest wave = request_for("one_wave.dxil"), pixel = request_for("depth_and_coverage.dxil");
    const FerryShader *shader;
    OK(ferry_translate(cache, &wave, &shader));
    assert(shader->suggested_min_subgroup_size == 32 && shader->suggested_max_subgroup_size == 32);
    assert(!shader->writes_coverage && !shader->writes_depth);
    OK(ferry_translate(cache, &pixel, &shader));
    assert(shader->writes_coverage && shader->writes_depth && !shader->suggested_max_subgroup_size);

    FerryTarget *target;
    OK(ferry_target_create(&info, &target));
    wave.target = target;
    FAILS(translate(&wave), FERRY_ERROR_TARGET, "maxComputeWorkGroupSize[0] is 31");
    limits[0].name = "maxFerries";
    FAILS(ferry_target_create(&info, &target), FERRY_ERROR_ARGUMENT, "maxFerries");
}

static void a_target_has_only_what_it_lists(void) {
    const char *features[256];
    FerryTargetInfo info = {.size = sizeof info, .features = features, .max_bound_descriptor_sets = 4};
    FerryRequest request = request_for("waves.dxil"), far = request_for("far.dxil");
    FerryTarget *target;
    OK(ferry_target_create(&info, &target));
    request.target = target;
    FAILS(translate(&request), FERRY_ERROR_TARGET, "not enabled");
    OK(translate(&far));
    far.target = target;
    FAILS(translate(&far), FERRY_ERROR_SHADER, "only 4 sets");
    ferry_target_destroy(target);

    const FerryShader *shader;
    int needs_int64 = 0;
    while ((features[info.feature_count] = ferry_feature_name(info.feature_count))) info.feature_count++;
    info.min_subgroup_size = 32;
    info.max_subgroup_size = 64;
    OK(ferry_target_create(&info, &target));
    request.target = target;
    OK(ferry_translate(cache, &request, &shader));
    for (size_t i = 0; i < shader->feature_count; i++) needs_int64 += SAME(shader->features[i], "shaderInt64");
    assert(needs_int64 && shader->stage == COMPUTE && shader->required_subgroup_size == 32);

    features[0] = "shaderInt65";
    FAILS(ferry_target_create(&info, &target), FERRY_ERROR_ARGUMENT, "shaderInt65");
    info.min_subgroup_size = 128;
    FAILS(ferry_target_create(&info, &target), FERRY_ERROR_ARGUMENT, "subgroups");
}

static void mistakes_are_results(void) {
    FerryBlob *blob;
    FAILS(ferry_blob_create(bytes, read_file("far.dxil") / 2, &blob), FERRY_ERROR_SHADER, "truncated");
    FAILS(ferry_blob_create(NULL, 4, &blob), FERRY_ERROR_ARGUMENT, "data is null");
    FAILS(ferry_blob_create(bytes, (size_t)-1, &blob), FERRY_ERROR_ARGUMENT, "cannot have");
    FAILS(ferry_blob_create(bytes, 4, NULL), FERRY_ERROR_ARGUMENT, "result");
    FAILS(translate(NULL), FERRY_ERROR_ARGUMENT, "request is null");
    FAILS(ferry_cache_flush(NULL), FERRY_ERROR_ARGUMENT, "cache is null");
    ferry_cache_destroy(NULL);

    /* As a program that was built with a later header has it. */
    struct { FerryRequest known; uint64_t added; } later = {request_for("far.dxil"), 0};
    later.known.size = sizeof later;
    OK(translate(&later.known));
    later.added = 1;
    FAILS(translate(&later.known), FERRY_ERROR_ARGUMENT, "later libferry");
    later.known.size = 0;
    FAILS(translate(&later.known), FERRY_ERROR_ARGUMENT, "size is 0");
    later.known.size = sizeof later.known;
    later.known.flags = 1u << 31;
    FAILS(translate(&later.known), FERRY_ERROR_ARGUMENT, "0x80000000");

    struct { FerryCounters known; uint64_t added; } more = {{sizeof more}, 77};
    OK(ferry_cache_get_counters(cache, &more.known));
    assert(more.known.size == sizeof more.known && more.added == 77);

    const void *data;
    size_t size;
    FAILS(ferry_blob_find_root_signature(later.known.blob, NULL, 0, &data, &size), FERRY_NOT_FOUND, "root");
}

static void *translate_on_a_thread(void *request) {
    OK(translate(request));
    assert(SAME(ferry_last_error(), ""));
    return NULL;
}

static void shaders_are_translated_once_and_kept(void) {
    FerryCacheInfo info = {.size = sizeof info, .folder = "kept"};
    FerryRequest request = request_for("scene.dxil"), other = request_for("corner.dxil");
    const FerryShader *shader;
    pthread_t threads[4];
    OK(ferry_cache_create(&info, &cache));
    FAILS(ferry_lookup(cache, &other, &shader), FERRY_NOT_FOUND, "not in the cache");
    OK(ferry_prefetch(cache, &other));
    for (int i = 0; i < 4; i++) assert(!pthread_create(&threads[i], NULL, translate_on_a_thread, &request));
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
    OK(ferry_cache_flush(cache));
    assert(counters().translations == 2);
    ferry_cache_destroy(cache);

    OK(ferry_cache_create(&info, &cache));
    OK(ferry_lookup(cache, &other, &shader));
    assert(counters().disk_hits == 1 && counters().translations == 0);
    ferry_cache_destroy(cache);
    assert(shader->words[0] == 0x07230203);

    info.flags = FERRY_CACHE_NO_DISK;
    OK(ferry_cache_create(&info, &cache));
    FAILS(ferry_lookup(cache, &other, &shader), FERRY_NOT_FOUND, "");
}

int main(void) {
    FerryCacheInfo info = {.size = sizeof info};
    info.flags = FERRY_CACHE_IGNORE_ENVIRONMENT | FERRY_CACHE_NO_THREADS | FERRY_CACHE_VALIDATE_FIRST;
    assert(ferry_api_version() == FERRY_API_VERSION);
    OK(ferry_cache_create(&info, &cache));
    options_reach_the_translator();
    reflection_follows_the_shifts();
    dxbc_is_taken_too();
    a_report_is_read();
    a_root_signature_is_laid_out_and_meets_a_pack();
    a_description_of_each_version_gives_what_dxc_serialised();
    a_binding_map_and_heaps_place_registers();
    stream_output_is_declared();
    swizzles_are_for_their_own_target();
    source_is_carried_on_request();
    workarounds_are_taken_by_name();
    libraries_have_exports_and_link();
    a_target_has_only_what_it_lists();
    named_limits_bind_and_a_shader_says_what_it_writes();
    mistakes_are_results();
    ferry_cache_destroy(cache);
    shaders_are_translated_once_and_kept();
    return 0;
}
