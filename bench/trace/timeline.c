#include "trace/timeline.h"

#include "trace/order.h"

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

static void collect_states(timeline *line, const sighting *seen) {
    for (size_t i = 0; i < seen->event_count; i++)
        if (gb_contains(seen->world, seen->events[i].state.cell))
            LIST_PUSH(&line->states, seen->events[i].state);
    if (line->states.count == 0) return;
    gb_state *states = line->states.items;
    qsort(states, line->states.count, sizeof *states, compare_states);
    size_t kept = 1;
    for (size_t i = 1; i < line->states.count; i++)
        if (compare_states(&states[i], &states[kept - 1]) != 0) states[kept++] = states[i];
    line->states.count = kept;
}

static int32_t find_state(const timeline *line, const gb_state *state) {
    if (line->states.count == 0) return NONE;
    const gb_state *found =
        bsearch(state, line->states.items, line->states.count, sizeof *state, compare_states);
    return found ? (int32_t)(found - line->states.items) : NONE;
}

int32_t *timeline_blank_table(const timeline *line) {
    int32_t *table = must_allocate(line->states.count + 1, sizeof *table);
    for (size_t i = 0; i < line->states.count; i++) table[i] = NONE;
    return table;
}

/* NaN cannot be sorted. */
static double comparable(double number) { return isnan(number) ? INFINITY : number; }

/* `before` is the last step of the same state, or NULL. */
static trace_step step_for(const timeline *line, const sighting *seen, const gb_event *event, int32_t state,
                           const trace_step *before) {
    trace_step made = {.state = state,
                       .rank = NONE,
                       .cost = comparable(event->cost),
                       .priority = comparable(event->priority)};
    if (event->kind != GB_EVENT_REACH) {
        made.did = gb_same_cell(event->state.cell, seen->goal) ? ACTION_ARRIVE : ACTION_EXPAND;
        made.parent = before ? before->parent : NONE;
        return made;
    }
    made.parent = find_state(line, &event->parent);
    if (made.parent == state) made.parent = NONE;
    if (made.parent == NONE)
        made.did = ACTION_START;
    else
        made.did = !before ? ACTION_REACH : made.cost < before->cost ? ACTION_IMPROVE : ACTION_REPEAT;
    return made;
}

timeline timeline_build(const sighting *seen) {
    timeline line = {0};
    collect_states(&line, seen);
    int32_t *latest = timeline_blank_table(&line);
    for (size_t i = 0; i < seen->event_count; i++) {
        int32_t state = find_state(&line, &seen->events[i].state);
        if (state == NONE) {
            line.strays++;
            continue;
        }
        const trace_step *before = latest[state] == NONE ? NULL : &line.steps.items[latest[state]];
        trace_step made = step_for(&line, seen, &seen->events[i], state, before);
        line.guided |= made.priority != made.cost;
        latest[state] = (int32_t)line.steps.count;
        LIST_PUSH(&line.steps, made);
    }
    free(latest);
    order_frontier(&line, seen);
    return line;
}

void timeline_free(timeline *line) {
    LIST_FREE(&line->states);
    LIST_FREE(&line->steps);
}
