/* Families cut from a height map. The heights are value noise (random numbers on a coarse lattice,
 * blended in between) at three scales, in integers so that every platform agrees. */
#include <string.h>

#include "support/memory.h"
#include "workload/generate/canvas.h"

enum { HEIGHTS = 256, OCTAVES = 3, BLEND_ONE = 256 };

/* One scale of noise. The lattice is never stored: a point's value is a hash of its place. */
typedef struct {
    uint64_t seed;
    int32_t period;
    uint32_t *ease; /* for each offset within a period, the weight of the far end */
} octave;

static octave octave_create(rng *random, int32_t period) {
    octave noise = {rng_next(random), period, must_allocate((size_t)period, sizeof(uint32_t))};
    for (int32_t offset = 0; offset < period; offset++) {
        uint32_t t = (uint32_t)(offset * BLEND_ONE / period);
        noise.ease[offset] = t * t * (3 * BLEND_ONE - 2 * t) / (BLEND_ONE * BLEND_ONE);
    }
    return noise;
}

static uint32_t lattice_value(const octave *noise, int32_t row, int32_t col) {
    rng hash = {noise->seed ^ ((uint64_t)row << 32 | (uint64_t)col)};
    return (uint32_t)(rng_next(&hash) >> 48);
}

static uint32_t blend(uint32_t near, uint32_t far, uint32_t weight) {
    return (near * (BLEND_ONE - weight) + far * weight) / BLEND_ONE;
}

static uint32_t value_on_lattice_column(const octave *noise, int32_t row, int32_t column) {
    int32_t above = row / noise->period;
    return blend(lattice_value(noise, above, column), lattice_value(noise, above + 1, column),
                 noise->ease[row % noise->period]);
}

/* Doubles what is in `sums` first, so that each octave counts twice as much as the next. */
static void add_octave_row(const octave *noise, int32_t row, int32_t cols, uint32_t *sums) {
    uint32_t right = value_on_lattice_column(noise, row, 0);
    for (int32_t col = 0, column = 1; col < cols; column++) {
        uint32_t left = right;
        right = value_on_lattice_column(noise, row, column);
        for (int32_t offset = 0; offset < noise->period && col < cols; offset++, col++)
            sums[col] = 2 * sums[col] + blend(left, right, noise->ease[offset]);
    }
}

/* Leaves a height in each tile, and gives each height its rank: the share of the map below it. */
static void raise_heights(map_canvas *canvas, double ranks[HEIGHTS]) {
    int32_t cols = canvas->recipe.cols;
    octave octaves[OCTAVES];
    for (int i = 0; i < OCTAVES; i++)
        octaves[i] = octave_create(&canvas->random, (canvas->recipe.room + (1 << i) - 1) >> i);

    size_t counts[HEIGHTS] = {0};
    uint32_t *sums = must_allocate((size_t)cols, sizeof *sums);
    for (int32_t row = 0; row < canvas->recipe.rows; row++) {
        memset(sums, 0, (size_t)cols * sizeof *sums);
        for (int i = 0; i < OCTAVES; i++) add_octave_row(&octaves[i], row, cols, sums);
        uint8_t *heights = canvas_at(canvas, (gb_cell){row, 0});
        for (int32_t col = 0; col < cols; col++) {
            heights[col] = (uint8_t)(sums[col] / ((1 << OCTAVES) - 1) >> 8);
            counts[heights[col]]++;
        }
    }
    free(sums);
    for (int i = 0; i < OCTAVES; i++) free(octaves[i].ease);

    size_t below = 0;
    for (int height = 0; height < HEIGHTS; below += counts[height++])
        ranks[height] = ((double)below + (double)counts[height] / 2) / (double)gb_cell_count(canvas->world);
}

/* The highest ground becomes wall. The rest is split into bands of equal area, a cost to each. */
static bool paint_bands(map_canvas *canvas, const double *band_costs, size_t bands) {
    double *costs = bands > 0 ? gb_world_draft_costs(canvas->world) : NULL;
    if (bands > 0 && !costs) return false;
    double ranks[HEIGHTS], open_share = 1 - canvas->recipe.density;
    raise_heights(canvas, ranks);
    for (size_t index = 0; index < gb_cell_count(canvas->world); index++) {
        double rank = ranks[canvas->tiles[index]];
        canvas->tiles[index] = rank < open_share ? GB_TILE_OPEN : GB_TILE_WALL;
        if (!costs || rank >= open_share) continue;
        size_t band = (size_t)(rank / open_share * (double)bands);
        costs[index] = band_costs[band < bands ? band : bands - 1];
    }
    return true;
}

bool paint_caves(map_canvas *canvas) { return paint_bands(canvas, NULL, 0); }

bool paint_terrain(map_canvas *canvas) {
    static const double costs[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    return paint_bands(canvas, costs, COUNT_OF(costs));
}

bool paint_plateaus(map_canvas *canvas) {
    static const double costs[] = {0, 0, 1, 2, 3};
    return paint_bands(canvas, costs, COUNT_OF(costs));
}
