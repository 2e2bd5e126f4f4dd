/* The parameters of generated maps, for `gen` and for workloads. */
#pragma once

#include "command.h"
#include "workload/generate/generate.h"

/* --corridor, --loops, --room, --keys, --tank, --teleporters and --costs. The group's struct is a
 * map_recipe that starts as DEFAULT_RECIPE. */
extern const option generator_options[];

/* For a command that makes one map: --size, --density and --seed, on the same map_recipe. */
extern const option single_map_options[];
