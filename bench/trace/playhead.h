/* A search as it stands after some of its steps. */
#pragma once

#include "trace/timeline.h"

typedef struct {
    const timeline *line;
    size_t played;
    int32_t *latest;  /* for each state, its last step so far, or NONE */
    int32_t *earlier; /* for each step, the one before it on the same state, or NONE */
    int32_t *holder;  /* for each rank, its state */
    rank_set waiting;
} playhead;

playhead playhead_create(const timeline *line);
void playhead_free(playhead *head);

/* Moves either way, and stops at the last step. */
void playhead_seek(playhead *head, size_t played);

/* Writes the first few states on the frontier, in its order, on one line. The caller frees it. */
char *playhead_frontier_text(playhead *head, const gb_world *world, size_t most);
/* What the last step did. There must be one. The caller frees it. */
char *playhead_sentence(const playhead *head, const gb_world *world);
