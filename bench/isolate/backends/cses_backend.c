/* Runs a program that solves CSES Labyrinth: one process for each query. */
#include "isolate/backends/backend.h"
#include "isolate/cses.h"

static bool load(runner *run, const gb_world *world, runner_loaded *loaded, run_error *fault) {
    (void)world;
    (void)fault;
    run->peak_bytes = 0;
    if (loaded) loaded->memory.estimated = true;
    return true;
}

static bool measure(runner *run, runner_memory *memory, run_error *fault) {
    (void)fault;
    *memory = (runner_memory){.peak = run->peak_bytes, .estimated = true};
    return true;
}

static bool ask(runner *run, gb_query query, runner_answer *answer, run_error *fault) {
    *answer = (runner_answer){.cost = NAN, .declined = true};
    if (!cses_can_ask(run->world, query)) return true;
    cses_answer given;
    if (!cses_run(&(cses_program){.process = backend_process_spec(run)}, run->world, query, &given, fault))
        return false;
    LIST_PUSH(&run->paths, given.cells);
    *answer = (runner_answer){.cells = given.cells, .length = given.length, .cost = given.claimed};
    if (given.peak_bytes > run->peak_bytes) run->peak_bytes = given.peak_bytes;
    return true;
}

static bool solve(runner *run, const gb_query *queries, size_t first, size_t count, run_error *fault) {
    for (size_t i = 0; i < count; i++) {
        fault->step = i;
        if (!ask(run, queries[i], &run->answers[first + i], fault)) return false;
    }
    return true;
}

const backend cses_backend = {.load = load, .solve = solve, .measure = measure};
