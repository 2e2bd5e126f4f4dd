/* What NEW is, beside OLD. */
#pragma once

/* In rising order of weight: the verdict on several things is the weightiest of theirs. */
typedef enum { VERDICT_SAME, VERDICT_INCONCLUSIVE, VERDICT_FASTER, VERDICT_SLOWER } verdict;

static inline verdict verdict_join(verdict a, verdict b) { return a > b ? a : b; }

static inline const char *verdict_name(verdict found) {
    static const char *const names[] = {"same", "inconclusive", "faster", "slower"};
    return names[found];
}
