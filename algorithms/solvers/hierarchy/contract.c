/* Contraction (Geisberger, Sanders, Schultes and Delling, 2008), with a limit on its work.
 *
 * Nodes are contracted in passes over the map, each of which accepts a higher priority value than the
 * last. A node's priority is the shortcuts that it needs for each arc that it removes, plus a term for
 * its depth, which spreads the contractions evenly. What is left when the budget runs out is the core. */
#include <string.h>

#include "solvers/hierarchy/hierarchy.h"
#include "solvers/hierarchy/witness.h"

enum { ARC_WEIGHT = 64, DEPTH_WEIGHT = 6, FIRST_LIMIT = 48, LIMIT_STEP = 8, MAX_LIMIT = 4096 };

/* The top of a hierarchy is dense, and landmarks cross it faster than an upward search does. */
enum { CORE_NODES = 400, CORE_SHARE = 8 };

typedef struct node_order {
    uint32_t depth;             /* one more than that of any neighbour that has been contracted */
    uint32_t shortcut_priority; /* the shortcuts' term; a guess once its neighbours change */
} node_order;

typedef struct builder {
    gb_hierarchy *hierarchy;
    gb_overlay *overlay;
    gb_contraction_limits limits;
    gb_witness_search *witnesses;
    node_order *order;
    uint32_t *remaining;
    uint32_t remaining_count, ranked;
    size_t arc_capacity[GB_WAYS];
    uint64_t work;
} builder;

static gb_way stored_ways(const builder *build) { return build->limits.symmetric ? GB_IN : GB_WAYS; }

/* Gives a node the next rank, with its arcs. Without `kept`, which has a bit for each, that is all of them.
 */
static bool add_to_hierarchy(builder *build, uint32_t node, const uint64_t kept[GB_WAYS]) {
    const gb_overlay_arc *arcs = gb_overlay_arcs(build->overlay, node);
    uint32_t degree = build->overlay->nodes[node].degree;
    uint32_t rank = build->hierarchy->rank_of[node] = build->ranked++;
    for (gb_way way = GB_OUT; way < stored_ways(build); way++) {
        gb_arc_lists *lists = &build->hierarchy->lists[way];
        uint32_t end = lists->first[rank];
        if (!gb_reserve_array(build->overlay->allocator, &lists->arcs, &build->arc_capacity[way],
                              (size_t)end + degree, sizeof *lists->arcs))
            return false;
        for (uint32_t i = 0; i < degree; i++) {
            lists->arcs[end] = (gb_ranked_arc){arcs[i].cost[way], arcs[i].to, arcs[i].middle[way]};
            end += kept ? kept[way] >> i & 1 : arcs[i].cost[way] < INFINITY;
        }
        lists->first[rank + 1] = end;
    }
    return true;
}

static double shortcut_cost(const gb_contraction *contraction, const gb_overlay_arc *arcs, uint32_t from,
                            uint32_t to) {
    return contraction->shortcuts[from] >> to & 1 ? arcs[from].cost[GB_IN] + arcs[to].cost[GB_OUT] : INFINITY;
}

static bool contract_node(builder *build, uint32_t node, const gb_contraction *contraction) {
    gb_overlay *overlay = build->overlay;
    uint32_t degree = overlay->nodes[node].degree;
    gb_overlay_arc arcs[GB_MAX_NEIGHBORS]; /* a copy, as the pool may move */
    memcpy(arcs, gb_overlay_arcs(overlay, node), degree * sizeof *arcs);
    if (!add_to_hierarchy(build, node, contraction->kept)) return false;
    gb_overlay_remove_node(overlay, node);
    for (uint32_t i = 0; i < degree; i++) {
        node_order *neighbor = &build->order[arcs[i].to];
        if (neighbor->depth <= build->order[node].depth) neighbor->depth = build->order[node].depth + 1;
        neighbor->shortcut_priority -= neighbor->shortcut_priority / 8;

        for (uint32_t j = 0; j < degree; j++) {
            if (!((contraction->shortcuts[i] >> j | contraction->shortcuts[j] >> i) & 1)) continue;
            gb_overlay_arc shortcut = {
                {shortcut_cost(contraction, arcs, i, j), shortcut_cost(contraction, arcs, j, i)},
                {node, node},
                arcs[j].to,
            };
            if (!gb_overlay_put_arc(overlay, arcs[i].to, shortcut)) return false;
        }
    }
    return true;
}

static bool should_continue(const builder *build) {
    uint32_t left = build->overlay->node_count - build->ranked;
    return build->work < build->limits.work &&
           (left > CORE_NODES || left > build->overlay->node_count / CORE_SHARE);
}

static bool is_within_limit(const node_order *node, uint32_t limit) {
    return node->shortcut_priority + node->depth * DEPTH_WEIGHT <= limit;
}

static bool can_contract(const builder *build, uint32_t node) {
    uint32_t degree = build->overlay->nodes[node].degree;
    if (degree > GB_MAX_NEIGHBORS) return false;
    for (uint32_t i = 0; i < degree; i++)
        if (gb_overlay_arcs(build->overlay, node)[i].cost[GB_OUT] > build->limits.arc_cost) return false;
    return true;
}

static bool contract_up_to(builder *build, uint32_t limit) {
    uint32_t left = 0;
    for (uint32_t i = 0; i < build->remaining_count; i++) {
        uint32_t node = build->remaining[i];
        node_order *own = &build->order[node];
        gb_contraction contraction;
        bool contracts = should_continue(build) && is_within_limit(own, limit) && can_contract(build, node);
        if (contracts) {
            build->work += gb_simulate_contraction(build->witnesses, build->overlay, node, &contraction);
            own->shortcut_priority =
                ARC_WEIGHT * contraction.shortcut_count / (build->overlay->nodes[node].degree + 1);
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
    for (uint32_t i = 0; i < build->remaining_count; i++)
        if (!add_to_hierarchy(build, build->remaining[i], NULL)) return false;
    return true;
}

static void number_by_rank(builder *build) {
    gb_hierarchy *hierarchy = build->hierarchy;
    hierarchy->node_count = build->ranked;
    for (gb_way way = GB_OUT; way < stored_ways(build); way++) {
        gb_arc_lists *lists = &hierarchy->lists[way];
        uint32_t count = lists->first[hierarchy->node_count];
        for (uint32_t i = 0; i < count; i++) {
            gb_ranked_arc *arc = &lists->arcs[i];
            arc->to = hierarchy->rank_of[arc->to];
            if (arc->middle != GB_NONE) arc->middle = hierarchy->rank_of[arc->middle];
        }
        gb_ranked_arc *trimmed =
            gb_resize(build->overlay->allocator, lists->arcs, count + 1, sizeof *trimmed);
        if (trimmed) lists->arcs = trimmed;
    }
    if (build->limits.symmetric) hierarchy->lists[GB_IN] = hierarchy->lists[GB_OUT];
}

static bool set_up(builder *build) {
    gb_hierarchy *hierarchy = build->hierarchy;
    const gb_allocator *allocator = build->overlay->allocator;
    size_t count = build->remaining_count = build->overlay->node_count;
    build->witnesses = gb_witness_search_create(build->overlay, build->limits.symmetric);
    build->order = gb_allocate(allocator, count + 1, sizeof *build->order);
    build->remaining = gb_allocate(allocator, count + 1, sizeof *build->remaining);
    hierarchy->rank_of = gb_allocate(allocator, count + 1, sizeof *hierarchy->rank_of);
    if (!build->witnesses || !build->order || !build->remaining || !hierarchy->rank_of) return false;
    for (gb_way way = GB_OUT; way < stored_ways(build); way++) {
        hierarchy->lists[way].first = gb_allocate(allocator, count + 1, sizeof(uint32_t));
        if (!hierarchy->lists[way].first) return false;
    }
    for (uint32_t node = 0; node < count; node++) build->remaining[node] = node;
    return true;
}

bool gb_hierarchy_build(gb_hierarchy *hierarchy, gb_overlay *overlay, gb_contraction_limits limits) {
    const gb_allocator *allocator = overlay->allocator;
    builder build = {.hierarchy = hierarchy, .overlay = overlay, .limits = limits};
    bool has_memory = set_up(&build);
    for (uint32_t limit = FIRST_LIMIT; has_memory && should_continue(&build) && limit < MAX_LIMIT;
         limit += LIMIT_STEP)
        has_memory = contract_up_to(&build, limit);
    has_memory = has_memory && add_core(&build);
    if (has_memory) number_by_rank(&build);

    gb_witness_search_destroy(build.witnesses, overlay);
    gb_release(allocator, build.order);
    gb_release(allocator, build.remaining);
    gb_overlay_release(overlay);
    return has_memory && gb_hierarchy_place_landmarks(hierarchy, allocator);
}

void gb_hierarchy_release(gb_hierarchy *hierarchy, const gb_allocator *allocator) {
    if (gb_hierarchy_is_symmetric(hierarchy)) hierarchy->lists[GB_IN] = (gb_arc_lists){0};
    for (gb_way way = GB_OUT; way < GB_WAYS; way++) {
        gb_release(allocator, hierarchy->lists[way].first);
        gb_release(allocator, hierarchy->lists[way].arcs);
    }
    gb_release(allocator, hierarchy->rank_of);
    gb_release(allocator, hierarchy->landmark_bounds);
}
