/* Translates one shader with libferry, and lists its bindings.
 *
 *     cc translate.c $(pkg-config --cflags --libs ferry) -o translate
 *     ./translate shader.dxil shader.spv
 */
#include <ferry.h>
#include <stdio.h>
#include <stdlib.h>

static void check(FerryResult result) {
    if (result != FERRY_OK) {
        fprintf(stderr, "%s\n", ferry_last_error());
        exit(1);
    }
}

static void check_file(int is_good, const char *path) {
    if (!is_good) {
        perror(path);
        exit(1);
    }
}

static FerryBlob *read_blob(const char *path) {
    FILE *file = fopen(path, "rb");
    check_file(file && fseek(file, 0, SEEK_END) == 0, path);
    long size = ftell(file);
    void *bytes = size < 0 ? NULL : malloc((size_t)size + 1);
    rewind(file);
    check_file(bytes && fread(bytes, 1, (size_t)size, file) == (size_t)size, path);
    fclose(file);

    FerryBlob *blob;
    check(ferry_blob_create(bytes, (size_t)size, &blob));
    free(bytes);
    return blob;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s IN.dxil OUT.spv\n", argv[0]);
        return 2;
    }
    FerryCache *cache;
    check(ferry_cache_create(NULL, &cache));

    FerryBlob *blob = read_blob(argv[1]);
    FerryRequest request = {.size = sizeof request, .blob = blob};
    const FerryShader *shader;
    check(ferry_translate(cache, &request, &shader));

    /* These words are the pCode of a VkShaderModuleCreateInfo, and entry_point is the pName. */
    FILE *out = fopen(argv[2], "wb");
    size_t count = shader->word_count;
    check_file(out && fwrite(shader->words, 4, count, out) == count && fclose(out) == 0, argv[2]);
    printf("%s: %zu words\n", shader->entry_point, count);

    const FerryReflection *reflection;
    check(ferry_reflect(&request, &reflection));
    for (size_t i = 0; i < reflection->descriptor_count; i++) {
        const FerryDescriptor *it = reflection->descriptors[i];
        printf("set %u, binding %u: VkDescriptorType %u\n", it->set, it->binding, it->type);
    }

    ferry_reflection_destroy(reflection);
    ferry_shader_destroy(shader);
    ferry_blob_destroy(blob);
    ferry_cache_destroy(cache);
    return 0;
}
