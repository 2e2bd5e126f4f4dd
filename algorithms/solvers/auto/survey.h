/* What a map is like, from a fixed sample of its cells. */
#pragma once

#include <gridbench/solver.h>

/* Shares are of the open cells. */
typedef struct gb_survey {
    double junctions; /* those with more than two straight moves */
    double bends;     /* those of a corridor at which it turns or ends */
    double mean_cost;
    double joined_walls; /* of the walls: those that have two or more beside them */
} gb_survey;

gb_survey gb_survey_world(const gb_world *world);

/* The cells of the sample, for any count of them, are spread evenly. */
static inline gb_cell gb_sampled_cell(const gb_world *world, uint32_t number) {
    /* The steps of two irrational numbers, which fall in no row or column more often than in another. */
    uint32_t down = number * UINT32_C(0xC13FA9A9), across = number * UINT32_C(0x91E10DA5);
    return (gb_cell){(int32_t)((uint64_t)down * (uint64_t)world->rows >> 32),
                     (int32_t)((uint64_t)across * (uint64_t)world->cols >> 32)};
}
