/* A*'s estimate of the cost that remains, for one goal.
 *
 * It is the heuristic's distance over open ground, the short way round on a torus, times the
 * least price of a step. A route through teleporters must walk to one, and at best take the one
 * that is best for this goal. Both bounds are consistent, so their minimum is too. */
#pragma once

#include <gridbench/world.h>
#include <stdlib.h>

#include "representations/graph.h"

/* With more teleporter ends than this, looking for the nearest costs more than it saves. */
enum { MOST_ENDS_SCANNED = 16 };

typedef struct {
    gb_cell goal;
    double longer_weight, shorter_weight; /* of the two distances, along rows and along columns */
    bool euclidean;
    double after_teleporting; /* INFINITY without teleporters */
} estimator;

GB_INLINE double estimate_walk(plan known, const estimator *guide, const gb_world *world, gb_cell from,
                               gb_cell to) {
    int32_t down = abs(from.row - to.row), across = abs(from.col - to.col);
    if (known.general && world->rules.torus) {
        if (down > world->rows - down) down = world->rows - down;
        if (across > world->cols - across) across = world->cols - across;
    }
    if (GB_UNLIKELY(guide->euclidean))
        return guide->longer_weight * sqrt((double)down * down + (double)across * across);
    int32_t longer = down > across ? down : across, shorter = down + across - longer;
    return guide->longer_weight * longer + guide->shorter_weight * shorter;
}

GB_INLINE double estimate_from(plan known, const estimator *guide, const offsets_graph *grid, gb_cell cell) {
    double best = estimate_walk(known, guide, &grid->world, cell, guide->goal);
    if (!known.general || best <= guide->after_teleporting) return best;
    if (grid->teleports.end_count > MOST_ENDS_SCANNED) return guide->after_teleporting;
    for (uint32_t i = 0; i < grid->teleports.end_count; i++) {
        double through = estimate_walk(known, guide, &grid->world, cell, grid->teleports.ends[i].there) +
                         guide->after_teleporting;
        if (through < best) best = through;
    }
    return best;
}

/* `world` is the live one, since an edit may have lowered its least cost. */
estimator gb_estimator_for(const graph *map, const gb_world *world, gb_cell goal);
