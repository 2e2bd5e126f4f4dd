/* How fast maps are read: from the name of a file in the page cache to a committed world, with the
 * format told from the content, in CPU time. Exits 1 if a plain or Moving AI map is read at under 200 MB/s.
 */
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "measure/statistics.h"
#include "support/files.h"
#include "workload/generate/generate.h"
#include "workload/read.h"
#include "workload/write.h"

enum { PASSES = 7, TARGET_MB_PER_SECOND = 200 };

static bool median_rate(const char *path, const problem *written, double *rate, gb_error *error) {
    struct stat status;
    if (stat(path, &status) != 0) return fail_errno(error, "%s", path);
    double rates[PASSES];
    for (int pass = 0; pass < PASSES; pass++) {
        problem read;
        clock_t started = clock();
        if (!problem_read(path, NULL, &read, error)) return false;
        rates[pass] = (double)status.st_size / 1e6 / ((double)(clock() - started) / CLOCKS_PER_SEC);
        bool same = memcmp(read.world->tiles, written->world->tiles, gb_cell_count(written->world)) == 0;
        problem_free(&read);
        if (!same) return fail(error, "%s was misread", path);
    }
    *rate = median_of(rates, PASSES);
    return true;
}

typedef struct {
    const char *family;
    map_format format;
} sample;

static bool measure_sample(sample kind, int32_t side, const char *path, bool *met, gb_error *error) {
    map_recipe recipe = DEFAULT_RECIPE;
    recipe.family = kind.family;
    recipe.rows = recipe.cols = side;
    recipe.density = 0.3;
    generated_map made;
    if (!generate_map(&recipe, &made, error)) return false;
    problem map = {.world = made.world, .start = {true, made.start}, .goal = {true, made.goal}};
    double rate = 0;
    bool done = problem_save(&map, kind.format, path, error) && median_rate(path, &map, &rate, error);
    if (done)
        printf("%-9s %-9s %4d x %-4d %6.0f MB/s\n", format_names[kind.format], kind.family, side, side, rate);
    *met &= rate >= TARGET_MB_PER_SECOND;
    problem_free(&map);
    return done;
}

static bool measure_side(int32_t side, const char *path, bool *met, gb_error *error) {
    static const sample samples[] = {
        {"random", FORMAT_PLAIN}, {"random", FORMAT_MOVINGAI}, {"weighted", FORMAT_PLAIN}};
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        if (!measure_sample(samples[i], side, path, met, error)) return false;
    return true;
}

int main(void) {
    gb_error error = {0};
    char *folder = folder_create_temporary(&error), *path = folder ? path_join(folder, "map") : NULL;
    bool met = true;
    bool done = path && measure_side(1024, path, &met, &error) && measure_side(4096, path, &met, &error);
    if (!done) fprintf(stderr, "%s\n", error.message);
    if (folder) folder_remove(folder);
    free(path);
    free(folder);
    return done ? !met : 2;
}
