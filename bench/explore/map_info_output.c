#include "explore/map_info.h"
#include "explore/solve.h"
#include "explore/stream.h"
#include "workload/draw.h"

enum { MAX_LISTED = 8 };

/* ---- For a person ---- */

static void print_components(FILE *out, const map_info *info) {
    uint32_t largest = 0;
    for (size_t i = 0; i < info->components; i++)
        if (info->component_sizes[i] > largest) largest = info->component_sizes[i];
    fprintf(out, "components  %s", label_count(info->components).text);
    if (info->components > 1)
        fprintf(out, " (the largest has %s cell%s)", label_count(largest).text, largest == 1 ? "" : "s");
    fputc('\n', out);
}

static void print_cut_cells(FILE *out, const map_info *info) {
    fprintf(out, "cut cells   %s", label_count(info->cut_count).text);
    for (size_t index = 0, listed = 0; listed < info->cut_count && listed < MAX_LISTED; index++) {
        if (!info->is_cut[index]) continue;
        gb_cell cell = gb_cell_at(info->world, index);
        fprintf(out, "%s %d,%d", listed > 0 ? "" : ":", cell.row, cell.col);
        listed++;
    }
    fputs(info->cut_count > MAX_LISTED ? " ... (--json lists all)\n" : "\n", out);
}

static void print_neighbors(FILE *out, const map_info *info) {
    gb_cell cell = *info->request.neighbors_of;
    fprintf(out, "neighbours  of %d,%d:", cell.row, cell.col);
    if (info->neighbors.count == 0)
        fputs(gb_is_open(info->world, cell) ? " none" : " none, since it is a wall", out);
    for (size_t i = 0; i < info->neighbors.count; i++) {
        const gb_neighbor *next = &info->neighbors.items[i];
        fprintf(out, " %d,%d", next->cell.row, next->cell.col);
        if (next->teleported)
            fprintf(out, " (teleporter, %.6g)", next->price);
        else if (next->price != 1 && info->world->rules.objective != GB_MINIMIZE_TURNS)
            fprintf(out, " (%.6g)", next->price);
    }
    fputc('\n', out);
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

static void draw_labels(FILE *out, const map_info *info) {
    fputs("\nComponents, lettered in turn\n", out);
    for (size_t index = 0; index < gb_cell_count(info->world); index++) {
        fputc(info->labels[index] == GB_NONE ? '#' : 'a' + (int)(info->labels[index] % 26), out);
        if ((index + 1) % (size_t)info->world->cols == 0) fputc('\n', out);
    }
}

static void print_routes(FILE *out, const map_info *info) {
    const map_info_request *request = &info->request;
    if (info->unblocked) {
        fputs("before      ", out);
        route_print_outcome(out, info->unblocked, *request->route, &info->before);
    }
    fputs(info->unblocked ? "after       " : "route       ", out);
    route_print_outcome(out, info->world, *request->route, &info->after);
    if (!info->unblocked) return;
    drawing before = {
        info->unblocked, "Before", request->route, info->before.cells, info->before.length, NULL, 0};
    drawing after = {info->world,        "After (X is blocked)", request->route,        info->after.cells,
                     info->after.length, request->blocked,       request->blocked_count};
    fputc('\n', out);
    draw_pair(out, &before, &after);
}

void map_info_print(FILE *out, const map_info *info) {
    const gb_world *world = info->world;
    const gb_cell *origin = info->request.reachable_from;
    fprintf(out, "size        %d x %d\n", world->rows, world->cols);
    fprintf(out, "nodes       %s\n", label_count(info->size.nodes).text);
    fprintf(out, "edges       %s\n", label_count(info->size.edges).text);
    if (world->features & GB_LAYERED)
        fprintf(out,
                "states      %s (the graph has its doors open, its walls whole and no limit on energy)\n",
                label_count(gb_world_state_count(world)).text);
    print_components(out, info);
    if (info->is_cut) print_cut_cells(out, info);
    if (info->request.neighbors_of) print_neighbors(out, info);
    if (origin)
        fprintf(out, "reachable   from %d,%d: %s of the nodes\n", origin->row, origin->col,
                label_count(info->reached_count).text);
    if (info->request.route) print_routes(out, info);

    if (info->labels) draw_labels(out, info);
    if (info->unblocked || info->labels || !drawing_fits(out, world)) return;
    if (origin)
        draw_flagged(out, world, info->reached, "X marks the cells that can be reached");
    else if (info->is_cut && info->cut_count > 0)
        draw_flagged(out, world, info->is_cut, "X marks the cut cells");
}

/* ---- As JSON ---- */

static json_t *neighbors_to_json(const map_info *info) {
    json_t *cells = json_array();
    for (size_t i = 0; i < info->neighbors.count; i++)
        json_array_append_new(cells, json_cell(info->neighbors.items[i].cell));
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
    stream_cells(out, "path", found->cells, found->length);
    fputc('}', out);
}

void map_info_print_json(FILE *out, const map_info *info) {
    const gb_world *world = info->world;
    json_t *head =
        json_pack("{s:i, s:i, s:I, s:I, s:I, s:I}", "rows", world->rows, "cols", world->cols, "nodes",
                  (json_int_t)info->size.nodes, "edges", (json_int_t)info->size.edges, "states",
                  (json_int_t)gb_world_state_count(world), "components", (json_int_t)info->components);
    if (info->request.neighbors_of) json_object_set_new(head, "neighbors", neighbors_to_json(info));
    stream_open(out, head);
    stream_key(out, "component_sizes");
    fputc('[', out);
    for (size_t i = 0; i < info->components; i++)
        fprintf(out, "%s%u", i ? "," : "", info->component_sizes[i]);
    fputc(']', out);
    if (info->labels) stream_rows(out, "component", world, info->labels, write_label);
    if (info->is_cut) stream_flagged_cells(out, "cut_cells", world, info->is_cut);
    if (info->reached) stream_flagged_cells(out, "reachable_cells", world, info->reached);
    if (info->unblocked) write_route(out, "route_before", &info->before);
    if (info->request.route) write_route(out, "route", &info->after);
    stream_close(out);
}
