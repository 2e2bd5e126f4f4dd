/* Brings into a sandbox what a command needs from outside it. */
#pragma once

#include "lab/sandbox/sandbox.h"

/* Makes a compiler or an interpreter on the path usable, wherever it is installed. False if there
 * is none of that name. */
bool sandbox_bring_tool(sandbox *box, const char *name);

/* Brings the files, folders and programs that the line names, and the paths in `extras`. Gives the
 * words that run the line inside, from what looks like the current folder. */
bool sandbox_bring_command(sandbox *box, const char *line, const text_list *extras, text_list *words,
                           gb_error *error);
