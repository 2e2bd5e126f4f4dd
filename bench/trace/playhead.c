#include "trace/playhead.h"

#include "trace/wording.h"

playhead playhead_create(const timeline *line) {
    size_t count = line->steps.count;
    playhead head = {.line = line,
                     .latest = timeline_blank_table(line),
                     .earlier = must_allocate(count + 1, sizeof(int32_t)),
                     .holder = must_allocate(count + 1, sizeof(int32_t)),
                     .waiting = rank_set_create(count)};
    return head;
}

void playhead_free(playhead *head) {
    free(head->latest);
    free(head->earlier);
    free(head->holder);
    free(head->waiting.held);
}

static int32_t rank_at(const playhead *head, int32_t at) {
    return at == NONE ? NONE : head->line->steps.items[at].rank;
}

static void set_latest(playhead *head, int32_t state, int32_t at) {
    int32_t rank = rank_at(head, at);
    rank_set_swap(&head->waiting, rank_at(head, head->latest[state]), rank);
    if (rank != NONE) head->holder[rank] = state;
    head->latest[state] = at;
}

void playhead_seek(playhead *head, size_t played) {
    const trace_step *steps = head->line->steps.items;
    for (; head->played < played && head->played < head->line->steps.count; head->played++) {
        head->earlier[head->played] = head->latest[steps[head->played].state];
        set_latest(head, steps[head->played].state, (int32_t)head->played);
    }
    for (; head->played > played; head->played--)
        set_latest(head, steps[head->played - 1].state, head->earlier[head->played - 1]);
}

char *playhead_frontier_text(playhead *head, const gb_world *world, size_t most) {
    const timeline *line = head->line;
    bool by_priority = line->order == ORDER_HEAP || line->order == ORDER_PRIORITY;
    size_t count = (size_t)head->waiting.count;
    text_list words = {0};
    text_list_take(&words, text_format("%s:%s", frontier_name(line->order), count ? "" : " empty"));
    int32_t rank = NONE;
    for (size_t shown = 0; shown < count && shown < most; shown++) {
        rank = shown == 0 ? rank_set_first(&head->waiting) : rank_set_after(&head->waiting, rank);
        int32_t state = head->holder[rank];
        text_list_take(&words, state_name(world, &line->states.items[state]));
        if (by_priority)
            text_list_take(&words, text_format("(%g)", line->steps.items[head->latest[state]].priority));
    }
    if (count > most) text_list_take(&words, text_format("and %zu more", count - most));
    char *text = text_list_join(&words, " ");
    text_list_free(&words);
    return text;
}

char *playhead_sentence(const playhead *head, const gb_world *world) {
    const trace_step *steps = head->line->steps.items;
    int32_t before = head->earlier[head->played - 1];
    return step_sentence(world, head->line, &steps[head->played - 1],
                         before == NONE ? NAN : steps[before].cost);
}
