#include "solvers/subgoals/ranked.h"

enum { WORK_PER_CELL = 150, MIN_WORK = 10000000, MAX_WORK = 200000000 };
enum { MAX_ARC_COST = 1 << 28 }; /* so that a shortcut's cost fits in 32 bits */
enum { TYPICAL_DEGREE = 6, SPARE_ARCS = 2 };

/* The subgoals in reading order, which numbers the nodes of the overlay. */
typedef struct {
    gb_packed_cell *cells;
    uint32_t count;
} subgoal_list;

static bool list_subgoals(subgoal_list *list, const gb_clearance_tables *tables, uint32_t *node_at,
                          const gb_allocator *allocator) {
    size_t capacity = 0;
    for (gb_cell cell = {0, 0}; cell.row < tables->world->rows; cell.row++) {
        for (cell.col = 0; cell.col < tables->world->cols; cell.col++) {
            if (!gb_subgoal_quadrants(tables, cell)) continue;
            if (!gb_reserve_array(allocator, &list->cells, &capacity, list->count + 1, sizeof *list->cells))
                return false;
            node_at[gb_index(tables->world, cell)] = list->count;
            list->cells[list->count++] = gb_pack_cell(cell);
        }
    }
    return true;
}

/* Joins each subgoal to its direct subgoals. */
static bool connect(gb_overlay *overlay, subgoal_list list, const gb_clearance_tables *tables,
                    const uint32_t *node_at) {
    gb_cell *found = gb_allocate(overlay->allocator, gb_max_direct_subgoals(tables->world), sizeof *found);
    bool has_memory = found;
    for (uint32_t node = 0; has_memory && node < list.count; node++) {
        gb_cell cell = gb_unpack_cell(list.cells[node]);
        uint32_t count =
            (uint32_t)gb_direct_subgoals(tables, cell, gb_subgoal_quadrants(tables, cell), found);
        has_memory = gb_overlay_reserve(overlay, node, count + SPARE_ARCS);
        for (uint32_t i = 0; has_memory && i < count; i++) {
            double cost = (double)gb_octile(cell, found[i]);
            gb_overlay_arcs(overlay, node)[overlay->nodes[node].degree++] =
                gb_plain_arc(node_at[gb_index(tables->world, found[i])], cost, cost);
        }
    }
    gb_release(overlay->allocator, found);
    return has_memory;
}

static gb_contraction_limits limits_for(const gb_world *world) {
    uint64_t work = WORK_PER_CELL * (uint64_t)gb_cell_count(world);
    work = work < MIN_WORK ? MIN_WORK : work < MAX_WORK ? work : MAX_WORK;
    return (gb_contraction_limits){.symmetric = true, .arc_cost = MAX_ARC_COST, .work = work};
}

static bool pack_nodes(gb_ranked_subgoals *graph, const gb_hierarchy *hierarchy, subgoal_list list,
                       const gb_context *context) {
    graph->node_count = hierarchy->node_count;
    graph->first_core = hierarchy->first_core;
    graph->packed_cells = gb_allocate(context->allocator, list.count + 1, sizeof *graph->packed_cells);
    if (!graph->packed_cells) return false;
    for (uint32_t node = 0; node < list.count; node++) {
        graph->packed_cells[hierarchy->rank_of[node]] = list.cells[node];
        graph->node_at[gb_index(context->world, gb_unpack_cell(list.cells[node]))] = hierarchy->rank_of[node];
    }
    return true;
}

/* A shortcut's waypoints are those of its near half backward, then those of its far half. */
static bool add_waypoints(gb_ranked_subgoals *graph, const gb_arc_lists *lists, uint32_t node, uint32_t index,
                          size_t *capacity, const gb_allocator *allocator) {
    gb_ranked_arc arc = lists->arcs[index];
    uint32_t *first = graph->first_waypoint, end = first[index];
    uint32_t near_first = 0, near_end = 0, far_first = 0, far_end = 0;
    if (arc.middle != GB_NONE) {
        ptrdiff_t near = gb_arc_to(lists, arc.middle, node) - lists->arcs;
        ptrdiff_t far = gb_arc_to(lists, arc.middle, arc.to) - lists->arcs;
        near_first = first[near];
        near_end = first[near + 1];
        far_first = first[far] + 1;
        far_end = first[far + 1];
    }
    size_t needed = (size_t)end + 1 + (near_end - near_first) + (far_end - far_first);
    if (!gb_reserve_array(allocator, &graph->waypoints, capacity, needed, sizeof *graph->waypoints))
        return false;
    graph->waypoints[end++] = graph->packed_cells[node];
    for (uint32_t at = near_end; at-- > near_first;) graph->waypoints[end++] = graph->waypoints[at];
    for (uint32_t at = far_first; at < far_end; at++) graph->waypoints[end++] = graph->waypoints[at];
    first[index + 1] = end;
    return true;
}

static bool pack_arcs(gb_ranked_subgoals *graph, const gb_arc_lists *lists, const gb_allocator *allocator) {
    size_t count = lists->first[graph->node_count], waypoint_capacity = 0;
    graph->first_arc = gb_allocate(allocator, graph->node_count + 1, sizeof *graph->first_arc);
    graph->arcs = gb_allocate(allocator, count + 1, sizeof *graph->arcs);
    graph->first_waypoint = gb_allocate(allocator, count + 1, sizeof *graph->first_waypoint);
    if (!graph->first_arc || !graph->arcs || !graph->first_waypoint) return false;
    memcpy(graph->first_arc, lists->first, (graph->node_count + 1) * sizeof *graph->first_arc);
    for (uint32_t node = 0; node < graph->node_count; node++) {
        for (uint32_t index = lists->first[node]; index < lists->first[node + 1]; index++) {
            graph->arcs[index] = (gb_upward_arc){lists->arcs[index].to, (uint32_t)lists->arcs[index].cost};
            if (!add_waypoints(graph, lists, node, index, &waypoint_capacity, allocator)) return false;
        }
    }
    return true;
}

static bool pack_landmarks(gb_ranked_subgoals *graph, const gb_landmark_bounds *bounds,
                           const gb_allocator *allocator) {
    uint32_t count = graph->node_count - graph->first_core;
    char *block = graph->landmark_block = gb_allocate(allocator, count + 1, sizeof(gb_landmark_distances));
    if (!block) return false;
    graph->landmark_distances =
        (gb_landmark_distances *)(block + -(uintptr_t)block % sizeof(gb_landmark_distances));
    for (uint32_t node = 0; node < count; node++)
        for (size_t i = 0; i < GB_LANDMARKS; i++)
            graph->landmark_distances[node].to[i] =
                (int32_t)fmin(bounds[node].of[i], GB_MAX_LANDMARK_DISTANCE);
    return true;
}

gb_status gb_rank_subgoals(gb_ranked_subgoals *graph, const gb_clearance_tables *tables,
                           const gb_allocator *allocator) {
    const gb_context context = {.world = tables->world, .allocator = allocator};
    subgoal_list list = {0};
    gb_overlay overlay = {0};
    gb_hierarchy hierarchy = {0};
    graph->node_at = gb_allocate(allocator, gb_cell_count(tables->world), sizeof *graph->node_at);
    bool has_memory =
        graph->node_at && list_subgoals(&list, tables, graph->node_at, allocator) &&
        gb_overlay_create(&overlay, list.count, (size_t)list.count * TYPICAL_DEGREE, allocator) &&
        connect(&overlay, list, tables, graph->node_at) &&
        gb_hierarchy_build(&hierarchy, &overlay, limits_for(tables->world)) &&
        pack_nodes(graph, &hierarchy, list, &context) &&
        pack_arcs(graph, &hierarchy.lists[GB_OUT], allocator) &&
        pack_landmarks(graph, hierarchy.landmark_bounds, allocator);
    gb_hierarchy_release(&hierarchy, allocator);
    gb_overlay_release(&overlay);
    gb_release(allocator, list.cells);
    return has_memory ? GB_OK : GB_NO_MEMORY;
}

void gb_ranked_subgoals_release(gb_ranked_subgoals *graph, const gb_allocator *allocator) {
    gb_release(allocator, graph->node_at);
    gb_release(allocator, graph->packed_cells);
    gb_release(allocator, graph->first_arc);
    gb_release(allocator, graph->arcs);
    gb_release(allocator, graph->first_waypoint);
    gb_release(allocator, graph->waypoints);
    gb_release(allocator, graph->landmark_block);
}
