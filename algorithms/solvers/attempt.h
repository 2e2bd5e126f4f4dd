/* A search that may give up, so that it can be tried before another.
 *
 * An attempt gives a cheapest route, or an empty path. The cost of an empty path is then what was shown: no
 * route is cheaper than that. It is INFINITY if there is none at all, and the caller sets it so beforehand.
 */
#pragma once

#include <gridbench/solver.h>

typedef struct gb_attempt {
    gb_query query;
    double cost_limit;     /* it may give up once no route can be cheaper than this */
    int64_t work_limit;    /* or after this much work, in rough nanoseconds that are counted, not timed */
    gb_observer *observer; /* or NULL */
} gb_attempt;

typedef gb_status gb_attempt_hook(const gb_context *context, const gb_attempt *attempt, gb_path *path);

static inline gb_attempt gb_attempt_in_full(gb_query query, gb_observer *observer) {
    return (gb_attempt){query, INFINITY, INT64_MAX, observer};
}

static inline gb_status gb_no_route_below(double cost, gb_path *path) {
    path->length = 0;
    path->cost = cost;
    return GB_OK;
}

static inline bool gb_gave_up(const gb_path *path) { return path->length == 0 && path->cost < INFINITY; }

/* Each works on what the solver of that name has prepared. */
gb_attempt_hook gb_tiled_astar_attempt, gb_jps_attempt, gb_bucket_astar_attempt, gb_bucket_dijkstra_attempt,
    gb_unrolled_torus_attempt, gb_lazy_teleports_attempt;
