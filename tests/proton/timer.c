/* Preloaded into vkd3d-proton's test program: adds up the processor time that it spends in a translator. */
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static atomic_ullong blobs, nanoseconds;

static unsigned long long now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1000000000ull + time.tv_nsec;
}

/* The translator is loaded privately, so RTLD_NEXT does not find it. */
#define TIMED(name, ...) \
    int (*real)() = (int (*)())dlsym(dlopen("libdxil-spirv-c-shared.so.2", RTLD_LAZY), #name); \
    unsigned long long start = now(); \
    int result = real(__VA_ARGS__); \
    nanoseconds += now() - start; \
    return result

int dxil_spv_parse_dxil_blob(const void *data, size_t size, void *blob)
{
    /* Said at once, since the test may crash. */
    if (blobs++ == 0)
        fputs("translator: called\n", stderr);
    TIMED(dxil_spv_parse_dxil_blob, data, size, blob);
}

int dxil_spv_converter_run(void *converter)
{
    TIMED(dxil_spv_converter_run, converter);
}

__attribute__((destructor)) static void report(void)
{
    fprintf(stderr, "translator: %llu blobs, %llu ns\n", (unsigned long long)blobs, (unsigned long long)nanoseconds);
}
