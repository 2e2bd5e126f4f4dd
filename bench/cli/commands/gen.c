#include "generator_options.h"
#include "map_options.h"
#include "output_options.h"
#include "support/parse.h"
#include "support/terminal.h"
#include "workload/generate/queries.h"

typedef struct {
    map_recipe recipe;
    rule_choices rules;
    int queries, edits, kind;
    map_output output;
} settings;

static bool read_kind(const char *text, void *field, gb_error *error) {
    return parse_choice(text, query_kind_names, field, error);
}

static const option query_options[] = {
    {"queries", "N", "add N queries, which the native and scen formats hold", read_count,
     offsetof(settings, queries)},
    {"query-kind", "KIND", "reachable (the default), unreachable, short or any", read_kind,
     offsetof(settings, kind)},
    {"edits", "N", "put N edits before each query", read_count, offsetof(settings, edits)},
    {0},
};

/* People name any map .map or .maze, so those extensions choose their format only if it holds this world. */
static void choose_format(map_output *target, const problem *map) {
    map_format named = format_of_extension(target->path);
    bool is_generic_name = named == FORMAT_MOVINGAI || named == FORMAT_CS106B;
    if (target->format != FORMAT_AUTO) return;
    target->format = named;
    if (named != FORMAT_AUTO && (!is_generic_name || target->lossy || !format_losses(named, map))) return;
    target->format = format_losses(FORMAT_PLAIN, map) ? FORMAT_NATIVE : FORMAT_PLAIN;
    if (is_generic_name)
        print_warning("the %s format cannot hold this world, so it is written as %s; to insist, add --as %s",
                      format_names[named], format_names[target->format], format_names[named]);
}

/* Moves or drops markers that the format cannot hold: they are a suggestion, and not worth a warning. */
static void suggest_markers(const generated_map *made, map_format format, problem *map) {
    map->start = (marker){true, made->start};
    map->goal = (marker){true, made->goal};
    if (format_losses(format, map) & LOSES_MARKERS) problem_shift_markers_to_floor(map);
    if (format_losses(format, map) & LOSES_MARKERS) map->start = map->goal = (marker){0};
}

static bool generate(const settings *chosen, gb_error *error) {
    if (!family_find(chosen->recipe.family, error)) return false;
    if (chosen->edits > 0 && chosen->queries == 0) return fail(error, "--edits needs --queries");
    const char *unread = recipe_unread_parameter(&chosen->recipe);
    if (unread) print_warning("the %s family does not use --%s", chosen->recipe.family, unread);
    generated_map made;
    if (!generate_map(&chosen->recipe, &made, error)) return false;
    problem map = {.world = made.world};
    step_recipe steps = {(query_kind)chosen->kind, chosen->recipe.seed, (size_t)chosen->queries,
                         (size_t)chosen->edits};
    bool done = problem_apply_rules(&map, &chosen->rules, error) &&
                (steps.queries == 0 || generate_steps(&map, &steps, error));
    if (done) {
        map_output target = chosen->output;
        choose_format(&target, &map);
        suggest_markers(&made, target.format, &map);
        done = map_output_write(&target, &map, error);
    }
    problem_free(&map);
    return done;
}

static int run(void *data, const text_list *arguments, gb_error *error) {
    settings *chosen = data;
    chosen->recipe.family = arguments->items[0];
    return generate(chosen, error) ? EXIT_DONE : EXIT_BAD_INPUT;
}

static const settings defaults = {.recipe = DEFAULT_RECIPE};

const command gen_command = {
    .name = "gen",
    .arguments = "FAMILY [OPTIONS]",
    .summary = "Make a map",
    .description =
        "Makes a map of one family: open, random, maze, rooms, caves, warehouse, serpentine, terrain, "
        "weighted, fractional, plateaus, teleporters, keys, energy or staircase. A seed means the same map "
        "on every platform and in every release.\n"
        "S and G mark two cells that are far apart, with a route between them. The map is written in "
        "the plain format if that holds it, and otherwise in the native one.",
    .examples = "gridbench gen random --size 256 --density 0.3 --seed 7 -o random.txt\n"
                "gridbench gen maze --size 21x61 --loops 0.1 | gridbench solve -\n"
                "gridbench gen rooms --size 128 --moves 8 --queries 100 -o rooms.grid",
    .groups = {{"The map", single_map_options, offsetof(settings, recipe)},
               {"Families", generator_options, offsetof(settings, recipe)},
               {"Queries", query_options, 0},
               {"Output", output_options, offsetof(settings, output)},
               RULE_GROUP(settings, rules)},
    .min_arguments = 1,
    .max_arguments = 1,
    .defaults = &defaults,
    .settings_size = sizeof(settings),
    .run = run,
};
