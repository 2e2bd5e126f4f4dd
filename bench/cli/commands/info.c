#include "explore/map_info.h"
#include "explore_options.h"
#include "support/files.h"
#include "support/parse.h"

typedef struct {
    explore_settings shared;
    endpoints ends;
    optional_cell cell;
    cell_list blocked;
    bool components, no_cut_cells, json, directed;
    const char *export, *output;
    int scale;
} info_settings;

#define AT(member) offsetof(info_settings, member)
static const option options[] = {
    {"cell", "R,C", "list this cell's neighbours", read_optional_cell, AT(cell)},
    {"from", "R,C", "find the cells that can be reached from here", read_optional_cell, AT(ends.from)},
    {"to", "R,C", "find the route to here", read_optional_cell, AT(ends.to)},
    {"block", "R,C", "make this cell a wall, and show the route before and after; repeatable", read_each_cell,
     AT(blocked)},
    {"components", NULL, "show each cell's component", read_switch, AT(components)},
    {"no-cut-cells", NULL, "skip the cut cells, which take the most memory", read_switch, AT(no_cut_cells)},
    {"memory", "SIZE", MEMORY_HELP, read_memory_limit, AT(shared.memory)},
    {"json", NULL, "print JSON", read_switch, AT(json)},
    {"export", "FORMAT", "write the graph itself: edges, dot or dimacs", read_text, AT(export)},
    {"directed", NULL, "export both directions of an edge, even if their prices are equal", read_switch,
     AT(directed)},
    {"scale", "N", "export prices times N, rounded to whole numbers", read_positive, AT(scale)},
    {"output,o", "FILE", "write to a file", read_text, AT(output)},
    {0},
};

static bool export_graph(FILE *out, const info_settings *settings, gb_world *world, gb_meter *meter,
                         gb_error *error) {
    int format;
    if (!parse_choice(settings->export, graph_format_names, &format, error))
        return fail_within(error, "--export");
    if (settings->json) return fail(error, "--export and --json ask for different things");
    export_options chosen = {(graph_format)format, settings->directed, settings->scale};
    return block_cells(world, settings->blocked.items, settings->blocked.count, error) &&
           graph_export(out, world, chosen, meter, error);
}

static bool locate(const gb_world *world, optional_cell *place, const char *option_name, gb_error *error) {
    if (!place->given || gb_world_locate(world, &place->cell, error) == GB_OK) return true;
    return fail_within(error, "%s", option_name);
}

static bool describe(FILE *out, const info_settings *settings, problem *map, solver_setup *setup,
                     gb_error *error) {
    if (settings->directed || settings->scale) return fail(error, "--directed and --scale go with --export");
    optional_cell cell = settings->cell, from = settings->ends.from;
    if (!locate(map->world, &cell, "--cell", error) || !locate(map->world, &from, "--from", error))
        return false;
    for (size_t i = 0; i < settings->blocked.count; i++)
        if (gb_world_locate(map->world, &settings->blocked.items[i], error) != GB_OK)
            return fail_within(error, "--block");

    gb_query route;
    bool has_endpoints = (from.given || map->start.given) && map->goal.given;
    bool wants_route = settings->ends.to.given || (settings->blocked.count > 0 && has_endpoints);
    if (wants_route && !endpoints_resolve(&settings->ends, map, &route, error)) return false;

    map_info_request request = {.neighbors_of = cell.given ? &cell.cell : NULL,
                                .reachable_from = from.given ? &from.cell : NULL,
                                .route = wants_route ? &route : NULL,
                                .blocked = settings->blocked.items,
                                .blocked_count = settings->blocked.count,
                                .skips_cut_cells = settings->no_cut_cells,
                                .keeps_labels = settings->components};
    map_info info;
    bool computed = map_info_compute(&info, map->world, &request, setup, error);
    if (computed) (settings->json ? map_info_print_json : map_info_print)(out, &info);
    map_info_free(&info);
    return computed;
}

static int write_info(const void *untyped, problem *map, solver_setup *setup, gb_error *error) {
    const info_settings *settings = untyped;
    output file;
    if (!output_open(&file, settings->output, error)) return EXIT_BAD_INPUT;
    bool written = settings->export ? export_graph(file.stream, settings, map->world, setup->meter, error)
                                    : describe(file.stream, settings, map, setup, error);
    if (!written) output_discard(&file);
    return written && output_commit(&file, error) ? EXIT_DONE : EXIT_BAD_INPUT;
}

static int run(void *untyped, const text_list *arguments, gb_error *error) {
    info_settings *settings = untyped;
    return run_explore_job(&settings->shared, arguments->items[0], write_info, settings, error);
}

const command info_command = {
    .name = "info",
    .arguments = "MAP [OPTIONS]",
    .summary = "Describe a map as a graph, or export that graph",
    .description =
        "Counts the nodes, the edges (each pair of cells once) and the components, and finds the cut cells: "
        "the bottlenecks whose loss would split a component. With --block, the figures are those of the "
        "blocked map.\n\n"
        "In the graph, doors are open, walls are whole and energy has no limit. Routes and reachable cells "
        "follow every rule.",
    .examples = "gridbench info maze.txt --cell 1,2\n"
                "gridbench info maze.txt --from 1,2 --to 4,3 --block 3,2 --block 4,2\n"
                "gridbench info maze.txt --export dot -o maze.dot",
    .groups = {{"Options", options, 0}, MAP_GROUPS(info_settings, shared.map)},
    .min_arguments = 1,
    .max_arguments = 1,
    .settings_size = sizeof(info_settings),
    .run = run,
};
