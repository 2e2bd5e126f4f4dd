#include "support/parse.h"

#include <ctype.h>
#include <errno.h>
#include <gridbench/world.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "support/text.h"

/* Each scanner returns where it stopped, or NULL. */
static const char *scan_integer(const char *text, int64_t *value) {
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end == text || errno != 0 ? NULL : end;
}

static const char *scan_number(const char *text, double *value) {
    char *end;
    *value = strtod(text, &end);
    bool decimal = strspn(text, " +-.0123456789eE") >= (size_t)(end - text);
    return end == text || !decimal || !isfinite(*value) ? NULL : end;
}

static bool scan_pair(const char *text, char separator, int64_t *first, int64_t *second) {
    const char *end = scan_integer(text, first);
    if (!end) return false;
    end += strspn(end, " ");
    if (tolower((unsigned char)*end) != separator) return false;
    end = scan_integer(end + 1, second);
    return end && *end == '\0';
}

bool parse_integer(const char *text, int64_t min, int64_t max, int64_t *value, gb_error *error) {
    const char *end = scan_integer(text, value);
    if (end && *end == '\0' && *value >= min && *value <= max) return true;
    return fail(error, "expected a whole number from %" PRId64 " to %" PRId64 ", not '%s'", min, max, text);
}

bool parse_seed(const char *text, uint64_t *value, gb_error *error) {
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    if (isdigit((unsigned char)*text) && *end == '\0' && errno == 0) return true;
    return fail(error, "expected a whole number from 0 to 2^64 - 1, not '%s'", text);
}

bool parse_number(const char *text, double min, double max, double *value, gb_error *error) {
    const char *end = scan_number(text, value);
    if (end && *end == '\0' && *value >= min && *value <= max) return true;
    if (max < 1e300) return fail(error, "expected a number from %g to %g, not '%s'", min, max, text);
    if (min > -1e300) return fail(error, "expected a number from %g up, not '%s'", min, text);
    return fail(error, "expected a number, not '%s'", text);
}

typedef struct {
    const char *suffix;
    double scale;
} unit;

static bool scan_with_unit(const char *text, const unit *units, size_t count, double *value) {
    const char *suffix = scan_number(text, value);
    if (!suffix || *value < 0) return false;
    suffix += strspn(suffix, " ");
    for (size_t i = 0; i < count; i++) {
        if (strcasecmp(suffix, units[i].suffix) != 0) continue;
        *value *= units[i].scale;
        return true;
    }
    return false;
}

bool parse_percent(const char *text, double *share, gb_error *error) {
    char *number = text_format("%.*s", (int)strlen(text) - text_ends_with(text, "%"), text);
    bool valid = parse_number(number, 0, INFINITY, share, error);
    if (valid) *share /= 100;
    free(number);
    return valid;
}

bool parse_seconds(const char *text, double *seconds, gb_error *error) {
    static const unit units[] = {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}};
    if (scan_with_unit(text, units, COUNT_OF(units), seconds) && *seconds < 1e9) return true;
    return fail(error, "expected a time such as 500ms, 10s, 10m or 2h, not '%s'", text);
}

bool parse_bytes(const char *text, size_t *bytes, gb_error *error) {
    static const unit units[] = {{"", 1},         {"B", 1},       {"K", 0x1p10},   {"KB", 0x1p10},
                                 {"KiB", 0x1p10}, {"M", 0x1p20},  {"MB", 0x1p20},  {"MiB", 0x1p20},
                                 {"G", 0x1p30},   {"GB", 0x1p30}, {"GiB", 0x1p30}, {"T", 0x1p40},
                                 {"TB", 0x1p40},  {"TiB", 0x1p40}};
    double amount;
    if (!scan_with_unit(text, units, COUNT_OF(units), &amount) || amount >= 0x1p62)
        return fail(error, "expected an amount of memory such as 512M or 2G, not '%s'", text);
    *bytes = (size_t)amount;
    return true;
}

bool parse_cell(const char *text, gb_cell *cell, gb_error *error) {
    int64_t row, col;
    if (!scan_pair(text, ',', &row, &col) || row != (int32_t)row || col != (int32_t)col)
        return fail(error, "expected a cell as ROW,COL, such as 0,3, not '%s'", text);
    *cell = (gb_cell){(int32_t)row, (int32_t)col};
    return true;
}

bool parse_size(const char *text, int32_t *rows, int32_t *cols, gb_error *error) {
    int64_t height, width;
    if (parse_integer(text, INT64_MIN, INT64_MAX, &height, NULL)) {
        width = height;
    } else if (!scan_pair(text, 'x', &height, &width)) {
        return fail(error, "expected a size as N or ROWSxCOLS, such as 64 or 32x128, not '%s'", text);
    }
    if (gb_check_size(height, width, error) != GB_OK) return false;
    *rows = (int32_t)height;
    *cols = (int32_t)width;
    return true;
}

bool parse_choice(const char *text, const char *const *names, int *index, gb_error *error) {
    size_t count = 0;
    for (; names[count]; count++) {
        if (strcasecmp(text, names[count]) != 0) continue;
        *index = (int)count;
        return true;
    }
    char *choices = text_join(names, count, ", ", " or ");
    gb_fail(error, GB_INVALID, "expected %s, not '%s'", choices, text);
    free(choices);
    return false;
}
