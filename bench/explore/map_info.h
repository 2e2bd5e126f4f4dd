/* What `info` reports: the size of a map's graph, its components and cut cells, and facts of single cells. */
#pragma once

#include <stdio.h>

#include <gridbench/analysis.h>

#include "explore/loaded_solver.h"

/* A pointer is NULL if that fact is not wanted. The cells must be on the map. */
typedef struct {
    const gb_cell *neighbors_of;
    const gb_cell *reachable_from;
    const gb_query *route; /* found before the cells are blocked, and again after */
    const gb_cell *blocked;
    size_t blocked_count;
    bool skips_cut_cells, keeps_labels;
} map_info_request;

typedef struct {
    const gb_world *world;
    map_info_request request;
    gb_meter *meter;
    gb_graph_size size;
    size_t components;
    uint32_t *labels, *component_sizes;
    bool *is_cut, *reached;
    size_t cut_count, reached_count;
    LIST(gb_neighbor) neighbors; /* each once, at its least price */
    route_found before, after;   /* these own their cells */
    gb_world *unblocked;         /* the world of `before`, if cells were blocked */
} map_info;

/* Blocks the cells in `world` itself, and describes it as it is then. Free the result whether or not
 * this succeeds. */
bool map_info_compute(map_info *info, gb_world *world, const map_info_request *request, solver_setup *setup,
                      gb_error *error);
void map_info_free(map_info *info);

void map_info_print(FILE *out, const map_info *info);
void map_info_print_json(FILE *out, const map_info *info);

/* ---- graph_export.c: the graph itself, for other tools ---- */

typedef enum { GRAPH_EDGES, GRAPH_DOT, GRAPH_DIMACS } graph_format;

/* "edges", "dot", "dimacs" and NULL. */
extern const char *const graph_format_names[];

typedef struct {
    graph_format format;
    bool directed; /* list both directions even if every edge costs the same both ways */
    int scale;     /* unless 0, prices are multiplied by this and rounded to whole numbers */
} export_options;

bool graph_export(FILE *out, const gb_world *world, export_options options, gb_meter *meter, gb_error *error);
