/* Seeded queries for a world under its current rules. A set holds queries of one kind, because an
 * unreachable goal costs a search of the whole region, and would distort the times of the others. */
#pragma once

#include "workload/problem.h"

typedef enum {
    QUERIES_REACHABLE,   /* two different cells, with a route from one to the other */
    QUERIES_UNREACHABLE, /* two open cells, with no route */
    QUERIES_SHORT,       /* reachable, and at most SHORT_QUERY_MOVES moves long */
    QUERIES_ANY,         /* two open cells, whatever the answer */
} query_kind;

enum { SHORT_QUERY_MOVES = 16 };

/* "reachable", "unreachable", "short", "any" and NULL, for parse_choice. */
extern const char *const query_kind_names[];

/* Fills queries[count]. If the map has no query of that kind, fails with the status GB_UNSUPPORTED
 * and a message that says so; any other status is a real failure. */
bool generate_queries(const gb_world *world, query_kind kind, uint64_t seed, gb_query *queries, size_t count,
                      gb_error *error);

typedef struct {
    query_kind kind;
    uint64_t seed;
    size_t queries;
    size_t edits_per_query; /* 0 for a world that stays as it is */
} step_recipe;

/* Appends steps to a problem, and fails as generate_queries does. Edits come before each
 * query: they block, unblock and, where there are costs, reprice. They spare endpoints if they can,
 * and the second half of them undoes the first, so the steps can be run again and again on one world.
 * The kind of a query is that which it has in the unedited world. */
bool generate_steps(problem *instance, const step_recipe *recipe, gb_error *error);
