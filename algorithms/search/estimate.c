#include "search/estimate.h"

estimator gb_estimator_for(const graph *map, const gb_world *world, gb_cell goal) {
    gb_heuristic heuristic = world->rules.heuristic;
    if (heuristic == GB_HEURISTIC_AUTO) heuristic = gb_default_heuristic(world);
    double step = heuristic == GB_HEURISTIC_ZERO ? 0 : step_price(world, world->least_cost, MOVE_UP);
    double diagonal = world->rules.objective == GB_MINIMIZE_COST ? map->lengths[MOVE_UP_LEFT] : GB_SQRT2;
    estimator to_goal = {.goal = goal,
                         .longer_weight = step,
                         .euclidean = heuristic == GB_HEURISTIC_EUCLIDEAN,
                         .after_teleporting = INFINITY};
    if (heuristic == GB_HEURISTIC_MANHATTAN) to_goal.shorter_weight = step;
    if (heuristic == GB_HEURISTIC_OCTILE) to_goal.shorter_weight = step * (diagonal - 1);

    for (uint32_t i = 0; i < map->grid.teleports.end_count; i++) {
        const teleport_end *end = &map->grid.teleports.ends[i];
        if (!teleporter_is_live(world, end->teleporter)) continue;
        double through = teleport_price(world, end->teleporter) +
                         estimate_walk(variant_of(map), &to_goal, world, end->there, goal);
        to_goal.after_teleporting = fmin(to_goal.after_teleporting, through);
    }
    return to_goal;
}
