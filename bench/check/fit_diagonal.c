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
/* A solver that adds in single precision cannot tell lengths apart that are much closer. */
#define NARROWEST_RANGE 1e-6

static double roundest_in(range lengths, double expected) {
    if (expected >= lengths.least && expected <= lengths.most) return expected;
    if (GB_SQRT2 >= lengths.least && GB_SQRT2 <= lengths.most) return GB_SQRT2;
    double middle = (lengths.least + lengths.most) / 2, scale = 1;
    for (int decimals = 0; decimals < DBL_DIG; decimals++) {
        double rounded = round(middle * scale) / scale;
        if (rounded >= lengths.least && rounded <= lengths.most) return rounded;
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

static int32_t max_diagonals_by_walls(const solver_probe *probe) {
    double side = fmin(sqrt((double)probe_max_cells(probe)), probe->solver.max_side);
    return (int32_t)fmin(MAX_DIAGONALS_BY_WALLS, (side - 5) / 2);
}

/* False if it gives anything but a legal path. */
static bool narrow_by_choices(solver_probe *probe, gb_rules rules, range *lengths) {
    bool by_costs = probe_may_use(probe, GB_COSTS);
    int32_t max_diagonals = by_costs ? MAX_DIAGONALS_BY_COSTS : max_diagonals_by_walls(probe);
    while (lengths->most - lengths->least > NARROWEST_RANGE) {
        trade offer = trade_within(*lengths, max_diagonals);
        if (offer.diagonals == 0) break;
        raw_problem map = by_costs ? offer_by_costs(offer, rules) : offer_by_walls(offer, rules);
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

/* On a 2x2 map, a search that keeps its first way to a cell also seems to have cheap diagonals. So a length
 * must also foretell a choice on a larger map, where the expected length foretells the other. */
static bool foretells_choice(solver_probe *probe, gb_rules rules, double length) {
    enum { MAX_DIAGONALS = 12 };
    double expected = gb_rules_diagonal_cost(&rules);
    range between = {fmin(length, expected), fmax(length, expected)};
    trade offer = trade_within(between, (int32_t)fmin(MAX_DIAGONALS, max_diagonals_by_walls(probe)));
    if (offer.diagonals == 0) return true;
    raw_problem map = offer_by_walls(offer, rules);
    finding_kind kind = probe_ask(probe, &map);
    raw_free(&map);
    return kind == FINDING_TOO_LONG;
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

double fit_diagonal(solver_probe *probe, const failure *failed) {
    gb_rules rules = probe->rules;
    rules.moves = 8;
    double expected = gb_rules_diagonal_cost(&rules);
    if (!is_answer(probe_ask_rows(probe, "../..", rules, (gb_query){{0, 0}, {1, 1}}))) return NAN;

    double reported = probe->cost;
    if (!isnan(reported)) {
        if (reported < 1 || reported > 2) return NAN;
        double error = (float)reported == reported ? FLT_EPSILON : 1e-12;
        return roundest_in((range){reported - error, reported + error}, expected);
    }
    range lengths = {1, 2};
    if (probe->solver.bound > 1 || !narrow_by_choices(probe, rules, &lengths)) return NAN;
    narrow_by_failure(failed, &lengths);
    double length =
        roundest_in((range){lengths.least - 2 * FLT_EPSILON, lengths.most + 2 * FLT_EPSILON}, expected);
    return foretells_choice(probe, rules, length) ? length : NAN;
}
