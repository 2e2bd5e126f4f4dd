#include "measure/entrant.h"

#include <string.h>

#include "check/judge.h"
#include "support/clock.h"

/* A lap is long beside the clock's tick, and beside the chill of waking the solver's process. */
enum { MIN_LAP_NS = 500 * 1000, MAX_STEPS_IN_A_LAP = 1 << 14, QUICK_CHECK_NS = 50 * 1000 * 1000 };

/* ---- Dropping out ------------------------------------------------------------------------- */

static bool is_run_error(const finding *found, run_error_kind kind) {
    return found->kind == (finding_kind)kind;
}

/* True if the entrant goes on. Passing a limit is a result, not a wrong answer. */
static bool settle(entrant *one, verify_result result) {
    if (result == VERIFIED_RIGHT) return true;
    if (result == VERIFIED_DECLINED)
        one->status = RESULT_SKIPPED;
    else if (is_run_error(&one->seen.found, RUN_ERROR_HANG))
        one->status = RESULT_TIME_LIMIT;
    else if (is_run_error(&one->seen.found, RUN_ERROR_MEMORY))
        one->status = RESULT_MEMORY_LIMIT;
    one->state = result == VERIFIED_NOT_RUN ? ENTRANT_NOT_RUN : ENTRANT_WRONG;
    if (one->status != RESULT_OK) one->state = ENTRANT_EXCUSED;
    return false;
}

static bool suffer(entrant *one, const run_error *fault, size_t step_index) {
    return settle(one, verify_run_error(fault, step_index, &one->seen));
}

static bool skip(entrant *one, const char *reason) {
    finding_set(&one->seen.found, FINDING_DECLINED, NO_MOVE, "%s", reason);
    return settle(one, VERIFIED_DECLINED);
}

/* ---- The gate ----------------------------------------------------------------------------- */

static bool is_eligible(entrant *one) {
    const problem *instance = &one->paper->problem;
    gb_error reason;
    if (!candidate_accepts(one->solver, instance->world, workload_solver_task(one->paper->planned), &reason))
        return skip(one, reason.message);
    if (one->paper->batches[BATCH_FIRST].queries == 0)
        return skip(one, "this map has no query of the kind asked for");
    bool is_program = one->solver->kind == CANDIDATE_PROGRAM || one->solver->kind == CANDIDATE_PROTOCOL;
    if (one->paper->planned->threads > 1 && (is_program || one->solver->kind == CANDIDATE_GPPC))
        return skip(one, "it cannot share a prepared map between threads");
    for (size_t i = 0; i < instance->steps.count; i++) {
        const step *asked = &instance->steps.items[i];
        if (asked->kind == STEP_QUERY && !candidate_takes_query(one->solver, instance->world, asked->query))
            return skip(one, "its format cannot express one of the queries");
    }
    return true;
}

static bool load(entrant *one, runner_loaded *loaded) {
    run_error fault;
    gb_task task = workload_solver_task(one->paper->planned);
    return runner_load(one->run, one->paper->problem.world, task, loaded, &fault) ||
           suffer(one, &fault, RUN_ERROR_NO_STEP);
}

static bool check_answers(entrant *one) {
    const exam *paper = one->paper;
    if (!paper->fields)
        return settle(one, verify_steps(one->run, one->solver, &paper->problem, paper->optima, &one->seen));
    for (size_t i = 0; i < paper->problem.steps.count; i++) {
        gb_field_query query = exam_field_query(paper, i);
        verify_result result =
            verify_field(one->run, paper->problem.world, &query, paper->fields[i], &one->seen);
        one->seen.found.step = i;
        if (!settle(one, result)) return false;
    }
    return true;
}

static bool measure_memory(entrant *one) {
    run_error fault;
    return runner_measure_memory(one->run, &one->used, &fault) || suffer(one, &fault, RUN_ERROR_NO_STEP);
}

static void add_counters(run_counters *sum, gb_counters more) {
    sum->present = true;
    sum->totals[COUNTER_EXPANDED] += more.expanded;
    sum->totals[COUNTER_REACHED] += more.reached;
    sum->totals[COUNTER_SCANNED] += more.scanned;
    sum->totals[COUNTER_QUEUE_STEPS] += more.queue_steps;
    sum->totals[COUNTER_CLEARED] += more.cleared;
}

static bool count_work(entrant *one) {
    const exam *paper = one->paper;
    bool watched = one->solver->observable && !paper->fields;
    if (!watched) return true;
    for (size_t i = 0; i < paper->problem.steps.count; i++) {
        const step *asked = &paper->problem.steps.items[i];
        runner_observation seen;
        run_error fault;
        if (asked->kind == STEP_EDIT) {
            if (!runner_edit(one->run, asked->edit, &fault)) return suffer(one, &fault, i);
        } else if (watched && runner_observe(one->run, asked->query, 0, &seen, &fault)) {
            add_counters(&one->counters[isfinite(paper->optima[i]) ? BATCH_REACHABLE : BATCH_UNREACHABLE],
                         seen.counters);
        } else if (watched) {
            if (fault.kind != RUN_ERROR_DECLINED) return suffer(one, &fault, i);
            watched = false; /* the edits that are left still have to be undone */
        }
    }
    return true;
}

/* ---- Laps --------------------------------------------------------------------------------- */

static void set_rounds(entrant_batch *work, size_t rounds) {
    const exam *paper = work->owner->paper;
    size_t count = work->source->steps.count;
    work->rounds = rounds;
    work->steps = must_resize(work->steps, rounds * count, sizeof *work->steps);
    for (size_t i = 0; i < rounds * count; i++) {
        const step *asked = &paper->problem.steps.items[work->source->steps.items[i % count]];
        work->steps[i] = (runner_step){asked->kind == STEP_EDIT, asked->query, asked->edit};
    }
}

static void set_batch(entrant *one, batch_kind kind, timing_kind timing) {
    entrant_batch *work = &one->batches[kind];
    *work =
        (entrant_batch){.owner = one, .source = &one->paper->batches[kind], .timing = timing, .rounds = 1};
    const index_list *steps = &work->source->steps;
    if (work->source->queries == 0 || one->paper->fields) return;
    work->expected = must_allocate(steps->count, sizeof *work->expected);
    for (size_t i = 0; i < steps->count; i++) work->expected[i] = one->seen.answers[steps->items[i]];
    set_rounds(work, 1);
}

static bool time_paths(entrant_batch *work, stopwatch_lap *lap) {
    entrant *one = work->owner;
    const index_list *steps = &work->source->steps;
    int threads = work->timing == TIMING_FIRST_QUERY ? 1 : one->paper->planned->threads;
    runner_timing timing;
    run_error fault;
    if (!runner_time(one->run, work->steps, work->rounds * steps->count, threads, &timing, &fault))
        return suffer(one, &fault, fault.step < steps->count ? steps->items[fault.step] : RUN_ERROR_NO_STEP);
    for (size_t round = 0; round < work->rounds; round++) {
        if (verify_timed(work->expected, timing.answers + round * steps->count, steps->count,
                         &one->seen.found))
            continue;
        one->seen.found.step = steps->items[one->seen.found.step];
        return settle(one, VERIFIED_WRONG);
    }
    *lap = (stopwatch_lap){(double)(timing.ns - timing.edit_ns), (double)timing.edit_ns};
    /* Time spent waiting for a core is not the solver's. It most likely fell in the longer part. */
    double *longer = lap->main >= lap->other ? &lap->main : &lap->other;
    *longer = fmax(*longer - (double)(timing.ns - runner_own_ns(&timing)), 0);
    return true;
}

static bool time_fields(entrant_batch *work, stopwatch_lap *lap) {
    entrant *one = work->owner;
    for (size_t i = 0; i < work->source->steps.count; i++) {
        size_t index = work->source->steps.items[i];
        gb_field_query query = exam_field_query(one->paper, index);
        const double *distances;
        uint64_t ns;
        run_error fault;
        if (!runner_field(one->run, &query, &distances, &ns, &fault)) return suffer(one, &fault, index);
        one->seen.found.step = index;
        if (!judge_field(one->paper->problem.world, distances, one->paper->fields[index], &one->seen.found))
            return settle(one, VERIFIED_WRONG);
        lap->main += (double)ns;
    }
    return true;
}

static bool run_batch(void *self, stopwatch_lap *lap) {
    entrant_batch *work = self;
    if (work->owner->state != ENTRANT_RUNNING) return false;
    *lap = (stopwatch_lap){0, 0};
    bool ran = work->owner->paper->fields ? time_fields(work, lap) : time_paths(work, lap);
    work->laps++;
    work->laps_ns += lap->main + lap->other;
    work->owner->on_lap(work->owner->listener, work->owner->name);
    return ran;
}

static void record_batch(void *self, stopwatch_lap mean) {
    const entrant_batch *work = self;
    sample_list *samples = work->owner->samples;
    LIST_PUSH(&samples[work->timing], mean.main / (double)(work->rounds * work->source->queries));
    bool times_edits =
        work->timing == TIMING_QUERY || work->owner->paper->batches[BATCH_REACHABLE].queries == 0;
    if (times_edits && work->source->edits > 0)
        LIST_PUSH(&samples[TIMING_EDIT], mean.other / (double)(work->rounds * work->source->edits));
}

static bool run_fresh(void *self, stopwatch_lap *lap) {
    entrant *one = self;
    runner_loaded loaded;
    if (one->state != ENTRANT_RUNNING || !load(one, &loaded) || !run_batch(&one->batches[BATCH_FIRST], lap))
        return false;
    lap->other = (double)loaded.prepare_ns;
    return true;
}

static void record_fresh(void *self, stopwatch_lap mean) {
    entrant *one = self;
    LIST_PUSH(&one->samples[TIMING_FIRST_QUERY], mean.main);
    LIST_PUSH(&one->samples[TIMING_PREPARE], mean.other);
}

stopwatch_job entrant_batch_job(entrant *one, batch_kind kind) {
    return (stopwatch_job){.run = run_batch, .record = record_batch, .self = &one->batches[kind]};
}

stopwatch_job entrant_fresh_job(entrant *one) {
    return (stopwatch_job){.run = run_fresh, .record = record_fresh, .self = one};
}

/* One unrecorded lap, which also gives every thread its scratch. */
static void choose_rounds(entrant_batch *work) {
    stopwatch_lap lap;
    if (!work->steps || !run_batch(work, &lap)) return;
    size_t wanted = 1 + (size_t)(MIN_LAP_NS / (lap.main + lap.other + 1));
    size_t most = 1 + MAX_STEPS_IN_A_LAP / work->source->steps.count;
    set_rounds(work, wanted < most ? wanted : most);
}

void entrant_admit(entrant *one, const runner_options *options) {
    if (!is_eligible(one)) return;
    one->run = runner_create(one->solver, options);
    runner_loaded loaded;
    if (!load(one, &loaded)) return;
    one->prepared = loaded.memory;
    memcpy(one->chosen, loaded.chosen, sizeof one->chosen);

    uint64_t started_ns = clock_ns();
    if (!check_answers(one)) return;
    bool is_quick = clock_ns() - started_ns < QUICK_CHECK_NS;
    if (!measure_memory(one) || !count_work(one)) return;

    set_batch(one, BATCH_REACHABLE, TIMING_QUERY);
    set_batch(one, BATCH_UNREACHABLE, TIMING_UNREACHABLE);
    set_batch(one, BATCH_FIRST, TIMING_FIRST_QUERY);
    if (!is_quick && one->paper->planned->threads == 1) return;
    choose_rounds(&one->batches[BATCH_REACHABLE]);
    choose_rounds(&one->batches[BATCH_UNREACHABLE]);
}

void entrant_recheck(entrant *one) {
    if (one->state == ENTRANT_RUNNING && !one->paper->fields) check_answers(one);
}

void entrant_dismiss(entrant *one) {
    if (one->run) runner_destroy(one->run);
    one->run = NULL;
}

void entrant_free(entrant *one) {
    entrant_dismiss(one);
    verification_free(&one->seen);
    for (int kind = 0; kind < TIMING_KINDS; kind++) LIST_FREE(&one->samples[kind]);
    for (int kind = 0; kind < BATCH_KINDS; kind++) {
        free(one->batches[kind].steps);
        free(one->batches[kind].expected);
    }
}
