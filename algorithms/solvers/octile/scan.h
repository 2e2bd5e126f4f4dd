/* Finding jumps in the bit planes.
 *
 * A sweep walks a quadrant's diagonal. From each cell on it, one ray runs along the quadrant's first
 * heading and one along its second. A ray that meets the end of a wall alongside, or the goal, before it
 * meets a wall ahead is a jump. With AVX2, the eight rays from four cells are followed at once. The
 * portable code takes them one by one, and lists the same jumps in the same order. */
#pragma once

#include "solvers/octile/jump_search.h"
#include "solvers/octile/planes.h"

#if GB_HAS_VECTOR_PATH
#include <immintrin.h>
#endif

/* A look takes in GB_STRIP cells. A ray that has met nothing in this many is cut short. */
enum { GB_MOST_LOOKS = 7 };

/* For each set of the eight lanes of a vector, its members in order. */
typedef struct gb_lane_orders {
    uint8_t of[256][8];
} gb_lane_orders;

static inline void gb_lane_orders_fill(gb_lane_orders *orders) {
    for (unsigned set = 0; set < 256; set++)
        for (unsigned left = set, count = 0; left; left &= left - 1)
            orders->of[set][count++] = (uint8_t)__builtin_ctz(left);
}

typedef struct gb_scanner {
    const gb_planes *planes;
    const gb_lane_orders *orders;
    gb_place goal; /* facing east */
    gb_observer *observer;
} gb_scanner;

typedef struct gb_sweep {
    gb_place place; /* facing the quadrant's first heading */
    unsigned quadrant;
    gb_jump source;
} gb_sweep;

/* What to add to a place for a step ahead and to the right. */
#define GB_DIAGONAL_PLACE (UINT64_C(0x10001) - (UINT64_C(0x10001) << 32))

/* Follows one ray. If it is a jump, adds it with its count of straight steps. Like all that follow,
 * returns the new end of the list. Looks are counted from `lead` cells behind the ray's start. */
GB_INLINE gb_jump *gb_scan_ray(const gb_scanner *scanner, unsigned heading, gb_place place, unsigned lead,
                               gb_jump jump, gb_jump *end) {
    gb_plane plane = scanner->planes->toward[heading];
    const uint64_t *word = gb_word_at(plane, place - lead);
    unsigned shift = gb_bit_at(place - lead), looks = 1;
    uint32_t stops = (uint32_t)((word[0] | gb_wall_ends(word[-1]) | gb_wall_ends(word[1])) >> shift) &
                     ~UINT32_C(1) << lead;
    for (; !stops && looks < GB_MOST_LOOKS; looks++) {
        word += plane.pitch;
        stops = (uint32_t)((word[0] | gb_wall_ends(word[-1]) | gb_wall_ends(word[1])) >> shift);
    }
    if (scanner->observer) scanner->observer->counters.scanned += 3 * (uint64_t)looks;

    unsigned stop = (unsigned)__builtin_ctz(stops | UINT32_C(1) << 31), walled = word[0] >> shift >> stop & 1;
    uint32_t open_steps = (looks - 1) * GB_STRIP + stop - lead - walled;
    /* On another line, or behind, the goal is further than any ray can reach. */
    uint32_t to_goal = (uint32_t)gb_turned(scanner->goal, heading) - (uint32_t)place;
    bool arrives = to_goal <= open_steps;
    *end = jump + (arrives ? to_goal : open_steps);
    return end + (arrives | !walled);
}

GB_INLINE gb_jump *gb_scan_sweep_portable(const gb_scanner *scanner, gb_sweep sweep, gb_jump *end) {
    gb_place place = sweep.place;
    for (unsigned steps = 0; steps < GB_LONGEST_DIAGONAL; steps++, place += GB_DIAGONAL_PLACE) {
        gb_jump jump = sweep.source | steps << GB_MARK_DIAGONALS;
        end =
            gb_scan_ray(scanner, sweep.quadrant, place, steps % 4, jump | gb_first_way(sweep.quadrant), end);
        end = gb_scan_ray(scanner, gb_right_of(sweep.quadrant), gb_turned(place, 1), steps % 4,
                          jump | gb_second_way(sweep.quadrant), end);
        /* The cell ahead, the one on the right, and the one between them. */
        const uint64_t *word = gb_word_at(scanner->planes->toward[sweep.quadrant], place);
        if ((word[0] | word[1] | word[1] << 1) >> gb_bit_at(place) & 2) return end;
    }
    *end = gb_diagonal_pause(sweep.source, sweep.quadrant);
    return end + 1;
}

#if GB_HAS_VECTOR_PATH

/* The words of four lines; and the eight rays from four cells, each cell's first and then its second. */
typedef uint64_t gb_words __attribute__((vector_size(32), aligned(8), may_alias));
typedef uint32_t gb_lanes __attribute__((vector_size(32)));

#define GB_LANE_INLINE GB_VECTOR_PATH GB_INLINE

GB_LANE_INLINE gb_words gb_words_at(const uint64_t *words) { return *(const gb_words *)words; }
GB_LANE_INLINE gb_lanes gb_lanes_of(uint32_t first, uint32_t second) {
    return (gb_lanes)((gb_words){0} + (first | (uint64_t)second << 32));
}
GB_LANE_INLINE unsigned gb_lane_signs(gb_lanes lanes) { return (unsigned)_mm256_movemask_ps((__m256)lanes); }

/* The position of the one set bit: the exponent of the lane as a float. */
GB_LANE_INLINE gb_lanes gb_lanes_log2(gb_lanes bit) {
    return ((gb_lanes)_mm256_cvtepi32_ps((__m256i)bit) << 1 >> 24) - 127;
}

GB_LANE_INLINE gb_words gb_stops_at(const uint64_t *words) {
    gb_words left = gb_words_at(words - 1), right = gb_words_at(words + 1);
    return gb_words_at(words) | (left << 1 & ~left) | (right << 1 & ~right);
}

/* Where eight rays are looking. The second rays cross their plane's lines backward. */
typedef struct gb_gaze {
    const uint64_t *first, *second;
    gb_words first_shift, second_shift;
} gb_gaze;

GB_LANE_INLINE gb_lanes gb_gaze_lanes(const gb_gaze *gaze, gb_words first, gb_words second) {
    __m256i reversed =
        _mm256_permute4x64_epi64((__m256i)(second << gaze->second_shift), _MM_SHUFFLE(0, 1, 2, 3));
    return (gb_lanes)_mm256_blend_epi32((__m256i)(first >> gaze->first_shift), reversed, 0xaa);
}

GB_LANE_INLINE gb_lanes gb_gaze_stops(const gb_gaze *gaze) {
    return gb_gaze_lanes(gaze, gb_stops_at(gaze->first), gb_stops_at(gaze->second));
}
GB_LANE_INLINE gb_lanes gb_gaze_walls(const gb_gaze *gaze) {
    return gb_gaze_lanes(gaze, gb_words_at(gaze->first), gb_words_at(gaze->second));
}

/* Not forced inline: the portable copy of a search names it too, in a branch that it never takes. */
GB_VECTOR_PATH static inline gb_jump *gb_scan_sweep_vector(const gb_scanner *scanner, gb_sweep sweep,
                                                           gb_jump *end) {
    const gb_lanes lead = {0, 0, 1, 1, 2, 2, 3, 3}, zero = {0},
                   place_step = gb_lanes_of(0x10001, 1 - 0x10000u);
    gb_plane first_plane = scanner->planes->toward[sweep.quadrant],
             second_plane = scanner->planes->toward[gb_right_of(sweep.quadrant)];
    gb_place goal = gb_turned(scanner->goal, sweep.quadrant), place = sweep.place;
    gb_lanes to_goal =
        gb_lanes_of((uint32_t)goal - (uint32_t)place, (uint32_t)(goal >> 16) - (uint32_t)(place >> 16)) -
        lead * place_step;
    gb_lanes jumps = gb_lanes_of(sweep.source | gb_first_way(sweep.quadrant),
                                 sweep.source | gb_second_way(sweep.quadrant)) +
                     (lead << GB_MARK_DIAGONALS);

    for (unsigned group = 0; group < GB_LONGEST_DIAGONAL / 4; group++) {
        gb_gaze gaze = {gb_word_at(first_plane, place), gb_word_at(second_plane, place >> 16) - 3,
                        (gb_words){0} + gb_bit_at(place), (gb_words){0} + (32 - gb_bit_at(place >> 16))};
        gb_words right = gb_words_at(gaze.first + 1);
        gb_words barriers = (gb_words_at(gaze.first) | right | right << 1) >> gaze.first_shift;
        unsigned barred = gb_lane_signs((gb_lanes)(barriers << (gb_words){62, 61, 60, 59})) & 0xaa;
        unsigned live = (barred ^ (barred - 1)) & 0xff;

        gb_lanes stops = gb_gaze_stops(&gaze) & (zero - 2) << lead, walls = gb_gaze_walls(&gaze),
                 passed = zero;
        for (unsigned looks = 1; (gb_lane_signs((gb_lanes)(stops == 0)) & live) && looks < GB_MOST_LOOKS;
             looks++) {
            /* Lanes that have stopped move on too: asking which they are would make each look wait for the
             * last. */
            gaze.first += gaze.first < first_plane.last_strip ? first_plane.pitch : 0;
            gaze.second += gaze.second < second_plane.last_strip ? second_plane.pitch : 0;
            gb_lanes open = (gb_lanes)(stops == 0);
            stops |= open & gb_gaze_stops(&gaze);
            walls =
                (gb_lanes)_mm256_blendv_epi8((__m256i)walls, (__m256i)gb_gaze_walls(&gaze), (__m256i)open);
            passed -= open;
        }
        stops |= UINT32_C(1) << 31;
        gb_lanes stop = stops & -stops, unwalled = (gb_lanes)((walls & stop) == 0);
        gb_lanes open_steps = passed * GB_STRIP + gb_lanes_log2(stop) - lead + ~unwalled;
        gb_lanes steps = (gb_lanes)_mm256_min_epu32((__m256i)open_steps, (__m256i)to_goal);
        unsigned found = gb_lane_signs(unwalled | (gb_lanes)(steps == to_goal)) & live;
        __m256i order = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)scanner->orders->of[found]));
        _mm256_storeu_si256((__m256i *)end, _mm256_permutevar8x32_epi32((__m256i)(jumps + steps), order));
        end += __builtin_popcount(found);
        if (barred) return end;

        place += 4 * GB_DIAGONAL_PLACE;
        to_goal -= 4 * place_step;
        jumps += 4 << GB_MARK_DIAGONALS;
    }
    *end = gb_diagonal_pause(sweep.source, sweep.quadrant);
    return end + 1;
}

#endif

GB_INLINE gb_jump *gb_scan_sweep(const gb_scanner *scanner, gb_sweep sweep, gb_jump *end, bool vector) {
#if GB_HAS_VECTOR_PATH
    if (vector) return gb_scan_sweep_vector(scanner, sweep, end);
#endif
    (void)vector;
    return gb_scan_sweep_portable(scanner, sweep, end);
}
