/* Choosing, at run time, between code for any processor and code for one with AVX2 and BMI2.
 *
 * Write the search once as GB_INLINE. Call it from two thin functions, and mark one of them
 * GB_VECTOR_PATH: the compiler may use the newer instructions in that copy alone. Ask
 * gb_use_vector_path() in `prepare`, and keep the answer. */
#pragma once

#include <stdbool.h>

#include "base/compiler.h"

#if defined(__x86_64__)
#define GB_HAS_VECTOR_PATH 1
#define GB_VECTOR_PATH __attribute__((target("avx2,bmi,bmi2,popcnt")))
#else
#define GB_HAS_VECTOR_PATH 0
#define GB_VECTOR_PATH
#endif

/* Before a short loop of fixed length, which gcc would otherwise unroll before it could vectorise it. */
#define GB_VECTOR_LOOP _Pragma("GCC unroll 1")

/* False if this processor lacks the instructions, or the environment has GRIDBENCH_PORTABLE=1. */
bool gb_use_vector_path(void);
