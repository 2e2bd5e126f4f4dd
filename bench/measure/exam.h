/* A workload made ready to put to solvers: its problem, the right answers, and the batches to time. */
#pragma once

#include "measure/workloads.h"

typedef LIST(size_t) index_list;

typedef enum {
    BATCH_REACHABLE,   /* the queries that have a route, or the fields */
    BATCH_UNREACHABLE, /* those that have none */
    BATCH_FIRST,       /* one typical query, to ask straight after preparing */
    BATCH_KINDS
} batch_kind;

typedef struct {
    index_list steps; /* places in the problem; the first two kinds hold all of its edits too */
    size_t queries, edits;
} batch;

typedef struct {
    const workload *planned;
    problem problem;
    double *optima;  /* for each step, unless the task is fields */
    double **fields; /* for each step, if it is */
    batch batches[BATCH_KINDS];
    double mean_path_length; /* NAN until an exact solver has passed */
} exam;

bool exam_create(const workload *planned, exam *paper, gb_error *error);
void exam_free(exam *paper);

static inline gb_field_query exam_field_query(const exam *paper, size_t step_index) {
    return (gb_field_query){&paper->problem.steps.items[step_index].query.start, 1, GB_FROM_SOURCES};
}
