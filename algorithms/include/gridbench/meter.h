/* An allocator that counts, and refuses to go past a budget. Safe to share between threads. */
#ifndef GRIDBENCH_METER_H
#define GRIDBENCH_METER_H

#include <gridbench/solver.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gb_meter {
    gb_allocator allocator; /* hand this out; the meter must then stay where it is */
    size_t budget;          /* the most bytes that may be held, or GB_NO_BUDGET */
    size_t held;            /* bytes asked for and not yet released */
    size_t peak;            /* the most bytes that were ever held at once */
    size_t refused;         /* the bytes that the last refused request would have needed in all, or 0 */
} gb_meter;

#define GB_NO_BUDGET SIZE_MAX

GB_API void gb_meter_init(gb_meter *meter, size_t budget);

/* Plain calloc, realloc and free. */
GB_API const gb_allocator *gb_system_allocator(void);

#ifdef __cplusplus
}
#endif
#endif
