/* The task of a whole program that speaks CSES Labyrinth. */
#include "isolate/cses.h"
#include "lab/tasks/tasks.h"

/* Whether the same moves, last first, make a best route. */
static bool is_best_backwards(const lab_case *test, const route *path) {
    case_outcome turned = {0};
    gb_cell start = path->items[0], end = path->items[path->count - 1];
    for (size_t i = path->count; i-- > 0;)
        LIST_PUSH(&turned.path, (gb_cell){start.row + end.row - path->items[i].row,
                                          start.col + end.col - path->items[i].col});
    bool is_best = judge_reported_path(test, 0, &turned);
    outcome_free(&turned);
    return is_best;
}

static bool judge_answer(const lab_case *test, double stated, case_outcome *outcome) {
    const route *path = &outcome->path;
    outcome->is_blank = path->count == 0;
    if (!judge_reported_path(test, 0, outcome)) {
        if (path->count == 0 || stated != test->optima[0]) return false;
        outcome->credit = PART_CREDIT;
        if (!is_best_backwards(test, path)) return false;
        return reject(&outcome->found, FINDING_MISREPORTED, NO_MOVE,
                      "the route is a best one, but its moves are printed backwards, last first");
    }
    if (path->count == 0 || stated == (double)(path->count - 1)) return true;
    outcome->credit = PART_CREDIT;
    return reject(&outcome->found, FINDING_WRONG_LENGTH, NO_MOVE,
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

void run_program_task(const case_run *run, case_outcome *outcome) {
    const problem *input = &run->test->problem;
    cses_program program = {submission_process(run->work, run->seconds, run->max_seconds), .lenient = true,
                            .max_printed = SUBMISSION_MAX_PRINTED};
    cses_answer answer;
    run_error fault = {0};
    outcome->answered = cses_run(&program, input->world, input->steps.items[0].query, &answer, &fault);
    if (!outcome->answered) {
        record_run_error(run, &fault, outcome);
        if (fault.kind == RUN_ERROR_BAD_OUTPUT && answer.claimed == run->test->optima[0])
            outcome->credit = PART_CREDIT;
        return;
    }
    if (fault.printed[0]) outcome->printed = text_copy(fault.printed);
    outcome->path = (route){answer.cells, answer.length, answer.length};
    bool is_right = judge_answer(run->test, answer.claimed, outcome);
    if (is_right && run->category->required == REQUIRE_CLEAN_OUTPUT) judge_tidiness(&answer, &outcome->found);
}
