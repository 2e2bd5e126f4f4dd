/* Drives a program that solves CSES Labyrinth: one process for each query. */
#include "isolate/cses.h"
#include "isolate/drivers/driver.h"

enum { OUTPUT_BYTES_A_CELL = 8, OUTPUT_SLACK = 1 << 16 };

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

static bool read_result(runner *run, const process_result *result, gb_query query, runner_answer *answer,
                        run_error *fault) {
    if (!process_succeeded(result)) return driver_explain_end(run, result, run->options.seconds, fault);
    cses_answer given;
    gb_error error;
    if (!cses_read_answer(result->output, result->output_size, query.start, &given, &error)) {
        driver_keep_printed(result, fault);
        return run_error_set(fault, RUN_ERROR_BAD_OUTPUT, "%s", error.message);
    }
    LIST_PUSH(&run->paths, given.cells);
    *answer = (runner_answer){.cells = given.cells, .length = given.length, .cost = given.claimed};
    if (result->peak_bytes > run->peak_bytes) run->peak_bytes = result->peak_bytes;
    return true;
}

static bool ask(runner *run, gb_query query, runner_answer *answer, run_error *fault) {
    *answer = (runner_answer){.cost = NAN, .declined = true};
    if (!cses_can_ask(run->world, query)) return true;
    process_spec spec = driver_process_spec(run);
    char *input = cses_input(run->world, query, &spec.input_size);
    spec.input = input;
    spec.output_limit = OUTPUT_BYTES_A_CELL * run->cell_count + OUTPUT_SLACK;

    process_result result;
    gb_error error;
    bool answered = process_run(&spec, &result, &error)
                        ? read_result(run, &result, query, answer, fault)
                        : run_error_set(fault, RUN_ERROR_NOT_RUN, "%s", error.message);
    process_result_free(&result);
    free(input);
    return answered;
}

static bool solve(runner *run, const gb_query *queries, size_t first, size_t count, run_error *fault) {
    for (size_t i = 0; i < count; i++) {
        fault->step = i;
        if (!ask(run, queries[i], &run->answers[first + i], fault)) return false;
    }
    return true;
}

const driver labyrinth_driver = {.load = load, .solve = solve, .measure = measure};
