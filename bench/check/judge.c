#include "check/judge.h"

#include <float.h>

#include "check/moves.h"

bool costs_equal(double a, double b) {
    if (isinf(a) || isinf(b)) return a == b;
    return fabs(a - b) <= 1e-9 * fmax(1, fmax(fabs(a), fabs(b)));
}

/* A path lists cells, but two moves may join the same cells (a step and a teleporter, or two steps on a
 * narrow torus). A reading is one choice of moves. The cells fix the keys, the breaks and the energy,
 * so the readings of a path differ only in their heading and their cost. */
typedef struct {
    gb_state state;
    double cost[HEADINGS]; /* INFINITY for a heading that no reading ends with */
} readings;

static readings no_readings(void) {
    readings none = {0};
    for (int heading = 0; heading < HEADINGS; heading++) none.cost[heading] = INFINITY;
    return none;
}

/* Extends the readings by each move that leads to the cell. Returns the status of the most legal move. */
static move_status walk_to(const gb_world *world, const teleporter_table *teleporters, readings *walked,
                           gb_cell cell) {
    int headings = world->rules.objective == GB_MINIMIZE_TURNS ? HEADINGS : 1;
    readings extended = no_readings();
    move_status best = MOVE_ABSENT;
    gb_cell from = walked->state.cell;
    for (size_t move = 0; move < move_count(world); move = move_after(world, teleporters, from, move)) {
        gb_cell target;
        if (!move_target(world, from, move, &target) || !gb_same_cell(target, cell)) continue;
        move_status status = make_move(world, &walked->state, move, cell, &extended.state);
        if (status > best) best = status;
        if (status != MOVE_LEGAL) continue;
        double *least = &extended.cost[extended.state.heading];
        for (int heading = 0; heading < headings; heading++) {
            double cost = walked->cost[heading] + move_price(world, heading, move, from, cell);
            if (cost < *least) *least = cost;
        }
    }
    if (best == MOVE_LEGAL) *walked = extended;
    return best;
}

typedef struct {
    finding_kind kind;
    const char *reason;
} move_fault;

static bool reject_move(const gb_world *world, move_status status, gb_cell from, gb_cell to, size_t move,
                        finding *found) {
    static const move_fault faults[] = {
        [MOVE_ABSENT] = {FINDING_ILLEGAL_MOVE, "joins cells that are not neighbours"},
        [MOVE_INTO_WALL] = {FINDING_THROUGH_WALL, "enters a wall"},
        [MOVE_DEAD_TELEPORTER] = {FINDING_DEAD_TELEPORTER, "takes a teleporter that has a wall at one end"},
        [MOVE_CUTS_CORNER] = {FINDING_CUT_CORNER, "cuts a corner that the rules forbid"},
        [MOVE_LOCKED_DOOR] = {FINDING_LOCKED_DOOR, "enters a door without its key"},
        [MOVE_NO_ENERGY] = {FINDING_OUT_OF_ENERGY, "is made with no energy left"},
    };
    move_fault fault = faults[status];
    if (!gb_contains(world, to)) fault = (move_fault){FINDING_OFF_MAP, "leaves the map"};
    if (gb_same_cell(from, to)) fault = (move_fault){FINDING_REPEATED_CELL, "stands still"};
    if (status == MOVE_INTO_WALL && world->rules.breaks > 0)
        fault = (move_fault){FINDING_TOO_MANY_BREAKS, "enters a wall with no breaks left"};
    return reject(found, fault.kind, move, "step %zu, from %d,%d to %d,%d, %s", move, from.row, from.col,
                  to.row, to.col, fault.reason);
}

bool judge_moves(const gb_world *world, gb_query query, const gb_cell *cells, size_t length, double *cost,
                 finding *found) {
    gb_cell start = query.start, goal = query.goal, first = cells[0], last = cells[length - 1];
    if (is_wall(world, start) || is_wall(world, goal))
        return reject(found, FINDING_ENDPOINT_ON_WALL, NO_MOVE,
                      "gives a path, but the %s is a wall, so there is none",
                      is_wall(world, start) ? "start" : "goal");
    if (!gb_same_cell(first, start))
        return reject(found, FINDING_WRONG_START, 0, "the path begins at %d,%d, not at the start %d,%d",
                      first.row, first.col, start.row, start.col);

    readings walked = no_readings();
    walked.state = first_state(world, start);
    walked.cost[0] = 0;
    teleporter_table teleporters = teleporter_table_create(world);
    bool legal = true;
    for (size_t move = 1; legal && move < length; move++) {
        move_status status = walk_to(world, &teleporters, &walked, cells[move]);
        if (status != MOVE_LEGAL)
            legal = reject_move(world, status, cells[move - 1], cells[move], move, found);
    }
    teleporter_table_free(&teleporters);
    if (!legal) return false;
    if (!gb_same_cell(last, goal))
        return reject(found, FINDING_WRONG_END, length - 1, "the path ends at %d,%d, not at the goal %d,%d",
                      last.row, last.col, goal.row, goal.col);

    *cost = INFINITY;
    for (int heading = 0; heading < HEADINGS; heading++)
        if (walked.cost[heading] < *cost) *cost = walked.cost[heading];
    return true;
}

/* ---- What single precision can lose -------------------------------------------------------- */

typedef enum { DOUBLE_PRECISION, SINGLE_PRECISION } precision;

static bool prices_are_whole(const gb_world *world) {
    if (world->rules.objective != GB_MINIMIZE_COST) return true;
    if (world->features & GB_FRACTIONAL_COSTS) return false;
    if (world->features & GB_PRICING && world->rules.pricing != GB_PRICING_LEAVE) return false;
    if (world->rules.moves == 8 && gb_diagonal_cost(world) != floor(gb_diagonal_cost(world))) return false;
    for (size_t i = 0; i < world->teleporter_count; i++)
        if (world->teleporters[i].price != floor(world->teleporters[i].price)) return false;
    return true;
}

/* The most by which a sum of so many prices can be off in a float. Each addition loses at most half of the
 * last place of the total. Rounding the prices themselves, and a heuristic, lose a few more in all. */
static double float32_loss(const gb_world *world, double total, double moves) {
    enum { OTHER_ROUNDINGS = 6 };
    if (total == 0 || isinf(total)) return 0;
    if (total <= 1 << FLT_MANT_DIG && prices_are_whole(world)) return 0;
    return (moves + OTHER_ROUNDINGS) * ldexp(FLT_EPSILON / 2, ilogb(total));
}

static bool costs_are_within(double a, double b, double loss) {
    return costs_equal(a, b) || fabs(a - b) <= loss;
}

/* ---- Whole answers ------------------------------------------------------------------------- */

static bool judge_promise(double cost, double optimum, double bound, double loss, finding *found) {
    if (costs_equal(cost, optimum)) return true;
    if (cost < optimum)
        return reject(found, FINDING_REFERENCE_BEATEN, NO_MOVE,
                      "a legal path costs %.12g, below the reference's %.12g: this is a bug in gridbench",
                      cost, optimum);
    /* The solver compared two sums, and each may be off. */
    if (loss > 0 && cost - 2 * loss <= fmax(bound, 1) * optimum) return true;
    if (bound <= 1)
        return reject(found, FINDING_TOO_LONG, NO_MOVE, "the path costs %.12g, but the best costs %.12g",
                      cost, optimum);
    if (isinf(bound) || cost <= bound * optimum || costs_equal(cost, bound * optimum)) return true;
    return reject(found, FINDING_OVER_BOUND, NO_MOVE,
                  "the path costs %.12g, over the promised %g times the best, %.12g", cost, bound, optimum);
}

static bool judge_path_in(precision sums, const gb_world *world, gb_query query, const gb_path *path,
                          double optimum, double bound, double *cost, finding *found) {
    double replayed = INFINITY;
    if (cost) *cost = NAN;
    if (path->length > 0 && !judge_moves(world, query, path->cells, path->length, &replayed, found))
        return false;
    if (cost) *cost = replayed;
    if (path->length == 0) {
        if (isinf(optimum)) return true;
        return reject(found, FINDING_MISSED_ROUTE, NO_MOVE, "says there is no route, but one costs %.12g",
                      optimum);
    }
    if (gb_same_cell(query.start, query.goal) && path->length > 1)
        return reject(found, FINDING_TOO_LONG, NO_MOVE,
                      "the start is the goal, so the path is one cell, not %zu", path->length);
    double loss = sums == SINGLE_PRECISION ? float32_loss(world, replayed, (double)path->length - 1) : 0;
    if (!judge_promise(replayed, optimum, bound, loss, found)) return false;
    if (isnan(path->cost) || costs_are_within(path->cost, replayed, loss)) return true;
    return reject(found, FINDING_WRONG_COST, NO_MOVE, "reports a cost of %.12g for a path that costs %.12g",
                  path->cost, replayed);
}

bool judge_path(const gb_world *world, gb_query query, const gb_path *path, double optimum, double bound,
                double *cost, finding *found) {
    return judge_path_in(DOUBLE_PRECISION, world, query, path, optimum, bound, cost, found);
}

bool judge_float32_path(const gb_world *world, gb_query query, const gb_path *path, double optimum,
                        double bound, double *cost, finding *found) {
    return judge_path_in(SINGLE_PRECISION, world, query, path, optimum, bound, cost, found);
}

/* A field has no paths, so a distance is allowed as many moves as could add up to it. */
static double float32_field_loss(const gb_world *world, double distance) {
    double least_price = world->least_cost;
    for (size_t i = 0; i < world->teleporter_count; i++)
        least_price = fmin(least_price, world->teleporters[i].price);
    return float32_loss(world, distance, fmin(distance / least_price, (double)gb_cell_count(world)));
}

static bool judge_field_in(precision sums, const gb_world *world, const double *distances,
                           const double *expected, finding *found) {
    /* Report the wrong cell that is nearest to the sources, since the mistake spreads from there. */
    size_t wrong = 0, nearest = 0;
    for (size_t index = 0; index < gb_cell_count(world); index++) {
        if (costs_equal(distances[index], expected[index])) continue;
        double loss = sums == SINGLE_PRECISION ? float32_field_loss(world, expected[index]) : 0;
        if (costs_are_within(distances[index], expected[index], loss)) continue;
        if (wrong++ == 0 || expected[index] < expected[nearest]) nearest = index;
    }
    if (wrong == 0) return true;
    gb_cell cell = gb_cell_at(world, nearest);
    return reject(found, FINDING_WRONG_FIELD, NO_MOVE,
                  "the distance at %d,%d is %.12g, but should be %.12g (%zu wrong in all)", cell.row,
                  cell.col, distances[nearest], expected[nearest], wrong);
}

bool judge_field(const gb_world *world, const double *distances, const double *expected, finding *found) {
    return judge_field_in(DOUBLE_PRECISION, world, distances, expected, found);
}

bool judge_float32_field(const gb_world *world, const double *distances, const double *expected,
                         finding *found) {
    return judge_field_in(SINGLE_PRECISION, world, distances, expected, found);
}
