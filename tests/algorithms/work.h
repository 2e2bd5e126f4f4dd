/* The work that a built-in solver counts for one query. */
#pragma once

#include "testing.h"

#include <gridbench/pathfinder.h>

static inline gb_counters work_for(const char *name, const gb_world *world, gb_query query) {
    gb_pathfinder *finder;
    gb_path path = gb_path_create();
    gb_observer observer = {0};
    assert_int_equal(gb_pathfinder_create(gb_solver_find(name), world, GB_TASK_PATHS, NULL, &finder, NULL),
                     GB_OK);
    assert_int_equal(gb_pathfinder_observe(finder, query, &path, &observer, NULL), GB_OK);
    gb_path_destroy(&path);
    gb_pathfinder_destroy(finder);
    return observer.counters;
}
