/* One case, put to a solver in one way. */
#pragma once

#include "check/verify.h"

typedef enum {
    TRIAL_PATHS,
    TRIAL_OBSERVED, /* the observed twin must give the same paths */
    TRIAL_FIELDS,   /* each query stands for a field, in both directions: see trial_sources */
    TRIAL_MODES
} trial_mode;

typedef struct {
    problem posed;
    trial_mode mode;
    bool guard_front; /* as for runner_guard_front */
} trial;

typedef LIST(trial) trial_list;

trial trial_clone(const trial *original);
void trial_list_free(trial_list *trials);

/* A field's sources are the start of its query and, unless that is also its goal, the goals of this
 * query and of a few before it. So a saved problem can stand for fields too. */
enum { MOST_SOURCES = 8 };
size_t trial_sources(const problem *posed, size_t step_index, gb_cell sources[MOST_SOURCES]);

/* The world as the edits before this step left it. The caller destroys it. */
gb_world *trial_world_at(const trial *asked, size_t step_index);

/* Runs trials on one solver, for one thread. */
typedef struct {
    const candidate *solver;
    runner_options options; /* with `seconds` 0, the time limit follows the size of each case */
    runner *run;
    verification seen; /* of the last trial */
} examiner;

verify_result examiner_run(examiner *desk, const trial *asked);
/* The next trial gets a new process, and so meets nothing that earlier ones left behind. */
void examiner_restart(examiner *desk);
void examiner_free(examiner *desk);
