/* What a duel compares, and the least change in each that counts. */
#pragma once

#include "support/text.h"

enum { OLD, NEW, SIDES };

/* In the order of a workload's rows. */
typedef enum {
    DUEL_QUERY,
    DUEL_FIELD,
    DUEL_EDIT,
    DUEL_UNREACHABLE, /* no route, from the larger region: a plain search floods it */
    DUEL_SEALED,      /* no route, from the smaller: over so soon that a flood would hide any change */
    DUEL_TAIL,
    DUEL_PREPARE,
    DUEL_MEMORY,
    DUEL_METRICS
} duel_metric;

typedef struct {
    const char *name;
    double threshold; /* the least, as a share; --threshold may raise it */
    double floor;     /* a smaller difference never counts; in nanoseconds, or bytes for memory */
} duel_metric_rule;

extern const duel_metric_rule duel_metrics[DUEL_METRICS];

/* Sets chosen[metric] for each name, or for every metric if there are no names. */
bool duel_metrics_choose(const text_list *names, bool chosen[DUEL_METRICS], gb_error *error);

static inline label duel_metric_label(duel_metric metric, double value) {
    return metric == DUEL_MEMORY ? label_bytes(value) : label_duration(value);
}
