#include "search/estimate.h"

estimator gb_estimator_for(const graph *map, const gb_world *world, gb_cell goal) {
    gb_heuristic heuristic = world->rules.heuristic;
    if (heuristic == GB_HEURISTIC_AUTO) heuristic = gb_default_heuristic(world);
    double step =
        heuristic == GB_HEURISTIC_ZERO ? 0 : step_price(world->rules.objective, world->least_cost, MOVE_UP);
    double diagonal = world->rules.objective == GB_MINIMIZE_COST ? map->lengths[MOVE_UP_LEFT] : GB_SQRT2;
    estimator guide = {.goal = goal,
                       .longer_weight = step,
                       .euclidean = heuristic == GB_HEURISTIC_EUCLIDEAN,
                       .after_teleporting = INFINITY};
    if (heuristic == GB_HEURISTIC_MANHATTAN) guide.shorter_weight = step;
    if (heuristic == GB_HEURISTIC_OCTILE) guide.shorter_weight = step * (diagonal - 1);

    for (uint32_t i = 0; i < map->grid.teleports.end_count; i++) {
        const teleport_end *end = &map->grid.teleports.ends[i];
        if (!teleporter_is_live(world, end->teleporter)) continue;
        double through = teleport_price(world, end->teleporter) +
                         estimate_walk(plan_for(map), &guide, world, end->there, goal);
        guide.after_teleporting = fmin(guide.after_teleporting, through);
    }
    return guide;
}
