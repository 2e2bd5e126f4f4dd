#pragma once

#include "representations/graph.h"

/* The field towards the sources in a layered world. `distances` starts as all INFINITY. */
gb_status gb_rewind_field(const gb_context *context, const gb_field_query *query, double *distances);
