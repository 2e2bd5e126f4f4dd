#include "check/shrinker.h"

#include "support/clock.h"

static bool is_allowed(const shrinker *work, const problem *built) {
    return (built->world->features & ~work->allowed_features) == 0 &&
           problem_count_steps(built, STEP_QUERY) > 0;
}

/* Many attempts are alike, such as all the ways to shorten an open line, and each may cost a process. */
static bool attempt_fails(shrinker *work, const problem *built) {
    uint64_t fingerprint = problem_fingerprint(built);
    uint64_t *remembered = &work->passed[fingerprint % REMEMBERED_ATTEMPTS];
    if (*remembered == fingerprint) return false;
    if (work->plan->still_fails(built, work->plan->self)) return true;
    *remembered = fingerprint;
    return false;
}

bool shrinker_try(shrinker *work, raw_problem attempt) {
    if (seconds_since(work->started_ns) >= work->plan->seconds) work->out_of_time = true;
    problem built = {0};
    bool is_usable = !work->out_of_time && raw_build(&attempt, &built) && is_allowed(work, &built);
    bool fails = is_usable && attempt_fails(work, &built);
    problem_free(fails ? work->failing : &built);
    raw_free(fails ? &work->best : &attempt);
    if (!fails) return false;
    *work->failing = built;
    work->best = attempt;
    work->successes++;
    return true;
}

typedef struct {
    const raw_problem *original;
    raw_problem *smaller;
    axis along;
    int32_t first, count;
} cut;

static int32_t *line_of(gb_cell *cell, axis along) { return along == AXIS_ROWS ? &cell->row : &cell->col; }

static bool is_cut_away(const cut *removal, gb_cell cell) {
    int32_t line = *line_of(&cell, removal->along);
    return line >= removal->first && line < removal->first + removal->count;
}

static gb_cell cell_after_cut(const cut *removal, gb_cell cell) {
    gb_cell moved = cell;
    int32_t *line = line_of(&moved, removal->along);
    if (!is_cut_away(removal, cell)) {
        if (*line >= removal->first) *line -= removal->count;
        return moved;
    }
    bool nothing_after = removal->first == lines_along(removal->smaller, removal->along);
    bool nearer_before = removal->first > 0 && *line - removal->first < (removal->count + 1) / 2;
    *line = nothing_after || nearer_before ? removal->first - 1 : removal->first;
    uint8_t *tile = &removal->smaller->tiles[raw_index(removal->smaller, moved)];
    if (*tile == GB_TILE_WALL) *tile = removal->original->tiles[raw_index(removal->original, cell)];
    return moved;
}

static void copy_cells(const cut *removal) {
    size_t kept = 0;
    for (gb_cell cell = {0, 0}; cell.row < removal->original->rows; cell.row++)
        for (cell.col = 0; cell.col < removal->original->cols; cell.col++) {
            if (is_cut_away(removal, cell)) continue;
            size_t index = raw_index(removal->original, cell);
            removal->smaller->tiles[kept] = removal->original->tiles[index];
            if (removal->original->costs)
                raw_set_cost(removal->smaller, kept, removal->original->costs[index]);
            kept++;
        }
}

raw_problem copy_without_lines(const raw_problem *original, axis along, int32_t first, int32_t count) {
    raw_problem smaller = raw_create(original->rows - (along == AXIS_ROWS ? count : 0),
                                     original->cols - (along == AXIS_COLS ? count : 0), original->rules);
    cut removal = {original, &smaller, along, first, count};
    copy_cells(&removal);
    for (size_t index = 0; index < original->teleporters.count; index++) {
        gb_teleporter link = original->teleporters.items[index];
        link.a = cell_after_cut(&removal, link.a);
        link.b = cell_after_cut(&removal, link.b);
        if (!gb_same_cell(link.a, link.b)) LIST_PUSH(&smaller.teleporters, link);
    }
    for (size_t index = 0; index < original->steps.count; index++) {
        step moved = original->steps.items[index];
        if (moved.kind == STEP_EDIT) {
            if (is_cut_away(&removal, moved.edit.cell)) continue;
            moved.edit.cell = cell_after_cut(&removal, moved.edit.cell);
        } else {
            moved.query.start = cell_after_cut(&removal, moved.query.start);
            moved.query.goal = cell_after_cut(&removal, moved.query.goal);
        }
        LIST_PUSH(&smaller.steps, moved);
    }
    return smaller;
}
