#include "regress/duel/row.h"

enum { QUERIES_FOR_EACH_IN_THE_TAIL = 300, SPARE_TAIL_ROUNDS = 4 };

static const double MAX_TIMES_LONGER = 100;

bool row_add_round(duel_row *row, const round_result *round) {
    figure_pair sample = round->figures[row->metric];
    if (sample.of[OLD] == 0) return false;
    LIST_PUSH(&row->samples, sample);
    row->queries_timed_alone += round->queries_timed_alone;

    double loss = sample.of[NEW] - sample.of[OLD];
    if (row->samples.count > 1 && loss <= row->worst_loss) return true;
    bool has_own_batch = round->batches[row->metric].queries > 0;
    row->worst_loss = loss;
    row->worst_round = round->recipe;
    row->worst_steps.count = 0;
    index_list_append(&row->worst_steps, &round->batches[has_own_batch ? row->metric : DUEL_QUERY].steps, 1);
    return true;
}

static int slowest_first(const void *left, const void *right) {
    double a = larger_figure(*(const figure_pair *)left), b = larger_figure(*(const figure_pair *)right);
    return (a < b) - (a > b);
}

/* The tail is the rounds with the slowest queries, on whichever side they are slow: that favours neither,
 * so the sign test holds. A small sample gives just enough for an interval, which one slow query then keeps
 * from `same`. A larger one gives a few to spare, so that one disturbed query does not. */
static size_t choose_tail(duel_row *row) {
    size_t count = row->samples.count, queries = row->queries_timed_alone;
    size_t size = paired_fewest_rounds(row->rule);
    qsort(row->samples.items, count, sizeof *row->samples.items, slowest_first);
    if (queries / 2 >= TAIL_FEWEST_QUERIES) size += SPARE_TAIL_ROUNDS;
    if (size < queries / QUERIES_FOR_EACH_IN_THE_TAIL) size = queries / QUERIES_FOR_EACH_IN_THE_TAIL;
    return size < count ? size : count;
}

static double median_of_side(const figure_pair *samples, size_t count, int who) {
    sample_list values = {0};
    for (size_t i = 0; i < count; i++) LIST_PUSH(&values, samples[i].of[who]);
    double median = median_of(values.items, values.count);
    LIST_FREE(&values);
    return median;
}

/* A file may have so few queries that each has been timed several times before there are enough. */
static double tail_queries_needed(const duel_row *row) {
    if (!workload_has_own_queries(row->planned)) return TAIL_FEWEST_QUERIES;
    return fmin(TAIL_FEWEST_QUERIES, 8 * (double)row->planned->stored.steps.count);
}

void row_judge(duel_row *row) {
    if (row->samples.count == 0) return;
    size_t count = row->metric == DUEL_TAIL ? choose_tail(row) : row->samples.count;
    const figure_pair *samples = row->samples.items;
    row->ratios.count = 0;
    for (size_t i = 0; i < count; i++) LIST_PUSH(&row->ratios, samples[i].of[NEW] / samples[i].of[OLD]);
    for (int who = 0; who < SIDES; who++) row->median.of[who] = median_of_side(samples, count, who);

    double smaller = fmin(row->median.of[OLD], row->median.of[NEW]);
    row->threshold = fmax(row->rule.threshold, duel_metrics[row->metric].floor / smaller);
    row->result =
        paired_judge(row->ratios.items, count, (paired_rule){row->threshold, row->rule.comparisons});
    bool may_have_missed =
        row->metric == DUEL_TAIL && (double)row->queries_timed_alone < tail_queries_needed(row);
    row->lacks_queries = may_have_missed && row->result.found == VERDICT_SAME;
    if (row->lacks_queries) row->result.found = VERDICT_INCONCLUSIVE;
}

void row_free(duel_row *row) {
    free(row->skipped);
    LIST_FREE(&row->samples);
    LIST_FREE(&row->worst_steps);
    LIST_FREE(&row->ratios);
}

char *row_workload_name(const duel_row *row) {
    return text_format("%s%s", row->planned->name, row->metric == DUEL_SEALED ? ", sealed starts" : "");
}

/* An interval narrows with the square root of the rounds. Returns how many times as many would bring this
 * end of it to the estimate's side of the limit. */
static double times_to_clear(double ratio, double end, double limit) {
    bool crosses = (ratio < limit) != (end < limit);
    return crosses ? pow(log(end / ratio) / log(limit / ratio), 2) : 1;
}

row_needs row_needs_to_decide(const duel_row *row) {
    const paired_result *result = &row->result;
    row_needs needs = {.times_longer = 1, .threshold = INFINITY};
    if (isfinite(result->high)) {
        double limits[] = {1 + row->threshold, 1 / (1 + row->threshold)};
        for (size_t i = 0; i < COUNT_OF(limits); i++) {
            double end = limits[i] > result->ratio ? result->high : result->low;
            needs.times_longer = fmax(needs.times_longer, times_to_clear(result->ratio, end, limits[i]));
        }
        needs.threshold = fmax(result->high, 1 / result->low) - 1;
        if (needs.times_longer > MAX_TIMES_LONGER) needs.times_longer = INFINITY;
    } else {
        needs.times_longer = (double)paired_fewest_rounds(row->rule) / (double)row->samples.count;
    }
    double shortfall =
        row->metric == DUEL_TAIL ? tail_queries_needed(row) / (double)row->queries_timed_alone : 0;
    if (shortfall > 1) needs = (row_needs){fmax(needs.times_longer, shortfall), INFINITY};
    return needs;
}

query_clock row_clock(const duel_row *row, int who) {
    query_clock clock = pair_clock(row->solvers[who], row->solvers[who ^ 1], row->planned);
    bool is_of_queries = row->metric != DUEL_PREPARE && row->metric != DUEL_EDIT;
    return clock == TIMED_BY_PROGRAM && !is_of_queries ? TIMED_FROM_OUTSIDE : clock;
}
