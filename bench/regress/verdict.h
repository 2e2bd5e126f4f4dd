/* What NEW is, beside OLD. */
#pragma once

/* In rising order of weight: the verdict on several things is the weightiest of theirs. */
typedef enum { VERDICT_SAME, VERDICT_INCONCLUSIVE, VERDICT_FASTER, VERDICT_SLOWER } verdict;

static inline verdict verdict_join(verdict a, verdict b) { return a > b ? a : b; }

const char *verdict_name(verdict found);
