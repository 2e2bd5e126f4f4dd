/* Dijkstra's algorithm as other libraries write it. $DIFFERENCES lists how it differs from the usual:
 *
 *     DIFFERENCES='reversed diagonal=1.5' gridbench check --solver tests/check/unconventional.c
 *
 * A word that starts with "bug-" is a true mistake, which no option may excuse. */
#include <stdlib.h>

#include <gridbench/solver.h>

/* What follows the word in $DIFFERENCES, or NULL if it is not there. */
static const char *after(const char *word) {
    const char *differences = getenv("DIFFERENCES");
    const char *found = differences ? strstr(differences, word) : NULL;
    return found ? found + strlen(word) : NULL;
}

/* Each use looks at the environment once, so it may stand in an inner loop. */
#define has(word)                                          \
    ({                                                     \
        static int known = -1;                             \
        known < 0 ? (known = after(word) != NULL) : known; \
    })

typedef struct {
    double cost; /* with the estimate */
    int32_t index;
} entry;

typedef struct {
    const gb_world *world;
    gb_cell goal;
    double diagonal;
    double *cost;
    int32_t *parent; /* the start is its own parent, and -1 is for a cell that is not reached */
    entry *heap;
    size_t size;
} search;

static void push(search *work, entry added) {
    size_t place = work->size++;
    for (; place > 0 && work->heap[(place - 1) / 2].cost > added.cost; place = (place - 1) / 2)
        work->heap[place] = work->heap[(place - 1) / 2];
    work->heap[place] = added;
}

static entry pop(search *work) {
    entry top = work->heap[0], last = work->heap[--work->size];
    size_t place = 0;
    for (size_t child = 1; child < work->size; place = child, child = 2 * child + 1) {
        if (child + 1 < work->size && work->heap[child + 1].cost < work->heap[child].cost) child++;
        if (last.cost <= work->heap[child].cost) break;
        work->heap[place] = work->heap[child];
    }
    work->heap[place] = last;
    return top;
}

static bool is_open(const gb_world *world, gb_cell cell) {
    if (has("bug-transposed-map")) cell = (gb_cell){cell.col, cell.row};
    return gb_is_open(world, cell);
}

static bool can_step(const gb_world *world, gb_cell from, gb_cell to) {
    if (!gb_contains(world, to) || !is_open(world, to)) return false;
    if (has("bug-tenth-column") && to.col == 9 && to.row > 8) return false;
    if (from.row == to.row || from.col == to.col) return true;
    if (has("bug-no-diagonals")) return false;
    int walls = !is_open(world, (gb_cell){from.row, to.col}) + !is_open(world, (gb_cell){to.row, from.col});
    int allowed = has("corners=") ? (int)strtol(after("corners="), NULL, 10) : (int)world->rules.corners;
    return world->rules.moves == 8 && walls <= allowed;
}

static double price(const search *work, gb_cell from, gb_cell to) {
    const gb_world *world = work->world;
    bool is_diagonal = from.row != to.row && from.col != to.col;
    double sum = gb_cost(world, from) + gb_cost(world, to), cells = 2;
    gb_cell shoulders[] = {{from.row, to.col}, {to.row, from.col}};
    for (int side = 0; side < 2 && is_diagonal && has("area"); side++) {
        if (!gb_is_open(world, shoulders[side])) continue;
        sum += gb_cost(world, shoulders[side]);
        cells++;
    }
    double cost = has("mean") || has("area") ? sum / cells : gb_cost(world, has("leave") ? from : to);
    if (has("bug-ignores-costs")) cost = 1;
    return is_diagonal ? cost * work->diagonal : cost;
}

static double estimate(const search *work, int32_t index) {
    if (!has("bug-overestimates")) return 0;
    gb_cell cell = gb_cell_at(work->world, (size_t)index);
    int rows = abs(cell.row - work->goal.row), cols = abs(cell.col - work->goal.col);
    return fmax(rows, cols) + work->diagonal * fmin(rows, cols);
}

static void expand(search *work, entry current) {
    gb_cell cell = gb_cell_at(work->world, (size_t)current.index);
    for (int move = 0; move < 9; move++) {
        gb_cell next = {cell.row + move / 3 - 1, cell.col + move % 3 - 1};
        if (gb_same_cell(cell, next) || !can_step(work->world, cell, next)) continue;
        double cost = work->cost[current.index] + price(work, cell, next);
        if (has("float32")) cost = (float)cost;
        size_t index = gb_index(work->world, next);
        if (work->parent[index] >= 0 && cost >= work->cost[index]) continue;
        work->cost[index] = cost;
        work->parent[index] = current.index;
        push(work, (entry){cost + estimate(work, (int32_t)index), (int32_t)index});
    }
}

/* The goal if it is reached, and otherwise the last cell that was. */
static int32_t explore(search *work, int32_t start, int32_t goal) {
    memset(work->parent, -1, gb_cell_count(work->world) * sizeof *work->parent);
    work->parent[start] = start;
    entry current = {estimate(work, start), start};
    push(work, current);
    while (work->size > 0 && current.index != goal) {
        current = pop(work);
        if (current.cost == work->cost[current.index] + estimate(work, current.index)) expand(work, current);
    }
    return current.index;
}

static bool is_straight(gb_cell before, gb_cell cell, gb_cell next) {
    return cell.row - before.row == next.row - cell.row && cell.col - before.col == next.col - cell.col;
}

static void write_path(const search *work, int32_t last, gb_path *path) {
    if (has("reports-cost")) path->cost = work->cost[last];
    gb_cell before = {0};
    for (int32_t index = last;; index = work->parent[index]) {
        gb_cell cell = gb_cell_at(work->world, (size_t)index);
        gb_cell next = gb_cell_at(work->world, (size_t)work->parent[index]);
        bool is_start = work->parent[index] == index;
        bool is_skipped =
            is_start ? has("no-start") : has("waypoints") && index != last && is_straight(before, cell, next);
        if (!is_skipped) gb_path_append(path, has("xy") ? (gb_cell){cell.col, cell.row} : cell);
        if (is_start) break;
        before = cell;
    }
    if (!has("reversed")) gb_path_reverse(path);
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    static bool found_no_route;
    const gb_world *world = context->world;
    if (has("bug-remembers-no-route") && found_no_route) return GB_OK;
    if (has("distinct-endpoints") && gb_same_cell(query.start, query.goal)) return GB_OK;
    if (!gb_is_open(world, query.goal)) return GB_OK;
    if (!gb_is_open(world, query.start) && !has("open-endpoints")) return GB_OK;

    size_t cells = gb_cell_count(world);
    search work = {world,
                   query.goal,
                   has("diagonal=") ? strtod(after("diagonal="), NULL) : GB_SQRT2,
                   calloc(cells, sizeof(double)),
                   calloc(cells, sizeof(int32_t)),
                   calloc(8 * cells + 2, sizeof(entry)),
                   0};
    int32_t goal = (int32_t)gb_index(world, query.goal);
    int32_t last = explore(&work, (int32_t)gb_index(world, query.start), goal);
    found_no_route = last != goal;
    for (volatile bool spins = has("hangs") && found_no_route; spins;) continue;
    if (last == goal || has("reachable-only")) write_path(&work, last, path);
    free(work.cost);
    free(work.parent);
    free(work.heap);
    return GB_OK;
}

const gb_solver *gridbench_solver(void) {
    static gb_solver solver = {GB_SOLVER_HEADER, .name = "unconventional", .solve = solve};
    solver.features = GB_FOUR_MOVES | GB_EIGHT_MOVES;
    if (!has("unweighted")) solver.features |= GB_ANY_COSTS;
    if (!has("claims-no-corners")) solver.features |= GB_ANY_CORNERS;
    return &solver;
}
