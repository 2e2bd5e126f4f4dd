/* The lines of the protocol for long-lived programs, which docs/plugins.md defines. Runs nothing. */
#pragma once

#include <stdio.h>

#include "isolate/runner.h"

enum { PROTOCOL_VERSION = 1 };

/* `price_rules` are those of GB_PRICE_RULES that the program has asked to be told. */
void protocol_write_world(FILE *out, const gb_world *world, uint32_t price_rules);
void protocol_write_edit(FILE *out, gb_edit edit);

/* Cuts the next word off the line, which it changes. "" at the end. */
char *protocol_next_word(char **line);

/* Each of these reads the rest of a line that began with `keyword`. */

/* A line of the program's introduction. */
bool protocol_read_property(const char *keyword, char *rest, candidate *solver, gb_error *error);
/* "path" or "none". The cells are the caller's to free. Only with `no-start` may a path have none. */
bool protocol_read_answer(const char *keyword, char *rest, uint32_t conventions, runner_answer *answer,
                          gb_error *error);
/* "took". */
bool protocol_read_time(const char *keyword, char *rest, uint64_t *ns, gb_error *error);
/* "reach" or "expand". */
bool protocol_read_event(const char *keyword, char *rest, gb_event *event, gb_error *error);
bool protocol_read_counters(char *rest, gb_counters *counters, gb_error *error);
