/* A solver's events, made into steps that can be played either way. A step holds all that is then
 * known of its state, so the search at any moment is just the latest step of each state. */
#pragma once

#include <gridbench/solver.h>

#include "trace/rank_set.h"

/* What a step does to its state. */
typedef enum {
    ACTION_START,   /* it joins the frontier with no parent */
    ACTION_REACH,   /* it is reached for the first time */
    ACTION_IMPROVE, /* again, by a cheaper route */
    ACTION_REPEAT,  /* again, by a route that is no cheaper */
    ACTION_EXPAND,
    ACTION_ARRIVE,  /* an expansion of the goal */
    ACTION_RETREAT, /* a depth-first search steps back from it */
    ACTION_DROP,    /* it leaves the frontier without being expanded */
    ACTION_COUNT
} step_action;

static inline bool action_joins(step_action action) { return action <= ACTION_REPEAT; }
static inline bool action_expands(step_action action) {
    return action == ACTION_EXPAND || action == ACTION_ARRIVE;
}

typedef struct {
    step_action action;
    int32_t state, parent; /* indexes into `states`; the parent may be NONE */
    int32_t rank;          /* its place in the frontier's order, lowest first; NONE once it is off it */
    double cost, priority;
} trace_step;
typedef LIST(trace_step) trace_step_list;

typedef enum {
    ORDER_QUEUE,    /* first in, first out */
    ORDER_STACK,    /* last in, first out */
    ORDER_HEAP,     /* by priority, then estimate, then state, as the textbook solvers have it */
    ORDER_PRIORITY, /* by priority, with some other way to break ties */
    ORDER_OBSERVED, /* none of those: in the order that states were expanded */
    ORDER_ROUTE,    /* a stack that holds the route from the start, as recursion's does */
} frontier_order;

typedef struct {
    LIST(gb_state) states; /* layer by layer, and in reading order within each */
    trace_step_list steps;
    frontier_order order;
    bool has_heuristic;    /* some priority differs from its cost */
    bool cells_only;       /* the world has layers, but the solver could not say which a state is in */
    size_t events_off_map; /* how many were left out, because their cell is off the map */
} search_timeline;

/* What a solver reported of one search. */
typedef struct {
    const gb_world *world;
    gb_cell goal;
    const char *search; /* what the solver calls its algorithm: only a first guess at the order */
    bool exhausted;     /* the search ended without a route */
    const gb_event *events;
    size_t event_count;
} event_log;

search_timeline timeline_build(const event_log *reported);
void timeline_free(search_timeline *timeline);

/* The last part of timeline_build, in order.c. Sets the order and the ranks, and adds the steps that
 * solvers do not report: retreats and drops. */
void timeline_infer_order(search_timeline *timeline, const event_log *reported);

/* Whether two states differ at most in their cells. */
bool same_layer(const gb_state *a, const gb_state *b);

/* An array with NONE for each state. The caller frees it. */
int32_t *timeline_state_table(const search_timeline *timeline);
