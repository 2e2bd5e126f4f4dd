#include "solvers/pocket.h"

#include <stdlib.h>

enum { SIDE = 8, MIDDLE = 4, LAST = SIDE - 1 };
/* A first look costs this many cells of the query's distance a tile. It goes on while tiles are cramped. */
enum { DISTANCE_PER_LOOK = 12, CRAMPED_CELLS = 24 };

#define LEFT_COLUMN UINT64_C(0x0101010101010101)
#define RIGHT_COLUMN (LEFT_COLUMN << LAST)
#define GIVEN_UP (INT64_MIN / 2)

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a row of cells is read as one word");

/* An odd number of tiles, which reach a quarter of the map's side each way. */
static int32_t window_for(int32_t cells) { return 2 * (cells / 4 / SIDE + 1) + 1; }

gb_pocket *gb_pocket_create(const gb_world *world, const gb_allocator *allocator) {
    int32_t down = window_for(world->rows), across = window_for(world->cols);
    size_t count = (size_t)down * (size_t)across;
    gb_pocket *pocket =
        gb_allocate(allocator, 1, sizeof *pocket + count * (sizeof(gb_pocket_tile) + 2 * sizeof(uint32_t)));
    if (!pocket) return NULL;
    pocket->world = world;
    pocket->down = down;
    pocket->across = across;
    pocket->seeded = (uint32_t *)(pocket->tiles + count);
    pocket->flooded = pocket->seeded + count;
    return pocket;
}

static int32_t wrapped(int32_t place, int32_t side) { return (place % side + side) % side; }

GB_NOINLINE uint64_t read_row_across_seam(const gb_world *world, gb_cell first) {
    uint64_t open = 0;
    gb_cell cell = {wrapped(first.row, world->rows), wrapped(first.col, world->cols)};
    for (int bit = 0; bit < SIDE; bit++, cell.col = cell.col + 1 < world->cols ? cell.col + 1 : 0)
        open |= (uint64_t)gb_is_open(world, cell) << bit;
    return open;
}

/* A bit for each of eight cells from `first` on, set if it is open. They may hang over the map's edges. */
GB_INLINE uint64_t read_row(const gb_world *world, gb_cell first) {
    int32_t col = first.col < 0 ? 0 : first.col > world->cols - SIDE ? world->cols - SIDE : first.col;
    bool on_a_row = (uint32_t)first.row < (uint32_t)world->rows;
    if (GB_UNLIKELY(!on_a_row || col != first.col)) {
        if (world->rules.torus) return read_row_across_seam(world, first);
        if (!on_a_row || abs(first.col - col) >= SIDE) return 0;
    }
    uint64_t bytes;
    memcpy(&bytes, &world->tiles[gb_index(world, (gb_cell){first.row, col})], sizeof bytes);
    /* Adding 127 carries into the top bit of each byte that is not a wall's. The product gathers those. */
    uint64_t open = ((bytes ^ GB_TILE_WALL * LEFT_COLUMN) + 127 * LEFT_COLUMN) & RIGHT_COLUMN;
    open = (open >> LAST) * UINT64_C(0x0102040810204080) >> 56;
    return open << SIDE >> (SIDE + first.col - col) & 0xFF;
}

GB_INLINE uint64_t spread_sideways(uint64_t cells) {
    return cells | (cells << 1 & ~LEFT_COLUMN) | (cells >> 1 & ~RIGHT_COLUMN);
}

GB_INLINE uint64_t spread_up_and_down(uint64_t cells) { return cells | cells << SIDE | cells >> SIDE; }

/* Under any other rule, straight steps join all that diagonal ones do. */
static bool squeezes_between_walls(const gb_world *world) { return world->features & GB_CUT_ALL_CORNERS; }

static uint64_t flood_tile(const gb_world *world, gb_cell corner, gb_pocket_tile tile) {
    uint64_t open = 0;
    for (int32_t row = 0; row < SIDE; row++)
        open |= read_row(world, (gb_cell){corner.row + row, corner.col}) << SIDE * row;
    open &= ~tile.flooded;
    uint64_t diagonal = squeezes_between_walls(world) ? UINT64_MAX : 0, cells = tile.seeds & open, before;
    do {
        before = cells;
        cells = spread_up_and_down(spread_sideways(cells) & (open | diagonal)) & open;
    } while (cells != before);
    return cells;
}

/* False if the seeds fall outside the window. */
GB_INLINE bool seed(gb_pocket *pocket, int32_t row, int32_t col, uint64_t seeds) {
    if (!seeds) return true;
    if ((uint32_t)row >= (uint32_t)pocket->down || (uint32_t)col >= (uint32_t)pocket->across) return false;
    uint32_t index = (uint32_t)(row * pocket->across + col);
    gb_pocket_tile *tile = &pocket->tiles[index];
    seeds &= ~tile->flooded;
    if (seeds && !tile->seeds) pocket->seeded[pocket->seeded_count++] = index;
    tile->seeds |= seeds;
    return true;
}

static bool seed_neighbors(gb_pocket *pocket, int32_t row, int32_t col, uint64_t cells) {
    uint64_t wide = cells, tall = cells;
    if (squeezes_between_walls(pocket->world)) {
        wide = spread_sideways(cells);
        tall = spread_up_and_down(cells);
        if (!seed(pocket, row - 1, col - 1, cells << 63) || !seed(pocket, row + 1, col + 1, cells >> 63) ||
            !seed(pocket, row - 1, col + 1, (cells >> LAST & 1) << 56) ||
            !seed(pocket, row + 1, col - 1, (cells >> 56 & 1) << LAST))
            return false;
    }
    return seed(pocket, row - 1, col, wide << 56) && seed(pocket, row + 1, col, wide >> 56) &&
           seed(pocket, row, col - 1, (tall & LEFT_COLUMN) << LAST) &&
           seed(pocket, row, col + 1, (tall & RIGHT_COLUMN) >> LAST);
}

/* Floods the tile that was seeded last, and returns the cells that it gained. Depth first, an open region is
 * soon found to leave the window. */
static uint64_t visit(gb_pocket *pocket) {
    uint32_t index = pocket->seeded[--pocket->seeded_count];
    int32_t row = (int32_t)index / pocket->across, col = (int32_t)index % pocket->across;
    gb_cell corner = {pocket->origin.row + row * SIDE, pocket->origin.col + col * SIDE};
    gb_pocket_tile *tile = &pocket->tiles[index];
    uint64_t cells = flood_tile(pocket->world, corner, *tile);
    if (cells && !tile->flooded) pocket->flooded[pocket->flooded_count++] = index;
    *tile = (gb_pocket_tile){.flooded = tile->flooded | cells};
    if (cells && !seed_neighbors(pocket, row, col, cells)) pocket->credit = GIVEN_UP;
    return cells;
}

/* The window can show a cell of a small torus more than once. */
static bool holds(const gb_pocket *pocket, gb_cell cell) {
    const gb_world *world = pocket->world;
    gb_cell first = {wrapped(cell.row - pocket->origin.row, world->rows),
                     wrapped(cell.col - pocket->origin.col, world->cols)};
    for (int32_t row = first.row; row < pocket->down * SIDE; row += world->rows) {
        for (int32_t col = first.col; col < pocket->across * SIDE; col += world->cols) {
            uint64_t flooded = pocket->tiles[row / SIDE * pocket->across + col / SIDE].flooded;
            if (flooded >> (row % SIDE * SIDE + col % SIDE) & 1) return true;
        }
    }
    return false;
}

static bool has_given_up(const gb_pocket *pocket) { return pocket->credit < GIVEN_UP / 2; }

/* Whether the flood has ended, with no way out. It says so only once. */
static bool is_sealed(gb_pocket *pocket) {
    if (pocket->seeded_count > 0 || has_given_up(pocket)) return false;
    pocket->credit = GIVEN_UP;
    const gb_world *world = pocket->world;
    for (size_t i = 0; i < world->teleporter_count; i++)
        if (holds(pocket, world->teleporters[i].a) != holds(pocket, world->teleporters[i].b)) return false;
    return !holds(pocket, pocket->other);
}

static void restart(gb_pocket *pocket, gb_cell source, gb_cell other) {
    while (pocket->seeded_count > 0) pocket->tiles[pocket->seeded[--pocket->seeded_count]].seeds = 0;
    while (pocket->flooded_count > 0) pocket->tiles[pocket->flooded[--pocket->flooded_count]].flooded = 0;
    int32_t row = pocket->down / 2, col = pocket->across / 2;
    pocket->origin = (gb_cell){source.row - row * SIDE - MIDDLE, source.col - col * SIDE - MIDDLE};
    pocket->other = other;
    pocket->credit = 0;
    seed(pocket, row, col, UINT64_C(1) << (MIDDLE * SIDE + MIDDLE));
}

static bool look_around(gb_pocket *pocket, gb_cell source, gb_cell other, int32_t visits) {
    restart(pocket, source, other);
    if (visits == 0 || read_row(pocket->world, (gb_cell){source.row, source.col - MIDDLE}) == 0xFF)
        return false;
    for (int room = 0; visits > 0 && room >= 0 && pocket->seeded_count > 0 && !has_given_up(pocket); visits--)
        room += CRAMPED_CELLS - __builtin_popcountll(visit(pocket));
    return is_sealed(pocket);
}

bool gb_pocket_rules_out(gb_pocket *pocket, gb_query query) {
    if (!gb_is_open(pocket->world, query.start) || !gb_is_open(pocket->world, query.goal)) return true;
    pocket->credit = GIVEN_UP;
    if (pocket->world->cols < SIDE) return false;
    int32_t visits =
        (abs(query.start.row - query.goal.row) + abs(query.start.col - query.goal.col)) / DISTANCE_PER_LOOK;
    /* A search soon finds a start to be walled in, so the start gets one tile at most. */
    return (visits > 1 && look_around(pocket, query.start, query.goal, 1)) ||
           look_around(pocket, query.goal, query.start, visits > 1 ? visits : 0);
}

bool gb_pocket_spend_credit(gb_pocket *pocket) {
    while (pocket->credit >= GB_WORK_PER_POCKET_TILE && pocket->seeded_count > 0) {
        int cells = __builtin_popcountll(visit(pocket));
        /* The flood slows down on open ground, where a pocket is unlikely. */
        pocket->credit -= GB_WORK_PER_POCKET_TILE + cells * cells / 2;
    }
    return is_sealed(pocket);
}
