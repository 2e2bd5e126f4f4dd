#include "solvers/regions.h"

#include <gridbench/analysis.h>
#include <gridbench/world.h>

/* The map is labelled again after enough edits that this costs CELLS_PER_EDIT cells for each. */
enum { CELLS_PER_EDIT = 1024, MIN_EDITS = 8 };

gb_status gb_regions_label(gb_regions *regions, const gb_context *context) {
    size_t cells = gb_cell_count(context->world), count;
    if (!regions->labels) regions->labels = gb_allocate(context->allocator, cells, sizeof(uint32_t));
    if (!regions->labels) return GB_NO_MEMORY;
    gb_status status = gb_find_components(context->world, context->allocator, regions->labels, &count, NULL);
    if (status != GB_OK) return status;

    regions->label_count = (uint32_t)count;
    regions->edits_left = MIN_EDITS + cells / CELLS_PER_EDIT;
    gb_release(context->allocator, regions->merged);
    regions->merged = gb_allocate(context->allocator, count + regions->edits_left, sizeof(uint32_t));
    if (!regions->merged) return GB_NO_MEMORY;
    for (uint32_t label = 0; label < count + regions->edits_left; label++) regions->merged[label] = label;
    return GB_OK;
}

void gb_regions_release(gb_regions *regions, const gb_context *context) {
    gb_release(context->allocator, regions->labels);
    gb_release(context->allocator, regions->merged);
}

static uint32_t region_of(const gb_regions *regions, const gb_world *world, gb_cell cell) {
    uint32_t label = regions->labels[gb_index(world, cell)];
    while (regions->merged[label] != label) label = regions->merged[label];
    return label;
}

static void merge(gb_regions *regions, const gb_world *world, gb_cell a, gb_cell b) {
    uint32_t first = region_of(regions, world, a), second = region_of(regions, world, b);
    regions->merged[first] = regions->merged[second] = first < second ? first : second;
}

/* Merging the opened cell's neighbours is enough: a diagonal that it now allows as a shoulder joins two
 * of them. */
gb_status gb_regions_update(gb_regions *regions, const gb_context *context, gb_cell changed) {
    const gb_world *world = context->world;
    if (regions->edits_left == 0) return gb_regions_label(regions, context);
    regions->edits_left--;
    if (!gb_is_open(world, changed)) return GB_OK;

    size_t capacity = 8 + world->teleporter_count;
    gb_neighbor *neighbors = gb_allocate(context->allocator, capacity, sizeof *neighbors);
    if (!neighbors) return GB_NO_MEMORY;
    uint32_t *label = &regions->labels[gb_index(world, changed)];
    if (*label == GB_NONE) *label = regions->label_count++;
    size_t count = gb_world_neighbors(world, changed, neighbors, capacity);
    for (size_t i = 0; i < count; i++) {
        /* A neighbour with no label has been opened too, and its own update is still to come. */
        if (regions->labels[gb_index(world, neighbors[i].cell)] != GB_NONE)
            merge(regions, world, changed, neighbors[i].cell);
    }
    gb_release(context->allocator, neighbors);
    return GB_OK;
}

bool gb_regions_may_connect(const gb_regions *regions, const gb_world *world, gb_query query) {
    return gb_is_open(world, query.start) && gb_is_open(world, query.goal) &&
           region_of(regions, world, query.start) == region_of(regions, world, query.goal);
}
