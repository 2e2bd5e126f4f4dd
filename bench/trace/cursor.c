#include "trace/cursor.h"

timeline_cursor cursor_create(const search_timeline *timeline) {
    size_t count = timeline->steps.count;
    return (timeline_cursor){.timeline = timeline,
                             .latest = timeline_state_table(timeline),
                             .earlier = must_allocate(count + 1, sizeof(int32_t)),
                             .state_of_rank = must_allocate(count + 1, sizeof(int32_t)),
                             .waiting = rank_set_create(count)};
}

void cursor_free(timeline_cursor *cursor) {
    free(cursor->latest);
    free(cursor->earlier);
    free(cursor->state_of_rank);
    free(cursor->waiting.is_member);
}

static int32_t rank_at(const timeline_cursor *cursor, int32_t at) {
    return at == NONE ? NONE : cursor->timeline->steps.items[at].rank;
}

static void set_latest(timeline_cursor *cursor, int32_t state, int32_t at) {
    int32_t rank = rank_at(cursor, at);
    rank_set_replace(&cursor->waiting, rank_at(cursor, cursor->latest[state]), rank);
    if (rank != NONE) cursor->state_of_rank[rank] = state;
    cursor->latest[state] = at;
}

void cursor_seek(timeline_cursor *cursor, size_t played) {
    const trace_step *steps = cursor->timeline->steps.items;
    for (; cursor->played < played && cursor->played < cursor->timeline->steps.count; cursor->played++) {
        cursor->earlier[cursor->played] = cursor->latest[steps[cursor->played].state];
        set_latest(cursor, steps[cursor->played].state, (int32_t)cursor->played);
    }
    for (; cursor->played > played; cursor->played--)
        set_latest(cursor, steps[cursor->played - 1].state, cursor->earlier[cursor->played - 1]);
}
