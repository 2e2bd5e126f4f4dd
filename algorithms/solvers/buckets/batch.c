#include "solvers/buckets/batch.h"

#if GB_HAS_VECTOR_PATH
#include <immintrin.h>
#endif

/* Given a cell's legal moves as a set of directions, returns those that would lower a distance. */
typedef unsigned move_test(const gb_labels *labels, size_t from, double distance, unsigned legal);

GB_INLINE bool improves(const gb_labels *labels, size_t from, double distance, size_t direction) {
    double offered = distance + gb_move_price(labels, from, direction) + labels->slack;
    return offered < gb_label(labels, from + labels->map->offset[direction]);
}

/* The only test that never looks off the map. */
static unsigned test_legal_moves(const gb_labels *labels, size_t from, double distance, unsigned legal) {
    unsigned passed = 0;
    for (; legal; legal &= legal - 1) {
        unsigned direction = (unsigned)__builtin_ctz(legal);
        passed |= (unsigned)improves(labels, from, distance, direction) << direction;
    }
    return passed;
}

GB_INLINE unsigned test_all_moves(const gb_labels *labels, size_t from, double distance, unsigned legal) {
    unsigned passed = 0;
#pragma GCC unroll 8
    for (unsigned direction = 0; direction < GB_COMPASS; direction++)
        passed |= (unsigned)improves(labels, from, distance, direction) << direction;
    return passed & legal;
}

GB_INLINE void list_moves(const gb_labels *shared, gb_cell_batch *batch, move_test *test_inner_cell) {
    const gb_labels labels = *shared; /* a copy, which no store to the batch can be thought to change */
    const gb_bucket_map *map = labels.map;
    size_t margin = (size_t)map->offset[GB_COMPASS - 1], count = batch->count, listed = 0;
    for (size_t place = 0; place < count; place++) {
        size_t from = batch->cells[place].index;
        double distance = batch->cells[place].priority;
        unsigned legal = map->legal[map->open_around[from]];
        unsigned passed = GB_LIKELY(from >= margin && from + margin < labels.cell_count)
                              ? test_inner_cell(&labels, from, distance, legal)
                              : test_legal_moves(shared, from, distance, legal);

        /* Eight moves are written, of which the next cell overwrites those that did not pass. */
        uint64_t moves;
        memcpy(&moves, map->members[passed], sizeof moves);
        moves += place * GB_COMPASS * UINT64_C(0x0101010101010101);
        memcpy(&batch->moves[listed], &moves, sizeof moves);
        listed += map->member_count[passed];
    }
    batch->move_count = listed;
}

#if GB_HAS_VECTOR_PATH
/* The values of four neighbours: directions 0 to 3 in half 0, and 4 to 7 in half 1. */
GB_VECTOR_PATH GB_INLINE __m256d load_half(const double *centre, ptrdiff_t cols, size_t half) {
    if (half == 0) return _mm256_blend_pd(_mm256_loadu_pd(centre - cols - 1), _mm256_set1_pd(centre[-1]), 8);
    return _mm256_blend_pd(_mm256_loadu_pd(centre + cols - 2), _mm256_set1_pd(centre[1]), 1);
}

GB_VECTOR_PATH GB_INLINE unsigned test_with_avx2(const gb_labels *labels, size_t from, double distance,
                                                 unsigned legal) {
    ptrdiff_t cols = labels->map->offset[6];
    __m256d veil = _mm256_castsi256_pd(_mm256_set1_epi64x((long long)labels->veil));
    unsigned passed = 0;
    for (size_t half = 0; half < 2; half++) {
        __m256d price = _mm256_loadu_pd(&labels->map->length[4 * half]);
        if (labels->entry_costs)
            price *= load_half(&labels->entry_costs[from], cols, half);
        else if (labels->exit_costs)
            price *= labels->exit_costs[from];
        __m256d known = _mm256_xor_pd(load_half(&labels->distances[from], cols, half), veil);
        __m256d better = _mm256_cmp_pd(distance + price + labels->slack, known, _CMP_LT_OQ);
        passed |= (unsigned)_mm256_movemask_pd(better) << 4 * half;
    }
    return passed & legal;
}

GB_VECTOR_PATH static void list_moves_with_avx2(const gb_labels *labels, gb_cell_batch *batch) {
    list_moves(labels, batch, test_with_avx2);
}
#endif

void gb_find_improving_moves(const gb_labels *labels, gb_cell_batch *batch) {
#if GB_HAS_VECTOR_PATH
    if (labels->map->vector_path) {
        list_moves_with_avx2(labels, batch);
        return;
    }
#endif
    list_moves(labels, batch, test_all_moves);
}
