/* Patterns of walls for cases, at any size. */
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
layout layout_maze;
layout layout_family; /* rooms, caves, a warehouse or a maze, as `gen` makes them */

/* A random one of those that suit a map of this size. */
layout layout_any;
