#include "explore/stream.h"

void stream_open(FILE *out, json_t *members) {
    fputc('{', out);
    json_dumpf(members, out, JSON_EMBED);
    json_decref(members);
}

void stream_key(FILE *out, const char *name) { fprintf(out, ", \"%s\": ", name); }
void stream_close(FILE *out) { fputs("}\n", out); }

/* A field has millions of numbers, and this is faster than fprintf. */
static void stream_integer(FILE *out, uint64_t number) {
    char digits[20];
    int count = 0;
    do {
        digits[count++] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    while (count > 0) putc_unlocked(digits[--count], out);
}

void stream_number(FILE *out, double number, const char *absent) {
    if (!isfinite(number))
        fputs(absent, out);
    else if (number >= 0 && number < 1e15 && number == (double)(uint64_t)number)
        stream_integer(out, (uint64_t)number);
    else
        fprintf(out, "%.15g", number);
}

void stream_cell(FILE *out, gb_cell cell) {
    putc_unlocked('[', out);
    stream_integer(out, (uint64_t)cell.row);
    putc_unlocked(',', out);
    stream_integer(out, (uint64_t)cell.col);
    putc_unlocked(']', out);
}

void stream_cells(FILE *out, const char *key, const gb_cell *cells, size_t count) {
    stream_key(out, key);
    fputc('[', out);
    for (size_t i = 0; i < count; i++) {
        if (i > 0) putc_unlocked(',', out);
        stream_cell(out, cells[i]);
    }
    fputc(']', out);
}

void stream_flagged_cells(FILE *out, const char *key, const gb_world *world, const bool *flags) {
    stream_key(out, key);
    fputc('[', out);
    for (size_t index = 0, written = 0; index < gb_cell_count(world); index++) {
        if (!flags[index]) continue;
        if (written > 0) putc_unlocked(',', out);
        stream_cell(out, gb_cell_at(world, index));
        written++;
    }
    fputc(']', out);
}

void stream_rows(FILE *out, const char *key, const gb_world *world, const void *values, entry_writer *write) {
    stream_key(out, key);
    size_t index = 0;
    for (int32_t row = 0; row < world->rows; row++) {
        fputs(row == 0 ? "[[" : "],[", out);
        for (int32_t col = 0; col < world->cols; col++) {
            if (col > 0) putc_unlocked(',', out);
            write(out, world, values, index++);
        }
    }
    fputs("]]", out);
}
