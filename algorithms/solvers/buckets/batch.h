/* Expanding several cells at once.
 *
 * Whether a move shortens a route is a toss-up, so a branch on it is mispredicted about once a cell.
 * Here all the moves of a batch of cells are tested without branching, and those that pass are listed. */
#pragma once

#include "solvers/buckets/map.h"
#include "solvers/buckets/queue.h"

/* The best known cost of a route to each cell, and what it takes to price a move. */
typedef struct gb_labels {
    const gb_bucket_map *map;
    size_t cell_count;
    double *distances;
    /* Distances are stored XORed with this. It is 0 for a field. For a route it is the bits of INFINITY,
     * so that fresh zeroed memory reads as unreached, and pages that no search visits are never touched. */
    uint64_t veil;
    const double *entry_costs; /* a move pays for the cell that it enters; or NULL */
    const double *exit_costs;  /* or, searching backward, for the cell that it leaves; or NULL */
    double slack;              /* a route must be cheaper by more than this to replace another */
} gb_labels;

typedef struct gb_cell_batch {
    size_t count;
    gb_bucket_entry cells[GB_CHUNK]; /* with their distances in place of their priorities */
    size_t move_count;
    uint8_t moves[GB_CHUNK * GB_COMPASS]; /* GB_COMPASS * (place in `cells`) + direction */
} gb_cell_batch;

/* Lists the legal moves out of the batch's cells that would lower a distance. */
void gb_find_improving_moves(const gb_labels *labels, gb_cell_batch *batch);

GB_INLINE double gb_flip_bits(double value, uint64_t mask) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits ^= mask;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

GB_INLINE double gb_label(const gb_labels *labels, size_t index) {
    return gb_flip_bits(labels->distances[index], labels->veil);
}

GB_INLINE void gb_set_label(const gb_labels *labels, size_t index, double distance) {
    labels->distances[index] = gb_flip_bits(distance, labels->veil);
}

GB_INLINE double gb_move_price(const gb_labels *labels, size_t from, size_t direction) {
    double length = labels->map->length[direction];
    if (labels->entry_costs) return length * labels->entry_costs[from + labels->map->offset[direction]];
    return labels->exit_costs ? length * labels->exit_costs[from] : length;
}
