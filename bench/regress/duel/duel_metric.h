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

typedef struct {
    bool is_all; /* none was named */
    bool named[DUEL_METRICS];
} metric_choice;

bool duel_metrics_choose(const text_list *names, metric_choice *chosen, gb_error *error);

static inline label duel_metric_label(duel_metric metric, double value) {
    return metric == DUEL_MEMORY ? label_bytes(value) : label_duration(value);
}
