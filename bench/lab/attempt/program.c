/* The task of a whole program that speaks CSES Labyrinth. */
#include <string.h>
#include <strings.h>

#include "isolate/cses.h"
#include "lab/attempt/attempt.h"

/* Room for a line of debugging at every cell. */
enum { OUTPUT_BYTES = 1 << 20, OUTPUT_BYTES_PER_CELL = 40, FIRST_SIGNAL_STATUS = 129 };

typedef struct {
    const char *verdict, *length, *moves;
} answer_words;

static bool is_made_of(const char *word, const char *letters) { return word[strspn(word, letters)] == '\0'; }

/* The last YES or NO, and the first number and first run of moves after it. Cuts up the text. */
static answer_words pick_out_answer(char *text, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (text[i] == '\0') text[i] = ' ';
    answer_words found = {0};
    char *rest = NULL;
    for (char *word = strtok_r(text, " \t\r\n", &rest); word; word = strtok_r(NULL, " \t\r\n", &rest)) {
        if (strcasecmp(word, "YES") == 0) found = (answer_words){.verdict = "YES"};
        if (strcasecmp(word, "NO") == 0) found = (answer_words){.verdict = "NO"};
        if (!found.length && is_made_of(word, "0123456789")) found.length = word;
        if (!found.moves && is_made_of(word, "LRUD")) found.moves = word;
    }
    return found;
}

/* Reads the answer from among stray prints. `stated` is the length that it gave, even if that fails. */
static bool read_leniently(process_result *result, gb_cell start, cses_answer *answer, double *stated) {
    answer_words words = pick_out_answer(result->output, result->output_size);
    if (!words.verdict) return false;
    bool is_yes = words.verdict[0] == 'Y';
    if (is_yes && words.length) *stated = strtod(words.length, NULL);
    char *tidy =
        is_yes ? text_format("YES %s %s", words.length ? words.length : "0", words.moves ? words.moves : "")
               : text_copy("NO");
    bool read = cses_read_answer(tidy, strlen(tidy), start, answer, NULL);
    free(tidy);
    return read;
}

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

static void judge_output(const attempt *trial, process_result *result, verdict *reached) {
    gb_cell start = trial->problem->problem.steps.items[0].query.start;
    cses_answer answer = {0};
    gb_error untidy = {0};
    double stated = NAN;
    reached->answered = cses_read_answer(result->output, result->output_size, start, &answer, &untidy) ||
                        read_leniently(result, start, &answer, &stated);
    reached->path = (route){answer.cells, answer.length, answer.length};

    if (!reached->answered && result->code != 0) {
        blame_ending(trial, result->ending, result->code, reached);
    } else if (!reached->answered) {
        finding_set(&reached->found, FINDING_BAD_OUTPUT, NO_MOVE, "%s", untidy.message);
        if (stated == trial->problem->optima[0]) reached->credit = PART_CREDIT;
    } else if (judge_answer(trial->problem, answer.claimed, reached) &&
               trial->tested->demands == DEMAND_CLEAN_OUTPUT) {
        if (untidy.message[0])
            finding_set(&reached->found, FINDING_STRAY_OUTPUT, NO_MOVE, "the answer is right, but %s",
                        untidy.message);
        else if (result->code != 0)
            finding_set(&reached->found, FINDING_EXIT_STATUS, NO_MOVE,
                        "the answer is right, but it exited with status %d", result->code);
    }
}

void attempt_program(const attempt *trial, verdict *reached) {
    const problem *instance = &trial->problem->problem;
    process_spec spec = sandbox_spec(&trial->work->box, &trial->work->command, false);
    char *input = cses_input(instance->world, instance->steps.items[0].query, &spec.input_size);
    spec.input = input;
    spec.seconds = trial->seconds;
    spec.max_seconds = trial->max_seconds;
    spec.memory_limit = SUBMISSION_MEMORY;
    spec.output_limit = OUTPUT_BYTES + OUTPUT_BYTES_PER_CELL * gb_cell_count(instance->world);

    process_result result;
    gb_error error;
    if (process_run(&spec, &result, &error)) {
        keep_printed(&result, reached);
        if (result.ending == PROCESS_EXITED && result.code < FIRST_SIGNAL_STATUS)
            judge_output(trial, &result, reached);
        else
            blame_ending(trial, result.ending, result.code, reached);
        process_result_free(&result);
    } else {
        finding_set(&reached->found, FINDING_NOT_STARTED, NO_MOVE, "%s", error.message);
    }
    free(input);
}
