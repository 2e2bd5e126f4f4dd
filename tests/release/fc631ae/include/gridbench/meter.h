/* An allocator that counts, and refuses to go past a budget. Safe to share between threads. */
#ifndef GRIDBENCH_METER_H
#define GRIDBENCH_METER_H

#include <gridbench/solver.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gb_meter {
    gb_allocator allocator; /* hand this out; the meter must then stay where it is */
    size_t budget;          /* in bytes */
    size_t held;            /* bytes asked for and not yet released */
    size_t peak;            /* the most that `held` has been */
    size_t refused;         /* what `held` would have become at the last refusal, or 0 */
} gb_meter;

#define GB_NO_BUDGET SIZE_MAX

GB_API void gb_meter_init(gb_meter *meter, size_t budget);

/* Plain calloc, realloc and free. */
GB_API const gb_allocator *gb_system_allocator(void);

#ifdef __cplusplus
}
#endif
#endif
