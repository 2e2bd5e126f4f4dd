#include "solvers/buckets/batch.h"

#if GB_HAS_VECTOR_PATH
#include <immintrin.h>
#endif

/* Where the cost of a move is read. */
typedef enum { UNIT_COSTS, CELL_LEFT, CELL_ENTERED, BYTE_ENTERED, BOTH_CELLS, FOUR_CELLS } pricing;

/* Fills in the distance that each move of a cell would give, and returns the set of directions that would
 * lower a distance. Every test but test_legal_moves also tries moves that are not legal. */
typedef unsigned move_test(const gb_distance_table *table, pricing prices, size_t from, double distance,
                           double *new_distances);

GB_INLINE unsigned legal_moves(const gb_distance_table *table, size_t from) {
    return table->map->legal[table->map->open_around[from]];
}

/* As gb_step_cost under GB_PRICING_AREA. */
GB_INLINE double area_cost(const gb_distance_table *table, size_t from, size_t to, unsigned direction) {
    static const double inverses[] = {4.0 / 2, 4.0 / 3, 4.0 / 4};
    double quarters = table->costs[from] / 4 + table->costs[to] / 4;
    if (GB_DIRECTION_ROW[direction] == 0 || GB_DIRECTION_COL[direction] == 0) return quarters * 2;
    const unsigned shoulders[2] = {GB_DIRECTION_ROW[direction] < 0 ? GB_DIRECTION_UP : GB_DIRECTION_DOWN,
                                   GB_DIRECTION_COL[direction] < 0 ? GB_DIRECTION_LEFT : GB_DIRECTION_RIGHT};
    unsigned count = 0;
    for (size_t i = 0; i < 2; i++) {
        unsigned is_open = table->map->open_around[from] >> shoulders[i] & 1;
        quarters += table->costs[from + table->map->offset[shoulders[i]]] * (is_open * 0.25);
        count += is_open;
    }
    return quarters * inverses[count];
}

GB_INLINE unsigned test_move(const gb_distance_table *table, pricing prices, size_t from, double distance,
                             double *new_distances, unsigned direction) {
    size_t to = from + table->map->offset[direction];
    double price = table->map->length[direction];
    if (prices == BYTE_ENTERED)
        price *= table->map->byte_costs[to];
    else if (prices == BOTH_CELLS)
        price *= table->costs[from] / 2 + table->costs[to] / 2;
    else if (prices == FOUR_CELLS)
        price *= area_cost(table, from, to, direction);
    else if (prices != UNIT_COSTS)
        price *= table->costs[prices == CELL_LEFT ? from : to];
    new_distances[direction] = distance + price;
    return (unsigned)(distance + price + table->tolerance < gb_distance_at(table, to)) << direction;
}

/* For the first and last rows: the only test that never looks off the map. */
static unsigned test_legal_moves(const gb_distance_table *table, pricing prices, size_t from, double distance,
                                 double *new_distances) {
    unsigned passed = 0;
    for (unsigned rest = legal_moves(table, from); rest; rest &= rest - 1)
        passed |= test_move(table, prices, from, distance, new_distances, (unsigned)__builtin_ctz(rest));
    return passed;
}

GB_INLINE unsigned test_all_moves(const gb_distance_table *table, pricing prices, size_t from,
                                  double distance, double *new_distances) {
    unsigned passed = 0;
    GB_UNROLL
    for (unsigned direction = 0; direction < GB_DIRECTIONS; direction++)
        passed |= test_move(table, prices, from, distance, new_distances, direction);
    return passed;
}

GB_INLINE void list_priced_moves(const gb_distance_table *shared, pricing prices,
                                 gb_cell_batch *restrict batch, move_test *test_inner_cell) {
    typedef uint32_t cell_indices __attribute__((vector_size(GB_DIRECTIONS * sizeof(uint32_t))));
    const gb_distance_table table = *shared; /* a local copy, which stores to the batch cannot alias */
    const gb_bucket_map *map = table.map;
    cell_indices offsets;
    memcpy(&offsets, map->offset, sizeof offsets);
    size_t margin = (size_t)map->offset[GB_DIRECTIONS - 1], listed = 0;
    size_t inner_count = table.cell_count > 2 * margin ? table.cell_count - 2 * margin : 0;
    for (size_t slot = 0, count = batch->count; slot < count; slot++) {
        size_t from = batch->cells[slot].index;
        double distance = batch->cells[slot].priority,
               *new_distances = &batch->new_distances[slot * GB_DIRECTIONS];
        unsigned passed =
            GB_LIKELY(from - margin < inner_count)
                ? test_inner_cell(&table, prices, from, distance, new_distances) & legal_moves(&table, from)
                : test_legal_moves(shared, prices, from, distance, new_distances);
        cell_indices targets = offsets + (uint32_t)from;
        memcpy(&batch->targets[slot * GB_DIRECTIONS], &targets, sizeof targets);

        /* Eight moves are written, of which the next cell overwrites those that did not pass. */
        uint64_t moves;
        memcpy(&moves, map->members[passed], sizeof moves);
        moves += slot * GB_DIRECTIONS * UINT64_C(0x0101010101010101);
        memcpy(&batch->improving[listed], &moves, sizeof moves);
        listed += map->member_count[passed];
    }
    batch->improving_count = listed;
}

GB_NOINLINE void list_moves_by_mean(const gb_distance_table *table, gb_cell_batch *batch) {
    if (table->pricing == GB_PRICING_AREA)
        list_priced_moves(table, FOUR_CELLS, batch, test_all_moves);
    else
        list_priced_moves(table, BOTH_CELLS, batch, test_all_moves);
}

GB_INLINE void list_moves(const gb_distance_table *table, gb_cell_batch *batch, move_test *test) {
    if (!table->costs)
        list_priced_moves(table, UNIT_COSTS, batch, test);
    else if (table->pricing == GB_PRICING_ENTER && table->map->byte_costs)
        list_priced_moves(table, BYTE_ENTERED, batch, test);
    else if (table->pricing == GB_PRICING_ENTER)
        list_priced_moves(table, CELL_ENTERED, batch, test);
    else if (table->pricing == GB_PRICING_LEAVE)
        list_priced_moves(table, CELL_LEFT, batch, test);
    else
        list_moves_by_mean(table, batch);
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

GB_VECTOR_PATH GB_INLINE unsigned test_with_avx2(const gb_distance_table *table, pricing prices, size_t from,
                                                 double distance, double *new_distances) {
    ptrdiff_t cols = table->map->offset[GB_DIRECTION_DOWN];
    __m256d xor_mask = _mm256_castsi256_pd(_mm256_set1_epi64x((long long)table->xor_mask));
    unsigned passed = 0;
    for (size_t half = 0; half < 2; half++) {
        __m256d price = _mm256_loadu_pd(&table->map->length[4 * half]);
        if (prices == CELL_LEFT) price *= table->costs[from];
        if (prices == CELL_ENTERED) price *= load_half(&table->costs[from], cols, half);
        if (prices == BYTE_ENTERED) price *= load_half_of_bytes(&table->map->byte_costs[from], cols, half);
        __m256d new_distance = distance + price,
                old_distance = _mm256_xor_pd(load_half(&table->distances[from], cols, half), xor_mask);
        _mm256_storeu_pd(&new_distances[4 * half], new_distance);
        passed |= (unsigned)_mm256_movemask_pd(
                      _mm256_cmp_pd(new_distance + table->tolerance, old_distance, _CMP_LT_OQ))
                  << 4 * half;
    }
    return passed;
}

GB_VECTOR_PATH static void list_moves_with_avx2(const gb_distance_table *table, gb_cell_batch *batch) {
    list_moves(table, batch, test_with_avx2);
}
#endif

void gb_find_improving_moves(const gb_distance_table *table, gb_cell_batch *batch) {
#if GB_HAS_VECTOR_PATH
    if (table->map->vector_path) {
        list_moves_with_avx2(table, batch);
        return;
    }
#endif
    list_moves(table, batch, test_all_moves);
}
