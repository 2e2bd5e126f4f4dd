#include "check/cases/questions.h"

#include <string.h>

#include "check/cases/furnish.h"
#include "check/cases/layouts.h"
#include "check/reference.h"

static gb_cell border_cell(const sketch *draft, rng *random) {
    gb_cell cell = random_cell(draft, random);
    int sides = rng_between(random, 1, 3);
    if (sides & 1) cell.row = rng_chance(random, 0.5) ? 0 : draft->rows - 1;
    if (sides & 2) cell.col = rng_chance(random, 0.5) ? 0 : draft->cols - 1;
    return cell;
}

static gb_cell cell_near(const sketch *draft, gb_cell centre, int32_t reach, rng *random) {
    gb_cell cell = centre;
    cell.row += rng_between(random, -reach, reach);
    cell.col += rng_between(random, -reach, reach);
    return sketch_contains(draft, cell) ? cell : centre;
}

static gb_query next_query(const sketch *draft, const gb_query *previous, rng *random) {
    gb_query query = {.start = random_open_cell(draft, random)};
    query.goal = random_open_cell(draft, random);
    switch (rng_below(random, 24)) {
    case 0: return (gb_query){query.start, query.start};
    case 1: return (gb_query){random_cell(draft, random), query.goal};
    case 2: return (gb_query){query.start, random_cell(draft, random)};
    case 3: query.start = random_cell(draft, random); return (gb_query){query.start, query.start};
    case 4: return (gb_query){query.start, cell_near(draft, query.start, 2, random)};
    case 5: return (gb_query){query.start, {query.start.row, query.goal.col}};
    case 6: return (gb_query){query.start, {query.goal.row, query.start.col}};
    case 7: return (gb_query){border_cell(draft, random), query.goal};
    case 8: return (gb_query){query.start, border_cell(draft, random)};
    case 9:
    case 10:
        query.start = border_cell(draft, random);
        return (gb_query){query.start, border_cell(draft, random)};
    case 11: return previous ? *previous : query;
    case 12: return previous ? (gb_query){previous->goal, previous->start} : query;
    case 13: return previous ? (gb_query){previous->start, query.goal} : query;
    case 14: return previous ? (gb_query){query.start, previous->goal} : query;
    default: return query;
    }
}

static const gb_query *last_query(const sketch *draft) {
    for (size_t index = draft->steps.count; index-- > 0;)
        if (draft->steps.items[index].kind == STEP_QUERY) return &draft->steps.items[index].query;
    return NULL;
}

void add_queries(sketch *draft, size_t count, rng *random) {
    while (count-- > 0) sketch_add_query(draft, next_query(draft, last_query(draft), random));
}

/* Most often between the endpoints of the query, where it can change the answer. */
static gb_edit next_edit(const sketch *now, gb_query query, uint32_t features, rng *random) {
    double along = rng_unit(random);
    gb_cell between = {query.start.row + (int32_t)lround(along * (query.goal.row - query.start.row)),
                       query.start.col + (int32_t)lround(along * (query.goal.col - query.start.col))};
    gb_cell cell = rng_chance(random, 0.6) ? cell_near(now, between, 1, random) : random_cell(now, random);
    gb_edit edit = {cell, GB_TILE_OPEN, random_cost(now, features, random)};
    if (now->tiles[sketch_index(now, cell)] != GB_TILE_WALL &&
        rng_chance(random, features & GB_COSTS ? 0.5 : 0.9))
        edit = (gb_edit){cell, GB_TILE_WALL, 1};
    else if (rng_chance(random, 0.2))
        edit.tile = now->tiles[rng_below(random, sketch_cells(now))];
    return edit;
}

void add_queries_and_edits(sketch *draft, size_t count, uint32_t features, rng *random) {
    sketch now = sketch_clone(draft);
    while (count-- > 0) {
        gb_query query = next_query(&now, last_query(draft), random);
        if (rng_chance(random, 0.7)) sketch_add_query(draft, query);
        for (int edits = rng_between(random, 1, 3); edits > 0; edits--) {
            gb_edit edit = next_edit(&now, query, features, random);
            now.tiles[sketch_index(&now, edit.cell)] = edit.tile;
            LIST_PUSH(&draft->steps, (step){.kind = STEP_EDIT, .edit = edit});
        }
        sketch_add_query(draft, query);
    }
    sketch_free(&now);
}

static int32_t straight_line(gb_query query) {
    return abs(query.start.row - query.goal.row) + abs(query.start.col - query.goal.col);
}

void add_telling_query(sketch *draft, rng *random) {
    problem built;
    if (!sketch_build(draft, &built)) return;
    reference *search = reference_create(built.world);
    gb_query best = {{0, 0}, {0, 0}};
    double best_worth = -1;
    int tries = rng_chance(random, 0.25) ? 1 : rng_between(random, 2, 6);
    for (int drawn = 0; tries > 0 && drawn < 64; drawn++) {
        gb_query query = next_query(draft, NULL, random);
        if (gb_same_cell(query.start, query.goal) || !gb_is_open(built.world, query.start) ||
            !gb_is_open(built.world, query.goal))
            continue;
        double cost = reference_cost(search, query);
        double worth = isinf(cost) ? 0 : cost + 2 * fmin(cost - straight_line(query), 4);
        if (worth > best_worth) best = query, best_worth = worth;
        tries--;
    }
    sketch_add_query(draft, best);
    reference_destroy(search);
    problem_free(&built);
}

/* The map is 36 sealed corridors, so a query leaves marks in its own alone. */
static gb_query corridor(size_t number) {
    gb_cell start = {(int32_t)(number / 6 * 2), (int32_t)(number % 6 * 5)};
    return (gb_query){start, {start.row, start.col + 3}};
}

void add_wrapping_queries(sketch *draft, size_t longest) {
    memset(draft->tiles, GB_TILE_WALL, sketch_cells(draft));
    for (size_t number = 0; number < 36; number++)
        memset(draft->tiles + sketch_index(draft, corridor(number).start), GB_TILE_OPEN, 4);
    for (size_t count = 0; count < longest + 64; count++) sketch_add_query(draft, corridor(0));

    /* A counter that goes up by two, or has a sign, wraps in half the time. */
    const size_t periods[] = {longest / 2, longest};
    step *steps = draft->steps.items;
    size_t unused = 1;
    for (size_t which = 0; which < COUNT_OF(periods); which++) {
        /* Cells that were never stamped look visited when the counter is back at 0... */
        for (size_t index = periods[which] - 3; index <= periods[which] + 1; index++)
            steps[index].query = corridor(unused++);
        /* ...and old stamps look new after one whole period, which may skip a value or two. */
        for (size_t period = periods[which] - 2; period <= periods[which]; period++, unused++)
            steps[2 * unused].query = steps[2 * unused + period].query = corridor(unused);
    }
}
