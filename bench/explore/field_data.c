#include "explore/field_output.h"
#include "explore/stream.h"

static void write_distance(FILE *out, const gb_world *world, const void *distances, size_t index) {
    (void)world;
    stream_number(out, ((const double *)distances)[index], "null");
}

static bool leads_on(const uint32_t *links, size_t index) {
    return links[index] != GB_NONE && links[index] != index;
}

static void write_link(FILE *out, const gb_world *world, const void *untyped, size_t index) {
    const uint32_t *links = untyped;
    if (leads_on(links, index))
        stream_cell(out, gb_cell_at(world, links[index]));
    else
        fputs("null", out);
}

void field_write_json(FILE *out, const field *shown) {
    const field_request *request = &shown->request;
    json_t *head = json_pack(
        "{s:i, s:i, s:o, s:s, s:o, s:I, s:I}", "rows", shown->world->rows, "cols", shown->world->cols,
        "sources", json_cells(request->query.sources, request->query.source_count), "direction",
        request->query.direction == GB_TO_SOURCES ? "to" : "from", "solver", json_text(shown->solver), "ns",
        (json_int_t)shown->ns, "reached", (json_int_t)shown->reached);
    if (request->blocked_count > 0)
        json_object_set_new(head, "blocked",
                            json_pack("{s:I, s:I, s:o}", "cut_off", (json_int_t)shown->change.cut_off,
                                      "farther", (json_int_t)shown->change.farther, "greatest_increase",
                                      json_quantity(shown->change.greatest_increase)));
    stream_open(out, head);
    stream_key(out, "distance");
    stream_rows(out, shown->world, shown->distances, write_distance);
    if (shown->flow) {
        stream_key(out, "flow");
        stream_rows(out, shown->world, shown->flow, write_link);
    }
    if (shown->parents) {
        stream_key(out, "parent");
        stream_rows(out, shown->world, shown->parents, write_link);
    }
    stream_close(out);
}

static void write_link_fields(FILE *out, const gb_world *world, const uint32_t *links, size_t index) {
    if (!links) return;
    gb_cell target = gb_cell_at(world, links[index]);
    if (leads_on(links, index))
        fprintf(out, ",%d,%d", target.row, target.col);
    else
        fputs(",,", out);
}

static void write_line_for_each_cell(FILE *out, const field *shown) {
    fprintf(out, "row,col,distance%s%s\n", shown->flow ? ",next_row,next_col" : "",
            shown->parents ? ",parent_row,parent_col" : "");
    for (size_t index = 0; index < gb_cell_count(shown->world); index++) {
        if (!isfinite(shown->distances[index])) continue;
        gb_cell cell = gb_cell_at(shown->world, index);
        fprintf(out, "%d,%d,", cell.row, cell.col);
        stream_number(out, shown->distances[index], "inf");
        write_link_fields(out, shown->world, shown->flow, index);
        write_link_fields(out, shown->world, shown->parents, index);
        fputc('\n', out);
    }
}

void field_write_csv(FILE *out, const field *shown) {
    if (shown->flow || shown->parents) {
        write_line_for_each_cell(out, shown);
        return;
    }
    const double *distance = shown->distances;
    for (int32_t row = 0; row < shown->world->rows; row++) {
        for (int32_t col = 0; col < shown->world->cols; col++) {
            stream_number(out, *distance++, "inf");
            putc_unlocked(col + 1 < shown->world->cols ? ',' : '\n', out);
        }
    }
}
