/* The steps of a case. */
#pragma once

#include "check/sketch.h"
#include "support/random.h"

/* Queries of many kinds: far, near, on the border, on a wall, and those that echo the one before. */
void add_queries(sketch *draft, size_t count, rng *random);

/* The same, with edits between them that stay within these features. */
void add_queries_and_edits(sketch *draft, size_t count, uint32_t features, rng *random);

/* One query between two different open cells, most often with a detour between them. For when each
 * query costs a process. */
void add_telling_query(sketch *draft, rng *random);

/* The size of sketch that add_wrapping_queries wants. */
enum { WRAP_ROWS = 11, WRAP_COLS = 29 };

/* Walls, and queries that go wrong if a counter of searches wraps round within `longest` (256 or
 * 65,536) and the marks that it stamps are not cleared. */
void add_wrapping_queries(sketch *draft, size_t longest);
