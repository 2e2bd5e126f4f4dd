#include "explore/field.h"

#include <string.h>

#include "check/judge.h"

static bool measure_distances(distance_field *field, loaded_solver *loaded, gb_error *error) {
    field->distances = metered_allocate(field->meter, gb_cell_count(field->world), sizeof(double), error);
    if (!field->distances) return false;
    field->ns = UINT64_MAX;
    for (int pass = 0; pass < field->request.passes; pass++) {
        uint64_t ns;
        if (!loaded_solver_field(loaded, &field->request.query, field->distances, &ns, error)) return false;
        if (ns < field->ns) field->ns = ns;
    }
    memcpy(field->solver, loaded->chosen, sizeof field->solver);
    for (size_t index = 0; index < gb_cell_count(field->world); index++) {
        double distance = field->distances[index];
        if (!isfinite(distance)) continue;
        field->reached++;
        if (field->reached > 1 && distance <= field->greatest) continue;
        field->greatest = distance;
        field->farthest = gb_cell_at(field->world, index);
    }
    return true;
}

static bool link_distances(const distance_field *field, const gb_field_query *query, const double *distances,
                           uint32_t **links, gb_error *error) {
    *links = metered_allocate(field->meter, gb_cell_count(field->world), sizeof **links, error);
    if (!*links) return false;
    gb_status status = gb_link_field(field->world, query, distances, &field->meter->allocator, *links, error);
    if (metered_ok(field->meter, status, error)) return true;
    return fail_within(error, "no %s", query->direction == GB_TO_SOURCES ? "flow field" : "search tree");
}

/* Where cells differ in cost, the two directions have different distances. Links in the direction that
 * was not asked for then need a second field. */
static bool find_links(const distance_field *field, loaded_solver *loaded, gb_direction direction,
                       uint32_t **links, gb_error *error) {
    gb_field_query query = field->request.query;
    bool can_reuse =
        direction == query.direction || !field->world->costs || field->world->features & GB_LAYERED;
    query.direction = direction;
    if (can_reuse) return link_distances(field, &query, field->distances, links, error);
    uint64_t ns;
    double *distances = metered_allocate(field->meter, gb_cell_count(field->world), sizeof(double), error);
    bool found = distances && loaded_solver_field(loaded, &query, distances, &ns, error) &&
                 link_distances(field, &query, distances, links, error);
    gb_release(&field->meter->allocator, distances);
    return found;
}

static bool compute_without_blocking(distance_field *field, gb_world *world, const field_request *request,
                                     solver_setup *setup, gb_error *error) {
    *field = (distance_field){.world = world, .request = *request, .meter = setup->meter};
    loaded_solver loaded;
    bool computed =
        loaded_solver_open(&loaded, setup, world, GB_TASK_FIELDS, error) &&
        measure_distances(field, &loaded, error) &&
        (!request->wants_flow || find_links(field, &loaded, GB_TO_SOURCES, &field->flow, error)) &&
        (!request->wants_tree || find_links(field, &loaded, GB_FROM_SOURCES, &field->parents, error));
    loaded_solver_close(&loaded);
    return computed;
}

static field_change change_between(const distance_field *before, const distance_field *after) {
    field_change change = {0};
    for (size_t index = 0; index < gb_cell_count(after->world); index++) {
        double was = before->distances[index], is = after->distances[index];
        if (after->world->tiles[index] == GB_TILE_WALL || is <= was || costs_equal(was, is)) continue;
        if (isfinite(is)) {
            change.farther++;
            change.greatest_increase = fmax(change.greatest_increase, is - was);
        } else {
            change.cut_off++;
        }
    }
    return change;
}

bool field_compute(distance_field *field, gb_world *world, const field_request *request, solver_setup *setup,
                   gb_error *error) {
    if (request->blocked_count == 0) return compute_without_blocking(field, world, request, setup, error);
    *field = (distance_field){.meter = setup->meter};
    distance_field before;
    bool computed =
        compute_without_blocking(&before, world, &(field_request){.query = request->query, .passes = 1},
                                 setup, error) &&
        block_cells(world, request->blocked, request->blocked_count, error) &&
        compute_without_blocking(field, world, request, setup, error);
    if (computed) field->change = change_between(&before, field);
    field_free(&before);
    return computed;
}

void field_free(distance_field *field) {
    gb_release(&field->meter->allocator, field->distances);
    gb_release(&field->meter->allocator, field->flow);
    gb_release(&field->meter->allocator, field->parents);
}
