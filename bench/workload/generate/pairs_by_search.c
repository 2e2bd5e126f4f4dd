/* Queries whose goals are found by searching from a start. */
#include <gridbench/analysis.h>
#include <gridbench/world.h>

#include "support/memory.h"
#include "workload/generate/pairs.h"

/* A layered search is slow, so on a large map several queries share a start. */
enum { CELLS_TO_SEARCH = 1 << 18, FEWEST_STARTS = 4, FEWEST_TRIES = 16 };

static size_t starts_affordable(const gb_world *world, size_t at_least) {
    size_t starts = CELLS_TO_SEARCH / gb_cell_count(world);
    return starts > at_least ? starts : at_least;
}

/* Draws a cell and takes it out of the set. */
static gb_cell take_start(cell_set *untried, rng *random) {
    gb_cell start = cell_set_draw(untried, random);
    cell_set_remove(untried, gb_index(untried->world, start));
    cell_set_recount(untried);
    return start;
}

/* The open cells besides the start that are, or are not, reached. */
static cell_set goals_among(const pair_request *request, gb_cell start, const bool *reached, bool wanted) {
    cell_set goals = cell_set_create(request->world);
    for (size_t index = 0; index < gb_cell_count(request->world); index++)
        if (reached[index] == wanted && cell_set_has(&request->open, index)) cell_set_add(&goals, index);
    cell_set_remove(&goals, gb_index(request->world, start));
    cell_set_recount(&goals);
    return goals;
}

typedef struct {
    gb_cell start;
    cell_set goals;
} start_with_goals;
typedef LIST(start_with_goals) start_list;

static bool find_starts(pair_request *request, bool reachable, start_list *starts, gb_error *error) {
    size_t wanted = starts_affordable(request->world, FEWEST_STARTS);
    size_t tries = starts_affordable(request->world, FEWEST_TRIES), reached_count;
    if (wanted > request->count) wanted = request->count ? request->count : 1;
    cell_set untried = cell_set_of_open_cells(request->world);
    bool *reached = must_allocate(gb_cell_count(request->world), sizeof *reached);
    gb_status status = GB_OK;
    while (starts->count < wanted && untried.count > 0 && tries > 0) {
        tries--;
        gb_cell start = take_start(&untried, &request->random);
        status = gb_find_reachable(request->world, start, NULL, reached, &reached_count, error);
        if (status != GB_OK) break;
        cell_set goals = goals_among(request, start, reached, reachable);
        if (goals.count > 0)
            LIST_PUSH(starts, (start_with_goals){start, goals});
        else
            cell_set_free(&goals);
    }
    request->gave_up = untried.count > 0;
    free(reached);
    cell_set_free(&untried);
    return status == GB_OK;
}

bool draw_pairs_by_search(pair_request *request, bool reachable, gb_error *error) {
    start_list starts = {0};
    bool searched = find_starts(request, reachable, &starts, error);
    request->found = starts.count > 0;
    for (size_t i = 0; starts.count > 0 && i < request->count; i++) {
        const start_with_goals *from = &starts.items[i % starts.count];
        request->queries[i] = (gb_query){from->start, cell_set_draw(&from->goals, &request->random)};
    }
    for (size_t i = 0; i < starts.count; i++) cell_set_free(&starts.items[i].goals);
    LIST_FREE(&starts);
    return searched;
}

/* ---- Short queries ----
 * A route that opens no door, breaks no wall and needs no refill is legal in every world. */

typedef struct {
    const gb_world *world;
    int32_t max_moves;
    cell_set seen;
    LIST(gb_cell) cells; /* the start, then all within reach of it */
    gb_neighbor *neighbors;
    size_t neighbor_capacity;
} neighborhood;

static void add_nearby(neighborhood *near, gb_cell cell) {
    cell_set_add(&near->seen, gb_index(near->world, cell));
    LIST_PUSH(&near->cells, cell);
}

static void add_neighbors(neighborhood *near, gb_cell cell) {
    size_t count = gb_world_neighbors(near->world, cell, near->neighbors, near->neighbor_capacity);
    for (size_t i = 0; i < count; i++) {
        size_t index = gb_index(near->world, near->neighbors[i].cell);
        if (!cell_set_has(&near->seen, index) && !gb_is_door(near->world->tiles[index]))
            add_nearby(near, near->neighbors[i].cell);
    }
}

/* Lists the cells within `max_moves` of the start. False if there is no other. */
static bool explore(neighborhood *near, gb_cell start, int32_t max_moves) {
    near->cells.count = 0;
    add_nearby(near, start);
    size_t next = 0;
    for (int32_t moves = 0; moves < max_moves; moves++)
        for (size_t end = near->cells.count; next < end; next++) add_neighbors(near, near->cells.items[next]);
    for (size_t i = 0; i < near->cells.count; i++)
        cell_set_remove(&near->seen, gb_index(near->world, near->cells.items[i]));
    return near->cells.count > 1;
}

static bool draw_goal_near(neighborhood *near, gb_cell start, rng *random, gb_query *query) {
    if (!explore(near, start, near->max_moves)) return false;

    /* The goal is the cell with the highest hash, so that the rule for the order of neighbours cannot
     * change which goal a seed gives. */
    uint64_t salt = rng_next(random), best = 0;
    for (size_t i = 1; i < near->cells.count; i++) {
        uint64_t score = rng_create(salt, gb_index(near->world, near->cells.items[i])).state;
        if (score < best) continue;
        best = score;
        *query = (gb_query){start, near->cells.items[i]};
    }
    return true;
}

/* Removes the starts that have no neighbour. It is called only after many draws have hit such cells. */
static void drop_lone_cells(neighborhood *near, cell_set *starts) {
    for (size_t index = 0; index < gb_cell_count(near->world); index++)
        if (cell_set_has(starts, index) &&
            !explore(near, gb_cell_at(near->world, index), near->max_moves > 0))
            cell_set_remove(starts, index);
    cell_set_recount(starts);
}

void draw_short_pairs(pair_request *request, int32_t max_moves) {
    enum { MAX_MISSES = 64 };
    const gb_world *world = request->world;
    bool small_tank = world->rules.energy != GB_UNLIMITED_ENERGY && world->rules.energy < max_moves;
    neighborhood near = {.world = world,
                         .max_moves = small_tank ? world->rules.energy : max_moves,
                         .seen = cell_set_create(world),
                         .neighbor_capacity = 8 + world->teleporter_count};
    near.neighbors = must_allocate(near.neighbor_capacity, sizeof *near.neighbors);

    for (size_t made = 0, misses = 0; made < request->count && request->open.count > 0;) {
        gb_cell start = cell_set_draw(&request->open, &request->random);
        if (draw_goal_near(&near, start, &request->random, &request->queries[made]))
            made++;
        else if (++misses == MAX_MISSES + made)
            drop_lone_cells(&near, &request->open);
    }
    request->found = request->open.count > 0;
    request->gave_up = world->features & (GB_KEYS | GB_BREAKS);
    free(near.neighbors);
    LIST_FREE(&near.cells);
    cell_set_free(&near.seen);
}
