/* A reported cost gives the length at once. Without one, the solver is offered two routes, one with some
 * diagonals and one with some straight steps in their place. Each choice halves the range of the length. */
#include "check/fit_diagonal.h"

#include <float.h>

typedef struct {
    double least, most;
} range;

/* A solver prefers the diagonals if their length is below straights / diagonals. */
typedef struct {
    int32_t straights, diagonals;
} trade;

/* With costs, a trade takes cells that cost twice this, which 16 bits still hold. Without, it takes a map
 * of twice this a side. */
enum { MAX_DIAGONALS_BY_COSTS = 10000, MAX_DIAGONALS_BY_WALLS = 100, MIN_EXTRA_STRAIGHTS = 2 };
enum { DIAGONALS_FOR_ROUGH_FIT = 12 };
/* A solver that adds in single precision cannot tell lengths apart that are much closer. */
#define NARROWEST_RANGE 1e-6

static bool contains(range lengths, double length) {
    return length >= lengths.least && length <= lengths.most;
}

static double roundest_in(range lengths, double expected) {
    if (contains(lengths, expected)) return expected;
    if (contains(lengths, GB_SQRT2)) return GB_SQRT2;
    double middle = (lengths.least + lengths.most) / 2, scale = 1;
    for (int decimals = 0; decimals < DBL_DIG; decimals++) {
        double rounded = round(middle * scale) / scale;
        if (contains(lengths, rounded)) return rounded;
        scale *= 10;
    }
    return middle;
}

/* The one nearest to the middle of the range, and strictly inside it. It has no diagonals if there is none.
 */
static trade trade_within(range lengths, int32_t max_diagonals) {
    double middle = (lengths.least + lengths.most) / 2, nearest = INFINITY;
    trade best = {0};
    for (int32_t diagonals = 1; diagonals <= max_diagonals; diagonals++) {
        int32_t straights = (int32_t)round(middle * diagonals);
        double ratio = (double)straights / diagonals;
        if (ratio <= lengths.least || ratio >= lengths.most) continue;
        if (straights < diagonals + MIN_EXTRA_STRAIGHTS || fabs(ratio - middle) >= nearest) continue;
        nearest = fabs(ratio - middle);
        best = (trade){straights, diagonals};
    }
    return best;
}

/* A 2x2 map, to be crossed by one diagonal or by way of the top right cell. The bottom left cell keeps the
 * mean cost equal to that of the endpoints, so that the trade is the same under every pricing. */
static raw_problem offer_by_costs(trade offer, gb_rules rules) {
    raw_problem map = raw_create(2, 2, rules);
    int32_t extra = offer.straights - offer.diagonals;
    int32_t costs[] = {offer.diagonals, extra, 2 * offer.diagonals - extra, offer.diagonals};
    for (size_t index = 0; index < COUNT_OF(costs); index++) raw_set_cost(&map, index, costs[index]);
    raw_add_query(&map, (gb_query){{0, 0}, {1, 1}});
    return map;
}

static void open_cell(raw_problem *map, int32_t row, int32_t col) {
    map->tiles[raw_index(map, (gb_cell){row, col})] = GB_TILE_OPEN;
}

/* A straight corridor over the top, and a V of diagonals below:
 *
 *     .......
 *     .#####.
 *     S.###.G
 *     ...#...
 *     #.....#
 *     ##...##
 *
 * The V has 2 * (depth - 1) diagonals and 2 straight steps, and the corridor 2 * (depth + height) steps.
 * Where corners may be cut, the corridor's two become diagonals, and the sizes make up for that. */
static raw_problem offer_by_walls(trade offer, gb_rules rules) {
    int32_t cut = rules.corners != GB_CORNERS_NEVER;
    int32_t depth = offer.diagonals + 1 + cut, height = offer.straights - offer.diagonals + cut;
    int32_t right = 2 * depth;
    raw_problem map = raw_create(height + depth + 1, right + 1, rules);
    for (size_t index = (size_t)map.cols; index < raw_cells(&map); index++) map.tiles[index] = GB_TILE_WALL;
    for (int32_t row = 0; row < height; row++) {
        open_cell(&map, row, 0);
        open_cell(&map, row, right);
    }
    for (int32_t down = 0; down <= depth; down++)
        for (int32_t col = down > 0 ? down - 1 : 0; col <= down + 1; col++) {
            open_cell(&map, height + down, col);
            open_cell(&map, height + down, right - col);
        }
    raw_add_query(&map, (gb_query){{height, 0}, {height, right}});
    return map;
}

/* On both kinds of map, only the straight route has a cell in the top row that is not in the first column. */
static bool went_straight(const route *path) {
    for (size_t move = 0; move < path->count; move++)
        if (path->items[move].row == 0 && path->items[move].col > 0) return true;
    return false;
}

static int32_t max_diagonals_by_walls(const solver_probe *probe, int32_t wanted) {
    double side = fmin(sqrt((double)probe_max_cells(probe)), probe->solver.max_side);
    return (int32_t)fmin(wanted, (side - 5) / 2);
}

/* False if it gives anything but a legal path. */
static bool narrow_by_choices(solver_probe *probe, gb_rules rules, raw_problem (*draw)(trade, gb_rules),
                              int32_t max_diagonals, range *lengths) {
    while (lengths->most - lengths->least > NARROWEST_RANGE) {
        trade offer = trade_within(*lengths, max_diagonals);
        if (offer.diagonals == 0) break;
        raw_problem map = draw(offer, rules);
        finding_kind kind = probe_ask(probe, &map);
        raw_free(&map);
        if (kind != FINDING_NONE && kind != FINDING_TOO_LONG) return false;
        double *end = went_straight(&probe->path) ? &lengths->least : &lengths->most;
        *end = (double)offer.straights / offer.diagonals;
    }
    return true;
}

static trade count_steps(const route *path) {
    trade steps = {0};
    for (size_t move = 1; move < path->count; move++) {
        gb_cell from = path->items[move - 1], to = path->items[move];
        bool is_diagonal = from.row != to.row && from.col != to.col;
        steps.diagonals += is_diagonal;
        steps.straights += !is_diagonal;
    }
    return steps;
}

/* A path that was too long is one more choice, and may be a closer one than the solver has room for here. */
static void narrow_by_failure(const failure *failed, range *lengths) {
    const problem *asked = &failed->asked.problem;
    uint32_t plain = GB_EIGHT_MOVES | GB_ANY_CORNERS | GB_PRICE_RULES;
    if (failed->seen.found.kind != FINDING_TOO_LONG) return;
    if (asked->world->features & ~plain || problem_count_steps(asked, STEP_EDIT) > 0) return;
    route best = {0};
    reference *search = reference_create(asked->world);
    reference_route(search, asked->steps.items[asked->steps.count - 1].query, &best);
    reference_destroy(search);
    trade taken = count_steps(&failed->seen.path), passed_over = count_steps(&best);
    LIST_FREE(&best);

    int32_t more_diagonals = taken.diagonals - passed_over.diagonals;
    if (more_diagonals == 0) return;
    double ratio = (double)(passed_over.straights - taken.straights) / more_diagonals;
    if (ratio <= lengths->least || ratio >= lengths->most) return;
    *(more_diagonals > 0 ? &lengths->most : &lengths->least) = ratio;
}

bool takes_diagonals(solver_probe *probe) {
    gb_rules rules = probe->rules;
    rules.moves = 8;
    const char *maps[] = {"../..", ".9/9."};
    for (size_t index = 0; index < COUNT_OF(maps); index++) {
        probe_ask_rows(probe, maps[index], rules, (gb_query){{0, 0}, {1, 1}});
        if (probe->path.count == 2) return true;
    }
    return false;
}

static diagonal_fit fit_to_report(double reported, double expected) {
    if (reported < 1 || reported > 2) return (diagonal_fit){.length = NAN};
    double error = (float)reported == reported ? FLT_EPSILON : 1e-12;
    return (diagonal_fit){roundest_in((range){reported - error, reported + error}, expected), FIT_REPORTED};
}

static range with_rounding(range lengths) {
    return (range){lengths.least - 2 * FLT_EPSILON, lengths.most + 2 * FLT_EPSILON};
}

/* Costs give the finer fit. But on a 2x2 map, a search that keeps its first way to a cell also seems to have
 * cheap diagonals, so where costs and walls disagree, the walls decide. */
static diagonal_fit fit_to_choices(solver_probe *probe, gb_rules rules, const failure *failed) {
    double expected = gb_rules_diagonal_cost(&rules);
    range by_walls = {1, 2}, by_costs = {1, 2};
    int32_t few = max_diagonals_by_walls(probe, DIAGONALS_FOR_ROUGH_FIT);
    bool walls_fit = narrow_by_choices(probe, rules, offer_by_walls, few, &by_walls);

    if (probe_may_use(probe, GB_COSTS) &&
        narrow_by_choices(probe, rules, offer_by_costs, MAX_DIAGONALS_BY_COSTS, &by_costs)) {
        narrow_by_failure(failed, &by_costs);
        double length = roundest_in(with_rounding(by_costs), expected);
        /* A mistake can make a search take the diagonals every time, or never. */
        bool chose_both_ways = by_walls.least > 1 && by_walls.most < 2;
        if (contains(by_walls, length))
            return (diagonal_fit){length, chose_both_ways ? FIT_TO_BOTH : FIT_TO_COSTS};
        range between = {fmin(length, expected), fmax(length, expected)};
        bool walls_can_tell = trade_within(between, few).diagonals > 0;
        if (!walls_can_tell) return (diagonal_fit){length, FIT_TO_COSTS};
        if (!chose_both_ways) return (diagonal_fit){.length = NAN};
    }
    int32_t many = max_diagonals_by_walls(probe, MAX_DIAGONALS_BY_WALLS);
    if (!walls_fit || !narrow_by_choices(probe, rules, offer_by_walls, many, &by_walls))
        return (diagonal_fit){.length = NAN};
    narrow_by_failure(failed, &by_walls);
    return (diagonal_fit){roundest_in(with_rounding(by_walls), expected), FIT_TO_WALLS};
}

diagonal_fit fit_diagonal(solver_probe *probe, const failure *failed) {
    gb_rules rules = probe->rules;
    rules.moves = 8;
    diagonal_fit none = {.length = NAN};
    if (!is_answer(probe_ask_rows(probe, "../..", rules, (gb_query){{0, 0}, {1, 1}}))) return none;
    if (!isnan(probe->cost)) return fit_to_report(probe->cost, gb_rules_diagonal_cost(&rules));
    return probe->solver.bound > 1 ? none : fit_to_choices(probe, rules, failed);
}
