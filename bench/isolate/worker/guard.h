/* Memory that is laid out so that a solver's bad access faults at once: a read-only copy of the world, and
 * a path buffer with a guard page right after its capacity. */
#pragma once

#include "support/fail.h"

/* Pages between two guards, which fault when touched. Empty when zeroed. */
typedef struct {
    char *start;
    size_t size;
} guarded_pages;

/* Resizes to the fewest pages that hold `size` bytes, and makes them writable. Their content is lost. */
void guarded_pages_fit(guarded_pages *pages, size_t size);
void guarded_pages_free(guarded_pages *pages);
bool guarded_pages_hold(const guarded_pages *pages, const void *address);
/* Whether the address is in a guard. */
bool guarded_pages_border(const guarded_pages *pages, const void *address);

typedef struct {
    guarded_pages header, tiles, costs; /* the first has the struct and the teleporters */
    bool front;                         /* the arrays touch the guard before them, not the one after */
} guarded_world;

/* The copy stays where it is until the next call of this. */
const gb_world *guarded_world_copy(guarded_world *guarded, const gb_world *world, bool front);
void guarded_world_follow_edit(guarded_world *guarded, const gb_world *world, gb_cell changed);
void guarded_world_free(guarded_world *guarded);

typedef struct {
    guarded_pages pages;
    size_t longest; /* no path of this world has more cells */
    int growths;    /* in this query */
    bool written_before, endless;
} guarded_path;

/* An empty buffer for one query. It has no room, so every cell must be asked for. */
gb_path guarded_path_begin(guarded_path *guarded);
/* False, with a description, if the solver damaged the buffer. */
bool guarded_path_is_sound(guarded_path *guarded, const gb_path *path, gb_error *error);
