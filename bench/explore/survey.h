/* A map as a graph: its size, its components and its bottlenecks, and what is asked of single cells. */
#pragma once

#include <stdio.h>

#include <gridbench/analysis.h>

#include "explore/session.h"

/* Each cell is on the map, or NULL if nobody asked. */
typedef struct {
    const gb_cell *neighbors_of;
    const gb_cell *reachable_from;
    const gb_query *route; /* found before the cells are blocked, and again after */
    const gb_cell *blocked;
    size_t blocked_count;
    bool skips_cut_cells, keeps_labels;
} survey_request;

typedef struct {
    const gb_world *world;
    survey_request request;
    gb_meter *budget;
    gb_graph_size size;
    size_t components;
    uint32_t *labels, *component_sizes;
    bool *is_cut, *reached;
    size_t cut_count, reached_count;
    LIST(gb_neighbor) neighbors; /* each once, at its least price */
    route_found before, after;   /* these own their cells */
    gb_world *unblocked;         /* the world of `before`, if cells were blocked */
} survey;

/* Blocks the cells in `world` itself, and describes it as it is then. Free the survey whether or not
 * this succeeds. */
bool survey_make(survey *made, gb_world *world, const survey_request *request, solver_setup *setup,
                 gb_error *error);
void survey_free(survey *made);

void survey_print(FILE *out, const survey *made);
void survey_print_json(FILE *out, const survey *made);
