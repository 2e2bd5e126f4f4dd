/* How far duels can be trusted on this machine: a solver meets itself, again and again. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "regress/duel/duel.h"

#define CALIBRATION_SECONDS 8.0 /* for each workload of a trial */
#define CALIBRATION_POWER 0.9   /* a slowdown counts as seen if this share of the trials catch it */

typedef struct {
    int trials, same, inconclusive;
    int false_alarms; /* `slower` or `faster`, by any metric */
    /* These three are of the first metric, which is `query` unless the options leave that out. */
    double worst_error;       /* the furthest that a trial's ratio fell from 1 */
    double round_noise;       /* the same, for the median single round */
    double smallest_slowdown; /* 0.025 is 2.5%; infinite if the trials were too short to see any */
    double smallest_by_metric[DUEL_METRICS]; /* 0 for a metric that had no row */
} calibration;

/* Runs the duel `trials` times, each for its whole time. */
bool calibrate(duel_plan *plan, int trials, calibration *found, gb_error *error);

void calibration_print(const duel_plan *plan, const calibration *found, FILE *out);
json_t *calibration_json(const duel_plan *plan, const calibration *found);
