/* What was measured, as the entries of a run file. */
#pragma once

#include "measure/entrant.h"

json_t *record_workload(const exam *paper, size_t position, const text_list *sweeps);
json_t *record_result(const entrant *one);
