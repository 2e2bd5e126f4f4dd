/* The tasks that give the neighbours of cells, and the one that gives distances. */
#include "check/judge.h"
#include "lab/attempt/wire.h"

static size_t occurrences(const gb_cell *cells, size_t count, gb_cell wanted) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) found += gb_same_cell(cells[i], wanted);
    return found;
}

static const char *why_no_neighbour(const gb_world *world, gb_cell from, gb_cell listed) {
    if (!gb_is_open(world, from)) return "but a wall has no neighbours";
    if (!gb_contains(world, listed)) return "which is off the grid";
    if (abs(listed.row - from.row) + abs(listed.col - from.col) != 1) return "which is not next to it";
    return "which is a wall";
}

static bool judge_list(const gb_world *world, gb_cell from, bool in_order, const route *given,
                       finding *found) {
    gb_cell right[MAX_NEIGHBORS];
    double costs[MAX_NEIGHBORS];
    size_t count = (size_t)list_moves(world, from, right, costs);
    for (size_t i = 0; i < given->count; i++) {
        gb_cell listed = given->items[i];
        if (!occurrences(right, count, listed))
            return reject(found, FINDING_FALSE_NEIGHBOR, NO_MOVE, "for the cell %d,%d it lists %d,%d, %s",
                          from.row, from.col, listed.row, listed.col, why_no_neighbour(world, from, listed));
        if (occurrences(given->items, i, listed))
            return reject(found, FINDING_REPEATED_NEIGHBOR, NO_MOVE,
                          "for the cell %d,%d it lists %d,%d twice", from.row, from.col, listed.row,
                          listed.col);
    }
    for (size_t i = 0; i < count; i++)
        if (!occurrences(given->items, given->count, right[i]))
            return reject(found, FINDING_MISSING_NEIGHBOR, NO_MOVE, "for the cell %d,%d it leaves out %d,%d",
                          from.row, from.col, right[i].row, right[i].col);
    for (size_t i = 0; in_order && i < count && i < given->count; i++)
        if (!gb_same_cell(right[i], given->items[i]))
            return reject(
                found, FINDING_WRONG_ORDER, NO_MOVE,
                "for the cell %d,%d it lists %d,%d before %d,%d, but the order is up, down, left, right",
                from.row, from.col, given->items[i].row, given->items[i].col, right[i].row, right[i].col);
    return true;
}

/* For each cell, the answer holds a count and then that many rows and columns. */
static void judge_lists(const attempt *trial, const number_list *question, const number_list *answer,
                        verdict *reached) {
    const gb_world *world = trial->problem->problem.world;
    reached->is_blank = true;
    for (size_t i = 0, at = 0; i < question->count; i++) {
        reached->path.count = 0;
        for (int32_t left = at < answer->count ? answer->items[at++] : 0; left > 0 && at + 1 < answer->count;
             left--, at += 2)
            LIST_PUSH(&reached->path, (gb_cell){answer->items[at], answer->items[at + 1]});
        if (reached->path.count > 0) reached->is_blank = false;

        gb_cell from = gb_cell_at(world, (size_t)question->items[i]);
        if (judge_list(world, from, trial->tested->demands == DEMAND_ORDER, &reached->path, &reached->found))
            continue;
        reached->culprit = (marker){true, from};
        return;
    }
}

void attempt_lists(const attempt *trial, verdict *reached) {
    const gb_world *world = trial->problem->problem.world;
    wire_request request = {.answers = 1};
    for (size_t index = 0; index < gb_cell_count(world); index++)
        if (cell_is_of_kind(world, gb_cell_at(world, index), trial->tested->cells))
            LIST_PUSH(&request.question, (int32_t)index);
    wire_reply reply;
    if (wire_exchange(trial, &request, &reply, reached))
        judge_lists(trial, &request.question, &reply.answers[0], reached);
    wire_reply_free(&reply);
    LIST_FREE(&request.question);
}

static bool judge_distances(const gb_world *world, gb_cell start, const number_list *answer, finding *found) {
    size_t cells = gb_cell_count(world);
    double *right = must_allocate(cells, sizeof *right), *given = must_allocate(cells, sizeof *given);
    reference *search = reference_create(world);
    reference_field(search, &(gb_field_query){.sources = &start, .source_count = 1}, right);
    reference_destroy(search);
    for (size_t index = 0; index < cells; index++) {
        if (isinf(right[index])) right[index] = -1;
        given[index] = index < answer->count ? (double)answer->items[index] : NAN;
    }
    bool is_right = judge_field(world, given, right, found);
    free(given);
    free(right);
    return is_right;
}

void attempt_distances(const attempt *trial, verdict *reached) {
    const problem *instance = &trial->problem->problem;
    wire_request request = {0};
    wire_ask_queries(instance, &request);
    wire_reply reply;
    bool right = wire_exchange(trial, &request, &reply, reached);
    for (size_t i = 0; right && i < instance->steps.count; i++) {
        reached->found.step = i;
        right = judge_distances(instance->world, instance->steps.items[i].query.start, &reply.answers[i],
                                &reached->found);
    }
    wire_reply_free(&reply);
    LIST_FREE(&request.question);
}
