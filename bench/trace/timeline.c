#include "trace/timeline.h"

static int compare_states(const void *left, const void *right) {
    const gb_state *a = left, *b = right;
    const int64_t differences[] = {(int64_t)a->energy_used - b->energy_used,
                                   (int64_t)a->breaks_used - b->breaks_used,
                                   (int64_t)a->keys - b->keys,
                                   (int64_t)a->heading - b->heading,
                                   (int64_t)a->cell.row - b->cell.row,
                                   (int64_t)a->cell.col - b->cell.col};
    for (size_t i = 0; i < COUNT_OF(differences); i++)
        if (differences[i] != 0) return differences[i] < 0 ? -1 : 1;
    return 0;
}

bool same_layer(const gb_state *a, const gb_state *b) {
    gb_state moved = *a;
    moved.cell = b->cell;
    return compare_states(&moved, b) == 0;
}

static void collect_states(search_timeline *timeline, const event_log *reported) {
    for (size_t i = 0; i < reported->event_count; i++)
        if (gb_contains(reported->world, reported->events[i].state.cell))
            LIST_PUSH(&timeline->states, reported->events[i].state);
    if (timeline->states.count == 0) return;
    gb_state *states = timeline->states.items;
    qsort(states, timeline->states.count, sizeof *states, compare_states);
    size_t kept = 1;
    for (size_t i = 1; i < timeline->states.count; i++)
        if (compare_states(&states[i], &states[kept - 1]) != 0) states[kept++] = states[i];
    timeline->states.count = kept;
}

static int32_t find_state(const search_timeline *timeline, const gb_state *state) {
    if (timeline->states.count == 0) return NONE;
    const gb_state *found =
        bsearch(state, timeline->states.items, timeline->states.count, sizeof *state, compare_states);
    return found ? (int32_t)(found - timeline->states.items) : NONE;
}

int32_t *timeline_state_table(const search_timeline *timeline) {
    int32_t *table = must_allocate(timeline->states.count + 1, sizeof *table);
    for (size_t i = 0; i < timeline->states.count; i++) table[i] = NONE;
    return table;
}

/* NaN cannot be sorted. */
static double comparable(double number) { return isnan(number) ? INFINITY : number; }

/* `before` is the last step of the same state, or NULL. */
static trace_step step_for(const search_timeline *timeline, const event_log *reported, const gb_event *event,
                           int32_t state, const trace_step *before) {
    trace_step next = {.state = state,
                       .rank = NONE,
                       .cost = comparable(event->cost),
                       .priority = comparable(event->priority)};
    if (event->kind != GB_EVENT_REACH) {
        next.action = gb_same_cell(event->state.cell, reported->goal) ? ACTION_ARRIVE : ACTION_EXPAND;
        next.parent = before ? before->parent : NONE;
        return next;
    }
    next.parent = find_state(timeline, &event->parent);
    if (next.parent == state) next.parent = NONE;
    if (next.parent == NONE)
        next.action = ACTION_START;
    else
        next.action = !before ? ACTION_REACH : next.cost < before->cost ? ACTION_IMPROVE : ACTION_REPEAT;
    return next;
}

search_timeline timeline_build(const event_log *reported) {
    search_timeline timeline = {0};
    collect_states(&timeline, reported);
    int32_t *latest = timeline_state_table(&timeline);
    for (size_t i = 0; i < reported->event_count; i++) {
        int32_t state = find_state(&timeline, &reported->events[i].state);
        if (state == NONE) {
            timeline.events_off_map++;
            continue;
        }
        const trace_step *before = latest[state] == NONE ? NULL : &timeline.steps.items[latest[state]];
        trace_step next = step_for(&timeline, reported, &reported->events[i], state, before);
        timeline.has_heuristic |= next.priority != next.cost;
        latest[state] = (int32_t)timeline.steps.count;
        LIST_PUSH(&timeline.steps, next);
    }
    free(latest);
    timeline_infer_order(&timeline, reported);
    return timeline;
}

void timeline_free(search_timeline *timeline) {
    LIST_FREE(&timeline->states);
    LIST_FREE(&timeline->steps);
}
