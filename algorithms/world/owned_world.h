/* The library's side of a world: what it owns, and what it remembers of the cells. */
#pragma once

#include <gridbench/world.h>

/* All that the features, the cost range and the layers need to know of the cells. */
typedef struct {
    uint32_t cost_features;
    double least_cost, greatest_cost; /* INFINITY and 0 until an open cell is seen */
    uint8_t keys, doors;              /* a bit for each kind on the map */
} cell_summary;

typedef struct {
    gb_world view; /* first, so that a pointer to one is a pointer to the other */
    uint8_t *tiles;
    double *costs;
    gb_teleporter *teleporters;
    size_t teleporter_capacity;
    cell_summary cells;
} owned_world;

static inline owned_world *owner_of(gb_world *world) { return (owned_world *)world; }

static inline const cell_summary *summary_of(const gb_world *world) {
    return &((const owned_world *)world)->cells;
}

/* Refuses an unknown tile or an illegal cost, and otherwise widens the summary to cover the cell. */
gb_status gb_summarize_cell(cell_summary *summary, gb_edit cell, gb_error *error);

/* Sets the summary and the rules, and works out the features, unless there would be too many states. */
gb_status gb_world_apply(gb_world *world, cell_summary summary, const gb_rules *rules, gb_error *error);
