/* A problem as plain arrays, which may be changed freely and checked only when it is built. */
#pragma once

#include "support/random.h"
#include "workload/problem.h"

typedef struct {
    int32_t rows, cols;
    uint8_t *tiles;
    double *costs; /* NULL while every cell costs 1 */
    gb_rules rules;
    LIST(gb_teleporter) teleporters;
    step_list steps;
} sketch;

typedef enum { AXIS_ROWS, AXIS_COLS } axis;

/* Open, with no steps. */
sketch sketch_create(int32_t rows, int32_t cols, gb_rules rules);
sketch sketch_of(const problem *instance);
sketch sketch_clone(const sketch *original);
void sketch_free(sketch *draft);

/* False if it is not a legal world. */
bool sketch_build(const sketch *draft, problem *built);

static inline size_t sketch_cells(const sketch *draft) { return (size_t)draft->rows * (size_t)draft->cols; }

static inline int32_t sketch_side(const sketch *draft, axis along) {
    return along == AXIS_ROWS ? draft->rows : draft->cols;
}

static inline bool sketch_contains(const sketch *draft, gb_cell cell) {
    return cell.row >= 0 && cell.row < draft->rows && cell.col >= 0 && cell.col < draft->cols;
}

static inline size_t sketch_index(const sketch *draft, gb_cell cell) {
    return (size_t)cell.row * (size_t)draft->cols + (size_t)cell.col;
}

static inline double sketch_cost(const sketch *draft, size_t index) {
    return draft->costs ? draft->costs[index] : 1;
}

void sketch_set_cost(sketch *draft, size_t index, double cost);
void sketch_add_query(sketch *draft, gb_query query);
void sketch_remove_steps(sketch *draft, size_t first, size_t count);

gb_cell random_cell(const sketch *draft, rng *random);
/* A wall only if it cannot find anything else. */
gb_cell random_open_cell(const sketch *draft, rng *random);

/* A copy without these rows or columns. Endpoints and teleporters on them move to the nearest cell
 * that is left, which is opened for them; edits of them are dropped. */
sketch sketch_without_lines(const sketch *original, axis along, int32_t first, int32_t count);
