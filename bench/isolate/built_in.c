#include "isolate/built_in.h"

#include <gridbench/pathfinder.h>

#include <string.h>

static gb_status find_no_route(const gb_context *context, gb_query query, gb_path *path) {
    (void)context;
    (void)query;
    (void)path;
    return GB_OK;
}

static const gb_solver do_nothing = {
    GB_SOLVER_HEADER,
    .name = "do-nothing",
    .representation = "none",
    .search = "none",
    .summary = "Answers at once that there is no route, to measure the harness",
    .features = GB_EVERY_FEATURE,
    .solve = find_no_route,
};

const gb_solver *find_built_in(const char *name) {
    return strcmp(name, do_nothing.name) == 0 ? &do_nothing : gb_solver_find(name);
}
