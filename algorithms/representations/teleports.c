#include "representations/teleports.h"

#include <stdlib.h>

static int by_cell_then_order(const void *left, const void *right) {
    const teleport_end *a = left, *b = right;
    if (a->here != b->here) return a->here < b->here ? -1 : 1;
    return (a->teleporter > b->teleporter) - (a->teleporter < b->teleporter);
}

static void add_end(teleport_index *index, size_t here, gb_cell there, const gb_teleporter *teleporter) {
    index->ends[index->end_count++] = (teleport_end){(uint32_t)here, there, teleporter};
    index->has_end[here / 8] |= 1U << here % 8;
}

gb_status gb_teleports_build(teleport_index *index, const gb_world *world, const gb_allocator *allocator) {
    if (world->teleporter_count == 0) return GB_OK;
    if (world->teleporter_count > GB_MAX_CELLS) return GB_TOO_LARGE;
    index->ends = gb_allocate(allocator, 2 * world->teleporter_count, sizeof *index->ends);
    index->has_end = gb_allocate(allocator, gb_cell_count(world) / 8 + 1, 1);
    if (!index->ends || !index->has_end) return GB_NO_MEMORY;
    for (size_t i = 0; i < world->teleporter_count; i++) {
        const gb_teleporter *teleporter = &world->teleporters[i];
        add_end(index, gb_index(world, teleporter->a), teleporter->b, teleporter);
        add_end(index, gb_index(world, teleporter->b), teleporter->a, teleporter);
    }
    qsort(index->ends, index->end_count, sizeof *index->ends, by_cell_then_order);
    return GB_OK;
}

void gb_teleports_release(teleport_index *index, const gb_allocator *allocator) {
    gb_release(allocator, index->ends);
    gb_release(allocator, index->has_end);
}
