#include "check/diagnose.h"

#include <string.h>

#include "check/shrink.h"
#include "check/sketch.h"
#include "support/clock.h"

/* No right solver needs seconds for this many states, however plainly it is written. */
enum { NEVER_SLOW_STATES = 4096 };
enum { RETRIES = 4, MAX_RETREATS = 4, MAX_FALLBACKS = 64 };
/* Where exactly a stack or an array runs out changes from run to run, so a case that crashes for its
 * size is left this much larger than it might be. */
enum { CELLS_THAT_NEED_A_MARGIN = 2000 };
#define MARGIN 1.03

typedef struct {
    const check_options *options;
    failure *failed;
    examiner desk;
    trial *shrinking; /* the failing trial or an earlier one */
    uint64_t started_ns;
    bool accepts_runaways;
    int retreats;
    trial_list fallbacks; /* failures on the way, in case the smallest does not repeat */
} inquiry;

static bool is_hang(const finding *found) { return found->kind == FINDING_HANG; }

/* Which limit an endless loop meets first depends on how long it is given. */
static bool is_runaway(const finding *found) {
    return is_hang(found) || found->kind == FINDING_MEMORY || found->kind == FINDING_OUTPUT_FLOOD;
}

static bool is_crash(const finding *found) {
    return found->kind == FINDING_CRASH || found->kind == FINDING_EXIT ||
           found->kind == FINDING_STACK_OVERFLOW;
}

static void keep_evidence(failure *failed, examiner *desk) {
    verification spare = failed->seen;
    failed->seen = desk->seen;
    failed->direction = desk->direction;
    desk->seen = spare;
}

/* What comes after the failing step has no part in it. A world that fails to load keeps one query. */
static void drop_later_steps(failure *failed) {
    step_list *steps = &failed->asked.problem.steps;
    size_t last = failed->seen.found.step;
    while (last + 1 < steps->count && steps->items[last].kind != STEP_QUERY) last++;
    if (last < steps->count) steps->count = last + 1;
}

failure *failure_create(trial asked, examiner *desk, const char *origin) {
    failure *failed = must_allocate(1, sizeof *failed);
    failed->asked = asked;
    failed->origin = text_copy(origin);
    keep_evidence(failed, desk);
    drop_later_steps(failed);
    failed->found_rows = asked.problem.world->rows;
    failed->found_cols = asked.problem.world->cols;
    return failed;
}

static double seconds_left(const inquiry *work) {
    return work->options->shrink_seconds - seconds_since(work->started_ns);
}

/* In a new process, after some of the earlier cases. */
static bool fails_after(inquiry *work, size_t first, size_t count) {
    examiner_restart(&work->desk);
    for (size_t index = first; index < first + count; index++)
        if (examiner_run(&work->desk, &work->failed->earlier.items[index]) == VERIFIED_WRONG) return false;
    if (examiner_run(&work->desk, &work->failed->asked) != VERIFIED_WRONG) return false;
    if (is_hang(&work->desk.seen.found) && !work->accepts_runaways) return false;
    keep_evidence(work->failed, &work->desk);
    return true;
}

static bool fails_afresh(inquiry *work) { return fails_after(work, 0, work->failed->earlier.count); }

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

/* Whether the failure comes again, by itself or with the shortest run of earlier cases that is found. */
static bool find_what_repeats(inquiry *work) {
    trial_list *earlier = &work->failed->earlier;
    bool alone = false;
    for (int tries = 0; tries < (work->accepts_runaways ? 1 : RETRIES) && !alone; tries++)
        alone = fails_after(work, 0, 0);
    if (alone || earlier->count == 0 || !fails_afresh(work)) {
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

static bool trial_still_fails(inquiry *work) {
    const candidate *solver = work->desk.solver;
    if (work->failed->earlier.count > 0) return fails_afresh(work);
    /* Most attempts pass, and need no new process to show it. */
    if (examiner_run(&work->desk, work->shrinking) != VERIFIED_WRONG) return false;
    bool ran_away = is_runaway(&work->desk.seen.found);
    if (ran_away && !work->accepts_runaways) return false;
    if (!ran_away && !solver->started_per_query) return fails_afresh(work);
    keep_evidence(work->failed, &work->desk);
    return true;
}

static bool still_fails(const problem *smaller, void *self) {
    inquiry *work = self;
    if (!keeps_chosen_rules(work->options, smaller->world)) return false;
    if (work->options->bar)
        progress_update(work->options->bar, 1 - seconds_left(work) / work->options->shrink_seconds,
                        "%s: shrinking a failure, now %dx%d", work->desk.solver->name,
                        work->shrinking->problem.world->rows, work->shrinking->problem.world->cols);
    problem before = work->shrinking->problem;
    work->shrinking->problem = *smaller;
    bool fails = trial_still_fails(work);
    work->shrinking->problem = before;
    if (!fails) return false;

    /* A failure that takes no waiting for is the better one to go on with. */
    work->accepts_runaways = is_runaway(&work->failed->seen.found);
    if (work->shrinking != &work->failed->asked) return true;
    if (work->fallbacks.count == MAX_FALLBACKS) remove_trials(&work->fallbacks, 1, 1);
    LIST_PUSH(&work->fallbacks, trial_clone(work->shrinking));
    return true;
}

static void fall_back_to(inquiry *work, size_t index) {
    problem_free(&work->failed->asked.problem);
    work->failed->asked = trial_clone(&work->fallbacks.items[index]);
    keep_trials(&work->fallbacks, 0, index);
    /* The path or the field on record is that of another map. */
    finding found = work->failed->seen.found;
    verification_reset(&work->failed->seen);
    work->failed->seen.found = found;
}

/* Back to a larger case, in ever longer strides, and at last to the first. False if there is none. */
static bool retreat(inquiry *work) {
    size_t stride = (size_t)2 << work->retreats++, count = work->fallbacks.count;
    if (count > 0) fall_back_to(work, work->retreats >= MAX_RETREATS || stride > count ? 0 : count - stride);
    return count > 0;
}

static void leave_a_margin(inquiry *work) {
    size_t cells = gb_cell_count(work->failed->asked.problem.world), index = work->fallbacks.count;
    if (cells < CELLS_THAT_NEED_A_MARGIN || index == 0 || !is_crash(&work->failed->seen.found)) return;
    while (--index > 0 &&
           (double)gb_cell_count(work->fallbacks.items[index].problem.world) < MARGIN * (double)cells)
        continue;
    fall_back_to(work, index);
}

static void shrink_trial(inquiry *work, trial *chosen, double share_of_time) {
    candidate_kind kind = work->desk.solver->kind;
    uint32_t tried = work->desk.solver->features & (work->options->features ? work->options->features : ~0U);
    shrink_plan plan = {still_fails,
                        work,
                        seconds_left(work) * share_of_time,
                        work->options->keep_rules,
                        .cheap_queries = chosen->mode == TRIAL_PATHS && kind != CANDIDATE_PROGRAM &&
                                         kind != CANDIDATE_PROTOCOL,
                        .may_add = work->options->keep_rules ? 0 : tried & (GB_EIGHT_MOVES | GB_COSTS)};
    work->shrinking = chosen;
    work->failed->out_of_time = !shrink(&chosen->problem, &plan);
}

static void shrink_all(inquiry *work) {
    failure *failed = work->failed;
    if (work->options->shrink_seconds <= 0) return;
    if (failed->earlier.count > 0 && failed->earlier.count <= 2) {
        shrink_trial(work, &failed->asked, 0.4);
        for (size_t index = 0; index < failed->earlier.count; index++)
            shrink_trial(work, &failed->earlier.items[index], 0.4);
    }
    shrink_trial(work, &failed->asked, 1);
}

/* The replay command has to fail too, so a case that fails only now and then will not do. */
static bool fails_reliably(inquiry *work) {
    for (int times = 0; times < RETRIES; times++) {
        if (!fails_afresh(work)) return false;
        if (work->desk.seconds > 0.5) break;
    }
    return true;
}

static void diagnose_mistake(inquiry *work) {
    work->desk.haste = 0.3 + 3 * work->desk.seconds;
    shrink_all(work);
    work->desk.haste = 0;

    /* If no case fails every time, the smallest is the one to show. */
    failure *failed = work->failed;
    trial smallest = trial_clone(&failed->asked);
    verification evidence = failed->seen;
    gb_direction direction = failed->direction;
    failed->seen = (verification){.found = evidence.found};
    leave_a_margin(work);
    do failed->repeatable = fails_reliably(work);
    while (!failed->repeatable && retreat(work));
    problem_free(failed->repeatable ? &smallest.problem : &failed->asked.problem);
    verification_free(failed->repeatable ? &evidence : &failed->seen);
    if (!failed->repeatable) failed->asked = smallest, failed->seen = evidence, failed->direction = direction;
    drop_later_steps(failed);
}

/* ---- Running out of time ------------------------------------------------------------------ */

/* What it takes to start the solver and have the easiest answer. If even that goes wrong, it is the
 * failure to report. */
static bool time_a_trivial_case(inquiry *work, double *seconds) {
    failure *failed = work->failed;
    sketch draft = sketch_create(1, 2, failed->asked.problem.world->rules);
    sketch_add_query(&draft, (gb_query){{0, 0}, {0, 1}});
    trial trivial = {.mode = failed->asked.mode};
    bool wrong =
        sketch_build(&draft, &trivial.problem) && examiner_run(&work->desk, &trivial) == VERIFIED_WRONG;
    sketch_free(&draft);
    *seconds = work->desk.seconds;
    problem_free(wrong ? &failed->asked.problem : &trivial.problem);
    if (!wrong) return true;
    failed->asked = trivial;
    keep_evidence(failed, &work->desk);
    keep_trials(&failed->earlier, 0, 0);
    return false;
}

/* Shrinking under a short time limit ends at a case that outlasts that limit. Given the full limit,
 * an endless loop outlasts that too, and a slow solver finishes. */
static diagnosis diagnose_runaway(inquiry *work, bool excuses_slowness) {
    failure *failed = work->failed;
    bool may_be_slow = excuses_slowness && work->options->running.seconds == 0 &&
                       gb_world_state_count(failed->asked.problem.world) > NEVER_SLOW_STATES;
    double easiest = 0;
    failed->repeatable = true;
    if (work->options->shrink_seconds <= 0 || !time_a_trivial_case(work, &easiest)) {
        keep_trials(&failed->earlier, 0, 0);
        return DIAGNOSIS_FAULT;
    }
    work->started_ns = clock_ns();
    double haste = work->desk.haste = 0.05 + 3 * easiest;
    if (!find_what_repeats(work)) return DIAGNOSIS_FLUKE;
    shrink_all(work);

    work->desk.haste = 0;
    work->accepts_runaways = true;
    while (!fails_afresh(work)) {
        if (may_be_slow && work->desk.seconds >= haste) return DIAGNOSIS_SLOW;
        if (!retreat(work)) return DIAGNOSIS_FLUKE;
    }
    drop_later_steps(failed);
    return DIAGNOSIS_FAULT;
}

diagnosis diagnose(const candidate *solver, const check_options *options, bool excuses_slowness,
                   failure *failed) {
    inquiry work = {.options = options,
                    .failed = failed,
                    .desk = {.solver = solver, .options = options->running, .jobs = options->jobs},
                    .started_ns = clock_ns(),
                    .accepts_runaways = is_runaway(&failed->seen.found)};
    diagnosis verdict = DIAGNOSIS_FAULT;
    if (work.accepts_runaways) {
        verdict = diagnose_runaway(&work, excuses_slowness);
    } else if (find_what_repeats(&work)) {
        diagnose_mistake(&work);
    }
    trial_list_free(&work.fallbacks);
    examiner_free(&work.desk);
    return verdict;
}
