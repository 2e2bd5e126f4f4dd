/* Each pass takes things away in ever smaller pieces, as in delta debugging (Zeller and Hildebrandt,
 * 2002), so a large case loses half of itself in one attempt. Every success leaves a strictly simpler
 * problem, which is why the passes come to an end. */
#include <string.h>

#include "check/shrinker.h"

/* A pass gives up on a size of piece after this many failures in a row. Attempts on a large case are
 * slow, and one that has to stay large has thousands of pieces that cannot go. */
static size_t max_failures(const shrinker *work) {
    return raw_cells(&work->best) + work->best.steps.count > 1024 ? 4 : 64;
}

static size_t power_of_two_within(size_t count) {
    size_t power = 1;
    while (power * 2 <= count) power *= 2;
    return power;
}

/* ---- Steps -------------------------------------------------------------------------------- */

static bool try_without_steps(shrinker *work, size_t first, size_t count) {
    raw_problem attempt = raw_clone(&work->best);
    raw_remove_steps(&attempt, first, count);
    return shrinker_try(work, attempt);
}

/* Drops the steps before `first`, and makes their edits part of the map. */
static bool try_starting_at(shrinker *work, size_t first) {
    if (first == 0 || first >= work->best.steps.count) return false;
    raw_problem attempt = raw_clone(&work->best);
    for (size_t index = 0; index < first; index++) {
        const step *skipped = &attempt.steps.items[index];
        if (skipped->kind != STEP_EDIT) continue;
        size_t cell = raw_index(&attempt, skipped->edit.cell);
        attempt.tiles[cell] = skipped->edit.tile;
        raw_set_cost(&attempt, cell, skipped->edit.cost);
    }
    raw_remove_steps(&attempt, 0, first);
    return shrinker_try(work, attempt);
}

static void drop_steps(shrinker *work) {
    try_starting_at(work, work->best.steps.count - 1);
    while (work->best.steps.count > 0 && work->best.steps.items[0].kind == STEP_EDIT &&
           try_starting_at(work, 1))
        continue;
    for (size_t piece = power_of_two_within(work->best.steps.count); piece > 0; piece /= 2) {
        size_t failures = 0, end = work->best.steps.count;
        for (; end > 0 && failures < max_failures(work) && !work->out_of_time;
             end -= end < piece ? end : piece) {
            size_t count = end < piece ? end : piece;
            if (count < work->best.steps.count)
                failures = try_without_steps(work, end - count, count) ? 0 : failures + 1;
        }
    }
}

/* ---- Rows and columns --------------------------------------------------------------------- */

static bool try_without_lines(shrinker *work, axis along, int32_t first, int32_t count) {
    int32_t side = lines_along(&work->best, along);
    if (work->out_of_time || count >= side || first < 0 || first + count > side) return false;
    return shrinker_try(work, copy_without_lines(&work->best, along, first, count));
}

static void drop_lines_of(shrinker *work, axis along, int32_t piece) {
    while (try_without_lines(work, along, lines_along(&work->best, along) - piece, piece)) continue;
    size_t failures = 0;
    for (int32_t first = 0;
         first + piece < lines_along(&work->best, along) && failures < max_failures(work);) {
        bool dropped = try_without_lines(work, along, first, piece);
        failures = dropped ? 0 : failures + 1;
        if (!dropped) first += piece;
    }
}

static void drop_lines(shrinker *work) {
    int32_t longer = work->best.rows > work->best.cols ? work->best.rows : work->best.cols;
    for (int32_t piece = (int32_t)power_of_two_within((size_t)longer); piece > 0; piece /= 2) {
        drop_lines_of(work, AXIS_ROWS, piece);
        drop_lines_of(work, AXIS_COLS, piece);
    }
}

/* A diagonal gets shorter only when a row and a column go together. */
static void drop_crosses(shrinker *work) {
    if (raw_cells(&work->best) > 150) return;
    for (int32_t row = 0; row < work->best.rows; row++)
        for (int32_t col = 0; col < work->best.cols; col++) {
            if (work->best.rows < 2 || work->best.cols < 2 || row >= work->best.rows) return;
            raw_problem shorter = copy_without_lines(&work->best, AXIS_ROWS, row, 1);
            shrinker_try(work, copy_without_lines(&shorter, AXIS_COLS, col, 1));
            raw_free(&shorter);
        }
}

/* ---- Rules -------------------------------------------------------------------------------- */

static bool are_same_rules(const gb_rules *a, const gb_rules *b) {
    return a->moves == b->moves && a->corners == b->corners && a->objective == b->objective &&
           a->heuristic == b->heuristic && a->breaks == b->breaks && a->energy == b->energy &&
           a->torus == b->torus && strcmp(a->order, b->order) == 0 && a->pricing == b->pricing &&
           gb_rules_diagonal_cost(a) == gb_rules_diagonal_cost(b);
}

static bool try_rules(shrinker *work, gb_rules rules) {
    if (are_same_rules(&rules, &work->best.rules)) return false;
    raw_problem attempt = raw_clone(&work->best);
    attempt.rules = rules;
    return shrinker_try(work, attempt);
}

enum {
    ORDER,
    HEURISTIC,
    OBJECTIVE,
    ENERGY,
    BREAKS,
    TORUS,
    PRICING,
    DIAGONAL,
    CORNERS,
    MOVES,
    DROPPABLE_RULES
};

static gb_rules without_rule(gb_rules rules, int rule) {
    gb_rules plain = gb_default_rules();
    if (rule == ORDER) memcpy(rules.order, plain.order, sizeof rules.order);
    if (rule == HEURISTIC) rules.heuristic = plain.heuristic;
    if (rule == OBJECTIVE) rules.objective = plain.objective;
    if (rule == ENERGY) rules.energy = plain.energy;
    if (rule == BREAKS) rules.breaks = plain.breaks;
    if (rule == TORUS) rules.torus = plain.torus;
    if (rule == PRICING) rules.pricing = plain.pricing;
    if (rule == DIAGONAL) gb_rules_set_diagonal_cost(&rules, GB_SQRT2);
    if (rule == CORNERS || rule == MOVES) rules.corners = plain.corners;
    if (rule == MOVES) rules.moves = plain.moves;
    return rules;
}

static void lower_budgets(shrinker *work) {
    for (int32_t less = work->best.rules.breaks / 2; less > 0; less /= 2) {
        gb_rules rules = work->best.rules;
        rules.breaks -= less;
        if (rules.breaks > 0) try_rules(work, rules);
    }
    for (int32_t less = work->best.rules.energy / 2; less > 0; less /= 2) {
        gb_rules rules = work->best.rules;
        rules.energy -= less;
        if (rules.energy > 0) try_rules(work, rules);
    }
}

static bool try_without_teleporters(shrinker *work, size_t first, size_t count) {
    raw_problem attempt = raw_clone(&work->best);
    gb_teleporter *gap = &attempt.teleporters.items[first];
    attempt.teleporters.count -= count;
    memmove(gap, gap + count, (attempt.teleporters.count - first) * sizeof *gap);
    return shrinker_try(work, attempt);
}

static void drop_teleporters(shrinker *work) {
    for (size_t piece = power_of_two_within(work->best.teleporters.count); piece > 0; piece /= 2)
        for (size_t end = work->best.teleporters.count; end > 0 && !work->out_of_time;) {
            size_t count = end < piece ? end : piece;
            end -= count;
            try_without_teleporters(work, end, count);
        }
}

static void drop_rules(shrinker *work) {
    if (!work->plan->keep_rules) {
        for (int rule = 0; rule < DROPPABLE_RULES; rule++)
            try_rules(work, without_rule(work->best.rules, rule));
        lower_budgets(work);
    }
    drop_teleporters(work);
}

/* ---- Cells -------------------------------------------------------------------------------- */

/* Simplifies one cell. False if there was nothing to change. */
typedef bool cell_change(raw_problem *raw, size_t index);

static bool clear_tile(raw_problem *raw, size_t index) {
    if (raw->tiles[index] == GB_TILE_OPEN) return false;
    if (raw->tiles[index] == GB_TILE_WALL) raw_set_cost(raw, index, 1);
    raw->tiles[index] = GB_TILE_OPEN;
    return true;
}

static bool flatten_cost(raw_problem *raw, size_t index) {
    if (raw->tiles[index] == GB_TILE_WALL || raw_cost(raw, index) == 1) return false;
    raw->costs[index] = 1;
    return true;
}

static void change_cells(shrinker *work, cell_change *change) {
    size_t cells = raw_cells(&work->best);
    size_t finest = cells > 4096 ? cells / 16 : 1;
    for (size_t piece = power_of_two_within(2 * cells - 1); piece >= finest; piece /= 2) {
        size_t failures = 0;
        for (size_t first = 0; first < cells && failures < max_failures(work) && !work->out_of_time;
             first += piece) {
            raw_problem attempt = raw_clone(&work->best);
            bool changed = false;
            for (size_t index = first; index < first + piece && index < cells; index++)
                changed |= change(&attempt, index);
            if (changed)
                failures = shrinker_try(work, attempt) ? 0 : failures + 1;
            else
                raw_free(&attempt);
        }
    }
}

/* ---- Prices ------------------------------------------------------------------------------- */

/* Prices are numbered: the cells', then the teleporters', then the edits'. NULL where there is none. */
static double *price_at(raw_problem *raw, size_t place) {
    size_t cells = raw_cells(raw), links = raw->teleporters.count;
    if (place < cells) return raw->costs && raw->tiles[place] != GB_TILE_WALL ? &raw->costs[place] : NULL;
    if (place < cells + links) return &raw->teleporters.items[place - cells].price;
    step *owner = &raw->steps.items[place - cells - links];
    return owner->kind == STEP_EDIT && owner->edit.tile != GB_TILE_WALL ? &owner->edit.cost : NULL;
}

/* Whole numbers are plainest, then halves, tenths and thousandths. Among equals, the nearer to 1 wins. */
static bool is_plainer(double price, double than) {
    static const double denominators[] = {1, 2, 10, 1000};
    for (size_t index = 0; index < COUNT_OF(denominators); index++) {
        bool fits = round(price * denominators[index]) / denominators[index] == price;
        bool other_fits = round(than * denominators[index]) / denominators[index] == than;
        if (fits && other_fits) return fabs(price - 1.01) < fabs(than - 1.01);
        if (fits || other_fits) return fits;
    }
    return false;
}

enum { PLAINER_PRICES = 9 };

static double plainer_price(double price, int choice) {
    double others[PLAINER_PRICES] = {1,
                                     2,
                                     3,
                                     ceil(price / 16),
                                     ceil(price / 2),
                                     price < 20 ? ceil(price - 1) : round(price),
                                     0.5,
                                     round(price * 10) / 10,
                                     round(price * 1000) / 1000};
    return is_plainer(others[choice], price) ? others[choice] : price;
}

static void try_prices(shrinker *work, size_t first, size_t count, int choice) {
    raw_problem attempt = raw_clone(&work->best);
    bool changed = false;
    for (size_t place = first; place < first + count; place++) {
        double *price = price_at(&attempt, place);
        if (!price || plainer_price(*price, choice) == *price) continue;
        *price = plainer_price(*price, choice);
        changed = true;
    }
    if (changed)
        shrinker_try(work, attempt);
    else
        raw_free(&attempt);
}

static void simplify_prices(shrinker *work) {
    size_t places = raw_cells(&work->best) + work->best.teleporters.count + work->best.steps.count;
    for (int choice = 0; choice < PLAINER_PRICES && !work->out_of_time; choice++)
        try_prices(work, 0, places, choice);
    for (size_t place = 0; place < places && places <= 128; place++)
        for (int choice = 0; choice < PLAINER_PRICES; choice++) try_prices(work, place, 1, choice);
}

/* ---- Endpoints ---------------------------------------------------------------------------- */

static void bring_closer(shrinker *work, size_t index, bool moves_start, axis along) {
    gb_query query = work->best.steps.items[index].query;
    int32_t apart = along == AXIS_ROWS ? query.goal.row - query.start.row : query.goal.col - query.start.col;
    for (int32_t shift = moves_start ? apart : -apart; shift != 0 && !work->out_of_time; shift /= 2) {
        raw_problem attempt = raw_clone(&work->best);
        gb_query *moved = &attempt.steps.items[index].query;
        gb_cell *end = moves_start ? &moved->start : &moved->goal;
        *(along == AXIS_ROWS ? &end->row : &end->col) += shift;
        if (shrinker_try(work, attempt)) return;
    }
}

static void move_endpoints(shrinker *work) {
    for (size_t index = 0; index < work->best.steps.count && work->best.steps.count <= 4; index++)
        for (int way = 0; way < 4 && work->best.steps.items[index].kind == STEP_QUERY; way++)
            bring_closer(work, index, way % 2, way / 2 ? AXIS_COLS : AXIS_ROWS);
}

/* Makes the middle queries of a long sequence all the same, which is easier to read. */
static void repeat_queries(shrinker *work) {
    size_t count = work->best.steps.count;
    for (size_t kept = 1; kept <= 32 && kept + 8 < count; kept *= 2) {
        raw_problem attempt = raw_clone(&work->best);
        step *steps = attempt.steps.items;
        bool changed = false;
        for (size_t index = kept + 1; index + 1 < count; index++) {
            if (steps[index].kind != STEP_QUERY || steps[kept].kind != STEP_QUERY) continue;
            changed |= memcmp(&steps[index].query, &steps[kept].query, sizeof(gb_query)) != 0;
            steps[index].query = steps[kept].query;
        }
        if (!changed) raw_free(&attempt);
        if (!changed || shrinker_try(work, attempt)) return;
    }
}

static void clear_tiles(shrinker *work) { change_cells(work, clear_tile); }
static void flatten_costs(shrinker *work) { change_cells(work, flatten_cost); }

void shrink_greedily(shrinker *work) {
    static void (*const passes[])(shrinker *) = {drop_steps,     drop_lines,      drop_rules,
                                                 repeat_queries, clear_tiles,     flatten_costs,
                                                 move_endpoints, simplify_prices, drop_crosses};
    size_t idle = 0;
    for (size_t pass = 0; idle < COUNT_OF(passes) && !work->out_of_time;
         pass = (pass + 1) % COUNT_OF(passes)) {
        size_t successes = work->successes;
        passes[pass](work);
        idle = work->successes > successes ? 0 : idle + 1;
    }
}
