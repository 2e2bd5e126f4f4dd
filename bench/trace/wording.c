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

char *layer_name(const gb_world *world, const gb_state *state) {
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

char *state_name(const gb_world *world, const gb_state *state) {
    char *layer = layer_name(world, state);
    char *name = *layer ? text_format("%d,%d [%s]", state->cell.row, state->cell.col, layer)
                        : text_format("%d,%d", state->cell.row, state->cell.col);
    free(layer);
    return name;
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
    static const char *const has_heuristic[ACTION_COUNT] = {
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
    const char *special = timeline->order == ORDER_ROUTE ? on_route[action]
                          : timeline->has_heuristic      ? has_heuristic[action]
                                                         : NULL;
    return special ? special : by_default[action];
}

static char *fill_blank(const char *blank, const gb_world *world, const search_timeline *timeline,
                        const trace_step *taken, double was) {
    if (text_starts_with(blank, "{state}")) return state_name(world, &timeline->states.items[taken->state]);
    if (text_starts_with(blank, "{parent}")) return state_name(world, &timeline->states.items[taken->parent]);
    if (text_starts_with(blank, "{frontier}")) return text_copy(frontier_name(timeline->order));
    if (text_starts_with(blank, "{priority}")) return text_format("%g", taken->priority);
    return text_format("%g", text_starts_with(blank, "{was}") ? was : taken->cost);
}

char *step_sentence(const gb_world *world, const search_timeline *timeline, const trace_step *taken,
                    double was) {
    text_list parts = {0};
    for (const char *rest = sentence_pattern(timeline, taken->action); *rest;) {
        bool is_blank = *rest == '{';
        size_t length = is_blank ? strcspn(rest, "}") + 1 : strcspn(rest, "{");
        text_list_take(&parts, is_blank ? fill_blank(rest, world, timeline, taken, was)
                                        : text_format("%.*s", (int)length, rest));
        rest += length;
    }
    char *sentence = text_list_join(&parts, "");
    text_list_free(&parts);
    return sentence;
}
