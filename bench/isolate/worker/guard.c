#include "isolate/worker/guard.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "isolate/worker/heap.h"

enum {
    GUARD_SIZE = 1 << 20, /* more than the longest row of costs */
    EXACT_GROWTHS = 4,    /* after these the buffer doubles, or appending would take quadratic time */
    MAX_WIPED_CELLS = 1024,
};

static const gb_cell CANARY = {0x5AFEC0DE, 0x5AFEC0DE};

static size_t whole_pages(size_t size) {
    size_t page = (size_t)getpagesize();
    return (size + page - 1) / page * page;
}

static void allow(const guarded_pages *pages, int protection) {
    mprotect(pages->start, pages->size, protection);
}

void guarded_pages_free(guarded_pages *pages) {
    if (pages->start) {
        heap_unpoison(pages->start, pages->size);
        munmap(pages->start - GUARD_SIZE, pages->size + 2 * (size_t)GUARD_SIZE);
    }
    *pages = (guarded_pages){0};
}

void guarded_pages_fit(guarded_pages *pages, size_t size) {
    size = whole_pages(size);
    if (size != pages->size) {
        guarded_pages_free(pages);
        char *base = mmap(NULL, size + 2 * (size_t)GUARD_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (base == MAP_FAILED) {
            perror("gridbench: cannot map memory");
            exit(2);
        }
        *pages = (guarded_pages){base + GUARD_SIZE, size};
    }
    allow(pages, PROT_READ | PROT_WRITE);
}

bool guarded_pages_hold(const guarded_pages *pages, const void *address) {
    return (uintptr_t)address - (uintptr_t)pages->start < pages->size;
}

bool guarded_pages_border(const guarded_pages *pages, const void *address) {
    uintptr_t from_first_guard = (uintptr_t)address - (uintptr_t)pages->start + GUARD_SIZE;
    return pages->start && from_first_guard < pages->size + 2 * (size_t)GUARD_SIZE &&
           !guarded_pages_hold(pages, address);
}

/* ---- The world ----------------------------------------------------------------------------- */

/* One end of the array touches a guard. The slack at the other end reads as open cells that cost nothing,
 * so that a search that reads there walks off the map and is caught. */
static const void *place_array(guarded_pages *pages, const void *items, size_t size, bool front) {
    guarded_pages_fit(pages, size);
    size_t slack_size = pages->size - size;
    char *array = front ? pages->start : pages->start + slack_size;
    char *slack = front ? pages->start + size : pages->start;
    heap_unpoison(pages->start, pages->size);
    memcpy(array, items, size);
    memset(slack, 0, slack_size);
    heap_poison(slack, slack_size);
    allow(pages, PROT_READ);
    return array;
}

static const double *place_costs(guarded_world *guarded, const gb_world *world) {
    if (!world->costs) return NULL;
    return place_array(&guarded->costs, world->costs, gb_cell_count(world) * sizeof(double), guarded->front);
}

static gb_world *write_header(guarded_world *guarded, const gb_world *world, const uint8_t *tiles,
                              const double *costs) {
    size_t teleporters_size = world->teleporter_count * sizeof(gb_teleporter);
    guarded_pages_fit(&guarded->header, sizeof *world + teleporters_size);
    gb_world *copy = (gb_world *)guarded->header.start;
    *copy = *world;
    copy->tiles = tiles;
    copy->costs = costs;
    if (teleporters_size) copy->teleporters = memcpy(copy + 1, world->teleporters, teleporters_size);
    allow(&guarded->header, PROT_READ);
    return copy;
}

const gb_world *guarded_world_copy(guarded_world *guarded, const gb_world *world, bool front) {
    guarded->front = front;
    const uint8_t *tiles = place_array(&guarded->tiles, world->tiles, gb_cell_count(world), front);
    return write_header(guarded, world, tiles, place_costs(guarded, world));
}

static void overwrite(const void *place, const void *value, size_t size) {
    char *page = (char *)place - (uintptr_t)place % (uintptr_t)getpagesize();
    mprotect(page, 1, PROT_READ | PROT_WRITE);
    memcpy((void *)place, value, size);
    mprotect(page, 1, PROT_READ);
}

void guarded_world_follow_edit(guarded_world *guarded, const gb_world *world, gb_cell changed) {
    const gb_world *copy = (const gb_world *)guarded->header.start;
    size_t index = gb_index(world, changed);
    overwrite(&copy->tiles[index], &world->tiles[index], sizeof *world->tiles);
    bool keeps_costs = copy->costs && world->costs;
    if (keeps_costs) overwrite(&copy->costs[index], &world->costs[index], sizeof *world->costs);
    write_header(guarded, world, copy->tiles, keeps_costs ? copy->costs : place_costs(guarded, world));
}

void guarded_world_free(guarded_world *guarded) {
    guarded_pages_free(&guarded->header);
    guarded_pages_free(&guarded->tiles);
    guarded_pages_free(&guarded->costs);
}

/* ---- The path ------------------------------------------------------------------------------ */

static gb_cell *end_of(const guarded_path *guarded) {
    return (gb_cell *)(guarded->pages.start + guarded->pages.size);
}

static void inspect_canary(guarded_path *guarded, const gb_path *path) {
    guarded->written_before |= !gb_same_cell(*(end_of(guarded) - path->capacity - 1), CANARY);
}

/* The cells always move, so that a pointer kept across a reserve goes wrong every time. */
static bool grow_path(gb_path *path, size_t capacity) {
    guarded_path *guarded = path->host;
    inspect_canary(guarded, path);
    if (path->length > guarded->longest) {
        guarded->endless = true;
        raise(SIGSEGV); /* returning false would not stop a loop that ignores it */
    }
    if (capacity <= path->capacity) return true;
    if (capacity > 4 * GB_MAX_STATES) return false;
    if (++guarded->growths > EXACT_GROWTHS && capacity < 2 * path->capacity) capacity = 2 * path->capacity;

    const gb_cell *kept = end_of(guarded) - path->capacity;
    guarded_pages outgrown = {0};
    if ((capacity + 1) * sizeof(gb_cell) > guarded->pages.size) {
        outgrown = guarded->pages;
        guarded->pages = (guarded_pages){0};
        guarded_pages_fit(&guarded->pages, (capacity + 1) * sizeof(gb_cell));
    }
    path->cells = memmove(end_of(guarded) - capacity, kept, path->capacity * sizeof(gb_cell));
    guarded_pages_free(&outgrown);

    /* A cell that is never written then reads -1,-1, not what an earlier path left there. */
    size_t fresh = capacity - path->capacity;
    memset(path->cells + path->capacity, 0xFF,
           (fresh < MAX_WIPED_CELLS ? fresh : MAX_WIPED_CELLS) * sizeof(gb_cell));
    path->cells[-1] = CANARY;
    path->capacity = capacity;
    return true;
}

gb_path guarded_path_begin(guarded_path *guarded) {
    if (!guarded->pages.start) guarded_pages_fit(&guarded->pages, 1);
    guarded->growths = 0;
    guarded->written_before = false;
    end_of(guarded)[-1] = CANARY;
    return (gb_path){.cells = end_of(guarded), .grow = grow_path, .host = guarded};
}

bool guarded_path_is_sound(guarded_path *guarded, const gb_path *path, gb_error *error) {
    if (path->capacity >= guarded->pages.size / sizeof(gb_cell) ||
        path->cells != end_of(guarded) - path->capacity)
        return fail(error, "changed path->cells or path->capacity, which belong to the host");
    inspect_canary(guarded, path);
    return !guarded->written_before || fail(error, "wrote before the first cell of the path buffer");
}
