#include "trace/cursor.h"

#include "trace/wording.h"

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

char *cursor_frontier_text(timeline_cursor *cursor, const gb_world *world, size_t max_listed) {
    const search_timeline *timeline = cursor->timeline;
    bool by_priority = timeline->order == ORDER_HEAP || timeline->order == ORDER_PRIORITY;
    size_t count = (size_t)cursor->waiting.count;
    text_list words = {0};
    text_list_take(&words, text_format("%s:%s", frontier_name(timeline->order), count ? "" : " empty"));
    int32_t rank = NONE;
    for (size_t listed = 0; listed < count && listed < max_listed; listed++) {
        rank = listed == 0 ? rank_set_first(&cursor->waiting) : rank_set_after(&cursor->waiting, rank);
        int32_t state = cursor->state_of_rank[rank];
        text_list_take(&words, state_name(world, &timeline->states.items[state]));
        if (by_priority)
            text_list_take(&words,
                           text_format("(%g)", timeline->steps.items[cursor->latest[state]].priority));
    }
    if (count > max_listed) text_list_take(&words, text_format("and %zu more", count - max_listed));
    char *text = text_list_join(&words, " ");
    text_list_free(&words);
    return text;
}

char *cursor_sentence(const timeline_cursor *cursor, const gb_world *world) {
    const trace_step *steps = cursor->timeline->steps.items;
    int32_t before = cursor->earlier[cursor->played - 1];
    return step_sentence(world, cursor->timeline, &steps[cursor->played - 1],
                         before == NONE ? NAN : steps[before].cost);
}
