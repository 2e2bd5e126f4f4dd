/* Parses a command line, using a command's table of options. */
#pragma once

#include "command.h"

/* One option of a command, with its long and short names and its offset in the whole settings. */
typedef struct {
    const option *source;
    const char *group_title;
    char name[32];
    char letter; /* 0 without a short form */
    size_t offset;
} listed_option;

typedef LIST(listed_option) option_list;

/* Every option of the command. If two groups have an option of the same name, the first one is used. */
option_list options_list(const command *chosen);

/* `words[0]` is the command's name. Reading stops at --help. */
bool options_read(const command *chosen, int word_count, char **words, void *settings, text_list *arguments,
                  bool *wants_help, gb_error *error);

/* Frees the lists that the readers in command.h filled. */
void options_free(const command *chosen, void *settings);
