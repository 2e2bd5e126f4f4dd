/* A*'s estimate of the cost that remains, for one goal.
 *
 * It is the heuristic's distance over open ground, the short way round on a torus, times the
 * least price of a step. A route through teleporters must walk to one, and at best take the one
 * that is best for this goal. Both bounds are consistent, so their minimum is too. */
#pragma once

#include <gridbench/world.h>
#include <stdlib.h>

#include "search/search.h"

/* With more teleporter ends than this, looking for the nearest costs more than it saves. */
enum { MAX_ENDS_SCANNED = 16 };

typedef struct {
    gb_cell goal;
    double longer_weight, shorter_weight; /* of the two distances, along rows and along columns */
    bool euclidean;
    double after_teleporting; /* the least cost from entering a teleporter to the goal; or INFINITY */
} estimator;

GB_INLINE double estimate_walk(search_variant variant, const estimator *to_goal, const gb_world *world,
                               gb_cell from, gb_cell to) {
    int32_t down = abs(from.row - to.row), across = abs(from.col - to.col);
    if (variant.general && world->rules.torus) {
        if (down > world->rows - down) down = world->rows - down;
        if (across > world->cols - across) across = world->cols - across;
    }
    if (GB_UNLIKELY(to_goal->euclidean))
        return to_goal->longer_weight * sqrt((double)down * down + (double)across * across);
    int32_t longer = down > across ? down : across, shorter = down + across - longer;
    return to_goal->longer_weight * longer + to_goal->shorter_weight * shorter;
}

GB_INLINE double estimate_on(search_variant variant, const offsets_graph *grid, const estimator *to_goal,
                             gb_cell cell) {
    double best = estimate_walk(variant, to_goal, &grid->world, cell, to_goal->goal);
    if (!variant.general || best <= to_goal->after_teleporting) return best;
    if (grid->teleports.end_count > MAX_ENDS_SCANNED) return to_goal->after_teleporting;
    for (uint32_t i = 0; i < grid->teleports.end_count; i++) {
        double through = estimate_walk(variant, to_goal, &grid->world, cell, grid->teleports.ends[i].there) +
                         to_goal->after_teleporting;
        if (through < best) best = through;
    }
    return best;
}

GB_INLINE double estimate_from(const graph_search *search, const estimator *to_goal, gb_cell cell) {
    return estimate_on(search->variant, &search->map->grid, to_goal, cell);
}

/* `world` is the live one, since an edit may have lowered its least cost. */
estimator gb_estimator_for(const graph *map, const gb_world *world, gb_cell goal);

GB_INLINE estimator estimator_for(const graph_search *search) {
    return gb_estimator_for(search->context->prepared, search->context->world, search->task.goal);
}
