#include "explore/route.h"

#include "explore/stream.h"
#include "workload/draw.h"

const char *reason_for_no_route(const gb_world *world, gb_query query) {
    bool start_open = gb_is_open(world, query.start), goal_open = gb_is_open(world, query.goal);
    if (!start_open) return goal_open ? "the start is a wall" : "the start is a wall, and so is the goal";
    if (!goal_open) return "the goal is a wall";
    if (world->features & GB_ENERGY) return "no route leads to the goal before the energy runs out";
    if (world->features & GB_KEYS) return "no route leads to the goal with the keys that can be had";
    if (world->features & GB_BREAKS) return "no route leads to the goal with so few breaks";
    return "no route leads to the goal";
}

char *route_describe(const gb_world *world, gb_query query, const route_found *found) {
    if (found->length == 0) return text_format("unreachable: %s", reason_for_no_route(world, query));
    label moves = label_count(found->length - 1);
    const char *plural = found->length == 2 ? "" : "s";
    if (world->rules.objective == GB_MINIMIZE_TURNS)
        return text_format("%.0f turn%s, in %s move%s", found->cost, found->cost == 1 ? "" : "s", moves.text,
                           plural);
    return text_format("cost %.10g, in %s move%s", found->cost, moves.text, plural);
}

static bool is_exact(const session *work) { return candidate_bound(work->setup->solver, work->world) <= 1; }

void route_print(FILE *out, const session *work, gb_query query, const route_found *found, bool in_full) {
    drawing picture = {
        .world = work->world, .query = &query, .path = found->cells, .path_length = found->length};
    (in_full ? draw_world_in_full : draw_world)(out, &picture);
    char *outcome = route_describe(work->world, query, found);
    fprintf(out, "\n%d,%d to %d,%d: %s\n", query.start.row, query.start.col, query.goal.row, query.goal.col,
            outcome);
    fprintf(out, "%s took %s%s\n", work->chosen, label_duration((double)found->ns).text,
            is_exact(work) || found->length == 0 ? ""
                                                 : "; it is not exact here, so a better route may exist");
    free(outcome);
}

void route_print_json(FILE *out, const session *work, gb_query query, const route_found *found) {
    json_t *head =
        json_pack("{s:o, s:o, s:b, s:o, s:o, s:b, s:I}", "from", json_cell(query.start), "to",
                  json_cell(query.goal), "reachable", found->length > 0, "cost", json_quantity(found->cost),
                  "solver", json_text(work->chosen), "exact", is_exact(work), "ns", (json_int_t)found->ns);
    if (found->length == 0)
        json_object_set_new(head, "reason", json_string(reason_for_no_route(work->world, query)));
    stream_open(out, head);
    stream_key(out, "path");
    stream_cells(out, found->cells, found->length);
    stream_close(out);
}
