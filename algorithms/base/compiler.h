#pragma once

/* For a function that takes a constant plan: each caller gets its own copy, with the choices that
 * the plan makes folded away. */
#define GB_INLINE static inline __attribute__((always_inline))

#define GB_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
