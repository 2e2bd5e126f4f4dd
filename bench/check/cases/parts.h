/* The three parts of a seeded case: walls (layouts.c), then rules, costs, keys, refills and teleporters
 * (features.c), then queries and edits (steps.c). */
#pragma once

#include "workload/generate/raw_problem.h"

#define ANY_OF(array, random) ((array)[rng_below(random, COUNT_OF(array))])

/* Adds walls to an open map, and returns a query that suits them. */
typedef gb_query layout(raw_problem *raw, rng *random);

layout layout_open;
layout layout_scattered;  /* single walls, at any density */
layout layout_sparse;     /* few enough that even a thin map is often still joined up */
layout layout_bars;       /* straight and diagonal runs of wall */
layout layout_blocks;     /* rectangles, solid or hollow */
layout layout_pillars;    /* a lattice, with many routes of equal length */
layout layout_serpentine; /* one corridor through half of the cells, along the rows or the columns */
layout layout_spiral;
layout layout_sealed;  /* the goal is walled in, so a search floods all the rest */
layout layout_fractal; /* an H-tree, whose frontier grows with the area and not with the side */
layout layout_tangled; /* single walls, nearly enough to cut the map in two */
/* With 8 moves, two routes that cost almost the same, though one has rows - 1 more diagonals. The map
 * needs two more columns than rows. */
layout layout_near_tie;
layout layout_maze;
layout layout_family; /* rooms, caves, a warehouse or a maze, as `gen` makes them */

/* A random one of those that suit a map of this size. */
layout layout_any;

/* A set of the allowed features that go together, with all of `wanted` that are allowed. Leaving most
 * out of each case finds more bugs than putting all in (Groce et al., Swarm Testing, 2012). */
uint32_t choose_features(uint32_t allowed, uint32_t wanted, rng *random);

/* Sets the rules, and lays the features over the walls. */
void add_features(raw_problem *raw, uint32_t features, rng *random);

/* Gives a diagonal's cost and a pricing, if they are allowed, to some of the cases. */
void add_price_rules(gb_rules *rules, uint32_t allowed, rng *random);

/* A cost that these features allow, often one of those that the map already has. */
double random_cost(const raw_problem *raw, uint32_t features, rng *random);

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
