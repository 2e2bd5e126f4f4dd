/* Reading the files that users bring. Errors begin "file:line:column: ". After a failure there is
 * nothing to free. */
#pragma once

#include "workload/format.h"
#include "workload/problem.h"

/* Which digit is the wall, in a map of only 0s and 1s. If neither is, they are costs. */
typedef enum { WALL_UNSTATED, WALL_IS_0, WALL_IS_1, WALL_IS_NEITHER } wall_digit;

/* Zeroed, or NULL in its place, gives the defaults. */
typedef struct {
    map_format format;
    wall_digit wall;
    double threshold;    /* a pixel darker than this share of white is a wall; 0 stands for 0.5 */
    text_list *warnings; /* collects them; if NULL, they are printed */
} read_options;

/* One map, in any format; "-" is standard input. A scenario for one map gives it with its queries. */
bool problem_read(const char *path, const read_options *options, problem *read, gb_error *error);

/* The same from memory. `name` is for messages, and its extension counts. It opens no file, so it
 * refuses a scenario. */
bool problem_parse(const char *name, const void *bytes, size_t size, const read_options *options,
                   problem *read, gb_error *error);

/* Adds what a file holds: one problem for a map, and for a scenario one for each map that it names,
 * which is looked for beside it. */
bool problems_read(const char *path, const read_options *options, problem_list *problems, gb_error *error);

/* Replaces the steps of a map with the queries of a Moving AI scenario. Apply any rules first: the
 * optima are kept only under those that they were recorded for (8 moves, and the defaults). Of a
 * scenario for several maps, the queries for `map->source` are taken. */
bool scenario_read(const char *path, const read_options *options, problem *map, gb_error *error);
bool scenario_parse(const char *name, const void *bytes, size_t size, const read_options *options,
                    problem *map, gb_error *error);
