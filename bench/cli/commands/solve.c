#include "explore/solve.h"
#include "check/recorded_optima.h"
#include "explore_options.h"
#include "support/terminal.h"

typedef struct {
    explore_settings shared;
    endpoints ends;
    cell_list blocked;
    const char *scenario;
    int repeat;
    bool steps, in_full, json;
} solve_settings;

#define AT(member) offsetof(solve_settings, member)
static const option options[] = {
    {"scen", "FILE", "answer every query of a Moving AI scenario", read_text, AT(scenario)},
    {"steps", NULL, "run the queries and edits stored in a native map", read_switch, AT(steps)},
    {"repeat", "N", "report the least time of N passes (default 1)", read_positive, AT(repeat)},
    {"threads", "N", "share many queries between N threads (default 1)", read_positive, AT(shared.threads)},
    {"block", "R,C", "make this cell a wall first; repeatable", read_each_cell, AT(blocked)},
    {"memory", "SIZE", MEMORY_HELP, read_memory_limit, AT(shared.memory)},
    {"full", NULL, "draw every cell, however large the map", read_switch, AT(in_full)},
    {"json", NULL, "print JSON; for many queries, one line each", read_switch, AT(json)},
    {0},
};

static int solve_one(const solve_settings *settings, problem *map, solver_setup *setup, gb_error *error) {
    gb_query query;
    if (!endpoints_resolve(&settings->ends, map, &query, error)) return EXIT_BAD_INPUT;
    loaded_solver loaded;
    route_found found = {0};
    uint64_t least_ns = UINT64_MAX;
    setup->has_one_query = settings->repeat == 1;
    bool solved = loaded_solver_open(&loaded, setup, map->world, GB_TASK_PATHS, error);
    for (int pass = 0; solved && pass < settings->repeat; pass++) {
        solved = loaded_solver_solve(&loaded, query, &found, error);
        if (found.ns < least_ns) least_ns = found.ns;
    }
    found.ns = least_ns;
    if (solved && settings->json) route_print_json(stdout, &loaded, query, &found);
    if (solved && !settings->json) route_print(stdout, &loaded, query, &found, settings->in_full);
    loaded_solver_close(&loaded);
    return solved ? EXIT_DONE : EXIT_BAD_INPUT;
}

static int solve_steps(const solve_settings *settings, problem *map, solver_setup *setup, gb_error *error) {
    if (settings->blocked.count > 0) /* the recorded optima are those of the unblocked map */
        for (size_t i = 0; i < map->steps.count; i++) map->steps.items[i].has_optimum = false;
    gb_batch_answer *answers = must_allocate(map->steps.count, sizeof *answers);
    int status = EXIT_BAD_INPUT;
    if (replay_steps(map, setup, settings->repeat, answers, error)) {
        (settings->json ? replay_print_json : replay_print)(stdout, map, answers);
        status = replay_agrees(map, answers, error) ? EXIT_DONE : EXIT_FINDING;
    }
    char *doubt = status == EXIT_FINDING ? recorded_optima_doubt(map, NULL) : NULL;
    if (doubt) print_warning("%s: %s", map->scenario, doubt);
    free(doubt);
    free(answers);
    return status;
}

static bool prepare_steps(const solve_settings *settings, problem *map, gb_error *error) {
    if (settings->ends.from.given || settings->ends.to.given)
        return fail(error, "--from and --to ask for one route, so they do not go with --scen or --steps");
    if (settings->scenario)
        return scenario_read(settings->scenario, &settings->shared.map.reading, map, error);
    if (problem_count_steps(map, STEP_QUERY) == 0) return fail(error, "--steps: this map holds no queries");
    return true;
}

static int solve(const void *untyped, problem *map, solver_setup *setup, gb_error *error) {
    const solve_settings *settings = untyped;
    bool has_endpoints = settings->ends.from.given || settings->ends.to.given;
    bool has_markers = map->start.given && map->goal.given, has_steps = map->steps.count > 1;
    bool many = settings->scenario || settings->steps || (has_steps && !has_endpoints && !has_markers);
    if (!many && setup->threads > 1)
        print_warning("--threads shares out many queries; one query uses one thread");
    if (!many && has_steps && !has_endpoints)
        print_warning("this is the route between the map's markers; --steps runs its stored steps");
    if (many && !prepare_steps(settings, map, error)) return EXIT_BAD_INPUT;
    if (!block_cells(map->world, settings->blocked.items, settings->blocked.count, error))
        return EXIT_BAD_INPUT;
    return (many ? solve_steps : solve_one)(settings, map, setup, error);
}

static int run(void *untyped, const text_list *arguments, gb_error *error) {
    solve_settings *settings = untyped;
    return run_explore_job(&settings->shared, arguments->items[0], solve, settings, error);
}

const command solve_command = {
    .name = "solve",
    .arguments = "MAP [OPTIONS]",
    .summary = "Find a path and draw it, or answer a whole scenario",
    .description =
        "Finds a path between --from and --to, or else between the map's markers. In the drawing, S and G "
        "are the endpoints, * is the path, ! a wall that it breaks and T a teleporter. \"Unreachable\" is an "
        "answer, with exit status 0.\n\n"
        "With --scen or --steps it answers many queries, and exits 1 if one disagrees with a recorded "
        "optimum. A scenario's optima count only under the rules that they were recorded for: 8 moves, and "
        "the defaults. A query's time covers its reset, its search and its path.",
    .examples = "gridbench solve maze.txt\n"
                "gridbench solve maze.txt --from 0,0 --to 4,3 --moves 8 --solver flat-astar --json\n"
                "gridbench solve arena.map --scen arena.map.scen --repeat 5",
    .groups = {{"Options", options, 0}, ENDPOINT_GROUP(solve_settings, ends), EXPLORE_GROUPS(solve_settings)},
    .min_arguments = 1,
    .max_arguments = 1,
    .defaults = &(const solve_settings){.repeat = 1},
    .settings_size = sizeof(solve_settings),
    .run = run,
};
