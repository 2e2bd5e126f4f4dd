/* Contraction (Geisberger, Sanders, Schultes and Delling, 2008), with a limit on its work.
 *
 * Nodes are contracted in passes over the map, each of which accepts a higher priority value than the
 * last. A node's priority is the shortcuts that it needs for each arc that it removes, plus a term for
 * its depth, which spreads the contractions evenly. What is left when the budget runs out is the core. */
#include "solvers/subgoals/hierarchy.h"

#include <string.h>

#include "solvers/subgoals/witness.h"

enum { ARC_WEIGHT = 64, DEPTH_WEIGHT = 6, FIRST_LIMIT = 48, LIMIT_STEP = 8, MAX_LIMIT = 4096 };

/* The top of a hierarchy is dense, and landmarks cross it faster than an upward search does. */
enum { CORE_NODES = 400, CORE_SHARE = 8 };

/* In the units of gb_simulate_contraction, of a few nanoseconds each. Counting work, and not time, makes the
 * index the same on every machine. */
enum { WORK_PER_CELL = 150, MIN_WORK = 10000000, MAX_WORK = 200000000 };

typedef struct node_order {
    uint32_t rank;              /* once it has been contracted */
    uint32_t depth;             /* one more than that of any neighbour that has been contracted */
    uint32_t shortcut_priority; /* the shortcuts' term; a guess once its neighbours change */
} node_order;

typedef struct builder {
    gb_hierarchy *hierarchy;
    gb_overlay overlay;
    gb_witness_search *witnesses;
    node_order *order;
    uint32_t *remaining;
    uint32_t remaining_count, ranked, arc_count;
    size_t arc_capacity, first_waypoint_capacity, waypoint_capacity;
    uint64_t work, budget;
} builder;

/* A shortcut's waypoints are those of its near half backward, then those of its far half. */
static bool add_upward_arc(builder *build, gb_packed_cell from, gb_overlay_arc arc) {
    gb_hierarchy *hierarchy = build->hierarchy;
    const gb_allocator *allocator = build->overlay.allocator;
    uint32_t index = build->arc_count++;
    if (!gb_reserve_array(allocator, &hierarchy->arcs, &build->arc_capacity, index + 1,
                          sizeof *hierarchy->arcs) ||
        !gb_reserve_array(allocator, &hierarchy->first_waypoint, &build->first_waypoint_capacity, index + 2,
                          sizeof(uint32_t)))
        return false;
    hierarchy->arcs[index] = (gb_upward_arc){arc.to, arc.cost};

    uint32_t *first = hierarchy->first_waypoint, end = first[index];
    bool shortcut = arc.near_half != GB_NONE;
    uint32_t near = shortcut ? first[arc.near_half + 1] - first[arc.near_half] : 0;
    uint32_t far = shortcut ? first[arc.far_half + 1] - first[arc.far_half] : 0;
    if (!gb_reserve_array(allocator, &hierarchy->waypoints, &build->waypoint_capacity,
                          (size_t)end + near + far + 1, sizeof(gb_packed_cell)))
        return false;
    hierarchy->waypoints[end++] = from;
    for (uint32_t i = near; i-- > 0;)
        hierarchy->waypoints[end++] = hierarchy->waypoints[first[arc.near_half] + i];
    for (uint32_t i = 1; i < far; i++)
        hierarchy->waypoints[end++] = hierarchy->waypoints[first[arc.far_half] + i];
    first[index + 1] = end;
    return true;
}

static void give_rank(builder *build, uint32_t node) {
    uint32_t rank = build->order[node].rank = build->ranked++;
    build->hierarchy->packed_cells[rank] = build->overlay.nodes[node].packed;
    build->hierarchy->first_arc[rank] = build->arc_count;
}

static bool contract_node(builder *build, uint32_t node, const gb_contraction *contraction) {
    gb_overlay *overlay = &build->overlay;
    uint32_t degree = overlay->nodes[node].degree, kept_as[GB_MAX_NEIGHBORS];
    gb_overlay_arc arcs[GB_MAX_NEIGHBORS]; /* a copy, as the pool may move */
    memcpy(arcs, gb_overlay_arcs(overlay, node), degree * sizeof *arcs);
    give_rank(build, node);
    for (uint32_t i = 0; i < degree; i++) {
        kept_as[i] = build->arc_count;
        if (contraction->kept >> i & 1 && !add_upward_arc(build, overlay->nodes[node].packed, arcs[i]))
            return false;
        gb_overlay_remove_arc(overlay, arcs[i].to, node);
        node_order *neighbor = &build->order[arcs[i].to];
        if (neighbor->depth <= build->order[node].depth) neighbor->depth = build->order[node].depth + 1;
        neighbor->shortcut_priority -= neighbor->shortcut_priority / 8;
    }
    for (uint32_t i = 0; i < degree; i++) {
        for (uint32_t j = i + 1; j < degree; j++) {
            if (!(contraction->shortcuts[i] >> j & 1)) continue;
            uint32_t cost = arcs[i].cost + arcs[j].cost;
            if (!gb_overlay_put_arc(overlay, arcs[i].to,
                                    (gb_overlay_arc){arcs[j].to, cost, kept_as[i], kept_as[j]}) ||
                !gb_overlay_put_arc(overlay, arcs[j].to,
                                    (gb_overlay_arc){arcs[i].to, cost, kept_as[j], kept_as[i]}))
                return false;
        }
    }
    return true;
}

static bool should_continue(const builder *build) {
    uint32_t left = build->overlay.node_count - build->ranked;
    return build->work < build->budget &&
           (left > CORE_NODES || left > build->overlay.node_count / CORE_SHARE);
}

static bool is_within_limit(const node_order *node, uint32_t limit) {
    return node->shortcut_priority + node->depth * DEPTH_WEIGHT <= limit;
}

static bool contract_up_to(builder *build, uint32_t limit) {
    uint32_t left = 0;
    for (uint32_t i = 0; i < build->remaining_count; i++) {
        uint32_t node = build->remaining[i];
        node_order *own = &build->order[node];
        gb_contraction contraction;
        bool contracts =
            should_continue(build) && is_within_limit(own, limit) &&
            gb_simulate_contraction(build->witnesses, &build->overlay, node, &contraction, &build->work);
        if (contracts) {
            own->shortcut_priority =
                ARC_WEIGHT * contraction.shortcut_count / (build->overlay.nodes[node].degree + 1);
            contracts = is_within_limit(own, limit);
        }
        if (!contracts)
            build->remaining[left++] = node;
        else if (!contract_node(build, node, &contraction))
            return false;
    }
    build->work += build->remaining_count;
    build->remaining_count = left;
    return true;
}

static bool add_core(builder *build) {
    build->hierarchy->first_core = build->ranked;
    for (uint32_t i = 0; i < build->remaining_count; i++) {
        uint32_t node = build->remaining[i];
        give_rank(build, node);
        for (uint32_t j = 0; j < build->overlay.nodes[node].degree; j++)
            if (!add_upward_arc(build, build->overlay.nodes[node].packed,
                                gb_overlay_arcs(&build->overlay, node)[j]))
                return false;
    }
    return true;
}

static void number_by_rank(builder *build, const gb_world *world) {
    gb_hierarchy *hierarchy = build->hierarchy;
    hierarchy->node_count = build->ranked;
    hierarchy->first_arc[hierarchy->node_count] = build->arc_count;
    for (uint32_t arc = 0; arc < build->arc_count; arc++)
        hierarchy->arcs[arc].to = build->order[hierarchy->arcs[arc].to].rank;
    for (uint32_t node = 0; node < hierarchy->node_count; node++)
        hierarchy->node_at[gb_index(world, gb_unpack_cell(hierarchy->packed_cells[node]))] = node;
}

static bool set_up(builder *build, const gb_clearance_tables *tables) {
    gb_hierarchy *hierarchy = build->hierarchy;
    const gb_allocator *allocator = build->overlay.allocator;
    uint64_t budget = WORK_PER_CELL * (uint64_t)gb_cell_count(tables->world);
    build->budget = budget < MIN_WORK ? MIN_WORK : budget < MAX_WORK ? budget : MAX_WORK;
    hierarchy->node_at = gb_allocate(allocator, gb_cell_count(tables->world), sizeof *hierarchy->node_at);
    if (!hierarchy->node_at || !gb_overlay_connect(&build->overlay, tables, hierarchy->node_at)) return false;

    size_t count = build->remaining_count = build->overlay.node_count;
    build->witnesses = gb_witness_search_create(&build->overlay);
    build->order = gb_allocate(allocator, count + 1, sizeof *build->order);
    build->remaining = gb_allocate(allocator, count + 1, sizeof *build->remaining);
    hierarchy->packed_cells = gb_allocate(allocator, count + 1, sizeof *hierarchy->packed_cells);
    hierarchy->first_arc = gb_allocate(allocator, count + 1, sizeof *hierarchy->first_arc);
    hierarchy->first_waypoint = gb_allocate(allocator, 1, sizeof *hierarchy->first_waypoint);
    if (!build->witnesses || !build->order || !build->remaining || !hierarchy->packed_cells ||
        !hierarchy->first_arc || !hierarchy->first_waypoint)
        return false;
    for (uint32_t node = 0; node < count; node++) build->remaining[node] = node;
    return true;
}

gb_status gb_hierarchy_build(gb_hierarchy *hierarchy, const gb_clearance_tables *tables,
                             const gb_allocator *allocator) {
    builder build = {.hierarchy = hierarchy, .overlay = {.allocator = allocator}};
    bool has_memory = set_up(&build, tables);
    for (uint32_t limit = FIRST_LIMIT; has_memory && should_continue(&build) && limit < MAX_LIMIT;
         limit += LIMIT_STEP)
        has_memory = contract_up_to(&build, limit);
    has_memory = has_memory && add_core(&build);
    if (has_memory) number_by_rank(&build, tables->world);

    gb_witness_search_destroy(build.witnesses, &build.overlay);
    gb_release(allocator, build.order);
    gb_release(allocator, build.remaining);
    gb_overlay_release(&build.overlay);
    return has_memory ? gb_hierarchy_place_landmarks(hierarchy, allocator) : GB_NO_MEMORY;
}

void gb_hierarchy_release(gb_hierarchy *hierarchy, const gb_allocator *allocator) {
    gb_release(allocator, hierarchy->node_at);
    gb_release(allocator, hierarchy->packed_cells);
    gb_release(allocator, hierarchy->first_arc);
    gb_release(allocator, hierarchy->arcs);
    gb_release(allocator, hierarchy->first_waypoint);
    gb_release(allocator, hierarchy->waypoints);
    gb_release(allocator, hierarchy->landmark_block);
}
