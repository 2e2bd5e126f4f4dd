/* One row of a duel: one metric of one pair of solvers on one workload, from its rounds to its verdict. */
#pragma once

#include "measure/statistics.h"
#include "regress/duel/paired.h"
#include "regress/duel/rounds.h"

/* Fewer queries than this could miss one in a hundred, so the tail is not called the same. */
enum { TAIL_FEWEST_QUERIES = 480 };

/* Set the fields down to `rule`, and leave the rest zero. */
typedef struct {
    const workload *planned;
    const candidate *solvers[SIDES];
    duel_metric metric;
    paired_rule rule; /* before the metric's floor widens its threshold */

    uint64_t fingerprint;
    char *skipped;       /* the reason, or NULL */
    figure_list samples; /* one for each round that measured it */
    size_t queries_timed_alone;

    /* The round in which NEW lost most. */
    double worst_loss;
    round_recipe worst_round;
    index_list worst_steps;

    /* As it was last judged. */
    sample_list ratios; /* of the rounds; for the tail, of the slowest of them */
    figure_pair median;
    double threshold;
    paired_result result;
    bool lacks_queries; /* a tail that would be the same, if it had had enough */
} duel_row;

/* False if the round did not measure this row's metric. */
bool row_add_round(duel_row *row, const round_result *round);
void row_judge(duel_row *row);
void row_free(duel_row *row);

/* The workload's name, and for sealed starts, that too. The caller frees it. */
char *row_workload_name(const duel_row *row);

/* What an inconclusive row would need, either of which should do. */
typedef struct {
    double times_longer; /* infinite if the change is so near the threshold that no time may be enough */
    double threshold;    /* at which it is the same already; infinite if there is none */
} row_needs;

row_needs row_needs_to_decide(const duel_row *row);

/* Whose clock took this side's figure. Not for DUEL_MEMORY. */
query_clock row_clock(const duel_row *row, int who);
