#include "trace/output.h"
#include "trace/wording.h"
#include "workload/rules.h"

enum { TRACE_LINES_VERSION = 1 };

static json_t *header_to_json(const query_trace *trace) {
    text_list rows = {0};
    world_draw_rows(trace->world, NULL, &rows);
    rule_choices rules = world_rule_choices(trace->world, true);
    json_t *solvers = json_array();
    for (size_t i = 0; i < trace->recordings.count; i++) {
        const recording *search = &trace->recordings.items[i];
        json_array_append_new(solvers,
                              json_pack("{so ss? so}", "name", json_text(search->name), "frontier",
                                        search->why_no_steps ? NULL : frontier_name(search->timeline.order),
                                        "unwatched", json_text(search->why_no_steps)));
    }
    json_t *header = json_pack(
        "{ss ss si so si si so so so so so}", "type", "header", "format", "gridbench-trace", "version",
        TRACE_LINES_VERSION, "source", json_text(trace->problem->source), "rows", trace->world->rows, "cols",
        trace->world->cols, "map", json_text_list(&rows), "rules", rule_choices_to_json(&rules), "from",
        json_cell(trace->query.start), "to", json_cell(trace->query.goal), "solvers", solvers);
    rule_choices_free(&rules);
    text_list_free(&rows);
    return header;
}

static json_t *layer_to_json(const gb_state *state) {
    return json_pack("{sI si si si}", "keys", (json_int_t)state->keys, "breaks_used", state->breaks_used,
                     "energy_used", state->energy_used, "heading", state->heading);
}

static json_t *step_to_json(const query_trace *trace, size_t solver, size_t at) {
    const search_timeline *timeline = &trace->recordings.items[solver].timeline;
    const trace_step *taken = &timeline->steps.items[at];
    const gb_state *state = &timeline->states.items[taken->state];
    const gb_state *parent = taken->parent == NONE ? NULL : &timeline->states.items[taken->parent];
    json_t *object = json_pack("{ss sI sI so so so so}", "type", action_name(taken->action), "solver",
                               (json_int_t)solver, "step", (json_int_t)at + 1, "cell", json_cell(state->cell),
                               "parent", parent ? json_cell(parent->cell) : json_null(), "g",
                               json_quantity(taken->cost), "f", json_quantity(taken->priority));
    if (trace->world->features & GB_LAYERED) {
        json_object_set_new(object, "layer", layer_to_json(state));
        json_object_set_new(object, "parent_layer", parent ? layer_to_json(parent) : json_null());
    }
    return object;
}

static json_t *result_to_json(const query_trace *trace, size_t solver) {
    const recording *search = &trace->recordings.items[solver];
    bool wrong = finding_exists(&search->found), reachable = search->path.count > 0;
    json_t *failure = wrong ? json_pack("{ss so}", "kind", finding_kind_name(search->found.kind), "message",
                                        json_text(search->found.sentence))
                            : json_null();
    return json_pack("{ss sI so so so so so}", "type", "result", "solver", (json_int_t)solver, "reachable",
                     search->answered ? json_boolean(reachable) : json_null(), "cost",
                     json_quantity(reachable && !wrong ? search->cost : NAN), "path",
                     json_cells(search->path.items, search->path.count), "best_cost",
                     json_quantity(trace->optimum), "failure", failure);
}

json_t *trace_results_to_json(const query_trace *trace) {
    json_t *results = json_array();
    for (size_t solver = 0; solver < trace->recordings.count; solver++) {
        json_t *result = result_to_json(trace, solver);
        json_object_set_new(result, "name", json_text(trace->recordings.items[solver].name));
        json_array_append_new(results, result);
    }
    return results;
}

void trace_write_json_lines(FILE *out, const query_trace *trace) {
    json_print(out, header_to_json(trace));
    for (size_t solver = 0; solver < trace->recordings.count; solver++) {
        for (size_t at = 0; at < trace->recordings.items[solver].timeline.steps.count; at++)
            json_print(out, step_to_json(trace, solver, at));
        json_print(out, result_to_json(trace, solver));
    }
}
