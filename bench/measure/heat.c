#include "measure/heat.h"

#include "measure/instructions.h"
#include "measure/provenance.h"
#include "measure/record.h"
#include "measure/whole_process.h"
#include "support/terminal.h"

typedef LIST(stopwatch_job) job_list;

typedef struct {
    const assignment *task;
    exam paper;
    entrant *entrants;
    size_t count, admitted;
    heat_listener listener;
} heat;

runner_options heat_runner_options(const bench_plan *plan) {
    runner_options options = plan->running;
    options.for_timing = true;
    if (options.memory_limit == 0) options.memory_limit = usable_memory() / 2;
    return options;
}

static const entrant *first_to_fail(const heat *race) {
    for (size_t i = 0; i < race->count; i++)
        if (race->entrants[i].state == ENTRANT_WRONG || race->entrants[i].state == ENTRANT_NOT_RUN)
            return &race->entrants[i];
    return NULL;
}

/* ---- Progress ----------------------------------------------------------------------------- */

/* A sample is one long lap, or many short ones. */
static double share_timed(const entrant *one, const assignment *task) {
    if (one->state != ENTRANT_RUNNING) return 1;
    double most = 0;
    for (batch_kind kind = BATCH_REACHABLE; kind <= BATCH_UNREACHABLE; kind++) {
        const entrant_batch *work = &one->batches[kind];
        most = fmax(most, fmin((double)work->laps, work->laps_ns / 1e9 / task->min_seconds));
    }
    return fmin(most / task->repetitions, 1);
}

/* The weights are those of a usual workload: the reference, the checks, the batches, fresh starts. */
static void report_progress(void *self, const char *solver) {
    const heat *race = self;
    double sum = 0.2 * (double)race->admitted;
    for (size_t i = 0; i < race->admitted; i++) {
        const entrant *one = &race->entrants[i];
        sum += 0.6 * share_timed(one, race->task);
        sum +=
            0.1 * (double)one->batches[BATCH_FIRST].laps / fresh_repetitions(race->paper.planned, race->task);
    }
    race->listener.on_activity(race->listener.self, 0.1 + sum / (double)race->count, solver);
}

/* ---- Timing ------------------------------------------------------------------------------- */

static void time_batches(heat *race, size_t first, size_t end) {
    job_list jobs = {0};
    for (size_t i = first; i < end; i++) {
        for (batch_kind kind = BATCH_REACHABLE; kind <= BATCH_UNREACHABLE; kind++) {
            if (race->entrants[i].state != ENTRANT_RUNNING || race->paper.batches[kind].queries == 0)
                continue;
            stopwatch_job job = entrant_batch_job(&race->entrants[i], kind);
            job.repetitions = race->task->repetitions;
            job.min_seconds = race->task->min_seconds;
            LIST_PUSH(&jobs, job);
        }
    }
    stopwatch_run(jobs.items, jobs.count);
    LIST_FREE(&jobs);
}

static void time_fresh_starts(heat *race, size_t first, size_t end) {
    job_list jobs = {0};
    for (size_t i = first; i < end; i++) {
        if (race->entrants[i].state != ENTRANT_RUNNING) continue;
        stopwatch_job job = entrant_fresh_job(&race->entrants[i]);
        job.repetitions = fresh_repetitions(race->paper.planned, race->task);
        LIST_PUSH(&jobs, job);
    }
    stopwatch_run(jobs.items, jobs.count);
    LIST_FREE(&jobs);
}

static void time_group(heat *race, size_t first, size_t end) {
    time_batches(race, first, end);
    /* Built-in solvers are tested for keeping no state between queries; others get a second look. */
    for (size_t i = first; i < end; i++)
        if (race->entrants[i].solver->kind != CANDIDATE_BUILT_IN) entrant_recheck(&race->entrants[i]);
    if (!first_to_fail(race)) time_fresh_starts(race, first, end);
    for (size_t i = first; i < end; i++) entrant_dismiss(&race->entrants[i]);
}

/* Interleaving needs every solver loaded at once. If they would crowd the machine, they go in groups. */
static void admit_and_time(heat *race, const runner_options *options) {
    size_t room = usable_memory() / 4, held = 0, first = 0;
    for (size_t i = 0; i < race->count && !first_to_fail(race); i++) {
        entrant *one = &race->entrants[i];
        one->on_lap(one->listener, one->name);
        entrant_admit(one, options);
        race->admitted++;
        if (one->state == ENTRANT_RUNNING)
            held += one->used.peak * (size_t)race->paper.planned->threads;
        else
            entrant_dismiss(one);
        if (first_to_fail(race) || (held <= room && i + 1 < race->count)) continue;
        time_group(race, first, i + 1);
        first = i + 1;
        held = 0;
    }
}

static bool time_processes(heat *race, const runner_options *options, gb_error *error) {
    entrant **chosen = must_allocate(race->count + 1, sizeof *chosen);
    size_t count = 0;
    for (size_t i = 0; i < race->count; i++)
        if (race->task->entries.items[i].whole_process && race->entrants[i].state == ENTRANT_RUNNING)
            chosen[count++] = &race->entrants[i];
    bool timed = count == 0 || whole_process_time(chosen, count, race->task->repetitions, options, error);
    free(chosen);
    return timed;
}

static bool count_instructions(heat *race, const runner_options *options, gb_error *error) {
    for (size_t i = 0; i < race->count; i++)
        if (race->entrants[i].state == ENTRANT_RUNNING &&
            !instructions_count(&race->entrants[i], options, error))
            return false;
    return true;
}

/* ---- The outcome -------------------------------------------------------------------------- */

static char *describe_step(const exam *paper, size_t index) {
    if (index >= paper->problem.steps.count) return text_copy("");
    const step *asked = &paper->problem.steps.items[index];
    gb_cell from = asked->kind == STEP_EDIT ? asked->edit.cell : asked->query.start, to = asked->query.goal;
    if (asked->kind == STEP_EDIT) return text_format(", at the edit of %d,%d", from.row, from.col);
    if (paper->fields) return text_format(", in the field from %d,%d", from.row, from.col);
    return text_format(", from %d,%d to %d,%d", from.row, from.col, to.row, to.col);
}

static sweep_outcome explain_failure(const entrant *one, gb_error *error) {
    const finding *found = &one->seen.found;
    if (one->state == ENTRANT_NOT_RUN) {
        gb_fail(error, GB_INVALID, "%s could not be run: %s", one->name, found->sentence);
        return SWEEP_FAILED;
    }
    char *place = describe_step(one->paper, found->step);
    gb_fail(error, GB_INVALID,
            "%s is wrong on %s%s: %s (%s)\nA wrong solver is not timed. `gridbench check` "
            "looks for a small map that shows the fault.",
            one->name, one->paper->planned->name, place, found->sentence, finding_kind_name(found->kind));
    free(place);
    return SWEEP_FOUND_WRONG;
}

static double mean_path_length(const heat *race) {
    const exam *paper = &race->paper;
    for (size_t i = 0; paper->optima && i < race->count; i++) {
        const entrant *one = &race->entrants[i];
        if (one->state != ENTRANT_RUNNING || candidate_bound(one->solver, paper->problem.world) > 1) continue;
        double moves = 0;
        for (size_t k = 0; k < paper->problem.steps.count; k++)
            if (isfinite(paper->optima[k])) moves += (double)one->seen.answers[k].length - 1;
        return moves / (double)paper->batches[BATCH_REACHABLE].queries;
    }
    return NAN;
}

static json_t *record_heat(heat *race, size_t position) {
    race->paper.mean_path_length = mean_path_length(race);
    json_t *results = json_array();
    for (size_t i = 0; i < race->count; i++)
        json_array_append_new(results, record_result(&race->entrants[i]));
    return json_pack("{so so}", "workload", record_workload(&race->paper, position, &race->task->sweeps),
                     "results", results);
}

static void enter_solvers(heat *race, const bench_plan *plan) {
    race->count = race->task->entries.count;
    race->entrants = must_allocate(race->count + 1, sizeof *race->entrants);
    for (size_t i = 0; i < race->count; i++) {
        const plan_solver *entered = &plan->solvers.items[race->task->entries.items[i].solver];
        race->entrants[i] = (entrant){.name = entered->name,
                                      .solver = entered->solver,
                                      .paper = &race->paper,
                                      .is_peer = entered->is_peer,
                                      .on_lap = report_progress,
                                      .listener = race};
    }
}

sweep_outcome heat_run(const bench_plan *plan, size_t position, heat_listener listener, json_t **finished,
                       gb_error *error) {
    heat race = {.task = &plan->assignments.items[position], .listener = listener};
    listener.on_activity(listener.self, 0, "working out the right answers");
    if (!exam_create(&plan->workloads.items[position], &race.paper, error)) return SWEEP_FAILED;
    const gb_world *world = race.paper.problem.world;
    if (!gb_heuristic_is_admissible(world, world->rules.heuristic))
        print_warning(
            "the %s heuristic can overestimate on %s, so solvers that follow it are not exact there",
            heuristic_name(world->rules.heuristic), race.paper.planned->name);

    enter_solvers(&race, plan);
    runner_options options = heat_runner_options(plan);
    admit_and_time(&race, &options);
    bool measured = !first_to_fail(&race) && time_processes(&race, &options, error) &&
                    (!plan->counts_instructions || count_instructions(&race, &options, error));
    sweep_outcome outcome = measured ? SWEEP_DONE : SWEEP_FAILED;
    if (first_to_fail(&race)) outcome = explain_failure(first_to_fail(&race), error);
    if (outcome == SWEEP_DONE) *finished = record_heat(&race, position);

    for (size_t i = 0; i < race.count; i++) entrant_free(&race.entrants[i]);
    free(race.entrants);
    exam_free(&race.paper);
    return outcome;
}
