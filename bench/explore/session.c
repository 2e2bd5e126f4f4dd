#include "explore/session.h"

#include <stdio.h>
#include <string.h>

#include "check/judge.h"
#include "support/clock.h"

static bool report_run_error(session *work, const run_error *fault, gb_error *error) {
    work->setup->solver_erred = fault->kind != RUN_ERROR_DECLINED && fault->kind != RUN_ERROR_NOT_RUN;
    run_error_to_error(fault, error);
    return work->setup->solver_erred && fail_within(error, "%s", work->setup->solver->name);
}

static bool open_worker(session *work, gb_task task, gb_error *error) {
    const solver_setup *setup = work->setup;
    if (setup->threads > 1) return fail(error, "only a built-in solver can be given --threads here");
    if (!candidate_accepts(setup->solver, work->world, task, error)) return false;
    work->worker = runner_create(setup->solver, &setup->isolation);
    runner_loaded loaded;
    run_error fault;
    if (!runner_load(work->worker, work->world, task, &loaded, &fault))
        return report_run_error(work, &fault, error);
    snprintf(work->chosen, sizeof work->chosen, "%s", loaded.chosen[0] ? loaded.chosen : setup->solver->name);
    return true;
}

bool session_open(session *work, solver_setup *setup, gb_world *world, gb_task task, gb_error *error) {
    *work = (session){.setup = setup, .world = world, .path = gb_path_create()};
    if (setup->solver->kind != CANDIDATE_BUILT_IN) return open_worker(work, task, error);
    gb_status status = gb_pathfinder_create(setup->solver->built_in, world, task, &setup->budget->allocator,
                                            &work->pathfinder, error);
    if (!budget_allows(setup->budget, status, error)) return false;
    snprintf(work->chosen, sizeof work->chosen, "%s", gb_pathfinder_solver(work->pathfinder)->name);
    return true;
}

static void dismiss_threads(session *work) {
    if (work->batch) gb_batch_destroy(work->batch);
    work->batch = NULL;
}

void session_close(session *work) {
    dismiss_threads(work);
    gb_pathfinder_destroy(work->pathfinder);
    gb_path_destroy(&work->path);
    if (work->worker) runner_destroy(work->worker);
    *work = (session){0};
}

static bool believe(session *work, gb_query query, const runner_answer *answer, route_found *found,
                    gb_error *error) {
    const char *name = work->setup->solver->name;
    found->cells = answer->cells;
    found->length = answer->length;
    found->cost = INFINITY;
    finding fault = {0};
    if (answer->length == 0 ||
        judge_moves(work->world, query, answer->cells, answer->length, &found->cost, &fault))
        return true;
    work->setup->solver_erred = true;
    return fail(error, "%s gave an illegal path from %d,%d to %d,%d: %s", name, query.start.row,
                query.start.col, query.goal.row, query.goal.col, fault.sentence);
}

/* Some programs have no way to be asked about an endpoint on a wall, or a start that is the goal. */
static bool answer_by_the_rules(session *work, gb_query query, route_found *found, gb_error *error) {
    *found = (route_found){.cost = INFINITY};
    if (!gb_is_open(work->world, query.start) || !gb_is_open(work->world, query.goal)) return true;
    if (!gb_same_cell(query.start, query.goal))
        return fail(error, "%s does not support this query", work->setup->solver->name);
    work->path.length = 0;
    if (!gb_path_append(&work->path, query.start)) return fail(error, "out of memory");
    *found = (route_found){.cells = work->path.cells, .length = 1};
    return true;
}

/* A timed answer comes back without its cells, so the worker is asked twice. */
static bool solve_in_worker(session *work, gb_query query, route_found *found, gb_error *error) {
    if (!candidate_takes_query(work->setup->solver, work->world, query))
        return answer_by_the_rules(work, query, found, error);
    runner_step timed = {.query = query};
    runner_timing timing;
    const runner_answer *answer;
    run_error fault;
    if (!runner_time(work->worker, &timed, 1, 1, &timing, &fault) ||
        !runner_solve(work->worker, &query, 1, &answer, &fault))
        return report_run_error(work, &fault, error);
    found->ns = timing.ns;
    return believe(work, query, answer, found, error);
}

bool session_solve(session *work, gb_query query, route_found *found, gb_error *error) {
    if (work->worker) return solve_in_worker(work, query, found, error);
    uint64_t started = clock_ns();
    gb_status status = gb_pathfinder_solve(work->pathfinder, query, &work->path, error);
    *found = (route_found){work->path.cells, work->path.length, work->path.cost, clock_ns() - started};
    return budget_allows(work->setup->budget, status, error);
}

static bool solve_on_threads(session *work, const gb_batch_job *job, gb_error *error) {
    gb_status status = GB_OK;
    if (!work->batch)
        status = gb_batch_create(work->pathfinder, (size_t)work->setup->threads, &work->batch, error);
    if (status == GB_OK) status = gb_batch_solve(work->batch, job, error);
    return budget_allows(work->setup->budget, status, error);
}

bool session_solve_all(session *work, const gb_query *queries, size_t count, gb_batch_answer *answers,
                       gb_error *error) {
    if (work->setup->threads > 1)
        return solve_on_threads(work, &(gb_batch_job){.queries = queries, .count = count, .answers = answers},
                                error);
    for (size_t i = 0; i < count; i++) {
        route_found found;
        if (!session_solve(work, queries[i], &found, error)) return false;
        answers[i] = (gb_batch_answer){found.cost, found.length, found.ns};
    }
    return true;
}

bool session_edit(session *work, gb_edit edit, gb_error *error) {
    dismiss_threads(work);
    if (gb_world_edit(work->world, edit, error) != GB_OK) return false;
    if (!work->worker)
        return budget_allows(work->setup->budget, gb_pathfinder_update(work->pathfinder, edit.cell, error),
                             error);
    run_error fault;
    return runner_edit(work->worker, edit, &fault) || report_run_error(work, &fault, error);
}

bool session_field(session *work, const gb_field_query *query, double *distances, uint64_t *ns,
                   gb_error *error) {
    if (work->worker) {
        const double *theirs;
        run_error fault;
        if (!runner_field(work->worker, query, &theirs, ns, &fault))
            return report_run_error(work, &fault, error);
        memcpy(distances, theirs, gb_cell_count(work->world) * sizeof *distances);
        return true;
    }
    uint64_t started = clock_ns();
    gb_status status = gb_pathfinder_field(work->pathfinder, query, distances, error);
    *ns = clock_ns() - started;
    return budget_allows(work->setup->budget, status, error);
}

bool block_cells(gb_world *world, const gb_cell *cells, size_t count, gb_error *error) {
    for (size_t i = 0; i < count; i++)
        if (gb_world_block(world, cells[i], error) != GB_OK) return fail_within(error, "--block");
    return true;
}
