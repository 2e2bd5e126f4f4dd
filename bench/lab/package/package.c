#include "lab/package/package.h"

#include <inttypes.h>
#include <string.h>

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

static bool copy_validator(const lab *assignment, const char *folder, gb_error *error) {
    char *source = resource_path("labs/autograder/validate.c"), *content = NULL;
    char *name = text_format("output_validators/%s/validate.c", assignment->name);
    size_t size = 0;
    bool copied = file_read(source, &content, &size, error) && write_in(folder, name, content, size, error);
    free(name);
    free(content);
    free(source);
    return copied;
}

/* ---- Gradescope ---------------------------------------------------------------------------- */

/* The zip's setup.sh builds the CMake target `autograder` from the sources under grader/. */
static bool write_zip(const lab *assignment, const char *draft, const char *archive, gb_error *error) {
    char *root = resource_path("."), *scripts = resource_path("labs/autograder");
    const zip_item items[] = {
        {scripts, "setup.sh", ""},
        {scripts, "run_autograder", ""},
        {root, "CMakeLists.txt", "grader/"},
        {root, "cmake", "grader/"},
        {root, "algorithms", "grader/"},
        {root, "bench", "grader/"},
        {root, "labs/drivers", "grader/"}, /* not all of labs, which has the model solutions */
        {root, "labs/kit", "grader/"},
        {draft, "lab", ""},
        {draft, "seed", ""},
        {draft, "output_validators", ""}, /* last, because only a program task has it */
    };
    size_t count = COUNT_OF(items) - (assignment->task == TASK_PROGRAM ? 0 : 1);
    bool written = zip_write(items, count, archive, error);
    free(scripts);
    free(root);
    return written;
}

bool package_for_gradescope(const lab *assignment, uint64_t seed, const char *archive, gb_error *error) {
    char *draft = process_scratch_folder(error);
    if (!draft) return false;
    char *lab_folder = path_join(draft, "lab"), *seed_line = text_format("%" PRIu64 "\n", seed);
    bool packed = lab_copy_public_parts(assignment, lab_folder, error) &&
                  write_in(draft, "seed", seed_line, strlen(seed_line), error) &&
                  (assignment->task != TASK_PROGRAM || copy_validator(assignment, draft, error)) &&
                  write_zip(assignment, draft, archive, error);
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
    const lab *assignment = set->assignment;
    if (assignment->task != TASK_PROGRAM)
        return fail(error, "Kattis runs whole programs, and the lab %s grades a function", assignment->name);
    if (path_exists(folder))
        return fail(error, "%s already exists; remove it, or choose another folder", folder);

    bool written = copy_validator(assignment, folder, error);
    for (size_t place = 0; place < assignment->categories.count; place++)
        for (size_t i = 0; written && i < set->cases[place].count; i++)
            written = write_kattis_case(&set->cases[place].items[i].problem, place, i, folder, error);
    if (!written) folder_remove(folder);
    return written;
}
