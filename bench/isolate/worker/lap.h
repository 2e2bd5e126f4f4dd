/* Times a stretch of a solver's work in a way that other programs on the machine cannot stretch. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t started_ns, cpu_started_ns;
    long sleeps;
} lap;

typedef struct {
    uint64_t ns, cpu_ns;
    bool slept; /* it gave up the core of its own accord, so the CPU time is not the whole story */
} lap_time;

lap lap_start(void);
lap_time lap_stop(const lap *started);

/* Time spent waiting for a core is left out. Time spent asleep is not. */
static inline uint64_t lap_own_ns(lap_time taken) {
    return taken.slept || taken.ns < taken.cpu_ns ? taken.ns : taken.cpu_ns;
}
