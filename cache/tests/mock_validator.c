// A stand-in for libSPIRV-Tools-shared.so that has the given VERSION and refuses every module.
#include <stdbool.h>
#include <stddef.h>

struct diagnostic {
    size_t line, column, index;
    const char *error;
    bool is_text_source;
};

static struct diagnostic refusal = {.error = "the mock\n  refuses\n"};

const char *spvSoftwareVersionString(void) { return VERSION; }
void *spvContextCreate(int environment) { return NULL; }
void spvContextDestroy(void *context) {}
void *spvValidatorOptionsCreate(void) { return NULL; }
void spvValidatorOptionsDestroy(void *options) {}
void spvValidatorOptionsSetScalarBlockLayout(void *options, bool value) {}
void spvValidatorOptionsSetAllowOffsetTextureOperand(void *options, bool value) {}
void spvDiagnosticDestroy(struct diagnostic *diagnostic) {}

int spvValidateWithOptions(void *context, void *options, void *binary, struct diagnostic **out) {
    *out = &refusal;
    return -4;
}
