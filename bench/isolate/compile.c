#include "isolate/compile.h"

#include <string.h>

#include "isolate/worker/heap.h"
#include "support/files.h"
#include "support/process.h"
#include "support/resources.h"

enum { COMPILE_SECONDS = 600, MAX_COMPILER_OUTPUT = 1 << 22 };

static const char gppc_adapter[] = {
#include "gppc_adapter.inc"
};

static void add_words(text_list *list, const char *words) {
    char *copy = text_copy(words ? words : ""), *rest = NULL;
    for (char *word = strtok_r(copy, " \t\n", &rest); word; word = strtok_r(NULL, " \t\n", &rest))
        text_list_add(list, word);
    free(copy);
}

static void add_path(text_list *list, const char *flag, const char *path) {
    char *word = text_format("%s%s%s", flag, !*flag && (*path == '-' || *path == '@') ? "./" : "", path);
    text_list_add(list, word);
    free(word);
}

static bool add_compiler(text_list *command, bool is_cxx, gb_error *error) {
    const char *variable = is_cxx ? "CXX" : "CC";
    add_words(command, getenv(variable));
    static const char *const usual[2][3] = {{"cc", "gcc", "clang"}, {"c++", "g++", "clang++"}};
    for (size_t i = 0; command->count == 0 && i < COUNT_OF(usual[0]); i++) {
        char *found = process_find(usual[is_cxx][i]);
        if (found) text_list_add(command, usual[is_cxx][i]);
        free(found);
    }
    return command->count > 0 || fail(error, "there is no %s compiler: install one, or name it in $%s",
                                      is_cxx ? "C++" : "C", variable);
}

static bool is_clang(const text_list *compiler) {
    text_list command = {0};
    for (size_t i = 0; i < compiler->count; i++) text_list_add(&command, compiler->items[i]);
    text_list_add(&command, "--version");
    char *version = NULL;
    bool found =
        process_check(&(process_spec){.argv = command.items}, &version, NULL) && strstr(version, "clang");
    free(version);
    text_list_free(&command);
    return found;
}

/* Aligned functions and loops keep their speed when the code before them changes. */
static bool begin_command(text_list *command, bool is_cxx, const candidate_options *options,
                          gb_error *error) {
    if (!add_compiler(command, is_cxx, error)) return false;
    if (options->sanitize && !heap_is_sanitized() && is_clang(command))
        text_list_add(command, "-shared-libsan");
    add_words(
        command,
        "-shared -fPIC -g -O2 -falign-functions=64 -fno-semantic-interposition -Wl,-Bsymbolic -pthread");
    if (!is_cxx) text_list_add(command, "-Werror=implicit-function-declaration");
    if (options->sanitize)
        add_words(command,
                  "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer");
    char *headers = resource_include_folder();
    add_path(command, "-I", headers);
    free(headers);
    return true;
}

static bool run_compiler(candidate *solver, text_list *command, const candidate_options *options,
                         gb_error *error) {
    solver->library = path_join(solver->build_folder, "solver.so");
    add_words(command, options->flags);
    add_words(command, "-lm -o");
    text_list_add(command, solver->library);

    /* With TMPDIR, the compiler's own files go when ours do, even if it is killed. */
    char *temporary = text_format("TMPDIR=%s", solver->build_folder);
    process_spec spec = {.argv = command->items,
                         .environment = (char *[]){temporary, NULL},
                         .folder = options->compile_folder,
                         .merge_errors = true,
                         .show_output = !options->compiler_output,
                         .output_limit = MAX_COMPILER_OUTPUT,
                         .seconds = COMPILE_SECONDS};
    process_result result;
    bool compiled = process_run(&spec, &result, error) &&
                    (process_succeeded(&result) || fail(error, "it does not compile"));
    if (options->compiler_output)
        *options->compiler_output = text_printable(result.output ? result.output : "", result.output_size);
    process_result_free(&result);
    free(temporary);
    return compiled;
}

bool compile_plugin(candidate *solver, const char *source, const candidate_options *options,
                    gb_error *error) {
    text_list command = {0};
    solver->build_folder = process_scratch_folder(error);
    bool begun =
        solver->build_folder && begin_command(&command, !text_ends_with(source, ".c"), options, error);
    if (begun) add_path(&command, "", source);
    bool compiled = begun && run_compiler(solver, &command, options, error);
    text_list_free(&command);
    return compiled;
}

/* As the competition's makefile does, but with our adapter in place of its main.cpp. */
static bool add_entry_sources(text_list *command, const char *folder, gb_error *error) {
    text_list names = {0};
    bool listed = folder_list(folder, &names, error);
    for (size_t i = 0; i < names.count; i++) {
        if (!text_ends_with(names.items[i], ".cpp") || strcmp(names.items[i], "main.cpp") == 0) continue;
        char *path = path_join(folder, names.items[i]);
        add_path(command, "", path);
        free(path);
    }
    text_list_free(&names);
    return listed;
}

bool compile_gppc_entry(candidate *solver, const char *folder, const candidate_options *options,
                        gb_error *error) {
    solver->build_folder = process_scratch_folder(error);
    if (!solver->build_folder) return false;
    char *adapter = path_join(solver->build_folder, "gppc_adapter.cpp");
    text_list command = {0};
    bool begun = file_write(adapter, gppc_adapter, strlen(gppc_adapter), error) &&
                 begin_command(&command, true, options, error);
    if (begun) {
        add_words(&command, options->sanitize ? "-std=gnu++17" : "-std=gnu++17 -O3 -DNDEBUG");
        add_path(&command, "-iquote", folder);
        text_list_add(&command, adapter);
    }
    bool compiled =
        begun && add_entry_sources(&command, folder, error) && run_compiler(solver, &command, options, error);
    text_list_free(&command);
    free(adapter);
    return compiled;
}

/* Asks the compiler where the runtime is that the library names. */
static bool preload_runtime(candidate *solver, const char *name, gb_error *error) {
    text_list command = {0};
    char *path = NULL;
    bool found = add_compiler(&command, false, error);
    add_path(&command, "-print-file-name=", name);
    found = found && process_check(&(process_spec){.argv = command.items}, &path, error);
    if (found) {
        path[strcspn(path, "\n")] = '\0';
        add_path(&solver->environment, "LD_PRELOAD=", path);
    }
    free(path);
    text_list_free(&command);
    return found;
}

bool arrange_for_sanitizer(candidate *solver, gb_error *error) {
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
