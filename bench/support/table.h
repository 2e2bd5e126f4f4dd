/* A table that is filled cell by cell, row after row, and printed plain or as Markdown. */
#pragma once

#include <stdio.h>

#include "support/text.h"

typedef struct {
    const char *alignment; /* 'l' or 'r' for each column */
    text_list cells;
} table;

/* Takes one heading for each letter of the alignment: table_create("lr", "solver", "time"). */
table table_create(const char *alignment, ...);
void table_add(table *rows, const char *format, ...) PRINTF_LIKE(2);
void table_free(table *rows);

void table_print(const table *rows, FILE *out);
void table_print_markdown(const table *rows, FILE *out);
