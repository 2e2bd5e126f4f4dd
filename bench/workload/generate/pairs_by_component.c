/* An endpoint is drawn as "the nth cell of component c", and one pass over the map then finds them all. */
#include <gridbench/analysis.h>

#include "support/memory.h"
#include "workload/generate/pairs.h"

typedef struct {
    uint32_t component, rank;
    gb_cell *cell; /* where the answer goes */
} pick;

/* Running totals, for drawing a component in proportion to some weight: totals[c] is the sum before c. */
typedef struct {
    size_t count;
    uint64_t *cells, *pairs;
} component_totals;

static uint64_t size_of(const component_totals *all, size_t component) {
    return all->cells[component + 1] - all->cells[component];
}

static component_totals count_components(const pair_request *request, const uint32_t *labels, size_t count,
                                         bool reachable) {
    component_totals all = {count, must_allocate(count + 1, sizeof(uint64_t)),
                            must_allocate(count + 1, sizeof(uint64_t))};
    for (size_t index = 0; index < gb_cell_count(request->world); index++)
        if (labels[index] != GB_NONE) all.cells[labels[index] + 1]++;
    for (size_t component = 0; component < count; component++) {
        uint64_t size = all.cells[component + 1], goals = reachable ? size - 1 : request->open.count - size;
        all.cells[component + 1] += all.cells[component];
        all.pairs[component + 1] = all.pairs[component] + size * goals;
    }
    return all;
}

static uint32_t component_holding(const uint64_t *totals, size_t count, uint64_t drawn) {
    size_t component = 0;
    for (size_t end = count; end - component > 1;) {
        size_t middle = component + (end - component) / 2;
        if (totals[middle] <= drawn)
            component = middle;
        else
            end = middle;
    }
    return (uint32_t)component;
}

static void pick_pair(const component_totals *all, bool reachable, rng *random, gb_query *query,
                      pick picks[2]) {
    uint32_t home = component_holding(all->pairs, all->count, rng_below(random, all->pairs[all->count]));
    uint64_t size = size_of(all, home), start = rng_below(random, size);
    picks[0] = (pick){home, (uint32_t)start, &query->start};
    if (reachable) {
        picks[1] = (pick){home, (uint32_t)((start + 1 + rng_below(random, size - 1)) % size), &query->goal};
        return;
    }
    uint64_t open = all->cells[all->count];
    uint64_t goal = (all->cells[home + 1] + rng_below(random, open - size)) % open;
    uint32_t away = component_holding(all->cells, all->count, goal);
    picks[1] = (pick){away, (uint32_t)(goal - all->cells[away]), &query->goal};
}

static int compare_picks(const void *left, const void *right) {
    const pick *a = left, *b = right;
    if (a->component != b->component) return a->component < b->component ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

/* `picks` has one spare entry at the end. */
static void locate_picks(const gb_world *world, const uint32_t *labels, size_t components, pick *picks,
                         size_t count) {
    qsort(picks, count, sizeof *picks, compare_picks);
    picks[count].component = GB_NONE;
    struct {
        uint32_t cells_seen, next_pick;
    } *cursors = must_allocate(components, sizeof *cursors);
    for (size_t i = count; i-- > 0;) cursors[picks[i].component].next_pick = (uint32_t)i;

    for (size_t index = 0; index < gb_cell_count(world); index++) {
        uint32_t label = labels[index];
        if (label == GB_NONE) continue;
        uint32_t rank = cursors[label].cells_seen++, *next = &cursors[label].next_pick;
        for (; picks[*next].component == label && picks[*next].rank == rank; ++*next)
            *picks[*next].cell = gb_cell_at(world, index);
    }
    free(cursors);
}

bool draw_pairs_by_component(pair_request *request, bool reachable, gb_error *error) {
    uint32_t *labels = must_allocate(gb_cell_count(request->world), sizeof *labels);
    size_t components;
    if (gb_find_components(request->world, NULL, labels, &components, error) != GB_OK) {
        free(labels);
        return false;
    }
    component_totals all = count_components(request, labels, components, reachable);
    request->found = all.pairs[components] > 0;
    if (request->found) {
        pick *picks = must_allocate(2 * request->count + 1, sizeof *picks);
        for (size_t i = 0; i < request->count; i++)
            pick_pair(&all, reachable, &request->random, &request->queries[i], &picks[2 * i]);
        locate_picks(request->world, labels, components, picks, 2 * request->count);
        free(picks);
    }
    free(all.cells);
    free(all.pairs);
    free(labels);
    return true;
}
