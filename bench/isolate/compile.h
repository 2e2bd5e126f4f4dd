/* The one place that runs a compiler on someone else's code: a plug-in, a GPPC entry, or a student's
 * submission. An entry that has a build of its own is in gppc/build.c. */
#pragma once

#include "support/process.h"

/* A plug-in's functions are aligned, so that they keep their speed when the code before them changes. */
#define PLUGIN_CODE_FLAGS "-fPIC -falign-functions=64 -fno-semantic-interposition -pthread"
#define SANITIZED_PLUGIN_FLAGS "-O1 -fno-omit-frame-pointer"
#define SANITIZER_FLAGS "-fsanitize=address,undefined -fno-sanitize-recover=all"

typedef enum {
    COMPILE_PLUGIN,     /* a shared object, for a worker to load */
    COMPILE_EXECUTABLE, /* with warnings on */
} compile_target;

typedef struct {
    compile_target target;
    bool is_cxx;
    bool sanitize;        /* with AddressSanitizer and UndefinedBehaviorSanitizer */
    const char *compiler; /* NULL for $CC or $CXX, or else the first on PATH */
    text_list arguments;  /* the sources, and flags that override the target's */
    const char *output;
    /* Where and under what limits the compiler runs. Any `argv` goes before it, such as a sandbox's. */
    process_spec process;
} compile_job;

/* Adds a source, so that a name such as "-a.c" or "@a.c" is not taken for an option. */
void compile_add_source(text_list *arguments, const char *path);

/* False only if the compiler could not be started. The result's `output` has all that it printed. */
bool compile_run(const compile_job *job, process_result *result, gb_error *error);

/* The first line that the usual compiler prints for an option such as --version, or NULL. The caller
 * frees it. */
char *compiler_query(bool is_cxx, const char *option, gb_error *error);
