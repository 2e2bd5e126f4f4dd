#include "lab/shrinking.h"

#include <string.h>

#include "check/shrink.h"
#include "support/clock.h"

typedef struct {
    attempt trial;
    bool as_graph;
    verdict *mistake;
    uint64_t started_ns;
    double seconds;
} search;

/* Keeps the new verdict if it is the same kind of mistake. */
static bool recurs(search *hunt, const problem *instance) {
    lab_case smaller = {.problem = *instance, .as_graph = hunt->as_graph};
    attempt trial = hunt->trial;
    trial.problem = &smaller;
    trial.max_seconds = fmax(hunt->seconds, 1);
    if (!case_is_fair(trial.task, trial.tested, instance, NULL)) return false;
    case_find_optima(&smaller);
    if (gb_cell_count(instance->world) > TINY_CELLS) trial.seconds = trial.tested->seconds;

    verdict reached = attempt_run(&trial);
    bool same = reached.found.kind == hunt->mistake->found.kind;
    verdict_free(same ? hunt->mistake : &reached);
    if (same) *hunt->mistake = reached;
    return same;
}

static bool still_fails(const problem *smaller, void *self) {
    search *hunt = self;
    return seconds_since(hunt->started_ns) < hunt->seconds && recurs(hunt, smaller);
}

void shrink_failure(attempt failure, double seconds, category_grade *result) {
    problem *example = &result->example.problem;
    if (!problem_clone(&failure.problem->problem, example, NULL)) return;
    result->example.as_graph = failure.problem->as_graph;
    memcpy(result->example.optima, failure.problem->optima, sizeof result->example.optima);
    result->rows_before = example->world->rows;
    result->cols_before = example->world->cols;
    result->queries_before = example->steps.count;

    /* A case that was merely too slow would shrink to one that is only just too slow. */
    bool is_slow = verdict_is_timeout(&result->mistake) && gb_cell_count(example->world) > TINY_CELLS;
    if (seconds <= 0 || is_slow) return;

    /* The shrinker works around a query. */
    gb_cell centre = result->mistake.culprit.given ? result->mistake.culprit.cell : (gb_cell){0, 0};
    if (asks_for_lists(failure.task)) problem_add_query(example, (gb_query){centre, centre});

    search hunt = {failure, failure.problem->as_graph, &result->mistake, clock_ns(), seconds};
    result->is_least =
        shrink(example, &(shrink_plan){.still_fails = still_fails, .self = &hunt, .seconds = seconds});
    hunt.trial.watched = true;
    if (failure.task != TASK_PROGRAM && !verdict_is_timeout(&result->mistake)) recurs(&hunt, example);
    if (asks_for_lists(failure.task)) example->steps.count = 0;
    case_find_optima(&result->example);
}
