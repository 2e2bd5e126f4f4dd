#include "support/table.h"

#include <string.h>

#include "support/escape.h"
#include "support/terminal.h"

table table_create(const char *alignment, ...) {
    table rows = {.alignment = alignment};
    va_list headings;
    va_start(headings, alignment);
    for (const char *column = alignment; *column; column++)
        table_add(&rows, "%s", va_arg(headings, const char *));
    va_end(headings);
    return rows;
}

void table_add(table *rows, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *cell = text_format_list(format, values);
    va_end(values);
    text_list_take(&rows->cells, text_printable(cell, strlen(cell)));
    free(cell);
}

void table_free(table *rows) { text_list_free(&rows->cells); }

static int characters_in(const char *text) {
    int count = 0;
    for (; *text; text++) count += (*text & 0xC0) != 0x80;
    return count;
}

void table_print(const table *rows, FILE *out) {
    size_t columns = strlen(rows->alignment);
    int *widths = must_allocate(columns, sizeof *widths);
    for (size_t i = 0; i < rows->cells.count; i++) {
        int width = characters_in(rows->cells.items[i]);
        if (width > widths[i % columns]) widths[i % columns] = width;
    }
    fputs(style_code(out, STYLE_BOLD), out);
    int blanks = 0; /* printed only before text, so that no line ends in blanks */
    for (size_t i = 0; i < rows->cells.count; i++) {
        const char *cell = rows->cells.items[i];
        size_t column = i % columns;
        int padding = widths[column] - characters_in(cell);
        int before = rows->alignment[column] == 'r' ? padding : 0;
        blanks += before;
        if (*cell) fprintf(out, "%*s%s", blanks, "", cell);
        blanks = (*cell ? 0 : blanks) + padding - before + 2;
        if (column + 1 < columns) continue;
        fprintf(out, "%s\n", i < columns ? style_code(out, STYLE_PLAIN) : "");
        blanks = 0;
    }
    free(widths);
}

void table_print_markdown(const table *rows, FILE *out) {
    size_t columns = strlen(rows->alignment);
    for (size_t i = 0; i < rows->cells.count; i++) {
        fputs("| ", out);
        write_markdown_text(out, rows->cells.items[i]);
        fputs((i + 1) % columns == 0 ? " |\n" : " ", out);
        if (i + 1 != columns) continue;
        for (const char *side = rows->alignment; *side; side++) fputs(*side == 'r' ? "|--:" : "|---", out);
        fputs("|\n", out);
    }
}
