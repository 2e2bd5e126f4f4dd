#include "regress/duel/revision.h"

#include <string.h>
#include <unistd.h>

#include "support/files.h"
#include "support/process.h"

/* Git's output, without the last newline; or NULL. */
static char *ask_git(char *const *argv, gb_error *error) {
    char *answer;
    if (!process_check(&(process_spec){.argv = argv}, &answer, error)) return NULL;
    size_t length = strlen(answer);
    if (length > 0 && answer[length - 1] == '\n') answer[length - 1] = '\0';
    return answer;
}

/* In two steps, because a suffix would become part of a pattern such as ":/fix". */
char *revision_resolve(const char *name) {
    if (*name == '-') return NULL;
    char *object = ask_git((char *[]){"git", "rev-parse", "--verify", "--quiet", (char *)name, NULL}, NULL);
    if (!object) return NULL;
    char *peeled = text_format("%s^{commit}", object);
    char *commit = ask_git((char *[]){"git", "rev-parse", "--verify", "--quiet", peeled, NULL}, NULL);
    free(object);
    free(peeled);
    return commit;
}

/* Through an index of our own. `git archive` would leave out files that are marked export-ignore. */
static bool write_tree(const char *commit, const revision *copy, const char *root, gb_error *error) {
    char *index = text_format("GIT_INDEX_FILE=%s/index", copy->scratch);
    char *prefix = text_format("--prefix=%s/", copy->tree);
    process_spec spec = {.folder = root, .environment = (char *[]){index, NULL}};
    spec.argv = (char *[]){"git", "-c", "core.splitIndex=false", "read-tree", (char *)commit, NULL};
    bool written = process_check(&spec, NULL, error);
    spec.argv = (char *[]){"git", "checkout-index", "--all", prefix, NULL};
    written = written && process_check(&spec, NULL, error);
    free(index);
    free(prefix);
    return written;
}

bool revision_export(const char *commit, revision *copy, gb_error *error) {
    *copy = (revision){.scratch = process_scratch_folder(error)};
    if (!copy->scratch) return false;
    copy->tree = path_join(copy->scratch, "tree");
    char *root = ask_git((char *[]){"git", "rev-parse", "--show-toplevel", NULL}, error);
    char *within = root ? ask_git((char *[]){"git", "rev-parse", "--show-prefix", NULL}, error) : NULL;
    bool exported = within && folder_create(copy->tree, error) && write_tree(commit, copy, root, error);
    if (exported) {
        char *here = path_join(copy->tree, within);
        copy->here = text_copy(path_is_folder(here) ? here : copy->tree);
        free(here);
    }
    free(root);
    free(within);
    return exported;
}

void revision_free(revision *copy) {
    if (copy->scratch) folder_remove(copy->scratch);
    free(copy->scratch);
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
    if (!succeeded) fputs(result.output, stderr);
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
