/* Helpers for Jansson. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "support/text.h"

/* Like json_string, but replaces invalid UTF-8 instead of failing. NULL gives null. */
json_t *json_text(const char *text);
json_t *json_text_list(const text_list *texts);
/* A whole number as an integer, and null for NaN or infinity, which JSON cannot hold. */
json_t *json_quantity(double number);
/* [row, col] */
json_t *json_cell(gb_cell cell);
json_t *json_cells(const gb_cell *cells, size_t count);

/* An object's member. One that is missing, or of another type, gives NULL, NAN, 0 or false. */
const char *json_text_at(const json_t *object, const char *key);
double json_number_at(const json_t *object, const char *key);
int64_t json_integer_at(const json_t *object, const char *key);
bool json_flag_at(const json_t *object, const char *key);

/* Both release the value. json_print writes one line; json_save writes an indented file. */
void json_print(FILE *out, json_t *value);
bool json_save(const char *path, json_t *value, gb_error *error);

/* On failure returns NULL, and the error gives the file, line and column. */
json_t *json_read(const char *path, gb_error *error);
