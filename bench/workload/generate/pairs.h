/* The three ways of drawing queries. Each sets `found` to whether the map had any. */
#pragma once

#include "support/fail.h"
#include "workload/generate/cell_set.h"

typedef struct {
    const gb_world *world;
    cell_set open; /* not empty */
    rng random;
    gb_query *queries;
    size_t count;
    bool found;
    bool gave_up; /* none was found, but not every start was tried */
} pair_request;

/* For worlds where every route can be reversed. All pairs of the wanted kind are equally likely. */
bool draw_pairs_by_component(pair_request *request, bool reachable, gb_error *error);
/* For worlds with keys, breaks or energy, where each start needs a search of its own. */
bool draw_pairs_by_search(pair_request *request, bool reachable, gb_error *error);
/* Reachable pairs, at most `max_moves` apart. */
void draw_short_pairs(pair_request *request, int32_t max_moves);
