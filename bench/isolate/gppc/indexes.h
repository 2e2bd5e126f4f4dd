/* What a GPPC entry has preprocessed: a folder for each map, in which its workers then run. Each map is
 * preprocessed once, however many runners load it. Safe to use from several threads. */
#pragma once

#include <gridbench/world.h>

#include "isolate/run_error.h"

typedef struct gppc_indexes gppc_indexes;

typedef struct {
    uint64_t ns;
    size_t bytes; /* of the files that it left */
    uint64_t map_hash;
} preprocessing_cost;

typedef struct {
    char *folder;
    preprocessing_cost cost;
} gppc_index;

/* The folders are made within `parent`. `entry` is the copy of the entry that was built. */
gppc_indexes *gppc_indexes_create(const char *parent, const char *entry);
void gppc_indexes_destroy(gppc_indexes *indexes);

/* Preprocesses the world in the index's folder, and sets the time. */
typedef bool gppc_preprocessor(void *context, const gb_world *world, gppc_index *index, run_error *fault);

/* The world's index, which `preprocess` makes if there is none; or NULL after a run error. It stays until
 * it is released. */
const gppc_index *gppc_index_acquire(gppc_indexes *indexes, const gb_world *world,
                                     gppc_preprocessor *preprocess, void *context, run_error *fault);
void gppc_index_release(gppc_indexes *indexes, const gppc_index *index);

/* How an entry's preprocessing reaches its search. The competition allows only files. */
typedef enum { GPPC_UNKNOWN, GPPC_BY_FILES, GPPC_BY_GLOBALS } gppc_handover;

gppc_handover gppc_handover_of(const gppc_indexes *indexes);
/* False if another thread has settled it already. */
bool gppc_settle_handover(gppc_indexes *indexes, gppc_handover found);
