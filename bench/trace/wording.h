/* The sentences that describe a search, shared by the page and the terminal. */
#pragma once

#include <stdio.h>

#include "support/text.h"
#include "trace/cursor.h"
#include "trace/numbers.h"

const char *frontier_name(frontier_order order);    /* "queue" */
const char *frontier_caption(frontier_order order); /* "first in, first out" */
const char *action_name(step_action action);        /* "expand" */

/* A sentence with blanks: {state}, {parent}, {frontier}, {cost}, {priority} and {was}, the cost before. */
const char *sentence_pattern(const search_timeline *timeline, step_action action);
/* A line that says what the last step did. There must be one. */
void print_last_step(FILE *out, const gb_world *world, const number_table *numbers,
                     const timeline_cursor *cursor);
/* A line with the first few states on the frontier, in its order. */
void print_frontier(FILE *out, const gb_world *world, const number_table *numbers, timeline_cursor *cursor,
                    int32_t max_listed);
