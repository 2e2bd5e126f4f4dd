/* Threads take batches in order, and give each a new process. The failure that counts is the first in
 * that order, not in time: batches before it run to their end, and those after it are dropped. */
#include "check/check.h"

#include <pthread.h>
#include <stdatomic.h>

#include "check/cases/cases.h"
#include "check/diagnose.h"
#include "check/threads.h"
#include "support/clock.h"

/* A compiled solver gets through its cases before these; they are for interpreters and busy machines. */
static const double usual_deadlines[] = {[BATCH_ESSENTIAL] = 60, [BATCH_USUAL] = 25, [BATCH_EXTRA] = 11};
enum { MAX_FLUKES = 3 };

typedef struct {
    size_t batch;
    uint64_t cases, answers;
    uint32_t features;
    size_t largest;
} tally;

typedef struct {
    case_source source;
    size_t batches;
    uint64_t started_ns;
    double deadlines[BATCH_PRIORITIES]; /* in seconds from the start */
    uint64_t max_states;                /* lowered for a slow solver */

    atomic_size_t next_batch, stopping_batch;
    atomic_bool cut_short;

    pthread_mutex_t lock; /* over the rest */
    LIST(tally) tallies;
    failure *failed; /* in the stopping batch; NULL if the solver could not be run there */
    size_t failed_place;
    gb_error obstacle; /* why a case was declined or could not be run */
} campaign;

static void count_case(tally *sum, const trial *asked, const verification *seen) {
    const gb_world *world = asked->problem.world;
    sum->cases++;
    sum->answers += seen->judged;
    sum->features |= world->features;
    if (gb_cell_count(world) > sum->largest) sum->largest = gb_cell_count(world);
}

static void add_tally(check_result *result, const tally *sum) {
    result->cases += sum->cases;
    result->answers += sum->answers;
    result->features |= sum->features;
    if (sum->largest > result->largest) result->largest = sum->largest;
}

static bool make_case(const campaign *run, size_t number, size_t place, trial *made, gb_error *why) {
    if (!case_make(&run->source, number, place, made, why)) return false;
    if (gb_world_state_count(made->problem.world) <= run->max_states) return true;
    problem_free(&made->problem);
    return false;
}

/* Takes the failure, which is NULL if the solver could not be run. */
static void stop_at(campaign *run, size_t number, size_t place, failure *failed, const gb_error *why) {
    pthread_mutex_lock(&run->lock);
    bool is_first = number < run->stopping_batch;
    failure_destroy(is_first ? run->failed : failed);
    if (is_first) {
        run->stopping_batch = number;
        run->failed = failed;
        run->failed_place = place;
        run->obstacle = *why;
    }
    pthread_mutex_unlock(&run->lock);
}

static void finish_batch(campaign *run, const tally *sum, const gb_error *why) {
    const check_options *options = run->source.options;
    pthread_mutex_lock(&run->lock);
    LIST_PUSH(&run->tallies, *sum);
    if (why->message[0] && !run->obstacle.message[0]) run->obstacle = *why;
    double done = fmax((double)run->tallies.count / (double)run->batches,
                       seconds_since(run->started_ns) / run->deadlines[BATCH_EXTRA]);
    if (options->bar) progress_update(options->bar, fmin(done, 1), "%s", run->source.solver->name);
    pthread_mutex_unlock(&run->lock);
}

static bool has_time_for(campaign *run, const batch *planned) {
    if (seconds_since(run->started_ns) < run->deadlines[planned->priority]) return true;
    run->cut_short = true;
    return false;
}

static void run_batch(campaign *run, examiner *desk, size_t number, const batch *planned) {
    tally sum = {.batch = number};
    gb_error why = {0};
    for (size_t place = 0;
         place < planned->cases && number < run->stopping_batch && has_time_for(run, planned); place++) {
        trial asked;
        if (!make_case(run, number, place, &asked, &why)) continue;
        verify_result result = examiner_run(desk, &asked);
        if (result == VERIFIED_WRONG) {
            stop_at(run, number, place, failure_create(asked, desk, planned->suite), &why);
            break;
        }
        if (result == VERIFIED_RIGHT)
            count_case(&sum, &asked, &desk->seen);
        else
            gb_fail(&why, GB_INVALID, "%s", desk->seen.found.sentence);
        if (result == VERIFIED_NOT_RUN) stop_at(run, number, place, NULL, &why);
        problem_free(&asked.problem);
    }
    examiner_restart(desk);
    finish_batch(run, &sum, &why);
}

static void take_batches(void *shared) {
    campaign *run = shared;
    examiner desk = {.solver = run->source.solver, .options = run->source.options->running, .jobs = 1};
    for (size_t number; (number = run->next_batch++) < run->batches && number < run->stopping_batch;) {
        batch planned = batch_at(&run->source, number);
        if (!has_time_for(run, &planned)) break;
        run_batch(run, &desk, number, &planned);
    }
    examiner_free(&desk);
}

/* True if the failure is no fault after all, and the campaign is set to go on from its batch. */
static bool excuse_failure(campaign *run, int *flukes, check_result *result) {
    failure *failed = run->failed;
    for (size_t place = 0; place < run->failed_place && !run->source.solver->started_per_query; place++) {
        trial earlier;
        if (make_case(run, run->stopping_batch, place, &earlier, NULL)) LIST_PUSH(&failed->earlier, earlier);
    }
    diagnosis verdict = diagnose(run->source.solver, run->source.options, true, failed);
    if (verdict == DIAGNOSIS_FAULT) return false;
    if (verdict == DIAGNOSIS_FLUKE && ++*flukes > MAX_FLUKES) return failed->repeatable = false;
    if (verdict == DIAGNOSIS_SLOW) {
        uint64_t manageable = gb_world_state_count(failed->asked.problem.world);
        run->max_states = manageable < run->max_states ? manageable : run->max_states / 2;
        text_list_take(
            &result->notes,
            text_format("it is slow, not stuck: it ran out of time on a %dx%d map, so maps of more than %s "
                        "cells were left out (with --time-limit, this is a failure)",
                        failed->found_rows, failed->found_cols, label_count(run->max_states).text));
    }
    failure_destroy(failed);
    run->failed = NULL;
    for (size_t index = run->tallies.count; index-- > 0;)
        if (run->tallies.items[index].batch >= run->stopping_batch)
            run->tallies.items[index] = run->tallies.items[--run->tallies.count];
    run->next_batch = run->stopping_batch;
    run->stopping_batch = SIZE_MAX;
    return true;
}

static void set_time_limits(campaign *run, int threads) {
    const check_options *options = run->source.options;
    for (int priority = 0; priority < BATCH_PRIORITIES; priority++) {
        double usual = options->exhaustive ? INFINITY : usual_deadlines[priority] * (threads > 1 ? 1 : 2);
        run->deadlines[priority] = options->seconds > 0 ? options->seconds : usual;
    }
}

static bool nothing_checked(const char *reason, gb_error *error) {
    gb_fail(error, GB_UNSUPPORTED, "%s", reason[0] ? reason : "it takes none of the cases");
    return false;
}

bool check_generated(const candidate *solver, const check_options *options, check_result *result,
                     gb_error *error) {
    *result = (check_result){0};
    campaign run = {.source = {solver, options},
                    .started_ns = clock_ns(),
                    .max_states = UINT64_MAX,
                    .stopping_batch = SIZE_MAX,
                    .lock = PTHREAD_MUTEX_INITIALIZER};
    run.batches = batch_count(&run.source);
    /* Foreign code in this process may keep its state in globals. */
    int threads = options->running.in_process && !solver->built_in ? 1 : thread_count(options->jobs);
    set_time_limits(&run, threads);

    int flukes = 0;
    do run_on_threads(threads, take_batches, &run);
    while (run.failed && excuse_failure(&run, &flukes, result));

    for (size_t index = 0; index < run.tallies.count; index++)
        if (run.tallies.items[index].batch <= run.stopping_batch)
            add_tally(result, &run.tallies.items[index]);
    if (run.cut_short && !run.failed && options->exhaustive)
        text_list_add(&result->notes, "the time was up before every small grid had been tried");
    else if (run.cut_short && !run.failed && options->seconds == 0)
        text_list_add(&result->notes,
                      "the time was up before every case had been tried; --for gives it longer");
    LIST_FREE(&run.tallies);
    result->failed = run.failed;
    result->seconds = seconds_since(run.started_ns);

    if (run.failed) return true;
    if (run.stopping_batch != SIZE_MAX) return fail(error, "%s", run.obstacle.message);
    return result->cases > 0 || nothing_checked(run.obstacle.message, error);
}

/* ---- Chosen cases ------------------------------------------------------------------------- */

typedef struct {
    const problem *problems;
    size_t count;
    examiner desk;
    check_result *result;
    gb_error obstacle;
} sitting;

static trial trial_of(const sitting *work, size_t index, trial way) {
    way.problem = work->problems[index];
    return trial_clone(&way);
}

/* All the problems in one way, in one new process. False if the solver could not be run. */
static bool run_problems(sitting *work, trial way) {
    examiner *desk = &work->desk;
    tally sum = {0};
    trial_list earlier = {0};
    verify_result result = VERIFIED_RIGHT;
    examiner_restart(desk);
    for (size_t index = 0; index < work->count && result != VERIFIED_NOT_RUN; index++) {
        trial asked = trial_of(work, index, way);
        const char *origin = work->problems[index].source ? work->problems[index].source : "a given case";
        gb_error why = {.message = "it cannot be asked any of the queries"};
        bool fits = trial_fit(&asked, desk->solver, &why);
        result = fits ? examiner_run(desk, &asked) : VERIFIED_DECLINED;
        if (result == VERIFIED_WRONG) {
            work->result->failed = failure_create(asked, desk, origin);
            work->result->failed->earlier = earlier;
            earlier = (trial_list){0};
            break;
        }
        if (result == VERIFIED_RIGHT) count_case(&sum, &asked, &desk->seen);
        if (result != VERIFIED_RIGHT)
            gb_fail(&work->obstacle, GB_INVALID, "%s: %s", origin,
                    fits ? desk->seen.found.sentence : why.message);
        if (result == VERIFIED_DECLINED && way.mode == TRIAL_PATHS && !way.guard_front)
            text_list_take(&work->result->notes, text_format("left out %s", work->obstacle.message));
        LIST_PUSH(&earlier, asked);
    }
    trial_list_free(&earlier);
    if (way.mode == TRIAL_PATHS && !way.guard_front) add_tally(work->result, &sum);
    return result != VERIFIED_NOT_RUN;
}

bool check_problems(const candidate *solver, const problem *problems, size_t count,
                    const check_options *options, check_result *result, gb_error *error) {
    *result = (check_result){0};
    uint64_t started = clock_ns();
    sitting work = {problems,
                    count,
                    {.solver = solver, .options = options->running, .jobs = options->jobs},
                    .result = result};
    bool has_guards = solver->kind == CANDIDATE_PLUGIN || solver->kind == CANDIDATE_BUILT_IN;
    bool ran = true;
    for (int way = 0; way < 2 * TRIAL_MODES && ran && !result->failed; way++) {
        trial how = {.mode = (trial_mode)(way / 2), .guard_front = way % 2 == 1};
        if (trial_mode_applies(how.mode, solver) && (has_guards || !how.guard_front))
            ran = run_problems(&work, how);
    }
    examiner_free(&work.desk);
    if (result->failed && diagnose(solver, options, false, result->failed) == DIAGNOSIS_FLUKE)
        result->failed->repeatable = false;
    result->seconds = seconds_since(started);

    if (!ran) return fail(error, "%s", work.obstacle.message);
    return result->failed || result->cases > 0 || nothing_checked(work.obstacle.message, error);
}

void check_result_free(check_result *result) {
    text_list_free(&result->notes);
    failure_destroy(result->failed);
    *result = (check_result){0};
}
