/* flat-bfs with one known change, such as -DPLANTED=SLOW_BY_CELLS. bench/regress/duel/error_rates.py builds
 * it against the library. */
#include <gridbench/pathfinder.h>

#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef enum {
    NOTHING,
    EVEN_SLOWDOWN, /* every query takes PERCENT longer */
    SLOW_BY_CELLS, /* one query in 100 takes TIMES as long, chosen by a hash of its cells */
    SLOW_BY_CALLS, /* the same, for every hundredth call */
    SLOW_NO_ROUTE, /* a query with no route takes TIMES as long */
    SLOW_PREPARE,  /* preparing takes TIMES as long */
    MEMORY_HELD,   /* 32 bytes for each cell from malloc, filled and held */
    MEMORY_BRIEF,  /* the same, taken and freed within each query, and never touched */
} change;

#ifndef PLANTED
#define PLANTED NOTHING
#endif
#ifndef PERCENT
#define PERCENT 0
#endif
#ifndef TIMES
#define TIMES 1
#endif

enum { BYTES_FOR_A_CELL = 32 };

static const change planted = PLANTED;
static const gb_solver *flat_bfs;
static void *volatile extra_memory;

static int64_t cpu_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static gb_status solve_paced(const gb_context *context, gb_query query, gb_path *path) {
    int64_t started = cpu_ns();
    gb_status status = flat_bfs->solve(context, query, path);
    int64_t ended = cpu_ns(), until = ended + (ended - started) * PERCENT / 100;
    while (cpu_ns() < until) continue;
    return status;
}

static uint64_t hash_of(const gb_world *world, gb_query query) {
    uint64_t cells = gb_index(world, query.start) * gb_cell_count(world) + gb_index(world, query.goal);
    return cells * UINT64_C(0x9E3779B97F4A7C15) >> 32;
}

static bool is_slow(const gb_world *world, gb_query query, const gb_path *path) {
    static unsigned calls;
    switch (planted) {
    case SLOW_BY_CELLS: return hash_of(world, query) % 100 == 0;
    case SLOW_BY_CALLS: return ++calls % 100 == 0;
    case SLOW_NO_ROUTE: return path->length == 0;
    default: return false;
    }
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    if (planted == EVEN_SLOWDOWN) return solve_paced(context, query, path);
    if (planted == MEMORY_BRIEF) extra_memory = malloc(BYTES_FOR_A_CELL * gb_cell_count(context->world));
    gb_status status = flat_bfs->solve(context, query, path);
    bool repeats = is_slow(context->world, query, path);
    for (int done = 1; repeats && done < TIMES && status == GB_OK; done++) {
        path->length = 0;
        status = flat_bfs->solve(context, query, path);
    }
    if (planted == MEMORY_BRIEF) free(extra_memory);
    return status;
}

static gb_status prepare(gb_context *context) {
    int64_t started = planted == SLOW_PREPARE ? cpu_ns() : 0;
    gb_status status = flat_bfs->prepare(context);
    if (planted == SLOW_PREPARE) {
        int64_t until = started + (cpu_ns() - started) * TIMES;
        while (cpu_ns() < until) continue;
    }
    if (planted == MEMORY_HELD) {
        size_t size = BYTES_FOR_A_CELL * gb_cell_count(context->world);
        extra_memory = malloc(size);
        if (extra_memory) memset(extra_memory, 1, size);
    }
    return status;
}

static void release(gb_context *context) {
    if (planted == MEMORY_HELD) free(extra_memory);
    flat_bfs->release(context);
}

const gb_solver *gridbench_solver(void) {
    static gb_solver changed;
    flat_bfs = gb_solver_find("flat-bfs");
    changed = *flat_bfs;
    changed.solve = solve;
    changed.prepare = prepare;
    changed.release = release;
    return &changed;
}
