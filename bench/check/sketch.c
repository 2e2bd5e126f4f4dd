#include "check/sketch.h"

#include <string.h>

sketch sketch_create(int32_t rows, int32_t cols, gb_rules rules) {
    sketch draft = {.rows = rows, .cols = cols, .rules = rules};
    draft.tiles = must_allocate(sketch_cells(&draft), 1);
    return draft;
}

sketch sketch_clone(const sketch *original) {
    sketch copy = {.rows = original->rows, .cols = original->cols, .rules = original->rules};
    copy.tiles = must_copy(original->tiles, sketch_cells(original), 1);
    if (original->costs) copy.costs = must_copy(original->costs, sketch_cells(original), sizeof(double));
    for (size_t link = 0; link < original->teleporters.count; link++)
        LIST_PUSH(&copy.teleporters, original->teleporters.items[link]);
    for (size_t index = 0; index < original->steps.count; index++) {
        LIST_PUSH(&copy.steps, original->steps.items[index]);
        copy.steps.items[index].has_optimum = false;
    }
    return copy;
}

sketch sketch_of(const problem *instance) {
    const gb_world *world = instance->world;
    sketch borrowed = {
        .rows = world->rows,
        .cols = world->cols,
        .tiles = (uint8_t *)world->tiles,
        .costs = (double *)world->costs,
        .rules = world->rules,
        .teleporters = {.items = (gb_teleporter *)world->teleporters, .count = world->teleporter_count},
        .steps = instance->steps};
    return sketch_clone(&borrowed);
}

void sketch_free(sketch *draft) {
    free(draft->tiles);
    free(draft->costs);
    LIST_FREE(&draft->teleporters);
    LIST_FREE(&draft->steps);
    *draft = (sketch){0};
}

static bool fill_world(const sketch *draft, gb_world *world) {
    memcpy(gb_world_draft_tiles(world), draft->tiles, sketch_cells(draft));
    if (draft->costs) {
        double *costs = gb_world_draft_costs(world);
        if (!costs) return false;
        for (size_t index = 0; index < sketch_cells(draft); index++)
            costs[index] = draft->tiles[index] == GB_TILE_WALL ? 1 : draft->costs[index];
    }
    if (gb_world_commit(world, NULL) != GB_OK || gb_world_set_rules(world, &draft->rules, NULL) != GB_OK)
        return false;
    for (size_t link = 0; link < draft->teleporters.count; link++)
        if (gb_world_add_teleporter(world, draft->teleporters.items[link], NULL) != GB_OK) return false;
    return true;
}

bool sketch_build(const sketch *draft, problem *built) {
    *built = (problem){0};
    if (gb_world_create(draft->rows, draft->cols, &built->world, NULL) != GB_OK) return false;
    if (!fill_world(draft, built->world)) {
        problem_free(built);
        return false;
    }
    for (size_t index = 0; index < draft->steps.count; index++)
        LIST_PUSH(&built->steps, draft->steps.items[index]);
    return true;
}

void sketch_set_cost(sketch *draft, size_t index, double cost) {
    if (!draft->costs) {
        if (cost == 1) return;
        draft->costs = must_allocate(sketch_cells(draft), sizeof *draft->costs);
        for (size_t other = 0; other < sketch_cells(draft); other++) draft->costs[other] = 1;
    }
    draft->costs[index] = cost;
}

void sketch_add_query(sketch *draft, gb_query query) {
    LIST_PUSH(&draft->steps, (step){.kind = STEP_QUERY, .query = query});
}

void sketch_remove_steps(sketch *draft, size_t first, size_t count) {
    step *gap = draft->steps.items + first;
    memmove(gap, gap + count, (draft->steps.count - first - count) * sizeof *gap);
    draft->steps.count -= count;
}

gb_cell random_cell(const sketch *draft, rng *random) {
    int32_t row = rng_between(random, 0, draft->rows - 1);
    return (gb_cell){row, rng_between(random, 0, draft->cols - 1)};
}

gb_cell random_open_cell(const sketch *draft, rng *random) {
    gb_cell cell = random_cell(draft, random);
    for (int tries = 0; tries < 32 && draft->tiles[sketch_index(draft, cell)] == GB_TILE_WALL; tries++)
        cell = random_cell(draft, random);
    return cell;
}

typedef struct {
    const sketch *original;
    sketch *smaller;
    axis along;
    int32_t first, count;
} cut;

static int32_t *line_of(gb_cell *cell, axis along) { return along == AXIS_ROWS ? &cell->row : &cell->col; }

static bool is_cut_away(const cut *made, gb_cell cell) {
    int32_t line = *line_of(&cell, made->along);
    return line >= made->first && line < made->first + made->count;
}

static gb_cell cell_after_cut(const cut *made, gb_cell cell) {
    gb_cell moved = cell;
    int32_t *line = line_of(&moved, made->along);
    if (!is_cut_away(made, cell)) {
        if (*line >= made->first) *line -= made->count;
        return moved;
    }
    bool nothing_after = made->first == sketch_side(made->smaller, made->along);
    bool nearer_before = made->first > 0 && *line - made->first < (made->count + 1) / 2;
    *line = nothing_after || nearer_before ? made->first - 1 : made->first;
    uint8_t *tile = &made->smaller->tiles[sketch_index(made->smaller, moved)];
    if (*tile == GB_TILE_WALL) *tile = made->original->tiles[sketch_index(made->original, cell)];
    return moved;
}

static void copy_cells(const cut *made) {
    size_t kept = 0;
    for (gb_cell cell = {0, 0}; cell.row < made->original->rows; cell.row++)
        for (cell.col = 0; cell.col < made->original->cols; cell.col++) {
            if (is_cut_away(made, cell)) continue;
            size_t index = sketch_index(made->original, cell);
            made->smaller->tiles[kept] = made->original->tiles[index];
            if (made->original->costs) sketch_set_cost(made->smaller, kept, made->original->costs[index]);
            kept++;
        }
}

sketch sketch_without_lines(const sketch *original, axis along, int32_t first, int32_t count) {
    sketch smaller = sketch_create(original->rows - (along == AXIS_ROWS ? count : 0),
                                   original->cols - (along == AXIS_COLS ? count : 0), original->rules);
    cut made = {original, &smaller, along, first, count};
    copy_cells(&made);
    for (size_t index = 0; index < original->teleporters.count; index++) {
        gb_teleporter link = original->teleporters.items[index];
        link.a = cell_after_cut(&made, link.a);
        link.b = cell_after_cut(&made, link.b);
        if (!gb_same_cell(link.a, link.b)) LIST_PUSH(&smaller.teleporters, link);
    }
    for (size_t index = 0; index < original->steps.count; index++) {
        step moved = original->steps.items[index];
        if (moved.kind == STEP_EDIT) {
            if (is_cut_away(&made, moved.edit.cell)) continue;
            moved.edit.cell = cell_after_cut(&made, moved.edit.cell);
        } else {
            moved.query.start = cell_after_cut(&made, moved.query.start);
            moved.query.goal = cell_after_cut(&made, moved.query.goal);
        }
        LIST_PUSH(&smaller.steps, moved);
    }
    return smaller;
}
