/* Parses values as users type them. Each function takes the whole text, or says what it expected. */
#pragma once

#include "support/fail.h"

bool parse_integer(const char *text, int64_t min, int64_t max, int64_t *value, gb_error *error);
bool parse_seed(const char *text, uint64_t *value, gb_error *error);
/* Finite, and in decimal. */
bool parse_number(const char *text, double min, double max, double *value, gb_error *error);
/* "2" and "2%" both give 0.02. */
bool parse_percent(const char *text, double *share, gb_error *error);
/* "500ms", "10s", "10m", "2h", or bare seconds. */
bool parse_seconds(const char *text, double *seconds, gb_error *error);
/* "512M", "2G", "64KiB" (all powers of 1024), or bare bytes. */
bool parse_bytes(const char *text, size_t *bytes, gb_error *error);
/* "ROW,COL". They may be negative, which a torus allows. */
bool parse_cell(const char *text, gb_cell *cell, gb_error *error);
/* "N" or "ROWSxCOLS", within the limits of a world. */
bool parse_size(const char *text, int32_t *rows, int32_t *cols, gb_error *error);
/* One of `names`, which ends with NULL, in any letter case. */
bool parse_choice(const char *text, const char *const *names, int *index, gb_error *error);
