// A stand-in for libSPIRV-Tools-shared.so that has the given VERSION and refuses every module.
//
// With $MOCK_VALIDATOR, it adds its process id to the file $MOCK_VALIDATOR_PID for each module, and
// then does what that says: accept, refuse, hang or crash.
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Ferry warms the validator up with a module that is smaller than any translation.
#define WARM_UP_WORDS 64
// SIGKILL, which MinGW does not name.
#define KILL 9

struct binary {
    const unsigned *code;
    size_t word_count;
};

struct diagnostic {
    size_t line, column, index;
    const char *error;
    bool is_text_source;
};

const char *spvSoftwareVersionString(void) { return VERSION; }
void *spvContextCreate(int environment) { return NULL; }
void spvContextDestroy(void *context) {}
void *spvValidatorOptionsCreate(void) { return NULL; }
void spvValidatorOptionsDestroy(void *options) {}
void spvValidatorOptionsSetScalarBlockLayout(void *options, bool value) {}
void spvValidatorOptionsSetAllowOffsetTextureOperand(void *options, bool value) {}
void spvDiagnosticDestroy(struct diagnostic *diagnostic) {}

int spvValidateWithOptions(void *context, void *options, struct binary *binary, struct diagnostic **out) {
    static struct diagnostic refusal = {.error = "the mock\n  refuses\n"};
    const char *action = getenv("MOCK_VALIDATOR");
    if (action) {
        if (binary->word_count < WARM_UP_WORDS) return 0;
        FILE *file = fopen(getenv("MOCK_VALIDATOR_PID"), "a");
        fprintf(file, "%d\n", (int)getpid());
        fclose(file);
        if (!strcmp(action, "hang")) sleep(600);
        if (!strcmp(action, "crash")) raise(KILL);
        if (!strcmp(action, "accept")) return 0;
    }
    *out = &refusal;
    return -4;
}
