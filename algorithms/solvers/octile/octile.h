/* Cells, headings and costs for the solvers that take 8 moves at unit cost. */
#pragma once

#include <gridbench/solver.h>
#include <stdlib.h>

#include "solvers/cpu.h"
#include "solvers/packed_cell.h"

/* Costs are whole numbers, so routes of equal length tie exactly. 47321 / 33461 is a convergent of the
 * square root of 2, off by 2.3e-10 of it: the route that is cheapest in these units is within that of
 * the optimum, however long. No route on the largest map costs 2^44. */
#define GB_STRAIGHT UINT64_C(33461)
#define GB_DIAGONAL UINT64_C(47321)

/* The same for a diagonal of any length. A straight step costs from 2^15 up to GB_MAX_STRAIGHT. */
typedef struct gb_step_prices {
    uint64_t straight, diagonal;
} gb_step_prices;

#define GB_USUAL_PRICES ((gb_step_prices){GB_STRAIGHT, GB_DIAGONAL})
#define GB_MAX_STRAIGHT (UINT64_C(1) << 16)

static inline double gb_in_steps(uint64_t cost) { return (double)cost / (double)GB_STRAIGHT; }

/* Headings go clockwise from east. Quadrant q is the diagonal between heading q and the next. */
enum { GB_HEADINGS = 4 };

GB_INLINE unsigned gb_right_of(unsigned heading) { return (heading + 1) % GB_HEADINGS; }
GB_INLINE unsigned gb_left_of(unsigned heading) { return (heading + 3) % GB_HEADINGS; }

GB_INLINE gb_cell gb_heading_step(unsigned heading) {
    static const gb_cell steps[GB_HEADINGS] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    return steps[heading];
}

GB_INLINE gb_cell gb_quadrant_step(unsigned quadrant) {
    static const gb_cell steps[GB_HEADINGS] = {{1, 1}, {1, -1}, {-1, -1}, {-1, 1}};
    return steps[quadrant];
}

GB_INLINE gb_cell gb_add_steps(gb_cell cell, gb_cell step, int32_t count) {
    return (gb_cell){cell.row + step.row * count, cell.col + step.col * count};
}

/* The same steps, as what to add to a packed cell. */
GB_INLINE gb_packed_cell gb_packed_heading_step(unsigned heading) {
    static const int32_t steps[GB_HEADINGS] = {1, 0x10000, -1, -0x10000};
    return (gb_packed_cell)steps[heading];
}

GB_INLINE gb_packed_cell gb_packed_quadrant_step(unsigned quadrant) {
    static const int32_t steps[GB_HEADINGS] = {0x10000 + 1, 0x10000 - 1, -0x10000 - 1, -0x10000 + 1};
    return (gb_packed_cell)steps[quadrant];
}

/* The cost between two cells with nothing in the way. */
GB_INLINE uint64_t gb_octile_at(gb_step_prices prices, gb_cell a, gb_cell b) {
    uint64_t rows = (uint64_t)abs(a.row - b.row), cols = (uint64_t)abs(a.col - b.col);
    return (rows + cols) * prices.straight -
           (rows < cols ? rows : cols) * (2 * prices.straight - prices.diagonal);
}

GB_INLINE uint64_t gb_octile(gb_cell a, gb_cell b) { return gb_octile_at(GB_USUAL_PRICES, a, b); }

/* Writes the `count` cells after `from`, and returns their end. It writes four at a time, so there must be
 * room for GB_RUN_SLACK more. */
enum { GB_RUN_SLACK = 4 };

GB_INLINE gb_cell *gb_write_run(gb_cell *cells, gb_cell from, gb_cell step, int32_t count) {
    typedef int32_t two_cells __attribute__((vector_size(16), aligned(4), may_alias));
    two_cells stride = {step.row, step.col, step.row, step.col};
    two_cells next = (two_cells){from.row, from.col, from.row + step.row, from.col + step.col} + stride;
    stride += stride;
    int32_t written = 0;
    do {
        *(two_cells *)(cells + written) = next;
        *(two_cells *)(cells + written + 2) = next + stride;
        next += stride + stride;
        written += GB_RUN_SLACK;
    } while (written < count);
    return cells + count;
}
