/* The command line as it was read, in order. It tells an option that was given from a default, and which
 * solver an option follows. */
#pragma once

#include "command.h"

typedef struct {
    char name[32];        /* "" for an argument */
    const char *text;     /* NULL for a switch */
    const option *source; /* NULL for an argument */
    size_t offset;        /* of its field, in the command's settings */
} given_option;

typedef LIST(const char *) value_list;

void given_options_add(const given_option *given);
/* NULL past the end. */
const given_option *given_option_at(size_t index);
bool option_is_given(const char *name);
/* Adds it as it could be typed. */
void given_option_to_words(const given_option *given, text_list *words);

/* The place of the option that names the solver with this index. `way` is "solver", which covers --solvers
 * too, "program", "protocol" or "gppc"; or "" for an argument. */
size_t given_solver_place(const char *way, size_t index);

/* Adds the values of an option that hold for the solver at that place, in order. They last for the whole
 * run. An option that is given in one place holds for every solver. One that is given again with solvers
 * between belongs to those before it; or to those after it, if the line begins with it and ends with a
 * solver. A value that this leaves without a solver comes first for all of them. */
void given_values_for(size_t solver_place, const char *name, value_list *values);

/* Has the first `count` arguments count as solvers, as the sides of a duel do. */
void given_arguments_are_solvers(size_t count);
