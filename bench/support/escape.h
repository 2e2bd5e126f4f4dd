/* Escapes users' text, so that a page, a spreadsheet or a shell does not interpret it. */
#pragma once

#include <stdio.h>

#include "support/text.h"

/* For HTML and XML, between tags or in a quoted attribute. */
void write_markup_text(FILE *out, const char *text);
/* One CSV field, which no spreadsheet takes for a formula. A plain number stays a number. */
void write_csv_field(FILE *out, const char *text);
/* Joins the lines, so that it can be a table's cell. */
void write_markdown_text(FILE *out, const char *text);
/* A code span, on one line. The text may hold backticks of its own. */
void write_markdown_code(FILE *out, const char *text);
/* One word for a POSIX shell, quoted only if it has to be. The caller frees it. */
char *shell_quote(const char *word);
/* A whole command line, with each word passed through shell_quote. */
char *shell_join(const text_list *words);
