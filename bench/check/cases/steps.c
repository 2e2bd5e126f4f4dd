#include "check/cases/parts.h"

#include <string.h>

#include "check/reference.h"

static gb_cell border_cell(const raw_problem *raw, rng *random) {
    gb_cell cell = random_cell(raw, random);
    int sides = rng_between(random, 1, 3);
    if (sides & 1) cell.row = rng_chance(random, 0.5) ? 0 : raw->rows - 1;
    if (sides & 2) cell.col = rng_chance(random, 0.5) ? 0 : raw->cols - 1;
    return cell;
}

static gb_cell cell_near(const raw_problem *raw, gb_cell centre, int32_t reach, rng *random) {
    gb_cell cell = centre;
    cell.row += rng_between(random, -reach, reach);
    cell.col += rng_between(random, -reach, reach);
    return raw_contains(raw, cell) ? cell : centre;
}

static gb_query next_query(const raw_problem *raw, const gb_query *previous, rng *random) {
    gb_query query = random_query(raw, random);
    switch (rng_below(random, 24)) {
    case 0: return (gb_query){query.start, query.start};
    case 1: return (gb_query){random_cell(raw, random), query.goal};
    case 2: return (gb_query){query.start, random_cell(raw, random)};
    case 3: query.start = random_cell(raw, random); return (gb_query){query.start, query.start};
    case 4: return (gb_query){query.start, cell_near(raw, query.start, 2, random)};
    case 5: return (gb_query){query.start, {query.start.row, query.goal.col}};
    case 6: return (gb_query){query.start, {query.goal.row, query.start.col}};
    case 7: return (gb_query){border_cell(raw, random), query.goal};
    case 8: return (gb_query){query.start, border_cell(raw, random)};
    case 9:
    case 10: query.start = border_cell(raw, random); return (gb_query){query.start, border_cell(raw, random)};
    case 11: return previous ? *previous : query;
    case 12: return previous ? (gb_query){previous->goal, previous->start} : query;
    case 13: return previous ? (gb_query){previous->start, query.goal} : query;
    case 14: return previous ? (gb_query){query.start, previous->goal} : query;
    default: return query;
    }
}

static const gb_query *last_query(const raw_problem *raw) {
    for (size_t index = raw->steps.count; index-- > 0;)
        if (raw->steps.items[index].kind == STEP_QUERY) return &raw->steps.items[index].query;
    return NULL;
}

void add_queries(raw_problem *raw, size_t count, rng *random) {
    while (count-- > 0) raw_add_query(raw, next_query(raw, last_query(raw), random));
}

/* Most edits fall between the endpoints of the query, where they can change the answer. */
static gb_edit next_edit(const raw_problem *now, gb_query query, uint32_t features, rng *random) {
    double along = rng_unit(random);
    gb_cell between = {query.start.row + (int32_t)lround(along * (query.goal.row - query.start.row)),
                       query.start.col + (int32_t)lround(along * (query.goal.col - query.start.col))};
    gb_cell cell = rng_chance(random, 0.6) ? cell_near(now, between, 1, random) : random_cell(now, random);
    gb_edit edit = {cell, GB_TILE_OPEN, random_cost(now, features, random)};
    if (now->tiles[raw_index(now, cell)] != GB_TILE_WALL &&
        rng_chance(random, features & GB_COSTS ? 0.5 : 0.9))
        edit = (gb_edit){cell, GB_TILE_WALL, 1};
    else if (rng_chance(random, 0.2))
        edit.tile = now->tiles[rng_below(random, raw_cells(now))];
    return edit;
}

void add_queries_and_edits(raw_problem *raw, size_t count, uint32_t features, rng *random) {
    raw_problem now = raw_clone(raw);
    while (count-- > 0) {
        gb_query query = next_query(&now, last_query(raw), random);
        if (rng_chance(random, 0.7)) raw_add_query(raw, query);
        for (int edits = rng_between(random, 1, 3); edits > 0; edits--) {
            gb_edit edit = next_edit(&now, query, features, random);
            now.tiles[raw_index(&now, edit.cell)] = edit.tile;
            LIST_PUSH(&raw->steps, (step){.kind = STEP_EDIT, .edit = edit});
        }
        raw_add_query(raw, query);
    }
    raw_free(&now);
}

static int32_t straight_line(gb_query query) {
    return abs(query.start.row - query.goal.row) + abs(query.start.col - query.goal.col);
}

void add_detour_query(raw_problem *raw, rng *random) {
    problem built;
    if (!raw_build(raw, &built)) return;
    reference *search = reference_create(built.world);
    gb_query best = {{0, 0}, {0, 0}};
    double best_score = -1;
    int tries = rng_chance(random, 0.25) ? 1 : rng_between(random, 2, 6);
    for (int drawn = 0; tries > 0 && drawn < 64; drawn++) {
        gb_query query = next_query(raw, NULL, random);
        if (gb_same_cell(query.start, query.goal) || !gb_is_open(built.world, query.start) ||
            !gb_is_open(built.world, query.goal))
            continue;
        double cost = reference_cost(search, query);
        double score = isinf(cost) ? 0 : cost + 2 * fmin(cost - straight_line(query), 4);
        tries--;
        if (score <= best_score) continue;
        best = query;
        best_score = score;
    }
    raw_add_query(raw, best);
    reference_destroy(search);
    problem_free(&built);
}

/* The map is 36 sealed corridors, so a query marks cells only in its own corridor. */
static gb_query corridor(size_t number) {
    gb_cell start = {(int32_t)(number / 6 * 2), (int32_t)(number % 6 * 5)};
    return (gb_query){start, {start.row, start.col + 3}};
}

void add_wrapping_queries(raw_problem *raw, size_t longest) {
    memset(raw->tiles, GB_TILE_WALL, raw_cells(raw));
    for (size_t number = 0; number < 36; number++)
        memset(raw->tiles + raw_index(raw, corridor(number).start), GB_TILE_OPEN, 4);
    for (size_t count = 0; count < longest + 64; count++) raw_add_query(raw, corridor(0));

    /* A counter that goes up by two, or has a sign, wraps in half the time. */
    const size_t periods[] = {longest / 2, longest};
    step *steps = raw->steps.items;
    size_t unused = 1;
    for (size_t which = 0; which < COUNT_OF(periods); which++) {
        /* Cells that were never stamped look visited when the counter is back at 0... */
        for (size_t index = periods[which] - 3; index <= periods[which] + 1; index++)
            steps[index].query = corridor(unused++);
        /* ...and old stamps look new after one whole period, which may skip a value or two. */
        for (size_t period = periods[which] - 2; period <= periods[which]; period++) {
            steps[2 * unused].query = steps[2 * unused + period].query = corridor(unused);
            unused++;
        }
    }
}
