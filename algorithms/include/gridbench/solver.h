/* The whole contract between gridbench and a solver, built in or plugged in.
 *
 * This is a whole plug-in: breadth-first search from the goal, on maps of up to 64 x 64 cells. Save it
 * as tiny.c, and run `gridbench check --solver tiny.c`.
 *
 *     #include <gridbench/solver.h>
 *
 *     static gb_status solve(const gb_context *context, gb_query query, gb_path *path) {
 *         static const gb_cell steps[4] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
 *         if (!gb_is_open(context->world, query.goal)) return GB_OK; // an empty path: no route
 *         gb_cell queue[64 * 64] = {query.goal}, parent[64][64];
 *         bool reached[64][64] = {{false}};
 *         reached[query.goal.row][query.goal.col] = true;
 *         for (size_t head = 0, tail = 1; head < tail; head++) {
 *             for (int i = 0; i < 4; i++) {
 *                 gb_cell next = {queue[head].row + steps[i].row, queue[head].col + steps[i].col};
 *                 if (!gb_is_open(context->world, next) || reached[next.row][next.col]) continue;
 *                 reached[next.row][next.col] = true;
 *                 parent[next.row][next.col] = queue[head];
 *                 queue[tail++] = next;
 *             }
 *         }
 *         if (!reached[query.start.row][query.start.col]) return GB_OK;
 *         for (gb_cell at = query.start;; at = parent[at.row][at.col]) {
 *             if (!gb_path_append(path, at)) return GB_NO_MEMORY;
 *             if (gb_same_cell(at, query.goal)) return GB_OK;
 *         }
 *     }
 *
 *     GB_PLUGIN(.name = "tiny-bfs", .features = GB_FOUR_MOVES, .max_side = 64, .solve = solve)
 *
 * Below, in order: what `solve` is given and returns; the solver's descriptor; the world; memory; fields;
 * observers; limits; helper functions; and GB_PLUGIN. "The host" is the program that calls the solver.
 *
 * A plug-in includes this file alone and links against nothing. The layout of these structs is
 * fixed: later releases only append fields, so a plug-in that was built once keeps loading. */
#ifndef GRIDBENCH_SOLVER_H
#define GRIDBENCH_SOLVER_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each has a section of its own below. */
typedef struct gb_world gb_world;
typedef struct gb_allocator gb_allocator;
typedef struct gb_field_query gb_field_query;
typedef struct gb_observer gb_observer;

/* ---- A query and its answer ----------------------------------------------------------------- */

typedef struct gb_cell {
    int32_t row; /* counted from 0 at the top */
    int32_t col; /* counted from 0 at the left */
} gb_cell;

/* Both cells are on the map. Either may be a wall, and then there is no route. */
typedef struct gb_query {
    gb_cell start; /* the first cell of the path */
    gb_cell goal;  /* the last cell of the path; it may be the start */
} gb_query;

/* The host owns the buffer, and hands it over with length 0 and cost NAN. Fill it with gb_path_append. */
typedef struct gb_path {
    gb_cell *cells;  /* every cell from the start to the goal, both included */
    size_t length;   /* in cells; 0 when there is no route */
    double cost;     /* in the units of the objective; may be left alone, and is checked if set */
    size_t capacity; /* how many cells fit in `cells` */
    /* Raises the capacity to at least this many cells, which it keeps but may move. False without memory. */
    bool (*grow)(struct gb_path *path, size_t capacity);
    void *host; /* for the host's `grow`; a solver leaves it alone */
} gb_path;

/* "Unreachable" is an answer, not a failure: it is GB_OK with an empty path. */
typedef enum gb_status {
    GB_OK = 0,
    GB_NO_MEMORY = 1,   /* an allocation failed */
    GB_UNSUPPORTED = 2, /* the solver does not handle this world, task or edit */
    GB_INVALID = 3,     /* an argument is wrong */
    GB_TOO_LARGE = 4,   /* a size or a cost is past a limit */
} gb_status;

/* What every hook is given. A hook changes only what its own comment names. */
typedef struct gb_context {
    const gb_world *world;         /* the map and its rules */
    const gb_allocator *allocator; /* where to get memory */
    void *prepared; /* set by `prepare`; shared by all threads, and read-only while they solve */
    void *scratch;  /* set by `prepare_scratch` for this thread; it must carry no answer to a later query */
} gb_context;

/* ---- The solver ----------------------------------------------------------------------------- */

/* What a solver is prepared for: `solve`, or `field`. */
typedef enum gb_task { GB_TASK_PATHS = 0, GB_TASK_FIELDS = 1 } gb_task;

/* A solver's descriptor. Only `name`, `features` and `solve` are required: leave the rest zero. */
typedef struct gb_solver {
    uint32_t abi_version;       /* GB_ABI_VERSION; GB_PLUGIN sets it */
    uint32_t size;              /* sizeof(gb_solver), in bytes; GB_PLUGIN sets it */
    const char *name;           /* what commands and reports call it */
    const char *representation; /* how neighbours are found, in a word */
    const char *search;         /* the algorithm, in a word */
    const char *summary;        /* one line for `gridbench list` */
    uint32_t features;          /* a bit for each feature of a world that it handles, such as GB_FOUR_MOVES */
    uint32_t flags;             /* GB_BUILDS_INDEX, GB_FOLLOWS_HEURISTIC, both or neither */
    double bound;       /* paths cost at most this times the optimum; 0 or 1: exact; or GB_ANY_ROUTE */
    uint32_t max_side;  /* the most rows or columns that it takes; 0 for GB_MAX_SIDE */
    uint32_t max_cells; /* the most rows * cols that it takes; 0 for GB_MAX_CELLS */

    /* For limits that `features` cannot express: the reason in a phrase, or NULL to accept. */
    const char *(*declines)(const gb_world *world);
    /* Names the solver that does the work in this world, in place of all the hooks below. */
    const struct gb_solver *(*delegate)(const gb_world *world, gb_task task);

    /* Sets context->prepared, once for a world. It sees no query, and is timed separately. */
    gb_status (*prepare)(gb_context *context);
    /* Sets context->scratch, once for each thread. */
    gb_status (*prepare_scratch)(gb_context *context);
    /* Free context->prepared and context->scratch. Each is called if that pointer was set, even by a
     * hook that then failed. */
    void (*release)(gb_context *context);
    void (*release_scratch)(gb_context *context);

    /* Answers a query. All of it is timed: the reset, the search and writing the path. */
    gb_status (*solve)(const gb_context *context, gb_query query, gb_path *path);
    /* Never timed. Gives the same path as `solve`, and tells the observer how it got there. */
    gb_status (*solve_observed)(const gb_context *context, gb_query query, gb_path *path,
                                gb_observer *observer);
    /* Updates context->prepared after one cell changed its tile or cost, with the world's features
     * as they were. Without this hook, or after GB_UNSUPPORTED, the host calls `prepare` again. */
    gb_status (*update)(gb_context *context, gb_cell changed);
    /* Fills distances[rows * cols], with INFINITY for walls and cells that are not reached. */
    gb_status (*field)(const gb_context *context, const gb_field_query *query, double *distances);

    uint32_t conventions; /* a GB_CONVENTION_ bit for each way in which it departs from this header */
    /* With GB_EIGHT_MOVES: a GB_CORNER_RULE_ bit for each corner rule that it follows. This can say
     * "only `always`", which `features` cannot. 0 leaves it to `features`. */
    uint32_t corner_rules;
} gb_solver;

/* The bits of gb_solver.conventions. The gridbench command reads a solver's answers by them, and leaves
 * out the queries that they exclude. The library's own functions do neither. */
enum {
    GB_CONVENTION_REVERSED = 1 << 0,  /* gives the path from the goal to the start */
    GB_CONVENTION_NO_START = 1 << 1,  /* leaves the start out, so start = goal and "no route" look alike */
    GB_CONVENTION_WAYPOINTS = 1 << 2, /* gives only the cells where it turns */
    GB_CONVENTION_XY = 1 << 3,        /* gives each cell as column, row */
    GB_CONVENTION_FLOAT32 = 1 << 4,   /* adds in single precision, and is judged within what that can lose */
    GB_CONVENTION_OPEN_ENDPOINTS = 1 << 5,     /* is never asked about an endpoint on a wall */
    GB_CONVENTION_DISTINCT_ENDPOINTS = 1 << 6, /* is never asked with start = goal */
    GB_CONVENTION_REACHABLE_ONLY = 1 << 7,     /* is never asked where there is no route */
};

/* The bits of gb_solver.corner_rules. Each is 1 shifted left by a gb_corners value. */
enum { GB_CORNER_RULE_NEVER = 1 << 0, GB_CORNER_RULE_ONE = 1 << 1, GB_CORNER_RULE_ALWAYS = 1 << 2 };

/* The bits of gb_solver.flags. */
enum {
    GB_BUILDS_INDEX = 1 << 0,      /* prepares something that depends on a search or on connectivity */
    GB_FOLLOWS_HEURISTIC = 1 << 1, /* uses rules.heuristic, so is exact only if that is admissible */
};

/* The bits of `features`. A solver is given only worlds whose features it claims. */
enum {
    GB_FOUR_MOVES = 1 << 0,
    GB_EIGHT_MOVES = 1 << 1,      /* on its own: without cutting corners */
    GB_CUT_ONE_CORNER = 1 << 2,   /* with GB_EIGHT_MOVES */
    GB_CUT_ALL_CORNERS = 1 << 3,  /* with GB_EIGHT_MOVES */
    GB_COSTS = 1 << 4,            /* on its own: whole numbers from 1 up */
    GB_FRACTIONAL_COSTS = 1 << 5, /* with GB_COSTS; includes costs below 1 */
    GB_ZERO_COSTS = 1 << 6,       /* with GB_COSTS */
    GB_TORUS = 1 << 7,
    GB_TELEPORTERS = 1 << 8, /* at any price from 0 up */
    GB_KEYS = 1 << 9,        /* there is a door */
    GB_BREAKS = 1 << 10,
    GB_ENERGY = 1 << 11,
    GB_FEWEST_MOVES = 1 << 12,
    GB_FEWEST_TURNS = 1 << 13,
    /* A world has these two only where the rule can change an answer. See gb_step_price. */
    GB_DIAGONAL_COST = 1 << 14, /* a diagonal's length is not GB_SQRT2 */
    GB_PRICING = 1 << 15,       /* cells differ in cost, and a step does not just pay for the one entered */

    GB_ANY_CORNERS = GB_CUT_ONE_CORNER | GB_CUT_ALL_CORNERS,
    GB_ANY_COSTS = GB_COSTS | GB_FRACTIONAL_COSTS | GB_ZERO_COSTS,
    /* With any of these, the cell is not the whole state of a search. */
    GB_LAYERED = GB_KEYS | GB_BREAKS | GB_ENERGY | GB_FEWEST_TURNS,
    /* Every feature up to GB_FEWEST_TURNS. This mask never grows, so a later feature is claimed by name. */
    GB_EVERY_FEATURE = (1 << 14) - 1,
    GB_PRICE_RULES = GB_DIAGONAL_COST | GB_PRICING,
};

/* ---- The world ------------------------------------------------------------------------------ */

/* What stands on a cell. Key GB_TILE_KEY + k opens door GB_TILE_DOOR + k. */
enum {
    GB_TILE_OPEN = 0,
    GB_TILE_WALL = 1,
    GB_TILE_REFILL = 2,
    GB_TILE_KEY = 8,
    GB_TILE_DOOR = 16,
};

/* How many of the two cells that a diagonal passes may be walls. */
typedef enum gb_corners {
    GB_CORNERS_NEVER = 0,
    GB_CORNERS_ONE = 1,
    GB_CORNERS_ALWAYS = 2,
} gb_corners;

typedef enum gb_objective {
    GB_MINIMIZE_COST = 0,  /* the price of each move: see gb_step_price */
    GB_MINIMIZE_MOVES = 1, /* every move costs 1 */
    GB_MINIMIZE_TURNS = 2, /* every change of direction costs 1; the first move is free */
} gb_objective;

typedef enum gb_heuristic {
    GB_HEURISTIC_AUTO = 0, /* the tightest one that is admissible in this world */
    GB_HEURISTIC_ZERO = 1,
    GB_HEURISTIC_MANHATTAN = 2,
    GB_HEURISTIC_CHEBYSHEV = 3,
    GB_HEURISTIC_OCTILE = 4,
    GB_HEURISTIC_EUCLIDEAN = 5,
} gb_heuristic;

/* Which cells a step pays for. */
typedef enum gb_pricing {
    GB_PRICING_ENTER = 0, /* the cell entered */
    GB_PRICING_LEAVE = 1, /* the cell left */
    GB_PRICING_MEAN = 2,  /* the mean of the two */
    GB_PRICING_AREA = 3,  /* the same, but a diagonal's mean includes those of its shoulders that are open */
} gb_pricing;

typedef struct gb_rules {
    int32_t moves;          /* directions of a step: 4 or 8 */
    gb_corners corners;     /* which diagonal steps are allowed, with 8 moves */
    gb_objective objective; /* what a path's cost counts */
    gb_heuristic heuristic; /* a preference: it never changes what the right answer is */
    int32_t breaks;         /* how many times a path may enter a wall */
    int32_t energy;         /* moves between refills, or GB_UNLIMITED_ENERGY */
    bool torus;             /* leaving one edge of the map enters at the opposite one */
    char order[7];          /* the order of the straight moves, such as "UDLR"; also a preference */
    uint32_t reserved[5];   /* zero */
    gb_pricing pricing;     /* which cells a step pays for */
    /* The bytes of a double, which would change this struct's alignment; zero for GB_SQRT2. Use
     * gb_diagonal_cost to read it, and gb_rules_set_diagonal_cost to write it. */
    uint32_t diagonal_cost_bytes[2];
} gb_rules;

/* An extra two-way edge. */
typedef struct gb_teleporter {
    gb_cell a, b; /* its two ends */
    double price; /* the cost of using it, in place of the cost of the cell entered; from 0 up */
} gb_teleporter;

/* Read-only to a solver. It stays at the same address until the solver is released. */
struct gb_world {
    uint32_t size;                    /* sizeof(gb_world) in the host, in bytes */
    uint32_t features;                /* a bit for each feature that it has, such as GB_FOUR_MOVES */
    int32_t rows, cols;               /* the map's height and width, in cells */
    const uint8_t *tiles;             /* a GB_TILE_ value for each cell, row by row: see gb_index */
    const double *costs;              /* of each cell, with 1 under a wall; NULL when every cell costs 1 */
    double least_cost;                /* no cell that can be entered costs less */
    double greatest_cost;             /* no cell that can be entered costs more */
    const gb_teleporter *teleporters; /* in the order that they were added */
    size_t teleporter_count;          /* how many there are; each counts once for both ways */
    gb_rules rules;                   /* how a path may move, and what it pays */
};

/* ---- Memory --------------------------------------------------------------------------------- */

/* Memory taken from here is counted in a benchmark, and checked for leaks. Call it through gb_allocate,
 * gb_resize and gb_release. */
struct gb_allocator {
    void *(*allocate)(void *self, size_t bytes);            /* zeroed, as calloc */
    void *(*resize)(void *self, void *block, size_t bytes); /* as realloc */
    void (*release)(void *self, void *block);               /* as free */
    void *self;                                             /* the first argument of each */
};

/* ---- Fields: the distance of every cell from its nearest source ----------------------------- */

/* A step usually pays for the cell that it enters, so the way out and the way back differ. */
typedef enum gb_direction { GB_FROM_SOURCES = 0, GB_TO_SOURCES = 1 } gb_direction;

struct gb_field_query {
    const gb_cell *sources; /* on the map; those on walls are skipped */
    size_t source_count;    /* how many there are; may be 0 */
    gb_direction direction; /* whether a distance is that from a source, or to one */
};

/* ---- Observing a search --------------------------------------------------------------------- */

/* A cell, and whatever else a search has to remember there. */
typedef struct gb_state {
    gb_cell cell;        /* where the search is */
    uint32_t keys;       /* bit k: key k is held */
    int32_t breaks_used; /* walls entered so far */
    int32_t energy_used; /* moves since the last refill; 0 when energy is unlimited */
    int32_t heading;     /* 0, or when turns count, 1 to 8 for U, D, L, R, UL, UR, DL, DR */
} gb_state;

typedef enum gb_event_kind {
    GB_EVENT_REACH = 0,  /* the state joined the frontier, or got a cheaper route */
    GB_EVENT_EXPAND = 1, /* the state left the frontier */
} gb_event_kind;

typedef struct gb_event {
    gb_event_kind kind; /* what happened */
    gb_state state;     /* the state that it happened to */
    gb_state parent;    /* for GB_EVENT_REACH, the state before it; the start is its own parent */
    double cost;        /* of the route so far, in the units of the objective: g */
    double priority;    /* what orders the frontier, in the same units: f */
} gb_event;

/* Work, in units that are the same on every machine. A solver adds to those that apply to it. */
typedef struct gb_counters {
    uint64_t expanded;    /* nodes taken from the frontier */
    uint64_t reached;     /* nodes put on it */
    uint64_t scanned;     /* edges, or words of cells, looked at */
    uint64_t queue_steps; /* entries that the queue compared or moved */
    uint64_t cleared;     /* entries reset between queries */
    uint64_t reserved[3]; /* zero */
} gb_counters;

struct gb_observer {
    gb_counters counters;                                /* totals, which the solver adds to */
    void (*on_event)(void *self, const gb_event *event); /* NULL when only counters are wanted */
    void *self;                                          /* the first argument of on_event */
};

/* ---- Limits and constants ------------------------------------------------------------------- */

#define GB_MAX_SIDE 65535                 /* rows, or columns */
#define GB_MAX_CELLS (UINT64_C(1) << 28)  /* rows * cols */
#define GB_MAX_STATES (UINT64_C(1) << 31) /* cells times layers of keys, breaks, energy and headings */
#define GB_KEY_KINDS 8                    /* kinds of key, each with its kind of door */
#define GB_SQRT2 1.41421356237309504880   /* the usual length of a diagonal step */
#define GB_UNLIMITED_ENERGY (-1)          /* for gb_rules.energy */
#define GB_ANY_ROUTE INFINITY             /* for gb_solver.bound: it finds a route, at any cost */

/* ---- Helpers for the world, memory and paths ------------------------------------------------ */

static inline bool gb_same_cell(gb_cell a, gb_cell b) { return a.row == b.row && a.col == b.col; }

static inline size_t gb_cell_count(const gb_world *world) {
    return (size_t)world->rows * (size_t)world->cols;
}

static inline bool gb_contains(const gb_world *world, gb_cell cell) {
    /* As unsigned, a negative number is huge, so one test checks both ends. */
    return (uint32_t)cell.row < (uint32_t)world->rows && (uint32_t)cell.col < (uint32_t)world->cols;
}

/* The index of a cell in `tiles`, `costs` or a field. */
static inline size_t gb_index(const gb_world *world, gb_cell cell) {
    return (size_t)cell.row * (size_t)world->cols + (size_t)cell.col;
}

/* The inverse of gb_index. */
static inline gb_cell gb_cell_at(const gb_world *world, size_t index) {
    gb_cell cell = {(int32_t)(index / (size_t)world->cols), (int32_t)(index % (size_t)world->cols)};
    return cell;
}

/* True for a cell that is on the map and is not a wall. */
static inline bool gb_is_open(const gb_world *world, gb_cell cell) {
    return gb_contains(world, cell) && world->tiles[gb_index(world, cell)] != GB_TILE_WALL;
}

static inline double gb_cost(const gb_world *world, gb_cell cell) {
    return world->costs ? world->costs[gb_index(world, cell)] : 1.0;
}

static inline double gb_rules_diagonal_cost(const gb_rules *rules) {
    double length;
    memcpy(&length, rules->diagonal_cost_bytes, sizeof length);
    return length == 0 ? GB_SQRT2 : length;
}

/* From 1 to 2. */
static inline void gb_rules_set_diagonal_cost(gb_rules *rules, double length) {
    double stored = length == GB_SQRT2 ? 0 : length;
    memcpy(rules->diagonal_cost_bytes, &stored, sizeof stored);
}

/* The length of a diagonal step. A straight one has length 1. */
static inline double gb_diagonal_cost(const gb_world *world) { return gb_rules_diagonal_cost(&world->rules); }

/* The cost that a step between two neighbours on the map pays for each unit of its length. */
static inline double gb_step_cost(const gb_world *world, gb_cell from, gb_cell to, bool diagonal) {
    gb_pricing pricing = world->rules.pricing;
    if (pricing == GB_PRICING_ENTER) return gb_cost(world, to);
    if (pricing == GB_PRICING_LEAVE) return gb_cost(world, from);

    /* Whole costs could overflow a sum. Two sums give the way back the same price, to the last bit. */
    double end_quarters = gb_cost(world, from) / 4 + gb_cost(world, to) / 4;
    double shoulder_quarters = 0;
    int cells = 2;
    gb_cell shoulders[2] = {{from.row, to.col}, {to.row, from.col}};
    for (int i = 0; i < 2 && diagonal && pricing == GB_PRICING_AREA; i++) {
        if (!gb_is_open(world, shoulders[i])) continue;
        shoulder_quarters += gb_cost(world, shoulders[i]) / 4;
        cells++;
    }
    return (end_quarters + shoulder_quarters) / cells * 4;
}

/* What that step adds to a path under GB_MINIMIZE_COST. A solver that prices its steps with this, and
 * estimates with gb_diagonal_cost, can claim GB_PRICE_RULES. */
static inline double gb_step_price(const gb_world *world, gb_cell from, gb_cell to, bool diagonal) {
    return gb_step_cost(world, from, to, diagonal) * (diagonal ? gb_diagonal_cost(world) : 1);
}

static inline bool gb_is_key(uint8_t tile) { return tile / GB_KEY_KINDS * GB_KEY_KINDS == GB_TILE_KEY; }

static inline bool gb_is_door(uint8_t tile) { return tile / GB_KEY_KINDS * GB_KEY_KINDS == GB_TILE_DOOR; }

/* A zeroed array, or NULL. */
static inline void *gb_allocate(const gb_allocator *allocator, size_t count, size_t item_size) {
    if (item_size != 0 && count > SIZE_MAX / item_size) return NULL;
    return allocator->allocate(allocator->self, count * item_size);
}

/* The new part is not zeroed. After NULL, the old block is still valid. */
static inline void *gb_resize(const gb_allocator *allocator, void *block, size_t count, size_t item_size) {
    if (item_size != 0 && count > SIZE_MAX / item_size) return NULL;
    return allocator->resize(allocator->self, block, count * item_size);
}

static inline void gb_release(const gb_allocator *allocator, void *block) {
    if (block) allocator->release(allocator->self, block);
}

/* Makes room for `length` cells in all. Like gb_path_append, returns false if there is no memory. */
static inline bool gb_path_reserve(gb_path *path, size_t length) {
    return length <= path->capacity || path->grow(path, length);
}

static inline bool gb_path_append(gb_path *path, gb_cell cell) {
    if (!gb_path_reserve(path, path->length + 1)) return false;
    path->cells[path->length++] = cell;
    return true;
}

/* For a path that was collected by walking back from the goal. */
static inline void gb_path_reverse(gb_path *path) {
    for (size_t front = 0, back = path->length; front + 1 < back; front++, back--) {
        gb_cell kept = path->cells[front];
        path->cells[front] = path->cells[back - 1];
        path->cells[back - 1] = kept;
    }
}

/* ---- Exporting a solver --------------------------------------------------------------------- */

#define GB_ABI_VERSION 1
#define GB_API __attribute__((visibility("default")))

/* The one symbol that a plug-in exports. */
GB_API const gb_solver *gridbench_solver(void);

/* Defines it, in C: GB_PLUGIN(.name = "mine", .features = GB_FOUR_MOVES, .solve = solve) */
#define GB_PLUGIN(...)                                                       \
    const gb_solver *gridbench_solver(void) {                                \
        static const gb_solver descriptor = {GB_SOLVER_HEADER, __VA_ARGS__}; \
        return &descriptor;                                                  \
    }
#define GB_SOLVER_HEADER .abi_version = GB_ABI_VERSION, .size = sizeof(gb_solver)

#ifdef __cplusplus
}
#endif
#endif
