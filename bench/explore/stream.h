/* JSON that is written as it goes. A path or a field can have millions of entries, and a tree of that
 * many values would take far more memory and time than the search did. */
#pragma once

#include "support/json.h"

/* Opens an object, writes `members` (at least one) into it, and releases them. Add more with
 * stream_key, and end with stream_close. */
void stream_open(FILE *out, json_t *members);
void stream_key(FILE *out, const char *name);
void stream_close(FILE *out);

/* To 15 digits; `absent` stands for infinity. */
void stream_number(FILE *out, double number, const char *absent);
void stream_cell(FILE *out, gb_cell cell);

/* These add a member to an open object. */
void stream_cells(FILE *out, const char *key, const gb_cell *cells, size_t count);
/* A list of the cells whose flag is set, in reading order. */
void stream_flagged_cells(FILE *out, const char *key, const gb_world *world, const bool *flags);

/* A list of rows, each a list of whatever `write` makes of values[index]. */
typedef void entry_writer(FILE *out, const gb_world *world, const void *values, size_t index);
void stream_rows(FILE *out, const char *key, const gb_world *world, const void *values, entry_writer *write);
