#include "solvers/buckets/map.h"

#include <stdlib.h>

#include "solvers/cpu.h"

enum { COST_SAMPLES = 128, CHEAP_ONE_IN = 16 };

static bool has(unsigned set, int row_step, int col_step) {
    int slot = (row_step + 1) * 3 + col_step + 1;
    return set >> (slot > 4 ? slot - 1 : slot) & 1;
}

static bool is_legal(const gb_rules *rules, unsigned open, int row_step, int col_step) {
    if (!has(open, row_step, col_step)) return false;
    if (row_step == 0 || col_step == 0) return true;
    int walls_passed = !has(open, row_step, 0) + !has(open, 0, col_step);
    return rules->moves == 8 && walls_passed <= (int)rules->corners;
}

static void fill_tables(gb_bucket_map *map, const gb_world *world) {
    for (int direction = 0; direction < GB_DIRECTIONS; direction++) {
        int row_step = GB_DIRECTION_ROW[direction], col_step = GB_DIRECTION_COL[direction];
        bool longer = row_step && col_step && world->rules.objective == GB_MINIMIZE_COST;
        map->offset[direction] = row_step * world->cols + col_step;
        map->length[direction] = longer ? gb_diagonal_cost(world) : 1;
        for (unsigned set = 0; set < GB_DIRECTION_SETS; set++) {
            map->legal[set] |= is_legal(&world->rules, set, row_step, col_step) << direction;
            if (set >> direction & 1) map->members[set][map->member_count[set]++] = (uint8_t)direction;
        }
    }
}

static void mark_open_neighbors(gb_bucket_map *map, const gb_world *world, int32_t row) {
    for (int direction = 0; direction < GB_DIRECTIONS; direction++) {
        gb_cell first = {row, GB_DIRECTION_COL[direction] < 0};
        gb_cell seen = {row + GB_DIRECTION_ROW[direction], first.col + GB_DIRECTION_COL[direction]};
        if (!gb_contains(world, seen) || !gb_contains(world, first)) continue;

        uint8_t *restrict around = &map->open_around[gb_index(world, first)];
        const uint8_t *restrict tiles = &world->tiles[gb_index(world, seen)];
        uint8_t bit = (uint8_t)(1 << direction);
        int32_t count = world->cols - abs(GB_DIRECTION_COL[direction]);
        for (int32_t i = 0; i < count; i++) around[i] |= tiles[i] != GB_TILE_WALL ? bit : 0;
    }
}

static int compare_costs(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The bucket width comes from a sample. With the least cost, one very cheap cell would make the buckets
 * so narrow that each held a single entry. */
static double sample_cheap_cost(const gb_world *world) {
    const double *costs = gb_bucket_costs(world);
    if (!costs) return 1;
    double samples[COST_SAMPLES];
    size_t count = 0;
    for (uint32_t i = 0; i < COST_SAMPLES; i++) {
        uint32_t fraction = i * UINT32_C(0x9E3779B9); /* steps of the golden ratio spread evenly */
        size_t index = (size_t)((uint64_t)fraction * gb_cell_count(world) >> 32);
        if (world->tiles[index] != GB_TILE_WALL && costs[index] > 0) samples[count++] = costs[index];
    }
    qsort(samples, count, sizeof *samples, compare_costs);
    return count ? samples[count / CHEAP_ONE_IN] : world->least_cost;
}

static bool fits_a_byte(double cost) { return cost <= UINT8_MAX && cost == (uint8_t)cost; }

static gb_status copy_small_costs(gb_bucket_map *map, const gb_context *context) {
    const gb_world *world = context->world;
    const double *costs = gb_bucket_costs(world);
    if (!costs || (world->features & GB_FRACTIONAL_COSTS) || world->greatest_cost > UINT8_MAX) return GB_OK;
    size_t count = gb_cell_count(world);
    uint8_t *bytes = map->byte_costs = gb_allocate(context->allocator, count, sizeof *bytes);
    if (!bytes) return GB_NO_MEMORY;
    for (size_t index = 0; index < count; index++) bytes[index] = (uint8_t)costs[index];
    return GB_OK;
}

gb_status gb_bucket_map_prepare(gb_context *context) {
    const gb_world *world = context->world;
    gb_bucket_map *map = gb_allocate(context->allocator, 1, sizeof *map + gb_cell_count(world));
    if (!map) return GB_NO_MEMORY;
    context->prepared = map;
    map->vector_path = gb_use_vector_path();
    map->cheap_cost = sample_cheap_cost(world);
    fill_tables(map, world);
    for (int32_t row = 0; row < world->rows; row++) mark_open_neighbors(map, world, row);
    gb_status status = gb_teleports_build(&map->teleports, world, context->allocator);
    return status == GB_OK ? copy_small_costs(map, context) : status;
}

gb_status gb_bucket_map_update(gb_context *context, gb_cell changed) {
    const gb_world *world = context->world;
    gb_bucket_map *map = context->prepared;
    if (map->byte_costs) {
        if (!fits_a_byte(gb_cost(world, changed))) return GB_UNSUPPORTED;
        map->byte_costs[gb_index(world, changed)] = (uint8_t)gb_cost(world, changed);
    }
    for (int direction = 0; direction < GB_DIRECTIONS; direction++) {
        gb_cell neighbor = {changed.row - GB_DIRECTION_ROW[direction],
                            changed.col - GB_DIRECTION_COL[direction]};
        if (!gb_contains(world, neighbor)) continue;
        uint8_t *around = &map->open_around[gb_index(world, neighbor)];
        *around = (uint8_t)((*around & ~(1 << direction)) | gb_is_open(world, changed) << direction);
    }
    return GB_OK;
}

void gb_bucket_map_release(gb_context *context) {
    gb_bucket_map *map = context->prepared;
    gb_release(context->allocator, map->byte_costs);
    gb_teleports_release(&map->teleports, context->allocator);
    gb_release(context->allocator, map);
}
