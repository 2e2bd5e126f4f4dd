/* The two sides of "graph or grid?": a graph stores each cell's neighbours, and a grid computes them. */
#pragma once

#include "measure/ranking.h"

typedef enum { SIDE_GRAPH, SIDE_GRID, SIDE_NEITHER } solver_side;

enum { TEXTBOOK_SEARCH_COUNT = 4 };
extern const char *const textbook_searches[TEXTBOOK_SEARCH_COUNT];

/* Only the textbook solvers, named <representation>-<search>, are on a side, because only they differ
 * in nothing but the representation. `representation` and `search` may be NULL. */
solver_side textbook_side(const char *name, const char *representation, const char *search);

static inline solver_side side_of(const run_result *result) {
    return textbook_side(result->solver, result->representation, result->search);
}

typedef struct {
    const run_result *graph, *grid; /* the fastest of each side; both NULL unless both were timed */
    solver_side winner;             /* SIDE_NEITHER unless one is clearly faster */
} side_comparison;

/* Graph or grid, at this timing and with this search. If `search` is NULL, any search will do. */
side_comparison compare_sides(const ranking_rule *rule, const run_workload *workload, timing_kind kind,
                              const char *search);

/* Whether a graph's faster queries make up for its longer preparation. */
typedef struct {
    enum { PAYBACK_REPAID, PAYBACK_NEVER, PAYBACK_UNCLEAR } verdict;
    /* If it is repaid, after how many queries: by the medians, and by the ends of the intervals. */
    double queries, fewest_queries, most_queries;
} payback;

payback find_payback(const ranking_rule *rule, const run_result *graph, const run_result *grid);
