/* Expanding several cells at once.
 *
 * Whether a move shortens a route is unpredictable, so a branch on it is mispredicted about once a cell.
 * Here all the moves of a batch of cells are tested without branching, and those that pass are listed. */
#pragma once

#include "solvers/buckets/map.h"
#include "solvers/buckets/queue.h"

/* The best known cost of a route to each cell, and what it takes to price a move. */
typedef struct gb_distance_table {
    const gb_bucket_map *map;
    size_t cell_count;
    double *distances;
    /* Distances are stored XORed with this. It is 0 for a field. For a route it is the bits of INFINITY,
     * so that fresh zeroed memory reads as unreached, and pages that no search visits are never touched. */
    uint64_t xor_mask;
    const double *costs; /* NULL if every cell costs 1 */
    gb_pricing pricing;  /* which cells a move pays for */
    double tolerance;    /* a route must be cheaper by more than this to replace another */
} gb_distance_table;

/* A move is numbered GB_DIRECTIONS * (the index of its cell in the batch) + its direction. */
typedef struct gb_cell_batch {
    double new_distances[GB_CHUNK * GB_DIRECTIONS]; /* by move: the distance that it would give */
    uint32_t targets[GB_CHUNK * GB_DIRECTIONS];     /* and the cell that it enters */
    gb_bucket_entry cells[GB_CHUNK];                /* with their distances in place of their priorities */
    uint8_t improving[GB_CHUNK * GB_DIRECTIONS];
    size_t count, improving_count;
} gb_cell_batch;

/* Lists the legal moves out of the batch's cells that would lower a distance. */
void gb_find_improving_moves(const gb_distance_table *table, gb_cell_batch *batch);

GB_INLINE double gb_flip_bits(double value, uint64_t mask) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits ^= mask;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

GB_INLINE double gb_distance_at(const gb_distance_table *table, size_t index) {
    return gb_flip_bits(table->distances[index], table->xor_mask);
}

GB_INLINE void gb_set_distance(const gb_distance_table *table, size_t index, double distance) {
    table->distances[index] = gb_flip_bits(distance, table->xor_mask);
}
