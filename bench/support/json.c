#include "support/json.h"

#include <string.h>

#include "support/files.h"

json_t *json_text(const char *text) {
    if (!text) return json_null();
    json_t *value = json_string(text);
    if (value) return value;
    char *printable = text_printable(text, strlen(text));
    value = json_string(printable);
    free(printable);
    return value;
}

json_t *json_text_list(const text_list *texts) {
    json_t *array = json_array();
    for (size_t i = 0; i < texts->count; i++) json_array_append_new(array, json_text(texts->items[i]));
    return array;
}

json_t *json_quantity(double number) {
    if (!isfinite(number)) return json_null();
    return number == floor(number) && fabs(number) < 0x1p53 ? json_integer((json_int_t)number)
                                                            : json_real(number);
}

json_t *json_cell(gb_cell cell) { return json_pack("[i,i]", cell.row, cell.col); }

json_t *json_cells(const gb_cell *cells, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(array, json_cell(cells[i]));
    return array;
}

static void print_and_release(FILE *out, json_t *value, size_t flags) {
    json_dumpf(value, out, flags | JSON_ENCODE_ANY);
    fputc('\n', out);
    json_decref(value);
}

const char *json_text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

double json_number_at(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

int64_t json_integer_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

bool json_flag_at(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

void json_print(FILE *out, json_t *value) { print_and_release(out, value, 0); }

bool json_save(const char *path, json_t *value, gb_error *error) {
    output file;
    if (!output_open(&file, path, error)) {
        json_decref(value);
        return false;
    }
    print_and_release(file.stream, value, JSON_INDENT(1));
    return output_commit(&file, error);
}

json_t *json_read(const char *path, gb_error *error) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    char *content;
    size_t size;
    if (!file_read(path, &content, &size, error)) return NULL;
    size_t skipped = text_starts_with(content, byte_order_mark) ? strlen(byte_order_mark) : 0;
    json_error_t syntax_error;
    json_t *value = json_loadb(content + skipped, size - skipped, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY,
                               &syntax_error);
    free(content);
    if (value) return value;
    const char *cause = "not valid JSON";
    if (json_error_code(&syntax_error) == json_error_premature_end_of_input) cause = "the file is truncated";
    if (size == 0) cause = "the file is empty";
    gb_fail(error, GB_INVALID, "%s:%d:%d: %s: %s", path, syntax_error.line, syntax_error.column, cause,
            syntax_error.text);
    return NULL;
}
