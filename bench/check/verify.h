/* Runs a solver on a problem and judges every answer. Nothing is timed until it has passed here.
 *
 *     double *optima = optima_compute(instance, 0, error);
 *     verification seen = {0};
 *     if (verify_problem(run, solver, instance, optima, &seen) == VERIFIED_RIGHT)
 *         ... runner_time(...), and then verify_timed(seen.answers, timing.answers, count, &found) ...
 *     verification_free(&seen); */
#pragma once

#include "check/finding.h"
#include "check/reference.h"
#include "isolate/runner.h"
#include "workload/problem.h"

/* The right answers, worked out once for any number of solvers: a cost for each step, with INFINITY for
 * no route and NAN for an edit. The caller frees them. NULL, with the cause, if an edit cannot be made.
 * A large problem is shared between `jobs` threads; 0 stands for one on each core. */
double *optima_compute(const problem *instance, int jobs, gb_error *error);

typedef enum {
    VERIFIED_RIGHT,
    VERIFIED_WRONG,    /* a wrong answer, or a run error that is the solver's fault */
    VERIFIED_DECLINED, /* it does not take this world */
    VERIFIED_NOT_RUN,  /* it could not be run, through no fault of its own */
} verify_result;

/* An answer that was replayed and found right. An edit's is all zero. */
typedef struct {
    size_t length;  /* in cells; 0 for no route */
    double cost;    /* as replayed; INFINITY for no route */
    double claimed; /* as the solver reported it, or NAN */
    bool declined;
    size_t given_length; /* before its conventions were undone */
} verified_answer;

/* Starts zeroed, and may be used again. */
typedef struct {
    verified_answer *answers; /* one for each step; valid up to the step of the finding */
    size_t judged;            /* how many answers were found right */
    finding found;            /* the reason for any result but VERIFIED_RIGHT */
    route path;               /* the path that was wrong */
    double *distances;        /* the field that was wrong, or NULL */
    char *printed;            /* what it wrote before a run error, or NULL */
} verification;

void verification_reset(verification *seen);
void verification_free(verification *seen);

/* Loads the world, runs and judges every step, and unloads it again, which looks for leaks. */
verify_result verify_problem(runner *run, const candidate *solver, const problem *instance,
                             const double *optima, verification *seen);
/* Only the steps, for a runner that has just loaded the world. Their edits stay. */
verify_result verify_steps(runner *run, const candidate *solver, const problem *instance,
                           const double *optima, verification *seen);

/* One field, for a runner that has loaded the world with GB_TASK_FIELDS. `expected` comes from
 * reference_field. */
verify_result verify_field(runner *run, const gb_world *world, const gb_field_query *query,
                           const double *expected, verification *seen);

/* Judge one answer or field that a runner gave, by this solver's bound and precision. */
bool verify_answer(const candidate *solver, const gb_world *world, gb_query query,
                   const runner_answer *answer, double optimum, double *cost, finding *found);
bool verify_distances(const candidate *solver, const gb_world *world, const double *distances,
                      const double *expected, finding *found);

/* Turns a run error at this step, such as a crash or a hang, into a finding. */
verify_result verify_run_error(const run_error *fault, size_t step_index, verification *seen);
/* The same for an error that is gridbench's own, and not the solver's. */
verify_result verify_not_run(const gb_error *error, verification *seen);

/* Whether timed answers, which come without their cells, have the verified lengths and costs. */
bool verify_timed(const verified_answer *verified, const runner_answer *timed, size_t count, finding *found);
