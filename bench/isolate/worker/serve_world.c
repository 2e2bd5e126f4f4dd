/* A world's life in a session: loading it, editing it, and accounting for the memory. */
#include <stdio.h>
#include <string.h>

#include "isolate/worker/heap.h"
#include "isolate/worker/lap.h"
#include "isolate/worker/session.h"
#include "support/text.h"

enum {
    LEAK_REPLAYS = 2,
    HEAP_SLACK = 1 << 16, /* of the heap's own overhead, that does not count as going round the meter */
    LONGEST_PATH_SLACK = 1 << 12,
};

static bool build_world(session *work, const wire_world *outline, gb_error *error) {
    if (gb_world_create(outline->rows, outline->cols, &work->world, error) != GB_OK) return false;
    size_t cells = gb_cell_count(work->world);
    const uint8_t *tiles = board_take(work->shared, cells, 1);
    const double *costs = board_take(work->shared, outline->has_costs ? cells : 0, sizeof *costs);
    const gb_teleporter *teleporters =
        board_take(work->shared, outline->teleporter_count, sizeof *teleporters);
    if (!tiles || !costs || !teleporters) return fail(error, "it is cut short");

    memcpy(gb_world_draft_tiles(work->world), tiles, cells);
    if (outline->has_costs) {
        double *draft = gb_world_draft_costs(work->world);
        if (!draft) return fail(error, "out of memory");
        memcpy(draft, costs, cells * sizeof *costs);
    }
    gb_status status = gb_world_commit(work->world, error);
    if (status == GB_OK) status = gb_world_set_rules(work->world, &outline->rules, error);
    for (size_t i = 0; status == GB_OK && i < outline->teleporter_count; i++)
        status = gb_world_add_teleporter(work->world, teleporters[i], error);
    return status == GB_OK;
}

/* `ns` may be NULL. */
static bool prepare(session *work, uint64_t *ns) {
    gb_meter_init(&work->meter, work->settings.memory_limit);
    work->fencing = work->guarding && !heap_is_sanitized();
    if (work->fencing) fence_init(&work->fence, &work->meter.allocator);
    const gb_allocator *allocator = work->fencing ? &work->fence.allocator : &work->meter.allocator;

    gb_error error;
    lap timer = ns ? lap_start() : (lap){0};
    gb_status status =
        gb_pathfinder_create(work->solver, work->shown, work->task, allocator, &work->pathfinder, &error);
    if (ns) *ns = lap_own_ns(lap_stop(&timer));
    return session_review(work, status, &error);
}

static size_t held_by_meter(const session *work) {
    return work->fencing ? work->fence.held : work->meter.held;
}

static size_t excess(size_t now, size_t before) { return now > before ? now - before : 0; }

/* Our own path buffer is not the solver's. */
static size_t heap_now(const session *work) {
    return excess(heap_in_use(), work->guarding ? 0 : work->path.capacity * sizeof(gb_cell));
}

static wire_memory measure(const session *work) {
    wire_memory memory = {.held = held_by_meter(work),
                          .peak = work->fencing ? work->fence.peak : work->meter.peak};
    if (!work->settings.is_plugin) return memory;
    size_t heap = excess(heap_now(work), work->heap_before);
    if (work->meter.peak > 0 && heap <= 2 * work->meter.held + HEAP_SLACK) return memory;

    size_t resident = work->resident_before ? excess(heap_resident_peak(), work->resident_before) : 0;
    size_t peak = resident > memory.peak ? resident : memory.peak;
    return (wire_memory){.held = heap, .peak = peak > heap ? peak : heap, .estimated = true};
}

bool serve_load(session *work) {
    session_drop_world(work);
    const wire_world *given = board_take(work->shared, 1, sizeof *given);
    if (!given) return session_malformed(work);
    wire_world outline = *given;
    gb_error error;
    if (!build_world(work, &outline, &error))
        return session_fail(work, RUN_ERROR_NOT_RUN, "the worker cannot build the world: %s", error.message);

    work->task = (gb_task)outline.task;
    work->shown = work->guarding ? guarded_world_copy(&work->guarded_world, work->world, outline.guard_front)
                                 : work->world;
    work->guarded_path.longest = 4 * gb_world_state_count(work->world) + LONGEST_PATH_SLACK;
    if (!work->guarding && !work->path.grow) work->path = gb_path_create();
    work->asked = 0;
    if (work->settings.is_plugin) {
        work->resident_before = outline.measure ? heap_reset_resident_peak() : 0;
        work->heap_before = heap_now(work);
    }

    wire_loaded loaded = {0};
    if (!prepare(work, outline.measure ? &loaded.prepare_ns : NULL)) return false;
    if (outline.measure) loaded.memory = measure(work);
    snprintf(loaded.chosen, sizeof loaded.chosen, "%s", gb_pathfinder_solver(work->pathfinder)->name);
    board_add(work->shared, &loaded, sizeof loaded);
    return true;
}

bool serve_measure(session *work) {
    wire_memory memory = measure(work);
    board_add(work->shared, &memory, sizeof memory);
    return true;
}

bool session_apply_edit(session *work, const wire_step *step) {
    gb_edit edit = {step->query.start, (uint8_t)step->tile, step->cost};
    bool had_costs = work->world->costs != NULL;
    gb_error error;
    if (gb_world_locate(work->world, &edit.cell, &error) != GB_OK ||
        gb_world_edit(work->world, edit, &error) != GB_OK)
        return session_fail(work, RUN_ERROR_NOT_RUN, "%s", error.message);
    if (!had_costs && work->world->costs) work->heap_before += gb_cell_count(work->world) * sizeof(double);
    if (work->guarding) guarded_world_follow_edit(&work->guarded_world, work->world, edit.cell);
    return session_review(work, gb_pathfinder_update(work->pathfinder, edit.cell, &error), &error);
}

bool serve_edit(session *work) {
    const wire_step *step = board_take(work->shared, 1, sizeof *step);
    session_drop_batch(work);
    return step ? session_apply_edit(work, step) : session_malformed(work);
}

void session_drop_batch(session *work) {
    if (work->batch) gb_batch_destroy(work->batch);
    work->batch = NULL;
}

static void drop_pathfinder(session *work) {
    session_drop_batch(work);
    gb_pathfinder_destroy(work->pathfinder);
    work->pathfinder = NULL;
}

void session_drop_world(session *work) {
    drop_pathfinder(work);
    gb_world_destroy(work->world);
    work->world = NULL;
}

static bool replay(session *work, size_t count) {
    if (!prepare(work, NULL)) return false;
    for (size_t i = 0; i < count; i++) {
        work->shared->header->pulse++;
        work->asked = i; /* so that each is remembered where it already is */
        if (!session_ask(work, work->recent[i], NULL)) return false;
    }
    drop_pathfinder(work);
    return true;
}

/* A heap that has grown may only hold a buffer that the solver or libc keeps for next time. It is a
 * leak if it grows again each time that the same work is done. */
static bool rule_out_heap_leak(session *work) {
    size_t count = work->asked < REMEMBERED_QUERIES ? work->asked : REMEMBERED_QUERIES;
    size_t before = work->heap_before, after = heap_now(work);
    for (int round = 0; round < LEAK_REPLAYS && after > before; round++) {
        before = after;
        if (!replay(work, count)) return false;
        after = heap_now(work);
    }
    return after <= before ||
           session_fail(work, RUN_ERROR_LEAK, "never freed about %s that it took from malloc",
                        label_bytes((double)(after - before)).text);
}

bool serve_unload(session *work) {
    drop_pathfinder(work);
    if (!session_review(work, GB_OK, NULL)) return false;
    if (held_by_meter(work) > 0)
        return session_fail(work, RUN_ERROR_LEAK, "never released %s that it took from the allocator",
                            label_bytes((double)held_by_meter(work)).text);
    if (work->guarding && work->settings.is_plugin && !rule_out_heap_leak(work)) return false;
    session_drop_world(work);
    return true;
}
