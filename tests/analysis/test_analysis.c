/* What only a caller of the library can see. The answers themselves are compared with NetworkX's in
 * tests/explore. */
#include "testing.h"

#include <gridbench/analysis.h>
#include <gridbench/meter.h>

#include "workload/problem.h"

enum { CELLS = 6 };
static const gb_cell corner = {0, 0};
static const gb_field_query from_corner = {&corner, 1, GB_FROM_SOURCES};

static gb_status analyse_all(const gb_world *world, const gb_allocator *allocator) {
    static const double distances[CELLS] = {0, 1, 2, 1, 2, 1};
    uint32_t numbers[CELLS];
    bool flags[CELLS];
    size_t count;
    gb_graph_size size;
    gb_status status = gb_measure_graph(world, allocator, &size, NULL);
    if (status == GB_OK) status = gb_find_components(world, allocator, numbers, &count, NULL);
    if (status == GB_OK) status = gb_link_field(world, &from_corner, distances, allocator, numbers, NULL);
    if (status == GB_OK) status = gb_find_reachable(world, corner, allocator, flags, &count, NULL);
    if (status == GB_OK) status = gb_find_cut_cells(world, allocator, flags, &count, NULL);
    return status;
}

static void running_out_of_memory_is_reported_and_leaks_nothing(void **state) {
    (void)state;
    problem instance = problem_from_rows(".../...");
    assert_int_equal(gb_world_add_teleporter(instance.world, (gb_teleporter){corner, {1, 2}, 1}, NULL),
                     GB_OK);
    size_t refusals = 0;
    for (size_t budget = 0;; refusals++) {
        gb_meter meter;
        gb_meter_init(&meter, budget);
        gb_status status = analyse_all(instance.world, &meter.allocator);
        assert_int_equal(meter.held, 0);
        if (status == GB_OK) break;
        assert_int_equal(status, GB_NO_MEMORY);
        budget = meter.refused;
    }
    assert_true(refusals >= 3);
    problem_free(&instance);
}

static void links_allow_for_rounding_but_not_for_wrong_distances(void **state) {
    (void)state;
    problem instance = problem_from_rows("...");
    uint32_t links[3];
    const double rounded[] = {0, 1 + 1e-11, 2}, wrong[] = {0, 1, 3};
    assert_int_equal(gb_link_field(instance.world, &from_corner, rounded, NULL, links, NULL), GB_OK);
    assert_memory_equal(links, ((uint32_t[]){0, 0, 1}), sizeof links);
    assert_int_equal(gb_link_field(instance.world, &from_corner, wrong, NULL, links, NULL), GB_INVALID);
    problem_free(&instance);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_out_of_memory_is_reported_and_leaks_nothing),
        cmocka_unit_test(links_allow_for_rounding_but_not_for_wrong_distances),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
