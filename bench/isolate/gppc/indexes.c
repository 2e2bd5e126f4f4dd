#include "isolate/gppc/indexes.h"

#include <fts.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/files.h"
#include "support/hash.h"

/* Past either limit, the indexes that have been unused the longest are removed. */
enum { MAX_KEPT = 256 };
static const size_t MAX_KEPT_BYTES = (size_t)8 << 30;

typedef struct {
    gppc_index index; /* first, so that a pointer to it is a pointer to this */
    size_t users;
    bool is_ready;
} kept_index;

struct gppc_indexes {
    char *parent, *entry;
    _Atomic(gppc_handover) handover;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    LIST(kept_index *) kept; /* the one used last is at the end */
};

/* ---- A map's folder ------------------------------------------------------------------------ */

static size_t bytes_within(char *folder) {
    size_t bytes = 0;
    FTS *walk = fts_open((char *[]){folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!walk) return 0;
    for (const FTSENT *found; (found = fts_read(walk));)
        if (found->fts_info == FTS_F) bytes += (size_t)found->fts_statp->st_size;
    fts_close(walk);
    return bytes;
}

/* In the competition an entry runs in its own folder, so it gets a link to each of its files. Only
 * index_data, as its build left it, is the map's own. */
static bool fill_folder(const char *folder, const char *entry, gb_error *error) {
    char *index_data = path_join(folder, "index_data");
    text_list names = {0};
    bool filled = folder_create(index_data, error) && folder_list(entry, &names, error);
    for (size_t i = 0; filled && i < names.count; i++) {
        char *from = path_join(entry, names.items[i]), *to = path_join(folder, names.items[i]);
        if (strcmp(to, index_data) == 0)
            filled = file_copy(from, to, error);
        else
            filled = symlink(from, to) == 0 || fail_errno(error, "cannot write %s", to);
        free(from);
        free(to);
    }
    text_list_free(&names);
    free(index_data);
    return filled;
}

static bool make_index(const gppc_indexes *indexes, const gb_world *world, gppc_preprocessor *preprocess,
                       void *context, gppc_index *index, run_error *fault) {
    gb_error error;
    if (!fill_folder(index->folder, indexes->entry, &error))
        return run_error_set(fault, RUN_ERROR_NOT_RUN, "%s", error.message);
    if (!preprocess(context, world, index, fault)) return false;
    index->cost.bytes = bytes_within(index->folder);
    return true;
}

/* ---- The list, under its lock -------------------------------------------------------------- */

static void unlist(gppc_indexes *indexes, const kept_index *gone) {
    size_t count = 0;
    for (size_t i = 0; i < indexes->kept.count; i++)
        if (indexes->kept.items[i] != gone) indexes->kept.items[count++] = indexes->kept.items[i];
    indexes->kept.count = count;
}

static void discard(gppc_indexes *indexes, kept_index *gone) {
    unlist(indexes, gone);
    folder_remove(gone->index.folder);
    free(gone->index.folder);
    free(gone);
}

static void make_room(gppc_indexes *indexes) {
    size_t count = 0, bytes = 0;
    for (size_t i = indexes->kept.count; i-- > 0;) {
        kept_index *kept = indexes->kept.items[i];
        if (kept->users > 0) continue;
        count++;
        bytes += kept->index.cost.bytes;
        if (count > MAX_KEPT || bytes > MAX_KEPT_BYTES) discard(indexes, kept);
    }
}

static kept_index *find(const gppc_indexes *indexes, uint64_t map_hash) {
    for (size_t i = 0; i < indexes->kept.count; i++)
        if (indexes->kept.items[i]->index.cost.map_hash == map_hash) return indexes->kept.items[i];
    return NULL;
}

/* If the index that it returns is not ready, the caller is the one to make it. */
static kept_index *claim(gppc_indexes *indexes, uint64_t map_hash) {
    kept_index *kept;
    while ((kept = find(indexes, map_hash)) && !kept->is_ready)
        pthread_cond_wait(&indexes->changed, &indexes->lock);
    if (!kept) {
        make_room(indexes);
        kept = must_allocate(1, sizeof *kept);
        char *folder = text_format("%s/map-%s", indexes->parent, hash_label(map_hash).text);
        *kept = (kept_index){.index = {folder, {.map_hash = map_hash}}};
    }
    kept->users++;
    unlist(indexes, kept);
    LIST_PUSH(&indexes->kept, kept);
    return kept;
}

/* ---- The interface ------------------------------------------------------------------------- */

gppc_indexes *gppc_indexes_create(const char *parent, const char *entry) {
    gppc_indexes *indexes = must_allocate(1, sizeof *indexes);
    *indexes = (gppc_indexes){.parent = text_copy(parent),
                              .entry = text_copy(entry),
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .changed = PTHREAD_COND_INITIALIZER};
    return indexes;
}

void gppc_indexes_destroy(gppc_indexes *indexes) {
    if (!indexes) return;
    while (indexes->kept.count > 0) discard(indexes, indexes->kept.items[0]);
    LIST_FREE(&indexes->kept);
    free(indexes->parent);
    free(indexes->entry);
    free(indexes);
}

/* Of all that an entry is told of a world. */
static uint64_t hash_map(const gb_world *world) {
    uint64_t hash = 0;
    hash_add(&hash, (uint64_t)world->cols);
    for (size_t i = 0; i < gb_cell_count(world); i++) hash_add(&hash, world->tiles[i] == GB_TILE_WALL);
    return hash;
}

const gppc_index *gppc_index_acquire(gppc_indexes *indexes, const gb_world *world,
                                     gppc_preprocessor *preprocess, void *context, run_error *fault) {
    uint64_t map_hash = hash_map(world);
    pthread_mutex_lock(&indexes->lock);
    kept_index *kept = claim(indexes, map_hash);
    bool was_ready = kept->is_ready;
    pthread_mutex_unlock(&indexes->lock);
    if (was_ready) return &kept->index;

    bool made = make_index(indexes, world, preprocess, context, &kept->index, fault);
    pthread_mutex_lock(&indexes->lock);
    kept->is_ready = made;
    if (!made) discard(indexes, kept);
    pthread_cond_broadcast(&indexes->changed);
    pthread_mutex_unlock(&indexes->lock);
    return made ? &kept->index : NULL;
}

void gppc_index_release(gppc_indexes *indexes, const gppc_index *index) {
    pthread_mutex_lock(&indexes->lock);
    ((kept_index *)index)->users--;
    pthread_mutex_unlock(&indexes->lock);
}

gppc_handover gppc_handover_of(const gppc_indexes *indexes) { return indexes->handover; }

bool gppc_settle_handover(gppc_indexes *indexes, gppc_handover found) {
    gppc_handover expected = GPPC_UNKNOWN;
    return atomic_compare_exchange_strong(&indexes->handover, &expected, found);
}
