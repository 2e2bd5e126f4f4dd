#include "solvers/cpu.h"

#include <stdlib.h>
#include <string.h>

static bool processor_has_vector_path(void) {
#if GB_HAS_VECTOR_PATH
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}

bool gb_use_vector_path(void) {
    const char *portable = getenv("GRIDBENCH_PORTABLE");
    bool forced = portable && *portable && strcmp(portable, "0") != 0;
    return !forced && processor_has_vector_path();
}
