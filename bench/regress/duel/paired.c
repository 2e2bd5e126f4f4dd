#include "regress/duel/paired.h"

#include <math.h>

#include "measure/statistics.h"

static const size_t looks[] = {16, 24, 36, 54, 80, 120, 180};

double paired_confidence(paired_rule rule) {
    size_t looks_with_the_last = COUNT_OF(looks) + 1;
    return 1 - PAIRED_RISK / (double)(looks_with_the_last * rule.comparisons);
}

/* Even the whole range misses the median if every round falls on one side of it. */
size_t paired_fewest_rounds(paired_rule rule) {
    return (size_t)ceil(log2(2 / (1 - paired_confidence(rule))));
}

bool paired_is_look(size_t rounds) {
    for (size_t i = 0; i < COUNT_OF(looks); i++)
        if (looks[i] == rounds) return true;
    return false;
}

static verdict verdict_on(double low, double high, double threshold) {
    double most = 1 + threshold, least = 1 / most;
    if (low > most) return VERDICT_SLOWER;
    if (high < least) return VERDICT_FASTER;
    return low >= least && high <= most ? VERDICT_SAME : VERDICT_INCONCLUSIVE;
}

paired_result paired_judge(const double *ratios, size_t count, paired_rule rule) {
    median_estimate estimate = estimate_median(ratios, count, paired_confidence(rule));
    bool too_few = count < paired_fewest_rounds(rule);
    double low = too_few ? 0 : estimate.low, high = too_few ? INFINITY : estimate.high;
    return (paired_result){verdict_on(low, high, rule.threshold), estimate.median, low, high, count};
}

paired_result paired_replay(const double *ratios, size_t count, paired_rule rule) {
    for (size_t i = 0; i < COUNT_OF(looks) && looks[i] < count; i++) {
        paired_result result = paired_judge(ratios, looks[i], rule);
        if (result.found != VERDICT_INCONCLUSIVE) return result;
    }
    return paired_judge(ratios, count, rule);
}
