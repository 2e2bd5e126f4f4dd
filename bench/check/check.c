/* Threads take groups of cases in order, and give each group a new process. The failure reported is the
 * first in that order, not in time: earlier groups run to their end, and later ones are dropped. */
#include "check/check.h"

#include <pthread.h>
#include <stdatomic.h>

#include "check/cases/cases.h"
#include "check/threads.h"
#include "support/clock.h"

/* In seconds. They bound a check of an interpreter or on a busy machine; a compiled solver ends sooner. */
static const double usual_deadlines[] = {[GROUP_ESSENTIAL] = 60, [GROUP_USUAL] = 25, [GROUP_EXTRA] = 11};
enum { MAX_STRAY_TIMEOUTS = 3 };

typedef struct {
    size_t group;
    uint64_t cases, answers;
    uint32_t features;
    size_t largest;
} group_totals;

typedef struct {
    case_source source;
    const case_generator *generator;
    size_t groups;
    uint64_t started_ns;
    double deadlines[GROUP_PRIORITIES]; /* in seconds from the start */
    uint64_t max_states;                /* lowered for a slow solver */
    int stray_timeouts;

    atomic_size_t next_group, stopping_group;
    atomic_bool cut_short;

    pthread_mutex_t lock; /* guards the fields below */
    LIST(group_totals) totals;
    failure *failed; /* in the stopping group; NULL if the solver could not be run there */
    size_t failed_place;
    gb_error why_unchecked; /* why a case was declined or could not be run */
} generated_check;

static void count_case(group_totals *sum, const trial *asked, const verification *seen) {
    const gb_world *world = asked->problem.world;
    sum->cases++;
    sum->answers += seen->judged;
    sum->features |= world->features;
    if (gb_cell_count(world) > sum->largest) sum->largest = gb_cell_count(world);
}

static void add_totals(check_result *result, const group_totals *sum) {
    result->cases += sum->cases;
    result->answers += sum->answers;
    result->features |= sum->features;
    if (sum->largest > result->largest) result->largest = sum->largest;
}

static bool make_case(const generated_check *run, size_t number, size_t place, trial *made, gb_error *why) {
    if (!run->generator->make(&run->source, number, place, made, why)) return false;
    if (gb_world_state_count(made->problem.world) <= run->max_states) return true;
    problem_free(&made->problem);
    return false;
}

/* Takes ownership of the failure, which is NULL if the solver could not be run. */
static void stop_at(generated_check *run, size_t number, size_t place, failure *failed, const gb_error *why) {
    pthread_mutex_lock(&run->lock);
    bool is_first = number < run->stopping_group;
    failure_destroy(is_first ? run->failed : failed);
    if (is_first) {
        run->stopping_group = number;
        run->failed = failed;
        run->failed_place = place;
        run->why_unchecked = *why;
    }
    pthread_mutex_unlock(&run->lock);
}

static void finish_group(generated_check *run, const group_totals *sum, const gb_error *why) {
    const check_options *options = run->source.options;
    pthread_mutex_lock(&run->lock);
    LIST_PUSH(&run->totals, *sum);
    if (why->message[0] && !run->why_unchecked.message[0]) run->why_unchecked = *why;
    double done = fmax((double)run->totals.count / (double)run->groups,
                       seconds_since(run->started_ns) / run->deadlines[GROUP_EXTRA]);
    if (options->bar) progress_update(options->bar, fmin(done, 1), "%s", run->source.solver->name);
    pthread_mutex_unlock(&run->lock);
}

static bool has_time_for(generated_check *run, const case_group *planned) {
    if (seconds_since(run->started_ns) < run->deadlines[planned->priority]) return true;
    run->cut_short = true;
    return false;
}

static void run_group(generated_check *run, case_checker *checker, size_t number, const case_group *planned) {
    group_totals sum = {.group = number};
    gb_error why = {0};
    for (size_t place = 0;
         place < planned->cases && number < run->stopping_group && has_time_for(run, planned); place++) {
        trial asked;
        if (!make_case(run, number, place, &asked, &why)) continue;
        verify_result result = checker_run(checker, &asked);
        if (result == VERIFIED_WRONG) {
            stop_at(run, number, place, failure_create(asked, checker, planned->suite), &why);
            break;
        }
        if (result == VERIFIED_RIGHT)
            count_case(&sum, &asked, &checker->seen);
        else
            gb_fail(&why, GB_INVALID, "%s", checker->seen.found.sentence);
        if (result == VERIFIED_NOT_RUN) stop_at(run, number, place, NULL, &why);
        problem_free(&asked.problem);
    }
    checker_restart(checker);
    finish_group(run, &sum, &why);
}

static void take_groups(void *shared) {
    generated_check *run = shared;
    case_checker checker = {.solver = run->source.solver, .options = run->source.options->running, .jobs = 1};
    for (;;) {
        size_t number = run->next_group++;
        if (number >= run->groups || number >= run->stopping_group) break;
        case_group planned = run->generator->group_at(&run->source, number);
        if (!has_time_for(run, &planned)) break;
        run_group(run, &checker, number, &planned);
    }
    checker_free(&checker);
}

/* Diagnoses the failure. True if it was only slowness or a busy machine: the check is then set to
 * resume at the failure's group. */
static bool excuse_failure(generated_check *run, check_result *result) {
    failure *failed = run->failed;
    for (size_t place = 0; place < run->failed_place && !run->source.solver->started_per_query; place++) {
        trial earlier;
        if (make_case(run, run->stopping_group, place, &earlier, NULL)) LIST_PUSH(&failed->earlier, earlier);
    }
    diagnosis diagnosed = diagnose(run->source.solver, run->source.options, true, failed);
    if (diagnosed == DIAGNOSIS_FAULT) return false;
    if (diagnosed == DIAGNOSIS_STRAY_TIMEOUT) run->stray_timeouts++;
    if (run->stray_timeouts > MAX_STRAY_TIMEOUTS) {
        failed->repeatable = false;
        return false;
    }
    if (diagnosed == DIAGNOSIS_SLOW) {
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
    for (size_t index = run->totals.count; index-- > 0;)
        if (run->totals.items[index].group >= run->stopping_group)
            run->totals.items[index] = run->totals.items[--run->totals.count];
    run->next_group = run->stopping_group;
    run->stopping_group = SIZE_MAX;
    return true;
}

static void set_time_limits(generated_check *run, int threads) {
    const check_options *options = run->source.options;
    for (int priority = 0; priority < GROUP_PRIORITIES; priority++) {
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
    generated_check run = {.source = {solver, options},
                           .generator = options->exhaustive ? &exhaustive_cases : &seeded_cases,
                           .started_ns = clock_ns(),
                           .max_states = UINT64_MAX,
                           .stopping_group = SIZE_MAX,
                           .lock = PTHREAD_MUTEX_INITIALIZER};
    run.groups = run.generator->group_count(&run.source);
    /* Foreign code in this process may keep its state in globals. */
    int threads = options->running.in_process && !solver->built_in ? 1 : thread_count(options->jobs);
    set_time_limits(&run, threads);

    do run_on_threads(threads, take_groups, &run);
    while (run.failed && excuse_failure(&run, result));

    for (size_t index = 0; index < run.totals.count; index++)
        if (run.totals.items[index].group <= run.stopping_group) add_totals(result, &run.totals.items[index]);
    if (run.cut_short && !run.failed && options->exhaustive)
        text_list_add(&result->notes, "the time was up before every small grid had been tried");
    else if (run.cut_short && !run.failed && options->seconds == 0)
        text_list_add(&result->notes,
                      "the time was up before every case had been tried; --for gives it longer");
    LIST_FREE(&run.totals);
    result->failed = run.failed;
    result->seconds = seconds_since(run.started_ns);

    if (run.failed) return true;
    if (run.stopping_group != SIZE_MAX) return fail(error, "%s", run.why_unchecked.message);
    if (result->cases == 0) return nothing_checked(run.why_unchecked.message, error);
    return true;
}

/* ---- Chosen cases ------------------------------------------------------------------------- */

typedef struct {
    const problem *problems;
    size_t count;
    case_checker checker;
    check_result *result;
    gb_error why_unchecked;
} problems_check;

static trial trial_of(const problems_check *work, size_t index, trial how) {
    how.problem = work->problems[index];
    return trial_clone(&how);
}

/* Runs all the problems in one new process, with the mode and guard of `how`.
 * False if the solver could not be run. */
static bool run_problems(problems_check *work, trial how) {
    case_checker *checker = &work->checker;
    group_totals sum = {0};
    trial_list earlier = {0};
    verify_result result = VERIFIED_RIGHT;
    checker_restart(checker);
    for (size_t index = 0; index < work->count && result != VERIFIED_NOT_RUN; index++) {
        trial asked = trial_of(work, index, how);
        const char *origin = work->problems[index].source ? work->problems[index].source : "a given case";
        gb_error why = {.message = "it cannot be asked any of the queries"};
        bool fits = trial_fit(&asked, checker->solver, &why);
        result = fits ? checker_run(checker, &asked) : VERIFIED_DECLINED;
        if (result == VERIFIED_WRONG) {
            work->result->failed = failure_create(asked, checker, origin);
            work->result->failed->earlier = earlier;
            earlier = (trial_list){0};
            break;
        }
        if (result == VERIFIED_RIGHT) count_case(&sum, &asked, &checker->seen);
        if (result != VERIFIED_RIGHT)
            gb_fail(&work->why_unchecked, GB_INVALID, "%s: %s", origin,
                    fits ? checker->seen.found.sentence : why.message);
        if (result == VERIFIED_DECLINED && how.mode == TRIAL_PATHS && !how.guard_front)
            text_list_take(&work->result->notes, text_format("left out %s", work->why_unchecked.message));
        LIST_PUSH(&earlier, asked);
    }
    trial_list_free(&earlier);
    if (how.mode == TRIAL_PATHS && !how.guard_front) add_totals(work->result, &sum);
    return result != VERIFIED_NOT_RUN;
}

bool check_problems(const candidate *solver, const problem *problems, size_t count,
                    const check_options *options, check_result *result, gb_error *error) {
    *result = (check_result){0};
    uint64_t started = clock_ns();
    problems_check work = {problems,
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
    checker_free(&work.checker);
    if (result->failed && diagnose(solver, options, false, result->failed) == DIAGNOSIS_STRAY_TIMEOUT)
        result->failed->repeatable = false;
    result->seconds = seconds_since(started);

    if (!ran) return fail(error, "%s", work.why_unchecked.message);
    if (!result->failed && result->cases == 0) return nothing_checked(work.why_unchecked.message, error);
    return true;
}

void check_result_free(check_result *result) {
    text_list_free(&result->notes);
    failure_destroy(result->failed);
    *result = (check_result){0};
}
