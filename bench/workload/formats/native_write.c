#include <string.h>

#include "workload/rules.h"
#include "workload/write.h"

typedef struct {
    char text[40];
} cell_word;

static label number_text(double number) { return label_exact(number == 0 ? 0 : number); /* never -0 */ }

static cell_word word_for(gb_edit content) {
    cell_word word = {{0}};
    uint8_t tile = content.tile;
    if (tile == GB_TILE_WALL) return (cell_word){"#"};
    if (tile == GB_TILE_OPEN && content.cost == 1) return (cell_word){"."};
    char *end = word.text;
    if (tile != GB_TILE_OPEN) *end++ = (char)(tile == GB_TILE_REFILL ? '+' : gb_is_key(tile) ? 'K' : 'D');
    if (tile >= GB_TILE_KEY && tile % GB_KEY_KINDS != 0) *end++ = (char)('1' + tile % GB_KEY_KINDS);
    if (content.cost == 1) return word;
    if (tile != GB_TILE_OPEN) *end++ = ':';
    if (content.cost < 10 && content.cost == floor(content.cost))
        *end = (char)('0' + (int)content.cost);
    else
        memcpy(end, number_text(content.cost).text, sizeof(label));
    return word;
}

/* The width of the widest cell's word, to line the columns up. 0, for no padding, if a word has several
 * characters and the map is too wide to be read by eye. */
static int column_width(const gb_world *world) {
    enum { MAX_COLUMNS_TO_ALIGN = 64 };
    size_t widest = 1;
    for (gb_cell cell = {0, 0}; cell.row < world->rows; cell.row++) {
        for (cell.col = 0; cell.col < world->cols; cell.col++) {
            size_t width = strlen(word_for(gb_world_read_cell(world, cell)).text);
            if (width > 1 && world->cols > MAX_COLUMNS_TO_ALIGN) return 0;
            if (width > widest) widest = width;
        }
    }
    return (int)widest;
}

static void write_cells(const gb_world *world, FILE *out) {
    int width = column_width(world);
    fprintf(out, "cells %dx%d\n", world->rows, world->cols);
    for (gb_cell cell = {0, 0}; cell.row < world->rows; cell.row++) {
        for (cell.col = 0; cell.col < world->cols; cell.col++) {
            cell_word word = word_for(gb_world_read_cell(world, cell));
            if (width == 1)
                putc_unlocked(word.text[0], out);
            else
                fprintf(out, "%s%*s", cell.col > 0 ? " " : "", width, word.text);
        }
        putc('\n', out);
    }
}

static void write_rules(const gb_world *world, FILE *out) {
    rule_choices choices = world_rule_choices(world, false);
    rule_pair_list pairs = {0};
    rule_choices_to_pairs(&choices, &pairs);
    for (size_t i = 0; i < pairs.count; i++)
        fprintf(out, "%s %s\n", pairs.items[i].name, pairs.items[i].value);
    LIST_FREE(&pairs);
    rule_choices_free(&choices);
}

static void write_step(const step *current, FILE *out) {
    if (current->kind == STEP_EDIT) {
        fprintf(out, "edit %d,%d %s\n", current->edit.cell.row, current->edit.cell.col,
                word_for(current->edit).text);
        return;
    }
    gb_query query = current->query;
    fprintf(out, "query %d,%d %d,%d", query.start.row, query.start.col, query.goal.row, query.goal.col);
    if (current->has_optimum && isinf(current->optimum)) {
        fputs(" unreachable", out);
    } else if (current->has_optimum) {
        fprintf(out, " costs %s", number_text(current->optimum).text);
        if (current->tolerance > 0) fprintf(out, " within %s", number_text(current->tolerance).text);
    }
    putc('\n', out);
}

static void write_comment(const char *comment, FILE *out) {
    char *printable = text_printable(comment, strlen(comment));
    for (const char *line = printable; *line;) {
        int length = (int)strcspn(line, "\n");
        fprintf(out, ";%s%.*s\n", length > 0 ? " " : "", length, line);
        line += length + (line[length] == '\n');
    }
    free(printable);
}

void problem_write_native(const problem *instance, const char *comment, FILE *out) {
    fprintf(out, NATIVE_MAGIC " %d\n", NATIVE_VERSION);
    if (comment) write_comment(comment, out);
    write_rules(instance->world, out);
    write_cells(instance->world, out);
    if (instance->start.given)
        fprintf(out, "start %d,%d\n", instance->start.cell.row, instance->start.cell.col);
    if (instance->goal.given) fprintf(out, "goal %d,%d\n", instance->goal.cell.row, instance->goal.cell.col);
    for (size_t i = 0; i < instance->steps.count; i++) write_step(&instance->steps.items[i], out);
    fputs("end\n", out);
}
