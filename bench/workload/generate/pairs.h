/* The three ways of drawing queries. Each sets `found` to whether the map had any. */
#pragma once

#include "workload/generate/cell_set.h"

#include "support/fail.h"

typedef struct {
    const gb_world *world;
    cell_set open; /* not empty */
    rng random;
    gb_query *queries;
    size_t count;
    bool found;
    bool gave_up; /* none was found, but not every start was tried */
} pair_request;

/* Where a route one way means a route back. Every such pair of cells is as likely. */
bool draw_pairs_by_component(pair_request *request, bool reachable, gb_error *error);
/* Where it does not, and each start takes a search. */
bool draw_pairs_by_search(pair_request *request, bool reachable, gb_error *error);
void draw_short_pairs(pair_request *request);
