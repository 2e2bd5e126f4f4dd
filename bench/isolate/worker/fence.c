#include "isolate/worker/fence.h"

#include <string.h>

typedef struct {
    _Alignas(16) size_t size;
    uint64_t seal;
} block_front;

enum { BACK_SIZE = 32, OVERHEAD = sizeof(block_front) + BACK_SIZE, UNSET_BYTE = 0xA5 };

static const uint64_t SEAL = UINT64_C(0xF3C5A1E7B29D8647);
static const char BACK[BACK_SIZE + 1] = "\xF3\xC5\xA1\xE7\xB2\x9D\x86\xC7\xF3\xC5\xA1\xE7\xB2\x9D\x86\xC7"
                                        "\xF3\xC5\xA1\xE7\xB2\x9D\x86\xC7\xF3\xC5\xA1\xE7\xB2\x9D\x86\xC7";

static block_front *front_of(const void *block) { return (block_front *)block - 1; }

static bool inspect(fence *guard, const unsigned char *block, size_t size) {
    gb_error *damage = guard->damage.status == GB_OK ? &guard->damage : NULL;
    if (front_of(block)->seal != SEAL)
        return fail(
            damage,
            "wrote before the start of a block from the allocator, or released one that it did not hold");
    return memcmp(block + size, BACK, BACK_SIZE) == 0 ||
           fail(damage, "wrote past the end of a block of %zu bytes from the allocator", size);
}

static void *enter(fence *guard, block_front *front, size_t size) {
    if (!front) return NULL;
    *front = (block_front){size, SEAL};
    unsigned char *block = (unsigned char *)(front + 1);
    memcpy(block + size, BACK, BACK_SIZE);

    pthread_mutex_lock(&guard->lock);
    guard->held += size;
    if (guard->held > guard->peak) guard->peak = guard->held;
    if (guard->watched_count < FENCE_WATCHED) {
        guard->watched[guard->watched_count].block = block;
        guard->watched[guard->watched_count++].size = size;
    }
    pthread_mutex_unlock(&guard->lock);
    return block;
}

/* False if it is damaged, and so must not go back to malloc. */
static bool leave(fence *guard, void *block) {
    pthread_mutex_lock(&guard->lock);
    bool intact = inspect(guard, block, front_of(block)->size);
    if (intact) {
        guard->held -= front_of(block)->size;
        front_of(block)->seal = 0;
        for (size_t i = 0; i < guard->watched_count; i++)
            if (guard->watched[i].block == block) guard->watched[i] = guard->watched[--guard->watched_count];
    }
    pthread_mutex_unlock(&guard->lock);
    return intact;
}

static size_t with_overhead(size_t size) { return size > SIZE_MAX - OVERHEAD ? SIZE_MAX : size + OVERHEAD; }

static void *fenced_allocate(void *self, size_t size) {
    fence *guard = self;
    return enter(guard, gb_allocate(guard->beneath, with_overhead(size), 1), size);
}

static void *fenced_resize(void *self, void *block, size_t size) {
    fence *guard = self;
    if (block && !leave(guard, block)) return NULL;
    size_t before = block ? front_of(block)->size : 0;
    block_front *front = gb_resize(guard->beneath, block ? front_of(block) : NULL, with_overhead(size), 1);
    if (!front && block) enter(guard, front_of(block), before);
    if (front && size > before) memset((char *)(front + 1) + before, UNSET_BYTE, size - before);
    return enter(guard, front, size);
}

static void fenced_release(void *self, void *block) {
    fence *guard = self;
    if (block && leave(guard, block)) gb_release(guard->beneath, front_of(block));
}

void fence_init(fence *guard, const gb_allocator *beneath) {
    *guard = (fence){.allocator = {fenced_allocate, fenced_resize, fenced_release, guard},
                     .beneath = beneath,
                     .lock = PTHREAD_MUTEX_INITIALIZER};
}

bool fence_is_intact(fence *guard, gb_error *error) {
    for (size_t i = 0; i < guard->watched_count; i++)
        inspect(guard, guard->watched[i].block, guard->watched[i].size);
    return guard->damage.status == GB_OK || fail(error, "%s", guard->damage.message);
}
