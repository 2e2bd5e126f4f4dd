/* Breadth-first search over states, with keys, wall breaks and energy. */
#include <gridbench/solver.h>

#include "fault.h"

typedef struct {
    gb_state state;
    size_t parent;
} entry;

static size_t energy_levels(const gb_world *world) {
    return (size_t)(world->rules.energy < 0 ? 1 : world->rules.energy + 2);
}

static size_t state_count(const gb_world *world) {
    return gb_cell_count(world) * (world->features & GB_KEYS ? 256 : 1) * (size_t)(world->rules.breaks + 1) *
           energy_levels(world);
}

static size_t mark_of(const gb_world *world, gb_state state) {
    size_t mark = world->features & GB_KEYS && !has_fault("visited-by-cell") ? state.keys : 0;
    mark = mark * (size_t)(world->rules.breaks + 1) +
           (has_fault("visited-ignores-breaks") ? 0 : (size_t)state.breaks_used);
    mark =
        mark * energy_levels(world) + (has_fault("visited-ignores-energy") ? 0 : (size_t)state.energy_used);
    return mark * gb_cell_count(world) + gb_index(world, state.cell);
}

static void take_key(const gb_world *world, gb_state *state) {
    uint8_t tile = world->tiles[gb_index(world, state->cell)];
    if (gb_is_key(tile)) state->keys |= 1U << (tile - GB_TILE_KEY);
}

static bool enter(const gb_world *world, gb_state *state) {
    if (!gb_contains(world, state->cell)) return false;
    uint8_t tile = world->tiles[gb_index(world, state->cell)];
    if (tile == GB_TILE_WALL && ++state->breaks_used > world->rules.breaks) return false;
    if (gb_is_door(tile) &&
        !(has_fault("any-key-opens") ? state->keys : state->keys >> (tile - GB_TILE_DOOR) & 1))
        return false;
    take_key(world, state);
    if (world->rules.energy == GB_UNLIMITED_ENERGY) return true;
    if (tile == GB_TILE_REFILL && has_fault("refills-before-paying")) state->energy_used = -1;
    if (++state->energy_used > world->rules.energy) return false;
    if (tile == GB_TILE_REFILL) state->energy_used = 0;
    return true;
}

static gb_status explore(const gb_world *world, gb_query query, entry *queue, bool *visited, gb_path *path) {
    static const gb_cell moves[] = {{0, -1}, {-1, 0}, {0, 1}, {1, 0}};
    queue[0] = (entry){{.cell = query.start}, SIZE_MAX};
    if (!has_fault("key-under-start-missed")) take_key(world, &queue[0].state);
    visited[mark_of(world, queue[0].state)] = true;
    size_t front = 0, back = 1;
    for (; front < back && !gb_same_cell(queue[front].state.cell, query.goal); front++)
        for (int move = 0; move < 4; move++) {
            gb_state next = queue[front].state;
            next.cell = (gb_cell){next.cell.row + moves[move].row, next.cell.col + moves[move].col};
            if (!enter(world, &next) || visited[mark_of(world, next)]) continue;
            visited[mark_of(world, next)] = true;
            queue[back++] = (entry){next, front};
        }
    for (; front < back; front = queue[front].parent)
        if (!gb_path_append(path, queue[front].state.cell)) return GB_NO_MEMORY;
    gb_path_reverse(path);
    return GB_OK;
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    const gb_world *world = context->world;
    if (!gb_is_open(world, query.start) || !gb_is_open(world, query.goal)) return GB_OK;
    entry *queue = malloc(state_count(world) * sizeof *queue);
    bool *visited = calloc(state_count(world), sizeof *visited);
    gb_status status = queue && visited ? explore(world, query, queue, visited, path) : GB_NO_MEMORY;
    free(queue);
    free(visited);
    return status;
}

GB_PLUGIN(.name = "faulty-layered", .features = GB_FOUR_MOVES | GB_KEYS | GB_BREAKS | GB_ENERGY,
          .max_cells = 200, .solve = solve)
