/* Talks to a driver (labs/drivers), the program that calls a student's function.
 *
 * To the driver, in this machine's binary form:
 *     's' or 'l'   a small or a large case
 *     int32 x 8    rows, cols, moves, as_graph, counted, edge_count (-1: none are sent), question_size, 0
 *     double       the least cost
 *     char         for each node: '.', '#', a key from 'a' or a door from 'A'
 *     edges        int32 first[nodes + 1], int32 to[edge_count], double cost[edge_count]
 *     int32        the question: nodes, or pairs of a start and a goal
 * From the driver, as lines:
 *     ? NODE       in a counted case. The reply is int32 count, int32 to[count], double cost[count].
 *     = NUMBERS    an answer
 *     ! TEXT       what went wrong
 *     ^            the stack overflowed
 *     . STATUS     the case is over
 *
 * A student's code shares the driver's process and can write any of these lines. That wins nothing:
 * answers are judged here, and in a counted case each "?" is the only way to learn of an edge. */
#pragma once

#include "lab/tasks/outcome.h"

enum { MAX_NEIGHBORS = 16 };

typedef LIST(int32_t) number_list;

typedef struct {
    bool shuffled;   /* nodes are numbered at random, so that position tells nothing */
    bool as_edges;   /* walls are not shown: it gets edges instead */
    size_t max_asks; /* unless 0, the case is counted, and is cut short after this many */
    number_list question;
    size_t answers; /* how many are due */
} driver_request;

typedef struct {
    number_list answers[MAX_QUERIES]; /* as they came */
    route asked[MAX_QUERIES];
    size_t answer_count;
    int32_t *index_of; /* each node's cell */
} driver_reply;

/* The question holds indices of cells, which are sent as nodes. False, with a finding, unless every
 * answer came. Free the reply either way. */
bool driver_exchange(const case_run *run, const driver_request *request, driver_reply *reply,
                     case_outcome *outcome);
void driver_reply_free(driver_reply *reply);

/* Adds the start and the goal of each query, and expects an answer to each. */
void driver_add_queries(const problem *input, driver_request *request);

/* The moves out of a cell, doors taken as open: up, down, left, right, diagonals, teleporters. */
int32_t list_moves(const gb_world *world, gb_cell from, gb_cell to[MAX_NEIGHBORS],
                   double cost[MAX_NEIGHBORS]);
