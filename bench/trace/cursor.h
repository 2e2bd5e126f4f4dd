/* A position in a timeline: the search as it stands after some of its steps. */
#pragma once

#include "trace/timeline.h"

typedef struct {
    const search_timeline *timeline;
    size_t played;          /* how many steps */
    int32_t *latest;        /* for each state, its last step so far, or NONE */
    int32_t *earlier;       /* for each step, the one before it on the same state, or NONE */
    int32_t *state_of_rank; /* for each rank, its state */
    rank_set waiting;       /* the frontier */
} timeline_cursor;

timeline_cursor cursor_create(const search_timeline *timeline);
void cursor_free(timeline_cursor *cursor);

/* Moves either way, and stops at the last step. */
void cursor_seek(timeline_cursor *cursor, size_t played);
