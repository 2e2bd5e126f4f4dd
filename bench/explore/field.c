#include "explore/field.h"

#include <string.h>

#include "check/judge.h"

static double *allocate_distances(const field *made, gb_error *error) {
    return budget_allocate(made->budget, gb_cell_count(made->world), sizeof(double), error);
}

static bool measure_distances(field *made, session *work, gb_error *error) {
    made->distances = allocate_distances(made, error);
    if (!made->distances) return false;
    made->ns = UINT64_MAX;
    for (int pass = 0; pass < made->request.passes; pass++) {
        uint64_t ns;
        if (!session_field(work, &made->request.query, made->distances, &ns, error)) return false;
        if (ns < made->ns) made->ns = ns;
    }
    memcpy(made->solver, work->chosen, sizeof made->solver);
    for (size_t index = 0; index < gb_cell_count(made->world); index++) {
        double distance = made->distances[index];
        if (!isfinite(distance) || (made->reached++ > 0 && distance <= made->greatest)) continue;
        made->greatest = distance;
        made->farthest = gb_cell_at(made->world, index);
    }
    return true;
}

static bool link_distances(const field *made, const gb_field_query *query, const double *distances,
                           uint32_t **links, gb_error *error) {
    *links = budget_allocate(made->budget, gb_cell_count(made->world), sizeof **links, error);
    if (!*links) return false;
    gb_status status = gb_link_field(made->world, query, distances, &made->budget->allocator, *links, error);
    return budget_allows(made->budget, status, error) ||
           fail_within(error, "no %s", query->direction == GB_TO_SOURCES ? "flow field" : "search tree");
}

/* Where cells differ in cost, links that run against the field need distances of their own. */
static bool find_links(const field *made, session *work, gb_direction direction, uint32_t **links,
                       gb_error *error) {
    gb_field_query query = made->request.query;
    bool can_reuse =
        direction == query.direction || !made->world->costs || made->world->features & GB_LAYERED;
    query.direction = direction;
    if (can_reuse) return link_distances(made, &query, made->distances, links, error);
    uint64_t ns;
    double *distances = allocate_distances(made, error);
    bool found = distances && session_field(work, &query, distances, &ns, error) &&
                 link_distances(made, &query, distances, links, error);
    gb_release(&made->budget->allocator, distances);
    return found;
}

static bool compute_as_is(field *made, gb_world *world, const field_request *request, solver_setup *setup,
                          gb_error *error) {
    *made = (field){.world = world, .request = *request, .budget = setup->budget};
    session work;
    bool computed = session_open(&work, setup, world, GB_TASK_FIELDS, error) &&
                    measure_distances(made, &work, error) &&
                    (!request->wants_flow || find_links(made, &work, GB_TO_SOURCES, &made->flow, error)) &&
                    (!request->wants_tree || find_links(made, &work, GB_FROM_SOURCES, &made->parents, error));
    session_close(&work);
    return computed;
}

static field_change change_between(const field *before, const field *after) {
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

bool field_compute(field *made, gb_world *world, const field_request *request, solver_setup *setup,
                   gb_error *error) {
    if (request->blocked_count == 0) return compute_as_is(made, world, request, setup, error);
    *made = (field){.budget = setup->budget};
    field before;
    bool computed =
        compute_as_is(&before, world, &(field_request){.query = request->query, .passes = 1}, setup, error) &&
        block_cells(world, request->blocked, request->blocked_count, error) &&
        compute_as_is(made, world, request, setup, error);
    if (computed) made->change = change_between(&before, made);
    field_free(&before);
    return computed;
}

void field_free(field *made) {
    gb_release(&made->budget->allocator, made->distances);
    gb_release(&made->budget->allocator, made->flow);
    gb_release(&made->budget->allocator, made->parents);
}
