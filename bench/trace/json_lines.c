#include "trace/exports.h"
#include "trace/wording.h"
#include "workload/rules.h"

static json_t *header_to_json(const trace *made) {
    text_list rows = {0};
    world_draw_rows(made->world, NULL, &rows);
    rule_choices rules = world_rule_choices(made->world, true);
    json_t *solvers = json_array();
    for (size_t i = 0; i < made->recordings.count; i++) {
        const recording *search = &made->recordings.items[i];
        json_array_append_new(solvers, json_pack("{so ss? so}", "name", json_text(search->name), "frontier",
                                                 search->unwatched ? NULL : frontier_name(search->line.order),
                                                 "unwatched", json_text(search->unwatched)));
    }
    json_t *header = json_pack(
        "{ss ss si so si si so so so so so}", "type", "header", "format", "gridbench-trace", "version",
        TRACE_LINES_VERSION, "source", json_text(made->problem->source), "rows", made->world->rows, "cols",
        made->world->cols, "map", json_text_list(&rows), "rules", rule_choices_to_json(&rules), "from",
        json_cell(made->query.start), "to", json_cell(made->query.goal), "solvers", solvers);
    rule_choices_free(&rules);
    text_list_free(&rows);
    return header;
}

static json_t *layer_to_json(const gb_state *state) {
    return json_pack("{sI si si si}", "keys", (json_int_t)state->keys, "breaks_used", state->breaks_used,
                     "energy_used", state->energy_used, "heading", state->heading);
}

static json_t *step_to_json(const trace *made, size_t solver, size_t at) {
    const timeline *line = &made->recordings.items[solver].line;
    const trace_step *taken = &line->steps.items[at];
    const gb_state *state = &line->states.items[taken->state];
    const gb_state *parent = taken->parent == NONE ? NULL : &line->states.items[taken->parent];
    json_t *object = json_pack("{ss sI sI so so so so}", "type", action_name(taken->did), "solver",
                               (json_int_t)solver, "step", (json_int_t)at + 1, "cell", json_cell(state->cell),
                               "parent", parent ? json_cell(parent->cell) : json_null(), "g",
                               json_quantity(taken->cost), "f", json_quantity(taken->priority));
    if (made->world->features & GB_LAYERED) {
        json_object_set_new(object, "layer", layer_to_json(state));
        json_object_set_new(object, "parent_layer", parent ? layer_to_json(parent) : json_null());
    }
    return object;
}

static json_t *result_to_json(const trace *made, size_t solver) {
    const recording *search = &made->recordings.items[solver];
    bool wrong = finding_exists(&search->found), reachable = search->path.count > 0;
    json_t *failure = wrong ? json_pack("{ss so}", "kind", finding_kind_name(search->found.kind), "message",
                                        json_text(search->found.sentence))
                            : json_null();
    return json_pack("{ss sI so so so so so}", "type", "result", "solver", (json_int_t)solver, "reachable",
                     search->answered ? json_boolean(reachable) : json_null(), "cost",
                     json_quantity(reachable && !wrong ? search->cost : NAN), "path",
                     json_cells(search->path.items, search->path.count), "best_cost",
                     json_quantity(made->optimum), "failure", failure);
}

json_t *trace_results_to_json(const trace *made) {
    json_t *results = json_array();
    for (size_t solver = 0; solver < made->recordings.count; solver++) {
        json_t *result = result_to_json(made, solver);
        json_object_set_new(result, "name", json_text(made->recordings.items[solver].name));
        json_array_append_new(results, result);
    }
    return results;
}

void trace_write_json_lines(FILE *out, const trace *made) {
    json_print(out, header_to_json(made));
    for (size_t solver = 0; solver < made->recordings.count; solver++) {
        for (size_t at = 0; at < made->recordings.items[solver].line.steps.count; at++)
            json_print(out, step_to_json(made, solver, at));
        json_print(out, result_to_json(made, solver));
    }
}
