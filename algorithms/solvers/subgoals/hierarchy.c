/* Contraction (Geisberger, Sanders, Schultes and Delling, 2008), on a budget.
 *
 * Nodes are taken out in passes over the map, each of which accepts a higher price than the last. A node's
 * price is the shortcuts that it needs for each arc that it frees, plus a charge for its depth, which
 * spreads the removals evenly. What is left when the budget runs out is the core. */
#include "solvers/subgoals/hierarchy.h"

#include <string.h>

#include "solvers/subgoals/witness.h"

enum { ARC_PRICE = 64, DEPTH_PRICE = 6, FIRST_PRICE = 48, PRICE_RISE = 8, HIGHEST_PRICE = 4096 };

/* The top of a hierarchy is dense, and landmarks cross it faster than a climb does. */
enum { CORE_NODES = 400, CORE_SHARE = 8 };

/* In the units of gb_plan_removal, of a few nanoseconds each. Counting work, and not time, makes the index
 * the same on every machine. */
enum { WORK_PER_CELL = 150, LEAST_WORK = 10000000, MOST_WORK = 200000000 };

typedef struct standing {
    uint32_t rank;       /* once it has been taken out */
    uint32_t depth;      /* one more than that of any neighbour that has been taken out */
    uint32_t last_price; /* of its shortcuts; a guess, once its neighbours have changed */
} standing;

typedef struct builder {
    gb_hierarchy *built;
    gb_draft draft;
    gb_witness_search *witnesses;
    standing *standings;
    uint32_t *remaining;
    uint32_t remaining_count, ranked, arc_count;
    size_t arc_capacity, first_waypoint_capacity, waypoint_capacity;
    uint64_t work, budget;
} builder;

/* A shortcut's waypoints are those of its near half backward, then those of its far half. */
static bool keep_arc(builder *build, gb_spot from, gb_draft_arc arc) {
    gb_hierarchy *built = build->built;
    const gb_allocator *allocator = build->draft.allocator;
    uint32_t index = build->arc_count++;
    if (!gb_make_room(allocator, &built->arcs, &build->arc_capacity, index + 1, sizeof *built->arcs) ||
        !gb_make_room(allocator, &built->first_waypoint, &build->first_waypoint_capacity, index + 2,
                      sizeof(uint32_t)))
        return false;
    built->arcs[index] = (gb_upward_arc){arc.to, arc.cost};

    uint32_t *first = built->first_waypoint, end = first[index];
    bool shortcut = arc.near_half != GB_NONE;
    uint32_t near = shortcut ? first[arc.near_half + 1] - first[arc.near_half] : 0;
    uint32_t far = shortcut ? first[arc.far_half + 1] - first[arc.far_half] : 0;
    if (!gb_make_room(allocator, &built->waypoints, &build->waypoint_capacity, (size_t)end + near + far + 1,
                      sizeof(gb_spot)))
        return false;
    built->waypoints[end++] = from;
    for (uint32_t i = near; i-- > 0;) built->waypoints[end++] = built->waypoints[first[arc.near_half] + i];
    for (uint32_t i = 1; i < far; i++) built->waypoints[end++] = built->waypoints[first[arc.far_half] + i];
    first[index + 1] = end;
    return true;
}

static void give_rank(builder *build, uint32_t node) {
    uint32_t rank = build->standings[node].rank = build->ranked++;
    build->built->spots[rank] = build->draft.nodes[node].spot;
    build->built->first_arc[rank] = build->arc_count;
}

static bool take_out(builder *build, uint32_t node, const gb_removal *plan) {
    gb_draft *draft = &build->draft;
    uint32_t degree = draft->nodes[node].degree, kept_as[GB_MOST_NEIGHBORS];
    gb_draft_arc arcs[GB_MOST_NEIGHBORS]; /* a copy, as the pool may move */
    memcpy(arcs, gb_draft_arcs(draft, node), degree * sizeof *arcs);
    give_rank(build, node);
    for (uint32_t i = 0; i < degree; i++) {
        kept_as[i] = build->arc_count;
        if (plan->kept >> i & 1 && !keep_arc(build, draft->nodes[node].spot, arcs[i])) return false;
        gb_draft_remove_arc(draft, arcs[i].to, node);
        standing *neighbor = &build->standings[arcs[i].to];
        if (neighbor->depth <= build->standings[node].depth)
            neighbor->depth = build->standings[node].depth + 1;
        neighbor->last_price -= neighbor->last_price / 8;
    }
    for (uint32_t i = 0; i < degree; i++) {
        for (uint32_t j = i + 1; j < degree; j++) {
            if (!(plan->shortcuts[i] >> j & 1)) continue;
            uint32_t cost = arcs[i].cost + arcs[j].cost;
            if (!gb_draft_put_arc(draft, arcs[i].to,
                                  (gb_draft_arc){arcs[j].to, cost, kept_as[i], kept_as[j]}) ||
                !gb_draft_put_arc(draft, arcs[j].to,
                                  (gb_draft_arc){arcs[i].to, cost, kept_as[j], kept_as[i]}))
                return false;
        }
    }
    return true;
}

static bool wants_more(const builder *build) {
    uint32_t left = build->draft.node_count - build->ranked;
    return build->work < build->budget && (left > CORE_NODES || left > build->draft.node_count / CORE_SHARE);
}

static bool affordable(const standing *node, uint32_t limit) {
    return node->last_price + node->depth * DEPTH_PRICE <= limit;
}

static bool contract_up_to(builder *build, uint32_t limit) {
    uint32_t left = 0;
    for (uint32_t i = 0; i < build->remaining_count; i++) {
        uint32_t node = build->remaining[i];
        standing *own = &build->standings[node];
        gb_removal plan;
        bool goes = wants_more(build) && affordable(own, limit) &&
                    gb_plan_removal(build->witnesses, &build->draft, node, &plan, &build->work);
        if (goes) {
            own->last_price = ARC_PRICE * plan.shortcut_count / (build->draft.nodes[node].degree + 1);
            goes = affordable(own, limit);
        }
        if (!goes)
            build->remaining[left++] = node;
        else if (!take_out(build, node, &plan))
            return false;
    }
    build->work += build->remaining_count;
    build->remaining_count = left;
    return true;
}

static bool keep_core(builder *build) {
    build->built->first_core = build->ranked;
    for (uint32_t i = 0; i < build->remaining_count; i++) {
        uint32_t node = build->remaining[i];
        give_rank(build, node);
        for (uint32_t j = 0; j < build->draft.nodes[node].degree; j++)
            if (!keep_arc(build, build->draft.nodes[node].spot, gb_draft_arcs(&build->draft, node)[j]))
                return false;
    }
    return true;
}

static void number_by_rank(builder *build, const gb_world *world) {
    gb_hierarchy *built = build->built;
    built->node_count = build->ranked;
    built->first_arc[built->node_count] = build->arc_count;
    for (uint32_t arc = 0; arc < build->arc_count; arc++)
        built->arcs[arc].to = build->standings[built->arcs[arc].to].rank;
    for (uint32_t node = 0; node < built->node_count; node++)
        built->node_at[gb_index(world, gb_cell_of(built->spots[node]))] = node;
}

static bool set_up(builder *build, const gb_sight_tables *tables) {
    gb_hierarchy *built = build->built;
    const gb_allocator *allocator = build->draft.allocator;
    uint64_t budget = WORK_PER_CELL * (uint64_t)gb_cell_count(tables->world);
    build->budget = budget < LEAST_WORK ? LEAST_WORK : budget < MOST_WORK ? budget : MOST_WORK;
    built->node_at = gb_allocate(allocator, gb_cell_count(tables->world), sizeof *built->node_at);
    if (!built->node_at || !gb_draft_connect(&build->draft, tables, built->node_at)) return false;

    size_t count = build->remaining_count = build->draft.node_count;
    build->witnesses = gb_witness_search_create(&build->draft);
    build->standings = gb_allocate(allocator, count + 1, sizeof *build->standings);
    build->remaining = gb_allocate(allocator, count + 1, sizeof *build->remaining);
    built->spots = gb_allocate(allocator, count + 1, sizeof *built->spots);
    built->first_arc = gb_allocate(allocator, count + 1, sizeof *built->first_arc);
    built->first_waypoint = gb_allocate(allocator, 1, sizeof *built->first_waypoint);
    if (!build->witnesses || !build->standings || !build->remaining || !built->spots || !built->first_arc ||
        !built->first_waypoint)
        return false;
    for (uint32_t node = 0; node < count; node++) build->remaining[node] = node;
    return true;
}

gb_status gb_hierarchy_build(gb_hierarchy *hierarchy, const gb_sight_tables *tables,
                             const gb_allocator *allocator) {
    builder build = {.built = hierarchy, .draft = {.allocator = allocator}};
    bool fits = set_up(&build, tables);
    for (uint32_t limit = FIRST_PRICE; fits && wants_more(&build) && limit < HIGHEST_PRICE;
         limit += PRICE_RISE)
        fits = contract_up_to(&build, limit);
    fits = fits && keep_core(&build);
    if (fits) number_by_rank(&build, tables->world);

    gb_witness_search_destroy(build.witnesses, &build.draft);
    gb_release(allocator, build.standings);
    gb_release(allocator, build.remaining);
    gb_draft_release(&build.draft);
    return fits ? gb_hierarchy_place_landmarks(hierarchy, allocator) : GB_NO_MEMORY;
}

void gb_hierarchy_release(gb_hierarchy *hierarchy, const gb_allocator *allocator) {
    gb_release(allocator, hierarchy->node_at);
    gb_release(allocator, hierarchy->spots);
    gb_release(allocator, hierarchy->first_arc);
    gb_release(allocator, hierarchy->arcs);
    gb_release(allocator, hierarchy->first_waypoint);
    gb_release(allocator, hierarchy->waypoints);
    gb_release(allocator, hierarchy->bearings_block);
}
