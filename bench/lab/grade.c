/* Runs the cases in an order that leaves every category graded, however the time is used up. */
#include "lab/grade.h"

#include "check/threads.h"
#include "lab/shrinking.h"
#include "lab/table_check.h"
#include "support/clock.h"

enum { HOPELESS_TIMEOUTS = 3, MAX_SLOWDOWN = 5 };

/* A category is given up once its timeouts have taken this long. */
static const double MAX_WASTED_SECONDS = 3;
static const double HOPELESS_SECONDS = 1, MIN_SECONDS = 0.5, HEADROOM = 10;

typedef struct {
    double credit, blank_credit, wasted_seconds;
    size_t blanks;
    const lab_case *failed;
} tally;

typedef struct {
    const case_set *set;
    submission *work;
    grade *given;
    tally *tallies;
    uint64_t started_ns;
    grade_limits limits;
    size_t answers, timeouts;
    double slowest_tiny_seconds; /* of the tiny cases that it has answered */
    bool has_hung;               /* on a tiny case */
    bool has_substance;          /* it has earned something with an answer that is not blank */
} session;

static double seconds_left(const session *run) {
    return run->limits.seconds - seconds_since(run->started_ns);
}
static size_t cells_of(const lab_case *instance) { return gb_cell_count(instance->problem.world); }
static bool is_hopeless(const session *run) {
    return run->answers == 0 && run->timeouts >= HOPELESS_TIMEOUTS;
}

/* After one hang on a tiny map, the next is not waited for much longer than its answers have taken. */
static double seconds_for_tiny_case(const session *run, const category *tested) {
    if (!run->has_hung || run->slowest_tiny_seconds == 0 || counts_calls(tested)) return tested->seconds;
    return fmin(tested->seconds, fmax(MIN_SECONDS, HEADROOM * run->slowest_tiny_seconds));
}

/* The example for the student: one that can be shrunk quickly, and then the smallest. */
static bool is_better_example(const verdict *reached, const lab_case *instance, const verdict *shown,
                              const lab_case *old) {
    if (!old) return true;
    if (verdict_is_timeout(reached) != verdict_is_timeout(shown)) return verdict_is_timeout(shown);
    return cells_of(instance) < cells_of(old);
}

static void record(session *run, size_t place, const lab_case *instance, verdict *reached, double seconds) {
    category_grade *result = &run->given->categories.items[place];
    tally *sums = &run->tallies[place];
    bool passed = !finding_exists(&reached->found);
    result->run++;
    result->passed += passed;
    *(reached->is_blank ? &sums->blank_credit : &sums->credit) += reached->credit;
    sums->blanks += passed && reached->is_blank;
    run->has_substance |= !reached->is_blank && reached->credit > 0;
    run->answers += reached->answered;
    if (reached->answered && cells_of(instance) <= TINY_CELLS && !counts_calls(result->tested))
        run->slowest_tiny_seconds = fmax(run->slowest_tiny_seconds, seconds);
    if (verdict_is_timeout(reached)) {
        run->timeouts++;
        run->has_hung |= cells_of(instance) <= TINY_CELLS;
        sums->wasted_seconds += seconds;
    }

    if (!passed && is_better_example(reached, instance, &result->mistake, sums->failed)) {
        verdict_free(&result->mistake);
        result->mistake = *reached;
        sums->failed = instance;
    } else {
        verdict_free(reached);
    }
}

static void run_case(session *run, size_t place, const lab_case *instance, double max_seconds) {
    const category *tested = &run->set->assigned->categories.items[place];
    double wasted = run->tallies[place].wasted_seconds;
    if (max_seconds < MIN_SECONDS || wasted > (run->answers ? MAX_WASTED_SECONDS : 0)) return;
    attempt trial = {run->work, run->set->assigned->task, tested, instance, .seconds = tested->seconds};
    if (cells_of(instance) <= TINY_CELLS) trial.seconds = seconds_for_tiny_case(run, tested);
    trial.max_seconds =
        fmin(max_seconds, is_hopeless(run) ? HOPELESS_SECONDS : MAX_SLOWDOWN * tested->seconds);

    uint64_t began = clock_ns();
    verdict reached = attempt_run(&trial);
    record(run, place, instance, &reached, seconds_since(began));
}

/* Takes one case from each category in turn, from the second on. */
static void run_rounds(session *run, bool large) {
    size_t categories = run->given->categories.count;
    for (size_t round = 1, found = 1; found; round++) {
        found = 0;
        for (size_t place = 0; place < categories; place++) {
            const case_list *cases = &run->set->cases[place];
            if (round >= cases->count) continue;
            found++;
            if ((cells_of(&cases->items[round]) > LARGE_CELLS) == large)
                run_case(run, place, &cases->items[round], seconds_left(run));
        }
    }
}

static void run_cases(session *run) {
    size_t categories = run->given->categories.count;
    for (size_t place = 0; place < categories; place++)
        if (run->set->cases[place].count > 0)
            run_case(run, place, &run->set->cases[place].items[0],
                     seconds_left(run) / (double)(categories - place));
    run_rounds(run, false);
    run_rounds(run, true);
}

static void score_category(const session *run, size_t place) {
    category_grade *result = &run->given->categories.items[place];
    const tally *sums = &run->tallies[place];
    double credit = sums->credit + (run->has_substance ? sums->blank_credit : 0);
    if (!run->has_substance) result->unearned = sums->blanks;
    if (result->tested->table) {
        gb_error fault = {.message = "nothing was handed in"};
        result->is_perfect =
            run->work->folder && table_check(result->tested->table, run->work->folder, &fault);
        if (!result->is_perfect) result->note = text_copy(fault.message);
    } else {
        result->is_perfect = result->passed == result->cases && result->unearned == 0;
    }
    double share = result->cases ? FLAWED_SHARE * credit / (double)result->cases : 0;
    result->score =
        result->is_perfect ? result->tested->points : floor(result->tested->points * share * 10 + 1e-9) / 10;
    run->given->score = round((run->given->score + result->score) * 1e6) / 1e6;
}

static void prepare_examples(const session *run) {
    size_t left = 0, categories = run->given->categories.count;
    for (size_t place = 0; place < categories; place++) left += run->tallies[place].failed != NULL;
    uint64_t began = clock_ns();
    for (size_t place = 0; place < categories && left > 0; place++) {
        if (!run->tallies[place].failed) continue;
        category_grade *result = &run->given->categories.items[place];
        attempt failure = {run->work, run->set->assigned->task, result->tested, run->tallies[place].failed,
                           .seconds = seconds_for_tiny_case(run, result->tested)};
        double budget = fmin(run->limits.shrink_seconds - seconds_since(began), seconds_left(run));
        bool is_futile = run->answers == 0 && verdict_is_timeout(&result->mistake);
        /* Most take far less than their share, so the early ones may borrow. */
        shrink_failure(failure, is_futile ? 0 : budget / fmax((double)left-- / 2, 1.5), result);
    }
}

/* A student should not lose points because the machine was overloaded. */
static double allowance_for_load(void) {
    double load = 0;
    if (getloadavg(&load, 1) != 1) return 1;
    return fmin(fmax(load / thread_count(0) - 1, 1), MAX_SLOWDOWN);
}

bool grade_submission(const case_set *set, const submission_source *source, grade_limits limits, grade *given,
                      gb_error *error) {
    const lab *assigned = set->assigned;
    submission work;
    session run = {set, &work, given, .started_ns = clock_ns(), .limits = limits};
    run.limits.seconds *= allowance_for_load();
    *given = (grade){.assigned = assigned};
    if (!submission_open(assigned, source, &work, error)) {
        submission_close(&work);
        return false;
    }
    given->means = work.box.means;
    given->shortcoming = sandbox_shortcoming(&work.box);
    given->obstacle = work.obstacle ? text_copy(work.obstacle) : NULL;
    given->warnings = work.warnings ? text_copy(work.warnings) : NULL;

    run.tallies = must_allocate(assigned->categories.count, sizeof *run.tallies);
    for (size_t place = 0; place < assigned->categories.count; place++)
        LIST_PUSH(&given->categories, (category_grade){.tested = &assigned->categories.items[place],
                                                       .cases = set->cases[place].count});
    if (!work.obstacle) run_cases(&run);
    for (size_t place = 0; place < assigned->categories.count; place++) score_category(&run, place);
    prepare_examples(&run);
    free(run.tallies);
    submission_close(&work);
    return true;
}

void grade_free(grade *given) {
    for (size_t place = 0; place < given->categories.count; place++) {
        category_grade *result = &given->categories.items[place];
        problem_free(&result->example.problem);
        verdict_free(&result->mistake);
        free(result->note);
        free(result->follow_up);
    }
    LIST_FREE(&given->categories);
    free(given->obstacle);
    free(given->warnings);
    free(given->shortcoming);
    *given = (grade){0};
}

bool grade_is_perfect(const grade *given) {
    for (size_t place = 0; place < given->categories.count; place++)
        if (!given->categories.items[place].is_perfect) return false;
    return true;
}
