/* Allocation for the program's own data. When memory runs out, the program says so and exits 2. */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

__attribute__((returns_nonnull)) void *must_allocate(size_t count, size_t item_size); /* zeroed */
__attribute__((returns_nonnull)) void *must_resize(void *block, size_t count, size_t item_size);
__attribute__((returns_nonnull)) void *must_copy(const void *block, size_t count, size_t item_size);

/* A growable array, empty when zeroed: typedef LIST(gb_cell) cell_list; */
#define LIST(type)               \
    struct {                     \
        __typeof__(type) *items; \
        size_t count, capacity;  \
    }

#define LIST_PUSH(list, ...)                                                                                 \
    ((list)->items = list_make_room((list)->items, (list)->count, &(list)->capacity, sizeof *(list)->items), \
     (list)->items[(list)->count] = (__VA_ARGS__), (void)(list)->count++)

#define LIST_FREE(list) \
    (free((list)->items), (list)->items = NULL, (void)((list)->count = (list)->capacity = 0))

__attribute__((returns_nonnull)) void *list_make_room(void *items, size_t count, size_t *capacity,
                                                      size_t item_size);
