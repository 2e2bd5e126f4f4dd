/* A problem as plain arrays. It may be changed freely, and is validated only when it is built. */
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
} raw_problem;

/* Every cell is open, and there are no steps. */
raw_problem raw_create(int32_t rows, int32_t cols, gb_rules rules);
raw_problem raw_from_problem(const problem *instance);
raw_problem raw_clone(const raw_problem *original);
void raw_free(raw_problem *raw);

/* False if it is not a legal world. */
bool raw_build(const raw_problem *raw, problem *built);

static inline size_t raw_cells(const raw_problem *raw) { return (size_t)raw->rows * (size_t)raw->cols; }

static inline bool raw_contains(const raw_problem *raw, gb_cell cell) {
    return cell.row >= 0 && cell.row < raw->rows && cell.col >= 0 && cell.col < raw->cols;
}

static inline size_t raw_index(const raw_problem *raw, gb_cell cell) {
    return (size_t)cell.row * (size_t)raw->cols + (size_t)cell.col;
}

static inline double raw_cost(const raw_problem *raw, size_t index) {
    return raw->costs ? raw->costs[index] : 1;
}

void raw_set_cost(raw_problem *raw, size_t index, double cost);
void raw_add_query(raw_problem *raw, gb_query query);
void raw_remove_steps(raw_problem *raw, size_t first, size_t count);

/* Cheap picks that need no built world. Their draws are part of what `check --seed` means. */
gb_cell random_cell(const raw_problem *raw, rng *random);
/* Gives a wall only if many tries in a row find nothing else. */
gb_cell random_open_cell(const raw_problem *raw, rng *random);
/* Between two cells from random_open_cell, whether or not a route joins them. */
gb_query random_query(const raw_problem *raw, rng *random);
