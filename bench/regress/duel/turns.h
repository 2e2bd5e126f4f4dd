/* Adds up the turns of a round, without what the machine did to single ones.
 *
 * Two pairs of processes get the same calls in the same order. So if a solver is slow at one turn, it is
 * slow at that turn in both; but an interrupt, or going first, costs it in only one. */
#pragma once

#include <math.h>

#include "regress/duel/duel_metric.h"

enum { PROCESS_PAIRS = 2 };

/* A time or a size for each side. Both are 0 if it was not measured. */
typedef struct {
    double of[SIDES];
} figure_pair;
typedef LIST(figure_pair) figure_list;

static inline double larger_figure(figure_pair figures) { return fmax(figures.of[OLD], figures.of[NEW]); }

/* Each list has one pair of processes' times for the same turns. Returns each side's total over both. */
figure_pair turns_total(const figure_list turns[PROCESS_PAIRS]);
