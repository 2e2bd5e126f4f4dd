/* Threads take groups of cases in order, and give each group a new process of a foreign solver. The failure
 * that stops them is the first in that order, not in time: earlier groups run to their end, and later ones
 * are dropped. */
#include "check/case_run.h"

#include "check/threads.h"
#include "support/clock.h"

#define EXTRA_SECONDS 11.0
/* How often a user's case is taken up again after a query that shows a known fault. */
enum { MAX_RESUMPTIONS = 16 };

void case_run_begin(case_run *run, case_source source, const case_generator *generator) {
    const check_options *options = source.options;
    *run = (case_run){.source = source,
                      .generator = generator,
                      .started_ns = clock_ns(),
                      .extra_deadline = options->seconds > 0 ? options->seconds : EXTRA_SECONDS,
                      .too_many_states = UINT64_MAX,
                      .groups = generator->group_count(&source),
                      .lock = PTHREAD_MUTEX_INITIALIZER};
    /* Foreign code in this process may keep its state in globals. */
    bool shares_globals = options->running.in_process && !source.solver->built_in;
    run->threads = shares_globals || source.problems ? 1 : thread_count(options->jobs);
    for (size_t number = 0; number < run->groups; number++) {
        case_group planned = generator->group_at(&source, number);
        if (!planned.is_core) break;
        run->core_cases += planned.cases;
    }
}

static void totals_free(group_totals *sum) {
    LIST_FREE(&sum->passed);
    LIST_FREE(&sum->repeats);
    text_list_free(&sum->notes);
}

void case_run_free(case_run *run) {
    for (size_t index = 0; index < run->totals.count; index++) totals_free(&run->totals.items[index]);
    LIST_FREE(&run->totals);
    LIST_FREE(&run->known);
    LIST_FREE(&run->avoided);
}

bool finding_is_costly(const finding *found, const candidate *solver) {
    if (finding_is_runaway(found)) return true;
    return (int)found->kind < RUN_ERROR_KIND_COUNT && !solver->started_per_query;
}

static bool is_left_out(const case_run *run, const gb_world *world) {
    for (size_t index = 0; index < run->avoided.count; index++)
        if (symptom_may_show_in(&run->avoided.items[index], world)) return true;
    return gb_world_state_count(world) >= run->too_many_states;
}

bool case_run_make(const case_run *run, case_position at, trial *made) {
    if (!run->generator->make(&run->source, at.group, at.place, made, NULL)) return false;
    if (!is_left_out(run, made->problem.world)) return true;
    problem_free(&made->problem);
    return false;
}

void case_run_skip_failure(case_run *run, repeated_failure repeat) {
    group_totals sum = {.group = run->next.group};
    LIST_PUSH(&sum.repeats, repeat);
    LIST_PUSH(&run->totals, sum);
    run->next.place++;
}

/* ---- One group ---------------------------------------------------------------------------- */

typedef struct {
    case_run *run;
    case_checker *checker;
    case_group planned;
    case_position at;
    group_totals sum;
    gb_error why; /* the last case was declined or could not be run */
} group_run;

/* Takes ownership of the failure, which is NULL if the solver could not be run. */
static void stop_run(const group_run *group, failure *failed) {
    case_run *run = group->run;
    pthread_mutex_lock(&run->lock);
    bool is_first = group->at.group < run->stopping_group;
    failure_destroy(is_first ? run->failed : failed);
    if (is_first) {
        run->stopping_group = group->at.group;
        run->stopping_place = group->at.place;
        run->failed = failed;
        if (!failed) run->why_unchecked = group->why;
    }
    pthread_mutex_unlock(&run->lock);
}

static void count_right_case(group_run *group, const gb_world *world) {
    size_t judged = group->checker->seen.judged;
    if (judged == 0) gb_fail(&group->why, GB_INVALID, "its conventions leave out every query");
    if (judged == 0 || group->planned.is_repeat) return;
    group->sum.cases++;
    group->sum.answers += judged;
    LIST_PUSH(&group->sum.passed, world->features);
    if (gb_cell_count(world) > group->sum.largest) group->sum.largest = gb_cell_count(world);
}

/* False if the failure has to stop the run. */
static bool count_known_failure(group_run *group, const trial *asked, bool is_counted) {
    const symptom_list *known = &group->run->known;
    const finding *found = &group->checker->seen.found;
    if (known->count == 0 || finding_is_costly(found, group->checker->solver)) return false;
    symptom seen = symptom_of(asked, found);
    const symptom *match = symptom_find(known, &seen);
    if (match && is_counted)
        LIST_PUSH(&group->sum.repeats,
                  (repeated_failure){(size_t)(match - known->items), asked->problem.world->features});
    return match != NULL;
}

/* Keeps the edits. False if no query is left. */
static bool drop_queries_up_to(problem *instance, size_t last) {
    size_t kept = 0;
    for (size_t index = 0; index < instance->steps.count; index++)
        if (index > last || instance->steps.items[index].kind == STEP_EDIT)
            instance->steps.items[kept++] = instance->steps.items[index];
    instance->steps.count = kept;
    return problem_count_steps(instance, STEP_QUERY) > 0;
}

/* Whether a failure is left that has to stop the run. A user's file may be the only case, so its later
 * queries are still asked. */
static bool has_new_failure(group_run *group, trial *asked) {
    if (!count_known_failure(group, asked, !group->planned.is_repeat)) return true;
    for (int times = 0; group->run->source.problems && times < MAX_RESUMPTIONS; times++) {
        if (!drop_queries_up_to(&asked->problem, group->checker->seen.found.step)) break;
        if (checker_run(group->checker, asked) != VERIFIED_WRONG) break;
        if (!count_known_failure(group, asked, false)) return true;
    }
    return false;
}

static const char *origin_of(const group_run *group) {
    const problem *given = group->run->source.problems;
    return given && given[group->at.place].source ? given[group->at.place].source : group->planned.suite;
}

/* A user's own case is named, and is never left out in silence. */
static void record_unchecked(group_run *group, const char *reason, bool was_declined) {
    if (!group->run->source.problems) {
        if (reason[0]) gb_fail(&group->why, GB_INVALID, "%s", reason);
        return;
    }
    gb_fail(&group->why, GB_INVALID, "%s: %s", origin_of(group),
            reason[0] ? reason : "it cannot be asked any of the queries");
    if (was_declined && !group->planned.is_repeat)
        text_list_take(&group->sum.notes, text_format("left out %s", group->why.message));
}

static void run_case(group_run *group) {
    const case_run *run = group->run;
    trial asked;
    gb_error why = {0};
    if (!run->generator->make(&run->source, group->at.group, group->at.place, &asked, &why)) {
        record_unchecked(group, why.message, true);
        return;
    }
    if (is_left_out(run, asked.problem.world)) {
        group->sum.left_out++;
        problem_free(&asked.problem);
        return;
    }
    verify_result result = checker_run(group->checker, &asked);
    if (result == VERIFIED_WRONG && has_new_failure(group, &asked)) {
        stop_run(group, failure_create(asked, group->checker, origin_of(group)));
        return;
    }
    if (result == VERIFIED_RIGHT) count_right_case(group, asked.problem.world);
    if (result == VERIFIED_DECLINED || result == VERIFIED_NOT_RUN)
        record_unchecked(group, group->checker->seen.found.sentence, result == VERIFIED_DECLINED);
    if (result == VERIFIED_NOT_RUN) stop_run(group, NULL);
    problem_free(&asked.problem);
}

static bool has_time_for(case_run *run, const case_group *planned) {
    if (planned->is_core || seconds_since(run->started_ns) < run->extra_deadline) return true;
    pthread_mutex_lock(&run->lock);
    run->out_of_time = true;
    pthread_mutex_unlock(&run->lock);
    return false;
}

static void show_progress(case_run *run, const group_run *group) {
    progress *bar = run->source.options->bar;
    if (!bar || !bar->visible) return;
    if (group->planned.is_core) run->core_cases_done++;
    double of_core = run->core_cases ? (double)run->core_cases_done / (double)run->core_cases : 1;
    double of_groups = (double)(group->at.group + 1) / (double)run->groups;
    double of_all = fmax(of_groups, seconds_since(run->started_ns) / run->extra_deadline);
    pthread_mutex_lock(&run->lock);
    progress_update(bar, fmin(1, group->planned.is_core ? fmin(of_core, of_all) : of_all), "%s: %s, %s",
                    run->source.solver->name, group->planned.is_core ? "core" : "extra rounds",
                    group->planned.suite);
    pthread_mutex_unlock(&run->lock);
}

static void run_group(group_run *group) {
    case_run *run = group->run;
    group->sum = (group_totals){.group = group->at.group, .is_core = group->planned.is_core};
    for (; group->at.place < group->planned.cases; group->at.place++) {
        if (group->at.group >= run->stopping_group || !has_time_for(run, &group->planned)) break;
        show_progress(run, group);
        run_case(group);
    }
    /* A built-in solver has no globals, and starting processes would be half of its check. */
    if (group->checker->solver->kind != CANDIDATE_BUILT_IN) checker_restart(group->checker);
    pthread_mutex_lock(&run->lock);
    LIST_PUSH(&run->totals, group->sum);
    if (!run->why_unchecked.message[0]) run->why_unchecked = group->why;
    pthread_mutex_unlock(&run->lock);
}

/* ---- All groups --------------------------------------------------------------------------- */

static void take_groups(void *shared) {
    case_run *run = shared;
    const check_options *options = run->source.options;
    candidate solver = *run->source.solver;
    solver.conventions |= run->avoided_queries;
    case_checker checker = {.solver = &solver,
                            .options = options->running,
                            .allowance = run->allowance,
                            .jobs = run->source.problems ? options->jobs : 1};
    for (;;) {
        size_t number = run->next_group++;
        if (number >= run->groups || number >= run->stopping_group) break;
        group_run group = {.run = run,
                           .checker = &checker,
                           .planned = run->generator->group_at(&run->source, number),
                           .at = {number, number == run->next.group ? run->next.place : 0}};
        if (!has_time_for(run, &group.planned)) break;
        run_group(&group);
    }
    checker_free(&checker);
}

/* What the threads did beyond the stopping group depends on their timing, so it does not count. */
static void drop_later_totals(case_run *run) {
    size_t kept = 0;
    for (size_t index = 0; index < run->totals.count; index++) {
        group_totals *sum = &run->totals.items[index];
        if (sum->group > run->stopping_group)
            totals_free(sum);
        else
            run->totals.items[kept++] = *sum;
    }
    run->totals.count = kept;
}

static size_t cases_before(const case_run *run, case_position at) {
    size_t cases = at.place;
    for (size_t number = 0; number < at.group; number++)
        cases += run->generator->group_at(&run->source, number).cases;
    return cases;
}

case_run_state case_run_continue(case_run *run) {
    run->failed = NULL;
    run->next_group = run->next.group;
    run->stopping_group = SIZE_MAX;
    run->core_cases_done = cases_before(run, run->next);
    run_on_threads(run->threads, take_groups, run);
    if (run->stopping_group == SIZE_MAX) return CASE_RUN_FINISHED;

    drop_later_totals(run);
    run->first_place = run->stopping_group == run->next.group ? run->next.place : 0;
    run->next = (case_position){run->stopping_group, run->stopping_place};
    return run->failed ? CASE_RUN_FAILED : CASE_RUN_CANNOT_RUN;
}
