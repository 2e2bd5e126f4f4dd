/* Times a solver on one sample of queries that it has not met, on a map that may be new to it too. */
#include "measure/measurement.h"

/* Counting work takes another pass, so it is done for one in so many of a sample's queries. */
enum { COUNTED_SHARE = 4 };

static int threads_of(const measurement *measured) { return measured->timer.prepared->planned->threads; }

/* The addresses that a process happens to get can change all of its times by a tenth, so the interval must
 * span processes. A protocol program keeps its own, which may need seconds to start and to warm up. */
static bool time_preparing(measurement *measured, const runner_options *options) {
    checked_timer *timer = &measured->timer;
    bool keeps_process = timer->solver->kind == CANDIDATE_PROTOCOL;
    if (!(keeps_process ? timer_prepare(timer) : timer_start(timer, options))) return false;
    LIST_PUSH(&measured->samples[TIMING_PREPARE], (double)timer->loaded.prepare_ns);
    const size_t *first = timer->prepared->batches[BATCH_FIRST].steps.items;
    timed_sample taken;
    if (!timer_sample(timer, first, 1, 1, &taken)) return false;
    if (taken.queries > 0) LIST_PUSH(&measured->samples[TIMING_FIRST_QUERY], taken.query_ns);
    return true;
}

/* Times the first few steps apart from the others, and counts their nodes, for the time of a node. */
static bool time_and_count(measurement *measured, const step_batch *batch, timed_sample *total) {
    checked_timer *timer = &measured->timer;
    const size_t *steps = batch->steps.items;
    size_t count = batch->steps.count;
    bool can_split = batch->edits == 0 && threads_of(measured) == 1;
    size_t counted = can_split ? (count + COUNTED_SHARE - 1) / COUNTED_SHARE : count;
    timed_sample head, rest = {0};
    if (counted < count && !timer_sample(timer, steps + counted, count - counted, 1, &rest)) return false;
    if (!timer_sample(timer, steps, counted, threads_of(measured), &head)) return false;
    *total = (timed_sample){head.query_ns + rest.query_ns, head.edit_ns, head.queries + rest.queries};

    run_counters counters[BATCH_FIRST] = {0};
    if (!measurement_count_work(measured, steps, counted, counters)) return false;
    uint64_t nodes = counters[BATCH_REACHABLE].totals[COUNTER_EXPANDED];
    if (nodes > 0) LIST_PUSH(&measured->node_samples, head.query_ns / (double)nodes);
    return true;
}

static bool time_steps(measurement *measured, batch_kind kind, const step_batch *batch) {
    timed_sample taken;
    bool timed = kind == BATCH_REACHABLE && measured->counters[BATCH_REACHABLE].present
                     ? time_and_count(measured, batch, &taken)
                     : timer_sample(&measured->timer, batch->steps.items, batch->steps.count,
                                    threads_of(measured), &taken);
    if (timed) measurement_add_sample(measured, kind, batch, taken);
    return timed;
}

/* Steady use would have faulted in the solver's memory, and brought its code and tables into the caches. On
 * a large map, a few queries reach only a little of that memory, and the faults would outweigh a search. */
static bool warm_up(measurement *measured, double seconds) {
    checked_timer *timer = &measured->timer;
    const step_batch *pool = &timer->prepared->warm_up;
    int threads = threads_of(measured);
    if (threads > 1 && !timer_warm_up(timer, pool, threads, 0)) return false; /* each allocates its tables */
    run_error fault;
    if (!runner_touch_memory(timer->run, &fault)) return timer_fail(timer, &fault, RUN_ERROR_NO_STEP);
    return timer_warm_up(timer, pool, threads, seconds);
}

void measurement_take_sample(measurement *measured, const prepared_workload *sample,
                             const runner_options *prepare_with, double warm_up_seconds) {
    timer_switch(&measured->timer, sample);
    if (prepare_with && !time_preparing(measured, prepare_with)) return;
    if (!warm_up(measured, warm_up_seconds)) return;
    for (batch_kind kind = BATCH_REACHABLE; kind <= BATCH_UNREACHABLE; kind++) {
        /* The run file has a time only for the kinds of query that the counted batch has. */
        if (!measurement_has_queries(measured, kind) || sample->batches[kind].queries == 0) continue;
        if (!time_steps(measured, kind, &sample->batches[kind])) return;
    }
}
