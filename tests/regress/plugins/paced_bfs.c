/* flat-bfs, made slower by a known share: after each query it spins for that share of the CPU time that
 * the query took. bench/regress/duel/error_rates.py builds it against the library. */
#include <gridbench/pathfinder.h>

#include <time.h>

#ifndef SLOWDOWN_PERCENT
#define SLOWDOWN_PERCENT 0
#endif

static const gb_solver *flat_bfs;

static int64_t cpu_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    int64_t started = cpu_ns();
    gb_status status = flat_bfs->solve(context, query, path);
    int64_t ended = cpu_ns(), until = ended + (ended - started) * SLOWDOWN_PERCENT / 100;
    while (cpu_ns() < until) continue;
    return status;
}

const gb_solver *gridbench_solver(void) {
    static gb_solver paced;
    flat_bfs = gb_solver_find("flat-bfs");
    paced = *flat_bfs;
    paced.solve = solve;
    return &paced;
}
