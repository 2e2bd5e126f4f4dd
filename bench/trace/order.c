#include "trace/order.h"

/* One arrival on the frontier. */
typedef struct {
    double keys[3]; /* what it is sorted by */
    int32_t step;
    double departure; /* the step at which its state is next expanded, or INFINITY */
    bool is_last;     /* nothing more is heard of its state */
} entry;
typedef LIST(entry) entry_list;

static entry_list collect_entries(const timeline *line) {
    entry_list entries = {0};
    int32_t *next_expansion = timeline_blank_table(line), *next_step = timeline_blank_table(line);
    for (int32_t at = (int32_t)line->steps.count - 1; at >= 0; at--) {
        const trace_step *taken = &line->steps.items[at];
        int32_t departure = next_expansion[taken->state];
        if (action_joins(taken->did))
            LIST_PUSH(&entries, (entry){.step = at,
                                        .departure = departure == NONE ? INFINITY : (double)departure,
                                        .is_last = next_step[taken->state] == NONE});
        else
            next_expansion[taken->state] = at;
        next_step[taken->state] = at;
    }
    free(next_expansion);
    free(next_step);
    return entries;
}

static void set_keys(entry *waiting, const trace_step *taken, frontier_order order) {
    double at = waiting->step;
    float estimate = isfinite(taken->cost) ? (float)(taken->priority - taken->cost) : 0;
    const double keys[][3] = {
        [ORDER_QUEUE] = {at},
        [ORDER_STACK] = {-at},
        [ORDER_HEAP] = {taken->priority, estimate, taken->state},
        [ORDER_PRIORITY] = {taken->priority, waiting->departure, at},
        [ORDER_OBSERVED] = {waiting->departure, taken->priority, at},
    };
    memcpy(waiting->keys, keys[order], sizeof waiting->keys);
}

static int compare_entries(const void *left, const void *right) {
    const entry *a = left, *b = right;
    for (size_t i = 0; i < COUNT_OF(a->keys); i++)
        if (a->keys[i] != b->keys[i]) return a->keys[i] < b->keys[i] ? -1 : 1;
    return a->step - b->step;
}

static void rank_entries(timeline *line, entry_list *entries, frontier_order order) {
    for (size_t i = 0; i < entries->count; i++)
        set_keys(&entries->items[i], &line->steps.items[entries->items[i].step], order);
    qsort(entries->items, entries->count, sizeof(entry), compare_entries);
    for (size_t rank = 0; rank < entries->count; rank++)
        line->steps.items[entries->items[rank].step].rank = (int32_t)rank;
}

static trace_step leaving(trace_step last, action did) {
    last.did = did;
    last.rank = NONE;
    return last;
}

/* The steps being played under one order. */
typedef struct {
    const timeline *line;
    const entry_list *ranked;
    bool may_drop;
    rank_set waiting;
    trace_step_list played;
} rehearsal;

/* Brings a rank to the front, or with NONE empties the frontier. False if something is in the way. */
static bool drop_until(rehearsal *play, int32_t wanted) {
    for (int32_t first; (first = rank_set_first(&play->waiting)) != wanted;) {
        const entry *ahead = &play->ranked->items[first];
        if (!play->may_drop || !ahead->is_last) return false;
        LIST_PUSH(&play->played, leaving(play->line->steps.items[ahead->step], ACTION_DROP));
        rank_set_swap(&play->waiting, first, NONE);
    }
    return true;
}

static bool try_order(timeline *line, const sighting *seen, entry_list *entries, frontier_order order) {
    rank_entries(line, entries, order);
    /* With something to spend, a search passes over a state if it has been there with more left. */
    rehearsal play = {.line = line,
                      .ranked = entries,
                      .may_drop = seen->world->features & (GB_BREAKS | GB_ENERGY),
                      .waiting = rank_set_create(entries->count)};
    int32_t *rank_of = timeline_blank_table(line);
    bool fits = true;
    for (size_t at = 0; fits && at < line->steps.count; at++) {
        trace_step taken = line->steps.items[at];
        int32_t held = rank_of[taken.state];
        if (action_expands(taken.did) && held != NONE)
            fits = drop_until(&play, held) || order == ORDER_OBSERVED;
        rank_set_swap(&play.waiting, held, taken.rank);
        rank_of[taken.state] = taken.rank;
        LIST_PUSH(&play.played, taken);
    }
    if (fits && seen->exhausted) drop_until(&play, NONE);
    free(rank_of);
    free(play.waiting.held);
    LIST_FREE(fits ? &line->steps : &play.played);
    if (fits) line->steps = play.played;
    line->order = order;
    return fits;
}

/* A search that expands each state as soon as it reaches it keeps only its route. */
static bool goes_straight_on(const timeline *line) {
    const trace_step *steps = line->steps.items;
    for (size_t at = 0; at < line->steps.count; at++) {
        bool fits = at % 2 == 0 ? steps[at].did == (at == 0 ? ACTION_START : ACTION_REACH)
                                : action_expands(steps[at].did) && steps[at].state == steps[at - 1].state;
        if (!fits) return false;
    }
    return true;
}

static void retreat_to(int32_t state, trace_step_list *stack, trace_step_list *played) {
    while (stack->count > 0 && stack->items[stack->count - 1].state != state)
        LIST_PUSH(played, leaving(stack->items[--stack->count], ACTION_RETREAT));
}

static void order_as_route(timeline *line, bool exhausted) {
    trace_step_list stack = {0}, played = {0};
    for (size_t at = 0; at < line->steps.count; at++) {
        trace_step taken = line->steps.items[at];
        taken.rank = (int32_t)((line->steps.count - 1) / 2 - at / 2);
        if (action_joins(taken.did)) {
            retreat_to(taken.parent, &stack, &played);
            LIST_PUSH(&stack, taken);
        }
        LIST_PUSH(&played, taken);
    }
    if (exhausted) retreat_to(NONE, &stack, &played);
    LIST_FREE(&stack);
    LIST_FREE(&line->steps);
    line->steps = played;
    line->order = ORDER_ROUTE;
}

/* On a small map several orders fit, so the algorithm's name says where to begin. */
static frontier_order first_guess(const timeline *line, const char *search) {
    if (strcmp(search, "dfs") == 0) return ORDER_STACK;
    bool by_priority = line->guided || strcmp(search, "dijkstra") == 0 || strcmp(search, "astar") == 0;
    return by_priority ? ORDER_HEAP : ORDER_QUEUE;
}

void order_frontier(timeline *line, const sighting *seen) {
    frontier_order order = first_guess(line, seen->search);
    if (order == ORDER_STACK && goes_straight_on(line)) {
        order_as_route(line, seen->exhausted);
        return;
    }
    entry_list entries = collect_entries(line);
    line->order = order;
    while (entries.count > 0 && !try_order(line, seen, &entries, order)) order++;
    LIST_FREE(&entries);
}
