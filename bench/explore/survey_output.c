#include "explore/route.h"
#include "explore/stream.h"
#include "explore/survey.h"
#include "workload/draw.h"

enum { MAX_LISTED = 8 };

/* ---- For a person ---- */

static void print_components(FILE *out, const survey *made) {
    uint32_t largest = 0;
    for (size_t i = 0; i < made->components; i++)
        if (made->component_sizes[i] > largest) largest = made->component_sizes[i];
    fprintf(out, "components  %s", label_count(made->components).text);
    if (made->components > 1)
        fprintf(out, " (the largest has %s cell%s)", label_count(largest).text, largest == 1 ? "" : "s");
    fputc('\n', out);
}

static void print_cut_cells(FILE *out, const survey *made) {
    fprintf(out, "cut cells   %s", label_count(made->cut_count).text);
    for (size_t index = 0, listed = 0; listed < made->cut_count && listed < MAX_LISTED; index++) {
        if (!made->is_cut[index]) continue;
        gb_cell cell = gb_cell_at(made->world, index);
        fprintf(out, "%s %d,%d", listed++ ? "" : ":", cell.row, cell.col);
    }
    fputs(made->cut_count > MAX_LISTED ? " ... (--json lists all)\n" : "\n", out);
}

static void print_neighbors(FILE *out, const survey *made) {
    gb_cell cell = *made->request.neighbors_of;
    fprintf(out, "neighbours  of %d,%d:", cell.row, cell.col);
    if (made->neighbors.count == 0)
        fputs(gb_is_open(made->world, cell) ? " none" : " none, since it is a wall", out);
    for (size_t i = 0; i < made->neighbors.count; i++) {
        const gb_neighbor *next = &made->neighbors.items[i];
        fprintf(out, " %d,%d", next->cell.row, next->cell.col);
        if (next->teleported)
            fprintf(out, " (teleporter, %.6g)", next->price);
        else if (next->price != 1 && made->world->rules.objective != GB_MINIMIZE_TURNS)
            fprintf(out, " (%.6g)", next->price);
    }
    fputc('\n', out);
}

static bool fits(FILE *out, const gb_world *world) {
    return world->rows <= DRAWING_MAX_LINES && world->cols <= drawing_width(out);
}

static void draw_flagged(FILE *out, const gb_world *world, const bool *flags, const char *title) {
    LIST(gb_cell) marks = {0};
    for (size_t index = 0; index < gb_cell_count(world); index++)
        if (flags[index]) LIST_PUSH(&marks, gb_cell_at(world, index));
    fputc('\n', out);
    draw_world(out,
               &(drawing){.world = world, .title = title, .marks = marks.items, .mark_count = marks.count});
    LIST_FREE(&marks);
}

static void draw_labels(FILE *out, const survey *made) {
    fputs("\nComponents, lettered in turn\n", out);
    for (size_t index = 0; index < gb_cell_count(made->world); index++) {
        fputc(made->labels[index] == GB_NONE ? '#' : 'a' + (int)(made->labels[index] % 26), out);
        if ((index + 1) % (size_t)made->world->cols == 0) fputc('\n', out);
    }
}

static void print_route(FILE *out, const char *heading, const gb_world *world, gb_query query,
                        const route_found *found) {
    char *outcome = route_describe(world, query, found);
    fprintf(out, "%-11s %d,%d to %d,%d: %s\n", heading, query.start.row, query.start.col, query.goal.row,
            query.goal.col, outcome);
    free(outcome);
}

static void print_routes(FILE *out, const survey *made) {
    const survey_request *request = &made->request;
    if (made->unblocked) print_route(out, "before", made->unblocked, *request->route, &made->before);
    print_route(out, made->unblocked ? "after" : "route", made->world, *request->route, &made->after);
    if (!made->unblocked) return;
    drawing before = {
        made->unblocked, "Before", request->route, made->before.cells, made->before.length, NULL, 0};
    drawing after = {made->world,        "After (X is blocked)", request->route,        made->after.cells,
                     made->after.length, request->blocked,       request->blocked_count};
    fputc('\n', out);
    draw_pair(out, &before, &after);
}

void survey_print(FILE *out, const survey *made) {
    const gb_world *world = made->world;
    const gb_cell *origin = made->request.reachable_from;
    fprintf(out, "size        %d x %d\n", world->rows, world->cols);
    fprintf(out, "nodes       %s\n", label_count(made->size.nodes).text);
    fprintf(out, "edges       %s\n", label_count(made->size.edges).text);
    if (world->features & GB_LAYERED)
        fprintf(out,
                "states      %s (the graph has its doors open, its walls whole and no limit on energy)\n",
                label_count(gb_world_state_count(world)).text);
    print_components(out, made);
    if (made->is_cut) print_cut_cells(out, made);
    if (made->request.neighbors_of) print_neighbors(out, made);
    if (origin)
        fprintf(out, "reachable   from %d,%d: %s of the nodes\n", origin->row, origin->col,
                label_count(made->reached_count).text);
    if (made->request.route) print_routes(out, made);

    if (made->labels) draw_labels(out, made);
    if (made->unblocked || made->labels || !fits(out, world)) return;
    if (origin)
        draw_flagged(out, world, made->reached, "X marks the cells that can be reached");
    else if (made->is_cut && made->cut_count > 0)
        draw_flagged(out, world, made->is_cut, "X marks the cut cells");
}

/* ---- As JSON ---- */

static json_t *neighbors_to_json(const survey *made) {
    json_t *cells = json_array();
    for (size_t i = 0; i < made->neighbors.count; i++)
        json_array_append_new(cells, json_cell(made->neighbors.items[i].cell));
    return cells;
}

static void write_label(FILE *out, const gb_world *world, const void *labels, size_t index) {
    (void)world;
    uint32_t component = ((const uint32_t *)labels)[index];
    stream_number(out, component == GB_NONE ? INFINITY : (double)component, "null");
}

static void write_route(FILE *out, const char *key, const route_found *found) {
    stream_key(out, key);
    stream_open(out,
                json_pack("{s:b, s:o}", "reachable", found->length > 0, "cost", json_quantity(found->cost)));
    stream_key(out, "path");
    stream_cells(out, found->cells, found->length);
    fputc('}', out);
}

void survey_print_json(FILE *out, const survey *made) {
    const gb_world *world = made->world;
    json_t *head =
        json_pack("{s:i, s:i, s:I, s:I, s:I, s:I}", "rows", world->rows, "cols", world->cols, "nodes",
                  (json_int_t)made->size.nodes, "edges", (json_int_t)made->size.edges, "states",
                  (json_int_t)gb_world_state_count(world), "components", (json_int_t)made->components);
    if (made->request.neighbors_of) json_object_set_new(head, "neighbors", neighbors_to_json(made));
    stream_open(out, head);
    stream_key(out, "component_sizes");
    fputc('[', out);
    for (size_t i = 0; i < made->components; i++)
        fprintf(out, "%s%u", i ? "," : "", made->component_sizes[i]);
    fputc(']', out);
    if (made->labels) {
        stream_key(out, "component");
        stream_rows(out, world, made->labels, write_label);
    }
    if (made->is_cut) {
        stream_key(out, "cut_cells");
        stream_flagged_cells(out, world, made->is_cut);
    }
    if (made->reached) {
        stream_key(out, "reachable_cells");
        stream_flagged_cells(out, world, made->reached);
    }
    if (made->unblocked) write_route(out, "route_before", &made->before);
    if (made->request.route) write_route(out, "route", &made->after);
    stream_close(out);
}
