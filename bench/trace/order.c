/* A solver reports what joins and leaves its frontier, but not how the frontier is stored. So each usual
 * order is simulated on the events, and the first that predicts every expansion is the one shown. */
#include "trace/timeline.h"

/* One arrival on the frontier. */
typedef struct {
    double keys[3]; /* what it is sorted by */
    int32_t step;
    double expanded_at; /* the step at which its state is next expanded, or INFINITY */
    bool is_last;       /* no later step is about its state */
} frontier_entry;
typedef LIST(frontier_entry) entry_list;

static entry_list collect_entries(const search_timeline *timeline) {
    entry_list entries = {0};
    int32_t *next_expansion = timeline_state_table(timeline), *next_step = timeline_state_table(timeline);
    for (int32_t at = (int32_t)timeline->steps.count - 1; at >= 0; at--) {
        const trace_step *taken = &timeline->steps.items[at];
        int32_t expanded_at = next_expansion[taken->state];
        if (action_joins(taken->action))
            LIST_PUSH(&entries,
                      (frontier_entry){.step = at,
                                       .expanded_at = expanded_at == NONE ? INFINITY : (double)expanded_at,
                                       .is_last = next_step[taken->state] == NONE});
        else
            next_expansion[taken->state] = at;
        next_step[taken->state] = at;
    }
    free(next_expansion);
    free(next_step);
    return entries;
}

static void set_keys(frontier_entry *waiting, const trace_step *taken, frontier_order order) {
    double at = waiting->step;
    float estimate = isfinite(taken->cost) ? (float)(taken->priority - taken->cost) : 0;
    const double keys[][3] = {
        [ORDER_QUEUE] = {at},
        [ORDER_STACK] = {-at},
        [ORDER_HEAP] = {taken->priority, estimate, taken->state},
        [ORDER_PRIORITY] = {taken->priority, waiting->expanded_at, at},
        [ORDER_OBSERVED] = {waiting->expanded_at, taken->priority, at},
    };
    memcpy(waiting->keys, keys[order], sizeof waiting->keys);
}

static int compare_entries(const void *left, const void *right) {
    const frontier_entry *a = left, *b = right;
    for (size_t i = 0; i < COUNT_OF(a->keys); i++)
        if (a->keys[i] != b->keys[i]) return a->keys[i] < b->keys[i] ? -1 : 1;
    return a->step - b->step;
}

static void rank_entries(search_timeline *timeline, entry_list *entries, frontier_order order) {
    for (size_t i = 0; i < entries->count; i++)
        set_keys(&entries->items[i], &timeline->steps.items[entries->items[i].step], order);
    qsort(entries->items, entries->count, sizeof(frontier_entry), compare_entries);
    for (size_t rank = 0; rank < entries->count; rank++)
        timeline->steps.items[entries->items[rank].step].rank = (int32_t)rank;
}

static trace_step removal_step(trace_step last, step_action action) {
    last.action = action;
    last.rank = NONE;
    return last;
}

/* The frontier, simulated under one order. */
typedef struct {
    const search_timeline *timeline;
    const entry_list *ranked;
    bool may_drop;
    rank_set waiting;
    trace_step_list played;
} simulation;

/* Drops the entries ahead of a rank, or with NONE all of them. False if one cannot have been dropped. */
static bool drop_until(simulation *simulated, int32_t wanted) {
    while (rank_set_first(&simulated->waiting) != wanted) {
        int32_t first = rank_set_first(&simulated->waiting);
        const frontier_entry *ahead = &simulated->ranked->items[first];
        if (!simulated->may_drop || !ahead->is_last) return false;
        LIST_PUSH(&simulated->played,
                  removal_step(simulated->timeline->steps.items[ahead->step], ACTION_DROP));
        rank_set_replace(&simulated->waiting, first, NONE);
    }
    return true;
}

static bool try_order(search_timeline *timeline, const event_log *reported, entry_list *entries,
                      frontier_order order) {
    rank_entries(timeline, entries, order);
    /* With breaks or energy, a search drops a state if it has reached that cell with more of them left. */
    simulation simulated = {.timeline = timeline,
                            .ranked = entries,
                            .may_drop = reported->world->features & (GB_BREAKS | GB_ENERGY),
                            .waiting = rank_set_create(entries->count)};
    int32_t *rank_of = timeline_state_table(timeline);
    bool fits = true;
    for (size_t at = 0; fits && at < timeline->steps.count; at++) {
        trace_step taken = timeline->steps.items[at];
        int32_t old_rank = rank_of[taken.state];
        if (action_expands(taken.action) && old_rank != NONE)
            fits = drop_until(&simulated, old_rank) || order == ORDER_OBSERVED;
        rank_set_replace(&simulated.waiting, old_rank, taken.rank);
        rank_of[taken.state] = taken.rank;
        LIST_PUSH(&simulated.played, taken);
    }
    if (fits && reported->exhausted) drop_until(&simulated, NONE);
    free(rank_of);
    free(simulated.waiting.is_member);
    LIST_FREE(fits ? &timeline->steps : &simulated.played);
    if (fits) timeline->steps = simulated.played;
    timeline->order = order;
    return fits;
}

/* Whether each state is expanded as soon as it is reached. The stack then holds only the route. */
static bool expands_on_reaching(const search_timeline *timeline) {
    const trace_step *steps = timeline->steps.items;
    for (size_t at = 0; at < timeline->steps.count; at++) {
        bool fits = at % 2 == 0 ? steps[at].action == (at == 0 ? ACTION_START : ACTION_REACH)
                                : action_expands(steps[at].action) && steps[at].state == steps[at - 1].state;
        if (!fits) return false;
    }
    return true;
}

static void retreat_to(int32_t state, trace_step_list *stack, trace_step_list *played) {
    while (stack->count > 0 && stack->items[stack->count - 1].state != state)
        LIST_PUSH(played, removal_step(stack->items[--stack->count], ACTION_RETREAT));
}

static void order_as_route(search_timeline *timeline, bool exhausted) {
    trace_step_list stack = {0}, played = {0};
    for (size_t at = 0; at < timeline->steps.count; at++) {
        trace_step taken = timeline->steps.items[at];
        taken.rank = (int32_t)((timeline->steps.count - 1) / 2 - at / 2);
        if (action_joins(taken.action)) {
            retreat_to(taken.parent, &stack, &played);
            LIST_PUSH(&stack, taken);
        }
        LIST_PUSH(&played, taken);
    }
    if (exhausted) retreat_to(NONE, &stack, &played);
    LIST_FREE(&stack);
    LIST_FREE(&timeline->steps);
    timeline->steps = played;
    timeline->order = ORDER_ROUTE;
}

/* On a small map several orders fit, so the algorithm's name chooses which to try first. */
static frontier_order first_guess(const search_timeline *timeline, const char *search) {
    if (strcmp(search, "dfs") == 0) return ORDER_STACK;
    bool by_priority =
        timeline->has_heuristic || strcmp(search, "dijkstra") == 0 || strcmp(search, "astar") == 0;
    return by_priority ? ORDER_HEAP : ORDER_QUEUE;
}

void timeline_infer_order(search_timeline *timeline, const event_log *reported) {
    frontier_order order = first_guess(timeline, reported->search);
    if (order == ORDER_STACK && expands_on_reaching(timeline)) {
        order_as_route(timeline, reported->exhausted);
        return;
    }
    entry_list entries = collect_entries(timeline);
    timeline->order = order;
    while (entries.count > 0 && !try_order(timeline, reported, &entries, order)) order++;
    LIST_FREE(&entries);
}
