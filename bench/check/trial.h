/* A trial is one case, and the way in which a solver is asked it. A case_checker runs trials. */
#pragma once

#include "check/verify.h"

typedef enum {
    TRIAL_PATHS,
    TRIAL_OBSERVED, /* solve_observed must give the same paths as solve */
    TRIAL_FIELDS,   /* each query stands for a field, in both directions: see trial_sources */
    TRIAL_MODES
} trial_mode;

typedef struct symptom_list symptom_list;

typedef struct {
    problem problem;
    trial_mode mode;
    bool guard_front;            /* as for runner_guard_front */
    const symptom_list *ignored; /* unless NULL, a failure that these account for counts as declined */
} trial;

typedef LIST(trial) trial_list;

trial trial_clone(const trial *original);
void trial_list_free(trial_list *trials);

/* Whether the solver has the hook that this mode needs. */
bool trial_mode_applies(trial_mode mode, const candidate *solver);
/* Drops the queries that the solver cannot be asked. False if none is left or it declines the world. */
bool trial_fit(trial *asked, const candidate *solver, gb_error *why);

/* A field's sources are the start of its query and, unless that is also its goal, the goals of this
 * query and of a few before it. So a saved problem can stand for fields too. */
enum { MAX_SOURCES = 8 };
size_t trial_sources(const problem *instance, size_t step_index, gb_cell sources[MAX_SOURCES]);

/* The world as the edits before this step left it. The caller destroys it. */
gb_world *trial_world_at(const trial *asked, size_t step_index);

/* No right solver needs seconds for this many states, however plainly it is written. */
enum { ALWAYS_QUICK_STATES = 4096 };

/* What a solver is given beyond the usual time limit. Both may be zero. */
typedef struct {
    double start_seconds; /* added to it */
    int large_map_factor; /* multiplies it, past ALWAYS_QUICK_STATES */
} time_allowance;

/* Runs trials on one solver, for one thread. */
typedef struct {
    const candidate *solver;
    runner_options options; /* with `seconds` 0, the time limit follows the size of each case */
    time_allowance allowance;
    double short_limit; /* for shrinking: unless 0, a query gets these seconds, and a little for size */
    int jobs;           /* for working out the right answers to a large case; 0 for every core */
    runner *run;

    /* Of the last trial: */
    verification seen;
    gb_direction direction; /* of the field that was wrong */
    double seconds;         /* for the whole trial, loading included */
} case_checker;

verify_result checker_run(case_checker *checker, const trial *asked);
/* The time that one query in this world is given. */
double checker_time_limit(const case_checker *checker, const gb_world *world);
/* The next trial gets a new process, and so sees no state that earlier ones left behind. */
void checker_restart(case_checker *checker);
void checker_free(case_checker *checker);
