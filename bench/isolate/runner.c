/* What is common to every kind of candidate: the order of calls, and the state after a run error. */
#include "isolate/runner.h"

#include <string.h>

#include "isolate/backends/backend.h"
#include "support/clock.h"

runner *runner_create(const candidate *solver, const runner_options *options) {
    runner *run = must_allocate(1, sizeof *run);
    run->solver = solver;
    if (options) run->options = *options;
    runner_set_seconds(run, run->options.seconds);
    if (run->options.memory_limit == 0) run->options.memory_limit = RUNNER_DEFAULT_MEMORY;
    if (solver->command.count == 0) run->options.in_process = true;
    if (solver->kind == CANDIDATE_RELEASE || solver->started_per_world) run->options.in_process = false;
    run->backend = &worker_backend;
    if (solver->kind == CANDIDATE_PROGRAM) run->backend = &cses_backend;
    if (solver->kind == CANDIDATE_PROTOCOL) run->backend = &protocol_backend;
    return run;
}

void runner_restart(runner *run) {
    if (run->backend->stop) run->backend->stop(run);
    run->loaded = false;
}

static void forget_paths(runner *run) {
    for (size_t i = 0; i < run->paths.count; i++) free(run->paths.items[i]);
    run->paths.count = 0;
}

void runner_destroy(runner *run) {
    if (!run) return;
    runner_restart(run);
    forget_paths(run);
    LIST_FREE(&run->paths);
    LIST_FREE(&run->events);
    shm_close(&run->shared);
    gb_world_destroy(run->world);
    free(run->answers);
    free(run);
}

bool runner_describe(candidate *solver, gb_error *error) {
    runner *run = runner_create(solver, NULL);
    bool described = run->backend->describe(run, solver, error);
    runner_destroy(run);
    return described;
}

void runner_set_seconds(runner *run, double seconds) {
    run->options.seconds = seconds > 0 ? seconds : RUNNER_DEFAULT_SECONDS;
}

void runner_guard_front(runner *run, bool front) { run->guard_front = front; }

static void clear(run_error *fault) {
    fault->kind = RUN_ERROR_NONE;
    fault->step = 0;
    fault->detail[0] = fault->printed[0] = '\0';
}

/* Every call that needs a world begins here. */
static bool begin_call(runner *run, size_t answer_count, run_error *fault) {
    clear(fault);
    forget_paths(run);
    if (answer_count > run->answer_room) {
        run->answers = must_resize(run->answers, answer_count, sizeof *run->answers);
        run->answer_room = answer_count;
    }
    return run->loaded || run_error_set(fault, RUN_ERROR_NOT_RUN, "no world is loaded");
}

/* Every call ends here. After a run error the process is stopped, unless the solver only declined the
 * world. */
static bool end_call(runner *run, bool succeeded, const run_error *fault) {
    if (succeeded) return true;
    if (fault->kind != RUN_ERROR_DECLINED) runner_restart(run);
    run->loaded = false;
    return false;
}

static bool end_call_outside_steps(runner *run, bool succeeded, run_error *fault) {
    if (!succeeded) fault->step = RUN_ERROR_NO_STEP;
    return end_call(run, succeeded, fault);
}

static bool check_accepted(const runner *run, const gb_world *world, run_error *fault) {
    gb_error error;
    return candidate_accepts(run->solver, world, run->task, &error) ||
           run_error_set(fault, RUN_ERROR_DECLINED, "%s", error.message);
}

/* Whether the runner keeps its own copy of the world. An edit may give the world a feature that the
 * candidate lacks, and only a worker checks for that itself. */
static bool keeps_world(const runner *run) {
    return run->solver->kind == CANDIDATE_PROTOCOL || !run->solver->takes_edits;
}

static bool copy_world(runner *run, const gb_world *world, run_error *fault) {
    gb_error error;
    gb_world_destroy(run->world);
    run->world = NULL;
    return gb_world_clone(world, &run->world, &error) == GB_OK ||
           run_error_set(fault, RUN_ERROR_NOT_RUN, "%s", error.message);
}

bool runner_load(runner *run, const gb_world *world, gb_task task, runner_loaded *loaded, run_error *fault) {
    clear(fault);
    run->task = task;
    run->cell_count = gb_cell_count(world);
    if (loaded) {
        *loaded = (runner_loaded){0};
        copy_printable(loaded->chosen, sizeof loaded->chosen, run->solver->name, strlen(run->solver->name));
    }
    bool ready = check_accepted(run, world, fault);
    if (ready && keeps_world(run)) ready = copy_world(run, world, fault);
    run->loaded = ready && run->backend->load(run, world, loaded, fault);
    return end_call_outside_steps(run, run->loaded, fault);
}

static bool apply_edit(runner *run, gb_edit edit, run_error *fault) {
    if (keeps_world(run)) {
        gb_error error;
        if (gb_world_locate(run->world, &edit.cell, &error) != GB_OK ||
            gb_world_edit(run->world, edit, &error) != GB_OK)
            return run_error_set(fault, RUN_ERROR_NOT_RUN, "%s", error.message);
        if (!check_accepted(run, run->world, fault)) return false;
    }
    return run->solver->takes_edits ? run->backend->edit(run, edit, fault)
                                    : run->backend->load(run, run->world, NULL, fault);
}

bool runner_edit(runner *run, gb_edit edit, run_error *fault) {
    return end_call(run, begin_call(run, 0, fault) && apply_edit(run, edit, fault), fault);
}

bool runner_measure_memory(runner *run, runner_memory *memory, run_error *fault) {
    return end_call_outside_steps(run, begin_call(run, 0, fault) && run->backend->measure(run, memory, fault),
                                  fault);
}

bool runner_unload(runner *run, run_error *fault) {
    clear(fault);
    bool clean = !run->loaded || !run->backend->unload || run->backend->unload(run, fault);
    run->loaded = false;
    return end_call_outside_steps(run, clean, fault);
}

bool runner_solve(runner *run, const gb_query *queries, size_t count, const runner_answer **answers,
                  run_error *fault) {
    bool solved = begin_call(run, count, fault) && run->backend->solve(run, queries, 0, count, fault);
    *answers = run->answers;
    return end_call(run, solved, fault);
}

bool runner_observe(runner *run, gb_query query, size_t max_events, runner_observation *seen,
                    run_error *fault) {
    *seen = (runner_observation){0};
    if (!begin_call(run, 0, fault)) return false;
    if (!run->solver->observable)
        return run_error_set(fault, RUN_ERROR_DECLINED,
                             "%s cannot be watched: it gives no counters or events", run->solver->name);
    if (run->backend->observe(run, query, max_events, seen, fault)) return true;
    if (fault->kind == RUN_ERROR_DECLINED) return false;
    return end_call(run, false, fault);
}

bool runner_field(runner *run, const gb_field_query *query, const double **distances, uint64_t *ns,
                  run_error *fault) {
    if (!begin_call(run, 0, fault)) return false;
    bool computed =
        run->solver->computes_fields
            ? run->backend->field(run, query, distances, ns, fault)
            : run_error_set(fault, RUN_ERROR_DECLINED, "%s does not support fields", run->solver->name);
    return end_call(run, computed, fault);
}

/* For a candidate whose process has none of our code to time it. */
static bool time_from_outside(runner *run, const runner_step *steps, size_t count, runner_timing *timing,
                              run_error *fault) {
    gb_query *queries = must_allocate(count, sizeof *queries);
    for (size_t i = 0; i < count; i++) queries[i] = steps[i].query;
    bool timed = true;
    for (size_t first = 0, end; timed && first < count; first = end) {
        bool is_edit = steps[first].is_edit;
        for (end = first + 1; !is_edit && end < count && !steps[end].is_edit;) end++;
        run->answers[first] = (runner_answer){0};
        fault->step = 0;
        uint64_t started = clock_ns();
        timed = is_edit ? apply_edit(run, steps[first].edit, fault)
                        : run->backend->solve(run, queries + first, first, end - first, fault);
        uint64_t ns = clock_ns() - started;
        timing->ns += ns;
        timing->cpu_ns = timing->ns;
        if (is_edit) timing->edit_ns += ns;
        fault->step += first;
    }
    for (size_t i = 0; i < count; i++) run->answers[i].cells = NULL;
    free(queries);
    return timed;
}

static bool has_edits(const runner_step *steps, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (steps[i].is_edit) return true;
    return false;
}

bool runner_time(runner *run, const runner_step *steps, size_t count, int threads, runner_timing *timing,
                 run_error *fault) {
    bool timed = begin_call(run, count, fault);
    *timing = (runner_timing){.slept = true, .answers = run->answers};
    if (!timed) return false;
    if (threads > 1 && keeps_world(run))
        timed = run_error_set(fault, RUN_ERROR_DECLINED, "%s cannot answer on several threads",
                              run->solver->name);
    else if (run->backend->time && !(keeps_world(run) && has_edits(steps, count)))
        timed = run->backend->time(run, steps, count, threads, timing, fault);
    else
        timed = time_from_outside(run, steps, count, timing, fault);
    return end_call(run, timed, fault);
}
