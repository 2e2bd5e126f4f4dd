#include "regress/duel/duel_metric.h"

#include <string.h>

#include "support/parse.h"

/* A threshold is wider where a round has fewer samples. A floor is what the clock, a page fault or the
 * heap's own bookkeeping can add to a very small figure. */
const duel_metric_rule duel_metrics[DUEL_METRICS] = {
    [DUEL_QUERY] = {"query", 0, 10},           [DUEL_FIELD] = {"field", 0, 50},
    [DUEL_EDIT] = {"edit", 0.05, 10},          [DUEL_UNREACHABLE] = {"unreachable", 0.10, 20},
    [DUEL_SEALED] = {"unreachable", 0.25, 20}, [DUEL_TAIL] = {"tail", 0.50, 5e3},
    [DUEL_PREPARE] = {"prepare", 0.25, 5e4},   [DUEL_MEMORY] = {"memory", 0.10, 16 << 10},
};

bool duel_metrics_choose(const text_list *names, metric_choice *chosen, gb_error *error) {
    static const char *const known[] = {"query",  "unreachable", "tail",  "prepare",
                                        "memory", "edit",        "field", NULL};
    *chosen = (metric_choice){0};
    for (size_t i = 0; i < names->count; i++) {
        int index;
        if (!parse_choice(names->items[i], known, &index, error)) return fail_within(error, "--metrics");
        for (duel_metric metric = 0; metric < DUEL_METRICS; metric++)
            if (strcmp(duel_metrics[metric].name, known[index]) == 0) chosen->named[metric] = true;
    }
    chosen->is_all = names->count == 0;
    return true;
}
