/* How far duels can be trusted on this machine: a solver meets itself, again and again. */
#pragma once

#include "regress/duel/duel.h"

#define CALIBRATION_SECONDS 2.0 /* for each workload of a trial */
#define CALIBRATION_POWER 0.9   /* a slowdown counts as seen if this share of the trials catch it */

typedef struct {
    int trials, same, inconclusive;
    int false_alarms;         /* `slower` or `faster` */
    double worst_error;       /* the furthest that a trial's ratio fell from 1 */
    double round_noise;       /* the same, for the median single round */
    double smallest_slowdown; /* 0.025 is 2.5%; infinite if the trials were too short to see any */
} calibration;

/* Runs the duel `trials` times, each for its whole time. */
bool calibrate(duel_plan *plan, int trials, calibration *found, gb_error *error);

void calibration_print(const duel_plan *plan, const calibration *found, FILE *out);
json_t *calibration_json(const duel_plan *plan, const calibration *found);
