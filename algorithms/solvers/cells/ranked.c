#include "solvers/cells/ranked.h"

#include "world/moves.h"

enum { WORK_PER_NODE = 2000 };
enum { SHORTEST_RUN = 8, LONGEST_RUN = 256, RUN_WORDS_PER_NODE = 3 };

/* ---- The graph ---------------------------------------------------------------------------- */

static double price_of_step(const gb_world *world, gb_cell from, gb_cell to, unsigned move) {
    return step_price(world, gb_step_cost(world, from, to, is_diagonal(move)), move);
}

/* Lists the steps out of an open cell, and returns how many there are. */
static uint32_t list_steps(const gb_world *world, const uint32_t *node_at, gb_cell from,
                           gb_overlay_arc *arcs) {
    uint32_t count = 0;
    for (unsigned move = 0; move < (unsigned)world->rules.moves; move++) {
        gb_cell to;
        if (!try_step(world, world->rules.torus, from, move, &to) || !gb_is_open(world, to)) continue;
        arcs[count++] = gb_plain_arc(node_at[gb_index(world, to)], price_of_step(world, from, to, move),
                                     price_of_step(world, to, from, move));
    }
    return count;
}

static bool add_steps(gb_overlay *overlay, const gb_world *world, const uint32_t *node_at) {
    for (gb_cell cell = {0, 0}; cell.row < world->rows; cell.row++) {
        for (cell.col = 0; cell.col < world->cols; cell.col++) {
            if (!gb_is_open(world, cell)) continue;
            gb_overlay_arc arcs[ALL_MOVES];
            uint32_t node = node_at[gb_index(world, cell)], count = list_steps(world, node_at, cell, arcs);
            if (!gb_overlay_reserve(overlay, node, count)) return false;
            for (uint32_t i = 0; i < count; i++)
                if (!gb_overlay_put_arc(overlay, node, arcs[i])) return false;
        }
    }
    return true;
}

static bool add_teleporters(gb_overlay *overlay, const gb_world *world, const uint32_t *node_at) {
    for (size_t i = 0; i < world->teleporter_count; i++) {
        const gb_teleporter *teleporter = &world->teleporters[i];
        if (!teleporter_is_live(world, teleporter)) continue;
        uint32_t a = node_at[gb_index(world, teleporter->a)], b = node_at[gb_index(world, teleporter->b)];
        double price = teleport_price(world, teleporter);
        if (!gb_overlay_put_arc(overlay, a, gb_plain_arc(b, price, price)) ||
            !gb_overlay_put_arc(overlay, b, gb_plain_arc(a, price, price)))
            return false;
    }
    return true;
}

static bool is_symmetric(const gb_world *world) {
    return world->rules.objective == GB_MINIMIZE_MOVES || world->least_cost == world->greatest_cost ||
           world->rules.pricing == GB_PRICING_MEAN || world->rules.pricing == GB_PRICING_AREA;
}

static bool contract_cells(gb_ranked_cells *graph, const gb_context *context) {
    const gb_world *world = context->world;
    uint32_t count = 0;
    for (size_t index = 0; index < gb_cell_count(world); index++)
        graph->node_at[index] = world->tiles[index] == GB_TILE_WALL ? GB_NONE : count++;

    /* Where a share of the cells is open, about that share of their moves is. */
    double moves = (double)count * count / (double)gb_cell_count(world) * world->rules.moves;
    gb_contraction_limits limits = {is_symmetric(world), INFINITY, (uint64_t)count * WORK_PER_NODE};
    gb_overlay overlay;
    bool has_memory = gb_overlay_create(&overlay, count, (size_t)moves, context->allocator) &&
                      add_steps(&overlay, world, graph->node_at) &&
                      add_teleporters(&overlay, world, graph->node_at) &&
                      gb_hierarchy_build(&graph->hierarchy, &overlay, limits);
    gb_overlay_release(&overlay);
    return has_memory;
}

static bool number_by_rank(gb_ranked_cells *graph, const gb_context *context) {
    gb_hierarchy *hierarchy = &graph->hierarchy;
    graph->packed_cells = gb_allocate(context->allocator, hierarchy->node_count + 1, sizeof(gb_packed_cell));
    if (!graph->packed_cells) return false;
    uint32_t *node = graph->node_at;
    for (gb_cell cell = {0, 0}; cell.row < context->world->rows; cell.row++) {
        for (cell.col = 0; cell.col < context->world->cols; cell.col++, node++) {
            if (*node == GB_NONE) continue;
            *node = hierarchy->rank_of[*node];
            graph->packed_cells[*node] = gb_pack_cell(cell);
        }
    }
    gb_release(context->allocator, hierarchy->rank_of);
    hierarchy->rank_of = NULL;
    return true;
}

/* ---- Unfolding ---------------------------------------------------------------------------- */

static bool append_run(const uint32_t *run, gb_packed_cell from, gb_path *path) {
    size_t count = run[0] - 1;
    const gb_packed_cell *cells = run + 1;
    if (!gb_path_reserve(path, path->length + count)) return false;
    gb_cell *end = path->cells + path->length;
    path->length += count;
    if (cells[0] == from)
        for (size_t i = 0; i < count; i++) end[i] = gb_unpack_cell(cells[i + 1]);
    else
        for (size_t i = 0; i < count; i++) end[i] = gb_unpack_cell(cells[count - 1 - i]);
    return true;
}

/* It recurs at most as deep as the hierarchy is. */
bool gb_unfold_arc(const gb_ranked_cells *graph, gb_way way, uint32_t from, uint32_t to, uint32_t middle,
                   gb_path *path) {
    const gb_arc_lists *lists = graph->hierarchy.lists;
    while (middle < GB_WRITTEN_OUT) {
        uint32_t in_first_half = gb_arc_to(&lists[!way], middle, from)->middle;
        uint32_t in_second_half = gb_arc_to(&lists[way], middle, to)->middle;
        if (!gb_unfold_arc(graph, way, from, middle, in_first_half, path)) return false;
        from = middle;
        middle = in_second_half;
    }
    if (middle == GB_NONE) return gb_path_append(path, gb_unpack_cell(graph->packed_cells[to]));
    return append_run(&graph->runs[middle - GB_WRITTEN_OUT], graph->packed_cells[from], path);
}

static bool refuse_to_grow(gb_path *path, size_t capacity) {
    (void)path;
    (void)capacity;
    return false;
}

/* Returns the words that it took: none for an arc that is too short or too long. */
static uint32_t write_out(gb_ranked_cells *graph, gb_way way, uint32_t node, gb_ranked_arc *arc,
                          uint32_t place) {
    gb_cell cells[LONGEST_RUN];
    cells[0] = gb_unpack_cell(graph->packed_cells[node]);
    gb_path run = {.cells = cells, .length = 1, .capacity = LONGEST_RUN, .grow = refuse_to_grow};
    if (!gb_unfold_arc(graph, way, node, arc->to, arc->middle, &run) || run.length < SHORTEST_RUN) return 0;
    graph->runs[place] = (uint32_t)run.length;
    for (size_t i = 0; i < run.length; i++) graph->runs[place + 1 + i] = gb_pack_cell(cells[i]);
    arc->middle = GB_WRITTEN_OUT + place;
    return (uint32_t)run.length + 1;
}

static bool write_out_highest_arcs(gb_ranked_cells *graph, const gb_allocator *allocator) {
    const gb_hierarchy *hierarchy = &graph->hierarchy;
    size_t room = (size_t)hierarchy->node_count * RUN_WORDS_PER_NODE;
    graph->runs = gb_allocate(allocator, room + LONGEST_RUN + 1, sizeof *graph->runs);
    if (!graph->runs) return false;
    gb_way ways = gb_hierarchy_is_symmetric(hierarchy) ? GB_IN : GB_WAYS;
    uint32_t used = 0;
    for (uint32_t node = hierarchy->node_count; node-- > 0 && used < room;) {
        for (gb_way way = GB_OUT; way < ways; way++) {
            const gb_arc_lists *lists = &hierarchy->lists[way];
            for (uint32_t arc = lists->first[node]; arc < lists->first[node + 1] && used < room; arc++)
                used += write_out(graph, way, node, &lists->arcs[arc], used);
        }
    }
    return true;
}

gb_status gb_rank_cells(gb_ranked_cells *graph, const gb_context *context) {
    graph->node_at = gb_allocate(context->allocator, gb_cell_count(context->world), sizeof *graph->node_at);
    bool has_memory = graph->node_at && contract_cells(graph, context) && number_by_rank(graph, context) &&
                      write_out_highest_arcs(graph, context->allocator);
    return has_memory ? GB_OK : GB_NO_MEMORY;
}

void gb_ranked_cells_release(gb_ranked_cells *graph, const gb_allocator *allocator) {
    gb_hierarchy_release(&graph->hierarchy, allocator);
    gb_release(allocator, graph->node_at);
    gb_release(allocator, graph->packed_cells);
    gb_release(allocator, graph->runs);
}
