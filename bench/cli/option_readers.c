#include "command.h"

#include <limits.h>
#include <string.h>

#include "support/parse.h"

bool read_switch(const char *text, void *field, gb_error *error) {
    (void)text, (void)error;
    *(bool *)field = true;
    return true;
}

bool read_text(const char *text, void *field, gb_error *error) {
    *(const char **)field = text;
    return *text || fail(error, "the value is empty");
}

bool read_each_text(const char *text, void *field, gb_error *error) {
    text_list_add(field, text);
    return *text || fail(error, "the value is empty");
}

bool read_comma_list(const char *text, void *field, gb_error *error) {
    text_list *list = field;
    text_list_split(list, text, ',');
    for (size_t i = 0; i < list->count; i++) {
        if (!*list->items[i]) return fail(error, "'%s' has an empty entry", text);
    }
    return true;
}

static bool read_int_from(int min, const char *text, int *field, gb_error *error) {
    int64_t value;
    if (!parse_integer(text, min, INT_MAX, &value, error)) return false;
    *field = (int)value;
    return true;
}

bool read_count(const char *text, void *field, gb_error *error) {
    return read_int_from(0, text, field, error);
}

bool read_positive(const char *text, void *field, gb_error *error) {
    return read_int_from(1, text, field, error);
}

bool read_seed(const char *text, void *field, gb_error *error) { return parse_seed(text, field, error); }

bool read_percent(const char *text, void *field, gb_error *error) {
    return parse_percent(text, field, error);
}

bool read_seconds(const char *text, void *field, gb_error *error) {
    return parse_seconds(text, field, error);
}

bool read_bytes(const char *text, void *field, gb_error *error) { return parse_bytes(text, field, error); }

bool read_optional_cell(const char *text, void *field, gb_error *error) {
    optional_cell *value = field;
    value->given = true;
    return parse_cell(text, &value->cell, error);
}

bool read_each_cell(const char *text, void *field, gb_error *error) {
    gb_cell cell;
    if (!parse_cell(text, &cell, error)) return false;
    LIST_PUSH((cell_list *)field, cell);
    return true;
}
