#include <gridbench/pathfinder.h>
#include <gridbench/world.h>

#include "command.h"
#include "isolate/candidate.h"
#include "support/json.h"
#include "support/table.h"
#include "workload/generate/generate.h"

typedef struct {
    bool families, json;
} list_settings;

static const option options[] = {
    {"families", NULL, "list the families of generated maps instead", read_switch,
     offsetof(list_settings, families)},
    {"json", NULL, "print JSON", read_switch, offsetof(list_settings, json)},
    {0},
};

/* A letter for each feature bit, from the lowest. */
static const char feature_letters[] = "48oacfztpkbemndr";
_Static_assert((1 << (sizeof feature_letters - 1)) - 1 == (GB_EVERY_FEATURE | GB_PRICE_RULES),
               "a feature has no letter");

static json_t *features_to_json(uint32_t features) {
    json_t *names = json_array();
    for (uint32_t bit = 1; gb_feature_name(bit); bit <<= 1)
        if (features & bit) json_array_append_new(names, json_string(gb_feature_name(bit)));
    return names;
}

static bool computes_fields(const gb_solver *solver) { return solver->field || solver->delegate; }

static void print_solvers_json(void) {
    json_t *list = json_array();
    const gb_solver *solver;
    for (size_t i = 0; (solver = gb_solver_at(i)); i++)
        json_array_append_new(list, json_pack("{s:s, s:s, s:s, s:b, s:o, s:b, s:b, s:s?}", "name",
                                              solver->name, "representation", solver->representation,
                                              "search", solver->search, "exact", solver->bound <= 1,
                                              "features", features_to_json(solver->features), "builds_index",
                                              solver->flags & GB_BUILDS_INDEX, "fields",
                                              computes_fields(solver), "summary", solver->summary));
    json_print(stdout, list);
}

static void print_legend(void) {
    for (size_t bit = 0; feature_letters[bit]; bit++)
        printf("%s%c %-*s", bit % 4 ? "" : "\n  ", feature_letters[bit],
               bit % 4 == 3 || !feature_letters[bit + 1] ? 0 : 18, gb_feature_name(1U << bit));
    puts("\n  * with a further condition: BFS, for one, needs every move to cost the same");
    text_list peers = {0};
    candidate_list_peers(&peers);
    for (size_t i = 0; i < peers.count; i++)
        printf("%s%s%s", i ? ", " : "\nOther libraries, built as plug-ins: ", peers.items[i],
               i + 1 == peers.count ? "\n" : "");
    text_list_free(&peers);
}

static void print_solvers(void) {
    table rows = table_create("llllll", "solver", "exact", "index", "fields", "supports", "summary");
    const gb_solver *solver;
    for (size_t i = 0; (solver = gb_solver_at(i)); i++) {
        char letters[sizeof feature_letters] = "";
        for (size_t bit = 0; feature_letters[bit]; bit++)
            letters[bit] = (char)(solver->features >> bit & 1 ? feature_letters[bit] : '-');
        table_add(&rows, "%s", solver->name);
        table_add(&rows, "%s", solver->bound <= 1 ? "yes" : "no");
        table_add(&rows, "%s", solver->flags & GB_BUILDS_INDEX ? "yes" : "no");
        table_add(&rows, "%s", computes_fields(solver) ? "yes" : "no");
        table_add(&rows, "%s%s", letters, solver->declines ? "*" : "");
        table_add(&rows, "%s", solver->summary ? solver->summary : "");
    }
    table_print(&rows, stdout);
    table_free(&rows);
    print_legend();
}

static void print_families_json(void) {
    json_t *list = json_array();
    const map_family *family;
    for (size_t i = 0; (family = family_at(i)); i++)
        json_array_append_new(
            list, json_pack("{s:s, s:o, s:o, s:s}", "name", family->name, "density",
                            json_quantity(family->has_density ? family->defaults.density : NAN), "features",
                            features_to_json(family->features), "summary", family->summary));
    json_print(stdout, list);
}

static void print_families(void) {
    table rows = table_create("lrl", "family", "density", "summary");
    const map_family *family;
    for (size_t i = 0; (family = family_at(i)); i++) {
        table_add(&rows, "%s", family->name);
        table_add(&rows, "%s", family->has_density ? label_exact(family->defaults.density).text : "-");
        table_add(&rows, "%s", family->summary);
    }
    table_print(&rows, stdout);
    table_free(&rows);
}

static int run(void *untyped, const text_list *arguments, gb_error *error) {
    (void)arguments, (void)error;
    const list_settings *settings = untyped;
    if (settings->families && settings->json)
        print_families_json();
    else if (settings->families)
        print_families();
    else if (settings->json)
        print_solvers_json();
    else
        print_solvers();
    return EXIT_DONE;
}

const command list_command = {
    .name = "list",
    .arguments = "[OPTIONS]",
    .summary = "Show the built-in solvers, and what each supports",
    .description = "An exact solver always finds a best path. One with an index prepares tables that depend "
                   "on how the map is connected. A solver declines a world that has a feature it lacks.",
    .examples = "gridbench list\ngridbench list --json\ngridbench list --families",
    .groups = {{"Options", options, 0}},
    .settings_size = sizeof(list_settings),
    .run = run,
};
