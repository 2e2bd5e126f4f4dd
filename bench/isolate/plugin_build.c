#include "isolate/plugin_build.h"

#include <string.h>

#include "isolate/compile.h"
#include "isolate/worker/heap.h"
#include "support/files.h"
#include "support/resources.h"

enum { COMPILE_SECONDS = 600 };

static bool is_clang(bool is_cxx) {
    char *version = compiler_query(is_cxx, "--version", NULL);
    bool found = version && strstr(version, "clang");
    free(version);
    return found;
}

static compile_job plugin_job(bool is_cxx, bool sanitize) {
    compile_job job = {COMPILE_PLUGIN, is_cxx, .sanitize = sanitize};
    if (sanitize && !heap_is_sanitized() && is_clang(is_cxx)) text_list_add(&job.arguments, "-shared-libsan");
    if (!is_cxx) text_list_add(&job.arguments, "-Werror=implicit-function-declaration");
    char *headers = resource_include_folder();
    text_list_take(&job.arguments, text_format("-I%s", headers));
    free(headers);
    return job;
}

static bool build_library(candidate *solver, compile_job *job, const candidate_options *options, bool quietly,
                          gb_error *error) {
    solver->library =
        path_join(options->kept_folder ? options->kept_folder : solver->build_folder, "solver.so");
    if (path_exists(solver->library)) return true;
    job->output = solver->library;
    process_add_flags(&job->arguments, options->flags);

    /* With TMPDIR, the compiler's own files are removed with ours, even if it is killed. */
    char *temporary = text_format("TMPDIR=%s", solver->build_folder);
    job->process = (process_spec){.environment = (char *[]){temporary, NULL},
                                  .folder = options->compile_folder,
                                  .show_output = !quietly,
                                  .seconds = COMPILE_SECONDS};
    process_result result;
    bool compiled = compile_run(job, &result, error);
    if (compiled && !process_succeeded(&result)) compiled = fail(error, "it does not compile");
    process_result_free(&result);
    free(temporary);
    return compiled;
}

bool plugin_build(candidate *solver, const char *source, const candidate_options *options, gb_error *error) {
    solver->build_folder = process_scratch_folder(error);
    if (!solver->build_folder) return false;
    compile_job job = plugin_job(!text_ends_with(source, ".c"), options->sanitize);
    /* So that neither a message nor __FILE__ names the copy of a revision. */
    const char *relative = options->compile_folder ? path_within(options->compile_folder, source) : NULL;
    compile_add_source(&job.arguments, relative ? relative : source);
    bool compiled = build_library(solver, &job, options, false, error);
    text_list_free(&job.arguments);
    return compiled;
}

bool plugin_compile_cxx(candidate *solver, const text_list *arguments, const candidate_options *options,
                        bool quietly, gb_error *error) {
    compile_job job = plugin_job(true, options->sanitize);
    for (size_t i = 0; i < arguments->count; i++) text_list_add(&job.arguments, arguments->items[i]);
    bool compiled = build_library(solver, &job, options, quietly, error);
    text_list_free(&job.arguments);
    return compiled;
}

/* Asks the compiler where the runtime is that the library names. */
static bool preload_runtime(candidate *solver, const char *name, gb_error *error) {
    char *option = text_format("-print-file-name=%s", name), *path = compiler_query(false, option, error);
    /* A GPPC entry's own build may use clang where the usual compiler is gcc. */
    char *found = NULL;
    if (path && *path != '/' &&
        process_check(&(process_spec){.argv = (char *[]){"clang", option, NULL}}, &found, NULL)) {
        free(path);
        path = text_format("%.*s", (int)strcspn(found, "\n"), found);
    }
    free(found);
    free(option);
    if (!path) return false;
    text_list_take(&solver->environment, text_format("LD_PRELOAD=%s", path));
    free(path);
    return true;
}

bool plugin_preload_sanitizer(candidate *solver, gb_error *error) {
    char *library;
    size_t size;
    if (!file_read(solver->library, &library, &size, error)) return false;
    const char *runtime = memmem(library, size, "libasan.so", strlen("libasan.so"));
    if (!runtime) runtime = memmem(library, size, "libclang_rt.asan", strlen("libclang_rt.asan"));
    solver->sanitized = runtime != NULL;
    bool arranged = !runtime || heap_is_sanitized() || preload_runtime(solver, runtime, error);
    free(library);
    return arranged;
}
