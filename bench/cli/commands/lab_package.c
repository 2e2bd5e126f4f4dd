#include <inttypes.h>
#include <string.h>
#include <sys/random.h>

#include "command.h"
#include "lab/package/package.h"
#include "seed_options.h"

typedef struct {
    lab_seed seed;
    const char *output, *kattis;
    bool json;
} lab_package_settings;

static const option options[] = {
    {"output,o", "FILE", "the Gradescope zip (default LAB-autograder.zip)", read_text,
     offsetof(lab_package_settings, output)},
    {"kattis", "DIR", "also write Kattis's output validator and test data there (for labyrinth)", read_text,
     offsetof(lab_package_settings, kattis)},
    {"json", NULL, "print JSON", read_switch, offsetof(lab_package_settings, json)},
    {0},
};

static bool draw_seed(lab_seed *seed, gb_error *error) {
    if (seed->given) return true;
    return getrandom(&seed->value, sizeof seed->value, 0) == sizeof seed->value ||
           fail_errno(error, "cannot draw a seed");
}

static void announce(const lab_package_settings *settings, const char *archive) {
    char *seed = text_format("%" PRIu64, settings->seed.value);
    if (settings->json) {
        json_print(stdout, json_pack("{s:o, s:o, s:s}", "gradescope", json_text(archive), "kattis",
                                     json_text(settings->kattis), "seed", seed));
    } else {
        printf("Wrote %s. Upload it as the autograder of a Gradescope programming assignment.\n", archive);
        if (settings->kattis)
            printf("Wrote %s, with an output validator and test data for Kattis.\n", settings->kattis);
        printf("Keep it from students: it holds the seed. To grade on the same cases here, pass --seed %s\n",
               seed);
    }
    free(seed);
}

static int run(void *untyped, const text_list *arguments, gb_error *error) {
    lab_package_settings *settings = untyped;
    lab assignment;
    if (!lab_open(arguments->items[0], &assignment, error)) return EXIT_BAD_INPUT;
    char *archive =
        settings->output ? text_copy(settings->output) : text_format("%s-autograder.zip", assignment.name);

    /* Make the cases now, so that a lab with an impossible case fails here and not on the deadline. */
    case_set set = {0};
    bool packed = draw_seed(&settings->seed, error) &&
                  case_set_create(&assignment, settings->seed.value, &set, error) &&
                  (!settings->kattis || package_for_kattis(&set, settings->kattis, error)) &&
                  package_for_gradescope(&assignment, settings->seed.value, archive, error);
    if (packed && strcmp(archive, "-") != 0) announce(settings, archive);
    case_set_free(&set);
    free(archive);
    lab_close(&assignment);
    return packed ? EXIT_DONE : EXIT_BAD_INPUT;
}

const command lab_package_command = {
    .name = "lab package",
    .arguments = "LAB [OPTIONS]",
    .summary = "Pack a lab for Gradescope or Kattis",
    .description =
        "The zip holds the grader's sources, which need only a C compiler, CMake and Jansson, and the "
        "seed of the hidden cases. Without --seed, one is drawn at random and printed. For labyrinth the zip "
        "also has a Kattis output validator, in output_validators.",
    .examples = "gridbench lab package bfs\ngridbench lab package labyrinth --seed 48151623 --kattis "
                "labyrinth-kattis",
    .groups = {{"Options", options, 0},
               {"Hidden cases", lab_seed_options, offsetof(lab_package_settings, seed)}},
    .min_arguments = 1,
    .max_arguments = 1,
    .settings_size = sizeof(lab_package_settings),
    .run = run,
};
