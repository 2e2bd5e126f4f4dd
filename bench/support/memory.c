#include "support/memory.h"

#include <stdio.h>
#include <string.h>

static void *or_exit(void *block, size_t count, size_t item_size) {
    if (block) return block;
    fprintf(stderr, "gridbench: out of memory, wanting %.0f bytes\n", (double)count * (double)item_size);
    exit(2);
}

/* Allocate at least one item, since an allocation of 0 bytes may return NULL. */
void *must_allocate(size_t count, size_t item_size) {
    return or_exit(calloc(count ? count : 1, item_size), count, item_size);
}

void *must_resize(void *block, size_t count, size_t item_size) {
    return or_exit(reallocarray(block, count ? count : 1, item_size), count, item_size);
}

void *must_copy(const void *block, size_t count, size_t item_size) {
    void *copy = must_resize(NULL, count, item_size);
    if (count > 0) memcpy(copy, block, count * item_size);
    return copy;
}

void *list_make_room(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity) return items;
    *capacity = count * 2 + 8;
    return must_resize(items, *capacity, item_size);
}
