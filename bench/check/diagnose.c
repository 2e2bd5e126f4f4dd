/* Repeats a failure in a new process, shrinks it, and tells a hang from a solver that is only slow. */
#include <string.h>

#include "check/failure.h"
#include "check/shrink.h"
#include "support/clock.h"
#include "workload/generate/raw_problem.h"

enum { RETRIES = 4, MAX_FALLS_BACK = 4, MAX_FALLBACKS = 64 };
/* Where exactly a stack or an array runs out changes from run to run, so a case that crashes for its
 * size is left this much larger than it might be. */
enum { CELLS_THAT_NEED_A_MARGIN = 2000 };
#define MARGIN 1.03

typedef struct {
    const check_options *options;
    failure *failed;
    case_checker checker;
    trial *shrinking; /* the failing trial or an earlier one */
    uint64_t started_ns;
    bool accepts_runaways; /* whether running out of time, memory or output counts as still failing */
    int times_fallen_back;
    trial_list fallbacks; /* the larger failures that shrinking went through, oldest first */
} diagnosis_state;

static bool is_hang(const finding *found) { return found->kind == FINDING_HANG; }

static bool is_crash(const finding *found) {
    return found->kind == FINDING_CRASH || found->kind == FINDING_EXIT ||
           found->kind == FINDING_STACK_OVERFLOW;
}

static void keep_evidence(failure *failed, case_checker *checker) {
    verification spare = failed->seen;
    failed->seen = checker->seen;
    failed->direction = checker->direction;
    checker->seen = spare;
}

/* Drops the steps after the failing one. The case still ends with a query, even if loading failed. */
static void drop_later_steps(failure *failed) {
    step_list *steps = &failed->asked.problem.steps;
    size_t last = failed->seen.found.step;
    while (last + 1 < steps->count && steps->items[last].kind != STEP_QUERY) last++;
    if (last < steps->count) steps->count = last + 1;
}

failure *failure_create(trial asked, case_checker *checker, const char *origin) {
    failure *failed = must_allocate(1, sizeof *failed);
    failed->asked = asked;
    failed->origin = text_copy(origin);
    keep_evidence(failed, checker);
    drop_later_steps(failed);
    failed->found_rows = asked.problem.world->rows;
    failed->found_cols = asked.problem.world->cols;
    return failed;
}

static double seconds_left(const diagnosis_state *work) {
    return work->options->shrink_seconds - seconds_since(work->started_ns);
}

/* Whether the case fails in a new process that has first run these of the earlier cases. */
static bool fails_after(diagnosis_state *work, size_t first, size_t count) {
    checker_restart(&work->checker);
    for (size_t index = first; index < first + count; index++)
        if (checker_run(&work->checker, &work->failed->earlier.items[index]) == VERIFIED_WRONG) return false;
    if (checker_run(&work->checker, &work->failed->asked) != VERIFIED_WRONG) return false;
    if (is_hang(&work->checker.seen.found) && !work->accepts_runaways) return false;
    keep_evidence(work->failed, &work->checker);
    return true;
}

static bool fails_in_new_process(diagnosis_state *work) {
    return fails_after(work, 0, work->failed->earlier.count);
}

/* ---- Earlier cases ------------------------------------------------------------------------ */

static void remove_trials(trial_list *trials, size_t first, size_t count) {
    for (size_t index = first; index < trials->count; index++) {
        if (index < first + count)
            problem_free(&trials->items[index].problem);
        else
            trials->items[index - count] = trials->items[index];
    }
    trials->count -= count;
}

static void keep_trials(trial_list *trials, size_t first, size_t count) {
    remove_trials(trials, first + count, trials->count - first - count);
    remove_trials(trials, 0, first);
}

/* Whether the failure repeats. Cuts the earlier cases down, by halving, to those that it needs. */
static bool find_what_repeats(diagnosis_state *work) {
    trial_list *earlier = &work->failed->earlier;
    bool alone = false;
    for (int tries = 0; tries < (work->accepts_runaways ? 1 : RETRIES) && !alone; tries++)
        alone = fails_after(work, 0, 0);
    if (alone || earlier->count == 0 || !fails_in_new_process(work)) {
        keep_trials(earlier, 0, 0);
        return alone;
    }
    for (size_t piece = earlier->count / 2; piece > 0;) {
        size_t rest = earlier->count - piece;
        if (piece < earlier->count && fails_after(work, piece, rest))
            keep_trials(earlier, piece, rest);
        else if (piece < earlier->count && fails_after(work, 0, rest))
            keep_trials(earlier, 0, rest);
        else
            piece /= 2;
    }
    return true;
}

/* ---- Shrinking ---------------------------------------------------------------------------- */

static bool keeps_chosen_rules(const check_options *options, const gb_world *world) {
    if (options->features && world->features & GB_FOUR_MOVES & ~options->features) return false;
    gb_rules asked_for = rule_choices_over(&options->rules, world->rules);
    return rules_give_same_answers(&asked_for, &world->rules);
}

static bool trial_still_fails(diagnosis_state *work) {
    const candidate *solver = work->checker.solver;
    if (work->failed->earlier.count > 0) return fails_in_new_process(work);
    /* Most attempts pass, so the running process is tried first, and a new one only confirms a failure. */
    if (checker_run(&work->checker, work->shrinking) != VERIFIED_WRONG) return false;
    bool ran_away = finding_is_runaway(&work->checker.seen.found);
    if (ran_away && !work->accepts_runaways) return false;
    if (!ran_away && !solver->started_per_query) return fails_in_new_process(work);
    keep_evidence(work->failed, &work->checker);
    return true;
}

static bool still_fails(const problem *smaller, void *self) {
    diagnosis_state *work = self;
    if (!keeps_chosen_rules(work->options, smaller->world)) return false;
    if (work->options->bar)
        progress_update(work->options->bar, 1 - seconds_left(work) / work->options->shrink_seconds,
                        "%s: shrinking a failure, now %dx%d", work->checker.solver->name,
                        work->shrinking->problem.world->rows, work->shrinking->problem.world->cols);
    problem before = work->shrinking->problem;
    work->shrinking->problem = *smaller;
    bool fails = trial_still_fails(work);
    work->shrinking->problem = before;
    if (!fails) return false;

    /* Once a smaller case fails promptly, stop accepting runaways: each one waits out a time limit. */
    work->accepts_runaways = finding_is_runaway(&work->failed->seen.found);
    if (work->shrinking != &work->failed->asked) return true;
    if (work->fallbacks.count == MAX_FALLBACKS) remove_trials(&work->fallbacks, 1, 1);
    LIST_PUSH(&work->fallbacks, trial_clone(work->shrinking));
    return true;
}

static void fall_back_to(diagnosis_state *work, size_t index) {
    problem_free(&work->failed->asked.problem);
    work->failed->asked = trial_clone(&work->fallbacks.items[index]);
    keep_trials(&work->fallbacks, 0, index);
    /* Keep only the finding: the recorded path or field belongs to the map that was just dropped. */
    finding found = work->failed->seen.found;
    verification_reset(&work->failed->seen);
    work->failed->seen.found = found;
}

/* Goes back to a larger failure, further on each call, and at last to the oldest. False if none is left. */
static bool fall_back_further(diagnosis_state *work) {
    size_t stride = (size_t)2 << work->times_fallen_back, count = work->fallbacks.count;
    work->times_fallen_back++;
    if (count == 0) return false;
    fall_back_to(work, work->times_fallen_back >= MAX_FALLS_BACK || stride > count ? 0 : count - stride);
    return true;
}

static void leave_a_margin(diagnosis_state *work) {
    size_t cells = gb_cell_count(work->failed->asked.problem.world), index = work->fallbacks.count;
    if (cells < CELLS_THAT_NEED_A_MARGIN || index == 0 || !is_crash(&work->failed->seen.found)) return;
    const trial *fallbacks = work->fallbacks.items;
    do index--;
    while (index > 0 && (double)gb_cell_count(fallbacks[index].problem.world) < MARGIN * (double)cells);
    fall_back_to(work, index);
}

static void shrink_trial(diagnosis_state *work, trial *chosen, double share_of_time) {
    candidate_kind kind = work->checker.solver->kind;
    uint32_t tried =
        work->checker.solver->features & (work->options->features ? work->options->features : ~0U);
    shrink_plan plan = {still_fails,
                        work,
                        seconds_left(work) * share_of_time,
                        work->options->keep_rules,
                        .cheap_queries = chosen->mode == TRIAL_PATHS && kind != CANDIDATE_PROGRAM &&
                                         kind != CANDIDATE_PROTOCOL,
                        .may_add = work->options->keep_rules ? 0 : tried & (GB_EIGHT_MOVES | GB_COSTS)};
    work->shrinking = chosen;
    work->failed->out_of_time = !shrink(&chosen->problem, &plan);
    work->failed->is_shrunk = !work->failed->out_of_time;
}

static void shrink_all(diagnosis_state *work) {
    failure *failed = work->failed;
    if (work->options->shrink_seconds <= 0) return;
    if (failed->earlier.count > 0 && failed->earlier.count <= 2) {
        shrink_trial(work, &failed->asked, 0.4);
        for (size_t index = 0; index < failed->earlier.count; index++)
            shrink_trial(work, &failed->earlier.items[index], 0.4);
    }
    shrink_trial(work, &failed->asked, 1);
}

/* Whether the case fails several times in a row, since the replay command has to fail too. */
static bool fails_reliably(diagnosis_state *work) {
    for (int times = 0; times < RETRIES; times++) {
        if (!fails_in_new_process(work)) return false;
        if (work->checker.seconds > 0.5) break;
    }
    return true;
}

static void diagnose_mistake(diagnosis_state *work) {
    work->checker.short_limit = 0.3 + 3 * work->checker.seconds;
    shrink_all(work);
    work->checker.short_limit = 0;

    /* If no case fails every time, the smallest is the one to show. */
    failure *failed = work->failed;
    failure smallest = *failed;
    failed->asked = trial_clone(&smallest.asked);
    failed->seen = (verification){.found = smallest.seen.found};
    leave_a_margin(work);
    bool repeatable = fails_reliably(work);
    while (!repeatable && fall_back_further(work)) repeatable = fails_reliably(work);
    failure *dropped = repeatable ? &smallest : failed;
    problem_free(&dropped->asked.problem);
    verification_free(&dropped->seen);
    if (!repeatable) *failed = smallest;
    failed->repeatable = repeatable;
    drop_later_steps(failed);
}

/* ---- Running out of time ------------------------------------------------------------------ */

/* Times the solver's start and its answer on a 1x2 map. False if even that fails: the 1x2 case then
 * replaces the failure. */
static bool time_a_trivial_case(diagnosis_state *work, double *seconds) {
    failure *failed = work->failed;
    raw_problem raw = raw_create(1, 2, failed->asked.problem.world->rules);
    raw_add_query(&raw, (gb_query){{0, 0}, {0, 1}});
    trial trivial = {.mode = failed->asked.mode};
    bool wrong = raw_build(&raw, &trivial.problem) && checker_run(&work->checker, &trivial) == VERIFIED_WRONG;
    raw_free(&raw);
    *seconds = work->checker.seconds;
    problem_free(wrong ? &failed->asked.problem : &trivial.problem);
    if (!wrong) return true;
    failed->asked = trivial;
    keep_evidence(failed, &work->checker);
    keep_trials(&failed->earlier, 0, 0);
    return false;
}

/* Shrinking under a short time limit ends at a case that outlasts that limit. Given the full limit,
 * an endless loop outlasts that too, and a slow solver finishes. */
static diagnosis diagnose_runaway(diagnosis_state *work, bool excuses_slowness) {
    failure *failed = work->failed;
    double easiest = 0;
    failed->repeatable = true;
    if (work->options->shrink_seconds <= 0 || !time_a_trivial_case(work, &easiest)) {
        keep_trials(&failed->earlier, 0, 0);
        return DIAGNOSIS_FAULT;
    }
    work->started_ns = clock_ns();
    double short_limit = 0.05 + 3 * easiest;
    work->checker.short_limit = short_limit;
    if (!find_what_repeats(work)) return DIAGNOSIS_STRAY_TIMEOUT;
    shrink_all(work);

    work->checker.short_limit = 0;
    work->accepts_runaways = true;
    while (!fails_in_new_process(work)) {
        if (excuses_slowness && work->checker.seconds >= short_limit) return DIAGNOSIS_SLOW;
        if (!fall_back_further(work)) return DIAGNOSIS_STRAY_TIMEOUT;
    }
    drop_later_steps(failed);
    return DIAGNOSIS_FAULT;
}

diagnosis diagnose(const candidate *solver, const check_options *options, bool excuses_slowness,
                   failure *failed) {
    diagnosis_state work = {.options = options,
                            .failed = failed,
                            .checker = {.solver = solver, .options = options->running, .jobs = options->jobs},
                            .started_ns = clock_ns(),
                            .accepts_runaways = finding_is_runaway(&failed->seen.found)};
    diagnosis diagnosed = DIAGNOSIS_FAULT;
    if (work.accepts_runaways) {
        diagnosed = diagnose_runaway(&work, excuses_slowness);
    } else if (find_what_repeats(&work)) {
        diagnose_mistake(&work);
    }
    trial_list_free(&work.fallbacks);
    checker_free(&work.checker);
    return diagnosed;
}
