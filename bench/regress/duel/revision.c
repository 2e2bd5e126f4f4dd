#include "regress/duel/revision.h"

#include <string.h>
#include <unistd.h>

#include "project/git.h"
#include "project/source_tree.h"
#include "support/files.h"
#include "support/process.h"

bool revision_export(const char *commit, revision *copy, gb_error *error) {
    *copy = (revision){.scratch = process_scratch_folder(error)};
    copy->root = copy->scratch ? git_root(".", error) : NULL;
    if (!copy->root) return false;
    copy->tree = path_join(copy->scratch, "tree");
    source_tree sources = {.root = copy->root, .commit = commit};
    copy_faults faults;
    bool exported =
        source_tree_list(&sources, error) && source_tree_write(&sources, copy->tree, false, &faults, error);
    copy->hash = sources.revision_hash;
    source_tree_free(&sources);

    char *current = path_absolute(".");
    const char *within = path_within(copy->root, current);
    char *here = within && *within ? path_join(copy->tree, within) : NULL;
    copy->here = text_copy(here && path_is_folder(here) ? here : copy->tree);
    free(here);
    free(current);
    return exported;
}

void revision_free(revision *copy) {
    if (copy->scratch) folder_remove(copy->scratch);
    free(copy->scratch);
    free(copy->root);
    free(copy->tree);
    free(copy->here);
    *copy = (revision){0};
}

char *revision_find(const revision *copy, const char *path) {
    if (*path == '/') return NULL;
    bool is_relative = text_starts_with(path, "./") || text_starts_with(path, "../");
    const char *folders[] = {is_relative ? copy->here : copy->tree, copy->here};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char *found = path_join(folders[i], path);
        if (path_exists(found)) return found;
        free(found);
    }
    return NULL;
}

/* Quiet unless it fails. */
static bool run_build_step(char *const *argv, gb_error *error) {
    process_result result;
    if (!process_run(&(process_spec){.argv = argv, .merge_errors = true}, &result, error)) return false;
    bool succeeded = process_succeeded(&result);
    if (!succeeded) process_print_end_of_log(&result);
    process_result_free(&result);
    return succeeded || fail(error, "it does not build");
}

char *revision_build_program(const revision *copy, gb_error *error) {
    char *build = path_join(copy->scratch, "build"), *program = path_join(build, "gridbench");
    char *jobs = text_format("%ld", sysconf(_SC_NPROCESSORS_ONLN));
    bool built =
        run_build_step((char *[]){"cmake", "-S", copy->tree, "-B", build, "-DCMAKE_BUILD_TYPE=Release",
                                  "-DGRIDBENCH_TESTS=OFF", NULL},
                       error) &&
        run_build_step(
            (char *[]){"cmake", "--build", build, "--target", "gridbench", "--parallel", jobs, NULL}, error);
    free(build);
    free(jobs);
    if (built) return program;
    free(program);
    return NULL;
}
