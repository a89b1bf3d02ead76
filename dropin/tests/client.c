/* Translates a blob through dxil_spirv_c.h, and prints what its callbacks are asked.
 * usage: client BLOB SPIRV */
#include <dxil_spirv_c.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) \
    do { \
        dxil_spv_result result = (call); \
        if (result != DXIL_SPV_SUCCESS) { \
            printf("%s gave %d\n", #call, result); \
            return 1; \
        } \
    } while (0)

static void print_log(void *user, dxil_spv_log_level level, const char *line)
{
    printf("%s %d: %s", (const char *)user, level, line);
}

/* Each resource gets the next binding of set 1. */
static dxil_spv_bool place(void *user, char letter, const dxil_spv_d3d_binding *d3d, dxil_spv_vulkan_binding *vulkan)
{
    unsigned *next = user;
    vulkan->set = 1;
    vulkan->binding = (*next)++;
    if (d3d->kind == DXIL_SPV_RESOURCE_KIND_RAW_BUFFER || d3d->kind == DXIL_SPV_RESOURCE_KIND_STRUCTURED_BUFFER)
        vulkan->descriptor_type = DXIL_SPV_VULKAN_DESCRIPTOR_TYPE_SSBO;
    printf("%c%u space%u kind %d\n", letter, d3d->register_index, d3d->register_space, d3d->kind);
    return DXIL_SPV_TRUE;
}

static dxil_spv_bool srv(void *user, const dxil_spv_d3d_binding *d3d, dxil_spv_srv_vulkan_binding *vulkan)
{
    return place(user, 't', d3d, &vulkan->buffer_binding);
}

static dxil_spv_bool uav(void *user, const dxil_spv_uav_d3d_binding *d3d, dxil_spv_uav_vulkan_binding *vulkan)
{
    return place(user, 'u', &d3d->d3d_binding, &vulkan->buffer_binding) &&
           (!d3d->has_counter || place(user, 'c', &d3d->d3d_binding, &vulkan->counter_binding));
}

static dxil_spv_bool cbv(void *user, const dxil_spv_d3d_binding *d3d, dxil_spv_cbv_vulkan_binding *vulkan)
{
    return place(user, 'b', d3d, &vulkan->vulkan.uniform_binding);
}

static dxil_spv_bool sampler(void *user, const dxil_spv_d3d_binding *d3d, dxil_spv_vulkan_binding *vulkan)
{
    return place(user, 's', d3d, vulkan);
}

int main(int argc, char **argv)
{
    static char bytes[1 << 20];
    FILE *in = argc == 3 ? fopen(argv[1], "rb") : NULL, *out = in ? fopen(argv[2], "wb") : NULL;
    if (!out)
        return 2;
    size_t size = fread(bytes, 1, sizeof(bytes), in);

    unsigned major, minor, patch, next = 0;
    dxil_spv_get_version(&major, &minor, &patch);
    printf("version %u.%u.%u\n", major, minor, patch);
    dxil_spv_set_thread_log_callback(print_log, "log");
    dxil_spv_begin_thread_allocator_context();

    dxil_spv_parsed_blob blob;
    dxil_spv_converter converter;
    dxil_spv_compiled_spirv spirv;
    dxil_spv_option_shader_source_file name = { { DXIL_SPV_OPTION_SHADER_SOURCE_FILE }, "from the client" };
    CHECK(dxil_spv_parse_dxil_blob(bytes, size, &blob));
    printf("stage %d\n", dxil_spv_parsed_blob_get_shader_stage(blob));
    CHECK(dxil_spv_create_converter(blob, &converter));
    CHECK(dxil_spv_converter_add_option(converter, &name.base));
    dxil_spv_converter_set_srv_remapper(converter, srv, &next);
    dxil_spv_converter_set_uav_remapper(converter, uav, &next);
    dxil_spv_converter_set_cbv_remapper(converter, cbv, &next);
    dxil_spv_converter_set_sampler_remapper(converter, sampler, &next);
    CHECK(dxil_spv_converter_run(converter));
    CHECK(dxil_spv_converter_get_compiled_spirv(converter, &spirv));
    fwrite(spirv.data, 1, spirv.size, out);

    dxil_spv_converter_free(converter);
    dxil_spv_parsed_blob_free(blob);
    dxil_spv_end_thread_allocator_context();
    return fclose(out) != 0;
}
