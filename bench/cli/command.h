/* A command is one table, which drives getopt_long, --help, the man page and shell completion. */
#pragma once

#include <stddef.h>

#include "support/fail.h"
#include "support/text.h"

enum { EXIT_DONE = 0, EXIT_FINDING = 1, EXIT_BAD_INPUT = 2 };

/* Reads an option's value into a field of the command's settings. `text` lasts for the whole run. */
typedef bool option_reader(const char *text, void *field, gb_error *error);

typedef struct {
    const char *name;  /* "output", or "output,o" with a short form */
    const char *value; /* what help calls its value; NULL for a switch */
    const char *help;
    option_reader *read;
    size_t offset; /* of the field, in the group's struct */
} option;

typedef struct {
    const char *title;
    const option *options; /* ends with {0} */
    size_t offset;         /* of the group's struct, in the command's settings */
} option_group;

typedef struct {
    const char *name;        /* "solve", or "lab grade" */
    const char *arguments;   /* "MAP [OPTIONS]" */
    const char *summary;     /* one line; NULL hides the command from the list */
    const char *description; /* paragraphs, which help wraps */
    const char *examples;    /* one on each line */
    option_group groups[6];
    size_t min_arguments, max_arguments;
    const void *defaults; /* the settings before any option is read */
    size_t settings_size;
    /* Returns the exit status. Unless that is EXIT_DONE, a message left in the error is printed. */
    int (*run)(void *settings, const text_list *arguments, gb_error *error);
} command;

#define ANY_NUMBER SIZE_MAX

/* The commands of command_table.c, in the order of --help. NULL past the end. */
const command *command_at(size_t index);

/* A cell that may not have been given. */
typedef struct {
    bool given;
    gb_cell cell;
} optional_cell;
typedef LIST(gb_cell) cell_list;

/* Option readers, each with the type of its field. Lists are freed after the command has run. */
option_reader read_switch;        /* bool */
option_reader read_text;          /* const char * */
option_reader read_each_text;     /* text_list: one entry each time the option is given */
option_reader read_comma_list;    /* text_list: "a,b", and repeatable */
option_reader read_count;         /* int, from 0 */
option_reader read_positive;      /* int, from 1 */
option_reader read_seed;          /* uint64_t */
option_reader read_percent;       /* double: "2" and "2%" both give 0.02 */
option_reader read_seconds;       /* double */
option_reader read_bytes;         /* size_t */
option_reader read_optional_cell; /* optional_cell */
option_reader read_each_cell;     /* cell_list */
