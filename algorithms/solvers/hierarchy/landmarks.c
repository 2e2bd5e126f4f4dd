/* Landmarks for the core (Goldberg and Harrelson, 2005). They go in its largest component, each as far as
 * can be from those before it. */
#include "search/heap.h"
#include "solvers/hierarchy/hierarchy.h"

/* Core nodes are counted from 0 here. */
typedef struct landmark_search {
    const gb_hierarchy *graph;
    const gb_allocator *allocator;
    uint32_t count;
    double *distances;
    double *nearest; /* the distance from the nearest landmark so far */
    binary_heap heap;
} landmark_search;

/* Lowers the distances to those from `source`, or to it. Returns how many nodes it expanded, or 0 if out of
 * memory. */
static size_t search_from(landmark_search *core, uint32_t source, gb_way way) {
    const gb_arc_lists *lists = &core->graph->lists[way];
    uint32_t first_core = core->graph->first_core;
    size_t expanded = 0;
    if (!heap_reserve(&core->heap, 1, core->allocator)) return 0;
    core->distances[source] = 0;
    heap_push(&core->heap, source, 0, NO_TIE_BREAK);
    while (!heap_is_empty(&core->heap)) {
        heap_item best = heap_pop(&core->heap);
        if (best.priority > core->distances[best.state]) continue;
        expanded++;
        uint32_t first = lists->first[first_core + best.state],
                 end = lists->first[first_core + best.state + 1];
        if (!heap_reserve(&core->heap, end - first, core->allocator)) return 0;
        for (uint32_t arc = first; arc < end; arc++) {
            uint32_t next = lists->arcs[arc].to - first_core;
            double distance = best.priority + lists->arcs[arc].cost;
            if (distance >= core->distances[next]) continue;
            core->distances[next] = distance;
            heap_push(&core->heap, next, distance, NO_TIE_BREAK);
        }
    }
    return expanded;
}

static void fill_with_infinity(double *values, size_t count) {
    for (size_t i = 0; i < count; i++) values[i] = INFINITY;
}

/* The reached node that is farthest from every landmark, counting the source of the last search as one. */
static uint32_t farthest_node(landmark_search *core) {
    uint32_t found = 0;
    double furthest = 0;
    for (uint32_t node = 0; node < core->count; node++) {
        if (core->distances[node] == INFINITY) continue;
        if (core->distances[node] < core->nearest[node]) core->nearest[node] = core->distances[node];
        if (core->nearest[node] < furthest) continue;
        furthest = core->nearest[node];
        found = node;
    }
    return found;
}

static bool find_first_landmark(landmark_search *core, uint32_t *landmark) {
    size_t largest = 0;
    fill_with_infinity(core->distances, core->count);
    for (uint32_t node = 0; node < core->count; node++) {
        if (core->distances[node] != INFINITY) continue;
        size_t size = search_from(core, node, GB_OUT);
        if (size == 0) return false;
        if (size <= largest) continue;
        *landmark = node;
        largest = size;
    }
    return true;
}

static bool measure_landmarks(landmark_search *core, gb_landmark_bounds *bounds) {
    uint32_t landmark = 0;
    if (!find_first_landmark(core, &landmark)) return false;
    fill_with_infinity(core->nearest, core->count);
    for (size_t i = 0; i < GB_LANDMARKS; i++) {
        for (gb_way way = GB_OUT; way < GB_WAYS; way++) {
            if (way == GB_OUT || !gb_hierarchy_is_symmetric(core->graph)) {
                fill_with_infinity(core->distances, core->count);
                if (search_from(core, landmark, way) == 0) return false;
            }
            for (uint32_t node = 0; node < core->count; node++) {
                double distance = core->distances[node] == INFINITY ? 0 : core->distances[node];
                bounds[node].of[(size_t)way * GB_LANDMARKS + i] = way == GB_OUT ? distance : -distance;
            }
        }
        landmark = farthest_node(core);
    }
    return true;
}

bool gb_hierarchy_place_landmarks(gb_hierarchy *hierarchy, const gb_allocator *allocator) {
    uint32_t count = hierarchy->node_count - hierarchy->first_core;
    if (count == 0) return true;
    hierarchy->landmark_bounds = gb_allocate(allocator, count, sizeof *hierarchy->landmark_bounds);
    landmark_search core = {.graph = hierarchy, .allocator = allocator, .count = count};
    core.distances = gb_allocate(allocator, count, sizeof *core.distances);
    core.nearest = gb_allocate(allocator, count, sizeof *core.nearest);
    bool has_memory = hierarchy->landmark_bounds && core.distances && core.nearest &&
                      measure_landmarks(&core, hierarchy->landmark_bounds);
    gb_release(allocator, core.distances);
    gb_release(allocator, core.nearest);
    gb_release(allocator, core.heap.keys);
    return has_memory;
}
