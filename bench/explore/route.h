/* One route, for a person or as JSON. */
#pragma once

#include <stdio.h>

#include "explore/session.h"

/* For a query that has no route: a phrase such as "the start is a wall". */
const char *reason_for_no_route(const gb_world *world, gb_query query);

/* "cost 6, in 6 moves" or "unreachable: ...". The caller frees it. */
char *route_describe(const gb_world *world, gb_query query, const route_found *found);

void route_print(FILE *out, const session *work, gb_query query, const route_found *found, bool in_full);
void route_print_json(FILE *out, const session *work, gb_query query, const route_found *found);
