/* A distance field, with its flow field and search tree. */
#pragma once

#include <gridbench/analysis.h>

#include "explore/session.h"

typedef struct {
    gb_field_query query; /* with its sources on the map */
    const gb_cell *blocked;
    size_t blocked_count;
    int passes;
    bool wants_flow, wants_tree;
} field_request;

/* What the blocked cells did to the others. */
typedef struct {
    size_t cut_off, farther;
    double greatest_increase;
} field_change;

typedef struct {
    const gb_world *world;
    field_request request;
    gb_meter *budget;
    char solver[64];
    uint64_t ns;
    double *distances;
    size_t reached;
    double greatest;
    gb_cell farthest;
    /* As from gb_link_field, or NULL. Whichever way the distances run, the flow follows best paths
     * *to* the sources and the tree holds best paths *from* them. */
    uint32_t *flow, *parents;
    field_change change;
} field;

/* Blocks the cells in `world` itself. Free the field whether or not this succeeds. */
bool field_compute(field *made, gb_world *world, const field_request *request, solver_setup *setup,
                   gb_error *error);
void field_free(field *made);
