#include "support/files.h"
#include "trace/output.h"
#include "trace/wording.h"

/* Writes an object's members and releases it. The long columns that follow are written without
 * Jansson, which would allocate a block of memory for each number. */
static void write_members(FILE *out, json_t *object) {
    char *text = json_dumps(object, JSON_COMPACT | JSON_EMBED | JSON_ENSURE_ASCII);
    for (const char *at = text; at && *at; at++) {
        if (*at == '<')
            fputs("\\u003c", out);
        else
            fputc(*at, out);
    }
    free(text);
    json_decref(object);
}

static void write_number(FILE *out, size_t index, double number) {
    if (index > 0) fputc(',', out);
    if (!isfinite(number))
        fputs(number > 0 ? "1e999" : "-1e999", out);
    else if (fabs(number) < INT32_MAX && number == (int32_t)number)
        fprintf(out, "%d", (int32_t)number);
    else
        fprintf(out, "%g", number);
}

/* `value` is an expression that uses the index `i`. */
#define WRITE_COLUMN(out, name, count, value)                                       \
    do {                                                                            \
        fputs(",\n\"" name "\":[", out);                                            \
        for (size_t i = 0; i < (count); i++) write_number(out, i, (double)(value)); \
        fputc(']', out);                                                            \
    } while (0)

/* ---- The world ---------------------------------------------------------------------------- */

static int wrapped_offset(int32_t from, int32_t to) {
    int offset = to - from;
    return offset > 1 ? -1 : offset < -1 ? 1 : offset;
}

/* Bit 3 * (rows down + 1) + (columns right + 1) is set for each step out of the cell. */
static unsigned edge_bits(const gb_world *world, gb_cell cell) {
    gb_neighbor neighbors[8];
    size_t count = gb_world_neighbors(world, cell, neighbors, COUNT_OF(neighbors));
    unsigned bits = 0;
    for (size_t i = 0; i < count && i < COUNT_OF(neighbors) && !neighbors[i].teleported; i++) {
        gb_cell next = neighbors[i].cell;
        bits |= 1U << (3 * (wrapped_offset(cell.row, next.row) + 1) + wrapped_offset(cell.col, next.col) + 1);
    }
    return bits;
}

static void write_world(FILE *out, const gb_world *world) {
    json_t *teleporters = json_array();
    for (size_t i = 0; i < world->teleporter_count; i++) {
        const gb_teleporter *link = &world->teleporters[i];
        if (gb_is_open(world, link->a) && gb_is_open(world, link->b) && !gb_same_cell(link->a, link->b))
            json_array_append_new(teleporters, json_pack("{so so sf}", "a", json_cell(link->a), "b",
                                                         json_cell(link->b), "price", link->price));
    }
    fputc('{', out);
    write_members(out, json_pack("{si si sb so}", "rows", world->rows, "cols", world->cols, "torus",
                                 world->rules.torus, "teleporters", teleporters));
    size_t cells = gb_cell_count(world);
    WRITE_COLUMN(out, "tiles", cells, world->tiles[i]);
    WRITE_COLUMN(out, "edges", cells, edge_bits(world, gb_cell_at(world, i)));
    if (world->costs) WRITE_COLUMN(out, "costs", cells, world->costs[i]);
    fputc('}', out);
}

/* ---- A search ----------------------------------------------------------------------------- */

/* Each layer's name, and the first of its states. */
static json_t *layers_to_json(const gb_world *world, const search_timeline *timeline) {
    json_t *layers = json_array();
    const gb_state *states = timeline->states.items;
    for (size_t i = 0; i < timeline->states.count; i++) {
        if (i > 0 && same_layer(&states[i - 1], &states[i])) continue;
        char *name = layer_name(world, &states[i]);
        json_array_append_new(layers, json_pack("{ss sI}", "name", name, "first", (json_int_t)i));
        free(name);
    }
    return layers;
}

static json_t *search_to_json(const query_trace *trace, const recording *search) {
    const search_timeline *timeline = &search->timeline;
    json_t *actions = json_array();
    for (step_action action = 0; action < ACTION_COUNT; action++)
        json_array_append_new(actions, json_pack("{ss ss sb}", "name", action_name(action), "sentence",
                                                 sentence_pattern(timeline, action), "expands",
                                                 action_expands(action)));
    bool has_bad_move = finding_exists(&search->found) && search->found.move < search->path.count;
    return json_pack("{so so sb so so so so ss ss so so}", "name", json_text(search->name), "outcome",
                     json_text(search->outcome), "wrong", finding_exists(&search->found), "fault",
                     has_bad_move ? json_cell(search->path.items[search->found.move]) : json_null(),
                     "printed", json_text(search->printed), "unwatched", json_text(search->why_no_steps),
                     "path", json_cells(search->path.items, search->path.count), "frontier",
                     frontier_name(timeline->order), "caption", frontier_caption(timeline->order), "actions",
                     actions, "layers", layers_to_json(trace->world, timeline));
}

static void write_search(FILE *out, const query_trace *trace, const recording *search) {
    const search_timeline *timeline = &search->timeline;
    const trace_step *steps = timeline->steps.items;
    size_t count = timeline->steps.count;
    fputc('{', out);
    write_members(out, search_to_json(trace, search));
    fprintf(out, ",\"measure\":\"%s\"", timeline->order == ORDER_ROUTE ? "depth" : "distance");
    WRITE_COLUMN(out, "cellOf", timeline->states.count,
                 gb_index(trace->world, timeline->states.items[i].cell));
    WRITE_COLUMN(out, "action", count, steps[i].action);
    WRITE_COLUMN(out, "state", count, steps[i].state);
    WRITE_COLUMN(out, "parent", count, steps[i].parent);
    WRITE_COLUMN(out, "rank", count, steps[i].rank);
    WRITE_COLUMN(out, "cost", count, steps[i].cost);
    if (timeline->has_heuristic) WRITE_COLUMN(out, "priority", count, steps[i].priority);
    fputc('}', out);
}

void page_data_write(FILE *out, const query_trace *trace) {
    const char *source = trace->problem->source;
    fputc('{', out);
    write_members(out, json_pack("{so so so so so}", "map", json_text(source ? path_name(source) : NULL),
                                 "summary", json_text(trace->summary), "start", json_cell(trace->query.start),
                                 "goal", json_cell(trace->query.goal), "best",
                                 json_cells(trace->optimal_path.items, trace->optimal_path.count)));
    fputs(",\n\"world\":", out);
    write_world(out, trace->world);
    fputs(",\n\"searches\":[", out);
    for (size_t i = 0; i < trace->recordings.count; i++) {
        if (i > 0) fputs(",\n", out);
        write_search(out, trace, &trace->recordings.items[i]);
    }
    fputs("]}", out);
}
