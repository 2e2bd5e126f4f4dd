#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "base/spread.h"

#include <sched.h>

#if defined(__linux__) && defined(__GLIBC__)
static int allowed_processor_after(const cpu_set_t *allowed, int processor, size_t nth) {
    for (size_t left = nth % (size_t)CPU_COUNT(allowed); left > 0; left -= CPU_ISSET(processor, allowed) != 0)
        processor = (processor + 1) % CPU_SETSIZE;
    return processor;
}

static bool start_on_one_processor(pthread_t *thread, size_t nth, void *(*work)(void *), void *argument) {
    cpu_set_t allowed, chosen;
    pthread_attr_t attributes;
    int own = sched_getcpu();
    if (own < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0 || pthread_attr_init(&attributes) != 0)
        return false;
    CPU_ZERO(&chosen);
    CPU_SET(allowed_processor_after(&allowed, own, nth), &chosen);
    bool started = pthread_attr_setaffinity_np(&attributes, sizeof chosen, &chosen) == 0 &&
                   pthread_create(thread, &attributes, work, argument) == 0;
    pthread_attr_destroy(&attributes);
    if (started) pthread_setaffinity_np(*thread, sizeof allowed, &allowed);
    return started;
}
#endif

bool gb_start_thread_apart(pthread_t *thread, size_t nth, void *(*work)(void *), void *argument) {
#if defined(__linux__) && defined(__GLIBC__)
    if (start_on_one_processor(thread, nth, work, argument)) return true;
#endif
    (void)nth;
    return pthread_create(thread, NULL, work, argument) == 0;
}
