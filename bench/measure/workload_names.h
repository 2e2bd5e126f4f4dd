#pragma once

#include "measure/workloads.h"

/* Sets a workload's name, variant and identity from its other fields. */
void workload_give_name(workload *planned);
