#include "solvers/auto/survey.h"

#include "world/moves.h"

enum { MAX_SAMPLES = 512, CELLS_PER_SAMPLE = 4 };

static void add_cell(gb_survey *sum, const gb_world *world, gb_cell cell) {
    int moves = 0;
    gb_cell offsets = {0, 0};
    for (unsigned move = 0; move < STRAIGHT_MOVES; move++) {
        if (!gb_is_open(world, cell_after(cell, move))) continue;
        offsets = cell_after(offsets, move);
        moves++;
    }
    if (!gb_is_open(world, cell)) {
        sum->joined_walls += moves <= 2;
        return;
    }
    sum->junctions += moves > 2;
    sum->bends += moves <= 2 && (offsets.row != 0 || offsets.col != 0);
    sum->mean_cost += gb_cost(world, cell) / MAX_SAMPLES;
}

gb_survey gb_survey_world(const gb_world *world) {
    gb_survey sum = {0};
    double open = 0, samples = fmin(ceil((double)gb_cell_count(world) / CELLS_PER_SAMPLE), MAX_SAMPLES);
    for (uint32_t number = 0; number < samples; number++) {
        gb_cell cell = gb_sampled_cell(world, number);
        open += gb_is_open(world, cell);
        add_cell(&sum, world, cell);
    }
    if (open == 0) return (gb_survey){.junctions = 1, .mean_cost = world->least_cost};
    return (gb_survey){sum.junctions / open, sum.bends / open, sum.mean_cost / open * MAX_SAMPLES,
                       sum.joined_walls / fmax(samples - open, 1)};
}
