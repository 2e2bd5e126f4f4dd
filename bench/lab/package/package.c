#include "lab/package/package.h"

#include <glob.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "check/reference.h"
#include "isolate/cses.h"
#include "lab/package/zip.h"
#include "lab/student_folder.h"
#include "support/files.h"
#include "support/process.h"
#include "support/resources.h"

static bool write_in(const char *folder, const char *name, const char *content, size_t size,
                     gb_error *error) {
    char *path = path_join(folder, name), *parent = path_folder(path);
    bool written = folder_create(parent, error) && file_write(path, content, size, error);
    free(parent);
    free(path);
    return written;
}

static bool copy_resource(const char *resource, const char *folder, const char *name, gb_error *error) {
    char *from = resource_path(resource), *content = NULL;
    size_t size = 0;
    bool copied = file_read(from, &content, &size, error) && write_in(folder, name, content, size, error);
    free(content);
    free(from);
    return copied;
}

static bool copy_validator(const lab *assigned, const char *folder, gb_error *error) {
    char *name = text_format("output_validators/%s/validate.c", assigned->name);
    bool copied = copy_resource("labs/autograder/validate.c", folder, name, error);
    free(name);
    return copied;
}

/* ---- Gradescope ---------------------------------------------------------------------------- */

static bool copy_matches(const char *pattern, const char *draft, gb_error *error) {
    /* The program's own place may have characters in it that glob would take for patterns. */
    char *root = resource_path("."), *escaped = must_allocate(2 * strlen(root) + 1, 1);
    for (size_t i = 0, used = 0; root[i]; escaped[used++] = root[i++])
        if (strchr("*?[]{}\\", root[i])) escaped[used++] = '\\';
    char *whole = path_join(escaped, pattern);
    glob_t found = {0};
    bool copied =
        glob(whole, GLOB_BRACE, NULL, &found) == 0 ||
        fail(error, "this gridbench was installed without %s, which an autograder is built from", whole);
    for (size_t i = 0; copied && i < found.gl_pathc; i++) {
        const char *resource = found.gl_pathv[i] + strlen(root) + 1;
        char *name = path_join("grader", resource);
        copied = copy_resource(resource, draft, name, error);
        free(name);
    }
    globfree(&found);
    free(whole);
    free(escaped);
    free(root);
    return copied;
}

static bool copy_sources(const char *draft, gb_error *error) {
    char *path = resource_path("labs/autograder/sources.txt"), *list = NULL;
    text_list patterns = {0};
    bool copied = file_read(path, &list, NULL, error);
    if (copied) text_list_split(&patterns, list, '\n');
    for (size_t i = 0; copied && i < patterns.count; i++)
        if (patterns.items[i][0] && patterns.items[i][0] != '#')
            copied = copy_matches(patterns.items[i], draft, error);
    text_list_free(&patterns);
    free(list);
    free(path);
    return copied;
}

static bool copy_script(const char *name, const char *draft, gb_error *error) {
    char *resource = path_join("labs/autograder", name), *copy = path_join(draft, name);
    bool copied = copy_resource(resource, draft, name, error) &&
                  (chmod(copy, 0755) == 0 || fail_errno(error, "cannot make %s executable", copy));
    free(copy);
    free(resource);
    return copied;
}

bool package_for_gradescope(const lab *assigned, uint64_t seed, const char *archive, gb_error *error) {
    char *draft = process_scratch_folder(error);
    if (!draft) return false;
    char *lab_folder = path_join(draft, "lab"), *seed_line = text_format("%" PRIu64 "\n", seed);
    bool packed = copy_script("setup.sh", draft, error) && copy_script("run_autograder", draft, error) &&
                  copy_sources(draft, error) && lab_copy_public_parts(assigned, lab_folder, error) &&
                  (assigned->task != TASK_PROGRAM || copy_validator(assigned, draft, error)) &&
                  write_in(draft, "seed", seed_line, strlen(seed_line), error) &&
                  zip_folder(draft, archive, error);
    folder_remove(draft);
    free(seed_line);
    free(lab_folder);
    free(draft);
    return packed;
}

/* ---- Kattis -------------------------------------------------------------------------------- */

static char *best_answer(const problem *instance) {
    route best = {0};
    reference *search = reference_create(instance->world);
    reference_route(search, instance->steps.items[0].query, &best);
    reference_destroy(search);
    char *moves = must_allocate(best.count + 1, 1);
    for (size_t i = 1; i < best.count; i++) {
        int32_t down = best.items[i].row - best.items[i - 1].row,
                across = best.items[i].col - best.items[i - 1].col;
        moves[i - 1] = (char)(down < 0 ? 'U' : down > 0 ? 'D' : across < 0 ? 'L' : 'R');
    }
    char *answer = best.count ? text_format("YES\n%zu\n%s\n", best.count - 1, moves) : text_copy("NO\n");
    free(moves);
    LIST_FREE(&best);
    return answer;
}

static bool write_kattis_case(const problem *instance, size_t place, size_t number, const char *folder,
                              gb_error *error) {
    size_t size = 0;
    char *input = cses_input(instance->world, instance->steps.items[0].query, &size),
         *answer = best_answer(instance);
    char *input_name = text_format("data/secret/%02zu-%02zu.in", place + 1, number + 1);
    char *answer_name = text_format("data/secret/%02zu-%02zu.ans", place + 1, number + 1);
    bool written = write_in(folder, input_name, input, size, error) &&
                   write_in(folder, answer_name, answer, strlen(answer), error);
    free(answer_name);
    free(input_name);
    free(answer);
    free(input);
    return written;
}

bool package_for_kattis(const case_set *set, const char *folder, gb_error *error) {
    const lab *assigned = set->assigned;
    if (assigned->task != TASK_PROGRAM)
        return fail(error, "Kattis runs whole programs, and the lab %s grades a function", assigned->name);
    if (path_exists(folder))
        return fail(error, "%s already exists; remove it, or choose another folder", folder);

    bool written = copy_validator(assigned, folder, error);
    for (size_t place = 0; place < assigned->categories.count; place++)
        for (size_t i = 0; written && i < set->cases[place].count; i++)
            written = write_kattis_case(&set->cases[place].items[i].problem, place, i, folder, error);
    if (!written) folder_remove(folder);
    return written;
}
