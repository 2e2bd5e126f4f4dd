/* Dijkstra's algorithm on small maps, with each habit that $HABITS names: any of the conventions, and
 * "leave", "short-diagonal", "squeeze" (it always cuts corners) and "blind" (a true bug: it never lowers
 * a cost). It aborts if it is asked what its habits exclude. With "declare", it declares "reversed"
 * and "squeeze". */
#include <gridbench/solver.h>

#include <stdlib.h>

enum { MAX_CELLS = 150, NONE = -1 };

static bool has(const char *habit) {
    const char *habits = getenv("HABITS");
    return habits && strstr(habits, habit);
}

static gb_cell as_given(gb_cell cell) { return has("xy") ? (gb_cell){cell.col, cell.row} : cell; }

typedef struct {
    const gb_world *world;
    gb_observer *observer;
    double costs[MAX_CELLS];
    int parents[MAX_CELLS], moves[MAX_CELLS]; /* the move that entered each cell; NONE for a teleporter */
    bool expanded[MAX_CELLS];
    bool is_float32, is_blind, pays_to_leave, squeezes;
    double diagonal;
} dijkstra;

static void relax(dijkstra *search, int from, gb_cell to, double price, int move) {
    if (!gb_is_open(search->world, to)) return;
    size_t index = gb_index(search->world, to);
    double cost = search->costs[from] + price;
    if (search->is_float32) cost = (float)search->costs[from] + (float)price;
    if (cost >= search->costs[index] || (search->is_blind && isfinite(search->costs[index]))) return;
    search->costs[index] = cost;
    search->parents[index] = from;
    search->moves[index] = move;
}

static void expand(dijkstra *search, int index) {
    static const gb_cell steps[8] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
    const gb_world *world = search->world;
    gb_cell at = gb_cell_at(world, (size_t)index);
    search->expanded[index] = true;
    if (search->observer && search->observer->on_event) {
        gb_event event = {.kind = GB_EVENT_EXPAND, .state.cell = as_given(at), .cost = search->costs[index]};
        search->observer->on_event(search->observer->self, &event);
    }
    for (int move = 0; move < world->rules.moves; move++) {
        gb_cell to = {at.row + steps[move].row, at.col + steps[move].col};
        if (world->rules.torus)
            to = (gb_cell){(to.row + world->rows) % world->rows, (to.col + world->cols) % world->cols};
        if (!gb_is_open(world, to)) continue;
        int walls =
            !gb_is_open(world, (gb_cell){at.row, to.col}) + !gb_is_open(world, (gb_cell){to.row, at.col});
        if (!search->squeezes && walls > (int)world->rules.corners) continue;
        double cost = gb_cost(world, search->pays_to_leave ? at : to);
        relax(search, index, to, move < 4 ? cost : cost * search->diagonal, move);
    }
    for (size_t i = 0; i < world->teleporter_count; i++) {
        gb_teleporter link = world->teleporters[i];
        if (gb_same_cell(link.a, at)) relax(search, index, link.b, link.price, NONE);
        if (gb_same_cell(link.b, at)) relax(search, index, link.a, link.price, NONE);
    }
}

static int cheapest_open(const dijkstra *search) {
    int best = NONE;
    for (int i = 0; i < (int)gb_cell_count(search->world); i++) {
        if (search->expanded[i] || isinf(search->costs[i])) continue;
        if (best == NONE || search->costs[i] < search->costs[best]) best = i;
    }
    return best;
}

static void search_from(dijkstra *search, gb_cell start) {
    search->is_float32 = has("float32");
    search->is_blind = has("blind");
    search->pays_to_leave = has("leave");
    search->squeezes = has("squeeze");
    search->diagonal = has("short-diagonal") ? 1.25 : GB_SQRT2;
    for (int i = 0; i < MAX_CELLS; i++) search->costs[i] = INFINITY;
    if (!gb_is_open(search->world, start)) return;
    search->costs[gb_index(search->world, start)] = 0;
    for (int next; (next = cheapest_open(search)) != NONE;) expand(search, next);
}

static gb_status write_path(const dijkstra *search, gb_query query, gb_path *path) {
    int start = (int)gb_index(search->world, query.start), goal = (int)gb_index(search->world, query.goal);
    bool gives_every_cell = !has("waypoints");
    for (int at = goal, next_move = NONE; at != start; at = search->parents[at]) {
        bool turns = next_move == NONE || next_move != search->moves[at];
        gb_cell cell = as_given(gb_cell_at(search->world, (size_t)at));
        if ((turns || gives_every_cell) && !gb_path_append(path, cell)) return GB_NO_MEMORY;
        next_move = search->moves[at];
    }
    if (!has("no-start") && !gb_path_append(path, as_given(query.start))) return GB_NO_MEMORY;
    if (!has("reversed")) gb_path_reverse(path);
    path->cost = search->costs[goal];
    return GB_OK;
}

static gb_status solve_observed(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer) {
    const gb_world *world = context->world;
    if (has("open-endpoints") && !(gb_is_open(world, query.start) && gb_is_open(world, query.goal))) abort();
    if (has("distinct-endpoints") && gb_same_cell(query.start, query.goal)) abort();
    dijkstra search = {.world = world, .observer = observer};
    search_from(&search, query.start);
    if (isfinite(search.costs[gb_index(world, query.goal)])) return write_path(&search, query, path);
    if (has("reachable-only")) abort();
    return GB_OK;
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    return solve_observed(context, query, path, NULL);
}

const gb_solver *gridbench_solver(void) {
    static gb_solver descriptor = {GB_SOLVER_HEADER,
                                   .name = "habits",
                                   .features = GB_FOUR_MOVES | GB_EIGHT_MOVES | GB_ANY_CORNERS |
                                               GB_ANY_COSTS | GB_TORUS | GB_TELEPORTERS,
                                   .max_cells = MAX_CELLS,
                                   .solve = solve,
                                   .solve_observed = solve_observed};
    if (has("declare") && has("reversed")) descriptor.conventions = GB_CONVENTION_REVERSED;
    if (has("declare") && has("squeeze")) descriptor.corner_rules = GB_CORNER_RULE_ALWAYS;
    return &descriptor;
}
