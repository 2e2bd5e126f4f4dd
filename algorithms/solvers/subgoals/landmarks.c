/* Landmarks for the core (Goldberg and Harrelson, 2005). They go in its largest component, each as far as
 * can be from those before it. */
#include <string.h>

#include "solvers/octile/ring.h"
#include "solvers/subgoals/hierarchy.h"

#define UNREACHED UINT64_MAX

/* Core nodes are counted from 0 here. */
typedef struct landmark_search {
    const gb_hierarchy *graph;
    const gb_allocator *allocator;
    uint32_t count;
    uint64_t *distances;
    uint64_t *nearest; /* the distance to the nearest landmark so far */
    bool *queued;
    gb_ring ring;
} landmark_search;

/* Lowers the distances to those from `source`. Returns how many nodes it expanded, or 0 if out of memory. */
static size_t search_from(landmark_search *core, uint32_t source) {
    const gb_hierarchy *graph = core->graph;
    size_t expanded = 0;
    gb_ring_restart(&core->ring, 0);
    if (!gb_ring_reserve(&core->ring, 1, core->allocator)) return 0;
    core->distances[source] = 0;
    core->queued[source] = true;
    gb_ring_push(&core->ring, source, 0);
    while (!gb_ring_is_empty(&core->ring)) {
        uint32_t node = gb_ring_pop(&core->ring);
        if (!core->queued[node]) continue;
        core->queued[node] = false;
        expanded++;
        uint32_t first = graph->first_arc[graph->first_core + node],
                 end = graph->first_arc[graph->first_core + node + 1];
        if (!gb_ring_reserve(&core->ring, end - first, core->allocator)) return 0;
        for (uint32_t arc = first; arc < end; arc++) {
            uint32_t next = graph->arcs[arc].to - graph->first_core;
            uint64_t distance = core->distances[node] + graph->arcs[arc].cost;
            if (distance >= core->distances[next]) continue;
            core->distances[next] = distance;
            core->queued[next] = true;
            gb_ring_push(&core->ring, next, distance);
        }
    }
    return expanded;
}

static void reset_distances(landmark_search *core) {
    memset(core->distances, 0xff, core->count * sizeof *core->distances);
}

/* The reached node that is farthest from every landmark, counting the source of the last search as one. */
static uint32_t farthest_node(landmark_search *core) {
    uint32_t found = 0;
    uint64_t furthest = 0;
    for (uint32_t node = 0; node < core->count; node++) {
        if (core->distances[node] == UNREACHED) continue;
        if (core->distances[node] < core->nearest[node]) core->nearest[node] = core->distances[node];
        if (core->nearest[node] < furthest) continue;
        furthest = core->nearest[node];
        found = node;
    }
    return found;
}

static bool find_first_landmark(landmark_search *core, uint32_t *landmark) {
    size_t largest = 0;
    reset_distances(core);
    for (uint32_t node = 0; node < core->count; node++) {
        if (core->distances[node] != UNREACHED) continue;
        size_t size = search_from(core, node);
        if (size == 0) return false;
        if (size <= largest) continue;
        *landmark = node;
        largest = size;
    }
    memset(core->nearest, 0xff, core->count * sizeof *core->nearest);
    return true;
}

static bool measure_landmarks(landmark_search *core, gb_landmark_distances *landmark_distances) {
    uint32_t landmark = 0;
    if (!find_first_landmark(core, &landmark)) return false;
    for (size_t i = 0; i < GB_LANDMARKS; i++) {
        reset_distances(core);
        if (search_from(core, landmark) == 0) return false;
        for (uint32_t node = 0; node < core->count; node++) {
            uint64_t distance = core->distances[node] == UNREACHED ? 0 : core->distances[node];
            landmark_distances[node].to[i] =
                distance < GB_MAX_LANDMARK_DISTANCE ? (int32_t)distance : GB_MAX_LANDMARK_DISTANCE;
        }
        landmark = farthest_node(core);
    }
    return true;
}

gb_status gb_hierarchy_place_landmarks(gb_hierarchy *hierarchy, const gb_allocator *allocator) {
    uint32_t count = hierarchy->node_count - hierarchy->first_core;
    if (count == 0) return GB_OK;
    char *block = hierarchy->landmark_block =
        gb_allocate(allocator, count + 1, sizeof(gb_landmark_distances));
    if (!block) return GB_NO_MEMORY;
    hierarchy->landmark_distances =
        (gb_landmark_distances *)(block + -(uintptr_t)block % sizeof(gb_landmark_distances));

    landmark_search core = {.graph = hierarchy, .allocator = allocator, .count = count};
    core.distances = gb_allocate(allocator, count, sizeof *core.distances);
    core.nearest = gb_allocate(allocator, count, sizeof *core.nearest);
    core.queued = gb_allocate(allocator, count, sizeof *core.queued);
    bool has_memory = core.distances && core.nearest && core.queued &&
                      measure_landmarks(&core, hierarchy->landmark_distances);
    gb_release(allocator, core.distances);
    gb_release(allocator, core.nearest);
    gb_release(allocator, core.queued);
    gb_release(allocator, core.ring.links);
    return has_memory ? GB_OK : GB_NO_MEMORY;
}
