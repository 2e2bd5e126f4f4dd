#include "trace/wording.h"

static const struct {
    const char *name, *caption;
} frontiers[] = {
    [ORDER_QUEUE] = {"queue", "first in, first out"},
    [ORDER_STACK] = {"stack", "last in, first out"},
    [ORDER_HEAP] = {"heap", "least priority first"},
    [ORDER_PRIORITY] = {"priority queue", "least priority first"},
    [ORDER_OBSERVED] = {"frontier", "in the order that they will leave"},
    [ORDER_ROUTE] = {"stack", "the route back to the start"},
};

const char *frontier_name(frontier_order order) { return frontiers[order].name; }
const char *frontier_caption(frontier_order order) { return frontiers[order].caption; }

const char *action_name(step_action action) {
    static const char *const names[] = {"start",  "reach",  "improve", "repeat",
                                        "expand", "arrive", "retreat", "drop"};
    return names[action];
}

/* Numbered as the native format has them: K1 opens D1. */
static char *keys_name(uint32_t keys) {
    text_list kinds = {0};
    for (int kind = 0; kind < GB_KEY_KINDS; kind++)
        if (keys >> kind & 1) text_list_take(&kinds, text_format("%d", kind + 1));
    char *numbers = text_list_join(&kinds, "+");
    char *name = kinds.count == 0 ? text_copy("no key")
                                  : text_format("%s %s", kinds.count == 1 ? "key" : "keys", numbers);
    free(numbers);
    text_list_free(&kinds);
    return name;
}

/* What a state holds besides its cell, such as "key 1, 1 break left"; "" in a world without layers. */
static char *layer_name(const gb_world *world, const gb_state *state) {
    static const char *const headings[] = {"no heading",       "heading up",        "heading down",
                                           "heading left",     "heading right",     "heading up-left",
                                           "heading up-right", "heading down-left", "heading down-right"};
    text_list parts = {0};
    long breaks = (long)world->rules.breaks - state->breaks_used;
    if (world->features & GB_KEYS || state->keys) text_list_take(&parts, keys_name(state->keys));
    if (world->features & GB_BREAKS)
        text_list_take(&parts, text_format("%ld %s left", breaks, breaks == 1 ? "break" : "breaks"));
    if (world->features & GB_ENERGY)
        text_list_take(&parts, text_format("energy %ld", (long)world->rules.energy - state->energy_used));
    if (world->features & GB_FEWEST_TURNS && (size_t)state->heading < COUNT_OF(headings))
        text_list_add(&parts, headings[state->heading]);
    char *name = text_list_join(&parts, ", ");
    text_list_free(&parts);
    return name;
}

/* "1,2", or "1,2 [key 1]". */
static void print_state(FILE *out, const gb_world *world, const search_timeline *timeline, int32_t index) {
    const gb_state *state = &timeline->states.items[index];
    fprintf(out, "%d,%d", state->cell.row, state->cell.col);
    if (timeline->cells_only) return;
    char *layer = layer_name(world, state);
    if (*layer) fprintf(out, " [%s]", layer);
    free(layer);
}

const char *sentence_pattern(const search_timeline *timeline, step_action action) {
    static const char *const by_default[ACTION_COUNT] = {
        [ACTION_START] = "Put {state} on the {frontier}, at distance {cost}.",
        [ACTION_REACH] = "Reach {state} from {parent}, at distance {cost}, and put it on the {frontier}.",
        [ACTION_IMPROVE] =
            "Find a cheaper way to {state}, from {parent}: its distance falls from {was} to {cost}.",
        [ACTION_REPEAT] = "Reach {state} again, from {parent}, though {cost} is no better than {was}.",
        [ACTION_EXPAND] = "Take {state} off the {frontier}, at distance {cost}, and look at its neighbours.",
        [ACTION_ARRIVE] = "Take {state} off the {frontier}, at distance {cost}: it is the goal.",
        [ACTION_RETREAT] = "No new neighbour is left at {state}: take it off the stack and step back.",
        [ACTION_DROP] = "Take {state} off the {frontier} and pass over it: it is not expanded.",
    };
    static const char *const with_priority[ACTION_COUNT] = {
        [ACTION_START] = "Put {state} on the {frontier}, at distance {cost} and priority {priority}.",
        [ACTION_REACH] =
            "Reach {state} from {parent}, at distance {cost}, and add it with priority {priority}.",
        [ACTION_EXPAND] =
            "Take {state} off the {frontier}, at priority {priority}, and look at its neighbours.",
    };
    static const char *const on_route[ACTION_COUNT] = {
        [ACTION_START] = "Put {state} on the stack.",
        [ACTION_REACH] = "Go on from {parent} to {state}, at depth {cost}, and put it on the stack.",
        [ACTION_EXPAND] = "Look for a new neighbour of {state}.",
        [ACTION_ARRIVE] = "{state} is the goal, and the stack is the route to it.",
    };
    if (timeline->order == ORDER_ROUTE) return on_route[action] ? on_route[action] : by_default[action];
    return timeline->has_heuristic && with_priority[action] ? with_priority[action] : by_default[action];
}

static void print_blank(FILE *out, const char *blank, const gb_world *world, const number_table *numbers,
                        const timeline_cursor *cursor) {
    const search_timeline *timeline = cursor->timeline;
    const trace_step *steps = timeline->steps.items, *taken = &steps[cursor->played - 1];
    if (text_starts_with(blank, "{state}"))
        print_state(out, world, timeline, taken->state);
    else if (text_starts_with(blank, "{parent}"))
        print_state(out, world, timeline, taken->parent);
    else if (text_starts_with(blank, "{frontier}"))
        fputs(frontier_name(timeline->order), out);
    else if (text_starts_with(blank, "{was}"))
        fputs(number_label(numbers, steps[cursor->earlier[cursor->played - 1]].cost).text, out);
    else
        fputs(
            number_label(numbers, text_starts_with(blank, "{priority}") ? taken->priority : taken->cost).text,
            out);
}

void print_last_step(FILE *out, const gb_world *world, const number_table *numbers,
                     const timeline_cursor *cursor) {
    step_action action = cursor->timeline->steps.items[cursor->played - 1].action;
    for (const char *at = sentence_pattern(cursor->timeline, action); *at; at++) {
        if (*at == '{') {
            print_blank(out, at, world, numbers, cursor);
            at = strchr(at, '}');
        } else {
            fputc(*at, out);
        }
    }
    fputc('\n', out);
}

void print_frontier(FILE *out, const gb_world *world, const number_table *numbers, timeline_cursor *cursor,
                    int32_t max_listed) {
    const search_timeline *timeline = cursor->timeline;
    bool by_priority = timeline->order == ORDER_HEAP || timeline->order == ORDER_PRIORITY;
    int32_t count = cursor->waiting.count, rank = NONE;
    fprintf(out, "%s:%s", frontier_name(timeline->order), count ? "" : " empty");
    for (int32_t listed = 0; listed < count && listed < max_listed; listed++) {
        rank = listed == 0 ? rank_set_first(&cursor->waiting) : rank_set_after(&cursor->waiting, rank);
        int32_t state = cursor->state_of_rank[rank];
        fputc(' ', out);
        print_state(out, world, timeline, state);
        if (by_priority)
            fprintf(out, " (%s)",
                    number_label(numbers, timeline->steps.items[cursor->latest[state]].priority).text);
    }
    if (count > max_listed) fprintf(out, " and %d more", count - max_listed);
    fputc('\n', out);
}
