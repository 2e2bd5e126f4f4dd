/* What was measured, as the entries of a run file. */
#pragma once

#include "measure/measurement.h"

/* {"workload": ..., "results": [...]}, with a result for each of the solvers. */
json_t *record_workload(const prepared_workload *prepared, size_t position, const text_list *sweeps,
                        const measurement *solvers, size_t count);
