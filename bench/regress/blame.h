/* Says which commits may have caused each shift of a history, and whether one of them surely did. */
#pragma once

#include "regress/history.h"

/* Borrows from the history. */
typedef struct {
    const history_series *series;
    const history_shift *shift;
    size_t from, to;   /* the entries that it lies between */
    int64_t commits;   /* how many follow `from`, up to `to`; negative if the runs do not say */
    const char *doubt; /* a sentence on why no commit is blamed; NULL if that of `to` is */
} blame;
typedef LIST(blame) blame_list;

/* In the order of the runs. Those with the same runs and the same doubt are adjacent. */
blame_list blame_shifts(const run_history *history);
bool blames_are_alike(const blame *one, const blame *other);

/* "At COMMIT", or "Between COMMIT and COMMIT". The caller frees it. */
char *blame_place(const run_history *history, const blame *blamed);
