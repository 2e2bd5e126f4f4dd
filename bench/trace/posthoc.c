#include <inttypes.h>

#include "trace/output.h"

/* Each event paints its cell in the colour that Posthoc has for its type. */
static const char preamble[] = "version: 1.4.0\n"
                               "views:\n"
                               "  main:\n"
                               "    - $: rect\n"
                               "      x: ${{ $.x }}\n"
                               "      y: ${{ $.y }}\n"
                               "      width: 1\n"
                               "      height: 1\n"
                               "      fill: ${{ color[$.type] }}\n"
                               "pivot:\n"
                               "  x: ${{ $.x + 0.5 }}\n"
                               "  y: ${{ $.y + 0.5 }}\n"
                               "  scale: 1\n"
                               "events:\n";

/* A state's id is the index of its cell, plus the number of cells for each layer before its own. */
static int64_t *number_states(const gb_world *world, const search_timeline *timeline) {
    int64_t *ids = must_allocate(timeline->states.count + 1, sizeof *ids);
    const gb_state *states = timeline->states.items;
    for (size_t i = 0, layer = 0; i < timeline->states.count; i++) {
        layer += i > 0 && !same_layer(&states[i - 1], &states[i]);
        ids[i] = (int64_t)(layer * gb_cell_count(world) + gb_index(world, states[i].cell));
    }
    return ids;
}

/* YAML 1.1 reads 1e-05 as a word, and 1.0e-05 as a number. */
static void write_number(FILE *out, const char *key, double number) {
    label digits = label_exact(number);
    const char *exponent = strchr(digits.text, 'e');
    fprintf(out, ", %s: ", key);
    if (!isfinite(number))
        fputs(number > 0 ? ".inf" : "-.inf", out);
    else if (exponent && !strchr(digits.text, '.'))
        fprintf(out, "%.*s.0%s", (int)(exponent - digits.text), digits.text, exponent);
    else
        fputs(digits.text, out);
}

static void open_event(FILE *out, const char *type, int64_t id, gb_cell cell) {
    fprintf(out, "  - {type: %s, id: %" PRId64 ", x: %d, y: %d", type, id, cell.col, cell.row);
}

static int64_t endpoint_id(const query_trace *trace, const int64_t *ids, step_action action, gb_cell cell) {
    const search_timeline *timeline = &trace->recordings.items[0].timeline;
    for (size_t at = 0; at < timeline->steps.count; at++) {
        int32_t state = timeline->steps.items[at].state;
        if (timeline->steps.items[at].action == action &&
            gb_same_cell(timeline->states.items[state].cell, cell))
            return ids[state];
    }
    return (int64_t)gb_index(trace->world, cell);
}

void trace_write_posthoc(FILE *out, const query_trace *trace) {
    const recording *search = &trace->recordings.items[0];
    const search_timeline *timeline = &search->timeline;
    int64_t *ids = number_states(trace->world, timeline);
    fputs(preamble, out);
    open_event(out, "source", endpoint_id(trace, ids, ACTION_START, trace->query.start), trace->query.start);
    json_t *name = json_text(search->name); /* a JSON string is a YAML string too */
    fputs(", solver: ", out);
    json_dumpf(name, out, JSON_ENCODE_ANY);
    json_decref(name);
    fputs("}\n", out);
    open_event(out, "destination", endpoint_id(trace, ids, ACTION_ARRIVE, trace->query.goal),
               trace->query.goal);
    fputs("}\n", out);

    for (size_t at = 0; at < timeline->steps.count; at++) {
        const trace_step *taken = &timeline->steps.items[at];
        if (!action_joins(taken->action) && !action_expands(taken->action)) continue;
        open_event(out, action_joins(taken->action) ? "generating" : "expanding", ids[taken->state],
                   timeline->states.items[taken->state].cell);
        if (taken->parent == NONE)
            fputs(", pId: null", out);
        else
            fprintf(out, ", pId: %" PRId64, ids[taken->parent]);
        write_number(out, "g", taken->cost);
        write_number(out, "f", taken->priority);
        fputs("}\n", out);
    }
    free(ids);
}
