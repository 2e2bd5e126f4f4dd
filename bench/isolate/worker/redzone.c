#include "isolate/worker/redzone.h"

#include <string.h>

typedef struct {
    _Alignas(16) size_t size;
    uint64_t canary;
} block_front;

enum { BACK_SIZE = 32, OVERHEAD = sizeof(block_front) + BACK_SIZE, UNSET_BYTE = 0xA5 };

static const uint64_t FRONT_CANARY = UINT64_C(0xF3C5A1E7B29D8647);
static const char BACK_CANARY[BACK_SIZE + 1] =
    "\xF3\xC5\xA1\xE7\xB2\x9D\x86\xC7\xF3\xC5\xA1\xE7\xB2\x9D\x86\xC7"
    "\xF3\xC5\xA1\xE7\xB2\x9D\x86\xC7\xF3\xC5\xA1\xE7\xB2\x9D\x86\xC7";

static block_front *front_of(const void *block) { return (block_front *)block - 1; }

static bool inspect(redzone_allocator *zones, const unsigned char *block, size_t size) {
    gb_error *damage = zones->damage.status == GB_OK ? &zones->damage : NULL;
    if (front_of(block)->canary != FRONT_CANARY)
        return fail(
            damage,
            "wrote before the start of a block from the allocator, or released one that it did not hold");
    return memcmp(block + size, BACK_CANARY, BACK_SIZE) == 0 ||
           fail(damage, "wrote past the end of a block of %zu bytes from the allocator", size);
}

static void *register_block(redzone_allocator *zones, block_front *front, size_t size) {
    if (!front) return NULL;
    *front = (block_front){size, FRONT_CANARY};
    unsigned char *block = (unsigned char *)(front + 1);
    memcpy(block + size, BACK_CANARY, BACK_SIZE);

    pthread_mutex_lock(&zones->lock);
    zones->held += size;
    if (zones->held > zones->peak) zones->peak = zones->held;
    if (zones->watched_count < REDZONE_WATCHED) {
        zones->watched[zones->watched_count].block = block;
        zones->watched[zones->watched_count++].size = size;
    }
    pthread_mutex_unlock(&zones->lock);
    return block;
}

/* False if it is damaged, and so must not go back to malloc. */
static bool unregister_block(redzone_allocator *zones, void *block) {
    pthread_mutex_lock(&zones->lock);
    bool intact = inspect(zones, block, front_of(block)->size);
    if (intact) {
        zones->held -= front_of(block)->size;
        front_of(block)->canary = 0;
        for (size_t i = 0; i < zones->watched_count; i++)
            if (zones->watched[i].block == block) zones->watched[i] = zones->watched[--zones->watched_count];
    }
    pthread_mutex_unlock(&zones->lock);
    return intact;
}

static size_t with_overhead(size_t size) { return size > SIZE_MAX - OVERHEAD ? SIZE_MAX : size + OVERHEAD; }

static void *redzone_allocate(void *self, size_t size) {
    redzone_allocator *zones = self;
    return register_block(zones, gb_allocate(zones->inner, with_overhead(size), 1), size);
}

static void *redzone_resize(void *self, void *block, size_t size) {
    redzone_allocator *zones = self;
    if (block && !unregister_block(zones, block)) return NULL;
    size_t before = block ? front_of(block)->size : 0;
    block_front *front = gb_resize(zones->inner, block ? front_of(block) : NULL, with_overhead(size), 1);
    if (!front && block) register_block(zones, front_of(block), before);
    if (front && size > before) memset((char *)(front + 1) + before, UNSET_BYTE, size - before);
    return register_block(zones, front, size);
}

static void redzone_release(void *self, void *block) {
    redzone_allocator *zones = self;
    if (block && unregister_block(zones, block)) gb_release(zones->inner, front_of(block));
}

void redzone_init(redzone_allocator *zones, const gb_allocator *inner) {
    *zones = (redzone_allocator){.allocator = {redzone_allocate, redzone_resize, redzone_release, zones},
                                 .inner = inner,
                                 .lock = PTHREAD_MUTEX_INITIALIZER};
}

bool redzone_is_intact(redzone_allocator *zones, gb_error *error) {
    for (size_t i = 0; i < zones->watched_count; i++)
        inspect(zones, zones->watched[i].block, zones->watched[i].size);
    return zones->damage.status == GB_OK || fail(error, "%s", zones->damage.message);
}
