/* A world's graph, for other tools. */
#pragma once

#include <stdio.h>

#include "explore/memory_limit.h"

typedef enum { GRAPH_EDGES, GRAPH_DOT, GRAPH_DIMACS } graph_format;

/* "edges", "dot", "dimacs" and NULL. */
extern const char *const graph_format_names[];

typedef struct {
    graph_format format;
    bool directed; /* list both directions even if every edge costs the same both ways */
    int scale;     /* unless 0, prices are multiplied by this and rounded to whole numbers */
} export_options;

bool graph_export(FILE *out, const gb_world *world, export_options options, gb_meter *meter, gb_error *error);
