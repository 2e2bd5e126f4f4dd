/* The sentences that describe a search, shared by the page and the terminal. The caller frees each `char *`.
 */
#pragma once

#include "support/text.h"
#include "trace/timeline.h"

const char *frontier_name(frontier_order order);    /* "queue" */
const char *frontier_caption(frontier_order order); /* "first in, first out" */
const char *action_name(step_action action);        /* "expand" */

/* What a state holds besides its cell, such as "key 1, 1 break left"; "" in a world without layers. */
char *layer_name(const gb_world *world, const gb_state *state);
/* "1,2", or "1,2 [key 1]". */
char *state_name(const gb_world *world, const gb_state *state);

/* A sentence with blanks: {state}, {parent}, {frontier}, {cost}, {priority} and {was}, the cost before. */
const char *sentence_pattern(const search_timeline *timeline, step_action action);
char *step_sentence(const gb_world *world, const search_timeline *timeline, const trace_step *taken,
                    double was);
