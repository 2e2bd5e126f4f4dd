/* Runs a solver that has a gb_solver descriptor. Each call is a request in shared memory. A reply is
 * checked before use, since the solver could have written over it. */
#include <string.h>

#include "isolate/backends/worker_link.h"
#include "support/terminal.h"

static runner_memory memory_from(wire_memory memory) {
    return (runner_memory){memory.held, memory.peak, memory.estimated != 0};
}

static wire_step step_from(gb_edit edit) {
    return (wire_step){.query.start = edit.cell, .cost = edit.cost, .tile = edit.tile, .is_edit = true};
}

static bool describe(runner *run, candidate *solver, gb_error *error) {
    run_error fault = {0};
    bool opened = link_open(run, solver, &fault);
    if (!opened && solver->kind == CANDIDATE_RELEASE && fault.kind != RUN_ERROR_NOT_RUN)
        return fail(error, "this is not a gridbench program, or it cannot run here: as a worker, it %s",
                    fault.detail);
    return opened || run_error_to_error(&fault, error);
}

static void stop(runner *run) {
    link_close(run);
    if (run->index) gppc_index_release(run->solver->indexes, run->index);
    run->index = NULL;
}

static bool send_world(runner *run, const gb_world *world, runner_loaded *loaded, run_error *fault) {
    if (!link_open(run, NULL, fault)) return false;
    shm_buffer *shared = &run->shared;
    wire_world shape = {.rows = world->rows,
                        .cols = world->cols,
                        .rules = world->rules,
                        .teleporter_count = world->teleporter_count,
                        .task = run->task,
                        .has_costs = world->costs != NULL,
                        .guard_front = run->guard_front,
                        .measure = loaded != NULL};
    shm_begin(shared, WIRE_LOAD);
    shm_add(shared, &shape, sizeof shape);
    shm_add(shared, world->tiles, run->cell_count);
    shm_add(shared, world->costs, world->costs ? run->cell_count * sizeof *world->costs : 0);
    shm_add(shared, world->teleporters, world->teleporter_count * sizeof *world->teleporters);
    if (!link_exchange(run, backend_load_seconds(run), fault)) return false;

    const wire_loaded *reply = shm_take(shared, 1, sizeof *reply);
    if (!reply) return link_garbled(fault);
    if (!loaded) return true;
    loaded->prepare_ns = reply->prepare_ns;
    loaded->memory = memory_from(reply->memory);
    loaded->gave_way = reply->gave_way != 0;
    copy_printable(loaded->chosen, sizeof loaded->chosen, reply->chosen,
                   strnlen(reply->chosen, sizeof reply->chosen));
    return true;
}

/* Without an update hook, an edit prepares afresh. */
static bool edit(runner *run, gb_edit change, run_error *fault) {
    wire_step step = step_from(change);
    shm_begin(&run->shared, WIRE_EDIT);
    shm_add(&run->shared, &step, sizeof step);
    return link_exchange(run, backend_load_seconds(run), fault);
}

static bool measure(runner *run, runner_memory *memory, run_error *fault) {
    shm_begin(&run->shared, WIRE_MEASURE);
    if (!link_exchange(run, START_SECONDS, fault)) return false;
    const wire_memory *reply = shm_take(&run->shared, 1, sizeof *reply);
    if (!reply) return link_garbled(fault);
    *memory = memory_from(*reply);
    return true;
}

static bool touch(runner *run, run_error *fault) {
    shm_begin(&run->shared, WIRE_TOUCH);
    return link_exchange(run, backend_load_seconds(run), fault);
}

static bool count_events(runner *run, cpu_counts *counts, run_error *fault) {
    shm_begin(&run->shared, WIRE_COUNT);
    if (!link_exchange(run, START_SECONDS, fault)) return false;
    const cpu_counts *reply = shm_take(&run->shared, 1, sizeof *reply);
    if (!reply) return link_garbled(fault);
    *counts = *reply;
    return true;
}

static bool unload(runner *run, run_error *fault) {
    shm_begin(&run->shared, WIRE_UNLOAD);
    if (!run->solver->started_per_world) return link_exchange(run, backend_load_seconds(run), fault);
    stop(run); /* a GPPC entry has no way to free its memory */
    return true;
}

static bool take_answer(shm_buffer *shared, runner_answer *answer) {
    const wire_answer *given = shm_take(shared, 1, sizeof *given);
    if (!given) return false;
    *answer = (runner_answer){.length = given->length, .cost = given->cost};
    answer->cells = shm_take(shared, answer->length, sizeof(gb_cell));
    return answer->cells != NULL;
}

static bool solve_into(runner *run, const gb_query *queries, size_t count, runner_answer *answers,
                       run_error *fault) {
    shm_begin(&run->shared, WIRE_SOLVE);
    shm_add(&run->shared, &(wire_batch){count, 1}, sizeof(wire_batch));
    shm_add(&run->shared, queries, count * sizeof *queries);
    bool solved = link_exchange(run, run->options.seconds, fault);
    size_t promised = count, taken = 0;
    if (!solved) promised = fault->step < count ? fault->step : 0;
    while (taken < promised && take_answer(&run->shared, &answers[taken])) taken++;
    if (solved && taken == count) return true;
    fault->step = taken;
    if (solved) link_garbled(fault);
    return false;
}

static bool solve(runner *run, const gb_query *queries, size_t first, size_t count, run_error *fault) {
    return solve_into(run, queries, count, run->answers + first, fault);
}

static bool observe(runner *run, gb_query query, size_t max_events, runner_observation *seen,
                    run_error *fault) {
    shm_buffer *shared = &run->shared;
    shm_begin(shared, WIRE_OBSERVE);
    shm_add(shared, &(wire_observe){query, max_events}, sizeof(wire_observe));
    if (!link_exchange(run, run->options.seconds, fault)) return false;
    const wire_observed *reply = shm_take(shared, 1, sizeof *reply);
    if (!reply) return link_garbled(fault);
    *seen = (runner_observation){.counters = reply->counters,
                                 .event_count = reply->event_count,
                                 .events_dropped = reply->events_dropped};
    seen->events = shm_take(shared, seen->event_count, sizeof(gb_event));
    return (seen->events && take_answer(shared, &seen->answer)) || link_garbled(fault);
}

static bool field(runner *run, const gb_field_query *query, const double **distances, uint64_t *ns,
                  run_error *fault) {
    shm_buffer *shared = &run->shared;
    shm_begin(shared, WIRE_FIELD);
    shm_add(shared, &(wire_field){query->source_count, query->direction, distances != NULL},
            sizeof(wire_field));
    shm_add(shared, query->sources, query->source_count * sizeof *query->sources);
    if (!link_exchange(run, run->options.seconds, fault)) return false;
    const uint64_t *taken_ns = shm_take(shared, 1, sizeof *taken_ns);
    const double *given = shm_take(shared, distances ? run->cell_count : 0, sizeof *given);
    if (!taken_ns || !given) return link_garbled(fault);
    if (distances) *distances = given;
    if (ns) *ns = *taken_ns;
    return true;
}

static bool time_steps(runner *run, const runner_step *steps, size_t count, int threads,
                       runner_timing *timing, run_error *fault) {
    shm_buffer *shared = &run->shared;
    shm_begin(shared, run->times_each ? WIRE_TIME_EACH : WIRE_TIME);
    shm_add(shared, &(wire_batch){count, (uint64_t)threads}, sizeof(wire_batch));
    wire_step *posted = shm_add(shared, NULL, count * sizeof *posted);
    bool edits = false;
    for (size_t i = 0; i < count; i++) {
        posted[i] = steps[i].is_edit ? step_from(steps[i].edit) : (wire_step){.query = steps[i].query};
        edits |= steps[i].is_edit;
    }
    bool timed = link_exchange(run, edits ? backend_load_seconds(run) : run->options.seconds, fault);
    if (!timed && fault->step >= count) fault->step = 0;

    const wire_timing *reply = shm_take(shared, 1, sizeof *reply);
    const wire_answer *answers = shm_take(shared, count, sizeof *answers);
    const uint64_t *each_ns = run->times_each ? shm_take(shared, count, sizeof *each_ns) : NULL;
    if (!reply || !answers || (run->times_each && !each_ns)) {
        if (timed) link_garbled(fault);
        return false;
    }
    for (size_t i = 0; i < count; i++)
        run->answers[i] = (runner_answer){
            .length = answers[i].length, .cost = answers[i].cost, .ns = each_ns ? each_ns[i] : 0};
    timing->ns = reply->ns;
    timing->edit_ns = reply->edit_ns;
    timing->cpu_ns = reply->cpu_ns;
    timing->slept = !reply->stayed_awake;
    return timed;
}

/* ---- A GPPC entry ------------------------------------------------------------------------- */

/* In a worker of its own, as in the competition. */
static bool preprocess(void *context, const gb_world *world, gppc_index *index, run_error *fault) {
    runner *run = context;
    if (gppc_handover_of(run->solver->indexes) == GPPC_BY_GLOBALS) return true;
    runner_loaded loaded = {0};
    run->index = index;
    run->gppc_stage = WIRE_GPPC_PREPROCESS;
    bool done = send_world(run, world, &loaded, fault);
    if (done) link_await_exit(run, backend_load_seconds(run));
    link_close(run);
    run->index = NULL;
    index->cost.ns = loaded.prepare_ns;
    return done || run_error_add_place(fault, "in PreprocessMap");
}

/* Two open cells side by side; or one cell twice, if there are none. */
static gb_query find_one_step(const gb_world *world) {
    for (gb_cell at = {0, 0}; at.row < world->rows; at.row++)
        for (at.col = 0; at.col < world->cols; at.col++) {
            gb_cell right = {at.row, at.col + 1}, below = {at.row + 1, at.col};
            if (!gb_is_open(world, at)) continue;
            if (gb_is_open(world, right)) return (gb_query){at, right};
            if (gb_is_open(world, below)) return (gb_query){at, below};
        }
    return (gb_query){{0, 0}, {0, 0}};
}

static bool takes_step(runner *run, wire_gppc_stage stage, const gb_world *world, gb_query step) {
    run_error ignored = {0};
    runner_answer answer = {0};
    run->gppc_stage = stage;
    bool took = send_world(run, world, NULL, &ignored) && solve_into(run, &step, 1, &answer, &ignored) &&
                (answer.length > 0 || gb_same_cell(step.start, step.goal));
    link_close(run);
    return took;
}

/* An entry that fails both ways has a fault of its own, which the caller is about to meet. */
static void find_handover(runner *run, const gb_world *world) {
    gb_query step = find_one_step(world);
    bool needs_globals =
        !takes_step(run, WIRE_GPPC_SEARCH, world, step) && takes_step(run, WIRE_GPPC_BOTH, world, step);
    if (!needs_globals && gb_same_cell(step.start, step.goal)) return;
    bool is_first =
        gppc_settle_handover(run->solver->indexes, needs_globals ? GPPC_BY_GLOBALS : GPPC_BY_FILES);
    if (is_first && needs_globals)
        print_warning(
            "%s answers only if PreprocessMap has run in the same process, so it is run that way, "
            "and both functions count as preparing. The competition would fail it: there, only files "
            "reach PrepareForSearch, and globals do not",
            run->solver->name);
}

static bool load_entry(runner *run, const gb_world *world, runner_loaded *loaded, run_error *fault) {
    gppc_indexes *indexes = run->solver->indexes;
    stop(run);
    run->index = gppc_index_acquire(indexes, world, preprocess, run, fault);
    if (!run->index) return false;
    if (gppc_handover_of(indexes) == GPPC_UNKNOWN) find_handover(run, world);
    bool by_globals = gppc_handover_of(indexes) == GPPC_BY_GLOBALS;
    run->gppc_stage = by_globals ? WIRE_GPPC_BOTH : WIRE_GPPC_SEARCH;
    if (loaded) loaded->preprocessing = by_globals ? (preprocessing_cost){0} : run->index->cost;
    return send_world(run, world, loaded, fault) ||
           run_error_add_place(fault,
                               by_globals ? "in PreprocessMap or PrepareForSearch" : "in PrepareForSearch");
}

static bool load(runner *run, const gb_world *world, runner_loaded *loaded, run_error *fault) {
    return (run->solver->indexes ? load_entry : send_world)(run, world, loaded, fault);
}

const backend worker_backend = {.load = load,
                                .solve = solve,
                                .measure = measure,
                                .describe = describe,
                                .edit = edit,
                                .touch = touch,
                                .count = count_events,
                                .unload = unload,
                                .observe = observe,
                                .field = field,
                                .time = time_steps,
                                .stop = stop};
