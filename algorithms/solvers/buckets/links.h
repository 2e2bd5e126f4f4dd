/* The moves across the seams of a torus and through teleporters. Few cells have them, so they are left out of
 * the batches, and relaxed one by one. */
#pragma once

#include "solvers/buckets/state.h"

/* `from` has its distance in place of its priority. False if memory runs out. */
bool gb_bucket_relax_links(bucket_search *search, gb_bucket_entry from);

GB_INLINE bool is_at_seam(const gb_world *world, gb_bucket_entry cell) {
    return world->rules.torus &&
           (cell.row == 0 || cell.col == 0 || cell.row == world->rows - 1 || cell.col == world->cols - 1);
}

GB_INLINE bool relax_links(bucket_search *search, const gb_cell_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        gb_bucket_entry from = batch->cells[i];
        if (!is_at_seam(search->world, from) && !has_teleport_at(&search->table.map->teleports, from.index))
            continue;
        bucket_search copy = *search; /* so that the search's own fields can stay in registers */
        if (!gb_bucket_relax_links(&copy, from)) return false;
        search->reached_count = copy.reached_count;
        search->overflowed = copy.overflowed;
    }
    return true;
}
