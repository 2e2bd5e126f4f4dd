/* WORKLOAD: the options of every command that times solvers. */
#pragma once

#include "generator_options.h"
#include "map_options.h"
#include "measure/workloads.h"

/* The group's struct is a workload_request that starts as DEFAULT_WORKLOAD_REQUEST. */
extern const option workload_options[];

/* Four entries for command.groups, given the settings' type and the request's field in it. */
#define WORKLOAD_GROUPS(type, field)                                                                       \
    {"Workloads", workload_options, offsetof(type, field)},                                                \
        {"Generated maps", generator_options, offsetof(type, field) + offsetof(workload_request, recipe)}, \
        {"Rules", rule_options, offsetof(type, field) + offsetof(workload_request, rules)}, {              \
        "Reading maps", reading_options, offsetof(type, field) + offsetof(workload_request, reading)       \
    }
