#include "check/moves.h"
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
        fputs(label_exact(number).text, out);
}

/* `value` is an expression that uses the index `i`. */
#define WRITE_COLUMN(out, name, count, value)                                       \
    do {                                                                            \
        fputs(",\n\"" name "\":[", out);                                            \
        for (size_t i = 0; i < (count); i++) write_number(out, i, (double)(value)); \
        fputc(']', out);                                                            \
    } while (0)

/* ---- The world ---------------------------------------------------------------------------- */

/* A bit for each step out of the cell that the borders and the corner rule allow. What stands at either end
 * is left to viewer/graph.js, since that depends on the layer. */
static unsigned step_bits(const gb_world *world, gb_cell cell) {
    unsigned bits = 0;
    for (size_t move = 0; move < (size_t)world->rules.moves; move++) {
        gb_cell next;
        if (!move_target(world, cell, move, &next)) continue;
        if (move < 4 || !cuts_corner(world, cell, next)) bits |= 1U << move;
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
    const gb_rules *rules = &world->rules;
    json_t *energy = rules->energy == GB_UNLIMITED_ENERGY ? json_null() : json_integer(rules->energy);
    write_members(out, json_pack("{si si si so sb so}", "rows", world->rows, "cols", world->cols, "breaks",
                                 rules->breaks, "energy", energy, "countsTurns",
                                 rules->objective == GB_MINIMIZE_TURNS, "teleporters", teleporters));
    size_t cells = gb_cell_count(world);
    WRITE_COLUMN(out, "tiles", cells, world->tiles[i]);
    WRITE_COLUMN(out, "steps", cells, step_bits(world, gb_cell_at(world, i)));
    if (world->costs) WRITE_COLUMN(out, "costs", cells, world->costs[i]);
    fputc('}', out);
}

/* ---- A search ----------------------------------------------------------------------------- */

/* Each layer, and the first of its states. */
static json_t *layers_to_json(const search_timeline *timeline) {
    json_t *layers = json_array();
    const gb_state *states = timeline->states.items;
    for (size_t i = 0; i < timeline->states.count; i++) {
        if (i > 0 && same_layer(&states[i - 1], &states[i])) continue;
        json_array_append_new(layers,
                              json_pack("{sI si si si sI}", "keys", (json_int_t)states[i].keys, "breaksUsed",
                                        states[i].breaks_used, "energyUsed", states[i].energy_used, "heading",
                                        states[i].heading, "first", (json_int_t)i));
    }
    return layers;
}

static json_t *search_to_json(const recording *search) {
    const search_timeline *timeline = &search->timeline;
    json_t *actions = json_array();
    for (step_action action = 0; action < ACTION_COUNT; action++)
        json_array_append_new(actions, json_pack("{ss ss sb}", "name", action_name(action), "sentence",
                                                 sentence_pattern(timeline, action), "expands",
                                                 action_expands(action)));
    bool has_bad_move = finding_exists(&search->found) && search->found.move < search->path.count;
    return json_pack("{so so sb so so so so ss ss so so ss? sb sI}", "name", json_text(search->name),
                     "outcome", json_text(search->outcome), "wrong", finding_exists(&search->found), "fault",
                     has_bad_move ? json_integer((json_int_t)search->found.move) : json_null(), "printed",
                     json_text(search->printed), "unwatched", json_text(search->why_no_steps), "path",
                     json_cells(search->path.items, search->path.count), "frontier",
                     frontier_name(timeline->order), "caption", frontier_caption(timeline->order), "actions",
                     actions, "layers", layers_to_json(timeline), "caveat", search->caveat, "cellsOnly",
                     timeline->cells_only, "stepsOffMap", (json_int_t)timeline->events_off_map);
}

/* A cost or a priority is written as its place in the table of numbers. */
static void write_search(FILE *out, const query_trace *trace, const number_table *numbers,
                         const recording *search) {
    const search_timeline *timeline = &search->timeline;
    const trace_step *steps = timeline->steps.items;
    size_t count = timeline->steps.count;
    fputc('{', out);
    write_members(out, search_to_json(search));
    fprintf(out, ",\"measure\":\"%s\"", timeline->order == ORDER_ROUTE ? "depth" : "distance");
    WRITE_COLUMN(out, "cellOf", timeline->states.count,
                 gb_index(trace->world, timeline->states.items[i].cell));
    WRITE_COLUMN(out, "action", count, steps[i].action);
    WRITE_COLUMN(out, "state", count, steps[i].state);
    WRITE_COLUMN(out, "parent", count, steps[i].parent);
    WRITE_COLUMN(out, "rank", count, steps[i].rank);
    WRITE_COLUMN(out, "cost", count, number_index(numbers, steps[i].cost));
    if (timeline->has_heuristic)
        WRITE_COLUMN(out, "priority", count, number_index(numbers, steps[i].priority));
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
    number_table numbers = number_table_create(trace);
    WRITE_COLUMN(out, "numbers", numbers.count, numbers.items[i]);
    fputs(",\n\"searches\":[", out);
    for (size_t i = 0; i < trace->recordings.count; i++) {
        if (i > 0) fputs(",\n", out);
        write_search(out, trace, &numbers, &trace->recordings.items[i]);
    }
    fputs("]}", out);
    LIST_FREE(&numbers);
}
