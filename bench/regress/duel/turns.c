#include "regress/duel/turns.h"

#include "measure/statistics.h"

/* A solver may also be slow at random. So if leaving time out would move the ratio by more than this, all of
 * the time counts. */
static const double MAX_CORRECTION = 1.05;

/* NEW's time over OLD's, in a usual turn. */
static double usual_ratio(const figure_list *turns) {
    sample_list logs = {0};
    for (size_t i = 0; i < turns->count; i++) {
        const double *ns = turns->items[i].of;
        if (ns[OLD] > 0 && ns[NEW] > 0) LIST_PUSH(&logs, log(ns[NEW] / ns[OLD]));
    }
    double ratio = logs.count > 0 ? exp(median_of(logs.items, logs.count)) : 1;
    LIST_FREE(&logs);
    return ratio;
}

/* How much longer this side took than the other side's time would suggest. */
static double excess_ns(figure_pair turn, double ratio, int who) {
    double expected = who == NEW ? turn.of[OLD] * ratio : turn.of[NEW] / ratio;
    return fmax(turn.of[who] - expected, 0);
}

figure_pair turns_total(const figure_list turns[PROCESS_PAIRS]) {
    double ratios[PROCESS_PAIRS] = {usual_ratio(&turns[0]), usual_ratio(&turns[1])};
    figure_pair whole = {{0, 0}}, steady = {{0, 0}};
    for (size_t i = 0; i < turns[0].count; i++) {
        for (int who = 0; who < SIDES; who++) {
            double ns = turns[0].items[i].of[who] + turns[1].items[i].of[who];
            double first = excess_ns(turns[0].items[i], ratios[0], who);
            double second = excess_ns(turns[1].items[i], ratios[1], who);
            whole.of[who] += ns;
            steady.of[who] += ns - fabs(first - second);
        }
    }
    double correction = steady.of[NEW] / steady.of[OLD] * whole.of[OLD] / whole.of[NEW];
    return fabs(log(correction)) <= log(MAX_CORRECTION) ? steady : whole;
}
