/* What the tests of the built-in solvers share: running several on one world, and counting their work. */
#pragma once

#include "testing.h"

#include <gridbench/meter.h>
#include <gridbench/pathfinder.h>
#include <gridbench/world.h>

#include "check/judge.h"
#include "check/reference.h"
#include "support/random.h"

enum { MAX_PATHFINDERS = 16 };

/* Each solver that takes the world, twice: on the vector path, and then on the portable one. */
typedef struct {
    gb_world *world;
    reference *truth;
    gb_meter meter;
    gb_pathfinder *finders[MAX_PATHFINDERS];
    size_t count;
} solver_set;

static inline gb_cell any_cell(rng *random, const gb_world *world) {
    return gb_cell_at(world, rng_below(random, gb_cell_count(world)));
}

static inline void draw_price_rules(rng *random, gb_rules *rules) {
    static const double diagonals[] = {1, 1.1, 1.4, GB_SQRT2, 1.5, 2};
    gb_rules_set_diagonal_cost(rules, diagonals[rng_below(random, COUNT_OF(diagonals))]);
    rules->pricing = (gb_pricing)rng_between(random, GB_PRICING_ENTER, GB_PRICING_AREA);
}

/* `names` ends with NULL. The set owns the world from here on. */
static inline void solver_set_open(solver_set *all, gb_world *world, const char *const *names) {
    *all = (solver_set){.world = world, .truth = reference_create(world)};
    gb_meter_init(&all->meter, GB_NO_BUDGET);
    for (size_t i = 0; names[i / 2]; i++) {
        const gb_solver *solver = gb_solver_find(names[i / 2]);
        assert_non_null(solver);
        if (gb_solver_accepts(solver, world, GB_TASK_PATHS, NULL) != GB_OK) continue;
        setenv("GRIDBENCH_PORTABLE", i % 2 ? "1" : "0", true);
        assert_true(all->count < MAX_PATHFINDERS);
        gb_pathfinder **finder = &all->finders[all->count++];
        assert_int_equal(
            gb_pathfinder_create(solver, world, GB_TASK_PATHS, &all->meter.allocator, finder, NULL), GB_OK);
    }
    assert_true(all->count > 0);
}

static inline void solver_set_close(solver_set *all) {
    for (size_t i = 0; i < all->count; i++) gb_pathfinder_destroy(all->finders[i]);
    assert_int_equal(all->meter.held, 0);
    reference_destroy(all->truth);
    gb_world_destroy(all->world);
}

static inline void fail_with_finding(const solver_set *all, size_t finder, const finding *found) {
    fail_msg("%s (%s) on %dx%d: %s", gb_pathfinder_solver(all->finders[finder])->name,
             finder % 2 ? "portable" : "vector", all->world->rows, all->world->cols, found->sentence);
}

static inline void assert_same_path(const gb_path *a, const gb_path *b) {
    assert_int_equal(a->length, b->length);
    if (a->length > 0) assert_memory_equal(a->cells, b->cells, a->length * sizeof *a->cells);
}

/* Every route must be a shortest one, and the same on both processor paths and under an observer. */
static inline void check_route(solver_set *all, gb_query query) {
    double optimum = reference_cost(all->truth, query);
    gb_path paths[2] = {gb_path_create(), gb_path_create()};
    for (size_t i = 0; i < all->count; i++) {
        finding found;
        assert_int_equal(gb_pathfinder_solve(all->finders[i], query, &paths[i % 2], NULL), GB_OK);
        if (!judge_path(all->world, query, &paths[i % 2], optimum, 1, NULL, &found))
            fail_with_finding(all, i, &found);
        if (i % 2 == 0) continue;
        assert_same_path(&paths[0], &paths[1]);
        gb_observer observer = {0};
        assert_int_equal(gb_pathfinder_observe(all->finders[i], query, &paths[1], &observer, NULL), GB_OK);
        assert_same_path(&paths[0], &paths[1]);
    }
    gb_path_destroy(&paths[0]);
    gb_path_destroy(&paths[1]);
}

static inline void check_random_routes(rng *random, solver_set *all, int count) {
    for (int i = 0; i < count; i++) {
        gb_cell start = any_cell(random, all->world);
        check_route(all, (gb_query){start, any_cell(random, all->world)});
    }
}

/* The work that a built-in solver counts for one query. */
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
