/* Dijkstra's algorithm (1959) over whole states, with no heuristic and no pruning.
 *
 * States leave the frontier in order of cost, and no price is negative, so the first state to leave
 * it at a cell has that cell's least cost. */
#include "check/reference.h"

#include "check/frontier.h"
#include "check/moves.h"

#define NO_STATE SIZE_MAX

/* Most states of a layered world are never reached, so their table comes in pages, on demand. On a
 * large map a page is a square of cells, which keeps a search's neighbourhood in the cache. */
enum { PAGE_SIDE = 16, PAGE_STATES = PAGE_SIDE * PAGE_SIDE, LARGE_SIDE = 128 };

typedef struct {
    gb_cell cell;
    size_t parent;
} origin;

typedef struct {
    double cost[PAGE_STATES];
    origin origins[]; /* only when a route is wanted */
} page;

typedef struct {
    uint64_t search_number; /* the search that the page's contents belong to */
    page *contents;
} page_entry;

struct reference {
    const gb_world *world;
    frontier queue;
    page_entry *pages;
    size_t page_count;
    bool keeps_parents;
    size_t squares_across, layer_size; /* squares_across is 0 unless pages are squares */
    teleporter_table teleporters;
    bool *has_teleporter; /* for each cell, as that is quicker than the table; NULL if there are none */

    /* Of the search under way: */
    uint64_t number;
    uint32_t door_kinds;
    size_t states;
    bool layered;
    bool backward; /* a move then costs what its reverse does */
};

reference *reference_create(const gb_world *world) {
    reference *search = must_allocate(1, sizeof *search);
    search->world = world;
    search->layer_size = gb_cell_count(world);
    if (world->rows >= LARGE_SIDE && world->cols >= LARGE_SIDE) {
        search->squares_across = (size_t)world->cols / PAGE_SIDE + 1;
        search->layer_size = ((size_t)world->rows / PAGE_SIDE + 1) * search->squares_across * PAGE_STATES;
    }
    search->teleporters = teleporter_table_create(world);
    if (world->teleporter_count > 0)
        search->has_teleporter = must_allocate(gb_cell_count(world), sizeof(bool));
    for (size_t end = 0; end < 2 * world->teleporter_count; end++)
        search->has_teleporter[gb_index(world, cell_of_end(world, end))] = true;
    return search;
}

static void free_pages(reference *search) {
    for (size_t index = 0; index < search->page_count; index++) free(search->pages[index].contents);
    free(search->pages);
    search->pages = NULL;
    search->page_count = 0;
}

void reference_destroy(reference *search) {
    if (!search) return;
    free_pages(search);
    frontier_free(&search->queue);
    teleporter_table_free(&search->teleporters);
    free(search->has_teleporter);
    free(search);
}

/* ---- The table of states ------------------------------------------------------------------ */

static inline size_t cell_number(const reference *search, gb_cell cell) {
    if (search->squares_across == 0) return gb_index(search->world, cell);
    size_t row = (size_t)cell.row, col = (size_t)cell.col;
    size_t square = row / PAGE_SIDE * search->squares_across + col / PAGE_SIDE;
    return square * PAGE_STATES + row % PAGE_SIDE * PAGE_SIDE + col % PAGE_SIDE;
}

/* Only keys that have a door count towards the layer, since the others change nothing. */
static inline size_t state_number(const reference *search, const gb_state *state) {
    const gb_world *world = search->world;
    if (!search->layered) return cell_number(search, state->cell);
    size_t layer = 0;
    for (int kind = 0; search->door_kinds >> kind; kind++)
        if (search->door_kinds >> kind & 1) layer = layer * 2 + (state->keys >> kind & 1);
    layer = layer * ((size_t)world->rules.breaks + 1) + (size_t)state->breaks_used;
    if (world->rules.energy != GB_UNLIMITED_ENERGY)
        layer = layer * ((size_t)world->rules.energy + 1) + (size_t)state->energy_used;
    if (world->rules.objective == GB_MINIMIZE_TURNS) layer = layer * HEADINGS + (size_t)state->heading;
    return layer * search->layer_size + cell_number(search, state->cell);
}

__attribute__((noinline)) static void open_page(const reference *search, page_entry *entry) {
    size_t size = sizeof(page) + (search->keeps_parents ? PAGE_STATES * sizeof(origin) : 0);
    if (!entry->contents) entry->contents = must_resize(NULL, 1, size);
    entry->search_number = search->number;
    for (size_t slot = 0; slot < PAGE_STATES && slot < search->states; slot++)
        entry->contents->cost[slot] = INFINITY;
}

static inline page *page_of(const reference *search, size_t number) {
    page_entry *entry = &search->pages[number / PAGE_STATES];
    if (entry->search_number != search->number) open_page(search, entry);
    return entry->contents;
}

static uint32_t find_door_kinds(const gb_world *world) {
    uint32_t kinds = 0;
    if (!(world->features & GB_KEYS)) return kinds;
    for (size_t index = 0; index < gb_cell_count(world); index++)
        if (gb_is_door(world->tiles[index])) kinds |= 1U << (world->tiles[index] - GB_TILE_DOOR);
    return kinds;
}

static bool is_layered(const gb_world *world) {
    const gb_rules *rules = &world->rules;
    return world->features & GB_KEYS || rules->breaks > 0 || rules->energy != GB_UNLIMITED_ENERGY ||
           rules->objective == GB_MINIMIZE_TURNS;
}

/* ---- The search --------------------------------------------------------------------------- */

static void begin_search(reference *search, bool backward) {
    const gb_world *world = search->world;
    search->number++;
    search->backward = backward;
    search->layered = is_layered(world);
    search->door_kinds = find_door_kinds(world);
    frontier_clear(&search->queue);

    gb_state last = {
        {world->rows - 1, world->cols - 1}, ~0U, world->rules.breaks, world->rules.energy, HEADINGS - 1};
    search->states = state_number(search, &last) + 1;
    size_t page_count = search->states / PAGE_STATES + 1;
    if (page_count <= search->page_count) return;
    free_pages(search);
    search->pages = must_allocate(page_count, sizeof *search->pages);
    search->page_count = page_count;
}

static inline void reach(reference *search, const gb_state *state, double cost, size_t parent) {
    size_t number = state_number(search, state);
    page *holder = page_of(search, number);
    if (cost >= holder->cost[number % PAGE_STATES]) return;
    holder->cost[number % PAGE_STATES] = cost;
    if (search->keeps_parents) holder->origins[number % PAGE_STATES] = (origin){state->cell, parent};
    frontier_push(&search->queue, cost, state);
}

static void add_source(reference *search, gb_cell source) {
    gb_state state = first_state(search->world, source);
    if (!is_wall(search->world, source)) reach(search, &state, 0, NO_STATE);
}

static inline void try_move(reference *search, const gb_world *world, const frontier_entry *from,
                            size_t number, size_t move) {
    gb_cell to;
    gb_state next;
    if (!move_target(world, from->state.cell, move, &to)) return;
    if (make_move(world, &from->state, move, to, &next) != MOVE_LEGAL) return;
    gb_cell left = search->backward ? to : from->state.cell;
    gb_cell entered = search->backward ? from->state.cell : to;
    double price = move_price(world, from->state.heading, move, left, entered);
    reach(search, &next, from->cost + price, number);
}

/* Takes the cheapest state off the frontier and tries every move from it. False when none is left. */
__attribute__((flatten)) static bool settle_next(reference *search, frontier_entry *settled) {
    size_t number = 0;
    do {
        if (!frontier_pop(&search->queue, settled)) return false;
        number = state_number(search, &settled->state);
    } while (settled->cost > page_of(search, number)->cost[number % PAGE_STATES]);

    /* Loops of a fixed length let the compiler work out each step's part of the rules. */
    const gb_world *world = search->world;
    const frontier_entry from = *settled;
#pragma GCC unroll 4
    for (size_t move = 0; move < 4; move++) try_move(search, world, &from, number, move);
    if (world->rules.moves == 8) {
#pragma GCC unroll 4
        for (size_t move = 4; move < 8; move++) try_move(search, world, &from, number, move);
    }
    if (!search->has_teleporter || !search->has_teleporter[gb_index(world, from.state.cell)]) return true;
    const teleporter_table *teleporters = &search->teleporters;
    size_t last_step = (size_t)world->rules.moves - 1;
    for (size_t move = move_after(world, teleporters, from.state.cell, last_step); move < move_count(world);
         move = move_after(world, teleporters, from.state.cell, move))
        try_move(search, world, &from, number, move);
    return true;
}

static bool search_for_goal(reference *search, gb_query query, frontier_entry *arrival) {
    if (is_wall(search->world, query.start) || is_wall(search->world, query.goal)) return false;
    begin_search(search, false);
    add_source(search, query.start);
    while (settle_next(search, arrival))
        if (gb_same_cell(arrival->state.cell, query.goal)) return true;
    return false;
}

double reference_cost(reference *search, gb_query query) {
    frontier_entry arrival;
    return search_for_goal(search, query, &arrival) ? arrival.cost : INFINITY;
}

double reference_route(reference *search, gb_query query, route *best) {
    if (!search->keeps_parents) free_pages(search);
    search->keeps_parents = true;
    best->count = 0;
    frontier_entry arrival;
    if (!search_for_goal(search, query, &arrival)) return INFINITY;

    for (size_t number = state_number(search, &arrival.state); number != NO_STATE;) {
        origin reached = page_of(search, number)->origins[number % PAGE_STATES];
        LIST_PUSH(best, reached.cell);
        number = reached.parent;
    }
    gb_path_reverse(&(gb_path){.cells = best->items, .length = best->count});
    return arrival.cost;
}

/* A search with keys or energy cannot be run backward, so each cell gets one of its own. */
static double cost_to_nearest(reference *search, gb_cell start, const gb_field_query *query) {
    begin_search(search, false);
    add_source(search, start);
    for (frontier_entry settled; settle_next(search, &settled);) {
        if (is_wall(search->world, settled.state.cell)) continue;
        for (size_t source = 0; source < query->source_count; source++)
            if (gb_same_cell(settled.state.cell, query->sources[source])) return settled.cost;
    }
    return INFINITY;
}

void reference_field(reference *search, const gb_field_query *query, double *distances) {
    const gb_world *world = search->world;
    bool backward = query->direction == GB_TO_SOURCES;
    if (backward && is_layered(world)) {
        for (size_t index = 0; index < gb_cell_count(world); index++)
            distances[index] = cost_to_nearest(search, gb_cell_at(world, index), query);
        return;
    }

    for (size_t index = 0; index < gb_cell_count(world); index++) distances[index] = INFINITY;
    begin_search(search, backward);
    for (size_t source = 0; source < query->source_count; source++)
        add_source(search, query->sources[source]);
    for (frontier_entry settled; settle_next(search, &settled);) {
        double *distance = &distances[gb_index(world, settled.state.cell)];
        if (!is_wall(world, settled.state.cell) && settled.cost < *distance) *distance = settled.cost;
    }
}
