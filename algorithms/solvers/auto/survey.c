#include "solvers/auto/survey.h"

#include "world/moves.h"

enum { SAMPLES = 512 };

gb_survey gb_survey_world(const gb_world *world) {
    gb_survey sum = {0};
    double open = 0;
    for (uint32_t number = 0; number < SAMPLES; number++) {
        gb_cell cell = gb_sampled_cell(world, number), next, offsets = {0, 0};
        if (!gb_is_open(world, cell)) continue;
        int moves = 0;
        for (unsigned move = 0; moves <= 2 && move < (unsigned)world->rules.moves; move++) {
            if (!try_step(world, false, cell, move, &next) || !gb_is_open(world, next)) continue;
            offsets = cell_after(offsets, move);
            moves++;
        }
        open++;
        sum.junctions += moves > 2;
        sum.bends += moves <= 2 && (offsets.row != 0 || offsets.col != 0);
        sum.mean_cost += gb_cost(world, cell) / SAMPLES;
    }
    if (open == 0) return (gb_survey){.junctions = 1, .mean_cost = world->least_cost};
    return (gb_survey){sum.junctions / open, sum.bends / open, sum.mean_cost / open * SAMPLES};
}
