/* Which cells are certainly cut off from which: components that stay right under edits.
 *
 * Opening a cell merges the regions around it. Blocking one may split a region, which is noticed only
 * when the map is next labelled; until then a search has to find that out. */
#pragma once

#include <gridbench/solver.h>

typedef struct gb_regions {
    uint32_t *labels; /* rows * cols */
    uint32_t *merged; /* for each label, one that it has joined, or itself */
    uint32_t label_count;
    size_t edits_left; /* until the map is labelled afresh */
} gb_regions;

/* `regions` starts zeroed, and is released even after a failure. */
gb_status gb_regions_label(gb_regions *regions, const gb_context *context);
gb_status gb_regions_update(gb_regions *regions, const gb_context *context, gb_cell changed);
void gb_regions_release(gb_regions *regions, const gb_context *context);

/* False if either end is a wall, or they lie apart. Wall breaks are not allowed for. */
bool gb_regions_may_connect(const gb_regions *regions, const gb_world *world, gb_query query);
