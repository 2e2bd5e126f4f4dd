/* Stands in for stopwatch.cc in a build without Google Benchmark. */
#include "measure/stopwatch.h"

#ifndef GOOGLE_BENCHMARK_VERSION

const char *stopwatch_version(void) { return NULL; }

void stopwatch_run(const stopwatch_job *jobs, size_t count) {
    (void)jobs;
    (void)count;
}

#endif
