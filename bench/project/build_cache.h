/* Finished builds, by the hash of what went into them. An entry is built where it stays, since a build may
 * record its own path. Several programs may use the cache at once. */
#pragma once

#include "support/text.h"

typedef struct {
    char *folder;
    int lock;    /* a descriptor; while it is open, no program removes the entry */
    bool is_new; /* so it is empty, and others wait until it is finished */
} cache_entry;

/* $GRIDBENCH_CACHE, or else gridbench in the user's cache folder; or NULL. The caller frees it. */
char *cache_folder(void);

/* Finds the finished entry, or makes a new one. That is removed when this program ends, however it ends,
 * unless it has been kept. */
bool cache_open(uint64_t key, cache_entry *entry, gb_error *error);
/* Finishes a new entry. If it is kept, those that were used longest ago make room for it. */
bool cache_finish(cache_entry *entry, bool is_kept, gb_error *error);
/* Removes it if it was not finished. */
void cache_close(cache_entry *entry);
