/* Google Benchmark, as C sees it. It decides how many iterations make a sample, and shuffles the
 * repetitions of all the jobs together, so that a noisy minute falls on every solver alike. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An iteration has two parts, such as its queries and its edits. Both are in nanoseconds. */
typedef struct {
    double main, other;
} iteration_time;

typedef struct {
    /* Runs one iteration, and times it itself. After false, the job is left alone and has no samples. */
    bool (*run)(void *self, iteration_time *time);
    /* Takes the mean iteration of one repetition. */
    void (*record)(void *self, iteration_time mean);
    void *self;
    int repetitions;
    double min_seconds; /* of a repetition; 0 for a single iteration */
} stopwatch_job;

/* Of Google Benchmark; NULL if this build has none, and then stopwatch_run does nothing. */
const char *stopwatch_version(void);

void stopwatch_run(const stopwatch_job *jobs, size_t count);

#ifdef __cplusplus
}
#endif
