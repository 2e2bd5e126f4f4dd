/* Walks along the top row. When a query starts in column 2, it first does what $FAULT names. */
#include <gridbench/solver.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TRIGGER_COLUMN = 2, MEGABYTE = 1 << 20 };

static void *volatile kept;
static volatile bool forever = true;
static volatile uint8_t seen;

static bool wanted(const char *name) {
    const char *chosen = getenv("FAULT");
    return chosen && strcmp(chosen, name) == 0;
}

static int descend(int depth) {
    volatile char frame[256] = {(char)depth};
    return forever ? descend(depth + 1) + frame[0] : 0;
}

static void misuse_process(void) {
    if (wanted("abort")) abort();
    if (wanted("null")) *(volatile char *)kept = 1;
    if (wanted("exit")) exit(0);
    if (wanted("recurse")) descend(0);
    if (wanted("print")) printf("made it here\n");
    if (wanted("write")) seen = (uint8_t)write(STDOUT_FILENO, "raw", 3);
    if (wanted("chatter")) fprintf(stderr, "%0200000d\n", 0);
    while (wanted("flood")) puts("again");
    while (wanted("spin")) continue;
    while (wanted("sleep")) pause();
}

static void misuse_memory(const gb_context *context) {
    if (wanted("leak")) kept = gb_allocate(context->allocator, 24, 1);
    if (wanted("leak-malloc")) kept = malloc(24);
    if (wanted("cache") && !kept) kept = malloc(MEGABYTE);
    while (wanted("hog") && (kept = malloc(MEGABYTE))) memset(kept, 1, MEGABYTE);
    if (wanted("overrun-block")) {
        kept = gb_allocate(context->allocator, 24, 1);
        ((volatile char *)kept)[24] = 1;
    }
    if (wanted("use-after-free")) {
        kept = malloc(24);
        free(kept);
        seen = *(volatile uint8_t *)kept; /* NOLINT(clang-analyzer-unix.Malloc) */
    }
}

static void misuse_arguments(const gb_world *world, gb_path *path) {
    if (wanted("write-tiles")) *(volatile uint8_t *)world->tiles = GB_TILE_WALL;
    if (wanted("write-world")) ((volatile gb_world *)world)->rows = 0;
    if (wanted("read-after")) seen = world->tiles[gb_cell_count(world)];
    if (wanted("read-before")) seen = world->tiles[-1];
    if (wanted("overrun-path") && gb_path_reserve(path, 3)) path->cells[3].row = 1;
    if (wanted("underrun-path") && gb_path_reserve(path, 3)) path->cells[-1].row = 1;
    while (wanted("endless-path")) gb_path_append(path, (gb_cell){0, 0});
}

static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
    if (query.start.col == TRIGGER_COLUMN) {
        misuse_process();
        misuse_memory(context);
        misuse_arguments(context->world, path);
        if (wanted("status")) return GB_INVALID;
        if (wanted("greed") && !gb_allocate(context->allocator, 1024, MEGABYTE)) return GB_NO_MEMORY;
    }
    for (gb_cell at = query.start; at.col <= query.goal.col; at.col++)
        if (!gb_path_append(path, at)) return GB_NO_MEMORY;
    if (query.start.col == TRIGGER_COLUMN && wanted("length")) path->length = 1000;
    return GB_OK;
}

static gb_status prepare(gb_context *context) {
    if (wanted("abort-in-prepare")) abort();
    if (wanted("hold")) context->prepared = malloc(MEGABYTE);
    return GB_OK;
}

static void release(gb_context *context) { free(context->prepared); }

static const char *declines(const gb_world *world) { return world->rows > 1 ? "it has several rows" : NULL; }

/* Set beyond the size that a short descriptor gives, where it must never be looked at. */
static gb_status field(const gb_context *context, const gb_field_query *query, double *distances) {
    for (int32_t col = 0; col < context->world->cols; col++)
        distances[col] = abs(col - query->sources[0].col);
    return GB_OK;
}

const gb_solver *gridbench_solver(void) {
    static struct {
        gb_solver known;
        char from_a_later_release[64];
    } descriptor = {.known = {GB_SOLVER_HEADER, .name = "faulty", .features = GB_FOUR_MOVES,
                              .declines = declines, .prepare = prepare, .release = release, .solve = solve,
                              .field = field}};
    if (wanted("shorter")) descriptor.known.size = offsetof(gb_solver, solve_observed);
    if (wanted("too-short")) descriptor.known.size = offsetof(gb_solver, solve);
    if (wanted("longer")) descriptor.known.size = sizeof descriptor;
    if (wanted("other-abi")) descriptor.known.abi_version = GB_ABI_VERSION + 1;
    if (wanted("abort-in-descriptor")) abort();
    memset(descriptor.from_a_later_release, 0xFF, sizeof descriptor.from_a_later_release);
    return &descriptor.known;
}
