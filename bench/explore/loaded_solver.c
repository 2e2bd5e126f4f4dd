#include "explore/loaded_solver.h"

#include <stdio.h>
#include <string.h>

#include "check/judge.h"
#include "check/verify.h"
#include "support/clock.h"
#include "support/terminal.h"

static bool report_run_error(loaded_solver *loaded, const run_error *fault, gb_error *error) {
    verification verdict = {0};
    loaded->setup->solver_at_fault = verify_run_error(fault, 0, &verdict) == VERIFIED_WRONG;
    verification_free(&verdict);
    run_error_to_error(fault, error);
    if (loaded->setup->solver_at_fault) error_add_context(error, "%s", loaded->setup->solver->name);
    return false;
}

static bool open_worker(loaded_solver *loaded, gb_task task, gb_error *error) {
    const solver_setup *setup = loaded->setup;
    if (setup->threads > 1) return fail(error, "only a built-in solver can be given --threads here");
    if (!candidate_accepts(setup->solver, loaded->world, task, error)) return false;
    loaded->worker = runner_create(setup->solver, &setup->isolation);
    runner_loaded reply;
    run_error fault;
    if (!runner_load(loaded->worker, loaded->world, task, &reply, &fault))
        return report_run_error(loaded, &fault, error);
    snprintf(loaded->chosen, sizeof loaded->chosen, "%s",
             reply.chosen[0] ? reply.chosen : setup->solver->name);
    return true;
}

bool loaded_solver_open(loaded_solver *loaded, solver_setup *setup, gb_world *world, gb_task task,
                        gb_error *error) {
    *loaded = (loaded_solver){.setup = setup, .world = world, .path = gb_path_create()};
    if (setup->solver->kind != CANDIDATE_BUILT_IN) return open_worker(loaded, task, error);
    const gb_solver *solver = setup->solver->built_in;
    if (setup->has_one_query) solver = gb_solver_for_one_query(solver, world);
    gb_status status =
        gb_pathfinder_create(solver, world, task, &setup->meter->allocator, &loaded->pathfinder, error);
    if (!metered_ok(setup->meter, status, error)) return false;
    snprintf(loaded->chosen, sizeof loaded->chosen, "%s", gb_pathfinder_solver(loaded->pathfinder)->name);
    if (setup->meter->refused > 0)
        print_warning("the first choice of %s would pass the budget of %s (see --memory), so it uses %s",
                      solver->name, label_bytes((double)setup->meter->budget).text, loaded->chosen);
    setup->meter->refused = 0;
    return true;
}

static void stop_threads(loaded_solver *loaded) {
    if (loaded->batch) gb_batch_destroy(loaded->batch);
    loaded->batch = NULL;
}

void loaded_solver_close(loaded_solver *loaded) {
    stop_threads(loaded);
    gb_pathfinder_destroy(loaded->pathfinder);
    gb_path_destroy(&loaded->path);
    if (loaded->worker) runner_destroy(loaded->worker);
    *loaded = (loaded_solver){0};
}

static bool check_path(loaded_solver *loaded, gb_query query, const runner_answer *answer, route_found *found,
                       gb_error *error) {
    const char *name = loaded->setup->solver->name;
    found->cells = answer->cells;
    found->length = answer->length;
    found->cost = INFINITY;
    if (answer->length == 0) return true;
    finding illegal = {0};
    if (judge_moves(loaded->world, query, answer->cells, answer->length, &found->cost, &illegal)) return true;
    loaded->setup->solver_at_fault = true;
    return fail(error, "%s gave an illegal path from %d,%d to %d,%d: %s", name, query.start.row,
                query.start.col, query.goal.row, query.goal.col, illegal.sentence);
}

/* Some programs' input cannot express an endpoint on a wall, or a start that is the goal. */
static bool answer_trivial_query(loaded_solver *loaded, gb_query query, route_found *found, gb_error *error) {
    *found = (route_found){.cost = INFINITY};
    if (!gb_is_open(loaded->world, query.start) || !gb_is_open(loaded->world, query.goal)) return true;
    if (!gb_same_cell(query.start, query.goal))
        return fail(error, "%s",
                    candidate_why_not_asked(loaded->setup->solver, loaded->world, query).message);
    loaded->path.length = 0;
    if (!gb_path_append(&loaded->path, query.start)) return fail(error, "out of memory");
    *found = (route_found){.cells = loaded->path.cells, .length = 1};
    return true;
}

/* A timed answer comes back without its cells, so the worker is asked twice. */
static bool solve_in_worker(loaded_solver *loaded, gb_query query, route_found *found, gb_error *error) {
    if (!candidate_takes_query(loaded->setup->solver, loaded->world, query))
        return answer_trivial_query(loaded, query, found, error);
    runner_step timed = {.query = query};
    runner_timing timing;
    const runner_answer *answer;
    run_error fault;
    if (!runner_time(loaded->worker, &timed, 1, 1, &timing, &fault) ||
        !runner_solve(loaded->worker, &query, 1, &answer, &fault))
        return report_run_error(loaded, &fault, error);
    found->ns = timing.ns;
    return check_path(loaded, query, answer, found, error);
}

bool loaded_solver_solve(loaded_solver *loaded, gb_query query, route_found *found, gb_error *error) {
    if (loaded->worker) return solve_in_worker(loaded, query, found, error);
    uint64_t started = clock_ns();
    gb_status status = gb_pathfinder_solve(loaded->pathfinder, query, &loaded->path, error);
    *found = (route_found){loaded->path.cells, loaded->path.length, loaded->path.cost, clock_ns() - started};
    return metered_ok(loaded->setup->meter, status, error);
}

static bool solve_on_threads(loaded_solver *loaded, const gb_batch_job *job, gb_error *error) {
    gb_status status = GB_OK;
    if (!loaded->batch)
        status = gb_batch_create(loaded->pathfinder, (size_t)loaded->setup->threads, &loaded->batch, error);
    if (status == GB_OK) status = gb_batch_solve(loaded->batch, job, error);
    return metered_ok(loaded->setup->meter, status, error);
}

bool loaded_solver_solve_all(loaded_solver *loaded, const gb_query *queries, size_t count,
                             gb_batch_answer *answers, gb_error *error) {
    if (loaded->setup->threads > 1)
        return solve_on_threads(
            loaded, &(gb_batch_job){.queries = queries, .count = count, .answers = answers}, error);
    for (size_t i = 0; i < count; i++) {
        route_found found;
        if (!loaded_solver_solve(loaded, queries[i], &found, error)) return false;
        answers[i] = (gb_batch_answer){found.cost, found.length, found.ns};
    }
    return true;
}

bool loaded_solver_edit(loaded_solver *loaded, gb_edit edit, gb_error *error) {
    stop_threads(loaded);
    if (gb_world_edit(loaded->world, edit, error) != GB_OK) return false;
    if (!loaded->worker)
        return metered_ok(loaded->setup->meter, gb_pathfinder_update(loaded->pathfinder, edit.cell, error),
                          error);
    run_error fault;
    if (!runner_edit(loaded->worker, edit, &fault)) return report_run_error(loaded, &fault, error);
    return true;
}

bool loaded_solver_field(loaded_solver *loaded, const gb_field_query *query, double *distances, uint64_t *ns,
                         gb_error *error) {
    if (loaded->worker) {
        const double *in_worker;
        run_error fault;
        if (!runner_field(loaded->worker, query, &in_worker, ns, &fault))
            return report_run_error(loaded, &fault, error);
        memcpy(distances, in_worker, gb_cell_count(loaded->world) * sizeof *distances);
        return true;
    }
    uint64_t started = clock_ns();
    gb_status status = gb_pathfinder_field(loaded->pathfinder, query, distances, error);
    *ns = clock_ns() - started;
    return metered_ok(loaded->setup->meter, status, error);
}

bool block_cells(gb_world *world, const gb_cell *cells, size_t count, gb_error *error) {
    for (size_t i = 0; i < count; i++)
        if (gb_world_block(world, cells[i], error) != GB_OK) return fail_within(error, "--block");
    return true;
}
