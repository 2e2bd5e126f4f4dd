#include "explore/solve.h"
#include "explore/stream.h"
#include "workload/draw.h"

static const char *reason_for_no_route(const gb_world *world, gb_query query) {
    bool start_open = gb_is_open(world, query.start), goal_open = gb_is_open(world, query.goal);
    if (!start_open) return goal_open ? "the start is a wall" : "the start is a wall, and so is the goal";
    if (!goal_open) return "the goal is a wall";
    if (world->features & GB_ENERGY) return "no route leads to the goal before the energy runs out";
    if (world->features & GB_KEYS) return "no route leads to the goal with the keys that can be had";
    if (world->features & GB_BREAKS) return "no route leads to the goal with so few breaks";
    return "no route leads to the goal";
}

void route_print_outcome(FILE *out, const gb_world *world, gb_query query, const route_found *found) {
    fprintf(out, "%d,%d to %d,%d: ", query.start.row, query.start.col, query.goal.row, query.goal.col);
    if (found->length == 0) {
        fprintf(out, "unreachable: %s\n", reason_for_no_route(world, query));
        return;
    }
    if (world->rules.objective == GB_MINIMIZE_TURNS)
        fprintf(out, "%.0f turn%s", found->cost, found->cost == 1 ? "" : "s");
    else
        fprintf(out, "cost %.10g", found->cost);
    fprintf(out, ", in %s move%s\n", label_count(found->length - 1).text, found->length == 2 ? "" : "s");
}

static bool is_exact(const loaded_solver *loaded) {
    return candidate_bound(loaded->setup->solver, loaded->world) <= 1;
}

void route_print(FILE *out, const loaded_solver *loaded, gb_query query, const route_found *found,
                 bool in_full) {
    drawing picture = {
        .world = loaded->world, .query = &query, .path = found->cells, .path_length = found->length};
    (in_full ? draw_world_in_full : draw_world)(out, &picture);
    fputc('\n', out);
    route_print_outcome(out, loaded->world, query, found);
    fprintf(out, "%s took %s%s\n", loaded->chosen, label_duration((double)found->ns).text,
            is_exact(loaded) || found->length == 0 ? ""
                                                   : "; it is not exact here, so a better route may exist");
}

void route_print_json(FILE *out, const loaded_solver *loaded, gb_query query, const route_found *found) {
    json_t *head = json_pack("{s:o, s:o, s:b, s:o, s:o, s:b, s:I}", "from", json_cell(query.start), "to",
                             json_cell(query.goal), "reachable", found->length > 0, "cost",
                             json_quantity(found->cost), "solver", json_text(loaded->chosen), "exact",
                             is_exact(loaded), "ns", (json_int_t)found->ns);
    if (found->length == 0)
        json_object_set_new(head, "reason", json_string(reason_for_no_route(loaded->world, query)));
    stream_open(out, head);
    stream_cells(out, "path", found->cells, found->length);
    stream_close(out);
}
