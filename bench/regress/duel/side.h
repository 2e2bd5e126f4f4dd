/* One side of a duel: from what the user typed to the solvers that stand for it. */
#pragma once

#include "isolate/candidate.h"
#include "regress/duel/revision.h"

/* Starts zeroed. */
typedef struct {
    char *label; /* as it was typed */
    candidate_list solvers;
    bool has_many_solvers; /* it is a gridbench program, so it has a solver for each name asked for */
    revision copy;
    uint64_t revision_hash; /* of the files of its revision; 0 if it is none */
} duel_side;

/* `text` is a solver as for --solver, a gridbench program, a git revision, or either of the last two
 * followed by ":NAME"; for a revision, NAME may be a plug-in's file. Without that, `names` says which
 * of its solvers are meant. Close the side after a failure too. */
bool side_open(const char *text, const text_list *names, const candidate_options *options, duel_side *opened,
               gb_error *error);
/* Takes over a solver that is already open. */
void side_from_solver(candidate *solver, duel_side *opened);
void side_close(duel_side *opened);

/* Adds a warning for each solver whose code is the same on both sides though their revisions differ. A
 * verdict of `same` would then say nothing of the change. */
void sides_find_same_code(const duel_side *old, const duel_side *new, text_list *warnings);

/* The built-in solver that the text names, alone or after a colon; or NULL. */
const char *side_built_in_name(const char *text);

/* A side that has one solver meets each of the other's with it. */
static inline const candidate *side_solver(const duel_side *opened, size_t index) {
    return opened->solvers.items[index < opened->solvers.count ? index : 0];
}
