/* Colour, warnings and a progress line. Colour and progress appear only on a terminal. */
#pragma once

#include <stdio.h>

#include "support/fail.h"

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_RED, STYLE_GREEN, STYLE_YELLOW, STYLE_BLUE } style;

/* The escape sequence, or "" for a file, a pipe or under NO_COLOR. */
const char *style_code(FILE *stream, style chosen);

/* In columns; 100 for a file or a pipe. */
int terminal_width(FILE *stream);

/* One line on standard error. */
void print_warning(const char *format, ...) PRINTF_LIKE(1);

typedef struct {
    bool visible;
    uint64_t started_ns, drawn_ns;
} progress;

progress progress_start(void);
/* Redraws the line on standard error, with the time left. `done` runs from 0 to 1. */
void progress_update(progress *bar, double done, const char *format, ...) PRINTF_LIKE(3);
/* Erases the line. Call it at the end, and before printing anything else. */
void progress_clear(progress *bar);
