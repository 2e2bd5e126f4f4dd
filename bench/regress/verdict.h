/* The verdict of compare or duel on NEW, against OLD. */
#pragma once

/* In rising order of precedence: the verdict on several things is the highest of theirs. */
typedef enum { VERDICT_SAME, VERDICT_INCONCLUSIVE, VERDICT_FASTER, VERDICT_SLOWER } verdict;

static inline verdict verdict_join(verdict a, verdict b) { return a > b ? a : b; }

static inline const char *verdict_name(verdict value) {
    static const char *const names[] = {"same", "inconclusive", "faster", "slower"};
    return names[value];
}
