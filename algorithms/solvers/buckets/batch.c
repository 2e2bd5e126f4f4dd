#include "solvers/buckets/batch.h"

#if GB_HAS_VECTOR_PATH
#include <immintrin.h>
#endif

/* Where the cost of a move is read. */
typedef enum { FREE_OF_COSTS, CELL_LEFT, CELL_ENTERED, BYTE_ENTERED } pricing;

/* Fills in the offers of a cell's moves, and returns the set of directions that would lower a distance.
 * Unless it is test_legal_moves, it also tries moves that are not legal. */
typedef unsigned move_test(const gb_labels *labels, pricing prices, size_t from, double distance,
                           double *offers);

GB_INLINE unsigned legal_moves(const gb_labels *labels, size_t from) {
    return labels->map->legal[labels->map->open_around[from]];
}

GB_INLINE unsigned test_move(const gb_labels *labels, pricing prices, size_t from, double distance,
                             double *offers, unsigned direction) {
    size_t to = from + labels->map->offset[direction];
    double price = labels->map->length[direction];
    if (prices == BYTE_ENTERED)
        price *= labels->map->byte_costs[to];
    else if (prices != FREE_OF_COSTS)
        price *= labels->costs[prices == CELL_LEFT ? from : to];
    offers[direction] = distance + price;
    return (unsigned)(distance + price + labels->slack < gb_label(labels, to)) << direction;
}

/* For the first and last rows: the only test that never looks off the map. */
static unsigned test_legal_moves(const gb_labels *labels, pricing prices, size_t from, double distance,
                                 double *offers) {
    unsigned passed = 0;
    for (unsigned rest = legal_moves(labels, from); rest; rest &= rest - 1)
        passed |= test_move(labels, prices, from, distance, offers, (unsigned)__builtin_ctz(rest));
    return passed;
}

GB_INLINE unsigned test_all_moves(const gb_labels *labels, pricing prices, size_t from, double distance,
                                  double *offers) {
    unsigned passed = 0;
    GB_UNROLL
    for (unsigned direction = 0; direction < GB_COMPASS; direction++)
        passed |= test_move(labels, prices, from, distance, offers, direction);
    return passed;
}

GB_INLINE void list_priced_moves(const gb_labels *shared, pricing prices, gb_cell_batch *restrict batch,
                                 move_test *test_inner_cell) {
    typedef uint32_t cell_indices __attribute__((vector_size(GB_COMPASS * sizeof(uint32_t))));
    const gb_labels labels = *shared; /* a copy, which no store to the batch can be thought to change */
    const gb_bucket_map *map = labels.map;
    cell_indices offsets;
    memcpy(&offsets, map->offset, sizeof offsets);
    size_t margin = (size_t)map->offset[GB_COMPASS - 1], listed = 0;
    size_t inner_count = labels.cell_count > 2 * margin ? labels.cell_count - 2 * margin : 0;
    for (size_t place = 0, count = batch->count; place < count; place++) {
        size_t from = batch->cells[place].index;
        double distance = batch->cells[place].priority, *offers = &batch->offers[place * GB_COMPASS];
        unsigned passed =
            GB_LIKELY(from - margin < inner_count)
                ? test_inner_cell(&labels, prices, from, distance, offers) & legal_moves(&labels, from)
                : test_legal_moves(shared, prices, from, distance, offers);
        cell_indices targets = offsets + (uint32_t)from;
        memcpy(&batch->targets[place * GB_COMPASS], &targets, sizeof targets);

        /* Eight moves are written, of which the next cell overwrites those that did not pass. */
        uint64_t moves;
        memcpy(&moves, map->members[passed], sizeof moves);
        moves += place * GB_COMPASS * UINT64_C(0x0101010101010101);
        memcpy(&batch->improving[listed], &moves, sizeof moves);
        listed += map->member_count[passed];
    }
    batch->improving_count = listed;
}

GB_INLINE void list_moves(const gb_labels *labels, gb_cell_batch *batch, move_test *test) {
    if (!labels->costs)
        list_priced_moves(labels, FREE_OF_COSTS, batch, test);
    else if (labels->backward)
        list_priced_moves(labels, CELL_LEFT, batch, test);
    else if (labels->map->byte_costs)
        list_priced_moves(labels, BYTE_ENTERED, batch, test);
    else
        list_priced_moves(labels, CELL_ENTERED, batch, test);
}

#if GB_HAS_VECTOR_PATH
/* The values of four neighbours: directions 0 to 3 in half 0, and 4 to 7 in half 1. */
GB_VECTOR_PATH GB_INLINE __m256d load_half(const double *centre, ptrdiff_t cols, size_t half) {
    if (half == 0) return _mm256_blend_pd(_mm256_loadu_pd(centre - cols - 1), _mm256_set1_pd(centre[-1]), 8);
    return _mm256_blend_pd(_mm256_loadu_pd(centre + cols - 2), _mm256_set1_pd(centre[1]), 1);
}

GB_VECTOR_PATH GB_INLINE __m256d load_half_of_bytes(const uint8_t *centre, ptrdiff_t cols, size_t half) {
    int32_t four;
    memcpy(&four, half == 0 ? centre - cols - 1 : centre + cols - 2, sizeof four);
    __m128i bytes = _mm_cvtsi32_si128(four);
    bytes = half == 0 ? _mm_insert_epi8(bytes, centre[-1], 3) : _mm_insert_epi8(bytes, centre[1], 0);
    return _mm256_cvtepi32_pd(_mm_cvtepu8_epi32(bytes));
}

GB_VECTOR_PATH GB_INLINE unsigned test_with_avx2(const gb_labels *labels, pricing prices, size_t from,
                                                 double distance, double *offers) {
    ptrdiff_t cols = labels->map->offset[GB_COMPASS_DOWN];
    __m256d veil = _mm256_castsi256_pd(_mm256_set1_epi64x((long long)labels->veil));
    unsigned passed = 0;
    for (size_t half = 0; half < 2; half++) {
        __m256d price = _mm256_loadu_pd(&labels->map->length[4 * half]);
        if (prices == CELL_LEFT) price *= labels->costs[from];
        if (prices == CELL_ENTERED) price *= load_half(&labels->costs[from], cols, half);
        if (prices == BYTE_ENTERED) price *= load_half_of_bytes(&labels->map->byte_costs[from], cols, half);
        __m256d offered = distance + price,
                known = _mm256_xor_pd(load_half(&labels->distances[from], cols, half), veil);
        _mm256_storeu_pd(&offers[4 * half], offered);
        passed |= (unsigned)_mm256_movemask_pd(_mm256_cmp_pd(offered + labels->slack, known, _CMP_LT_OQ))
                  << 4 * half;
    }
    return passed;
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
