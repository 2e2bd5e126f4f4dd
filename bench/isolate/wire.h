/* How a runner and its worker talk. They may be of different releases, so every struct and number
 * here is frozen: a change needs a new operation, a new version, or a new item at the end of a reply,
 * which an older runner never reads.
 *
 * They share one growing memory file. The runner writes a request there, and wakes the worker with one
 * byte on a socket. The worker appends its reply, and sends a byte back. Whatever it has written survives
 * a crash, which is how a run error is tied to one query of thousands. */
#pragma once

#include "support/fail.h"

enum { WIRE_MAGIC = 0x6B776267, WIRE_VERSION = 1, WIRE_SOCKET_DESCRIPTOR = 3, WIRE_SHM_DESCRIPTOR = 4 };

/* Each with its request -> its reply. Every item starts at a multiple of 8 bytes. */
typedef enum {
    WIRE_OPEN = 1,    /* wire_open, name, any uint32 wire_gppc_stage   -> wire_description, wire_habits */
    WIRE_LOAD = 2,    /* wire_world, tiles, any costs, teleporters     -> wire_loaded */
    WIRE_EDIT = 3,    /* wire_step                                     -> nothing */
    WIRE_SOLVE = 4,   /* wire_batch, gb_query[]                        -> (wire_answer, cells)[] */
    WIRE_OBSERVE = 5, /* wire_observe                  -> wire_observed, events, wire_answer, cells */
    WIRE_FIELD = 6,   /* wire_field, sources                           -> uint64 ns, any distances */
    WIRE_TIME = 7,    /* wire_batch, wire_step[]                       -> wire_timing, wire_answer[] */
    WIRE_MEASURE = 8, /* nothing                                       -> wire_memory */
    WIRE_UNLOAD = 9,  /* nothing                                       -> nothing */
    WIRE_TOUCH = 10,  /* nothing; the first release declines it        -> nothing */
    /* Also reads the clock around each query. The first release declines it. */
    WIRE_TIME_EACH = 11, /* as WIRE_TIME                              -> the same, then uint64 ns[] */
    /* Opens the processor's counters, which then run within timed queries; or reads and closes them. */
    WIRE_COUNT = 12, /* nothing                                       -> cpu_counts */
} wire_operation;

typedef struct {
    uint32_t magic, version;
    uint32_t operation;
    uint32_t outcome;            /* a run_error_kind */
    uint64_t size;               /* of all that is written, this header included */
    volatile uint64_t step;      /* the step that is being worked on */
    volatile uint64_t heartbeat; /* changes as long as work gets done */
    char detail[400];
} wire_header;

/* What a GPPC entry is opened for. */
typedef enum {
    WIRE_NOT_GPPC = 0,
    WIRE_GPPC_PREPROCESS = 1,
    WIRE_GPPC_SEARCH = 2,
    WIRE_GPPC_BOTH = 3,
} wire_gppc_stage;

typedef struct {
    uint64_t memory_limit, layout;
    uint32_t name_size; /* with its NUL: a built-in solver's name, or a plug-in's path */
    uint8_t is_plugin, for_timing, allow_prints;
    uint8_t excludes_queries; /* by its conventions, so an edit may rule out a query that was asked before */
} wire_open;

typedef struct {
    char name[64], representation[64], search[64], summary[256];
    double bound;
    uint32_t features, flags, max_side, max_cells;
    uint32_t observable, computes_fields;
} wire_description;

/* A worker that sends none is from before these fields, and does not know of GB_PRICE_RULES either. */
typedef struct {
    uint32_t conventions, corner_rules;
} wire_habits;

void wire_describe(const gb_solver *solver, wire_description *about, wire_habits *habits);

typedef struct {
    int32_t rows, cols;
    gb_rules rules;
    uint64_t teleporter_count;
    uint32_t task;
    uint8_t has_costs, guard_front, measure, unused;
} wire_world;

typedef struct {
    uint64_t held, peak, estimated;
} wire_memory;

typedef struct {
    uint64_t prepare_ns;
    wire_memory memory;
    char chosen[64];
    uint64_t gave_way;
} wire_loaded;

typedef struct {
    uint64_t count, threads;
} wire_batch;

typedef struct {
    gb_query query; /* for an edit, the start is its cell */
    double cost;
    uint32_t tile, is_edit;
} wire_step;

typedef struct {
    uint64_t length;
    double cost;
} wire_answer;

typedef struct {
    gb_query query;
    uint64_t max_events;
} wire_observe;

typedef struct {
    gb_counters counters;
    uint64_t event_count, events_dropped;
} wire_observed;

typedef struct {
    uint64_t source_count;
    uint32_t direction, wants_distances;
} wire_field;

typedef struct {
    uint64_t ns, edit_ns, cpu_ns, stayed_awake;
} wire_timing;

/* One side's mapping of the shared memory. Adding to it may move it, which invalidates earlier pointers. */
typedef struct {
    int file;
    wire_header *header; /* NULL until it is opened */
    size_t capacity, read_at;
} shm_buffer;

bool shm_create(shm_buffer *shared, gb_error *error);
bool shm_attach(shm_buffer *shared, int file, gb_error *error);
void shm_close(shm_buffer *shared);

/* Empties it for a new request. */
void shm_begin(shm_buffer *shared, wire_operation operation);
/* Appends `size` bytes, copied from `bytes` unless that is NULL. Returns where they are. */
void *shm_add(shm_buffer *shared, const void *bytes, size_t size);

/* Maps what the other side wrote, to read it from `offset`. False if the size in the header is impossible. */
bool shm_rewind(shm_buffer *shared, size_t offset);
/* The next `count` items, or NULL if the message ends first. */
void *shm_take(shm_buffer *shared, uint64_t count, size_t item_size);

static inline size_t shm_offset(const shm_buffer *shared, const void *place) {
    return (size_t)((const char *)place - (const char *)shared->header);
}

static inline void *shm_at(const shm_buffer *shared, size_t offset) {
    return (char *)shared->header + offset;
}
