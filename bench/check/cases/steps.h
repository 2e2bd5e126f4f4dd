/* The steps of a case: its queries and edits. */
#pragma once

#include "workload/generate/raw_problem.h"

/* Queries of many kinds: far, near, on the border, on a wall, and those that reuse the last endpoints. */
void add_queries(raw_problem *raw, size_t count, rng *random);

/* The same, with edits between them that stay within these features. */
void add_queries_and_edits(raw_problem *raw, size_t count, uint32_t features, rng *random);

/* One query between two different open cells, most often with a detour between them. It is for a solver
 * that is started for each query, and so is asked few. */
void add_detour_query(raw_problem *raw, rng *random);

/* The size of map that add_wrapping_queries needs. */
enum { WRAP_ROWS = 11, WRAP_COLS = 29 };

/* Walls, and queries that go wrong if a counter of searches wraps round within `longest` (256 or
 * 65,536) and the marks that it stamps are not cleared. */
void add_wrapping_queries(raw_problem *raw, size_t longest);
