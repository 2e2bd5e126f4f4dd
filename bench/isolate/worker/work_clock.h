/* Times a solver's work, and leaves out the time that other programs on the machine take from it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t started_ns, cpu_started_ns;
    long sleeps;
} work_clock;

typedef struct {
    uint64_t ns, cpu_ns;
    bool slept; /* it blocked or slept, so the CPU time understates its time */
} work_clock_time;

work_clock work_clock_start(void);
work_clock_time work_clock_stop(const work_clock *started);

/* Time spent waiting for a core is left out. Time spent asleep is not. */
static inline uint64_t work_clock_own_ns(work_clock_time taken) {
    return taken.slept || taken.ns < taken.cpu_ns ? taken.ns : taken.cpu_ns;
}
