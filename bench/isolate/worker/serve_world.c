/* The requests that load, edit and unload a world, and that measure memory. */
#include <stdio.h>
#include <string.h>

#include "isolate/worker/heap.h"
#include "isolate/worker/serve.h"
#include "isolate/worker/work_clock.h"
#include "support/text.h"

enum {
    LEAK_REPLAYS = 2,
    /* The heap's own overhead, which does not count as bypassing the meter, lies between these. */
    MIN_HEAP_SLACK = 1 << 9,
    MAX_HEAP_SLACK = 1 << 16,
    RESIDENT_SLACK = 1 << 18, /* the kernel counts resident pages in batches */
    FIRST_PATH_CELLS =
        256, /* glibc would cache a smaller buffer once it is outgrown, and count it as in use */
    LONGEST_PATH_SLACK = 1 << 12,
};

static bool build_world(worker_state *worker, const wire_world *shape, gb_error *error) {
    if (gb_world_create(shape->rows, shape->cols, &worker->world, error) != GB_OK) return false;
    size_t cells = gb_cell_count(worker->world);
    const uint8_t *tiles = shm_take(worker->shared, cells, 1);
    const double *costs = shm_take(worker->shared, shape->has_costs ? cells : 0, sizeof *costs);
    const gb_teleporter *teleporters = shm_take(worker->shared, shape->teleporter_count, sizeof *teleporters);
    if (!tiles || !costs || !teleporters) return fail(error, "it is cut short");

    memcpy(gb_world_draft_tiles(worker->world), tiles, cells);
    if (shape->has_costs) {
        double *draft = gb_world_draft_costs(worker->world);
        if (!draft) return fail(error, "out of memory");
        memcpy(draft, costs, cells * sizeof *costs);
    }
    gb_status status = gb_world_commit(worker->world, error);
    if (status == GB_OK) status = gb_world_set_rules(worker->world, &shape->rules, error);
    for (size_t i = 0; status == GB_OK && i < shape->teleporter_count; i++)
        status = gb_world_add_teleporter(worker->world, teleporters[i], error);
    return status == GB_OK;
}

/* `ns` may be NULL. */
static bool prepare(worker_state *worker, uint64_t *ns) {
    gb_meter_init(&worker->meter, worker->settings.memory_limit);
    worker->has_redzones = worker->has_guard_pages && !heap_is_sanitized();
    if (worker->has_redzones) redzone_init(&worker->redzones, &worker->meter.allocator);
    const gb_allocator *allocator =
        worker->has_redzones ? &worker->redzones.allocator : &worker->meter.allocator;

    gb_error error;
    work_clock timer = ns ? work_clock_start() : (work_clock){0};
    gb_status status = gb_pathfinder_create(worker->solver, worker->solver_world, worker->task, allocator,
                                            &worker->pathfinder, &error);
    if (ns) *ns = work_clock_own_ns(work_clock_stop(&timer));
    return worker_check_call(worker, status, &error);
}

static size_t held_by_meter(const worker_state *worker) {
    return worker->has_redzones ? worker->redzones.held : worker->meter.held;
}

static size_t excess(size_t now, size_t before) { return now > before ? now - before : 0; }

/* Our own path buffer is not the solver's. */
static size_t heap_now(const worker_state *worker) {
    return excess(heap_in_use(), worker->has_guard_pages ? 0 : worker->path.capacity * sizeof(gb_cell));
}

/* Only a process that is not timed may have its malloc changed. A worker has one heap, so this is of
 * the whole process. It is 0 unless the heap keeps its peak. */
static size_t kept_heap_before;

static void note_memory_before(worker_state *worker, bool is_measured) {
    bool keeps_peak = is_measured && worker->has_guard_pages;
    if (worker->has_guard_pages) kept_heap_before = keeps_peak ? heap_keep_peak() : 0;
    if (!worker->settings.is_plugin && !keeps_peak) return;
    worker->resident_before = is_measured ? heap_reset_resident_peak() : 0;
    worker->heap_before = heap_now(worker);
}

static size_t larger(size_t a, size_t b) { return a > b ? a : b; }

static size_t resident_growth(const worker_state *worker) {
    return worker->resident_before ? excess(heap_resident_peak(), worker->resident_before) : 0;
}

/* What the meter's blocks may take of the heap, with their headers and those that glibc has cached. */
static size_t heap_explained_by(size_t metered, const worker_state *worker) {
    size_t slack = MIN_HEAP_SLACK + 8 * worker->meter.peak;
    return 2 * metered + (slack < MAX_HEAP_SLACK ? slack : MAX_HEAP_SLACK);
}

/* It sees blocks that were freed again or never touched. Resident pages add static arrays and mmap. A
 * built-in solver keeps the meter's figure unless it is far out, so that it compares with any release's. */
static wire_memory measure_kept_heap(const worker_state *worker, wire_memory metered) {
    size_t redzones = worker->meter.peak - metered.peak;
    size_t held = excess(heap_now(worker), worker->heap_before);
    size_t peak = larger(held, excess(heap_size(), kept_heap_before));
    size_t resident = resident_growth(worker);
    if (resident > peak + RESIDENT_SLACK) peak = resident;
    size_t explained = worker->settings.is_plugin ? worker->meter.peak + MIN_HEAP_SLACK
                                                  : 2 * worker->meter.peak + MAX_HEAP_SLACK;
    if (peak <= explained) return metered;
    return (wire_memory){.held = excess(held, redzones), .peak = peak - redzones, .estimated = true};
}

static wire_memory measure(const worker_state *worker) {
    wire_memory memory = {.held = held_by_meter(worker),
                          .peak = worker->has_redzones ? worker->redzones.peak : worker->meter.peak};
    if (worker->has_guard_pages && kept_heap_before > 0) return measure_kept_heap(worker, memory);
    if (!worker->settings.is_plugin) return memory;
    size_t heap = excess(heap_now(worker), worker->heap_before);
    if (worker->meter.peak > 0 && heap <= heap_explained_by(worker->meter.held, worker)) return memory;
    size_t peak = larger(larger(resident_growth(worker), memory.peak), heap);
    return (wire_memory){.held = heap, .peak = peak, .estimated = true};
}

bool serve_load(worker_state *worker) {
    worker_drop_world(worker);
    const wire_world *given = shm_take(worker->shared, 1, sizeof *given);
    if (!given) return worker_fail_malformed(worker);
    wire_world shape = *given;
    gb_error error;
    if (!build_world(worker, &shape, &error))
        return worker_fail(worker, RUN_ERROR_NOT_RUN, "the worker cannot build the world: %s", error.message);

    worker->task = (gb_task)shape.task;
    worker->solver_world = worker->has_guard_pages
                               ? guarded_world_copy(&worker->guarded_world, worker->world, shape.guard_front)
                               : worker->world;
    worker->guarded_path.longest = 4 * gb_world_state_count(worker->world) + LONGEST_PATH_SLACK;
    if (!worker->has_guard_pages && !worker->path.grow) {
        worker->path = gb_path_create();
        gb_path_reserve(&worker->path, FIRST_PATH_CELLS);
    }
    worker->asked = 0;
    note_memory_before(worker, shape.measure);

    wire_loaded loaded = {0};
    if (!prepare(worker, shape.measure ? &loaded.prepare_ns : NULL)) return false;
    if (shape.measure) loaded.memory = measure(worker);
    loaded.gave_way = worker->meter.refused > 0 && worker->solver->delegate;
    snprintf(loaded.chosen, sizeof loaded.chosen, "%s", gb_pathfinder_solver(worker->pathfinder)->name);
    shm_add(worker->shared, &loaded, sizeof loaded);
    return true;
}

bool serve_measure(worker_state *worker) {
    wire_memory memory = measure(worker);
    shm_add(worker->shared, &memory, sizeof memory);
    return true;
}

bool worker_apply_edit(worker_state *worker, const wire_step *step) {
    gb_edit edit = {step->query.start, (uint8_t)step->tile, step->cost};
    bool had_costs = worker->world->costs != NULL;
    gb_error error;
    if (gb_world_locate(worker->world, &edit.cell, &error) != GB_OK ||
        gb_world_edit(worker->world, edit, &error) != GB_OK)
        return worker_fail(worker, RUN_ERROR_NOT_RUN, "%s", error.message);
    if (!had_costs && worker->world->costs)
        worker->heap_before += gb_cell_count(worker->world) * sizeof(double);
    if (worker->has_guard_pages) guarded_world_follow_edit(&worker->guarded_world, worker->world, edit.cell);
    return worker_check_call(worker, gb_pathfinder_update(worker->pathfinder, edit.cell, &error), &error);
}

bool serve_edit(worker_state *worker) {
    const wire_step *step = shm_take(worker->shared, 1, sizeof *step);
    worker_drop_batch(worker);
    return step ? worker_apply_edit(worker, step) : worker_fail_malformed(worker);
}

void worker_drop_batch(worker_state *worker) {
    if (worker->batch) gb_batch_destroy(worker->batch);
    worker->batch = NULL;
}

static void drop_pathfinder(worker_state *worker) {
    worker_drop_batch(worker);
    gb_pathfinder_destroy(worker->pathfinder);
    worker->pathfinder = NULL;
}

void worker_drop_world(worker_state *worker) {
    drop_pathfinder(worker);
    gb_world_destroy(worker->world);
    worker->world = NULL;
}

static bool replay(worker_state *worker, size_t count) {
    if (!prepare(worker, NULL)) return false;
    for (size_t i = 0; i < count; i++) {
        worker->shared->header->heartbeat++;
        worker->asked = i; /* so that each query is stored back into its own slot */
        if (!worker_solve(worker, worker->recent[i], NULL)) return false;
    }
    drop_pathfinder(worker);
    return true;
}

/* A heap that has grown may only hold a buffer that the solver or libc keeps for next time. It is a
 * leak if it grows again each time that the same work is done. */
static bool rule_out_heap_leak(worker_state *worker) {
    size_t count = worker->asked < REMEMBERED_QUERIES ? worker->asked : REMEMBERED_QUERIES;
    size_t before = worker->heap_before, after = heap_now(worker);
    for (int round = 0; round < LEAK_REPLAYS && after > before; round++) {
        before = after;
        if (!replay(worker, count)) return false;
        after = heap_now(worker);
    }
    return after <= before ||
           worker_fail(worker, RUN_ERROR_LEAK, "never freed about %s that it took from malloc",
                       label_bytes((double)(after - before)).text);
}

bool serve_unload(worker_state *worker) {
    drop_pathfinder(worker);
    if (!worker_check_call(worker, GB_OK, NULL)) return false;
    if (held_by_meter(worker) > 0)
        return worker_fail(worker, RUN_ERROR_LEAK, "never released %s that it took from the allocator",
                           label_bytes((double)held_by_meter(worker)).text);
    if (worker->has_guard_pages && worker->settings.is_plugin && !rule_out_heap_leak(worker)) return false;
    worker_drop_world(worker);
    return true;
}
