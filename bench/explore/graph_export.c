#include "explore/map_info.h"
#include "support/terminal.h"
#include "support/text.h"

const char *const graph_format_names[] = {"edges", "dot", "dimacs", NULL};

typedef struct {
    FILE *out;
    const gb_world *world;
    export_options options;
    uint64_t arcs;
    bool has_fractions;
    uint32_t *numbers; /* of the nodes, for DIMACS */
} exporter;

static void inspect_arc(void *self, const gb_arc *arc) {
    exporter *job = self;
    job->arcs++;
    if (arc->price != arc->price_back) job->options.directed = true;
    if (arc->price != floor(arc->price)) job->has_fractions = true;
}

static void write_arc(void *self, const gb_arc *arc) {
    const exporter *job = self;
    if (!job->options.directed && arc->from > arc->to) return;
    gb_cell from = gb_cell_at(job->world, arc->from), to = gb_cell_at(job->world, arc->to);
    label price = label_exact(job->options.scale ? round(arc->price * job->options.scale) : arc->price);
    if (job->options.format == GRAPH_DIMACS)
        fprintf(job->out, "a %u %u %s\n", job->numbers[arc->from], job->numbers[arc->to], price.text);
    else if (job->options.format == GRAPH_DOT)
        fprintf(job->out, "  \"%d,%d\" %s \"%d,%d\" [cost=\"%s\"];\n", from.row, from.col,
                job->options.directed ? "->" : "--", to.row, to.col, price.text);
    else
        fprintf(job->out, "%d,%d %d,%d %s\n", from.row, from.col, to.row, to.col, price.text);
}

/* Each node gets a position, so that Graphviz's `neato` draws it where its cell is. */
static void begin_dot(const exporter *job) {
    fprintf(job->out, "%s grid {\n", job->options.directed ? "digraph" : "graph");
    for (gb_cell cell = {0, 0}; cell.row < job->world->rows; cell.row++)
        for (cell.col = 0; cell.col < job->world->cols; cell.col++)
            if (gb_is_open(job->world, cell))
                fprintf(job->out, "  \"%d,%d\" [pos=\"%d,%d!\"];\n", cell.row, cell.col, cell.col, -cell.row);
}

/* The shortest-path format of the 9th DIMACS Implementation Challenge. */
static bool begin_dimacs(exporter *job, gb_meter *meter, gb_error *error) {
    job->numbers = metered_allocate(meter, gb_cell_count(job->world), sizeof *job->numbers, error);
    if (!job->numbers) return false;
    job->options.directed = true;
    if (job->has_fractions && !job->options.scale)
        print_warning("some prices are not whole numbers, which many DIMACS readers need: see --scale");
    fputs("c Each \"c node\" line gives a node's number, row and column.\n", job->out);
    uint32_t nodes = 0;
    for (size_t index = 0; index < gb_cell_count(job->world); index++) {
        if (job->world->tiles[index] == GB_TILE_WALL) continue;
        gb_cell cell = gb_cell_at(job->world, index);
        nodes++;
        job->numbers[index] = nodes;
        fprintf(job->out, "c node %u %d %d\n", nodes, cell.row, cell.col);
    }
    fprintf(job->out, "p sp %u %llu\n", nodes, (unsigned long long)job->arcs);
    return true;
}

bool graph_export(FILE *out, const gb_world *world, export_options options, gb_meter *meter,
                  gb_error *error) {
    if (world->features & GB_LAYERED)
        print_warning("keys, breaks, energy and turns are no part of the graph: its doors are open");
    exporter job = {.out = out, .world = world, .options = options};
    if (!metered_ok(meter, gb_visit_arcs(world, &meter->allocator, inspect_arc, &job, error), error))
        return false;
    if (options.format == GRAPH_DIMACS && !begin_dimacs(&job, meter, error)) return false;
    if (options.format == GRAPH_DOT) begin_dot(&job);
    if (options.format == GRAPH_EDGES)
        fprintf(out, "# from to price (%s)\n", job.options.directed ? "directed" : "undirected");
    bool written = metered_ok(meter, gb_visit_arcs(world, &meter->allocator, write_arc, &job, error), error);
    if (options.format == GRAPH_DOT) fputs("}\n", out);
    gb_release(&meter->allocator, job.numbers);
    return written;
}
