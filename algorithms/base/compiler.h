#pragma once

/* For a function that takes a constant plan: each caller gets its own copy, with the choices that
 * the plan makes folded away. */
#define GB_INLINE static inline __attribute__((always_inline))

#define GB_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* Before a loop over a cell's moves: one copy for each gives each its own branch prediction. */
#if defined(__clang__)
#define GB_UNROLL /* it unrolls these loops unasked, and warns when asked and unable */
#else
#define GB_UNROLL _Pragma("GCC unroll 8")
#endif
