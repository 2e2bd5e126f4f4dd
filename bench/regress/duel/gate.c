#include "regress/duel/gate.h"

#include "support/clock.h"

/* About as many as a duel has before its first verdict. */
enum { ROUNDS_FOR_NEW_ALONE = 8 };

void gate_compare_conventions(const duel_plan *plan, duel_outcome *outcome) {
    for (size_t i = 0; !outcome->declined && i < plan->sides[NEW].solvers.count; i++) {
        const candidate *old = side_solver(&plan->sides[OLD], i), *new = side_solver(&plan->sides[NEW], i);
        uint32_t added = new->conventions & ~old->conventions &CONVENTIONS_OF_QUERIES;
        if (!added) continue;
        char *names = conventions_to_text(added);
        outcome->declined = text_format("%s now declines queries that it took in %s: it declares %s",
                                        new->name, plan->sides[OLD].label, names);
        free(names);
    }
}

/* How one side fared. */
typedef struct {
    verify_result result;
    finding_kind kind;
    char *sentence; /* NULL if it was right */
} side_result;

static side_result result_of(const checked_timer *timer, const char *name) {
    side_result fared = {.result = timer->result, .kind = timer->seen.found.kind};
    if (timer->result == VERIFIED_WRONG)
        fared.sentence = timer_describe_failure(timer, name);
    else if (timer->result != VERIFIED_RIGHT)
        fared.sentence = text_copy(timer->seen.found.sentence);
    return fared;
}

static side_result check_alone(const duel_plan *plan, const candidate *solver,
                               const prepared_workload *prepared, const char *name) {
    checked_timer timer = {.solver = solver, .prepared = prepared};
    if (timer_start(&timer, &plan->running)) timer_check(&timer);
    side_result fared = result_of(&timer, name);
    timer_free(&timer);
    return fared;
}

static bool check_new_further(const duel_plan *plan, const round_series *series, double seconds,
                              side_result *fared, gb_error *error) {
    const workload *planned = series->planned;
    size_t rounds = workload_has_own_queries(planned) ? 0 : ROUNDS_FOR_NEW_ALONE;
    uint64_t started_ns = clock_ns();
    for (size_t i = 0; i < rounds && fared->result == VERIFIED_RIGHT && seconds_since(started_ns) < seconds;
         i++) {
        prepared_workload prepared = {0};
        round_recipe recipe = {series->rounds + i, planned->queries, .needs_unreachable = true};
        bool is_prepared = round_prepare(planned, recipe, &prepared, error);
        if (is_prepared)
            *fared = check_alone(plan, series->pair.timers[NEW].solver, &prepared, plan->sides[NEW].label);
        prepared_workload_free(&prepared);
        if (!is_prepared) return false;
    }
    return true;
}

static void note_results(const duel_plan *plan, const round_series *series, const side_result *fared,
                         duel_outcome *outcome) {
    if (fared[NEW].result == VERIFIED_WRONG) {
        outcome->wrong = text_copy(fared[NEW].sentence);
        outcome->wrong_side = NEW;
        outcome->wrong_kind = fared[NEW].kind;
    } else if (fared[NEW].result == VERIFIED_DECLINED && fared[OLD].result != VERIFIED_DECLINED) {
        outcome->declined = text_format("%s declines %s, which %s took: %s", plan->sides[NEW].label,
                                        series->planned->name, plan->sides[OLD].label, fared[NEW].sentence);
    } else if (fared[NEW].result == VERIFIED_RIGHT && fared[OLD].result != VERIFIED_RIGHT) {
        outcome->new_passed_alone = true;
        if (fared[OLD].result != VERIFIED_WRONG || outcome->mended) return;
        outcome->mended = text_copy(fared[OLD].sentence);
        outcome->mended_kind = fared[OLD].kind;
    }
}

bool gate_judge_failure(const duel_plan *plan, const round_series *series, double seconds,
                        duel_outcome *outcome, gb_error *error) {
    side_result fared[SIDES];

    for (int who = 0; who < SIDES; who++) {
        const checked_timer *timer = &series->pair.timers[who];
        const char *name = plan->sides[who].label;
        fared[who] = timer->result == VERIFIED_RIGHT
                         ? check_alone(plan, timer->solver, &series->prepared, name)
                         : result_of(timer, name);
    }
    bool judged = check_new_further(plan, series, seconds, &fared[NEW], error);
    for (int who = 0; judged && who < SIDES; who++)
        if (fared[who].result == VERIFIED_NOT_RUN)
            judged = fail(error, "%s: %s", plan->sides[who].label, fared[who].sentence);
    if (judged) note_results(plan, series, fared, outcome);
    for (int who = 0; who < SIDES; who++) free(fared[who].sentence);
    return judged;
}
