/* Why a row is slower: the queries that lost most, the work that they took, and where its instructions
 * went. None of it bears on the verdict. */
#pragma once

#include "measure/instructions.h"
#include "regress/duel/duel.h"

typedef struct {
    const text_list *command; /* the words of this duel, without its workloads */
    const char *folder;       /* for the queries; NULL for a new temporary one */
    bool profiles;
} explain_options;

typedef struct {
    size_t step;
    gb_query query; /* of a field, only the start counts */
    figure_pair ns;
} lost_query;

typedef struct {
    char *function;
    figure_pair instructions;
} moved_function;

typedef struct {
    const duel_row *row;
    bool timed_queries;    /* false for preparing and for edits, which cannot be taken one by one */
    LIST(lost_query) lost; /* the worst first; empty if none lost when it was timed again */
    char *file, *command;  /* where they are, and the duel that repeats them; or NULL */

    bool has_counters;
    figure_pair counters[COUNTER_KINDS]; /* of the lost queries together */

    bool is_profiled;
    LIST(moved_function) functions; /* the greatest change first */
    char *problem;                  /* why there is no file or no profile, or NULL */
} explanation;
typedef LIST(explanation) explanation_list;

/* Explains the first slower row of each metric but memory. A wrong answer on the way becomes the outcome. */
void duel_explain(const duel_plan *plan, duel_outcome *outcome, explain_options options,
                  explanation_list *explained);
void explanations_free(explanation_list *explained);

bool counter_rose(const explanation *why, int counter);
bool any_counter_rose(const explanation *why);
/* Of the lost queries. Both are 0 unless each side counts the nodes that it expands. */
figure_pair ns_for_a_node(const explanation *why);
