/* From the ratios that a duel's rounds gave to a verdict.
 *
 * Each round is one ratio, NEW's figure over OLD's, from new processes and new queries. The interval is
 * the sign test's, for their median, so it assumes only that rounds are independent. The risk that it
 * misses is shared out equally (Bonferroni) between the comparisons and the looks at each. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "regress/verdict.h"

#define PAIRED_RISK 0.05 /* that any interval of a duel misses */

typedef struct {
    double threshold; /* 0.02: a ratio between 1 / 1.02 and 1.02 is the same */
    size_t comparisons;
} paired_rule;

typedef struct {
    verdict found;
    double ratio, low, high; /* with too few rounds for an interval, it runs from 0 to infinity */
    size_t rounds;
} paired_result;

/* Of each single interval. */
double paired_confidence(paired_rule rule);

/* With fewer rounds than this, there is no interval. */
size_t paired_fewest_rounds(paired_rule rule);

/* Whether a duel may stop after this many rounds. It has one more look, when its time is up. */
bool paired_is_look(size_t rounds);

paired_result paired_judge(const double *ratios, size_t count, paired_rule rule);

/* What a duel says that meets these ratios in order, and stops as soon as it is sure. */
paired_result paired_replay(const double *ratios, size_t count, paired_rule rule);
