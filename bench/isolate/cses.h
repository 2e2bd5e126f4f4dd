/* The text of the CSES problem "Labyrinth", both ways. Runs nothing. */
#pragma once

#include "support/fail.h"

enum { CSES_MAX_SIDE = 1000 };

/* It has no way to say that start = goal, or that either is a wall. */
bool cses_can_ask(const gb_world *world, gb_query query);

/* The caller frees it. */
char *cses_input(const gb_world *world, gb_query query, size_t *size);

typedef struct {
    gb_cell *cells; /* where the moves lead from the start, on the map or off it; the caller's to free */
    size_t length;  /* 0 for NO */
    double claimed; /* the number of moves that it gave; INFINITY for NO */
} cses_answer;

/* White space of any kind may stand between words and between moves. */
bool cses_read_answer(const char *output, size_t size, gb_cell start, cses_answer *answer, gb_error *error);
