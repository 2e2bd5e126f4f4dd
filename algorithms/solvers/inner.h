/* A solver that works for another one, perhaps on a simpler view of the world. */
#pragma once

#include "solvers/attempt.h"

/* Both start zeroed, and are released even after a failure. */
typedef struct gb_inner {
    const gb_solver *solver;
    gb_attempt_hook *attempt; /* NULL if it cannot give up */
    const gb_world *world;
    void *prepared;
} gb_inner;

typedef struct gb_inner_scratch {
    const gb_solver *solver;
    void *state;
} gb_inner_scratch;

gb_status gb_inner_prepare(gb_inner *inner, const gb_solver *solver, const gb_world *world,
                           const gb_allocator *allocator);
gb_status gb_inner_update(gb_inner *inner, const gb_allocator *allocator, gb_cell changed);
void gb_inner_release(gb_inner *inner, const gb_allocator *allocator);

gb_status gb_inner_prepare_scratch(const gb_inner *inner, gb_inner_scratch *scratch,
                                   const gb_allocator *allocator);
void gb_inner_release_scratch(gb_inner_scratch *scratch, const gb_allocator *allocator);

static inline gb_context gb_inner_context(const gb_inner *inner, const gb_inner_scratch *scratch,
                                          const gb_allocator *allocator) {
    return (gb_context){inner->world, allocator, inner->prepared, scratch ? scratch->state : NULL};
}

/* A solver that cannot give up ignores the limits. */
gb_status gb_inner_attempt(const gb_inner *inner, const gb_inner_scratch *scratch,
                           const gb_allocator *allocator, const gb_attempt *attempt, gb_path *path);

/* An empty path for a solver's own use. Release its cells to the allocator. */
gb_path gb_path_from(const gb_allocator *allocator);

/* Stands between an inner solver and an observer, and turns the view's events into the world's. */
typedef gb_event gb_event_translation(const void *self, gb_event event);
typedef struct gb_relay {
    gb_observer inner, *outer;
    gb_event_translation *translate;
    const void *self;
} gb_relay;

/* Returns the observer for the inner solver, which is NULL if `outer` is. */
gb_observer *gb_relay_open(gb_relay *relay, gb_observer *outer, gb_event_translation *translate,
                           const void *self);
/* Hands the counters on. */
void gb_relay_close(const gb_relay *relay);
