/* The task of a whole program that speaks CSES Labyrinth. */
#include "isolate/cses.h"
#include "lab/attempt/attempt.h"

/* The same moves, last first. */
static bool is_best_backwards(const lab_case *instance, const route *path) {
    verdict turned = {0};
    gb_cell start = path->items[0], end = path->items[path->count - 1];
    for (size_t i = path->count; i-- > 0;)
        LIST_PUSH(&turned.path, (gb_cell){start.row + end.row - path->items[i].row,
                                          start.col + end.col - path->items[i].col});
    bool is_best = judge_reported_path(instance, 0, &turned);
    verdict_free(&turned);
    return is_best;
}

static bool judge_answer(const lab_case *instance, double stated, verdict *reached) {
    const route *path = &reached->path;
    reached->is_blank = path->count == 0;
    if (!judge_reported_path(instance, 0, reached)) {
        if (path->count == 0 || stated != instance->optima[0]) return false;
        reached->credit = PART_CREDIT;
        if (!is_best_backwards(instance, path)) return false;
        return reject(&reached->found, FINDING_MISREPORTED, NO_MOVE,
                      "the route is a best one, but its moves are printed backwards, last first");
    }
    if (path->count == 0 || stated == (double)(path->count - 1)) return true;
    reached->credit = PART_CREDIT;
    return reject(&reached->found, FINDING_WRONG_LENGTH, NO_MOVE,
                  "the moves are right, but there are %zu of them and it says %.0f", path->count - 1, stated);
}

static void judge_tidiness(const cses_answer *answer, finding *found) {
    if (answer->untidy.message[0])
        finding_set(found, FINDING_STRAY_OUTPUT, NO_MOVE, "the answer is right, but %s",
                    answer->untidy.message);
    else if (answer->exit_status != 0)
        finding_set(found, FINDING_EXIT_STATUS, NO_MOVE, "the answer is right, but it exited with status %d",
                    answer->exit_status);
}

void attempt_program(const attempt *trial, verdict *reached) {
    const problem *instance = &trial->problem->problem;
    cses_program program = {submission_process(trial->work, trial->seconds, trial->max_seconds),
                            .lenient = true, .max_printed = SUBMISSION_MAX_PRINTED};
    cses_answer answer;
    run_error fault = {0};
    reached->answered = cses_run(&program, instance->world, instance->steps.items[0].query, &answer, &fault);
    if (!reached->answered) {
        record_run_error(trial, &fault, reached);
        if (fault.kind == RUN_ERROR_BAD_OUTPUT && answer.claimed == trial->problem->optima[0])
            reached->credit = PART_CREDIT;
        return;
    }
    if (fault.printed[0]) reached->printed = text_copy(fault.printed);
    reached->path = (route){answer.cells, answer.length, answer.length};
    bool is_right = judge_answer(trial->problem, answer.claimed, reached);
    if (is_right && trial->tested->demands == DEMAND_CLEAN_OUTPUT) judge_tidiness(&answer, &reached->found);
}
