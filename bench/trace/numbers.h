/* The distances and priorities of a trace. Each is printed with the digits that set it apart from all the
 * others, so two look equal only if they are. viewer/numbers.js does the same on a page. */
#pragma once

#include "support/text.h"
#include "trace/trace.h"

/* Sorted, with no repeats. */
typedef LIST(double) number_table;

number_table number_table_create(const query_trace *trace);

/* The number must be in the table. */
size_t number_index(const number_table *numbers, double number);
label number_label(const number_table *numbers, double number);
