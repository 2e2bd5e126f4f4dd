#include "isolate/gppc/build.h"

#include <stdio.h>
#include <string.h>

#include "isolate/compile.h"
#include "isolate/plugin_build.h"
#include "isolate/runner.h"
#include "isolate/worker/heap.h"
#include "support/escape.h"
#include "support/files.h"
#include "support/resources.h"
#include "support/terminal.h"

enum { BUILD_SECONDS = 1800 };

static const char adapter_text[] = {
#include "gppc/adapter.cpp.inc"
};
static const char build_script[] = {
#include "gppc/build.sh.inc"
};
static const char compiler_script[] = {
#include "gppc/compiler.sh.inc"
};

typedef struct {
    candidate *solver;
    const candidate_options *options;
    char *folder;            /* the user's */
    const char *work_folder; /* holds the adapter, the scripts, the copy in entry/, and solver.so */
} entry_build;

static bool folder_has(const char *folder, const char *name) {
    char *path = path_join(folder, name);
    bool found = path_is_file(path);
    free(path);
    return found;
}

static bool write_text(const char *folder, const char *name, const char *text, gb_error *error) {
    char *path = path_join(folder, name);
    bool written = file_write(path, text, strlen(text), error);
    free(path);
    return written;
}

/* The any-angle track has the same four functions, and its own guard in the header. */
static bool check_track(const char *folder, gb_error *error) {
    if (!folder_has(folder, "Entry.h"))
        return fail(error, "a GPPC entry is a folder with Entry.h and Entry.cpp, and this is not one");
    char *path = path_join(folder, "Entry.h"), *header;
    bool is_read = file_read(path, &header, NULL, error);
    bool is_any_angle = is_read && strstr(header, "GPPC_AA_ENTRY_H");
    free(path);
    free(header);
    if (is_any_angle)
        return fail(error, "this is an entry to GPPC's any-angle track, whose paths are not moves on a grid: "
                           "only the classic track can be run");
    return is_read;
}

/* ---- By its own build ---------------------------------------------------------------------- */

static bool has_own_build(const char *folder) {
    static const char *const names[] = {"compile.sh", "Makefile", "makefile", "GNUmakefile",
                                        "CMakeLists.txt"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (folder_has(folder, names[i])) return true;
    return false;
}

/* The build runs in other folders, so a path in the user's flags is made absolute. */
static char *with_absolute_path(const char *word, const char *folder) {
    int prefix = text_starts_with(word, "-I") || text_starts_with(word, "-L") ? 2 : 0;
    if (word[prefix] == '\0' || word[prefix] == '/') return text_copy(word);
    char *relative = path_join(folder ? folder : ".", word + prefix), *whole = realpath(relative, NULL);
    char *changed = whole ? text_format("%.*s%s", prefix, word, whole) : text_copy(word);
    free(relative);
    free(whole);
    return changed;
}

static bool is_for_linking(const char *word) {
    static const char *const endings[] = {".c", ".cc", ".cpp", ".o", ".a", ".so"};
    for (size_t i = 0; *word != '-' && i < COUNT_OF(endings); i++)
        if (text_ends_with(word, endings[i])) return true;
    return text_starts_with(word, "-l");
}

static void set_words(text_list *environment, const char *variable, text_list *words) {
    char *line = shell_join(words);
    text_list_take(environment, text_format("%s=%s", variable, line));
    free(line);
    text_list_free(words);
}

/* What compiler.sh adds to the entry's own flags. With -w, a warning about the adapter cannot stop a
 * build that has -Werror. */
static text_list build_environment(const char *build_folder, const candidate_options *options) {
    text_list flags = {0}, libraries = {0}, given = {0}, environment = {0};
    process_add_words(&flags, "-w " PLUGIN_CODE_FLAGS);
    if (options->sanitize) process_add_words(&flags, "-g " SANITIZED_PLUGIN_FLAGS " " SANITIZER_FLAGS);
    char *headers = resource_include_folder();
    text_list_take(&flags, text_format("-I%s", headers));
    free(headers);
    process_add_flags(&given, options->flags);
    for (size_t i = 0; i < given.count; i++)
        text_list_take(is_for_linking(given.items[i]) ? &libraries : &flags,
                       with_absolute_path(given.items[i], options->compile_folder));
    text_list_free(&given);

    set_words(&environment, "GRIDBENCH_FLAGS", &flags);
    set_words(&environment, "GRIDBENCH_LIBRARIES", &libraries);
    bool preloads_runtime = options->sanitize && !heap_is_sanitized();
    text_list_take(&environment,
                   text_format("GRIDBENCH_CLANG_FLAG=%s", preloads_runtime ? "-shared-libsan" : ""));
    text_list_take(&environment, text_format("TMPDIR=%s", build_folder));
    return environment;
}

static bool check_build(const process_result *result, const char *library, gb_error *error) {
    if (process_succeeded(result) && path_exists(library)) return true;
    process_print_end_of_log(result);
    if (process_succeeded(result)) return fail(error, "its own build made no program of main.cpp");
    char *ending = process_describe(result);
    gb_fail(error, GB_INVALID, "its own build %s", ending);
    free(ending);
    return false;
}

static bool run_own_build(const entry_build *build, gb_error *error) {
    text_list environment = build_environment(build->solver->build_folder, build->options);
    process_spec spec = {.argv = (char *[]){"bash", "build.sh", build->folder, NULL},
                         .folder = build->work_folder,
                         .environment = environment.items,
                         .merge_errors = true,
                         .seconds = BUILD_SECONDS};
    process_result result = {0};
    bool built = write_text(build->work_folder, "build.sh", build_script, error) &&
                 write_text(build->work_folder, "compiler.sh", compiler_script, error) &&
                 process_run(&spec, &result, error) && check_build(&result, build->solver->library, error);
    process_result_free(&result);
    text_list_free(&environment);
    return built;
}

/* ---- As the competition's starting kit is built -------------------------------------------- */

static bool compile_sources(const entry_build *build, bool quietly, gb_error *error) {
    text_list arguments = {0}, names = {0};
    process_add_words(&arguments, build->options->sanitize ? "-std=gnu++17" : "-std=gnu++17 -O3 -DNDEBUG");
    text_list_take(&arguments, text_format("-iquote%s", build->folder));
    text_list_take(&arguments, path_join(build->work_folder, "adapter.cpp"));
    bool listed = folder_list(build->folder, &names, error);
    for (size_t i = 0; i < names.count; i++)
        if (text_ends_with(names.items[i], ".cpp") && strcmp(names.items[i], "main.cpp") != 0)
            text_list_take(&arguments, path_join(build->folder, names.items[i]));
    free(build->solver->library);
    build->solver->library = NULL;
    bool compiled = listed && plugin_compile_cxx(build->solver, &arguments, build->options, quietly, error);
    text_list_free(&names);
    text_list_free(&arguments);
    return compiled;
}

/* ---- Choosing between them ----------------------------------------------------------------- */

static bool load_library(candidate *solver, gb_error *error) {
    return plugin_preload_sanitizer(solver, error) && runner_describe(solver, error);
}

static bool build_and_load(const entry_build *build, gb_error *error) {
    candidate *solver = build->solver;
    if (path_exists(solver->library)) return load_library(solver, error);
    if (!folder_create(solver->folder, error)) return false;
    if (!write_text(build->work_folder, "adapter.cpp", adapter_text, error)) return false;
    if (!has_own_build(build->folder))
        return compile_sources(build, false, error) && load_library(solver, error);

    gb_error cause, ignored;
    if (run_own_build(build, &cause) && load_library(solver, &cause)) return true;
    remove(solver->library);
    /* Its build may only want a tool that this machine lacks, or a file from outside its folder, or be
     * for 32 bits. */
    if (!compile_sources(build, true, &ignored) || !load_library(solver, &ignored))
        return fail(error, "%s", cause.message);
    print_warning("%s: %s, so its .cpp files were compiled as C++17 at -O3, without its own flags",
                  build->folder, cause.message);
    return true;
}

static bool set_folders(entry_build *build, gb_error *error) {
    candidate *solver = build->solver;
    char *scratch = process_scratch_folder(error);
    if (!scratch) return false;
    solver->build_folder = realpath(scratch, NULL); /* workers run in other folders */
    free(scratch);
    if (!solver->build_folder) return fail_errno(error, "cannot find the build folder");
    build->work_folder = build->options->kept_folder ? build->options->kept_folder : solver->build_folder;
    solver->library = path_join(build->work_folder, "solver.so");
    free(solver->folder);
    solver->folder = path_join(build->work_folder, "entry");
    solver->indexes = gppc_indexes_create(solver->build_folder, solver->folder);
    return true;
}

bool gppc_build(candidate *solver, const char *path, const candidate_options *options, gb_error *error) {
    char *given = path_is_file(path) ? path_folder(path) : text_copy(path);
    entry_build build = {solver, options, .folder = realpath(given, NULL)};
    bool built = check_track(given, error) && set_folders(&build, error) && build_and_load(&build, error);
    free(given);
    free(build.folder);
    return built;
}
